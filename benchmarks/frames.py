"""Time the frames of a figure in JupyterLab, or on a page of the web edition."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from playwright.sync_api import Locator, Page

from tools.site import grip_of


def watch(page: Page) -> None:
    page.evaluate(Path(__file__).with_name("frames.js").read_text(encoding="utf-8"))


def step_time(page: Page, act: Callable[..., None], *arguments: object) -> float:
    """The milliseconds from one action to its finished frame."""
    time.sleep(np.random.default_rng().uniform(0, 1 / 60))  # any phase of the screen's clock
    act(*arguments)
    time.sleep(0.1)  # asking at once would take the processor from what is being timed
    return page.evaluate("stepTime()")


def key_steps(page: Page, handle: Locator, keys: list[str]) -> list[float]:
    """The time of each key press on a slider."""
    handle.focus()
    page.wait_for_timeout(700)  # for the work that follows the last figure's coming to rest
    return [step_time(page, page.keyboard.press, key) for key in keys]


def drag_rate(page: Page, handle: Locator, seconds: float = 3) -> float:
    """Frames a second while the handle is swung to and fro."""
    x, y = grip_of(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    before, start = page.evaluate("frameLog.frames.length"), time.perf_counter()
    while (now := time.perf_counter() - start) < seconds:
        page.mouse.move(x + 60 * (2 / np.pi) * np.arcsin(np.sin(2 * np.pi * now)), y)
    frames = page.evaluate("frameLog.frames.length") - before
    page.mouse.up()
    page.wait_for_timeout(1500)
    return frames / seconds
