"""A notebook as one page that runs no script and needs no network."""

import html
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from traitlets.config import Config

from rbf_lab.jupyter.cells import GIVEN
from rbf_lab.jupyter.cleaning import cleaner
from rbf_lab.languages.cells import language_in


def page(notebook: NotebookNode, path: Path) -> str:
    """The page of the notebook that is saved at `path`. Pictures beside it are taken in."""
    language = language_in("\n".join(cell.source for cell in notebook.cells))
    resources = {"metadata": {"name": path.stem}, "given": GIVEN, "language": language}
    return exporter(cleaner(path.parent)).from_notebook_node(notebook, resources)[0]


def exporter(clean: Callable[[str], str], **settings: Any) -> HTMLExporter:
    """With our template. `settings` can name another, which extends it."""
    shown = "text/html text/markdown image/svg+xml text/latex image/png image/jpeg text/plain"
    return HTMLExporter(
        template_name="page",
        extra_template_basedirs=[str(Path(__file__).with_name("templates"))],
        filters={"markdown": partial(markdown, clean=clean), "clean": clean},
        config=Config({"NbConvertBase": {"display_data_priority": shown.split()}}),
        **settings,
    )


def markdown(source: str, cell: dict[str, Any], clean: Callable[[str], str]) -> str:
    """Markdown from a cell, as clean HTML with its pictures inside."""
    pasted = cell.get("attachments")
    renderer = _Renderer(escape=False, exclude_anchor_links=True, attachments=pasted)
    return clean(MarkdownWithMath(renderer).render(source))


class _Renderer(IPythonRenderer):
    """Writes formulas as MathML, which browsers draw themselves."""

    def image(self, text: str, url: str, title: str | None = None) -> str:
        try:
            return super().image(text, url, title)
        except InvalidNotebook:  # the text of a cell was copied without its pasted picture
            return super().image(text, "", title)

    def inline_math(self, body: str) -> str:
        return _formula(body, "inline")

    def block_math(self, body: str) -> str:
        return _formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _formula(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


def _formula(latex: str, display: str) -> str:
    known = re.sub(r"\\label\{[^}]*\}|\\no(number|tag)\b", "", latex)
    # latex2mathml would run the lines of these together.
    known = re.sub(r"\{(aligned|gather(ed)?|eqnarray|multline)\*?\}", "{align*}", known)
    try:
        # Its `convert` would also turn the &lt; of \text{x<a} into the start of a tag.
        tree = convert_to_element(known, display=display)
        mathml = tostring(tree, encoding="unicode").replace("&amp;#x", "&#x")
    except Exception:  # it has a dozen kinds for a mistyped formula, which must not stop a hand-in
        return f"<code>{html.escape(latex)}</code>"
    # A browser would stretch the bars of a norm to the tallest thing in the formula.
    return mathml.replace("<mo>&#x02016;", '<mo stretchy="false">&#x02016;')
