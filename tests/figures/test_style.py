import io
import re
import subprocess
import sys
import warnings

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font

from rbf_lab import figure, live


def test_importing_changes_no_setting_of_matplotlib_and_hides_no_warning():
    code = """
import warnings, matplotlib.figure
before = str(dict.items(matplotlib.rcParams))
from rbf_lab import *
import rbf_lab.plots
assert str(dict.items(matplotlib.rcParams)) == before
assert "Glyph" not in str(warnings.filters)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_figure_sets_the_look_but_keeps_the_users_own_settings():
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams["font.size"] = 17
        figure()
        assert (mpl.rcParams["font.size"], mpl.rcParams["lines.linewidth"]) == (17, 2)


def test_chinese_in_a_students_own_plot_finds_a_font(caplog):
    if not any(
        get_font(path).get_char_index(ord("温"))
        for path in {f.fname for f in fontManager.ttflist}
        if "LastResort" not in path
    ):
        pytest.skip("this machine has no Chinese font")
    figure()
    own = Figure()
    own.suptitle("温度 and температура", weight="bold", size=13.5)
    with warnings.catch_warnings(record=True, action="always") as caught:
        own.savefig(io.BytesIO())
    assert caught == [] and caplog.messages == []


def test_a_letter_that_no_font_has_is_reported_except_where_the_browser_draws_it():
    rare = "\U00012000"  # cuneiform
    shown = live(figure())(lambda ax: ax.set_title(rare))
    assert rare in shown.view.moving
    with pytest.warns(UserWarning, match="missing from font"):
        shown.layers.fig.savefig(io.BytesIO())


def test_a_legend_leaves_each_chinese_character_a_square_of_its_type_size():
    def two_lines(ax):
        ax.plot([0, 1], label="神" * 10)
        ax.plot([1, 0], label="end")

    fixed = live(figure())(two_lines).view.fixed
    first, second = map(float, re.findall(r'<text [^>]*? x="([\d.]+)"[^>]*>(?:神|end)', fixed))
    assert 10 * 11 < second - first < 15 * 11  # with the gap, and the second line's sample
