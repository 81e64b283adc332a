"""The controls that ipywidgets lacks: a spread slider, draggable points, a button for slow work."""

from contextlib import suppress
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets
from numpy.typing import ArrayLike

from rbf_core import bias_from_spread
from rbf_lab.languages.catalogue import N_, _, translation

_STEPS = "1 1.1 1.2 1.3 1.5 1.7 2 2.2 2.5 2.7 3 3.5 4 4.5 5 5.5 6 7 8 9"
SPREADS = (*(float(f"{step}e{power}") for power in range(-2, 2) for step in _STEPS.split()), 100.0)
"""Every stop of the spread slider: round numbers, about evenly spaced on a log scale."""


class SpreadSlider(widgets.HBox, widgets.ValueWidget):
    """A slider over `SPREADS`, with buttons that jump to 0.01, 1 and 100."""

    description = traitlets.Unicode()

    def __init__(self, value: float) -> None:
        bias_from_spread(value)  # refuses what is not a spread
        stops = [(f"{stop:g}", stop) for stop in sorted({*SPREADS, float(value)})]
        self.slider = widgets.SelectionSlider(
            options=stops, value=value, description=label("spread")
        )
        buttons = [widgets.Button(description=text) for text in ("0.01", "1", "100")]
        for button in buttons:
            button.on_click(self._jump)
        super().__init__([self.slider, *buttons], description=self.slider.description)
        self.add_class("rbf-spread")
        traitlets.link((self.slider, "value"), (self, "value"))

    def _jump(self, button: widgets.Button) -> None:
        self.value = float(button.description)


def spread_slider(value: float = 1.0) -> SpreadSlider:
    """A logarithmic slider from 0.01 to 100 that starts at `value`."""
    return SpreadSlider(value)


def choose_typed(slider: widgets.SelectionSlider, text: str) -> None:
    """Move a slider to the option that was typed beside it, or to the nearest if it is a number."""
    labels, text = slider._options_labels, text.strip()
    if text in labels:
        slider.label = text
        return
    with suppress(ValueError):
        stops = np.array(labels, dtype=float)
        wanted = np.asarray_chkfinite(float(text))
        slider.index = int(np.abs(stops - wanted.clip(stops.min(), stops.max())).argmin())


class Draggable(traitlets.HasTraits):
    """Points on a panel that the pointer can move. `value` has one row (x, y) for each."""

    description = ""
    value = traitlets.Any()

    def __init__(self, points: ArrayLike, panel: int) -> None:
        super().__init__(value=np.array(points, dtype=float).reshape(-1, 2))
        self.panel = panel


def draggable(points: ArrayLike, panel: int = 0) -> Draggable:
    """Points to drag on one panel, counted from 0. The function gets them as rows (x, y)."""
    return Draggable(points, panel)


class TrainButton(widgets.Button, widgets.ValueWidget):
    """A button that says it is working. `value` counts presses since another control moved."""

    description: str
    value = traitlets.Int(1)

    def press(self) -> None:
        before = self.description
        self.description, self.disabled = _("Training…"), True
        try:
            self.value += 1
        finally:
            self.description, self.disabled = before, False


def train_button(description: str = N_("Train")) -> TrainButton:
    """A button for work too slow to follow a slider. Its value is 0 until it is pressed again."""
    button = TrainButton(description=_(description), button_style="primary")
    button.on_click(TrainButton.press)
    return button


def label(name: str) -> str:
    """What a reader calls the control that the code calls `name`."""
    return translation(name, "description")


def describe(control: Any) -> str:
    """A control's value, as it is written under a saved picture."""
    if isinstance(control, Draggable):
        return " ".join(f"({x:.4g}, {y:.4g})" for x, y in control.value.round(2))
    if isinstance(control, widgets.Checkbox):
        return _("True") if control.value else _("False")
    if isinstance(control.value, float):
        return f"{control.value:.6g}"
    return str(getattr(control, "label", None) or control.value)
