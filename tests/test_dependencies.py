"""pyproject.toml lists the dependencies and the version. Every other list must agree with it."""

import json
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.lock import format_lock, read_python_minors

ROOT = Path(__file__).parents[1]
MINORS = read_python_minors()


def read_text(name):
    return (ROOT / name).read_text("utf-8")


def select_pins(lock, minor):
    pins = [Requirement(line) for line in lock.splitlines() if not line.startswith("#")]
    selected = (pin for pin in pins if pin.marker.evaluate({"python_version": f"3.{minor}"}))
    return sorted(f"{pin.name}{pin.specifier}" for pin in selected)


PROJECT = tomllib.loads(read_text("pyproject.toml"))["project"]
DECLARED = sum(PROJECT["optional-dependencies"].values(), PROJECT["dependencies"])


@pytest.mark.parametrize("minor", MINORS)
def test_the_lock_has_one_allowed_version_of_each_dependency(minor):
    pins = select_pins(read_text("constraints.txt"), minor)
    versions = dict(pin.split("==") for pin in pins)
    assert len(versions) == len(pins)
    for requirement in map(Requirement, DECLARED):
        assert versions[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_lock_names_no_host_and_leaves_a_newer_python_unconstrained():
    lock = read_text("constraints.txt")
    assert "/" not in lock and select_pins(lock, MINORS[-1] + 1) == []


@given(st.lists(st.sets(st.sampled_from(["a==1", "a==2", "b==1"])), min_size=1, max_size=5))
def test_a_formatted_lock_gives_each_python_its_own_pins(pin_sets):
    pins_by_minor = dict(enumerate(pin_sets, 11))
    lock = format_lock(pins_by_minor)
    assert {minor: {*select_pins(lock, minor)} for minor in pins_by_minor} == pins_by_minor


def test_every_install_recipe_uses_the_lock():
    assert "\n--constraint constraints.txt\n" in read_text("requirements.txt")
    conda = read_text("environment.yml")
    assert "- -r requirements.txt\n" in conda
    assert f"python>=3.{MINORS[0]},<3.{MINORS[-1] + 1}\n" in conda
    commands = re.findall(
        r'^\S*pip (?:install|wheel) .*"\.\[.*', read_text("docs/install.md"), re.M
    )
    assert len(commands) == 3 and all("-c constraints.txt" in command for command in commands)


def test_the_colab_recipe_names_the_declared_ranges():
    command = re.search(r"^%pip install (.*)", read_text("docs/install.md"), re.M)[1]
    assert {*shlex.split(command)} <= {*DECLARED}


def test_ci_runs_the_oldest_and_the_newest_locked_python():
    assert PROJECT["requires-python"] == f">=3.{MINORS[0]}"
    assert f"python=3.{MINORS[-1]}" in read_text(".ci/run")
    assert f'["3.{MINORS[0]}", "3.{MINORS[-1]}"]' in read_text(".github/workflows/tests.yml")


def test_the_extension_and_the_changelog_have_the_projects_version():
    extension = json.loads(read_text("rbf_lab/jupyter/install/package.json"))
    newest = re.search(r"^## (\S+)", read_text("CHANGELOG.md"), re.M)[1]
    assert extension["version"] == newest == PROJECT["version"]
