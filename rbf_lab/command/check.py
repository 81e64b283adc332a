"""Test this machine in a few seconds, and say how to mend what fails."""

import csv
import os
import shlex
import sys
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

_PIP = "pip install --prefer-binary"
_KERNEL_LOCATION = "--sys-prefix" if os.access(sys.prefix, os.W_OK) else "--user"


class Fault(Exception):
    """A failed check that knows a better remedy than that check's usual one."""

    def __init__(self, text: str, remedy: str) -> None:
        super().__init__(text)
        self.remedy = remedy


def _versions() -> str:
    wanted = [Requirement(line) for line in metadata.requires("rbf-lab") or []]
    wanted = [r for r in wanted if not r.marker or r.marker.evaluate({"extra": "all"})]
    found = {r.name: next(iter(metadata.distributions(name=r.name)), None) for r in wanted}
    versions = {name: package.version for name, package in found.items() if package}
    left_out = [r.name for r in wanted if r.marker and r.name not in versions]
    wanted = [r for r in wanted if r.name not in left_out]
    lacking = [r for r in wanted if r.name not in versions or versions[r.name] not in r.specifier]
    if lacking:
        names = " ".join(r.name for r in lacking)
        ranges = " ".join(f'"{r.name}{r.specifier}"' for r in lacking)
        raise Fault(f"missing, or an unsupported version: {names}", f"{_PIP} {ranges}")
    text = ", ".join(f"{name} {version}" for name, version in versions.items())
    if left_out:
        text += (
            "\n      Lesson 07, reading files, `present` and `mark` also need the extra [all]:\n"
        )
        text += _to_type(f"{_PIP} {' '.join(left_out)}")
    return text


def _check_installed_files() -> str:
    if incomplete := {f"{d.name}=={d.version}" for d in metadata.distributions() if _is_partial(d)}:
        pins = " ".join(sorted(incomplete))
        raise Fault(
            f"the installation was interrupted: {pins}",
            f"{_PIP} --ignore-installed --no-deps {pins}",
        )
    return "no package is partly installed"


def _is_partial(package: metadata.Distribution) -> bool:
    """pip writes INSTALLER last. Some installers never write it, so look for missing files too."""
    if package.read_text("INSTALLER") is not None:
        return False
    record = csv.reader((package.read_text("RECORD") or "").splitlines())
    return any(not Path(str(package.locate_file(row[0]))).exists() for row in record if row)


def _extensions() -> str:
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_page_config

    config = get_page_config(jupyter_path("labextensions"), str(Path(get_app_dir(), "settings")))
    needed = ["@jupyter-widgets/jupyterlab-manager", "anywidget", "rbf-lab"]
    for name in needed:
        if name in config["disabledExtensions"]:
            raise Fault(f"{name} is disabled", f"jupyterlab.labextensions enable {name}")
        if name not in [extension["name"] for extension in config["federated_extensions"]]:
            if name == "rbf-lab":
                raise Fault(f"{name} is missing; go to this project's folder", f"{_PIP} .")
            raise LookupError(f"{name} is missing")
    return ", ".join(needed)


def _kernel() -> str:
    from jupyter_client.kernelspec import get_kernel_spec

    spec = get_kernel_spec("python3")
    program = Path(spec.argv[0])  # Jupyter reads a bare "python" as its own Python
    if program.is_absolute() and program.parent != Path(sys.executable).parent:
        raise LookupError(f"notebooks would run in another Python, {program}")
    if "curve" not in spec.metadata.get("supported_encryption", ""):
        raise LookupError(f"the kernel in {spec.resource_dir} is too old to encrypt its messages")
    return "notebooks run in this Python, and encrypt their messages"


def _published_fit() -> str:
    from rbf_core import newrb
    from rbf_lab.datasets.loading import load_data

    data = load_data("demorb1")
    net = newrb(data.x, data.t, goal=0.02, spread=1)
    if f"{net.mse:.5g}" != "0.00046188":
        raise ArithmeticError(f"MATLAB's MSE is 0.00046188, but this machine gives {net}")
    return f"{len(net.centers)} neurons and MSE {net.mse:.5g}, as in MATLAB's demorb1"


def _drawing() -> str:
    from rbf_lab.figures.layers import Layers
    from rbf_lab.figures.panels import figure

    Layers(figure()).render()
    return "matplotlib draws a figure"


# Each remedy is what to type after `python -m`.
_CHECKS: dict[str, tuple[Callable[[], str], str]] = {
    "versions": (_versions, f"{_PIP} ."),
    "files": (_check_installed_files, f"{_PIP} ."),
    "widgets": (_extensions, f"{_PIP} --force-reinstall --no-deps jupyterlab_widgets anywidget"),
    "kernel": (_kernel, f"ipykernel install {_KERNEL_LOCATION}"),
    "fit": (_published_fit, f"{_PIP} --force-reinstall numpy scipy"),
    "drawing": (_drawing, f"{_PIP} --force-reinstall matplotlib"),
}


def _to_type(remedy: str) -> str:
    """The remedy as a line for this system's shell. PowerShell reads a quoted path as text."""
    if sys.platform == "win32":
        line = f'"{sys.executable}" -m {remedy}'
        return f"      In PowerShell:      & {line}\n      In Command Prompt:  {line}"
    return f"      {shlex.quote(sys.executable)} -m {remedy}"


def report() -> int:
    """Print a line for each check, and give the number that failed."""
    failed = 0
    for name, (run, remedy) in _CHECKS.items():
        try:
            print(f"ok    {name}: {run()}")
        except Exception as error:
            failed += 1
            print(f"FAIL  {name}: {error}\n      To mend it, type:")
            print(_to_type(error.remedy if isinstance(error, Fault) else remedy))
    print(f"{failed} of {len(_CHECKS)} checks failed." if failed else "This machine is ready.")
    return failed
