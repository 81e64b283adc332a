"""Read the numbers written in a MATLAB script. Nothing in it is run."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rbf_core import Array
from rbf_lab.datasets.reading.cells import ASCII, PLAIN
from rbf_lab.datasets.reading.choices import Choices, listed
from rbf_lab.datasets.reading.table import MAX_CELLS, Table, check_size, left_out, place
from rbf_lab.datasets.reading.variables import from_variables, usual_pairs
from rbf_lab.languages.catalogue import _

# A quote after a name or a bracket transposes; any other starts a string.
IGNORED = re.compile(
    r"""(?ms)^[ \t]*%\{\s*?$.*?(?:^[ \t]*%\}|\Z)|%[^\n]*|(?<![\w\]).'])'[^'\n]*'"""
)
STATEMENT = re.compile(r"(?:\[[^\[\]]*\]|\([^()\n]*\)|[^;,\n])+")
ASSIGNMENT = re.compile(r"(?s)([A-Za-z]\w*)\s*([({.][^=]*)?=(?!=)\s*(.*)")
TOOLBOX = re.compile(r"(new\w+|sim|net|train) *\(")  # these make results, not data


def is_script(text: str) -> bool:
    """Whether this assigns arrays, and is not a table under a title such as "range = 1:5"."""
    if "=" not in text or not re.search(r"(?m)(^|;)[ \t>]*\w+ *= *(\[|linspace|\S+ *:)", text):
        return False
    return not any(re.match(r"[-+.]*\d", code) for _, code in statements(text))


def statements(text: str) -> Iterator[tuple[int, str]]:
    """Each statement with its line number. A form feed stands for a line end after "..."."""
    text = re.sub(r"\r\n?", "\n", text.translate(ASCII))
    text = IGNORED.sub(lambda m: "'text'" if m[0][0] == "'" else "\n" * m[0].count("\n"), text)
    text = re.sub(r"\.\.\..*\n", "\f", text)
    line, seen = 1, 0
    for match in STATEMENT.finditer(text):
        line += text.count("\n", seen, match.start()) + text.count("\f", seen, match.start())
        seen = match.start()
        if code := match[0].strip().removeprefix(">>").strip():
            yield line, code


def read_script(text: str, choices: Choices) -> Table:
    variables: dict[str, Array] = {}
    unread: dict[str, str] = {}
    skipped, room = [], MAX_CELLS
    for line, code in statements(text):
        match = ASSIGNMENT.fullmatch(code)
        if not match or TOOLBOX.match(match[3]):
            skipped.append(place("line", line))
            continue
        name, part, value = match.groups()
        try:
            if not part and name in variables and value in (f"{name}'", f"{name}.'", f"{name}(:)"):
                if "(" in value and min(variables[name].shape) > 1:
                    raise SyntaxError(_("{name} is reshaped", name=name))
                variables[name] = variables[name].T
                continue
            if part or name in variables or name in unread:
                raise SyntaxError(_("{name} is changed", name=name))
            variables[name] = literal(value, room)
            room -= variables[name].size
            check_size(cells=MAX_CELLS - room)
        except SyntaxError as problem:
            variables.pop(name, None)
            unread.setdefault(name, _("In line {line}, {problem}", line=line, problem=problem))
    # What is left out must not be the data that the student meant.
    pair = next(usual_pairs([*variables, *unread]), ())
    wanted = listed(choices.target) + listed(choices.inputs)
    for name, cause in unread.items():
        if name in (*pair, *wanted) or not pair:
            raise ValueError(
                _(
                    "{cause}, and MATLAB code is never run here. Write {name} once, as plain "
                    "numbers like [1 2 3] or 0:0.1:1, or save the data from MATLAB as a .mat "
                    "file.",
                    cause=cause,
                    name=name,
                )
            )
    table = from_variables(variables, list(unread), choices, in_order=True)
    commands = left_out(_("commands, which are never run"), list(dict.fromkeys(skipped)))
    return replace(table, notes=[*table.notes, *commands])


def literal(code: str, room: int) -> Array:
    """A matrix of numbers and ranges, or a linspace, of at most `room` cells."""
    if code.endswith(("]'", ")'", "].'")):
        return literal(code.rstrip("'."), room).T
    if call := re.fullmatch(r"linspace\(([^,]*),([^,]*)(?:,\s*(\d+)\s*)?\)", code):
        check_size(rows=(count := int(call[3] or 100)))
        return np.linspace(number(call[1]), number(call[2]), count)[None]
    if code[:1] + code[-1:] not in ("[]", "()"):
        return np.array([expand(code) if ":" in code else [number(code)]])
    rows = []
    for line in re.split(r"[;\n]", ":".join(part.strip(" ") for part in code[1:-1].split(":"))):
        row: list[float] = []
        for word in line.replace(",", " ").split():
            row += expand(word) if ":" in word else [number(word)]
            check_size(cells=MAX_CELLS - room + len(row))
        room -= len(row)
        rows += [row] if row else []
    if len({len(row) for row in rows}) > 1:
        raise SyntaxError(_("the rows have different lengths (end a line with ... to continue it)"))
    return np.array(rows, ndmin=2)


def number(word: str) -> float:
    if not PLAIN.fullmatch(word.strip()) and word not in ("NaN", "nan"):
        raise SyntaxError(_("{text!r} is not a plain number", text=word[:60]))
    return float(word)


def expand(word: str) -> list[float]:
    """The numbers of start:stop or start:step:stop."""
    start, *steps, stop = map(number, word.split(":"))
    step = steps[0] if steps else 1.0
    if len(steps) > 1 or not step or not np.isfinite([start, step, stop]).all():
        raise SyntaxError(_("{text!r} is not a range", text=word[:60]))
    count = max(np.floor((stop - start) / step + 1e-10) + 1, 0)  # 0:0.1:0.3 must reach 0.3
    check_size(rows=count)
    return (start + step * np.arange(count)).tolist()
