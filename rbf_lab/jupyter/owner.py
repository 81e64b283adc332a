"""Tell this user's own notebooks from anyone else's.

Nothing inside a file can show that, and Jupyter's "trusted" cannot either: it is granted on saving,
even to a notebook that never ran. So the user's account keeps a list of fingerprints of code.
"""

import hashlib
import json
from contextlib import closing
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]
COPY = "rbf_lab_copy"
"""In a notebook's metadata: a random name, which tells two copies of one lesson apart."""


def claim(notebook: Notebook) -> None:
    """Note that this copy, with exactly this code, is the user's own."""
    with _store() as store:
        store.store_signature(_fingerprint(notebook), "sha256")


def is_own(notebook: Notebook) -> bool:
    """Whether this copy, with exactly this code, was claimed."""
    with _store() as store:
        return store.check_signature(_fingerprint(notebook), "sha256")


def follow_edit(path: Path, edited: Notebook) -> None:
    """Claim a notebook that is about to be saved, if it replaces the user's own same copy."""
    try:
        saved = json.loads(path.read_bytes())
        if saved["metadata"].get(COPY) == edited["metadata"].get(COPY) and is_own(saved):
            claim(edited)
    except (OSError, ValueError, KeyError, TypeError):  # a new file, or a damaged one
        return


def _fingerprint(notebook: Notebook) -> str:
    code = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    return hashlib.sha256(json.dumps([notebook["metadata"].get(COPY), code]).encode()).hexdigest()


def _store() -> closing[Any]:
    from jupyter_core.paths import jupyter_data_dir
    from nbformat.sign import SQLiteSignatureStore  # slow, and most subcommands do without

    folder = Path(jupyter_data_dir())
    folder.mkdir(parents=True, exist_ok=True)
    return closing(SQLiteSignatureStore(str(folder / "rbf_lab_own_notebooks.db")))
