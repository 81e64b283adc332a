"""Hold rows back, and choose the spread and the ridge by cross-validation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
from IPython import get_ipython
from IPython.display import ProgressBar

from rbf_core import Array
from rbf_lab.datasets.data import FEWEST_ROWS, Data
from rbf_lab.languages.catalogue import _
from rbf_lab.study.dealing import deal, groups
from rbf_lab.study.model import MOST_NEURONS, Model, Trainer, as_numbers, held_out_mse, target_scale
from rbf_lab.study.series import split_in_time

# Teachers' keys depend on these three.
STEPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)  # the spreads between one power of ten and the next
RIDGES = (1e-6, 1e-4, 1e-2, 0.1, 1.0)
FOLDS = 5

PREVIEW_ROWS = 800  # a neuron on each of these still follows a slider
_ALL_TRIED, _SEARCH_ROWS = 600, 2000
_ENOUGH_TESTED = 1000  # rows; after that, more folds cost time and change little
_MOST_CLASSES = 50


def hold_back(data: Data, *, seed: int = 0, last: bool = False) -> tuple[Data, Data]:
    """Three quarters of the rows to train on, and one quarter to keep unseen.

    The unseen rows are drawn at random. With `last`, they are the latest, as in a forecast.
    """
    if (rows := len(data.t)) < FEWEST_ROWS:
        few = _(
            "{rows} rows are too few to hold some back. Bring at least {fewest_rows}.",
            rows=rows,
            fewest_rows=FEWEST_ROWS,
        )
        turn = _('If each column is a sample, load it with samples="columns".')
        raise ValueError(f"{few} {turn}" if data.x[0].size > 6 else few)
    if data.has_labels and (values := len(np.unique(data.t))) > _MOST_CLASSES:
        raise ValueError(
            _(
                "The target, {name}, has {values:,} classes, and the limit is {most_classes}. "
                "Name another column with load_data(..., target=...).",
                name=data.target_name,
                values=values,
                most_classes=_MOST_CLASSES,
            )
        )
    if (different := len(np.unique(groups(data)))) < FEWEST_ROWS:
        copies = (
            _(
                "These {rows:,} rows repeat only {different} different inputs.",
                rows=rows,
                different=different,
            )
            if data.has_labels
            else _(
                "These {rows:,} rows repeat only {different} different rows.",
                rows=rows,
                different=different,
            )
        )
        remedy = _(
            "Testing on a copy of a training row proves nothing, so bring at least {fewest_rows} "
            "different ones.",
            fewest_rows=FEWEST_ROWS,
        )
        raise ValueError(f"{copies} {remedy}")
    if last:
        return split_in_time(data)
    data, unseen = replace(data, split="random"), deal(data, 4, seed) == 3
    return data.take(~unseen), data.take(unseen)


@dataclass(frozen=True, eq=False)
class Search:
    """For each spread, the lowest cross-validation MSE and the ridge that gave it."""

    spreads: Array
    errors: Array
    ridges: Array
    baseline: float  # the MSE of always predicting the mean
    _quick: Trainer

    @property
    def spread(self) -> float:
        """The best spread."""
        return float(self.spreads[self.errors.argmin()])

    def nearest(self, spread: float) -> int:
        """The place, in `spreads`, of the nearest spread that was tried."""
        return int(np.abs(np.log(self.spreads / spread)).argmin())

    def ridge_at(self, spread: float) -> float:
        """The best ridge for the nearest spread that was tried."""
        return float(self.ridges[self.nearest(spread)])

    def preview(self, spread: float) -> Model:
        """A model trained on few enough rows to follow a slider."""
        return self._quick.fit(spread, self.ridge_at(spread))

    def __repr__(self) -> str:
        return _(
            "Best spread {spread:g} with ridge {ridge:g}: cross-validation MSE {error:.3g}, "
            "against {baseline:.3g} for predicting the mean",
            spread=self.spread,
            ridge=self.ridge_at(self.spread),
            error=self.errors.min(),
            baseline=self.baseline,
        )


def cross_validate(data: Data, method: str, *, seed: int = 0) -> Search:
    """Try spreads from 0.01 to 100, and narrower for a long series, each with its best ridge."""
    some, spreads = _search_rows(data), _spreads(data)
    error, baseline = _scorer(some, method, seed)
    quick = len(some.t) > _ALL_TRIED
    best: dict[int, tuple[float, float]] = {}  # by the spread's place: its error and its ridge

    def attempt(i: int) -> None:
        if quick and best:
            nearest = min(best, key=lambda k: abs(k - i))
            best[i] = _downhill(lambda ridge: error(spreads[i], ridge), best[nearest][1])
        else:
            best[i] = min((error(spreads[i], ridge), ridge) for ridge in RIDGES)

    # A quick search tries every fourth spread, and then closes in on the best.
    first, strides = range(len(spreads))[:: -4 if quick else -1][::-1], [2, 1] * quick
    for step in _with_progress(len(first) + len(strides)):
        if step < len(first):
            attempt(first[step])
            continue
        middle, stride = min(best, key=best.__getitem__), strides[step - len(first)]
        for i in {middle - stride, middle + stride} & {*range(len(spreads))}:
            attempt(i)
    tried, errors, ridges = np.array([(spreads[i], *best[i]) for i in sorted(best)]).T
    preview = Trainer(data.thinned(PREVIEW_ROWS), method)
    return Search(tried, errors, ridges, baseline, preview)


def _spreads(data: Data) -> list[float]:
    """Q values of a lone input lie about 3.5 / Q standard deviations apart."""
    count = min(len(np.unique(data.x)), MOST_NEURONS) if data.x.ndim == 1 else 1
    spreads = [*(float(f"{step}e{power}") for power in range(-4, 2) for step in STEPS), 100.0]
    return [spread for spread in spreads if spread >= min(0.01, 2 / count)]


def _search_rows(data: Data) -> Data:
    if data.x.ndim > 1 or data.split == "last":
        return data.thinned(_SEARCH_ROWS)
    # Thinning a lone input's rows evenly would lose a fine ripple, so take runs of neighbours.
    # They are short, or a peak could hide between two.
    data = data.thinned(MOST_NEURONS)
    place, share = np.argsort(np.argsort(data.x)), _SEARCH_ROWS / len(data.x)
    return data.take(place * share % 16 < 16 * share)


def _scorer(data: Data, method: str, seed: int) -> tuple[Callable[[float, float], float], float]:
    """The cross-validation MSE for a spread and a ridge, and the MSE of predicting the mean."""
    classes = np.unique(data.t) if data.has_labels else None
    wanted = as_numbers(data.t, classes)
    if not np.ptp(wanted, axis=0).all():
        raise ValueError(
            _(
                "A target ({name}) is the same in every training row, so there is nothing to "
                "learn. Name another column with load_data(..., target=...).",
                name=data.target_name,
            )
        )
    rows, scale = len(data.t), target_scale(data)
    # For a forecast, each fold is a stretch of time, and the latest comes first.
    hands = (
        np.arange(rows)[::-1] * FOLDS // rows if data.split == "last" else deal(data, FOLDS, seed)
    )
    count = min(FOLDS, round(FOLDS * _ENOUGH_TESTED / rows))
    folds = [
        (Trainer(data.take(hands != k), method), data.take(hands == k))
        for k in np.unique(hands)[:count]
    ]
    baseline = float((wanted[hands < count] / scale).var(axis=0).mean())
    return partial(held_out_mse, folds, scale=scale), baseline


def _downhill(error: Callable[[float], float], ridge: float) -> tuple[float, float]:
    """From one ridge, step to a better neighbour until there is none. Give its error, and it."""
    error = cache(error)
    while True:
        k = RIDGES.index(ridge)
        if (better := min(RIDGES[max(k - 1, 0) : k + 2], key=error)) == ridge:
            return error(ridge), ridge
        ridge = better


def _with_progress(steps: int) -> Iterable[int]:
    """0, 1, 2 ...; in a notebook, with a progress bar."""
    return ProgressBar(steps) if get_ipython() else range(steps)
