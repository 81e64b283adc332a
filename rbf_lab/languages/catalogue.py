"""The language that this process speaks, and its words for an English message."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in HERE.glob("*.po")))

_language = ENGLISH


def set_language(language: str) -> None:
    """Give replies, labels and buttons in this language from now on: "en", "ru" or "zh"."""
    global _language
    if language not in LANGUAGES:
        raise ValueError(f"There is no language {language!r}. Choose among {LANGUAGES}.")
    _language = language


def language() -> str:
    """The one that is spoken now."""
    return _language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Another language, for a moment."""
    before = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def _(message: str, /, **fields: Any) -> str:
    """The message in today's language, with its {fields} filled in."""
    text = translation(message)
    return text.format(**fields) if fields else text


def N_(message: str) -> str:
    """Marks a message for the catalogues. It is translated later, where it is shown."""
    return message


def translation(message: str, context: str | None = None) -> str:
    """English that is new, or has changed since it was translated, stays English."""
    if _language == ENGLISH:
        return message
    return _entries(_language).get((context, message), message)


def in_any_language(message: str) -> str:
    """A regular expression for the message, apart from a field at its end."""
    forms = [message, *(_entries(other).get((None, message), message) for other in LANGUAGES[1:])]
    return f"(?:{'|'.join(re.escape(form.partition('{')[0]) for form in forms)})"


def locale() -> str:
    """The language with its country, as Babel and JupyterLab name it."""
    return "en_GB" if _language == ENGLISH else read(_language).locale_identifier


def own_name() -> str:
    """What its speakers call it."""
    from babel import Locale

    return str(Locale.parse(locale()).language_name).capitalize()


def script() -> str:
    """JavaScript that defines `_`, with the messages that scripts show."""
    entries = [] if _language == ENGLISH else read(_language)
    shown = (e.id for e in entries if any(file.endswith(".js") for file, _line in e.locations))
    words = json.dumps({message: translation(message) for message in shown}, ensure_ascii=False)
    return f"const WORDS = {words};\n{(HERE / 'words.js').read_text('utf-8')}"


@cache
def read(language: str) -> Any:
    """A language's catalogue, as Babel holds it."""
    from babel.messages.pofile import PoFileError, read_po  # English does without

    with (path := HERE / f"{language}.po").open("rb") as file:
        try:
            return read_po(file, abort_invalid=True)
        except PoFileError as error:
            raise ValueError(f"Mend line {error.lineno + 1} of {path}: {error.line}") from None


@cache
def _entries(language: str) -> dict[tuple[str | None, str], str]:
    return {
        (e.context, e.id): e.string for e in read(language) if e.id and e.string and not e.fuzzy
    }
