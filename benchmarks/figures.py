"""A step of every live figure in the browser, beside a step of lesson 05's first figure."""

from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Locator, Page

from benchmarks.frames import key_steps, step_time, watch
from benchmarks.table import heading, row
from rbf_lab.course import shipped
from tools.browser import (
    centre_of,
    chromium,
    live_cells,
    new_page,
    open_lesson,
    reveal,
    serve,
)


def steps(page: Page, figure: Locator) -> list[float]:
    """Move the figure's first slider or, if it has none, its first draggable point."""
    figure.locator(".rbf-moving").evaluate("layer => watchLayer(layer)")
    if figure.locator(".noUi-handle").count():
        keys = (["ArrowRight"] * 4 + ["ArrowLeft"] * 4) * 2
        return key_steps(page, figure.locator(".noUi-handle").first, keys)
    x, y = centre_of(figure.locator(".rbf-handle").first)
    page.mouse.move(x, y)
    page.mouse.down()
    times = [step_time(page, page.mouse.move, x + 3 * i, y - 3 * i) for i in range(1, 17)]
    page.mouse.up()
    return times


def main() -> None:
    medians = {}
    with TemporaryDirectory() as folder, serve(folder) as server, chromium() as browser:
        for name, notebook in shipped().items():
            page = new_page(browser)
            open_lesson(page, server, name)
            watch(page)
            for cell in live_cells(notebook):
                figure = reveal(page, cell)
                if figure.locator(".noUi-handle, .rbf-handle").count():
                    medians[f"{name[:2]} {cell}"] = np.median(steps(page, figure))
            page.close()
    heading("Figure", "Median step (ms)", "Over lesson 05's first")
    for name, median in medians.items():
        row(name, f"{median:.0f}", f"{median / medians['05 fit-and-errors']:.1f}x")
