"""Find the text in one of our cells, and put other words in its place.

`say` gets each message and its context. It translates, or it notes the message for the catalogues.
A message holds no code: a string's fields are numbered, as in "{0} neurons".
"""

import re
from collections.abc import Callable
from itertools import count

from rbf_lab.languages.catalogue import ENGLISH, LANGUAGES, N_, language, translation

Say = Callable[[str, str | None], str]
FIGURE = N_("Figure:")

_PROSE = re.compile(
    r"(?<=```python\n)(?P<code>.*?)^```|(?<=<summary>)[^<]+|^(?![<\n]|```).*?(?=\n\n|\n?\Z)",
    re.S | re.M,
)
_TOKEN = re.compile(
    r"# (?=[\w.]+( = [\w.]+)?\()"  # code that is commented out is read as code
    r"|# (?P<comment>.*)"
    r'|"""(?P<long>.*?)"""'
    r'|(?:(?P<keyword>\w+)=|(?P<call>check|predict|record)\()?f?"(?P<short>(?:[^"\\]|\\.)*)"'
)
_FIELD = re.compile(r"\{[^{}]*\}")
_NOT_WORDS = re.compile(r"\$\$[^$]*\$\$|\{[^{}]*\}|\w+\.\w+|\bMSE\b")
_SHOWN = (None, "description", "label", "value", "xlabel", "ylabel")  # other keywords take code
_COUNTING = ("description", "xlabel")  # there, "neurons" means how many
_NAMES = re.compile(
    r"new(rbe?|grnn)|kmeans|enso|penguins|demorb1|five_points|liu_qiu|eckerle4|goal|none|pad|white"
    r"|purelin|logsig|tansig|hardlims?|satlins?|radbas|.*\.(csv|json|xlsx)"
)


def language_in(code: str) -> str:
    """The language that a notebook's code sets. That code may still be inside the JSON."""
    stated = re.search(rf"""set_language\(\\?["']({"|".join(LANGUAGES)})\b""", code)
    return stated[1] if stated else ENGLISH


def translated(source: str, kind: str, say: Say = translation) -> str:
    """The source of a "markdown" or a "code" cell."""
    if kind == "markdown":
        return _PROSE.sub(lambda part: _prose(part, say), source)
    stated = source.replace('set_language("en")', f'set_language("{language()}")')
    return _TOKEN.sub(lambda token: _code(token, say), stated)


def _prose(part: re.Match[str], say: Say) -> str:
    if part["code"]:
        return translated(part["code"], "code", say) + "```"
    return say(part[0], None) if _has_words(part[0]) or r"\text" in part[0] else part[0]


def _code(token: re.Match[str], say: Say) -> str:
    kind = token.lastgroup
    if not kind or not _has_words(text := token[kind]):
        return token[0]
    if kind == "comment":
        label, title = re.match(f"({FIGURE} )?(.*)", text).groups()  # type: ignore[union-attr]
        words = (say(FIGURE, None) + " " if label else "") + " ".join(say(title, None).splitlines())
    elif token["call"] or token["keyword"] not in _SHOWN or _NAMES.fullmatch(text):
        return token[0]
    else:
        words = _string(text, token["keyword"] if token["keyword"] in _COUNTING else None, say)
    start, end = (place - token.start() for place in token.span(kind))
    return token[0][:start] + words + token[0][end:]


def _string(literal: str, context: str | None, say: Say) -> str:
    """Whatever a catalogue says, it stays inside the quotes."""
    fields, numbers = _FIELD.findall(literal), count()
    message = _FIELD.sub(lambda _: f"{{{next(numbers)}}}", literal).replace(r"\n", "\n")
    words = say(message, context).replace("\\", r"\\").replace('"', r"\"").replace("\n", r"\n")
    return words.format(*fields)


def _has_words(text: str) -> bool:
    return bool(re.search("[A-Za-z]{3}", _NOT_WORDS.sub("", text)))
