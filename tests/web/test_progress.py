import os
import shutil
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.runs.desk import cli
from tests.simulator import faults
from tests.web.conftest import Copy
from tests.web.served import KEY, Served, button, row, until


def sent(sim, words):
    return sum(words in unit for request in sim.requests for unit in request.units)


def test_pause_and_resume_from_any_tab_or_the_command_line(app, open_tab, new, sim, held):
    with held("On day 18") as reached:
        app.set_up(new.book, sim, "translate")
        reached()
        first = new.open(open_tab(), "progress")
        expect(first.locator("#spent")).to_contain_text("$0.00")
        expect(first.locator("#time-left")).to_contain_text("s")
        first.close()
        page = new.open(open_tab(), "progress")
        expect(page.locator("h1")).to_have_text("Translating")
        button(page, "Pause").click()
        expect(page.locator("h1")).to_have_text("Pausing")
    expect(page.locator("h1")).to_have_text("Paused")
    assert new.unit("On day 18").status == "done"
    assert new.unit("On night 20").status == "pending"

    with held("On night 20") as reached:
        button(page, "Resume").click()
        reached()
        button(page, "Pause").click()
        button(page, "Stop without waiting").click()
        expect(page.locator("h1")).to_have_text("Paused")
    assert cli(new.path, "--api_base", sim.url, "--model", "simulated", "--key", KEY).code == 0
    expect(page.locator("h1")).to_have_text("Finished")
    assert sent(sim, "On day 18") == 1


def test_a_wait_is_shown_with_its_reason(app, page, new, sim):
    sim.script(faults.rate_limited(300))
    app.set_up(new.book, sim, "translate")
    new.open(page, "progress")
    expect(page.locator("#waiting")).to_contain_text("Seamline waits 5 min and sends it again: try 2")
    expect(page.locator("#waiting .detail")).to_contain_text("429")
    button(page, "Pause").click()
    expect(page.locator("h1")).to_have_text("Not started")


def test_a_wrong_key_is_put_right_where_it_is_told(app, page, new, sim):
    sim.choose_for_all(lambda request: None if KEY in request.headers["authorization"] else faults.wrong_key)
    app.set_up(new.book, sim, "translate", key="sk-wrong-0123456789")
    new.open(page, "progress")
    expect(page.get_by_role("alert")).to_contain_text("wants a key, or another key")
    page.get_by_label("Key", exact=True).fill(KEY)
    button(page, "Resume").click()
    expect(page.locator("h1")).to_have_text("Finished")


def test_the_cap_holds_across_resumes_until_it_is_raised(app, page, new, sim):
    cap = 0.004
    app.set_up(new.book, sim, "translate", cap=cap)
    new.open(page, "progress")
    expect(page.get_by_role("alert")).to_contain_text("The spending cap is reached")
    outline, requests = new.project.outline(), len(sim.all_requests)
    assert 0 < outline.done < outline.total
    assert outline.spend.cost <= cap

    app.post(f"{new.url}/start")
    assert "cap is reached" in app.wait(new.url)
    assert len(sim.all_requests) == requests
    page.reload()
    page.get_by_label("Spending cap").fill("1")
    button(page, "Resume").click()
    expect(page.locator("h1")).to_have_text("Finished")


def test_a_lower_cap_reaches_a_run_that_is_going(app, page, new, sim, held):
    with held("On day 18") as reached:
        app.set_up(new.book, sim, "translate", cap=1)
        reached()
        new.open(page, "setup").get_by_label("Spending cap").fill("0")
        button(page, "Save").click()
        expect(page.locator(".toast")).to_have_text("Saved.")
    assert "cap is reached" in app.wait(new.url)
    assert sent(sim, "On night 20") == 0


def test_a_paragraph_that_fails_can_be_tried_again(app, page, new, sim):
    sim.choose_fault = lambda request: (
        faults.refusal_in_line("On day 7 ") if "On day 7 " in request.text else None
    )
    app.set_up(new.book, sim, "translate")
    expect(new.open(page, "progress").locator("#state")).to_contain_text(
        "1 paragraph could not be translated"
    )
    sim.choose_fault = None
    button(page, "Try the rest again").click()
    expect(page.locator("h1")).to_have_text("Finished")


@pytest.mark.parametrize("remembered", [True, False])
def test_after_a_kill_the_book_resumes_and_its_cap_stands(
    open_tab, tmp_path, original, sim, held, remembered
):
    with Served(tmp_path, sim.url, PYTHON_KEYRING_BACKEND="tests.web.keyring_in_a_file.Keyring") as app:
        book = Copy(app, shutil.copyfile(original, app.shelf / "gate.epub"))
        with held("On night 20") as reached:
            app.set_up(book.book, sim, "translate", cap=1, remember=remembered)
            reached()
            page = book.open(open_tab(app), "progress")
            app.kill()
            expect(page.locator("#offline")).to_be_visible()
            until(lambda: book.project.outline().spend.requests == len(sim.all_requests))
        assert (tmp_path / "keyring.json").exists() == remembered

        sim.choose_fault = lambda request: (
            None if KEY in request.headers["authorization"] else faults.wrong_key
        )
        page.goto(app.start().address)
        button(page, "Resume").click()
        if not remembered:
            page.get_by_label("Key", exact=True).fill(KEY)
            page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Finished")
        expect(page.locator(".figures")).to_contain_text("of a cap of $1.00")
        assert (sent(sim, "On day 18"), sent(sim, "On night 20")) == (1, 2 if remembered else 3)
        assert sim.requests[-1].headers["authorization"] == f"Bearer {KEY}"
        if remembered:
            button(book.open(page, "setup"), "Forget it").click()
            until(lambda: KEY not in (tmp_path / "keyring.json").read_text())


def test_if_the_working_process_dies_that_is_told_and_the_book_resumes(app, new, sim, held):
    with held("On day 18") as reached:
        app.set_up(new.book, sim, "translate")
        reached()
        lists = Path(f"/proc/{app.process.pid}/task").glob("*/children")
        children = [pid for each in lists for pid in each.read_text().split()]
        (worker,) = (pid for pid in children if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text())
        os.kill(int(worker), signal.SIGKILL)
        assert "What was translated is safe" in app.wait(new.url)
    app.post(f"{new.url}/start")
    assert "Finished" in app.wait(new.url)


def test_text_arrives_and_an_edit_outlives_the_run(app, page, new, sim, held):
    with held("On day 18") as reached:
        app.set_up(new.book, sim, "translate")
        reached()
        new.open(page, "read")
        expect(row(page, "On day 18")).to_contain_class("untranslated")
        row(page, "On day 19").locator(".target").click()
        page.keyboard.type("我先写的")
        row(page, "On day 20").locator(".target").click()
        expect(row(page, "On day 19")).to_contain_class("edited")
        expect(row(page, "On day 20").locator(".target")).to_be_focused()
        page.keyboard.type("还没写完")
    expect(page.locator("#gauge")).to_contain_text("Finished")
    expect(row(page, "On day 18").locator(".target")).to_contain_text("18")
    expect(row(page, "On day 20").locator(".target")).to_have_text("还没写完")

    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_contain_text("changed while you were editing")
    button(page, "Keep mine").click()
    expect(row(page, "On day 20")).to_contain_class("edited")
    assert [new.unit(f"On day {n}").target for n in (19, 20)] == ["我先写的", "还没写完"]


def test_a_run_makes_way_for_one_paragraph_and_goes_on(app, new, sim, held):
    with held("On day 18") as reached:
        app.set_up(new.book, sim, "translate")
        reached()
        app.post(f"{new.url}/again", key=new.unit("On day 2 ").key, hint="More slowly.")
    assert "Finished" in app.wait(new.url)
    hinted = next(at for at, request in enumerate(sim.requests) if request.holds("More slowly."))
    assert 0 < hinted < len(sim.requests) - 1
    assert (sent(sim, "On day 2 "), sent(sim, "On day 18")) == (2, 1)
