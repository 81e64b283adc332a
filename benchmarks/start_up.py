"""How long a user waits: imports, the subcommands, and opening a lesson in the browser."""

import subprocess
import sys
import time
import timeit
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page

from benchmarks.table import heading, row
from rbf_core import newrb
from rbf_lab import load_data
from rbf_lab.course import shipped
from tools.browser import (
    changing,
    chromium,
    command,
    has_run,
    in_kernel,
    new_page,
    open_talk,
    serve,
)

PROGRAMS = {
    "import rbf_core": ["-c", "import rbf_core"],
    "from rbf_lab import live": ["-c", "from rbf_lab import live"],
    "rbf-lab check": ["-m", "rbf_lab", "check"],
    "rbf-lab key 1-30": ["-m", "rbf_lab", "key", "1-30"],
}
MOVES = """[setattr(fit_and_errors.controls["spread"], "value", SPREADS[i % 81])
    for i in range(1000)] and __import__("os").getpid()"""


def first_move(page: Page) -> None:
    """Wait for the first figure of the lesson on show, and until it answers a control."""
    figure = page.locator(".jp-NotebookPanel .rbf-live").first
    drawn = "() => document.querySelector('.rbf-live .rbf-moving')?.shadowRoot.firstChild"
    page.wait_for_function(drawn, polling=20)  # a locator would look only twice a second
    if figure.locator(".noUi-handle").count():
        with changing(figure):
            figure.locator(".noUi-handle").first.press("ArrowRight")


def main() -> None:
    heading("Wait", "Time")
    data = load_data("liu_qiu")
    each = timeit.timeit(lambda: newrb(data.x, data.t, 1e-4, 1), number=1000)
    row("newrb on 21 points", f"{each:.1f} ms")

    def since(name: str, start: float) -> None:
        row(name, f"{time.perf_counter() - start:.1f} s")

    for name, words in PROGRAMS.items():
        start = time.perf_counter()
        subprocess.run([sys.executable, *words], check=True, capture_output=True)
        since(name, start)
    with TemporaryDirectory() as folder, chromium() as browser:
        page, start = new_page(browser), time.perf_counter()
        with serve("present") as server:
            open_talk(page, server)
            since("rbf-lab present, to all its figures", start)
        page, start = new_page(browser), time.perf_counter()
        with serve(folder) as server:
            since("rbf-lab, to a listening server", start)
            page.goto(f"{server.address}/?token={server.token}")
            first_move(page)
            since("rbf-lab, to the first live slider", start)
            has_run(page)
            heading("From a click on lesson", "To the first live figure", "To the last cell")
            for name in list(shipped())[1:]:
                command(page, "docmanager:save")
                command(page, "application:close")
                page.wait_for_timeout(8000)  # a student reads a lesson before the next
                start = time.perf_counter()
                page.locator(".jp-DirListing-item", has_text=name[:10]).dblclick()
                first_move(page)
                first = time.perf_counter() - start
                has_run(page)
                row(name[:2], f"{first:.1f} s", f"{time.perf_counter() - start:.1f} s")
                if name.startswith("05"):
                    memory = psutil.Process(in_kernel(page, MOVES)).memory_info().rss
            print(f"\nThe kernel of 05 after 1,000 moves: {memory / 1e6:.0f} MB")
