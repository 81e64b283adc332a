"""The answer key of the numbered tasks: what the last lesson gives with nothing else changed."""

import csv
import re
import sys
from functools import cache


def task_numbers(words: list[str]) -> list[int]:
    """The numbers in words such as "1-30" and "41,42"."""
    numbers: list[int] = []
    for word in " ".join(words).replace(",", " ").split() or [""]:
        match = re.fullmatch(r"(\d+)(?:[-–](\d+))?", word)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last <= 999:
            raise ValueError(f"{word!r} is not a task or a range from 1 to 999. Write, say, 1-30.")
        numbers += range(first, last + 1)
    return numbers


@cache
def answer(number: int) -> dict[str, int | str]:
    """One row of the key."""
    from rbf_lab.datasets.tasks import task
    from rbf_lab.study.model import Trainer, errors_of, suitable_method
    from rbf_lab.study.search import FOLDS, cross_validate, hold_back

    train, unseen = hold_back(task(number))
    method = suitable_method(train)
    search = cross_validate(train, method)
    model = Trainer(train, method).fit(search.spread, search.ridge_at(search.spread))
    good = search.spreads[search.errors <= 1.1 * search.errors.min()]
    return {
        "task": number,
        "best_spread": f"{search.spread:g}",
        "good_from": f"{good.min():g}",
        "good_to": f"{good.max():g}",
        "neurons": len(model.network.centers),
        "cross_validation_mse": f"{search.errors.min():.4g}",
        "training_mse": f"{model.error(train):.4g}",
        "unseen_mse": f"{model.error(unseen):.4g}",
        "trainer": method,
        "ridge": f"{model.ridge:g}",
        # No semicolon: LibreOffice starts a new column at each.
        "settings": f"lesson 09 / spread in standard deviations / 25% unseen / {FOLDS} folds",
        "input_std": f"{train.x.std():.4g}",
        "mean_mse": f"{errors_of(train.t.mean(), unseen)[0]:.4g}",
    }


def write(numbers: list[int]) -> None:
    """Print the key, a row at a time."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for i, row in enumerate(map(answer, numbers)):
        writer.writerows([row.keys(), row.values()] if i == 0 else [row.values()])
        sys.stdout.flush()
