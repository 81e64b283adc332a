"""What a notebook shows, and what it forgets, when a cell fails."""

import ast
import dis
import linecache
import re
import traceback
from types import TracebackType
from typing import Any

from rbf_lab.languages.catalogue import N_, _

BACKSLASH = N_(
    "In a Python string, a backslash starts a special character, and this has spoiled a Windows "
    'path. Put r before the opening quote, as in r"C:\\Users\\me\\data.csv".'
)
# In "C:\temp\new.csv", Python has made a tab of \t and a new line of \n.
_SPOILED = re.compile(
    r"(?=.*[\0-\x1f])(?!.*\d\s+-?\d)"  # but pasted cells have numbers side by side
    r"([A-Z]:[\\\0-\x1f][^,;]*|[^,;]*\.(csv|txt|tsv|xlsx?|ods|m|mat|data?|json))",
    re.S | re.I,
)

_unmade: set[str] = set()  # the names that failed cells should have made


def check_path(path: object) -> str:
    """The path as text, unless it is a Windows path that was typed without r."""
    if len(text := str(path)) < 260 and _SPOILED.fullmatch(text):
        raise ValueError(_(BACKSLASH))
    return text


def brief(error: BaseException, notebook: dict[str, Any]) -> str:
    """The lines of the notebook that led to an error, and its message; nothing from libraries."""
    places = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        line = linecache.getline(code.co_filename, number).strip()
        if frame.f_globals is notebook and not line.startswith("@"):
            where = (
                N_("Line {number}") if code.co_name[0] == "<" else N_("Line {number}, in {name}")
            )
            places.append(f"{_(where, number=number, name=code.co_name)}:  {line}\n")
    message = traceback.TracebackException.from_exception(error).format_exception_only()
    return "".join([*places[-3:], *message]).rstrip()


def watch(shell: Any) -> None:
    """Make IPython shorten the errors that come through RBF Lab. `%tb` still shows them whole."""
    shell.set_custom_exc((Exception,), _show)
    shell.events.register("post_run_cell", lambda result: _forget(shell, result))


def _show(shell: Any, kind: type, error: Any, trace: TracebackType, tb_offset: Any = None) -> None:
    modules = {str(frame.f_globals.get("__name__")) for frame, _line in traceback.walk_tb(trace)}
    lines = [brief(error, shell.user_global_ns)]
    if unmade := isinstance(error, NameError) and error.name in _unmade:
        lines.append(
            _("A cell above failed before it could make `{name}`. Mend it first.", name=error.name)
        )
    if (
        isinstance(error, SyntaxError)
        and "unicodeescape" in str(error)
        and ":\\" in str(error.text)
    ):
        error.msg = _(BACKSLASH)
    if unmade or any(name.split(".")[0] in ("rbf_core", "rbf_lab") for name in modules):
        vars(error)["_render_traceback_"] = lambda: lines
    shell.showtraceback((kind, error, trace), tb_offset=tb_offset)
    vars(error).pop("_render_traceback_", None)


def _forget(shell: Any, result: Any) -> None:
    """A lesson that opens runs on past a failed cell, so old values must not stand in for new."""
    request = getattr(shell, "parent_header", {})
    if result and not result.success and request.get("metadata", {}).get("rbf_lab_opening"):
        error, notebook = result.error_before_exec or result.error_in_exec, shell.user_global_ns
        lines = (n for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is notebook)
        for name in made_from(shell.transform_cell(result.info.raw_cell), next(lines, 0)):
            notebook.pop(name, None)
            _unmade.add(name)


def made_from(source: str, line: int) -> set[str]:
    """The names that a cell gives values to, from the statement on this line to its end."""
    try:
        rest = [node for node in ast.parse(source).body if (node.end_lineno or 0) >= line]
        steps = dis.get_instructions(compile(ast.Module(rest, []), "cell", "exec"))
        return {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}
    except SyntaxError:  # such as a Windows path with its backslashes
        targets = re.findall(r"^(\w[\w, ]*)=(?!=)", source, re.M)
        return {*re.findall(r"\w+", " ".join(targets)), *re.findall(r"^def (\w+)", source, re.M)}
