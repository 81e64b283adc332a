"""The unseen error must never be flattered."""

import ast

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rbf_lab import load_data
from rbf_lab.study.dealing import deal
from rbf_lab.study.model import Trainer, suitable_method
from rbf_lab.study.search import cross_validate, hold_back


def follow_the_advice(text):
    """Load it, and answer a question about the inputs with the list that it offers."""
    try:
        return load_data(text, target="y")
    except ValueError as question:
        inputs = ast.literal_eval(str(question).split("\n  inputs=")[1].split("  if ")[0])
        return load_data(text, target="y", inputs=inputs)


@settings(max_examples=25)
@given(
    seed=st.integers(0, 10**6),
    kind=st.sampled_from(["amounts", "codes", "words"]),
    index=st.sampled_from(["id", "Sample", "No.", "mouse", "key"]),
    gaps=st.booleans(),
    copies=st.integers(1, 3),
    numbered_after_copying=st.booleans(),
    shuffled=st.booleans(),
    footer=st.sampled_from([[], ["sum"], ["mean", "std"]]),
)
def test_noise_never_scores_clearly_better_than_guessing(
    seed, kind, index, gaps, copies, numbered_after_copying, shuffled, footer
):
    rng, rows = np.random.default_rng(seed), 160
    frame = pd.DataFrame(rng.normal(3, 1, (rows, 2)).round(3), columns=["u", "v"])
    y = rng.permutation(frame.u + frame.v).round(3)
    y = y if kind == "amounts" else np.digitize(y, np.quantile(y, [1 / 3, 2 / 3]))
    frame["y"] = np.take(list("ABC"), y) if kind == "words" else y
    frame = frame.sort_values("y")  # so that a row's number gives its target away

    def numbered(frame):
        return frame.assign(
            **{index: 100 + rng.integers(1, 30 if gaps else 2, len(frame)).cumsum()}
        )

    if numbered_after_copying:
        frame = numbered(frame.loc[frame.index.repeat(copies)])
    else:
        frame = numbered(frame).loc[frame.index.repeat(copies)]
    frame = frame.sample(frac=1, random_state=seed) if shuffled else frame
    below = [frame.select_dtypes("number").agg(footer).round(3)] if footer else []
    data = follow_the_advice(pd.concat([frame, *below]).to_csv(index=False))
    assert data.input_names == ("u", "v") and len(data.t) == rows * copies

    train, unseen = hold_back(data)
    search = cross_validate(train, suitable_method(train))
    error = (
        Trainer(train, "newrbe").fit(search.spread, search.ridge_at(search.spread)).error(unseen)
    )
    # With 40 different unseen rows, luck alone stays within three standard errors of these.
    assert error > (0.44 if data.has_labels else 0.75 * unseen.t.var())


@given(st.integers(0, 99), st.integers(8, 40), st.integers(2, 5), st.booleans(), st.integers(4, 5))
def test_no_copy_of_a_row_lies_in_two_parts(seed, different, copies, classes, hands):
    x = np.repeat(np.arange(different) / 2, copies)
    data = load_data((x, x % 1 if classes else np.sin(x)), classes=classes)
    dealt = deal(data, hands, seed)
    assert len(set(zip(x, dealt))) == different and len(set(dealt)) == hands


@pytest.mark.parametrize("seed", range(8))
def test_a_common_setting_does_not_swamp_either_part(seed):
    dose = np.r_[np.zeros(300), np.arange(1, 44) / 10]
    measured = np.sin(dose) + np.random.default_rng(0).normal(0, 0.1, 343)
    assert len(hold_back(load_data((dose, measured)), seed=seed)[1].t) == 85
    train, unseen = hold_back(load_data((dose, np.sin(dose))), seed=seed)  # 300 exact copies
    assert 0 in train.x and 0 not in unseen.x and len(unseen.t) >= 10


def test_repeated_readings_of_one_specimen_stay_together():
    rng = np.random.default_rng(0)
    specimen = np.repeat(np.arange(60), 3)
    x = rng.normal(size=(60, 4))[specimen] + rng.normal(0, 0.02, (180, 4))
    train, unseen = hold_back(load_data((x, specimen + 0.5)))
    assert not set(train.t) & set(unseen.t) and len(unseen.t) == 45


def test_a_tight_class_is_not_taken_for_one_specimen():
    x = np.random.default_rng(0).normal(size=(200, 2)) * np.repeat([0.001, 1], [60, 140])[:, None]
    unseen = hold_back(load_data((x, [0] * 60 + [1] * 140)))[1]
    assert 13 <= np.sum(unseen.t == 0) <= 17


def test_a_few_rows_copied_many_times_are_too_few():
    with pytest.raises(ValueError, match="100 rows repeat only 4 different"):
        hold_back(load_data("a,b,y\n" + "0,0,0\n0,1,1\n1,0,1\n1,1,0\n" * 25))
