"""From a table of cells to samples: inputs and targets."""

from collections.abc import Sequence

import numpy as np

from rbf_core import Array
from rbf_lab.datasets.data import Data
from rbf_lab.datasets.reading import dates, leaks, roles, summaries
from rbf_lab.datasets.reading.cells import NUMBER
from rbf_lab.datasets.reading.choices import Choices
from rbf_lab.datasets.reading.columns import Columns
from rbf_lab.datasets.reading.table import Table, left_out, place
from rbf_lab.languages.catalogue import N_, _

MOST_CODES = 10  # the digits 0 to 9 are classes
STEP = "step"


def to_data(table: Table, source: str, choices: Choices) -> Data:
    """Choose the columns, read them, and keep the rows that are whole samples."""
    columns, names, notes = Columns(table, choices), table.names, list(table.notes)
    targets = roles.choose_targets(columns)
    inputs, unused = roles.choose_inputs(columns, targets)
    for why in dict.fromkeys(unused.values()):
        notes += left_out(
            _("columns ({why})", why=why), [names[j] for j in unused if unused[j] == why]
        )
    labels = _labels(columns, targets)
    amounts = inputs if labels is not None else inputs + targets
    values = {
        j: columns.times(j) if columns.kind(j) == "dates" else columns.amounts(j, notes)
        for j in amounts
    }
    keep = _whole_samples(columns, values | ({} if labels is None else {targets[0]: labels}), notes)

    day_zero: dict[str, float] = {}
    for j in (j for j in amounts if columns.kind(j) == "dates"):
        zero = values[j][keep].min()
        values[j] = (values[j] - zero) / dates.DAY
        day_zero |= {names[j]: float(zero)} if j in inputs else {}
        notes.append(
            _(
                "Column {name} became days since the first, {date}.",
                name=names[j],
                date=dates.written(zero),
            )
        )
    if "," in columns.marks["point"]:
        notes.append(_("Commas in numbers were read as decimal points."))
    x = {names[j]: values[j][keep] for j in inputs}
    if not x:
        x = {STEP: _steps(table, keep)}
        notes.append(
            _(
                "With no input column, this is a series: its input is the {step} 1, 2, 3 ...",
                step=STEP,
            )
        )
    t = _together([values[j] for j in targets])[keep] if labels is None else labels[keep]
    has_labels = labels is not None or _are_codes(t, choices.classes, notes)
    if has_labels and labels is None and not np.any(t % 1) and np.abs(t).max() < 1e15:
        t = t.astype(int)
    if choices.inputs is None:
        leaks.question_inputs(x, t, has_labels, list(day_zero))

    uses = dict.fromkeys(inputs, _("input")) | dict.fromkeys(targets, _("target"))
    first = np.flatnonzero(keep)[:5]
    head = tuple(
        (names[j], uses.get(j, _("left out")), *(column[i] for i in first))
        for j, column in enumerate(table.columns)
    )
    target_names = tuple(names[j] for j in targets)
    x_all = _together(list(x.values()))
    return Data(x_all, t, (*x,), target_names, source, (*notes,), has_labels, day_zero, head)


def _steps(table: Table, keep: Array) -> Array:
    """1, 2, 3 ... for the rows of a series. A missing value takes a step too."""
    jumps = np.diff(table.places)
    if len(table.names) == 1 and len(jumps) and jumps.max() > jumps.min():
        gap = place(table.unit, table.places[int(jumps.argmax())] + 1)
        raise ValueError(
            _(
                "There is no value in {gap}. If one is missing from the series, write NA there. "
                "If not, delete the empty row.",
                gap=gap,
            )
        )
    return np.flatnonzero(keep) - keep.argmax() + 1.0


def _together(columns: Sequence[Array]) -> Array:
    return columns[0] if len(columns) == 1 else np.column_stack(columns)


def _labels(columns: Columns, targets: list[int]) -> Array | None:
    """The target, if it holds classes that are not plain numbers."""
    classes, j = columns.choices.classes, targets[0]
    words = classes is not False and any(columns.kind(k) == "words" for k in targets)
    if (words or classes) and len(targets) > 1:
        raise ValueError(_("Several targets must all be amounts. For classes, name one target."))
    if words or (classes and not all(map(NUMBER.fullmatch, columns.filled(j)))):
        return columns.labels(j)
    return None


def _are_codes(t: Array, classes: bool | None, notes: list[str]) -> bool:
    """Whether numbers stand for classes: two values, or a few counted from 0 or 1, all repeated."""
    if classes is not None or t.ndim > 1:
        return bool(classes)
    codes, counts = np.unique(t, return_counts=True)
    counted = codes[0] in (0, 1) and np.all(np.diff(codes) == 1) and len(codes) <= MOST_CODES
    if len(codes) > 1 and counts.min() > 1 and (len(codes) == 2 or counted):
        notes.append(
            _("The target's numbers were read as classes. For amounts, add classes=False.")
        )
        return True
    if 1 < len(codes) <= min(50, len(t) / 4) and not np.any(codes % 1):
        notes.append(_("The target's numbers were read as amounts. For classes, add classes=True."))
    return False


def _whole_samples(columns: Columns, values: dict[int, Array], notes: list[str]) -> Array:
    """Which rows have every cell, and do not sum up the others."""
    table = columns.table

    def note(one: str, several: str, rows: Array) -> None:
        places = [place(table.unit, table.places[i]) for i in np.flatnonzero(rows).tolist()]
        notes.extend(left_out(_(several if len(places) > 1 else one, count=len(places)), places))

    summary = np.zeros(columns.rows, bool)
    for j in (j for j in range(len(table.names)) if columns.kind(j) == "words"):
        summary |= summaries.labelled(table.columns[j], classes=j in values)
    numbers = [v for j, v in values.items() if v.dtype.kind == "f" and columns.kind(j) == "numbers"]
    if numbers:
        matrix = np.column_stack(numbers)
        end = columns.rows - summaries.count_at_end(matrix)
        summary[end:] = summary[: summaries.count_at_end(matrix[:end][::-1])] = True
    gaps = {j: v == "" if v.dtype.kind == "U" else np.isnan(v) for j, v in values.items()}
    missing = np.any([*gaps.values()], axis=0) & ~summary
    if np.all(missing | summary):
        worst = table.names[max(gaps, key=lambda j: gaps[j].sum())]
        raise ValueError(
            _("Every row has a missing cell. Fill in column {worst}, or delete it.", worst=worst)
        )
    note(N_("1 row of totals or averages"), N_("{count:,} rows of totals or averages"), summary)
    note(N_("1 row with missing cells"), N_("{count:,} rows with missing cells"), missing)
    return ~(summary | missing)
