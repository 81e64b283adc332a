import json
import os
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rbf_lab.command.lessons import copy_to
from rbf_lab.jupyter.owner import claim
from rbf_lab.talk.screens import talk_in
from tests.lessons.looking import RELEASES, read_released_file

TAG = {"tags": ["Present"]}
FIVE = "05_over_and_underfitting.ipynb"


def mine(name, notebook):
    nbformat.write(notebook, name)
    claim(notebook)


def headings(folder):
    return [screen.heading for screen in talk_in(folder).screens]


def test_a_fresh_copy_a_missing_folder_and_a_partial_one_give_our_talk(tmp_path):
    ours = talk_in(tmp_path / "missing").screens
    copy_to(tmp_path)
    Path(FIVE).unlink()
    assert len(ours) == 16 and talk_in(tmp_path).screens == ours


def test_the_tag_adds_and_removes_screens_and_the_cells_above_come_along(tmp_path):
    copy_to(tmp_path)
    five = nbformat.read(FIVE, 4)
    for cell in five.cells:
        cell.metadata.pop("tags", None)
    mine(FIVE, five)
    cells = [new_code_cell("x = 1"), new_markdown_cell("# $x$ <script>", metadata=TAG)]
    cells += [new_code_cell("# <b> costs $1\nx", metadata=TAG), new_code_cell("2", metadata=TAG)]
    mine("00 first.ipynb", new_notebook(cells=[*cells, new_code_cell("below")]))
    text, first, second, *rest = talk_in(tmp_path).screens
    assert "<math" in text.source and "<script" not in text.source + text.heading
    assert (first.heading, first.before) == ("&lt;b&gt; costs $1", ["x = 1"])
    assert (second.heading, second.before) == ("00 first", [])
    assert len(rest) == 13 and FIVE not in {screen.notebook for screen in rest}


def test_a_strangers_notebook_and_a_damaged_one_are_named_and_ours_stand_in(tmp_path):
    ours = headings(tmp_path)
    nbformat.write(new_notebook(cells=[new_code_cell("# Theirs", metadata=TAG)]), FIVE)
    nbformat.write(new_notebook(cells=[new_code_cell("untagged")]), "notes.ipynb")
    Path("01_gaussian_neuron.ipynb").write_text("{")
    Path("huge.ipynb").touch()
    os.truncate("huge.ipynb", 10**9)
    talk = talk_in(tmp_path)
    assert headings(tmp_path) == ours and talk.unknown == [FIVE]
    assert ["damaged" in talk.remarks[0], "50 MB" in talk.remarks[1]] == [True, True]


def test_a_notebook_of_the_release_keeps_its_screens_and_their_headings(tmp_path):
    name = "02_bias_and_spread.ipynb"
    Path(name).write_text(text := read_released_file(RELEASES[0], name), encoding="utf-8")
    claim(json.loads(text))
    first, second = [s.heading for s in talk_in(tmp_path).screens if s.notebook == name]
    assert first.startswith("One half at one spread: <math") and second == "Neighbours must overlap"
