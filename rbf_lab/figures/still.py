"""The picture that stands in for a live figure in a saved or exported notebook."""

import base64
import io
from typing import Any

from IPython.display import DisplayHandle
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox


class Still:
    """A PNG output of its own: an untrusted notebook hides SVG, and a widget is not saved."""

    def __init__(self, fig: Figure, caption: str, alt: str, metadata: dict[str, Any]) -> None:
        width, height = fig.get_size_inches()
        self._handle, self._width = DisplayHandle(), round(96 * width)
        text = fig.text(0.5, 0, caption, ha="center", va="top", size=10, parse_math=False)
        below = Bbox([[0, -0.2 * len(caption.splitlines())], [width, height]])
        png = io.BytesIO()
        fig.savefig(png, format="png", dpi=120, bbox_inches=below, metadata={"Software": None})
        text.remove()
        self._handle.display(**self._output(png.getvalue(), alt, metadata))

    def replace(self, png: bytes, alt: str, metadata: dict[str, Any]) -> None:
        """Show the browser's own picture of the figure as it is now."""
        self._handle.update(**self._output(png, alt, metadata))

    def _output(self, png: bytes, alt: str, metadata: dict[str, Any]) -> dict[str, Any]:
        return {
            "obj": {"image/png": base64.b64encode(png).decode(), "text/plain": alt},
            "metadata": {"image/png": {"width": self._width, "alt": alt}} | metadata,
            "raw": True,
        }
