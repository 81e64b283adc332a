"""What a question holds, and when two answers count as the same."""

import unicodedata
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

LETTERS = "abcdef"


@dataclass(frozen=True)
class Question:
    """Answers are values, or functions that are compared by calling them with `arguments`."""

    answer: Any
    mistakes: Sequence[tuple[str, Any]] = ()  # what to say, and to which answer
    arguments: tuple[Any, ...] = ()
    also: Sequence[Any] = ()  # other right answers
    tolerance: float | None = None
    choices: int = 3  # of a prediction
    why: str = ""

    def value_of(self, answer: Any) -> Any:
        """The answer itself, or what it gives if it is a function."""
        return answer(*deepcopy(self.arguments)) if self.arguments else answer

    def accepts(self, given: Any) -> bool:
        """Whether this value is right."""
        return any(self._is(given, right) for right in (self.answer, *self.also))

    def mistakes_like(self, given: Any) -> list[str]:
        """What to say to this value."""
        return [why for why, wrong in self.mistakes if self._is(given, wrong)]

    def roundings(self) -> list[list[float]]:
        """For each number of the answer, what rounding it too far can give.

        Being near is not enough: a wrong method can come near too.
        """
        exact = self.tolerance is None and isinstance(self.answer, float | list)
        return [*map(_roundings, np.ravel(self.answer))] if exact else []

    def _is(self, given: Any, answer: Any) -> bool:
        return same(given, self.value_of(answer), self.tolerance)


def same(given: Any, wanted: Any, tolerance: float | None = None) -> bool:
    """Equal to three digits; counts exactly; words apart from case, spaces and hyphens."""
    if isinstance(wanted, str):
        return letters(given) == letters(wanted)
    if (values := numbers_like(given, wanted)) is None:
        return False
    return bool(np.all(abs(values - wanted) <= allowance(wanted, tolerance)))


def allowance(wanted: Any, tolerance: float | None = None) -> Any:
    """How far each number may be from the wanted one."""
    size = np.abs(np.asarray(wanted, dtype=float))
    size = np.where(size, size, size.max() or 1)  # a wanted 0 is as precise as its neighbours
    if tolerance is not None:
        return tolerance + 1e-12 * size  # so that 0.4 is within 0.1 of 0.3
    third_digit = 10 ** (np.floor(np.log10(size)) - 2)
    return 1e-9 if isinstance(wanted, int) else np.maximum(0.99 * third_digit, 0.005 * size)


def numbers_like(given: Any, wanted: Any) -> Any:
    """`given` as numbers in the shape of `wanted`, or None."""
    values = as_numbers(given)
    return values if values is not None and values.shape == np.squeeze(wanted).shape else None


def as_numbers(given: Any) -> Any:
    """`given` as an array with no axis of length one, or None."""
    try:
        parts = [*map(np.squeeze, given)] if isinstance(given, list | tuple) else given
        return np.squeeze(np.asarray(parts, dtype=float))
    except (TypeError, ValueError, OverflowError):
        return None


def letters(text: Any) -> str:
    """Only the letters and digits, in lower case and at ordinary width."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", str(text)).lower()))


def _roundings(exact: float) -> list[float]:
    ties = exact * (1 - 1e-12), exact * (1 + 1e-12)  # 0.0625 rounds to 0.062 or to 0.063
    rounded = {float(f"{tie:.{digits}g}") for tie in ties for digits in range(1, 10)}
    return sorted(value for value in rounded if abs(value - exact) <= 0.05 * abs(exact))
