"""A student, a lecturer and a visitor who have no English."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from rbf_lab.command.lessons import copy_to
from rbf_lab.course import shipped
from rbf_lab.languages.catalogue import _, set_language
from tools.browser import in_kernel, menu, open_lesson, open_talk, press, serve
from tools.site import build, open_page

FIRST = "00_start_here.ipynb"
ENGLISH = r"\b(the|and|Reset|picture|Hand in|You|Try|Check|Contents)\b"
WORDS = {"ru": ("Сброс", "Сдать", "ширина"), "zh": ("重置", "交作业", "扩展常数")}


@pytest.mark.parametrize("language", WORDS)
def test_a_lesson_opens_with_the_menu_that_it_names_and_is_handed_in(page, tmp_path, language):
    reset, hand_in, spread = WORDS[language]
    with serve(tmp_path / "mine", "--language", language) as server:
        open_lesson(page, server, FIRST)
        figure = page.locator(".rbf-live")
        expect(figure.locator(".widget-label")).to_have_text(spread)
        press(figure, "100")
        press(figure, reset)
        set_language(language)
        named = re.search(
            r"(\w+) ▸ ([\w ]+?)[»”*.。]", "".join(shipped()[FIRST]["cells"][3]["source"])
        )
        runs = in_kernel(page, "get_ipython().execution_count")
        menu(page, *named.groups())
        with page.expect_download() as download:
            page.get_by_role("button", name=hand_in).click()
            page.locator(".jp-Dialog input").fill("王 Иванова")
            page.keyboard.press("Enter")
        assert in_kernel(page, "get_ipython().execution_count") > runs
        page.goto("about:blank")
    download.value.save_as(tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    assert not re.search(ENGLISH, page.inner_text("main"))
    assert f"{spread} = 0.2" in page.locator("img").get_attribute("alt")


def test_a_talk_is_in_the_language_asked_for(page, tmp_path):
    with serve("present", tmp_path, "--language", "ru") as server:
        open_talk(page, server)
        assert not re.search(ENGLISH, page.inner_text("body"))
        page.keyboard.press("PageDown")
        expect(page.locator(".screen:visible").get_by_role("button", name="Сброс")).to_be_visible()
        assert not re.search(ENGLISH, page.inner_text("body"))


def test_editions_that_are_built_into_one_folder_link_each_other(page, tmp_path):
    course, site, lesson = tmp_path / "course", tmp_path / "site", "02_bias_and_spread"
    for language in "zh", "en", "ru":
        set_language(language)
        copy_to(folder := course if language == "zh" else course / language)
        for path in folder.glob("*.ipynb"):
            if path.stem not in (lesson, FIRST[:-6]):
                path.unlink()
        built = build(site, "--lessons", course, *["--language", language] * (language != "zh"))
        assert built.returncode == 0 and "Shift+Enter" not in built.stdout, built
    site = shutil.move(site, tmp_path / "moved")
    open_page(page, site / f"lessons/{lesson}.html")
    for name, language in ("Русский", "ru"), ("English", "en"), ("中文", "zh"):
        page.get_by_role("link", name=name).click()
        expect(page.locator("html")).to_have_attribute("lang", language)
        assert page.url.endswith(f"{lesson}.html")
        set_language(language)
        page.locator(".exercise input").first.fill("0.25")
        page.get_by_role("button", name=_("Check")).first.click()
        expect(page.locator(".exercise .reply").first).to_contain_text(_("Not yet."))
        expect(page.get_by_role("button", name=_("Reset")).first).to_be_visible()
        assert language == "en" or not re.search(ENGLISH, page.inner_text("body"))
