"""An EPUB made in memory from a book in another format, and read like any other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from translate.formats.archive import archive_of
from translate.formats.document import Document
from translate.formats.epub.metadata import PICTURE_TYPES
from translate.formats.epub.package import CONTAINER
from translate.formats.epub.reading import read_archive
from translate.formats.output import UNWRITABLE
from translate.formats.selection import Selection
from translate.formats.xhtml.markup import DC, EPUB, OPF, XHTML
from translate.formats.xhtml.styling import read_css

_PAGE_CHARACTERS = 150_000
"""A longer chapter goes on in another file, since small readers open a file whole."""
_UNTITLED = "…"
_PACKAGE, _CONTENTS, _STYLE = "book.opf", "contents.xhtml", "book.css"


@dataclass(frozen=True, slots=True)
class Block:
    markup: str
    """Well-formed XHTML."""
    heading: str = ""
    """If it opens a chapter, its words."""


@dataclass(frozen=True)
class Manuscript:
    pages: Mapping[str, Sequence[Block]]
    title: str = ""
    author: str = ""
    language: str = ""
    pictures: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)
    """By file name. Each is fetched only when an edition is written."""


def paginate(blocks: Sequence[Block]) -> dict[str, list[Block]]:
    """A page for each chapter. A part's heading shares the page of its first chapter."""
    pages: list[list[Block]] = []
    size = 0
    for block in blocks:
        if not pages or size > _PAGE_CHARACTERS or (block.heading and not pages[-1][-1].heading):
            pages.append([])
            size = 0
        pages[-1].append(block)
        size += len(block.markup)
    return {f"part-{number}.xhtml": page for number, page in enumerate(pages, 1)}


def read_manuscript(path: Path, manuscript: Manuscript, selection: Selection) -> Document:
    files = {name: UNWRITABLE.sub(" ", text).encode() for name, text in _files(manuscript, path.stem)}
    archive = archive_of(path, {**files, **manuscript.pictures})
    document = read_archive(path, lambda: nullcontext(archive), selection, frozenset(), joins_lines=False)
    # A title that is only the file's name is not worth translating, and must not tie the keys to that name.
    shown = {*manuscript.pages, *([_PACKAGE] if manuscript.title else [])}
    return replace(
        document,
        units=[unit for unit in document.units if unit.member in shown],
        chapters=[chapter for chapter in document.chapters if chapter.member in shown],
        left_alone=[item for item in document.left_alone if item.member in shown and item.text != _UNTITLED],
    )


def _files(manuscript: Manuscript, file_name: str) -> Iterator[tuple[str, str]]:
    yield "mimetype", "application/epub+zip"
    yield (
        CONTAINER,
        '<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
        f'<rootfile full-path="{_PACKAGE}" media-type="application/oebps-package+xml"/>'
        "</rootfiles></container>",
    )
    yield _PACKAGE, _package(manuscript, manuscript.title or file_name)
    yield _STYLE, read_css("book")
    titles = {
        name: next((block.heading for block in reversed(blocks) if block.heading), "")
        for name, blocks in manuscript.pages.items()
    }
    listed = {name: title for name, title in titles.items() if title} or dict.fromkeys(list(titles)[:1], "")
    entries = "\n".join(
        f'<li><a href="{name}">{escape(title or _UNTITLED)}</a></li>' for name, title in listed.items()
    )
    yield _CONTENTS, _page("", f'<nav epub:type="toc"><ol>\n{entries}\n</ol></nav>')
    for name, blocks in manuscript.pages.items():
        yield name, _page(titles[name], "\n".join(block.markup for block in blocks))


def _page(title: str, body: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html xmlns="{XHTML}" xmlns:epub="{EPUB}">\n<head><meta charset="utf-8"/>'
        f'<title>{escape(title or _UNTITLED)}</title><link rel="stylesheet" href="{_STYLE}"/></head>\n'
        f"<body>\n{body}\n</body>\n</html>"
    )


def _package(manuscript: Manuscript, title: str) -> str:
    types = {
        **dict.fromkeys(manuscript.pages, "application/xhtml+xml"),
        **{name: PICTURE_TYPES[Path(name).suffix] for name in manuscript.pictures},
        _STYLE: "text/css",
    }
    items = "".join(
        f'<item id="{name}" href="{name}" media-type="{kind}"/>\n' for name, kind in types.items()
    )
    spine = "".join(f'<itemref idref="{name}"/>\n' for name in manuscript.pages)
    opening = "".join(block.markup for page in list(manuscript.pages.values())[:1] for block in page)
    identifier = uuid5(NAMESPACE_URL, UNWRITABLE.sub("", title + opening)).urn
    author = f"<dc:creator>{escape(manuscript.author)}</dc:creator>\n" if manuscript.author else ""
    # The date is fixed, so that a book builds to the same bytes every time.
    return (
        f'<package xmlns="{OPF}" version="3.0" unique-identifier="id">\n<metadata xmlns:dc="{DC}">\n'
        f'<dc:identifier id="id">{identifier}</dc:identifier>\n<dc:title>{escape(title)}</dc:title>\n{author}'
        f"<dc:language>{escape(manuscript.language or 'und')}</dc:language>\n"
        '<meta property="dcterms:modified">2000-01-01T00:00:00Z</meta>\n</metadata>\n<manifest>\n'
        f'<item id="nav" href="{_CONTENTS}" media-type="application/xhtml+xml" properties="nav"/>\n'
        f"{items}</manifest>\n<spine>\n{spine}</spine>\n</package>"
    )
