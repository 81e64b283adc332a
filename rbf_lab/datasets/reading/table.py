"""The form that every reader hands on, and the limits that they share."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rbf_lab.languages.catalogue import N_, _

MAX_BYTES, MAX_ROWS, MAX_CELLS = 50_000_000, 200_000, 5_000_000
REPEATED = re.compile(r" #\d+$")  # the end of a name that an earlier column has too
_PLACES = {"line": N_("line {number}"), "row": N_("row {number}"), "sample": N_("sample {number}")}


class TooLarge(ValueError):
    """The data is past a limit."""


@dataclass(frozen=True)
class Table:
    """Named columns of cells as text. Messages call row i `place(unit, places[i])`."""

    names: Sequence[str]
    columns: Sequence[Sequence[str]]
    unit: str
    places: Sequence[int]
    notes: Sequence[str] = ()
    has_header: bool = True  # False if we made the names up
    point: str | None = None  # the decimal mark, where the kind of source fixes it
    inputs: Sequence[str] | None = None  # where the source itself says which they are
    targets: Sequence[str] | None = None


def place(unit: str, number: int) -> str:
    """Where a "line", a "row" or a "sample" is, for a message."""
    return _(_PLACES[unit], number=number)


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with a number after each one that came before."""
    seen: Counter[str] = Counter()
    result = []
    for j, name in enumerate(names, 1):
        seen[name] += 1
        result.append(f"{name} #{seen[name]}" if name and seen[name] > 1 else name or f"column {j}")
    return result


def made_up_names(count: int) -> list[str]:
    """Names for a table that has no header."""
    return [f"x{j}" for j in range(1, count)] + ["t"]


def check_size(*, size: int = 0, rows: float = 0, cells: float = 0) -> None:
    """Refuse data that would fill the memory of a student's laptop."""
    for amount, most, name in [
        (size, MAX_BYTES, N_("{megabytes} MB")),
        (rows, MAX_ROWS, N_("{count:,} rows")),
        (cells, MAX_CELLS, N_("{count:,} cells")),
    ]:
        if amount > most:
            limit = _(name, count=most, megabytes=most // 10**6)
            raise TooLarge(
                _("The data is too large: the limit is {limit}. Use a part of it.", limit=limit)
            )


def brief(items: Sequence[object], most: int = 8) -> str:
    """The first few items, so that a message stays short for a huge file."""
    first = ", ".join(str(item)[:60] for item in items[:most])
    rest = len(items) - most
    return _("{first} and {rest:,} more", first=first, rest=rest) if rest > 0 else first


def left_out(what: str, items: Sequence[object]) -> list[str]:
    """A note on these items, if there are any."""
    return [_("Left out {what}: {items}.", what=what, items=brief(items))] if items else []
