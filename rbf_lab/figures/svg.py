"""Matplotlib's SVG renderer, with two public methods changed for figures of many dots or words."""

import io
import re
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib import rc_context
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

_PATH = re.compile(r'<path [^>]*?\bd="[^"]*')
_UNSEEN_DIGITS = re.compile(r"(?<=\.\d\d)\d+")  # below a hundredth of a point


def render(fig: Figure, draw: Callable[[RendererBase], None]) -> str:
    """What `draw` draws. Text stays text, and the same picture gives the same SVG."""
    text, unsigned = io.StringIO(), dict.fromkeys(["Creator", "Date", "Format", "Type"])
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "rbf-lab"}):
        renderer = _Renderer(*fig.bbox.size, text, image_dpi=192, metadata=unsigned)
        draw(renderer)
        renderer.finalize()
    return _PATH.sub(lambda path: _UNSEEN_DIGITS.sub("", path[0]), text.getvalue())


@lru_cache(1000)
def _measure(text: str, font: FontProperties, ismath: bool) -> tuple[float, float, float]:
    """A Chinese character is as wide as its type is high, in whichever font the browser has.

    Matplotlib 3.10 would take half of that, and the kernel's machine may have no such font.
    """
    narrow = text if ismath else "".join(c for c in text if east_asian_width(c) not in "WF")
    width, height, descent = text_to_path.get_text_width_height_descent(narrow, font, ismath)
    return width + (len(text) - len(narrow)) * font.get_size_in_points(), height, descent


class _Renderer(RendererSVG):
    _shapes = 0
    # Matplotlib's own cache goes with the renderer, and so lasts for one frame.
    get_text_width_height_descent = staticmethod(_measure)

    def draw_markers(
        self, gc: Any, shape: Path, size: Any, path: Path, at: Any, fill: Any = None
    ) -> None:
        """Hang one marker on the corners of an invisible line, instead of an element each."""
        points = at.transform(path.vertices)
        line = Path(points[np.all((points >= 0) & (points <= [self.width, self.height]), axis=1)])
        if len(line) < 10:
            return super().draw_markers(gc, shape, size, path, at, fill)
        self._shapes += 1
        line.should_simplify = False  # or dots in a row would be dropped
        name, pen, no_pen = f"dot{self._shapes}", copy(gc), copy(gc)
        pen.set_clip_path(None)
        pen.set_clip_rectangle(None)
        no_pen.set_linewidth(0)
        no_pen.set_alpha(None)
        self.writer.start("marker", id=name, markerUnits="userSpaceOnUse", overflow="visible")
        super().draw_markers(pen, shape, size, Path([(0, self.height)]), Affine2D(), fill)
        self.writer.end("marker")
        self.writer.start("g", style=f"marker: url(#{name})")
        self.draw_path(no_pen, line, Affine2D())
        self.writer.end("g")
