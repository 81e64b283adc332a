"""Give a student a working copy of the lessons, and never touch one that is already there."""

import hashlib
import json
import os
from pathlib import Path
from uuid import uuid4

from rbf_lab.course import EDITION_KEY, shipped
from rbf_lab.jupyter.owner import COPY, Notebook, claim
from rbf_lab.languages.catalogue import _


def copy_to(folder: Path) -> str:
    """Add the lessons that `folder` lacks, and say which of its own have a newer version."""
    outdated = []
    # Not tempfile's: on Windows it retries for ever in a folder that cannot be written, and what
    # it makes can be read by the owner alone.
    draft = folder / f".{os.getpid()}.part"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        draft.touch()  # even with nothing to copy, the student must be able to save here
        draft.unlink()
        for name, notebook in shipped("*").items():
            edition = notebook["metadata"][EDITION_KEY] = _edition(notebook)
            if not (folder / name).exists():
                notebook["metadata"][COPY] = uuid4().hex
                claim(notebook)
                draft.write_text(
                    json.dumps(notebook, indent=1, ensure_ascii=False), encoding="utf-8"
                )
                draft.rename(folder / name)  # an interruption must not leave half a lesson
            elif _copied_from(folder / name) != edition:
                outdated.append(name)
    except OSError as error:
        raise ValueError(
            _(
                "Cannot write in {folder}: {reason}. Name a folder of your own, as in rbf-lab "
                '"{other}".',
                folder=folder,
                reason=error.strerror,
                other=Path.home() / "my-lessons",
            )
        ) from None
    report = [_("Your lessons are in {folder}", folder=folder)]
    if outdated:
        report.append(_("These have a newer version. Your copies were left as they are:"))
        report += [f"  {name}" for name in outdated]
        report.append(_("To get one, give your copy another name and run this command again."))
    return "\n".join(report)


def _edition(notebook: Notebook) -> str:
    """A fingerprint of a lesson's text and code."""
    sources = json.dumps([cell["source"] for cell in notebook["cells"]])
    return hashlib.sha256(sources.encode()).hexdigest()[:12]


def _copied_from(path: Path) -> str | None:
    try:
        return json.loads(path.read_bytes())["metadata"][EDITION_KEY]
    except (ValueError, KeyError, TypeError):  # damaged, or not made by this command
        return None
