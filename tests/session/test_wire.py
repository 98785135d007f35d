"""Taking a reply apart, however a model writes it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from translate.session import wire
from translate.session.wire import NameLine

FORMS = [
    *("[{n}]: {text}", "[{n}]. {text}", "[{n}]：{text}", "[{n}]{text}", "[ {n} ] {text}", "[{n}.] {text}"),
    *("**[{n}]**{text}", "**[{n}] {text}**", "**[{n}]:** {text}", "**[{n}]**: {text}", "[**{n}**] {text}"),
    *(
        "{n}. {text}",
        "{n}.{text}",
        "{n}) {text}",
        "({n}) {text}",
        "（{n}）{text}",
        "{n}、{text}",
        "{n}: {text}",
    ),
    *("**{n}.** {text}", "**{n}**. {text}", "**{n}. {text}**", "{n} - {text}", "Line {n}: {text}"),
    *("- [{n}] {text}", "* [{n}] {text}", "> [{n}] {text}", "### [{n}] {text}", "`[{n}]` {text}"),
    *("【{n}】{text}", "{n}. [{n}] {text}", "[{n}] {n}. {text}", "[{n}] [{n}] {text}"),
    *("[{n}]\n{text}", "**[{n}]**\n\n{text}", "{n}.\n{text}", "[{n}] {source}\n{text}"),
    *("[{n}] {source}\n[{n}] {text}", "```[{n}] {text}", "```text [{n}] {text}", "<|im_start|>[{n}] {text}"),
]


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_numbering_gives_the_clean_text(form):
    sources, texts = ["It rained.", "…and then?", "— Go."], ["下雨了。", "...然后呢？", "— 走吧。"]
    pairs = enumerate(zip(sources, texts, strict=True), 1)
    reply = "\n".join(form.format(n=n, source=source, text=text) for n, (source, text) in pairs)
    parsed = wire.parse(reply, 3, sources)
    assert parsed.lines == dict(enumerate(texts, 1))
    assert (parsed.strays, parsed.disputed, parsed.tidy) == ({}, set(), False)


@pytest.mark.parametrize(
    ("reply", "lines"),
    [
        ("[2] b\n[1] a", {1: "a", 2: "b"}),
        ("Sure!\n```\n[1] a\r\n\r\n[2] b\n[3] c\n```\nAnything else?", {1: "a", 2: "b"}),
        ("<think>[1] draft</think>\n[1] a", {1: "a"}),
        ("[1] draft\n</think>\n[1] a", {1: "a"}),
        ("[1] a\n<think>[2] never closed", {1: "a"}),
        ("[1] [7] a", {1: "[7] a"}),
        ("[1] a [handoff] So far.", {1: "a"}),
        ("[1] a [2] b", {1: "a", 2: "b"}),
        ("[1] a\n2. b", {1: "a", 2: "b"}),
        ("[١] a\n［２］ b", {1: "a", 2: "b"}),
        ("2. b", {2: "b"}),
        ("1. a\n2. b\nNotes:\n1. I kept the names.", {1: "a", 2: "b"}),
        ("[1] a\nNotes:\n2. I left one out.", {1: "a"}),
        ("1. a\n[handoff]\n2. Tobin = 托宾", {1: "a"}),
        ("1.5 metres\n2:30 came", {}),
    ],
)
def test_lines_align_by_number(reply, lines):
    parsed = wire.parse(reply, 2)
    assert (parsed.lines, parsed.disputed) == (lines, set())


@pytest.mark.parametrize(
    ("sources", "reply", "lines"),
    [
        (["1. Salt", "2. Oil"], "1. 盐\n2. 油", {1: "1. 盐", 2: "2. 油"}),
        (["1. Salt", "2. Oil"], "1. 1. 盐\n2. 2. 油", {1: "1. 盐", 2: "2. 油"}),
        (["7. Salt", "1847 came."], "1. 7. 盐\n2. 1847年到了。", {1: "7. 盐", 2: "1847年到了。"}),
        (["2. Salt", "3. Oil", "4. Tea"], "2. 盐\n3. 油\n4. 茶", {}),
        (["See [2] below.", "Oil"], "[1] 见[2]。", {1: "见[2]。"}),
    ],
)
def test_the_books_own_numbers_are_not_taken_for_the_wires(sources, reply, lines):
    assert wire.parse(reply, len(sources), sources).lines == lines


def test_only_plain_numbered_lines_are_tidy():
    assert wire.parse("[1] a\n\n[2] b\n", 2).tidy
    assert not any(wire.parse(reply, 2).tidy for reply in ("[1] a [2] b", "[1] a\nb", "[1] a\n[3] c"))


@pytest.mark.parametrize("heading", ["[handoff]", "**[Handoff]**", "## Handoff", "Handoff:", "[2] [handoff]"])
def test_a_handoff_is_known_by_any_heading(heading):
    parsed = wire.parse(f"[1] a\n{heading}\nThey met.", 1)
    assert (parsed.lines, parsed.handoff, parsed.surplus) == ({1: "a"}, ["", "They met."], "")


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("[Odile = 奥迪尔 | 女性]", "女性"),
        ("- **Odile** = 奥迪尔 | female", "female"),
        ("2. Odile → 奥迪尔 | unknown", ""),
        ("`Odile`＝“奥迪尔”（女）", "女"),
        ("[3] Odile -> 奥迪尔.", ""),
        ("Odile = 奥迪尔 (Odile)", ""),
        ("Odile = 奥迪尔 (Ào dí'ěr)", ""),
        ("[Odile] = [奥迪尔] | [female]", "female"),
    ],
)
def test_a_handoffs_pair_is_read_in_any_dress(line, note):
    assert wire.read_pair(line) == NameLine("Odile", "奥迪尔", note)


def test_prose_is_no_pair():
    assert wire.read_pair("Register: formal - they use vous.") is None


NAMES = ["Odile", "Dawn", "Jean-Luc"]


@pytest.mark.parametrize(
    "reply",
    [
        "[1] 奥迪莱 | female\n[2] -\n[3] 让-吕克",
        "1. Odile - 奥迪莱 (female)\n2. Dawn - -\n3. Jean-Luc - 让-吕克",
        "Here you are:\n**1.** Odile: 奥迪莱 | female\n**2.** — (not a name)\n**3.** 让-吕克。",
        "[Odile = 奥迪莱 | female]\n[Jean-Luc = 让-吕克]\nDawn = -",
        "| Odile | 奥迪莱 | female |\n| Dawn | - |\n| Jean-Luc | 让-吕克 |",
        "[1] Jean-Luc = 让-吕克\n[2] - | a time of day\n[3] Odile = 奥迪莱 | female",
        "奥迪莱 | female\n-\n让-吕克",
        "1. Odile 奥迪莱 | female\n2. -\n3. Jean-Luc 让-吕克",
    ],
)
def test_a_reply_to_a_request_for_names_is_read_in_any_dress(reply):
    assert list(wire.read_names(reply, NAMES).values()) == [
        NameLine("Odile", "奥迪莱", "female"),
        NameLine("Dawn", None),
        NameLine("Jean-Luc", "让-吕克"),
    ]


@pytest.mark.parametrize(
    "faulty", ["", "[2]\n[9] 甲", "[2] " + "哈" * 99, "[2] 甲\n[2] 乙", "[2] Rusk = 拉斯克"]
)
def test_a_faulty_line_does_not_cost_the_other_names(faulty):
    assert list(wire.read_names(f"[1] 奥迪莱\n{faulty}\n[3] 让-吕克", NAMES)) == ["Odile", "Jean-Luc"]


def test_among_lines_too_many_only_one_that_repeats_its_name_is_believed():
    assert wire.read_names("1. 男\n2. 船只\n3. 清洁", ["Captain"], wary=False) == {}
    assert wire.read_names("1. Rusk: 鲁克\n2. Ship: 船", ["Rusk"]) == {"Rusk": NameLine("Rusk", "鲁克")}


def test_a_name_may_be_its_own_rendering():
    assert wire.read_names("[1] Odile | female", ["Odile"]) == {"Odile": NameLine("Odile", "Odile", "female")}


def test_names_that_may_have_moved_up_a_line_are_believed_only_on_request():
    assert wire.read_names("[1] 奥迪莱\n[2] 让-吕克", NAMES) == {}
    assert list(wire.read_names("[1] 奥迪莱\n[2] 黎明", NAMES, wary=False)) == ["Odile", "Dawn"]


def test_the_line_before_a_dropped_name_is_not_believed():
    reply = "[1] Warden 守护者 托尔\n[2] Rusk 拉斯克\n[3] Sarn 萨恩"
    assert list(wire.read_names(reply, ["Warden", "Thole", "Rusk", "Sarn"])) == ["Rusk", "Sarn"]


@pytest.mark.parametrize(
    ("above", "opening"),
    [
        ([], []),
        (["Ahab = 亚哈"], ["Names:", "Ahab = 亚哈", "", "Lines:"]),
        (["Keep every number."], ["Keep every number.", "", "Lines:"]),
    ],
)
def test_what_stands_above_the_lines_is_set_apart_from_them(above, opening):
    assert wire.set_apart(above) == opening


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"[]120.*|=-\n (a", "[1]", "[2]", "[3]", "Odile", "[handoff]", "```"])))
def test_any_reply_is_read_within_what_was_asked(parts):
    reply = "".join(parts)
    assert wire.parse(reply, 2, ["a", "1. a"]).lines.keys() <= {1, 2}
    assert wire.read_names(reply, NAMES).keys() <= set(NAMES)


@pytest.mark.parametrize("number", ["[{}]", "{}."])
def test_a_translation_may_stand_under_a_copy_of_its_source(number):
    reply = f"{number.format(1)} 下雨了。\nIt rained.\n{number.format(2)} 船来了。\nThe boat came."
    assert wire.parse(reply, 2, ["下雨了。", "船来了。"]).lines == {1: "It rained.", 2: "The boat came."}
