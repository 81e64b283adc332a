import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

import start


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """Record what start.py would run in a copy of the project. `exits` queues the exit codes."""

    class Commands(list):
        def __call__(self, command, **_options):
            self.append(command)
            return self.exits.pop(0) if self.exits else 0

    recorded = Commands()
    recorded.exits = []
    for name in "pyproject.toml", "constraints.txt":
        shutil.copy(start.ROOT / name, tmp_path)
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(start, "BIN", tmp_path / ".venv/bin")
    monkeypatch.setattr(start, "MAX_INSTALLED_PATH_LENGTH", 20)  # tmp_path may be long itself
    monkeypatch.setattr(subprocess, "call", recorded)
    return recorded


def test_a_failed_install_resumes_and_a_finished_one_is_not_repeated(commands):
    commands.exits += [0, 0, 1]
    with pytest.raises(SystemExit, match="repeat this command"):
        start.install("all")
    start.install("all")
    start.install("all")
    assert [command[2] for command in commands] == ["venv", "pip", "pip"] * 2
    assert all("-c constraints.txt" in " ".join(command) for command in commands[-2:])


def test_a_changed_lock_is_installed_even_if_it_was_installed_before(commands):
    for lock in "numpy==2.0", "numpy==2.1", "numpy==2.0":
        Path("constraints.txt").write_text(lock)
        start.install("all")
    assert len(commands) == 9


@pytest.mark.parametrize("directory", ["lib/python3.11/site-packages", "Lib/site-packages"])
def test_only_a_partly_unpacked_package_is_installed_again(commands, directory):
    packages = start.VENV / directory
    for name in "whole-1.dist-info/INSTALLER", "half-1.dist-info/RECORD":
        (packages / name).parent.mkdir(parents=True)
        (packages / name).touch()
    start.install("all")
    assert [path.name for path in packages.iterdir()] == ["whole-1.dist-info"]


@pytest.mark.parametrize(("minor_offset", "is_cleared"), [(0, False), (1, True)])
def test_only_the_environment_of_another_python_is_cleared(monkeypatch, minor_offset, is_cleared):
    monkeypatch.setattr(start, "BIN", Path(sys.executable).parent)
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    monkeypatch.setattr(sys, "version_info", (3, sys.version_info[1] + minor_offset, 0))
    assert start.is_venv_compatible() != is_cleared


@pytest.mark.parametrize(("minor", "is_announced"), [(11, False), (99, True)])
def test_a_python_newer_than_the_lock_is_announced(
    commands, monkeypatch, capsys, minor, is_announced
):
    monkeypatch.setattr(sys, "version_info", (3, minor, 0))
    start.install("all")
    assert ("This Python is newer" in capsys.readouterr().err) == is_announced


def test_a_path_too_long_for_windows_is_named_before_pip_runs(commands, monkeypatch):
    def touch_as_windows(path):
        if len(str(path)) > 259:
            raise FileNotFoundError(path)

    monkeypatch.setattr(start, "MAX_INSTALLED_PATH_LENGTH", 259)
    monkeypatch.setattr(Path, "touch", touch_as_windows)
    with pytest.raises(SystemExit, match="(?s)too long.*Move it to a short path"):
        start.install("all")
    assert commands == []


def test_the_path_limit_covers_every_installed_file():
    prefix = Path(sys.prefix)
    windows_paths = [
        str(file).replace("../", "") if file.parts[0] == ".." else f"Lib/site-packages/{file}"
        for package in metadata.distributions()
        if package.locate_file("").is_relative_to(prefix)
        for file in package.files or []
        if file.suffix != ".pyc"
    ]
    assert max(map(len, windows_paths)) <= start.MAX_INSTALLED_PATH_LENGTH


def test_an_old_python_and_a_missing_venv_get_a_sentence(commands, monkeypatch):
    monkeypatch.setattr(start.importlib.util, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="apt install python3-venv"):
        start.main([])
    monkeypatch.setattr(sys, "version_info", (3, 10, 0))
    with pytest.raises(SystemExit, match="3.11 or later"):
        start.main([])
