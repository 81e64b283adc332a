"""Start Firefox, and WebKit, which is Safari's engine. Playwright cannot drive these builds."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import Proxy
from selenium.webdriver.remote.webdriver import WebDriver

_MINI_BROWSERS = Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")
_PROGRAMS = {
    "firefox": (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    ),
    "webkit": (next(map(str, _MINI_BROWSERS), None), shutil.which("WebKitWebDriver")),
}


def lacking(name: str) -> str:
    """What this machine lacks for that browser, or nothing."""
    if not all(_PROGRAMS[name]):
        return f"{name} or its driver is not installed; see docs/contributing.md"
    return "webkit needs a screen: use xvfb-run" * (name == "webkit" and not os.getenv("DISPLAY"))


def start(name: str, downloads: Path, dead_port: int) -> WebDriver:
    """A browser that puts its downloads in this folder. It has no network beyond this machine,
    because its proxy is a port where nothing listens."""
    nowhere = f"127.0.0.1:{dead_port}"
    proxy = Proxy({"httpProxy": nowhere, "sslProxy": nowhere, "noProxy": ["127.0.0.1"]})
    program, driver = map(str, _PROGRAMS[name])
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location, options.proxy = program, proxy
        options.add_argument("-headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        return webdriver.Firefox(options, webdriver.FirefoxService(driver))
    webkit = webdriver.WebKitGTKOptions()
    webkit.binary_location, webkit.proxy = program, proxy
    webkit.add_argument("--automation")
    home = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    service = webdriver.WebKitGTKService(driver, env=home | {"HOME": str(downloads)})
    return webdriver.WebKitGTK(webkit, service)
