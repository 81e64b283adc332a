"""Choose the notebooks of a site, and word them for a page."""

import re
import tomllib
from copy import deepcopy
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from rbf_lab.course import shipped
from rbf_lab.jupyter.files import Unusable, notebooks_in, read
from rbf_lab.jupyter.owner import is_own
from rbf_lab.languages.catalogue import ENGLISH, N_, in_any_language, language, speaking
from rbf_lab.languages.cells import translated
from rbf_lab.questions.bank import EXERCISES

LEFT_OUT = "notebook-only"
"""The tag of a cell that runs, but that the page does not show."""
_TRY = N_("Try")
_NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)?(?:e-?\d+)?", re.A)
MEANING = re.compile(r"(?<=\| )[^|]+(?= \| \d \|$)", re.M)  # in the glossary's table
EDITION = tomllib.loads(Path(__file__).with_name("edition.toml").read_text("utf-8"))


def ours() -> dict[str, NotebookNode]:
    """The lessons as they were shipped, by file name."""
    return {name: nbformat.v4.to_notebook(notebook) for name, notebook in shipped().items()}


def own(folder: Path, trusted: bool) -> dict[str, NotebookNode]:
    """The folder's notebooks, except the lab sheet and its copies, which are for marking."""
    notebooks = {}
    for path in notebooks_in(folder):
        try:
            if not path.name.lower().startswith("lab_sheet"):
                notebooks[path.name] = read(path)
        except Unusable as error:
            raise ValueError(f"{path} cannot be used: {error}") from None
    if not notebooks:
        raise ValueError(f"{folder} holds no lesson. For our lessons, leave out --lessons.")
    if not trusted and (unknown := [name for name, nb in notebooks.items() if not is_own(nb)]):
        raise ValueError(
            "These notebooks are new, or were changed elsewhere:\n  "
            + "\n  ".join(unknown)
            + "\nTheir code would run, and they would be published. If all are yours, add --trust."
        )
    return notebooks


def reworded(text: str) -> str:
    """Our words about running cells give way to what suits a page."""
    for notebook, page in _changes(language()):
        text = text.replace(notebook, page)
    return text


@cache
def _changes(spoken: str) -> list[tuple[str, str]]:
    """The edition changes English sentences. In a translation, it changes their paragraphs."""
    if spoken == ENGLISH:
        return [(change["notebook"], change["page"]) for change in EDITION["wording"]]
    with speaking(ENGLISH):
        texts = [(cell.source, cell.cell_type) for nb in ours().values() for cell in nb.cells]
        texts += [
            (why, "markdown") for task in EXERCISES.values() for why, _answer in task.mistakes
        ]
        pairs = [(text, reworded(text), kind) for text, kind in texts if reworded(text) != text]
    changes = []
    for *both, kind in pairs:
        old, new = (translated(text, kind).split("\n\n") for text in both)
        for step, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
            if step != "equal":
                changes.append(("\n\n".join(old[i:j]), "\n\n".join(new[k:m])))
    return changes


def for_a_page(notebook: NotebookNode) -> NotebookNode:
    """A copy to run, in the page's words."""
    notebook = for_download(notebook)
    for cell in notebook.cells:
        cell.source = reworded(cell.source)
    return notebook


def for_download(notebook: NotebookNode) -> NotebookNode:
    """A copy with its text and code, but not what its owner's use has left in it."""
    notebook = deepcopy(notebook)
    notebook.metadata = {k: v for k, v in notebook.metadata.items() if k == "kernelspec"}
    for cell in notebook.cells:
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in ("tags", "jupyter")}
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def named_numbers(notebook: NotebookNode) -> list[list[float]]:
    """For each cell, the numbers that the Try paragraphs of its section name."""
    named: list[list[float]] = []
    section: list[float] = []
    for cell in notebook.cells:
        for paragraph in cell.source.split("\n\n") if cell.cell_type == "markdown" else []:
            if paragraph.lstrip().startswith("#"):
                section = []
            if re.search(rf"^\W*{in_any_language(_TRY)}\b", paragraph, re.M):
                numbers = _NUMBER.findall(paragraph.replace("−", "-"))
                section += map(float, numbers)  # in place: the cells above it get them too
        named.append(section)
    return named
