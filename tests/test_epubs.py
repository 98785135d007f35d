"""The checks that other tests rely on can fail."""

from tests.epubs import epubcheck_errors, losses, make_epub, paragraphs


def test_every_run_of_text_is_a_paragraph(tmp_path):
    body = "Lead.<div>It <em>rain</em>ed<br/>on <code>x</code>.</div>Tail.<pre>listing</pre>"
    book = make_epub(tmp_path / "book.epub", {"a.xhtml": body})
    assert paragraphs(book) == ["Lead.", "It rained on x.", "Tail.", "listing"]
    assert paragraphs(book, prose_only=True) == ["Lead.", "It rained on .", "Tail."]


def test_lost_ids_links_and_images_are_named(tmp_path):
    before = make_epub(tmp_path / "before.epub", {"a.xhtml": '<a id="r" href="#r"><img src="m.png"/></a>'})
    after = make_epub(tmp_path / "after.epub", {"a.xhtml": '<p id="new"/>'})
    assert losses(before, before) == []
    assert [lost[1:] for lost in losses(before, after)] == [
        ("ids", "r"),
        ("links", "#r"),
        ("images", "m.png"),
    ]


def test_epubcheck_errors_are_counted_by_id(tmp_path):
    book = make_epub(tmp_path / "book.epub", {"a.xhtml": '<p><a href="#a">A</a> <a href="#b">B</a></p>'})
    assert epubcheck_errors(book) == {"RSC-012": 2}
