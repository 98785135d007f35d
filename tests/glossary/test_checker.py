import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import glossary
from glossary import Entry, NameTable, Row, check
from glossary.checker import keeps
from glossary.tsv import read_rows
from tests.glossary.stories import CAST, HEROINE_ROWS, SEAMS, story

DRIFTS = [
    ("en", "zh", "格尔妲"),
    ("en", "zh", "盖特露"),
    ("en", "zh", "格尔达丝"),
    ("en", "zh", "Gerda"),
    ("en", "ru", "Герта"),
    ("en", "ru", "Марфа"),
    ("en", "ru", "Gerda"),
    ("en", "fr", "Gerde"),
    ("en", "de", "Gertrud"),
    ("en", "ja", "ゲルタ"),
    ("en", "ko", "겔다"),
    ("en", "ar", "جيردا"),
    ("ru", "en", "Gertie"),
    ("de", "en", "Gertie"),
    ("ja", "en", "Gelda"),
    ("ja", "zh", "盖特露"),
    ("zh", "en", "Martha"),
    ("ko", "en", "Martha"),
    ("ar", "en", "Gertie"),
]
EXTENTS = {
    "after a seam": [row for row in HEROINE_ROWS if row >= 40],
    "one window": [row for row in HEROINE_ROWS if 40 <= row < 80],
    "scattered": [20, 56, 68, 108],
}


def flagged(report):
    return {name.source: name for name in report.names if name.breaks or name.suspect}


def finding(report, source):
    return next(name for name in report.names if name.source == source)


def after_the_seam(rival):
    return dict.fromkeys(EXTENTS["after a seam"], rival)


@pytest.mark.parametrize(("source", "target"), sorted({drift[:2] for drift in DRIFTS}))
def test_a_consistent_translation_keeps_every_name(source, target):
    report = check(story(source, target), SEAMS)
    assert not flagged(report)
    heroine = finding(report, CAST[source][0])
    assert (heroine.rendering, heroine.kept, heroine.judged) == (CAST[target][0], 30, 30)


@pytest.mark.parametrize("extent", EXTENTS)
@pytest.mark.parametrize(("source", "target", "rival"), DRIFTS)
def test_drift_is_found_row_by_row(source, target, rival, extent):
    report = check(story(source, target, dict.fromkeys(EXTENTS[extent], rival)), SEAMS)
    assert list(flagged(report)) == [CAST[source][0]]
    name = report.names[0]
    assert name.rendering == CAST[target][0]
    assert [(each.position, each.found) for each in name.breaks] == [(row, rival) for row in EXTENTS[extent]]


def test_one_word_of_a_full_rendering_may_drift():
    rows = story("zh", "en", after_the_seam("Lin Taiyu"), heroine=("林黛玉", "Lin Daiyu"))
    name = finding(check(rows, SEAMS), "林黛玉")
    assert (name.rendering, {each.found for each in name.breaks}) == ("Lin Daiyu", {"Lin Taiyu"})


@pytest.mark.parametrize(
    ("target", "rival"), [("ru", "Гердда"), ("zh", "格尔塔"), ("fr", "Gerde"), ("ja", "ゲルタ")]
)
def test_a_near_spelling_is_a_break_even_once(target, rival):
    name = finding(check(story("en", target, {60: rival}), SEAMS), "Gerda")
    assert [(each.id, each.found) for each in name.breaks] == [("60", rival)]


def test_declined_forms_are_kept():
    forms = dict(zip(HEROINE_ROWS, ["Герда", "Герды", "Гердой"] * 10, strict=True))
    name = finding(check(story("en", "ru", forms), SEAMS), "Gerda")
    assert (name.rendering, name.kept) == ("Герда", 30)


def test_a_pronoun_is_an_absence():
    name = finding(check(story("en", "zh", dict.fromkeys(EXTENTS["scattered"], "她")), SEAMS), "Gerda")
    assert (name.kept, name.absent, name.breaks, name.suspect) == (26, 4, (), False)


def test_absences_from_a_seam_on_are_suspect():
    name = finding(check(story("en", "zh", after_the_seam("她")), SEAMS), "Gerda")
    assert (name.breaks, name.suspect_from) == ((), "40")


def test_a_translation_without_the_name_judges_none_of_it():
    report = check(story("en", "zh", heroine=("Gerda", "")), SEAMS)
    assert finding(report, "Gerda").undecided == 30
    assert "90 of 120 occurrences judged" in report.headline()


def french(pairs):
    rows = [Row(str(number), *pair) for number, pair in enumerate(pairs)]
    return check(rows, ["4"], source_language="en", target_language="fr")


def test_a_title_is_not_rendered_by_the_name_beside_it():
    pairs = [
        ("They met Captain Rusk at noon.", "Ils virent le commandant Rusk à midi."),
        ("It was Captain Rusk who rowed.", "Ce fut le commandant Rusk qui rama."),
        ("She thanked Captain Rusk twice.", "Elle remercia deux fois le commandant Rusk."),
        ("Then Captain Rusk went home.", "Puis Rusk rentra."),
        ("Good day, Captain.", "Bonjour, commandant."),
    ]
    report = french([*pairs, *[("It rained all day.", "Il plut tout le jour.")] * 20])
    assert [finding(report, name).rendering for name in ("Captain", "Rusk")] == ["commandant", "Rusk"]


def test_a_tie_in_the_first_window_goes_to_the_commoner_spelling():
    sources = ["So Ilse slept.", "Then Ilse woke.", "And Ilse ate.", "But Ilse left.", "Now Ilse ran."]
    targets = [
        "Donc Ille dormit.",
        "Puis Ille veilla.",
        "Et Ilse mangea.",
        "Mais Ilse partit.",
        "Là Ilse court.",
    ]
    name = finding(french(zip(sources, targets, strict=True)), "Ilse")
    assert (name.rendering, [each.found for each in name.breaks]) == ("Ilse", ["Ille", "Ille"])


def test_an_inflected_form_may_come_before_the_bare_one():
    pairs = [
        ("They met in Bordeaux in July.", "그들은 7월에 보르도에서 만났다."),
        ("The second Bordeaux meeting was small.", "두 번째 보르도 모임은 작았다."),
    ]
    rows = [Row(str(number), *pair) for number, pair in enumerate(pairs)]
    name = finding(check(rows, source_language="en", target_language="ko"), "Bordeaux")
    assert (name.rendering, name.kept, name.breaks) == ("보르도", 2, ())


def test_a_break_says_where_its_run_began():
    report = check(story("en", "zh", dict.fromkeys([20, 24, 80, 84], "盖特露")), SEAMS)
    assert [each.seam for each in finding(report, "Gerda").breaks] == [None, None, "80", "80"]
    assert (report.breaks_at_seams, report.breaks_inside_windows) == (2, 2)


def test_a_break_quotes_only_its_sentences():
    rows = [Row("1", "It was late. Then Mira left. Nobody knew.", "天晚了。Mira走了。没人知道。", "One")]
    (found,) = check(rows, [], NameTable([Entry("Mira", "米拉")])).names[0].breaks
    assert (found.source, found.target, found.chapter) == ("Then Mira left.", "Mira走了。", "One")


def test_a_longer_name_may_have_a_rendering_of_its_own():
    rows = story("en", "zh", after_the_seam("纽约"), heroine=("York", "约克"))
    rows[40:] = [replace(row, source=row.source.replace("York", "New York")) for row in rows[40:]]
    assert not finding(check(rows, SEAMS), "York").breaks


@pytest.mark.parametrize(("old", "new"), [("雅各", "雅各布"), ("雅各布", "雅各"), ("雅各", "詹姆斯")])
@pytest.mark.parametrize("remembered", [True, False])
def test_a_changed_glossary_breaks_the_rows_with_the_old_rendering(old, new, remembered):
    table = NameTable([Entry("James", old, origin="handoff")] * remembered + [Entry("James", new, "male")])
    name = finding(check(story("en", "zh", heroine=("James", old)), SEAMS, table), "James")
    assert (name.rendering, name.note, name.kept) == (new, "male", 0)
    assert [each.found for each in name.breaks] == [old] * 30


def test_an_alias_is_kept():
    table = NameTable([Entry("Gerda", "格尔达", aliases=("小格",))])
    assert finding(check(story("en", "zh", after_the_seam("小格")), SEAMS, table), "Gerda").kept == 30


def test_a_short_name_is_not_broken_by_the_glossarys_own_full_name():
    table = NameTable([Entry("Mira Voss", "米拉·沃斯"), Entry("Mira", "蜜拉")])
    rows = [Row("1", "Then Mira Voss left.", "米拉·沃斯走了。"), Row("2", "Then Mira came.", "米拉来了。")]
    assert [each.id for each in finding(check(rows, [], table), "Mira").breaks] == ["2"]


def test_keeps():
    assert keeps(Entry("Orla", "Орла"), "с Орлой")
    assert not keeps(Entry("Orla", "Орла"), "с Орллой")
    assert keeps(Entry("Orla", ""), "Orla来了")
    assert not keeps(Entry("James", "雅各"), "雅各布来了", ["雅各布"])
    assert keeps(Entry("James", "雅各布"), "雅各布来了", ["雅各"])


def test_what_stands_in_for_unknown_seams():
    rows = story("en", "zh")
    chaptered = [replace(row, chapter=str(int(row.id) // 60)) for row in rows]
    reports = [check(rows, []), check(rows, ["0", "80", "gone", "40"]), check(chaptered), check(rows[:30])]
    assert [(report.seam_kind, [seam.id for seam in report.seams]) for report in reports] == [
        ("known", []),
        ("known", ["40", "80"]),
        ("chapters", ["60"]),
        ("stretches", ["10", "20"]),
    ]


@pytest.mark.parametrize(
    ("before", "after", "labels"),
    [
        ("你在这里。", "您在这里。", ("你", "您")),
        ("Tu es dans la maison.", "Vous êtes dans la maison.", ("tu", "vous")),
        ("Sie sagt, du bist nicht da.", "Sie sagt, Sie sind nicht da.", ("du", "Sie")),
        ("Ты не здесь.", "Вы не здесь.", ("ты", "вы")),
        ("ここにいます。", "ここにいた。", ("です・ます", "だ・である")),
    ],
)
def test_a_shift_of_register(before, after, labels):
    def shifts(targets):
        rows = [Row(str(position), "You are here.", target) for position, target in enumerate(targets)]
        return [(each.seam, each.before, each.after) for each in check(rows, ["6"]).register_shifts]

    assert shifts([before] * 6 + [after] * 6) == [("6", *labels)]
    assert shifts([before, after] * 6) == []


def test_the_json_holds_the_fixed_fields():
    report = check(story("en", "zh", after_the_seam("盖特露")), SEAMS)
    name = json.loads(json.dumps(report.to_dict()))["names"][0]
    fixed = {"source": "Gerda", "rendering": "格尔达", "kept": 10, "absent": 0, "suspect": False}
    assert fixed.items() <= name.items()
    assert {"id": "40", "found": "盖特露"}.items() <= name["breaks"][0].items()


def test_every_export_can_be_imported():
    assert all(getattr(glossary, name).__name__ == name for name in glossary.__all__)


PIECES = "Mira|MIRA|Voss| said | |.|-|’|米拉|沃斯|的|ミラ|Миры|미라|ß|İ|\u0301|\xad|7|\n"
texts = st.lists(st.sampled_from(PIECES.split("|")), max_size=8).map("".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(texts, texts), max_size=12), st.lists(st.builds(Entry, texts, texts), max_size=3))
def test_any_rows_get_one_verdict_for_each_occurrence(pairs, entries):
    rows = [Row(str(position), *pair) for position, pair in enumerate(pairs * 2)]
    for name in check(rows, ["3"], NameTable(entries)).names:
        assert name.judged + name.absent + name.undecided == len({each.position for each in name.occurrences})


def test_the_respelt_names_of_acts(shared):
    report = check(read_rows(shared / "parallel/acts.en-zh.drift.tsv"), ["Acts.15.1"])
    names = flagged(report)
    assert names.keys() >= {"Paul", "John", "Moses", "Barnabas", "Saul", "Antioch", "James", "Nazareth"}
    assert (finding(report, "Peter").rendering, finding(report, "Peter").kept) == ("彼得", 52)
    assert names["Paul"].rendering == "保羅"
    assert [(each.found, each.seam) for each in names["Paul"].breaks] == [("鮑爾", "Acts.15.1")] * 112


@pytest.mark.parametrize("text", ["acts.en-zh", "acts.en-ru", "canterville.en-fr", "snow-queen.ja-en"])
def test_a_human_translation_has_few_flags(shared, text):
    report = check(read_rows(shared / f"parallel/{text}.tsv"))
    assert len(flagged(report)) <= 5
    assert report.judged > report.occurrences * 2 / 3


def test_virginia_becomes_virginie(shared):
    name = finding(check(read_rows(shared / "parallel/canterville.en-fr.tsv")), "Virginia")
    assert [(each.id, each.found) for each in name.breaks] == [("L76", "Virginie"), ("L99", "Virginie")]
