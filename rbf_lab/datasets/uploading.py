"""A button that puts a student's file beside the notebook."""

from itertools import count
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from rbf_lab.datasets.loading import load_data
from rbf_lab.datasets.reading.table import MAX_BYTES
from rbf_lab.datasets.tables import html_text
from rbf_lab.figures.view import show
from rbf_lab.languages.catalogue import _, script


def upload() -> None:
    """Show an Upload button. The file is kept, so the notebook still runs tomorrow."""
    show(Upload())


class Upload(anywidget.AnyWidget):
    """ipywidgets' button sends a file in one message, and Jupyter hangs up on one over 10 MB."""

    limit = traitlets.Int(MAX_BYTES).tag(sync=True)
    reply = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        self._esm = script() + Path(__file__).with_suffix(".js").read_text("utf-8")
        super().__init__()
        self._content = bytearray()
        self.on_msg(self._receive)

    def _receive(self, _widget: Any, piece: dict[str, Any], buffers: list[bytes]) -> None:
        self._content[piece["start"] :] = buffers[0]
        if len(self._content) == piece["size"]:
            self.reply = ""  # the same file may come twice
            self.reply = describe(piece["name"], bytes(self._content))
            self._content.clear()


def describe(name: str, content: bytes) -> str:
    """Keep the file. Give, as HTML, the line that loads it and what that line reads."""
    try:
        path = keep(Path(Path(name).name), content)
    except OSError as error:
        return html_text(
            _("{name} cannot be kept in this folder ({reason}).", name=name, reason=error.strerror)
        )
    line = f"data = rbf_lab.load_data({path.name!r})"
    start = html_text(_("Put this line in the data cell, and choose Run All Cells:") + f"\n{line}")
    try:
        return start + load_data(path)._repr_html_()
    except ValueError as error:
        return start + html_text(error)


def keep(wanted: Path, content: bytes) -> Path:
    """Write `content` under the wanted name, or under a numbered one if another file has it."""
    path, numbers = wanted, count(2)
    while path.exists() and path.read_bytes() != content:
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    if not path.exists():
        path.write_bytes(content)
    return path
