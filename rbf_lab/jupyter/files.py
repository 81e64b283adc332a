"""Find and read the notebooks of a lecturer's folder."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from rbf_lab.languages.catalogue import N_, _

DAMAGED = N_("it is damaged. Put back an earlier copy.")
MOST_BYTES = 50_000_000


class Unusable(ValueError):
    """Its text says why, and what to do."""


def notebooks_in(folder: Path) -> list[Path]:
    """In the order of their names."""
    return sorted(folder.glob("[!.]*.ipynb"), key=lambda path: path.name.casefold())


def read(path: Path) -> NotebookNode:
    """One notebook, in today's format."""
    try:
        if path.stat().st_size <= MOST_BYTES:
            return nbformat.reads(path.read_text("utf-8-sig"), 4)
    except Exception:  # a damaged notebook can fail in any way
        raise Unusable(_(DAMAGED)) from None
    raise Unusable(_("it is over 50 MB. Clear its outputs."))
