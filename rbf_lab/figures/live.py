"""Tie a drawing function to its controls."""

import gc
import inspect
import textwrap
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython import get_ipython
from matplotlib.figure import Figure

from rbf_lab.errors import brief
from rbf_lab.figures.controls import Draggable, TrainButton, choose_typed, describe, label
from rbf_lab.figures.layers import Layers
from rbf_lab.figures.memory import Memory
from rbf_lab.figures.still import Still
from rbf_lab.figures.view import View, show
from rbf_lab.languages.catalogue import _

OPEN: list["LiveFigure"] = []
"""The live figures of this kernel, oldest first."""


def live(fig: Figure, /, **controls: Any) -> Callable[[FunctionType], "LiveFigure"]:
    """Show `fig`, and call the decorated function to redraw it whenever a control moves.

    The function gets the figure's panels, then each control's value by name.
    """
    for name, control in controls.items():
        if not (hasattr(control, "observe") and hasattr(control, "value")):
            raise ValueError(
                f"{name}={control!r} is not a control. Give a widget, such as spread_slider() "
                "or ipywidgets.IntSlider(5, 1, 9)."
            )
    return lambda draw: LiveFigure(fig, draw, controls)


class LiveFigure:
    """A figure on show. Setting the value of one of its `controls` redraws it."""

    def __init__(self, fig: Figure, draw: FunctionType, controls: dict[str, Any]) -> None:
        self.controls, self.layers = controls, Layers(fig)
        self._draw, self._names, self._held = draw, dict(draw.__globals__), False
        self.about = " ".join((inspect.getdoc(draw) or _("A live figure.")).split())
        cell, self._run = _running_cell()
        self._cell = cell.get("cellId")
        twins = sum(f._run == self._run and f.view.name == draw.__name__ for f in OPEN)
        self._memory = Memory(draw.__name__ + "'" * twins, controls, cell)
        recalled = self._memory.recall()
        self.view: View = View(name=draw.__name__)
        for name, control in controls.items():
            control.description = control.description or label(name)
            control.observe(self._changed, "value")
        self.view.observe(self._dragged, "pointer")
        self.view.on_msg(self._told)
        row = widgets.HBox([c for c in controls.values() if isinstance(c, widgets.Widget)])
        self.box = widgets.VBox([row.add_class("rbf-controls"), self.view]).add_class("rbf-live")
        sliders = (part for part in _parts(row) if isinstance(part, widgets.SelectionSlider))
        self._typable = [slider.add_class("rbf-options") for slider in sliders]
        OPEN.append(self)
        for old in [f for f in OPEN if f._cell == self._cell and f._run != self._run]:
            old.close()
        try:
            self.redraw()
        except Exception:
            if not recalled:
                raise
            self.reset()  # the function may have changed, and no longer suit what was remembered
        show(self.box)
        with _in_the_browsers_fonts():  # the browser replaces this first still with its own
            self._still = Still(fig, self.view.caption, self._alt, self._memory.saved)

    @property
    def values(self) -> dict[str, Any]:
        """Each control's value, by name."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def titles(self) -> list[str]:
        """The panels' titles in the last frame."""
        return [title for ax in self.layers.panels if (title := ax.get_title())]

    def frame(self, values: dict[str, Any]) -> tuple[str, str]:
        """The fixed and the moving layer for these values. No control moves."""
        self.layers.clear()
        with _as_it_was(self._draw.__globals__, self._names):
            self._draw(*self.layers.panels, **values)
        with _in_the_browsers_fonts():
            return self.layers.render()

    def explain(self, error: Exception) -> str:
        """What to show under the picture when a frame has failed."""
        return brief(error, self._draw.__globals__)

    def redraw(self) -> None:
        """Show one frame. If that fails, the last good frame stays, with the error under it."""
        view = self.view
        try:
            fixed, moving = self.frame(self.values)
        except Exception as error:
            view.error = self.explain(error)
            raise
        self._memory.note()
        caption = ";  ".join(f"{label(name)} = {describe(c)}" for name, c in self.controls.items())
        with view.hold_sync():  # one message
            view.fixed, view.moving, view.error = fixed, moving, ""
            view.alt = " ".join([self.about, *self.titles])
            view.caption = textwrap.fill(caption, 110)
            view.handles = [
                self._to_figure(c).transform(c.value[i]).tolist() for c, i in self._points
            ]

    def reset(self) -> None:
        """Put every control back where it started."""
        with self._holding():
            self._memory.rewind()
        self.redraw()

    def close(self) -> None:
        """Free the widgets, except those that another figure also shows."""
        OPEN.remove(self)
        self._names.clear()
        for control in self.controls.values():
            control.unobserve(self._changed, "value")
        in_use = {part for other in OPEN for part in _parts(other.box)}
        for part in set(_parts(self.box)) - in_use:
            part.close()
        gc.collect()  # figures are large and full of cycles, so they would pile up between sweeps

    def __repr__(self) -> str:
        return f"LiveFigure({self.view.caption})"

    @contextmanager
    def _holding(self) -> Iterator[None]:
        self._held = True
        try:
            yield
        finally:
            self._held = False

    def _changed(self, change: Any) -> None:
        if self._held:
            return
        with self._holding():
            for control in self.controls.values():
                if isinstance(control, TrainButton) and control is not change.owner:
                    control.value = 0
        self.redraw()

    def _told(self, _view: View, message: dict[str, Any], buffers: list[bytes]) -> None:
        match message["event"]:
            case "reset":
                self.reset()
            case "still":
                self._still.replace(buffers[0], self._alt, self._memory.saved)
            case "typed":
                choose_typed(self._typable[message["slider"]], message["text"])
            case "ping":
                self.view.send("pong")

    @property
    def _alt(self) -> str:
        """The still's text alternative. A live figure's leaves the settings to its controls."""
        return " ".join(f"{self.view.alt} {self.view.caption and f'({self.view.caption})'}".split())

    @property
    def _points(self) -> list[tuple[Draggable, int]]:
        draggables = [c for c in self.controls.values() if isinstance(c, Draggable)]
        return [(control, i) for control in draggables for i in range(len(control.value))]

    def _to_figure(self, control: Draggable) -> Any:
        return self.layers.panels[control.panel].transData - self.layers.fig.transFigure

    def _dragged(self, change: Any) -> None:
        handle, x, y, _when = change.new
        control, i = self._points[handle]
        box = self.layers.panels[control.panel].get_position()
        points = control.value.copy()
        points[i] = self._to_figure(control).inverted().transform(np.clip([x, y], box.min, box.max))
        control.value = points


def _running_cell() -> tuple[dict[str, Any], str | None]:
    """The metadata of the notebook cell that is running, and the id of this run of it."""
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {})
    return cell, cell.get("cellId") and request["header"]["msg_id"]


@contextmanager
def _as_it_was(notebook: dict[str, Any], names: dict[str, Any]) -> Iterator[None]:
    """Give the notebook's names their earlier values for a moment.

    So a later cell that reuses `x` cannot mislead a figure, or any function that it calls.
    """
    now = dict(notebook)
    notebook.update(names)
    try:
        yield
    finally:
        names.update((name, notebook[name]) for name in names.keys() & notebook.keys())
        for name in names.keys() - now.keys():
            notebook.pop(name, None)
        notebook.update(now)


@contextmanager
def _in_the_browsers_fonts() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def _parts(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """A widget and all that it owns; closing only the outer box would leak the rest."""
    yield widget
    owned = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*owned, *getattr(widget, "children", ())]:
        if isinstance(part, widgets.Widget):
            yield from _parts(part)
