"""For each format, a way to make a small book and a way to open one that shares no code with the product."""

import html
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import docx
import lxml.etree
import lxml.html
import pysubs2
import pytest
from markdown_it import MarkdownIt
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

from tests import epubs
from tests.formats.making import contents


@dataclass(frozen=True)
class Sample:
    make: Callable[[Path, list[list[str]]], object]
    """Writes chapters of plain paragraphs. A word between stars gets emphasis, if the format has any."""
    text_of: Callable[[Path], str] | None = None
    """What a reader sees. It raises if the file would not open."""
    substance: Callable[[Path], object] = Path.read_bytes
    """What must be the same after a file is read and written with no translation."""


def emphasised(text, opening, closing):
    return "".join(f"{opening}{part}{closing}" if n % 2 else part for n, part in enumerate(text.split("*")))


def html_of(paragraphs):
    return "".join(f"<p>{emphasised(text, '<em>', '</em>')}</p>" for text in paragraphs)


def make_epub(path, chapters):
    epubs.make_epub(path, {f"c{n}.xhtml": html_of(texts) for n, texts in enumerate(chapters)})


def epub_text(path):
    epubs.inventory(path)
    return "\n".join(epubs.paragraphs(path))


def make_txt(path, chapters):
    parts = [text for n, texts in enumerate(chapters, 1) for text in (f"Chapter {n}", *texts)]
    path.write_text("\n\n".join(parts).replace("*", "") + "\n", encoding="utf-8")


def make_markdown(path, chapters):
    parts = [text for n, texts in enumerate(chapters, 1) for text in (f"# Chapter {n}", *texts)]
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def markdown_text(path):
    return lxml.html.fromstring(MarkdownIt().enable("table").render(utf8(path))).text_content()


def make_html(path, chapters):
    body = "".join(f"<h2>Chapter {n}</h2>{html_of(texts)}" for n, texts in enumerate(chapters, 1))
    path.write_text(f"<!doctype html><title>Tides</title>{body}", encoding="utf-8")


def html_text(path):
    page = lxml.html.document_fromstring(path.read_bytes())
    lxml.etree.strip_elements(page, "script", "style", with_tail=False)
    return page.text_content()


def make_subtitles(path, chapters):
    texts = [emphasised(text, "<i>", "</i>") for texts in chapters for text in texts]
    cues = [
        f"{n}\n00:00:{2 * n:02},000 --> 00:00:{2 * n + 1:02},500\n{text}\n" for n, text in enumerate(texts, 1)
    ]
    text = "\n".join(cues)
    path.write_text(
        "WEBVTT\n\n" + text.replace(",", ".") if path.suffix == ".vtt" else text, encoding="utf-8"
    )


def subtitle_text(path):
    cues = pysubs2.load(path, keep_html_tags=True, keep_unknown_html_tags=True)
    assert [cue.start for cue in cues] == [2000, 4000, 6000, 8000, 10000]
    if path.suffix == ".vtt":
        return html.unescape(re.sub(r"<[^>]*>", "", utf8(path)))
    shown = (re.sub(r"</?[a-z]+>|\{\\.*?\}", "", cue.text).replace("\\N", " ") for cue in cues)
    return " ".join(shown).replace("\u2060", "")


def make_docx(path, chapters):
    document = docx.Document()
    for number, texts in enumerate(chapters, 1):
        document.add_heading(f"Chapter {number}", 1)
        for text in texts:
            paragraph = document.add_paragraph()
            for at, part in enumerate(text.split("*")):
                paragraph.add_run(part).italic = bool(at % 2)
    document.save(path)


def docx_text(path):
    return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)


def make_pdf(path, chapters):
    body, heading = ParagraphStyle("body", spaceAfter=8), ParagraphStyle("heading", fontSize=18, leading=30)
    story = []
    for number, texts in enumerate(chapters, 1):
        story += [Paragraph(f"Chapter {number}", heading)]
        story += [*(Paragraph(emphasised(text, "<i>", "</i>"), body) for text in texts), PageBreak()]
    SimpleDocTemplate(str(path)).build(story)


def make_fb2(path, chapters):
    if not shutil.which("ebook-convert"):
        pytest.skip("Calibre is not installed")
    sections = "".join(
        f"<section><title><p>Chapter {n}</p></title>{html_of(texts).replace('em>', 'emphasis>')}</section>"
        for n, texts in enumerate(chapters, 1)
    )
    path.write_text(
        '<?xml version="1.0" encoding="utf-8"?>'
        '<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0">'
        "<description><title-info><book-title>Tides</book-title><lang>en</lang></title-info></description>"
        f"<body>{sections}</body></FictionBook>",
        encoding="utf-8",
    )


def utf8(path):
    return path.read_text(encoding="utf-8")


SAMPLES = {
    ".epub": Sample(make_epub, epub_text, contents),
    ".txt": Sample(make_txt, utf8),
    ".md": Sample(make_markdown, markdown_text),
    ".html": Sample(make_html, html_text),
    ".srt": Sample(make_subtitles, subtitle_text),
    ".vtt": Sample(make_subtitles, subtitle_text),
    ".docx": Sample(make_docx, docx_text, contents),
    ".pdf": Sample(make_pdf),
    ".fb2": Sample(make_fb2),
}
