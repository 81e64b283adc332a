"""`rbf-lab web` on a lecturer's own course."""

import json
import os
import signal
import subprocess
import sys

import nbformat
import psutil
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook

from rbf_lab import SPREADS
from rbf_lab.jupyter.owner import claim
from tools.site import build

pytestmark = pytest.mark.slow

FIGURE = """
import threading
from ipywidgets import Checkbox
from rbf_lab import figure, live, spread_slider

@live(figure(), **{controls})
def mine(ax, **values):
    {body}
"""


@pytest.fixture
def course(tmp_path):
    def write(*sources, name="a.ipynb"):
        (tmp_path / "course").mkdir(exist_ok=True)
        notebook = new_notebook(cells=[*map(new_code_cell, sources)])
        nbformat.write(notebook, tmp_path / "course" / name)
        return notebook

    return write


def test_a_notebook_runs_only_if_it_is_known_or_trusted(course, tmp_path):
    notebook = course("open('ran', 'w').close()")
    course("1 / 0", name="Lab_Sheet-Copy1.ipynb")
    refused = build("site", "--lessons", "course")
    assert "a.ipynb" in refused.stderr and "--trust" in refused.stderr
    assert not (tmp_path / "course/ran").exists() and not (tmp_path / "site").exists()
    claim(notebook)
    built = build("site", "--lessons", "course")
    assert "[1 of 1 done] a.ipynb" in built.stdout and (tmp_path / "course/ran").exists()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1 / 0", "In a.ipynb, cell 2 (x = 1 / 0) failed with ZeroDivisionError"),
        ("import os; os._exit(1)", "stopped Python"),
        ("import rbf_lab\nrbf_lab.record('bias-from-spread', 0.208)", "holds its right answer"),
        (FIGURE.format(controls="{c: Checkbox() for c in 'abcdefghijklm'}", body="pass"), "8,192"),
    ],
    ids=["error", "exit", "solved", "too many"],
)
def test_a_lesson_that_cannot_be_built_is_named_and_nothing_is_written(
    source, message, course, tmp_path
):
    course("pass", source)
    course("import threading; threading.Event().wait()", name="b.ipynb")  # it is not waited for
    result = build("site", "--lessons", "course", "--trust")
    assert result.returncode == 1 and message in result.stderr and "Traceback" not in result.stderr
    assert not any((tmp_path / "site").iterdir())


def test_slider_options_depend_on_the_tag_and_not_on_elapsed_time(course, tmp_path):
    controls = "{'spread': spread_slider(), 'show': Checkbox()}"
    source = FIGURE.format(controls=controls, body="pass")
    slow_clock = "import itertools, time\ntime.perf_counter = itertools.count(0.0, 1000).__next__"
    course(source, name="plain.ipynb")
    course(slow_clock, source, name="slow.ipynb")
    tagged = course(source, name="tagged.ipynb")
    tagged.cells[0].metadata.tags = ["few-options"]
    nbformat.write(tagged, tmp_path / "course/tagged.ipynb")
    assert build("site", "--lessons", "course", "--trust").stderr == ""

    def read_spreads(name):
        page = BeautifulSoup((tmp_path / f"site/lessons/{name}.html").read_bytes(), "html.parser")
        return [*map(float, json.loads(page.figure["data-figure"])["controls"][0]["labels"])]

    assert read_spreads("plain") == read_spreads("slow") == [*SPREADS]
    assert read_spreads("tagged") == [0.01, 1, 100]


def test_a_folder_in_use_is_refused_before_anything_runs(course, tmp_path):
    course("pass")
    (tmp_path / "index.html").write_text("mine")
    for folder, message in [
        (tmp_path, "index.html\nNothing was written"),
        ("course", "--lessons"),
        ("index.html", "Name another folder"),
        ("", "Name a folder"),
    ]:
        result = build(folder)
        assert message in result.stderr and result.stdout == ""
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
@pytest.mark.usefixtures("ctrl_c_works")
def test_ctrl_c_stops_every_kernel_and_blames_no_lesson(course):
    for name in "a.ipynb", "b.ipynb":
        quick = FIGURE.format(controls="{}", body="pass")
        body = "values['spread'] == 1 or threading.Event().wait()"
        course(quick, FIGURE.format(controls="{'spread': spread_slider()}", body=body), name=name)
    command = [sys.executable, "-m", "rbf_lab", "web", "site", "--lessons", "course", "--trust"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert any("mine" in line for line in process.stdout)
    kernels = psutil.Process(process.pid).children()
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30)[1] == "" and process.returncode == 130
    assert kernels and not any(kernel.is_running() for kernel in kernels)
