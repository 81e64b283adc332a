import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rbf_lab import check, predict, record
from rbf_lab.jupyter.cells import GIVEN
from rbf_lab.questions.bank import EXERCISES, PREDICTIONS, SHEET

OWN = r"""
[wider]
answer = "d"
choices = 4
why = '''So $\beta$ falls. 变宽'''

[half-way]
answer = 0.3
tolerance = 0.1
why = "Well done."
mistakes = [{ answer = 2, why = "That is the width." }]

[shape]
answer = "bell"
also = ["Gaussian"]
"""


def own(text, encoding="utf-8"):
    Path("questions.toml").write_bytes(text.encode(encoding))


def saved(reply):
    return json.loads(json.dumps(reply._repr_mimebundle_()[GIVEN], allow_nan=False))


@pytest.mark.parametrize(
    "text",
    [
        OWN,
        "\ufeff" + OWN.replace("\n", "\r\n"),
        OWN.replace("answer", "Answer").replace('"d"', '"D"'),
    ],
)
def test_a_lecturers_questions_are_answered_as_ours_are(text):
    own(text)
    assert "a, b, c or d" in predict("wider", "?").text and not predict("wider", "a").right
    assert r"You were right.** So $\beta$ falls. 变宽" in predict("wider", "d").text
    assert [check("half-way", x).right for x in (0.19, 0.2, 0.4, 0.41)] == [0, 1, 1, 0]
    assert check("half-way", 0.3).text == "✓ **Correct.** Well done."
    assert "That is the width." in check("half-way", 2).text
    assert check("shape", "gaussian").right and check("count-bumps", 3).right


def test_a_change_of_the_file_counts_at_once_and_its_id_wins_over_ours():
    with pytest.raises(ValueError, match=r"no question 'shape'.*questions\.toml. There is no such"):
        check("shape", "bell")
    own(OWN + "[count-bumps]\nanswer = 4")
    assert check("shape", "bell").right and check("count-bumps", 4).right
    with pytest.raises(ValueError, match="Did you mean 'half-way'"):
        check("half_way", 1)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("answer = 0,5", r"line 17, column 11.*not as .5, 0,5"),
        ("answer = “b”", r"line 17, column 10.*straight quotes"),
        ("answer = 1\n[shape]", r"line 18.*each \[id\] stands once"),
        ('answer = 1\nwhy = "$\\sigma$"', r"line 18.*backslash"),
        ('answer = 1\nwhy = "$\\frac12$"', r"\[mine\], which starts on line 16.*backslash"),
        ('answer = 1\nwhy = "$\\nu$"', r"\[mine\], which starts on line 16.*backslash"),
        ("anwser = 1", r"\[mine\], which starts on line 16: There is no key 'anwser'"),
        ("answer = 1\nANSWER = 2", "stands twice"),
        ('why = "So."', r"\[mine\], which starts on line 16: An answer is missing"),
        ('answer = "-0.5"', "'-0.5' cannot be an answer"),
        ('answer = "x < 0"', "offer choices with predict"),
        ("answer = 1\n[q1.2]\nanswer = 1", "line 18: An id cannot hold a point"),
        ("answer = true", "cannot be an answer"),
        ("answer = []", "cannot be an answer"),
        ("answer = [1, nan]", "cannot be an answer"),
        ("answer = 1\nalso = 2", "also must be a list"),
        ("answer = 1\nmistakes = [2]", "Write mistakes ="),
        ("answer = 1\nmistakes = [{ answer = 2 }]", "A why is missing"),
        ('answer = 1\ntolerance = "5%"', "tolerance must be a number"),
        ('answer = "a"\nchoices = ["x", "y"]', "how many there are"),
        ('answer = 1\ntolerance = 1\nmistakes = [{ answer = 2, why = "" }]', "counts as right"),
    ],
)
def test_a_mistake_in_the_file_is_named_with_its_place(entry, message):
    own(f"{OWN}[mine]\n{entry}")
    with pytest.raises(ValueError, match=rf"(?s)questions\.toml.*{message}"):
        check("mine", 1)


def test_a_file_that_cannot_be_used_says_why():
    for text, encoding, message in [
        (OWN, "gbk", "not in UTF-8"),
        ("#" * 1_000_001, "utf-8", "limit of 1 MB"),
        ('answer = "a"', "utf-8", "line 1.*one pair of brackets"),
        (OWN.replace("choices = 4", ""), "utf-8", "choices = 4"),
    ]:
        own(text, encoding)
        with pytest.raises(ValueError, match=message):
            predict("wider", "a")


def test_no_two_of_our_questions_share_an_id():
    assert len(PREDICTIONS | EXERCISES | SHEET) == sum(map(len, [PREDICTIONS, EXERCISES, SHEET]))


def test_a_reply_keeps_its_id_and_what_was_given():
    wanted = {"call": "predict", "id": "first-spread", "given": "b"}
    assert saved(predict("first-spread", " (B)")) == wanted
    assert saved(predict("first-spread", "?"))["given"] is None
    assert saved(check("solve-weights", np.array([[0], [2.5]])))["given"] == [0, 2.5]
    assert saved(check("write-mse", lambda y, t: np.sum((y - t) ** 2)))["given"] == 1 + 0 + 9
    assert saved(check("write-mse", ...))["given"] is saved(record("name", "..."))["given"] is None


def test_record_gives_no_verdict_but_helps_with_the_form_and_shows_text_as_typed():
    assert record("sheet-bias", 1.665).text.replace("1.665", "9") == record("sheet-bias", 9).text
    assert "not a comma" in record("sheet-bias", (1, 665)).text
    assert "&lt;b&gt;" in record("name", "<b>").text


VALUES = st.floats() | st.integers() | st.text() | st.none()


@given(
    name=st.sampled_from(sorted(EXERCISES)), value=VALUES | st.lists(VALUES), right=st.booleans()
)
def test_what_is_saved_is_marked_as_the_student_was_told(name, value, right):
    question = EXERCISES[name]
    answer = (lambda *_: value) if question.arguments else value
    reply = check(name, question.answer if right else answer)
    assert question.accepts(saved(reply)["given"]) == reply.right >= right
