"""Install a copy of the project in other environments, and run the tests that they can break."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

from tools.lock import read_python_minors

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(1200),
    pytest.mark.xdist_group("environments"),  # a group starts before the single tests
    pytest.mark.skipif(os.name == "nt", reason="the paths in these commands are POSIX"),
]
ROOT = Path(__file__).parents[1]
# `python -m uv` would install into this environment. The program itself finds ./.venv.
UV = f"{shlex.quote(find_uv_bin())} -q"
TEST_TOOLS = "hypothesis playwright psutil pytest pytest-randomly pytest-timeout pytest-xdist"
KERNEL_TESTS = """
    tests/lessons/test_notebooks.py::test_it_runs_alone_in_a_fresh_kernel_without_a_warning
    tests/test_errors.py
"""
# These exercise each library, and each published or stored number.
VERSION_TESTS = f"""{KERNEL_TESTS}
    rbf_core.py tests/core/test_published.py tests/core/test_bad_input.py
    tests/datasets tests/figures tests/jupyter tests/web/test_stops.py
    tests/languages/test_translated_lessons.py::test_every_explanation_is_in_that_language
    tests/command/test_subcommands.py::test_check_passes_here
    tests/command/test_subcommands.py::test_mark_writes_its_table_and_its_page
    tests/command/test_subcommands.py::test_web_finds_all_the_parts_of_a_site_in_this_installation
    tests/command/test_servers.py::test_a_server_avoids_a_busy_port_needs_its_token_and_stops_cleanly
"""
# These simulate another kind of machine, and do not depend on how the project was installed.
MACHINE_SIMULATIONS = "(snap_browser or registry or another_python or interrupted)"


def run(command):
    """Run a command with nothing of this environment on PATH, so its kernels cannot be ours."""
    paths = [p for p in os.environ["PATH"].split(os.pathsep) if not p.startswith(sys.prefix)]
    env = os.environ | {"PATH": os.pathsep.join(paths)}
    env.pop("VIRTUAL_ENV", None)
    subprocess.run(shlex.split(command), cwd="source", env=env, check=True)


@pytest.fixture(autouse=True)
def copy_project(isolate_working_directory):
    """As a downloaded zip has it: without git's history, or anything that git ignores."""
    ignored = [line.strip("/") for line in (ROOT / ".gitignore").read_text("utf-8").split()]
    shutil.copytree(ROOT, "source", ignore=shutil.ignore_patterns(".git", *ignored))


def create_venv():
    run(f"{UV} venv --python {shlex.quote(sys.executable)}")


def test_the_readmes_test_command_passes_on_the_newest_python(require_program):
    python = f"python3.{read_python_minors()[-1]}"
    require_program(shutil.which(python), f"{python} is not on PATH")
    run(f"{python} start.py test --all --numprocesses=0 {VERSION_TESTS}")


def test_the_declared_minimum_versions_work():
    create_venv()
    run(f"{UV} pip install -c constraints.txt -e .[all] {TEST_TOOLS} openpyxl pandas")
    lowest = "--resolution lowest-direct --only-binary :all: --no-deps"
    run(f"{UV} pip compile pyproject.toml --extra all {lowest} -o minimum.txt")
    run(f"{UV} pip install -r minimum.txt")
    run(f".venv/bin/python -m pytest -q --all {VERSION_TESTS}")


def test_the_colab_recipe_works_beside_colabs_kernel_and_widgets():
    recipe = re.search(r"^%pip install (.*)", (ROOT / "docs/install.md").read_text("utf-8"), re.M)
    preinstalled = "matplotlib scipy scikit-learn nbclient nbconvert ipykernel ipywidgets"
    create_venv()
    run(f"{UV} pip install -c constraints.txt {preinstalled} {TEST_TOOLS} {recipe[1]}")
    run(f"{UV} pip install ipywidgets==7.7.1 ipykernel==6.17.1 ipython==7.34.0")
    run(f"{UV} pip install {recipe[1]}")
    run(f"{UV} pip install --no-deps .")
    remove_source_code()
    widget_tests = "tests/figures/test_memory.py tests/datasets/test_uploading.py"
    run(f".venv/bin/python -m pytest -q {KERNEL_TESTS} {widget_tests}")


def test_the_offline_recipe_works_and_a_git_url_gives_the_same_package(require_program):
    require_program(shutil.which("git"), "git is not installed")
    run("git init -q")
    run("git add .")
    run("git -c user.name=test -c user.email=test@localhost commit -qm Copy")
    run(f"{shlex.quote(sys.executable)} -m venv .venv")
    pip, url = ".venv/bin/pip -q", f"git+file://localhost{Path('source').resolve()}"
    run(f"{pip} wheel -c constraints.txt --wheel-dir wheels .[all]")
    run(f"{pip} wheel --no-deps --wheel-dir from-git {shlex.quote(url)}")
    built, from_git = (next(Path("source", d).glob("rbf_lab-*")) for d in ("wheels", "from-git"))
    assert read_checksums(built) == read_checksums(from_git)

    remove_source_code()
    for requirement in "rbf-lab", "rbf-lab[all]":
        run(f"{pip} install --no-compile --no-index --find-links wheels {requirement}")
        run(".venv/bin/rbf-lab check")
    run(f"{UV} pip install -c constraints.txt {TEST_TOOLS}")
    run(".venv/bin/rbf-lab --copy-only lessons")
    run(".venv/bin/rbf-lab --copy-only lessons --language ru")
    lesson = "05_over_and_underfitting.ipynb"
    run(f".venv/bin/jupyter-execute lessons/{lesson} lessons/ru/{lesson}")
    tests = "tests/command/test_subcommands.py tests/command/test_servers.py"
    run(f".venv/bin/python -m pytest -q --all {tests} -k 'not {MACHINE_SIMULATIONS}'")


def read_checksums(wheel):
    with ZipFile(wheel) as archive:
        return {entry.filename: entry.CRC for entry in archive.infolist()}


def remove_source_code():
    """So that the tests can import only the installed package."""
    for name in "rbf_lab", "rbf_lab.egg-info", "notebooks", "data", "docs":
        shutil.rmtree(Path("source", name))
    Path("source/rbf_core.py").unlink()
