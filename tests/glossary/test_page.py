import shutil

import pytest

from glossary.findings import Report
from glossary.render.page import report_html
from glossary.render.wording import printable
from tests.glossary.reports import HOSTILE, hostile_report, large_report, small_report

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a report, and fails the test if the page logs an error or asks for another file."""
    page = browser.new_page()
    path = tmp_path / "report.html"
    faults, requests = [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def opened(report, title="A book"):
        path.write_text(report_html(report, title), "utf-8")
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert (faults, requests) == ([], [path.as_uri()])


def shown_names(page):
    return page.locator("#map .source:visible").all_inner_texts()


def test_a_click_on_a_break_shows_source_and_translation(opened):
    page = opened(small_report())
    assert not page.is_visible("#detail")
    page.locator(".break").nth(1).click()
    assert page.inner_text("#detail-source") == "Mira waved 60 times."
    assert page.inner_text("#detail-target") == "蜜拉挥了60次手。"
    assert page.inner_text("#detail-target mark") == "蜜拉"
    assert page.inner_text("#detail-place") == "v60; began at seam 2 (v50)"
    page.click("#next")
    assert page.inner_text("#detail-count") == "3 of 5"


def test_marks_and_seams_stand_where_they_are_in_the_book(opened):
    page = opened(small_report())
    track, seams, mark = (page.locator(each).first.bounding_box() for each in (".track", "use", ".break"))
    assert seams["x"] == pytest.approx(track["x"] + 0.25 * track["width"], abs=3)
    assert seams["width"] == pytest.approx(0.25 * track["width"], abs=5)
    assert mark["x"] + mark["width"] / 2 == pytest.approx(track["x"] + 0.505 * track["width"], abs=1)


def test_the_keyboard_reaches_every_break(opened):
    page = opened(small_report())

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return page.inner_text("#detail-source")

    assert after("Tab", "Tab", "Tab", "Enter") == "Mira waved 50 times."
    assert after("ArrowRight") == "Mira waved 60 times."
    assert after("End", "ArrowRight") == "Mira waved 90 times."
    assert after("Tab", "Space") == "Orla left."
    after("Escape")
    assert not page.is_visible("#detail")


def test_each_sentence_runs_in_its_own_direction(opened):
    page = opened(small_report())
    page.locator(".break").last.click()
    assert page.locator("#detail-source:dir(ltr), #detail-target:dir(rtl)").count() == 2


def test_names_can_be_filtered(opened):
    page = opened(small_report())
    page.check("#flagged-only")
    assert shown_names(page) == ["Mira", "Orla", "Kay"]
    page.fill("#search", "zoe")
    assert page.is_visible("#nothing")
    page.uncheck("#flagged-only")
    assert shown_names(page) == ["Zoë"]


def test_it_says_what_the_terminal_says(opened):
    text = opened(small_report()).inner_text("body")
    for part in (
        "62/62",
        "蜜拉\xa0×5",
        "absent from seam 2",
        "3 of 103 units",
        "米拉·沃斯",
        "您好吗？",
        "version 1",
    ):
        assert part in text


def test_hostile_text_stays_text(opened):
    page = opened(hostile_report(), HOSTILE)
    page.click(".break")
    assert page.text_content("#detail-target") == page.text_content("h1") == printable(HOSTILE)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_a_report_without_names(opened):
    assert opened(Report((), 0)).is_visible("#nothing")


@pytest.mark.parametrize("width", [1280, 390])
def test_six_hundred_names(opened, width):
    page = opened(large_report())
    page.set_viewport_size({"width": width, "height": 720})
    mark = page.locator("tr", has_text="Name199").locator(".break").first
    mark.click()
    assert page.inner_text("#detail-source") == "Name199 spoke."
    assert mark.bounding_box()["y"] < page.locator("#detail").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
