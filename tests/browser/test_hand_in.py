import base64
import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tools.browser import command, edit, hand_in, has_run, menu, press, reveal, save


def export(page):
    """The File menu's HTML export, with its defaults."""
    menu(page, "File", "Save and Export Notebook As", "HTML")
    with page.expect_download() as download:
        page.get_by_role("button", name="Ok").click()
    return download.value


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def test_upload_move_and_hand_in(page, run, tmp_path):
    rows = [f"{x / 10};{np.sin(x / 10):.3f}".replace(".", ",") for x in range(60)]
    (tmp_path / "测量.csv").write_text("\n".join(["温度;<b>$x_1", *rows]), encoding="utf-8")
    run("09_your_own_data.ipynb")
    reveal(page, "your-data")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(tmp_path / "测量.csv")
    reply = page.locator(".rbf-upload [role=status]")
    expect(reply).to_contain_text("Target (numbers): <b>$x_1", timeout=30_000)
    edit(page, 'data = rbf_lab.load_data("enso")', reply.inner_text().splitlines()[1])
    edit(page, '"choose-on-unseen", "?"', '"choose-on-unseen", "c"')
    edit(page, "degrees = ...", "degrees = 4")
    command(page, "notebook:run-all-cells")

    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)

    figure = reveal(page, "your-fit")
    pictures, names = [], []
    for spread in "1", "0.01":
        press(figure, spread)
        with page.expect_download() as download:
            figure.get_by_role("button", name="Save picture").click()
        pictures.append(pixels(download.value.path().read_bytes()))
        names.append(download.value.suggested_filename)
    assert names == ["your_fit_spread=1.png", "your_fit_spread=0.01.png"]
    earlier, saved = pictures
    assert saved.shape[1] == 1728 and not np.array_equal(earlier[-40:], saved[-40:])  # the caption

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    figure.get_by_role("button", name="Copy picture").click()
    expect(figure.get_by_role("status")).to_contain_text("Copied", timeout=30_000)
    copied = page.evaluate(
        "navigator.clipboard.read().then(([item]) => item.getType('image/png'))"
        ".then(blob => blob.bytes()).then(bytes => [...bytes])"
    )
    assert np.array_equal(pixels(bytes(copied)), saved)

    export = hand_in(page).path().read_text("utf-8")
    stills = [
        base64.b64decode(png)
        for png in re.findall(r'src="data:image/png;base64,([\w+/=]+)', export)
    ]
    assert any(np.array_equal(pixels(still), saved) for still in stills)
    # All four were drawn by the browser, whose fonts have the Chinese letters.
    assert [pixels(still).shape[1] for still in stills] == [1728] * 4
    for text in "You predicted (c)", "Correct.", "Target               &lt;b&gt;$x_1", "测量.csv":
        assert text in export
    assert "VBox(" not in export


def test_after_a_reload_the_page_shows_the_last_move_with_the_network_off(page, run, tmp_path):
    run("05_over_and_underfitting.ipynb")
    press(reveal(page, "fit-and-errors"), "0.01")
    edit(page, '"shuffled-targets", "?"', '"shuffled-targets", "c"')
    save(page)
    page.reload()
    has_run(page)
    figure = reveal(page, "fit-and-errors")
    figure.get_by_role("button", name="100", exact=True).click()
    downloads = [hand_in(page)]
    press(figure, "0.01")
    save(page)
    figure.get_by_role("button", name="100", exact=True).click()
    save(page)
    downloads.append(export(page))
    for index, download in enumerate(downloads):
        assert download.suggested_filename == "05_over_and_underfitting.html"
        download.save_as(path := tmp_path / f"{index}.html")
        # A new context: set_offline fails on this one while the export's popup is closing.
        with page.context.browser.new_context(offline=True) as offline_context:
            assert_page_shows_the_last_move(offline_context.new_page(), path)


def assert_page_shows_the_last_move(page, path):
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))
    page.goto(path.as_uri())
    assert requested_urls == [path.as_uri()]
    expect(page.get_by_role("heading", level=1)).to_have_text("5. Over- and under-fitting")
    assert not re.search(r"</?\w+>|\$|\\frac|widget", page.inner_text("body"))
    assert page.locator("img").evaluate_all("all => all.map(i => i.naturalWidth)") == [1728] * 8
    alt = page.locator("img").first.get_attribute("alt")
    assert re.fullmatch(r"The fit, the neurons' .* 3 neurons .*\(spread = 100; .*\)", alt)
    expect(page.locator('math[display="block"] mfrac').first).to_be_visible()
    expect(page.get_by_text("You predicted (c).")).to_be_visible()
    expect(page.get_by_text("Solution", exact=True)).to_have_count(4)
    assert "ridge_w = 9" not in page.inner_text("body")
    assert "You were right" not in page.inner_text("body")


@pytest.mark.parametrize("door", [hand_in, export])
def test_the_page_has_no_reply_to_an_earlier_answer_and_lacks_no_figure(page, run, door):
    run("00_start_here.ipynb")
    press(reveal(page, "first-network"), "100")
    edit(page, "bumps = ...", "bumps = 3")
    assert "Correct." in door(page).path().read_text("utf-8")
    edit(page, "bumps = 3", "bumps = 99")
    assert "Correct." not in door(page).path().read_text("utf-8")
    menu(page, "Edit", "Clear Outputs of All Cells")
    assert "(spread = 100)" in door(page).path().read_text("utf-8")


def test_a_pasted_figure_has_its_own_position(page, run):
    run("00_start_here.ipynb")
    press(reveal(page, "first-network"), "100")
    save(page)
    menu(page, "Edit", "Copy Cell")
    menu(page, "Edit", "Paste Cell Below")
    page.get_by_role("button", name="Run the lesson").click()
    has_run(page)
    press(page.locator(".rbf-live").nth(1), "0.01")
    text = hand_in(page).path().read_text("utf-8")
    assert re.findall(r"\(spread = (.*?)\)", text) == ["100", "0.01"]


def test_the_page_holds_no_result_from_before_a_cell_above_was_run_again(page, run):
    run("order.ipynb", "import rbf_lab\nx = 1", "print('twice is', 2 * x)")
    edit(page, "x = 1", "x = 21")
    menu(page, "Run", "Run Selected Cell")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[3]:")
    text = hand_in(page, "<b>王").path().read_text("utf-8")
    assert "twice is 42" in text and ">&lt;b&gt;王</p>" in text
