import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rbf_lab.course import UNCHECKED
from rbf_lab.jupyter.cleaning import cleaner
from rbf_lab.jupyter.page import markdown
from rbf_lab.languages.catalogue import LANGUAGES, _, set_language
from rbf_lab.languages.cells import translated
from rbf_lab.questions.bank import EXERCISES
from rbf_lab.web import sources
from rbf_lab.web.book import Lesson
from rbf_lab.web.formulas import breakable
from rbf_lab.web.remarks import NEEDS_A_KERNEL

CELLS = [cell for notebook in sources.ours().values() for cell in notebook.cells]


def test_every_entry_of_the_edition_still_fits_a_lesson():
    replies = [why for task in EXERCISES.values() for why, _ in task.mistakes]
    text = "\n".join([*(cell.source for cell in CELLS), *replies])
    assert [c for c in sources.EDITION["wording"] if text.count(c["notebook"]) != 1] == []
    for figure, controls in sources.EDITION["figures"].items():
        parameters = re.search(rf"^def {figure}\((.*)\)", text, re.M)[1].split(", ")
        assert controls.keys() <= {*parameters}


def test_a_try_paragraph_names_numbers_for_its_own_section():
    cells = [
        new_markdown_cell("# One\n\nAbout 9."),
        new_code_cell("7"),
        new_markdown_cell("**Try.** Set −1.5, 2-3 or 1e-06.\n\n## Two\n\n**Try.** Press 100."),
        new_code_cell(""),
    ]
    named = sources.named_numbers(new_notebook(cells=cells))
    assert (named[1], named[3]) == ([-1.5, 2, 3, 1e-6], [100])


def test_breaking_a_formula_loses_none_of_it():
    formulas = [found for cell in CELLS for found in re.findall(r"\$\$[^$]+\$\$", cell.source)]
    pieces = []
    for formula in formulas:
        whole = markdown(formula, {}, cleaner(Path()))
        before, after = (BeautifulSoup(html, "html.parser") for html in (whole, breakable(whole)))
        assert before.text == after.text and len(before("mfrac")) == len(after("mfrac"))
        pieces.append(len(after.select(".formula > span > math")))
    assert len(pieces) > 20 and min(pieces) == 1 and max(pieces) > 3


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translations_page_is_the_translation_of_the_english_page(language):
    def filled(text):
        return [line for line in text.splitlines() if line]

    english = {name: sources.for_a_page(notebook) for name, notebook in sources.ours().items()}
    named = {name: sources.named_numbers(page) for name, page in english.items()}
    set_language(language)
    for name, notebook in sources.ours().items():
        page = sources.for_a_page(notebook)
        for cell, original in zip(page.cells, english[name].cells):
            wanted = translated(original.source, original.cell_type)
            assert filled(cell.source.removesuffix(_(UNCHECKED))) == filled(wanted)
            assert cell.cell_type == "code" or not NEEDS_A_KERNEL.search(cell.source)
        assert [*map(set, sources.named_numbers(page))] == [*map(set, named[name])]
        assert Lesson(name, notebook, page).lead.count(" · ") == 1
