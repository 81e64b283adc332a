"""Lesson 09 in the browser, on files of growing size."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks.frames import drag_rate, key_steps, watch
from benchmarks.table import heading, row
from tools.browser import chromium, claim, in_kernel, new_page, open_lesson, reveal, serve

LESSON = "09_your_own_data.ipynb"
PEAK = "__import__('resource').getrusage(0).ru_maxrss"  # kilobytes, but bytes on macOS


def main() -> None:
    heading("Rows", "Inputs", "Opening (s)", "Peak memory (MB)", "Step (ms)", "Frames/s in a drag")
    with TemporaryDirectory() as folder, serve(folder) as server, chromium() as browser:
        lesson = Path(folder, LESSON).read_text(encoding="utf-8")
        for rows, inputs in (500, 1), (500, 8), (5000, 8), (50_000, 1), (50_000, 8):
            rng, name = np.random.default_rng(0), f"{rows}-{inputs}"
            x = rng.uniform(size=(rows, inputs))
            table = np.c_[x, np.sin(4 * x).sum(axis=1) + rng.normal(0, 0.1, rows)]
            np.savetxt(Path(folder, f"{name}.csv"), table, "%.6f", ",")
            changed = lesson.replace(r"(\"enso\")", rf"(\"{name}.csv\")", 1)
            Path(folder, f"{name}.ipynb").write_text(changed, encoding="utf-8")
            page = new_page(browser)
            claim(server, Path(folder, f"{name}.ipynb"))
            start = time.perf_counter()
            open_lesson(page, server, f"{name}.ipynb")
            seconds = time.perf_counter() - start
            assert in_kernel(page, "len(data.t) if model else 0") == rows
            handle = reveal(page, "your-fit").locator(".noUi-handle")
            watch(page)
            step = np.median(key_steps(page, handle, ["ArrowLeft"] * 12))
            rate = drag_rate(page, handle)
            memory = in_kernel(page, PEAK) / (1e6 if psutil.MACOS else 1e3)
            row(f"{rows:,}", inputs, *(f"{value:.0f}" for value in (seconds, memory, step, rate)))
            page.close()
