"""The way in: a first visit, the next day, a reload, a stopped kernel, and others' notebooks."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rbf_lab.command.lessons import copy_to
from tools.browser import (
    PANEL,
    centre_of,
    changing,
    edit,
    find_free_port,
    has_run,
    in_kernel,
    menu,
    new_page,
    open_lesson,
    press,
    reveal,
    save,
    serve,
    visit,
    wait_for_snapshot,
)

FIRST, BUMPS = "00_start_here.ipynb", "03_network_of_bumps.ipynb"


def banner(page):
    return page.locator(".rbf-banner:visible")


def spread_of(page, cell):
    return reveal(page, cell).locator(".widget-readout").first


def test_a_first_visit_is_live_and_the_next_day_is_as_it_was_left(page, tmp_path):
    folder = tmp_path / "lessons"
    with serve(folder, account=tmp_path) as server:
        page.goto(f"{server.address}/?token={server.token}")
        expect(page.locator(".noUi-handle")).to_be_in_viewport()
        has_run(page)
        expect(page.get_by_role("heading", name="0. Start here")).to_be_in_viewport()
        page.get_by_role("link", name="3. A network of bumps").click()
        page.get_by_role("heading", name="3. A network of bumps").wait_for()
        has_run(page)
        figure = reveal(page, "by-hand")
        press(figure, "100")
        with changing(figure):
            figure.get_by_role("checkbox").check()
        start = in_kernel(page, "by_hand.values['tops'].tolist()")
        x, y = centre_of(figure.locator(".rbf-handle").first)
        with changing(figure):
            page.mouse.move(x, y), page.mouse.down(), page.mouse.move(x + 50, y - 40)
            page.mouse.up()
        dragged = in_kernel(page, "by_hand.values['tops'].tolist()")
        with page.expect_response(lambda r: r.request.method == "PUT" and f"s/{BUMPS}" in r.url):
            edit(page, '"?")', '"b")')  # it saves by itself
        expect(banner(page).or_(page.get_by_role("dialog"))).to_have_count(0)
        page.goto("about:blank")
    assert "vnd.jupyter.widget" not in (folder / BUMPS).read_text("utf-8")

    with serve(folder, account=tmp_path) as server:
        open_lesson(page, server, BUMPS)
        expect(page.get_by_role("heading", name="3. A network of bumps")).to_be_in_viewport()
        expect(page.get_by_text("You predicted (b).").first).to_be_attached()
        expect(spread_of(page, "by-hand")).to_have_text("100")
        expect(figure.get_by_role("checkbox")).to_be_checked()
        assert in_kernel(page, "by_hand.values['tops'].tolist()") == dragged != start
        press(figure, "Reset")
        expect(spread_of(page, "by-hand")).to_have_text("1.5")
        assert in_kernel(page, "by_hand.values['tops'].tolist()") == start
        save(page)
        expect(banner(page).or_(page.get_by_role("dialog"))).to_have_count(0)
    cells = json.loads((folder / BUMPS).read_bytes())["cells"]
    assert not any("rbf_lab_figures" in cell["metadata"] for cell in cells)


def test_a_move_outlasts_a_reload_run_all_a_restart_and_a_shutdown(page, run):
    run(FIRST)
    press(reveal(page, "first-network"), "0.01")
    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()  # not saved
    has_run(page)
    expect(spread_of(page, "first-network")).to_have_text("0.01")

    press(reveal(page, "first-network"), "100")
    menu(page, "Run", "Run All Cells")
    in_kernel(page, "0")
    expect(spread_of(page, "first-network")).to_have_text("100")

    for item in "Restart Kernel…", "Shut Down Kernel":
        menu(page, "Kernel", item)
        if item.startswith("Restart"):
            page.get_by_role("dialog").get_by_text("Restart", exact=True).click()
        expect(banner(page)).to_contain_text("figures cannot move")
        expect(page.locator(".noUi-handle")).to_have_count(0)
        expect(page.locator(".jp-RenderedImage img")).to_be_visible()
        banner(page).get_by_role("button", name="Run the lesson").click()
        has_run(page)
        expect(spread_of(page, "first-network")).to_have_text("100")
        expect(banner(page)).to_have_count(0)
    press(reveal(page, "first-network"), "1")


def test_a_stopped_server_is_admitted_and_what_is_typed_meanwhile_is_saved_later(page, tmp_path):
    port = find_free_port()
    with serve(tmp_path, "--port", port, account=tmp_path) as server:
        open_lesson(page, server, FIRST)
    expect(banner(page)).to_contain_text("RBF Lab has stopped")
    with page.expect_event("requestfailed", lambda request: "api/status" in request.url):
        edit(page, "bumps = ...", "bumps = 555")  # its autosave finds no server
    with serve(tmp_path, "--port", port, account=tmp_path):
        page.wait_for_event("response", lambda r: r.request.method == "PUT" and FIRST in r.url)
        expect(banner(page)).to_contain_text("Run the lesson", timeout=120_000)
    assert "bumps = 555" in (tmp_path / FIRST).read_text("utf-8")


def test_a_second_tab_is_admitted_and_writes_nothing(page, run, server, folder, browser):
    second, requests = new_page(browser), []
    for tab in page, second:
        tab.clock.install()
        tab.on("request", lambda request: requests.append(request.url))
    run(FIRST)
    before = (folder / FIRST).read_bytes()
    second.goto(f"{server.address}/lab/workspaces/second/tree/{FIRST}?token={server.token}")
    has_run(second)
    expect(banner(page)).to_contain_text("another browser tab")
    for tab in page, second:
        wait_for_snapshot(tab.locator("body"))
        tab.clock.fast_forward(7000)  # an autosave would now request api/status
        in_kernel(tab, "0")
    second.close()
    assert not [url for url in requests if "api/status" in url]
    assert (folder / FIRST).read_bytes() == before
    banner(page).get_by_role("button").click()
    has_run(page)
    press(reveal(page, "first-network"), "100")


def test_an_endless_cell_can_be_stopped_and_the_rest_runs(page, run):
    run(FIRST)
    edit(page, "bumps = ...", "while True: pass")
    edit(page, "output = ...", "output = my_net(0.25)")
    save(page)
    page.reload()
    banner(page).get_by_role("button", name="Stop that cell").click()
    has_run(page)
    expect(page.get_by_text("Correct.")).to_have_count(1)


def test_save_as_gives_a_copy_that_is_the_users_own(page, run):
    run(FIRST)
    edit(page, "bumps = ...", "bumps = 3")
    menu(page, "File", "Save Notebook As…")
    page.get_by_role("dialog").get_by_role("textbox").fill("kept.ipynb")
    page.keyboard.press("Enter")
    page.wait_for_function(f"{PANEL}?.context?.path == 'kept.ipynb'")
    has_run(page)
    expect(banner(page)).to_have_count(0)


def test_a_reload_from_disk_is_a_new_opening(page, run, folder):
    def reload():
        menu(page, "File", "Reload Notebook from Disk")

    run(FIRST)
    reload()
    page.locator('[aria-busy="true"].jp-NotebookPanel').wait_for()
    has_run(page)
    press(reveal(page, "first-network"), "100")
    save(page)
    theirs = (folder / FIRST).read_text("utf-8").replace("bumps = ...", "theirs = 1")
    (folder / FIRST).write_text(theirs, encoding="utf-8")
    reload()
    page.set_viewport_size({"width": 683, "height": 768})
    expect(banner(page)).to_contain_text("may be someone else's")
    expect(banner(page).locator("div")).to_be_in_viewport(ratio=0.99)
    assert in_kernel(page, "'theirs' in dir()") is False


def test_a_failing_cell_is_shown_and_spares_the_figures_below(page, run):
    run("05_over_and_underfitting.ipynb", last_cell="outside")
    edit(page, '"two-failures", "?"', '"two-failures", b')
    edit(page, "plot_fit(ax, net, lw=1.5)", "plot_fit(ax, nett, lw=1.5)")
    save(page)
    page.reload()
    has_run(page)
    errors = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
    expect(errors).to_have_count(2)
    place, message = errors.last.text_content().splitlines()
    assert place == "Line 12, in three_spreads:  plot_fit(ax, nett, lw=1.5)"
    assert message.startswith("NameError: name 'nett' is not defined")
    press(reveal(page, "outside"), "100")


@pytest.mark.parametrize(
    ("slip", "message", "how"),
    [
        ('"missing.csv"', "There is no file", "reload"),
        (r'"C:\Users\me\data.csv"', "Put r before", "Run All Cells"),
        ('"enso", target="year"', "No column is named", "Run Selected Cell"),
    ],
)
def test_a_slip_in_the_data_cell_is_in_view_and_leaves_no_earlier_results(
    page, run, slip, message, how
):
    run("09_your_own_data.ipynb")
    outputs = page.locator(".jp-OutputArea")
    expect(outputs.filter(has_text="Unseen error  ")).to_have_count(1)
    edit(page, "# data = rbf_lab.task(7)", f"data = rbf_lab.load_data({slip})")
    if how == "reload":  # the kernel still has all of enso
        save(page)
        page.reload()
    else:
        page.get_by_text("a bundled set; try").click()
        menu(page, "Run", how)
    expect(outputs.last).to_contain_text("failed before it could make `model`", timeout=60_000)
    has_run(page)
    expect(outputs.get_by_text(message)).to_be_in_viewport()
    expect(outputs.filter(has=page.locator("img"))).to_have_count(1)  # forecasts of their own data
    for stale in "Unseen error  ", "\\d rows to train on", "predicted pressure":
        assert not any(re.search(stale, text) for text in outputs.all_text_contents())
    expect(page.get_by_role("button", name="Upload a file")).to_be_enabled()


def test_a_large_upload_arrives_whole_and_a_huge_one_is_refused(page, run, folder, tmp_path):
    large, huge = tmp_path / "large.csv", tmp_path / "huge.csv"
    large.write_text("x,y\n" + "".join(f"{i}.5,{i:0>200}.25\n" for i in range(60_000)))
    with huge.open("wb") as file:
        file.truncate(50_000_001)
    run("09_your_own_data.ipynb")
    for path, reply in (huge, "the limit is 50 MB"), (large, "60,000 rows"):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload a file").click()
        chooser.value.set_files(path)
        expect(page.locator(".rbf-upload")).to_contain_text(reply, timeout=60_000)
    assert (folder / "large.csv").read_bytes() == large.read_bytes() and large.stat().st_size > 12e6
    assert not (folder / "huge.csv").exists()


@pytest.mark.parametrize("name", ["Ana's hand-in.ipynb", FIRST])
def test_a_hand_in_runs_no_code_until_its_button_is_pressed(page, tmp_path, name):
    """It may even be the lecturer's own copy, given out and changed, and back under its name."""
    folder, ran = tmp_path / "lessons", tmp_path / "lessons" / "ran"
    with serve(folder, account=tmp_path) as server:
        notebook = json.loads((folder / FIRST).read_bytes())
        notebook["cells"][1]["source"].insert(0, "open('ran', 'w').close()\n")
        (folder / name).write_text(json.dumps(notebook), encoding="utf-8")
        for _ in range(2):
            visit(page, server, name)
            expect(banner(page)).to_contain_text("may be someone else's")
            edit(page, "How can a computer", "Seen. How can a computer")
            save(page)  # which Jupyter signs as trusted
        assert in_kernel(page, "len(In)") == 1 and not ran.exists()
        banner(page).get_by_role("button", name="Run it", exact=True).click()
        has_run(page)
        assert ran.exists()
        save(page)
        page.reload()
        expect(banner(page)).to_contain_text("may be someone else's")


def test_another_users_unchanged_copy_does_not_run(page, run, server, folder, tmp_path):
    copy_to(tmp_path)  # in another account than the server's
    shutil.copy(tmp_path / FIRST, folder / "theirs.ipynb")
    visit(page, server, "theirs.ipynb")
    expect(banner(page)).to_contain_text("may be someone else's")


def test_a_notebook_saved_by_release_1_opens_whole_and_can_be_claimed(page, run, server, folder):
    shutil.copy(Path(__file__).parents[1] / "released" / FIRST, folder / "old.ipynb")
    visit(page, server, "old.ipynb")
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()
    page.wait_for_function(f"{PANEL}.sessionContext.session?.kernel?.status == 'idle'")
    banner(page).get_by_role("button", name="It is mine").click()
    has_run(page)
    save(page)
    page.reload()
    has_run(page)
    expect(page.get_by_text("You predicted (b).")).to_be_attached()
    expect(page.get_by_text("Correct.")).to_have_count(2)
    press(reveal(page, "first-network"), "0.01")
