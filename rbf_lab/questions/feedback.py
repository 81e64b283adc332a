"""Answer a student's prediction or exercise, and keep what they gave."""

import html
import reprlib
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np

from rbf_lab.datasets.tables import html_text
from rbf_lab.jupyter.cells import GIVEN
from rbf_lab.languages.catalogue import N_, _
from rbf_lab.questions.bank import OWN, with_own
from rbf_lab.questions.question import LETTERS, Question, as_numbers, letters, numbers_like

_LOOK_ALIKES = str.maketrans("аАбБВьЬсС", "aabbbbbcc")  # from a Cyrillic keyboard
_PYTHON_SLIPS = {
    "bitwise_xor": N_("In Python a power is `**`, not `^`."),
    "core dimension": N_("The shapes do not suit `@`. Try its two sides in the other order."),
    "is ambiguous": N_("`if` takes one value. For a whole array, use `np.where`."),
}
ROUNDED = N_("That is close, but rounded too far. Give three significant digits.")
# The marker finds replies by these four, in exports that hold nothing else.
CORRECT, NOT_YET = N_("Correct."), N_("Not yet.")
PREDICTED, KEPT = N_("You predicted ({choice})."), N_("Kept for marking: {given}")
_BLANK = N_("*Replace the ... with your answer, and press Shift+Enter.*")


@dataclass(frozen=True)
class Feedback:
    """A reply in Markdown. It is an ordinary output, so it is saved with the notebook."""

    text: str
    right: bool = False
    given: Any = None
    asked: tuple[str, str] | None = None  # the function's name, and the question's id

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if not self.asked:
            return {"text/markdown": self.text}
        saved = {"call": self.asked[0], "id": str(self.asked[1]), "given": self.given}
        return {"text/markdown": self.text, GIVEN: saved}

    def __repr__(self) -> str:
        return self.text


def predict(question: str, choice: str = "?") -> Feedback:
    """Commit to "a", "b" or "c". Only then is there an explanation to open."""
    entry = _look_up(question)
    *others, last = offered = list(LETTERS[: entry.choices])
    listed = ", ".join(others) + _(" or ") + last
    if letters(entry.answer) not in offered:
        raise ValueError(
            _(
                "In {own}, the answer of [{question}] is not {listed}. For more choices, add a "
                "line such as choices = 4. For a number or a word, use check in place of predict.",
                own=OWN,
                question=question,
                listed=listed,
            )
        )
    choice = letters(str(choice).translate(_LOOK_ALIKES))
    if choice not in offered:
        text = _('*Replace the ? with {listed}, as in "a", and press Shift+Enter.*', listed=listed)
        if choice == "в":
            text = _("*в looks like b, but it is the third letter. Type a Latin b or c.*")
        return Feedback(text, asked=("predict", question))
    advice = _("Test your guess if you can, then open the explanation.")
    fold = _fold(_("Explanation"), explanation(entry, choice))
    text = f"**{_(PREDICTED, choice=choice)}** {advice}\n\n{fold}"
    return Feedback(text, entry.accepts(choice), choice, ("predict", question))


def explanation(entry: Question, choice: str) -> str:
    """The verdict on a prediction and its reason, in Markdown."""
    right = entry.accepts(choice)
    verdict = (
        _("You were right.")
        if right
        else _("The answer is ({letter}).", letter=letters(entry.answer))
    )
    return " ".join([f"**{verdict}**", *map(_, entry.mistakes_like(choice)), _(entry.why)])


def check(exercise: str, answer: Any) -> Feedback:
    """Say whether `answer` is right, and name the likely mistake if it is not."""
    return replace(reply(_look_up(exercise), answer), asked=("check", exercise))


def record(question: str, answer: Any) -> Feedback:
    """Keep an answer for the marker, and do not say whether it is right."""
    if answer is ... or isinstance(answer, str) and not answer.strip(" ."):
        return Feedback(_(_BLANK), asked=("record", question))
    entry = with_own(Path()).get(question)
    given = _plain(answer)
    slips = _slips_of_shape(answer, entry.answer) if entry else []
    text = "\n\n".join([html_text(_(KEPT, given=given)), *slips])
    return Feedback(text, given=given, asked=("record", question))


def folded(*lines: str) -> Feedback:
    """A result that stays closed until it is clicked, so that it does not spoil a prediction."""
    text = html.escape("\n".join(lines))
    return Feedback(_fold(_("Result"), f"<pre>{text}</pre>"))


def _fold(summary: str, text: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{text}\n\n</details>"


def _look_up(name: str) -> Question:
    if name not in (questions := with_own(Path())):
        near = get_close_matches(str(name), questions, 1)
        sentences = [
            _("There is no question {name!r}.", name=name),
            *(_("Did you mean {name!r}?", name=other) for other in near),
            _(
                "Keep the name that the lesson gave it. A lecturer's own question must stand in "
                "{path}.",
                path=Path(OWN).absolute(),
            ),
            _("There is no such file.") * (not Path(OWN).exists()),
        ]
        raise ValueError(" ".join(sentences).strip())
    return questions[name]


def not_yet(reason: str, given: Any = None) -> Feedback:
    """The reply to a wrong answer."""
    return Feedback(f"✗ **{_(NOT_YET)}** {reason}", given=given)


def reply(task: Question, answer: Any) -> Feedback:
    """What to say to an answer to an exercise."""
    if answer is ...:
        return Feedback(_(_BLANK))
    if task.arguments and not callable(answer):
        return not_yet(_("Give the function itself: its name, with no brackets."), "no function")
    try:
        value = task.value_of(answer)
    except Exception as error:
        tip = next((tip for sign, tip in _PYTHON_SLIPS.items() if sign in str(error)), "")
        stopped = _("Your function stopped with `{error!r}`.", error=error)
        return not_yet(f"{stopped} {_(tip)}", type(error).__name__)
    if value is ...:
        return Feedback(_(_BLANK))
    given = _plain(value)
    if value is None:
        return not_yet(_("Your answer is None. Does your function lack `return`?"), given)
    if task.accepts(value):
        return Feedback(f"✓ **{_(CORRECT)}** {_(task.why)}".strip(), True, given)
    reasons = [*map(_, task.mistakes_like(value)), *_slips_of_shape(value, task.answer)]
    if _is_rounded_too_far(value, task):
        reasons.append(_(ROUNDED))
    return not_yet([*reasons, _("Try again. If there is a hint below, open it.")][0], given)


def _plain(value: Any) -> Any:
    """A value as JSON can hold it: numbers, or else a short text."""
    if isinstance(value, str):
        return value[:200]
    numbers = as_numbers(value)
    if numbers is None or numbers.size > 1000 or not np.isfinite(numbers).all():
        return reprlib.repr(value)
    whole = np.all(numbers == numbers.round()) and np.all(abs(numbers) < 1e15)
    return numbers.astype(int if whole else float).tolist()


def _slips_of_shape(given: Any, wanted: Any) -> list[str]:
    """A reply if numbers are wanted, and `given` is not the right count of them."""
    if callable(wanted) or isinstance(wanted, str) or numbers_like(given, wanted) is not None:
        return []
    form = _("Give one number.")
    if np.ndim(wanted):
        form = _("Give a list of {count} numbers.", count=np.size(wanted))
    return [form + " " + _("Decimals take a point, as in 2.5, and not a comma.")]


def _is_rounded_too_far(given: Any, task: Question) -> bool:
    if not (roundings := task.roundings()) or (values := numbers_like(given, task.answer)) is None:
        return False
    return all(value in rounded for value, rounded in zip(values.flat, roundings))
