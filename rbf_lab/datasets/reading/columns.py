"""Read each column of a table as numbers, dates or labels."""

import re
import unicodedata
from contextlib import suppress
from functools import cache, cached_property

import numpy as np

from rbf_core import Array
from rbf_lab.datasets.reading import cells, dates
from rbf_lab.datasets.reading.choices import Choices, ask
from rbf_lab.datasets.reading.table import Table, place
from rbf_lab.languages.catalogue import N_, _

NO_VALUE = [-99, -999, -9999, -99.9, -99.99, -999.9, -999.99, -9999.9]  # instruments write these
NOT_A_NUMBER = N_(
    "{cell} is not a number. Write only a number there, like -12.5, or leave it empty. To leave "
    "the column out, name the others with inputs=[...], or write inputs=[] for a series. If it "
    "is the target, and holds classes, add classes=True."
)
DATE_NAME = re.compile(r"date|дата|datum|日期", re.I)
UNCLEAR_DATE = re.compile(r"\d\d?[.,]\d\d|\d{6,8}")  # 20.01, 200120 or 01012020


class Columns:
    """A table's columns, by number. Each is read when it is first needed."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self.table, self.names, self.choices = table, table.names, choices
        self.rows = len(table.places)
        self.kind, self.filled = cache(self._kind), cache(self._filled)
        self.numbers = cache(self._numbers)
        self._plain, self._without_gaps = cache(self._read_plain), cache(self._drop_gaps)

    @cached_property
    def marks(self) -> dict[str, set[str]]:
        """Which mark is the decimal point, and which one groups thousands."""
        own = {self.table.point} if self.table.point else set()
        if mark := self.choices.decimal:
            return {"point": {mark} | own, "group": {".", ","} - {mark} - own}
        marks = cells.sure_marks(self.table.columns)
        return marks | {"point": marks["point"] | own}

    @cached_property
    def different_rows(self) -> int:
        """How many rows there are, if copies count once."""
        return len(set(zip(*self.table.columns)))

    def _read_plain(self, j: int) -> Array | None:
        """The quick way, for a column of nothing but numbers like -12.5."""
        if re.fullmatch(r"[-+.0-9eE]*", "".join(self.table.columns[j])):
            with suppress(ValueError):
                return np.array(self.table.columns[j], dtype=float)
        return None

    def _drop_gaps(self, j: int) -> list[str]:
        column = self.table.columns[j]
        return [c for c in column if not cells.is_gap(c)] if self._plain(j) is None else [*column]

    def _filled(self, j: int) -> list[str]:
        """The cells that are not gaps. Among words, "none" and "-" are words."""
        if self.kind(j) == "words":
            return [cell for cell in self.table.columns[j] if not cells.MISSING.fullmatch(cell)]
        return self._without_gaps(j)

    def _kind(self, j: int) -> str:
        """Whether the column is "empty", or holds "numbers", "dates" or "words"."""
        filled = self._without_gaps(j)
        some = filled[:: len(filled) // 1000 + 1]
        if not some:
            return "empty"
        if dates.all_of_one_form(filled):
            return "dates"
        if 2 * sum(map(cells.is_value, some)) < len(some):
            # Numbers with a unit, like 12%, must not become classes. 1st and 2nd may.
            measured = [cell for cell in some if re.match(r"[^\w<>]*\d(?!\d* ?[-–] ?\d)", cell)]
            units = {re.sub(r"[-+\d.,' ]", "", cell) for cell in measured}
            count = len(measured) if len(units) == 1 else len(set(measured))
            return "numbers" if 2 * count > len(some) else "words"
        return (
            "dates"
            if 2 * sum(bool(dates.DATE.fullmatch(c)) for c in some) > len(some)
            else "numbers"
        )

    def cell(self, i: int, j: int) -> str:
        """The start of a message about one cell."""
        where, text = place(self.table.unit, self.table.places[i]), self.table.columns[j][i][:60]
        return _("In {place}, column {name}, {text!r}", place=where, name=self.names[j], text=text)

    def _numbers(self, j: int) -> Array:
        """NaN for a gap."""
        column, values = self.table.columns[j], self._plain(j)
        if values is None or "." not in self.marks["point"] - self.marks["group"]:
            known = {cell: cells.to_number(cell, self.marks) for cell in dict.fromkeys(column)}
            if unread := [cell for cell, value in known.items() if value is None]:
                raise self._not_a_number(column.index(unread[0]), j)
            values = np.array([known[cell] for cell in column])
        for i in np.flatnonzero(np.isinf(values)).tolist():
            raise ValueError(_("{cell} is too large. Correct it.", cell=self.cell(i, j)))
        return values

    def amounts(self, j: int, notes: list[str]) -> Array:
        """The numbers, with NaN also for a -999 that is far below all the others."""
        if DATE_NAME.fullmatch(self.names[j]) and all(map(UNCLEAR_DATE.fullmatch, self.filled(j))):
            raise ValueError(
                _(
                    "{cell} can be more than one date. Write all like 2024-01-31, or rename the "
                    "column if these are plain numbers.",
                    cell=self.cell(0, j),
                )
            )
        values = self.numbers(j)
        marked = np.isin(values, NO_VALUE)
        others = values[~marked & ~np.isnan(values)]
        if marked.any() and len(others) and others.min() > values[marked].max() / 2:
            notes.append(
                _(
                    "In {name}, {value:g} was read as a missing value.",
                    name=self.names[j],
                    value=values[marked][0],
                )
            )
            return np.where(marked, np.nan, values)
        return values

    def _not_a_number(self, i: int, j: int) -> ValueError:
        cell = self.table.columns[j][i].translate(cells.ASCII)
        if cell == self.names[j]:
            return ValueError(
                _("{cell} starts a second table. Keep one, or join them.", cell=self.cell(i, j))
            )
        if not (unsure := cells.TWO_WAYS.fullmatch(cell)):
            return ValueError(_(NOT_A_NUMBER, cell=self.cell(i, j)))
        mark, other = unsure[1], ".,".replace(unsure[1], "")
        small, large = f"{float(cell.replace(mark, '.')):g}", cell.replace(mark, "")
        doubt = _(
            "{cell} can mean {small} or {large}.", cell=self.cell(i, j), small=small, large=large
        )
        return ask(
            doubt,
            "decimal",
            [(mark, _("it is {value}", value=small)), (other, _("it is {value}", value=large))],
        )

    def times(self, j: int) -> Array:
        """Seconds since 1970; NaN for a gap."""
        column = self.table.columns[j]
        readings = dates.readings(column, self.choices.dates)
        fewest = min(np.isnan(times).sum() for times in readings.values())
        best = {order: t for order, t in readings.items() if np.isnan(t).sum() == fewest}
        times = next(iter(best.values()))
        for i in np.flatnonzero(np.isnan(times)).tolist():
            if not cells.is_gap(column[i]):
                raise ValueError(
                    _("{cell} is not a date. Write all like 2024-01-31.", cell=self.cell(i, j))
                )
        for i in np.flatnonzero(np.ptp([*best.values()], axis=0) > 0)[:1].tolist():
            meanings = [
                (order, _("it is {value}", value=dates.written(t[i]))) for order, t in best.items()
            ]
            raise ask(
                _("{cell} can be more than one date.", cell=self.cell(i, j)), "dates", meanings
            )
        return times

    def labels(self, j: int) -> Array:
        """The cells as classes; "" for a gap."""
        column = self.table.columns[j]
        if len(longest := max(column, key=len)) > 200:  # numpy pads every label to the longest
            cell = self.cell(column.index(longest), j)
            raise ValueError(_("{cell} is too long for a class. Shorten it.", cell=cell))
        labels = [
            "" if cells.MISSING.fullmatch(c) else unicodedata.normalize("NFC", c) for c in column
        ]
        spellings: dict[str, str] = {}
        for label in dict.fromkeys(labels):
            twin = spellings.setdefault(label.translate(cells.ASCII).casefold().strip("."), label)
            if twin != label and not self.choices.classes:
                raise ValueError(
                    _(
                        "{cell} looks like the class {twin!r}. If they are one class, spell them "
                        "alike. If they are two, add classes=True.",
                        cell=self.cell(labels.index(label), j),
                        twin=twin,
                    )
                )
        return np.array(labels)
