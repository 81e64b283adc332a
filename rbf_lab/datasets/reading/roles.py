"""Decide which columns are targets, which are inputs, and which are left out."""

import re
from itertools import islice

import numpy as np

from rbf_lab.datasets.data import FEWEST_ROWS
from rbf_lab.datasets.reading.cells import is_value
from rbf_lab.datasets.reading.choices import ask, find, listed
from rbf_lab.datasets.reading.columns import Columns
from rbf_lab.datasets.reading.leaks import counts_up
from rbf_lab.datasets.reading.table import REPEATED, brief
from rbf_lab.languages.catalogue import _

ID = re.compile(r"(.*[ _.-])?(?i:id)|.*[a-z]I[Dd]|(?i:unnamed: 0|rownames)|№ п/п|[序编学]号")
# These may also name a measurement, such as the gas NO, so the values must agree.
NUMBERING = re.compile(
    r"(.*[ _])?(no|nr|num|number|#|№|номер)\.?|index|row|sample|run|trial|case|obs(ervation)?"
    r"|subject|patient|student|specimen|образец|опыт|样本|样品",
    re.I,
)
COMMENT = re.compile(r"(comment|note|remark)s?|примечани[ея]|комментари[йи]|备注", re.I)


def reason_to_skip(columns: Columns, j: int) -> str:
    """Why a column is neither an input nor the target unless the user says so; "" if it may be."""
    name, filled = columns.names[j], len(columns.filled(j))
    if COMMENT.fullmatch(name):
        return _("remarks")
    if (
        len(columns.names) == 2
        and not j
        and columns.kind(0) != "words"
        and not _holds_classes(columns, 1)
    ):
        return ""  # the steps of a series, whatever their name
    if len(columns.names) > 1 and _is_index(columns, j):
        return _("an index")
    few = FEWEST_ROWS if columns.kind(j) == "words" else 3
    stray = 0 < filled < min(few, columns.rows / 2) and len(columns.names) > 2
    return _("mostly empty") * stray


def _is_index(columns: Columns, j: int) -> bool:
    name = columns.names[j]
    sure = bool(ID.fullmatch(name)) or name == "column 1"
    if not sure and not NUMBERING.fullmatch(name):
        return False
    if columns.kind(j) != "numbers":
        return bool(ID.fullmatch(name))
    if not all(map(is_value, columns.filled(j))):  # such as 1a, 1b, 2a
        return True
    values = columns.numbers(j)
    if np.mean(values % 1 > 0) > 0.3:  # Id is also a current
        return False
    whole = np.unique(values[values % 1 == 0])
    each_its_own = len(whole) >= 0.6 * columns.different_rows and counts_up(whole)
    return sure or each_its_own or bool(np.sum(np.diff(values) == 1) > len(values) / 2)


def _holds_classes(columns: Columns, j: int) -> bool:
    """Whether a column has a few words or codes, each many times."""
    different = set(filled := columns.filled(j))
    if not 1 < len(different) <= len(filled) / 3:
        return False
    coded = len(different) == 2 or all(re.fullmatch(r"\d(\.0)?", cell) for cell in different)
    return columns.kind(j) == "words" or (columns.kind(j) == "numbers" and coded)


def choose_targets(columns: Columns) -> list[int]:
    """The columns that the user or the source names, or else the last that could be one."""
    names, choices = columns.names, columns.choices
    wanted = columns.table.targets if choices.target is None else choices.target
    if wanted is not None:
        return find(names, listed(wanted) or "")
    taken = [] if choices.inputs is None else find(names, choices.inputs)
    usable = [j for j in range(len(names)) if j not in taken and not reason_to_skip(columns, j)]
    if not usable:
        raise ValueError(
            _(
                'No column is left to predict. Name one with target="...": {names}.',
                names=brief(names),
            )
        )
    *others, last = usable
    if others and (doubt := _doubt_as_target(columns, last)):
        twin = REPEATED.sub("", names[last])
        other = names[others[-1]] if twin == names[last] else twin
        readings = [
            (names[last], _("it is")),
            (other, _("{other} is; or name any other column", other=other)),
        ]
        raise ask(
            _("The last column, {name}, {doubt}. Is it the target?", name=names[last], doubt=doubt),
            "target",
            readings,
        )
    # Many public data sets begin with the class.
    first, classes = usable[0], (j for j in usable if _holds_classes(columns, j))
    if len(usable) > 2 and columns.rows >= FEWEST_ROWS and [*islice(classes, 2)] == [first]:
        readings = [
            (names[j], _("{name} is to be predicted", name=names[j])) for j in (first, last)
        ]
        doubt = _("Column {name} may hold classes, but it is not the last.", name=names[first])
        raise ask(doubt, "target", readings)
    return [last]


def _doubt_as_target(columns: Columns, j: int) -> str:
    kind, filled, rows = columns.kind(j), columns.filled(j), columns.rows
    if kind == "dates":
        return _("holds dates")
    if len(columns.names) < 3:
        return ""
    if kind == "empty":
        return _("is empty (if it has formulas, open the file in Excel and save it again)")
    if REPEATED.search(columns.names[j]):
        return _("has the name of an earlier one")
    if rows >= FEWEST_ROWS:
        if 4 * len(filled) < 3 * rows:
            return _("is filled in only {count:,} of {rows:,} rows", count=len(filled), rows=rows)
        if kind == "words" and 2 * len(set(filled)) > columns.different_rows >= FEWEST_ROWS:
            return _("has another text in most rows")
        if all(map(str.isdigit, filled)) and len(set(filled)) >= 0.9 * columns.different_rows:
            return _("counts the rows") * counts_up(np.unique(np.array(filled, float)))
    return ""


def choose_inputs(columns: Columns, targets: list[int]) -> tuple[list[int], dict[int, str]]:
    """The inputs, and the reason for leaving out each other column."""
    names, wanted = columns.names, columns.choices.inputs
    others = [j for j in range(len(names)) if j not in targets]
    if wanted is not None:
        inputs = find(names, wanted)
        if both := [names[j] for j in inputs if j in targets]:
            raise ValueError(
                _("{name} is both an input and a target. Take it out of one list.", name=both[0])
            )
        if words := [names[j] for j in inputs if columns.kind(j) == "words"]:
            raise ValueError(
                _(
                    "Column {name} holds words, and an input must hold numbers or dates. Leave "
                    "it out, or make a column of 0 and 1 for each of its words.",
                    name=words[0],
                )
            )
        return inputs, {j: _("not chosen") for j in others if j not in inputs}

    def reason(j: int) -> str:
        if columns.table.inputs is not None and names[j] not in columns.table.inputs:
            return _("not chosen")
        sparse = 2 * len(columns.filled(j)) < min(len(columns.filled(k)) for k in targets)
        text = columns.kind(j) in ("words", "empty")
        return reason_to_skip(columns, j) or _("no numbers") * text or _("mostly empty") * sparse

    reasons = {j: why for j in others if (why := reason(j))}
    inputs = [j for j in others if j not in reasons]
    if not inputs and {*reasons.values()} - {_("remarks")}:
        unused = brief([f"{names[j]} ({reasons[j]})" for j in others])
        raise ValueError(
            _(
                "No column is left as an input: {unused}. If the target is not the last column, "
                'name it with target="...". To use a column all the same, add inputs=["..."]. To '
                "read the target as a series, add inputs=[].",
                unused=unused,
            )
        )
    return inputs, reasons
