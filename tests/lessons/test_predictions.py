"""Each prediction's right letter is the option that a computation finds true.

A fact is a function with the prediction's name. For each option in turn, it gives some of the
option's words and whether the option is true.
"""

import json
import re
import tomllib
from itertools import combinations

import numpy as np
import pytest
from pytest import approx

import rbf_core as rbf
from rbf_lab import load_data, predict
from rbf_lab.course import shipped
from rbf_lab.questions.bank import PREDICTIONS
from tests.lessons.looking import RELEASES, curve, drawn, read_released_file, show

FACTS = {}


def fact(function):
    FACTS[function.__name__.replace("_", "-")] = function


def asked(notebooks):
    """Each prediction's lesson, question and options."""
    found = {}
    for name, notebook in notebooks.items():
        sources = ["".join(cell["source"]) for cell in notebook["cells"]]
        for text, code in zip(sources, sources[1:]):
            if call := re.match(r'predict\("(.*?)"', code):
                question, *options = re.split(r"\n+- \*\*\([abc]\)\*\* ", text)
                found[call[1]] = name[:2], question, options
    return found


def bends(x, y):
    """How far a curve strays from a straight line."""
    return abs(y - np.polyval(np.polyfit(x, y, 1), x)).max()


def greatest_errors_chosen(spread, steps):
    demo = load_data("demorb1")
    nets = [rbf.newrb(demo.x, demo.t, 0, spread, k) for k in range(1, steps + 2)]
    worst = [demo.x[abs(net(demo.x) - demo.t).argmax()] for net in nets[:-1]]
    return (nets[-1].centers[1:] == worst).tolist()


def choices_that_meet_the_goal(count):
    five = load_data("five_points")
    fits = (rbf.fit_centers(five.x, five.t, c, 0.5) for c in combinations(five.x, count))
    return sum(fit.mse <= 0.01 for fit in fits)


def rbf_wins(lesson):
    """On the hills, and on the slope."""

    def error(problem, tries):
        return float(re.search(r"MSE ([\d.]+)", lesson.race(problem, tries))[1])

    problems = lesson.hills, lesson.slope
    return [error(p, lesson.rbf_tries) < error(p, lesson.backprop_tries) for p in problems]


@fact
def first_spread(lesson):
    figure = lesson.first_network
    wave = curve(figure)
    show(figure, spread=0.01)
    x, y = curve(figure)
    between = np.interp(lesson.data.x[:-1] + 0.05, x, y)
    return {
        "same smooth": abs(np.interp(wave[0], x, y) - wave[1]).max() < 0.1,
        "spikes": np.ptp(between) < 0.01 and np.ptp(y) > 1,
        "straight": bends(x, y) < 0.1,
    }


@fact
def output_at_center(lesson):
    outputs = []
    for b in 1, 2:
        show(lesson.detector, x=0.5, center=0.5, b=b)
        outputs.append(curve(lesson.detector, 1, "x")[1][0])
    ratio = outputs[1] / outputs[0]
    return {"same": ratio == 1, "doubles": ratio == 2, "halves": ratio == 0.5}


@fact
def equal_distance(lesson):
    first, second = (show(lesson.two_inputs, x=np.array([x]))[1] for x in ([1, 1], [0, -1.5]))
    return {"(1, 1)": first > second, "(0, −1.5)": first < second, "same": first == second}


@fact
def peak_spread(lesson):
    errors = [show(lesson.measured_peak, center=451.5, spread=s)[0] for s in (5, 10, 20)]
    return dict(zip(["5", "10", "20"], np.equal(errors, min(errors))))


@fact
def logsig_far(lesson):
    show(lesson.one_input_neuron, f="logsig")
    last, far = (
        curve(lesson.one_input_neuron, gid="neuron")[1][-1],
        lesson.transfer["logsig"](99),
    )
    return {"to 0": far < 0.1, "close to 1": 0.98 < last <= far <= 1, "grows": far > 1}


@fact
def own_ruler(lesson):
    before = np.nansum(curve(lesson.half_height, 1, "neurons")[1])
    show(lesson.half_height, spread=100)
    after = np.nansum(curve(lesson.half_height, 1, "neurons")[1])
    return {"wider": after > before, "narrower": after < before, "stays": after == before}


@fact
def no_overlap(lesson):
    wave = curve(lesson.overlap)
    show(lesson.overlap, spread=0.1)
    halfway = np.interp(lesson.x[:-1] + 0.5, *curve(lesson.overlap))
    return {
        "straight": halfway == approx((lesson.t[1:] + lesson.t[:-1]) / 2, abs=0.1),
        "wave": halfway == approx(np.interp(lesson.x[:-1] + 0.5, *wave), abs=0.1),
        "level": np.ptp(halfway) < 1e-4,
    }


@fact
def change_units(lesson):
    before = curve(lesson.units)[1]
    show(lesson.units, unit=100)
    x, y = curve(lesson.units)
    return {
        "same": np.interp(np.linspace(x[0], x[-1], 300), x, y) == approx(before, abs=0.1),
        "spikes": np.ptp(y) > 1.5 and np.ptp(np.interp(100 * lesson.x[:-1] + 50, x, y)) < 1e-4,
        "flat": np.ptp(y) < 1,
    }


@fact
def wide_sum(lesson):
    show(lesson.two_bumps, spread=100)
    heights = curve(lesson.two_bumps)[1]
    return {height: np.allclose(heights, float(height), 0.01) for height in ("0.75", "1", "1.5")}


@fact
def weights_are_targets(lesson):
    tops = np.array([[-2, 0], [0, 0], [2, 0]])
    *weights, error = show(lesson.by_hand, tops=tops, solve=True, spread=1.5)
    heights = np.interp(tops[:, 0], *curve(lesson.by_hand, gid="samples"))
    equal = weights == approx(heights, abs=0.2)
    assert error == 0 and np.all(np.abs(weights) > abs(heights) + 0.5)
    return {"every good": equal, "Equal, in the very": equal, "Different": not equal}


@fact
def bowl_wide(lesson):
    best = min([2, 2.33, 5], key=lambda w: show(lesson.bowl, spread=100, w=w)[3])
    return {"targets, 2": best == 2, "2.33": best == 2.33, "5": best == 5}


@fact
def more_waves(lesson):
    error = show(lesson.how_many, waves=5)[0]
    spiky = abs(np.diff(curve(lesson.how_many)[1])).max() > 0.2
    return {"as good": error < 0.05 and not spiky, "misses": error > 0.25, "spikes": spiky}


@fact
def narrow_needs_more(lesson):
    count = show(lesson.demorb1, spread=0.01)[0]
    return {"More": count > 6, "Still": count == 6, "Fewer": count < 6}


@fact
def wide_matrix(lesson):
    show(lesson.matrix, spread=100)
    A = np.asarray(lesson.matrix.layers.panels[0].images[0].get_array())
    return {"diagonal": np.allclose(A, np.eye(3)), "zeros": A.mean() < 0.5, "ones": A.min() > 0.99}


@fact
def next_neuron(lesson):
    hits = 0
    for neurons in range(1, 5):
        show(lesson.step_by_step, neurons=neurons, cross=True)
        worst = curve(lesson.step_by_step, gid="x")[0][0]
        hits += worst == curve(lesson.step_by_step, 1, "best")[0][0]
    assert greatest_errors_chosen(0.2, 4) == [True, False, False, False] and hits == 1
    return {"All": hits == 4, "Two or three": hits in (2, 3), "At most one": hits <= 1}


@fact
def smallest_network(lesson):
    assert len(lesson.net.centers) == 4 and choices_that_meet_the_goal(3) == 2
    fewest = next(count for count in range(1, 5) if choices_that_meet_the_goal(count))
    return {str(count): count == fewest for count in (2, 3, 4)}


@fact
def wider_is_smoother(lesson):
    before = abs(curve(lesson.side_by_side, 1)[1][8:-8]).max()
    assert show(lesson.side_by_side, spread=0.3)[-1] > 1e6
    ratio = abs(curve(lesson.side_by_side, 1)[1][8:-8]).max() / before
    return {"shrink": ratio < 0.9, "same": 0.9 < ratio < 1.1, "grow": ratio > 2}


@fact
def two_failures(lesson):
    wide, narrow = (show(lesson.fit_and_errors, spread=s)[1:] for s in (100, 0.01))
    assert min(wide[1], narrow[1]) > 10 * narrow[0]
    hidden = wide[0] <= 0.04, narrow[0] <= 0.04
    return {"100": hidden[0], "0.01": hidden[1], "Neither": not any(hidden)}


@fact
def more_neurons(lesson):
    first, *middle, last = (show(lesson.few_and_many, neurons=n)[2] for n in range(2, 25))
    assert (min(middle), last) == approx((0.05, 0.09), abs=0.005)
    return {
        "all the way": last <= min(middle),
        "falls, and then rises": 1.5 * min(middle) < min(first, last),
        "rises, and then falls": max(middle) > max(first, last),
    }


@fact
def shuffled_targets(lesson):
    before, after = show(lesson.three_spreads), show(lesson.three_spreads, shuffle=True)
    assert after[5] > 5 * before[5]
    return {"as low": after[2] == before[2], "a little": after[2] > 0, "as high": after[2] > 0.1}


@fact
def much_ridge(lesson):
    before = np.ptp([line.get_ydata() for line in lesson.refits.layers.panels[0].lines[:-1]], 0)
    show(lesson.refits, ridge=10)
    fits = [line.get_ydata() for line in lesson.refits.layers.panels[0].lines[:-1]]
    true = np.sin(2 * curve(lesson.refits, gid="fit")[0])
    close = np.ptp(fits, axis=0).mean() < before.mean() / 2
    on = abs(np.mean(fits, axis=0) - true).mean() < 0.1
    return {"Far apart": not close, "on the true": close and on, "off the true": close and not on}


@fact
def leave_one_out_narrow(lesson):
    ratio = show(lesson.choose_spread, spread=0.01)[1] / 0.02
    return {"0.02": 0.5 < ratio < 2, "0.2": 8 < ratio < 12, "About 0": ratio < 0.1}


@fact
def extrapolate(lesson):
    _, output, bias = show(lesson.outside, x=3)
    last = lesson.lab.t[-1]
    return {"bias": output == bias, "larger": output > last, "last": abs(output - last) < 0.1}


@fact
def any_spread(lesson):
    before, after = (show(lesson.with_ridge, spread=s)[1] for s in (0.1, 0.3))
    assert before == approx(0.1, abs=0.02) and 2000 < after < 20_000
    ratio = after / before
    return {"less than 1": ratio < 1, "about 2": 1.5 < ratio < 3, "1,000": ratio > 1000}


@fact
def kmeans_labels(lesson):
    shuffled = np.random.default_rng(0).permutation(lesson.t)
    before, after = (lesson.train("k-means", lesson.x, t, 6, 1) for t in (lesson.t, shuffled))
    same = np.array_equal(before.centers, after.centers)
    return {"move": not same, "scatter": not same, "stay": same}


@fact
def who_finds_peak(lesson):
    random, kmeans, grown = errors = show(lesson.three_ways, count=6)
    assert abs(lesson.train("newrb", lesson.x, lesson.t, 6, 0.5).centers - 2).min() < 0.2
    return dict(zip(["newrb", "k-means", "Random"], np.equal([grown, kmeans, random], min(errors))))


@fact
def more_centers_width(lesson):
    before, after = show(lesson.the_rule)[1], show(lesson.the_rule, count=40)[1]
    return {"larger": after > before, "smaller": after < before, "alone": after == before}


@fact
def slide_boundary(lesson):
    before = show(lesson.perceptron)
    after = show(lesson.perceptron, handles=lesson.perceptron.values["handles"] + [0, 1])
    w, b = after[:2] != before[:2], after[2] != before[2]
    return {"Only $W$": w and not b, "Only $b$": b and not w, "Both": w and b}


@fact
def xor_line(lesson):
    handles = np.random.default_rng(0).uniform(-3, 3, (40, 2, 2))
    right = 4 - min(show(lesson.xor_by_line, handles=pair)[-1] for pair in handles)
    return {"four": right == 4, "Two": right == 2, "Three": right == 3}


@fact
def pnn_wide(lesson):
    points = np.random.default_rng(0).uniform(-2, 2, (2000, 2))
    wide, usual = (rbf.newpnn(lesson.x, lesson.labels, s)(points) for s in (100, 0.3))
    means = [lesson.x[lesson.labels == label].mean(axis=0) for label in (0, 1)]
    straight = np.mean(wide == rbf.dist(points, means).argmin(axis=1))
    islands = show(lesson.pnn, spread=100)[0] > 95
    return {"straight": straight > 0.97, "islands": islands, "same": np.mean(wide == usual) > 0.97}


@fact
def outputs_probabilities(lesson):
    low, high = lesson.outputs.min(), lesson.outputs.max()
    return {
        "between": low >= 0 and high <= 1,
        "below 0": low < 0 and high > 1,
        "exactly": np.isin(lesson.outputs, [0, 1]).all(),
    }


@fact
def penguin_scale(lesson):
    ours, raw, _ = (np.mean(scores) for scores in lesson.accuracy.values())
    return {"worse": raw < ours - 0.1, "same": abs(raw - ours) < 0.03, "better": raw > ours}


@fact
def large_rate(lesson):
    path = np.array([show(lesson.downhill, rate=1.5, steps=n)[0] for n in range(13)])
    assert path[:4].tolist() == [0, 9, -2.25, 11.8]
    growing = np.all(np.diff(abs(path - 4)) > 0)
    return {"fewer": path[3] == approx(4, 0.1), "settles": not growing, "further": growing}


@fact
def restarts(lesson):
    errors = [show(lesson.backprop, restart=n)[1] for n in range(1, 10)]
    better = np.all(np.diff(errors) <= 0)
    mixed = min(errors) < 0.001 and max(errors) > 0.03 and not better
    return {"same": np.ptp(errors) == 0, "mixed": mixed, "better": better}


@fact
def race_winners(lesson):
    wins = rbf_wins(lesson)
    return {
        "RBF on the hills": wins == [1, 0],
        "RBF on the slope": wins == [0, 1],
        "and": wins == [0, 0],
    }


@fact
def backprop_overfit(lesson):
    small, large = show(lesson.too_many), show(lesson.too_many, hidden=9, restart=1)
    rises = np.greater(large, small).tolist()
    return {
        "falls, unseen error rises": rises == [0, 1],
        "unseen error falls": rises == [0, 0],
        "rises, unseen": rises == [1, 1],
    }


@fact
def choose_on_unseen(lesson):
    rng, reported, real = np.random.default_rng(0), [], []
    for _ in range(30):
        x = rng.uniform(-3, 3, 540)
        t = np.sin(2 * x) + rng.normal(0, 0.3, 540)
        settings = 10 ** rng.uniform([-1, -4], [0.5, 0], (200, 2))
        nets = [rbf.newrbe(x[:30], t[:30], spread, ridge=ridge) for spread, ridge in settings]
        best = min(nets, key=lambda net: rbf.mse(net(x[30:40]), t[30:40]))
        reported.append(rbf.mse(best(x[30:40]), t[30:40]))
        real.append(rbf.mse(best(x[40:]), t[40:]))
    higher = np.mean(np.greater(real, reported))
    return {"Lower": higher < 0.35, "same": 0.35 <= higher <= 0.65, "Higher": higher > 0.65}


@fact
def forecast_from_time(lesson):
    assert lesson.early.x.tolist() == [*range(1, 127)]
    assert lesson.from_time.error(lesson.early) < 0.5 * lesson.early.t.var()
    swing = np.ptp(lesson.from_time(np.arange(130, 169))) / np.ptp(lesson.early.t)
    return {"same": 0.3 < swing < 1.5, "flat": swing < 0.01, "grows": swing > 1.5}


# Only notebooks from earlier releases ask the rest.


@fact
def negative_weight(lesson):
    show(lesson.two_bumps, w1=-0.5)
    by_weight = curve(lesson.two_bumps)[1].min() < 0
    by_centre = rbf.Network([-2, -1], 1, [1, 1])(np.linspace(-9, 9, 99)).min() < 0
    return {"weight": by_weight, "centre": by_centre, "No": not by_weight and not by_centre}


@fact
def fewest_neurons(lesson):
    enough = choices_that_meet_the_goal(3) > 0
    return {"Yes": enough, "finds the fewest": not enough, "need four": not enough}


@fact
def race(lesson):
    wins = sum(rbf_wins(lesson))
    return {"RBF": wins == 2, "Backpropagation": wins == 0, "Each": wins == 1}


@fact
def local_function(lesson):
    ends = np.array([-4.0, 4.0])
    local = [name for name, f in lesson.transfer.items() if np.all(abs(f(ends)) < 0.01)]
    return {name: local == [name] for name in ("logsig", "satlin", "radbas")}


@fact
def equal_output(lesson):
    points = np.random.default_rng(0).normal(size=(50, 3))
    shapes = {
        "plane": points * [0, 1, 1] + [1, 0, 0],
        "ball": points / np.linalg.norm(points, axis=1, keepdims=True),
        "cube": points / abs(points).max(axis=1, keepdims=True),
    }
    neuron = rbf.Network([[0, 0, 0]], 1, [1])
    return {name: np.allclose(neuron(shape), 0.5) for name, shape in shapes.items()}


@fact
def b_is_width(lesson):
    small, large = (rbf.radbas(b * np.linspace(-9, 9, 99)) for b in (1, 2))
    wider = large.sum() > small.sum()
    return {"wider": wider, "narrower": not wider, "taller": large.max() > small.max()}


@fact
def spread_is_sigma(lesson):
    d = np.linspace(0, 3, 3001)
    spread = d[abs(np.exp(-(d**2) / 2) - 0.5).argmin()]
    return {"a little larger": 1 < spread < 1.3, "Yes": spread == 1, "twice": spread == 2}


@fact
def greatest_error(lesson):
    wide, narrow = (sum(greatest_errors_chosen(spread, 5)) for spread in (1, 0.01))
    assert wide == 0 and narrow >= 3
    repeats = greatest_errors_chosen(0.01, 9) == greatest_errors_chosen(0.01, 9)
    return {"always": wide == 5, "Only when": repeats and wide < 5, "random": not repeats}


@fact
def zero_error(lesson):
    x, t = lesson.lab.x, lesson.lab.t
    assert rbf.newrb(x, t, 0.0001, 0.01).mse < 1e-20
    narrow, middle = (lesson.loo_mse(rbf.newrb, goal=0.0001, spread=s) for s in (0.01, 0.1))
    return {"best": narrow < middle, "true": narrow < 0.05, "Nothing": narrow > middle}


@fact
def goal_below_noise(lesson):
    x, t = lesson.measure(25, seed=4)
    calm, noisy = (len(rbf.newrb(x, u, 0.04, 0.3).centers) for u in (t, 2 * t - lesson.truth(x)))
    return {"adds": noisy > calm, "same": noisy == calm, "fewer": noisy < calm}


ASKED = asked(shipped())


@pytest.mark.parametrize("name", PREDICTIONS)
def test_the_right_letter_is_the_one_true_option(name, lessons):
    old = {} if name in ASKED else {
        file: json.loads(read_released_file(RELEASES[0], file)) for file in shipped()
    }  # fmt: skip
    number, _, options = (asked(old) | ASKED)[name]
    found = FACTS[name](lessons(number))
    assert [words in option for words, option in zip(found, options)] == [True] * 3
    assert [predict(name, letter).right for letter in "abc"] == [*found.values()]


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_prediction_keeps_its_letter(release):
    old = tomllib.loads(read_released_file(release, "predictions.toml"))
    assert [name for name in old if old[name]["answer"] != PREDICTIONS[name].answer] == []


def test_no_wording_gives_an_answer_away():
    for _, question, options in ASKED.values():
        assert not re.search(r"always|never|you will (often )?read", f"{question} {options}", re.I)
    letters = [PREDICTIONS[name].answer for name in ASKED]
    assert max(map(letters.count, "abc")) < 0.42 * len(letters)


def test_no_figure_starts_on_an_answer(lessons):
    four, five = lessons("04"), lessons("05")
    assert curve(five.fit_and_errors, 2, "errors")[0].size == 0
    assert curve(five.choose_spread, 1, "errors")[0].size == 0
    assert curve(five.outside)[0].max() == five.lab.x.max()
    assert not drawn(four.step_by_step.layers.panels[0], "x")
    assert abs(np.diff(curve(lessons("02").overlap)[1])).max() < 0.1  # no spikes yet
    assert np.ptp(show(lessons("06").three_ways)) == 0
    assert "earlier values" in lessons("09").forecasts.view.alt


@pytest.mark.parametrize("typed", ["b", " (B) ", "b.", "ｂ", "（Ｂ）。", "б", "В", "ь"])
def test_letters_as_students_type_them(typed):
    assert predict("first-spread", typed).right


def test_cyrillic_a_and_c_are_taken_and_the_third_letter_is_asked_about():
    replies = [predict("first-spread", typed).text for typed in "аАａсСｃ"]
    assert [reply[17] for reply in replies] == [*"aaaccc"]
    assert "Latin b or c" in predict("first-spread", "в").text


def test_the_explanation_opens_only_after_a_choice():
    assert "<details>" not in predict("first-spread", "?").text
    reply = predict("first-spread", "a").text
    assert re.search(r"predicted \(a\).*<details>.*answer is \(b\)", reply, re.S)
    with pytest.raises(ValueError, match="no question 'typo'"):
        predict("typo", "a")
