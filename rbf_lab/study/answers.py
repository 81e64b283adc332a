"""A model's answers beside the rows that they belong to."""

import csv
import html
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rbf_core import as_rows
from rbf_lab.datasets.reading.cells import NUMBER
from rbf_lab.datasets.tables import html_table
from rbf_lab.languages.catalogue import _
from rbf_lab.study.model import Model
from rbf_lab.study.saving import write_new

_SHOWN = 10


@dataclass(frozen=True)
class Answers:
    """The new rows as they were typed, each followed by its answers and a remark."""

    names: list[str]
    rows: list[list[str]]
    added: int  # how many of the columns are ours
    separator: str

    def save(self, path: str | Path) -> None:
        """Write all the rows as CSV. Another file of that name is never replaced."""
        text = io.StringIO()
        rows = ([*map(_as_text, row)] for row in [self.names, *self.rows])
        csv.writer(text, delimiter=self.separator, quoting=csv.QUOTE_ALL).writerows(rows)
        write_new(path, text.getvalue().encode("utf-8-sig"))  # the form that Excel recognises

    @property
    def _counts(self) -> str:
        marked = sum(bool(row[-1]) for row in self.rows)
        counts = _("Rows: {rows:,}. With a remark: {marked:,}.", rows=len(self.rows), marked=marked)
        shown = _("The first {count} are shown.", count=_SHOWN)
        return f"{counts} {shown}" if len(self.rows) > _SHOWN else counts

    @property
    def _corner(self) -> list[list[str]]:
        rows, wide = [self.names, *self.rows[:_SHOWN]], len(self.names) - self.added > 6
        return [[*row[:4], "…", *row[-self.added :]] if wide else row for row in rows]

    def __repr__(self) -> str:
        return "\n".join([*map("\t".join, self._corner), self._counts])

    def _repr_html_(self) -> str:
        return f"{html_table(self._corner)}<p>{html.escape(self._counts)}</p>"


def answers_for(model: Model, rows: Any, **keywords: Any) -> Answers:
    """The answers for all that `model(rows)` takes, with a remark where they cannot be trusted."""
    inputs = model.inputs
    columns, _places, x = inputs.read(rows, **keywords)
    comma = "," in columns.marks["point"]  # then the user's spreadsheet expects it back
    gaps, outside = np.isnan(x), (x < inputs.low) | (x > inputs.high)
    answers = as_rows(model(np.where(gaps, inputs.mean, x))).tolist()

    def spelled(answer: Any) -> str:
        if not isinstance(answer, float):
            return str(answer)
        return f"{answer:.8g}".replace(".", "," if comma else ".")

    lines = []
    for cells, answer, gap, out in zip(zip(*columns.table.columns), answers, gaps, outside):
        what, which = (_("no value"), gap) if gap.any() else (_("outside the training range"), out)
        remark = f"{what}: {', '.join(np.compress(which, inputs.names))}" if which.any() else ""
        lines.append([*cells, *("" if gap.any() else spelled(a) for a in answer), remark])
    added = [*(_("predicted {name}", name=name) for name in model.target_names), _("remark")]
    return Answers([*columns.names, *added], lines, len(added), ";" if comma else ",")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell like =1+1 as a formula. An apostrophe keeps it as text."""
    return f"'{cell}" if re.match(r"[-+=@＝]", cell) and not NUMBER.fullmatch(cell) else cell
