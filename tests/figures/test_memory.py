import json
from datetime import date
from itertools import count

import ipywidgets as widgets
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rbf_lab import SPREADS, draggable, figure, live, spread_slider, train_button
from rbf_lab.figures.memory import KEY, Memory

IDS = map(str, count())


def controls():
    return {
        "spread": spread_slider(),
        "n": widgets.IntSlider(3, 0, 9),
        "f": widgets.Dropdown(options={"sin": np.sin, "cos": np.cos}),
        "on": widgets.Checkbox(),
        "points": draggable([[0, 0]]),
        "presses": train_button(),
    }


def values(controls):
    return {name: np.asarray(control.value).tolist() for name, control in controls.items()}


def cell_with(notes):
    """A cell's metadata as a new kernel gets it."""
    return {"cellId": next(IDS), KEY: {"fit": json.loads(json.dumps(notes))}}


def left_at(controls, **moves):
    memory = Memory("fit", controls, {"cellId": next(IDS)})
    for name, value in moves.items():
        controls[name].value = value
    memory.note()
    return memory.saved[KEY]["controls"]


@given(
    moves=st.fixed_dictionaries(
        {},
        optional={
            "spread": st.sampled_from(SPREADS),
            "n": st.integers(0, 9),
            "f": st.just(np.cos),
            "on": st.booleans(),
            "points": st.tuples(st.floats(-9, 9), st.floats(-9, 9)).map(lambda p: np.array([p])),
            "presses": st.integers(0, 5),
        },
    )
)
def test_any_moves_come_back_through_json_and_reset_undoes_them(moves):
    yesterday, today = controls(), controls()
    memory = Memory("fit", today, cell_with(left_at(yesterday, **moves)))
    memory.recall()
    assert values(today) == values(yesterday)
    memory.rewind()
    assert values(today) == values(controls())


def test_a_new_start_written_in_the_cell_wins():
    today = {"spread": spread_slider(0.75)}
    Memory("fit", today, cell_with(left_at(controls(), spread=100, n=5))).recall()
    assert today["spread"].value == 0.75


@pytest.mark.parametrize(
    "notes",
    [
        7,
        {"spread": None},
        {"spread": {"start": "1", "now": "0.123"}},
        {"n": {"start": 3, "now": "many"}},
        {"points": {"start": [[0, 0]], "now": [[1, 2], [3, 4]]}},
        {"points": {"start": [[0, 0]], "now": [[None, 2]]}},
    ],
)
def test_damaged_notes_leave_the_controls_at_their_start(notes):
    today = controls()
    Memory("fit", today, cell_with(notes)).recall()
    assert values(today) == values(controls())


def test_a_value_that_json_cannot_hold_is_left_out():
    assert left_at({"day": widgets.DatePicker(value=date(2024, 1, 1))}, day=date(2025, 1, 1)) == {}


def test_a_position_that_the_function_now_refuses_does_not_block_the_figure(monkeypatch):
    cell = cell_with({"n": {"start": 3, "now": 0}})
    monkeypatch.setattr("rbf_lab.figures.live._running_cell", lambda: (cell, "a run"))

    @live(figure(), n=widgets.IntSlider(3))
    def fit(ax, n):
        ax.set_title(f"{6 // n}")

    assert fit.values == {"n": 3} and fit.view.error == ""


def test_a_figure_with_nothing_remembered_fails_once_and_leaves_a_shared_control_alone():
    shared, calls = spread_slider(), []
    live(figure(), spread=shared)(lambda ax, spread: None)
    shared.value = 100
    with pytest.raises(ZeroDivisionError):
        live(figure(), spread=shared)(lambda ax, spread: calls.append(spread) or 1 / 0)
    assert calls == [100] and shared.value == 100
