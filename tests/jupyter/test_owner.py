import json
from copy import deepcopy

import pytest

from rbf_lab.command.lessons import copy_to
from rbf_lab.jupyter.owner import COPY, follow_edit, is_own


@pytest.fixture
def path(tmp_path):
    copy_to(tmp_path)
    return tmp_path / "00_start_here.ipynb"


def edited(notebook):
    notebook = deepcopy(notebook)
    notebook["cells"][1]["source"] = "".join(notebook["cells"][1]["source"]) + "\nprint(1)"
    return notebook


def test_a_copy_stays_the_users_through_their_own_saves_alone(path):
    mine = json.loads(path.read_bytes())
    assert is_own(mine) and not is_own(edited(mine))
    follow_edit(path, edited(mine))
    assert is_own(edited(mine))


def test_saving_anothers_notebook_does_not_make_it_the_users(path):
    theirs = edited(json.loads(path.read_bytes()))
    stranger = theirs | {"metadata": {COPY: "another"}}
    follow_edit(path, stranger)  # Save As, over the user's own
    follow_edit(path.with_name("new.ipynb"), theirs)
    path.write_text(json.dumps(theirs), encoding="utf-8")
    follow_edit(path, theirs)
    assert not is_own(stranger) and not is_own(theirs)
