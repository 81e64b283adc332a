"""The keywords that settle how data is read, and the question that asks for one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rbf_lab.datasets.reading.table import brief
from rbf_lab.languages.catalogue import _

_ALLOWED: dict[str, list[Any]] = {
    "classes": [True, False],
    "header": [True, False],
    "samples": ["rows", "columns"],
    "decimal": [".", ","],
    "dates": ["dmy", "mdy", "ymd"],
}


@dataclass(frozen=True)
class Choices:
    """The keywords of `load_data`. None means that the user has not said."""

    target: Any = None
    inputs: Any = None
    classes: bool | None = None
    header: bool | None = None
    sheet: str | None = None
    samples: str | None = None
    decimal: str | None = None
    dates: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name, allowed in _ALLOWED.items():
            value = getattr(self, name)
            # 0 equals False, but pandas' header=0 means the opposite.
            if value is not None and (type(value) is not type(allowed[0]) or value not in allowed):
                options = _(" or ").join(keyword(name, option) for option in allowed)
                raise ValueError(
                    _(
                        "{name}={value!r} is not a choice. Write {options}.",
                        name=name,
                        value=value,
                        options=options,
                    )
                )


def keyword(name: str, value: object) -> str:
    """A keyword as the user should type it."""
    return f"{name}={value if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)}"


def ask(doubt: str, name: str, readings: Sequence[tuple[object, str]]) -> ValueError:
    """The error for data that can be read in several ways, each with its value of a keyword."""
    lines = [
        f"  {keyword(name, value)}  " + _("if {meaning}", meaning=meaning)
        for value, meaning in readings
    ]
    remedy = _("Add one of these after a comma in the call:")
    return ValueError("\n".join([f"{doubt} {remedy}", *lines]))


def listed(wanted: Any) -> list[str]:
    """One name or several, as a list."""
    several = hasattr(wanted, "__iter__") and not isinstance(wanted, str)
    return [str(name) for name in (wanted if several else [wanted])]


def stem(name: str) -> str:
    """A name without its number: x for x1, and P( for P(1)."""
    return name.rstrip("0123456789)")


def matching(names: Sequence[str], name: str) -> list[int]:
    """The columns with this name, in any letter case. A matrix P stands for P(1), P(2) ..."""
    if name in names:
        return [names.index(name)]
    plain = name.strip().casefold()
    alike = [j for j, other in enumerate(names) if other.casefold() == plain]
    return alike if len(alike) == 1 else [j for j, n in enumerate(names) if stem(n) == f"{name}("]


def find(names: Sequence[str], wanted: Any) -> list[int]:
    """The columns that a keyword names."""
    found = []
    for name in listed(wanted):
        if not (columns := matching(names, name)):
            raise ValueError(
                _(
                    "No column is named {name!r}. Choose among: {names}.",
                    name=name,
                    names=brief(names, 40),
                )
            )
        found += columns
    return list(dict.fromkeys(found))
