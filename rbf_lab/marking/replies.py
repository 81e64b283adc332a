"""Find what a student gave in a cell, and mark it again."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from rbf_lab.languages.catalogue import in_any_language
from rbf_lab.marking.hand_ins import Code
from rbf_lab.questions.feedback import CORRECT, KEPT, NOT_YET, PREDICTED
from rbf_lab.questions.question import Question

PARTICULARS = ("name", "task")  # recorded on the lab sheet, but answers to no question
_CALL = re.compile(r"""(?<![\w.])(?:rbf_lab\.)?(predict|check|record)\(\s*["']([^"'\n]+)["']""")
_BLANK = re.compile(r"""\.\.\.|["']\??["']""")


@dataclass(frozen=True)
class Reply:
    call: str  # predict, check or record
    id: str
    given: Any = None  # None for a blank
    right: bool | None = None  # None if nothing says what is right
    key: Any = None  # what is right
    doubt: str = ""


def ids_in(cell: Code) -> dict[str, str]:
    """The questions that a cell asks, each with the function that asks it."""
    calls = {name: call for call, name in _CALL.findall(re.sub("#.*", "", cell.source))}
    return calls | {saved["id"]: saved["call"] for saved in cell.saved}


def replies_in(cell: Code, questions: dict[str, Question]) -> list[Reply]:
    """A reply for each of them."""
    given = {saved["id"]: saved["given"] for saved in cell.saved}
    replies = [
        _from_data(call, name, given[name], questions)
        if name in given
        else _from_words(call, name, cell, questions)
        for name, call in ids_in(cell).items()
    ]
    if _BLANK.search(cell.source):
        return replies
    return [r if r.given is not None else replace(r, doubt="not run, or failed") for r in replies]


def _from_data(call: str, name: str, given: Any, questions: dict[str, Question]) -> Reply:
    if (question := questions.get(name)) is None:
        return Reply(call, name, given)
    right = given is not None and question.accepts(given)
    return Reply(call, name, given, right, None if question.arguments else question.answer)


def _from_words(call: str, name: str, cell: Code, questions: dict[str, Question]) -> Reply:
    """Jupyter's own export, and the notebooks of 1.0.0, hold only the words of a reply."""
    words = " ".join(cell.printed)
    if said := re.search(rf"{in_any_language(PREDICTED)}(\w)|{in_any_language(KEPT)}(.*)", words):
        given = said[1] or said[2]
        with suppress(ValueError):
            given = json.loads(given)
        return _from_data(call, name, given, questions)
    if verdict := re.search(
        rf"(✓ \W*{in_any_language(CORRECT)})|✗ \W*{in_any_language(NOT_YET)}", words
    ):
        return Reply(call, name, "not saved", bool(verdict[1]), doubt="verdict taken on trust")
    return Reply(call, name)
