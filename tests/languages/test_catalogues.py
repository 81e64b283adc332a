"""Each message is translated, with the numbers, formulas, code and links of its English."""

import ast
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from rbf_lab.jupyter.page import markdown
from rbf_lab.languages.catalogue import HERE, LANGUAGES, read, speaking
from rbf_lab.languages.cells import translated
from tools.catalogues import english, update

pytestmark = pytest.mark.parametrize("language", LANGUAGES[1:])
FORMULA = r"\$\$[^$]+\$\$|\$[^$]+\$"


def differing(language, trait):
    entries = [e for e in read(language) if e.id and e.string and not e.fuzzy]
    return "\n".join(
        f"{e.id[:70]!r}: {trait(e.id)}, but {trait(e.string)}"
        for e in entries
        if trait(e.id) != trait(e.string)
    )


def test_no_english_is_new_or_has_changed_since_it_was_translated(language):
    catalogue, template = read(language), english()

    def is_done(message):
        entry = catalogue.get(message.id, message.context)
        return entry and entry.string and not entry.fuzzy and entry.locations == message.locations

    lacking = [f"{m.locations[0][0]}: {m.id!r}" for m in template if m.id and not is_done(m)]
    unused = [e.id for e in catalogue if e.id and not template.get(e.id, e.context)]
    assert not lacking + unused, "\n".join(["Run python -m tools.catalogues", *lacking, *unused])


def test_the_fields_are_the_same(language):
    def fields(text):
        parts = Formatter().parse(re.sub(FORMULA, "", text))
        return sorted({name for _, name, _, _ in parts if name is not None})

    assert not (found := differing(language, fields)), found


def test_the_formulas_are_the_same_apart_from_their_words(language):
    def formulas(text):
        return sorted({re.sub(r"\\text\{[^}]*\}", "", f) for f in re.findall(FORMULA, text)})

    assert not (found := differing(language, formulas)), found


def test_the_numbers_are_the_same_and_keep_their_point(language):
    def numbers(text):
        whole = re.sub(r"(?<![\d.])(\d{1,3})[, \xa0](\d{3})\b", r"\1\2", re.sub(FORMULA, "", text))
        return sorted({*re.findall(r"[−+]?\d+(?:\.\d+)?", whole)})

    assert not (found := differing(language, numbers)), found


def test_the_links_and_the_markup_are_the_same(language):
    def frame(text):
        html = markdown(text, {}, str)
        stray = re.sub(r"(?s)<(code|math).*?</\1>", "", html).count("*")
        return re.findall(r'<(h\d|li|p|tr|td)\b|href="(.*?)"', html), stray

    assert not (found := differing(language, frame)), found


def test_the_code_that_a_sentence_quotes_is_the_same(language):
    def is_code(text):
        try:
            return bool(ast.parse(text)) and text not in ('"under-fitting"', '"good"')  # answers
        except SyntaxError:
            return False

    with speaking(language):
        lost = [
            (code, entry.id[:70])
            for entry in read(language)
            for code in filter(is_code, re.findall(r"`([^`]+)`", entry.id))
            if entry.string and f"`{translated(code, 'code')}`" not in entry.string
        ]
        lost += [
            (keyword, entry.id[:70])
            for entry in read(language)
            for keyword in re.findall(r'\b[a-z]+=(?:True|False|"\w+"|\[)', entry.id)
            if entry.string and keyword not in entry.string
        ]
    assert not lost, "\n".join(map(str, lost))


def test_updating_a_current_catalogue_marks_nothing(language, tmp_path):
    path = HERE / f"{language}.po"
    with path.open("rb") as file:
        update(tmp_path / "again.po", read_po(file))

    def flags(file):
        return re.findall("^#,.*", file.read_text("utf-8"), re.M)

    assert flags(tmp_path / "again.po") == flags(path) == []
