"""Open a server's URL in the user's browser, without showing its token to other accounts."""

import logging
import sys
import webbrowser
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from tornado.httputil import url_concat
from tornado.ioloop import IOLoop

_REDIRECT_LIFETIME_SECONDS = 120


def open_browser(url: str, token: str, browser_name: str) -> None:
    """Open `url` through a private redirect file, because any account can read a command line."""
    # Ubuntu's snap browsers can read neither /tmp nor Jupyter's hidden runtime directory.
    parent = Path.home() if sys.platform == "linux" else None
    try:
        browser = webbrowser.get(browser_name or None)
        directory = TemporaryDirectory(prefix="rbf-lab-", dir=parent)
    except (webbrowser.Error, OSError) as error:
        logging.warning("Cannot open a browser (%s). Copy the server's URL into one.", error)
        return
    page, target = Path(directory.name, "open.html"), escape(url_concat(url, {"token": token}))
    page.write_text(f'<meta http-equiv="refresh" content="0; url={target}">', encoding="utf-8")
    Thread(target=browser.open, args=[page.as_uri()], daemon=True).start()
    IOLoop.current().call_later(_REDIRECT_LIFETIME_SECONDS, directory.cleanup)  # or at exit
