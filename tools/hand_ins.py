"""Make hand-ins as students would: change some text in a notebook, run it, and write its page."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from rbf_lab.course import shipped
from rbf_lab.jupyter.page import page


def edited(notebook: str | dict[str, Any], edits: dict[str, str]) -> nbformat.NotebookNode:
    """One of our notebooks by its name, or any notebook, with some changes.

    Each edit replaces the first such text in its code, or the whole of the cell with that id.
    """
    source = shipped("*")[notebook] if isinstance(notebook, str) else notebook
    copy = nbformat.reads(json.dumps(source), 4)
    for old, new in edits.items():
        if whole := [cell for cell in copy.cells if cell.id == old]:
            whole[0].source = new
        else:
            cell = next(c for c in copy.cells if c.cell_type == "code" and old in c.source)
            cell.source = cell.source.replace(old, new)
    return copy


@contextmanager
def one_kernel(cwd: Path | None = None) -> Iterator[Any]:
    """Gives a function that runs a notebook. Sharing a kernel saves seconds for each."""
    client = NotebookClient(nbformat.v4.new_notebook(), store_widget_state=False)

    def run(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
        client.nb = notebook
        client.reset_execution_trackers()
        for i, cell in enumerate(notebook.cells):
            client.execute_cell(cell, i)
        return notebook

    with client.setup_kernel(cwd=cwd):
        yield run


def write(notebook: nbformat.NotebookNode, path: Path) -> None:
    """The notebook itself, or the page that Hand in makes, as the file's ending says."""
    path.parent.mkdir(parents=True, exist_ok=True)
    text = nbformat.writes(notebook) if path.suffix == ".ipynb" else page(notebook, path)
    path.write_text(text, encoding="utf-8")
