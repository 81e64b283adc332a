"""Tell a lecturer where a page falls short of its notebook."""

import re
from collections.abc import Iterator

from rbf_lab.languages.catalogue import N_, in_any_language
from rbf_lab.web.book import Lesson
from rbf_lab.web.sources import LEFT_OUT

_PHRASES = N_("Run All"), N_("run the cell")
NEEDS_A_KERNEL = re.compile(
    r"Shift\+Enter|\b[Rr]un (the|this|these|that)( \w+)? cells?\b|"
    rf"\*\*{in_any_language('Hand in')}\*\*|{'|'.join(map(in_any_language, _PHRASES))}"
)


def remarks(lesson: Lesson, page: str) -> Iterator[str]:
    """Each is a sentence to follow the notebook's name."""
    if words := NEEDS_A_KERNEL.search(lesson.text):
        yield (
            f'It says "{words[0].strip("*")}", which a page cannot do. Put such sentences in a '
            f"cell with the tag {LEFT_OUT}."
        )
    if re.search(r"<img(?![^>]* src=)", page):
        yield "A picture is missing. Put it in the notebook's folder, or paste it into the cell."
    if unknown := sorted({*re.findall(r"<mi>(\\\w+)</mi>", page)}):
        yield f"A page cannot draw {', '.join(unknown)} in a formula. Write it out."
    for figure in lesson.figures:
        for error in figure["errors"]:
            yield f"At some settings, {figure['name']} shows this error:\n{error}"
    for output in lesson.outputs:
        if output.get("name") == "stderr" and output.text.strip():
            yield f"This warning is left off the page:\n{output.text.strip().splitlines()[0][:200]}"
