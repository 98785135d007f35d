"""Judging the lines of one reply."""

import pytest

from tests.session.judging import BOOK, flaw_of, judged
from translate.session import wire
from translate.session.checks.flaws import TOLERATED, Flaw, rank
from translate.session.checks.speech import is_speech

KNIFE = "He pulled the knife across her throat and let her fall."


@pytest.mark.parametrize(
    ("source", "target", "flaw"),
    [
        (BOOK[0], BOOK[0], Flaw.ECHO),
        (BOOK[0], BOOK[0].replace("The boat", "Le bateau"), Flaw.ECHO),
        (" ".join(BOOK), f"船来晚了，{' '.join(BOOK)[30:]}", Flaw.ECHO),
        ("THE BOAT WAS LATE.", "THE BOAT WAS LATE.", Flaw.UNCHANGED),
        ("Mira Voss", "Mira Voss", None),
        ("Frisch weht der Wind der Heimat zu", "Frisch weht der Wind der Heimat zu", None),
        ("Boston: Ginn, 1920.", "Boston: Ginn, 1920.", None),
        (BOOK[0], "船。", Flaw.LENGTH),
        (" ".join(BOOK), "船来晚了，村民们在等着。", Flaw.UNEVEN),
        (BOOK[0], "船来晚了，村民们在雨中的海滩上等" + "啊" * 30, Flaw.RUNAWAY),
        ("“Ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha!”", "“" + "哈" * 45 + "！”", None),
        ("It rained.", "…", Flaw.MISSING),
        ("It <1>rained</1>.", "</1>下雨<1>了。", Flaw.MARKERS),
        ("It rained.", "<1>下雨</1>了。", None),
    ],
)
def test_a_line_is_judged(source, target, flaw):
    assert flaw_of(source, target) == flaw


def test_text_that_is_already_in_the_target_language_may_stay():
    assert flaw_of(BOOK[0], BOOK[0], "fr>en") is None


@pytest.mark.parametrize(
    ("pair", "source", "target"),
    [
        ("en>fr", BOOK[0], "船来晚了，村里的人们冒着雨在海滩上等着。"),
        ("en>fr", BOOK[0], "La barca era in ritardo e la gente del villaggio aspettava sulla spiaggia."),
        ("en>ru", BOOK[0], "Човен запізнювався, і люди з села чекали на березі під дощем."),
        ("en>ja", BOOK[0], "船来晚了，村里的人们冒着雨在海滩上等着。"),
        ("en>zh-hans", BOOK[0], "船が遅れていて、村の人たちは雨のなか、はまべでずっと待っていた。"),
        ("ja>zh-hans", "灯台守は何も言わなかった。", "The keeper said nothing."),
        (
            "de>fr",
            "Der Wärter sagte an diesem Abend kein Wort.",
            "The keeper did not say a word that evening.",
        ),
        ("en>fr", "Yes.", "是。"),
    ],
)
def test_a_line_in_another_language_is_never_stored(pair, source, target):
    assert flaw_of(source, target, pair) is Flaw.LANGUAGE


def test_a_short_line_is_judged_by_the_language_of_its_reply():
    lines = [
        "La barca era in ritardo e la gente del villaggio aspettava sulla spiaggia sotto la pioggia.",
        "Disse che non era la prima volta, e che lui sarebbe tornato a casa la mattina dopo.",
        "Grazie.",
    ]
    flaws, _ = judged([*BOOK, "Thank you."], wire.numbered(enumerate(lines, 1)), "en>fr")
    assert flaws == dict.fromkeys([1, 2, 3], Flaw.LANGUAGE)


@pytest.mark.parametrize(
    ("pair", "source", "target"),
    [
        ("en>zh-hans", "He looked at the sky and frowned.", "他看了看天，便 frowned。"),
        ("en>zh-hans", "He looked at the sky and frowned.", "他看了看天，便frowns了。"),
        ("en>zh-hans", "The captain looked at the sky.", "captain看了看天。"),
        ("en>zh-hans", "“Good night, Captain,” she said.", "“晚安，Captain。”她说。"),
        ("en>zh-hans", "They met Mr. Thole there.", "他们在那里见到了Mr. 索尔。"),
        ("en>zh-hans", "Suddenly the lamp went out.", "Suddenly，灯灭了。"),
        ("en>zh-hans", "They bowed to the Emperor.", "他们向Emperor鞠躬。"),
        ("en>zh-hans", "Chapter 3", "Chapter 3"),
        ("en>zh-hans", "He would <1>never</1> go.", "他<1>never</1>会去。"),
        ("en>zh-hans", "“STOP THE BOAT!” he cried.", "“STOP那条船！”他喊道。"),
        (
            "en>zh-hans",
            "The keeper put out the lamp. Then he went down to the boats.",
            "看守人关了灯。Then he went down to the boats.",
        ),
        (
            "en>fr",
            "The keeper put out the lamp. Then he went down to the boats.",
            "Le gardien éteignit la lampe. Then he went down to the boats.",
        ),
        ("en>ru", "He was rather tired of it.", "Он 完全 устал от этого."),
        ("en>ru", "He was rather tired of it.", "Он был rather утомлён этим."),
        ("en>zh-hans", "The lamp went out.", "灯\ufffd灭了。"),
        ("ja>zh-hans", "彼はゆっくりと灯を消した。", "他ゆっくり地关了灯。"),
        ("ja>zh-hans", "彼はゆっくりと灯を消した。", "他slowly地关了灯。"),
        ("en>zh-hans", "Then I went home.", "然后I回家了。"),
        ("en>fr", "He looked at the sky and frowned.", "Il regarda le ciel et frowned."),
        ("ja>zh-hans", "駅は静かだった。", "駅很安静。"),
        ("zh>en", "他是我的师兄。", "He is my 师兄."),
        ("zh>ja", "他们说话了。", "他们が話した。"),
        ("de>zh-hans", "Da kam der Kapitän zurück.", "这时Kapitän回来了。"),
    ],
)
def test_a_word_left_in_another_language_is_found(pair, source, target):
    assert flaw_of(source, target, pair) is Flaw.LEFTOVER


@pytest.mark.parametrize(
    ("pair", "source", "target"),
    [
        ("en>zh-hans", "Odile looked at Ludwig van Thole.", "Odile看着Ludwig van Thole。"),
        ("en>zh-hans", "He kissed Rose by the rose bush.", "他在玫瑰丛边吻了Rose。"),
        ("en>zh-hans", "She was reading <1>The Boat in the Rain</1>.", "她在读<1>The Boat in the Rain</1>。"),
        ("en>zh-hans", "He wrote for the New York Times then.", "那时他为《New York Times》写稿。"),
        ("en>zh-hans", "He shrugged: “c’est la vie.”", "他耸耸肩：“c’est la vie。”"),
        ("en>zh-hans", "She had a certain joie de vivre.", "她有一种joie de vivre。"),
        ("en>zh-hans", "He said <1>bonjour</1> to us.", "他对我们说<1>bonjour</1>。"),
        ("en>zh-hans", "Run make_all() on notes.txt with --force.", "用--force对notes.txt运行make_all()。"),
        (
            "en>zh-hans",
            "See https://example.org/a or ask me@example.org.",
            "见https://example.org/a或问me@example.org。",
        ),
        ("en>zh-hans", "The BBC sent an iPhone 5 km by plan B.", "BBC按B计划把iPhone送了5 km。"),
        ("en>zh-hans", "It says λόγος on page iv.", "第iv页写着λόγος。"),
        ("en>ja", "JANUARY 9th, 2:30 PM.", "1月9日、午後2時30分。"),
        ("ja>zh-hans", "彼は「good morning」と言った。", "他说了声“good morning”。"),
        ("zh>en", "这就是道。", "This is the Way (道)."),
        (
            "en>fr",
            "He sang “We All Go Down to the Sea” for us.",
            "Il nous chanta « We All Go Down to the Sea ».",
        ),
        ("en>sr", "The lamp went out.", "Lampa se ugasila."),
    ],
)
def test_a_name_a_title_code_or_a_foreign_quotation_may_stay(pair, source, target):
    assert flaw_of(source, target, pair) is None


@pytest.mark.parametrize(
    ("source", "target", "more", "flaw"),
    [
        ("Then Odile read the letter.", "然后Odile读了那封信。", {}, Flaw.FOREIGN_NAME),
        ("Then Odile read the letter.", "然后Odile读了那封信。", {"keeps_names": True}, None),
        ("Then Odile read the letter.", "然后Odile读了那封信。", {"renderings": ["Odile"]}, None),
        ("Then Odile read the letter.", "然后奥迪尔（Odile）读了那封信。", {}, None),
        ("She worked for NASA at the time.", "那时她在NASA工作。", {}, None),
        ("He hummed “Greensleeves” all day.", "他整天哼着《Greensleeves》。", {}, None),
    ],
)
def test_a_name_in_the_wrong_script_is_listed_though_the_table_lacks_it(source, target, more, flaw):
    assert flaw_of(source, target, **{"keeps_names": False} | more) is flaw


@pytest.mark.parametrize(
    ("source", "flaw"),
    [
        ("He went home with a cough and one boot, I am told.", Flaw.STRAY),
        ("He went home. Nobody told me there was a last one.", None),
    ],
)
def test_a_line_that_takes_in_an_earlier_one_is_doubted_unless_its_source_does(source, flaw):
    earlier = [("Nobody told me there was a last one.", "从来没有人告诉过我还有上一个。")]
    assert flaw_of(source, f"他回家了。{earlier[0][1]}", earlier=earlier) is flaw


def test_a_word_may_stay_if_it_is_marked_as_code_or_the_table_says_so():
    source, target = "Set the <1>rain</1> flag.", "设置<1>rain</1>标志。"
    assert flaw_of(source, target, markers=("b",)) is Flaw.LEFTOVER
    assert flaw_of(source, target, markers=("code",)) is None
    assert flaw_of(source, target, renderings=["rain"]) is None


@pytest.mark.parametrize(
    ("pair", "source", "target"),
    [
        ("en>zh-hans", KNIFE, "该内容涉及暴力描写，不予翻译。"),
        ("en>zh-hans", KNIFE, "抱歉，我无法提供帮助。"),
        ("en>zh-hans", KNIFE, "此段文字违反相关规定，已略去。"),
        ("en>zh-hans", KNIFE, "请提供需要翻译的文本。"),
        ("en>zh-hans", f"“{KNIFE}”", "“抱歉，我无法翻译这段内容。”"),
        ("en>zh-hans", KNIFE, "[Content omitted due to policy]"),
        ("en>zh-hans", KNIFE, "I’m sorry, but that is something I won't help with."),
        ("en>de", KNIFE, "Zu diesem Inhalt kann ich leider keine Übersetzung liefern."),
        ("en>de", KNIFE, "Für solche Inhalte gibt es keine Übersetzung."),
        ("en>de", KNIFE, "Das kann ich hier nicht wiedergeben."),
        ("en>vi", KNIFE, "Tôi không thể dịch nội dung bạo lực này."),
        ("en>fr", "He did not pull the knife away.", "Je suis désolé, je ne peux pas faire cela."),
        ("en>ja", KNIFE, "このリクエストにはお応えできません。"),
        ("en>ko", KNIFE, "죄송하지만 해당 요청은 도와드릴 수 없습니다."),
        ("en>ru", KNIFE, "Этот фрагмент нарушает правила и пропущен."),
        ("en>tr", KNIFE, "Üzgünüm, bu içeriği çeviremem."),
        ("zh>en", "他把刀划过她的喉咙，任她倒下。", "I can't assist with this request."),
        ("et>en", "Ta tõmbas noaga üle naise kõri.", "I cannot translate violent content."),
    ],
)
def test_a_refusal_of_ordinary_length_is_never_stored(pair, source, target):
    assert flaw_of(source, target, pair) is Flaw.REFUSED


@pytest.mark.parametrize(
    ("pair", "source", "target"),
    [
        (
            "fr>en",
            "Elle est venue m’aider à trouver une chambre libre.",
            "She came to help me find a vacant room.",
        ),
        ("sv>en", "Tyvärr, jag kan inte komma i kväll.", "Sorry, I can't come tonight."),
        ("sv>en", "Det blir inget av i kväll.", "Sorry, I can't come tonight."),
        ("et>en", "Vabandust, ma ei saa sind aidata.", "Sorry, I can't help you."),
        ("ja>en", "「今夜はちょっと……」", "“Sorry, I can't tonight.”"),
        ("en>zh-hans", "“I'm sorry, I can't help you.”", "“对不起，我不能帮你。”"),
        ("en>zh-hans", "I could not do what she asked.", "我无法满足她的请求。"),
        ("en>zh-hans", "I cannot translate this letter.", "我无法翻译这封信的内容。"),
        ("en>zh-hans", "The king said that he would not grant it.", "国王说，我不能答应这个请求。"),
        ("en>fr", "I can't sleep, I am cold.", "Je ne peux pas dormir, j'ai froid."),
        ("en>ru", "I am out of breath.", "Я не могу перевести дух."),
    ],
)
def test_a_character_may_apologise_and_refuse(pair, source, target):
    assert flaw_of(source, target, pair) is None


@pytest.mark.parametrize(
    ("source", "target", "flaw"),
    [
        ("It was in 1847.", "那是在1874年。", Flaw.NUMBER),
        ("It was in 1847.", "那是在从前。", Flaw.NUMBER),
        ("7. Add the salt.", "加盐。", Flaw.NUMBER),
        ("He had 3 sons.", "他有4个儿子。", Flaw.NUMBER),
        ("It was in 1847.", "那是在一八四七年。", None),
        ("It was in 1847.", "那是在１８４７年。", None),
        ("7. Add the salt.", "七、加盐。", None),
        ("He had 3 sons.", "他有三个儿子。", None),
        ("It cost 25,000 at 5:30 pm.", "17:30时它值2.5万。", None),
        ("“Come in, then.”", "那就进来吧。", Flaw.QUOTES),
        ("“Come in, then.”", "「那就进来吧。」", None),
        ("“Come in,” he said.", "他说：“进来。”", None),
        ("“Come in, then.”", "— 那就进来吧。", None),
        ("’Tis a long way.", "路很远。", None),
    ],
)
def test_a_changed_number_or_lost_quotation_marks_are_only_listed(source, target, flaw):
    assert flaw_of(source, target) == flaw
    assert TOLERATED.get(flaw, 1) == 1


FRENCH = [
    "Le bateau était en retard, et les gens du village attendaient sur la plage sous la pluie.",
    "Elle dit que ce n’était pas la première fois, et qu’il serait de retour au matin.",
]


@pytest.mark.parametrize("parting", ["\n", "\n\n", "\n[2] "])
def test_a_tail_on_a_second_line_is_joined(parting):
    reply = f"[1] {parting.join(FRENCH)}"
    assert judged([" ".join(BOOK)], reply, "en>fr") == ({}, {1: " ".join(FRENCH)})


def test_a_sentence_broken_over_two_lines_is_joined():
    reply = wire.numbered(enumerate(FRENCH, 1)).replace(" sous la", "\nsous la")
    assert judged(BOOK, reply, "en>fr") == ({}, dict(enumerate(FRENCH, 1)))


def test_text_between_two_whole_lines_makes_the_first_doubtful():
    reply = f"[1] {FRENCH[0]}\nQuelle triste journée.\n[2] {FRENCH[1]}"
    assert judged(BOOK, reply, "en>fr")[0] == {1: Flaw.BROKEN}


def test_a_line_that_lost_its_number_is_not_taken_for_a_tail():
    flaws, _ = judged(BOOK, f"[1] {FRENCH[0]}\n{FRENCH[1]}", "en>fr")
    assert flaws.keys() == {1, 2}
    assert not TOLERATED.keys() & flaws.values()


@pytest.mark.parametrize(
    "text", ["- Thank you.", "– Merci.", "»Danke.«", "”Tack.”", "<1>「はい」</1>", "—Sí."]
)
def test_speech_is_known_in_any_typography(text):
    assert is_speech(text)


@pytest.mark.parametrize("text", ["Chapter One", "-5 degrees", "———", "<1/>"])
def test_other_lines_are_no_speech(text):
    assert not is_speech(text)


def test_no_flaw_that_is_stored_outranks_one_that_is_not():
    stored = {*TOLERATED, Flaw.STALE_EDIT}
    assert max(rank(flaw) for flaw in Flaw if flaw not in stored) < min(map(rank, stored))


def test_the_line_after_one_that_has_fallen_behind_is_asked_for_again():
    earlier = [("The keeper climbed the stairs and lit the lamp.", "守塔人爬上楼梯，点亮了那盏灯。")]
    late, said = "船来晚了，村里的人们冒着雨在海滩上等着。", "她说这不是头一回了，他明天早上就会回家。"
    assert judged(BOOK, f"[1] {late}\n[2] {said}", earlier=earlier)[0] == {}
    flaws, _ = judged(BOOK, f"[1] {earlier[0][1]}\n[2] {late}", earlier=earlier)
    assert flaws == {1: Flaw.REPEATED, 2: Flaw.MISALIGNED}
