"""The web edition: its build, the wait for each lesson, and its slowest figures."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from benchmarks.frames import drag_rate, key_steps, watch
from benchmarks.table import heading, row
from tools.browser import chromium, new_page
from tools.site import build, first_figure


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        site, start = Path(folder), perf_counter()
        build(site).check_returncode()
        seconds, size = perf_counter() - start, sum(f.stat().st_size for f in site.rglob("*.*"))
        print(f"\nThe site builds in {seconds:.0f} s, and takes {size / 1e6:.1f} MB.")
        heading("Lesson", "First figure (s)", "Until then (KB)", "Slowest step (ms)", "Frames/s")
        for path in sorted(site.glob("lessons/*.html")):
            page = new_page(browser)
            wait, loaded = first_figure(page, path)
            watch(page)
            steps, rates = [], []
            for figure in page.locator("figure:has([type=range])").all():
                figure.evaluate("node => node.scrollIntoView()")
                slider = figure.locator("[type=range]").first
                steps.append(np.median(key_steps(page, slider, ["ArrowRight", "ArrowLeft"] * 6)))
                if figure.evaluate("f => JSON.parse(f.dataset.figure).controls[0].places[80]"):
                    rates.append(drag_rate(page, slider))  # fewer stops give fewer frames
            rate = f"{min(rates):.0f}" if rates else ""
            row(path.name[:2], f"{wait:.2f}", f"{loaded / 1e3:.0f}", f"{max(steps):.0f}", rate)
            page.close()
