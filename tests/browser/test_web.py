"""Our lessons as web pages, opened from disk with the network off."""

import json
import random
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote, unquote, urlsplit

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image
from playwright.sync_api import expect

from rbf_lab import SPREADS, check
from rbf_lab.course import shipped
from rbf_lab.figures.controls import Draggable, TrainButton
from rbf_lab.questions.bank import EXERCISES, PREDICTIONS
from rbf_lab.web.remarks import NEEDS_A_KERNEL
from rbf_lab.web.sources import EDITION
from tests.lessons.execution import execute_lesson
from tools.browser import frame
from tools.site import first_figure, grip_of, open_page

NAMES = {name[:2]: name for name in shipped()}
SLIDE = """(input, place) => {
    input.dispatchEvent(new PointerEvent("pointerdown"));
    input.value = place;
    input.dispatchEvent(new Event("input"));
}"""


def path_of(site, number):
    return (site / "lessons" / NAMES[number]).with_suffix(".html")


@pytest.fixture
def read(page, site):
    page.context.set_offline(True)
    page.on("pageerror", lambda error: pytest.fail(error.stack))
    return lambda number: open_page(page, path_of(site, number))


@pytest.fixture
def phone(browser):
    size = {"width": 390, "height": 750}
    with browser.new_context(viewport=size, is_mobile=True, has_touch=True, offline=True) as phone:
        yield phone.new_page()


def figure_named(page, name):
    return page.locator(f"""figure[data-figure*='"name": "{name}"']""")


def about(figure):
    return json.loads(figure.get_attribute("data-figure"))


def choose(figure, **labels):
    """Set controls by their labels, and give the numbers in the titles."""
    for box, control in zip(figure.locator(".control").all(), about(figure)["controls"]):
        if control["name"] in labels:
            stop = control["labels"].index(str(labels[control["name"]]))
            if control["kind"] in ("choice", "points"):
                box.locator("select").select_option(index=stop)
            elif control["kind"] == "tick":
                box.locator("input").set_checked(bool(stop))
            else:
                box.locator("input").evaluate(SLIDE, control["places"][stop])
    return [*map(float, re.findall(r"-?\d+\.?\d*", figure.locator(".titles").text_content()))]


def set_in_notebook(live, name, label):
    control = live.controls[name]
    chooser = getattr(control, "slider", control)
    if isinstance(control, Draggable):
        control.value = np.array(EDITION["figures"][live.view.name][name]["points"][label], float)
    elif hasattr(chooser, "options"):
        chooser.label = label
    else:
        control.value = json.loads(label.lower())


@pytest.mark.parametrize("number", NAMES)
def test_at_seeded_settings_each_frame_is_the_notebooks(number, page, read):
    read(number)
    figures, dice = page.locator("figure").all(), random.Random(number)
    as_parsed = (
        "svg => Object.assign(document.createElement('p'), {innerHTML: svg}).lastChild.innerHTML"
    )
    for figure, live in zip(figures, execute_lesson(number).figures, strict=True):
        for turn in range(6):
            for control in about(figure)["controls"] if turn else []:
                name, labels = control["name"], control["labels"][control["kind"] == "points" :]
                if isinstance(live.controls[name], TrainButton):
                    live.controls[name].value = 0
                    live.controls[name].press()
                    figure.get_by_role("button", name="Train").click()
                elif labels:
                    if name == "hidden":  # with many, scipy's training differs from run to run
                        labels = labels[:5]
                    choose(figure, **{name: labels[0]})  # so that the control surely moves
                    choose(figure, **{name: labels[-1]})
                    choose(figure, **{name: (label := dice.choice(labels))})
                    set_in_notebook(live, name, label)
            where = live.view.name, live.view.caption
            moving = figure.locator(".rbf-moving svg").first.inner_html()
            assert moving == page.evaluate(as_parsed, live.view.moving.strip()), where
            fixed = figure.locator(".rbf-fixed").get_attribute("src").partition(",")[2]
            assert unquote(fixed) == live.view.fixed, where
        live.reset()


@pytest.mark.parametrize("number", NAMES)
def test_a_slider_has_each_value_of_the_notebooks_that_a_try_paragraph_near_it_names(
    number, page, read
):
    read(number)
    near = """figure => [...document.querySelectorAll("h2, figure, p:has(> strong:first-child)")]
        .map(node => node == figure ? "HERE" : node.matches("h2") ? "§"
                   : node.textContent.startsWith("Try.") ? node.textContent : "")
        .join(" ").split("§").find(section => section.includes("HERE"))"""
    for figure, live in zip(page.locator("figure").all(), execute_lesson(number).figures):
        text = figure.evaluate(near).replace("−", "-")
        named = {*map(float, re.findall(r"-?\d+(?:\.\d+)?(?:e-\d+)?", text))}
        controls = about(figure)["controls"]
        for control in (c for c in controls if c["kind"] in ("spread", "slider", "count")):
            slider, offered = live.controls[control["name"]], {*map(float, control["labels"])}
            slider = getattr(slider, "slider", slider)
            if hasattr(slider, "options"):
                possible = {*slider._options_values}
            else:
                possible = {*np.arange(slider.min, slider.max + 1e-9, slider.step).round(9)}
            assert named & possible <= offered, (live.view.name, control["name"])
            if control["kind"] == "spread":
                alone = all(c is control or c["kind"] == "points" for c in controls)
                assert offered >= ({*SPREADS} if alone else {0.01, 1, 100})


def test_the_goals_that_try_paragraphs_set_can_be_met(page, read):
    at = partial(figure_named, page)
    read("01")
    choose(at("detector"), x=0.5, b=2)
    assert "a = 1.00" in frame(at("detector"))
    for place in "at (1, 0)", "at (−0.6, 0.8)":  # on the dashed line
        assert choose(at("two_inputs"), x=place) == [1, 0.5]
    assert choose(at("measured_peak"), center=451.5, spread=5)[0] < 0.0001
    read("03")
    assert choose(at("bowl"), w=4)[-2:] == [5, 0]
    assert abs(choose(at("bowl"), spread=100, w=2.3)[-1]) < 0.3
    assert choose(at("how_many"), waves=5, neurons=11) > [0.05] > choose(at("how_many"), neurons=12)
    _, *places = about(at("by_hand"))["controls"][1]["labels"]
    assert choose(at("by_hand"), tops=places[0])[-1] > choose(at("by_hand"), tops=places[1])[-1]
    read("04")  # its third exercise
    errors = [choose(at("step_by_step"), neurons=count)[-1] for count in (6, 7)]
    assert errors[0] > 0.001 > errors[1]
    read("05")  # its fourth exercise
    loo = {s: choose(at("choose_spread"), spread=s)[-1] for s in (0.01, 0.1, 0.5, 5, 100)}
    assert min(loo, key=loo.get) == 0.5
    read("07")
    start = choose(at("perceptron"))
    higher = choose(at("perceptron"), handles="both 0.5 higher")
    assert start[:2] == higher[:2] and start[2] != higher[2]
    for name, fewest in ("perceptron", 0), ("xor_by_line", 1):
        places = about(at(name))["controls"][0]["labels"]
        assert min(choose(at(name), handles=place)[-1] for place in places) == fewest
    read("08")
    starts = {frame(at("backprop"))}
    for _ in range(8):
        at("backprop").get_by_role("button", name="Train").click()
        starts.add(frame(at("backprop")))
    assert len(starts) == 9
    choose(at("backprop"), difficulty=8)
    assert "not trained yet" in frame(at("backprop"))
    read("09")
    twelve, _, one = map(
        float,
        re.findall(r"MSE ([\d.]+)", page.locator(".output", has_text="From only").text_content()),
    )
    assert one > twelve


@pytest.mark.parametrize("number", NAMES)
def test_a_page_is_light_and_whole_and_asks_for_nothing_that_needs_a_kernel(number, phone, site):
    assert first_figure(phone, path_of(site, number))[1] <= 500_000
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    text = phone.evaluate("""() => {
        const all = document.body.cloneNode(true);
        all.querySelectorAll("template").forEach(reply => reply.replaceWith(reply.content));
        all.querySelectorAll(".code .highlight, figcaption").forEach(node => node.remove());
        return all.textContent }""")
    assert not NEEDS_A_KERNEL.search(text)
    assert not re.findall(r'\b(?:check|predict)\("|toolbar|Upload|new cell|\*\*[A-Z]|\$', text)
    assert not re.findall(r"\b[Dd]rag (?!slowly|the spread)\w+ \w+", text)
    source = json.dumps(shipped()[NAMES[number]])
    assert phone.locator(".prediction > button").count() == 3 * source.count('predict(\\"')
    assert phone.locator(".prediction > button > span:empty").count() == 0


def test_the_site_is_small_and_every_link_leads_to_one_of_its_files(site):
    assert sum(file.stat().st_size for file in site.rglob("*.*")) < 25e6
    pages = list(site.rglob("*.html"))
    for page in pages:
        text = page.read_text("utf-8")
        links = re.findall(r'<\w+ [^>]*?(?:href|src)="(?!data:)([^"]*)', text)
        assert all((page.parent / unquote(urlsplit(link).path)).is_file() for link in links), page
        assert all("href" in tag for tag in re.findall(r"<a\b[^>]*>", text)), page
    assert len(pages) == 14


def answer(form, text):
    form.locator("input").fill(text)
    form.locator("input").press("Enter")
    return " ".join(form.locator(".reply").text_content().split())


def test_answers_and_figures_survive_a_reload_until_they_are_cleared(page, read):
    read("02")
    prediction, form = page.locator(".prediction").first, page.locator(".exercise").nth(1)
    expect(prediction.locator(".reply")).to_be_empty()
    prediction.get_by_role("button", name="It gets wider").click()
    for unread in "0.5^4", "2⁻⁴", "a = 0.0625", "1/0":
        assert answer(form, unread).startswith("This page reads only numbers")
    for result in "# The answer: about 0.208\n", "# The answer: 0.0625\n":
        assert result in page.locator("main").text_content()
    assert "at one spread" in answer(form, "0.5") and "Correct" in answer(form, " 1 / 16")
    page.get_by_role("button", name="100", exact=True).first.click()
    page.wait_for_function("() => JSON.stringify(localStorage).includes('half_height')")
    read("02")
    expect(prediction.locator(".reply")).to_contain_text(PREDICTIONS["own-ruler"].why[:40])
    expect(prediction.get_by_role("button", pressed=True)).to_contain_text("(a)")
    expect(form.locator("input")).to_have_value(" 1 / 16")
    assert "Correct" in form.inner_text() and "0.8326 / 100" in frame(page.locator("figure").first)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear this page's answers").click()
    page.get_by_role("button", name="Reset").first.click()
    read("02")
    assert page.locator(".reply:not(:empty)").count() == 0
    assert "0.8326 / 0.5" in frame(page.locator("figure").first)


@pytest.mark.parametrize("number", ["02", "03", "05", "07"])
def test_a_typed_answer_gets_the_notebooks_reply(number, page, read):
    read(number)
    forms = {form.get_attribute("data-id"): form for form in page.locator(".exercise").all()}

    @settings(max_examples=50, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(sorted(forms)), st.data())
    def agrees(name, data):
        task = EXERCISES[name]
        value = data.draw(st.sampled_from([task.answer] * 3 + [m for _, m in task.mistakes]))
        if isinstance(value, str):
            typed = value = data.draw(st.sampled_from([value.upper(), "Over fit", "ｇｏｏｄ", "x"]))
        else:
            off, digits = (
                data.draw(st.sampled_from([1, 1, 1.004, 1.02, -1])),
                data.draw(st.integers(1, 5)),
            )
            value = [float(f"{off * number:.{digits}g}") for number in np.ravel(value)]
            value += data.draw(st.sampled_from([[], [], [], [1]]))
            typed = data.draw(
                st.sampled_from([str(value), " ".join(map(str, value)).replace("-", "−")])
            )
        letters = partial(re.sub, r"[\s*`]", "")
        assert letters(answer(forms[name], typed)) == letters(check(name, value).text)

    agrees()


def test_by_keyboard_each_arrow_is_the_next_stop_and_a_prediction_is_made(page, read):
    read("01")
    while not page.evaluate("document.activeElement.type == 'range'"):
        page.keyboard.press("Tab")
    seen = []
    for key in ["ArrowRight"] * 4 + ["Home", "ArrowLeft", "ArrowUp"]:
        page.keyboard.press(key)
        seen.append(page.locator(":focus").get_attribute("aria-valuetext"))
    assert seen == ["2", "3", "4", "4", "-4", "-4", "-3"]
    while not page.evaluate("document.activeElement.matches('.prediction > button')"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".reply").first).to_contain_text("You were right.")


def test_by_touch_on_a_phone(phone, site):
    open_page(phone, site / "index.html")
    figure, finger = phone.locator("figure"), phone.context.new_cdp_session(phone)
    x, y = grip_of(figure.get_by_role("slider"))
    for kind, dx in [("Start", 0), *(("Move", -dx) for dx in range(10, 130, 10))]:
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x + dx, "y": y}]}
        finger.send("Input.dispatchTouchEvent", touch)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(figure.locator(".readout")).to_have_text("0.01")
    expect(figure.locator(".titles")).to_contain_text("16 neurons")
    figure.get_by_role("button", name="100").tap()
    expect(figure.locator(".titles")).to_contain_text("3 neurons")
    figure.get_by_role("button", name="Larger").tap()
    widths = [figure.locator(f".rbf-{n}").bounding_box()["width"] for n in ("fixed", "moving")]
    assert widths[0] == widths[1] > 700 and phone.evaluate("document.body.scrollWidth") == 390
    phone.get_by_role("link", name="0. Start here").tap()
    phone.get_by_role("button", name="Flat, with thin spikes").tap()
    expect(phone.locator(".reply").first).to_contain_text("You were right.")
    phone.locator("[rel=next]").tap()
    expect(phone.locator("h1")).to_have_text("1. The Gaussian neuron")


def test_from_a_servers_subfolder_in_the_dark_theme_a_picture_and_a_notebook_are_saved(page, site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page.emulate_media(color_scheme="dark")
        open_page(page, f"http://127.0.0.1:{server.server_port}/{quote(site.name)}/")
        page.get_by_role("link", name="2. Bias and spread").click()
        expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 27)")
        page.get_by_role("button", name="0.01").first.click()
        saved = []
        for name in "Save picture", "Notebook":
            with page.expect_download() as download:
                page.get_by_text(name, exact=True).first.click()
            saved.append(download.value)
        assert saved[0].suggested_filename == "half_height_spread=0.01.png"
        assert Image.open(saved[0].path()).width == 1728
        cells = json.loads(saved[1].path().read_bytes())["cells"]
        assert [c["source"] for c in cells] == [
            c["source"] for c in shipped()[NAMES["02"]]["cells"]
        ]
        server.shutdown()
