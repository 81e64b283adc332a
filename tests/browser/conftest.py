import json

import pytest
from playwright.sync_api import expect

from rbf_lab.course import shipped
from tools.browser import CHROMIUM, chromium, claim, new_page, open_lesson, serve, write_notebook
from tools.site import build

expect.set_options(timeout=30_000)

WATCH = """
new MutationObserver((changes) => {
  for (const { addedNodes } of changes)
    for (const { textContent } of addedNodes)
      if (/^Error displaying widget|Failed to (load|create) (model|view)/.test(textContent))
        reportError(new Error(textContent));
}).observe(document, { subtree: true, childList: true });
"""


@pytest.fixture(scope="session")
def browser(require_program):
    require_program(CHROMIUM, "install Chromium, or name a browser in the variable CHROMIUM")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab") / "我的 lessons"


@pytest.fixture(scope="session")
def server(browser, folder):
    with serve(folder) as server:
        yield server


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The web edition of our lessons."""
    site = tmp_path_factory.mktemp("web") / "我的 site"
    built = build(site)
    assert (built.returncode, built.stderr) == (0, "") and "index.html" in built.stdout.split()[-1]
    return site


@pytest.fixture
def page(browser):
    """A page that must need nothing beyond this machine, and never show a widget's error."""
    page, faults = new_page(browser), []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    def note(error):
        if "widget" in error.message or "rbf-lab/" in error.stack or "blob:" in error.stack:
            faults.append(error.stack)

    page.context.route(lambda url: not url.startswith(("http://127.0.0.1", "file:")), block)
    page.add_init_script(WATCH)
    page.on("pageerror", note)
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def run(page, server, folder):
    """Open a notebook of these cells (with ids 0, 1 ...), or a lesson up to the id `last_cell`."""

    def run(name, *cells, last_cell=None):
        if cells:
            write_notebook(folder / name, *cells)
        else:
            notebook = shipped()[name]
            if last_cell:
                del notebook["cells"][[c["id"] for c in notebook["cells"]].index(last_cell) + 1 :]
            (folder / name).write_text(json.dumps(notebook), encoding="utf-8")
        claim(server, folder / name)
        open_lesson(page, server, name)

    yield run
    page.goto("about:blank")
    for session in page.request.get(f"{server.address}/api/sessions?token={server.token}").json():
        page.request.delete(f"{server.address}/api/sessions/{session['id']}?token={server.token}")
