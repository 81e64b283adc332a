"""Bring the catalogues up to date with the English: python -m tools.catalogues"""

import ast
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from babel import localedata
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from rbf_lab.course import shipped
from rbf_lab.languages.catalogue import HERE, LANGUAGES, read
from rbf_lab.languages.cells import translated
from rbf_lab.questions.bank import OURS
from rbf_lab.web.sources import EDITION, MEANING, reworded

ROOT = Path(__file__).parents[1]
_CALL = re.compile(r"""\b_\(\s*"((?:[^"\\]|\\.)*)\"""")  # in a script or a template

Found = Iterator[tuple[str, str | None]]  # messages, each with its context


def english() -> Catalog:
    """Every message, in the order in which a reader meets it, with the files that hold it."""
    template = Catalog(project="RBF Lab")
    for file, found in _sources():
        for message, context in found:
            if message:
                template.add(message, locations=[(file, None)], context=context)  # type: ignore[list-item]
    return template


def _sources() -> Iterator[tuple[str, Found]]:
    lessons = shipped("*")
    for name, notebook in lessons.items():
        for cell in notebook["cells"]:
            source, kind = "".join(cell["source"]), cell["cell_type"]
            yield f"notebooks/{name}", _in_cell(source, kind)
            if kind == "code":
                yield f"notebooks/{name}", _replies(source)
                yield f"notebooks/{name}", _controls(source)
            if name != "lab_sheet.ipynb":
                known = {*_in_cell(source, kind), *_replies(source)}
                paged = [*_in_cell(reworded(source), kind)]
                paged += [(reworded(reply), None) for reply, _ in _replies(source)]
                yield "rbf_lab/web/edition.toml", (m for m in paged if m not in known)
    yield "rbf_lab/web/edition.toml", _edition()
    glossary = (ROOT / "docs/glossary.md").read_text("utf-8")
    yield "docs/glossary.md", ((meaning, None) for meaning in MEANING.findall(glossary))
    yield "data/README.md", _in_cell((ROOT / "data/README.md").read_text("utf-8"), "markdown")
    for file in "data/enso.csv", "data/penguins.csv":
        header = (ROOT / file).read_text("utf-8").partition("\n")[0]
        yield file, ((column, "column") for column in header.split(","))
    for path in sorted((ROOT / "rbf_lab").rglob("*.*")):
        yield path.relative_to(ROOT).as_posix(), _in_code(path)


def _in_cell(source: str, kind: str) -> Found:
    found: list[tuple[str, str | None]] = []

    def note(message: str, context: str | None) -> str:
        found.append((message, context))
        return message

    translated(source, kind, note)
    return iter(found)


def _replies(source: str) -> Found:
    for name in re.findall(r'^(?:predict|check)\("(.+?)"', source, re.M):
        yield from ((why, None) for why in [OURS[name].why, *(w for w, _ in OURS[name].mistakes)])


def _controls(source: str) -> Found:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "live":
            names = (keyword.arg for keyword in node.keywords)
            yield from ((name, "description") for name in names if name and len(name) > 2)


def _edition() -> Found:
    for part in "opening", "caption":
        yield from _in_cell(EDITION["front"][part], "markdown")
    for controls in EDITION["figures"].values():
        for control in controls.values():
            yield from ((label, None) for label in control.get("points", []))


def _in_code(path: Path) -> Found:
    if path.suffix == ".py":
        calls = extract_from_file("python", path, {"_": None, "N_": None})
        yield from ((str(message), None) for _, message, *_ in calls)
    elif path.suffix in (".js", ".j2"):
        yield from ((message, None) for message in _CALL.findall(path.read_text("utf-8")))


def update(path: Path, catalogue: Catalog) -> None:
    """A changed message keeps its old translation, marked as fuzzy, with the old English."""
    catalogue.update(english(), update_creation_date=False)
    for entry in catalogue:
        entry.flags -= {"python-format", "python-brace-format"}  # guessed from any % or {
    with path.open("wb") as file:
        write_po(file, catalogue, 100, ignore_obsolete=True, include_previous=True)
    print(f"{path.name}: {sum(e.fuzzy or not e.string for e in catalogue if e.id)} to translate")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("locale", nargs="?", help="of a language to add, such as de_DE")
    if locale := parser.parse_args().locale:
        if not (re.fullmatch("[a-z]+_[A-Z]+", locale) and localedata.exists(code := locale[:-3])):
            parser.error("give a language and its country, such as de_DE")
        if code in LANGUAGES:
            parser.error(f"the course is in {code} already")
        about = "# RBF Lab's words in one language. docs/languages.md says how to correct them."
        new = Catalog(locale, header_comment=about, project="RBF Lab", version="1", fuzzy=False)
        update(HERE / f"{code}.po", new)
    for language in LANGUAGES[1:]:
        update(HERE / f"{language}.po", read(language))
