"""A class of thirty, whose marks are known from what each student was made to type."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import openpyxl
import pytest
from bs4 import BeautifulSoup
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from nbconvert import HTMLExporter

from rbf_lab.marking.command import mark
from rbf_lab.marking.comparing import compare
from rbf_lab.marking.marks import Marks, mark_file
from rbf_lab.marking.writing import COLUMNS
from rbf_lab.questions.bank import OURS
from tests.lessons.looking import read_released_file
from tools.hand_ins import edited, one_kernel, write

NAMES = [
    "=1+1",
    "<b>",
    "王小明",
    'Иван "И"; Петров, мл.',
    "007",
    *(f"Student {n}" for n in range(6, 19)),
]
SHEET = {  # a blank, with a right and a wrong way to fill it
    "b = ...": ("b = 0.8326 / 0.5", "b = 0.8326 * 0.5"),
    "neurons = ...": ("neurons = 20, 10, 3", "neurons = [21, 10, 3]"),
    "errors = ...": ("errors = [0, 0.013, 0.150]", "errors = [0.15, 0.013, 0]"),
    "counts = ...": ("counts = [4, 21]", "counts = ..."),
    "lowest_at = ...": ("lowest_at = 0.4", "lowest_at = 0.01"),
}
SHARE = """
final = Trainer(train, "newrbe").fit(best, search.ridge_at(best))
share = sum((final(unseen.x) - unseen.t) ** 2) / sum((unseen.t - train.t.mean()) ** 2)"""
LESSON_9 = {
    "# data = rbf_lab.task": "data = rbf_lab.task",
    '"choose-on-unseen", "?"': '"choose-on-unseen", "a"',
    "z = ...": "z = 25",
    "degrees = ...": "degrees = 4",
}


def sheet(number):
    """Student `number` gets the numbers wrong whose bit is set, and every third copies task 1's."""
    edits = {blank: ways[number >> bit & 1] for bit, (blank, ways) in enumerate(SHEET.items())}
    copied = number % 3 == 0
    edits |= {
        '"..."': repr(NAMES[number - 1]),
        "999": str(number),
        "best = ...": "best = 0.02" if number % 4 == 0 else "best = search.spread",
        "width = ...": "width = 0.8 * task(1).x.std()"
        if copied
        else "width = best * train.x.std()",
        "share = ...": "share = 2" if copied else SHARE,
        "answer-3": f"Sheet {number}: $b^2 < 1$ <script>alert(1)</script> <u onclick='x'>so",
    }
    wanted = {"name": NAMES[number - 1], "task": number, "exercises": 5, "remarks": None}
    wanted |= {"exercises_right": 5 - number.bit_count(), "spread_right": number % 4 != 0}
    return edits, wanted | {
        "unseen_mse_right": 1,
        "width_right": not copied,
        "share_right": not copied,
    }


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder, wanted = tmp_path_factory.mktemp("class"), {}
    with one_kernel(tmp_path_factory.mktemp("kernel")) as run:
        for number in range(1, 19):
            edits, row = sheet(number)
            ending = "ipynb" if number % 5 == 0 else "html"
            file = f"第 {number} #_1{number}/lab_sheet.{ending}"
            write(notebook := run(edited("lab_sheet.ipynb", edits)), folder / file)
            if number == 7:  # Jupyter's own export
                (folder / file).write_text(HTMLExporter().from_notebook_node(notebook)[0], "utf-8")
            wanted[file] = row
        for n in range(8):
            edits = {'"?"': '"a"' if n & 1 else '"?"', "bumps = ...": f"bumps = {n}"}
            edits["output = ..."] = "output = my_net(0.25)" if n & 2 else "output = [0.25] * 2"
            notebook = run(edited("00_start_here.ipynb", edits))
            notebook.metadata.authors = [{"name": f"<i>Reader {n}"}]
            write(
                notebook,
                folder / (file := f"reader{n}_12_34_00_start_here.{'ipynb' if n & 4 else 'HTML'}"),
            )
            wanted[file] = {"name": f"<i>Reader {n}", "notebook": "0. Start here", "task": None}
            wanted[file] |= {"predictions_made": n & 1, "exercises_right": (n == 3) + (n & 2) // 2}
        lesson = {"notebook": "9. Your own data", "predictions_made": 1, "predictions": 2}
        lesson |= {"exercises_right": 1, "not_right": "standardise", "spread_right": 1}
        lesson |= {"unseen_mse_right": 1, "width_right": None}
        edits = LESSON_9 | {"task(7)": "task(40)", "suitable_method(train)": '"newrbe"'}
        write(run(edited("09_your_own_data.ipynb", edits)), folder / "new/09.html")
        wanted["new/09.html"] = lesson | {"name": "new/09", "task": 40, "remarks": None}
    for number in 41, 42, 43:  # lesson 09 with the edits of LESSON_9, as release 1.0.0 ran it
        source = read_released_file("1.0.0", f"executed_09_task_{number}.ipynb")
        notebook = nbformat.reads(source, 4)
        path = (
            folder
            / f"Old {number}_7_assignsubmission_file_09.{'ipynb' if number == 41 else 'html'}"
        )
        export = HTMLExporter(sanitize_html=number == 42).from_notebook_node(notebook)[0]
        path.write_text(nbformat.writes(notebook) if number == 41 else export, encoding="utf-8")
        trust = "verdict taken on trust: standardise, spread-in-units"
        wanted[path.name] = lesson | {"name": f"Old {number}", "task": number, "remarks": trust}
        wanted[path.name]["predictions"] = 1
    mark(folder, folder)
    return folder, wanted


def table(path):
    names, *rows = openpyxl.load_workbook(path).active.values
    return {row[-1]: dict(zip(names, row)) for row in rows}


def test_thirty_different_hand_ins_are_marked_right(marked):
    folder, wanted = marked
    rows = table(folder / "marks.xlsx")
    assert len(rows) == 30
    assert {
        file: {name: rows[file][name] for name in row} for file, row in wanted.items()
    } == wanted


def test_the_page_has_each_answer_under_its_question_and_names_stay_text(marked):
    page = BeautifulSoup((marked[0] / "marks.html").read_text("utf-8"), "html.parser")
    assert not page.select("script, [onclick], .who b, .who i")
    headings = [h.text[:2] for h in page.select("main > .question h2")]
    assert headings == ["1.", "2.", "3.", "4.", "5.", "6.", "7."]

    def answers(question):
        start = next(block for block in page.select(".question") if question in block.text)
        for block in start.find_next_siblings():
            if block.get("class") != ["answer"]:
                return
            yield block

    written = {block.a.text: block for block in answers("3. Two ways")}
    assert [f"Sheet {n}:" in written[name].text for n, name in enumerate(NAMES, 1)] == [True] * 18
    assert all(block.math and block.u for name, block in written.items() if name != NAMES[6])
    assert [len(block("img")) for block in answers("6. Too narrow")] == [2] * 18
    assert all("Unseen error" in block.text and block.img for block in answers("7. Is your"))
    assert sorted(
        block.text.split()[0] + block.text.strip()[-1] for block in answers("1. The bias")
    ) == ["8✗", "9✓", "Student✗"]  # Jupyter's export of student 7 reads differently
    assert sum("task-spread: 0.02 (key: " in block.text for block in answers("7. Is your")) == 4
    assert sum(len(block("a")) for block in answers("residuals")) == 4
    assert "<p>" not in page.text and "¶" not in page.text


def test_libreoffice_opens_the_table_and_the_key_with_their_columns_and_names(
    marked, tmp_path, require_program
):
    require_program(shutil.which("soffice"), "LibreOffice is not installed")
    key = subprocess.check_output([sys.executable, "-m", "rbf_lab", "key", "1-2"])
    Path("key.csv").write_bytes(key)
    calc = ["soffice", "--headless", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"]
    calc += ["--convert-to", "csv:Text - txt - csv (StarCalc):9,34,76", "--outdir", "seen"]
    subprocess.run([*calc, marked[0] / "marks.xlsx"], check=True)
    subprocess.run([*calc, "--infilter=CSV:44/59/9,34,76", "key.csv"], check=True)  # as its dialog

    def seen(name):
        return [*csv.reader(Path("seen", name).read_text("utf-8").splitlines(), delimiter="\t")]

    assert seen("marks.csv")[0] == COLUMNS and {*NAMES} <= {row[0] for row in seen("marks.csv")}
    assert seen("key.csv") == [*csv.reader(key.decode().splitlines())]


@pytest.fixture
def one(marked):
    """Student 5's notebook, and student 1's page."""
    return [next(marked[0].glob(f"第 {n} */*")).read_text("utf-8") for n in (5, 1)]


def test_a_bad_file_gets_a_row_that_says_so_and_stops_nothing(one, tmp_path):
    notebook, page = one
    cleared = json.loads(notebook)
    for cell in cleared["cells"]:
        cell["outputs"] = []
    short = json.loads(notebook)
    short["cells"] = [cell for cell in short["cells"] if cell["id"] != "sheet-bias"]
    typed = edited("00_start_here.ipynb", {"bumps = ...": "bumps = 3"})
    files = {
        "good.html": (page, "the same file as twice.html"),
        "twice.html": (page, "the same file as good.html"),
        "later.html": (page + " ", "also handed in as"),
        "friend.html": (page.replace("=1+1", "Friend"), "the same task as"),
        "stale.ipynb": (
            notebook.replace("  task 5", "  task 999"),
            "is of task 999",
        ),
        "Kim_3_assignsubmission_file_a.html": (page + "  ", "uploaded by Kim"),
        "short.ipynb": (json.dumps(short), "lacks what others have: sheet-bias"),
        "start.ipynb": (json.dumps(edited("lab_sheet.ipynb", {})), "the sheet starts on"),
        "cut.html": (page[: len(page) // 2], "not marked: damaged"),
        "cut.ipynb": (notebook[:-99], "not marked: damaged"),
        "empty.html": ("", "not marked: damaged"),
        "deep.ipynb": ("[" * 100_000, "not marked: damaged"),
        "cleared.ipynb": (json.dumps(cleared), "not run: it has no outputs"),
        "typed.ipynb": (json.dumps(typed), "not run, or failed: count-bumps"),
        "blank.ipynb": (json.dumps(edited("00_start_here.ipynb", {})), "no prediction or exercise"),
        "other.ipynb": (json.dumps(nbformat.v4.new_notebook()), "not from RBF Lab"),
        "web.html": ("<h1>rbf_lab</h1>", "not from RBF Lab"),
        "report.docx": ("", "neither a notebook nor"),
        "all.zip": ("", "unpack it"),
        "huge.html": ("", "limit of 50 MB"),
    }
    for name, (text, _) in files.items():
        Path(name).write_text(text, encoding="utf-8")
    os.truncate("huge.html", 10**9)
    for clutter in ".ipynb_checkpoints/a.ipynb", "__MACOSX/b.html", "x/.DS_Store":
        Path(clutter).parent.mkdir()
        Path(clutter).touch()
    mark(tmp_path, tmp_path)
    rows = table("marks.xlsx")
    assert rows.keys() == files.keys() and rows["good.html"]["exercises_right"] == 4
    assert [
        name for name, (_, remark) in files.items() if remark not in rows[name]["remarks"]
    ] == []


def test_an_answer_in_a_new_cell_or_in_the_questions_own_cell_is_not_lost(one, tmp_path):
    notebook = nbformat.reads(one[0], 4)
    at = [cell.id for cell in notebook.cells].index("question-3")
    notebook.cells[at].source += "\n\nIn the question."
    notebook.cells[at + 1 : at + 2] = map(nbformat.v4.new_markdown_cell, ["# First.", "## Second."])
    added = nbformat.v4.new_raw_cell("Raw."), nbformat.v4.new_code_cell("# A comment.")
    notebook.cells[at + 3 : at + 3] = added
    write(notebook, tmp_path / "odd.html")
    for name in "ab":
        Path(f"{name}.html").write_text(one[1] + name, encoding="utf-8")
    mark(tmp_path, tmp_path)
    page = BeautifulSoup(Path("marks.html").read_text("utf-8"), "html.parser")
    (answer,) = [block.text for block in page.select(".answer") if "Second." in block.text]
    assert all(text in answer for text in ("In the question.", "First.", "Raw.", "A comment."))


def test_marking_again_replaces_nothing_and_does_not_mark_its_own_files(one, tmp_path):
    Path("a.html").write_text(one[1], encoding="utf-8")
    mark(tmp_path, tmp_path)
    Path("marks.xlsx").write_text("the lecturer's marks")
    mark(tmp_path, tmp_path)
    assert [*table("marks-2.xlsx")] == ["a.html"]
    assert Path("marks.xlsx").read_text() == "the lecturer's marks"


def test_values_are_marked_again_by_the_lecturers_questions_and_no_code_runs(tmp_path):
    def asking(name, value):
        saved = {"call": "check", "id": name, "given": value}
        data = {"text/plain": "✓ **Correct.**", "application/vnd.rbf-lab.given+json": saved}
        source = f"import rbf_lab\nopen('ran', 'w')\ncheck('{name}', x)"
        return nbformat.v4.new_code_cell(
            source, outputs=[nbformat.v4.new_output("execute_result", data)]
        )

    cells = [asking("count-bumps", 99), asking("mine", 2)]
    write(nbformat.v4.new_notebook(cells=cells), tmp_path / "class/a/work.ipynb")
    Path("class/a/questions.toml").write_text("[count-bumps]\nanswer = 99")  # a student's own
    mark(tmp_path / "class", tmp_path)
    row = table("class/marks.xlsx")["a/work.ipynb"]
    assert (row["exercises_right"], row["exercises"]) == (0, 1) and "not counted: mine" in row[
        "remarks"
    ]
    Path("questions.toml").write_text("[mine]\nanswer = 2")
    mark(tmp_path / "class", tmp_path)
    assert table("class/marks-2.xlsx")["a/work.ipynb"]["not_right"] == "count-bumps"
    assert not Path("ran").exists()


def test_a_folder_with_nothing_or_far_too_much_is_refused(tmp_path):
    with pytest.raises(ValueError, match="no hand-ins"):
        mark(tmp_path, tmp_path)
    for n in range(5001):
        Path(str(n)).touch()
    with pytest.raises(ValueError, match="more than 5,000 files"):
        mark(tmp_path, tmp_path)


JSON = st.recursive(st.none() | st.floats() | st.integers() | st.text(), st.lists, max_leaves=4)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(values=st.fixed_dictionaries(dict.fromkeys(["name", "sheet-neurons", "task-width"], JSON)))
def test_whatever_a_student_records_the_sheet_is_still_marked(one, tmp_path, values):
    notebook = json.loads(one[0])
    for output in (o for cell in notebook["cells"] for o in cell.get("outputs", [])):
        saved = output.get("data", {}).get("application/vnd.rbf-lab.given+json", {"id": ""})
        saved["given"] = values.get(saved["id"], saved.get("given"))
    Path("a.ipynb").write_text(json.dumps(notebook))
    row = mark_file(tmp_path, Path("a.ipynb"), OURS)
    assert row.columns["task"] == 5 and row.columns["exercises_right"] == 2


def test_another_edition_is_not_said_to_lack_questions():
    asked = [["a", "b"], ["a", "b"], ["a", "c"], ["a"]]
    rows = [
        Marks(Path(f"{n}"), f"{n}", "5", {"task": None}, asked=ids, digest=f"{n}")
        for n, ids in enumerate(asked)
    ]
    compare(rows)
    assert [row.remarks for row in rows] == [[], [], [], ["lacks what others have: b"]]
