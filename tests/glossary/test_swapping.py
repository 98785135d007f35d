import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossary import Entry, NameTable
from glossary.swapping import NameFault, Swapped, hold, swap

UNSAFE = None


def table(*pairs):
    """Each is "name=rendering" or "name=rendering=note"."""
    return NameTable(Entry(*pair.split("=")) for pair in pairs)


@pytest.mark.parametrize(
    ("language", "old", "new", "line", "expected"),
    [
        ("zh-Hans", "米拉", "蜜拉", "<1>米拉</1>走了。<2/>", "<1>蜜拉</1>走了。<2/>"),
        ("zh", "米拉", "蜜拉", "米拉走了，米拉没回头。", "蜜拉走了，蜜拉没回头。"),
        ("zh", "米拉", "米拉贝", "米拉贝看见米拉。", "米拉贝看见米拉贝。"),
        ("zh", "凯", "卡伊", "凯走了。", "卡伊走了。"),
        ("zh", "凯", "卡伊", "凯凯旋了。", "卡伊凯旋了。"),
        ("zh", "凯", "卡伊", "她凯旋了。", UNSAFE),
        ("zh", "希望", "霍普", "希望希望下雨。", UNSAFE),
        ("zh", "米拉", "玛丽", "<1>米</1>拉走了。", UNSAFE),
        ("ja", "ミラ", "マイラ", "ミラはミラーを見た。", "マイラはミラーを見た。"),
        ("en", "Mira", "Myra", "<1>M</1>ira left.", "<1>M</1>yra left."),
        ("en", "Mira", "Anna", "MIRA! It was Mira’s, a Mira thing.", UNSAFE),
        ("en", "Mira", "Anna", "It was Mira’s, a Mira thing.", "It was Anna’s, an Anna thing."),
        ("en", "Mira", "Anna", "MIRA LEAVES", "ANNA LEAVES"),
        ("en", "Anna", "Una", "It was an Anna thing.", UNSAFE),
        ("en", "James", "Jim", "It was James’ hat.", "It was Jim’s hat."),
        ("en", "Otto", "Otis", "He met the Ottos.", "He met the Otises."),
        ("en", "Rose", "Rosa", "Then Rose picked a rose.", "Then Rosa picked a rose."),
        ("en", "Ephesus", "Efes", "He met an Ephesus man.", "He met an Efes man."),
        ("fr", "Mira", "Anna", "Le chapeau de <1>Mira</1>.", "Le chapeau d’<1>Anna</1>."),
        ("fr", "Anna", "Mira", "Il sait qu'Anna dort.", "Il sait que Mira dort."),
        ("fr", "Mira", "Hélène", "Le chapeau de Mira.", UNSAFE),
        ("fr", "Nautile", "Albatros", "Le pont du Nautile.", UNSAFE),
        ("es", "Mira", "Irene", "Juan y Mira.", "Juan e Irene."),
        ("de", "Mira", "Anna", "Das ist Miras Hut.", "Das ist Annas Hut."),
        ("de", "Mira", "Agnes", "Das ist Miras Hut.", UNSAFE),
        ("ko", "미라", "미란", "<1>미라</1>는 갔다.", "<1>미란</1>은 갔다."),
        ("ko", "미란", "미라", "미란이 갔다.", "미라가 갔다."),
        ("ko", "미란", "미라", "미란이가 갔다.", "미라가 갔다."),
        ("ko", "미란", "미랄", "미란으로 정했다.", "미랄로 정했다."),
        ("ko", "미라", "미란", "미라에게 갔다.", "미란에게 갔다."),
        ("ru", "Герда", "Анна", "Он думал о Герде.", "Он думал об Анне."),
        ("ru", "Герда", "Ольга", "Нет Герды.", UNSAFE),
        ("ru", "Герда", "Нелли", "Нет Герды.", "Нет Нелли."),
        ("ru", "Нелли", "Герда", "Нет Нелли.", UNSAFE),
        ("ru", "Ахав", "Ахаб", "Он шёл с Ахавом.", "Он шёл с Ахабом."),
        ("ru", "Томас", "Павел", "Он шёл с Томасом.", UNSAFE),
        ("pl", "Gerda", "Hilda", "Myślał o Gerdzie.", "Myślał o Hildzie."),
        ("pl", "Gerda", "Berta", "Myślał o Gerdzie.", UNSAFE),
        ("fi", "Mira", "Nora", "Hän näki Miran.", "Hän näki Noran."),
        ("tr", "Mira", "Ayşe", "Bu Mira'nın evi.", UNSAFE),
    ],
)
def test_a_swap_is_made_only_where_it_is_safe(language, old, new, line, expected):
    assert swap("Then Name left.", line, "Name", old, table(f"Name={new}"), language) == expected


def test_a_known_gender_shows_a_nominative():
    names = table("Gerda=Ольга=female")
    assert swap("Gerda left.", "Герда ушла.", "Gerda", "Герда", names, "ru") == "Ольга ушла."


def test_a_place_that_gains_or_loses_its_article_needs_a_model():
    assert (
        swap("到北门。", "To the North Gate.", "北门", "North Gate", table("北门=Beimen=place"), "en") is None
    )


def test_other_names_are_left_alone_but_a_full_name_changes_with_its_part():
    names = table("James=詹姆斯", "Jacob=雅各布", "James Voss=雅各·沃斯")
    line = swap("James Voss met Jacob.", "雅各·沃斯见了雅各布。", "James", "雅各", names, "zh")
    assert line == "詹姆斯·沃斯见了雅各布。"


def test_a_form_that_two_names_share_is_not_swapped():
    names = table("James=詹姆斯", "Jacob=雅各")
    assert swap("James met Jacob.", "雅各见了雅各。", "James", "雅各", names, "zh") is None
    assert swap("Jacob left.", "雅各走了。", "James", "雅各", names, "zh") == "雅各走了。"


def test_a_name_written_for_a_pronoun_changes_but_an_ordinary_word_does_not():
    names = table("Ahab=阿哈布", "Captain=舰长=title")
    assert swap("He left.", "亚哈走了。", "Ahab", "亚哈", names, "zh") == "阿哈布走了。"
    assert swap("A skipper left.", "船长走了。", "Captain", "船长", names, "zh") == "船长走了。"


@pytest.mark.parametrize(
    ("language", "pair", "line", "mended"),
    [
        ("zh", "Nessa=妮萨", "<1>尼萨</1>走了。", "<1>妮萨</1>走了。"),
        ("zh", "Nessa=妮萨", "妮莎走了。", "妮萨走了。"),
        ("zh", "Mary=玛丽", "瑪麗走了。", "玛丽走了。"),
        ("zh", "Odile=奥迪尔", "于是奥黛尔走了。", "于是奥迪尔走了。"),
        ("zh", "Odile=奥迪尔", "于是奥迪莱走了。", "于是奥迪尔走了。"),
        ("zh", "Marius=马里斯", "那是仆人马里奥。", "那是仆人马里斯。"),
        ("zh", "Odile=奥迪尔", "于是奥迪莱尔走了。", "于是奥迪尔走了。"),
        ("zh", "Odile=奥迪尔", "这是奥迪的帽子。", "这是奥迪尔的帽子。"),
        ("zh", "Odile=奥迪尔", "于是 Odile 走了。", "于是奥迪尔走了。"),
        ("ja", "Gerda=ゲルダ", "ゲルタは去った。", "ゲルダは去った。"),
        ("ko", "Gerda=게르다", "그때 Gerda은 떠났다.", "그때 게르다는 떠났다."),
        ("ko", "Gerda=게르다", "그때 게르타는 떠났다.", "그때 게르다는 떠났다."),
        ("en", "李婉清=Li Wanqing", "Then Li Wan Qing left.", "Then Li Wanqing left."),
        ("en", "林黛玉=Lin Daiyu", "Lin Taiyu’s hat fell.", "Lin Daiyu’s hat fell."),
        ("en", "摩西=Moses", "Then摩西left.", "Then Moses left."),
        ("fr", "Virginia=Virginie", "Puis Virginia partit.", "Puis Virginie partit."),
        ("ru", "Gerda=Герда", "Он шёл с Гертой.", "Он шёл с Гердой."),
    ],
)
def test_a_slip_is_mended(language, pair, line, mended):
    name = pair.partition("=")[0]
    held = hold(f"{name}.", line, table(pair), language)
    assert (held.text, held.faults, [each.name for each in held.swapped]) == (mended, (), [name])


@pytest.mark.parametrize(
    ("language", "pair", "source", "line"),
    [
        ("zh", "Mark=马克", "Mark rode off.", "他骑马走了。"),
        ("zh", "Mark=马克", "Mark left at once.", "他马上走了。"),
        ("zh", "Captain=船长", "The Captain saw the crew.", "他看见了船员。"),
        ("zh", "Mira=米拉", "Mira saw Mina.", "她看见了米娜。"),
        ("zh", "Odile=奥迪尔", "Odile left.", "奥迪尔（Odile）走了。"),
        ("zh", "Odile=", "Odile left.", "Odile走了。"),
        ("zh", "Mira Voss=米拉·沃斯", "Mira Voss left.", "米拉走了。"),
        ("en", "陈=Chen", "陈走了。", "Then he left."),
        ("en", "林黛玉=Lin Daiyu", "林黛玉看见林待玉。", "She saw him."),
        ("fr", "Maia=Maia", "But Maia left.", "Mais elle partit."),
        ("fr", "Paris=Paris", "A man of Paris.", "Un vrai Parisien."),
        ("en", "保罗=Paul", "保罗见了方伯。", "He met Sergius Paulus."),
        ("ru", "Gerda=Герда", "He went with Gerda.", "Он шёл с Гердой."),
        ("fi", "Pekka=Pekka", "He saw Pekka.", "Hän näki Pekan."),
    ],
)
def test_an_absence_or_an_inflection_costs_nothing(language, pair, source, line):
    held = hold(source, line, table(pair), language)
    assert (held.text, held.swapped, held.faults) == (line, (), ())


def test_the_second_mention_is_held_too():
    held = hold("Nessa left. Nessa ran.", "妮萨走了。尼萨跑了。", table("Nessa=妮萨"), "zh")
    assert (held.text, held.swapped) == ("妮萨走了。妮萨跑了。", (Swapped("Nessa", "尼萨", "misspelt"),))


def test_a_rendering_that_lost_is_swapped_even_if_it_holds_the_winner():
    names = NameTable([Entry("James", "雅各"), Entry("James", "雅各布", origin="handoff")])
    assert hold("James left.", "雅各布走了。", names, "zh").text == "雅各走了。"


@pytest.mark.parametrize(
    ("language", "line", "rendering", "found", "kind"),
    [
        ("zh", "索尔走了。", "拉斯克", "索尔", "another name"),
        ("zh", "Captain Rusk走了。", "拉斯克", "Rusk", "untranslated"),
        ("zh", "拉斯走了。", "拉斯克", "拉斯走", "misspelt"),
        ("ru", "Он шёл с Rusk.", "Раск", "Rusk", "untranslated"),
    ],
)
def test_what_cannot_be_mended_is_listed(language, line, rendering, found, kind):
    held = hold("Then Rusk left.", line, table(f"Rusk={rendering}", "Thole=索尔"), language)
    assert (held.text, held.faults) == (line, (NameFault("Rusk", rendering, found, kind),))


@pytest.mark.parametrize(("who", "faults"), [("the captain", 0), ("the captains", 0), ("the cook", 1)])
def test_a_name_that_the_source_has_in_lower_case_is_not_another_name(who, faults):
    names = table("Rusk=拉斯克=male", "Captain=船长=male")
    assert len(hold(f"Rusk saw {who}.", "他看见了船长。", names, "zh").faults) == faults


def test_a_name_written_for_a_pronoun_is_not_another_name():
    names = table("Rusk=拉斯克", "Thole=索尔")
    assert hold("Rusk saw him.", "拉斯克看见了索尔。", names, "zh").faults == ()
    assert hold("Rusk saw Thole.", "他看见了索尔。", names, "zh").faults == ()


@pytest.mark.parametrize(
    ("language", "pair", "line", "held"),
    [
        ("zh", "Ilse=艾丽莎", "他背对Ilse。", "他背对艾丽莎。"),
        ("en", "罗德=Rode", "He turned from 罗德 again.", "He turned from Rode again."),
        ("zh", "Ilse=艾丽莎", "他背对艾丽莎（Ilse）。", "他背对艾丽莎（Ilse）。"),
        ("de", "Bank=Ufer", "Er ging zur Bank.", "Er ging zur Bank."),
    ],
)
def test_a_name_in_the_wrong_script_is_mended_where_the_source_has_a_pronoun(language, pair, line, held):
    assert hold("He turned from her.", line, table(pair), language).text == held


def test_a_guess_binds_nothing():
    names = NameTable([Entry("Nessa", "妮萨", origin="learned")])
    assert hold("Nessa left.", "尼萨走了。", names, "zh").text == "尼萨走了。"


PIECES = "Mira|Myra|MIRA| |de |a |’s|米拉|蜜拉|的|<1>|</1>|<2/>|미라|는|Мира|Миры|ß|İ|\u0301|-|7"
texts = st.lists(st.sampled_from(PIECES.split("|")), max_size=8).map("".join)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(texts, texts, texts, st.sampled_from(["zh", "en", "fr", "ko", "ru", "tr"]))
def test_markers_always_survive(line, old, new, language):
    names = NameTable([Entry("Mira", new)])
    for result in (
        hold("Mira", line, names, language).text,
        swap("Mira", line, "Mira", old, names, language),
    ):
        assert re.findall("</?./?>", result or line) == re.findall("</?./?>", line)
