"""The sums that the lessons work on paper. The numbers are read from the lessons' own tables
and lines, and compared with a general-purpose method."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime, minimize
from scipy.special import expit

import rbf_core as rbf
from rbf_lab.course import shipped

X, T = np.array([0, 1, 2]), np.array([0, 5, 2])
COLUMNS = 0.5 ** ((X[:, None] - X) ** 2)
A = COLUMNS[:, 1]


def text(lesson, cell):
    notebook = next(nb for name, nb in shipped().items() if name.startswith(lesson))
    return "".join(next(c["source"] for c in notebook["cells"] if c["id"] == cell))


def numbers(line):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", line.replace("−", "-"))]


def table(lesson, cell):
    """The numbers in each row of a cell's tables, below their headings."""
    rows = re.findall(r"^\| .*$(?!\n\|-)", text(lesson, cell), re.M)
    assert rows
    return [numbers(row) for row in rows]


def left_over(*columns):
    return np.linalg.lstsq(np.column_stack(columns), T)[1][0]


def test_the_parabola_and_the_normal_equations():
    weights = np.arange(9)
    squares = [np.sum((T - w * A) ** 2) for w in weights]
    assert np.polyfit(weights, squares, 2) == approx([1.5, -12, 29])
    assert (np.argmin(squares), min(squares)) == (4, 5)
    assert r"1.5\,w^2 - 12\,w + 29" in text("03", "the-parabola")
    equations = np.array([row[-4:] for row in table("03", "the-parabola")])  # p w + q w_0 = r
    assert np.linalg.solve(equations[:, :2], equations[:, 3]) == approx(np.polyfit(A, T, 1))
    y = np.polyval([8, -3], A)
    assert y.tolist() == [1, 5, 1] and (T @ T, y @ y) == (29, 27)
    assert left_over(A, np.ones(3)) == approx(2)


def test_the_projection_stands_straight_below_the_targets_only_at_the_best_weights(lessons):
    figure = lessons("03").projection
    for w, w0, best in (4, 0, False), (8, -3, True), (8, -2.5, False):
        figure.controls["w"].value, figure.controls["w0"].value = w, w0
        error, *corner = figure.layers.panels[1].lines
        (x_of_y, x_of_t), (low, high) = error.get_data()
        assert (x_of_y == approx(x_of_t), len(corner), high > low) == (best, w0 != -2.5, True)


def test_the_bowl_is_the_parabola_and_the_dashed_line_is_its_slope(lessons):
    bowl, slope, _, dot = lessons("03").bowl.layers.panels[1].lines
    assert np.polyfit(*bowl.get_data(), 2) == approx([1.5, -12, 29])
    assert np.polyfit(*slope.get_data(), 1) == approx([-9, 27.5])
    assert dot.get_xydata()[0] == approx([1, 18.5])


def test_each_score_is_the_drop_in_error(lessons):
    rows = table("04", "why-solvable")
    for center, *shown in rows[:3]:
        a = COLUMNS[:, int(center)]
        assert shown == approx([*a, a @ T, a @ a, 29 - left_over(a), left_over(a)], rel=0.004)
    assert [row[0] for row in rows] == [0, 1, 2, 0, 2]
    for center, *shown in rows[3:]:
        a = COLUMNS[:, int(center)]
        u, left = a - 0.6875 * A, left_over(A, a)
        assert u @ A == 0 and shown == approx([*u, u @ T, u @ u, 5 - left, left], rel=0.004)
        assert lessons("04").scores(COLUMNS, T, [1])[int(center)] == approx(5 - left)


def test_the_ridge_table_has_the_bottom_of_each_cost():
    for ridge, w, error in table("05", "three-verdicts"):
        best = minimize(lambda v, r=ridge: np.sum((T - v * A) ** 2) + r * v @ v, [0]).x
        assert (w, error) == approx((best[0], np.sum((T - best * A) ** 2)), abs=1e-4)


@pytest.mark.parametrize("ridge", [0.1, 2])
def test_the_two_ridges_minimise_the_costs_that_the_lesson_gives_them(ridge):
    def cost(v, penalty):
        return np.sum((T - COLUMNS @ v[:3] - v[3]) ** 2) + ridge * v[:3] @ penalty @ v[:3]

    plain, exact = rbf.fit_centers(X, T, X, 1, ridge=ridge), rbf.newrbe(X, T, ridge=ridge)
    for net, penalty in (plain, np.eye(3)), (exact, COLUMNS):
        best = minimize(cost, np.zeros(4), (penalty,)).x
        assert [*net.weights, net.output_bias] == approx(best, abs=1e-3)
    assert exact.weights.sum() == approx(0)
    assert (COLUMNS + ridge * np.eye(3)) @ exact.weights + exact.output_bias == approx(T)


def test_bias_variance_and_newgrnn(lessons):
    parts = lessons("05").bias_and_variance(np.array([[3, 4, 8]]), 4)
    assert parts == approx((1, np.var([3, 4, 8]))) and sum(parts) == approx(5.67, abs=0.005)
    assert rbf.newgrnn(X, T)([1, 10]) == approx([3, 2], abs=1e-4)


def test_k_means_can_rest_at_two_different_costs(lessons):
    x = np.array([0, 4, 5, 9])
    for centers, cost in ([2, 7], 4), ([0, 6], 3.5):
        assert lessons("06").kmeans_step(x, centers).tolist() == centers
        assert np.mean(np.min((x[:, None] - centers) ** 2, axis=1)) == cost


def test_xors_table_and_a_standard_deviation():
    for *x, label, d1, d2, a1, a2, both in table("07", "two-gaussians-solve-it"):
        squares = np.sum((np.array([[-1, -1], [1, 1]]) - x) ** 2, axis=1)
        assert [d1, d2] == squares.tolist() and label == (x[0] != x[1]) == 5 - 4 * a1 - 4 * a2
        assert [a1, a2] == approx(np.exp(-squares * (0.8326 / 2) ** 2), abs=1e-4)
        assert both == a1 + a2 and (both < 1.125) == label
    assert (np.mean([1, 3, 4, 5, 7]), np.std([1, 3, 4, 5, 7])) == (4, 2)


def test_the_delta_rules_table_and_backpropagations_delta_are_slopes_of_the_error():
    for w, *errors, dot, _, rate, _, new in table("08", "the-delta-rule"):
        slope = approx_fprime([w], lambda v: np.sum((T - v * A) ** 2))[0]
        assert errors == approx(T - w * A) and dot == approx(-slope / 2)
        assert new == approx(w + rate * dot)
    x, t = 3, 2  # with v = 1, b = -3 and w = 2: a = 0.5 and e = 1
    slopes = approx_fprime([1, -3], lambda p: (t - 2 * expit(p[0] * x + p[1])) ** 2)
    assert -slopes / 2 == approx([0.5 * x, 0.5])
