"""In the talk's kernel: run each screen as its own notebook would."""

import ast
import os
import re
import sys
from pathlib import Path
from typing import Any

import matplotlib
from IPython import get_ipython
from IPython.utils.capture import capture_output

from rbf_lab.languages.catalogue import _, set_language

_failures: list[BaseException] = []  # in this notebook, so far


def show(
    folder: str, language: str, afresh: bool, before: list[str], source: str, code: str
) -> None:
    """Run the cells `before` unseen, and then `source`. `code` is all of both in this notebook."""
    shell: Any = get_ipython()
    if afresh:  # a name that another notebook made must not stand in for a missing one
        shell.user_module, shell.user_ns = shell.prepare_user_module()
        shell.init_user_ns()
        _failures.clear()
        set_language(language)  # unless the notebook names its own
        sys.modules["__main__"] = shell.user_module
        if Path(folder).is_dir():
            os.chdir(folder)
        matplotlib.rc("figure", figsize=(7.8, 3.9))  # fewer inches make larger type
    for cell in before:
        try:
            with capture_output():
                _run_unseen(shell, cell, code)
        except (Exception, SystemExit) as error:
            _failures.append(error)
    if _failures:
        warning = _("A cell above failed, so check this screen: {error!r}", error=_failures[0])
        print(warning, file=sys.stderr)
    result = shell.run_cell(source, store_history=True)  # a closing ; is looked up in the history
    _failures.extend(filter(None, [result.error_before_exec, result.error_in_exec]))


def _run_unseen(shell: Any, cell: str, code: str) -> None:
    tree = ast.parse(shell.transform_cell(cell))
    tree.body = [node for node in tree.body if not _is_idle_figure(node, code)]
    try:
        exec(compile(tree, "a cell above", "exec"), shell.user_ns)
    finally:
        shell.events.trigger("post_execute")  # or pyplot would show its figures on the next screen


def _is_idle_figure(node: ast.stmt, code: str) -> bool:
    """Drawing the figures that nobody sees or uses would only add to the wait."""
    match node:
        case ast.FunctionDef(name, decorator_list=[ast.Call(ast.Name("live"))]):
            return len(re.findall(rf"\b{name}\b", code)) == 1
    return False
