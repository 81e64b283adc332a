"""Tables that are already in Python: DataFrames, dictionaries and arrays."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rbf_lab.datasets.reading.cells import spell
from rbf_lab.datasets.reading.choices import Choices
from rbf_lab.datasets.reading.layout import lies_across
from rbf_lab.datasets.reading.table import Table, check_size, distinct, made_up_names
from rbf_lab.languages.catalogue import _


def read_values(values: Any, *, index: bool = True) -> Table:
    """Each row is a sample. A DataFrame's `index` is a column too, unless it only counts."""
    names: list[Any] = []
    if hasattr(values, "iloc"):  # pandas, which we need not import
        frame = values.to_frame() if values.ndim == 1 else values
        check_size(rows=len(frame), cells=frame.size)
        names, columns = (
            [*frame.columns],
            [frame.iloc[:, j].tolist() for j in range(frame.shape[1])],
        )
        if index and (any(frame.index.names) or frame.index.dtype.kind not in "iu"):
            unnamed = "date" if frame.index.dtype.kind == "M" else "index"
            names[:0] = [name or unnamed for name in frame.index.names]
            columns[:0] = [
                frame.index.get_level_values(k).tolist() for k in range(frame.index.nlevels)
            ]
    elif isinstance(values, Mapping):
        names, columns = [*values], [_cells(column).ravel().tolist() for column in values.values()]
    else:
        array = _cells(values)
        columns = array.reshape(len(array), -1).T.tolist() if array.size else []
    if len({*map(len, columns)}) != 1 or not columns[0]:
        raise ValueError(
            _("The data is empty, or its columns differ in length. Give a full table.")
        )
    has_header = names != list(range(len(names)))
    texts = distinct([*map(spell, names)]) if has_header else made_up_names(len(columns))
    cells = [[*map(spell, column)] for column in columns]
    return Table(texts, cells, "row", range(1, len(cells[0]) + 1), (), has_header, ".")


def _cells(values: Any) -> Any:
    array = np.ma.atleast_1d(values if isinstance(values, np.ndarray) else np.array(values, object))
    if array.ndim > 2:
        raise ValueError(
            _(
                "The array has shape {shape}. Reshape it to one row for each sample.",
                shape=array.shape,
            )
        )
    check_size(rows=max(array.shape), cells=array.size)
    return array.astype("datetime64[s]") if array.dtype.kind == "M" else array


def read_block(values: Any, choices: Choices) -> Table:
    """One DataFrame or array, which holds the inputs and the targets."""
    is_array = isinstance(values, np.ndarray) and values.ndim == 2
    if lies_across(values.shape, choices) if is_array else choices.samples == "columns":
        values = values.T
    return read_values(values)


def read_pair(x: Any, t: Any, choices: Choices) -> Table:
    """Inputs and targets, whose shapes show which way they lie."""
    if (
        hasattr(x, "iloc")
        and hasattr(t, "iloc")
        and [*x.index] != [*t.index]
        and {*x.index} == {*t.index}
    ):
        raise ValueError(
            _(
                "x and t have their rows in different orders. Match them with t.loc[x.index], or "
                "pair them as they stand with t.to_numpy()."
            )
        )
    x, t = (part if hasattr(part, "iloc") else _cells(part) for part in (x, t))
    shared = sorted({*x.shape} & {*t.shape} - {1})
    if not shared:
        raise ValueError(
            _(
                "x has shape {shape} and t has {other_shape}. Give one target for each input.",
                shape=x.shape,
                other_shape=t.shape,
            )
        )
    count = shared[0] if len(shared) == 1 else x.shape[lies_across(x.shape, choices)]
    across = choices.samples == "columns"
    tables = []
    for name, part in ("x", x), ("t", t):
        turn = len(part) != count or (across and part.shape[-1] == count)
        table = read_values(part.T if turn else part, index=False)
        numbered = [f"{name}{j}" for j in range(1, len(table.names) + 1)]
        names = table.names if table.has_header else numbered if len(numbered) > 1 else [name]
        tables.append(replace(table, names=names))
    left, right = tables
    names = distinct([*left.names, *right.names])
    columns, targets = [*left.columns, *right.columns], names[len(left.names) :]
    return replace(left, names=names, columns=columns, targets=targets)
