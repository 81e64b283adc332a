"""What holds for the package as a whole."""

import ast
import inspect
import json
from pathlib import Path

from jupyterlab.commands import get_app_dir
from mypy import api

import rbf_core
import rbf_lab
from rbf_lab.command.servers import settings

PACKAGE = Path(rbf_lab.__file__).parent


def test_mypy_sees_every_name_with_its_type(tmp_path, monkeypatch):
    monkeypatch.chdir(PACKAGE.parent)
    names = ", ".join(rbf_lab.__all__)
    (tmp_path / "mine.py").write_text(f"from rbf_lab import {names}, nothing\ntask('7')", "utf-8")
    errors = api.run([str(tmp_path / "mine.py"), "--no-error-summary"])[0].splitlines()
    assert len(errors) == 2 and '"nothing"' in errors[0] and 'expected "int"' in errors[1]


def test_no_module_uses_a_private_name_of_the_core():
    trees = [ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")]
    used = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.ImportFrom) and node.module == "rbf_core":
            used |= {alias.name for alias in node.names}
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("rbf", "rbf_core"):
            used.add(node.attr)
    assert {"Network", "fit_centers"} <= used and not [name for name in used if name[0] == "_"]


def test_widget_callbacks_are_pinned_to_the_thread_that_runs_the_cells():
    """JupyterLab ignores a setting that it does not know."""
    ours = settings()
    plugin = "@jupyterlab/apputils-extension:kernels-settings"
    schema = Path(get_app_dir(), "schemas", plugin.replace(":", "/") + ".json")
    choices = json.loads(schema.read_bytes())["properties"]["commsOverSubshells"]["oneOf"]
    assert ours[plugin]["commsOverSubshells"] == "disabled" in [c["const"] for c in choices]


def test_jupyters_help_shows_a_short_signature():
    assert len(str(inspect.signature(rbf_core.newrb))) < 200
