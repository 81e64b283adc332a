import ipywidgets as widgets
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rbf_lab import SPREADS, draggable, spread_slider
from rbf_lab.web.stops import count, ladder, scale_of


def values(scale):
    return [stop.value for stop in scale.stops]


def scales(named=(), **controls):
    return {name: scale_of(control, named, {}) for name, control in controls.items()}


def test_a_lone_spread_keeps_all_its_stops_also_beside_dragged_points():
    (only,) = ladder(scales(spread=spread_slider(), x=draggable([[0, 0]])))
    assert values(only["spread"]) == list(SPREADS) and count(only) == 81


@given(st.integers(-50, 50), st.integers(1, 5000), st.sampled_from([1, 0.1, 0.25]), st.data())
def test_thinning_keeps_the_ends_the_start_and_the_named_values(low, steps, step, data):
    grid = st.integers(low, low + steps).map(lambda i: round(i * step, 9))
    start, named = data.draw(grid), data.draw(st.lists(grid, max_size=3))
    kind = widgets.IntSlider if step == 1 else widgets.FloatSlider
    ends = round(low * step, 9), round((low + steps) * step, 9)
    slider = kind(start, min=ends[0], max=ends[1], step=step)
    rungs = ladder(scales(named, a=slider, spread=spread_slider(0.75), b=widgets.Checkbox()))
    assert [*map(count, rungs)] == sorted({*map(count, rungs)}, reverse=True)
    for rung in rungs:
        assert {*ends, start, *named} <= {*values(rung["a"])} and len(values(rung["b"])) == 2
        assert {0.01, 0.75, 1, 100} <= {*values(rung["spread"])}
        assert values(rung["a"]) == sorted(values(rung["a"]))
    assert count(rungs[-1]) <= 7 * 7 * 2


def test_the_stops_that_are_left_are_round_numbers():
    rungs = ladder(scales(b=widgets.FloatSlider(0.8, min=0.1, max=4)))
    assert [0.1, 0.8, 1, 2, 3, 4] in [values(rung["b"]) for rung in rungs]


@pytest.mark.parametrize(
    ("control", "kind", "stops"),
    [
        (widgets.FloatLogSlider(10, min=0, max=2, step=1), "slider", [1, 10, 100]),
        (widgets.BoundedIntText(2, min=1, max=3), "count", [1, 2, 3]),
        (widgets.RadioButtons(options={"a": 5, "b": 7}), "choice", [5, 7]),
        (widgets.ToggleButton(), "tick", [False, True]),
        (widgets.IntText(4), "other", [4]),
        (widgets.IntRangeSlider(value=(1, 2)), "other", [(1, 2)]),
        (widgets.Text("x"), "other", ["x"]),
    ],
)
def test_each_kind_of_control(control, kind, stops):
    scale = scale_of(control, [], {})
    assert (scale.kind, values(scale)) == (kind, stops)
