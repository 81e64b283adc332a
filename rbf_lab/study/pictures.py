"""Pictures that suit any data: one input or many, numbers or classes."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from rbf_core import Array, as_rows, mse
from rbf_lab.datasets.data import Data, std_or_one
from rbf_lab.datasets.reading.dates import written
from rbf_lab.figures.style import CLASSES, FIT, SAMPLE, TRUTH, UNSEEN, WRONG, literal
from rbf_lab.languages.catalogue import N_, _, translation
from rbf_lab.plots import grid_for
from rbf_lab.study.model import Model
from rbf_lab.study.search import PREVIEW_ROWS

Look = dict[str, Any]
_MOST_TARGETS = 5  # more would not fit the legend
_SAMPLES: Look = {"gid": "samples", "label": N_("samples"), "color": SAMPLE, "ms": 3, "alpha": 0.6}
_UNSEEN: Look = {"gid": "unseen", "label": N_("unseen rows"), "color": UNSEEN, "ms": 4, "zorder": 3}
_NETWORK: Look = {"gid": "network", "label": N_("network"), "color": FIT, "zorder": 2.5}


def plot_data(panels: Sequence[Axes], data: Data) -> None:
    """The targets against one input in each panel."""
    data = data.thinned(PREVIEW_ROWS)
    heights = _class_axis(panels, data.t) if data.has_labels else _heights(data.t, data)
    for j, (ax, column) in enumerate(zip(panels, as_rows(data.x).T)):
        _plot_targets(ax, data, column, heights, "o", _SAMPLES)
        ax.set_xlabel(_input_label(data, j, 75 // len(panels)))
        ax.locator_params(axis="x", nbins=9 // len(panels))
        ax.label_outer()
    panels[0].set_ylabel(_label(_target(data)))
    panels[0].set_title(literal(data.source), loc="left")


def plot_model(ax: Axes, model: Model, data: Data) -> None:
    """The fit: a curve for one input, outputs against targets for many, and counts for classes."""
    total, data = len(data.t), data.thinned(PREVIEW_ROWS)
    if data.has_labels:
        _plot_counts(ax, model, data, N_("{right:,} of {rows:,} training rows right"))
        return
    heights, outputs = _heights(data.t, data), _heights(model(data), data)
    if data.x.ndim == 1:
        if not ax.get_xlabel():  # ticks are slow, so set them on the first frame only
            ax.locator_params(axis="x", nbins=6)
        ax.set(xlim=_span(data.x), xlabel=_input_label(data, 0), ylabel=_label(_target(data)))
        grid = grid_for(
            model.network, *(ax.get_xlim() - model.inputs.mean) / (model.inputs.std or 1)
        )
        across, curves = np.interp(grid, grid[[0, -1]], ax.get_xlim()), model.network(grid)
        _plot_targets(ax, data, data.x, heights, "o", _SAMPLES)
        _plot_targets(ax, data, across, _heights(curves, data), "-", _NETWORK)
    else:
        ax.set(xlim=_span(heights), xlabel=_label(_target(data)), ylabel=_("the network's output"))
        _plot_targets(ax, data, heights, outputs, "o", _SAMPLES)
        ax.plot(_span(heights), _span(heights), "--", color=TRUTH, lw=1.5, label=_("perfect"))
    ax.set_ylim(_span(heights))
    title = N_("MSE {error:.3g} on these {rows} training rows")
    if total > PREVIEW_ROWS:
        title = N_("MSE {error:.3g} on these {rows} of the {total:,} training rows")
    ax.set_title(_(title, error=mse(outputs, heights), rows=len(data.t), total=total))


def plot_residuals(ax: Axes, model: Model, unseen: Data) -> None:
    """Residuals against the input, or against the output if there are many; counts for classes."""
    if unseen.has_labels:
        _plot_counts(ax, model, unseen, N_("{right:,} of {rows:,} unseen rows right"))
        return
    outputs, rows = _heights(model(unseen), unseen), unseen.some_rows(PREVIEW_ROWS)
    misses, one_input = _heights(unseen.t, unseen) - outputs, unseen.x.ndim == 1
    across = unseen.x if one_input else outputs
    _plot_targets(ax, unseen, across[rows], misses[rows], "o", _UNSEEN)
    ax.axhline(0, color=TRUTH, lw=1)
    ax.set_xlabel(_input_label(unseen, 0) if one_input else _("the network's output"))
    ax.set_ylabel(_label(_("residual of {target}", target=_target(unseen))))
    error = np.mean(misses**2)
    ax.set_title(
        _("unseen MSE {error:.3g}", error=error) if unseen.t.ndim == 1 else _("unseen rows")
    )


def plot_forecast(ax: Axes, model: Model, future: Data) -> None:
    """The last rows of a series, and the model's forecast. Of several targets, the first."""
    real, forecast = as_rows(future.t)[:, 0], as_rows(model(future))[:, 0]
    steps, shown = np.arange(1, len(real) + 1), slice(PREVIEW_ROWS)
    ax.plot(steps[shown], real[shown], "o", **_worded(_UNSEEN))
    ax.plot(steps[shown], forecast[shown], **_worded(_NETWORK))
    title = N_("from {name}: MSE {error:.3g}")
    if future.lags == 1:
        title = N_("from 1 earlier value: MSE {error:.3g}")
    elif future.lags:
        title = N_("from {lags} earlier values: MSE {error:.3g}")
    name, error = _column(future.input_names[0])[:20], mse(forecast, real)
    ax.set_title(literal(_(title, name=name, lags=future.lags, error=error)))
    ax.set_xlabel(_label(_("rows of {source} after the training part", source=future.source), 50))
    ax.set_ylabel(_label(_column(future.target_names[0])))


def _worded(look: Look) -> Look:
    return look | {"label": _(look["label"])}


def _heights(values: Array, data: Data) -> Array:
    """Targets or outputs as they are drawn. Several share an axis, so they are standardised."""
    if data.t.ndim == 1:
        return values
    return (values - data.t.mean(axis=0)) / std_or_one(data.t)


def _plot_targets(ax: Axes, data: Data, x: Array, y: Array, form: str, look: Look) -> None:
    """A line for each target. Several get their own names and colours."""
    lines = ax.plot(
        as_rows(x)[:, :_MOST_TARGETS], as_rows(y)[:, :_MOST_TARGETS], form, **_worded(look)
    )
    if len(lines) > 1:
        for line, name, color in zip(lines, data.target_names, CLASSES):
            line.set(label=literal(name[:20]), color=color)


def _input_label(data: Data, j: int, width: int = 60) -> str:
    name = data.input_names[j]
    if name in data.day_zero:
        name = _("{name} (days since {date})", name=name, date=written(data.day_zero[name]))
    return _label(_column(name), width)


def _target(data: Data) -> str:
    return _column(data.target_name) if data.t.ndim == 1 else _("each target, standardised")


def _plot_counts(ax: Axes, model: Model, data: Data, title: str) -> None:
    """For each true class, a bar of the rows that were classified rightly and wrongly."""
    names, place = np.unique(data.t, return_inverse=True)
    right = model(data) == data.t
    if not ax.get_xlabel():  # ticks are slow, so set them on the first frame only
        _class_axis([ax], data.t)
        ax.set(xlim=(0, 1.05 * np.bincount(place).max()), xlabel=_("rows"))
        ax.set(ylabel=_label(_target(data)))
    rows, hits = np.arange(len(names)), np.bincount(place, right)
    ax.barh(rows, hits, 0.6, color=FIT, label=_("right"), gid="right")
    ax.barh(rows, np.bincount(place) - hits, 0.6, hits, color=WRONG, label=_("wrong"), gid="wrong")
    ax.set_title(_(title, right=right.sum(), rows=len(right)))


def _class_axis(panels: Sequence[Axes], labels: Array) -> Array:
    """Name the classes up the y axis, and give each label's height."""
    names, heights = np.unique(labels, return_inverse=True)
    for ax in panels:
        ax.set_yticks(range(len(names)), map(literal, names), size=min(11, 200 / len(names)))
        ax.set_ylim(-0.5, len(names) - 0.5)
    return heights


def _column(name: str) -> str:
    """The catalogues have the names of the columns in lesson 09's own data."""
    return translation(name, "column")


def _label(name: str, width: int = 32) -> str:
    return literal(textwrap.fill(name, width))


def _span(values: Array) -> tuple[float, float]:
    margin = 0.05 * np.ptp(values) or 1
    return values.min() - margin, values.max() + margin
