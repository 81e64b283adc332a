"""Data whose rows follow each other in time."""

from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rbf_core import Array, as_rows
from rbf_lab.datasets.data import FEWEST_ROWS, Data
from rbf_lab.datasets.reading.table import MAX_CELLS
from rbf_lab.languages.catalogue import _


def times(data: Data) -> Array | None:
    """Each row's time: its date, or its only input if that goes up in equal steps. Else None."""
    for name in data.day_zero:
        if np.ptp(dates := as_rows(data.x)[:, data.input_names.index(name)]):
            return dates
    if data.x.ndim == 1 and not data.lags:
        steps = np.diff(np.sort(data.x))
        if (usual := np.median(steps)) > 0 and np.mean(np.isclose(steps, usual, 0.05, 0)) > 0.8:
            return data.x
    return None


def split_in_time(data: Data) -> tuple[Data, Data]:
    """The first three quarters of the rows, and the last. Rows of one time stay together."""
    time = np.arange(len(data.t)) if (known := times(data)) is None else known
    order = np.argsort(time, kind="stable")
    starts = np.flatnonzero(np.diff(time[order])) + 1
    cut = starts[np.abs(starts - 0.75 * len(time)).argmin()]
    data = replace(data, split="last")
    return data.take(order[:cut]), data.take(order[cut:])


def lagged(data: Data, count: int) -> Data:
    """For forecasting: each value of the target, with the `count` values before it as its inputs.

    >>> from rbf_lab import load_data
    >>> steps = lagged(load_data("enso"), 2)
    >>> steps.x[0].tolist(), steps.t[0].item()
    ([12.9, 11.3], 10.6)
    """
    most = min(len(data.t) - FEWEST_ROWS, MAX_CELLS // data.t.size)
    if data.has_labels or data.lags or (data.x.ndim > 1 and times(data) is None):
        raise ValueError(
            _(
                "lagged needs a series: amounts, with a date or one other input that orders "
                'them. Choose that input with load_data(..., inputs="..."), or keep the order of '
                "the rows with inputs=[]. If the amounts were read as classes, add classes=False."
            )
        )
    if count not in range(1, most + 1):
        raise ValueError(
            _(
                "{count:,} rows allow a count from 1 to {most:,}, and not {other_count!r}.",
                count=len(data.t),
                most=most,
                other_count=count,
            )
            if most > 0
            else _(
                "{count} rows are too few for a forecast. Bring a longer series.", count=len(data.t)
            )
        )
    count = int(count)
    time = data.x if (dates := times(data)) is None else dates
    if dates is None and len({*np.sign(np.diff(time)).tolist()} - {0}) > 1:
        raise ValueError(
            _(
                "{name} goes both up and down, so it may not be the time. If it is, sort the "
                "rows by it. If the rows are in the order of time, load them with inputs=[].",
                name=data.input_names[0],
            )
        )
    order = np.argsort(time)
    steps, values = np.diff(time[order]), as_rows(data.t[order])
    if not steps.all():
        raise ValueError(
            _(
                "Some rows have the same time, so this is not one series. Keep one row for each "
                "time."
            )
        )
    gaps = steps > 1.5 * np.quantile(steps, 0.9, method="lower")  # weekends are not gaps
    whole = ~sliding_window_view(gaps, count).any(axis=1)
    if whole.sum() < FEWEST_ROWS:
        raise ValueError(
            _("The series has too many gaps in time for {count} lags. Use fewer.", count=count)
        )
    x = sliding_window_view(values[:-1], count, axis=0).transpose(0, 2, 1)[whole]
    names = tuple(f"{name}(t-{k})" for k in range(count, 0, -1) for name in data.target_names)
    notes = [_("Left out {count:,} rows that follow a gap in time.", count=np.sum(~whole))] * (
        not whole.all()
    )
    return replace(
        data.take(order[count:][whole]),
        x=x.reshape(-1, len(names)) if len(names) > 1 else x.ravel(),
        input_names=names,
        notes=(*data.notes, *notes),
        day_zero={},
        lags=count,
    )


def last_values(data: Data) -> Array:
    """For rows from `lagged`, the value just before each target: the simplest forecast."""
    return as_rows(data.x)[:, -len(data.target_names) :].reshape(data.t.shape)
