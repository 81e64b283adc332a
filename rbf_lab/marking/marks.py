"""A row of marks for each file."""

import hashlib
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rbf_lab.jupyter.files import Unusable
from rbf_lab.marking.answers import Answer, answers_in
from rbf_lab.marking.hand_ins import HandIn, read
from rbf_lab.marking.replies import PARTICULARS, Reply, replies_in
from rbf_lab.marking.task_numbers import against_key
from rbf_lab.marking.wordings import our_headings
from rbf_lab.questions.question import Question

_TASK_IDS = ("task-spread", "task-width", "task-share")
_SHEETS_OWN = (*PARTICULARS, *_TASK_IDS)


@dataclass
class Marks:
    file: Path  # from the folder of hand-ins
    name: str
    notebook: str = ""
    columns: dict[str, Any] = field(default_factory=dict)  # none, if the file cannot be marked
    answers: list[Answer] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # the ids of its questions
    unknown: list[str] = field(default_factory=list)  # those that have no answer to mark by
    uploader: str = ""  # if the platform's name for the student is not the one inside
    digest: str = ""


def mark_file(folder: Path, file: Path, questions: dict[str, Question]) -> Marks:
    """The marks of one file, or the reason why it has none."""
    blank = Marks(file, _uploader(file) or file.with_suffix("").as_posix())
    try:
        marks = _mark(read(folder / file), blank, questions)
        return replace(marks, digest=hashlib.sha256((folder / file).read_bytes()).hexdigest())
    except Unusable as reason:
        cause = str(reason)
    except OSError as error:
        cause = f"it cannot be read ({error.strerror})"
    except Exception:  # a damaged file can fail in any way, and must stop nothing
        cause = "damaged; ask for it again"
    return replace(blank, remarks=[f"not marked: {cause}"])


def _mark(hand_in: HandIn, blank: Marks, questions: dict[str, Question]) -> Marks:
    found = [reply for cell in hand_in.code for reply in replies_in(cell, questions)]
    # Where a cell was copied, the last answer counts, and a blank does not undo it.
    replies = {r.id: r for r in found} | {r.id: r for r in found if r.given is not None}
    asked = [name for name in replies if name not in _SHEETS_OWN]
    unknown = [name for name in asked if name not in questions]
    recorded = {name: reply.given for name, reply in replies.items() if reply.call == "record"}
    printed = "\n".join(text for cell in hand_in.code for text in cell.printed)
    task, remarks = against_key(printed, recorded)
    for name in _TASK_IDS:
        if f"{(column := name.removeprefix('task-'))}_right" in task:
            given, right, key = (task[column + end] for end in ("", "_right", "_key"))
            reply = replies.get(name, Reply("record", name, given))
            replies[name] = replace(reply, right=right, key=key)

    if not any(cell.printed or cell.pictures or cell.saved for cell in hand_in.code):
        remarks = ["not run: it has no outputs"]
    else:
        remarks += _doubts([reply for reply in replies.values() if reply.id not in PARTICULARS])
    remarks += [f"in no questions.toml, so not counted: {', '.join(unknown)}"] * bool(unknown)
    name = str(recorded.get("name") or hand_in.author).strip() or blank.name
    uploader = _uploader(blank.file)
    if sorted(uploader.casefold().split()) == sorted(name.casefold().split()):
        uploader = ""
    return replace(
        blank,
        name=name,
        notebook=our_headings().get(hand_in.title, hand_in.title) or "A notebook with no title",
        columns=task | _tallies([*replies.values()], questions),
        answers=answers_in(hand_in, replies),
        remarks=[f"uploaded by {uploader}"] * bool(uploader) + remarks,
        asked=asked,
        unknown=unknown,
        uploader=uploader,
    )


def _tallies(replies: list[Reply], questions: dict[str, Question]) -> dict[str, Any]:
    predictions = [reply for reply in replies if reply.call == "predict"]
    exercises = [reply for reply in replies if reply.call != "predict" and reply.id in questions]
    of_task = [reply for reply in replies if reply.id in _TASK_IDS]
    return {
        "predictions_made": sum(reply.given is not None for reply in predictions),
        "predictions": len(predictions),
        "exercises_right": sum(bool(reply.right) for reply in exercises),
        "exercises": len(exercises),
        "not_right": ", ".join(reply.id for reply in exercises + of_task if not reply.right),
    }


def _doubts(replies: list[Reply]) -> list[str]:
    doubts = sorted({reply.doubt for reply in replies} - {""})
    if replies and not doubts and all(reply.given is None for reply in replies):
        return ["no prediction or exercise is answered"]
    return [f"{d}: {', '.join(reply.id for reply in replies if reply.doubt == d)}" for d in doubts]


def _uploader(file: Path) -> str:
    """Moodle's downloads put the student's name in the path."""
    moodle = re.search(r"([^/]+?)_\d+_assignsubmission_", file.as_posix())
    return moodle[1] if moodle else ""
