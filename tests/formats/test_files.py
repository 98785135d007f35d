"""Books as they really come, books that must be refused, and the writing of the output."""

import re
import unicodedata
import zipfile

import pytest

from tests.formats.making import (
    GIF,
    XHTML_11,
    body,
    build,
    contents,
    members_of,
    ncx,
    package,
    page,
    sources,
    tree,
    write_book,
    write_zip,
)
from translate.errors import BookError, InputError
from translate.formats import Edition, limits, read, source_language
from translate.formats.output import replacing
from translate.languages import find_language

FRENCH = Edition(find_language("fr"))
PLAIN = {"a.xhtml": page("<p>Sea</p>")}
ENCRYPTION = """<encryption xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<EncryptedData xmlns="http://www.w3.org/2001/04/xmlenc#"><EncryptionMethod Algorithm="{}"/>
<CipherData><CipherReference URI="{}"/></CipherData></EncryptedData></encryption>"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (page('<p title="&eacute;t&eacute;">A&nbsp;b</p>', doctype=XHTML_11), ["A\xa0b", "été"]),
        (page("<p>A&lbrace;b&unknown;</p>", doctype=XHTML_11), ["A{b&unknown;"]),
        (page("<p>Été&nbsp;“chaud” &mdash; 港</p>"), ["Été\xa0“chaud” — 港"]),
        (page("<p>A &ship;</p>", doctype='<!DOCTYPE html [<!ENTITY ship "sloop">]>'), ["A sloop"]),
        (page("<p>One<br>two<p>R&D, a < b, ?x&copy=2</b>"), ["One<1/>two", "R&D, a < b, ?x&copy=2"]),
        (
            page("<ul><li>A<li>B <i>c</ul><p><b>D <i>e</b> f</i></p>"),
            ["A", "B <1>c</1>", "<1>D <2>e</2></1> f"],
        ),
        (page("<p>A\x0bb &#0;&#12;c<![CDATA[ <d> ]]><!-- e -- f --></p>"), ["A b \ufffd c <d>"]),
        ("\n " + page("<p>A</p>") + "Stray", ["A", "Stray"]),
        ("<HTML><TITLE>Name</TITLE><BODY><P CLASS=a hidden><o:p>Word</o:p></BODY></HTML>", ["Word", "Name"]),
        (page('<p class="a>One</p><p class="b">Two</p>'), ["One", "Two"]),
        ("Only text.<br>", ["Only text."]),
        (page('<script>if (a<b) c("<p>x")</script><p>A<br></p>'), ["A"]),
    ],
    ids=range(12),
)
def test_loose_markup_is_read_whole_and_written_well_formed(text, expected, tmp_path):
    source = write_book(tmp_path, {"a.xhtml": text})
    assert sources(source) == expected
    assert tree(build(source, lambda text: f"{text} fin", bilingual=False)).xpath("//body//text()")


def test_repair_keeps_the_case_of_svg(tmp_path):
    source = write_book(tmp_path, '<p>A<br>b</p><svg viewBox="0 0 1 1"><linearGradient/></svg>')
    assert 'viewBox="0 0 1 1"><linearGradient/>' in body(build(source))


@pytest.mark.parametrize("loose", ["", "<br>&nbsp;"])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("GBK", "他走了，她留下了。"),
        ("Shift_JIS", "港へ行く。"),
        ("ISO-8859-1", "Un été à Nîmes."),
        ("windows-1251", "Он ушёл домой."),
        ("UTF-16", "Été 港."),
        ("UTF-8", "Été 港."),
    ],
)
def test_a_declared_encoding_gives_the_same_result(encoding, text, loose, tmp_path):
    markup = page(f"<p>{text}</p>{loose}", head='<meta charset="utf-8"/>').replace("utf-8", encoding)
    source = write_book(tmp_path, {"a.xhtml": markup.encode(encoding)})
    root = tree(build(source, {text: "Mer"}))
    assert root.xpath("//p/text() | //@charset") == ["utf-8", text, "Mer"]


def test_a_name_zipped_without_the_utf8_flag(tmp_path):
    members = members_of({"été.xhtml": page("<p>Sea</p>")})
    members["OPS/XXtXX.xhtml"] = members.pop("OPS/été.xhtml")
    source = write_zip(tmp_path / "book.epub", members)
    source.write_bytes(source.read_bytes().replace(b"XXtXX", "été".encode()))
    assert body(build(source, bilingual=False), "été.xhtml") == "<p>SEA</p>"


@pytest.mark.parametrize(
    "stored", [unicodedata.normalize("NFD", "é b.xhtml"), "É B.xhtml", "%C3%A9%20b.xhtml"]
)
def test_a_name_stored_in_another_form(stored, tmp_path):
    members = members_of({"é b.xhtml": page("<p>Sea</p>")})
    members[f"OPS/{stored}"] = members.pop("OPS/é b.xhtml")
    assert sources(write_zip(tmp_path / "book.epub", members)) == ["Sea"]


def test_an_untidy_package_is_a_warning_at_most(tmp_path):
    source = write_book(
        tmp_path,
        PLAIN | {"empty.xhtml": "", "toc.ncx": ncx({"a.xhtml": "Fox & Sons"})},
        language="unknown",
        metadata="<?pi?><dc:title/><x:y>z</x:y>",
        manifest='<item id="gone" href="gone.xhtml" media-type="application/xhtml+xml"/><item id="bare"/>'
        '<item id="far" href="https://example.org/a.mp3" media-type="audio/mpeg"/>',
        in_spine='<!-- note --><itemref idref="gone"/><itemref idref="nowhere"/><itemref idref="i0"/>',
    )
    book = read(source)
    assert [unit.source for unit in book.units] == ["Sea", "Fox & Sons"]
    assert (book.language, book.warnings) == (
        None,
        ["OPS/gone.xhtml is listed in the book but missing from it."],
    )
    assert tree(build(source), "toc.ncx").findtext(".//navLabel/text") == "Fox & Sons / FOX & SONS"


def test_many_missing_files_are_counted_and_a_section_of_a_page_is_not_one(tmp_path):
    hrefs = ["a.xhtml#part", *(f"gone{n}.xhtml" for n in range(40))]
    items = (
        f'<item id="x{n}" href="{href}" media-type="application/xhtml+xml"/>' for n, href in enumerate(hrefs)
    )
    book = read(write_book(tmp_path, PLAIN, manifest="".join(items)))
    assert book.warnings[0].startswith("OPS/gone0.xhtml")
    assert book.warnings[5:] == ["Further files that are listed but missing: 35."]


def test_a_book_with_no_metadata_gains_a_language(tmp_path):
    bare = re.sub("<metadata.*</metadata>", "<metadata/>", package(PLAIN))
    source = write_book(tmp_path, PLAIN, more={"OPS/book.opf": bare})
    assert read(source).title == "book"
    assert tree(build(source), "book.opf").findtext(".//language") == "fr"


def test_a_folder_and_a_zipped_folder_give_the_same_book(tmp_path):
    source = write_book(tmp_path, PLAIN)
    zipfile.ZipFile(source).extractall(tmp_path / "folder.epub")
    wrapped = write_zip(
        tmp_path / "wrapped.epub", {f"book/{name}": data for name, data in contents(source).items()}
    )
    assert contents(build(tmp_path / "folder.epub")) == contents(build(wrapped)) == contents(build(source))


def test_a_folder_may_not_link_outside_itself(tmp_path):
    zipfile.ZipFile(write_book(tmp_path, PLAIN)).extractall(tmp_path / "folder")
    (tmp_path / "folder" / "link").symlink_to(tmp_path / "book.epub")
    with pytest.raises(BookError, match="outside the book"):
        read(tmp_path / "folder")


def test_obfuscated_fonts_are_not_drm(tmp_path):
    more = {"META-INF/encryption.xml": ENCRYPTION.format("http://www.idpf.org/2008/embedding", "OPS/f.otf")}
    assert sources(write_book(tmp_path, PLAIN | {"f.otf": b"\1"}, more=more)) == ["Sea"]


def test_a_comic_has_its_labels_translated(tmp_path):
    files = {"p.gif": GIF, "toc.ncx": ncx({"p.gif": "Cover"})}
    book = read(write_book(tmp_path, files, spine={"p.gif": ""}, title="Wind"))
    assert [unit.source for unit in book.units] == ["Cover", "Wind"]
    assert "only pictures" in book.warnings[0]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"META-INF/encryption.xml": ENCRYPTION.format("aes128-cbc", "OPS/a.xhtml")}, "DRM"),
        ({"OPS/a.xhtml": page('<img src="p.gif" alt="Page"/>', title="Scan")}, "only pictures"),
        ({"OPS/a.xhtml": page("<pre>Sea</pre>")}, "left alone .listing"),
        ({"META-INF/container.xml": "<container/>"}, "package file"),
        ({"OPS/book.opf": "<package/>"}, "no metadata"),
        ({"../evil": ""}, "out of the archive"),
        ({"/etc/evil": ""}, "out of the archive"),
        ({"OPS/a.xhtml": page("<b>" * 300 + "Sea" + "</b>" * 300)}, "deeper than the limit"),
        ({"OPS/a.xhtml": page("<i/>" * limits.PAGE_TAGS)}, "1,000,000 tags"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_book_that_cannot_be_translated_names_the_cause(more, cause, tmp_path):
    with pytest.raises(BookError, match=cause):
        read(write_book(tmp_path, PLAIN, more=more))


def test_nesting_up_to_the_limit_is_translated(tmp_path):
    source = write_book(
        tmp_path, "<p>" + "<b>a " * 250 + "</b>" * 250 + "</p>" + "<div>b" * 250 + "</div>" * 250
    )
    assert tree(build(source, bilingual=False)).xpath("string(//body)") == "A " * 250 + "B" * 250


@pytest.mark.parametrize("limit", ["MEMBERS", "UNPACKED_BYTES", "ALL_PAGES_BYTES", "PAGE_BYTES"])
def test_a_book_past_a_limit_is_refused(limit, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(BookError, match="the limit of"):
        read(write_book(tmp_path, PLAIN))


def test_a_packing_method_outside_epub_is_refused(tmp_path):
    source = write_book(tmp_path, PLAIN)
    with zipfile.ZipFile(source, "a", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("OPS/p.gif", GIF)
    with pytest.raises(BookError, match="does not allow"):
        read(source)


def test_what_is_no_epub_is_refused(tmp_path):
    (tmp_path / "text.epub").write_text("Sea")
    write_zip(tmp_path / "other.zip", {"a.txt": "Sea"})
    causes = {
        "text.epub": "not a zip",
        "other.zip": "not an EPUB",
        "none": "No such file",
        ".": "is a folder",
    }
    for name, cause in causes.items():
        with pytest.raises(BookError, match=cause):
            read(tmp_path / name)


@pytest.mark.parametrize(
    "subset",
    [
        '<!ENTITY x SYSTEM "{secret}">',
        '<!ENTITY % outside SYSTEM "{dtd}"> %outside;',
        '<!ENTITY e0 "SECRET">'
        + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
        + '<!ENTITY x "&e9;">',
    ],
    ids=["file", "parameter", "expansion"],
)
def test_no_entity_brings_in_a_file_or_a_flood(subset, tmp_path):
    (tmp_path / "secret").write_text("SECRET")
    (tmp_path / "dtd").write_text('<!ENTITY x "SECRET">')
    uris = {name: (tmp_path / name).as_uri() for name in ("secret", "dtd")}
    doctype = f'<!DOCTYPE html SYSTEM "{uris["dtd"]}" [{subset.format(**uris)}]>'
    assert sources(write_book(tmp_path, {"a.xhtml": page("<p>A &x;</p>", doctype=doctype)})) == ["A &x;"]


def test_building_twice_gives_the_same_bytes_with_the_mimetype_first(tmp_path):
    source = write_book(tmp_path, PLAIN)
    first = build(source).read_bytes()
    assert build(source).read_bytes() == first
    assert first[30:58] == b"mimetypeapplication/epub+zip"


@pytest.mark.parametrize(
    ("output", "cause"), [("book.epub", "source book"), ("none/out.epub", "No such file"), (".", "a folder")]
)
def test_an_output_that_cannot_be_written_is_found_by_the_trial(output, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read(write_book(tmp_path, PLAIN)).try_writing(FRENCH, tmp_path / output)


def test_a_trial_leaves_nothing_behind(tmp_path):
    source = write_book(tmp_path, PLAIN)
    read(source).try_writing(FRENCH, tmp_path / "out.epub")
    assert list(tmp_path.iterdir()) == [source]


def test_a_damaged_picture_fails_the_trial_and_spares_the_old_output(tmp_path):
    source = write_book(tmp_path, PLAIN)
    with zipfile.ZipFile(source, "a") as archive:
        archive.writestr("OPS/p.gif", GIF)
    source.write_bytes(source.read_bytes().replace(b"GIF89a", b"GIF00a"))
    book, output = read(source), tmp_path / "out.epub"
    output.write_text("old")
    with pytest.raises(BookError, match=r"p\.gif"):
        book.try_writing(FRENCH, output)
    with pytest.raises(BookError, match=r"p\.gif"):
        book.write({book.units[0].key: "Mer"}, FRENCH, output)
    assert output.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [source, output]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_spine_page_of_unknown_type_is_translated_or_named(encoding, tmp_path):
    pages = {"b.xhtm": page("<p>Sky</p>").replace("utf-8", encoding).encode(encoding), "c.bin": b"%PDF <p>"}
    source = write_book(
        tmp_path,
        PLAIN,
        more={f"OPS/{name}": data for name, data in pages.items()},
        manifest="".join(
            f'<item id="{n[0]}" href="{n}" media-type="application/octet-stream"/>' for n in pages
        ),
        in_spine='<itemref idref="b"/><itemref idref="c"/>',
    )
    assert body(build(source, bilingual=False), "b.xhtm") == "<p>SKY</p>"
    assert [warning.split()[0] for warning in read(source).warnings] == ["OPS/c.bin"]


def test_a_draft_left_by_a_kill_is_cleared_and_one_being_written_is_not(tmp_path):
    source = write_book(tmp_path, PLAIN)
    (tmp_path / f".seamline-{'0' * 32}.part").write_text("cut short")
    with replacing(tmp_path / "other.epub", source) as file:
        output = build(source)
        file.write(b"whole")
    assert set(tmp_path.iterdir()) == {source, output, tmp_path / "other.epub"}


ENGLISH = "The keeper put out the lamp and went down to the boats, where nobody was waiting for him."


@pytest.mark.parametrize(
    ("tag", "text", "expected", "warns"),
    [
        ("zh-CN", "灯台守は何も言わずに、港へ下りていった。", "ja", True),
        ("de", ENGLISH, "en", True),
        (
            "en",
            "Le gardien éteignit la lampe et descendit vers les bateaux, où personne ne l'attendait.",
            "fr",
            True,
        ),
        ("zh", "燈塔看守人沒有說話，轉身走向碼頭。", "zh-Hant", True),
        ("zh-TW", "灯塔看守人没有说话，转身走向码头。", "zh-Hans", True),
        ("zh-TW", "燈塔看守人沒有說話，轉身走向碼頭。", "zh-TW", False),
        ("en-GB", ENGLISH, "en-GB", False),
        (
            "ms",
            "Penjaga itu mematikan lampu dan turun ke perahu, tetapi tidak ada yang menunggunya.",
            "ms",
            False,
        ),
        ("de", "Hotel Central", "de", False),
        ("enm", ENGLISH, "enm", False),
        ("und", ENGLISH, "en", False),
    ],
)
def test_the_text_overrules_a_tag_that_it_plainly_contradicts(tag, text, expected, warns, tmp_path):
    document = read(write_book(tmp_path, f"<p>{text}</p>", language=tag))
    language, warnings = source_language(document, "auto")
    assert (language.tag, bool(warnings)) == (expected, warns)
    assert source_language(document, "Italian") == (find_language("it"), [])


def test_a_long_foreign_licence_does_not_overrule_the_tag(tmp_path):
    german = "<p>Er löschte die Lampe und ging hinunter.</p>" * 60
    document = read(write_book(tmp_path, german + f"<p>{ENGLISH * 3}</p>" * 40, language="de"))
    assert source_language(document) == (find_language("de"), [])
