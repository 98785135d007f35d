"""Building a book: the source zip with only the edited members replaced."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from translate.errors import InputError
from translate.formats.archive import Archive, href_to, open_archive, write_member
from translate.formats.cutting import cut_document
from translate.formats.edition import Edition
from translate.formats.layout import choose_layout, stylesheet
from translate.formats.markup import Element, new_element
from translate.formats.metadata import describe_edition, list_stylesheet
from translate.formats.model import Book
from translate.formats.package import Document, Package
from translate.formats.passages import Passage
from translate.formats.placing import Placer
from translate.formats.repair import NOT_XML
from translate.formats.xmlfile import parse, serialize
from translate.markers import plain


def build_book(book: Book, translations: Mapping[str, str], edition: Edition, output: Path) -> None:
    """Write the edition, whole or not at all. A unit with no translation stays in the source language."""
    draft = output.parent / f".seamline-{uuid4().hex}.part"
    with _writing(book, output):
        try:
            with draft.open("wb") as file:
                _write(book, translations, edition, file, ZIP_DEFLATED)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(output)
        finally:
            draft.unlink(missing_ok=True)


def trial_build(book: Book, edition: Edition, output: Path) -> None:
    """Build with stand-in translations beside `output`, uncompressed, and delete the result."""
    stand_ins = {unit.key: f"{unit.source}." for unit in book.units}
    with _writing(book, output), TemporaryFile(dir=output.parent) as file:
        _write(book, stand_ins, edition, file, ZIP_STORED)


@contextmanager
def _writing(book: Book, output: Path) -> Iterator[None]:
    try:
        is_source = output.exists() and book.path.exists() and output.samefile(book.path)
        if is_source or output.resolve().is_relative_to(book.path.resolve()):
            raise InputError(f"Writing {output} would change the source book. Name another file with -o.")
        if output.is_dir():
            raise InputError(f"Cannot write {output}: it is a folder.")
        yield
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error


def _write(
    book: Book, translations: Mapping[str, str], edition: Edition, file: IO[bytes], packing: int
) -> None:
    with open_archive(book.path) as archive, ZipFile(file, "w", packing) as output:
        write_member(output, "mimetype", b"application/epub+zip")
        written = {"mimetype"}
        for member, data in _Editor(archive, book, translations, edition).edits():
            write_member(output, member, data)
            written.add(member)
        for member in archive.members:
            if member not in written:
                archive.copy(member, output)


def _says_something(text: str) -> bool:
    return bool(plain(NOT_XML.sub("", text)).strip())


class _Editor:
    def __init__(
        self, archive: Archive, book: Book, translations: Mapping[str, str], edition: Edition
    ) -> None:
        self._archive = archive
        self._book = book
        self._edition = edition
        self._layout = choose_layout(book, edition)
        self._translations = {
            unit.key: translations[unit.key]
            for unit in book.units
            if _says_something(translations.get(unit.key, ""))
        }
        self._stylesheets: dict[str, str] = {}
        """The member for each text of CSS. Fixed pages keep their writing mode, and so may need their own."""
        self._styled: set[str] = set()

    def edits(self) -> Iterator[tuple[str, bytes]]:
        """Each new or changed member, one at a time."""
        if not self._translations:
            return
        plan = self._book.plan
        touched = {key.rpartition("#")[0] for key in (*self._translations, *plan.echoes)}
        for document in plan.package.documents:
            if document.member in touched or document.kind == "package":
                root = self._parse(document.member)
                if self._edit(document, root):
                    yield document.member, serialize(root)
        for other in plan.other_renditions:
            if any(document.member in self._styled for document in other.documents):
                root = self._parse(other.member)
                self._list_stylesheets(root, other)
                yield other.member, serialize(root)
        for css, member in self._stylesheets.items():
            yield member, css.encode()

    def _parse(self, member: str) -> Element:
        return parse(member, self._archive.read(member))

    def _edit(self, document: Document, root: Element) -> bool:
        plan = self._book.plan
        passages = cut_document(root, document.kind, plan.exclude_tags).keyed(document.member)
        translations = [(passage, self._translation(key, passage)) for key, passage in passages.items()]
        if document.kind != "package" and not any(text for _, text in translations):
            return False
        Placer(self._book, self._edition, self._layout, document).place(root, translations)
        if document.kind == "package":
            describe_edition(root, plan.package, self._edition, self._layout)
            self._list_stylesheets(root, plan.package)
        elif document.kind != "ncx":
            self._link_stylesheet(document, root)
        return True

    def _translation(self, key: str, passage: Passage) -> str | None:
        if echo := self._book.plan.echoes.get(key):
            return echo.translation(passage.coded, self._translations)
        return self._translations.get(key)

    def _link_stylesheet(self, document: Document, root: Element) -> None:
        css = stylesheet(self._edition, "" if document.fixed else self._layout.writing_mode)
        head = root.find("{*}head")
        if not css or head is None:
            return
        if css not in self._stylesheets:
            self._stylesheets[css] = self._free_name()
        href = href_to(document.member, self._stylesheets[css])
        head.append(new_element(head, "link", {"rel": "stylesheet", "type": "text/css", "href": href}))
        self._styled.add(document.member)

    def _list_stylesheets(self, root: Element, package: Package) -> None:
        for member in self._stylesheets.values():
            list_stylesheet(root, package, member)

    def _free_name(self) -> str:
        stem = posixpath.join(posixpath.dirname(self._book.plan.package.member), "seamline")
        while self._archive.find(f"{stem}.css") or f"{stem}.css" in self._stylesheets.values():
            stem += "-2"
        return f"{stem}.css"
