"""Read a lesson's figures, and the files of earlier releases."""

import re
from pathlib import Path

import ipywidgets as widgets
import numpy as np

from rbf_lab.figures.controls import Draggable, SpreadSlider, TrainButton

RELEASES = ["1.0.0"]


def show(figure, **values):
    """Set the controls, and give the numbers in the figure's titles."""
    for name, value in values.items():
        figure.controls[name].value = value
    titles = " ".join(ax.get_title() for ax in figure.layers.panels)
    return [float(n) for n in re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", titles)]


def ends(control, figure):
    """The extreme values of a control."""
    if isinstance(control, SpreadSlider):
        return [0.01, 1, 100]
    if isinstance(control, Draggable):  # all the points on one corner
        corners = figure.layers.panels[control.panel].viewLim.get_points()
        return [control.value, *(np.tile(corner, (len(control.value), 1)) for corner in corners)]
    if isinstance(control, TrainButton | widgets.Checkbox):
        return [0, 1] if isinstance(control, TrainButton) else [False, True]
    if hasattr(control, "options"):
        return control._options_values
    return [control.min, control.max]


def drawn(ax, gid):
    """All that was plotted on a panel with this id."""
    return [artist for artist in ax.get_children() if artist.get_gid() == gid]


def curve(figure, panel=0, gid="network"):
    return drawn(figure.layers.panels[panel], gid)[0].get_data()


def read_released_file(release, name):
    return (Path(__file__).parents[1] / "released" / release / name).read_text("utf-8")
