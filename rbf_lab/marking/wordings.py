"""Know our own text in a hand-in, whatever its language."""

import re
from functools import cache

import nh3

from rbf_lab.course import shipped
from rbf_lab.jupyter.cells import has_tag
from rbf_lab.jupyter.owner import Notebook
from rbf_lab.languages.catalogue import LANGUAGES, speaking
from rbf_lab.questions.question import letters


def words(html: str) -> str:
    """Enough of a text to tell it from another, however it was exported."""
    return letters(nh3.clean(html, tags=set()))


@cache
def our_headings() -> dict[str, str]:
    """The English for each heading that starts one of our cells."""
    return {
        heading[1].strip(): versions[0]["source"][0].lstrip("#").strip()
        for versions in _text_cells()
        for cell in versions
        if (heading := re.match("#+ (.*)", cell["source"][0]))
    }


@cache
def our_questions() -> set[str]:
    """The `words` of the lab sheet's questions."""
    from rbf_lab.jupyter.page import markdown  # nbconvert is slow to import

    cells = (cell for versions in _text_cells() for cell in versions if has_tag(cell, "question"))
    return {words(markdown("".join(cell["source"]), cell, str)) for cell in cells}


@cache
def _text_cells() -> list[tuple[Notebook, ...]]:
    """Each in every language, with English first."""
    courses = []
    for language in LANGUAGES:
        with speaking(language):
            cells = (cell for notebook in shipped("*").values() for cell in notebook["cells"])
            courses.append([cell for cell in cells if cell["cell_type"] == "markdown"])
    return [*zip(*courses)]
