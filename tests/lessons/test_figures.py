import re
from itertools import combinations, product

import numpy as np

from rbf_lab import SPREADS
from rbf_lab.figures.live import _as_it_was
from tests.lessons.looking import ends


def assert_sensible(figure):
    where = figure.view.name, figure.view.caption
    assert "<path" in figure.view.moving, where
    assert not re.search(r"\bnan\b", figure.view.moving, re.I), where
    for ax in figure.layers.panels:
        for line in ax.lines:
            if line.get_gid() == "network":
                y, (low, high) = line.get_ydata(), ax.get_ylim()
                assert np.isfinite(y).all(), where
                # Weights dragged to the edge by hand may rightly add up to more than the panel.
                excused = figure.view.handles or "left the picture" in figure.view.moving
                assert np.any((low <= y) & (y <= high)) or excused, where


def assert_text_fits(figure):
    fig = figure.layers.fig
    texts = [ax.title for ax in figure.layers.panels if ax.get_title()] + fig.legends
    boxes = [text.get_window_extent() for text in texts]
    where = figure.view.name, figure.view.caption
    assert all(box.x0 >= 0 and box.x1 <= fig.bbox.x1 for box in boxes), where
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2)), where


def test_after_run_all_each_figure_still_draws_what_its_cell_drew(lesson):
    for figure, first in lesson.figures.items():
        figure.redraw()
        assert figure.view.moving == first, figure.view.name


def test_every_stop_of_every_spread_slider_gives_a_picture(lesson):
    for figure in lesson.figures:
        if "spread" in figure.controls:
            frames = set()
            for figure.controls["spread"].value in SPREADS:
                assert_sensible(figure)
                frames.add(figure.view.moving)
            assert len(frames) > 20
            figure.reset()


def test_every_mix_of_the_controls_ends_gives_a_picture_whose_text_fits(lesson):
    for figure in lesson.figures:
        figure.redraw()  # text is measured by its last renderer, and the snapshot's has another dpi
        controls = figure.controls.values()
        for values in product(*(ends(control, figure) for control in controls)):
            for control, value in zip(controls, values):
                control.value = value
            assert_sensible(figure)
            assert_text_fits(figure)
        figure.reset()


def test_every_figure_takes_a_spread_between_the_stops(lesson):
    for figure in lesson.figures:
        if "spread" in figure.controls:
            with _as_it_was(lesson.names, figure._names):
                figure.layers.clear()
                figure._draw(*figure.layers.panels, **figure.values | {"spread": 0.75})
            assert "<path" in figure.layers.render()[1]
            figure.reset()
