import csv
import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest

from rbf_lab.command import check
from rbf_lab.course import shipped
from rbf_lab.marking.key import task_numbers
from tools.browser import write_notebook


def rbf_lab(*words, **env):
    command = [sys.executable, "-m", "rbf_lab", *words]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | env)


def test_check_passes_here():
    result = rbf_lab("check")
    assert result.returncode == 0 and "ready" in result.stdout, result.stdout


def test_check_names_a_broken_library_and_a_disabled_extension(tmp_path):
    (tmp_path / "matplotlib.py").write_text("raise ImportError('DLL load failed')")
    (tmp_path / "labconfig").mkdir()
    (tmp_path / "labconfig/page_config.json").write_text(
        '{"disabledExtensions": {"anywidget": true}}'
    )
    result = rbf_lab("check", JUPYTER_CONFIG_DIR=str(tmp_path), PYTHONPATH=str(tmp_path))
    assert result.returncode == 2
    assert (
        "FAIL  drawing: DLL load failed" in result.stdout
        and "reinstall matplotlib" in result.stdout
    )
    assert "anywidget is disabled" in result.stdout
    remedy = next(line for line in result.stdout.splitlines() if "enable anywidget" in line)
    assert subprocess.run(f"{remedy} --help", shell=True, capture_output=True).returncode == 0


def test_check_names_a_package_whose_installation_was_interrupted(tmp_path):
    (dist_info := tmp_path / "half-1.0.dist-info").mkdir()
    (dist_info / "METADATA").write_text("Name: half\nVersion: 1.0")
    (dist_info / "RECORD").write_text("half-1.0.dist-info/METADATA,,\nhalf.py,,\n")
    result = rbf_lab("check", PYTHONPATH=str(tmp_path))
    assert result.returncode == 1 and "--ignore-installed --no-deps half==1.0\n" in result.stdout
    (tmp_path / "half.py").touch()
    assert rbf_lab("check", PYTHONPATH=str(tmp_path)).returncode == 0


def test_the_advice_for_a_version_that_is_too_new_names_the_supported_range(monkeypatch, capsys):
    monkeypatch.setattr(metadata, "requires", lambda _: ["numpy<2"])
    assert check.report() == 1
    assert 'install --prefer-binary "numpy<2"\n' in capsys.readouterr().out


def test_version_prints_the_installed_version():
    assert rbf_lab("--version").stdout == f"rbf-lab {metadata.version('rbf-lab')}\n"


def test_check_passes_without_the_extra_and_says_what_that_costs(monkeypatch, capsys):
    found = metadata.distributions
    monkeypatch.setattr(
        metadata, "distributions", lambda **k: [] if k.get("name") == "voila" else found(**k)
    )
    assert check.report() == 0
    assert "pip install --prefer-binary voila\n" in capsys.readouterr().out


def test_our_own_missing_extension_is_mended_by_installing_the_project(monkeypatch, capsys):
    others = [{"name": "@jupyter-widgets/jupyterlab-manager"}, {"name": "anywidget"}]
    config = {"federated_extensions": others, "disabledExtensions": []}
    monkeypatch.setattr("jupyterlab_server.config.get_page_config", lambda *_: config)
    assert check.report() == 1
    assert "-m pip install --prefer-binary .\n" in capsys.readouterr().out


def test_a_remedy_on_windows_is_given_for_both_shells(monkeypatch):
    monkeypatch.setattr(check, "sys", SimpleNamespace(platform="win32", executable=r"C:\a b\py"))
    powershell, prompt = check._to_type("pip list").splitlines()
    assert powershell.endswith(r' & "C:\a b\py" -m pip list')
    assert prompt.endswith(r':  "C:\a b\py" -m pip list')


@pytest.mark.parametrize(
    ("word", "reply"),
    [
        ("help", "usage: rbf-lab"),
        ("presnet", "Did you mean: rbf-lab present"),
        ("Check", "Did you mean: rbf-lab check"),
        ("keys", "Did you mean: rbf-lab key"),
        ("version", "Did you mean: rbf-lab --version"),
        ("install", "Did you mean: rbf-lab --help"),
    ],
)
def test_an_attempt_at_a_command_makes_no_folder(word, reply, tmp_path):
    result = rbf_lab(word, "--copy-only")
    assert reply in result.stdout + result.stderr and list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("word", ["./presnet", "lessons", "week3", "我的课"])
def test_any_other_word_is_a_folder_in_any_code_page(word, tmp_path):
    assert rbf_lab(word, "--copy-only", PYTHONIOENCODING="cp1252").returncode == 0
    assert len(list((tmp_path / word).iterdir())) == len(shipped("*"))


def test_the_key_is_what_a_student_gets_from_the_lesson(capsys):
    rows = list(csv.DictReader(rbf_lab("key", "6-7").stdout.splitlines()))
    assert [row["task"] for row in rows] == ["6", "7"]
    names = {}
    for cell in shipped()["09_your_own_data.ipynb"]["cells"]:
        if cell["cell_type"] == "code":
            exec(
                "".join(cell["source"]).replace("# data = rbf_lab.task", "data = rbf_lab.task"),
                names,
            )
    summary, key = capsys.readouterr().out, rows[1]
    assert f"{key['best_spread']} standard deviations" in summary
    assert f"Unseen error         MSE {key['unseen_mse']}" in summary
    assert float(key["good_from"]) <= float(key["best_spread"]) <= float(key["good_to"])


def test_the_key_ends_cleanly_when_its_reader_leaves_or_no_task_is_named():
    command = [sys.executable, "-m", "rbf_lab", "key", "1-30"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as key:
        assert key.stdout.readline().startswith(b"task,")
        key.stdout.close()
        assert key.stderr.read() == b"" and key.wait() == 0
    empty = rbf_lab("key", "")
    assert empty.returncode == 1 and empty.stderr.startswith("'' is not a task")


@pytest.mark.parametrize("command", ["mark", "present"])
def test_a_missing_folder_or_an_archive_gets_a_remedy(command):
    assert rbf_lab(command, "typo").stderr == '"typo" is not a folder. Check its name.\n'
    assert "Unpack it" in rbf_lab(command, "class.zip").stderr


def test_mark_writes_its_table_and_its_page():
    rbf_lab("class", "--copy-only")
    assert f"Marked: {len(shipped('*'))}." in rbf_lab("mark", "class").stdout
    assert Path("class/marks.xlsx").exists() and "Lab sheet" in Path("class/marks.html").read_text(
        "utf-8"
    )


def test_task_numbers():
    assert task_numbers(["1-3,7", "9"]) == [1, 2, 3, 7, 9]
    for bad in "0", "5-2", "1-1000", "x", "", ",":
        with pytest.raises(ValueError, match="from 1 to 999"):
            task_numbers([bad])


@pytest.mark.slow
def test_web_finds_all_the_parts_of_a_site_in_this_installation(tmp_path):
    write_notebook(
        tmp_path / "a.ipynb", "import rbf_lab\nrbf_lab.live(rbf_lab.figure())(lambda ax: 0)"
    )
    assert rbf_lab("web", "site", "--lessons", ".", "--trust").stderr == ""
    assert "<figure" in (tmp_path / "site/lessons/a.html").read_text("utf-8")
    assert "径向基函数" in (tmp_path / "site/glossary.html").read_text("utf-8")
    assert ">newrbe<" in (tmp_path / "site/rbf_core.html").read_text("utf-8")
