"""Dates as people write them, in seconds since 1970."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

import dateutil.parser
import numpy as np

from rbf_core import Array
from rbf_lab.languages.catalogue import locale

DAY = 86_400
THREE_PARTS = re.compile(r"(\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d)\b")
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    rf"(?:{THREE_PARTS.pattern}|\d{{4}}[-./年]\d\d?[-./月]\d\d?日?|\d{{4}}-\d\d"
    rf"|\d\d?[- ]{MONTH}[- ]\d\d(\d\d)?|{MONTH}( \d\d?,?)?[- ]\d{{4}})([ T]\d\d?:\d\d.*)?",
    re.I,
)
_YEAR, _MONTH = r"(?P<y>(?:18|19|20)\d\d)", r"(?P<m>0[1-9]|1[0-2])"
# These are dates only if the whole column has one form: 20240131, 2024.01, 01.2024 and 2024Q1.
LIKE_NUMBERS = [
    re.compile(rf"{_YEAR}{_MONTH}(?:(?P<d>0[1-9]|[12]\d|3[01])(?P<time>\d{{4}}|\d{{6}})?)?"),
    re.compile(rf"{_YEAR}[.,M]{_MONTH}"),
    re.compile(rf"(?P<m>0?[1-9]|1[0-2])[./]{_YEAR}"),
    re.compile(rf"{_YEAR}年(?P<m>\d\d?)月"),
    re.compile(rf"{_YEAR}[- ]?Q(?P<q>[1-4])"),
]


def all_of_one_form(cells: Sequence[str]) -> bool:
    """Whether these are dates like 20240131. Numbers would not all be, in several months."""
    form = next((form for form in LIKE_NUMBERS if form.fullmatch(cells[0])), None)
    if form is None or not all(map(form.fullmatch, cells)):
        return False
    if form is LIKE_NUMBERS[2]:  # 1.2003 and 1.2004 may well be measurements
        return len({cell[:-4] for cell in cells}) > 2
    return len(cells) > 2


def readings(cells: Sequence[str], order: str | None) -> dict[str, Array]:
    """The times for each order that the dates could have; NaN where a cell is not a date."""
    orders = ["dmy"]
    if first := next(filter(None, map(THREE_PARTS.match, cells)), None):
        orders += ["mdy"] * (first[2] != ".")  # nobody puts the month first in 31.01.2024
        orders += ["ymd"] * (len(first[4]) == 2)
    return {each: _times(cells, each) for each in ([order] if order else orders)}


def written(seconds: float) -> str:
    """A time's date, in a form with only one reading."""
    from babel.dates import format_date  # most data have no dates

    return format_date(np.datetime64(int(seconds), "s").item(), "long", locale())


def _times(cells: Sequence[str], order: str) -> Array:
    known = {cell: _seconds(_year_first(cell, order)) for cell in set(cells)}
    times = np.array([known[cell] for cell in cells])
    if not any(re.search(r"\d{4}", cell) for cell in known):
        # The years 58 ... 99, 00, 01 must not jump from 2068 back to 1969.
        steps = np.diff(ordered := np.sort(times))
        for jump in ordered[1:][steps > 50 * 365 * DAY]:
            times[times >= jump] -= 36_525 * DAY
    return times


def _year_first(cell: str, order: str) -> str:
    if match := next(filter(None, (form.fullmatch(cell) for form in LIKE_NUMBERS)), None):
        parts = {name: part for name, part in match.groupdict().items() if part}
        month = parts.get("m") or str(3 * int(parts["q"]) - 2)
        return f"{parts['y']}{month:0>2}{parts.get('d', '01')}T{parts.get('time', '00')}"
    if not DATE.fullmatch(cell):
        return ""
    if match := THREE_PARTS.match(cell):
        year, month, day = (match.group(1, 3, 4)[order.index(part)] for part in "ymd")
        century = {2: "20" if year < "69" else "19", 4: ""}.get(len(year))
        if century is None or int(month) > 12 or int(day) > 31:
            return ""
        return f"{century}{year}-{month:0>2}-{day:0>2}{cell[match.end() :]}"
    return re.sub("[年月]", "-", cell).replace("日", "")


def _seconds(date: str) -> float:
    """NaN if it is not a date. A time that names no zone is in UTC."""
    if date:
        with suppress(ValueError, OverflowError):
            try:
                time = datetime.fromisoformat(date)  # far quicker, where it will do
            except ValueError:
                time = dateutil.parser.parse(date, default=datetime(2000, 1, 1), tzinfos=_offset)
            return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    return np.nan


def _offset(zone: str | None, seconds: int | None) -> int | None:
    if zone and seconds is None:
        raise ValueError(f"{zone} does not say how far it is from UTC.")
    return seconds
