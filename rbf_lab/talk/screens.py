"""Choose the screens of a talk."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from rbf_lab.course import shipped
from rbf_lab.jupyter.cells import has_tag, heading
from rbf_lab.jupyter.cleaning import cleaner
from rbf_lab.jupyter.files import DAMAGED, Unusable, notebooks_in, read
from rbf_lab.jupyter.owner import is_own
from rbf_lab.jupyter.page import markdown
from rbf_lab.languages.catalogue import _


@dataclass(frozen=True)
class Screen:
    """A tagged cell, with the code between the notebook's previous screen and it."""

    notebook: str
    heading: str  # as HTML
    source: str  # code, or the HTML of a Markdown cell
    is_text: bool
    before: list[str]


@dataclass
class Talk:
    """All that the page shows. It is made again only when this changes."""

    folder: Path
    screens: list[Screen] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)  # notebooks that may be someone else's
    remarks: list[str] = field(default_factory=list)


def talk_in(folder: Path) -> Talk:
    """The folder's notebooks in the order of their names, with ours where it has no usable one."""
    talk = Talk(folder)
    screens = {
        name: _screens(name, nbformat.from_dict(ours), folder) for name, ours in shipped().items()
    }
    for path in notebooks_in(folder):
        try:
            notebook = read(path)
            found = _screens(path.name, notebook, folder)
        except Exception as error:  # a damaged notebook can fail in any way, and must stop nothing
            reason = error if isinstance(error, Unusable) else _(DAMAGED)
            talk.remarks.append(_("{name} is left out: {reason}", name=path.name, reason=reason))
            continue
        if found and not is_own(notebook):
            talk.unknown.append(path.name)
        else:
            screens[path.name] = found
    talk.screens = [s for name in sorted(screens, key=str.casefold) for s in screens[name]]
    return talk


def _screens(name: str, notebook: NotebookNode, folder: Path) -> list[Screen]:
    screens: list[Screen] = []
    before: list[str] = []
    clean = cleaner(folder)
    for cell in notebook.cells:
        source = "".join(cell.source)
        stored = cell.metadata.get("present")  # in the notebooks of 1.0.0: a heading, in Markdown
        tagged = stored or has_tag(cell, "present")
        if cell.cell_type == "markdown" and tagged:
            title = re.sub("[#*$]", "", source).strip().partition("\n")[0][:60] or _("Text")
            screens.append(Screen(name, escape(title), markdown(source, cell, clean), True, []))
        elif cell.cell_type == "code" and tagged:
            title = escape(heading(source) or Path(name).stem)
            if stored:
                title = re.sub("</?p>", "", markdown(str(stored), cell, clean)).strip()
            screens.append(Screen(name, title, source, False, before))
            before = []
        elif cell.cell_type == "code":
            before.append(source)
    return screens
