import pytest

from glossary.discovery import advice_for, find_candidates, find_names, japanese, korean
from glossary.text.chinese import converter


def found(*texts, **options):
    return {candidate.source: candidate for candidate in find_candidates(texts, **options)}


def test_words_that_keep_their_capital_inside_a_sentence():
    names = found(
        "Nevertheless the ship of Mr. Otis came on Sunday. Nevertheless he met Mr. Otis there.",
        "Nevertheless it was a Sunday, and the anti-Ahab party feared Ahab’s wrath. AHAB slept.",
    )
    assert set(names) == {"Mr", "Otis", "Sunday", "Ahab"}
    assert names["Ahab"].count == 3


def test_a_title_counts_if_it_is_mostly_capitalised():
    text = "So the Emperor woke. " * 3 + "No emperor had a Garden. " + "It was a garden. " * 3
    assert set(found(text)) == {"Emperor"}


def test_a_hero_may_share_his_name_with_a_common_word():
    assert "Will" in found("Then Will said that he will go, and will stay. " * 10)


def test_a_name_of_several_words_is_one():
    text = "He left New York for the United States. New York was new, and so were the United States. " * 3
    assert set(found(text)) == {"New York", "United States"}


def test_a_part_counts_where_it_also_stands_alone():
    text = "They met Captain Mira Voss. " * 3 + "Then Mira left, and the Captain with her."
    assert set(found(text)) == {"Mira Voss", "Mira", "Voss", "Captain"}


def test_a_declined_name_of_several_words_is_one():
    (name,) = found(
        "Пришла Мира Ланская. Он ждал Миру Ланскую и думал о Мире Ланской.", language="ru"
    ).values()
    assert (name.source, name.count, name.forms) == ("Мира Ланская", 3, ("Мире Ланской", "Миру Ланскую"))


def test_a_name_made_of_common_words():
    assert set(found("They saw the White Whale. " * 3, "A white whale is a white whale. " * 3)) == {
        "White Whale"
    }


def test_headings_in_title_case_prove_nothing():
    headings = ["The Long Night", "A Night of Rain", "The Last Night", "Another Night at Sea"]
    assert found(*headings, "It was the night of the rain and it was long.") == {}


def test_a_word_of_two_headings_and_of_no_sentence_is_doubtful():
    prose = "The knights came by, and the men with them."
    assert found("Knights and Squires", prose) == {}
    names = found("Knights and Squires", prose, "More Knights and Squires")
    assert {name: each.doubtful for name, each in names.items()} == {"Squires": True}


def test_a_word_that_only_opens_quotations_is_doubtful():
    assert found("He said, “Starbuck is late.” " * 3)["Starbuck"].doubtful


def test_declined_forms_are_one_name():
    names = found("И сказал Павел, что к Павлу придёт Мира.", "Он видел Павла с Мирой, и Савла, и Савл ушёл.")
    assert {name: each.count for name, each in names.items()} == {"Павел": 3, "Мира": 2, "Савл": 2}
    assert set(found("Τότε ο Παύλος είδε το σπίτι του Παύλου.")) == {"Παύλος"}


def test_german_nouns_are_not_names():
    text = "Dann ging Gregor in das Zimmer, und die alte Mutter sah Gregor mit der Hoffnung an. " * 3
    assert set(found(text)) == {"Gregor"}


@pytest.fixture(params=["with the extra", "without"])
def either_way(request, monkeypatch):
    if request.param == "without":
        for module in (japanese, korean):
            monkeypatch.setattr(module, "has_segmenter", lambda: False)
    elif not (japanese.has_segmenter() and korean.has_segmenter()):
        pytest.skip("The extras ja and ko are not installed.")


def sure(names):
    return {source for source, each in names.items() if not each.doubtful}


CHINESE = (
    "郗望舒进了玄霜门。灵儿笑道：“你来了。”众人都看郗望舒，郗望舒不答。",
    "灵儿问道：“玛丽亚在哪里？”郗望舒说，玛丽亚去了碧落洞，和玄霜门没有任何关系。",
    "哈哈，任何人都知道碧落洞。玄霜门的弟子守着碧落洞，这和灵儿有什么关系？哈哈，任何关系都没有。",
)


def test_chinese_people_places_and_sects():
    names = found(*CHINESE)
    assert {source: each.kind for source, each in names.items() if source != "玛丽亚"} == {
        "郗望舒": "person",
        "灵儿": "person",
        "玄霜门": "group",
        "碧落洞": "place",
    }
    assert "玛丽亚" in names


def test_traditional_chinese_is_found_as_it_is_printed():
    assert set(found(*map(converter("s2t").convert, CHINESE))) == {
        "郗望舒",
        "靈兒",
        "玄霜門",
        "碧落洞",
        "瑪麗亞",
    }


def test_japanese_names_by_katakana_honorific_and_ruby(either_way):
    names = found(
        "ゲルダは那美さんを見た。ドキドキした。那美はゲルダを呼んだ。ドキドキした。ゲルダがボールを投げた。",
        "了念が来た。了念は笑い、皆さんは了念を見た。皆さんもボールを見た。「ボールだ」と了念は言った。",
        readings={"了念": "りょうねん"},
    )
    assert sure(names) == {"ゲルダ", "那美", "了念"}
    assert names["了念"].reading == "りょうねん"


def test_a_kanji_name_needs_no_honorific(either_way):
    names = found("桐生は窓を開けた。「寒い」と桐生は言った。桐生が笑うと、部屋の時計が鳴った。部屋は暗い。")
    assert set(names) == {"桐生"}


def test_korean_names_by_their_particles_and_titles(either_way):
    names = found(
        "민수는 집에 갔다. 아내는 민수에게 말했다. 민수가 아내에게 웃었다. 사람들은 아내를 보았다.",
        "박 과장은 영철이를 불렀다. 영철이는 박 과장에게 갔다. 영철이가 울었다.",
    )
    assert set(names) == {"민수", "박 과장", "영철"}
    assert names["영철"].forms == ("영철이",)


def test_advice_names_the_missing_extra(monkeypatch):
    monkeypatch.setattr(korean, "has_segmenter", lambda: False)
    assert ".[ko]" in advice_for("ko-KR")
    assert advice_for("zh") == advice_for("en") == ""


def test_names_come_in_families_with_kinds_and_passages():
    texts = [
        "Mira Voss",
        "It was late in Dunmere. The pilot, Mira Voss, folded her chart and went below. Nobody followed.",
        "They all knew Mira Voss in Dunmere, and in Dunmere they said so.",
        "“No,” said Mira. " + "The wind rose and " * 40 + "then Mira woke " + "and the wind fell " * 40,
    ]
    names = find_names(texts, "en")
    assert [(each.source, each.family, each.kind) for each in names] == [
        ("Mira", "Mira Voss", "person"),
        ("Mira Voss", "Mira Voss", "person"),
        ("Voss", "Mira Voss", "person"),
        ("Dunmere", "Dunmere", "place"),
    ]
    assert names[1].samples[0] == "The pilot, Mira Voss, folded her chart and went below. Nobody followed."
    assert all(each.source in sample and len(sample) < 150 for each in names for sample in each.samples)


def test_nothing_in_nothing():
    assert found() == found("", " ", "…") == {}
