import pytest

from glossary.learning import learn_rendering, verified
from glossary.name_script import choose_name_script
from glossary.rows import Row
from tests.glossary.stories import story


@pytest.mark.parametrize(
    ("source", "target", "choice", "accepted", "refused"),
    [
        ("en", "zh-Hans", "target", "奥迪尔 K先生 米拉·沃斯 007", "Odile 奥迪le NASA オディール"),
        ("zh", "en", "target", "Moses Lü", "摩西 Mo西"),
        ("ja", "zh-Hant", "target", "那美", "ゲルダ 那美さん"),
        ("zh", "ja", "keep", "林黛玉 リー", "Lin"),
        ("zh", "ko", "target", "임대옥", "林黛玉"),
        ("en", "fr", "keep", "Odile Zoë", "奥迪尔"),
        ("en", "ru", "target", "Одиль д’Арк", "Odile Одиl"),
        ("en", "sr-Latn", "keep", "Odil", "Одил"),
        ("en", "hi", "target", "ओडिल", "Odile"),
        ("en", "", "keep", "Odile 奥迪尔", ""),
    ],
)
def test_the_two_scripts_decide(source, target, choice, accepted, refused):
    script = choose_name_script(source, target)
    assert script.choice == choice
    assert list(filter(script.accepts, f"{accepted} {refused}".split())) == accepted.split()


def test_an_echo_is_verified_only_where_names_are_kept():
    rows = [Row("1", "Then Odile left.", "于是Odile走了。")]
    assert not verified("Odile", "Odile", rows, "zh-Hans", "en")
    assert verified("Odile", "Odile", rows, "zh-Hans", "en", choose_name_script("en", "zh-Hans", "keep"))


def test_an_echo_is_not_learned():
    rows = story("en", "zh", heroine=("Odile", "Odile"))
    assert learn_rendering("Odile", [row for row in rows if "Odile" in row.source], rows) is None


def test_a_rendering_is_written_in_the_targets_kind_of_chinese():
    assert choose_name_script("en", "zh-Hans").written("瑪麗") == "玛丽"
    assert [choose_name_script("en", "zh-TW").written(each) for each in ("玛丽", "里昂")] == ["瑪麗", "里昂"]


@pytest.mark.parametrize(
    ("target", "rendering", "written"),
    [
        ("zh-Hans", "艾莎 弗拉", "艾莎·弗拉"),
        ("zh-Hans", "托尔 看守长", "托尔看守长"),
        ("zh-Hans", "K 先生", "K 先生"),
        ("ja", "山田 太郎", "山田 太郎"),
    ],
)
def test_a_chinese_rendering_has_no_space_between_its_characters(target, rendering, written):
    assert choose_name_script("en", target).written(rendering) == written


@pytest.mark.parametrize(
    ("target", "parts", "written"),
    [
        ("zh-Hans", ["艾莉莎", "弗拉"], "艾莉莎·弗拉"),
        ("zh-Hans", ["圣", "保罗"], "圣保罗"),
        ("zh-Hans", ["拉斯克", "船长"], "拉斯克船长"),
        ("ja", ["艾莉莎", "弗拉"], "艾莉莎弗拉"),
    ],
)
def test_a_foreign_full_name_gets_its_dot_in_chinese(target, parts, written):
    assert choose_name_script("en", target).parted("".join(parts), parts) == written
