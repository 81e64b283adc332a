"""Read a hand-in as cells: a notebook, our page of it, or Jupyter's own HTML export."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from html import unescape
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rbf_lab.jupyter.cells import GIVEN, has_tag
from rbf_lab.jupyter.cleaning import cleaner
from rbf_lab.jupyter.files import MOST_BYTES, Unusable

_PICTURE = re.compile(r"data:image/(png|jpeg|svg\+xml);base64,")
_CODE = "main > .highlight, main > .code > .highlight, .jp-CodeCell .jp-InputArea .highlight"
_OUTPUTS = "main > .output, .jp-OutputArea-output"


@dataclass(frozen=True)
class Text:
    """A Markdown cell. Few are shown, so its clean HTML is made on demand."""

    html: Callable[[], str]
    is_question: bool
    heading: str  # if it starts with one


@dataclass
class Code:
    """A code cell, and what its outputs hold."""

    source: str
    printed: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)  # as data: addresses
    saved: list[dict[str, Any]] = field(default_factory=list)  # by predict, check and record


@dataclass(frozen=True)
class HandIn:
    title: str
    author: str
    cells: list[Text | Code]

    @property
    def code(self) -> list[Code]:
        return [cell for cell in self.cells if isinstance(cell, Code)]


def read(path: Path) -> HandIn:
    """What the file holds. Nothing in it is run."""
    if path.suffix.lower() in (".zip", ".rar", ".7z"):
        raise Unusable("an archive; unpack it here, and mark again")
    if path.suffix.lower() not in (".ipynb", ".html", ".htm"):
        raise Unusable("neither a notebook nor a Hand in page")
    if path.stat().st_size > MOST_BYTES:
        raise Unusable("over the limit of 50 MB; ask for it without its large pictures or outputs")
    text = path.read_text("utf-8-sig")
    hand_in = (_notebook if path.suffix.lower() == ".ipynb" else _page)(text, path.parent)
    if not any("rbf_lab" in cell.source for cell in hand_in.code):
        raise Unusable("not from RBF Lab")
    return hand_in


def _notebook(text: str, folder: Path) -> HandIn:
    from rbf_lab.jupyter.page import markdown  # nbconvert is slow to import

    notebook, title = json.loads(text), ""
    cells: list[Text | Code] = []
    clean = cleaner(folder)
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cells.append(code := Code(source))
            for output in cell["outputs"]:
                _add_output(code, output)
        else:
            if not title and (first := re.search("^# (.*)", source, re.M)):
                title = first[1]
            is_question = has_tag(cell, "question")
            html = partial(markdown, source, cell, clean)
            heading = re.match(r"\s*#+ (.*)", source)
            cells.append(Text(html, is_question, heading[1].strip() if heading else ""))
    authors = notebook["metadata"].get("authors", [])
    return HandIn(title.strip(), ", ".join(author["name"] for author in authors), cells)


def _add_output(code: Code, output: dict[str, Any]) -> None:
    data = output.get("data", {})
    if GIVEN in data:
        code.saved.append(data[GIVEN])
    elif kind := next((k for k in ("image/png", "image/jpeg") if k in data), None):
        code.pictures.append(f"data:{kind};base64,{''.join(data[kind])}")
    else:
        code.printed.append("".join(output.get("text") or data.get("text/plain", "")))


def _page(text: str, folder: Path) -> HandIn:
    page, clean = LexborHTMLParser(text), cleaner(folder)
    page.strip_tags(["script", "style"])
    cells: list[Text | Code] = []
    code = Code("")
    for node in page.css(f"main > .text, .jp-MarkdownCell, {_CODE}, {_OUTPUTS}"):
        classes = str(node.attrs.get("class")).split()
        if "text" in classes or "jp-MarkdownCell" in classes:
            html = _written_in(node)
            # Jupyter's export leaves out the tags of Markdown cells, but has the lab sheet's ids.
            is_question = "question" in classes or "=question-" in (node.id or "")
            heading = re.match(r"<h\d[^>]*>([^<]*)", html)
            cells.append(
                Text(partial(clean, html), is_question, unescape(heading[1]) if heading else "")
            )
        elif "highlight" in classes:
            cells.append(code := Code(node.text()))
        elif saved := node.attrs.get("data-given"):
            code.saved.append(json.loads(saved))
        elif pictures := [str(picture.attrs.get("src")) for picture in node.css("img")]:
            code.pictures += filter(_PICTURE.match, pictures)
        else:
            code.printed.append(node.text())
    if (cells or not text.strip()) and "</html>" not in text[-1000:].lower():
        raise Unusable("damaged, as its end is missing; ask for it again")
    title = re.search(r"(?:<h1[^>]*>|&lt;h1 [^&]*&gt;)([^<]*)", text)
    authors = ", ".join(node.text() for node in page.css("main > .author"))
    return HandIn(unescape(title[1]).strip() if title else "", authors, cells)


def _written_in(cell: LexborNode) -> str:
    """Jupyter's export adds a ¶ to headings and, when it sanitizes, writes their tags as text."""
    html = ((cell.css_first(".jp-RenderedMarkdown") or cell).inner_html or "").strip()
    return (unescape(html) if re.match(r"&lt;(p|h\d)\b", html) else html).replace(">¶</a>", "></a>")
