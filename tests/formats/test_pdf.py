"""PDFs as a typesetter makes them, and the formats that Calibre reads."""

import io
import shutil
import subprocess

import pytest
from PIL import Image
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BalancedColumns, PageBreak, Paragraph, SimpleDocTemplate

from tests.epubs import epubcheck_errors, make_epub
from tests.formats.making import build, contents, cyrillic, sources
from tests.formats.oddities import LETTER
from translate.errors import BookError
from translate.formats import read

PROSE = [f"{text[:-1]}, on day {day}." for day in range(6) for text in LETTER]


def picture(kind):
    file = io.BytesIO()
    Image.new("RGB", (40, 40), "teal").save(file, kind)
    return ImageReader(io.BytesIO(file.getvalue()))


def with_furniture(canvas, _):
    canvas.setFont("Helvetica", 10)
    canvas.drawString(80, 260, "Tides" if canvas.getPageNumber() % 2 else "E. Voss")
    canvas.drawString(170, 30, f"- {canvas.getPageNumber()} -")


@pytest.mark.parametrize(
    "style", [{"firstLineIndent": 14}, {"firstLineIndent": 14, "alignment": 4}, {"spaceAfter": 6}]
)
def test_paragraphs_are_whole_across_pages_without_heads_and_numbers(style, tmp_path):
    body, heading = ParagraphStyle("body", **style), ParagraphStyle("heading", fontSize=16, leading=28)
    story = []
    for title in ("Ebb", "Flood"):
        story += [Paragraph(title, heading), *(Paragraph(text, body) for text in PROSE), PageBreak()]
    pages = SimpleDocTemplate(str(tmp_path / "a.pdf"), pagesize=(380, 290))
    pages.build(story, onFirstPage=with_furniture, onLaterPages=with_furniture)
    document = read(tmp_path / "a.pdf")
    assert [unit.source for unit in document.units] == ["Ebb", *PROSE, "Flood", *PROSE]
    assert [chapter.title for chapter in document.chapters] == ["Ebb", "Flood"]
    assert document.warnings == []


def test_the_outline_hyphens_notes_and_pictures_come_through(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    pages = [
        ["Ebb", "He would not stand down before the re-", "pairs were done, and so the whole of the"],
        ["town waited.", "Flood", "Then the water came back."],
    ]
    for lines, title, kind in zip(pages, ("Ebb", "Flood"), ("PNG", "JPEG"), strict=True):
        canvas.bookmarkPage(title)
        canvas.addOutlineEntry(title, title)
        for at, line in enumerate(lines):
            canvas.drawString(72, 700 - 14 * at, line)
        canvas.drawImage(picture(kind), 72, 400, 100, 100)
        canvas.setFontSize(8)
        canvas.drawString(72, 100, f"A note on the {title}.")
        canvas.showPage()
    canvas.save()
    assert sources(tmp_path / "a.pdf") == [
        "Ebb",
        "He would not stand down before the repairs were done, and so the whole of the town waited.",
        "A note on the Ebb.",
        "Flood",
        "Then the water came back.",
        "A note on the Flood.",
    ]
    output = build(tmp_path / "a.pdf", cyrillic, "ru")
    assert not epubcheck_errors(output)
    for name in ("picture-1-1.png", "picture-2-1.jpg"):
        assert Image.open(io.BytesIO(contents(output)[name])).convert("RGB").getpixel((9, 9))[0] < 9


def test_columns_get_a_warning(tmp_path):
    columns = BalancedColumns([Paragraph(text) for text in PROSE])
    SimpleDocTemplate(str(tmp_path / "a.pdf")).build([columns])
    assert "columns" in read(tmp_path / "a.pdf").warnings[0]


@pytest.mark.parametrize(("password", "cause"), [(None, "OCR"), ("secret", "password")])
def test_a_scan_and_a_locked_file_are_refused(password, cause, tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"), encrypt=password)
    canvas.drawImage(picture("JPEG"), 0, 0, 500, 800)
    canvas.save()
    with pytest.raises(BookError, match=cause):
        read(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("script", "cause"),
    [(None, "Install Calibre"), ("echo 'calibre.ebooks.DRMError: a.mobi' >&2; exit 1", "protected by DRM")],
)
def test_a_kindle_book_needs_calibre_and_no_drm(script, cause, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    if script:
        (tmp_path / "ebook-convert").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "ebook-convert").chmod(0o755)
    (tmp_path / "a.mobi").write_bytes(b"BOOKMOBI")
    with pytest.raises(BookError, match=cause):
        read(tmp_path / "a.mobi")


@pytest.mark.skipif(not shutil.which("ebook-convert"), reason="Calibre is not installed")
def test_a_kindle_book_makes_the_same_valid_epub_every_time(tmp_path):
    page = f'<section epub:type="chapter"><h1>Ebb</h1><p>{LETTER[0]}</p></section>'
    source = tmp_path / "a.azw3"
    command = ["ebook-convert", make_epub(tmp_path / "a.epub", {"a.xhtml": page}), source]
    subprocess.run(command, check=True, capture_output=True)
    assert LETTER[0] in sources(source)
    first, again = (
        build(path, cyrillic, "ru") for path in (source, shutil.copy(source, tmp_path / "b.azw3"))
    )
    assert first.read_bytes() == again.read_bytes()
    assert not epubcheck_errors(first)
