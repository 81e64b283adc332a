"""The things that every lesson draws, each in its own colour, and with a `gid` for the tests."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from matplotlib.path import Path
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from rbf_core import Array, Network, radbas
from rbf_lab.figures.panels import Panel, panel
from rbf_lab.figures.style import CLASSES, FIT, NEURON, SAMPLE, TRUTH, literal
from rbf_lab.languages.catalogue import N_, _

Range = tuple[float, float]
Function = Callable[[Array], Array]
_DOT = {"marker": "o", "ls": "none", "color": SAMPLE, "ms": 4, "zorder": 3}
_RING = {"ms": 9, "mfc": "none", "mec": NEURON, "mew": 1.8, "zorder": 2}
_AROUND = 3.5 * np.sinh(np.linspace(-2, 2, 41)) / np.sinh(2)  # in spreads; closer near the top


def fit_panel(xlim: Range, ylim: Range, **settings: Any) -> Panel:
    """A panel for the output against one input."""
    return panel(xlim=xlim, ylim=ylim, xlabel=_("input x"), ylabel=_("output")) | settings


def activation_panel(xlim: Range) -> Panel:
    """A panel for the neurons' activations against one input."""
    return fit_panel(xlim, (-0.05, 1.1), ylabel=_("activation"))


def plane_panel(xlim: Range, ylim: Range, **settings: Any) -> Panel:
    """A panel for two inputs, in which a circle is round."""
    return fit_panel(xlim, ylim, aspect=1, xlabel=_("input 1"), ylabel=_("input 2")) | settings


def plot_samples(
    ax: Axes, x: ArrayLike, t: ArrayLike, label: str = N_("samples"), **style: Any
) -> None:
    """The samples, as dots."""
    ax.plot(x, t, **_or(style, label=_(label), gid="samples", **_DOT))


def plot_truth(ax: Axes, function: Function, label: str = N_("true function")) -> None:
    """A function of one input, dashed, across the panel."""
    grid = np.linspace(*_limits(ax, 0), 200)
    ax.plot(grid, function(grid), "--", color=TRUTH, lw=1.5, label=_(label), gid="truth")


def grid_for(net: Network, low: float, high: float) -> Array:
    """Inputs at which to draw a one-input network, so that no narrow spike is missed."""
    grid = np.linspace(low, high, 300)
    if np.min(net.spread) < (high - low) / 60:  # its spikes could fall between the points
        near = np.ravel(net.centers)[:, None] + np.reshape(net.spread, (-1, 1)) * _AROUND[::4]
        grid = np.unique(np.clip(np.r_[grid, near.ravel()], low, high))
    return grid


def plot_fit(ax: Axes, net: Network, label: str = N_("network"), **style: Any) -> None:
    """A one-input network's output across the panel."""
    grid = grid_for(net, *_limits(ax, 0, net))
    ax.plot(grid, net(grid), label=_(label), **_or(style, color=FIT, gid="network"))


def plot_centers(ax: Axes, net: Network) -> None:
    """A ring round each sample that a one-input network has taken as a centre."""
    x, t = net.samples or (np.array([]), np.array([]))
    taken = np.isin(x, net.centers)
    plot_samples(ax, x[taken], t[taken], N_("centres"), gid="centres", **_RING)


def plot_neurons(
    ax: Axes, net: Network, label: str = N_("neurons"), weighted: bool = False, **style: Any
) -> None:
    """Each neuron's activation, from 0 to 1. If `weighted`, the bumps that the network adds:
    each activation times its weight, standing on the output bias."""
    low, high = _limits(ax, 0, net)
    centers, spreads = np.ravel(net.centers)[:, None], np.reshape(net.spread, (-1, 1))
    x = np.clip(centers + np.minimum(spreads, (high - low) / 3) * _AROUND, low, high)
    x[:, [0, -1]] = low, high
    y = radbas(np.reshape(net.b, (-1, 1)) * (x - centers))
    if weighted:
        y = y * np.reshape(net.weights, (-1, 1)) + net.output_bias
        tallest = abs(net.weights).max()
        if not ax.get_autoscaley_on() and tallest > np.ptp(ax.get_ylim()):
            x, y = x[:0], y[:0]  # all that would show of them is a tangle of steep lines
            height = float(f"{tallest:.2g}")
            remark(ax, _("bumps too tall to draw: up to {height:,.12g}", height=height))
        feet = [[high, net.output_bias], [low, net.output_bias]]
        shapes = [np.r_[outline, feet] for outline in np.dstack([x, y])]
        ax.add_collection(PolyCollection(shapes, fc=NEURON, alpha=0.22, lw=0), autolim=False)
    ax.plot(
        _joined(x), _joined(y), label=_(label), **_or(style, color=NEURON, lw=1.2, gid="neurons")
    )


def remark(ax: Axes, text: str) -> None:
    """A line at the foot of a panel, for what the picture cannot show."""
    look: dict[str, Any] = {"style": "italic", "bbox": {"facecolor": "white", "lw": 0, "pad": 1}}
    ax.text(0.5, 0.025, text, transform=ax.transAxes, ha="center", va="bottom", zorder=5, **look)


def error_panel(low: float, high: float, **settings: Any) -> Panel:
    """A panel for the mean squared error against the spread, both on log scales."""
    axes = panel(xscale="log", yscale="log", xlim=(0.008, 125), ylim=(low, high))
    return axes | panel(xticks=[0.01, 0.1, 1, 10, 100], xlabel=_("spread"), ylabel="MSE") | settings


def plot_error_curve(
    ax: Axes,
    spreads: Sequence[float],
    errors: ArrayLike,
    at: float,
    label: str,
    color: str,
    whole: bool = True,
) -> None:
    """Error against spread, with a dot at spread `at`; the dot alone unless `whole`.

    What is off the scale follows its edge.
    """
    ax.set_xlim(left=min(ax.get_xlim()[0], 0.8 * spreads[0]), auto=None)
    shown = np.asarray(errors) if ax.get_autoscaley_on() else np.clip(errors, *ax.get_ylim())
    drawn = slice(None if whole else 0)
    ax.plot(spreads[drawn], shown[drawn], color=color, label=label, clip_on=False, gid="errors")
    scale = ax.yaxis.get_transform()  # between two spreads, the curve is straight on the screen
    height = np.interp(np.log(at), np.log(spreads), scale.transform(shown))
    height = scale.inverted().transform(np.array([height]))
    ax.plot(at, height, "o", color=color, ms=10, mec="white", zorder=4, clip_on=False, gid="now")


def plot_classes(ax: Axes, x: ArrayLike, labels: ArrayLike, size: float = 6) -> None:
    """Points with two inputs, in a colour and a shape for each class."""
    x, labels = np.asarray(x), np.asarray(labels)
    for i, name in enumerate(np.unique(labels)):
        look = {"color": CLASSES[i % len(CLASSES)], "mec": SAMPLE, "mew": 0.6, "ms": size}
        points, label = x[labels == name].T, _("class {name}", name=literal(name))
        plot_samples(ax, points[0], points[1], label, marker="os^Dv"[i % 5], gid="class", **look)


def plot_regions(ax: Axes, classifier: Any) -> None:
    """Shade each place in the panel by the class that a two-input classifier gives it."""
    limits = np.array([_limits(ax, axis, classifier.network) for axis in (0, 1)])
    xlim, ylim = limits + np.diff(limits) * [-0.01, 0.01]  # hides the outline at the frame
    xs, ys, outputs = _on_grid(classifier.network, xlim, ylim, 56)
    for i in range(outputs.shape[2]):
        rivals = np.delete(outputs, i, axis=2).max(axis=2, initial=-1e9)
        lead = outputs[..., i] - rivals  # crosses zero smoothly at the border, unlike a label
        region = ax.contourf(xs, ys, lead, [0, np.inf], colors=[(CLASSES[i % len(CLASSES)], 0.3)])
        region.set(edgecolor=FIT, linewidth=1, antialiased=True, gid="region")
    _plot_islands(ax, classifier.network, 0.035 * np.diff(limits).min())


def _plot_islands(ax: Axes, net: Network, radius: float) -> None:
    """Enlarge each region round a centre that is small enough to hide under the centre's marker,
    if there is room for that."""
    gaps = KDTree(net.centers).query(net.centers, k=[2])[0][:, 0]
    angles = np.linspace(0, 2 * np.pi, 6, endpoint=False)
    around = radius * np.r_[[[0, 0]], np.c_[np.cos(angles), np.sin(angles)]]
    enlarged = False
    for center in net.centers[gaps > 4 * radius]:
        own, *others = net(center + around).argmax(axis=1)
        if own not in others:
            tint = 0.7 + 0.3 * np.array(to_rgb(CLASSES[own % len(CLASSES)]))
            ax.add_patch(
                Circle(center, 1.8 * radius, fc=tint, ec=FIT, ls="--", zorder=2.5, gid="isle")
            )
            enlarged = True
    if enlarged:
        remark(ax, _("dashed: tiny regions, enlarged"))


def surface_panel() -> Panel:
    """A panel for `plot_surface`."""
    return panel(xlim=(-0.05, 1.55), ylim=(-0.3, 1.75), xticks=[], yticks=[], frame_on=False)


def plot_surface(ax: Axes, function: Function, span: Range, height: Range = (0, 1)) -> None:
    """A function of two inputs, each over `span`, as a surface seen from above and in front."""
    z = (_on_grid(function, span, span, 21)[2][..., 0] - height[0]) / (height[1] - height[0])
    across, back = np.meshgrid(np.linspace(0, 1, 21), np.linspace(0, 1, 21))
    p = np.dstack([across + 0.5 * back, 0.6 * back + z])  # far quicker than 3-D axes
    tiles = np.stack([p[:-1, :-1], p[:-1, 1:], p[1:, 1:], p[1:, :-1]], axis=2)
    rows = [Path.make_compound_path_from_polys(row) for row in tiles[::-1]]  # near hides far
    ax.plot([0, 0, 1, 1.5, 0.5, 0], [1, 0, 0, 0.6, 0.6, 0], color=TRUTH, lw=1, zorder=0)
    ax.add_collection(
        PathCollection(rows, fc="#e3f0f8", ec=FIT, lw=0.6, gid="surface"), autolim=False
    )
    ax.text(0.5, -0.2, _("input 1"), ha="center")
    ax.text(1.25, 0.1, _("input 2"))
    ax.text(0, 1.03, f"{height[1]:g}", ha="center")


def _limits(ax: Axes, axis: int, net: Network | None = None) -> Range:
    """The panel's limits along axis 0 or 1. If it has none yet: round the network's samples, or
    its bumps if it was built by hand; and with no network, round what is plotted."""
    if not (ax.get_autoscaley_on() if axis else ax.get_autoscalex_on()):
        return ax.get_ylim() if axis else ax.get_xlim()
    if net is None:
        low, high = ax.dataLim.get_points()[:, axis]
        return (low, high) if low < high else (0, 1)
    points = net.samples[0] if net.samples else net.centers
    values = np.reshape(points, (len(points), -1))[:, axis]
    margin = (0.1 * np.ptp(values) if net.samples else 0) or 3 * np.max(net.spread)
    return values.min() - margin, values.max() + margin


def _on_grid(function: Function, xlim: Range, ylim: Range, size: int) -> tuple[Array, Array, Array]:
    xs, ys = np.linspace(*xlim, size), np.linspace(*ylim, size)
    return xs, ys, function(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)).reshape(size, size, -1)


def _joined(rows: Array) -> Array:
    """Many lines as one, with gaps between: one artist is much quicker to draw than many."""
    return np.c_[rows, np.full(len(rows), np.nan)].ravel()


def _or(style: dict[str, Any], **defaults: Any) -> dict[str, Any]:
    """matplotlib has two names for most settings, such as ms and markersize, and refuses both."""
    return normalize_kwargs(defaults, Line2D) | normalize_kwargs(style, Line2D)
