"""Plain text, Markdown, HTML and subtitles."""

import textwrap

import pytest
from markdown_it import MarkdownIt

from tests.epubs import epubcheck_errors, paragraphs
from tests.formats.making import GIF, build, contents, cyrillic, sources
from tests.formats.oddities import LETTER
from tests.formats.samples import SAMPLES
from translate.errors import BookError, InputError
from translate.formats import Selection, read
from translate.formats.wrapping import LineJoiner
from translate.markers import MARKER

CHINESE = [
    "灯塔看守人没有说话，他把灯熄了，沿着石阶走下去，一直走到停船的地方。",
    "“今晚不会有船来了。”他说，“你读过《海经》吗？”",
    "没有人回答，只有海水一遍又一遍地拍打着岸边的石头。",
]


def save(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def written(source, translate=str.upper, **edition):
    return build(source, translate, **edition).read_bytes().decode()


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LETTER),
        "\n\n\n".join(LETTER),
        "\n\n".join(textwrap.fill(each, 70) for each in LETTER),
        "\n\n".join(textwrap.fill(each, 36, initial_indent="  ", subsequent_indent="  ") for each in LETTER),
        "\n".join(textwrap.fill(each, 50, initial_indent="    ") for each in LETTER),
        "\n\n".join(textwrap.fill(each, 56) for each in LETTER).replace("\n", "\r\r\n"),
    ],
    ids=["one a line", "blank lines", "wrapped", "wrapped in a margin", "indented", "double spaced"],
)
def test_paragraphs_are_found_however_they_are_parted(text, tmp_path):
    assert sources(save(tmp_path, "a.txt", text)) == LETTER


def test_verse_keeps_its_lines_among_wrapped_prose(tmp_path):
    prose = [textwrap.fill(each, 60) for each in LETTER]
    source = save(tmp_path, "a.txt", "\n\n".join([*prose, "  The sea is wide,\n  The boat is small."]))
    assert sources(source) == [*LETTER, "The sea is wide,<1/>The boat is small."]
    assert written(source, bilingual=False).endswith("YEAR.\n\n  THE SEA IS WIDE,\n  THE BOAT IS SMALL.")


@pytest.mark.parametrize(
    ("headings", "numbers"),
    [
        (["Prologue", "Chapter One", "CHAPTER II. The Wall", "Epilogue"], [0, 1, 2, 3]),
        (["第十一章 出海", "第十二章归来", "第一百零三回 终"], [11, 12, 103]),
        (["제1화", "제2화 바다"], [1, 2]),
        (["I", "II", "III"], [1, 2, 3]),
    ],
)
def test_headings_open_chapters_with_their_own_numbers(headings, numbers, tmp_path):
    prose = "Chapter 3 was the best that he wrote.\n\n第一回合他输了"
    document = read(save(tmp_path, "a.txt", "\n\n".join(f"{each}\n\n{prose}" for each in headings)))
    assert [(each.title, each.number) for each in document.chapters] == list(
        zip(headings, numbers, strict=True)
    )
    assert document.units_in(chapters=f"{numbers[-1]}-")[0].source == headings[-1]


def test_a_table_of_contents_opens_no_chapters(tmp_path):
    headings = [f"Chapter {n}. Tide" for n in (1, 2, 3)]
    text = "\n\n".join(
        ["Contents", *headings, "A word first.", *(f"{each}\n\n{LETTER[0]}" for each in headings)]
    )
    assert [each.number for each in read(save(tmp_path, "a.txt", text)).chapters] == [0, 1, 2, 3]


def test_aozora_ruby_is_a_hint_and_its_notes_are_not_text(tmp_path):
    text = "［＃５字下げ］港［＃「港」は中見出し］\n"
    text += "\u3000小鳥遊《たかなし》は｜星砕き《メテオ》を見た［＃「見た」に傍点］。\n"
    document = read(save(tmp_path, "a.txt", text))
    assert [(unit.source, unit.hints) for unit in document.units] == [
        ("港", ()),
        ("小鳥遊は星砕きを見た。", ("小鳥遊 (たかなし)", "星砕き (メテオ)")),
    ]


@pytest.mark.parametrize("suffix", [".txt", ".md", ".srt", ".html"])
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("gb18030", "\r\n"), ("utf-8", "\r")],
)
def test_line_ends_and_encodings_give_the_same_units(suffix, encoding, line_end, tmp_path):
    clean = tmp_path / f"a{suffix}"
    SAMPLES[suffix].make(clean, [CHINESE, CHINESE[:2]])
    other = save(tmp_path, f"b{suffix}", clean.read_text("utf-8").replace("\n", line_end), encoding)
    assert read(other).units == read(clean).units
    assert set(CHINESE) <= set(sources(clean))
    edition = written(other, cyrillic).removeprefix("\ufeff")
    assert edition.replace(line_end, "\n") == written(clean, cyrillic)


def test_an_encoding_can_be_given_and_a_wrong_one_is_named(tmp_path):
    source = save(tmp_path, "a.txt", "燈塔。", "big5")
    assert sources(source, encoding="big5") == ["燈塔。"]
    with pytest.raises(BookError, match="`encoding`"):
        sources(source, encoding="utf-8")
    with pytest.raises(InputError, match="Unknown `encoding`"):
        Selection(encoding="zip")


def test_a_bilingual_text_follows_the_sources_layout(tmp_path):
    source = save(tmp_path, "a.txt", "第一章\n\u3000\u3000甲。\n\u3000\u3000乙。\n")
    assert (
        written(source, {"第一章": "Un", "甲。": "A."})
        == "第一章\nUn\n\u3000\u3000甲。\n  A.\n\u3000\u3000乙。\n"
    )


MARKDOWN = """---
title: "Tides"
author: E. Voss
---

The wall
========

See the _old_ [chart][c], [Voss] and <kbd>F1</kbd>: run `` a`b `` at <https://example.org>.[^n]
It costs $5 or $6, and $x_1$ grows.\\
Then <span class="k">go</span> {{ page.name }} home.

> 1. First *item*
>    goes on
> 2. [ ] Second

```sh
echo "Leave this alone, please."
```

| Port | Depth \\| tide |
|:-----|---:|
| ![A map](map.gif "Tip") | Deep |

<details><summary>More &amp; less</summary>
<!-- A note to self. -->
</details>

# The bay #

Back to [the wall](#the-wall) or [away](other.md). ![Far](https://example.org/a.png)

[^n]: A note.

[c]: https://example.org/a_b
[Voss]: https://example.org/v
"""


@pytest.fixture
def markdown(tmp_path):
    (tmp_path / "map.gif").write_bytes(GIF)
    return save(tmp_path, "a.md", MARKDOWN)


def test_markdown_changes_only_where_it_is_translated(markdown):
    expected = MARKDOWN
    for old, new in {
        "The wall\n=": "THE WALL\n=",
        "See the _old_ [chart][c], [Voss] and": "SEE THE *OLD* [CHART][c], [VOSS][Voss] AND",
        "run ``": "RUN ``",
        " at <": " AT <",
        "\nIt costs $5 or $6, and $x_1$ grows.\\": " IT COSTS \\$5 OR $6, AND $x_1$ GROWS.  ",
        'Then <span class="k">go': 'THEN <span class="k">GO',
        "}} home": "}} HOME",
        "First *item*\n>    goes on": "FIRST *ITEM* GOES ON",
        "Depth \\| tide": "DEPTH \\| TIDE",
        "More &amp; less": "MORE &amp; LESS",
        "Back to [the wall](#the-wall) or [away]": "BACK TO [THE WALL](#the-wall) OR [AWAY]",
        **{text: text.upper() for text in ("Second", "Port", "A map", "Deep", "The bay", "Far", "A note.")},
    }.items():
        expected = expected.replace(old, new)
    assert written(markdown, bilingual=False) == expected


def test_bilingual_markdown_keeps_its_structure(markdown):
    text = written(markdown)
    for part in (
        "========\n\n# THE WALL\n",
        ">    goes on  \n>    FIRST *ITEM* GOES ON\n> 2. [ ] Second  \n>    SECOND\n",
        "| Port<br>PORT |",
        "# The bay #\n\n# THE BAY\n",
        "[^n]: A note.\n\n    A NOTE.\n",
    ):
        assert part in text
    assert (text.count("[^n]"), text.count("![")) == (2, 2)


def test_emphasis_that_stars_cannot_make_is_a_tag(tmp_path):
    source = save(tmp_path, "a.md", "**Well,** he said.")
    text = written(source, lambda _: "<1>好，</1>他说。", bilingual=False)
    assert MarkdownIt().render(text) == "<p><strong>好，</strong>他说。</p>\n"


@pytest.mark.parametrize("bilingual", [True, False])
def test_markdown_makes_a_valid_epub_with_its_pictures_and_notes(markdown, bilingual):
    output = build(markdown, cyrillic, "ar", suffix=".epub", bilingual=bilingual)
    assert not epubcheck_errors(output)
    members = contents(output)
    assert members["picture-1.gif"] == GIF
    assert b'href="part-1.xhtml#the-wall"' in members["part-2.xhtml"]
    assert b"<dc:creator>E. Voss" in members["book.opf"]


def test_a_picture_outside_the_books_folder_stays_out_of_the_epub(tmp_path):
    (tmp_path / "map.gif").write_bytes(GIF)
    (tmp_path / "book").mkdir()
    source = save(tmp_path / "book", "a.md", "See ![the map](../map.gif)")
    assert GIF not in contents(build(source, suffix=".epub")).values()


def test_markdown_nested_past_the_limit_is_refused(tmp_path):
    with pytest.raises(BookError, match="limit of 100"):
        read(save(tmp_path, "a.md", "Sea\n\n" + "> " * 150 + "Deep"))


def test_text_makes_a_valid_epub_with_contents(tmp_path):
    source = save(
        tmp_path, "a & b.txt", "\n".join(["序言的话。", "第一章 出海", *CHINESE, "第二章 归来", "完。"])
    )
    output = build(source, cyrillic, "ru", suffix=".epub", bilingual=False)
    assert not epubcheck_errors(output)
    assert paragraphs(output)[1:3] == [cyrillic("第一章 出海"), cyrillic(CHINESE[0])]
    assert cyrillic("第二章 归来") in contents(output)["contents.xhtml"].decode()


def test_html_keeps_its_scripts_and_is_written_as_html(tmp_path):
    script = '<script>if (a < b && c) say("&amp;<p>")</script>'
    text = f'<!doctype html>\n<html lang="en"><head><title>Sea</title>{script}</head>'
    text += "<body><p>A <b>red</b><br>sky<p>R&D"
    source = save(tmp_path, "a.html", text)
    assert sources(source) == ["A <1>red</1><2/>sky", "R&D", "Sea"]
    edition = written(source, bilingual=False)
    assert edition.startswith('<!doctype html>\n<html lang="fr"')
    for part in (
        script,
        '<meta charset="utf-8">',
        "<title>SEA</title>",
        "<p>A <b>RED</b><br>SKY</p><p>R&amp;D</p>",
    ):
        assert part in edition


SUBRIP = """1
00:00:01,000 --> 00:00:02,000 X1:10 X2:20 Y1:30 Y2:40
{\\an8}<i>The tide
is out.</i>

2
00:00:03,000 --> 00:00:04,000
- Ready?
- Yes.

3
00:00:05,000 --> 00:00:06,000
If we leave before dawn,

4
00:00:06,100 --> 00:00:07,000
we can <i>reach</i> the bay.

5
00:00:30,000 --> 00:00:31,000
♪ ♪
"""


def test_cues_are_speech_and_a_sentence_over_two_is_one_unit(tmp_path):
    source = save(tmp_path, "a.srt", SUBRIP)
    assert sources(source) == [
        "The tide is out.",
        "- Ready?<1/>- Yes.",
        "If we leave before dawn, <1/> we can <2>reach</2> the bay.",
    ]
    assert all(unit.is_speech for unit in read(source).units)
    expected = SUBRIP.upper().replace("TIDE\n", "TIDE ").replace("I>", "i>").replace("AN8", "an8")
    assert written(source, bilingual=False) == expected
    assert "{\\an8}<i>The tide\nis out.</i>\n<i>THE TIDE IS OUT.</i>\n\n2\n" in written(source)


@pytest.mark.parametrize(
    ("reply", "first", "second"),
    [
        ("<2>Si nous partons <1/> tôt</2>, oui.", "<i>Si nous partons</i>", "<i>tôt</i>, oui."),
        (
            "Si nous partons avant l'aube, nous serons à la baie.",
            "Si nous partons avant l'aube,",
            "nous serons à la baie.",
        ),
        ("如果天亮前出发，我们就能到海湾。<1/>", "如果天亮前出发，", "我们就能到海湾。"),
        ("Oui.", "Oui.", "Oui."),
    ],
)
def test_a_sentence_is_shared_out_among_its_cues(reply, first, second, tmp_path):
    text = written(
        save(tmp_path, "a.srt", SUBRIP), lambda text: reply if "dawn" in text else None, bilingual=False
    )
    assert f"06,000\n{first}\n\n4\n00:00:06,100 --> 00:00:07,000\n{second}\n\n5\n" in text


def test_a_long_cue_is_set_in_two_lines(tmp_path):
    reply = "La marée est basse depuis ce matin, et personne ne viendra ce soir."
    text = written(save(tmp_path, "a.srt", SUBRIP), {"The tide is out.": reply}, bilingual=False)
    assert (
        "{\\an8}<i>La marée est basse depuis ce matin,</i>\n<i>et personne ne viendra ce soir.</i>\n\n"
        in text
    )


def test_webvtt_keeps_its_notes_styles_names_and_settings(tmp_path):
    head = "WEBVTT\n\nSTYLE\n::cue(.a) { color: red }\n\nopening\n"
    head += "00:01.000 --> 00:02.000 line:0 align:start\n<v Edda>"
    tail = "\n\nNOTE Leave this.\n"
    source = save(tmp_path, "a.vtt", f"{head}Salt &amp; <c.a>rope</c>.{tail}")
    assert [MARKER.sub("", text) for text in sources(source)] == ["Salt & rope."]
    assert written(source, bilingual=False) == f"{head}SALT &amp; <c.a>ROPE</c>.{tail}"


def test_a_wrapped_paragraph_that_opens_like_a_heading_is_none(tmp_path):
    texts = ["Chapter 1", *LETTER, f"BOOK II. (Folio). {LETTER[0]}"]
    source = save(tmp_path, "a.txt", "\n\n".join(textwrap.fill(text, 60) for text in texts))
    assert (sources(source), len(read(source).chapters)) == (texts, 1)


def test_a_text_that_is_wrapped_only_at_its_own_hyphens_keeps_them():
    lines = ["a well-", "known sea-", "dog, a well-known sea-dog and a tiger-", "lily"]
    assert LineJoiner(lines).join(lines).endswith("a tiger-lily")


def test_one_long_line_does_not_hide_the_margin(tmp_path):
    text = "\n\n".join(textwrap.fill(each, 60) for each in LETTER).replace(
        "ferry", "slow and leaking old ferry"
    )
    assert sources(save(tmp_path, "a.txt", text)) == [" ".join(each.split()) for each in text.split("\n\n")]
