"""`mark` takes a class whose hand-ins are in several languages."""

from pathlib import Path

import openpyxl
import pytest
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter

from rbf_lab.languages.catalogue import LANGUAGES, speaking
from rbf_lab.marking.command import mark
from rbf_lab.marking.hand_ins import Code
from rbf_lab.marking.replies import replies_in
from rbf_lab.marking.task_numbers import SUMMARY
from rbf_lab.questions.bank import OURS
from tools.hand_ins import edited, one_kernel, write

SHEET = {
    "b = ...": "b = 0.8326 / 0.5",
    "counts = ...": "counts = [5, 21]",
    "best = ...": "best = search.spread",
    "width = ...": "width = best * train.x.std()",
    "answer-3": "The same words.",
}
LESSON = {'"?"': '"b"', "bumps = ...": "bumps = 3", "output = ...": "output = 0.25"}
RELEASED = Path(__file__).parents[1] / "released"


def test_the_same_work_gets_the_same_marks_and_stands_under_one_question(tmp_path):
    with one_kernel() as run:
        for number, language in enumerate(LANGUAGES, 1):
            with speaking(language):
                sheet = run(edited("lab_sheet.ipynb", SHEET | {"999": str(number)}))
                lesson = run(edited("00_start_here.ipynb", LESSON))
            for name, notebook in ("sheet", sheet), ("lesson", lesson):
                write(notebook, tmp_path / f"{name} {language} 1.html")
                write(notebook, tmp_path / f"{name} {language} 2.ipynb")
                export = HTMLExporter().from_notebook_node(notebook)[0]
                (tmp_path / f"{name} {language} 3.html").write_text(export, "utf-8")
            page = (tmp_path / f"sheet {language} 1.html").read_text("utf-8")
            assert f'<html lang="{language}">' in page
    mark(tmp_path, tmp_path)
    names, *values = openpyxl.load_workbook(tmp_path / "marks.xlsx").active.values
    rows = [dict(zip(names, row)) for row in values]
    assert len(rows) == 6 * len(LANGUAGES)
    for row in rows:
        kind, language, _ = row["file"].split()
        wanted = {"notebook": "0. Start here", "predictions_made": 1, "not_right": "first-output"}
        if kind == "sheet":
            wanted = {"notebook": "Lab sheet", "task": LANGUAGES.index(language) + 1}
            wanted |= {"spread_right": 1, "unseen_mse_right": 1, "width_right": 1}
        assert {name: row[name] for name in wanted} == wanted and row["exercises_right"] == 1, row
    page = BeautifulSoup((tmp_path / "marks.html").read_text("utf-8"), "html.parser")
    assert len(page.select("h1[id]")) == 2 and len(page.select(".question")) == 7 + 4
    written = next(a for a in page.select(".answer") if "The same words." in a.text)
    assert len(written.select(".who a")) >= 2 * len(LANGUAGES)


@pytest.mark.parametrize("language", ["ru", "zh"])
def test_a_summary_that_was_handed_in_is_still_read_after_its_words_are_corrected(language):
    found = SUMMARY.search((RELEASED / f"summary_{language}.txt").read_text("utf-8"))
    assert (found["task"], found["method"], found["spread"], found["ridge"]) == (
        "7",
        "newrbe",
        "0.5",
        "0.01",
    )


@pytest.mark.parametrize(
    "printed, given, right",
    [
        ("Ваше предсказание: (b). ...", "b", True),
        ("你猜的是 (a)。 ...", "a", False),
        ("Записано для проверки: 2.5", 2.5, False),
        ("已记录，供批改：2.5", 2.5, False),
        ("✓ Верно.", "not saved", True),
        ("✓ 正确。", "not saved", True),
        ("✗ Пока неверно.", "not saved", False),
        ("✗ 还不对。", "not saved", False),
    ],
)
def test_so_is_a_reply_in_jupyters_own_export(printed, given, right):
    (reply,) = replies_in(Code('predict("first-spread", x)', [printed]), OURS)
    assert (reply.given, reply.right) == (given, right)


def test_a_lecturers_questions_are_found_beside_translated_lessons(tmp_path, capsys):
    (tmp_path / "lessons/zh").mkdir(parents=True)
    (tmp_path / "lessons/zh/questions.toml").write_text("[own]\nanswer = 2", "utf-8")
    write(edited("00_start_here.ipynb", {}), tmp_path / "class/a.ipynb")
    mark(tmp_path / "class", tmp_path / "lessons")
    assert str(tmp_path / "lessons/zh/questions.toml") in capsys.readouterr().out
