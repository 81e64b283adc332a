"""Diagrams of a neuron and of a network, showing the numbers that flow through them."""

import numpy as np
from matplotlib.axes import Axes

from rbf_core import Array, Network, dist, radbas
from rbf_lab.figures.panels import Panel, panel
from rbf_lab.figures.style import CLASSES, FIT, NEURON, SAMPLE, TRUTH
from rbf_lab.languages.catalogue import _


def diagram_panel() -> Panel:
    """A blank panel, 0 to 1 each way."""
    return panel(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], frame_on=False)


def draw_neuron(ax: Axes, x: float, center: float, b: float) -> None:
    """The steps from a Gaussian neuron's input to its output."""
    d = abs(x - center)
    _box(ax, 0.06, 0.5, _("input") + f"\nx = {x:z.1f}", SAMPLE)
    _box(ax, 0.32, 0.5, _("dist to centre") + f"\nd = {d:.1f}", NEURON)
    _box(ax, 0.61, 0.5, _("times b") + f"\nn = {b * d:.2f}", NEURON)
    _box(ax, 0.88, 0.5, f"radbas(n)\na = {radbas(b * d):.2f}", NEURON)
    ax.plot([0.06, 0.88], [0.5, 0.5], color=TRUTH, lw=1.5)
    ax.plot([0.17, 0.48, 0.745], [0.5] * 3, ">", color=TRUTH)


def draw_network(ax: Axes, net: Network, x: Array) -> None:
    """Inputs, neurons and outputs in three columns, with each weight on its line."""
    distances, activations = dist([x], net.centers)[0], net.activations([x])[0]
    outputs = net([x])[0]
    left, right = np.linspace(0.7, 0.3, len(x)), np.linspace(0.75, 0.25, len(outputs))
    middle = np.linspace(0.88, 0.12, len(distances))
    for i, height in enumerate(left):
        _wires(ax, (0.06, height), 0.33, middle, TRUTH)
        _box(ax, 0.06, height, _("input {number}", number=i + 1) + f"\n{x[i]:z.2f}", SAMPLE)
    for k, height in enumerate(middle):
        text = f"{k + 1}: " + _(
            "distance {d:.2f}\nactivation {a:.4f}", d=distances[k], a=activations[k]
        )
        _box(ax, 0.36, height, text, NEURON)
        _wires(ax, (0.36, height), 0.49, middle[[k]], TRUTH)  # in case the box is narrower
    for s, (height, color) in enumerate(zip(right, [FIT, CLASSES[3]])):
        _wires(ax, (0.86, height), 0.49, middle, color)
        _box(ax, 0.92, height, _("output {number}", number=s + 1) + f"\n{outputs[s]:z.2f}", color)
        for weight, start in zip(net.weights[:, s], middle):
            place = 0.58, start + (height - start) * 0.24
            ax.text(*place, f"×{weight:g}", color=color, weight="bold", ha="center", va="center",
                    bbox={"facecolor": "white", "lw": 0, "pad": 1})  # fmt: skip


def _wires(ax: Axes, hub: tuple[float, float], x: float, heights: Array, color: str) -> None:
    ax.plot(*np.array([point for y in heights for point in (hub, (x, y))]).T, color=color, lw=1)


def _box(ax: Axes, x: float, y: float, text: str, color: str) -> None:
    frame = {"boxstyle": "square,pad=0.3", "facecolor": "white", "edgecolor": color, "lw": 1.5}
    ax.text(x, y, text, ha="center", va="center", bbox=frame)
