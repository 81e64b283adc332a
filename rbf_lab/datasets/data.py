"""The form in which every lesson holds its data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from rbf_core import Array
from rbf_lab.datasets.reading.table import brief
from rbf_lab.datasets.tables import html_table, html_text
from rbf_lab.languages.catalogue import N_, _

FEWEST_ROWS = 8  # with fewer, a quarter cannot be held back


@dataclass(frozen=True, eq=False)
class Data:
    """Inputs `x`, shaped (Q,) or (Q, D), and targets `t`, shaped (Q,) or (Q, S)."""

    x: Array
    t: Array
    input_names: tuple[str, ...]
    target_names: tuple[str, ...]
    source: str
    notes: tuple[str, ...] = ()  # what was left out or changed in reading
    has_labels: bool = False  # whether the targets are classes, in words or as codes
    day_zero: Mapping[str, float] = field(default_factory=dict)  # of each date input, in Unix time
    head: tuple[tuple[str, ...], ...] = ()  # for each column: its name, its use, its first cells
    lags: int = 0  # from lagged: how many earlier values the inputs are
    split: str = ""  # from hold_back: whether the unseen rows are "random" or the "last"

    @property
    def target_name(self) -> str:
        """The target's name, or all their names."""
        return ", ".join(self.target_names)

    def take(self, rows: Array | slice) -> Self:
        """The same data with only these rows."""
        return replace(self, x=self.x[rows], t=self.t[rows], head=())

    def some_rows(self, most: int) -> Array:
        """The numbers of at most `most` rows, drawn at random but the same every time."""
        return np.sort(np.random.default_rng(0).choice(len(self.t), min(most, len(self.t)), False))

    def thinned(self, most: int) -> Self:
        """The same data with only `some_rows`."""
        return self.take(self.some_rows(most))

    def __repr__(self) -> str:
        classes = len(set(self.t)) if self.has_labels else 0
        kind = _("{count} classes", count=classes) if classes else _("numbers")
        targets = (
            N_("Targets ({kind}): {names}") if self.t.ndim > 1 else N_("Target ({kind}): {names}")
        )
        return "\n".join(
            [
                _("{source}: {count:,} rows", source=self.source, count=len(self.t)),
                _(
                    "Inputs ({count}): {names}",
                    count=len(self.input_names),
                    names=brief(self.input_names, 12),
                ),
                _(targets, kind=kind, names=brief(self.target_names, 12)),
                *self.notes,
            ]
        )

    def _repr_html_(self) -> str:
        uses = [column[1] for column in self.head]
        columns: list[tuple[str, ...]] = []
        for j, column in enumerate(self.head):  # of a long run of one use, show only the ends
            if len(uses) <= 12 or j < 2 or j > len(uses) - 3 or len(set(uses[j - 2 : j + 3])) > 1:
                columns.append(column)
            elif columns[-1] != (dots := ("…",) * len(column)):
                columns.append(dots)
        text = html_text(repr(self))
        return html_table(list(zip(*columns)), headings=2) + text if columns else text


def std_or_one(values: Array) -> Array:
    """What to divide each column by, to standardise it."""
    return np.where(np.ptp(values, axis=0), values.std(axis=0), 1)
