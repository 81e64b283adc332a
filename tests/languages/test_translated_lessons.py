"""A translated notebook is the English one in other words."""

import ast
import re
import warnings
from contextlib import redirect_stdout
from io import StringIO
from itertools import combinations

import matplotlib as mpl
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rbf_lab import check, predict, set_language
from rbf_lab.course import UNCHECKED, shipped
from rbf_lab.figures import svg
from rbf_lab.figures.live import OPEN
from rbf_lab.jupyter.cells import has_tag
from rbf_lab.languages.catalogue import LANGUAGES, _, language, speaking
from rbf_lab.languages.cells import translated
from tests.lessons.looking import ends

ENGLISH = shipped("*")
LETTERS = {"ru": "[а-яё]", "zh": "[一-鿿]"}
every_language = pytest.mark.parametrize("spoken", LANGUAGES[1:])
every_notebook = pytest.mark.parametrize("name", ENGLISH)


@pytest.fixture(autouse=True)
def leave_drawing_to_the_browser(monkeypatch):
    """No result may depend on this machine's fonts, and nothing here looks at a snapshot."""
    monkeypatch.setattr("rbf_lab.figures.live.Still", lambda *_arguments: None)
    with mpl.rc_context({"font.family": "DejaVu Sans"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def in_language(spoken, name):
    with speaking(spoken):
        return shipped("*")[name]


def code_of(cell):
    """A code cell's source, or the solution that a text cell holds."""
    source = "".join(cell["source"])
    fenced = "".join(re.findall(r"(?s)```python\n(.*?)```", source))
    return source if cell["cell_type"] == "code" else fenced


def without_text(code):
    class Blank(ast.NodeTransformer):
        def visit_Constant(self, node):
            return ast.Constant("") if isinstance(node.value, str) else node

        def visit_JoinedStr(self, node):
            fields = (ast.dump(p) for p in node.values if isinstance(p, ast.FormattedValue))
            return ast.Constant(tuple(sorted(fields)))

    return ast.dump(Blank().visit(ast.parse(code)))


def run(notebook, wanted=lambda cell: True):
    """In this process. Gives the figures of the wanted cells, and the replies to the solutions."""
    names, figures, replies = {"__name__": "__main__"}, [], []
    for cell in notebook["cells"]:
        code, start = code_of(cell), len(OPEN)
        if cell["cell_type"] == "code":
            with redirect_stdout(StringIO()):
                exec(code, names)
            figures += OPEN[start:] * wanted(cell)
        elif "check(" in code:
            exec(code, names | {"check": lambda *asked: replies.append(check(*asked))})
    return figures, replies


def settings(figure):
    """Its start, and then each control at each of its ends."""
    yield figure.values
    for name, control in figure.controls.items():
        yield from (figure.values | {name: end} for end in ends(control, figure))


def faults(figure):
    """Which of its texts leave the figure or their panel, and which overlap."""
    fig, texts, found = figure.layers.fig, {}, set()
    for i, ax in enumerate(figure.layers.panels):
        own = [ax.title, ax._left_title, ax.xaxis.label, ax.yaxis.label, *ax.texts]
        ticks = (t for t in ax.get_xticklabels() if re.search(r"[^\W\d]{2}", t.get_text()))
        texts |= {(i, j): t for j, t in enumerate([*own, *ticks]) if t.get_text()}
    artists, boxes = texts | dict(zip(["legend"], fig.legends)), {}
    svg.render(fig, lambda r: boxes.update({k: a.get_window_extent(r) for k, a in artists.items()}))
    for key, box in boxes.items():
        frame = fig.bbox
        if key != "legend" and texts[key].get_style() == "italic":  # a remark
            frame = figure.layers.panels[key[0]].bbox
        if not all(frame.padded(1).contains(*corner) for corner in box.get_points()):
            found.add(key)
    found |= {(a, b) for a, b in combinations(boxes, 2) if boxes[a].overlaps(boxes[b])}
    names = {key: text.get_text() for key, text in texts.items()}
    names["legend"] = [text.get_text() for legend in fig.legends for text in legend.texts]
    return {key: names.get(key) or [names[part] for part in key] for key in found}


def measure_frames(figures):
    """For each setting of each figure: its name, its curves and its misplaced text."""
    frames = []
    for figure in figures:
        for values in settings(figure):
            figure.frame(values)
            curves = [line.get_xydata().copy() for ax in figure.layers.panels for line in ax.lines]
            if "restart" in values:  # that training differs a little between runs
                curves = [len(curve) for curve in curves]
            frames.append((figure.view.name, curves, faults(figure)))
    return frames


def compare(frames, english_frames):
    """The same curves, and no more text out of place than the English has."""
    cramped = {}
    for (name, curves, found), (_name, expected, excused) in zip(
        frames, english_frames, strict=True
    ):
        np.testing.assert_equal(curves, expected, name)
        cramped |= {(name, key): text for key, text in found.items() if key not in excused}
    assert not cramped, "\n".join(f"{name}: {text}" for (name, _key), text in cramped.items())


@every_language
@every_notebook
def test_it_has_the_same_cells_and_the_same_code_apart_from_its_text(spoken, name):
    notebook = in_language(spoken, name)
    assert notebook["metadata"] == ENGLISH[name]["metadata"]
    for cell, english in zip(notebook["cells"], ENGLISH[name]["cells"], strict=True):
        assert [cell[k] == english[k] for k in ("id", "cell_type", "metadata")] == [True] * 3
        assert without_text(code_of(cell)) == without_text(code_of(english))
        assert not cell.get("outputs")
        if cell["cell_type"] == "markdown":
            assert re.search(LETTERS[spoken], "".join(cell["source"]))


@every_notebook
def test_it_runs_its_solutions_are_right_and_its_figures_have_room(name):
    figures, verdicts = run(ENGLISH[name])
    english_frames = measure_frames(figures)
    for spoken in LANGUAGES[1:]:
        figures, replies = run(in_language(spoken, name))
        assert language() == spoken and len(replies) == len(verdicts)
        assert all(reply.right and re.search(LETTERS[spoken], reply.text) for reply in replies)
        compare(measure_frames(figures), english_frames)


@pytest.mark.parametrize("name", [name for name in ENGLISH if "present" in str(ENGLISH[name])])
def test_its_figures_have_room_at_the_projectors_size(name):
    def measure_presented(notebook):
        last = max((i for i, c in enumerate(notebook["cells"]) if has_tag(c, "present")), default=0)
        with mpl.rc_context({"figure.figsize": (7.8, 3.9)}):
            shown = run({"cells": notebook["cells"][: last + 1]}, lambda c: has_tag(c, "present"))
        return measure_frames(shown[0])

    english_frames = measure_presented(ENGLISH[name])
    for spoken in LANGUAGES[1:]:
        compare(measure_presented(in_language(spoken, name)), english_frames)


@every_language
def test_the_first_lesson_alone_says_who_wrote_the_translation(spoken):
    set_language(spoken)
    saying = [name for name, nb in shipped("*").items() if _(UNCHECKED) in nb["cells"][0]["source"]]
    assert saying == ["00_start_here.ipynb"] and _(UNCHECKED) != UNCHECKED


@every_language
def test_every_explanation_is_in_that_language(spoken):
    set_language(spoken)
    asked = re.findall(r'predict\("(.+?)"', str(ENGLISH))
    for text in (predict(name, "a").text for name in asked):
        assert not re.search(r"\b(the|is|and|You)\b", text), text
    assert len(asked) > 30


@pytest.mark.parametrize("spoken", LANGUAGES)
def test_an_answer_in_words_is_understood_in_every_language(spoken):
    set_language(spoken)
    for right in "Over-fitting", "过拟合", "Переобучение", "“过度拟合”":
        assert check("diagnose", right).right
    unknown = check("diagnose", "banana").text
    for offering in LANGUAGES:
        cells = in_language(offering, "05_over_and_underfitting.ipynb")["cells"]
        question = next(a for a, b in zip(cells, cells[1:]) if '"diagnose"' in code_of(b))
        replies = [
            check("diagnose", w) for w in re.findall('`"(.+?)"`', "".join(question["source"]))
        ]
        assert [reply.right for reply in replies] == [True, False, False]
        assert len({unknown, *(reply.text for reply in replies)}) == 4


@given(st.text(st.characters(exclude_characters="{}\0\r", exclude_categories=["Cs"])))
def test_whatever_a_catalogue_says_stays_text(words):
    source = 'def f():\n    """Some words."""\n    return f"the {x} value"  # a comment'
    changed = translated(source, "code", lambda message, _: words + "{0}" * ("{0}" in message))
    assert without_text(changed) == without_text(source)


def test_changed_english_stays_english_and_its_neighbours_are_translated():
    set_language("ru")
    assert translated("## Exercises\n\nNew words.", "markdown") == "## Упражнения\n\nNew words."
    with pytest.raises(ValueError, match="Choose among"):
        set_language("de")
