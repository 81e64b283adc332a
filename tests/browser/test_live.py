import random
import re

import pytest
from playwright.sync_api import expect

from tools.browser import (
    PANEL,
    centre_of,
    changing,
    command,
    frame,
    in_kernel,
    menu,
    press,
    reveal,
    save,
    wait_for_snapshot,
)

WAVE = """
import gc, ipywidgets, numpy as np, psutil
from rbf_lab import *
x = np.linspace(0, 6, 50)

@live(figure(), spread=spread_slider(), n=ipywidgets.IntSlider(5, 0, 40), dot=draggable([[3, 0]]))
def wave(ax, spread, n, dot):
    ax.plot(x, np.sin(x / spread) / n if n else 1 / 0)
    ax.plot(*dot.T, "o")
    ax.set_title(f"spread {spread:g}, n {n}, dot {dot[0, 0]:.0f}")
"""


def drag(page, figure, target, dx, dy):
    """Drag, and see the picture change before letting go."""
    x, y = centre_of(target)
    page.mouse.move(x, y)
    page.mouse.down()
    with changing(figure):
        page.mouse.move(x + dx, y + dy, steps=8)
    page.mouse.up()


def select(page, index):
    page.evaluate(f"{PANEL}.content.deselectAll(); {PANEL}.content.activeCellIndex = {index}")


def rerun(page, index):
    select(page, index)
    command(page, "notebook:run-cell")


def start_running(page, index):
    select(page, index)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")


def test_the_showpiece_follows_a_drag_and_its_buttons(page, run):
    run("05_over_and_underfitting.ipynb", last_cell="three-spreads")
    figure = reveal(page, "fit-and-errors")
    expect(figure).to_be_in_viewport(ratio=1)
    expect(page.locator('[data-cell="fit-and-errors"] .jp-RenderedImage')).to_be_hidden()
    drag(page, figure, figure.locator(".noUi-handle"), -80, 0)
    figure.get_by_role("button", name="100", exact=True).click()
    expect(figure.get_by_label("3 neurons training 0.4")).to_be_visible()
    figure.get_by_role("button", name="Reset").click()
    expect(figure.locator(".widget-readout")).to_have_text("1")
    expect(page.locator("mjx-container").first).to_be_attached()
    expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_a_figure_without_controls_has_no_reset(page, run):
    run("06_choosing_centers.ipynb")
    expect(reveal(page, "before-and-after").get_by_text("Reset", exact=True)).to_be_hidden()


def test_the_perceptrons_boundary_can_be_dragged_to_a_solution(page, run):
    run("07_classification.ipynb", last_cell="perceptron")
    figure = reveal(page, "perceptron")
    first, second = figure.locator(".rbf-handle").all()[:2]
    unit = (second.bounding_box()["x"] - first.bounding_box()["x"]) / 4
    drag(page, figure, first, 0, -3 * unit)
    drag(page, figure, second, 0, 2 * unit)
    expect(figure.get_by_label("0 wrong")).to_be_visible()


def test_dragging_while_another_cell_plots(page, run):
    busy = (
        "for _ in range(25): f = figure(); f.axes[0].plot(x, x); f._repr_png_()\nprint('plotted')"
    )
    run("busy.ipynb", WAVE, busy)
    figure = reveal(page, "0")
    for target, shown in (".noUi-handle", "spread 100"), (".rbf-handle", "dot 6"):
        start_running(page, 1)
        page.wait_for_function(f"{PANEL}.sessionContext.session.kernel.status == 'busy'")
        drag(page, figure, figure.locator(target).first, 450, 0)
        expect(figure.get_by_label(shown)).to_be_visible()
        expect(page.locator(".jp-OutputArea-output", has_text="plotted")).to_have_text("plotted")
    expect(figure.locator(".rbf-error")).to_be_empty()


def test_after_rapid_moves_the_picture_equals_a_fresh_redraw(page, run):
    run("rapid.ipynb", WAVE.replace("IntSlider(5, 0, 40)", "IntSlider(20, 1, 40)"))
    figure, rng = reveal(page, "0"), random.Random(0)
    handles = figure.locator(".noUi-handle").all()
    for _ in range(6):
        for _ in range(12):
            rng.choice(handles).focus()
            for _ in range(5):
                page.keyboard.press(rng.choice(["ArrowLeft", "ArrowRight"]))
        spread, n = figure.locator(".widget-readout").all_inner_texts()
        expect(figure.get_by_label(f"spread {spread}, n {n},")).to_be_visible()
        wait_for_snapshot(figure)
        shown, fresh = frame(figure), in_kernel(page, "wave.redraw() or wave.view.moving")
        assert re.findall(' d="[^"]+"', shown) == re.findall(' d="[^"]+"', fresh) != []
        assert f"spread {spread}, n {n}," in shown


def test_an_error_shows_under_the_last_good_frame(page, run):
    run("error.ipynb", WAVE.replace("IntSlider(5,", "IntSlider(1,"))
    figure = reveal(page, "0")
    figure.locator(".noUi-handle").nth(1).press("ArrowLeft")
    expect(figure.get_by_role("alert")).to_have_text(re.compile("^Line 7, in wave.*\nZeroDiv"))
    expect(figure.get_by_label("n 1,")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(figure.locator(".rbf-error")).to_be_empty()


def test_fifty_reruns_leak_nothing(page, run):
    run("rerun.ipynb", WAVE)
    usage = "len(ipywidgets.widgets.widget._instances), psutil.Process().memory_info().rss / 1e6"
    marks = []
    for runs in 10, 50:
        for _ in range(runs):
            rerun(page, 0)
        marks.append(in_kernel(page, f"[gc.collect(), {usage}]")[1:])
    print("widgets and MB after 10 and 60 runs:", marks)
    assert marks[1][0] == marks[0][0] and marks[1][1] < marks[0][1] + 15


def test_a_number_typed_beside_a_slider_moves_it_and_the_picture(page, run):
    run("05_over_and_underfitting.ipynb")
    figure = reveal(page, "with-ridge")
    spread, ridge = figure.locator(".widget-readout").all()
    for readout, typed, shown in [
        (spread, "100", "100"),
        (spread, "0,52", "0.5"),
        (spread, "wide", "0.5"),
        (ridge, "1e-2", "0.01"),
    ]:
        readout.click()
        page.keyboard.press("Control+a")
        page.keyboard.type(typed + "\n")
        expect(readout).to_have_text(shown)
    assert in_kernel(page, "with_ridge.values") == {"spread": 0.5, "ridge": 0.01}


def test_handles_take_the_keyboard_stay_reachable_and_reset(page, run):
    run("07_classification.ipynb", last_cell="xor-by-line")
    expect(reveal(page, "xor-by-line").get_by_role("button", name="Reset")).to_be_visible()
    figure = reveal(page, "perceptron")
    start, handles = (
        in_kernel(page, "perceptron.values['points'].tolist()"),
        figure.locator(".rbf-handle"),
    )
    home, point = centre_of(handles.nth(0)), centre_of(handles.nth(2))
    drag(page, figure, handles.nth(0), point[0] - home[0], point[1] - home[1])
    save(page)  # which waits for the last frame
    assert centre_of(handles.nth(0)) == pytest.approx(point, abs=2)
    drag(page, figure, handles.nth(2), 40, 0)  # takes what is on top there
    assert in_kernel(page, "perceptron.values['points'].tolist()") == start
    press(figure, "Reset")
    wait_for_snapshot(figure)
    handles.nth(0).focus()
    for key in "ArrowUp", "Shift+ArrowUp":
        with changing(figure):
            page.keyboard.press(key)
    page.keyboard.press("x")
    wait_for_snapshot(figure)
    assert centre_of(handles.nth(0)) == pytest.approx((home[0], home[1] - 18), abs=1)


def test_a_double_click_on_a_hint_shows_the_hint_alone(page, run):
    run("00_start_here.ipynb")
    page.get_by_text("Hint", exact=True).first.dblclick()
    expect(page.get_by_text("Read the title").locator("visible=true")).to_have_count(1)
    expect(page.get_by_text("bumps = 3").locator("visible=true")).to_have_count(0)


def test_a_figure_admits_that_the_kernel_is_busy(page, run):
    run("silent.ipynb", WAVE, "import time\nif 'again' in dir(): time.sleep(60)\nagain = 1")
    start_running(page, 1)
    figure = reveal(page, "0")
    figure.get_by_role("button", name="100").click()
    expect(figure.get_by_text("does not answer")).to_be_visible()
    menu(page, "Kernel", "Interrupt Kernel")
    expect(figure.get_by_label("spread 100")).to_be_visible()
    expect(figure.get_by_text("does not answer")).to_be_hidden()


def test_a_decimal_comma_beside_an_ordinary_slider_is_a_point(page, run):
    run("03_network_of_bumps.ipynb", last_cell="two-bumps")
    figure = reveal(page, "two-bumps")
    figure.locator(".widget-readout").nth(1).click()
    page.keyboard.press("Control+a")
    page.keyboard.type("0,3\n")
    expect(figure.get_by_label("0.30 × (neuron at −2)")).to_be_visible()


def test_a_still_that_is_ready_after_its_kernel_has_gone_is_dropped_quietly(page, run):
    run("gone.ipynb", WAVE)
    figure = reveal(page, "0")
    wait_for_snapshot(figure)
    page.evaluate(  # the connection closes while the picture is being made
        f"""() => {{
            const convert = OffscreenCanvas.prototype.convertToBlob;
            OffscreenCanvas.prototype.convertToBlob = function () {{
                {PANEL}.sessionContext.session.kernel.dispose();
                return convert.call(this);
            }};
        }}"""
    )
    errors = []
    page.on("pageerror", errors.append)
    with page.expect_console_message(lambda m: m.type == "warning" and "Cannot send" in m.text):
        press(figure, "100")
    assert [error for error in errors if "Cannot send" in error.message] == []
