import unicodedata

import pytest

from glossary.evidence.index import plain_spans
from glossary.matching import Matcher, holds
from glossary.text.languages import language_of, language_scores
from glossary.text.sentences import sentence_at


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("art", "Art is long."),
        ("Ahab", "It was Ahab’s leg."),
        ("Ahab", "AHAB, standing by the helm."),
        ("Ahab", "the anti-Ahab party"),
        ("Ahab", "A\xadhab"),
        ("Quaker", "two Quakers"),
        ("Moby Dick", "Moby-Dick"),
        ("Mr. Otis", "said Mr\xa0Otis"),
        ("O'Brien", "O’Brien came."),
        ("R2-D2", "Ask R2-D2."),
        ("C++", "in C++, too"),
        ("Zoë", unicodedata.normalize("NFD", "Zoë ran.")),
        ("Павел", "к Павлу"),
        ("Пётр", "у Петра"),
        ("Мира Восс", "с Мирой Восс"),
        ("Παύλος", "του Παύλου"),
        ("Mira", "他说Mira来了"),
        ("Mira", "Mira는 웃었다"),
        ("米拉·沃斯", "她是米拉・沃斯。"),
        ("カイ", "カイちゃんは"),
        ("민수", "민수에게는"),
        ("بولس", "وَلِبُولُسَ"),
    ],
)
def test_a_term_is_found(term, text):
    assert Matcher([term]).find(text) == [term]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("art", "The party left."),
        ("Will", "He will come."),
        ("Don", "Don't go."),
        ("Ares", "Are you there?"),
        ("IT", "It rained."),
        ("Mira Voss", "Mira. Voss"),
        ("Ann", "Anna and Joann"),
        ("7", "Room 17 or 71"),
        ("Савл", "к Павлу"),
        ("カイ", "スカイとカイロ"),
        ("민수", "민수기"),
        ("", "anything"),
    ],
)
def test_a_term_is_not_found(term, text):
    assert Matcher([term]).find(text) == []


def test_nested_terms_are_all_found_in_order():
    matcher = Matcher(["Voss", "雅各", "Mira", "雅各布", "Mira Voss"])
    assert matcher.find("Mira Voss, 雅各布, Mira") == ["Mira Voss", "Mira", "Voss", "雅各布", "雅各"]


def test_a_term_of_its_own_is_not_the_inflection_of_another():
    assert Matcher(["Иванов", "Иванова"]).find("Пришла Иванова.") == ["Иванова"]


@pytest.mark.parametrize(
    ("rendering", "text", "language", "held"),
    [
        ("Орла", "с Орлой", "ru", True),
        ("Орла", "с Орллой", "ru", False),
        ("Павел", "Савла", "ru", False),
        ("Египет", "земли Египетской", "ru", True),
        ("Empereur", "dit l’empereur", "fr", True),
        ("Virginia", "Virginie", "fr", False),
        ("René", "Rene", "fr", False),
        ("Paweł", "z Pawłem i o Pawle", "pl", True),
        ("Pekka", "Pekalle", "fi", True),
        ("Mira", "Miras Hut", "de", True),
    ],
)
def test_a_rendering_may_be_inflected_but_not_respelt(rendering, text, language, held):
    assert holds(text, rendering, language) is held


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The night was dark and she had no lamp.", "en"),
        ("La nuit était noire et elle n’avait pas de lampe.", "fr"),
        ("Die Nacht war dunkel und sie hatte keine Lampe.", "de"),
        ("Ночь была тёмная, и она не спала.", "ru"),
        ("Ніч була темна, і вона не знала, що це.", "uk"),
        ("夜很黑，Mira 没有灯。", "zh"),
        ("山路を登りながら、こう考えた。", "ja"),
        ("밤은 어두웠다.", "ko"),
        ("Natten var mørk, og hun hadde ingen lykt å lyse med på veien hjem.", "no"),
        ("La nit era fosca i ella no tenia cap llum per tornar a casa.", "ca"),
        ("Ноћ је била тамна и она није имала лампу да осветли пут.", "sr"),
        ("شب تاریک بود و او چراغی نداشت که راه را روشن کند.", "fa"),
        ("Noc bola tmavá a ona nemala žiadnu lampu, ktorou by si svietila.", "sk"),
        ("रात्र काळोखी होती आणि तिच्याकडे दिवा नव्हता.", "mr"),
        ("Mira", ""),
        ("1234", ""),
    ],
)
def test_a_language_is_inferred(text, language):
    assert language_of([text]) == language


def test_a_text_is_scored_against_given_languages():
    scores = language_scores("La notte era buia e lei non aveva una lampada.", ["fr-CA", "it", "tlh"])
    assert scores.keys() == {"fr-CA", "it"}
    assert scores["it"] > 0.95
    assert language_scores("米拉走了。", ["zh-Hans", "ja"])["zh-Hans"] > 0.9
    assert language_scores("1234", ["en", "nb"]) == pytest.approx({"en": 0.5, "nb": 0.5}, abs=0.2)


def test_a_tag_beats_the_text():
    assert language_of(["The night was dark."], "zh_Hant") == "zh"


def test_a_title_does_not_end_a_sentence():
    text = "It rained all day. Then Capt. Otis came in. He sat."
    assert sentence_at(text, text.index("Otis")) == "Then Capt. Otis came in."


@pytest.mark.parametrize(
    ("term", "text", "spans"),
    [
        ("Ahab", "Ahab, said “Ahab”", [(0, 4), (12, 16)]),
        ("Ann", "Anna and JoAnn", []),
        ("亚哈", "是亚哈的腿", [(1, 3)]),
        ("", "Ahab", []),
    ],
)
def test_a_plain_mention_is_a_whole_word_letter_for_letter(term, text, spans):
    assert plain_spans(term, text) == spans
