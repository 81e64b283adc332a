"""Train on standardised inputs, and predict in the original units."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

import rbf_core as rbf
from rbf_core import Array, Classifier, Network, as_rows
from rbf_lab.datasets.data import Data, std_or_one
from rbf_lab.languages.catalogue import _
from rbf_lab.study import saving
from rbf_lab.study.dealing import deal
from rbf_lab.study.inputs import Inputs

METHODS = ("newrbe", "kmeans", "newrb", "either")
MOST_NEURONS = 4000  # for newrbe, whose matrix then takes 128 MB


def suitable_method(data: Data) -> str:
    """The method that suits this many rows."""
    return "newrbe" if len(data.t) <= MOST_NEURONS else "either"


@dataclass(frozen=True, eq=False)
class Model:
    """A network, together with all that is needed to use it on new rows."""

    method: str
    ridge: float
    inputs: Inputs
    target_names: tuple[str, ...]
    network: Network
    classes: Array | None

    def outputs(self, x: Any, **keywords: Any) -> Array:
        """The network's outputs: for classes, one for each."""
        return self.network(self.inputs.scaled(x, **keywords))

    def __call__(self, x: Any, **keywords: Any) -> Array:
        """The answers for rows of inputs, or for a DataFrame or file that names its columns.

        The keywords are those of `load_data` that say how a file is read.
        """
        if self.classes is None:
            return self.outputs(x, **keywords)
        return Classifier(self.network, self.classes)(self.inputs.scaled(x, **keywords))

    def errors(self, data: Data) -> Array:
        """Each target's MSE on `data`; for classes, the share of wrong labels."""
        if not isinstance(data, Data) or data.target_names != self.target_names:
            raise ValueError(
                _(
                    "The model predicts {names}. To measure its error, give rows from load_data "
                    "or hold_back that have the same target.",
                    names=", ".join(self.target_names),
                )
            )
        return errors_of(self(data), data)

    def error(self, data: Data) -> float:
        """The same as one number: with several targets, their mean."""
        return float(self.errors(data).mean())

    def save(self, path: str | Path) -> None:
        """Write a file for `load_model`. Another file of that name is never replaced."""
        saving.write_model(path, vars(self))

    def __repr__(self) -> str:
        net = self.network
        facts = _(
            "{neurons} neurons, spread {spread:g}, ridge {ridge:g}",
            neurons=len(net.centers),
            spread=net.spread,
            ridge=self.ridge,
        )
        return f"Model({self.method}, {facts})"


def load_model(path: str | Path) -> Model:
    """The model that `model.save` wrote. The file holds only data, so nothing in it is run."""
    return Model(**saving.read_model(path))


class Trainer:
    """Fits models to one set of rows, scaling them and choosing the centres only once."""

    def __init__(self, data: Data, method: str) -> None:
        if method not in METHODS:
            raise ValueError(
                _(
                    "There is no method {method!r}. Choose one of {methods}.",
                    method=method,
                    methods=METHODS,
                )
            )
        self._data, self._inputs = data, Inputs.of(data)
        self._method = suitable_method(data) if method == "either" else method
        self._z = self._inputs.scaled(data.x)
        self._classes = np.unique(data.t) if data.has_labels else None
        self._t = as_numbers(data.t, self._classes)
        self._some = data.some_rows(MOST_NEURONS)
        self._grown: dict[float, Array] = {}

    def fit(self, spread: float, ridge: float) -> Model:
        """The model with this spread, in standard deviations, and this ridge."""
        method = self._method
        if method == "either":
            method, ridge = self._better(spread, ridge)
        if method == "newrbe":
            net = rbf.newrbe(self._z[self._some], self._t[self._some], spread, ridge=ridge)
        else:
            centers = self._kmeans if method == "kmeans" else self._newrb(spread)
            net = rbf.fit_centers(self._z, self._t, centers, spread, ridge=ridge)
        return Model(method, ridge, self._inputs, self._data.target_names, net, self._classes)

    def _better(self, spread: float, ridge: float) -> tuple[str, float]:
        """Fine detail needs many centres, and much noise needs all the rows. So try both."""
        data = self._data.thinned(4 * MOST_NEURONS)
        tested = deal(data, 8, 0) == 7
        rest, test = data.take(~tested), data.take(tested)
        scale = target_scale(self._data)

        def error(choice: tuple[str, float]) -> float:
            return held_out_mse([(Trainer(rest, choice[0]), test)], spread, choice[1], scale)

        # fit_centers squares the matrix that newrbe adds its ridge to, so the ridge is squared.
        return min([("newrbe", ridge), ("kmeans", ridge**2)], key=error)

    @cached_property
    def _kmeans(self) -> Array:
        z, count = self._z[self._some], np.clip(len(self._z) // 4, 200, 1000)
        return rbf.kmeans_centers(z, min(count, len(np.unique(z, axis=0))))

    def _newrb(self, spread: float) -> Array:
        if spread not in self._grown:
            z, t = self._z[self._some], self._t[self._some]
            most = round(2 * np.sqrt(len(z)))
            self._grown[spread] = rbf.newrb(z, t - t.mean(axis=0), 0, spread, most).centers
        return self._grown[spread]


def held_out_mse(
    folds: Sequence[tuple[Trainer, Data]], spread: float, ridge: float, scale: Array | float
) -> float:
    """The MSE of each trainer's outputs on its own test rows, over all the folds."""
    misses = []
    for trainer, test in folds:
        model = trainer.fit(spread, ridge)
        misses.append((model.outputs(test.x) - as_numbers(test.t, model.classes)) / scale)
    return float(np.mean(np.concatenate(misses, axis=None) ** 2))


def target_scale(data: Data) -> Array | float:
    """What to divide misses by, so that several targets count alike, whatever their units."""
    return std_or_one(data.t) if data.t.ndim > 1 else 1


def as_numbers(t: Array, classes: Array | None) -> Array:
    """What the outputs should be: the targets, or 1 for a row's own class and 0 for the others."""
    return t if classes is None else rbf.one_hot(t, classes)


def errors_of(answers: Any, data: Data) -> Array:
    """For each target, the MSE of these answers; for classes, the share that are wrong."""
    return as_rows(answers != data.t if data.has_labels else (answers - data.t) ** 2).mean(axis=0)
