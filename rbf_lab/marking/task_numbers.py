"""Hold the numbers of a student's own task against the key."""

import re
from typing import Any

from rbf_lab.datasets.tasks import TASK, task
from rbf_lab.languages.catalogue import in_any_language
from rbf_lab.marking import key
from rbf_lab.questions.question import same
from rbf_lab.study.model import Trainer
from rbf_lab.study.search import hold_back

# The lines are known by their order, so that their words can be in any language.
_NAME, _NUMBER = r"\S.{0,40}?[ \u3000]{2,40}+", r"\d[\d.e+-]*"
SUMMARY = re.compile(
    rf"^{_NAME}{in_any_language(TASK)}(?P<task>\d+)\n(?:.+\n){{1,6}}"
    rf"{_NAME}(?P<method>newrbe?|kmeans), \D*(?P<ridge>{_NUMBER})\n"
    rf"{_NAME}(?P<spread>{_NUMBER}) .*\n(?:.+\n){{2}}{_NAME}MSE (?P<unseen>{_NUMBER})",
    re.M,
)


def against_key(printed: str, recorded: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The table's columns for the task, and remarks. `recorded` holds what the lab sheet kept."""
    number = recorded.get("task") if isinstance(recorded.get("task"), int) else None
    *_, summary = None, *SUMMARY.finditer(printed)
    remarks = ["task 999 is the one that the sheet starts on"] * (number == 999)
    if not summary:
        return {"task": number}, remarks + ["no summary of the task"] * ("task" in recorded)
    if number not in (None, int(summary["task"])):
        return {"task": number}, [f"the summary is of task {summary['task']}; ask for a new run"]
    number, spread = int(summary["task"]), float(summary["spread"])
    row, (train, unseen) = key.answer(number), hold_back(task(number))
    error = Trainer(train, summary["method"]).fit(spread, float(summary["ridge"])).error(unseen)
    low, high = float(row["good_from"]), float(row["good_to"])
    columns = {"task": number, "spread": spread, "spread_key": f"{low:g} to {high:g}"}
    columns["spread_right"] = low <= spread <= high
    # The rest follow from the student's own spread, so a poor choice costs its mark only once.
    wanted = {
        "unseen_mse": error,
        "width": spread * float(row["input_std"]),
        "share": error / float(row["mean_mse"]),
    }
    given = {"unseen_mse": float(summary["unseen"])}
    given |= {name: recorded[f"task-{name}"] for name in wanted if f"task-{name}" in recorded}
    for name, value in given.items():
        columns |= {name: value, f"{name}_key": float(f"{wanted[name]:.4g}")}
        columns[f"{name}_right"] = same(value, wanted[name])
    if summary["method"] != row["trainer"]:
        remarks.append(f"trained with {summary['method']}, but the key's range is newrbe's")
    return columns, remarks
