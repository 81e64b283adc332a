import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert.filters import strip_ansi

from rbf_lab.errors import made_from


def test_our_errors_show_the_students_line_and_others_are_left_alone():
    sources = [
        "from rbf_core import newrb\nfrom rbf_lab import figure, live",
        "@live(figure())\ndef mine(ax):\n    ax.plto([1, 2])",
        "x = [1, 2]\nnewrb(x, [1, 2], spread=0)",
        "%tb",
        "import json\njson.loads('{')",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    NotebookClient(notebook, allow_errors=True).execute()
    typo, ours, whole, other = ("\n".join(c.outputs[0].traceback) for c in notebook.cells[1:])
    assert typo.startswith("Line 3, in mine:  ax.plto([1, 2])\nAttributeError: 'Axes' object")
    assert ours.startswith("Line 2:  newrb(x, [1, 2], spread=0)\nValueError: ")
    assert len(typo.splitlines()) == len(ours.splitlines()) == 2
    assert "rbf_core.py" in whole and "decoder.py" in other


def test_an_ordinary_traceback_quotes_the_students_line_as_typed():
    sources = ["import rbf_lab", "output = mynet(0.25)"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    NotebookClient(notebook, allow_errors=True).execute()
    text = strip_ansi("\n".join(notebook.cells[1].outputs[0].traceback))
    assert "----> 1 output = mynet(0.25)\n" in text
    assert text.endswith("NameError: name 'mynet' is not defined")


def test_a_windows_path_that_python_cannot_read_gets_its_cause():
    sources = ["import rbf_lab", r'data = rbf_lab.load_data("C:\Users\me\lab.csv")']
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    NotebookClient(notebook, allow_errors=True).execute()
    (error,) = notebook.cells[1].outputs
    assert "Put r before the opening quote" in "".join(error.traceback)


@pytest.mark.parametrize(
    ("source", "line", "names"),
    [
        ("a = 1\nb, c = f(\n  bad)\nif b:\n  d = [e for e in c]", 3, {"b", "c", "d"}),
        ("lab = 1\n@live(f)\ndef fit():\n  x = 2", 2, {"fit"}),
        ("data = 1\ndata = bad", 2, {"data"}),
        ("x, t = f(\n  k=1\ndef g():\n  y = 2\nx == z", 0, {"x", "t", "g"}),
    ],
)
def test_a_failed_cell_loses_only_what_it_had_yet_to_make(source, line, names):
    assert made_from(source, line) == names
