"""Chapters, series and an edition's metadata."""

import hashlib
import zipfile
from itertools import cycle

import pytest

from tests.epubs import epubcheck_errors
from tests.formats.making import GIF, build, contents, nav, ncx, package, page, tree, write_book
from tests.formats.test_files import ENCRYPTION
from translate.errors import BookError, InputError
from translate.formats import books_in, read

STORY = "<p>The rain went on all through the night.</p>" * 80
FONT = bytes(range(256)) * 6
UUID = "urn:uuid:0f1e2d3c-4b5a-4968-8776-a5b4c3d2e1f0"


@pytest.fixture
def novel(tmp_path):
    bodies = {
        "rights": "<p>All rights reserved.</p>",
        "a": f"<h1>Ebb</h1>{STORY}",
        "a2": STORY,
        "b": f"<h1>Flood</h1>{STORY}",
    }
    files = {f"{name}.xhtml": page(markup, title="Tides") for name, markup in bodies.items()}
    return read(
        write_book(
            tmp_path, files | {"nav.xhtml": nav({"a.xhtml": "Ebb", "b.xhtml": "Flood"})}, title="Tides"
        )
    )


def test_chapters_are_counted_from_the_story_and_never_named_for_the_book(novel):
    assert [(chapter.number, chapter.title) for chapter in novel.chapters[:4]] == [
        (0, "All rights reserved."),
        (1, "Ebb"),
        (1, "The rain went on all through the night."),
        (2, "Flood"),
    ]
    assert {unit.member for unit in novel.units_in(chapters="0, 1")} == {
        "OPS/rights.xhtml",
        "OPS/a.xhtml",
        "OPS/a2.xhtml",
    }
    assert {unit.member for unit in novel.units_in(chapters="2-50")} == {"OPS/b.xhtml"}


@pytest.mark.parametrize(
    ("ranges", "cause"), [("3", "no chapter 3"), ("2-1", "no chapter"), ("one", "such as 1-50")]
)
def test_a_wrong_range_of_chapters_is_named(novel, ranges, cause):
    with pytest.raises(InputError, match=cause):
        novel.units_in(chapters=ranges)


def test_a_sample_is_a_page_of_the_story(novel):
    assert novel.sample()[0].source == "Ebb"
    assert 2000 < sum(len(unit.source) for unit in novel.sample()) < 3000


def test_a_folder_is_a_series_in_natural_order_without_its_editions(tmp_path):
    for name in (
        "v10.txt",
        "v2.epub",
        "v2_bilingual.epub",
        "v2_zh-hans.epub",
        "v2.fr.seamline.db",
        "README.md",
    ):
        (tmp_path / name).touch()
    (tmp_path / "v1" / "META-INF").mkdir(parents=True)
    (tmp_path / "v1" / "META-INF" / "container.xml").touch()
    assert [path.name for path in books_in(tmp_path)] == ["v1", "v2.epub", "v10.txt"]
    assert books_in(tmp_path / "v1") == [tmp_path / "v1"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.gif", GIF, "no format that Seamline reads.*GIF"),
        ("a.epub", b"%PDF-1.7\n", r"not an EPUB.*end its name in \.pdf"),
        ("a.rtf", rb"{\rtf1 Sea}", "RTF"),
        ("a.log", b"The sea was calm.", "seems to be text"),
    ],
)
def test_a_file_in_another_format_is_told_what_it_seems_to_be(name, data, cause, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BookError, match=cause):
        read(tmp_path / name)


def masked(font, key, length):
    return bytes(a ^ b for a, b in zip(font[:length], cycle(key))) + font[length:]


def idpf(font, identifier):
    return masked(font, hashlib.sha1(identifier.encode()).digest(), 1040)


def published(folder, identifier, method="http://www.idpf.org/2008/embedding", font=None):
    files = {
        "cover.xhtml": page('<img src="c.gif" alt=""/>'),
        "a.xhtml": page("<p>Sea</p>"),
        "nav.xhtml": nav({"a.xhtml": "Sea"}),
        "toc.ncx": ncx({"a.xhtml": "Sea"}, "The Tides").replace("test-book", identifier),
        "c.gif": GIF,
        "f.otf": font or idpf(FONT, identifier),
    }
    metadata = (
        "<dc:identifier>978-0-306-40615-7</dc:identifier>"
        '<meta refines="#t" property="file-as">Tides, The</meta>'
        '<meta name="calibre:title_sort" content="Tides, The"/>'
    )
    listing = package(
        files, title="The Tides", metadata=metadata, items={"c.gif": 'properties="cover-image"'}
    )
    more = {
        "OPS/book.opf": listing.replace("test-book", identifier).replace("<dc:title", '<dc:title id="t"'),
        "META-INF/encryption.xml": ENCRYPTION.format(method, "OPS/f.otf"),
    }
    return write_book(folder, files, more=more)


def test_the_sources_isbn_and_sort_title_do_not_pass_for_the_translations(tmp_path):
    output = build(published(tmp_path, "urn:isbn:9781234567897"), bilingual=False)
    listing = tree(output, "book.opf")
    (identifier,) = listing.xpath("//identifier/text()")
    assert identifier.startswith("urn:uuid:")
    assert listing.xpath("//source/text()") == ["urn:isbn:9781234567897", "978-0-306-40615-7"]
    assert b"Tides, The" not in contents(output)["OPS/book.opf"]
    assert tree(output, "toc.ncx").xpath("//meta/@content") == [identifier]
    assert idpf(contents(output)["OPS/f.otf"], identifier) == FONT


def test_an_edition_takes_the_metadata_that_it_is_given(tmp_path):
    font = masked(FONT, bytes.fromhex(UUID[9:].replace("-", "")), 1024)
    source = published(tmp_path, UUID, "http://ns.adobe.com/pdf/enc#RC", font)
    (tmp_path / "new.jpg").write_bytes(GIF + b"\0")
    given = {"title": "Les <marées>", "translator": "A & B", "identifier": "isbn:1", "credit": ""}
    output = build(source, cover=tmp_path / "new.jpg", **given)
    listing, members = tree(output, "book.opf"), contents(output)
    assert listing.xpath("//identifier/text() | //title/text() | //contributor/text()") == [
        "isbn:1",
        "Les <marées>",
        "A & B",
    ]
    assert listing.xpath("//item[@properties='cover-image']/@href") == ["seamline-cover.gif"]
    assert tree(output, "cover.xhtml").xpath("//img/@src") == ["seamline-cover.gif"]
    assert idpf(members["OPS/f.otf"], "isbn:1") == FONT
    assert b"idpf.org/2008/embedding" in members["META-INF/encryption.xml"]
    assert len(zipfile.ZipFile(output).namelist()) == len(members)
    assert not epubcheck_errors(output) - epubcheck_errors(source)


def test_a_cover_that_is_no_picture_is_refused(tmp_path):
    source = write_book(tmp_path, "<p>Sea</p>")
    with pytest.raises(InputError, match="`cover` must be"):
        build(source, cover=source)
