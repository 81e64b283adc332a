"""The positions of a control that a page offers, and how several controls share a budget."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np

from rbf_lab.figures.controls import Draggable, SpreadSlider, TrainButton, describe
from rbf_lab.languages.catalogue import _

_STRIDES = 2, 5, 10, 20, 50, 100, 200, 500, math.inf
_MOST_STOPS = 1000
_PRESSES = 9
# The control with the most stops, times this, is thinned next. A choice is thinned last.
_GIVES_WAY = {"slider": 1, "spread": 0.5, "count": 0.25}

Options = list[tuple[str, Any]]  # labels and values


class Stop(NamedTuple):
    place: int  # along the slider
    label: str
    value: Any
    tick: int  # thinning keeps the multiples of a stride, which are round values
    needed: bool


@dataclass(frozen=True)
class Scale:
    """A control, as a list of stops."""

    kind: str  # spread, slider, count, choice, tick, train, points, or other
    every_stop: list[Stop]
    start: int  # a place
    stride: float = 1

    @property
    def stops(self) -> list[Stop]:
        return [stop for stop in self.every_stop if stop.needed or stop.tick % self.stride == 0]

    def thinner(self) -> "Scale | None":
        """With the next stride that leaves fewer stops, if any does."""
        wider = (replace(self, stride=stride) for stride in _STRIDES if stride > self.stride)
        return next((scale for scale in wider if len(scale.stops) < len(self.stops)), None)


def scale_of(control: Any, named: Collection[float], points: Mapping[str, Any]) -> Scale:
    """All its stops. Thinning spares the `named` numbers. `points` stand in for dragging."""
    if isinstance(control, Draggable):
        placed = [(_(label), np.array(at, float)) for label, at in points.items()]
        start = (
            _("at {point}", point=describe(control))
            if len(control.value) == 1
            else _("as at the start")
        )
        return _whole("points", [(start.replace("-", "−"), control.value), *placed], 0)
    if isinstance(control, TrainButton):
        return _whole("train", [(str(n), n) for n in range(_PRESSES + 1)], 1)
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        return _whole("tick", [(_("False"), False), (_("True"), True)], int(control.value))
    if isinstance(control, SpreadSlider):
        return _options("spread", control.slider, [*named, 0.01, 1, 100])
    if isinstance(getattr(control, "index", None), int):
        slides = isinstance(control, widgets.SelectionSlider)
        return _options("count" if slides else "choice", control, named)
    if isinstance(control.value, int | float) and hasattr(control, "step") and _has_ends(control):
        return _numbers(control, named)
    return _whole("other", [(describe(control), control.value)], 0)


def ladder(scales: dict[str, Scale]) -> list[dict[str, Scale]]:
    """Ever thinner sets of stops, from all of them down to the needed ones."""
    rungs = [scales]
    if [s.kind for s in scales.values() if s.kind not in ("points", "other")] == ["spread"]:
        return rungs
    while thinner := {name: fewer for name, s in rungs[-1].items() if (fewer := s.thinner())}:
        now = rungs[-1]
        name = max(thinner, key=lambda n: len(now[n].stops) * _GIVES_WAY.get(now[n].kind, 0))
        rungs.append(now | {name: thinner[name]})
    return rungs


def count(scales: dict[str, Scale]) -> int:
    """How many settings the controls have together."""
    return math.prod(len(scale.stops) for scale in scales.values())


def _whole(kind: str, options: Options, start: int) -> Scale:
    return Scale(kind, [Stop(i, *option, i, True) for i, option in enumerate(options)], start)


def _options(kind: str, control: Any, named: Collection[float]) -> Scale:
    options = list(zip(control._options_labels, control._options_values))
    return _thinnable(kind, options, [*range(len(options))], control.index, named)


def _has_ends(control: Any) -> bool:
    return hasattr(control, "min") and control.min < control.max


def _numbers(control: Any, named: Collection[float]) -> Scale:
    low, high, whole = control.min, control.max, isinstance(control.value, int)
    base = getattr(control, "base", None)  # a logarithmic slider's ends are exponents
    step = control.step or (high - low) / 100
    while (high - low) / step > _MOST_STOPS:
        step *= 10

    def value_at(position: float) -> float:
        return position if whole else base**position if base else round(position, 12) + 0.0

    positions = [low + i * step for i in range(math.floor((high - low) / step + 1e-9) + 1)]
    ticks = {value_at(position): round(position / step) for position in positions}
    ticks.setdefault(control.value, 1)
    if step != control.step:  # the coarser steps can miss the end and the named numbers
        between = (n for n in named if value_at(low) <= n <= value_at(high))
        for value in value_at(high), *(round(n) if whole else n for n in between):
            ticks.setdefault(value, 1)
    values = sorted(ticks)
    options = [(str(value) if whole else f"{value:.6g}", value) for value in values]
    start, kind = values.index(control.value), "count" if whole else "slider"
    return _thinnable(kind, options, [ticks[value] for value in values], start, named)


def _thinnable(
    kind: str,
    options: Options,
    ticks: list[int],
    start: int,
    named: Collection[float],
) -> Scale:
    def needed(i: int, value: Any) -> bool:
        is_named = isinstance(value, int | float) and any(math.isclose(value, n) for n in named)
        return is_named or i in (0, start, len(options) - 1)

    stops = [Stop(i, *option, ticks[i], needed(i, option[1])) for i, option in enumerate(options)]
    return Scale(kind, stops, start)
