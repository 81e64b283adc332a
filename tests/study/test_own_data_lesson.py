import html

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine

from rbf_lab.course import shipped


def run_lesson_on(path, keywords=""):
    names = {"__name__": "__main__"}
    for cell in shipped()["09_your_own_data.ipynb"]["cells"]:
        if cell["cell_type"] == "code":
            line = f"data = rbf_lab.load_data({str(path)!r}{keywords})"
            exec("".join(cell["source"]).replace('data = rbf_lab.load_data("enso")', line), names)
    return names


@pytest.mark.parametrize(
    ("rows", "columns", "classes"),
    [
        (8, ["$x_1", "温度"], None),
        (40, ["<b>", "_a", "$x_1$", "温度"], None),
        (40, ["_a", "<b>"], ["$x_1$", "_a", "温度"]),
        (900, ["_a", "$x_1", "温度"], ["<b>", "_a"]),
    ],
)
def test_any_file_goes_through_with_its_names_as_typed(tmp_path, capsys, rows, columns, classes):
    x = np.random.default_rng(0).uniform(0, 1, (rows, len(columns) - 1)).round(4)
    t = np.take(classes, (x[:, 0] * len(classes)).astype(int)) if classes else np.sin(5 * x[:, 0])
    lines = [columns, *([*inputs, target] for inputs, target in zip(x, t))]
    path = tmp_path / "$my$ data.csv"
    path.write_text("\n".join(",".join(map(str, line)) for line in lines), encoding="utf-8")
    names = run_lesson_on(path)
    for name in columns + (classes or []):
        assert f">{html.escape(name)}</text>" in names["your_data"].view.fixed
    assert f">{html.escape(columns[-1])}</text>" in names["your_fit"].view.fixed
    assert f"Inputs               {', '.join(columns[:-1])}\n" in capsys.readouterr().out
    for names["your_fit"].controls["spread"].value in (0.01, 1, 100):
        assert "nan" not in names["your_fit"].view.moving


def test_several_targets_go_through_and_each_gets_its_own_error(capsys):
    x = np.random.default_rng(0).uniform(size=(80, 2))
    frame = pd.DataFrame({"u": x[:, 0], "v": x[:, 1], "tiny": np.sin(6 * x[:, 0]) / 1000})
    frame.assign(huge=np.random.default_rng(1).normal(0, 1000, 80)).to_csv("two.csv")
    for inputs in ["u"], ["u", "v"]:
        names = run_lesson_on("two.csv", f', target=["tiny", "huge"], inputs={inputs}')
        unseen = names["unseen"]
        tiny, huge = np.mean((names["model"](unseen.x) - unseen.t) ** 2, axis=0)
        assert (
            f"Unseen error         MSE {tiny:.4g} for tiny, {huge:.4g} for huge"
            in capsys.readouterr().out
        )
        assert tiny < 0.3 * unseen.t[:, 0].var()  # the noisy target's units did not decide alone
        for figure in "your_data", "your_fit", "residuals":
            assert all(f">{name}</text>" in names[figure].view.fixed for name in ("tiny", "huge"))
        assert names["answers"].names[-3:-1] == ["predicted tiny", "predicted huge"]


def test_coded_classes_are_answered_with_their_codes():
    load_wine(as_frame=True).frame.to_csv("wine.csv")
    names = run_lesson_on("wine.csv")
    assert {row[-2] for row in names["answers"].rows} <= {"0", "1", "2"}
    assert names["model"].error(names["unseen"]) < 0.05
