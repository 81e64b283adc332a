"""Run the named parts, or by default the two that compare RBF Lab with its peers."""

import os
import platform
import sys
from importlib import import_module

PARTS = ["slider", "training", "figures", "start_up", "own_data", "classroom", "marking", "web"]

wanted = PARTS if sys.argv[1:] == ["all"] else sys.argv[1:] or PARTS[:2]
if not set(wanted) <= set(PARTS):
    sys.exit(f"Name some of these parts, or all: {' '.join(PARTS)}")
print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
for part in wanted:
    import_module(f"benchmarks.{part}").main()
