"""Refresh constraints.txt: python -m tools.lock [--check]

Every platform gets the same version of a package, so a test on one platform covers the others.
Each version has a wheel on every platform. A Python newer than the lock matches no line.
"""

import os
import subprocess
import sys
import tomllib
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from difflib import unified_diff
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
LOCK = ROOT / "constraints.txt"
HEADER = "# Generated from pyproject.toml by `python -m tools.lock`. Use it with `pip install -c`."
# Intel Macs come first: they have the fewest wheels, and each platform constrains the next.
PLATFORMS = [
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-manylinux_2_28",
    "x86_64-manylinux_2_28",
]
OLDEST_MACOS = "12.3"


def read_python_minors() -> list[int]:
    """The minor versions of Python 3 that the project's classifiers name."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [int(name.rpartition(".")[2]) for name in project["classifiers"] if " :: 3." in name]


def resolve_pins(minor: int, existing_lock: str) -> set[str]:
    """The `name==version` of every package that any platform needs on Python 3.`minor`."""
    pins: set[str] = set()
    with TemporaryDirectory() as directory:
        constraints = Path(directory, "constraints.txt")
        for platform in PLATFORMS:
            constraints.write_text("\n".join([existing_lock, *pins]), encoding="utf-8")
            command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "-"]
            command += ["--all-extras", "--only-binary=:all:", f"--constraints={constraints}"]
            command += [f"--python-version=3.{minor}", f"--python-platform={platform}"]
            command += ["--no-annotate", "--no-header"]
            env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
            result = subprocess.run(
                command, input="pip", cwd=ROOT, env=env, capture_output=True, text=True
            )
            if result.returncode:
                sys.exit(f"Python 3.{minor} on {platform}:\n{result.stderr}")
            pins.update(result.stdout.split())
    return pins


def format_lock(pins_by_minor: dict[int, set[str]]) -> str:
    """One line for each pin and each consecutive range of Python versions that has it."""
    entries = []
    for first, pins in pins_by_minor.items():
        for pin in pins - pins_by_minor.get(first - 1, set()):
            end = next(minor for minor in count(first) if pin not in pins_by_minor.get(minor, ()))
            marker = f'python_version < "3.{end}"'
            if first > min(pins_by_minor):
                marker = f'python_version >= "3.{first}" and {marker}'
            entries.append((pin.partition("==")[0], first, f"{pin} ; {marker}"))
    return "\n".join([HEADER, *(line for _name, _first, line in sorted(entries)), ""])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="verify the lock, and write nothing")
    check = parser.parse_args().check
    existing_lock, minors = LOCK.read_text("utf-8") if check else "", read_python_minors()
    with ThreadPoolExecutor() as pool:
        pins = pool.map(lambda minor: resolve_pins(minor, existing_lock), minors)
        lock = format_lock(dict(zip(minors, pins)))
    if not check:
        LOCK.write_text(lock, encoding="utf-8", newline="\n")
    elif lock != existing_lock:
        changes = unified_diff(existing_lock.splitlines(), lock.splitlines(), lineterm="", n=0)
        sys.exit("\n".join(["constraints.txt is stale. Run python -m tools.lock", *changes]))
    print(f"constraints.txt has wheels for {len(PLATFORMS)} platforms and {len(minors)} Pythons.")


if __name__ == "__main__":
    main()
