"""What real models write, over real HTTP: what is mended, asked for again, listed, or stops the run."""

import random
from dataclasses import replace

import pytest

from glossary.text.sentences import split_sentences
from tests.epubs import make_epub, paragraphs
from tests.runs.desk import Desk
from tests.simulator import Replay, faults
from translate.session.checks.flaws import Flaw

FOUR_SENTENCES = (
    "The ferry had not come by noon. The people on the quay began to talk of going round by the road. "
    "Nobody wished to be the first to leave. A boy was sent up the tower to look out over the water."
)
PLAIN = "The keeper put out the lamp and went down to the boats."


@pytest.fixture
def desk(open_desk, tmp_path):
    """Four requests' worth of prose, with the lines that the tests aim at in the third."""
    prose = [text for text in paragraphs(open_desk().book, prose_only=True) if len(text) > 60][:62]
    texts = [*prose[:36], FOUR_SENTENCES, *prose[36:40], PLAIN, *prose[40:]]
    return open_desk(make_epub(tmp_path / "b.epub", [texts]))


def run(desk, *flags, code=0):
    return desk.run("--glossary-auto", "off", "--no-typography", *flags, code=code)


def rewrite(desk, sources, change, *, times=99):
    """The model's line for any of these sources is `change(honest line)`, the first so many times."""
    left = iter(range(times))

    def fault(answer):
        pairs = zip(answer.lines, answer.request.units, strict=True)
        return replace(
            answer, lines=[(n, change(text) if unit in sources else text) for (n, text), unit in pairs]
        )

    desk.sim.choose_fault = lambda r: fault if set(sources) & set(r.units) and next(left, -1) >= 0 else None


def reasons(desk, kind="flawed"):
    return [each["reason"] for each in desk.status()[kind]]


def history(desk):
    return "".join(m["content"] for r in desk.sim.requests for m in r.messages if m["role"] == "assistant")


@pytest.mark.parametrize("form", ["**[{n}]**: {text}<|im_end|>", "{n}. **{text}**", "[{n}]\n# {text}"])
def test_a_way_of_writing_costs_no_request_and_reaches_neither_book_nor_history(desk, form):
    desk.sim.choose_fault = lambda request: (
        lambda answer: replace(
            answer, lines=[], before=[form.format(n=n, text=text) for n, text in answer.lines]
        )
    )
    run(desk)
    assert len(desk.sent()) == len(set(desk.sent()))
    assert (desk.wrong_paragraphs(), reasons(desk)) == ([], [])
    assert not {"*", "#", "|"} & set(history(desk))


def test_a_leftover_word_is_named_in_the_second_request_and_cured(desk):
    rewrite(desk, [PLAIN], lambda text: f"keeper{text[3:]}", times=1)
    run(desk)
    (again,) = (request for request in desk.sim.requests if request.units == [PLAIN])
    assert "“keeper”" in again.instructions[0]
    assert (desk.wrong_paragraphs(), reasons(desk)) == ([], [])


def test_a_leftover_word_that_comes_back_is_listed_and_the_run_succeeds(desk):
    rewrite(desk, [PLAIN], lambda text: f"keeper{text[3:]}")
    run(desk)
    assert desk.sent().count(PLAIN) == 2
    assert (desk.wrong_paragraphs(), reasons(desk)) == ([PLAIN], [Flaw.LEFTOVER])


def test_a_model_that_leaves_a_word_in_every_line_is_asked_twice_and_not_stopped(desk):
    prose = paragraphs(desk.book, prose_only=True)
    rewrite(desk, prose, lambda text: f"{text[:4]} captain {text[4:]}")
    run(desk)
    assert {desk.sent().count(text) for text in prose} == {2}
    assert reasons(desk) == [Flaw.LEFTOVER] * len(prose)


@pytest.mark.parametrize("lost", range(4))
def test_a_sentence_left_out_is_asked_for_again_and_then_listed(desk, lost):
    kept = [each for at, each in enumerate(split_sentences(FOUR_SENTENCES)) if at != lost]
    rewrite(desk, [FOUR_SENTENCES], lambda text: desk.sim.translate("".join(kept)))
    run(desk)
    assert (desk.sent().count(FOUR_SENTENCES), reasons(desk)) == (2, [Flaw.SENTENCE])


def test_a_line_too_many_leaves_no_unit_cut_or_moved(desk):
    def split(answer):
        texts = [text for _, text in answer.lines]
        at = answer.request.units.index(FOUR_SENTENCES)
        head, stop, tail = texts[at][:-1].rpartition("。")
        texts[at : at + 1] = [head + stop, f"{tail}。"]
        return replace(answer, lines=list(enumerate(texts, 1)))

    desk.sim.choose_fault = lambda request: split if FOUR_SENTENCES in request.units else None
    run(desk)
    assert (desk.wrong_paragraphs(), reasons(desk)) == ([], [])


def test_a_line_of_the_wrong_length_does_not_pass_unlisted_by_coming_back(desk):
    rewrite(desk, [PLAIN], lambda text: text + desk.sim.translate(FOUR_SENTENCES[:125]))
    run(desk)
    assert reasons(desk) == [Flaw.UNEVEN]


def test_a_changed_number_is_listed_without_a_second_request(open_desk, tmp_path):
    desk = open_desk(make_epub(tmp_path / "b.epub", [[source := "The mill burnt down in 1847."]]))
    rewrite(desk, [source], lambda text: text.replace("1847", "1874"))
    run(desk)
    assert (desk.sent().count(source), reasons(desk)) == (1, [Flaw.NUMBER])


def test_a_refusal_of_ordinary_length_is_not_printed(desk):
    rewrite(desk, [PLAIN], lambda text: "该内容涉及暴力描写，不予翻译。")
    run(desk, code=3)
    assert reasons(desk, "failed") == [Flaw.REFUSED]
    assert "不予" not in "".join([*paragraphs(desk.output), history(desk)])


def test_a_refusal_in_unknown_words_is_known_by_its_coming_again(open_desk, tmp_path):
    texts = ["He drew the knife and went in.", "It was raining by then.", "She lay where she had fallen."]
    desk = open_desk(make_epub(tmp_path / "b.epub", [texts]))
    rewrite(desk, texts[::2], lambda text: "咱们还是换个故事讲吧。")
    run(desk, code=3)
    assert desk.wrong_paragraphs() == texts[::2]
    assert "咱们" not in "".join(paragraphs(desk.output))


def test_one_line_in_another_language_fails_alone(desk):
    rewrite(desk, [PLAIN], lambda text: "Сторож погасил лампу и спустился к лодкам.")
    run(desk, code=3)
    assert (desk.wrong_paragraphs(), reasons(desk, "failed")) == ([PLAIN], [Flaw.LANGUAGE])
    assert "Сторож" not in history(desk)


def test_a_run_answered_in_another_script_stops_and_names_the_language(desk):
    ran = run(desk, "--language", "fr", code=5)
    assert "answering in Chinese" in ran.err
    assert (len(desk.sim.requests), history(desk)) == (3, "")


def test_a_run_answered_in_a_neighbouring_language_stops_and_names_it(tmp_path):
    rows = {
        f"On day {n} the people of the village waited for the boat.": (
            f"El día {n} la gente del pueblo estuvo esperando el barco."
        )
        for n in range(60)
    }
    with Replay(rows) as replay:
        desk = Desk(make_epub(tmp_path / "b.epub", [list(rows)]), replay)
        assert "answering in Spanish" in run(desk, "--language", "it", code=5).err
        assert history(desk) == ""
        run(desk, "--language", "es")


@pytest.mark.parametrize("most_units", [1, 16])
@pytest.mark.parametrize("seed", range(2))
def test_numbered_junk_costs_less_than_the_clean_book(open_desk, seed, most_units):
    desk, chance = open_desk(), random.Random(seed)

    def junk(answer):
        def line():
            return "".join(chr(chance.randrange(0x4E00, 0x9FA0)) for _ in range(chance.randrange(2, 60)))

        return replace(answer, lines=[(number, line()) for number, _ in answer.lines])

    run(desk, "--max-batch-units", most_units)
    clean = desk.sim.cost()
    desk.store.unlink()
    desk.sim.choose_fault = lambda request: junk
    assert "Stopped to save money" in run(desk, "--max-batch-units", most_units, code=5).err
    assert desk.sim.cost() - clean < clean
    assert most_units == 1 or desk.status()["units"]["done"] == 0


def test_a_model_that_shifts_every_large_group_still_finishes(desk):
    desk.sim.choose_fault = lambda request: faults.shifted if len(request.units) > 4 else None
    run(desk)
    assert desk.wrong_paragraphs() == []


def test_a_name_is_held_to_the_glossary(open_desk, tmp_path):
    near, other = "Then Odile went down to the boats.", "At dusk Rusk put out the lamp."
    desk = open_desk(make_epub(tmp_path / "b.epub", [[near, other]]))
    (glossary := tmp_path / "names.txt").write_text("Odile = 奥迪莱\nRusk = 拉斯克\n", "utf-8")
    written = {near: "然后Odile下到船边去了。", other: "黄昏时奥迪莱熄了灯。"}
    desk.sim.choose_fault = lambda request: (
        lambda answer: replace(
            answer,
            lines=[
                (n, written.get(unit, text))
                for (n, text), unit in zip(answer.lines, request.units, strict=True)
            ],
        )
    )
    run(desk, "--glossary", glossary)
    assert paragraphs(desk.output)[0] == "然后奥迪莱下到船边去了。"
    assert [desk.sent().count(each) for each in written] == [1, 2]
    assert any("Rusk as 拉斯克" in request.text for request in desk.sim.requests)
    assert reasons(desk) == [Flaw.NAME]


def test_speech_without_quotation_marks_is_translated_each_time(open_desk, tmp_path):
    speeches = ["- Thank you.", "– Thank you.", "»Thank you.«"]
    desk = open_desk(make_epub(tmp_path / "b.epub", [[*speeches, PLAIN, *speeches]]))
    run(desk)
    assert [desk.sent().count(each) for each in speeches] == [2, 2, 2]
