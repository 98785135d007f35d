"""Every screen on a phone and a desk, light and dark, in both languages. SEAMLINE_AXE names axe.min.js."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

import translate
from tests.web.served import button, row
from tests.web.test_reader import misspell

SERIOUS = """async () => (await axe.run()).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
DEVICES = {
    "a light desk in English": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
    "a dark phone in Chinese": {**PHONE, "color_scheme": "dark", "locale": "zh-CN"},
}


@pytest.mark.parametrize("device", DEVICES)
def test_no_screen_overflows_or_has_a_serious_fault(app, open_tab, finished, device):
    axe = Path(os.environ.get("SEAMLINE_AXE") or pytest.skip("SEAMLINE_AXE is not set")).read_text("utf-8")
    page, faults = open_tab(reduced_motion="reduce", **DEVICES[device]), {}
    misspell(finished, "On day 9 ")

    def look(name, awaited):
        page.wait_for_selector(awaited)
        page.evaluate(axe)
        is_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
        faults[name] = page.evaluate(SERIOUS) + ["too wide"] * is_wide

    page.goto(app.origin)
    look("shelf", "progress")
    screens = {
        "setup": "#price p",
        "progress": "h1",
        "report": ".break",
        "download": "h1",
        "find?q=9&by=8": "mark",
    }
    for screen, awaited in screens.items():
        finished.open(page, screen)
        page.evaluate("document.querySelectorAll('details.fold').forEach((each) => (each.open = true))")
        look(screen, awaited)
    finished.open(page, "names")
    look("names", "table")
    page.locator("tbody [data-get]").first.click()
    look("a name", "dialog[open]")
    finished.open(page, f"read?at={finished.unit('On day 9 ').key.replace('#', '%23')}")
    page.wait_for_selector("mark.rival")
    page.keyboard.press("Enter")
    look("an edit", ".editing")
    page.keyboard.press("Escape")
    page.keyboard.press("h")
    look("a history", "dialog[open]")
    assert {name: found for name, found in faults.items() if found} == {}


def test_a_chinese_browser_gets_chinese_and_can_name_a_language_in_it(app, open_tab, new):
    page = open_tab(locale="zh-CN")
    page.goto(f"{app.origin}{new.book}/setup")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    page.get_by_label("译成").fill("法语")
    button(page, "先保存").click()
    expect(page.locator(".book-title")).to_contain_text("英语 → 法语")


def test_arabic_runs_from_the_right_even_if_it_opens_with_latin(app, page, new):
    project = translate.prepare_project(new.path, "ar")
    project.edit(new.unit("On day 4 ").key, "Mira عدّت القوارب.")
    page.goto(f"{app.origin}{new.book}/ar/read")
    expect(row(page, "On day 4 ").locator(".source:dir(ltr), .target:dir(rtl):lang(ar)")).to_have_count(2)


def test_on_a_phone_a_tap_chooses_and_a_button_edits(open_tab, finished):
    page = finished.open(open_tab(**PHONE), "read")
    target = row(page, "On day 2 ").locator(".target")
    target.tap()
    expect(page.locator("[contenteditable=true]")).to_have_count(0)
    button(page, "Edit").tap()
    page.keyboard.insert_text("完")
    button(page, "Save").tap()
    expect(page.locator(".toast")).to_have_text("Saved.")
    assert finished.unit("On day 2 ").target.endswith("。完")
