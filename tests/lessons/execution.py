"""Execute each lesson once in this process, for all the tests that inspect its results."""

from functools import cache
from types import SimpleNamespace

from rbf_lab.course import shipped
from rbf_lab.figures.live import OPEN

LESSONS = {name[:2]: notebook for name, notebook in shipped().items()}


@cache
def execute_lesson(number):
    """Run All, in this process. Gives the lesson's variables, and its figures' first frames."""
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in LESSONS[number]["cells"]]
    names, first_frames, start = {"__name__": "__main__"}, {}, len(OPEN)
    for kind, source in cells:
        if kind == "code":
            exec(source, names)
            first_frames = {f: f.view.moving for f in OPEN[start:]} | first_frames
    return SimpleNamespace(cells=cells, names=names, figures=first_frames, notebook=LESSONS[number])
