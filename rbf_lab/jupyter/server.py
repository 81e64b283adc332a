"""The server's half of the extension. The browser's half is in static/."""

from pathlib import Path
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import allow_unauthenticated, authorized
from jupyter_server.base.handlers import APIHandler, FileFindHandler, JupyterHandler, path_regex
from jupyter_server.nbconvert.handlers import NbconvertFileHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from rbf_lab.jupyter import owner
from rbf_lab.jupyter.cells import WIDGET
from rbf_lab.languages.catalogue import ENGLISH, LANGUAGES, script, speaking


class Owner(APIHandler):
    """Says whether the notebook that is sent is the user's own; PUT makes it so."""

    auth_resource = "contents"

    @web.authenticated
    @authorized
    def post(self) -> None:
        self.finish({"own": owner.is_own(self.get_json_body() or {})})

    @web.authenticated
    @authorized
    def put(self) -> None:
        owner.claim(self.get_json_body() or {})
        self.finish({"own": True})


class Words(JupyterHandler):
    """A module that puts the plugin's messages into a language. It holds nothing of the user's."""

    @allow_unauthenticated
    def get(self, language: str) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        with speaking(language if language in LANGUAGES else ENGLISH):
            self.finish(f"{script()}export default _;")


class Export(NbconvertFileHandler):
    """Gives our page for a sanitized HTML export, where nbconvert's own prints tags as text."""

    @web.authenticated
    @authorized
    async def get(self, path: str) -> None:
        if self.get_argument("sanitize_html", "").lower() != "true":
            await ensure_async(super().get("html", path))
            return
        from rbf_lab.jupyter.page import page  # nbconvert is slow to import

        self.check_xsrf_cookie()
        model = await ensure_async(self.contents_manager.get(path, type="notebook"))
        file = Path(self.contents_manager.root_dir, model["path"])
        if self.get_argument("download", "").lower() == "true":
            self.set_attachment_header(f"{file.stem}.html")
        self.set_header("Cache-Control", "no-store")
        self.finish(page(model["content"], file))


def before_save(model: dict[str, Any], path: str, contents_manager: Any) -> None:
    """Keep the user's copy their own, and leave out our widgets, which no later kernel knows."""
    if model.get("type") != "notebook" or "content" not in model:
        return
    for cell in model["content"]["cells"]:
        if "outputs" in cell:
            cell["outputs"] = [output for output in cell["outputs"] if not _is_our_widget(output)]
    owner.follow_edit(Path(contents_manager.root_dir, path.strip("/")), model["content"])


def _is_our_widget(output: dict[str, Any]) -> bool:
    data = output.get("data", {})
    return WIDGET in data and not data.get("text/plain")


def _load_jupyter_server_extension(app: ServerApp) -> None:
    static = url_path_join(app.base_url, "rbf-lab/static/")
    app.web_app.add_handlers(
        ".*$",
        [
            (f"{static}(.*)", FileFindHandler, {"path": str(Path(__file__).with_name("static"))}),
            (url_path_join(app.base_url, r"rbf-lab/words/(\w+)\.js"), Words),
            (url_path_join(app.base_url, "rbf-lab/own"), Owner),
            (url_path_join(app.base_url, f"nbconvert/html{path_regex}"), Export),
        ],
    )
    app.web_app.settings.setdefault("page_config_data", {})["rbfLabPlugin"] = f"{static}plugin.js"
    app.contents_manager.register_pre_save_hook(before_save)
    # Any local account can connect to a kernel's ports. "required" would refuse to start the user's
    # other kernels, which may not support encryption.
    app.config.KernelManager.setdefault("transport_encryption", "auto")
