import base64
import io

import ipywidgets as widgets
import numpy as np
import pytest
from IPython.display import DisplayHandle
from PIL import Image

from rbf_lab import SPREADS, draggable, figure, live, panel, spread_slider, train_button
from rbf_lab.figures.controls import choose_typed
from rbf_lab.figures.style import literal

offset = 0


def line_figure(**controls):
    @live(figure(xlim=(0, 4), ylim=(0, 2)), **controls)
    def line(ax, **values):
        ax.plot([0, 1], [0, 1 + offset], label="line")
        ax.set_title(str(values))

    return line


def test_the_slider_lands_on_round_values_and_its_buttons_jump():
    assert {0.01, 0.5, 0.7, 1, 100} <= set(SPREADS)
    assert (SPREADS[0], SPREADS[40], SPREADS[-1]) == (0.01, 1, 100)
    slider = spread_slider(0.8326)
    assert slider.value == 0.8326
    for button, value in zip(slider.children[1:], [0.01, 1, 100], strict=True):
        button.click()
        assert slider.value == slider.slider.value == value


def test_a_move_redraws_only_the_moving_layer_and_reset_undoes_it():
    line = line_figure(spread=spread_slider(), n=widgets.IntSlider(3))
    fixed, first = line.view.fixed, line.view.moving
    line.controls["spread"].value, line.controls["n"].value = 100, 4
    assert line.view.fixed is fixed and line.view.moving != first
    assert line.view.caption == "spread = 100;  n = 4"
    assert len(line.layers.panels[0].lines) == 1
    line.reset()
    assert line.view.moving == first


def test_an_error_shows_keeps_the_last_frame_fails_a_script_and_then_clears():
    @live(figure(), n=widgets.IntSlider(1))
    def inverse(ax, n):
        ax.set_title(str(1 / n))

    good = inverse.view.moving
    with pytest.raises(ZeroDivisionError):
        inverse.controls["n"].value = 0
    assert "division by zero" in inverse.view.error and inverse.view.moving == good
    inverse.controls["n"].value = 2
    assert inverse.view.error == "" and "0.5" in inverse.view.moving


def test_a_later_cell_cannot_change_what_a_figure_draws(monkeypatch):
    line = line_figure()
    first = line.view.moving
    monkeypatch.setitem(globals(), "offset", 1)
    line.redraw()
    assert line.view.moving == first


def test_a_drag_arrives_in_data_coordinates_and_stays_on_the_panel():
    line = line_figure(points=draggable([[0, 0], [4, 2]]))
    (left, bottom), (right, top) = line.view.handles
    line.view.pointer = [0, (left + right) / 2, bottom + (top - bottom) / 4, 0]
    line.view.pointer = [1, -3, 9, 1]
    assert line.values["points"] == pytest.approx(np.array([[2, 0.5], [0, 2]]))


def test_the_train_button_shows_its_work_and_forgets_when_a_slider_moves():
    button, seen = train_button(), []

    @live(figure(), n=widgets.IntSlider(), presses=button)
    def training(ax, n, presses):
        seen.append((presses, button.description, button.disabled))

    training.controls["n"].value = 5
    button.click()
    assert seen == [(1, "Train", False), (0, "Train", False), (1, "Training…", True)]
    assert not button.disabled


def test_closing_frees_every_widget_but_a_shared_control():
    shared = spread_slider()
    keeper = line_figure(spread=shared)
    before = len(widgets.widgets.widget._instances)
    line_figure(spread=shared, other=spread_slider()).close()
    assert len(widgets.widgets.widget._instances) == before
    shared.value = 100
    assert "100" in keeper.view.moving


@pytest.mark.parametrize("name", ["$x_1", "$a$", "<b>", "_a", "温度"])
def test_names_appear_as_typed(name):
    @live(figure(xlabel=literal(name)))
    def named(ax):
        ax.plot([0, 1], label=literal(name))

    assert named.view.fixed.count(f">{name.replace('<b>', '&lt;b&gt;')}</text>") == 2


def test_mistakes_in_setting_up_get_a_remedy():
    with pytest.raises(ValueError, match="not a control. Give a widget"):
        live(figure(), n=(1, 9))
    with pytest.raises(ValueError, match="outside the function"):
        live(figure())(lambda ax: ax.twinx())
    with pytest.raises(ValueError, match="positive"):
        spread_slider(0)


def test_panels_come_in_the_order_given_and_a_bare_figure_has_a_png():
    fig = figure(panel(xlabel="first"), panel(xlabel="second"), layout="BA")
    labels = []
    live(fig)(lambda *panels: labels.extend(ax.get_xlabel() for ax in panels))
    assert labels == ["first", "second"]
    assert figure()._repr_png_().startswith(b"\x89PNG")


def test_a_helper_is_held_like_the_function_that_calls_it():
    names = {}
    exec("def truth(): return 1\ndef helper(): return truth()", names)
    exec("def draw(ax): ax.set_title(f'{truth()} and {helper()}')", names)
    held = live(figure())(names["draw"])
    exec("def truth(): return 2", names)
    held.redraw()
    assert held.layers.panels[0].get_title() == "1 and 1" and names["helper"]() == 2


def test_a_stills_caption_stands_below_the_figure_and_its_legend(monkeypatch):
    shown = []
    monkeypatch.setattr(DisplayHandle, "display", lambda _, obj, **k: shown.append(obj))
    line = line_figure(spread=spread_slider())
    still = np.asarray(Image.open(io.BytesIO(base64.b64decode(shown[0]["image/png"]))), dtype=int)
    line.layers.fig.savefig(bare := io.BytesIO(), dpi=120)
    bare = np.asarray(Image.open(bare), dtype=int)
    assert np.abs(still[: len(bare)] - bare).mean() < 0.05
    caption = still[len(bare) :, :, :3]
    assert caption.min() < 100 and np.ptp(caption, axis=2).max() == 0  # ink, and none of it blue


@pytest.mark.parametrize(
    ("text", "spread"),
    [
        ("100", 100),
        (" 0.50", 0.5),
        ("0.8326", 0.8),
        ("1e99", 100),
        ("-1", 0.01),
        ("nan", 2),
        ("", 2),
    ],
)
def test_a_typed_spread_goes_to_the_nearest_stop(text, spread):
    slider = spread_slider(2)
    choose_typed(slider.slider, text)
    assert slider.value == spread
