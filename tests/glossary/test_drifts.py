"""Kinds of drift that real models make, and kinds of variation that are none."""

import pytest

from glossary import Entry, NameTable, Row, check
from glossary.name_script import choose_name_script
from tests.glossary.stories import HEROINE_ROWS, SEAMS, story


def finding(report, source):
    return next(name for name in report.names if name.source == source)


def spellings(report, source):
    name = finding(report, source)
    return name.rendering, {each.found for each in name.breaks}


def few(source, target, name, *renderings):
    """A story in which the name has just one row for each of these renderings."""
    rows = story(source, target, dict(zip(HEROINE_ROWS, renderings, strict=False)), (name, ""))
    return [row for row in rows if int(row.id) not in HEROINE_ROWS[len(renderings) :]]


@pytest.mark.parametrize(
    ("source", "target", "name", "first", "second"),
    [
        ("en", "zh", "Edwin", "艾德温", "艾德文"),
        ("en", "zh", "Edwin", "艾德温", "埃德温"),
        ("en", "ja", "Valturi", "バルトゥリ", "ヴァルトゥリ"),
        ("en", "ru", "Boradin", "Борадин", "Бородин"),
        ("en", "ru", "Ignniat", "Игниат", "Игнниат"),
        ("zh", "en", "李婉清", "Li Wanqing", "Li Wan Qing"),
        ("zh", "en", "李婉清", "Li Wanqing", "Li Wanching"),
        ("ja", "zh", "ゲルダ", "格尔达", "格尔妲"),
    ],
)
@pytest.mark.parametrize("times", [(6, 6), (1, 1), (5, 1)])
def test_two_spellings_are_a_break(source, target, name, first, second, times):
    rows = few(source, target, name, *[first] * times[0], *[second] * times[1])
    table = NameTable([Entry(name, first, origin="asked")] if times == (1, 1) and source != "en" else [])
    assert spellings(check(rows, SEAMS, table), name) == (first, {second})


@pytest.mark.parametrize(("first", "second"), [("North Gate", "Beimen"), ("Beimen", "North Gate")])
def test_sense_against_sound(first, second):
    rows = few("zh", "en", "北门", *[first] * 4, *[second] * 4)
    assert spellings(check(rows, SEAMS), "北门") == (first, {second})


def test_a_row_may_hold_both_spellings():
    rows = few("en", "ru", "Alborn", *["Алборн"] * 4)
    rows.append(
        Row("x", "They feared Alborn, and Alborn knew it.", "Они боялись Алборна, и Альборн это знал.")
    )
    assert spellings(check(rows, SEAMS), "Alborn") == ("Алборн", {"Альборн"})


@pytest.mark.parametrize("entries", [[], [Entry("Odile", "Odile", origin="learned")]])
def test_a_name_left_in_the_wrong_script_is_never_its_rendering(entries):
    rows = few("en", "zh", "Odile", *["Odile"] * 6, *["奥迪尔"] * 2)
    assert spellings(check(rows, SEAMS, NameTable(entries)), "Odile") == ("奥迪尔", {"Odile"})
    name = finding(check(rows[:20], SEAMS, NameTable(entries)), "Odile")
    assert (name.rendering, name.kept, len(name.breaks)) == ("", 0, 5)


def test_a_name_may_be_kept_in_its_script_on_purpose():
    rows = few("en", "zh", "Odile", *["Odile"] * 6)
    kept = check(rows, SEAMS, name_script=choose_name_script("en", "zh", "keep"))
    approved = check(rows, SEAMS, NameTable([Entry("Odile", "Odile")]))
    assert spellings(kept, "Odile") == spellings(approved, "Odile") == ("Odile", set())
    assert spellings(check(few("en", "zh", "NASA", *["NASA"] * 6)), "NASA") == ("NASA", set())


@pytest.mark.parametrize("entries", [[], [Entry("Tamsin", "塔姆辛")]])
@pytest.mark.parametrize("bare", [0, 3])
def test_a_constant_neighbour_is_no_break(entries, bare):
    rows = few("en", "zh", "old Tamsin", *["老塔姆辛"] * 12) + few("en", "zh", "Tamsin", *["塔姆辛"] * bare)
    rows = [Row(str(number), row.source, row.target) for number, row in enumerate(rows)]
    assert not finding(check(rows, SEAMS, NameTable(entries)), "Tamsin").breaks


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("pl", "Kraków Krakowa Krakowie krakowski"),
        ("pl", "Bóg Boga Bogu Boże Bożego"),
        ("pl", "Korneliusz Korneliusza Korneliuszu"),
        ("pl", "Tacjus Tacja Tacjowi"),
        ("pl", "Azja Azji Azję Azją"),
        ("pl", "Achaja Achai Achaję"),
        ("pl", "Rzym Rzymie rzymski Rzymianie"),
        ("pl", "Gerda Gerdzie Gerdę"),
        ("pl", "Nazaret Nazarecie Nazaretu"),
        ("cs", "Jiří Jiřího Jiřímu Jiřím"),
        ("cs", "Tony Tonyho Tonymu"),
        ("cs", "Bůh Boha Bohu Boží"),
        ("cs", "Praha Praze Prahou pražský"),
        ("cs", "Festus Festa Festovi Feste"),
    ],
)
def test_slavic_forms_are_kept(language, forms):
    forms = forms.split()
    rows = [Row(str(n), "So Name it was.", f"A więc {form} tam.") for n, form in enumerate(forms * 2)]
    report = check(
        rows, [], NameTable([Entry("Name", forms[0])]), source_language="en", target_language=language
    )
    assert finding(report, "Name").kept == len(rows)


def checked(pairs, source, target, *entries):
    rows = [Row(str(number), *pair) for number, pair in enumerate(pairs)]
    return check(rows, [], NameTable(entries), source_language=source, target_language=target)


@pytest.mark.parametrize(
    ("target", "rendering", "first", "second", "forms"),
    [
        ("zh", "千夏", "千夏前辈笑了。", "我看见了千夏学姐。", ("前辈", "学姐")),
        ("en", "Chinatsu", "Then Chinatsu-senpai left.", "I saw Senior Chinatsu.", ("-senpai", "Senior")),
    ],
)
@pytest.mark.parametrize("listed", [True, False])
def test_an_honorific_that_drifts_is_shown(target, rendering, first, second, forms, listed):
    pairs = [("千夏先輩は笑った。", first)] * 3 + [("千夏先輩を見た。", second)] * 2 + [("雨だ。", "…")] * 20
    report = checked(pairs, "ja", target, *[Entry("千夏", rendering)] * listed)
    assert [(each.name, each.expected, each.found, each.id, each.count) for each in report.honorifics] == [
        ("千夏先輩", *forms, "3", 2)
    ]
    assert report.to_dict()["honorifics"][0]["found"] == forms[1]


def test_two_honorifics_may_have_two_renderings_and_one_may_be_left_out():
    pairs = [("千夏先輩だ。", "是千夏前辈。"), ("千夏さんだ。", "是千夏小姐。"), ("千夏先輩だ。", "是千夏。")]
    assert checked(pairs * 2, "ja", "zh", Entry("千夏", "千夏")).honorifics == ()


@pytest.mark.parametrize(
    ("language", "rendering", "source", "target", "found"),
    [
        ("en", "Kotori", "小鳥は鞄を取った。", "Kotori took his own bag.", "his own"),
        ("en", "Kotori", "小鳥は鞄を取った。", "Kotori took his bag.", "his"),
        ("en", "Kotori", "小鳥さん、どうぞ。", "After you, Mr. Kotori.", "Mr"),
        ("zh", "小鸟", "小鳥は鞄を取った。", "小鸟拿起了他的包。", "他"),
        ("ru", "Котори", "小鳥は鞄を取った。", "Котори взял сумку.", "взял"),
        ("fr", "Kotori", "小鳥は帰った。", "Kotori est parti.", "parti"),
        ("en", "Kotori", "小鳥は鞄を取った。", "Kotori took her own bag.", None),
        ("en", "Kotori", "小鳥は彼の鞄を取った。", "Kotori took his bag.", None),
        ("en", "Kotori", "小鳥と悠真は鞄を取った。", "Kotori watched as Yuma took his bag.", None),
        ("zh", "小鸟", "小鳥は鞄を取った。", "小鸟拿起了他们的包。", None),
        ("ru", "Котори", "悠真は小鳥を見た。", "Юма увидел Котори.", None),
    ],
)
def test_a_word_of_the_wrong_gender_is_listed(language, rendering, source, target, found):
    entries = Entry("小鳥", rendering, "female"), Entry("悠真", "Yuma", "male")
    slips = checked([(source, target)], "ja", language, *entries).gender_slips
    assert [(each.name, each.expected, each.found) for each in slips] == [("小鳥", "female", found)] * bool(
        found
    )


def test_a_pronoun_may_stand_for_someone_in_the_row_before():
    pairs = [("悠真が来た。", "Yuma came."), ("小鳥は手を取った。", "Kotori took his hand.")]
    entries = Entry("小鳥", "Kotori", "female"), Entry("悠真", "Yuma", "male")
    assert checked(pairs, "ja", "en", *entries).gender_slips == ()


def test_people_and_places_come_first_and_titles_last():
    pairs = [("So Mr. Otis drew the Blade in Ness.", "于是奥蒂斯先生在内斯拔出了神剑。")] * 3
    pairs += [("Good day, Mr. Nobody.", "你好，Mr。")]
    entries = Entry("Otis", "奥蒂斯", "male"), Entry("Blade", "神剑", "term"), Entry("Ness", "内斯", "place")
    names = checked(pairs, "en", "zh", *entries, Entry("Mr", "先生")).names
    assert [name.source for name in names] == ["Ness", "Otis", "Blade", "Mr"]
    assert names[-1].breaks
