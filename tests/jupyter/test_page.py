import json
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from rbf_lab.course import shipped
from rbf_lab.jupyter.page import page
from rbf_lab.questions.bank import PREDICTIONS


@pytest.fixture
def made(tmp_path):
    def made(*cells):
        notebook = new_notebook(cells=list(cells))
        return BeautifulSoup(page(notebook, tmp_path / "<i>.ipynb"), "html.parser")

    return made


def shape(math):
    return [(tag.name, tag.attrs.keys() - {"xmlns", "stretchy"}, tag.text) for tag in math(True)]


@pytest.mark.parametrize("name", shipped())
def test_a_lesson_keeps_its_figures_and_folds_and_shows_no_markup(name, made):
    cells = nbformat.reads(json.dumps(shipped()[name]), 4).cells
    soup = made(*cells)
    assert len(soup.select("img[alt*=' ']")) == sum("@live(" in cell.source for cell in cells)
    assert not soup.select("script, link, details[open], [src^=http], a[href$='.ipynb']")
    solutions = [summary.parent.text for summary in soup("summary", string="Solution")]
    assert len(solutions) >= 2 and all("check(" in solution for solution in solutions)
    for code in soup.select("pre, code, style"):
        code.decompose()
    assert not re.search(r"</?\w+>|[$\\]|\*\*", soup.main.text)


def test_every_formula_of_the_course_comes_through_whole(made):
    cells = [c for nb in shipped().values() for c in nb["cells"] if c["cell_type"] == "markdown"]
    texts = ["".join(c["source"]) for c in cells] + [p.why for p in PREDICTIONS.values()]
    formulas = [found for text in texts for found in re.findall(r"(\$\$?)([^$]+)\1", text)]
    modes = {"$": "inline", "$$": "block"}
    direct = "".join(convert(latex, display=modes[mark]) for mark, latex in formulas)
    on_page = made(*map(new_markdown_cell, texts)).select("math")
    assert len(on_page) > 100
    assert [*map(shape, on_page)] == [*map(shape, BeautifulSoup(direct, "html.parser")("math"))]


@pytest.mark.parametrize("name", ["aligned", "gathered", "eqnarray*", "align*"])
def test_a_formula_keeps_its_lines_its_text_and_its_short_bars(name, made):
    body = r"\lVert a \rVert &= b \label{e} \\ c &= \text{if x<a} + 7"
    soup = made(new_markdown_cell(rf"$$\begin{{{name}}}{body}\end{{{name}}}$$ after"))
    assert ["".join(row.text.split()) for row in soup("mtr")] == ["‖a‖=b", "c=ifx<a+7"]
    assert [bar["stretchy"] for bar in soup("mo", string="‖")] == ["false"] * 2


def test_a_students_text_stays_text(made):
    odd = '"><script>alert(1)</script><u onclick="x">'
    picture = {"image/png": odd, "text/plain": odd}
    outputs = [
        new_output("stream", name="stdout", text=odd),
        new_output("error", ename=odd, evalue=odd, traceback=[odd]),
        new_output("execute_result", {"text/plain": odd}),
        new_output("display_data", picture, metadata={"image/png": {"alt": odd, "width": odd}}),
        new_output("display_data", {"image/svg+xml": odd}),
        new_output("display_data", {"text/html": odd, "application/javascript": odd}),
    ]
    folded = new_code_cell(odd, outputs=outputs, metadata={"jupyter": {"source_hidden": True}})
    soup = made(
        folded, nbformat.v4.new_raw_cell(odd), new_markdown_cell(rf"{odd} $\text{{{odd}}}$")
    )
    assert not soup.select("script, [onclick]")
    assert [pre.text.strip() for pre in soup("pre")] == [odd] * 5
    assert soup.summary.text == soup.img["alt"] == odd and soup.title.text == "<i>"


def test_slips_in_an_answer_do_not_stop_the_page(made):
    soup = made(new_markdown_cell(r"$x^$, $a < b$ and ![lost](attachment:lost.png) end"))
    assert soup.main.code.text == "x^" and soup.math.text == "a<b" and "end" in soup.main.text


def test_a_students_pictures_are_inside_the_page(made, tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "my fit=1.png")
    pasted = {"a.png": {"image/png": "AAAA"}}
    text = "![](attachment:a.png) ![](<my fit=1.png>) ![](my%20fit=1.png)"
    sources = [img["src"] for img in made(new_markdown_cell(text, attachments=pasted))("img")]
    assert [source[:26] for source in sources] == [
        f"data:image/png;base64,{start}" for start in ("AAAA", "iVBO", "iVBO")
    ]
