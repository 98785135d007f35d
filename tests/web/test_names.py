from playwright.sync_api import expect

from glossary import Entry, read_glossary
from tests.web.conftest import HOSTILE
from tests.web.served import button
from translate import Search


def table(book):
    return {name.source: name for name in book.project.names(quick=True).names}


def shown(page):
    return page.locator(".names tbody th bdi")


def test_the_names_come_before_any_prose(app, page, new, sim):
    app.set_up(new.book, sim, "names")
    new.open(page, "names")
    expect(button(page, "Translate the book")).to_be_visible()
    assert (sim.requests, len(sim.name_requests)) == ([], 1)
    expect(shown(page).first).to_have_text("Mira")
    expect(page.locator(".sample mark").first).to_have_text("Mira")

    page.get_by_label("Order").select_option(label="By original")
    expect(shown(page)).to_have_text(sorted(table(new), key=str.casefold))
    page.get_by_label("Find a name").fill("várr")
    expect(shown(page)).to_have_text(["Varrow"])
    button(page, "Approve Varrow").click()
    expect(page.locator(".names .good")).to_be_visible()
    expect(button(page, "Details of Varrow")).to_be_focused()
    page.get_by_label("Find a name").fill("")
    page.get_by_label("Translation of Mira").fill("米拉")
    page.keyboard.press("Enter")
    expect(page.locator(".names .good")).to_have_count(2)

    button(page, "Remove Tom").click()
    expect(page.get_by_label("Translation of Tom")).to_have_count(0)
    button(page, "Undo").click()
    expect(page.get_by_label("Translation of Tom")).to_be_visible()

    button(page, "Add a name").click()
    page.get_by_label("Original", exact=True).fill("keeper")
    page.get_by_label("Translation", exact=True).fill(HOSTILE)
    page.get_by_label("Gender").select_option("female")
    button(page, "Save and approve").click()
    expect(page.locator("tr", has_text="keeper").filter(has_text="female").locator(".count")).to_have_text(
        "40"
    )
    names = table(new)
    assert (names["Mira"].rendering, names["keeper"].rendering) == ("米拉", HOSTILE)
    assert {names[each].standing for each in ("Mira", "Varrow", "Tom", "keeper")} == {"approved"}


def test_a_rename_shows_what_it_changes_and_costs(app, page, finished, sim):
    # 汤 is also soup, and in one paragraph only a model can tell which is Tom.
    finished.project.set_names([Entry("Tom", "汤")])
    finished.project.replace(Search("3"), "3，汤，", keys=[finished.unit("On day 3 ").key])
    finished.open(page, "names").get_by_label("Translation of Tom").fill("汤姆森")
    page.keyboard.press("Enter")
    button(page, "Cancel").click()
    expect(page.get_by_label("Translation of Tom")).to_have_value("汤")

    page.get_by_label("Translation of Tom").fill("托马斯")
    page.keyboard.press("Enter")
    dialog = page.locator("dialog")
    expect(dialog.locator("#free")).to_contain_text("40 paragraphs change at once, at no cost.")
    expect(dialog.locator(".gained").first).to_have_text("托马斯")
    expect(dialog).to_contain_text("In 1 paragraph the grammar")
    expect(dialog.get_by_label("Have the model do that, for about $0.000")).to_be_checked()
    assert (finished.project.find(Search("托马斯")).total, sim.all_requests) == (0, [])

    button(page, "Rename").click()
    expect(page.locator(".toast")).to_contain_text("1 paragraph has a new translation.")
    assert finished.project.find(Search("托马斯")).total == 41
    assert [len(request.units) for request in sim.all_requests] == [1]


def test_a_name_that_another_tab_changed_is_not_overwritten(open_tab, finished):
    first, second = (finished.open(open_tab(), "names") for _ in range(2))
    second.get_by_label("Translation of Mira").fill("蜜拉")
    first.get_by_label("Translation of Mira").fill("米拉")
    for page in (first, second):
        page.keyboard.press("Enter")
        button(page, "Rename").click()
        expect(page.locator(".toast, dialog .notice")).to_be_visible()
    expect(second.locator("dialog .notice")).to_contain_text("changed elsewhere")
    assert table(finished)["Mira"].rendering == "米拉"


def test_a_glossary_goes_in_and_out(page, finished, tmp_path):
    def upload(content):
        file = {"name": "names.csv", "mimeType": "text/csv", "buffer": content}
        page.get_by_label("Import a glossary").set_input_files(file)

    finished.open(page, "names")
    upload(b"")
    expect(page.locator(".toast.bad")).to_contain_text("holds no names")
    upload(f"source,target\n{finished.unit('On day 4').source},句子。".encode())
    expect(page.locator(".toast.bad")).to_contain_text("holds sentences")
    upload("source;target\r\nMira;米拉\r\nKay;凯\r\n".encode("utf-8-sig"))
    expect(page.locator("dialog")).to_contain_text("42 paragraphs change at once")
    button(page, "Import").click()
    expect(page.get_by_label("Translation of Kay")).to_have_value("凯")

    page.get_by_role("button", name="Approve all").click()
    expect(page.get_by_role("button", name="Approve")).to_have_count(0)
    page.get_by_text("Glossary", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as .xlsx").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    exported = {entry.source: entry.rendering for entry in read_glossary(path).entries}
    assert exported == {name.source: name.rendering for name in table(finished).values()}
