"""The main path in Firefox and WebKit: open, drag, save a picture, hand in, present, read."""

import socket

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys

from tools import webdrivers
from tools.browser import serve, wait_until

FRAMES = "return [...document.querySelectorAll('.rbf-moving')].map(m => m.shadowRoot.innerHTML)"
SCROLL_UNTIL_STABLE = """const [target, done] = arguments;
    const before = target.getBoundingClientRect().top;
    target.scrollIntoView({block: "center"});
    requestAnimationFrame(() => requestAnimationFrame(() =>
        done(Math.abs(target.getBoundingClientRect().top - before) < 1)))"""
HAS_RUN = "return !!document.querySelector('.jp-NotebookPanel[aria-busy=false]')"


@pytest.fixture(params=["firefox", "webkit"])
def driver(request, tmp_path, require_program):
    problem = webdrivers.lacking(request.param)
    require_program(not problem, problem)
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        with webdrivers.start(request.param, tmp_path, dead.getsockname()[1]) as driver:
            driver.set_window_size(1366, 900)
            yield driver


def all_drawn(driver, count):
    wait_until(lambda: sum("<path" in f for f in driver.execute_script(FRAMES)) == count)


def redraws(driver, actions):
    before = driver.execute_script(FRAMES)
    actions.perform()
    wait_until(lambda: driver.execute_script(FRAMES) != before)


def drag(driver, selector, dx):
    target = driver.find_element("css selector", selector)
    wait_until(lambda: driver.execute_async_script(SCROLL_UNTIL_STABLE, target))
    redraws(driver, ActionChains(driver).drag_and_drop_by_offset(target, dx, 0))


def download(driver, label, folder, pattern, name=None):
    driver.find_element("xpath", f"//*[text()='{label}']").click()
    if name:
        box = wait_until(lambda: driver.find_elements("css selector", ".jp-Dialog input"))[0]
        box.send_keys(name, Keys.ENTER)
    arrived = lambda: [f for f in folder.glob(pattern) if f.stat().st_size]  # noqa: E731
    return wait_until(lambda: not any(folder.glob("*.part")) and arrived())[0]


def test_a_lesson_opens_drags_saves_a_picture_and_hands_in(driver, tmp_path):
    with serve(tmp_path / "lessons") as server:
        driver.get(f"{server.address}/lab/tree/05_over_and_underfitting.ipynb?token={server.token}")
        wait_until(lambda: driver.execute_script(HAS_RUN))
        all_drawn(driver, 8)
        drag(driver, ".noUi-handle", -200)
        wait_until(lambda: ">16 neurons<" in driver.execute_script(FRAMES)[0])

        picture = download(driver, "Save picture", tmp_path, "fit_and_errors_spread=0.01*.png")
        pixels = np.asarray(Image.open(picture).convert("RGB"), dtype=int)
        curve = np.abs(pixels[:400, :1000] - [0x00, 0x72, 0xB2]).max(axis=2) < 10
        assert pixels.shape[1] == 1728 and curve.sum() > 3000

        page = download(driver, "Hand in", tmp_path, "05_*.html", "Li").read_text("utf-8")
        assert page.count("<img ") == 8 and "(spread = 0.01;" in page and ">Li</p>" in page

        driver.get(f"{server.address}/lab/tree/07_classification.ipynb?reset")
        wait_until(lambda: driver.execute_script(HAS_RUN))
        all_drawn(driver, 4)
        drag(driver, ".rbf-handle", 40)


def test_present_draws_every_screen_follows_keyboard_and_mouse_and_survives_a_reload(driver):
    with serve("present") as server:
        driver.get(f"{server.address}/?token={server.token}")
        all_drawn(driver, 16)
        redraws(driver, ActionChains(driver).send_keys("5", Keys.ENTER, Keys.ARROW_RIGHT))
        track = driver.find_element("css selector", ".screen:not([hidden]) .noUi-base")
        quarter = track.rect["width"] / 4  # w goes from 0 to 8
        ActionChains(driver).move_to_element_with_offset(track, round(quarter), 0).click().perform()
        at_6 = lambda: ">E = 11.00, slope 6.0<" in driver.execute_script(FRAMES)[4]  # noqa: E731
        wait_until(at_6)
        driver.refresh()
        all_drawn(driver, 16)
        assert at_6() and driver.current_url.endswith("/#5")


def test_the_web_edition_works_from_disk_with_no_way_to_the_network(driver, site, tmp_path):
    def reply(box):
        return driver.find_element("css selector", f"{box} .reply").get_attribute("textContent")

    def click(selector):
        target = driver.find_element("css selector", selector)
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
        target.click()
        return target

    driver.get((site / "lessons/05_over_and_underfitting.html").as_uri())
    all_drawn(driver, 8)
    drag(driver, "[type=range]", -200)
    wait_until(lambda: ">16 neurons<" in driver.execute_script(FRAMES)[0])
    redraws(driver, ActionChains(driver).send_keys(Keys.END))
    picture = download(driver, "Save picture", tmp_path, "fit_and_errors_spread=100*.png")
    assert Image.open(picture).width == 1728
    click(".prediction [value=b]")
    click(".exercise input").send_keys("9/4", Keys.ENTER)
    driver.refresh()
    all_drawn(driver, 8)
    assert "You were right" in reply(".prediction") and "Correct" in reply(".exercise")
    assert ">3 neurons<" in driver.execute_script(FRAMES)[0]
    assert driver.execute_script("return getComputedStyle(document.body).lineHeight") != "normal"
