import hashlib

import numpy as np
import pytest

from rbf_lab import task
from rbf_lab.marking.key import answer
from rbf_lab.study.search import cross_validate, hold_back

KEY = """
1,0.8,0.4,2,120,10.54,9.261,7.952,newrbe,0.01
2,0.3,0.2,0.5,120,0.6617,0.4591,0.553,newrbe,0.01
3,1.2,0.6,1.5,120,4.092,3.536,3.827,newrbe,0.0001
17,1,0.25,1,120,0.1454,0.1193,0.144,newrbe,1e-06
30,0.5,0.2,1,120,2.352,1.711,1.265,newrbe,0.01
240,0.5,0.25,0.6,120,0.4212,0.3064,0.3633,newrbe,0.0001
678,0.8,0.3,2.5,120,10.69,8.994,5.77,newrbe,0.01
899,0.4,0.15,0.4,120,0.4324,0.2671,0.5607,newrbe,1e-06
"""


def test_the_tasks_differ_and_never_change():
    """The digest pins the released numbers, which teachers' keys depend on. Never update it."""
    tasks = [task(n) for n in range(1, 1000)]
    assert len({data.x[0] + data.t[0] for data in tasks}) == 999
    text = "".join(f"{value:.4f}" for data in tasks for value in [*data.x, *data.t])
    assert hashlib.sha256(text.encode()).hexdigest().startswith("b7031cc041710632")


@pytest.mark.parametrize("number", range(1, 1000, 83))
def test_a_task_has_a_clear_valley_inside_the_slider(number):
    search = cross_validate(hold_back(task(number))[0], "newrbe")
    assert min(search.errors[0], search.errors[-1]) > 2 * search.errors.min()
    assert 0.05 <= search.spread <= 5


@pytest.mark.parametrize("number", [0, 1000, 2.5, "7", None])
def test_other_numbers_are_refused(number):
    with pytest.raises(ValueError, match="whole number from 1 to 999"):
        task(number)


@pytest.mark.parametrize("row", KEY.split())
def test_the_key_prints_what_release_1_printed(row):
    """Regression values: teachers have marked against them. Never update them."""
    printed = ",".join(map(str, answer(int(row.split(",")[0])).values()))
    assert printed.startswith(row + ",lesson 09")


def test_the_keys_good_spreads_are_those_within_a_tenth_of_the_least_error():
    row, search = answer(5), cross_validate(hold_back(task(5))[0], "newrbe")
    excess = dict(zip(search.spreads, search.errors / search.errors.min() - 1))
    inside = [float(row["good_from"]) <= spread <= float(row["good_to"]) for spread in excess]
    assert inside == [over <= 0.1 for over in excess.values()]


def test_the_same_quarter_is_held_back_as_in_release_1():
    """Regression values."""
    data = task(1)
    unseen = np.flatnonzero(np.isin(data.x, hold_back(data)[1].x))
    assert len(unseen) == 40 and unseen[:8].tolist() == [1, 7, 8, 9, 10, 14, 24, 25]
