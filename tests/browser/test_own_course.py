"""A lecturer changes the course and presents it; a student answers it; the lecturer marks it."""

import shutil

import nbformat
import openpyxl
from playwright.sync_api import expect

from rbf_lab.command import lessons
from rbf_lab.marking.command import mark
from tools.browser import (
    edit,
    hand_in,
    has_run,
    menu,
    open_lesson,
    open_talk,
    press,
    reveal,
    save,
    serve,
    visit,
    write_notebook,
)

LESSON = "02_bias_and_spread.ipynb"
FIGURE = """# Figure: My <b>slope</b>
@live(figure(), spread=spread_slider())
def slope(ax, spread): ax.set_title(f"{len(x)} samples, b {bias_from_spread(spread):.3g}")"""
QUESTIONS = '[my-bias]\nanswer = 0.4163\nwhy = "Half of 0.8326."'


def add_cell(page, source):
    page.get_by_text("Click to add a cell.").dispatch_event("click")
    page.locator(".jp-mod-active .cm-content").click()
    page.keyboard.insert_text(source)
    page.keyboard.press("Control+Enter")


def type_over(page, old, new):
    """Change one cell, and run it alone."""
    edit(page, old, new)
    page.evaluate(
        """text => { const book = jupyterapp.shell.currentWidget.content;
        const has = cell => cell.model.sharedModel.source.includes(text);
        book.activeCellIndex = book.widgets.findIndex(has) }""",
        new,
    )
    menu(page, "Run", "Run Selected Cell")


def adopt(page, server, name):
    visit(page, server, name)
    page.get_by_text("(ipykernel) | Idle").wait_for()
    page.get_by_role("button", name="It is mine").click()
    has_run(page)


def test_from_the_lecturers_edit_to_the_students_mark(page, tmp_path, monkeypatch):
    course, account = tmp_path / "我的 course", tmp_path / "account"
    account.mkdir()
    with serve(course, account=account) as server:
        (course / "questions.toml").write_text(QUESTIONS, encoding="utf-8")
        open_lesson(page, server, LESSON)
        edit(page, "spread=spread_slider(0.5)", "spread=spread_slider(2)")
        add_cell(page, 'mine = ...\ncheck("my-bias", mine)')
        add_cell(page, FIGURE)
        page.get_by_role("tab", name="Property Inspector").click()
        page.get_by_text("Common Tools").click()
        page.get_by_placeholder("Add Tag").click()
        page.keyboard.type("present\n")
        save(page)
        page.goto("about:blank")

    before = {path.name: path.read_bytes() for path in course.glob("*.*") if path.is_file()}
    newer = lessons.shipped("*")
    newer[LESSON]["cells"][0]["source"] = ["# A newer lesson"]
    monkeypatch.setattr(lessons, "shipped", lambda _: newer)
    assert LESSON in lessons.copy_to(course)
    assert {name: (course / name).read_bytes() for name in before} == before

    with serve("present", course, account=account) as server:
        open_talk(page, server, 17)
        expect(page.get_by_text(f"Showing the notebooks in {course}")).to_be_visible()
        screen = page.locator(".screen:not([hidden])")
        page.get_by_role("link", name="My <b>slope</b>").click()
        press(screen, "100")
        expect(screen.locator(".rbf-moving")).to_contain_text("9 samples, b 0.00833")
        page.keyboard.type("2\n")
        expect(screen.locator(".rbf-moving")).to_contain_text("b = 0.8326 / 2 =")

    copy, hand_ins = shutil.copytree(course, tmp_path / "student"), tmp_path / "hand-ins"
    with serve(copy) as server:
        adopt(page, server, LESSON)
        type_over(page, "mine = ...", "mine = 0.8326 / 2")
        expect(page.get_by_text("Correct. Half of 0.8326.")).to_be_attached()
        hand_in(page, "=王<b>").save_as(hand_ins / "lesson.html")

        adopt(page, server, "lab_sheet.ipynb")
        press(reveal(page, "task-fit"), "0.01")
        type_over(page, 'name = "..."', 'name = "=王<b>"')
        type_over(page, "best = ...", "best = 0.6")
        type_over(page, "width = ...", "width = 0.247")
        type_over(page, "number = 999", "number = 7")  # last, and with no Run All
        expect(page.get_by_text("Data                 task 7")).to_be_attached()
        page.get_by_text("Double-click here").last.dblclick()
        page.keyboard.type("very useful ")
        hand_in(page, None).save_as(hand_ins / "sheet.html")
        expect(page.get_by_text("6 of its values are blank")).to_be_visible()
        page.goto("about:blank")

    mark(hand_ins, course)
    names, *rows = openpyxl.load_workbook(hand_ins / "marks.xlsx").active.values
    lesson, sheet = (dict(zip(names, row)) for row in rows)
    assert lesson["name"] == sheet["name"] == "=王<b>" and lesson["exercises_right"] == 1
    wanted = {"task": 7, "unseen_mse": 1.189, "width_right": 1, "share_right": 0, "remarks": None}
    assert {name: sheet[name] for name in wanted} == wanted
    answers = (hand_ins / "marks.html").read_text("utf-8")
    assert "very useful" in answers and "task 999" not in answers


def test_a_notebook_from_elsewhere_runs_on_request_and_its_faults_stay_on_its_screens(
    page, tmp_path
):
    (tmp_path / "beside.py").write_text("words = 'from the folder'")
    cells = ["1 / 0", "# First\nimport beside\nprint(beside.words)", "# Second\nSPREADS"]
    cells.append("# Third\nprint(*range(100, 130), sep='\\n')\n'unwanted';")
    write_notebook(path := tmp_path / "05a.ipynb", *cells)
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells[1:]:
        cell.metadata.tags = ["present"]
    nbformat.write(notebook, path)
    with serve("present", tmp_path) as server:
        open_talk(page, server)
        expect(page.locator("form")).to_contain_text("05a.ipynb")
        expect(page.get_by_text("from the folder")).to_have_count(0)
        page.get_by_role("button", name="The ticked ones are mine").click()
        screen = page.locator(".screen:not([hidden])")
        page.get_by_role("link", name="First").click()
        expect(screen).to_contain_text("failed, so check this screen: ZeroDivisionError")
        expect(screen).to_contain_text("from the folder")
        page.keyboard.press("PageDown")
        expect(screen).to_contain_text("name 'SPREADS' is not defined")  # though lesson 05 has it
        page.keyboard.press("PageDown")
        expect(screen.get_by_text("129")).to_be_in_viewport(ratio=1)
        expect(screen).not_to_contain_text("unwanted", use_inner_text=True)
        page.keyboard.press("PageDown")
        press(screen, "100")
