import csv
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from rbf_lab import load_data
from rbf_lab.study.answers import answers_for
from rbf_lab.study.model import Trainer, load_model

RELEASED = Path(__file__).parents[1] / "released"
FRAME = pd.DataFrame(
    {"day": pd.date_range("2024-01-01", periods=30), "dose": np.arange(30) * 7 % 11 / 2}
)
FRAME["level"] = np.arange(30) / 10 + FRAME.dose
NEW = pd.DataFrame(
    {"who": ["=1+1", "温度"], "dose": [0.5, 5.0], "day": ["2024-01-09", "2024-01-04"]}
)
LEVELS = [1.3, 5.3]  # these two rows are among the samples


@pytest.fixture(scope="module")
def model():
    return Trainer(load_data(FRAME), "newrbe").fit(2, 1e-9)


def test_new_rows_are_read_by_name_and_dates_as_dates(model):
    NEW.to_csv("new.csv")
    NEW.to_csv("nouveau.csv", sep=";", decimal=",", index=False)
    NEW.to_excel("new.xlsx")
    real = NEW.assign(day=pd.to_datetime(NEW.day))
    for rows in [
        *("new.csv", Path("nouveau.csv"), "new.xlsx", NEW, real, real.set_index("day")),
        NEW.rename(columns=str.upper),
        {"dose": [0.5, 5], "day": ["9 Jan 2024", "4 Jan 2024"]},
        NEW.to_dict("records"),
        [["2024-01-09", 0.5], ["2024-01-04", 5]],
        [[20240109, 0.5], [20240104, 5]],
        [[8, 0.5], [3, 5]],
    ]:
        assert model(rows) == pytest.approx(LEVELS, abs=1e-3)
    assert model(NEW.iloc[1]) == pytest.approx(LEVELS[1:], abs=1e-3)


def test_numpys_dates_are_dates():
    model = Trainer(load_data(FRAME.assign(level=np.arange(30) / 10), inputs="day"), "newrbe").fit(
        2, 1e-9
    )
    for dates in FRAME.day[8:9], FRAME.day[8:9].to_numpy("M8[ns]"), [FRAME.day[8]], ["2024-01-09"]:
        assert model(dates) == pytest.approx([0.8], abs=1e-3)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (NEW.drop(columns="dose"), r"needs the column\(s\) dose"),
        (NEW.assign(day=[45300, 45301]), "row 1, column day, '45300' is not a date"),
        (NEW.assign(day="01/02/2024"), 'dates="dmy"'),
        (NEW.assign(dose=[1, None]), "row 2, column dose, .* missing"),
        ("1,2,3\n4,5,6\n", "2 input.*3 columns and no names"),
    ],
    ids=range(5),
)
def test_rows_that_cannot_be_answered_get_a_remedy(model, rows, message):
    with pytest.raises(ValueError, match=message):
        model(rows)


def test_data_that_was_loaded_apart_is_matched_by_name_and_by_date(model):
    later = load_data(FRAME[20:], inputs=["dose", "day"], target="level")
    assert later.x[0, 1] == 0 and model.error(later) < 1e-6
    for other in FRAME, load_data(FRAME, target="dose", inputs="day"):
        with pytest.raises(ValueError, match="same target"):
            model.error(other)


def test_a_new_matlab_matrix_lies_the_way_that_fits():
    x = np.random.default_rng(0).uniform(size=(2, 60))
    savemat("lab.mat", {"P": x, "T": x[0] + 10 * x[1]})
    model = Trainer(load_data("lab.mat"), "newrbe").fit(5, 1e-9)
    for text in "P = [.2 .4 .5; .6 .8 .5];", "P = [.2 .6; .4 .8; .5 .5];":
        assert model(text) == pytest.approx([6.2, 8.4, 5.5], abs=0.01)
    with pytest.raises(ValueError, match="both ways"):
        model("P = [.2 .4; .6 .8];")


def saved_rows(path, separator=","):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def test_the_answers_keep_every_row_and_its_text_and_mark_what_is_doubtful(model):
    text = "who,dose,day\n=1+1,0.5,2024-01-09\n@温度,-1,2025-01-01\n007,,2024-01-02\n"
    answers_for(model, text).save("out.csv")
    header, good, far, gap = saved_rows("out.csv")
    assert header == ["who", "dose", "day", "predicted level", "remark"]
    assert good[:3] == ["'=1+1", "0.5", "2024-01-09"] and good[4] == ""
    assert float(good[3]) == pytest.approx(1.3, abs=1e-3)
    assert far[:2] == ["'@温度", "-1"] and far[4] == "outside the training range: day, dose"
    assert gap == ["007", "", "2024-01-02", "", "no value: dose"]


def test_decimal_commas_come_back_as_they_went_in(model):
    answers_for(model, "dose;day\n0,5;09.01.2024\n").save("out.csv")
    assert saved_rows("out.csv", ";")[1][2][:3] in ("1,3", "1,2")


def test_saving_never_replaces_another_file(model):
    Path("mine").write_text("work")
    for thing in model, answers_for(model, NEW):
        with pytest.raises(ValueError, match="not replaced"):
            thing.save("mine")
        with pytest.raises(ValueError, match="cannot be written"):
            thing.save("no folder/file")
    model.save("again.json")
    model.save("again.json")
    assert Path("mine").read_text() == "work"


def test_a_saved_model_gives_the_same_answers_in_a_new_python(model):
    model.save("level.json")
    NEW.to_csv("new.csv")
    code = "from rbf_lab.study.model import *; print(load_model('level.json')('new.csv').tolist())"
    assert json.loads(subprocess.check_output([sys.executable, "-c", code])) == model(NEW).tolist()


@pytest.mark.parametrize("t", [[0, 1, 2] * 3, [*"ab温"] * 3, np.arange(18).reshape(9, 2) ** 2])
def test_classes_and_several_targets_are_saved_too(t):
    x = np.arange(9) / 2
    Trainer(load_data((x, t)), "newrbe").fit(0.2, 1e-9).save("model.json")
    answers, t = load_model("model.json")(x), np.array(t)
    assert answers == pytest.approx(t, abs=1e-4) if t.ndim > 1 else str(answers) == str(t)


def test_a_model_of_format_1_still_opens():
    """Never replace this file. It was trained on FRAME."""
    model = load_model(RELEASED / "model_format_1.json")
    assert model(NEW) == pytest.approx(LEVELS, abs=1e-3) and model.target_names == ("level",)
    assert answers_for(model, [[99, 1]]).rows[0][-1] == "outside the training range: day"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer RBF Lab"),
        (lambda text: text[:200], "damaged"),
        (lambda text: text.replace("weights", "w"), "damaged"),
        (lambda text: "[1]", "not a model"),
    ],
)
def test_a_file_that_is_not_our_model_says_so(change, message):
    Path("m.json").write_text(change((RELEASED / "model_format_1.json").read_text("utf-8")))
    with pytest.raises(ValueError, match=message):
        load_model("m.json")
