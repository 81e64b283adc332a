import gc
import os
import signal

import pytest
from hypothesis import settings

from rbf_lab.languages.catalogue import speaking

# Each core has a worker already. This must be set before numpy is imported.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# The xdist group of each costly fixture. One worker runs a group, so the fixture is built once.
SHARED_FIXTURES = {
    "built": "own_site",
    "marked": "marking",
    "run_in_shared_kernel": "kernel",
    "lesson": "lessons",
    "lessons": "lessons",
    "site": "lessons",  # its frames are compared with those of the executed lessons
}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests that are marked slow")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in item.fixturenames or "driver" in item.fixturenames:
            item.add_marker("slow")
        for name in SHARED_FIXTURES.keys() & item.fixturenames:
            item.add_marker(pytest.mark.xdist_group(SHARED_FIXTURES[name]))
        if "site" in item.fixturenames:
            item.add_marker("slow")
            item.add_marker(pytest.mark.timeout(1200))
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    gc.freeze()  # or every garbage collection would traverse all the imported libraries


@pytest.fixture(scope="session", autouse=True)
def isolate_account(tmp_path_factory):
    """No test may read the user's Jupyter settings, or write in the user's account."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        for name in "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR":
            monkeypatch.setenv(name, str(tmp_path_factory.mktemp("account")))
        monkeypatch.delenv("RBF_LAB_FOLDER", raising=False)  # start.py points it at my-lessons
        yield


@pytest.fixture(autouse=True)
def isolate_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def english_again():
    """A command or a lesson sets the language of the whole process."""
    with speaking("en"):
        yield


@pytest.fixture(scope="session")
def require_program():
    """require_program(is_found, message) skips the test without a program, but fails it in CI."""

    def require(is_found, message):
        if not is_found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(message)

    return require


@pytest.fixture
def ctrl_c_works():
    """A job started in the background ignores Ctrl-C, and its children would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
