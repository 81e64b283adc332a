"""`rbf-lab` and `rbf-lab present` as running servers."""

import html
import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, build_opener, urlopen

import psutil
import pytest
import zmq

from tools.browser import find_free_port, run_server, serve, wait_until


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.usefixtures("ctrl_c_works")
@pytest.mark.parametrize(("word", "page"), [("lessons", "/api/contents"), ("present", "/")])
def test_a_server_avoids_a_busy_port_needs_its_token_and_stops_cleanly(word, page):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with serve(word, "--port", port) as server:
            assert not server.address.endswith(f":{port}")
            try:
                assert "/login" in urlopen(server.address + page).url
            except HTTPError as refusal:
                assert refusal.code in (403, 404)
            query = f"?token={server.token}"
            assert urlopen(server.address + page + query).read()
            if word == "lessons":
                urlopen(f"{server.address}/api/kernels{query}", data=b"{}")
            assert_kernel_encrypts(server)
            process = psutil.Process(server.process.pid)
            assert {c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"} == {
                "127.0.0.1"
            }
            kernels = process.children(recursive=True)
            process.send_signal(signal.SIGINT)
            server.process.wait(60)
    assert kernels and psutil.wait_procs(kernels, timeout=10)[1] == []
    assert server.process.returncode == 0


def assert_kernel_encrypts(server):
    def find_connection_file():  # a new process first has its parent's command line
        for child in psutil.Process(server.process.pid).children():
            with suppress(psutil.NoSuchProcess):  # the server also runs short-lived programs
                if "-f" in (argv := child.cmdline()):
                    return argv[argv.index("-f") + 1]

    secrets = json.loads(Path(wait_until(find_connection_file)).read_bytes())
    with (
        zmq.Context() as context,
        context.socket(zmq.SUB) as stranger,
        context.socket(zmq.SUB) as owner,
        stranger.get_monitor_socket(zmq.EVENT_DISCONNECTED) as disconnections,
    ):
        owner.curve_publickey, owner.curve_secretkey = zmq.curve_keypair()
        owner.curve_serverkey = secrets["curve_publickey"].encode()
        for topic, listener in enumerate([stranger, owner]):  # a kernel greets each new topic
            listener.subscribe(str(topic))
            listener.connect(f"tcp://127.0.0.1:{secrets['iopub_port']}")
        assert owner.poll(60_000) and disconnections.poll(60_000) and not stranger.poll(0)


def call_api(server, resource, **body):
    data = json.dumps(body).encode() if body else None
    return json.load(urlopen(f"{server.address}/api/{resource}?token={server.token}", data))


def install_kernel(account, name, python):
    """A kernel of the user's own, with no support for encryption."""
    (directory := account / "kernels" / name).mkdir(parents=True)
    argv = [python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": argv, "display_name": name, "language": "python"}
    (directory / "kernel.json").write_text(json.dumps(spec))


@pytest.mark.parametrize(
    "argv",
    [["rbf_lab", "lessons"], ["jupyterlab", "--allow-root", "--ip=127.0.0.1"]],
    ids=["rbf-lab", "jupyter lab"],
)
def test_jupyterlab_encrypts_our_kernel_and_still_starts_the_users_others(argv, tmp_path):
    install_kernel(tmp_path, "other", sys.executable)
    with run_server("-m", *argv, "--port", find_free_port(), account=tmp_path) as server:
        call_api(server, "kernels", name="python3")
        assert_kernel_encrypts(server)
        assert call_api(server, "kernels", name="other")["name"] == "other"


def test_a_user_kernel_of_another_python_does_not_hide_the_installed_one(tmp_path, monkeypatch):
    install_kernel(tmp_path, "python3", str(tmp_path / "another/python"))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")  # the default outside the user's own venv
    assert subprocess.run([sys.executable, "-m", "rbf_lab", "check"]).returncode == 0
    with serve("lessons", account=tmp_path) as server:
        call_api(server, "kernels", name="python3")
        assert_kernel_encrypts(server)


@pytest.mark.skipif(sys.platform != "linux", reason="snap browsers exist only on Linux")
@pytest.mark.parametrize(("word", "path"), [("lessons", "/lab/tree/00_"), ("present", "/?token=")])
def test_a_snap_browser_can_open_the_url_with_the_users_own_token(word, path, tmp_path):
    (home := tmp_path / "home").mkdir()
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"')
    browser.chmod(0o755)
    env = os.environ | {"BROWSER": str(browser), "JUPYTER_TOKEN": "my&token", "HOME": str(home)}
    command = [sys.executable, "-m", "rbf_lab", word, "--port", str(find_free_port())]
    with subprocess.Popen(command, env=env) as server:
        try:
            opened = wait_until(lambda: Path("opened").exists() and Path("opened").read_text())
            redirect = Path(opened.strip().removeprefix("file://"))
            # A snap may read what is under the home directory, unless its first part is hidden.
            assert redirect.parents[1] == home and not redirect.parent.name.startswith(".")
            assert redirect.parent.stat().st_mode & 0o077 == 0 and "token" not in redirect.name
            url = html.unescape(redirect.read_text().partition("url=")[2].removesuffix('">'))
            with build_opener(HTTPCookieProcessor()).open(url) as page:
                assert path in page.url and "/login" not in page.url
        finally:
            server.terminate()
    assert not redirect.parent.exists()


# As on Windows: the registry has wrong media types, and Ctrl-C does not wake the event loop.
SIMULATE_WINDOWS = """
import _thread, mimetypes, signal, sys, threading
from pathlib import Path
from rbf_lab.command.main import main
from tools.browser import wait_until

def interrupt_on_request():
    wait_until(Path("interrupt").exists)
    _thread.interrupt_main()

signal.signal(signal.SIGINT, signal.default_int_handler)
mimetypes.add_type("text/plain", ".js")
threading.Thread(target=interrupt_on_request, daemon=True).start()
sys.exit(main())
"""


def test_present_overrides_the_registrys_media_types_and_stops_when_idle(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    with run_server("-c", SIMULATE_WINDOWS, "present", "--port", find_free_port()) as server:
        with urlopen(f"{server.address}/voila/static/voila.js?token={server.token}") as script:
            assert script.read() and "javascript" in script.headers["Content-Type"]
        Path("interrupt").touch()
        assert server.process.wait(60) == 0


def test_a_lesson_gets_the_kernel_that_was_ready_and_a_subfolder_does_not(tmp_path):
    (tmp_path / "sub").mkdir()
    with serve(tmp_path) as server:

        def open_session(path):
            kernel = {"name": "python3"}
            session = call_api(server, "sessions", path=path, type="notebook", kernel=kernel)
            return session["kernel"]["id"]

        (prewarmed_kernel,) = wait_until(lambda: call_api(server, "kernels"))
        kernel_ids = [open_session(path) for path in ("sub/a.ipynb", "a.ipynb", "b.ipynb")]
    assert kernel_ids[1] == prewarmed_kernel["id"] and len(set(kernel_ids)) == 3
