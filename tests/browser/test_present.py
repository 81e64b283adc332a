import re

import psutil
import pytest
from playwright.sync_api import expect

from tools.browser import frame, open_talk, serve


@pytest.fixture
def talk(page):
    with serve("present") as server:
        open_talk(page, server)
        yield server


def on_show(page):
    return page.locator(".screen:not([hidden])")


def keys(page, text):
    """Press keys such as "Tab*3 Space"."""
    for word in text.split():
        key, _, times = word.partition("*")
        for _ in range(int(times or 1)):
            page.keyboard.press(key)


def shows(page, *texts):
    for text in texts:
        expect(on_show(page).locator(".rbf-moving")).to_contain_text(text)


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_ten_minute_talk_by_keyboard_alone(page, talk, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    for pressed, *seen in [
        ("PageDown ArrowLeft*10", "a = 1"),
        ("End", "x = 4", "a = 0.00"),
        ("PageDown Tab*2 Space", "= 83.26", "one spread: 0.50"),
        ("Tab*2 Space", "= 0.008326", "one spread: 0.50"),
        ("4 Enter Tab*6 Shift+ArrowUp*6", re.compile(r"weights 1[.\d]*, 0.5, 0.5")),
        ("Shift+Tab Space", re.compile(r"weights [.\d]+, -")),
        ("5 Enter ArrowRight*30", "E = 5.00, slope 0.0"),
        ("7 Enter ArrowRight*3 Tab*5 Space", "neurons so far: 4"),
        ("9 Enter Home", "16 neurons"),
        ("ArrowRight*80 Tab*4 Space", "3 neurons"),
        ("PageDown Tab Space", "20 neurons, MSE 0.000"),
    ]:
        keys(page, pressed)
        shows(page, *seen)
    expect(page.get_by_label("shuffle the targets")).to_be_checked()

    keys(page, "0 Enter")
    expect(on_show(page).locator("ol")).to_be_in_viewport(ratio=1)
    for number in range(1, 17):
        keys(page, "PageDown")
        expect(page.locator("nav [role=status]")).to_have_text(f"{number} / 16")
        assert on_show(page).evaluate(
            "s => [s.scrollHeight - s.clientHeight, s.scrollWidth - s.clientWidth]"
        ) == [0, 0]
        expect(on_show(page).locator('[data-mime-type$="stderr"]')).to_have_count(0)


def test_the_keys_reach_only_the_screen_on_show(page, talk):
    keys(page, "9 Enter Tab*2 Space")
    shows(page, "16 neurons")
    keys(page, "ArrowRight")  # from the 0.01 button
    expect(on_show(page).locator(".widget-readout")).to_have_text("0.011")
    keys(page, "Tab*4 PageDown Space")  # from the box, which is then hidden
    for _ in range(5):
        keys(page, "Tab")
        assert on_show(page).evaluate("screen => screen.contains(document.activeElement)")
    expect(page.get_by_label("errors at all spreads")).not_to_be_checked()
    keys(page, "9 9 Enter PageDown")
    expect(page.locator("nav [role=status]")).to_have_text("16 / 16")


def test_a_reload_keeps_the_screen_the_controls_and_the_one_kernel(page, talk):
    def kernels():
        return [p for p in psutil.Process(talk.process.pid).children() if p.status() != "zombie"]

    keys(page, "9 Enter End")
    shows(page, "3 neurons")
    (kernel,), before = kernels(), frame(on_show(page))
    for _ in range(3):
        page.reload()
        shows(page, "3 neurons")
    assert frame(on_show(page)) == before and kernels() == [kernel]
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#9", page.url)
    keys(page, "Home")
    shows(page, "16 neurons")

    kernel.kill()
    keys(page, "ArrowRight")
    expect(on_show(page).get_by_text("Python does not answer")).to_be_visible()
    expect(on_show(page).get_by_text("reload this page")).to_be_visible()
    expect(on_show(page).get_by_text("run the lesson again")).to_be_hidden()
    page.reload()
    shows(page, "neurons")
    keys(page, "End")
    shows(page, "3 neurons")
    assert len(kernels()) == 1
