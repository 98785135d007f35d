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
