"""Find the names of a table's columns."""

import re
from collections.abc import Sequence
from itertools import filterfalse, zip_longest

import numpy as np

from rbf_lab.datasets.reading.cells import PLAIN, is_gap, is_value
from rbf_lab.datasets.reading.dates import DATE
from rbf_lab.datasets.reading.table import Table, check_size, distinct, made_up_names
from rbf_lab.languages.catalogue import _

_BASE = "s|m|g|V|A|Hz|Pa|N|J|W|K|l|L|mol|Ω|[Oo]hms?|bar|[смгВАНКл]|Па|Вт|Гц|Дж|Ом"
UNIT = re.compile(
    rf"|[(\[（].*[)\]）]|([nµμumcdkMGкмс]?({_BASE})|min|sec|h|deg|rad|rpm|ppm|мин|ч|°[CFС]?|[%-])"
    r"[\d²³^]*([/·*].+)?"
)


def names_above(lines: list[list[str]], width: int, spaced: bool) -> tuple[int, list[str]]:
    """From the one or two lines above the data: how far up the names are, and the names.

    With `spaced`, the lines were cut at spaces, so a title has cells too.
    """
    last = lines[-1]
    if len(lines) > 1 and len(before := lines[0]) == width > 1 and not any(map(is_value, before)):
        units = [cell for cell in last if UNIT.fullmatch(cell)]  # m and V alone may also be names
        has_units = len(units) == len(last) or 2 * sum(len(c) != 1 for c in units) >= len(last)
        if has_units or sum(map(bool, last)) == 1 or any(map(is_value, last)):
            return 2, [a or b for a, b in zip_longest(before, last, fillvalue="")]
    fits = len(last) == width if spaced else sum(map(bool, last)) >= min(2, width - 1 or 1)
    if not fits and len(lines) > 1 and 1 < len(lines[0]) <= width == len(last):
        fits = all(a or b for a, b in zip_longest(lines[0], last))
    if not fits or len(last) < min(2, width):
        return 0, []
    upper = lines[0] if len(lines) > 1 and 1 < len(lines[0]) <= width else []  # merged cells
    return 1, [b or a for a, b in zip_longest(upper, last, fillvalue="")]


def named(
    names: list[str],
    columns: Sequence[Sequence[str]],
    unit: str,
    places: Sequence[int],
    notes: list[str],
) -> Table:
    """The table, with names for columns that have none."""
    check_size(rows=len(places))
    if any(names):
        if not names[0] and DATE.fullmatch(columns[0][0]):  # as pandas writes its index
            names[0] = "date"
        return Table(distinct(names), columns, unit, places, notes)
    names = made_up_names(len(names))
    shown = names if len(names) < 4 else ["x1", "x2", "...", "t"]
    notes.append(_("There is no header, so the columns are named {names}.", names=", ".join(shown)))
    return Table(names, columns, unit, places, notes, has_header=False)


def is_pandas_header(row: list[str]) -> bool:
    """Whether this is what pandas writes for an index and columns without names."""
    return len(row) > 1 and row == ["", *map(str, range(len(row) - 1))]


def may_be_names(rows: list[list[str]]) -> bool:
    """Whether a first row with numbers is unlike the rest, as years or wavelengths are."""
    first, *rest = rows
    below = [[*filterfalse(is_gap, column)] for column in zip_longest(*rest, fillvalue="")]
    numeric = [(cell, b) for cell, b in zip(first, below) if b and not np.isnan(_number(b[0]))]
    pairs = [(cell, [*map(_number, column)]) for cell, column in numeric]
    if len(rest) < 2 or not pairs:
        return False
    if any(cell[:1].isalpha() and not is_gap(cell) and not is_value(cell) for cell, _ in pairs):
        return True  # a word over numbers
    top = np.array([_number(cell) for cell, _ in pairs])
    steps, second = np.diff(top), np.diff([column[0] for _, column in pairs])
    if not len(steps) or not (np.all(steps > 0) or np.all(steps < 0)):
        return False
    low, high = (np.array([f(column) for _, column in pairs]) for f in (np.nanmin, np.nanmax))
    far = np.mean((top < 2 * low - high) | (top > 2 * high - low)) > 0.5 and len(rest) > 2
    even = len(steps) > 1 and np.allclose(steps, steps[0]) and not np.allclose(second, second[0])
    whole = all(cell.isdigit() and not any(map(str.isdigit, column)) for cell, column in numeric)
    return bool(far or even or whole)


def _number(cell: str) -> float:
    """Near enough for a comparison."""
    cell = cell.replace(",", ".")
    return float(cell) if PLAIN.fullmatch(cell) else np.nan
