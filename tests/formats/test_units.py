"""What the model is shown of a page."""

import pytest

from tests.formats.making import MATH, nav, ncx, page, sources, write_book
from translate.errors import InputError
from translate.formats import Selection, choose_members, read

NOTE = '<a id="r1" href="#n1"><sup>1</sup></a>'
SENTENCE = "The rain went on all through the night."

CASES = [
    # Every run of text
    ("Lead.<div>It rained.</div>Tail.<dl><dd>Rope</dd></dl>", ["Lead.", "It rained.", "Tail.", "Rope"]),
    ("<x-card><x-top>One</x-top><x-low>Two</x-low></x-card>", ["One", "Two"]),
    ("<p>In <x-place>Bath</x-place> now</p>", ["In <1>Bath</1> now"]),
    ('<a href="#">Go <div>there</div></a>', ["Go", "there"]),
    ("<p>One<!-- c --> two</p><p>1999</p><p>* * *</p><p/>", ["One<1/> two"]),
    ("<p>a\n\t b\u2028c\x85d</p>", ["a b c d"]),
    ("<p>\u3000港へ\n  行く</p>", ["港へ行く"]),
    # As few markers as will do
    ("<p>I said <em>never</em>.</p>", ["I said <1>never</1>."]),
    ("<p>I <b><i><u>did</u></i></b> <b>it <i>so</i></b></p>", ["I <1>did</1> <2>it <3>so</3></2>"]),
    ('<p>See <a href="#">[<abbr>XML</abbr>]</a>.</p>', ["See <1>XML</1>."]),
    (f'<p><a id="a"/> <b><i>Done.</i>{NOTE}</b><br/></p>', ["Done."]),
    (f'<p>Done{NOTE} <img src="m.gif" alt=""/> now.</p>', ["Done<1/> now."]),
    ('<p><b><a id="a"/>So</b> it is</p>', ["<1><2/>So</1> it is"]),
    # Words cut by markup
    ('<p><span class="dc">W</span>inter came.</p>', ["Winter came."]),
    ("<p><span><b>“W</b></span><small>INTER</small> came.</p>", ["“WINTER came."]),
    ('<p><span class="dc">I</span> came.</p>', ["I came."]),
    ('<p><img src="w.gif" alt="W"/>inter came.</p>', ["Winter came."]),
    ('<p>A win<a id="p5"/>t<span epub:type="pagebreak">6</span>er day</p>', ["A winter<1/> day"]),
    ("<p>A win\xadter day</p>", ["A winter day"]),
    ('<p>Two <a href="#">dog</a>s, un<i>likely</i></p>', ["Two <1>dogs</1>, <2>unlikely</2>"]),
    ("<p><span>CHAPTER I</span><span>WINTER</span></p>", ["<1>CHAPTER I</1><2>WINTER</2>"]),
    ("<p>M<sup>me</sup> Voss</p>", ["M<1>me</1> Voss"]),
    ("<p>他说<b>不</b>行</p>", ["他说<1>不</1>行"]),
    # Atoms
    (f"<p>Let {MATH} grow.</p>", ["Let <1/> grow."]),
    ('<p><code>x</code> is <span translate="no">Voss</span></p>', ["<1/> is <2/>"]),
    ('<pre>keep</pre><div translate="no"><p>keep</p></div><p>Go</p>', ["Go"]),
    ("<p>Type &lt;1&gt;, &lt;/2&gt; or [handoff] now</p>", ["Type <1/>, <2/> or <3/> now"]),
    ("<p>See (http://a.org/b).</p><p>www.a.org</p>", ["See (<1/>)."]),
    ("<p>R&amp;D &lt;b&gt;</p>", ["R&D <b>"]),
    ('<p>At <a href="http://a.org">http://a.org</a> now</p>', ["At <1/> now"]),
    ("<p><ruby>港<rp>(</rp><rt>みなと</rt><rp>)</rp></ruby>へ</p>", ["港へ"]),
    # Numbers that belong to the sentence, and numbers that do not
    ('<p>See page <a href="#p">12</a></p>', ["See page <1>12</1>"]),
    ('<p>见第<a href="#p">3</a>章</p>', ["见第<1>3</1>章"]),
    ('<p>Done.<a href="#n">[a]</a></p><p>Rain<span class="lnum">10</span></p>', ["Done.", "Rain"]),
    ('<p class="pagebreak">The End</p><p class="pagenum">[Pg iv]</p>', ["The End"]),
    # Line breaks
    ("<p>The sea is wide.<br/>The boat is small.</p>", ["The sea is wide.<1/>The boat is small."]),
    ("<p>One<br/> <br/>Two</p>", ["One", "Two"]),
    ("<div>He left.<br/>She was<br/>glad.</div>", ["He left.", "She was<1/>glad."]),
    (f"<div><font>{f'{SENTENCE}<br/>' * 40}</font></div>", [SENTENCE] * 40),
    # Text in attributes and drawings
    ('<p title="Tip">A <img src="m.gif" alt="Map"/></p><img src="m.gif" alt="m.gif"/>', ["A", "Tip", "Map"]),
    ('<p>A <svg xmlns="http://www.w3.org/2000/svg"><text>Sign</text></svg></p>', ["A", "Sign"]),
    ("<p>Go</p><script>no()</script><style>p {}</style>", ["Go"]),
]


@pytest.mark.parametrize(("markup", "expected"), CASES, ids=lambda value: str(value)[:40])
def test_units_of_a_page(markup, expected, tmp_path):
    assert sources(write_book(tmp_path, markup)) == expected


def test_a_unit_says_what_its_markers_stand_for(tmp_path):
    (unit,) = read(write_book(tmp_path, "<p>A <em>b</em> &lt;1&gt; c<br/>d</p>")).units
    assert unit.markers == ("em", "#text", "br")


def test_chapters_and_scenes_are_marked(tmp_path):
    markup = "<p>A</p><p>B</p><hr/><p>C</p><p>* * *</p><p>D</p><h2>E</h2><h3>F</h3><p>G</p>"
    opens = [unit.opens for unit in read(write_book(tmp_path, markup)).units]
    assert opens == ["chapter", "", "scene", "scene", "chapter", "", ""]


def test_readings_include_names_glossed_letter_by_letter(tmp_path):
    markup = "<p><ruby>那<rt>な</rt></ruby><ruby><rb>美</rb><rt>み</rt></ruby>さん</p>"
    assert read(write_book(tmp_path, markup)).readings == {"那": "な", "美": "み", "那美": "なみ"}


def test_what_is_left_alone_is_listed_with_its_reason(tmp_path):
    book = read(write_book(tmp_path, f"<p>Let {MATH} be.{NOTE}</p><pre>ls -l</pre>"))
    left = [(item.reason, item.text) for item in book.left_alone if item.reason != "no words"]
    assert left == [("formula", "x"), ("note mark", "1"), ("listing", "ls -l")]


@pytest.fixture
def novel(tmp_path):
    contents = {"text/one.xhtml": "THE STORM", "text/two.xhtml": "Second"}
    files = {
        "nav.xhtml": nav(contents),
        "toc.ncx": ncx(contents),
        "extra.xhtml": page("<p>Extra</p>"),
        "text/two.xhtml": page("<p>Yes.</p><p>Yes.</p>"),
        "text/one.xhtml": page(
            "<h1>The Storm</h1><p>Yes. <b>No.</b></p><table><tr><td>Cell</td></tr></table>"
        ),
        "cover.xhtml": page('<img src="c.gif" alt="Cover"/>'),
    }
    spine = dict.fromkeys(["cover.xhtml", "nav.xhtml", "text/one.xhtml", "text/two.xhtml"], "")
    return write_book(tmp_path, files, spine=spine, title="Tides")


def test_the_text_comes_first_and_repeated_labels_make_no_unit(novel):
    chapters = ["The Storm", "Yes. <1>No.</1>", "Cell", "Yes.", "Yes."]
    assert sources(novel) == [*chapters, "Extra", "Second", "Cover", "Tides"]


def test_keys_are_unique_and_do_not_depend_on_the_chosen_files(novel):
    keys = [unit.key for unit in read(novel).units]
    some = [unit.key for unit in read(novel, Selection(only_files=("two.xhtml",))).units]
    assert len(set(keys)) == len(keys)
    assert some == keys[3:5]


def test_an_excluded_chapter_and_its_labels_are_not_sent(novel):
    book = read(novel, Selection(exclude_files=("text/two.xhtml",)))
    assert not {"Yes.", "Second"} & {unit.source for unit in book.units}
    assert [(chapter.title, chapter.chosen) for chapter in book.chapters[1:3]] == [
        ("THE STORM", True),
        ("Second", False),
    ]


def test_an_excluded_tag_is_an_atom_or_a_block_left_alone(novel):
    assert sources(novel, exclude_tags=("B", "table"))[:3] == ["The Storm", "Yes. <1/>", "Yes."]


def test_a_selection_that_leaves_nothing_is_refused(novel):
    with pytest.raises(InputError, match="leave no text"):
        sources(novel, exclude_tags=("body",))


@pytest.mark.parametrize("name", ["OPS/text/a b.xhtml", "text/a%20b.xhtml", " a b.xhtml", "text\\a b.xhtml"])
def test_a_file_is_named_by_path_href_or_bare_name(name):
    assert choose_members(["OPS/text/a b.xhtml", "OPS/text/aa b.xhtml"], [name]) == {"OPS/text/a b.xhtml"}


def test_a_name_that_matches_nothing_is_an_error():
    with pytest.raises(InputError, match=r"'c\.xhtml'"):
        choose_members(["a.xhtml"], ["a.xhtml", "c.xhtml"])
