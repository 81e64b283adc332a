"""Start JupyterLab or Voilà, on this machine only and behind a token.

Both run in this process, so Ctrl-C reaches their own shutdown, which stops the kernels.
"""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rbf_lab.course import shipped
from rbf_lab.languages.catalogue import ENGLISH, language, locale


def settings() -> dict[str, Any]:
    """JupyterLab's defaults. Left alone, its menus would take the system's language."""
    no_news = {"fetchNews": "false", "checkForUpdates": False}
    menus = {"locale": ENGLISH if language() == ENGLISH else locale()}
    return {
        "@jupyterlab/apputils-extension:notification": no_news,
        "@jupyterlab/apputils-extension:kernels-settings": {"commsOverSubshells": "disabled"},
        "@jupyterlab/translation-extension:plugin": menus,
    }


def lab(folder: Path, port: int, browser: bool) -> None:
    """JupyterLab in `folder`, open at the first lesson."""
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    from rbf_lab.jupyter.browser import open_browser

    class LessonServer(ServerApp):
        def launch_browser(self) -> None:
            if not self.use_redirect_file:
                return super().launch_browser()
            open_browser(self.connection_url, self.identity_provider.token, self.browser)

    LabApp.serverapp_class = LessonServer
    os.chdir(folder)
    options = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.port={port}",
        f"--ServerApp.root_dir={folder}",
        f"--ServerApp.open_browser={browser}",
        f"--LabApp.open_browser={browser}",
        "--ServerApp.answer_yes=True",  # one Ctrl-C is enough
        "--ServerApp.allow_root=True",  # in a container there is often no other user
        f"--LabApp.default_url=/lab/tree/{next(iter(shipped()))}",
        "--ServerApp.session_manager_class=rbf_lab.jupyter.spare.SpareKernel",
        "--ServerApp.kernel_manager_class=rbf_lab.jupyter.spare.Kernels",
        "--KernelManager.transport_encryption=auto",  # even if our extension is disabled
        "--LabApp.extension_manager=readonly",  # which would ask the internet for a list
    ]
    with TemporaryDirectory() as defaults:
        Path(defaults, "overrides.json").write_text(json.dumps(settings()), encoding="utf-8")
        LabApp.launch_instance([*options, f"--LabApp.app_settings_dir={defaults}"])


def present(folder: Path, port: int, browser: bool) -> None:
    """Voilà, showing the cells that are tagged for the projector."""
    from rbf_lab.talk.server import serve

    options = ["--Voila.ip=127.0.0.1", f"--port={port}", f"--Voila.open_browser={browser}"]
    serve(folder, ["--token", "--MappingKernelManager.transport_encryption=required", *options])
