"""Build the web edition, and read its pages in Chromium."""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Locator, Page

from tools.browser import centre_of


def build(site: Path | str, *words: object) -> subprocess.CompletedProcess[str]:
    """Run `rbf-lab web SITE WORDS`."""
    command = [sys.executable, "-m", "rbf_lab", "web", str(site), *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True)


def open_page(page: Page, address: Path | str) -> None:
    """Enter a page's address, and wait until all its figures are live."""
    page.goto(address.as_uri() if isinstance(address, Path) else address)
    page.wait_for_function("() => !document.querySelector('[aria-busy]')")


def first_figure(page: Page, path: Path) -> tuple[float, int]:
    """Open a page from disk. Gives the seconds until its first figure is live and painted, and
    the bytes of all that was asked for until it was live."""
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script("""new MutationObserver((changes, observer) => {
        if (!document.querySelector("figure fieldset:enabled")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => (window.liveAt = performance.now())));
    }).observe(document, { subtree: true, attributeFilter: ["disabled"] })""")
    open_page(page, path)
    seconds = page.wait_for_function("() => window.liveAt").json_value() / 1000
    files = {file.as_uri(): file.stat().st_size for file in path.parents[1].rglob("*")}
    first = page.locator("figure").first.evaluate("node => JSON.parse(node.dataset.figure).file")
    last = next(i for i, url in enumerate(asked) if url.endswith(first))
    return seconds, sum(files.get(url, 0) for url in asked[: last + 1])


def grip_of(slider: Locator) -> tuple[float, float]:
    """Where to take hold of a notebook's handle, or of a page's slider."""
    x, y = centre_of(slider)
    aside = "s => s.max ? (s.value / s.max - 0.5) * (s.clientWidth - 16) : 0"
    return x + slider.evaluate(aside), y
