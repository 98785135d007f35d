import pytest

from glossary import read_glossary, write_glossary
from glossary.table import Conflict, Entry, NameTable


def proposed(source, rendering, note=""):
    return Entry(source, rendering, note, "handoff")


def sources(entries):
    return [entry.source for entry in entries]


def test_the_first_rendering_wins_and_the_other_is_kept_once():
    table = NameTable([proposed("Mira", "米拉")])
    assert not table.add(proposed("Mira", "蜜拉"))
    assert not table.add(proposed("Mira", "蜜拉"))
    assert table.get("Mira").rendering == "米拉"
    assert table.conflicts == [Conflict("Mira", "米拉", "蜜拉", "proposed later")]


def test_the_glossary_wins_whenever_it_comes():
    for entries in (
        [proposed("Mira", "蜜拉"), Entry("Mira", "米拉")],
        [Entry("Mira", "米拉"), proposed("Mira", "蜜拉")],
    ):
        table = NameTable(entries)
        assert table.get("Mira") == Entry("Mira", "米拉")
        assert [conflict.rival for conflict in table.conflicts] == ["蜜拉"]


def test_a_glossary_changed_back_is_not_its_own_rival():
    table = NameTable([Entry("Mira", "米拉"), Entry("Mira", "蜜拉"), Entry("Mira", "米拉")])
    assert [(each.rendering, each.rival) for each in table.conflicts] == [("米拉", "蜜拉")]


def test_an_alias_is_no_conflict():
    table = NameTable([Entry("Mira", "米拉", aliases=("小米",)), proposed("Mira", "小米")])
    assert table.conflicts == []


def test_a_later_note_fills_only_an_empty_one():
    table = NameTable([proposed("Mira", "米拉")])
    assert table.add(proposed("Mira", "米拉", "female"))
    assert not table.add(proposed("Mira", "米拉", "male"))
    assert table.get("Mira").note == "female"


def test_other_forms_lead_to_the_entry():
    entry = Entry("Robert", "罗伯特", forms=("Bob",))
    table = NameTable([entry])
    assert "Bob" in table
    assert table.entries_in("Bob left.") == [entry]
    assert len(table) == 1


def test_a_glossary_form_displaces_the_models_entry_for_it():
    table = NameTable([proposed("Bob", "鲍勃"), Entry("Robert", "罗伯特", forms=("Bob",))])
    assert sources(table) == ["Robert"]
    assert [(each.source, each.rival) for each in table.conflicts] == [("Robert", "鲍勃")]


def test_full_and_short_names_that_disagree_are_shown():
    table = NameTable(
        [proposed("Mira Voss", "米拉·沃斯"), proposed("Mira", "蜜拉"), proposed("Voss", "沃斯")]
    )
    assert [(each.source, each.rendering, each.rival) for each in table.conflicts] == [
        ("Mira", "蜜拉", "米拉")
    ]


def test_a_compound_with_a_name_of_its_own_is_no_conflict():
    assert NameTable([proposed("New York", "纽约"), proposed("York", "约克")]).conflicts == []


def test_a_full_name_brings_its_short_forms_and_a_short_form_its_full_name():
    table = NameTable(
        [proposed("Mira Voss", "米拉·沃斯"), proposed("Mira", "米拉"), proposed("林黛玉", "Lin Daiyu")]
    )
    assert sources(table.entries_in("Mira Voss left.")) == ["Mira Voss", "Mira"]
    assert sources(table.entries_in("Then Voss left.")) == ["Mira Voss"]
    assert sources(table.entries_in("黛玉笑道")) == ["林黛玉"]


def test_a_shared_title_brings_none_of_its_holders():
    table = NameTable(proposed(f"Captain {name}", name) for name in ("Ahab", "Peleg", "Bildad"))
    assert table.entries_in("The Captain left.") == []


def test_a_full_name_that_the_glossary_contradicts_is_not_shown_to_the_model():
    table = NameTable([proposed("Mira Voss", "米拉·沃斯"), Entry("Mira", "蜜拉")])
    assert sources(table.entries_in("Mira Voss left.")) == ["Mira"]


def test_an_entry_added_later_is_found():
    table = NameTable()
    assert table.entries_in("Mira left.") == []
    table.add(proposed("Mira", "米拉"))
    assert sources(table.entries_in("Mira left.")) == ["Mira"]


def test_standing_follows_from_the_origin():
    origins = ("glossary", "edit", "handoff", "asked", "learned")
    standings = [Entry("Mira", "米拉", origin=origin).standing for origin in origins]
    assert standings == ["approved", "approved", "proposed", "proposed", "guessed"]


def test_a_guess_is_not_shown_or_exported_and_yields_to_a_proposal(tmp_path):
    table = NameTable([Entry("Rising", "Graisseur", origin="learned"), proposed("Mira", "Mira")])
    assert sources(table.entries_to_send("Mira saw Rising.")) == ["Mira"]
    write_glossary(tmp_path / "names.txt", table)
    assert sources(read_glossary(tmp_path / "names.txt").entries) == ["Mira"]
    assert table.add(proposed("Rising", "Levant"))
    assert (table.get("Rising").rendering, table.conflicts) == ("Levant", [])


def test_only_what_nobody_approved_is_respelt():
    table = NameTable([proposed("Mira", "米拉"), Entry("Voss", "沃斯", origin="edit")])
    assert [table.respell(name, "蜜拉") for name in ("Mira", "Voss", "Orla")] == [True, False, False]
    assert [entry.rendering for entry in table] == ["蜜拉", "沃斯"]
    assert [(each.source, each.rival) for each in table.conflicts] == [("Mira", "米拉")]


@pytest.mark.parametrize(
    ("note", "gender", "kind"),
    [
        ("Female, pilot", "female", "person"),
        ("male lead", "male", "person"),
        ("女性，船长的妻子", "female", "person"),
        ("gender: F", "female", "person"),
        ("female, title", "female", "title"),
        ("place (a port)", "", "place"),
        ("wife of the male lead", "", ""),
        ("男爵的妻子", "", ""),
        ("male/female", "", ""),
    ],
)
def test_gender_and_kind_are_read_from_a_note(note, gender, kind):
    entry = Entry("Mira", "米拉", note)
    assert (entry.gender, entry.kind, entry.full_note) == (gender, kind, note)


def test_gender_and_kind_survive_an_export(tmp_path):
    entries = [Entry("Mira", "米拉", "pilot", gender="female"), Entry("Ness", "内斯", kind="place")]
    write_glossary(tmp_path / "names.csv", entries)
    read = read_glossary(tmp_path / "names.csv").entries
    assert [(each.gender, each.kind) for each in read] == [("female", "person"), ("", "place")]


def test_a_corrected_gender_drops_the_note_that_contradicts_it():
    table = NameTable(
        [proposed("Mira", "米拉", "male"), Entry("Mira", "米拉", origin="edit", gender="female")]
    )
    assert table.get("Mira").full_note == "female"


@pytest.mark.parametrize(
    ("inner", "text", "sent"),
    [
        (proposed("天河", "Milky Way"), "他进了天河城。", ["天河城"]),
        (proposed("天河", "Milky Way"), "天河城上是天河。", ["天河城", "天河"]),
        (proposed("天河", "Tianhe"), "他进了天河城。", ["天河城", "天河"]),
        (Entry("天河", "Milky Way"), "他进了天河城。", ["天河城", "天河"]),
    ],
)
def test_a_proposal_is_not_shown_where_it_is_only_part_of_a_name_that_reads_otherwise(inner, text, sent):
    table = NameTable([inner, proposed("天河城", "Tianhe City")])
    assert sources(table.entries_to_send(text)) == sent
