"""A lecturer's own notebook as a web page."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from tools.site import build, open_page

ODD = '</script><b x="1">&amp; 宽'
NAME = "1 <i>#?é"
FIGURE = f"""# {ODD}
import warnings
from ipywidgets import Dropdown, IntSlider, Text, interact
from rbf_lab import check, figure, live, predict, record

odd = {ODD!r}

n = IntSlider(2, 0, 3, description=odd)

@live(figure(xlabel=odd), n=n, k=Dropdown(options=[odd, "b"]), t=Text(odd))
def mine(ax, n, k, t):
    {ODD!r}
    print("share", 6 // n)
    ax.plot([0, n], label=odd)
    ax.set_title(f"{{k}} {{n}}")
"""
QUESTIONS = """
[pick]
answer = "d"
choices = 4
why = "Because."

[pair]
answer = [1, 2]

[term]
answer = "Breite"

[secret]
answer = 98765.4
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course, site = tmp_path_factory.mktemp("course"), tmp_path_factory.mktemp("site")
    (course / "questions.toml").write_text(QUESTIONS, encoding="utf-8")
    cells = [
        new_markdown_cell("No title. [Down](#My-part) ![](gone.png) $\\R$ Press Shift+Enter."),
        new_code_cell(FIGURE, metadata={"jupyter": {"source_hidden": True}}),
        new_markdown_cell("```python\n# No heading\n```"),
        new_markdown_cell("Only in the notebook.", metadata={"tags": ["Notebook-only"]}),
        new_code_cell("interact(lambda a: print(a), a=(1, 5))\nwarnings.warn('mind' + 'ful')"),
        new_markdown_cell("## My part\n\n- (a) One\n- (b) Two\n- (c) Three\n- (d) *Four*"),
        new_code_cell('predict(\n    "pick",\n    "d",\n)'),
        new_code_cell('given = 7\nboth = [1, 2]\ndisplay(check("pair", both))\ncheck("term", ...)'),
        new_code_cell('record("secret", ...)', outputs=[new_output("stream", text="98765.4")]),
    ]
    notebook = new_notebook(cells=cells, metadata={"authors": [{"name": "98765.4"}]})
    nbformat.write(notebook, course / f"{NAME}.ipynb")
    result = build(site, "--lessons", course, "--trust")
    assert result.stderr == ""
    return site, result.stdout


@pytest.fixture
def lesson_page(page, built):
    open_page(page, built[0] / "index.html")
    page.get_by_role("link", name=NAME).click()
    expect(page.get_by_role("slider")).to_be_enabled()
    return page


def test_text_that_looks_like_markup_stays_text(lesson_page):
    assert lesson_page.title() == f"{NAME} · RBF Lab"
    assert (
        lesson_page.locator("b[x], i").count() == 0 and lesson_page.locator("script").count() == 1
    )
    for part in (
        "summary",
        "label >> nth=0",
        "option >> nth=0",
        ".other",
        ".rbf-moving svg",
        ".titles",
    ):
        assert ODD in lesson_page.locator(part).text_content(), part
    expect(lesson_page.get_by_role("img", name=ODD)).to_be_visible()
    assert lesson_page.locator(".rbf-fixed").evaluate(
        "img => img.decode().then(() => img.naturalWidth)"
    )


def test_what_a_function_prints_or_raises_follows_its_controls(lesson_page):
    figure, slider = lesson_page.locator("figure"), lesson_page.get_by_role("slider")
    slider.press("ArrowLeft")
    assert "share 6" in figure.inner_text() and "share 3" not in lesson_page.inner_text("main")
    slider.press("ArrowLeft")
    expect(figure.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    slider.press("End")
    expect(figure.get_by_role("alert")).to_be_empty()
    assert lesson_page.locator("img[src^='data:image/png']").count() == 0  # no still is left


def test_own_questions_work_and_start_blank(lesson_page):
    code = " ".join(lesson_page.locator("main > .highlight").all_inner_texts())
    assert "given = 7" in code and "both" not in code and "pick" not in code
    lesson_page.get_by_role("button", name="(d) Four").click()
    for box, typed in zip(
        lesson_page.get_by_role("textbox").all(), ["(1; 2)", "BREITE"], strict=True
    ):
        box.fill(typed)
        box.press("Enter")
    replies = [reply.strip() for reply in lesson_page.locator(".reply").all_inner_texts()]
    assert replies == ["You were right. Because.", "✓ Correct.", "✓ Correct."]
    lesson_page.get_by_role("link", name="Down", exact=True).click()
    expect(lesson_page.locator(":target")).to_have_text("My part")


def test_what_a_page_cannot_hold_is_said_and_what_is_private_is_left_out(lesson_page, built):
    site, said = built
    for words in "Shift+Enter", "picture is missing", "\\R", "ZeroDivisionError", "mindful":
        assert words in said
    text = lesson_page.inner_text("main")
    assert "plays only in the notebook" in text and "kept for marking" in text
    assert "Only in the notebook" not in text and "mindful" not in text
    assert not [file for file in site.rglob("*.*") if b"98765.4" in file.read_bytes()]
