"""Start rbf-lab's servers, and drive them in Chromium."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from urllib.request import Request, urlopen

import nbformat
from playwright.sync_api import Browser, Download, Locator, Page, sync_playwright

_NAMES = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome", "msedge"]
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
PANEL = "jupyterapp.shell.currentWidget"
T = TypeVar("T")


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    address: str
    token: str


def wait_until(condition: Callable[[], T], timeout: float = 120) -> T:
    """Poll `condition`, and return its first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"The condition was still false after {timeout} s.")
        time.sleep(0.05)
    return value


def find_free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def serve(*words: object, account: Path | None = None) -> AbstractContextManager[Server]:
    """Run `rbf-lab WORDS`, by default on a free port, and stop it afterwards."""
    port = [] if "--port" in words else ["--port", find_free_port()]
    return run_server("-m", "rbf_lab", *words, *port, account=account)


@contextmanager
def run_server(*argv: object, account: Path | None = None) -> Iterator[Server]:
    """Run `python ARGV`, and stop it afterwards. Jupyter's own files go in `account`, or else
    in a new folder, as for a new user."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as new:
        home = str(account or new)
        config = {"LabApp": {"expose_app_in_browser": True}}
        Path(home, "jupyter_lab_config.json").write_text(json.dumps(config), encoding="utf-8")
        env = os.environ | {"JUPYTER_CONFIG_DIR": home, "JUPYTER_DATA_DIR": home}
        log = Path(new, "log")
        command = [sys.executable, *map(str, argv), "--no-browser"]
        with log.open("wb") as out:
            process = subprocess.Popen(command, env=env, stdout=out, stderr=out)

        def find_server() -> Any:
            text = log.read_text(encoding="utf-8", errors="replace")
            if process.poll() is not None:
                raise RuntimeError(f"The server did not start:\n{text}")
            found = re.search(r"(http://127\.0\.0\.1:\d+)/\S*token=(\w+)\s", text)
            return found and _listens(found[1]) and Server(process, found[1], found[2])

        try:
            yield wait_until(find_server)
        finally:
            process.terminate()
            process.wait(60)


def _listens(address: str) -> bool:
    """Jupyter prints its address a moment before it listens there."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(address.rpartition(":")[2]))) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def new_page(browser: Browser, width: int = 1366, height: int = 768) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_default_timeout(60_000)
    return page


def write_notebook(path: Path, *sources: str) -> None:
    """A notebook of code cells, whose ids are 0, 1, 2 ..."""
    cells = [nbformat.v4.new_code_cell(source, id=str(i)) for i, source in enumerate(sources)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def claim(server: Server, path: Path) -> None:
    """Make a notebook the user's own, as its button "It is mine" does."""
    address = f"{server.address}/rbf-lab/own?token={server.token}"
    urlopen(Request(address, path.read_bytes(), method="PUT")).close()


def visit(page: Page, server: Server, name: str) -> None:
    """Enter a notebook's address, with no other notebook open."""
    page.goto(f"{server.address}/lab/tree/{name}?reset&token={server.token}")


def has_run(page: Page) -> None:
    """Wait until the lesson on show has run by itself, to its end."""
    done = f"() => window.jupyterapp && {PANEL}?.node.ariaBusy == 'false'"
    page.wait_for_function(done, polling=50, timeout=180_000)


def open_lesson(page: Page, server: Server, name: str) -> None:
    """Open one of the user's own notebooks, and let it run."""
    visit(page, server, name)
    has_run(page)


def open_talk(page: Page, server: Server, figures: int = 16) -> None:
    """Enter the address of `rbf-lab present`, and wait until its live figures are there."""
    page.goto(f"{server.address}/?token={server.token}", timeout=180_000)
    page.wait_for_function(f"() => document.querySelectorAll('.rbf-moving').length == {figures}")


def menu(page: Page, *labels: str) -> None:
    """Click through JupyterLab's menus."""
    page.locator(".lm-MenuBar-itemLabel").get_by_text(labels[0], exact=True).click()
    for label in labels[1:]:
        page.locator(".lm-Menu-itemLabel").get_by_text(label, exact=True).click()


def command(page: Page, name: str, **arguments: object) -> None:
    """Run a JupyterLab command, such as "notebook:run-all-cells", to its end."""
    run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(run, [name, arguments])


def in_kernel(page: Page, expression: str) -> Any:
    """The value of a Python expression in the notebook's kernel. It must fit in JSON."""
    reply = page.evaluate(
        f"""async value => (await {PANEL}.sessionContext.session.kernel.requestExecute(
            {{code: "", silent: true, user_expressions: {{value}}}}).done).content""",
        f"__import__('IPython').display.Pretty(__import__('json').dumps({expression}))",
    )["user_expressions"]["value"]
    if reply["status"] != "ok":
        raise RuntimeError(f"{reply['ename']}: {reply['evalue']}")
    return json.loads(reply["data"]["text/plain"])


def reveal(page: Page, cell_id: str) -> Locator:
    """Scroll to a cell's live figure, and wait for its picture."""
    page.evaluate(
        f"""async id => {{
            const notebook = {PANEL}.content;
            const index = notebook.widgets.findIndex(cell => cell.model.id == id);
            await notebook.scrollToItem(index, "end");
            notebook.widgets[index].node.dataset.cell = id;
        }}""",
        cell_id,
    )
    figure = page.locator(f'[data-cell="{cell_id}"] .rbf-live')
    figure.locator(".rbf-moving svg").wait_for()
    figure.evaluate("node => node.scrollIntoView({block: 'center'})")
    return figure


def centre_of(target: Locator) -> tuple[float, float]:
    box: Any = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def frame(figure: Locator) -> str:
    """The moving layer that the browser shows now."""
    return figure.locator(".rbf-moving").evaluate("layer => layer.shadowRoot.innerHTML")


@contextmanager
def changing(figure: Locator) -> Iterator[None]:
    """Wait, after the block, until the figure shows another frame than before it."""
    layer, before = figure.locator(".rbf-moving").element_handle(), frame(figure)
    yield
    differs = "([layer, before]) => layer.shadowRoot.innerHTML != before"
    figure.page.wait_for_function(differs, arg=[layer, before])


def wait_for_snapshot(figure: Locator) -> None:
    """Wait until the figure has stopped changing, and has sent its picture to the kernel."""
    figure.locator("[data-unsaved]").first.wait_for(state="detached")


def live_cells(notebook: dict[str, Any]) -> list[str]:
    """The ids of the cells that show a live figure."""
    return [cell["id"] for cell in notebook["cells"] if "@live(" in "".join(cell["source"])]


def press(figure: Locator, button: str) -> None:
    """Press one of a figure's buttons, and wait for the frame that it brings."""
    with changing(figure):
        figure.get_by_role("button", name=button, exact=True).click()


def edit(page: Page, old: str, new: str) -> None:
    """Change a piece of text in the notebook's cells."""
    page.evaluate(
        f"""([old, text]) => {PANEL}.content.widgets.forEach(({{model: {{sharedModel: cell}}}}) =>
            cell.source.includes(old) && cell.setSource(cell.source.replace(old, text)))""",
        [old, new],
    )


def save(page: Page) -> None:
    """Choose File, Save Notebook, and wait until the file is written."""
    with page.expect_response(lambda r: r.request.method == "PUT" and "/api/contents/" in r.url):
        menu(page, "File", "Save Notebook")


def hand_in(page: Page, name: str | None = "A student") -> Download:
    """Press Hand in, and give the name that it asks for. The lab sheet asks for none."""
    with page.expect_download() as download:
        page.get_by_role("button", name="Hand in").click()
        if name is not None:
            page.locator(".jp-Dialog input").fill(name)
            page.keyboard.press("Enter")
    return download.value
