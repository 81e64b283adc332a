"""One two-panel figure, drawn by each notebook plotting tool as its documentation recommends."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.frames import drag_rate, key_steps, watch
from benchmarks.table import heading, row
from tools.browser import chromium, claim, new_page, open_lesson, serve, write_notebook
from tools.site import build, open_page

SHARED = """
import ipywidgets, numpy as np
from rbf_core import newrb
from rbf_lab import load_data, spread_slider

data, grid, slider = load_data("demorb1"), np.linspace(-1, 1, 200), spread_slider(0.2)
coarse = grid[::4]

def fit(spread):
    "The curve; every neuron's bump, joined into one line; and a title."
    net = newrb(data.x, data.t, 0.02, spread)
    bumps = np.c_[net.activations(coarse).T, np.full(len(net.centers), np.nan)].ravel()
    across = np.tile(np.r_[coarse, 1], len(net.centers))
    return net(grid), across, bumps, f"spread {spread:g}, {len(net.centers)} neurons"

def plot(top, bottom, spread):
    curve, across, bumps, title = fit(spread)
    top.plot(data.x, data.t, "o")
    return top.plot(grid, curve)[0], bottom.plot(across, bumps)[0], top.set_title(title)

def pyplot_figure():
    import matplotlib.pyplot as plt
    fig, (top, bottom) = plt.subplots(2, figsize=(8.64, 3.74))
    top.set(xlim=(-1, 1), ylim=(-1.2, 1))
    bottom.set(xlim=(-1, 1), ylim=(0, 1.1))
    return fig, top, bottom
"""

TOOLS = {
    "RBF Lab": """
from rbf_lab import figure, live, panel
fig = figure(panel(ylim=(-1.2, 1)), panel(ylim=(0, 1.1)), layout="A;B", xlim=(-1, 1))
shown = live(fig, spread=slider)(plot)
""",
    "empty round trip": """
label = ipywidgets.Label("0").add_class("round-trip")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
ipywidgets.VBox([slider, label])
""",
    "interact": """
import matplotlib.pyplot as plt

@ipywidgets.interact(spread=slider)
def update(spread):
    plot(*pyplot_figure()[1:], spread)
    plt.show()
""",
    "ipympl": """
%matplotlib widget
import matplotlib.pyplot as plt
with plt.ioff():
    fig, top, bottom = pyplot_figure()
line, neurons, heading = plot(top, bottom, slider.value)

def update(change):
    curve, across, bumps, title = fit(change.new)
    line.set_ydata(curve), neurons.set_data(across, bumps), heading.set_text(title)
    fig.canvas.draw_idle()

slider.observe(update, "value")
ipywidgets.VBox([slider, fig.canvas])
""",
    "bqplot": """
import bqplot as bq

def bq_panel(low, high, *kinds):
    scales = {"x": bq.LinearScale(min=-1, max=1), "y": bq.LinearScale(min=low, max=high)}
    axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
    marks = [kind(x=data.x, y=data.t, scales=scales) for kind in kinds]
    return bq.Figure(marks=marks, axes=axes, layout={"width": "864px", "height": "187px"},
                     fig_margin={"top": 30, "bottom": 20, "left": 50, "right": 10})

top, bottom = bq_panel(-1.2, 1, bq.Lines, bq.Scatter), bq_panel(0, 1.1, bq.Lines)

def update(change):
    top.marks[0].y, across, bumps, top.title = fit(slider.value)
    with bottom.marks[0].hold_sync():
        bottom.marks[0].x, bottom.marks[0].y = across, bumps

top.marks[0].x = grid
update(None)
slider.observe(update, "value")
ipywidgets.VBox([slider, top, bottom])
""",
    "plotly": """
import plotly.graph_objects as go
from plotly.subplots import make_subplots
fig = go.FigureWidget(make_subplots(2)).update_layout(width=864, height=374, showlegend=False)
fig.add_scatter(x=data.x, y=data.t, mode="markers").add_scatter(x=grid).add_scatter(row=2, col=1)
fig.update_xaxes(range=[-1, 1]).update_layout(yaxis_range=[-1.2, 1], yaxis2_range=[0, 1.1])

def update(change):
    with fig.batch_update():
        fig.data[1].y, fig.data[2].x, fig.data[2].y, fig.layout.title = fit(slider.value)

update(None)
slider.observe(update, "value")
ipywidgets.VBox([slider, fig])
""",
}
TARGETS = {"interact": 8, "ipympl": 3, "bqplot": 1.5, "plotly": 1, "empty round trip": 1 / 1.25}
WEB_TARGETS = {"interact": 12, "bqplot": 2}
HANDLE = ".noUi-handle, [type=range]"


def main() -> None:
    with TemporaryDirectory() as folder, serve(folder) as server, chromium() as browser:
        pages = {}
        for number, (tool, source) in enumerate(TOOLS.items()):
            write_notebook(Path(folder, f"{number}.ipynb"), "# Set-up" + SHARED, source.strip())
            page = pages[tool] = new_page(browser)
            claim(server, Path(folder, f"{number}.ipynb"))
            open_lesson(page, server, f"{number}.ipynb")
            page.locator(".noUi-handle").scroll_into_view_if_needed()
            page.locator(".noUi-handle").evaluate("node => node.scrollIntoView()")
            page.wait_for_timeout(2000)
            watch(page)
        pages["web edition"] = _web_edition(browser, Path(folder))
        times: dict[str, list[float]] = {tool: [] for tool in pages}
        for key in ["ArrowRight", "ArrowLeft"] * 3:  # in turns, so that all meet the same noise
            for tool, page in pages.items():
                times[tool] += key_steps(page, page.locator(HANDLE), [key] * 15)
        medians = {tool: float(np.median(steps)) for tool, steps in times.items()}
        heading(
            "Slider step", "Median (ms)", "Over ours", "Target", "Over the web edition", "Target",
            "Frames/s in a drag",
        )  # fmt: skip
        for tool, page in pages.items():
            notebook = _verdict(medians[tool] / medians["RBF Lab"], TARGETS.get(tool))
            web = _verdict(medians[tool] / medians["web edition"], WEB_TARGETS.get(tool))
            rate = drag_rate(page, page.locator(HANDLE))
            row(tool, f"{medians[tool]:.1f}", *notebook, *web, f"{rate:.0f}")


def _web_edition(browser: Browser, folder: Path) -> Page:
    """The page of the same notebook that the row "RBF Lab" runs."""
    (course := folder / "course").mkdir()
    shutil.copy(folder / "0.ipynb", course)
    build(folder / "site", "--lessons", course, "--trust").check_returncode()
    open_page(page := new_page(browser), folder / "site/lessons/0.html")
    page.locator(HANDLE).evaluate("node => node.scrollIntoView()")
    watch(page)
    return page


def _verdict(ratio: float, target: float | None) -> tuple[str, str]:
    verdict = f"{target:g}x, {'met' if ratio >= target else 'missed'}" if target else ""
    return f"{ratio:.2f}x", verdict
