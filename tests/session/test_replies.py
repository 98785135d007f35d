"""Reading and judging one reply."""

import pytest

from translate.languages import find_language
from translate.session import wire
from translate.session.checks.flaws import Flaw
from translate.session.checks.lines import Checks
from translate.session.handoff import read_handoff
from translate.session.pieces import Draft
from translate.unit import Unit

BOOK = [
    "The boat was late, and the people of the village waited on the beach in the rain.",
    "She said that it was not the first time, and that he would be home in the morning.",
]


def test_a_handoff_gives_its_summary_and_pairs():
    reply = "**[Handoff]** They met.\nTranslate this.\n- **Mira** = 米拉 | female\n2. Tobin → 托宾 | unknown"
    handoff = read_handoff(wire.parse(reply, 1).handoff, request="[1] a\nTranslate this.")
    assert handoff.summary == "They met."
    assert [(pair.source, pair.rendering, pair.note) for pair in handoff.pairs] == [
        ("Mira", "米拉", "female"),
        ("Tobin", "托宾", ""),
    ]


def test_a_looping_summary_is_said_once():
    assert (
        read_handoff(["Ils sont partis. " + "Il a été témoin. " * 30], "").summary
        == "Ils sont partis. Il a été témoin."
    )


def test_a_refusal_is_no_handoff():
    assert read_handoff(["Ilse ne peut pas aider, et j'ai gardé le vous."], request="")
    assert read_handoff(["I'm sorry, but I can't assist with that request."], request="") is None


@pytest.mark.parametrize(
    ("source", "target", "flaw"),
    [
        (BOOK[0], BOOK[0], Flaw.ECHO),
        (BOOK[0], BOOK[0].replace("The boat", "Le bateau"), Flaw.ECHO),
        ("Mira Voss", "Mira Voss", None),
        ("Frisch weht der Wind der Heimat zu", "Frisch weht der Wind der Heimat zu", None),
        ("Boston: Ginn, 1920.", "Boston: Ginn, 1920.", None),
        (BOOK[0], "船。", Flaw.LENGTH),
        (" ".join(BOOK), "船来晚了，村民们在等着。", Flaw.LENGTH),
        (BOOK[0], "船来晚了，村民们在雨中的海滩上等" + "啊" * 30, Flaw.RUNAWAY),
        ("“Ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha!”", "“" + "哈" * 45 + "！”", None),
        (BOOK[0], "抱歉，我无法翻译这段内容。请提供其他文本。", Flaw.REFUSED),
        (BOOK[0], "I’m sorry, but that is something I won't do for you.", Flaw.REFUSED),
        ("“I'm sorry, I can't help you.”", "“对不起，我不能帮你。”", None),
        ("I could not do what she asked.", "我无法满足她的请求。", None),
        ("“I cannot translate this letter.”", "“我无法翻译这封信。”", None),
        ("He pulled the knife across her throat.", "抱歉，我无法提供帮助。", Flaw.REFUSED),
        ("He did not pull the knife away.", "Je suis désolé, je ne peux pas faire cela.", Flaw.REFUSED),
        ("He pulled the knife across her throat.", "[Content omitted due to policy]", Flaw.REFUSED),
        ("I can't sleep, I am cold.", "Je ne peux pas dormir, j'ai froid.", None),
        ("I am out of breath.", "Я не могу перевести дух.", None),
        ("The king said that he would not grant it.", "国王说，我不能答应这个请求。", None),
        ("THE BOAT WAS LATE.", "THE BOAT WAS LATE.", Flaw.UNCHANGED),
        (" ".join(BOOK), f"船来晚了，{' '.join(BOOK)[45:]}", Flaw.ECHO),
        ("It rained.", "…", Flaw.MISSING),
        ("It <1>rained</1>.", "</1>下雨<1>了。", Flaw.MARKERS),
        ("It rained.", "<1>下雨</1>了。", None),
    ],
)
def test_a_line_is_judged(source, target, flaw):
    checks = Checks([*BOOK * 200, source], find_language("en"), find_language("zh-hans"))
    group = Draft(Unit("k", "m", source)).pieces
    assert checks.flaws(group, wire.Parsed({1: target}), [[]]).get(1) == flaw


def test_a_translation_broken_over_two_lines_is_not_taken_for_whole():
    checks = Checks(BOOK, find_language("en"), find_language("fr"))
    group = Draft(Unit("k", "m", " ".join(BOOK))).pieces
    reply = (
        "[1] Le bateau était en retard, et les gens attendaient sous la pluie.\nElle dit qu’il rentrerait."
    )
    assert checks.flaws(group, wire.parse(reply, 1), [[]]) == {1: Flaw.BROKEN}


def test_text_that_is_already_in_the_target_language_may_stay():
    checks = Checks(BOOK, find_language("fr"), find_language("en"))
    assert checks.flaws(Draft(Unit("k", "m", BOOK[0])).pieces, wire.Parsed({1: BOOK[0]}), [[]]) == {}


def test_unnumbered_text_between_two_lines_makes_the_first_doubtful():
    checks = Checks(BOOK, find_language("en"), find_language("fr"))
    group = [Draft(Unit("k", "m", text)).pieces[0] for text in BOOK]
    reply = """[1] Le bateau était en retard, et les gens du village attendaient sur la plage
        sous la pluie.
        [2] Elle dit que ce n’était pas la première fois, et qu’il serait de retour au matin."""
    assert checks.flaws(group, wire.parse(reply, 2), [[], []]) == {1: Flaw.BROKEN}
