"""Students keep the notebooks that a release gave them, so those must always run."""

import re

import nbformat
import pytest

from rbf_lab.course import shipped
from rbf_lab.jupyter.page import page
from tests.lessons.looking import RELEASES, read_released_file
from tools.hand_ins import one_kernel


@pytest.fixture(scope="module")
def run_in_shared_kernel(tmp_path_factory):
    with one_kernel(tmp_path_factory.mktemp("released")) as run:
        yield run


@pytest.mark.parametrize("name", shipped())
@pytest.mark.parametrize("release", RELEASES)
def test_a_released_lesson_with_a_students_answers_runs_and_hands_in(
    release, name, tmp_path, run_in_shared_kernel
):
    source = read_released_file(release, name)
    notebook = nbformat.reads(source, 4)
    figures, exercises = source.count("@live("), source.count("<summary>Solution")
    for cell, after in zip(notebook.cells, notebook.cells[1:]):
        cell.source = cell.source.replace('"?")', '"b")')
        if "<summary>Solution" in after.source:
            cell.source = re.search(r"```python\n(.*?)\n```", after.source, re.S)[1]
    assert page(notebook, tmp_path / name).count("<img ") == figures

    notebook.cells.append(nbformat.v4.new_code_cell("%reset -f"))
    run_in_shared_kernel(notebook)
    text = page(notebook, tmp_path / name)
    assert text.count("<img ") == figures and text.count("<strong>Correct.") == exercises
    assert text.count("You predicted (b)") == source.count('\\"?\\")')
