"""Link the editions of a site. One is at its top, and each other language has a subfolder."""

import os
import re
from pathlib import Path
from urllib.parse import quote

from rbf_lab.languages.catalogue import LANGUAGES, own_name, speaking
from rbf_lab.web import folder

_LINKS = re.compile(r'(?<=<span class="languages">).*?(?=</span>)')


def language_of(site: Path) -> str | None:
    """The language of the edition in this folder, if there is one."""
    path = site / "index.html"
    front = path.read_text("utf-8", "replace") if path.is_file() else ""
    stated = re.search(f'<html lang="({"|".join(LANGUAGES)})">.*"book.js"', front, re.S)
    return stated[1] if stated else None


def link(site: Path) -> None:
    """Each page gets a link to the same page in every language, or else to its front page."""
    places = [*(site / language for language in LANGUAGES), site]
    homes = {language: home for home in places if (language := language_of(home))}
    for home in homes.values():
        pages = folder.pages(home)
        for name, page in pages.items():
            links = [
                _link(home, name, other, homes[other]) for other in LANGUAGES if other in homes
            ]
            pages[name] = _LINKS.sub("".join(links) if len(links) > 1 else "", page, 1)
        folder.write(home, {name: page.encode() for name, page in pages.items()}, whole=False)


def _link(home: Path, name: str, language: str, its_home: Path) -> str:
    page = its_home / (name if (its_home / name).exists() else "index.html")
    address = quote(Path(os.path.relpath(page, (home / name).parent)).as_posix())
    current = ' aria-current="page"' * (home == its_home)
    with speaking(language):
        return f'<a href="{address}" lang="{language}"{current}>{own_name()}</a>'
