"""A question as data for a page. Each reply is made by the code that answers in a notebook."""

import ast
import re
from typing import Any

import numpy as np
from nbformat import NotebookNode

from rbf_lab.jupyter.cells import GIVEN
from rbf_lab.languages.catalogue import N_, _
from rbf_lab.questions.feedback import ROUNDED, explanation, not_yet, reply
from rbf_lab.questions.question import LETTERS, Question, allowance, letters
from rbf_lab.web.sources import EDITION, reworded

QUESTION = "application/vnd.rbf-lab.question+json"
_CHOICE = re.compile(r"^[-*+] +\**\(([a-f])\)(?:\*\*)? *(.*)\n?", re.M)
_CHOICES = re.compile(rf"(?:{_CHOICE.pattern})+\s*\Z", re.M)
_CHECK = re.compile(r"""^check\(["'](.+?)["'], .+\)$\n?""", re.M)


def put_questions(name: str, notebook: NotebookNode, bank: dict[str, Question]) -> None:
    """Put each question where its reply was, and take its call out of the code."""
    for above, cell in zip([None, *notebook.cells], notebook.cells):
        if cell.cell_type == "markdown":
            cell.source = _CHECK.sub(lambda call: _result(bank.get(call[1])), cell.source)
        kinds = set()
        for output in cell.get("outputs", []):
            if not (asked := output.get("data", {}).get(GIVEN)):
                continue
            task = bank.get(asked.id) if asked.given is not None else None
            if asked.call == "record" and task and task.accepts(asked.given):
                raise ValueError(
                    f'In {name}, record("{asked.id}", ...) holds its right answer, and readers '
                    "can download the notebook. Put ... in the answer's place."
                )
            output.data = {QUESTION: {"id": asked.id} | _about(asked, bank, above)}
            kinds.add(output.data[QUESTION].kind)
        if kinds:
            cell.source = _setting(cell.source, keep_blanks="code" in kinds)


def _about(asked: Any, bank: dict[str, Question], above: NotebookNode | None) -> dict[str, Any]:
    if asked.call == "record":
        return {"kind": "marked"}  # its answer must not be published
    task = bank[asked.id]
    if asked.call == "predict":
        texts = _take_choices(above)
        offered = sorted({*texts, letters(task.answer)}) if texts else LETTERS[: task.choices]
        choices = [
            {"letter": x, "text": texts.get(x, ""), "reply": reworded(explanation(task, x))}
            for x in offered
        ]
        return {"kind": "prediction", "choices": choices}
    if task.arguments or asked.id in EDITION["on_code"]:
        return {"kind": "code"}
    numbers = (
        _("{count} numbers, with commas", count=np.size(task.answer))
        if np.size(task.answer) > 1
        else ""
    )
    form = _("the term alone") if isinstance(task.answer, str) else numbers or _("a number")
    return {"kind": "value", "form": form, "cases": _cases(task)}


def _cases(task: Question) -> list[dict[str, Any]]:
    """The first case that an answer fits gives its reply; questions.js compares.

    A case has a `word`; or for each number the `values` that it must be near, `within` so much;
    or only a `count` of numbers; or asks for `any_numbers`. The last takes anything.
    """
    found: list[dict[str, Any]] = []

    def add(text: str, **fits: Any) -> None:
        found.append({"fits": fits, "reply": reworded(text)})

    for answer in task.answer, *task.also, *(wrong for _why, wrong in task.mistakes):
        if isinstance(answer, str):
            add(reply(task, answer).text, word=letters(answer))
        else:
            values = np.reshape(answer, (-1, 1)).tolist()
            within = np.broadcast_to(allowance(answer, task.tolerance), len(values)).tolist()
            add(reply(task, answer).text, values=values, within=within)
    if isinstance(task.answer, str):
        add(reply(task, "?").text)
        return found
    if roundings := task.roundings():
        add(not_yet(_(ROUNDED)).text, values=roundings, within=[0] * len(roundings))
    count = int(np.size(task.answer))
    add(reply(task, [np.inf] * count).text, count=count)
    add(reply(task, [np.inf] * (count + 1)).text, any_numbers=True)
    add(_("*This page reads only numbers, such as 2.5 or 1/8. Work powers out; leave words out.*"))
    return found


def _take_choices(cell: NotebookNode | None) -> dict[str, str]:
    """A list of choices at the end of the text above becomes the buttons."""
    if not (cell and cell.cell_type == "markdown" and (listed := _CHOICES.search(cell.source))):
        return {}
    cell.source = cell.source[: listed.start()]
    return dict(_CHOICE.findall(listed[0]))


def _setting(source: str, keep_blanks: bool) -> str:
    """The code that sets a question up. The page's box stands for the call, and for its answer."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # it has a line for IPython
        return ""
    lines = dict(enumerate(source.splitlines(), 1))
    answers = {ast.unparse(a) for s in statements for call in _asking(s) for a in call.args[1:]}
    for statement in statements:
        makes = {ast.unparse(target) for target in getattr(statement, "targets", [])}
        if _asking(statement) or (makes & answers and not keep_blanks):
            for number in range(statement.lineno, (statement.end_lineno or 0) + 1):
                lines.pop(number, None)
    return "\n".join(lines.values()).strip()


def _asking(statement: ast.stmt) -> list[ast.Call]:
    calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
    asks = re.compile(r"(rbf_lab\.)?(check|predict|record)")
    return [call for call in calls if asks.fullmatch(ast.unparse(call.func))]


def _result(task: Question | None) -> str:
    """A solution cannot be run on a page, so it ends with what it gives."""
    if task is None or task.arguments or isinstance(task.answer, str):
        return ""
    exact = np.ravel(task.answer)
    roundings = ([float(f"{number:.{digits}g}") for number in exact] for digits in range(3, 18))
    shown = next(filter(task.accepts, roundings))  # 17 digits are exact
    line = (
        N_("The answer: {numbers}")
        if shown == exact.tolist()
        else N_("The answer: about {numbers}")
    )
    return f"# {_(line, numbers=', '.join(f'{number:.15g}' for number in shown))}\n"
