import math
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rbf_core import Network, dist, fit_centers, newrb, radbas
from rbf_lab import check, load_data
from rbf_lab.course import shipped
from rbf_lab.questions.bank import EXERCISES, PREDICTIONS
from tests.lessons.looking import RELEASES, read_released_file

CODE = "\n".join(
    "".join(cell["source"])
    for notebook in shipped().values()
    for cell in notebook["cells"]
    if cell["cell_type"] == "code"
)

DEMO, A, T = load_data("demorb1"), np.array([0.5, 1, 0.5]), np.array([6, 5, 2])
BY_SEARCH = np.linspace(0, 10, 1001)  # weights to try one by one
COSTS = np.sum((T - np.outer(BY_SEARCH, A)) ** 2, axis=1)


def rounded(d, spread=1):
    """An activation, with the constant that the course teaches."""
    return np.exp(-((0.8326 / spread * np.asarray(d)) ** 2))


OTHER_WAYS = {
    "count-bumps": [3.0, "3", len(newrb(DEMO.x, DEMO.t, 0.001, 100).centers)],
    "first-output": [-0.0611, newrb(DEMO.x, DEMO.t, 0.001, 1)([0.25])],
    "neuron-output": [0.368, 0.367, [[0.368]], 1 / math.e],
    "neuron-at-point": [0.105, 2.718**-2.25, radbas(0.3 * dist([[4, 6]], [[1, 2]]))],
    "write-neuron": [
        lambda x, c, b: math.exp(-(b**2) * sum((p - q) ** 2 for p, q in zip(x, c))),
        lambda x, c, b: radbas(b * dist([x], [c])),
        lambda x, c, b: Network([c], 0.8326 / b, [1])([x]),
    ],
    "write-mse": [lambda y, t: sum((t - y) ** 2) / len(t), lambda y, t: (y - t) @ (y - t) / y.size],
    "bias-from-spread": [0.208, 0.833 / 4, math.sqrt(math.log(2)) / 4],
    "two-spreads-away": [rounded(2), 0.5**4, Fraction(1, 16), math.exp(-2.77)],
    "spread-from-gamma": [1.66, 1.67, 0.833 / 0.5, 1.1774 * math.sqrt(1 / (2 * 0.25))],
    "network-by-hand": [4.03, rounded([1, 0, 5**0.5]) @ [0, 4, 1], rounded(2.24) + 4],
    "write-network": [
        lambda x, c, s, w, w0: [sum(w * rounded(p - c, s)) + w0 for p in x],
        lambda x, c, s, w, w0: 0.5 ** ((x[:, None] - c) ** 2 / s**2) @ w + w0,
    ],
    "best-weight": [BY_SEARCH[COSTS.argmin()], np.linalg.lstsq(rounded([[1], [0], [1]]), T)[0]],
    "normal-equations": [
        (2, 3),
        np.linalg.lstsq(np.c_[rounded([1, 0, 1]), np.ones(3)], T[:, None])[0],
        np.polyfit(A, T, 1),
        [(net := fit_centers([0, 1, 2], T, [1], 1)).weights[0], net.output_bias],
        [net.weights, net.output_bias],
    ],
    "error-by-pythagoras": [Fraction(5, 2), (13 * math.sin(math.acos(12 / 13))) ** 2 / 10],
    "solve-weights": [(0, 2), np.linalg.solve(rounded([[0, 1], [1, 0]]), [[1], [2]])],
    "drop-in-error": [65 - COSTS.min(), ((a := rounded([1, 0, 1])) @ T) ** 2 / (a @ a)],
    "neurons-for-goal": [7.0, len(newrb(DEMO.x, DEMO.t, 0.001, 0.2).history) - 1],
    "ridge-weight": [BY_SEARCH[(COSTS + 2.5 * BY_SEARCH**2).argmin()], a @ T / (a @ a + 2.5)],
    "bias-and-variance": [((np.mean([2, 4, 4, 6]) - 1) ** 2, np.var([2, 4, 4, 6]))],
    "diagnose": ["Overfitting", "over fit", "ｏｖｅｒ－ｆｉｔｔｉｎｇ"],
    "best-spread": [1 / 2, "0.5"],
    "kmeans-by-hand": [(8, 0.5), [[0.5], [8]]],
    "rule-by-hand": [2.63, 1.18 * 2.24, 0.8326 * math.sqrt(2 * 5)],
    "write-perceptron": [
        lambda x, w, b: [int(np.dot(w, row) + b >= 0) for row in x],
        lambda x, w, b: np.heaviside(x @ w + b, 1),
    ],
    "xor-activations": [[1, 0.0039, 0.0625, 0.0625], rounded([0, 8**0.5, 2, 2])],
    "pick-class": [lambda outputs: [list(row).index(max(row)) for row in outputs]],
    "beta-bug": [lambda d, beta: radbas(np.sqrt(beta) * d)],
    "delta-step": [2 + 0.4 * a @ (T - 2 * a), 2 - 0.2 * np.gradient(COSTS, BY_SEARCH)[200]],
    "largest-rate": [Fraction(4, 5), 2 / np.sum(rounded([0, 0, 1, 1]) ** 2)],
    "count-numbers": [8 * 3 + 3 + 3 + 1],
    "fill-the-space": [390_625, math.pow(5, 8)],
    "standardise": [25 / 10, (45 - 20) / math.sqrt(400 / 4)],
    "spread-in-units": [4, (20 + 0.5 * 8) - 20],
}


def last_value(source, names):
    *body, last = source.splitlines()
    exec("\n".join(body), names)
    return eval(last, names)


def test_no_question_is_asked_twice_and_the_unasked_are_those_of_earlier_releases():
    names = re.findall(r'^(?:check|predict)\("(.*?)"', CODE, re.M)
    assert len(set(names)) == len(names)
    old = "".join(read_released_file(r, name) for r in RELEASES for name in shipped())
    unasked = {*EXERCISES, *PREDICTIONS} - {*names}
    assert [name for name in unasked if f'(\\"{name}\\"' not in old] == []


def test_each_blank_waits_and_each_worked_solution_passes(lesson):
    for (_, blank), (_, text) in zip(lesson.cells, lesson.cells[1:]):
        if "<summary>Solution" in text:
            solution = re.search(r"```python\n(.*?)\n```", text, re.DOTALL)[1]
            assert "Replace the ..." in last_value(blank, dict(lesson.names)).text
            assert last_value(solution, dict(lesson.names)).right, solution


@pytest.mark.parametrize("name", EXERCISES)
def test_each_named_mistake_gets_its_own_message(name):
    for message, wrong in EXERCISES[name].mistakes:
        feedback = check(name, wrong)
        assert not feedback.right and message in feedback.text


@pytest.mark.parametrize("name", EXERCISES)
def test_an_answer_that_was_worked_in_another_ordinary_way_is_right(name):
    assert {check(name, answer).text for answer in OTHER_WAYS[name]} == {"✓ **Correct.**"}


@pytest.mark.parametrize("name", [n for n in EXERCISES if isinstance(EXERCISES[n].answer, float)])
@given(digits=st.integers(3, 12), off=st.floats(0.011, 0.5), sign=st.sampled_from([-1, 1]))
def test_three_digits_are_enough_and_a_near_miss_is_not_right(name, digits, off, sign):
    answer = EXERCISES[name].answer
    assert check(name, float(f"{answer:.{digits}g}")).right
    assert not check(name, answer * (1 + sign * off)).right


@pytest.mark.parametrize(
    ("name", "answer", "reply"),
    [
        ("bias-from-spread", 0.8326 * 4, "multiplied by the spread"),
        ("bias-from-spread", 0.2, "rounded too far"),
        ("two-spreads-away", 0.063, "rounded too far"),
        ("bias-from-spread", (0, 208), "not a comma"),
        ("write-perceptron", lambda x, w, b: w @ x + b >= 0, "other order"),
        ("xor-activations", [1, 0.004, 0.0625, 0.0625], "rounded too far"),
        ("neuron-at-point", np.exp(-0.3 * 5), "square is missing"),
        ("rule-by-hand", 1.1774 * np.sqrt(14 / 3), "Try again"),  # near, by a wrong method
        ("network-by-hand", 4.125, "Try again"),
        ("solve-weights", [0.05, 2], "Try again"),
        ("fill-the-space", 391_000, "Not yet"),
        ("write-mse", lambda y, t: (y - t) ^ 2, "a power is `**`"),
        ("count-bumps", "three", "Give one number"),
        ("solve-weights", [0, [2, 1]], "a list of 2 numbers"),
        ("write-mse", 3.3, "function itself"),
        ("write-mse", lambda y, t: None, "lack `return`"),
    ],
)
def test_answers_as_students_type_them(name, answer, reply):
    assert reply in check(name, answer).text
