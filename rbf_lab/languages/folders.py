"""A folder keeps the language of what it holds. Another language gets a subfolder."""

from collections.abc import Callable
from pathlib import Path

from rbf_lab.languages.catalogue import ENGLISH, language, set_language


def enter(folder: Path, asked: str | None, language_of: Callable[[Path], str | None]) -> Path:
    """Speak the language that is asked for, or else the folder's own, and give its folder."""
    own = language_of(folder)
    set_language(asked or own or ENGLISH)
    apart = folder / language()
    if own == language() or own is None and not (asked and apart.is_dir()):
        return folder
    return enter(apart, asked, language_of)
