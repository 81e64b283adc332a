"""Choose the reader for whatever the user gave."""

import os
import re
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from rbf_lab.datasets.reading.binary import read_mat, read_workbook
from rbf_lab.datasets.reading.choices import Choices
from rbf_lab.datasets.reading.matlab import is_script, read_script
from rbf_lab.datasets.reading.memory import read_block, read_pair
from rbf_lab.datasets.reading.table import Table, check_size
from rbf_lab.datasets.reading.text import decode, read_text
from rbf_lab.errors import check_path
from rbf_lab.languages.catalogue import _


def read_table(source: Any, choices: Choices) -> tuple[Table, str]:
    """The table, and a name for where it came from."""
    if isinstance(source, tuple) and len(source) == 2:
        return read_pair(*source, choices), _("arrays")
    if hasattr(source, "iloc") or isinstance(source, dict | np.ndarray):
        return read_block(source, choices), type(source).__name__
    if not isinstance(source, str | os.PathLike) or not str(source).strip():
        raise ValueError(
            _(
                "Give a name, a path, pasted text, a DataFrame or a pair, as in "
                'load_data("my_data.csv") or load_data((x, t)).'
            )
        )
    folder = files("rbf_lab.data")
    bundled = sorted(f.name[:-4] for f in folder.iterdir() if f.name.endswith(".csv"))
    name = check_path(source).strip().strip('"')  # Windows' "Copy as path" adds the quotes
    if isinstance(source, str) and name in bundled:
        return read_pasted((folder / f"{name}.csv").read_text(encoding="utf-8"), choices), name
    if isinstance(source, str) and re.search(r"[\n\r]|= *\[|=.*;", name):
        return read_pasted(source, choices), _("pasted text")
    path = Path(os.path.expanduser(name))  # noqa: PTH111  (Path's own raises for "~lab.csv")
    if not os.path.isfile(path):  # noqa: PTH113  (Path's own raises for a very long name)
        raise ValueError(
            _(
                "There is no file {name!r} in the folder {folder}. Put the file there, or give "
                "its full path. The bundled sets are: {names}.",
                name=path.name[:60],
                folder=path.absolute().parent,
                names=", ".join(bundled),
            )
        )
    return read_file(path, choices), path.name


def read_file(path: Path, choices: Choices) -> Table:
    try:
        check_size(size=path.stat().st_size)
        raw = path.read_bytes()
    except OSError as error:
        raise ValueError(
            _(
                "{name} cannot be opened ({reason}). Close it in other programs.",
                name=path.name,
                reason=error.strerror,
            )
        ) from error
    suffix = path.suffix.lower()
    # Instruments often name plain text .xls, so the first bytes decide: a zip, or old Office.
    if suffix == ".xlsx" or raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(raw, choices)
    if suffix == ".mat":
        return read_mat(raw, choices)
    return read_pasted(decode(raw, choices.encoding), choices, script=suffix == ".m")


def read_pasted(text: str, choices: Choices, *, script: bool = False) -> Table:
    check_size(size=len(text))
    text = text.removeprefix("\ufeff")
    return (read_script if script or is_script(text) else read_text)(text, choices)
