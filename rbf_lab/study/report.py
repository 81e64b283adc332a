"""The few lines that a student hands in."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from rbf_core import Array
from rbf_lab.datasets.data import Data
from rbf_lab.datasets.reading.table import brief
from rbf_lab.languages.catalogue import N_, _
from rbf_lab.study.model import Model, Trainer, errors_of
from rbf_lab.study.series import last_values, split_in_time, times

_FEW_UNSEEN = 30


def summary(model: Model, train: Data, unseen: Data) -> str:
    """Data, question, method and errors, as plain text, so that any name stays as typed."""

    def show(errors: Array) -> str:
        if train.has_labels:
            return _("{share:.1%} wrong", share=errors[0])
        each = N_("{error:.4g} for {name}") if len(errors) > 1 else "{error:.4g}"
        return "MSE " + ", ".join(
            _(each, error=e, name=n) for e, n in zip(errors, train.target_names)
        )

    series = _rejoined(train, unseen)
    if unseen.split == "last" and train.lags:
        question = _("Forecasting one step ahead: the last rows are unseen")
    elif unseen.split == "last":
        question = _("Forecasting: the last rows are unseen")
    elif not unseen.split:
        question = _("The rows that you gave as unseen")
    elif series or unseen.lags:
        question = _("Filling gaps, not forecasting: the unseen rows lie between training rows")
    else:
        question = _("New rows like these: the unseen rows were drawn at random")
    errors = model.errors(unseen)
    guesses = {name: errors_of(guess, unseen) for name, guess in _guesses(train, unseen).items()}
    lines = {  # marking/task_numbers.py finds the numbers by this order
        _("Data"): train.source,
        _("Question"): question,
        _("Rows"): _(
            "{train:,} for training, {unseen:,} unseen", train=len(train.t), unseen=len(unseen.t)
        ),
        _("Inputs"): brief(train.input_names, 30),
        _("Target"): train.target_name,
        _("Method"): f"{model.method}, " + _("ridge {ridge:g}", ridge=model.ridge),
        _("Spread"): f"{model.network.spread:g} " + _("standard deviations"),
        _("Neurons"): len(model.network.centers),
        _("Training error"): show(model.errors(train)),
        _("Unseen error"): show(errors),
    } | {
        name: _("{error} on the unseen rows", error=show(guessed))
        for name, guessed in guesses.items()
    }
    if series:
        early, late = split_in_time(series)
        again = Trainer(early, model.method).fit(model.network.spread, model.ridge)
        lines[_("As a forecast")] = _(
            "{error} on the last {rows:,} rows, if trained on the earlier ones with this spread "
            "and ridge",
            error=show(again.errors(late)),
            rows=len(late.t),
        )
    remarks = []
    if (useless := errors >= np.min([*guesses.values()], axis=0)).any():
        names = brief(np.compress(useless, train.target_names).tolist())
        remarks.append(
            _("For {names}, the network is no better than the simplest guess.", names=names)
        )
    if len(unseen.t) < _FEW_UNSEEN:
        remarks.append(_("With so few unseen rows, other rows could give a very different error."))
    return "\n".join([*_in_columns(lines), *remarks, *train.notes])


def _in_columns(lines: dict[str, Any]) -> Iterator[str]:
    """Only a wide space is as wide as a Chinese character."""
    width = max(map(len, lines)) + 2
    for name, value in lines.items():
        space = "\u3000" if east_asian_width(name[0]) == "W" else " "
        yield name.ljust(width, space) + str(value)


def _rejoined(train: Data, unseen: Data) -> Data | None:
    """All the rows, if they are a series that was split at random."""
    if unseen.split != "random":
        return None
    whole = replace(train, x=np.r_[train.x, unseen.x], t=np.r_[train.t, unseen.t])
    return None if times(whole) is None else whole


def _guesses(train: Data, unseen: Data) -> dict[str, Array]:
    """What one could answer without a network."""
    if train.has_labels:
        names, counts = np.unique(train.t, return_counts=True)
        return {_("The commonest class"): names[counts.argmax()]}
    guesses = {_("Predicting the mean"): train.t.mean(axis=0)}
    if unseen.lags:
        return guesses | {_("Repeating the last"): last_values(unseen)}
    return guesses | ({_("Repeating the last"): train.t[-1]} if unseen.split == "last" else {})
