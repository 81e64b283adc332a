"""`rbf-lab mark`: find the hand-ins, mark them, and say what was written."""

import os
import re
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from rbf_lab.datasets.reading.table import brief
from rbf_lab.languages.catalogue import LANGUAGES
from rbf_lab.marking.comparing import compare
from rbf_lab.marking.marks import mark_file
from rbf_lab.marking.writing import write_page, write_table
from rbf_lab.questions.bank import OWN, with_own

_MOST_FILES = 5000
_CLUTTER = re.compile(r"\..*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
_OURS = re.compile(r"marks(-\d+)?\.(xlsx|html)|questions\.toml")


def mark(folder: Path, lessons: Path) -> None:
    """Mark `folder`. A lecturer's questions come from its top, or else from `lessons`."""
    files = sorted(islice(_files(folder), _MOST_FILES + 1))
    if not 0 < len(files) <= _MOST_FILES:
        held = f"more than {_MOST_FILES:,} files" if files else "no hand-ins"
        raise ValueError(f"{folder} holds {held}. Name the folder with one class's hand-ins.")
    homes = [folder, lessons, *(lessons / language for language in LANGUAGES)]
    home = next((home for home in homes if (home / OWN).exists()), lessons)
    questions = with_own(home)
    own = f", with the questions in {home / OWN}" * (home / OWN).exists()
    print(f"Marking {folder}{own}", flush=True)
    rows = [mark_file(folder, file, questions) for file in files]
    rows.sort(key=lambda row: row.name.casefold())
    compare(rows)
    names = (f"marks-{n}" if n > 1 else "marks" for n in count(1))  # the last may hold typed marks
    name = next(name for name in names if not any(folder.glob(f"{name}.*")))
    try:
        write_table(rows, table := folder / f"{name}.xlsx")
        write_page(rows, page := folder / f"{name}.html")
    except OSError as error:
        raise ValueError(
            f"Cannot write in {folder}: {error.strerror}. Copy it to a place of your own."
        ) from None
    marked, remarks = sum(bool(r.columns) for r in rows), sum(bool(r.remarks) for r in rows)
    print(f"Files: {len(rows)}. Marked: {marked}. With a remark: {remarks}.")
    print(f"The table:    {table}\nThe answers:  {page}")
    print("No student's code was run, so names, figures and saved values rest on trust.")
    if unknown := sorted({name for row in rows for name in row.unknown}):
        print(f"Not counted, for want of an answer: {brief([*map(repr, unknown)], 12)}.")
        print(f"If they are your own questions, copy your {OWN} into {folder}, and mark again.")


def _files(folder: Path) -> Iterator[Path]:
    """The paths from `folder`, without what systems add and what this command wrote."""
    for top, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _CLUTTER.fullmatch(name)]
        for name in names:
            file = Path(top, name).relative_to(folder)
            if (
                not _CLUTTER.fullmatch(name)
                and not _OURS.fullmatch(str(file))
                and (folder / file).is_file()
            ):
                yield file
