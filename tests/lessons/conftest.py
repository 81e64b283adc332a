from types import SimpleNamespace

import pytest

from tests.lessons.execution import LESSONS, execute_lesson


@pytest.fixture(params=LESSONS)
def lesson(request):
    return execute_lesson(request.param)


@pytest.fixture
def lessons():
    """lessons("05") is that lesson's variables; the figures are put back afterwards."""
    used = set()

    def variables(number):
        used.add(number)
        return SimpleNamespace(**execute_lesson(number).names)

    yield variables
    for number in used:
        for figure in execute_lesson(number).figures:
            figure.reset()
