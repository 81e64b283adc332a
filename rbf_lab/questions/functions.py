"""The exercises whose answer is a function, and their likely mistakes.

An id never changes and is never removed, even when no lesson asks it: saved notebooks use it.
Nor do the arguments change, because a hand-in holds what the student's function gave for them.
"""

from typing import Any

import numpy as np
from numpy import exp, sqrt
from numpy.linalg import norm

from rbf_core import HALF, dist, radbas
from rbf_lab.questions.question import Question


def _function(answer: Any, mistakes: dict[str, Any], arguments: tuple[Any, ...]) -> Question:
    return Question(answer, [*mistakes.items()], arguments)


FUNCTIONS = {
    "write-neuron": _function(
        lambda x, c, b: exp(-((b * norm(x - c)) ** 2)),
        {
            "The square is missing: radbas(n) is exp(-n²).": lambda x, c, b: exp(-b * norm(x - c)),
            "b belongs inside the square: (b × distance)².": (
                lambda x, c, b: exp(-b * norm(x - c) ** 2)
            ),
            "You have one output for each input. Combine them into one distance first.": (
                lambda x, c, b: exp(-((b * (x - c)) ** 2))
            ),
            "`dist` reads a vector as many points with one input each. Give it `[x], [center]`.": (
                lambda x, c, b: radbas(b * dist(x, c))
            ),
            "The minus sign is missing.": lambda x, c, b: exp((b * norm(x - c)) ** 2),
        },
        (np.array([1.0, 2, 0]), np.array([0.0, 1, 1]), 0.4),
    ),
    "write-network": _function(
        lambda x, c, s, w, w0: radbas(HALF / s * dist(x, c)) @ w + w0,
        {
            "The output bias is missing.": lambda x, c, s, w, w0: radbas(HALF / s * dist(x, c)) @ w,
            "You multiplied by the spread; b divides by it.": (
                lambda x, c, s, w, w0: radbas(HALF * s * dist(x, c)) @ w + w0
            ),
            "b is 0.8326 / spread, not 1 / spread.": (
                lambda x, c, s, w, w0: radbas(dist(x, c) / s) @ w + w0
            ),
            "`*` leaves the products unsummed. Use `@ weights`.": (
                lambda x, c, s, w, w0: radbas(HALF / s * dist(x, c)) * w + w0
            ),
        },
        (np.array([0.0, 1, 2.5]), np.array([0.5, 2]), 1.5, np.array([2.0, -1]), 0.5),
    ),
    "write-mse": _function(
        lambda y, t: np.mean((y - t) ** 2),
        {
            "That is the sum of the squares. Take their mean.": lambda y, t: np.sum((y - t) ** 2),
            "Square first, then take the mean.": lambda y, t: np.mean(y - t) ** 2,
            "Square the differences.": lambda y, t: np.mean(abs(y - t)),
            "The MSE has no square root.": lambda y, t: sqrt(np.mean((y - t) ** 2)),
        },
        (np.array([1.0, 2, 6]), np.array([2.0, 2, 3])),
    ),
    "write-perceptron": _function(
        lambda x, w, b: x @ w + b >= 0,
        {
            "A point exactly on the boundary is class 1: use >=.": lambda x, w, b: x @ w + b > 0,
            "The bias is missing.": lambda x, w, b: x @ w >= 0,
            "That is the sum. Now turn it into 1 or 0.": lambda x, w, b: x @ w + b,
        },
        (np.array([[0.0, 0], [1, 0], [2, 1], [-1, -1]]), np.array([1.0, 2]), -1.0),
    ),
    "pick-class": _function(
        lambda outputs: outputs.argmax(axis=1),
        {
            "That searches down the columns. Use axis=1.": lambda outputs: outputs.argmax(axis=0),
            "That is the largest value. Use argmax for its place.": lambda outputs: outputs.max(1),
            "That searches the whole table. Give an axis.": lambda outputs: outputs.argmax(),
        },
        (np.array([[0.1, 0.7, 0.2], [1.1, -0.2, 0.1], [0.3, 0.3, 0.4], [0.0, 0.9, 0.1]]),),
    ),
    "beta-bug": _function(
        lambda d, beta: exp(-beta * d**2),
        {
            "Beta is still outside the exponent.": lambda d, beta: beta * exp(-(d**2)),
            "Beta is already a square (it is b²). Square only d.": (
                lambda d, beta: exp(-((beta * d) ** 2))
            ),
        },
        (np.array([0.0, 1, 2]), 0.3),
    ),
}
