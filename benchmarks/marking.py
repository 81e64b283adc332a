"""How long `rbf-lab mark` takes for a class of lab sheets, each with a task of its own."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.table import heading, row
from tools.hand_ins import edited, one_kernel, write


def main() -> None:
    heading("Lab sheets", "Their size", "Time", "The page of answers")
    with TemporaryDirectory() as folder, one_kernel() as run:
        for number in range(1, 301):
            edits = {'"..."': f'"Student {number}"', "999": str(number), "best = ...": "best = 0.5"}
            write(run(edited("lab_sheet.ipynb", edits)), Path(folder, f"{number}", "sheet.html"))
            if number in (30, 300):
                size = sum(file.stat().st_size for file in Path(folder).glob("*/*"))
                start = time.perf_counter()
                command = [sys.executable, "-m", "rbf_lab", "mark", folder]
                subprocess.run(command, check=True, capture_output=True)
                seconds = time.perf_counter() - start
                page = max(file.stat().st_size for file in Path(folder).glob("marks*.html"))
                row(str(number), f"{size / 1e6:.0f} MB", f"{seconds:.1f} s", f"{page / 1e6:.0f} MB")
