"""What docs/teaching.md tells a lecturer to point at, a test for each row of its demonstration."""

import numpy as np
from pytest import approx

from tests.lessons.looking import curve, drawn, show


def test_the_detector_gives_1_at_the_centre_and_nothing_far_away(lessons):
    figure = lessons("01").detector
    show(figure, x=figure.values["center"])
    assert curve(figure, 1, "x")[1] == approx([1])
    show(figure, x=4)
    assert curve(figure, 1, "x")[1] < 0.001


def test_b_falls_as_the_spread_grows_and_the_right_panel_never_changes(lessons):
    figure = lessons("02").half_height
    for spread, b in (0.01, 83.26), (1, 0.8326), (100, 0.008326):
        assert show(figure, spread=spread)[2] == b
        x, y = curve(figure, 1, "neurons")
        assert y == approx(0.5 ** (x**2), nan_ok=True)


def test_least_squares_beats_any_heights_at_the_same_centres(lessons):
    figure = lessons("03").by_hand
    *best, least = show(figure, solve=True)
    for heights in [best, *np.random.default_rng(0).normal(best, 0.5, (10, 3))]:
        tops = np.c_[figure.values["tops"][:, 0], heights]
        assert show(figure, tops=tops, solve=False)[-1] >= least
        assert show(figure, solve=True) == [*best, least]


def test_the_slope_is_zero_at_the_bottom_of_the_bowl(lessons):
    shown = [show(lessons("03").bowl, w=w)[-2:] for w in (3.9, 4, 4.1)]
    assert shown[1] == [5, 0] and shown[0][0] > 5 < shown[2][0] and shown[0][1] < 0 < shown[2][1]


def test_from_2_to_4_neurons_the_tallest_bar_is_not_under_the_greatest_error(lessons):
    figure = lessons("04").step_by_step
    for neurons in 2, 3, 4:
        show(figure, cross=True, neurons=neurons)
        assert abs(curve(figure, 0, "x")[0] - curve(figure, 1, "best")[0]) > 0.09


def test_at_001_only_the_green_dot_is_high_and_at_100_both_are(lessons):
    figure = lessons("05").fit_and_errors

    def dots(spread):
        show(figure, spread=spread, curves=True)
        return [dot.get_ydata()[0] for dot in drawn(figure.layers.panels[2], "now")]

    (black, green), middle, wide = dots(0.01), dots(1), dots(100)
    assert black <= 0.04 and green > 5 * black and min(wide) > 5 * 0.04
    assert middle[1] < green / 3 and middle[1] < wide[1] / 3


def test_at_001_the_error_is_still_zero_with_shuffled_targets(lessons):
    figure = lessons("05").three_spreads
    assert show(figure)[2] == 0 == show(figure, shuffle=True)[2]
