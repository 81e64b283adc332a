"""`rbf-lab web`: run the lessons side by side, and write their site."""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from rbf_lab.course import language_of
from rbf_lab.jupyter.cells import has_tag
from rbf_lab.jupyter.files import notebooks_in
from rbf_lab.languages.catalogue import language
from rbf_lab.languages.folders import enter
from rbf_lab.questions.bank import with_own
from rbf_lab.questions.question import Question
from rbf_lab.web import editions, folder, sources
from rbf_lab.web.book import Lesson, bind, page_of
from rbf_lab.web.questions import put_questions
from rbf_lab.web.remarks import remarks
from rbf_lab.web.running import run

_MOST_KERNELS = 4


def web(top: Path, course: Path | None, trusted: bool, asked: str | None) -> None:
    """Build the notebooks of `course`, or else our lessons, into the site at `top`."""
    if named := course:
        course = enter(named, asked, language_of)
        asked = language()  # the course's own, whatever the site has already
        if course != named and not notebooks_in(course):
            raise ValueError(
                f"The notebooks in {named} are in another language, and {course} holds none. "
                f'For copies of ours there: rbf-lab "{named}" --copy-only --language {asked}'
            )
    site = enter(top, asked, editions.language_of)
    if notebooks_in(site):
        raise ValueError(
            f"{site} holds notebooks, and a site needs a folder of its own. "
            f'For a site of those notebooks: rbf-lab web site --lessons "{site}"'
        )
    notebooks = sources.own(course, trusted) if course else sources.ours()
    folder.check(site, ["index.html", *map(page_of, notebooks)])  # before the long wait
    print("Running the lessons, and drawing their figures.", flush=True)
    with TemporaryDirectory() as empty:
        home = course or Path(empty)
        lessons = asyncio.run(_run_all(notebooks, home, with_own(home)))
        files = bind(lessons, home)
    folder.write(site, files)
    editions.link(top)
    for lesson in lessons:
        for remark in remarks(lesson, files[lesson.page].decode()):
            print(f"{lesson.name}: {remark}")
    size = sum(map(len, files.values())) / 1e6
    print(f"The site is ready, and takes {size:.1f} MB. Open {site / 'index.html'}")


async def _run_all(
    notebooks: dict[str, NotebookNode], home: Path, bank: dict[str, Question]
) -> list[Lesson]:
    kernels = asyncio.Semaphore(min(os.cpu_count() or 1, _MOST_KERNELS))
    done: list[str] = []

    async def lesson(name: str, source: NotebookNode) -> Lesson:
        def say(what: str) -> None:
            print(f"[{len(done)} of {len(notebooks)} done] {name}: {what}", flush=True)

        shown = sources.for_a_page(source)
        async with kernels:
            await run(name, shown, home, say)
        put_questions(name, shown, bank)
        shown.cells = [cell for cell in shown.cells if not has_tag(cell, sources.LEFT_OUT)]
        done.append(name)
        say("finished")
        return Lesson(name, source, shown)

    return await asyncio.gather(*(lesson(*entry) for entry in notebooks.items()))
