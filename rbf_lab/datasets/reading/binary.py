"""Workbooks and MATLAB's .mat files."""

import math
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np

from rbf_core import Array
from rbf_lab.datasets.data import FEWEST_ROWS
from rbf_lab.datasets.reading.cells import is_value, spell
from rbf_lab.datasets.reading.choices import Choices, ask, matching
from rbf_lab.datasets.reading.layout import Rows, find_table, trimmed
from rbf_lab.datasets.reading.table import MAX_BYTES, Table, TooLarge, brief, check_size, left_out
from rbf_lab.datasets.reading.variables import from_variables
from rbf_lab.languages.catalogue import _

READABLE = ("double", "single", "int", "uint", "logical", "cell", "char")


@contextmanager
def explaining(message: str) -> Iterator[None]:
    """The libraries raise errors of many kinds for a damaged file; a student needs one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except TooLarge:
        raise
    except Exception as error:
        raise ValueError(message) from error


def read_workbook(raw: bytes, choices: Choices) -> Table:
    """The table on the chosen sheet, or on the only visible one that has one."""
    from python_calamine import SheetVisibleEnum, load_workbook

    damaged = _(
        "This workbook is damaged, locked, or has cells far from its table. Open it in Excel, "
        "copy the table to a new workbook, and save that without a password."
    )
    with explaining(damaged):
        parts = zipfile.ZipFile(BytesIO(raw)).infolist() if raw.startswith(b"PK") else []
        if sum(part.file_size for part in parts) > 2 * MAX_BYTES:
            raise TooLarge(_("The workbook is too large when unpacked. Save a part of it as CSV."))
        book = load_workbook(BytesIO(raw))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if choices.sheet is not None:
        names = [book.sheet_names[j] for j in matching(book.sheet_names, str(choices.sheet))]
        if not names:
            raise ValueError(
                _(
                    "No sheet is named {text!r}. Choose among: {names}.",
                    text=choices.sheet,
                    names=brief(book.sheet_names, 30),
                )
            )
    with explaining(damaged):
        sheets = {n: _rows(book.get_sheet_by_name(n, load_merged_cells=False)) for n in names}
    sizes = {n: sum(any(map(is_value, row)) for row in rows.values()) for n, rows in sheets.items()}
    widest = {n: max(map(len, rows.values()), default=0) for n, rows in sheets.items()}
    tables = [
        n for n in names if sizes[n] >= FEWEST_ROWS or (sizes[n] > 1 and widest[n] >= FEWEST_ROWS)
    ]
    if len(tables) > 1:
        readings = [(n, _("you mean its {count:,} rows", count=sizes[n])) for n in tables[:12]]
        raise ask(_("More than one sheet holds a table."), "sheet", readings)
    name = max(tables or names, key=sizes.__getitem__)
    notes = left_out(
        _("the sheets other than {name!r}", name=name), [n for n in book.sheet_names if n != name]
    )
    return replace(find_table(sheets[name], "row", notes, choices), point=".")


def _rows(sheet: Any) -> Rows:
    check_size(cells=sheet.height * sheet.width)
    first = sheet.start[0] + 1 if sheet.start else 1
    texts = (trimmed([*map(spell, row)]) for row in sheet.to_python())
    return {n: cells for n, cells in enumerate(texts, first) if cells}


def read_mat(raw: bytes, choices: Choices) -> Table:
    from scipy.io.matlab import loadmat, matfile_version, varmats_from_mat, whosmat

    file, variables, others, cells = BytesIO(raw), {}, [], 0
    damaged = _(
        "This .mat file is damaged or of version 7.3. In MATLAB, save it again with "
        "save('data.mat', 'P', 'T', '-v7')."
    )
    with explaining(damaged):
        parts = varmats_from_mat(file) if matfile_version(file)[0] == 1 else [("", file)]
        for _name, part in parts:
            try:
                headers = whosmat(part)  # gives the shapes without unpacking the values
            except TypeError:  # an object has no shape
                others.append(_("an object, such as a table or a network"))
                continue
            for name, shape, kind in headers:
                readable = kind.startswith(READABLE) and len(shape) <= 2 and name[:2] != "__"
                check_size(cells=(cells := cells + readable * math.prod(shape)))
                value = loadmat(part, variable_names=[name])[name] if readable else None
                if (array := _array(value)) is not None:
                    variables[name] = array
                elif name[:2] != "__":
                    others.append(name)
    if not variables and others:
        raise ValueError(
            _(
                "This .mat file holds only {names}, and no vector or matrix. In MATLAB, save the "
                "numbers as P and T, or write a table out with writetable.",
                names=brief(others),
            )
        )
    return from_variables(variables, others, choices, in_order=False)


def _array(value: Any) -> Array | None:
    """A matrix of numbers, or a vector of labels; None for anything else."""
    if not isinstance(value, np.ndarray):
        return None
    if value.dtype.kind == "O":
        if not all(
            np.size(cell) <= 1 and np.asarray(cell).dtype.kind == "U" for cell in value.flat
        ):
            return None
        return np.array(["".join(cell.flat) for cell in value.flat], object).reshape(value.shape)
    return value[:, None] if value.ndim == 1 else value
