import json
import os

import pytest

from rbf_lab.command import lessons

FIRST, SECOND = list(lessons.shipped())[:2]


def test_a_changed_notebook_survives_a_second_copy_and_an_upgrade(tmp_path, monkeypatch):
    folder = tmp_path / "我的 lessons"
    lessons.copy_to(folder)
    assert sorted(path.name for path in folder.iterdir()) == [*lessons.shipped(), "lab_sheet.ipynb"]
    notebook = json.loads((folder / FIRST).read_bytes())
    notebook["cells"][0]["source"] = ["my answer"]
    mine = json.dumps(notebook).encode()
    (folder / FIRST).write_bytes(mine)
    assert "newer" not in lessons.copy_to(folder)

    upgraded = lessons.shipped()
    upgraded[FIRST]["cells"][0]["source"] = ["a better lesson"]
    monkeypatch.setattr(lessons, "shipped", lambda _: upgraded)
    report = lessons.copy_to(folder)
    assert FIRST in report and SECOND not in report and "another name" in report
    assert (folder / FIRST).read_bytes() == mine

    (folder / FIRST).rename(folder / "mine.ipynb")
    assert "newer" not in lessons.copy_to(folder)
    assert "a better lesson" in (folder / FIRST).read_text(encoding="utf-8")


def test_a_damaged_notebook_is_left_alone(tmp_path):
    (tmp_path / FIRST).write_bytes(b"\xff{half a file")
    assert FIRST in lessons.copy_to(tmp_path)
    assert (tmp_path / FIRST).read_bytes() == b"\xff{half a file"


def test_a_folder_that_cannot_be_written_gets_a_remedy(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ValueError, match="Cannot write in .*Name a folder of your own"):
        lessons.copy_to(tmp_path / "file" / "lessons")


def test_a_read_only_folder_is_refused_at_the_first_try_even_when_it_is_full(tmp_path, monkeypatch):
    lessons.copy_to(tmp_path)
    tries = []

    def refuse(*arguments, **_):
        tries.append(arguments)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "open", refuse)
    with pytest.raises(ValueError, match="Access is denied"):
        lessons.copy_to(tmp_path)
    assert len(tries) == 1
