"""Voilà, with one kernel that outlives the page, so that a reload finds every control as it was."""

import asyncio
import os
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_server.base.handlers import APIHandler
from nbformat import v4, write
from tornado import web
from tornado.ioloop import PeriodicCallback
from traitlets.config import Config
from voila.app import Voila
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.handler import TornadoVoilaHandler

from rbf_lab.jupyter.browser import open_browser
from rbf_lab.jupyter.files import read
from rbf_lab.jupyter.owner import claim
from rbf_lab.languages.catalogue import _, language, script
from rbf_lab.talk.screens import Talk, talk_in

_WAKE_INTERVAL_MS = 500


@dataclass
class OnShow:
    """The talk that the kernel holds, and the page that shows it."""

    folder: Path
    notebook: Path  # which Voilà runs
    talk: Talk | None = None
    page: str = ""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


def serve(folder: Path, options: list[str]) -> None:
    """Present `folder` until Ctrl-C."""
    print(where(folder), flush=True)
    search = [str(Path(__file__).parent), *filter(None, [os.environ.get("JUPYTER_PATH")])]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(search)  # for the template
    with TemporaryDirectory() as private:
        shown = OnShow(folder, Path(private, "RBF Lab.ipynb"))
        shown.notebook.touch()
        ours = ["--template=rbf-lab", "--show_tracebacks=True", "--KernelManager.autorestart=False"]
        words = {"_": _, "words": script(), "language": language()}  # for the template
        Presenter.launch_instance(
            [str(shown.notebook), *ours, *options],
            tornado_settings={"shown": shown},
            config=Config({"VoilaConfiguration": {"resources": words}}),
        )


class Presenter(Voila):
    """Voilà with our handlers."""

    def init_handlers(self) -> list[Any]:
        ours = {TornadoVoilaHandler: Page, VoilaShutdownKernelHandler: Leaving}
        theirs = super().init_handlers()
        return [("/mine", Mine), *((at, ours.get(kind, kind), *rest) for at, kind, *rest in theirs)]

    def listen(self) -> None:
        # Windows delivers Ctrl-C only when the event loop wakes.
        PeriodicCallback(lambda: None, _WAKE_INTERVAL_MS).start()
        super().listen()

    def launch_browser(self) -> None:
        """Voilà's own leaves the token out."""
        open_browser(self.connection_url, self.identity_provider.token, self.browser)


class Page(TornadoVoilaHandler):
    """Gives the same page again, unless the notebooks have changed or the kernel has died."""

    @web.authenticated
    async def get(self, path: str | None = None) -> None:
        if path:
            raise web.HTTPError(404)
        shown, kernels = self.settings["shown"], self.kernel_manager
        self.set_header("Cache-Control", "no-store")
        self.xsrf_token  # noqa: B018  (reading it sets the cookie that the page's requests need)
        async with shown.turn:
            talk = talk_in(shown.folder)
            alive = [await kernels.get_kernel(k).is_alive() for k in kernels.list_kernel_ids()]
            if talk == shown.talk and any(alive):
                self.write(shown.page)
                return
            await kernels.shutdown_all(now=True)
            _write_notebook(talk, shown.notebook)
            shown.talk, shown.page = None, ""
            async for html in self.get_generator():
                shown.page += html
                self.write(html)
                self.flush()
            shown.talk = talk


class Leaving(APIHandler):
    """Voilà's page asks for the kernel's end as it closes. The next page needs that kernel."""

    def check_xsrf_cookie(self) -> None:
        """Nothing is done, so nothing can be forged."""

    def post(self, _kernel: str) -> None:
        self.set_status(204)


class Mine(APIHandler):
    """Makes notebooks the user's own, as "It is mine" does in JupyterLab."""

    @web.authenticated
    def post(self) -> None:
        shown = self.settings["shown"]
        for name in {*self.get_body_arguments("name", strip=False)} & {*shown.talk.unknown}:
            claim(read(shown.folder / name))
        self.set_status(204)


def _write_notebook(talk: Talk, path: Path) -> None:
    """A cell for each screen. The template reads the rest from the metadata."""
    cells, begun = [], set()
    for screen in talk.screens:
        about = {"notebook": screen.notebook, "heading": screen.heading}
        if screen.is_text:
            cells.append(v4.new_code_cell("", metadata=about | {"text": screen.source}))
            continue
        same = [s for s in talk.screens if s.notebook == screen.notebook]
        code = "\n".join(cell for s in same for cell in [*s.before, s.source])
        afresh = screen.notebook not in begun
        begun.add(screen.notebook)
        arguments = str(talk.folder), language(), afresh, screen.before, screen.source, code
        # An import statement would leave a name among the notebook's own.
        call = f"__import__('rbf_lab.talk.stage').talk.stage.show{arguments!r}"
        cells.append(v4.new_code_cell(call, metadata=about))
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "talk": {"where": where(talk.folder), "unknown": talk.unknown, "remarks": talk.remarks},
    }
    write(v4.new_notebook(cells=cells, metadata=metadata), path)


def where(folder: Path) -> str:
    """Which notebooks are on show."""
    if not any(folder.glob("*.ipynb")):
        return _(
            "Showing RBF Lab's own lessons, as there are no notebooks in {folder}", folder=folder
        )
    return _(
        "Showing the notebooks in {folder}, and RBF Lab's own lessons where it has none",
        folder=folder,
    )
