"""What the lessons say in words, checked on their own figures or by an independent method.

The worked sums are in test_worked_sums.py, and the predictions in test_predictions.py.
"""

import re

import mpmath
import numpy as np
import pytest
from pytest import approx

import rbf_core as rbf
from rbf_lab import SPREADS
from tests.lessons.looking import curve, drawn, show


def test_the_first_figure_draws_the_bumps_that_it_adds(lessons):
    figure = lessons("00").first_network
    x, y = (np.reshape(values, (4, -1))[:, :-1] for values in curve(figure, gid="neurons"))
    grid, total = curve(figure)
    level = rbf.newrb(*curve(figure, gid="samples"), 0.02, 0.2).output_bias
    heights = [np.interp(grid, *bump) - level for bump in zip(x, y)]
    assert show(figure) == [4] and level + sum(heights) == approx(total, abs=0.01)
    show(figure, spread=1)
    assert curve(figure, gid="neurons")[0].size == 0 and "up to 590,000" in figure.view.moving


def test_one_neuron_finds_nists_certified_peak(lessons):
    lesson = lessons("01")
    assert rbf.spread_from_sigma(4.0888321754) == approx(4.8, abs=0.05)
    tried = [(s, c) for s in (4, 4.5, 5, 5.5, 10, 20) for c in (451, 451.5, 452)]
    errors = {(s, c): show(lesson.measured_peak, spread=s, center=c)[0] for s, c in tried}
    assert min(errors, key=errors.get) in [(4.5, 451.5), (5, 451.5)]
    assert errors[5, 451.5] < 0.0001


def test_overlap_and_units(lessons):
    lesson = lessons("02")
    assert rbf.radbas(5 * rbf.HALF) < 1e-7
    show(lesson.units, spread=1, unit=1)
    metres = curve(lesson.units)[1]
    show(lesson.units, spread=100, unit=100)
    assert curve(lesson.units)[1] == approx(metres, abs=1e-6)


def test_weights_and_waves(lessons):
    lesson = lessons("03")
    assert show(lesson.by_hand, tops=np.array([[-2.1, 1.8], [0.1, -1.7], [2.1, 1.3]]))[-1] < 0.05
    narrow, wide = (show(lesson.by_hand, solve=True, spread=s)[:3] for s in (1.5, 3))
    assert np.all(np.abs(wide) > 2 * np.abs(narrow))
    assert show(lesson.how_many, neurons=8, waves=2)[0] < 0.01
    errors = [show(lesson.how_many, neurons=n, waves=5)[0] for n in range(2, 13)]
    assert min(errors[:-1]) > 0.25 and errors[-1] < 0.05


def test_weights_in_proportion_to_a_curve_follow_it_better_on_a_finer_grid():
    x, errors = np.linspace(-1, 1, 201), []
    for gap in 0.2, 0.05, 0.01:
        centers = np.arange(-2, 2, gap)
        level = rbf.Network(centers, gap, np.ones(len(centers)))(x)
        assert level == approx(2.13, abs=0.002)
        copy = rbf.Network(centers, gap, abs(np.sin(3 * centers)) / 2.13)
        errors.append(abs(copy(x) - abs(np.sin(3 * x))).max())
    assert errors[0] > 3 * errors[1] > 9 * errors[2]


@pytest.mark.parametrize("spread", [0.01, 1, 100])
def test_different_inputs_give_a_positive_definite_matrix(spread):
    x = np.random.default_rng(0).normal(size=8)
    with mpmath.workdps(150):
        rows = [[2 ** -(((mpmath.mpf(p) - c) / spread) ** 2) for c in x] for p in x]
        assert min(mpmath.eigsy(mpmath.matrix(rows))[0]) > 0


def test_newrbs_counts_and_its_surprise_at_spread_1(lessons):
    lesson = lessons("04")
    assert [show(lesson.demorb1, spread=s)[0] for s in (0.01, 1, 100)] == [11, 6, 3]
    wide, narrow = (rbf.newrb(lesson.demo.x, lesson.demo.t, 0.02, s) for s in (1, 0.2))
    assert wide.history[1] > 0.99 * wide.history[0] and np.sum(wide.centers <= -0.6) == 5
    assert abs(wide.weights).max() == approx(590_000, rel=0.01) and wide.weights.min() < -1e5
    assert abs(narrow.weights).max() < 1.01
    assert np.all(np.diff(wide.history) <= 0)
    alone = [rbf.fit_centers(*wide.samples, [c], 1).mse for c in lesson.demo.x]
    assert min(alone) < wide.history[1]  # the best score was not the largest drop after the refit


@pytest.mark.parametrize("spread", SPREADS[::4])
def test_the_best_score_in_the_figure_gets_newrbs_next_neuron(lessons, spread):
    lesson = lessons("04")
    centers = rbf.newrb(lesson.demo.x, lesson.demo.t, spread=spread).centers
    for count in 1, 4, 10:
        show(lesson.step_by_step, spread=spread, neurons=count)
        marks = drawn(lesson.step_by_step.layers.panels[1], "best")
        assert [m.get_xdata()[0] for m in marks if m.get_visible()] == [*centers[count:][:1]]


def test_newrbe_is_exact_only_while_its_neurons_are_narrow(lessons):
    lesson = lessons("04")
    assert show(lesson.side_by_side)[::3] == [4, 21]
    show(lesson.side_by_side, spread=0.1)
    assert abs(curve(lesson.side_by_side, 1)[1]).max() < 1.1
    assert min(show(lesson.side_by_side, spread=s)[4] for s in (0.5, 1, 10, 100)) > 1e-4
    three = rbf.newrbe(lesson.x, lesson.t)
    assert [*three.weights, three.output_bias].count(0) == 1


def test_the_two_ways_to_fail_and_their_remedies(lessons):
    lesson = lessons("05")
    assert 0.04 < lesson.unseen.min() < 0.05
    assert show(lesson.fit_and_errors, spread=100)[0] == 3
    few, many = (show(lesson.few_and_many, neurons=n) for n in (2, 24))
    assert min(few[1:]) > 0.2 and many[1] == 0 and many[2] > 0.08
    assert show(lesson.few_and_many, samples=100)[2] < 0.055
    assert show(lesson.few_and_many, neurons=2)[2] > 0.1  # still, with 100 samples


def test_the_classic_experiment_misses_its_goal_at_spread_1_and_says_so(lessons):
    lesson = lessons("05")
    assert show(lesson.three_spreads) == [0.01, 20, 0, 1, 10, 0.013, 100, 3, 0.15]
    verdicts = [ax.get_title().split()[-1] for ax in lesson.three_spreads.layers.panels]
    assert verdicts == ["met", "missed", "missed"]
    net = rbf.newrb(lesson.lab.x, lesson.lab.t, 0.0001, 1)
    squares = (lesson.lab.t - net(lesson.lab.x)) ** 2
    assert net.stop_reason == "no_candidates" and squares[16] > squares.sum() / 2
    assert lesson.lab.x[16] == 0.6


def test_ridge_trades_variance_for_bias(lessons):
    figure, parts, weights = lessons("05").refits, {}, []
    for ridge in figure.controls["ridge"].options:
        weights.append(show(figure, ridge=ridge)[0])
        parts[ridge] = [line.get_ydata()[1] for line in figure.layers.panels[1].lines]
    bias, variance = np.transpose([*parts.values()])
    assert np.all(np.diff(variance) < 0) and np.all(np.diff(weights) < 0)
    assert np.all(np.diff(bias[2:]) > 0)
    assert set(sorted(parts, key=lambda ridge: sum(parts[ridge]))[:2]) == {0.1, 1}
    assert abs(curve(figure, gid="fit")[1]).max() < 0.2  # at ridge 100, almost flat
    show(figure, ridge=1e-6, spread=0.01)
    bias, variance = (line.get_ydata()[1] for line in figure.layers.panels[1].lines)
    assert bias > 50 * variance
    assert min(show(figure, ridge=ridge)[1] for ridge in parts) > 0.45


def test_bias_variance_and_noise_add_up_to_the_unseen_error(lessons):
    lesson = lessons("05")
    fits = rbf.fit_centers(lesson.x, lesson.copies, lesson.x, 0.5, ridge=10)(lesson.x_new)
    true = lesson.truth(lesson.x_new)
    fresh = true[:, None] + np.random.default_rng(0).normal(0, 0.2, fits.shape)
    parts = lesson.bias_and_variance(fits, true)
    assert np.mean((fits - fresh) ** 2) == approx(sum(parts) + 0.04, rel=0.02)


def test_with_150_digits_spread_100_interpolates_and_swings(lessons):
    lab = lessons("05").lab
    with mpmath.workdps(150):

        def rows(points):
            exponent = [[((mpmath.mpf(p) - c) / 100) ** 2 for c in lab.x] for p in points]
            return mpmath.matrix(exponent).apply(lambda e: 2**-e)

        weights = mpmath.lu_solve(rows(lab.x), mpmath.matrix(lab.t.tolist()))
        assert [float(y) for y in rows(lab.x) * weights] == approx(lab.t)
        assert max(abs(y) for y in rows(lab.x[:-1] + 0.03) * weights) > 10


def test_leave_one_out_outlier_ridge_and_extrapolation(lessons):
    lesson = lessons("05")
    assert [lesson.loo[0], lesson.loo[-1]] == approx([0.2, 0.2], abs=0.01) and min(
        lesson.loo
    ) < 0.04
    residuals = rbf.leave_one_out(rbf.newrbe, lesson.lab.x, lesson.lab.t, spread=0.3, ridge=0.1)
    assert abs(residuals).argmax() == 16
    assert show(lesson.outlier)[0] > 2 * show(lesson.outlier, minus=True)[0]
    assert show(lesson.with_ridge, spread=0.3, ridge=0.01)[1] < 0.1
    assert abs(show(lesson.outside, x=3, spread=1)[1]) > 100
    last, mean = lesson.lab.t[-1], lesson.lab.t.mean()
    for spread, wanted in (0.01, last), (0.2, last), (100, mean):
        assert show(lesson.outside, network="newgrnn", spread=spread)[1] == approx(wanted, abs=2e-3)


def test_kmeans_and_the_three_ways(lessons):
    lesson = lessons("06")
    for count in range(1, 9):
        assert np.all(
            np.diff([show(lesson.kmeans, count=count, steps=n)[0] for n in range(11)]) <= 0
        )
    random, kmeans, grown = show(lesson.three_ways, count=6)
    assert grown < min(random, kmeans) / 4


def test_the_width_rule_and_tuning(lessons):
    lesson = lessons("06")
    rule = show(lesson.the_rule)[1]
    spreads, errors = lesson.the_rule.layers.panels[0].lines[0].get_data()
    assert 1.5 <= spreads[errors.argmin()] / rule <= 2.5
    random, kmeans, grown = (
        show(lesson.on_a_surface, way=w)[0] for w in ("random", "k-means", "newrb")
    )
    assert grown < min(random, kmeans)
    before, after = show(lesson.before_and_after)
    assert after < before / 5


def test_a_line_solves_the_first_problem_and_two_gaussians_solve_xor(lessons):
    lesson = lessons("07")
    assert show(lesson.perceptron, handles=np.array([[-2, 1], [2, -1]]))[-1] == 0
    show(lesson.perceptron, handles=np.ones((2, 2)))
    assert "Drag them apart" in lesson.perceptron.view.moving
    assert [show(lesson.hidden_space, spread=s)[0] for s in (0.01, 1, 100)] == [4, 4, 4]


def test_at_no_spread_does_a_point_of_xor_stand_on_the_other_class_s_colour(lessons):
    lesson = lessons("07")
    ax = lesson.hidden_space.layers.panels[0]
    for spread in [spread for spread in SPREADS if spread <= 2]:
        show(lesson.hidden_space, spread=spread)
        for point in lesson.xor_x[:2]:  # of class 0; look just outside its marker
            beside = point - 0.17 * point / np.sqrt(2)
            discs = [p for p in ax.patches if np.linalg.norm(beside - p.center) < p.radius]
            assert ax.collections[0].get_paths()[0].contains_point(beside) or discs, spread
            assert all(blue > red for red, _, blue, _ in (d.get_facecolor() for d in discs))
        assert ("enlarged" in lesson.hidden_space.view.moving) == bool(ax.patches)


def test_classifiers(lessons):
    lesson = lessons("07")
    narrow, good, wide = (show(lesson.pnn, spread=s) for s in (0.01, 0.3, 100))
    assert narrow[0] == 100 and good[1] >= max(narrow[1], wide[1]) + 4 and wide[0] < good[0]
    assert set(rbf.newpnn([0, 1, 9], [0, 0, 1], 100)([0, 9, 12])) == {0}  # the larger class
    ours, raw, svc = (np.mean(scores) for scores in lesson.accuracy.values())
    assert ours > svc - 0.03 and raw < ours - 0.1
    buggy = [lesson.accuracy_with(lesson.buggy_activations, scale) for scale in (1, 20)]
    assert buggy[0] > 0.85 and buggy[1] < 0.6
    assert lesson.accuracy_with(lambda d, beta: np.exp(-beta * d**2), 20) > 0.85


def test_the_delta_rule_behaves_as_its_table_says(lessons):
    figure = lessons("08").downhill

    def misses(rate):
        show(figure, rate=rate, steps=12)
        return figure.layers.panels[1].lines[2].get_xdata() - 4

    assert misses(0.2)[1:3] + 4 == approx([1.2, 2.04]) and np.all(misses(0.6) < 0)
    assert misses(2 / 3)[1] == approx(0)
    assert misses(1.3)[1] > 0 and np.all(np.diff(abs(misses(1.3))) < 0)
    assert np.all(np.diff(abs(misses(1.35))) > 0)
    assert lessons("08").w == approx([8, -3], abs=5e-4)


def test_the_lms_rule_ends_near_the_least_squares_answer_but_not_on_it():
    w, visited = 0, []
    for a, t in [(0.5, 0), (1, 5), (0.5, 2)] * 200:
        visited.append(w := w + 0.2 * (t - w * a) * a)
    assert visited[-3:] == approx([4] * 3, abs=0.2) and np.ptp(visited[-3:]) > 0.1


def test_newrb_meets_its_goal_on_every_wave(lessons):
    assert max(show(lessons("08").rbf_wave, difficulty=i)[1] for i in range(1, 10)) <= 0.001


@pytest.mark.parametrize("shift", [0, 10])
def test_each_network_wins_one_race_clearly_and_on_other_samples_too(lessons, shift):
    lesson = lessons("08")

    def result(problem, tries):
        line = lesson.race(lambda seed: problem(seed + shift), tries)
        return np.array(re.findall(r"[\d.]+", line)[:2], dtype=float)

    both = lesson.rbf_tries, lesson.backprop_tries
    (bumps, _), (slopes, _) = (result(lesson.hills, tries) for tries in both)
    assert bumps < slopes / 1.2
    bumps, slopes = (result(lesson.slope, tries) for tries in both)
    assert np.all(slopes < bumps / [10, 5])


def test_with_many_inputs_the_nearest_sample_is_hardly_nearer_than_the_rest():
    def nearest_over_mean(inputs):
        x = np.random.default_rng(0).uniform(-1, 1, (200, inputs))
        distances = rbf.dist(x[:100], x[100:])
        return distances.min(axis=1).mean() / distances.mean()

    assert nearest_over_mean(1) < 0.02 and nearest_over_mean(50) > 0.75


def test_a_forecast_from_earlier_values_beats_repeating(lessons):
    lesson = lessons("09")
    values = lesson.series.t[-len(lesson.future.t) - 1 :]
    assert lesson.repeating == pytest.approx(np.mean(np.diff(values) ** 2))
    assert lesson.from_values.error(lesson.future) < 0.8 * lesson.repeating
    steps = lesson.lagged(lesson.rbf_lab.load_data("5\n8\n6\n9\n7\n" + "0.5\n" * 6), 3)
    assert np.c_[steps.x, steps.t][:2].tolist() == [[5, 8, 6, 9], [8, 6, 9, 7]]


def test_the_hardest_wave_that_lesson_8_names_can_be_brought_below_its_target(lessons):
    figure = lessons("08").backprop
    assert show(figure, difficulty=8, hidden=3, restart=1)[-1] > 0.001
    assert show(figure, hidden=9, restart=1)[-1] < 0.001


def test_a_training_error_below_the_panel_is_remarked_on(lessons):
    figure = lessons("05").few_and_many
    for neurons, is_off in (4, False), (24, True):
        show(figure, neurons=neurons)
        assert ("off the scale" in figure.view.moving) == is_off
