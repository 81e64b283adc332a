import ast
import json
import re

import nbformat
import pytest
from nbclient import NotebookClient

from rbf_lab.course import shipped


@pytest.mark.parametrize("name", shipped())
def test_it_runs_alone_in_a_fresh_kernel_without_a_warning(name):
    notebook = nbformat.reads(json.dumps(shipped()[name]), 4)
    NotebookClient(notebook).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [o.text for o in outputs if o.get("name") == "stderr"] == []
    figure_count = sum(cell.source.count("@live(") for cell in notebook.cells)
    assert sum("image/png" in o.get("data", {}) for o in outputs) == figure_count


def test_it_is_committed_with_stills_and_without_widgets(lesson):
    nbformat.validate(nbformat.reads(json.dumps(lesson.notebook), 4))
    assert "vnd.jupyter.widget" not in json.dumps(lesson.notebook)
    for cell in lesson.notebook["cells"]:
        if "@live(" in "".join(cell["source"]):
            assert "image/png" in cell["outputs"][-1]["data"], "run python -m tools.stills"


def test_it_has_the_frame_of_a_lesson(lesson):
    text = "\n".join(source for _, source in lesson.cells)
    assert re.search(r"\*\*\d+ minutes\*\*", lesson.cells[0][1])
    assert "**In MATLAB,**" in text
    assert text.count("<summary>Answer") == 2 or "# 0. Start here" in text
    assert 2 <= text.count("<summary>Solution") <= 4
    assert set(re.findall(r"\]\((.*?)\)", lesson.cells[-1][1])) <= set(shipped())
    assert any("spread" in figure.controls for figure in lesson.figures)


def test_the_code_in_view_is_short_and_the_drawing_is_folded(lesson):
    for cell in lesson.notebook["cells"]:
        if cell["cell_type"] == "code":
            source, folded = "".join(cell["source"]), "jupyter" in cell["metadata"]
            assert folded or ("@live(" not in source and source.count("\n") < 18), cell["id"]
            assert "def mse" not in source
            for node in ast.parse(source).body:
                for decorator in getattr(node, "decorator_list", []):
                    assert decorator.end_lineno - decorator.lineno < 6, cell["id"]


def test_the_minutes_agree_everywhere_and_the_core_course_takes_under_three_hours():
    texts = {name: json.dumps(notebook) for name, notebook in shipped().items()}
    minutes = {name: re.search(r"\*\*(\d+) minutes", text)[1] for name, text in texts.items()}
    listed = dict(re.findall(r"\((\w+\.ipynb)\) \| (\d+)", texts["00_start_here.ipynb"]))
    assert listed | {"00_start_here.ipynb": "5"} == minutes
    assert sum(map(int, [*minutes.values()][:6])) < 180
