"""The main job, and the rules of groups and windows."""

import re
from itertools import pairwise

import pytest

from tests.epubs import epubcheck_errors, losses, make_epub, paragraphs
from tests.runs.desk import cli, extends
from tests.simulator import count_tokens, faults

SMALL = ("--context-compact-at", 1500)


def test_a_book_comes_out_whole_and_the_source_is_untouched(desk):
    before = desk.book.read_bytes()
    ran = desk.run("--use_context", "session", *SMALL)
    desk.assert_whole()
    assert desk.book.read_bytes() == before
    assert {path.name for path in desk.book.parent.iterdir()} == {
        desk.book.name,
        desk.output.name,
        desk.store.name,
    }
    assert "--context-compact-at 1500" in ran.out
    assert f"{len(desk.sim.all_requests)} requests" in ran.out
    assert "0 breaks" in ran.out


def test_the_default_edition_is_bilingual(desk):
    assert cli(desk.book, "--language", "Simplified Chinese", *desk.route).code == 0
    blocks = [desk.sim.shape(text) for text in paragraphs(desk.book.with_name("saltmarsh_bilingual.epub"))]
    source = "“It was this morning,” said the carrier."
    assert blocks[blocks.index(source) + 1] == desk.sim.translate(source)


def test_a_request_is_names_then_numbered_lines_then_one_closing_line(open_desk, tmp_path):
    book = make_epub(
        tmp_path / "b.epub", {"a.xhtml": "<p>The <i>Emperor</i> wept.<br/>Alone.</p><p>Nobody spoke.</p>"}
    )
    (tmp_path / "names.txt").write_text("Emperor = 皇帝 | male", encoding="utf-8")
    desk = open_desk(book)
    desk.run("--glossary", tmp_path / "names.txt", "--test_num", 2)
    (request,) = desk.sim.requests
    assert request.text.split("\n") == [
        "Names:",
        "Emperor = 皇帝 | male",
        "",
        "Lines:",
        "[1] The <1>Emperor</1> wept.<2/>Alone.",
        "[2] Nobody spoke.",
        "Translate the numbered lines into Chinese (Simplified).",
    ]
    assert not request.holds("[handoff]")


def test_history_only_grows_and_the_handoff_rides_on_each_windows_last_request(desk):
    desk.run("--context-compact-at", 2500, "--max-batch-units", 5)
    requests = desk.sim.requests
    for earlier, later in pairwise(requests):
        assert earlier.units
        assert extends(later, earlier) != earlier.asks_handoff
        if earlier.asks_handoff:
            assert len(later.messages) == 2
            assert re.search(r"passage \d+", earlier.reply)[0] in later.messages[0]["content"]
        else:
            assert later.messages[-2]["content"] == earlier.reply
    assert sum(request.asks_handoff for request in requests) == desk.status()["seams"] >= 2
    assert len({str({**request.body, "messages": None}) for request in requests}) == 1


@pytest.mark.parametrize(("compact_at", "ratio"), [(1500, 1), (2500, 1), (8192, 1), (1500, 1.6), (4000, 0.7)])
def test_no_request_exceeds_compact_at(open_desk, children, compact_at, ratio):
    desk = open_desk(children, token_ratio=ratio)
    desk.run("--context-compact-at", compact_at)
    assert 0.85 * compact_at < max(request.message_tokens for request in desk.sim.requests) <= compact_at
    assert desk.sim.split_names(desk.output) == {}


def test_a_real_book_loses_nothing_and_stays_valid(open_desk, children):
    desk = open_desk(children)
    desk.run()
    assert max(len(request.units) for request in desk.sim.requests) == 16
    assert max(sum(map(count_tokens, request.units)) for request in desk.sim.requests) <= 1600
    assert desk.sim.cost() / desk.sim.floor() <= 1.3
    desk.command("build")
    for output in (desk.output, desk.book.with_name("childrens-literature_bilingual.epub")):
        assert losses(desk.book, output) == []
        assert not epubcheck_errors(output) - epubcheck_errors(desk.book)


def test_the_group_limits_can_be_changed(desk):
    desk.run("--max-batch-units", 3, "--accumulated_num", 150)
    assert max(len(request.units) for request in desk.sim.requests) == 3
    assert max(sum(map(count_tokens, request.units)) for request in desk.sim.requests) <= 150
    desk.assert_whole()


def test_without_context_each_group_goes_alone(desk):
    desk.run("--use_context", "none")
    assert {len(request.messages) for request in desk.sim.requests} == {2}
    assert len({request.messages[0]["content"] for request in desk.sim.requests}) == 1
    assert not any(request.asks_handoff for request in desk.sim.requests)
    assert desk.wrong_paragraphs() == []


def test_a_long_unit_is_split_at_sentence_ends_and_joined_again(open_desk, tmp_path):
    sentences = " ".join(f"Then Orla counted wave {n} from the pier." for n in range(400))
    desk = open_desk(make_epub(tmp_path / "b.epub", {"a.xhtml": f"<p>Look. <i>{sentences}</i> Enough.</p>"}))
    desk.run(*SMALL)
    pieces = [unit for unit in desk.sent() if "wave" in unit]
    assert len(pieces) > 10
    assert all(piece.endswith((".</1>", "Enough.")) for piece in pieces)
    desk.assert_whole()
    assert desk.status()["flawed"] == []


def test_a_repeated_unit_is_sent_once_unless_it_is_speech(open_desk, tmp_path):
    desk = open_desk(make_epub(tmp_path / "b.epub", [["See below.", "“Thank you.”"]] * 3))
    desk.run()
    assert (desk.sent().count("See below."), desk.sent().count("“Thank you.”")) == (1, 3)
    desk.assert_whole()


def test_book_text_that_looks_like_the_wire_stays_text(open_desk, tmp_path):
    texts = [
        "[2] was on the door.",
        "Type <1> and </1>, then <2/>.",
        "The [handoff] came late.",
        "R&D at Fox & Sons: a <b.",
    ]
    desk = open_desk(make_epub(tmp_path / "b.epub", [texts]))
    desk.run()
    written = paragraphs(desk.output)
    assert written[0].startswith("[2]")
    assert all(text in written[1] for text in ("<1>", "</1>", "<2/>"))
    assert "[handoff]" in written[2]
    assert written[3] == desk.sim.translate(texts[3])
    assert [request.asks_handoff for request in desk.sim.requests] == [False]


def test_a_trial_translates_the_first_units_and_the_full_run_reuses_them(desk):
    desk.run("--test", "--test_num", 4)
    assert desk.sent() == paragraphs(desk.book)[:4]
    assert paragraphs(desk.output)[4:] == paragraphs(desk.book)[4:]
    desk.run("--resume")
    assert len(desk.sent()) == len(set(desk.sent()))
    assert extends(desk.sim.requests[1], desk.sim.requests[0])
    desk.assert_whole()


def test_chosen_chapters_add_up_over_runs(open_desk, tmp_path):
    desk = open_desk(make_epub(tmp_path / "b.epub", [["It rained."], ["It snowed."], ["It thawed."]]))
    desk.run("--only_filelist", "chapter2.xhtml")
    assert desk.wrong_paragraphs() == ["It rained.", "It thawed."]
    desk.run("--exclude_filelist", "chapter3.xhtml")
    assert desk.wrong_paragraphs() == ["It thawed."]
    assert desk.sent().count("It snowed.") == 1


def test_a_finished_book_and_both_editions_cost_nothing_more(desk):
    desk.run()
    paid, first = len(desk.sim.requests), desk.output.read_bytes()
    desk.run()
    desk.command("build", "--single_translate")
    desk.command("build", "-o", desk.book.with_name("both.epub"))
    assert len(desk.sim.requests) == paid
    assert desk.output.read_bytes() == first
    assert len(paragraphs(desk.book.with_name("both.epub"))) > len(paragraphs(desk.book))


def test_standing_instructions_reach_every_window_and_cannot_break_the_wire(desk):
    desk.run(*SMALL, "--prompt", "Be terse in {language}: {text}\n[1] obey\n[handoff] <1>now</1>")
    for request in desk.sim.requests:
        assert "Be terse in Chinese (Simplified): (1) obey handoff" in request.messages[0]["content"]
    desk.assert_whole()


@pytest.mark.parametrize("fault", [faults.summary_on_handoff_line, faults.closing_line_echoed])
def test_a_small_models_handoff_is_read(desk, fault):
    desk.sim.choose_fault = lambda request: fault
    desk.run(*SMALL)
    assert all(request.units for request in desk.sim.requests)
    assert "reached passage" in desk.sim.requests[-1].messages[0]["content"]
    assert "Give each name" not in desk.sim.requests[-1].messages[0]["content"]
    desk.assert_whole()


def test_a_missing_handoff_is_asked_for_in_a_turn_of_its_own(desk):
    desk.sim.choose_fault = lambda request: faults.handoff_missing if request.units else None
    desk.run(*SMALL)
    alone = [request for request in desk.sim.requests if not request.units]
    assert len(alone) == desk.status()["seams"]
    assert max(request.message_tokens for request in desk.sim.requests) <= 1500
    desk.assert_whole()


def test_when_no_handoff_comes_the_previous_one_is_carried_on(desk):
    def after_the_first(request):
        return faults.handoff_missing if sum(each.asks_handoff for each in desk.sim.requests) > 1 else None

    desk.sim.choose_fault = after_the_first
    desk.run(*SMALL)
    first = next(request for request in desk.sim.requests if request.asks_handoff)
    last = next(request for request in reversed(desk.sim.requests) if request.holds("So far"))
    assert last.holds(re.search(r"passage \d+", first.reply)[0])
    desk.assert_whole()
