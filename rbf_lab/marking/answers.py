"""Cut a hand-in into its answers, as HTML for the marker's page."""

import re
from dataclasses import dataclass, replace
from html import escape

from rbf_lab.datasets.tables import html_text
from rbf_lab.jupyter.cells import figure_name, heading
from rbf_lab.marking.hand_ins import Code, HandIn, Text
from rbf_lab.marking.replies import PARTICULARS, Reply, ids_in
from rbf_lab.marking.task_numbers import SUMMARY
from rbf_lab.marking.wordings import our_headings, words

_MOST_PRINTED = 2000  # characters of one cell's output


@dataclass(frozen=True)
class Answer:
    place: int  # the cell's, in its notebook
    key: str  # the same in every student's copy
    question: str
    html: str
    is_written: bool = False


def answers_in(hand_in: HandIn, replies: dict[str, Reply]) -> list[Answer]:
    """All that follows a cell with the tag `question`, and each reply or figure elsewhere."""
    answers: list[Answer] = []
    is_open = False
    for place, cell in enumerate(hand_in.cells):
        if isinstance(cell, Text) and cell.is_question:
            question, is_open = cell.html(), True
            start = re.split(r"</(?:h\d|p)>", question)[0]  # a student may write below that
            key = words(our_headings().get(cell.heading, start))
            answers.append(Answer(place, key, question, "", is_written=True))
        elif isinstance(cell, Text) and cell.heading in our_headings():
            is_open = False  # any other heading may be part of the student's answer
        elif is_open:
            more = cell.html().strip() if isinstance(cell, Text) else _outputs(cell, replies)
            answers[-1] = replace(answers[-1], html=answers[-1].html + more)
        elif isinstance(cell, Code):
            answers += _alone(place, cell, hand_in.cells[place - 1], replies)
    return answers


def _alone(place: int, cell: Code, above: Text | Code, replies: dict[str, Reply]) -> list[Answer]:
    """The cell's figure, or its predictions and exercises, which the text above it asks."""
    if cell.pictures:
        title = heading(cell.source) or f"The figure in cell {place + 1}"
        return [
            Answer(
                place,
                figure_name(cell.source) or title,
                f"<h3>{escape(title)}</h3>",
                _pictures(cell),
            )
        ]
    names = [name for name in ids_in(cell) if name not in PARTICULARS]
    question = above.html() if names and isinstance(above, Text) else ""
    return [Answer(place, n, f"<h3>{escape(n)}</h3>{question}", _reply(replies[n])) for n in names]


def _outputs(cell: Code, replies: dict[str, Reply]) -> str:
    is_work = not (cell.pictures or ids_in(cell))  # a cell in which the student worked or wrote
    printed = "\n".join([*[cell.source] * is_work, *cell.printed]).strip()
    shown = html_text(printed[:_MOST_PRINTED] + "…" * (len(printed) > _MOST_PRINTED))
    names = [*ids_in(cell), *["task-spread"] * bool(SUMMARY.search(printed))]
    given = "".join(_reply(replies[name]) for name in names if name in replies)
    return shown * bool(printed) + _pictures(cell) + given


def _pictures(cell: Code) -> str:
    alt = escape(heading(cell.source))
    return "".join(f'<img src="{escape(p)}" alt="{alt}" loading="lazy">' for p in cell.pictures)


def _reply(reply: Reply) -> str:
    if reply.given is None:
        return f'<p class="blank">{escape(reply.id)}: no answer</p>'
    kind, sign = {True: ("right", " ✓"), False: ("wrong", " ✗"), None: ("", "")}[reply.right]
    key = f" (key: {escape(_short(reply.key))})" * (reply.right is False and reply.key is not None)
    return (
        f'<p class="{kind}">{escape(reply.id)}: <b>{escape(_short(reply.given))}</b>{key}{sign}</p>'
    )


def _short(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_short, value))}]"
    return f"{value:.4g}" if isinstance(value, float) else repr(value)
