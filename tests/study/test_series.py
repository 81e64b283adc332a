import re

import numpy as np
import pandas as pd
import pytest

from rbf_lab import lagged, load_data
from rbf_lab.study.model import Trainer
from rbf_lab.study.report import summary
from rbf_lab.study.search import hold_back
from rbf_lab.study.series import last_values

DAYS = pd.date_range("2024-01-01", periods=40)
NEWEST_FIRST = pd.DataFrame({"day": DAYS, "level": np.arange(40) + 0.5})[::-1]


def test_the_last_rows_are_the_latest_whatever_the_files_order():
    train, unseen = hold_back(load_data(NEWEST_FIRST), last=True)
    assert (train.x.tolist(), unseen.x.tolist()) == ([*range(30)], [*range(30, 40)])


def test_lags_run_forward_in_time_and_never_across_a_gap():
    steps = lagged(load_data(NEWEST_FIRST.drop([20, 21])), 3)
    assert np.array_equal(steps.x, steps.t[:, None] - [3, 2, 1])
    assert len(steps.t) == 17 + 15 and np.array_equal(last_values(steps), steps.t - 1)
    assert steps.input_names == ("level(t-3)", "level(t-2)", "level(t-1)")


def test_a_weekend_is_not_a_gap():
    frame = NEWEST_FIRST.assign(day=pd.bdate_range("2024-01-01", periods=40))
    assert len(lagged(load_data(frame), 6).t) == 34


def test_several_series_are_lagged_together():
    steps = lagged(load_data((np.arange(20), np.arange(40).reshape(20, 2))), 2)
    assert (steps.x[0].tolist(), steps.t[0].tolist()) == ([0, 1, 2, 3], [4, 5])
    assert last_values(steps)[0].tolist() == [2, 3]


@pytest.mark.parametrize(
    ("source", "count", "message"),
    [
        ("penguins", 2, "needs a series"),
        (([3, 1, 4.5, 1.5, 9, 2, 6, 5, 3.5, 8], np.arange(10)), 1, "both up and down"),
        (NEWEST_FIRST.drop([10, 20, 30]), 9, "too many gaps"),
        ("enso", 0, "from 1 to 160"),
        ("enso", 2.5, "from 1 to 160"),
        (pd.concat([NEWEST_FIRST] * 2), 2, "same time"),
    ],
    ids=str,
)
def test_what_is_not_a_series_gets_a_remedy(source, count, message):
    with pytest.raises(ValueError, match=message):
        lagged(load_data(source), count)


def report(data, **keywords):
    train, unseen = hold_back(data, **keywords)
    text = summary(Trainer(train, "newrbe").fit(0.15, 1e-6), train, unseen)
    return dict(re.findall(r"^(.{20}) (.*)", text, re.M)), text


def test_the_summary_says_which_question_it_answered():
    lines = {name.strip(): value for name, value in report(load_data(NEWEST_FIRST))[0].items()}
    assert lines["Question"].startswith("Filling gaps")
    assert float(lines["Unseen error"].split()[1]) < 50
    # Far from its centres the network gives about 15, the mean; the last rows are 30.5 to 39.5.
    assert 200 < float(lines["As a forecast"].split()[1]) < 450

    text = report(lagged(load_data(NEWEST_FIRST), 2), last=True)[1]
    assert "Forecasting one step ahead" in text and "Repeating the last   MSE 1 on" in text
    assert "no better than the simplest guess" in text and "As a forecast" not in text
    assert "New rows like these" in report(load_data("penguins"))[1]
