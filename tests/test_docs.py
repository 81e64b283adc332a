import doctest
import json
import re
from pathlib import Path

import pytest

import rbf_core
import rbf_lab
from rbf_lab.course import shipped
from rbf_lab.talk.screens import talk_in

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_examples_run_and_links_lead_somewhere(page):
    for source in blocks(page, "python"):
        exec(source, {})
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_has_every_public_name_and_all_that_the_lessons_import():
    core = re.findall(
        r"^(?:def|class) ([A-Za-z]\w*)", Path(rbf_core.__file__).read_text("utf-8"), re.M
    )
    code = "\n".join(
        "".join(cell["source"]) for nb in shipped("*").values() for cell in nb["cells"]
    )
    imported = " ".join(re.findall(r"from rbf_\S+ import (\([^)]*|.*)", code))
    reference = (ROOT / "docs/reference.md").read_text("utf-8")
    names = {*core, *rbf_lab.__all__, *re.findall(r"\w+", imported)}
    assert [name for name in names if not re.search(rf"`{name}\b", reference)] == []


def test_the_readme_the_plans_and_the_glossary_match_the_lessons():
    texts = {name: json.dumps(nb, ensure_ascii=False) for name, nb in shipped().items()}
    listed = re.findall(r"(\w+\.ipynb)\) \| (\d+)", (ROOT / "README.md").read_text("utf-8"))
    assert [name for name, minutes in listed if f"**{minutes} minutes" in texts[name]] == [*texts]
    plans = (ROOT / "docs/teaching.md").read_text("utf-8")
    named, screens = re.findall(r"\| (\d+)\. (.*?) \|", plans), talk_in(Path()).screens
    assert len(named) == 12 and len(screens) == 16
    assert [name for n, name in named if not screens[int(n) - 1].heading.startswith(name)] == []
    glossary = (ROOT / "docs/glossary.md").read_text("utf-8")
    for term, lesson in re.findall(r"^\| ([^,|]+).* (\d) \|$", glossary, re.M):
        assert term.strip().lower()[:-3] in [*texts.values()][int(lesson)].lower(), term


def test_the_example_of_own_questions_works():
    (text,) = blocks(ROOT / "docs/own-course.md", "toml")
    Path("questions.toml").write_text(text, encoding="utf-8")
    assert rbf_lab.predict("wider", "b").right and rbf_lab.check("bias-at-2", 0.8326 / 2).right
    assert "multiplied" in rbf_lab.check("bias-at-2", 0.8326 * 2).text
