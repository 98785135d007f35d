"""Each kind of fault, and what a reader should see in its place. `~` is U+00A0 and `^` is U+202F."""

import pytest

from translate.languages import find_language
from translate.typography import typeset
from translate.unit import Unit


def book(language, *texts, sources=(), markers=(), keep=(), members=()):
    """The texts, typeset. Setting them again must change nothing."""
    sources = [*sources, *["Source."] * len(texts)]
    members = members or ["one"] * len(texts)
    units = [Unit(str(n), members[n], sources[n], markers) for n in range(len(texts))]
    target = find_language(language)
    once = typeset(units, {str(n): text for n, text in enumerate(texts)}, target, keep=keep)
    assert typeset(units, once, target, keep=keep) == once
    return [text.replace("\u00a0", "~").replace("\u202f", "^") for text in once.values()]


QUOTES = [
    ("en", """"She said 'no' twice," he said.""", "“She said ‘no’ twice,” he said."),
    ("en", '"She said "no" twice."', "“She said ‘no’ twice.”"),
    ("en", '''"'Never,' she said, 'is "soon" enough.'"''', "“‘Never,’ she said, ‘is “soon” enough.’”"),
    ("en", '“ Well," she said—"I—" and "...so."', "“Well,” she said—“I—” and “…so.”"),
    ("en", 'She said ""no"" and "".', "She said “‘no’” and “”."),
    ("en", 'He read "1984" and ("why?") left.', "He read “1984” and (“why?”) left."),
    ("en", '"Go, he said. "Now."', "“Go, he said. “Now.”"),
    ("en", "He said「no」to《The Ferry》.", "He said “no” to “The Ferry”."),
    ("en-GB", '''"She said 'no'."''', "‘She said “no”.’"),
    ("de", '''"Sie sagte 'nein'", rief er. „Gut."''', "„Sie sagte ‚nein‘“, rief er. „Gut.“"),
    ("de", "“Ja”, sagte er. «Nein.»", "„Ja“, sagte er. „Nein.“"),
    ("de-CH", '"Ja", sagte er.', "«Ja», sagte er."),
    ("ru", "«Это пароход «Чайка»», — сказал он.", "«Это пароход „Чайка“», — сказал он."),
    ("ru", "«Это пароход «Чайка», — сказал он.", "«Это пароход «Чайка», — сказал он."),
    ("pl", """"Powiedział 'nie'".""", "„Powiedział «nie»”."),
    ("hu", '''"Azt mondta: 'nem'."''', "„Azt mondta: »nem«.”"),
    ("sv", """"Hon sa 'nej' igen", sa han.""", "”Hon sa ’nej’ igen”, sa han."),
    ("es", '"¿Vienes?", dijo. "¡Ya!"', "«¿Vienes?», dijo. «¡Ya!»"),
    ("fr", '''"Il a dit 'non' à l'homme."''', "«~Il a dit “non” à l’homme.~»"),
    ("fr", '« Oui », dit-il. " Non " et «si».', "«~Oui~», dit-il. «~Non~» et «~si~»."),
    ("zh-hans", """他说:"她叫我'傻瓜'。"就走了。""", "他说：“她叫我‘傻瓜’。”就走了。"),
    ("zh-hans", '所谓 "好人" 和"坏人"的分别', "所谓“好人”和“坏人”的分别"),
    ("zh-hans", "「我读过《渡船》。」", "“我读过《渡船》。”"),
    ("zh-hans", "”走吧。“他说。", "“走吧。”他说。"),
    ("zh-TW", "“她說‘不’。”", "「她說『不』。」"),
    ("ja", '"行こう" と彼は言った。「「嫌」だ」', "「行こう」と彼は言った。「『嫌』だ」"),
    ("ja", "『渡し船』を読んだ。", "『渡し船』を読んだ。"),
    ("ko", """"가자."라고 했다. '싫다'고 생각했다.""", "“가자.”라고 했다. ‘싫다’고 생각했다."),
]
APOSTROPHES = [
    ("en", "'Tis the '90s, rock 'n' roll, and '08.", "’Tis the ’90s, rock ’n’ roll, and ’08."),
    ("en", "‘Twas the boys' turn, an' 'e knew it.", "’Twas the boys’ turn, an’ ’e knew it."),
    ("en-GB", "'Tell 'em the boys' boat is goin',' he said.", "‘Tell ’em the boys’ boat is goin’,’ he said."),
    ("en-GB", "He said 'yes' to the girls' plan.", "He said ‘yes’ to the girls’ plan."),
    ("en", '''"The 'cause' is lost."''', "“The ‘cause’ is lost.”"),
    ("en", """My sou'-wester, he cried:—"Mine:"—and ran.""", "My sou’-wester, he cried:—“Mine:”—and ran."),
    ("de", '''"Gibt's 'ne Karte für Hans' Boot?"''', "„Gibt’s ’ne Karte für Hans’ Boot?“"),
    ("fr", """L'"homme" d'«eux» et l'<1/>.""", "L’«~homme~» d’«~eux~» et l’<1/>."),
    ("it", """"Parla dell'"uomo" qui.\"""", "«Parla dell’“uomo” qui.»"),
    ("it", '''"Un po' d'acqua."''', "«Un po’ d’acqua.»"),
    ("nl", "'s Avonds is 't koud.", "’s Avonds is ’t koud."),
    ("uk", '"П\'ять"', "«П’ять»"),
]
DASHES_AND_DOTS = [
    ("en", "Well--no - or – maybe — yes.", "Well—no—or—maybe—yes."),
    ("en", '"But-" he said. "I only--" The "pre-" stays.', "“But—” he said. “I only—” The “pre-” stays."),
    ("en", "So... and . . . then....", "So… and … then…."),
    ("en-GB", "Well--no—yes.", "Well – no – yes."),
    ("de", "Nun - Vor- und Nachteile—ja.", "Nun – Vor- und Nachteile – ja."),
    ("ru", "- Кто-то пришёл, - сказал он. - Кто?..", "— Кто-то пришёл, — сказал он. — Кто?.."),
    ("es", "- Sí -dijo-. Vamos.", "—Sí —dijo—. Vamos."),
    ("es", "—Sí —dijo él— y salió.", "—Sí —dijo él— y salió."),
    ("fr", "-Viens, dit-il.", "— Viens, dit-il."),
    ("zh-hans", "我...不知道…也许。。。他--不 - 她", "我……不知道……也许……他——不——她"),
    ("ja", "「でも-」そう・・・だね", "「でも――」そう……だね"),
]
WIDTHS_AND_SPACES = [
    ("zh-hans", "你好, 老王! 真的?! 他(船长)说: 走; 好.", "你好，老王！真的？！他（船长）说：走；好。"),
    ("zh-hans", "你是Tom? 我在1847年, 见过Anna.", "你是Tom？我在1847年，见过Anna。"),
    ("zh-hans", '"好",他说.然后走了.', "“好”，他说。然后走了。"),
    ("ja", "はい,そうです.でも，なぜ?", "はい、そうです。でも、なぜ？"),
    ("en", "Wait，what？！He left（at 10：30）。", "Wait, what?! He left (at 10:30)."),
    ("en", "He said：“Go，”and left……Yes——no、maybe。", "He said: “Go,” and left…Yes—no, maybe."),
    ("en", "【Quest】 done！", "[Quest] done!"),
    ("fr", "Quoi?! Non ; voici: rien (?) à 10:30 !", "Quoi^?! Non^; voici~: rien (?) à 10:30^!"),
    ("fr", '"Viens!"', "«~Viens^!~»"),
    ("fr-CA", "Voici: quoi?", "Voici~: quoi?"),
    ("ar", "نعم, لماذا?", "نعم، لماذا؟"),
]


@pytest.mark.parametrize(
    ("language", "text", "seen"), QUOTES + APOSTROPHES + DASHES_AND_DOTS + WIDTHS_AND_SPACES
)
def test_a_paragraph_is_set(language, text, seen):
    assert book(language, text) == [seen]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", """He is 5'10" or 6' 2", at 40°26'46" north, with a 9" nail and a 12' pole."""),
        (
            "en",
            """Call print("a--b") or `say 'hi'...` with x = "y", <a href="z"> and {"k": 'v'}, or d['k'].""",
        ),
        ("en", "Run it with --help, for 5 - 3, x - y, 1914—1918, 1...5 and a well-known -5."),
        ("en", "Chapter one.......... 5 and so. . . . On"),
        ("en", "Write to ann--lee@example.org about docs/one--two.md."),
        ("en", "The sign read 欢迎，朋友。"),
        ("fr", "Voir https://example.org/a--b?c=1;d et std::map, C:\\livres, &amp; ou :)"),
        ("zh-hans", "共1,000.5元，10:30到，见说明.txt和www.example.org/a,b。"),
        ("zh-hans", "哈利.波特和J.K.罗琳坐北京—上海的车。"),
        ("zh-hans", "一. 他说“Hello, world!”和f(x)。"),
        ("he", 'הוא אמר "לא" - לצה"ל...'),
        ("tlh", '"Qapla\'" - ...'),
    ],
)
def test_what_is_not_prose_or_not_a_known_language_stays(language, text):
    assert book(language, text) == [text]


def test_a_measure_within_speech_does_not_close_it():
    assert book("de", '"Ein 6" Nagel, 5\'10" hoch", rief er.') == ['„Ein 6" Nagel, 5\'10" hoch“, rief er.']


def test_markers_keep_their_places():
    names = ("em", "a", "tt", "br")
    assert book("fr", '"<1>Non</1>!"<2/> <3>a; "b"</3>: <1>"oui" </1>?', markers=names) == [
        '«~<1>Non</1>^!~»<2/> <3>a; "b"</3>~: <1>«~oui~»</1>^?'
    ]
    assert book("en", "<1>Ahab</1>'s boat.<1>..</1>", markers=names) == ["<1>Ahab</1>’s boat…<1></1>"]
    assert book("zh-hans", '"<1>走</1>,"他说<2/>.', markers=names) == ["“<1>走</1>，”他说<2/>。"]
    assert book("en", 'Try f(<1>"x"</1>, <2/>) or g(<1>"y"</1>).', markers=names)[0].endswith(
        'g(<1>"y"</1>).'
    )


def test_each_line_of_verse_may_open_the_speech_again():
    assert book("en", '"Row,<1/>"and row."', markers=("br",), sources=['"a "b"']) == ["“Row,<1/>“and row.”"]


def test_one_style_holds_through_a_book():
    assert book("de", '"Eins."', "»Zwei.«", "„Drei.“") == ["„Eins.“", "„Zwei.“", "„Drei.“"]


def test_a_book_keeps_the_style_that_most_of_it_has_if_its_language_knows_it():
    assert book("de", "\"Eins, 'ja'.\"", "»Zwei.«", "»Drei.«") == ["»Eins, ›ja‹.«", "»Zwei.«", "»Drei.«"]
    assert book("ru", "“Раз”.", "“Два”.") == ["«Раз».", "«Два»."]


def test_speech_that_each_paragraph_opens_again():
    assert book("en", '"He said "go" and left.', "\"Then 'stop'.\"", '"Oh."', sources=['"a "b" c']) == [
        "“He said ‘go’ and left.",
        "“Then ‘stop’.”",
        "“Oh.”",
    ]
    assert book("es", "«Uno.", "»Dos 'y' tres.»") == ["«Uno.", "»Dos “y” tres.»"]


def test_speech_that_opens_once_holds_the_quotations_of_its_later_paragraphs():
    assert book(
        "de", '"Erst dies.', 'Dann "das" hier.', '\'Und\' Schluss." Er rief "Ja".', sources=['"A']
    ) == [
        "„Erst dies.",
        "Dann ‚das‘ hier.",
        "‚Und‘ Schluss.“ Er rief „Ja“.",
    ]
    assert book("zh-hans", '"先是这样。', '后来就完了。"他说。') == ["“先是这样。", "后来就完了。”他说。"]
    assert book("zh-hans", "「他说：『走。", "快走。』」") == ["“他说：‘走。", "快走。’”"]


def test_a_lost_closing_mark_spoils_no_later_paragraph():
    assert book("en", '"Go.', 'He said "no".', '"Stay."', 'Fine," she said.') == [
        "“Go.",
        "He said “no”.",
        "“Stay.”",
        "Fine,” she said.",
    ]
    assert book("de", '"Geh.', "Ein 'Wort'.", 'Gut."', members="abb") == ["„Geh.", "Ein „Wort“.", "Gut.“"]


def test_japanese_speech_in_title_brackets_is_told_by_its_source():
    assert book("ja", "『行こう』", "『渡し船』", sources=['"Come."', "The Ferry"]) == [
        "「行こう」",
        "『渡し船』",
    ]


def test_a_reviewers_edit_stays_but_still_opens_a_speech():
    assert book("de", '"So - ja...', "Ein 'Wort'.\"", keep=["0"]) == ['"So - ja...', "Ein ‚Wort‘.“"]


def test_a_line_that_came_back_untouched_stays_unless_it_is_speech():
    lines = ["let a: 'b -- c;", '"Ahab!"']
    assert book("fr", *lines, sources=lines) == [lines[0], "«~Ahab^!~»"]


def test_a_list_or_a_subtitle_keeps_its_hyphens():
    assert book("en", "- Who? - Me...", sources=["- Qui ? - Moi..."]) == ["- Who? - Me…"]
    assert book("ru", "- хлеб", sources=["- bread"]) == ["- хлеб"]


def test_a_translation_with_no_unit_is_passed_on_and_the_input_is_not_changed():
    translations = {"a": '"Ja"', "gone": '"Nein"'}
    units = [Unit("a", "m", "Yes"), Unit("b", "m", "Not yet translated")]
    assert typeset(units, translations, find_language("de")) == {"a": "„Ja“", "gone": '"Nein"'}
    assert translations["a"] == '"Ja"'
