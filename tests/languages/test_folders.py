"""`--language`, through the command."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from rbf_lab.course import language_of
from tools.browser import write_notebook
from tools.site import build

FIRST = "00_start_here.ipynb"


def copy(*words):
    command = [sys.executable, "-m", "rbf_lab", "--copy-only", "mine", *words]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def files(folder="mine"):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.ipynb")}


def test_a_folder_remembers_its_language_even_when_every_copy_is_renamed():
    said = copy("--language", "RU").stdout
    assert "урок" in said.lower() and len(said.splitlines()) == 1
    assert copy().stdout == said
    for path in [*Path("mine").iterdir()]:
        path.rename(path.with_stem(f"old {path.stem}"))
    assert copy().stdout == said and 'set_language(\\"ru\\")' in files()[FIRST].decode()


def test_another_language_gets_a_subfolder_and_no_copy_is_touched():
    assert copy().stdout.startswith("Your lessons are in")
    before = files()
    said = copy("--language", "zh-CN").stdout
    assert str(Path("mine/zh").absolute()) in said and "--language zh" in said
    assert files() == before and files("mine/zh").keys() == before.keys()
    assert [language_of(Path(name)) for name in ("mine", "mine/zh", "none")] == ["en", "zh", None]
    chinese = files("mine/zh")
    assert copy("--language", "zh").stdout == said and files("mine/zh") == chinese
    assert len(copy().stdout.splitlines()) == 1  # English, and nothing counts as out of date


def test_a_friends_notebooks_do_not_change_a_folders_language():
    copy("--language", "zh")
    copy("--language", "en")
    for name, content in files("mine/en").items():
        Path("mine", f"a {name}").write_bytes(content)
        Path("mine", f"b {name}").write_bytes(content)
    assert language_of(Path("mine")) == "zh"


def test_an_unknown_language_lists_ours_and_copies_nothing():
    refused = copy("--language", "chinese")
    assert refused.returncode and "zh" in refused.stderr and not Path("mine").exists()


def test_a_lecturers_own_notebooks_give_their_folder_its_language():
    Path("mine").mkdir()
    write_notebook(Path("mine/own.ipynb"), "import rbf_lab")
    assert language_of(Path("mine")) is None
    write_notebook(Path("mine/own.ipynb"), "import rbf_lab", "rbf_lab.set_language('zh')")
    copy()
    assert 'set_language(\\"zh\\")' in files()[FIRST].decode()


def test_a_language_in_the_wrong_place_is_understood_or_named():
    def run(*words):
        command = [sys.executable, "-m", "rbf_lab", *words]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    assert "rbf-lab --language zh" in run("zh").stderr and not Path("zh").exists()
    assert "usage: rbf-lab present" in run("--language", "zh", "present", "--help").stdout


@pytest.mark.slow
def test_a_site_of_own_notebooks_keeps_each_language_apart():
    def front(home):
        return re.search('lang="(\\w+)"', Path(home, "index.html").read_text("utf-8"))[1]

    for folder, code in (
        ("own", "'one'"),
        ("own/zh", "'two'"),
        ("other", "rbf_lab.set_language('ru')"),
    ):
        Path(folder).mkdir()
        write_notebook(Path(folder, "a.ipynb"), "import rbf_lab", code)
    build("site", "--trust", "--lessons", "other")
    Path("site/index.html").write_bytes(edited := Path("site/index.html").read_bytes() + b" ")
    build("site", "--trust", "--lessons", "own")
    build("site", "--trust", "--lessons", "own", "--language", "zh")
    assert [*map(front, ["site", "site/en", "site/zh"])] == ["ru", "en", "zh"]
    assert "two" in Path("site/zh/lessons/a.html").read_text("utf-8")
    assert Path("site/index.html").read_bytes() == edited
    refused = build("site", "--trust", "--lessons", "other", "--language", "zh")
    assert "--copy-only --language zh" in refused.stderr
