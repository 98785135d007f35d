"""Writing an edition: the source zip with only the edited members replaced."""

import posixpath
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from translate.formats.archive import Archive, href_to, write_member
from translate.formats.document import Document
from translate.formats.edition import Edition
from translate.formats.epub.cutting import cut_file
from translate.formats.epub.identity import new_identifier, rekey_fonts
from translate.formats.epub.metadata import (
    describe_edition,
    describe_ncx,
    list_cover,
    list_stylesheet,
    overrules_language,
    read_cover,
    show_cover,
)
from translate.formats.epub.package import Package, TextFile
from translate.formats.epub.repeated_headings import RepeatedHeading
from translate.formats.xhtml.cutting import CutRules
from translate.formats.xhtml.markup import Element, new_element
from translate.formats.xhtml.parsing import parse, serialize
from translate.formats.xhtml.passages import Passage, TextRun
from translate.formats.xhtml.placing import Placer, replace_passage
from translate.formats.xhtml.styling import choose_layout, embed_style, has_base, stylesheet
from translate.unit import member_of

Opener = Callable[[], AbstractContextManager[Archive]]


@dataclass(frozen=True)
class EpubWriter:
    """What writing needs to know about the whole book while it holds one page."""

    open: Opener
    package: Package
    other_renditions: list[Package]
    rules: dict[str, CutRules]
    """By member."""
    repeats: dict[str, RepeatedHeading]
    """By key, the labels that take a heading's translation."""
    dead_links: dict[str, set[str]]
    """By member, the hrefs that lead nowhere."""
    has_columns: bool
    """Whether its text is set vertically."""

    def __call__(self, translations: Mapping[str, str], edition: Edition, file: IO[bytes]) -> None:
        with self.open() as archive, ZipFile(file, "w", ZIP_DEFLATED) as output:
            write_member(output, "mimetype", b"application/epub+zip")
            written = {"mimetype"}
            for member, data in _Editor(archive, self, translations, edition).edits():
                write_member(output, member, data)
                written.add(member)
            for member in archive.members:
                if member not in written:
                    archive.copy(member, output)


class _Editor:
    def __init__(
        self, archive: Archive, book: EpubWriter, translations: Mapping[str, str], edition: Edition
    ) -> None:
        self._archive = archive
        self._book = book
        self._edition = edition
        self._layout = choose_layout(edition, book.has_columns, book.package.fixed)
        self._translations = translations
        self._stylesheets: dict[str, str] = {}
        """The member for each text of CSS. Fixed pages keep their writing mode, and so may need their own."""
        self._styled: set[str] = set()
        self._cover = ""

    def edits(self) -> Iterator[tuple[str, bytes]]:
        """Each new or changed member, one at a time."""
        book, edition = self._book, self._edition
        if not (
            self._translations or edition.title or edition.translator or edition.identifier or edition.cover
        ):
            return
        if edition.cover:
            suffix, picture = read_cover(edition.cover)
            self._cover = self._free_name("seamline-cover", suffix)
            yield self._cover, picture
        if identifier := new_identifier(book.package, edition):
            yield from rekey_fonts(self._archive, book.package, identifier)
        labels = (key for key, repeat in book.repeats.items() if repeat.is_translated(self._translations))
        touched = {member_of(key) for key in (*self._translations, *labels)}
        for file in book.package.files:
            if file.member in touched or file.kind in ("ncx", "package") or self._cover:
                root = self._parse(file.member)
                if self._edit(file, root):
                    yield file.member, serialize(root)
        for other in book.other_renditions:
            if any(file.member in self._styled for file in other.files):
                root = self._parse(other.member)
                self._list_stylesheets(root, other)
                yield other.member, serialize(root)
        for css, member in self._stylesheets.items():
            yield member, css.encode()

    def _parse(self, member: str) -> Element:
        return parse(member, self._archive.read(member))

    def _edit(self, file: TextFile, root: Element) -> bool:
        book = self._book
        passages = cut_file(root, file, book.rules[file.member]).keyed(file.member)
        translations = [(passage, self._translation(key, passage)) for key, passage in passages.items()]
        is_translated = any(text for _, text in translations)
        if is_translated or file.kind == "package":
            self._placer(file).place(root, translations)
        if file.kind == "package":
            describe_edition(root, book.package, self._edition, self._layout)
            self._list_stylesheets(root, book.package)
            if self._cover:
                list_cover(root, book.package, self._cover)
            return True
        if file.kind == "ncx":
            describe_ncx(root, book.package, self._edition)
            return is_translated or bool(self._edition.title or new_identifier(book.package, self._edition))
        if is_translated:
            self._link_stylesheet(file, root)
        old_cover = book.package.cover
        return (
            bool(self._cover and old_cover and show_cover(root, file.member, old_cover, self._cover))
            or is_translated
        )

    def _placer(self, file: TextFile) -> Placer:
        return Placer(
            self._edition,
            self._layout.text,
            reflows=file.kind in ("page", "nav") and not file.fixed,
            html5=self._book.package.epub3,
            is_menu=file.kind == "nav",
            is_metadata=file.kind == "package",
            tags_source=overrules_language(self._book.package, self._edition),
            dead_links=self._book.dead_links[file.member],
        )

    def _translation(self, key: str, passage: Passage) -> str | None:
        if repeat := self._book.repeats.get(key):
            return repeat.translation(passage.coded, self._translations)
        return self._translations.get(key)

    def _link_stylesheet(self, file: TextFile, root: Element) -> None:
        css = stylesheet(self._edition, "" if file.fixed else self._layout.writing_mode)
        head = root.find("{*}head")
        if not css or head is None:
            return
        if has_base(root):
            embed_style(head, css)  # A link would be looked for at that address.
            return
        if css not in self._stylesheets:
            self._stylesheets[css] = self._free_name("seamline", ".css")
        href = href_to(file.member, self._stylesheets[css])
        head.append(new_element(head, "link", {"rel": "stylesheet", "type": "text/css", "href": href}))
        self._styled.add(file.member)

    def _list_stylesheets(self, root: Element, package: Package) -> None:
        for member in self._stylesheets.values():
            list_stylesheet(root, package, member)

    def _free_name(self, name: str, suffix: str) -> str:
        stem = posixpath.join(posixpath.dirname(self._book.package.member), name)
        while self._archive.find(stem + suffix) or stem + suffix in self._stylesheets.values():
            stem += "-2"
        return stem + suffix


def translated_blocks(
    document: Document, translations: Mapping[str, str], edition: Edition
) -> Iterator[tuple[int, Element]]:
    """For a book read as an EPUB but written in its own format: each `data-block` element that changes."""
    book = document.writers[".epub"]
    assert isinstance(book, EpubWriter)
    touched = set(map(member_of, translations))
    with book.open() as archive:
        for file in (file for file in book.package.files if file.kind == "page" and file.member in touched):
            root = parse(file.member, archive.read(file.member))
            passages = cut_file(root, file, book.rules[file.member]).keyed(file.member)
            changed: dict[int, Element] = {}
            for key, passage in passages.items():
                text = translations.get(key)
                # Beside its source, a translation repeats no picture, and so needs no picture's label.
                if text and (
                    not edition.bilingual or (isinstance(passage, TextRun) and text != passage.coded.text)
                ):
                    inner = passage.parent if isinstance(passage, TextRun) else passage.element
                    outer = (inner, *inner.iterancestors())
                    changed |= {
                        int(each.attrib["data-block"]): each for each in outer if "data-block" in each.attrib
                    }
                    replace_passage(passage, text)
            yield from changed.items()
