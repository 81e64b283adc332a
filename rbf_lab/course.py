"""Our lessons in the language that is spoken now, and the language of a folder's."""

import json
from importlib.resources import files
from pathlib import Path
from statistics import mode

from rbf_lab.jupyter.owner import Notebook
from rbf_lab.languages.catalogue import ENGLISH, N_, _, language
from rbf_lab.languages.cells import language_in, translated

_OURS = sorted(Path(str(files("rbf_lab.notebooks"))).glob("*.ipynb"))
EDITION_KEY = "rbf_lab_edition"
"""In a copy's metadata: which version of a lesson it came from."""
UNCHECKED = N_(
    "*A language model wrote this translation, and no native speaker has checked it. If "
    "something is unclear, compare it with the English.*"
)


def shipped(pattern: str = "[0-9]*") -> dict[str, Notebook]:
    """The lessons that came with this installation, by file name. "*" adds the lab sheet."""
    paths = (path for path in _OURS if path.match(f"{pattern}.ipynb"))
    notebooks = {path.name: json.loads(path.read_bytes()) for path in paths}
    if language() != ENGLISH:
        for name, notebook in notebooks.items():
            _translate(notebook, is_first=name == _OURS[0].name)
    return notebooks


def _translate(notebook: Notebook, is_first: bool) -> None:
    for cell in notebook["cells"]:
        source = translated("".join(cell["source"]), cell["cell_type"])
        if is_first and cell is notebook["cells"][0]:
            source += f"\n\n{_(UNCHECKED)}"
        cell["source"] = source.splitlines(keepends=True)
        if cell["cell_type"] == "code":  # the stills are in English
            cell.update(outputs=[], execution_count=None)


def language_of(folder: Path) -> str | None:
    """That of most notebooks with our lessons' names, or else of most others that tell."""
    ours = [language_in(text) for path in _OURS if (text := _text(folder / path.name))]
    texts = (text for path in folder.glob("*.ipynb") if (text := _text(path)))
    others = (language_in(t) for t in texts if EDITION_KEY in t or "set_language(" in t)
    return mode(found) if (found := ours or [*others]) else None


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8", "replace")
    except OSError:
        return ""
