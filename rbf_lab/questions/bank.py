"""Read questions from TOML: ours, and a lecturer's own."""

import math
import re
import tomllib
from pathlib import Path
from typing import Any

from rbf_lab.questions.functions import FUNCTIONS
from rbf_lab.questions.question import LETTERS, Question

OWN = "questions.toml"
_MOST_BYTES = 1_000_000
_KEYS = ("answer", "why", "choices", "tolerance", "also", "mistakes")
_MISTAKES = 'Write mistakes = [{ answer = 2, why = "..." }].'


def with_own(folder: Path) -> dict[str, Question]:
    """Our questions and the folder's, which win: a later release may bring an id that they use."""
    path = folder.absolute() / OWN
    return OURS | read(path) if path.exists() else OURS


def read(path: Path) -> dict[str, Question]:
    """The questions of one file, by id. A mistake in it is reported with its place."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise ValueError(f"{path} is over the limit of 1 MB. Split the course into folders.")
        text = path.read_text("utf-8-sig")
        tables = tomllib.loads(text)
    except OSError as error:
        raise ValueError(f"{path} cannot be read ({error.strerror}). Check the file.") from None
    except UnicodeError:
        raise ValueError(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(
            f"{path}: {error}. Check that:\n"
            "- each [id] stands once, and has only Latin letters, digits and hyphens;\n"
            "- numbers are written as 0.5, and not as .5, 0,5 or 1/2;\n"
            "- text is in straight quotes, or in '''three''' for a backslash or several lines;\n"
            "- a comma follows each of the mistakes, and pasted lines have only plain spaces."
        ) from None
    questions = {}
    for name, table in tables.items():
        try:
            questions[name] = _question(table)
        except ValueError as error:
            start = re.search(rf"""^[ \t]*\[*\s*["']?{re.escape(name)}["']?\s*[].=]""", text, re.M)
            line = text.count("\n", 0, start.start() if start else 0) + 1
            raise ValueError(f"{path}, in [{name}], which starts on line {line}: {error}") from None
    return questions


def _question(table: Any) -> Question:
    entry = _entry(
        table, _KEYS, "Start each question with its id in one pair of brackets, as in [my-id]."
    )
    mistakes = [_entry(m, ("answer", "why"), _MISTAKES) for m in _list(entry, "mistakes")]
    entry["mistakes"] = [(mistake.get("why"), mistake["answer"]) for mistake in mistakes]
    question = Question(**entry)
    for answer in question.answer, *_list(entry, "also"), *(m["answer"] for m in mistakes):
        _check_answer(answer)
    for why in question.why, *(why for why, _ in question.mistakes):
        if not isinstance(why, str):
            raise ValueError('A why is missing, or is not text. Write why = "...".')
        if re.search(r"[\b\t\f\r]|\n(u|eq|abla)\b", why):  # from \beta, \text, \frac, \rho, \nu
            raise ValueError(
                "A why holds a tab, or a backslash in double quotes has spoiled its formula. "
                "Write why = '''...''', with no tab."
            )
    if not (
        question.tolerance is None or _is_number(question.tolerance) and question.tolerance >= 0
    ):
        raise ValueError("The tolerance must be a number from 0 up, as in tolerance = 0.05.")
    if type(question.choices) is not int or not 2 <= question.choices <= len(LETTERS):
        raise ValueError(f"choices is how many there are, from 2 to {len(LETTERS)}.")
    if right := [wrong for _, wrong in question.mistakes if question.accepts(wrong)]:
        raise ValueError(f"The mistake {right[0]!r} counts as right. Change it, or the tolerance.")
    return question


def _entry(table: Any, keys: tuple[str, ...], remedy: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(remedy)
    entry = {key.lower(): value for key, value in table.items()}
    if unknown := [key for key in entry if key not in keys]:
        if isinstance(entry[unknown[0]], dict):
            raise ValueError("An id cannot hold a point. Write a hyphen there.")
        raise ValueError(f"There is no key {unknown[0]!r}. The keys are {', '.join(keys)}.")
    if len(entry) < len(table):
        raise ValueError("A key stands twice, in different letter case. Remove one.")
    if "answer" not in entry:
        raise ValueError('An answer is missing. Add one, as in answer = "b" or answer = 2.5.')
    return entry


def _list(entry: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(found := entry.get(key, []), list):
        raise ValueError(f"{key} must be a list. Write {key} = [...].")
    return found


def _check_answer(answer: Any) -> None:
    """Words are compared by their letters and digits alone, so "x < 0" would accept "x > 0"."""
    if isinstance(answer, str):
        usable = any(map(str.isalpha, answer)) and not re.search(
            r"[<>=+*/^≤≥≠−×√]|^-|-\W*\d", answer
        )
    else:
        usable = all(map(_is_number, answer if isinstance(answer, list) and answer else [answer]))
    if not usable:
        raise ValueError(
            f"{answer!r} cannot be an answer. Give a word in quotes, or a number or a list of "
            "numbers without them. For a formula, offer choices with predict."
        )


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value)


PREDICTIONS = read(Path(__file__).with_name("predictions.toml"))
EXERCISES = read(Path(__file__).with_name("exercises.toml")) | FUNCTIONS
SHEET = read(Path(__file__).with_name("sheet.toml"))
OURS = PREDICTIONS | EXERCISES | SHEET
