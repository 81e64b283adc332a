"""What a model knows of its inputs, and how it finds them in new rows."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from rbf_core import Array, as_points, as_rows
from rbf_lab.datasets.data import Data
from rbf_lab.datasets.reading.choices import Choices, ask, matching, stem
from rbf_lab.datasets.reading.columns import Columns
from rbf_lab.datasets.reading.dates import DAY
from rbf_lab.datasets.reading.memory import read_values
from rbf_lab.datasets.reading.source import read_table
from rbf_lab.datasets.reading.table import Table, brief
from rbf_lab.languages.catalogue import _

_MOST_DAYS = 180_000  # a larger number is a date written like 202401 or 20240131


@dataclass(frozen=True, eq=False)
class Inputs:
    """The inputs' names, and their statistics over the training rows."""

    names: tuple[str, ...]
    day_zero: Mapping[str, float]
    mean: Array
    std: Array
    low: Array
    high: Array

    @classmethod
    def of(cls, data: Data) -> Self:
        x = as_rows(data.x)
        low, high = x.min(axis=0), x.max(axis=0)
        return cls(data.input_names, data.day_zero, x.mean(axis=0), x.std(axis=0), low, high)

    def scaled(self, rows: Any, **keywords: Any) -> Array:
        """The rows in standard deviations from the mean."""
        if (x := self._plain(rows)) is None:
            columns, places, x = self.read(rows, **keywords)
            for i, k in np.argwhere(np.isnan(x))[:1]:
                raise ValueError(
                    _(
                        "{cell} is a missing input. Fill it in, or use answers_for, which "
                        "answers the other rows.",
                        cell=columns.cell(i, places[k]),
                    )
                )
        varies = self.low < self.high  # a constant input drops out
        return (x - self.mean) / np.where(varies, self.std, np.inf)

    def read(self, rows: Any, **keywords: Any) -> tuple[Columns, list[int], Array]:
        """The rows as a table, the place of each input in it, and their values; NaN for a gap."""
        choices, plain = Choices(**{"samples": "rows", **keywords}), self._plain(rows)
        if isinstance(rows, str | os.PathLike):
            table = self._in_file(rows, choices, "samples" in keywords)
        else:
            table = self._in_memory(rows if plain is None else plain)
        if (places := self._places(table)) is None:
            raise self._misfit(table)
        if not table.has_header and len(table.names) == len(places):
            days = {
                name: _("{name} (days)", name=name) for name in self.day_zero if plain is not None
            }
            names = [days.get(name, name) for _place, name in sorted(zip(places, self.names))]
            table = replace(table, names=names)
        columns = Columns(table, choices)

        def values(name: str, j: int) -> Array:
            if name in self.day_zero:
                return (columns.times(j) - self.day_zero[name]) / DAY
            return columns.amounts(j, [])

        x = np.column_stack([*map(values, self.names, places)]) if plain is None else plain
        return columns, places, x

    def _plain(self, rows: Any) -> Array | None:
        """The rows as numbers, if they are numbers already. A date is then in days."""
        if isinstance(rows, Data):
            return self._from_data(rows)
        if isinstance(rows, str | os.PathLike | Mapping) or hasattr(rows, "columns"):
            return None
        if np.asarray(rows).dtype.kind not in "biuf" or self._is_one_row(rows):
            return None
        x = as_points(rows, "x", len(self.names))
        dated = [self.names.index(name) for name in self.day_zero]
        return None if np.any(x[:, dated] > _MOST_DAYS) else x

    def _from_data(self, data: Data) -> Array:
        """Data that was loaded apart may have its columns in another order, and another day 0."""
        places = {name: j for j, name in enumerate(data.input_names)}
        if lacking := [
            n for n in self.names if n not in places or (n in self.day_zero) != (n in data.day_zero)
        ]:
            raise ValueError(
                _(
                    "The model needs the input(s) {names}. Load them as for training.",
                    names=brief(lacking),
                )
            )
        shifts = [(data.day_zero.get(n, 0) - self.day_zero.get(n, 0)) / DAY for n in self.names]
        return as_rows(data.x)[:, [places[name] for name in self.names]] + shifts

    def _in_file(self, source: Any, choices: Choices, direction_given: bool) -> Table:
        table = read_table(source, choices)[0]
        if direction_given or table.unit != "sample":
            return table
        # A MATLAB matrix lies whichever way gives each sample its inputs.
        turned = read_table(source, replace(choices, samples="columns"))[0]
        fitting = [each for each in (table, turned) if self._places(each) is not None]
        if len(fitting) == 2 and table.columns != turned.columns:
            readings = [
                ("rows", _("each of its rows is a sample")),
                ("columns", _("each of its columns is a sample")),
            ]
            raise ask(_("This matrix fits the model both ways."), "samples", readings)
        return [*fitting, table][0]

    def _is_one_row(self, rows: Any) -> bool:
        """Whether this is a row of a DataFrame."""
        return hasattr(rows, "iloc") and rows.ndim == 1 and {*self.names} <= {*map(str, rows.index)}

    def _in_memory(self, rows: Any) -> Table:
        if self._is_one_row(rows):
            rows = rows.to_frame().T
        elif isinstance(rows, list) and rows and isinstance(rows[0], Mapping):
            rows = {name: [row.get(name) for row in rows] for name in rows[0]}
        named = hasattr(rows, "columns") or isinstance(rows, Mapping)
        return read_values(rows if named else np.asarray(rows))

    def _places(self, table: Table) -> list[int] | None:
        """Each input's column: by its name or, without a header, by its place."""
        found = [matching(table.names, name) for name in self.names]
        # Names that we made up, such as x1 or P(1), prove nothing if there are more of their kind.
        stems = {*map(stem, self.names)}
        surplus = sum(stem(name) in stems for name in table.names) > len(found)
        if all(len(places) == 1 for places in found) and (table.has_header or not surplus):
            return [places[0] for places in found]
        by_place = not table.has_header and len(table.names) == len(self.names)
        return list(range(len(self.names))) if by_place else None

    def _misfit(self, table: Table) -> ValueError:
        if not table.has_header:
            return ValueError(
                _(
                    "The model has {count} input(s): {names}. These rows have {other_count} "
                    "columns and no names. Give each row its inputs in that order, or add a "
                    'header. If each column is a sample, add samples="columns".',
                    count=len(self.names),
                    names=brief(self.names),
                    other_count=len(table.names),
                )
            )
        lacking = [name for name in self.names if len(matching(table.names, name)) != 1]
        return ValueError(
            _(
                "The model needs the column(s) {names}, and these rows have {other_names}. Name "
                "the columns as they were named for training.",
                names=brief(lacking),
                other_names=brief(table.names, 20),
            )
        )
