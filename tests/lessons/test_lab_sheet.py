import json
import re

import nbformat
import numpy as np
from nbclient import NotebookClient

from rbf_lab import SPREADS
from rbf_lab.course import shipped
from rbf_lab.marking import key
from rbf_lab.questions.bank import SHEET
from rbf_lab.questions.question import same
from tests.lessons.looking import curve, show

NOTEBOOK = shipped("*")["lab_sheet.ipynb"]


def test_it_runs_as_it_comes_and_shows_no_answer():
    notebook = NotebookClient(nbformat.reads(json.dumps(NOTEBOOK), 4)).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [o.text for o in outputs if o.get("name") == "stderr"] == []
    assert sum("image/png" in o.get("data", {}) for o in outputs) == 2
    text = "\n".join(cell.source for cell in notebook.cells)
    assert "<details" not in text and "vnd.jupyter.widget" not in json.dumps(NOTEBOOK)
    assert set(re.findall(r"\]\((.*?)\)", text)) <= set(shipped())
    assert set(re.findall(r'record\("(sheet-.*?)"', text)) == set(SHEET)


def test_the_figures_and_the_summary_are_of_the_students_own_task(capsys):
    names = {}
    for cell in NOTEBOOK["cells"]:
        if cell["cell_type"] == "code":
            exec(
                "".join(cell["source"]).replace("999", "3").replace("best = ...", "best = 1.2"),
                names,
            )
    assert re.search(r"task 3\n.*Unseen error +MSE 3.827\n", capsys.readouterr().out, re.S)
    spreads = {"narrow": 0.01, "best": 1.2, "wide": 100}
    titles = np.reshape(show(names["task_three"], **spreads), (3, 3))
    assert titles[:, :2].tolist() == [[3, 0.01], [3, 1.2], [3, 100]]
    assert titles[0, 2] < titles[1, 2] < titles[2, 2] and titles[1, 2] == 3.54  # the key's 3.536
    for panel, spread in enumerate(spreads.values()):
        show(names["task_fit"], spread=spread)
        assert np.array_equal(curve(names["task_fit"]), curve(names["task_three"], panel))


def test_the_sheets_answers_are_what_the_lessons_show(lessons):
    five = lessons("05")
    assert SHEET["sheet-bias"].accepts(np.sqrt(np.log(2)) / 0.5)
    titles = np.reshape(show(five.three_spreads), (3, 3))
    assert SHEET["sheet-neurons"].accepts(titles[:, 1])
    assert SHEET["sheet-errors"].accepts(titles[:, 2])
    both = np.reshape(show(lessons("04").side_by_side, spread=0.2, goal=0.02), (2, 3))
    assert SHEET["sheet-newrb-newrbe"].accepts(both[:, 0])
    taken = [error for s, error in zip(SPREADS, five.loo) if SHEET["sheet-spread"].accepts(s)]
    assert min(taken) == min(five.loo) and max(taken) < 1.5 * min(five.loo)


def test_a_neighbours_two_numbers_are_seldom_right():
    rows = [key.answer(number) for number in range(1, 31)]
    widths = [float(row["best_spread"]) * float(row["input_std"]) for row in rows]
    shares = [float(row["unseen_mse"]) / float(row["mean_mse"]) for row in rows]
    for values in widths, shares:
        assert sum(same(a, b) for a in values for b in values) - 30 <= 0.01 * 30 * 29
