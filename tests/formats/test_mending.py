"""Pages as converters leave them, and the translations that were paid for before they were mended."""

import json
import random
import textwrap
from pathlib import Path

import pytest

from tests.epubs import epubcheck_errors, losses
from tests.formats import oddities
from tests.formats.making import body, build, contents, cyrillic, page, sources, tree, write_book
from tests.formats.oddities import LETTER, kobo, printed
from translate.errors import BookError, InputError
from translate.formats import Edition, Selection, read
from translate.languages import find_language
from translate.markers import plain

JAPANESE = [
    "港の灯が消えるころ、男は小さな舟を出した。波は低く、風もなかったが、遠くで鐘が鳴っていた。",
    "誰も見送らなかった。",
]


@pytest.mark.parametrize("width", [34, 45, 60, 72])
@pytest.mark.parametrize("line", ["<p>{}</p>", "<div class='c1'>{}</div>", "{}<br/>"])
def test_printed_lines_become_whole_sentences(width, line, tmp_path):
    found = sources(write_book(tmp_path, f"<div>{printed(LETTER, width, line)}</div>"))
    assert " ".join(found) == " ".join(LETTER)
    assert all(text.endswith(".") and not text.endswith("Capt.") for text in found)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ["he would not stand", "down before its re-", "pairs were done."],
            ["he would not stand down before its repairs were done."],
        ),
        (
            ["A well-known man, a well-", "known dog and an <i>old to-</i>", "bacco tin were there."],
            ["A well-known man, a well-known dog and an <1>old tobacco</1> tin were there."],
        ),
        ([LETTER[0][:82], LETTER[0][82:], LETTER[1]], LETTER[:2]),
        ([*textwrap.wrap(JAPANESE[0], 15), "「" + JAPANESE[1] + "」"], [JAPANESE[0], f"「{JAPANESE[1]}」"]),
    ],
)
def test_lines_are_joined_as_their_script_and_hyphens_ask(lines, expected, tmp_path):
    assert sources(write_book(tmp_path, "".join(f"<p>{line}</p>" for line in lines))) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["The tide goes out across the sand", "And leaves the boats to lie", "Upon their sides like cattle."],
        [
            "la mer est loin ce soir,",
            "le vent ne dit plus rien,",
            "la nuit descend sur nous",
            "et tout dort.",
        ],
        ["two pounds of flour", "a pint of sour milk", "salt and some butter"],
        ["a) the keeper shall trim the lamp at dusk and again at midnight and", "b) he shall write the log."],
        ["山の上に月が出て静かに光る", "海の底に魚が寝て静かに眠る", "夜が更けてゆく。"],
    ],
    ids=["verse", "verse in small letters", "list", "clauses", "Japanese verse"],
)
def test_lines_that_the_writer_meant_stay_apart(lines, tmp_path):
    assert sources(write_book(tmp_path, "".join(f"<p>{line}</p>" for line in lines))) == lines


def test_a_poem_is_never_joined(tmp_path):
    markup = f"<div class='poem'>{printed(LETTER[:1], 40)}</div>"
    assert sources(write_book(tmp_path, markup)) == textwrap.wrap(LETTER[0], 40)


def test_an_abbreviation_before_a_line_break_ends_no_unit(tmp_path):
    markup = "<div>He met Capt.<br/>Voss.<br/>She left.</div>"
    assert sources(write_book(tmp_path, markup)) == ["He met Capt.<1/>Voss.", "She left."]


def test_joined_lines_read_as_prose_in_both_editions(tmp_path):
    source = write_book(
        tmp_path, '<p>he would not stand</p><p id="b">down before its re-</p><p>pairs ended.</p>'
    )
    anchor, text = '<span id="b"></span>', "he would not stand down before its repairs ended."
    assert body(build(source, bilingual=False)) == f"<p>{anchor}{text.upper()}</p>"
    assert body(build(source)) == f"<p>{anchor}{text}</p><p T>{text.upper()}</p>"


@pytest.mark.parametrize("wrapper", ["<pre>{}</pre>", "<pre class='t'><code>\n{}\n</code></pre>"])
def test_prose_in_pre_is_translated_as_paragraphs(wrapper, tmp_path):
    text = "\n\n".join(textwrap.fill(paragraph, 60) for paragraph in LETTER) + "\n\nYours ever,\n<i>Edda</i>"
    source = write_book(tmp_path, wrapper.format(text))
    assert sources(source) == [*LETTER, "Yours ever,<1/><2>Edda</2>"]
    assert tree(build(source, bilingual=False)).xpath("//p/text()")[:2] == [
        text.upper() for text in LETTER[:2]
    ]


@pytest.mark.parametrize(
    "listing",
    [
        "for name in names:\n    # Say hello to each one, in order.\n    print(name)",
        "$ sudo apt install tides\nReading the lists, please wait.",
        "SELECT name, tide FROM harbours WHERE depth > 3 ORDER BY name;",
        "git clone the repository\ncd into it and make install",
        "Port       High     Low\nAldmouth, east.      five     eleven",
    ],
)
def test_a_listing_is_left_alone_unless_asked_for(listing, tmp_path):
    source = write_book(tmp_path, f"<p>Go</p><pre>{listing}</pre>")
    assert sources(source) == ["Go"]
    assert read(source).share_left_alone > 0.9
    assert plain(" ".join(sources(source, code="translate"))).split() == ["Go", *listing.split()]


def test_code_is_prose_only_where_it_is_the_whole_paragraph(tmp_path):
    source = write_book(tmp_path, f"<p><code>{LETTER[1]}</code></p><p>It said <code>{LETTER[1]}</code></p>")
    assert sources(source) == [LETTER[1], "It said <1/>"]
    assert sources(source, code="keep") == sources(source, exclude_tags=("code",)) == ["It said <1/>"]


def test_a_book_of_listings_names_the_way_out(tmp_path):
    with pytest.raises(BookError, match="`code`"):
        read(write_book(tmp_path, "<pre>ls</pre>"))
    with pytest.raises(InputError, match="`code`"):
        Selection(code="yes")


@pytest.mark.parametrize(
    ("markup", "css", "expected"),
    [
        (kobo("He left. ", "She <i>stayed</i>."), "", "He left. She <1>stayed</1>."),
        (kobo("彼は去った。", "彼女は残った。"), "span { margin: 0 }", "彼は去った。彼女は残った。"),
        (
            '<span class="c" id="a">He</span> <span class="c" id="b">left.</span>',
            ".c { color: red }",
            "He left.",
        ),
        ('He <span class="sc">left</span>.', "", "He <1>left</1>."),
        ('He <span lang="fr">part</span>.', "", "He <1>part</1>."),
        ("He <span>left</span>.", "p > span { color: red }", "He <1>left</1>."),
        (
            '<span class="l">Sea,</span> <span class="l">sky</span>',
            ".l{display:block}",
            "<1>Sea,</1> <2>sky</2>",
        ),
    ],
)
def test_spans_with_no_meaning_make_no_markers_and_lose_no_id(markup, css, expected, tmp_path):
    source = write_book(tmp_path, {"a.xhtml": page(f"<p>{markup}</p>"), "s.css": css})
    assert sources(source) == [expected]
    for bilingual in (True, False):
        assert sorted(tree(build(source, cyrillic, bilingual=bilingual)).xpath("//@id")) == tree(
            source
        ).xpath("//@id")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('高<img class="gaiji" alt="﨑" src="g.gif"/>さん', ["高﨑さん"]),
        ('<img alt="𠮷" src="g.gif"/>田さん', ["𠮷田さん"]),
        ('何<img class="gaiji-line" alt="!?" src="g.gif"/>と', ["何!?と"]),
        ('高<img class="gaiji" alt="〓" src="g.gif"/>さん', ["高<1/>さん"]),
        ('見よ<img alt="地図" src="g.gif"/>を', ["見よ<1/>を", "地図"]),
    ],
)
def test_a_character_set_as_a_picture_is_read(markup, expected, tmp_path):
    assert sources(write_book(tmp_path, f"<p>{markup}</p>")) == expected


def ruby(base, reading):
    return f"<ruby>{base}<rt>{reading}</rt></ruby>"


def test_readings_are_hints_and_emphasis_dots_are_not(tmp_path):
    markup = (
        f"<p>{ruby('星砕き', 'メテオ')}と{ruby('小鳥', 'たかな')}{ruby('遊', 'し')}は{ruby('今', '・')}</p>"
    )
    (unit,) = read(write_book(tmp_path, markup)).units
    assert (unit.source, unit.hints) == ("星砕きと小鳥遊は今", ("星砕き (メテオ)", "小鳥遊 (たかなし)"))


def test_a_page_that_glosses_every_word_hints_only_at_the_telling_ones(tmp_path):
    common = "".join(f"{ruby(chr(0x4E00 + n), 'よみ')}の" for n in range(100))
    markup = f"<p>{common}{ruby('強敵', 'ライバル')}の{ruby('小鳥遊', 'たかなし')}さん</p>"
    assert read(write_book(tmp_path, markup)).units[0].hints == ("強敵 (ライバル)", "小鳥遊 (たかなし)")


def test_a_mended_book_is_valid_and_loses_no_id_or_link(tmp_path):
    source = oddities.converted(tmp_path)
    known = epubcheck_errors(source)
    for bilingual in (True, False):
        output = build(source, cyrillic, "ru", bilingual=bilingual)
        assert not epubcheck_errors(output) - known
        assert losses(source, output) == ([] if bilingual else [("OPS/a.xhtml", "images", "g.gif")])
        assert bool(tree(output, "based.xhtml").xpath("//style[contains(., 'seamline')]")) == bilingual


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
@pytest.mark.parametrize("seed", range(5))
def test_what_the_first_release_translated_still_stands(share, seed, tmp_path):
    """The file holds the keys and sources that release 0.1.0 gives this book."""
    released = json.loads(Path(__file__).with_name("released-keys.json").read_text(encoding="utf-8"))
    source, output = oddities.converted(tmp_path), tmp_path / "out.epub"
    assert len(released.keys() - {unit.key for unit in read(source).units}) > 10
    paid = random.Random(seed).sample(sorted(released), int(share * len(released)))
    document = read(source, stored_keys=paid)
    units = {unit.key: unit.source for unit in document.units}
    assert {key: units.get(key) for key in paid} == {key: released[key] for key in paid}
    assert read(source, stored_keys=units).units == document.units
    assert LETTER[2] in units.values()  # The first release left the `pre` alone.

    document.write({key: f"Ж{n}Ж" for n, key in enumerate(paid)}, Edition(find_language("ru"), False), output)
    text = b"".join(contents(output).values()).decode(errors="replace")
    assert all(f"Ж{n}Ж" in text for n in range(len(paid)))
