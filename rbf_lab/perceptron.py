"""A perceptron whose boundary passes through two handles."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from rbf_core import Array
from rbf_lab.figures.style import CLASSES, FIT, WRONG
from rbf_lab.languages.catalogue import _
from rbf_lab.plots import plot_classes


def plot_perceptron(ax: Axes, handles: Array, x: Array, labels: ArrayLike) -> None:
    """The boundary, both sides of it, W and b, and the points, in red where they are wrong."""
    plot_classes(ax, x, labels, size=10)
    ax.plot(*handles.T, "o", color=FIT, mfc="white", mew=2.5, ms=10, zorder=5, label=_("handles"))
    along, middle = handles[1] - handles[0], handles.mean(axis=0)
    length = np.linalg.norm(along)
    if length < 0.05:
        ax.set_title(_("The handles are on one spot. Drag them apart."))
        return
    along = along / length
    w = np.array([-along[1], along[0]])
    b = -w @ middle
    ends = middle + 20 * np.array([along, -along])  # well outside the panel
    for color, side in zip(CLASSES, (-w, w)):
        ax.fill(*np.r_[ends, ends[::-1] + 20 * side].T, color=color, alpha=0.3, lw=0, gid="side")
    ax.plot(*ends.T, color=FIT, label=_("boundary"))
    ax.arrow(*middle, *0.6 * w, width=0.04, head_width=0.2, color=FIT)
    wrong = (x @ w + b >= 0) != labels
    for name, shape in enumerate("os"):
        mine = wrong & np.equal(labels, name)
        ax.plot(*x[mine].T, shape, color=WRONG, ms=10, zorder=4, label=_("wrong"), gid="wrong")
    count = _("{count} wrong", count=wrong.sum())
    ax.set_title(f"W = ({w[0]:z.2f}, {w[1]:z.2f}),  b = {b:z.2f},  {count}")
