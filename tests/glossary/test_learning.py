import pytest

from glossary.learning import learn_rendering, verified
from glossary.rows import Row
from tests.glossary.stories import CAST, story


@pytest.mark.parametrize(
    ("name", "rendering", "source", "target"),
    [
        ("Mira", "米拉", "Mira’s hat fell.", "米拉的帽子掉了。"),
        ("God", "神", "God spoke.", "神说话了。"),
        ("Orla", "Орла", "He went with Orla.", "Он пошёл с Орлой."),
        ("Мира", "Mira", "Он ждал Миру.", "He waited for Mira."),
        ("Otis", "Otis", "Otis left.", "Otis partit."),
        ("Mr. Otis", "M. Otis", "Mr. Otis left.", "M. Otis partit."),
        ("Han", "Han", "Then Han left.", "Puis Han partit."),
        ("Emperor", "Empereur", "The Emperor wept.", "L’empereur pleura."),
        ("UN", "Organisation des Nations unies", "The UN met.", "L’Organisation des Nations unies siégea."),
        ("Ahab", "亚哈", "Ahab!", "亚哈！"),
        ("Ahab", "亚哈", "Ahab", "亚哈"),
    ],
)
def test_an_honest_pair_is_verified_by_one_row(name, rendering, source, target):
    assert verified(name, rendering, [Row("1", source, target)])


@pytest.mark.parametrize(
    ("name", "rendering"),
    [
        ("Mira", "蜜拉"),
        ("Voss", "米拉"),
        ("name", "名字"),
        ("Mira", "的"),
        ("the", "帽子"),
        ("Mira", "米拉的名字在帽子上"),
        ("Mira", "米拉的名字在帽子上。"),
        ("Mira", "。"),
        ("Mira", ""),
    ],
)
def test_junk_is_not_verified(name, rendering):
    assert not verified(name, rendering, [Row("1", "Mira has her name on the hat.", "米拉的名字在帽子上。")])


def test_both_halves_must_stand_in_the_same_row():
    assert not verified(
        "Mira", "米拉", [Row("1", "Mira left.", "她走了。"), Row("2", "She came.", "米拉来了。")]
    )


def learned(name, rows):
    return learn_rendering(name, [row for row in rows if name in row.source], rows)


@pytest.mark.parametrize(
    ("source", "target"), [("en", "zh"), ("en", "ru"), ("en", "ja"), ("en", "de"), ("zh", "en"), ("ja", "fr")]
)
def test_a_rendering_is_learned_from_rows(source, target):
    assert learned(CAST[source][0], story(source, target)) == CAST[target][0]


def test_one_row_is_enough_only_by_sound():
    assert learned("Gerda", [Row("1", "Then Gerda met Tomas.", "Тогда Герда встретила Томаса.")]) == "Герда"
    assert learned("Gerda", [Row("1", "Then Gerda met Tomas.", "于是格尔达遇见了托马斯。")]) is None


def test_a_declined_form_is_not_learned():
    assert learned("Tomas", [Row("1", "Then Gerda met Tomas.", "Тогда Герда встретила Томаса.")]) is None


def test_a_row_that_is_only_the_name_gives_its_rendering():
    assert learned("Gerda", [Row("1", "“Gerda!”", "“格尔达！”")]) == "格尔达"


def test_words_that_never_part_are_not_guessed_apart():
    rows = story("en", "zh", heroine=("Moby Dick", "莫比迪克"))
    assert learned("Moby", rows) is None
    assert learned("Moby Dick", rows) == "莫比迪克"


def test_a_full_name_is_learned_whole():
    assert learned("林黛玉", story("zh", "en", heroine=("林黛玉", "Lin Daiyu"))) == "Lin Daiyu"


def test_a_name_that_the_translation_drops_is_not_learned():
    assert learned("Gerda", story("en", "zh", heroine=("Gerda", "她"))) is None
