"""Where a figure's controls were left, as plain data that a notebook can hold.

A moved control is noted as {"start": ..., "now": ...}. It is put back only if it still has that
start, so a student who writes another start in the cell sees it.
"""

import json
from contextlib import suppress
from typing import Any

import numpy as np
from traitlets import TraitError

from rbf_lab.figures.controls import Draggable

KEY = "rbf_lab_figures"
"""In a cell's metadata: {a figure's name: {a control's name: note}}. Each still brings the notes
to the browser, where jupyter/static/keeping.js puts them there."""

_KERNEL: dict[tuple[str, str], Any] = {}  # by cell and figure; never older than the notebook's


class Memory:
    """The positions of one figure's controls."""

    def __init__(self, name: str, controls: dict[str, Any], cell: dict[str, Any]) -> None:
        """`cell` is the cell's metadata, which JupyterLab sends with each run."""
        self._name, self._controls, self._cell = name, controls, cell
        for control in controls.values():  # one that two cells share keeps its first start
            vars(control).setdefault("_rbf_start", (control.value, _position(control)))
        self.saved: dict[str, Any] = {}

    def recall(self) -> bool:
        """Move the controls to where they were left, if they still can be; say whether any was."""
        moved = False
        with suppress(KeyError, TypeError, AttributeError):  # nothing saved, or damaged
            notes = _KERNEL.get((self._cell["cellId"], self._name))
            for name, note in (self._cell[KEY][self._name] if notes is None else notes).items():
                control = self._controls.get(name)
                if control is not None and note["start"] == control._rbf_start[1]:
                    with suppress(TraitError, ValueError):
                        _move(control, note["now"])
                        moved = True
        return moved

    def rewind(self) -> None:
        """Move the controls to where the lesson starts them."""
        for control in self._controls.values():
            control.value = control._rbf_start[0]

    def note(self) -> None:
        """Remember where the controls are now."""
        notes = {
            name: {"start": control._rbf_start[1], "now": now}
            for name, control in self._controls.items()
            if (now := _position(control)) != control._rbf_start[1]
        }
        if cell := self._cell.get("cellId"):
            _KERNEL[cell, self._name] = notes
            self.saved = {KEY: {"cell": cell, "figure": self._name, "controls": notes}}


def _chooser(control: Any) -> Any:
    """The part of a control that picks one of its options, if it has one."""
    part = getattr(control, "slider", control)
    return part if hasattr(part, "label") else None


def _position(control: Any) -> Any:
    """An option is noted by its label, because its value can be anything. What JSON cannot hold
    is noted as None, and so never counts as moved."""
    value = chooser.label if (chooser := _chooser(control)) else control.value
    plain = value.tolist() if isinstance(value, np.ndarray) else value
    with suppress(TypeError, ValueError):
        return json.loads(json.dumps(plain, allow_nan=False))
    return None


def _move(control: Any, position: Any) -> None:
    if chooser := _chooser(control):
        chooser.label = position
    elif isinstance(control, Draggable):
        control.value = np.asarray_chkfinite(position, float).reshape(control.value.shape)
    else:
        control.value = position
