import zipfile

import pytest
from playwright.sync_api import expect

from tests.epubs import paragraphs
from tests.simulator import faults
from tests.web.conftest import HOSTILE
from tests.web.served import button, row
from translate import Search

WHALE = "米拉看见了<1>白色的</1>鲸<2/>就跑了。"
SELECT = """(paragraph, words) => {
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(words));
  const at = walker.currentNode.data.indexOf(words);
  getSelection().setBaseAndExtent(walker.currentNode, at, walker.currentNode, at + words.length);
}"""


@pytest.fixture
def whale(page, finished):
    """The paragraph with italics and a note mark, open for editing."""
    finished.project.edit(finished.unit("white whale").key, WHALE)
    target = row(finished.open(page, "read"), "white whale").locator(".target")
    target.click()
    return target


def saved(page, finished):
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_have_text("Saved.")
    return finished.unit("white whale").target


def misspell(finished, words, name="Mira"):
    unit = finished.unit(words)
    right = next(each.rendering for each in finished.project.names(quick=True).names if each.source == name)
    finished.project.replace(Search(right), wrong := f"{right[:2]}娜", keys=[unit.key])
    return right, wrong


def test_a_chapter_has_its_formatting_and_names_and_no_markers(page, finished):
    finished.open(page, "read")
    first = row(page, "white whale")
    expect(first.locator(".source em")).to_have_text("white")
    expect(first.locator(".target :is(em, .atom.note)")).to_have_count(2)
    expect(first.locator("mark.name")).to_have_count(2)
    expect(row(page, "The sign").locator(".source")).to_contain_text(HOSTILE)
    assert "<1>" not in page.inner_text("main")
    page.keyboard.press("]")
    expect(row(page, "no fish")).to_be_visible()
    page.get_by_label("Chapter", exact=True).select_option(label="Chapter 1. The Gate")
    expect(first).to_be_visible()


def test_an_edit_keeps_italics_and_note_marks_into_the_edition(app, page, finished, whale, tmp_path):
    whale.evaluate(SELECT, "色")
    page.keyboard.insert_text("茫茫")
    whale.evaluate(SELECT, "跑")
    page.keyboard.press("Control+i")
    assert saved(page, finished) == "米拉看见了<1>白茫茫的</1>鲸<2/>就<999001>跑</999001>了。"
    (path := tmp_path / "edition.epub").write_bytes(app.http.get(f"{finished.url}/edition").content)
    chapter = zipfile.ZipFile(path).read("EPUB/gate.xhtml").decode()
    assert '<em>白茫茫的</em>鲸<a href="sea.xhtml#note">1</a>就<em>跑</em>了。' in chapter


def test_typing_over_everything_loses_no_note_mark_and_makes_none(page, finished, whale):
    page.keyboard.press("Control+a")
    page.keyboard.insert_text("她见到<2/>白鲸")
    assert saved(page, finished) == "她见到<\u20602/>白鲸<1></1><2/>"


def test_a_note_mark_and_a_style_can_be_put_elsewhere(page, finished, whale):
    whale.evaluate(SELECT, "跑了")
    page.get_by_role("button", name="Move it to the cursor").click()
    whale.evaluate(SELECT, "看见")
    page.get_by_role("button", name="Give the selected words").click()
    assert saved(page, finished) == "米拉<1>看见</1>了白色的鲸就跑了<2/>。"


def test_a_paragraph_can_be_split_and_a_deleted_note_mark_comes_back(page, finished, whale):
    whale.evaluate(SELECT, "就")
    for key in ("ArrowLeft", "Backspace", "Shift+Enter"):
        page.keyboard.press(key)
    page.keyboard.insert_text("她")
    assert saved(page, finished) == "米拉看见了<1>白色的</1>鲸<999000/>她就跑了。<2/>"


def test_pasted_markup_is_text_and_escape_drops_an_edit(page, finished, whale):
    whale.evaluate(SELECT, "鲸")
    whale.evaluate(
        """(paragraph, html) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/html", html);
          clipboardData.setData("text/plain", `${html}\\nx`);
          paragraph.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        HOSTILE,
    )
    expect(whale).to_contain_text(f"{HOSTILE} x")
    page.keyboard.press("Escape")
    expect(whale).to_have_text("米拉看见了白色的鲸就跑了。")
    assert finished.unit("white whale").target == WHALE


def test_an_empty_edit_is_refused_and_stays_open(page, finished, whale):
    page.keyboard.press("Control+a")
    page.keyboard.press("Delete")
    page.keyboard.press("Enter")
    expect(page.locator(".toast.bad")).to_contain_text("cannot be empty")
    expect(whale).to_have_attribute("contenteditable", "true")


def test_two_tabs_never_overwrite_each_other_unsaid(open_tab, finished):
    first, second = (finished.open(open_tab(), "read") for _ in range(2))
    for page, words in ((first, "甲的"), (second, "乙的")):
        row(page, "On day 4 ").locator(".target").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(words)
    first.keyboard.press("Enter")
    expect(first.locator(".toast")).to_have_text("Saved.")
    second.keyboard.press("Enter")
    expect(second.locator("dialog .prose")).to_have_text(["甲的", "乙的"])
    button(second, "Keep the other").click()
    expect(row(second, "On day 4 ").locator(".target")).to_have_text("甲的")
    assert finished.unit("On day 4 ").target == "甲的"


def test_again_with_a_hint_and_another_model_and_back(page, finished, sim, whale):
    page.keyboard.press("Escape")
    page.keyboard.press("r")
    expect(page.locator("dialog")).to_contain_text("about $0.000")
    page.get_by_label("A hint").fill("She is afraid.")
    page.get_by_label("Model", exact=True).fill("another")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_have_text("1 paragraph has a new translation.")
    expect(whale).not_to_contain_text("就跑了")
    assert [(each.body["model"], each.holds("She is afraid.")) for each in sim.requests] == [
        ("another", True)
    ]

    page.keyboard.press("h")
    expect(page.locator("dialog h3 small")).to_have_text(["another", "Your edit", "simulated"])
    button(page, "Go back to this").first.click()
    expect(whale).to_contain_text("就跑了")
    assert finished.unit("white whale").target == WHALE


def test_a_failure_to_translate_again_is_told_and_loses_nothing(page, finished, sim, whale):
    sim.script(faults.no_credit)
    page.keyboard.press("Escape")
    button(page, "Translate again").click()
    button(page.locator("dialog"), "Translate again").click()
    expect(page.locator(".toast.bad")).to_contain_text("your credit")
    assert (finished.unit("white whale").target, finished.unit("white whale").origin) == (WHALE, "edited")


def test_the_keyboard_steps_through_the_listed_and_the_breaks(app, page, new, sim):
    sim.choose_fault = lambda request: faults.markers_dropped if "<1>" in request.text else None
    app.wait(app.set_up(new.book, sim, "translate"))
    right, wrong = misspell(new, "On night 9 ")
    new.open(page, "read")
    expect(page.locator("#next-to-check")).to_contain_text("2 to check")
    chosen = page.locator("article[aria-current]")
    page.keyboard.press("n")
    expect(chosen).to_contain_text("The model lost its formatting")
    expect(page.locator("#place")).to_have_text("1 of 2 to check")
    page.keyboard.press("n")
    expect(chosen).to_contain_text(f"Mira is {wrong} here, and {right} elsewhere.")
    expect(chosen).to_be_focused()
    button(page, f"Use {right}").click()
    expect(page.locator("#next-to-check")).to_contain_text("1 to check")
    page.keyboard.press("p")
    expect(chosen).to_contain_text("white whale")
    page.keyboard.press("a")
    expect(page.locator("#next-to-check")).to_have_count(0)
    page.keyboard.press("j")
    expect(chosen).to_contain_text("The sign")
    assert (new.project.listed(), new.unit("white whale").origin) == ([], "model")


def test_a_nickname_can_be_allowed(page, finished):
    _, wrong = misspell(finished, "On day 9 ")
    button(finished.open(page, "read"), "Allow both").click()
    expect(page.locator("#next-to-check")).to_have_count(0)
    assert wrong in finished.unit("On day 9 ").target


def test_leaving_saves_an_edit_and_the_reader_opens_where_it_was_left(page, finished):
    finished.open(page, "read").keyboard.press("]")
    row(page, "no fish").locator(".target").click()
    page.keyboard.insert_text("注")
    page.get_by_role("link", name="Names").click()
    expect(page.locator("h1")).to_have_text("Names")
    page.get_by_role("link", name="Read").click()
    expect(row(page, "no fish").locator(".target")).to_contain_text("注")


def test_find_and_replace_and_undo(page, finished, sim):
    word, before = sim.translate("keeper"), finished.project.units().units
    finished.open(page, "read").keyboard.press("f")
    page.get_by_label("Find", exact=True).fill(word)
    expect(page.get_by_role("status")).to_have_text("Found in 40 paragraphs.")
    page.get_by_label("Replace with").fill("<守门人>")
    expect(page.locator(".gained").first).to_have_text("<守门人>")
    button(page, "Replace here").first.click()
    expect(page.get_by_role("status")).to_have_text("Found in 39 paragraphs.")
    button(page, "Replace all").click()
    expect(page.get_by_role("status")).to_have_text("Nothing was found.")
    button(page, "Undo").click()
    expect(page.get_by_role("status")).to_have_text("Found in 39 paragraphs.")
    assert sum(a != b for a, b in zip(before, finished.project.units().units, strict=True)) == 1


def test_a_break_on_the_map_leads_to_its_paragraph_and_can_be_mended(page, finished):
    _, wrong = misspell(finished, "On night 9 ")
    finished.open(page, "report")
    expect(page.locator("#breaks")).to_have_text("1")
    page.locator(".break rect").click()
    expect(page.locator("article[aria-current] mark.rival")).to_have_text(wrong)
    page.go_back()
    button(page, "Mend them").click()
    button(page.locator("dialog"), "Mend them").click()
    expect(page.locator("#breaks")).to_have_text("0")


def test_either_edition_can_be_had_before_the_end(app, page, new, sim):
    app.wait(app.set_up(new.book, sim, "translate", chapters="1"))
    new.open(page, "download")
    expect(page.locator("#left")).to_contain_text("not translated yet")
    editions = {}
    for edition in ("translated", "bilingual"):
        with page.expect_download() as download:
            page.locator(f"#{edition} a").click()
        editions[edition] = paragraphs(download.value.path())
    first, later = new.unit("On day 4 "), new.unit("On night 4 ")
    assert {first.source, first.target, later.source} <= set(editions["bilingual"])
    assert {first.source, first.target, later.source} - set(editions["translated"]) == {first.source}


def test_a_reviewers_corrections_come_back(app, page, finished):
    old = finished.unit("On day 4 ").target
    review = app.http.get(f"{finished.url}/review", params={"suffix": ".xlf"}).text.replace(old, "审校改的")
    file = {"name": "review.xlf", "mimeType": "text/xml", "buffer": review.encode()}
    finished.open(page, "download").get_by_label("Import the corrections").set_input_files(file)
    expect(page.locator("dialog")).to_contain_text("1 paragraph is changed.")
    assert finished.unit("On day 4 ").target == "审校改的"
