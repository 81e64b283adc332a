"""The widget that stacks a figure's two layers in the browser."""

from pathlib import Path

import anywidget
import traitlets
from IPython.display import display
from ipywidgets import Widget

from rbf_lab.jupyter.cells import WIDGET
from rbf_lab.languages.catalogue import script

_HERE = Path(__file__).parent
# anywidget takes one module, so the parts are joined.
_SCRIPT = "\n".join(part.read_text("utf-8") for part in sorted(_HERE.glob("view_js/*.js")))


def show(widget: Widget) -> None:
    """Display a widget with no text form, so that it leaves no trace in an exported notebook."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({WIDGET: view, "text/plain": ""}, raw=True)


class View(anywidget.AnyWidget):
    """Shows the layers. Reports drags in `pointer`, and sends the events that live.py answers."""

    _css = (_HERE / "view.css").read_text("utf-8")

    fixed = traitlets.Unicode().tag(sync=True)
    moving = traitlets.Unicode().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    caption = traitlets.Unicode().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    name = traitlets.Unicode().tag(sync=True)
    # Positions are fractions of the figure, from its lower left corner.
    handles = traitlets.Any([]).tag(sync=True)  # [x, y] of each draggable point
    pointer = traitlets.Any().tag(sync=True, echo_update=False)  # [which handle, x, y, when]

    def __init__(self, name: str) -> None:
        self._esm = script() + _SCRIPT
        super().__init__(name=name)
