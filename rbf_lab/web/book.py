"""Bind lessons that have run into the files of a site."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from pygments.formatters import HtmlFormatter

from rbf_lab.course import UNCHECKED
from rbf_lab.jupyter.cells import WIDGET, heading
from rbf_lab.jupyter.cleaning import cleaner
from rbf_lab.jupyter.page import exporter
from rbf_lab.languages.catalogue import ENGLISH, _, language, script
from rbf_lab.languages.cells import translated
from rbf_lab.web.formulas import breakable
from rbf_lab.web.questions import QUESTION
from rbf_lab.web.running import FIGURE
from rbf_lab.web.sources import EDITION, MEANING, for_download

_HERE = Path(__file__).parent
_VIEW = _HERE.parent / "figures"


@dataclass(frozen=True)
class Lesson:
    """A notebook as it was written, and as its page shows it."""

    name: str
    source: NotebookNode
    shown: NotebookNode

    @property
    def page(self) -> str:
        return page_of(self.name)

    @property
    def text(self) -> str:
        """Its Markdown, without fenced code, whose comments look like headings."""
        cells = (cell.source for cell in self.shown.cells if cell.cell_type == "markdown")
        return re.sub(r"(?s)```.*?```", "", "\n\n".join(cells))

    @property
    def title(self) -> str:
        """Its first heading, in Markdown."""
        found = re.search(r"^# +(.+)", self.text, re.M)
        return found[1].strip() if found else escape(Path(self.name).stem)

    @property
    def lead(self) -> str:
        """The question that it opens with and its minutes, in Markdown, if it has them."""
        opening = re.match(r"# .*\s+(.*)", self.text)
        parts = re.findall(r"^.*?[?？]|(?<=\*\*)\d+ \w+(?=\*\*)", opening[1] if opening else "")
        return " · ".join(parts)

    @property
    def outputs(self) -> list[NotebookNode]:
        return [output for cell in self.shown.cells for output in cell.get("outputs", [])]

    @property
    def figures(self) -> list[Any]:
        return [output.data[FIGURE] for output in self.outputs if FIGURE in output.get("data", {})]


def page_of(name: str) -> str:
    """Where the page of a notebook goes."""
    return f"lessons/{Path(name).stem}.html"


def bind(lessons: list[Lesson], folder: Path) -> dict[str, bytes]:
    """Every file of the site, by its path. `folder` holds the pictures that the lessons name."""
    site = {"book.css": _style(), "book.js": _script()}
    for lesson in lessons:
        site[f"lessons/{lesson.name}"] = nbformat.writes(for_download(lesson.source))
        for figure in lesson.figures:
            script = f'framesArrive("{figure.pop("frames")}");\n'
            figure["file"] = f"figures/{hashlib.sha256(script.encode()).hexdigest()[:16]}.js"
            site[figure["file"]] = script

    links = {lesson.name: f"../{quote(lesson.page)}" for lesson in lessons}
    links |= {"rbf_core.py": "../rbf_core.html", "": ""}  # the last is for "#A-heading"
    clean, template = cleaner(folder, links), str(_HERE / "templates/book.html.j2")
    book = exporter(lambda html: _anchored(breakable(clean(html))), template_file=template)
    book.register_filter("heading", heading)
    book.register_filter("is_interactive", _is_interactive)
    book.environment.globals["_"] = _

    def page(notebook: NotebookNode, **about: Any) -> str:
        resources = about | {"figure": FIGURE, "question": QUESTION, "language": language()}
        return book.from_notebook_node(notebook, resources)[0]

    for before, lesson, after in zip([None, *lessons], lessons, [*lessons[1:], None]):
        if after and lesson.shown.cells:  # the page has a button for that
            last, link = lesson.shown.cells[-1], rf"\[[^]]*\]\({re.escape(after.name)}\)"
            last.source = re.sub(rf"\n\*\*[^*]+[:：]\*\* {link}\Z", "", last.source)
        around = {"name": lesson.name, "before": _entry(before), "after": _entry(after)}
        site[lesson.page] = page(lesson.shown, title=lesson.title, root="../", **around)
    site["index.html"] = page(_front(lessons), contents=[*map(_entry, lessons)])
    for name, title, notebook in _appendices():
        site[name] = page(notebook, title=title, look=Path(name).stem)
    return {name: text.encode() for name, text in site.items()}


def _anchored(html: str) -> str:
    """Headings get the ids that JupyterLab gives them, so that links to them go on working."""

    def with_id(found: re.Match[str]) -> str:
        name = re.sub("<[^>]*>", "", found[2]).replace(" ", "-").replace('"', "&quot;")
        return f'<{found[1]} id="{name}">{found[2]}'

    return re.sub(r"<(h[1-6])>(.*?</\1>)", with_id, html)


def _is_interactive(output: NotebookNode) -> bool:
    data = output.get("data", {})
    plays = re.search(r"<(audio|video|iframe)\b|<script\b", data.get("text/html", ""))
    return WIDGET in data or bool(plays and "<table" not in data["text/html"])


def _entry(lesson: Lesson | None) -> dict[str, str] | None:
    return {"page": lesson.page, "title": lesson.title, "lead": lesson.lead} if lesson else None


def _front(lessons: list[Lesson]) -> NotebookNode:
    """With our showpiece or, in a course that lacks it, the first figure."""
    words, figures = EDITION["front"], [figure for lesson in lessons for figure in lesson.figures]
    showpiece = [figure for figure in figures if figure["name"] == words["figure"]]
    cells = [_text(words["opening"])]
    for figure in (showpiece or figures)[:1]:
        cells.append(new_code_cell(outputs=[new_output("display_data", {FIGURE: figure})]))
        cells.append(_text(words["caption"] if showpiece else ""))
    if language() != ENGLISH:
        cells.append(new_markdown_cell(_(UNCHECKED)))
    return new_notebook(cells=cells)


def _text(english: str) -> NotebookNode:
    return new_markdown_cell(translated(english, "markdown"))


def _appendices() -> Iterator[tuple[str, str, NotebookNode]]:
    glossary = files("rbf_lab.docs").joinpath("glossary.md").read_text("utf-8")
    if language() != ENGLISH:
        heads = _("| English | 中文 | Русский | Meaning | Lesson |")
        rows = MEANING.sub(lambda meaning: _(meaning[0]), glossary[glossary.index("|---") :])
        glossary = "\n".join(["# " + _("Glossary"), "", heads, rows])
    yield "glossary.html", _("Glossary"), new_notebook(cells=[new_markdown_cell(glossary)])
    credits = files("rbf_lab.data").joinpath("README.md").read_text("utf-8")
    yield "data.html", _("Data"), new_notebook(cells=[_text(credits)])
    core = new_code_cell((_HERE.parents[1] / "rbf_core.py").read_text("utf-8"))
    cells = [new_markdown_cell("# rbf_core.py"), core]
    yield "rbf_core.html", "rbf_core.py", new_notebook(cells=cells)


def _style() -> str:
    light, dark = (HtmlFormatter(style=name) for name in ("default", "github-dark"))
    colours = [
        f"@media {when} (prefers-color-scheme: dark) {{{formatter.get_style_defs('.highlight')}}}"
        for when, formatter in [("not screen and", light), ("screen and", dark)]
    ]
    sheets = [_HERE.parent / "jupyter/templates/page/page.css", _VIEW / "view.css"]
    sheets.append(_HERE / "static/book.css")
    lesson = ':root { --lesson: "' + _("Lesson") + ' "; }'
    return "\n".join([lesson, *colours, *(sheet.read_text("utf-8") for sheet in sheets)])


def _script() -> str:
    """One classic script: a page that is opened from a disk cannot import a module."""
    shared = [_VIEW / "view_js/picture.js", _VIEW / "view_js/stack.js"]
    parts = [*shared, *sorted(_HERE.glob("static/*.js"))]
    return "\n".join([script(), *(part.read_text("utf-8") for part in parts)])
