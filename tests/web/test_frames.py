from itertools import product

import ipywidgets as widgets

from rbf_lab import figure, live
from rbf_lab.figures.layers import Layers
from rbf_lab.figures.live import OPEN
from rbf_lab.web.frames import _draw_frames
from rbf_lab.web.stops import scale_of


def test_frames_are_row_major_and_a_checkbox_changes_the_legend_once(monkeypatch):
    @live(figure(), count=widgets.IntSlider(0, max=4), labelled=widgets.Checkbox(True))
    def draw(ax, count, labelled):
        ax.plot([0, 1], label="line" if labelled else None)
        ax.set_title(f"{count} {labelled}")

    legends = []
    monkeypatch.setattr(Layers, "_show_legend", lambda _self, entries: legends.append([*entries]))
    scales = {name: scale_of(control, [], {}) for name, control in OPEN[-1].controls.items()}
    titles = [frame.titles for frame in _draw_frames(OPEN[-1], scales, {})]
    assert titles == [f"{count} {labelled}" for count, labelled in product(range(5), [False, True])]
    assert legends == [[], ["line"]]
