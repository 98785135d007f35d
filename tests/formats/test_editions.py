"""What the two editions look like."""

import pytest

from tests.formats import oddities
from tests.formats.making import MATH, TRANSLATED, body, build, contents, nav, ncx, page, tree, write_book
from translate.errors import InputError
from translate.formats import Edition, Selection
from translate.languages import find_language

NOTE = '<a id="r1" href="#r1"><sup>1</sup></a>'
PICTURE = '<img src="m.gif" alt=""/>'
DOOR = f'<p>See {PICTURE} the <i>red</i> <a id="d" href="#d">door</a>.</p>'


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<p id="a">So <em id="b">it</em></p>', '<p id="a">So <em id="b">it</em></p><p T>SO <em>IT</em></p>'),
        (f"<p>A{NOTE} b {PICTURE}</p>", f"<p>A{NOTE} b {PICTURE}</p><p T>A B </p>"),
        ("<ol><li>One<ol></ol></li></ol>", "<ol><li>One<br/><span T>ONE</span><ol></ol></li></ol>"),
        ("<p>Sea</p>Tail.", "<p>Sea</p><p T>SEA</p>Tail.<div T>TAIL.</div>"),
        ("<h1>Sea</h1>", "<h1>Sea<br/><span T>SEA</span></h1>"),
        ("Lead.<hr/>Tail.", "Lead.<div T>LEAD.</div><hr/>Tail.<div T>TAIL.</div>"),
        ("<p>Sea,<br/>sky</p>", "<p>Sea,<br/>sky</p><p T>SEA,<br/>SKY</p>"),
        ("<p>OK</p><p>no</p>", "<p>OK</p><p>no</p><p T>NO</p>"),
        (
            '<p>A <a href="gone.xhtml">b</a></p>',
            '<p>A <a href="gone.xhtml">b</a></p><p T>A <span>B</span></p>',
        ),
        (
            f"<p>Let {MATH}</p>",
            f"<p>Let {MATH}</p><p T>LET {MATH.replace(' id=' + chr(34) + 'x' + chr(34), '')}</p>",
        ),
        ("<p><ruby>a<rt>b</rt></ruby></p>", "<p><ruby>a<rt>b</rt></ruby></p><p T>A</p>"),
    ],
)
def test_the_translation_follows_its_source(markup, expected, tmp_path):
    assert body(build(write_book(tmp_path, markup))) == expected


@pytest.mark.parametrize(
    ("markup", "reply", "expected"),
    [
        ("<p>A <em>red</em> door</p>", "Porte <1>rouge</1>", "<p>Porte <em>rouge</em></p>"),
        (f"<p><b>Done.</b>{NOTE}</p>", "Fini.", f"<p><b>Fini.</b>{NOTE}</p>"),
        ('<p><span id="w">W</span>inter</p>', "Hiver", '<p><span id="w"></span>Hiver</p>'),
        ("<p><ruby>港<rt>みなと</rt></ruby>へ</p>", "Au port", "<p>Au port</p>"),
        (DOOR, "Porte", f'<p>Porte{PICTURE}<a id="d" href="#d"></a></p>'),
        ("<p>A <i>b</i> <b>c</b></p>", "<1>x<2>y</1>z</2><1>w</1><9/>", "<p><i>x<b>y</b></i>zw</p>"),
        ("<p>A</p>", "R&D <b \x0b<script>\x00", "<p>R&amp;D &lt;b  &lt;script&gt;</p>"),
        ("<p>Type &lt;1&gt;</p>", "<1/> ici", "<p>&lt;1&gt; ici</p>"),
        ("<p>Kept<br/>so</p>", " <1/>\x00 ", "<p>Kept<br/>so</p>"),
        (
            f'<p><a href="#">A</a> b{NOTE} c</p>',
            "<1>x<2/></1>",
            f'<p><a href="#">x</a>{NOTE}</p>',
        ),
    ],
)
def test_any_reply_takes_the_place_of_its_source(markup, reply, expected, tmp_path):
    assert body(build(write_book(tmp_path, markup), lambda _: reply, bilingual=False)) == expected


@pytest.mark.parametrize("bilingual", [True, False])
def test_the_head_is_kept(bilingual, tmp_path):
    head = '<link rel="stylesheet" href="s.css" title="Day"/><meta name="a"/><script src="s.js"></script>'
    doctype = '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "strict.dtd">'
    text = page('<p><a name="n">A</a> b</p>', head=head, doctype=doctype).replace("<body", '<body class="c"')
    built = contents(build(write_book(tmp_path, {"a.xhtml": text}), bilingual=bilingual))[
        "OPS/a.xhtml"
    ].decode()
    for kept in (f"<head><title>1</title>{head}", doctype, '<body class="c">', "xmlns:epub", '<a name="n">'):
        assert kept in built


@pytest.mark.parametrize(
    ("heading", "label", "expected"),
    [
        ("<h1>The <i>Storm</i></h1>", "THE\n STORM.", "L'orage"),
        ('<p class="title">The Storm</p>', "The Storm", "L'orage"),
        (f"<h1>The Storm{NOTE}</h1>", "12. The Storm", "12. L'orage"),
        ("<h1>Part One</h1><h2>The Storm</h2>", "Part One: The Storm", "Partie un L'orage"),
        ("<h1>Part One<br/>The Storm</h1>", "Part One. The Storm", "Partie un L'orage"),
        ("<h1>The <code>rain</code> key</h1>", "The rain key", "La clé rain"),
    ],
)
def test_labels_take_the_translation_of_their_heading(heading, label, expected, tmp_path):
    replies = {
        "The <1>Storm</1>": "L'<1>orage</1>",
        "The Storm": "L'orage",
        "Part One": "Partie un",
        "Part One<1/>The Storm": "Partie un<1/>L'orage",
        "The <1/> key": "La clé <1/>",
    }
    entries = {"a.xhtml": label}
    files = {"a.xhtml": page(heading, title=label), "nav.xhtml": nav(entries), "toc.ncx": ncx(entries)}
    output = build(write_book(tmp_path, files), replies, bilingual=False)
    assert tree(output).findtext(".//title") == expected
    assert tree(output, "nav.xhtml").findtext(".//a[@href='a.xhtml']") == expected
    assert tree(output, "toc.ncx").findtext(".//navLabel/text") == expected


def test_a_label_keeps_its_own_code(tmp_path):
    label = "The <code>rain</code> key"
    files = {"a.xhtml": page(f"<h1>{label}</h1>"), "nav.xhtml": nav({"a.xhtml": label})}
    output = build(write_book(tmp_path, files), {"The <1/> key": "<1/>, la clé"}, bilingual=False)
    assert '<a href="a.xhtml"><code>rain</code>, la clé</a>' in body(output, "nav.xhtml")


def test_bilingual_labels_show_both_languages(tmp_path):
    output = build(oddities.epub3(tmp_path))
    assert tree(output, "nav.xhtml").xpath("string(//li[2]/a)") == "The chart THE CHART"
    assert tree(output, "book.opf").findtext(".//title") == "The Harbour / THE HARBOUR"
    assert tree(output).xpath("//img/@alt")[0] == "A map / A MAP"
    assert tree(output, "chart.svg").xpath(f"//tspan[{TRANSLATED}]/text()") == ["NORTH SHORE", "DEEP WATER"]


def test_unchosen_pages_stay_as_they_are_and_the_contents_follow_the_chosen(tmp_path):
    source = oddities.epub3(tmp_path)
    output = build(source, str.swapcase, selection=Selection(only_files=("a.xhtml",)), bilingual=False)
    assert contents(output)["OPS/index.xhtml"] == contents(source)["OPS/index.xhtml"]
    assert tree(output, "toc.ncx").xpath("//navLabel/text/text()") == ["tHE hARBOUR", "The chart"]


@pytest.mark.parametrize(("bilingual", "languages"), [(True, ["fr", "en"]), (False, ["fr"])])
def test_the_metadata_names_the_language_and_the_model(bilingual, languages, tmp_path):
    package = tree(build(oddities.epub3(tmp_path), bilingual=bilingual, models=("m1", "m2")), "book.opf")
    assert package.xpath("//language/text()") == languages
    assert package.findtext(".//contributor") == "Machine-translated by Seamline with m1, m2"
    assert package.findtext(".//identifier") == "test-book"
    assert package.findtext(".//description").endswith("<p>A COLD TALE.</p>")


def test_a_dictionary_still_declares_its_languages(tmp_path):
    source = write_book(tmp_path, "<p>A b</p>", metadata='<meta property="target-language">en</meta>')
    assert tree(build(source, bilingual=False), "book.opf").xpath("//language/text()") == ["fr", "en"]


def test_each_part_of_a_page_is_tagged_with_the_language_that_it_is_in(tmp_path):
    markup = '<p lang="de">Ja</p><p>Say <i lang="la">ave</i></p><p>Later</p>'
    source = write_book(tmp_path, {"a.xhtml": page(markup, root='lang="en"')})
    root = tree(build(source, {"Ja": "Oui", "Say <1>ave</1>": "Dis <1>ave</1>"}, bilingual=False))
    assert root.xpath("//@lang") == ["fr", "fr", "la", "en"]


def directed(tmp_path, kind):
    turn = 'page-progression-direction="rtl"'
    options = {
        "en": {},
        "ar": {"language": "ar", "turn": turn},
        "vertical": {"language": "ja", "turn": turn},
        "comic": {"turn": turn, "metadata": '<meta property="rendition:layout">pre-paginated</meta>'},
    }[kind]
    files = {
        "a.xhtml": page("<p>Sea</p>", root='dir="rtl"' if kind == "ar" else ""),
        "s.css": "html { -epub-writing-mode: vertical-rl }" if kind == "vertical" else "",
    }
    return write_book(tmp_path, files, **options)


@pytest.mark.parametrize("bilingual", [True, False])
@pytest.mark.parametrize(
    ("kind", "language", "direction", "text", "spine", "mode"),
    [
        ("en", "ar", "auto", "rtl", "rtl", None),
        ("ar", "en", "auto", "ltr", "ltr", None),
        ("vertical", "en", "auto", None, "ltr", "horizontal-tb"),
        ("vertical", "zh-hans", "auto", None, "ltr", "horizontal-tb"),
        ("vertical", "zh-hant", "auto", None, "rtl", None),
        ("vertical", "zh-hant", "ltr", None, "ltr", "horizontal-tb"),
        ("en", "ja", "auto", None, None, None),
        ("en", "ja", "vertical", None, "rtl", "vertical-rl"),
        ("comic", "fr", "auto", None, "rtl", None),
    ],
)
def test_text_and_spine_agree(kind, language, direction, text, spine, mode, bilingual, tmp_path):
    output = build(directed(tmp_path, kind), language=language, direction=direction, bilingual=bilingual)
    css = contents(output).get("OPS/seamline.css", b"").decode()
    assert tree(output).get("dir") == text
    assert tree(output, "book.opf").find("spine").get("page-progression-direction") == spine
    assert f" writing-mode: {mode}" in css if mode else "writing-mode" not in css


def test_in_a_bilingual_page_each_language_runs_its_own_way(tmp_path):
    root = tree(build(directed(tmp_path, "en"), language="ar"))
    assert [paragraph.get("dir") for paragraph in root.iter("p")] == ["ltr", "rtl"]


def test_style_and_colour_reach_the_stylesheet(tmp_path):
    output = build(
        write_book(tmp_path, "<p>Sea</p>"), style='font-family: "Noto Serif", serif;', color="#1e90ff"
    )
    css = contents(output)["OPS/seamline.css"].decode()
    assert 'font-family: "Noto Serif", serif !important; color: #1e90ff !important' in css
    assert tree(output).xpath("//link/@href") == ["seamline.css"]


@pytest.mark.parametrize(
    "options",
    [
        {"color": "red; } body { display: none"},
        {"color": "#12"},
        {"style": "color: red } p { color: blue"},
        {"style": "color: red /* open"},
        {"style": 'font-family: "open'},
        {"style": "background: url(a.png)"},
        {"style": "italic"},
        {"direction": "up"},
    ],
)
def test_a_style_cannot_break_out_of_its_rule(options):
    with pytest.raises(InputError):
        Edition(find_language("fr"), **options)


def test_a_translated_book_can_be_translated_again(tmp_path):
    twice = build(build(write_book(tmp_path, "<p>Sea</p>")), str.swapcase, "de")
    ids = tree(twice, "book.opf").xpath("//@id")
    assert len(ids) == len(set(ids))
    assert tree(twice).xpath("//link/@href") == ["seamline.css", "seamline-2.css"]
