from playwright.sync_api import expect

import translate
from tests.runs.desk import cli
from tests.simulator import faults
from tests.web.conftest import HOSTILE
from tests.web.served import KEY, Served, button, form

DROP = """(zone, [name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def serial(chapters):
    return "\n\n".join(
        f"第{n}話　港の朝\n\nミラは{n}日目の朝に港へ行った。\n\n「船はまだ来ないの」とミラは{n}回も聞いた。"
        for n in range(1, chapters + 1)
    )


def fill_in(page):
    page.get_by_label("Translate into").fill("Chinese (Simplified)")
    page.get_by_label("Key", exact=True).fill(KEY)
    page.get_by_label("Model", exact=True).fill("simulated")
    page.get_by_text("More settings").click()
    page.get_by_label("Input price", exact=True).fill("1")
    page.get_by_label("Output price").fill("4")
    page.keyboard.press("Tab")


def test_from_a_dropped_file_to_a_download(app, page, sim, original):
    page.goto(app.address)
    page.wait_for_url(f"{app.origin}/")
    page.get_by_label("Choose a file").set_input_files(original)
    expect(page.locator("h1")).to_have_text("The Sea Gate")
    fill_in(page)
    expect(page.locator("#money")).to_contain_text("$0.0")
    assert sim.all_requests == []

    page.get_by_label("Instructions").fill("Keep it plain.")
    button(page, "Translate a sample page").click()
    expect(page.locator("#sample")).to_contain_text("Not right?")
    expect(page.locator("#sample .pair").first).to_contain_text(sim.translate("The Gate"))
    page.get_by_label("Instructions").fill("Make it sing.")
    # Not expect_navigation: the address changes before the reload, while the old sample still shows.
    with page.expect_event("load"):
        button(page, "Translate a sample page").click()
    expect(page.locator("#sample")).to_contain_text("Not right?")
    assert sim.requests[0].holds("Keep it plain.")
    assert sim.requests[-1].holds("Make it sing.")

    button(page, "Next: settle the names").first.click()
    page.get_by_label("Translation of Tom").fill("汤姆")
    page.keyboard.press("Enter")
    button(page, "Rename").click()
    button(page, "Translate the book").click()
    expect(page.locator("h1")).to_have_text("Finished")
    page.locator("main").get_by_role("link", name="Download").click()
    with page.expect_download() as download:
        page.locator("#translated").get_by_role("link").click()
    assert download.value.suggested_filename == "gate_zh-hans.epub"

    book = app.shelf / "gate.epub"
    assert translate.Project(book).find(translate.Search("汤姆")).total == 41
    assert cli("status", book, "--json").json()["units"]["pending"] == 0
    page.goto(app.origin)
    expect(page.locator("li", has_text="gate.epub")).to_contain_text(
        "English → Chinese (Simplified) Finished100% $0.0"
    )


def test_a_serial_pays_only_for_its_new_chapters(app, page, sim):
    page.goto(app.origin)
    page.locator(".drop").evaluate(DROP, ["港の話.txt", serial(3)])
    expect(page.locator(".facts")).to_contain_text("Japanese")
    translation = app.set_up(page.url.removesuffix("/setup"), sim, "translate")
    assert "Finished" in app.wait(translation)

    page.goto(app.origin)
    card = page.locator("li", has_text="港の話.txt")
    card.evaluate(DROP, ["other.txt", "It was a dark night, and the ferry was late again."])
    button(page, "It is a new version").click()
    expect(page.locator(".toast")).to_contain_text("seems to be another book")
    assert (app.shelf / "港の話.txt").read_text("utf-8") == serial(3)

    page.locator(".drop").evaluate(DROP, ["港の話.txt", serial(5)])
    button(page, "It is a new version").click()
    expect(page.locator(".toast")).to_contain_text("Paragraphs left to translate: 6.")
    sim.requests.clear()
    button(page, "Resume").click()
    expect(page.locator("h1")).to_have_text("Finished")
    assert [unit for request in sim.requests for unit in request.units] == serial(5).split("\n\n")[9:]


def test_a_namesake_can_be_kept_and_a_book_taken_off(app, page, finished, sim):
    app.http.get(f"{finished.url}/edition")
    page.goto(app.origin)
    page.get_by_label("Choose a file").set_input_files(
        {"name": "twin.txt", "mimeType": "text/plain", "buffer": b"The first."}
    )
    page.wait_for_url("**/setup")
    page.goto(app.origin)
    page.locator(".drop").evaluate(DROP, ["twin.txt", "The second."])
    button(page, "It is another book").click()
    expect(page.locator("h1")).to_have_text("twin (2)")

    page.goto(app.origin)
    card = page.locator("li", has_text=finished.path.name)
    card.get_by_text("More").click()
    button(card, "Take off the shelf").click()
    button(page.locator("dialog"), "Take off the shelf").click()
    expect(card).to_have_count(0)
    assert list(app.shelf.glob(f"{finished.path.stem}[._]*")) == []
    assert len(list(app.shelf.glob(f".seamline/removed/*/{finished.path.stem}[._]*"))) == 3


def test_a_file_that_is_no_book_and_a_damaged_store_are_explained(app, page, finished):
    finished.project.store_path.write_bytes(b"not a database" * 100)
    hostile = app.shelf / f"{HOSTILE}.txt"
    hostile.write_text("A line.")
    page.goto(app.origin)
    expect(page.locator("li", has_text=finished.path.name)).to_contain_text("Cannot use the store")
    expect(page.get_by_role("link", name=HOSTILE)).to_be_visible()
    page.locator(".drop").evaluate(DROP, ["broken.epub", "no zip"])
    expect(page.locator(".toast.bad")).to_contain_text("broken.epub")
    hostile.unlink()


def test_a_wrong_key_is_found_by_the_test(app, page, new, sim):
    page.goto(f"{app.origin}{new.book}/setup")
    page.get_by_label("Model", exact=True).fill("")
    page.get_by_label("Key", exact=True).fill("sk-wrong-0123456789")
    sim.script(faults.wrong_key)
    button(page, "Test, and list the models").click()
    expect(page.locator("#test-trouble")).to_contain_text("wants a key, or another key")
    expect(page.get_by_label("Key", exact=True)).to_be_focused()
    assert "sk-wrong" not in page.content()

    page.get_by_label("Key", exact=True).fill(KEY)
    button(page, "Test, and list the models").click()
    expect(page.locator("#tested")).to_have_text("It works: simulated answered.")
    expect(page.get_by_label("Model", exact=True)).to_have_value("simulated")
    expect(page.locator("#models option")).to_have_attribute("value", "simulated")


def test_a_preset_links_to_its_keys_and_takes_no_other_services_key(app, page, new):
    page.route("**/price", lambda route: route.fulfill(json={"price": "…"}))
    page.goto(f"{app.origin}{new.book}/setup")
    page.get_by_label("Key", exact=True).fill(KEY)
    page.get_by_label("Service").select_option(label="DeepSeek")
    expect(page.get_by_role("link", name="Get a key")).to_have_attribute(
        "href", "https://platform.deepseek.com/api_keys"
    )
    expect(page.get_by_label("Key", exact=True)).to_have_value("")
    expect(page.get_by_label("Address", exact=True)).to_be_hidden()


def test_a_preset_needs_only_a_key(open_tab, tmp_path, original, sim):
    with Served(tmp_path, sim.url, OPENAI_BASE_URL=sim.url) as app:
        page = open_tab(app)
        page.goto(f"{app.origin}{app.add('gate.epub', original)}/setup")
        page.get_by_label("Service").select_option(label="OpenAI")
        page.get_by_label("Translate into").fill("Chinese (Simplified)")
        page.get_by_label("Spending cap").fill("1")
        expect(page.locator("#money")).to_contain_text("$0.00")
        button(page, "Translate straight away").click()
        expect(page.locator("[data-trouble]")).to_have_text("Enter the key first.")
        page.keyboard.insert_text(KEY)
        button(page, "Translate straight away").click()
        expect(page.locator("h1")).to_have_text("Finished")
        expect(page.locator("#spent")).to_contain_text("$0.00")


def test_several_chapters_at_once_are_offered_with_what_they_save(app, page, sim):
    text = "\n\n".join(
        f"Chapter {c}\n\n"
        + "\n\n".join(f"On day {c}{n} the boats came in late, one by one. " * 12 for n in range(12))
        for c in range(1, 31)
    )
    page.goto(f"{app.origin}{app.add('long.txt', text.encode())}/setup")
    fill_in(page)
    expect(page.locator("#price")).to_contain_text("With several chapters at once it takes about")
    slow = page.locator("#time").inner_text()
    button(page, "Go faster").click()
    expect(page.get_by_label("Speed")).to_have_value("auto")
    expect(page.locator("#time")).not_to_have_text(slow)


def test_a_computer_with_no_keyring_says_so(app, new, sim):
    assert "no keyring" in app.post(f"{new.book}/setup", **form(sim, remember=True))["say"]


def test_two_tabs_do_not_overwrite_each_others_settings(open_tab, finished):
    first, second = (finished.open(open_tab(), "setup") for _ in range(2))
    for page, cap in ((first, "5"), (second, "50")):
        page.get_by_label("Spending cap").fill(cap)
    button(first, "Save").click()
    expect(first.locator(".toast")).to_have_text("Saved.")
    button(second, "Save").click()
    expect(second.locator("[data-trouble]")).to_contain_text("changed elsewhere")
    assert finished.project.outline().cap == 5
