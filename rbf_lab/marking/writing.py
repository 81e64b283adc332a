"""Write the table of marks, and the page of answers."""

import os
from collections import defaultdict
from pathlib import Path
from statistics import mode
from urllib.parse import quote

from jinja2 import Environment, PackageLoader
from xlsxwriter import Workbook

from rbf_lab.marking.answers import Answer
from rbf_lab.marking.marks import Marks
from rbf_lab.marking.wordings import our_questions, words

Given = list[tuple[Answer, Marks]]  # the answers to one question
COLUMNS = [
    *("name", "task", "notebook"),
    *("predictions_made", "predictions", "exercises_right", "exercises"),
    *("spread", "spread_key", "spread_right"),
    *("unseen_mse", "unseen_mse_key", "unseen_mse_right"),
    *("width", "width_key", "width_right"),
    *("share", "share_key", "share_right"),
    *("not_right", "remarks", "file"),
]


def write_table(rows: list[Marks], path: Path) -> None:
    """Not CSV: a workbook says which cells are text, and reads the same in every country."""
    with path.open("xb") as file, Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("marks")
        sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True}))
        for i, row in enumerate(rows, 1):
            cells = vars(row) | row.columns | {"remarks": "; ".join(row.remarks)}
            for j, value in enumerate(map(cells.get, COLUMNS)):
                if isinstance(value, int | float) and abs(value) < 1e300:
                    sheet.write_number(i, j, float(f"{value:.6g}"))
                elif value:
                    sheet.write_string(i, j, str(value).encode(errors="replace").decode())
        sheet.freeze_panes(1, 1)
        sheet.autofit(400)


def write_page(rows: list[Marks], path: Path) -> None:
    """Each notebook's questions in their order, each with the whole class's answers."""
    given: dict[str, dict[str, Given]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for answer in row.answers:
            given[row.notebook][answer.key].append((answer, row))
    notebooks = {
        title: map(_grouped, sorted(given[title].values(), key=lambda all: all[0][0].place))
        for title in sorted(given)
    }
    pages = Environment(loader=PackageLoader("rbf_lab", "."), autoescape=True)
    pages.filters["link"] = lambda file: "./" + quote(os.fsencode(file.as_posix()))
    with path.open("x", encoding="utf-8", errors="replace") as file:
        file.writelines(
            pages.get_template("marking/page.html.j2").generate(notebooks=notebooks, rows=rows)
        )


def _grouped(given: Given) -> tuple[str, dict[str, list[Marks]]]:
    """The question as most have it, and each different answer with those who gave it."""
    question, groups = mode(answer.question for answer, _ in given), defaultdict(list)
    as_asked = {words(question), *our_questions()}
    for answer, row in given:
        wrote_in_it = answer.is_written and words(answer.question) not in as_asked
        groups[answer.question * wrote_in_it + answer.html].append(row)
    return question, groups
