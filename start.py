"""Install RBF Lab into its own environment, once, and open the course.

python start.py              open the lessons, copied into my-lessons/
python start.py test         run the quick tests; --all adds the rest
python start.py benchmark    run the benchmarks
python start.py --help       what else is passed on to rbf-lab: check, present, web, mark, key
"""

# Standard library only, in a syntax old enough that any Python 3 can say it is too old.
import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
MODULES = {"test": ["pytest", "--numprocesses=auto"], "benchmark": ["benchmarks"]}
PIP = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-c", "constraints.txt"]
OPTIONS = [
    "--no-compile",  # Python compiles the few modules that are used, when they are first imported
    "--prefer-binary",  # without the lock, the newest version of a package may need a compiler
]
MAX_INSTALLED_PATH_LENGTH = 155  # relative to VENV; the longest is a file of JupyterLab


def install(extra: str) -> None:
    """Make sure that the project and this extra are installed. Only success leaves a stamp."""
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(repr([inputs, ROOT, sys.version]).encode()).digest()
    stamp = VENV / (extra + ".stamp")
    if stamp.exists() and stamp.read_bytes() == digest:
        return
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        sys.exit(
            "This Python lacks venv. Install it (Debian, Ubuntu: sudo apt install python3-venv)."
        )
    check_path_length()
    print("Installing into .venv. This needs the internet, and a minute or two.", file=sys.stderr)
    if not is_python_locked():
        print(
            "This Python is newer than those that RBF Lab has tested versions for. "
            "It gets the newest packages that pyproject.toml allows.",
            file=sys.stderr,
        )
    stamp.unlink(missing_ok=True)
    unregister_incomplete_packages()
    for command in (
        [sys.executable, "-m", "venv", str(VENV)] + ([] if is_venv_compatible() else ["--clear"]),
        PIP + ["--upgrade", "pip"],  # Python 3.11's own takes twice as long over the next step
        PIP + OPTIONS + ["-e", ".[" + extra + "]"],
    ):
        if subprocess.call(command, cwd=str(ROOT), stdout=sys.stderr):
            sys.exit("The installation failed; the cause is above. To resume, repeat this command.")
    stamp.write_bytes(digest)


def is_python_locked() -> bool:
    """Whether constraints.txt has versions for this Python."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    classifier = "Programming Language :: Python :: 3." + str(sys.version_info[1])
    return classifier in project["classifiers"]


def is_venv_compatible() -> bool:
    """Whether VENV runs this minor version. The venv module does not replace an interpreter."""
    code = "import sys; sys.exit(sys.version_info[:2] != " + repr(sys.version_info[:2]) + ")"
    return bool(shutil.which("python", path=BIN)) and subprocess.call([PYTHON, "-c", code]) == 0


def check_path_length() -> None:
    """Exit if the longest installed path is too long: Windows allows 259 characters by default."""
    VENV.mkdir(exist_ok=True)
    probe = VENV / ("x" * MAX_INSTALLED_PATH_LENGTH)
    try:
        probe.touch()
        probe.unlink()
    except FileNotFoundError:  # how Windows reports a path that is too long
        sys.exit(
            "The path of this directory is too long for the files that must be installed in it:\n"
            + str(ROOT)
            + "\nMove it to a short path, such as C:\\rbf-lab, and repeat this command there."
        )


def unregister_incomplete_packages() -> None:
    """Make pip repeat an interrupted install. It unpacks METADATA early, and INSTALLER last."""
    for dist_info in VENV.glob("[Ll]ib/**/site-packages/*.dist-info"):
        if not (dist_info / "INSTALLER").exists():
            shutil.rmtree(dist_info)


def main(argv: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("RBF Lab needs Python 3.11 or later. Get it from python.org, then run this again.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile them again
    install("all")
    os.environ["PATH"] = str(BIN) + os.pathsep + os.environ.get("PATH", "")
    os.environ.setdefault("RBF_LAB_FOLDER", str(ROOT / "my-lessons"))
    command = [PYTHON, "-m", "rbf_lab"] + argv
    if argv and argv[0] in MODULES:
        install(argv[0])
        os.chdir(str(ROOT))
        command = [PYTHON, "-m"] + MODULES[argv[0]] + argv[1:]
    if os.name != "nt":
        os.execv(PYTHON, command)  # become the command, so that every signal reaches it
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the command too: wait for it
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Interrupted. To resume the installation, repeat this command.")
