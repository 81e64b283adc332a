"""Pictures of least squares on a few samples: the errors, their bowl, and the projection."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from rbf_core import Array, Network
from rbf_lab.diagrams import diagram_panel
from rbf_lab.figures.panels import Panel, panel
from rbf_lab.figures.style import FIT, NEURON, SAMPLE, TRUTH, WRONG
from rbf_lab.languages.catalogue import _
from rbf_lab.plots import Range, plot_fit, plot_samples, remark


def plot_errors(ax: Axes, net: Network, x: Array, t: Array) -> None:
    """A one-input network, its samples, and a red line for each error."""
    y, (low, high) = net(x), ax.get_ylim()
    plot_fit(ax, net)
    ax.vlines(x, y, t, color=WRONG, lw=2.5, label=_("errors"), gid="errors")
    plot_samples(ax, x, t, ms=7)
    if y.max() > high or y.min() < low:
        remark(ax, _("the curve has left the picture"))


def bowl_panel(weights: Range, top: float) -> Panel:
    """A panel for `plot_bowl`."""
    return panel(xlim=weights, ylim=(0, top), xlabel=_("weight w"), ylabel=_("squared errors E"))


def plot_bowl(ax: Axes, a: Array, t: Array, path: ArrayLike) -> None:
    """The sum of the squared errors against the weight of one neuron, whose activations are `a`.

    `path` lists the weights tried so far. The last has a large dot, and the bowl's slope there.
    """

    def height(weights: Array) -> Array:
        return np.sum((t - np.outer(weights, a)) ** 2, axis=1)

    grid, path = np.linspace(*ax.get_xlim(), 60), np.asarray(path, dtype=float)
    w, now, along = path[-1], height(path)[-1], np.array([-0.12, 0.12]) * np.ptp(grid)
    ax.plot(grid, height(grid), color=WRONG, lw=1.5, label=_("E for every weight"), gid="bowl")
    slope = -2 * a @ (t - w * a)
    ax.plot(w + along, now + slope * along, "--", color=TRUTH, label=_("slope"), gid="slope")
    ax.plot(path, height(path), "o-", color=FIT, lw=1, ms=4, gid="path")
    ax.plot(w, now, "o", color=FIT, ms=11, mec="white")


def projection_panel() -> Panel:
    """A panel for `plot_projection`."""
    return diagram_panel() | panel(xlim=(-1.4, 11.6), ylim=(-2.3, 4.4), aspect=1)


def plot_projection(ax: Axes, a: Array, t: Array, y: Array) -> None:
    """Vectors of three numbers, seen from the side and above. The floor holds `a` and the ones."""
    frame, triangle = np.linalg.qr(np.c_[a, np.ones(3), t])
    frame *= np.sign(triangle.diagonal())  # along a; across the floor; up, towards t
    view = np.array([[1, 0], [-0.35, -0.7], [0, 1.8]])

    def place(vector: Array) -> Array:
        return vector @ frame @ view

    floor = np.array([[-0.5, -2.6, 0], [10.6, -2.6, 0], [10.6, 2.2, 0], [-0.5, 2.2, 0]]) @ view
    ax.fill(*floor.T, color=FIT, alpha=0.12, lw=0)
    ax.annotate(_("the plane of all possible outputs"), floor[3] + [0.5, 0.15], color=FIT)
    arrows = [
        ("a", a, NEURON, [0.1, 0.15]),
        ("1", np.ones(3), TRUTH, [0.1, -0.3]),
        ("t", t, SAMPLE, [0.1, 0.1]),
        ("y", y, FIT, [0.15, -0.25]),
    ]
    for layer, (name, vector, color, shift) in enumerate(arrows[::-1]):
        look = {"width": 0.06, "head_width": 0.25, "length_includes_head": True, "lw": 0}
        ax.arrow(0, 0, *place(vector), color=color, zorder=2 + layer, **look)  # type: ignore[arg-type]
        ax.annotate(name, tuple(place(vector) + shift), color=color, weight="bold", size=14)
    ax.plot(*np.c_[place(y), place(t)], color=WRONG, lw=2.5, gid="error")
    if np.isclose((t - y) @ y, 0) and y.any():  # a right angle
        up, back = (0.4 * v / np.linalg.norm(v) for v in (t - y, -y))
        ax.plot(*place(y + np.array([up, up + back, back])).T, c=WRONG, lw=1.2, gid="square")
