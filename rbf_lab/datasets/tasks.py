"""Numbered tasks: a different data set for each student.

Teachers keep answer keys, so a task's numbers must never change. They come from `random.random`,
whose stream Python promises to keep, and are rounded to hide the last digits of sin and exp.
"""

import math
from random import Random
from statistics import NormalDist

import numpy as np

from rbf_lab.datasets.data import Data
from rbf_lab.languages.catalogue import N_, _

TASK = N_("task {number}")


def task(number: int) -> Data:
    """Noisy samples of a wave with a slope and a peak, for a `number` from 1 to 999."""
    if number not in range(1, 1000):
        raise ValueError(
            _("There is no task {number!r}. Give a whole number from 1 to 999.", number=number)
        )
    random = Random(int(number)).random

    def between(low: float, high: float) -> float:
        return low + (high - low) * random()

    waves, phase, slope = 1.5 * 4 ** random(), between(0, 2 * math.pi), between(-1.5, 1.5)
    peak, peak_at, noise = between(-1.5, 1.5), between(0.2, 0.8), between(0.1, 0.3)
    width, height = 10 ** between(0, 2.5), 10 ** between(0, 1.5)
    start = width * between(-1, 1)
    rows = []
    for i in range(160):
        u = (i + random()) / 160
        shape = math.sin(2 * math.pi * waves * u + phase) + slope * u
        shape += peak * math.exp(-((3 * waves * (u - peak_at)) ** 2))
        error = NormalDist(0, noise).inv_cdf(between(0.001, 0.999))
        rows.append((round(start + width * u, 4), round(height * (shape + error), 4)))
    x, t = np.array(rows).T
    return Data(x, t, ("x",), ("y",), _(TASK, number=int(number)))
