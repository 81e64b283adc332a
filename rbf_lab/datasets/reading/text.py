"""Delimited text to cells."""

import csv
import io
import re
from dataclasses import replace

import numpy as np

from rbf_lab.datasets.reading.cells import is_value
from rbf_lab.datasets.reading.choices import Choices, ask
from rbf_lab.datasets.reading.dates import DATE
from rbf_lab.datasets.reading.header import UNIT
from rbf_lab.datasets.reading.layout import Rows, find_table, trimmed
from rbf_lab.datasets.reading.table import Table, brief, check_size, left_out, place
from rbf_lab.languages.catalogue import _

# With every encoding allowed, a short Chinese header is taken for Korean.
ENCODINGS = ["utf-8", "cp1252", "cp1251", "cp866", "gb18030"]
# A spreadsheet error such as #N/A or #DIV/0!, and a column named # or %, start no comment.
COMMENT = re.compile(r"\s*(//|```|[#%](?![,;\t]|N/A|Н/Д|[A-ZА-Я/0]+[!?]))")
SPACED_CELL = re.compile(r'"([^"]*)"|([^ \t]+(?: [(\[][^\d\s]\S*[)\]])?)')  # "time (s)" is one
WORD = re.compile(rb"(?<![@-\xff])[@-\x7f]*+[\x80-\xff][@-\xff]*")  # with a letter beyond ASCII


def decode(raw: bytes, encoding: str | None) -> str:
    """A text file does not name its encoding. Where chardet is unsure, the user says."""
    if not encoding:
        import chardet

        # Among thousands of digits, the few words that tell would count for nothing.
        words = b" ".join(dict.fromkeys(WORD.findall(raw)))
        guess = chardet.detect(words or raw, include_encodings=["utf-8-sig", "utf-16", *ENCODINGS])
        if guess["encoding"] is None or (b"\0" in raw and "16" not in guess["encoding"]):
            raise ValueError(
                _('This file is not readable text. Save it as "CSV UTF-8" or as .xlsx.')
            )
        if words and guess["confidence"] < (0.05 if len(words) > 3 else 0.5):
            shown = [
                (name, _("it says {name}", name=words[:40].decode(name, "replace")))
                for name in ENCODINGS
            ]
            raise ask(
                _("The file's letters can be read in several ways, and these are the usual ones."),
                "encoding",
                shown[1:],
            )
        encoding = guess["encoding"]
    try:
        return raw.decode(encoding)
    except (LookupError, UnicodeError):
        raise ValueError(
            _(
                'This file is not text in {encoding}. Save it as "CSV UTF-8", or give another '
                "encoding=: {names}.",
                encoding=encoding,
                names=brief(ENCODINGS),
            )
        ) from None


def read_text(text: str, choices: Choices) -> Table:
    lines = io.StringIO(text, newline=None).readlines()
    check_size(rows=sum(not line.isspace() for line in lines) - 1000)  # room for titles
    comments = {n for n, line in enumerate(lines, 1) if COMMENT.match(line)}
    plain = [line for n, line in enumerate(lines, 1) if n not in comments and line.strip()]
    separator = find_separator(plain[:: len(plain) // 200 + 1])
    if separator == "," and is_one_column(plain, choices):
        separator = ";"
    check_size(cells=text.count(separator) * (separator != " "))
    rows = split(["" if n in comments else line for n, line in enumerate(lines, 1)], separator)
    if len(rows) > 1 and all(line.startswith('"') for line in plain):
        header, *body = rows.values()  # R's write.table gives its row names no heading
        if all(len(row) == len(header) + 1 for row in body) and not any(map(is_value, header)):
            header.insert(0, "")
    notes = left_out(_("comments"), [place("line", n) for n in sorted(comments)])
    table = find_table(rows, "line", notes, choices, spaced=separator == " ")
    return replace(table, point="." if separator == "," and len(table.names) > 1 else None)


def is_one_column(lines: list[str], choices: Choices) -> bool:
    """Whether lines like 3,14 hold one number each, and not two."""
    numbers = [line.strip() for line in lines if re.match(r"-?\d", line)]
    pairs = [line for line in numbers if "," in line]
    if not pairs or not all(re.fullmatch(r"-?\d+,\d+", line) for line in pairs):
        return False
    if choices.decimal:
        return choices.decimal == ","
    first = next(i for i, line in enumerate(lines) if line.strip() == numbers[0])
    names = trimmed(lines[first - 1].split(",")) if first else []
    has_two_names = len(names) == 2 and not (len(names[1]) > 1 and UNIT.fullmatch(names[1]))
    one = any(re.search(r"^-0,|,0\d", line) for line in pairs)  # nobody writes -0 or 05
    steps = set(np.diff([int(line.split(",")[0]) for line in numbers]).tolist())
    if one != (has_two_names or (len(steps) < 2 and 0 not in steps)):
        return one
    readings = [(",", _("it is one number")), (".", _("it is two"))]
    raise ask(
        _("A line like {text!r} can be one number or two.", text=pairs[0]), "decimal", readings
    )


def find_separator(lines: list[str]) -> str:
    """Each line votes, and lines of numbers count for more than titles."""
    votes = dict.fromkeys(",\t;|， ", 0.0)
    listed = any(re.search(r"[^\W\d],[^\W\d]", line) for line in lines[:1])  # a header like x,y
    for line in lines:
        line = line[:1000].strip()
        words = line.split()
        # In "0,5 1,5" the commas are decimal points.
        decimals = len(words) > 1 and all(is_value(word) for word in words if "," in word)
        decimals = decimals and not listed and not any(map(DATE.fullmatch, line.split(",")))
        for separator in "\t;|， " if decimals else "\t;|,， ":
            reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
            cells = trimmed(next(reader, []))
            if len(cells) > 1 and (values := sum(map(is_value, cells))):
                votes[separator] += values / len(cells)
                break
    return max(votes, key=votes.__getitem__)


def split(lines: list[str], separator: str) -> Rows:
    if separator == " ":
        cut = ([a or b for a, b in SPACED_CELL.findall(line.strip())] for line in lines)
        return {n: cells for n, cells in enumerate(map(trimmed, cut), 1) if cells}
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, n = {}, 1
    try:
        for row in reader:
            if cells := trimmed(row):
                rows[n] = cells
            n = reader.line_num + 1  # a quoted cell can take several lines
    except csv.Error:
        raise ValueError(
            _(
                'In line {number}, a quotation mark (") is out of place, or a cell is far too '
                "long. Correct or delete that cell.",
                number=n,
            )
        ) from None
    return rows
