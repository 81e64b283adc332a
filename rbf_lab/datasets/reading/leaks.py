"""Find inputs that could give the target away."""

import numpy as np

from rbf_core import Array
from rbf_lab.datasets.data import FEWEST_ROWS
from rbf_lab.datasets.reading.choices import ask
from rbf_lab.datasets.reading.table import REPEATED, brief
from rbf_lab.languages.catalogue import _


def question_inputs(inputs: dict[str, Array], t: Array, has_labels: bool, dated: list[str]) -> None:
    """Ask about inputs that could give the target away, so that even noise would score well."""
    if len(inputs) < 2 or len(t) < FEWEST_ROWS:
        return
    codes = np.unique(t, return_inverse=True)[1] if has_labels else t
    rows = len({row.tobytes() for row in np.column_stack([*inputs.values(), codes])})
    doubts = {}
    for name, values in inputs.items():
        if name not in dated and _numbers_the_rows(values, codes, rows):
            first = brief([f"{v:.0f}" for v in values[:3]])
            doubts[name] = _(
                "{name} ({first} ...) may only number the rows", name=name, first=first
            )
        elif _repeats(values, codes, has_labels):
            doubts[name] = _("{name} looks like the target in another form", name=name)
        elif REPEATED.search(name):
            doubts[name] = _(
                "{name} has the name of an earlier column, and may belong to another table",
                name=name,
            )
    if doubts:
        said = "; ".join([*doubts.values()][:8])
        rest = [name for name in inputs if name not in doubts]
        readings = [(rest, _("it should be left out")), ([*inputs], _("it is a real input"))]
        doubt = _("Column {said}. Such an input can make a useless network look good.", said=said)
        raise ask(doubt, "inputs", readings)


def counts_up(different: Array) -> bool:
    """Whether these whole numbers, in order, mostly go up in ones."""
    return len(different) > 1 and bool(np.median(np.diff(different)) == 1)


def _numbers_the_rows(values: Array, t: Array, rows: int) -> bool:
    """Whether each row has its own whole number, which counts, or follows the file or target."""
    different, first = np.unique(values, return_index=True)
    if len(different) < max(0.9 * rows, FEWEST_ROWS) or np.any(different % 1):
        return False
    steps = np.diff(np.column_stack([first, t[first]]), axis=0)
    in_order = np.any(np.all(steps >= 0, axis=0) | np.all(steps <= 0, axis=0))
    in_blocks = t.dtype.kind == "i" and np.count_nonzero(steps[:, 1]) == t.max() < rows / 4
    return bool(counts_up(different) or in_order or in_blocks)


def _repeats(values: Array, t: Array, has_labels: bool) -> bool:
    """Whether the values are the classes under other names, or a target in other units."""
    if has_labels:
        return len(t) / 2 >= len(set(values)) == t.max() + 1 == len(set(zip(values, t))) > 1
    with np.errstate(all="ignore"):
        return bool(np.any(np.abs(np.corrcoef(values, t.T)[0, 1:]) > 1 - 1e-9))
