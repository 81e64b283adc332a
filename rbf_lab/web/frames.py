"""In a lesson's kernel: draw a live figure at each setting that its page will offer."""

import base64
import gzip
import io
import json
import re
from contextlib import redirect_stdout
from itertools import product
from typing import Any, NamedTuple

from IPython.display import JSON

from rbf_lab.figures.controls import label
from rbf_lab.figures.live import OPEN, LiveFigure
from rbf_lab.web.stops import Scale, count, ladder, scale_of

_MOST_FRAMES = 2000
_MOST_NEEDED = 5000
_PIECE = re.compile(r"(?=\n {1,2}<)")  # matplotlib starts a line for each element


class Frame(NamedTuple):
    fixed: str = ""
    moving: str = ""
    titles: str = ""
    printed: str = ""
    error: str = ""


def export(widget: str, budget: int, named: list[float], extras: dict[str, Any]) -> JSON:
    """The figure that this widget shows, with frames of about `budget` bytes, if it is a figure.

    `extras` has, by figure and control, more numbers to keep, or where to put dragged points.
    """
    figure = next((figure for figure in OPEN if figure.box.model_id == widget), None)
    if figure is None:
        return JSON({})
    scales = {}
    for name, control in figure.controls.items():
        extra = extras.get(figure.view.name, {}).get(name, {})
        scales[name] = scale_of(control, [*named, *extra.get("keep", [])], extra.get("points", {}))
    scales, frames, packed = _within(budget, figure, ladder(scales))
    controls = [
        {
            "name": label(name),
            "label": figure.controls[name].description,
            "kind": scale.kind,
            "start": [stop.place for stop in scale.stops].index(scale.start),
            "places": [stop.place for stop in scale.stops],
            "labels": [stop.label for stop in scale.stops],
        }
        for name, scale in scales.items()
    ]
    width, height = figure.layers.fig.get_size_inches()
    about = {"name": figure.view.name, "about": figure.about, "size": [96 * width, 96 * height]}
    errors = [frame.error for frame in frames if frame.error][:1]
    printed = _draw(figure, figure.values).printed
    return JSON(
        about | {"controls": controls, "frames": packed, "errors": errors, "printed": printed}
    )


def _within(
    budget: int, figure: LiveFigure, rungs: list[dict[str, Scale]]
) -> tuple[dict[str, Scale], list[Frame], str]:
    """Draw the fewest stops first. Their size says how many more there is room for."""
    if count(rung := rungs[-1]) > _MOST_NEEDED:
        raise ValueError(
            f"The controls of {figure.view.name} have at least {count(rung):,} settings, and the "
            f"limit is {_MOST_NEEDED:,}. Split the figure, or tag its cell notebook-only."
        )
    cache: dict[tuple[int, ...], Frame] = {}
    while True:
        frames = _draw_frames(figure, rung, cache)
        packed = _pack(frames)
        room = min(len(frames) * budget / len(packed), _MOST_FRAMES)
        best = next((other for other in rungs if count(other) <= room), rungs[-1])
        if best is rung:
            return rung, frames, packed
        if count(best) < count(rung):  # the estimate was too hopeful: do not come back up here
            rungs = [other for other in rungs if count(other) < count(rung)]
        rung = best


def _draw_frames(
    figure: LiveFigure, scales: dict[str, Scale], cache: dict[tuple[int, ...], Frame]
) -> list[Frame]:
    """A frame for each combination of options, in row-major order of `scales`.

    A checkbox or dropdown often changes the legend, which re-renders the slow fixed layer. So the
    controls with the fewest options are the outer loops while drawing.
    """
    options = [scale.stops for scale in scales.values()]
    combinations = {tuple(stop.place for stop in stops): stops for stops in product(*options)}
    loop_order = sorted(range(len(options)), key=lambda index: len(options[index]))
    for key in sorted(combinations.keys() - cache.keys(), key=lambda k: [k[i] for i in loop_order]):
        cache[key] = _draw(figure, {name: s.value for name, s in zip(scales, combinations[key])})
    return [cache[key] for key in combinations]


def _draw(figure: LiveFigure, values: dict[str, Any]) -> Frame:
    try:
        with redirect_stdout(io.StringIO()) as printed:
            layers = figure.frame(values)
    except Exception as error:  # the page shows it, as the notebook would
        return Frame(error=figure.explain(error))
    titles = "\n".join(title.replace("\n", ", ") for title in figure.titles)
    return Frame(*layers, titles, printed.getvalue())


def _pack(frames: list[Frame]) -> str:
    """Most elements of a picture are in many frames, so each is stored once. figure.js unpacks."""
    pieces: dict[str, int] = {}
    numbered = {
        text: [pieces.setdefault(piece, len(pieces)) for piece in _PIECE.split(text)]
        for text in dict.fromkeys(text for frame in frames for text in frame)
    }
    texts = {text: i for i, text in enumerate(numbered)}
    whole = [[*pieces], [*numbered.values()], [[texts[text] for text in f] for f in frames]]
    data = json.dumps(whole, separators=(",", ":")).encode()
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
