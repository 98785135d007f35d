"""Reading a book into units."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from translate.book import limits
from translate.book.archive import Archive, open_archive
from translate.book.cutting import cut_document
from translate.book.echoes import Echo, Headings
from translate.book.layout import sets_columns
from translate.book.links import Links
from translate.book.model import Book, Chapter, LeftAlone, Plan
from translate.book.package import Document, Package, find_packages, read_package, refuse_drm
from translate.book.selection import Selection, choose_members
from translate.book.survey import Entry, survey
from translate.book.xmlfile import parse
from translate.errors import BookError, InputError
from translate.languages import Language, find_language
from translate.unit import Unit

_EVERYTHING = Selection()


def read_book(path: Path, selection: Selection = _EVERYTHING) -> Book:
    """The units of an EPUB, or of a folder that holds an unpacked one."""
    with open_archive(path) as archive:
        package, *other_renditions = open_packages(archive)
        reading = _Reading(archive, package, selection)
        for document in package.documents:
            reading.read(document)
        reading.list_pictures_and_renditions(other_renditions)
        units, echoes = reading.units()
        language = declared_language(package)
        has_columns = reading.has_columns(language)
    return Book(
        path=path,
        title=package.title or path.stem,
        language=language,
        units=units,
        chapters=reading.chapters(),
        left_alone=reading.left_alone,
        readings=reading.readings,
        warnings=_warnings(package, other_renditions),
        plan=Plan(
            package, other_renditions, selection.exclude_tags, echoes, reading.links.dead(), has_columns
        ),
    )


def open_packages(archive: Archive) -> list[Package]:
    """Every rendition's package. The first is one whose text can be read."""
    packages = [read_package(archive, member) for member in find_packages(archive)]
    refuse_drm(archive, packages[0])
    if sum(archive.size(document.member) for document in packages[0].documents) > limits.ALL_PAGES_BYTES:
        limit = limits.ALL_PAGES_BYTES // limits.MEGABYTE
        raise BookError(f"The pages of {archive.path} come to more than the limit of {limit} MB.")
    return packages


def declared_language(package: Package) -> Language | None:
    return language_or_none(package.languages[0]) if package.languages else None


def language_or_none(tag: str) -> Language | None:
    try:
        return find_language(tag)
    except InputError:
        return None


class _Reading:
    def __init__(self, archive: Archive, package: Package, selection: Selection) -> None:
        self._archive = archive
        self._package = package
        self._selection = selection
        members = [document.member for document in package.documents]
        self._excluded = choose_members(members, selection.exclude_files)
        self._chosen = (choose_members(members, selection.only_files) or set(members)) - self._excluded
        self._entries: dict[Document, list[Entry]] = {}
        self._pages_set_columns = False
        self.links = Links()
        self.left_alone: list[LeftAlone] = []
        self.readings: dict[str, str] = {}

    def read(self, document: Document) -> None:
        member = document.member
        data = self._archive.read(member)
        root = parse(member, data)
        cut = cut_document(root, document.kind, self._selection.exclude_tags)
        self._entries[document] = survey(self._archive, document, cut)
        self._pages_set_columns |= sets_columns(data)
        self.links.add(document, root)
        if member in self._chosen:
            self.left_alone += [LeftAlone(member, reason, text) for reason, text in cut.left_alone]
            for base, reading in cut.readings.items():
                self.readings.setdefault(base, reading)

    def list_pictures_and_renditions(self, other_renditions: list[Package]) -> None:
        for member in self._package.drawings:
            if self._archive.size(member) <= limits.PAGE_BYTES and b"text>" in self._archive.read(member):
                self.left_alone.append(LeftAlone(member, "text in a picture", ""))
        self.left_alone += [
            LeftAlone(other.member, "another rendition", other.title) for other in other_renditions
        ]

    def has_columns(self, language: Language | None) -> bool:
        # An English book may turn a table's heading on its side.
        if not (self._package.turns_right_to_left or language is None or language.code in ("ja", "zh", "ko")):
            return False
        sheets = (
            member for member in self._package.stylesheets if self._archive.size(member) <= limits.PAGE_BYTES
        )
        return self._pages_set_columns or any(sets_columns(self._archive.read(member)) for member in sheets)

    def chapters(self) -> list[Chapter]:
        contents: dict[str | None, str] = {}
        for document, entries in self._entries.items():
            for entry in entries if document.kind in ("nav", "ncx") else ():
                contents.setdefault(entry.names, entry.wording.text)
        return [
            Chapter(
                document.member,
                contents.get(document.member) or _title(entries),
                document.member in self._chosen,
            )
            for document, entries in self._entries.items()
        ]

    def units(self) -> tuple[list[Unit], dict[str, Echo]]:
        """The units to translate, and the labels that need no unit."""
        self._refuse_if_empty()
        headings = self._headings()
        text: list[Unit] = []
        titles: list[Unit] = []
        echoes: dict[str, Echo] = {}
        for document, entries in self._entries.items():
            is_chosen = document.member in self._chosen
            # The contents follow the chosen chapters' headings for free, unless they are excluded by name.
            if not is_chosen and (document.kind == "page" or document.member in self._excluded):
                continue
            start = len(text)
            for entry in entries:
                if entry.names and (echo := headings.echoed_by(entry.wording.text, entry.names)):
                    echoes[entry.unit.key] = echo
                elif not is_chosen or (document.kind != "page" and entry.names in self._excluded):
                    self.left_alone.append(LeftAlone(document.member, "not chosen", entry.wording.text))
                else:
                    (text if entry.is_run or not entry.names else titles).append(entry.unit)
                    if entry.names and (document.kind != "page" or not entry.is_run):
                        headings.add(None, entry.wording)
            if len(text) > start:
                text[start] = replace(text[start], opens="chapter")
        return text + titles, echoes

    def _headings(self) -> Headings:
        headings = Headings()
        for document, entries in self._entries.items():
            if document.member not in self._chosen:
                continue
            runs = [entry for entry in entries if entry.is_run and not entry.names]
            # Many books set a heading as a paragraph with a class, so any short run may be one.
            for entry in sorted(runs, key=lambda entry: not entry.is_heading):
                headings.add(document.member, entry.wording)
                if entry.is_heading:
                    headings.add(None, entry.wording)
            for first, second in pairwise(runs):
                if first.is_heading or first is runs[0]:
                    headings.add(document.member, first.wording, second.wording)
        return headings

    def _refuse_if_empty(self) -> None:
        pages = {
            document.member
            for document, entries in self._entries.items()
            if (document.kind == "page" or document.in_spine) and any(entry.is_run for entry in entries)
        }
        if not pages and not self._selection.exclude_tags:
            raise BookError(
                f"{self._archive.path} has no text to translate: its pages are only pictures, or empty."
            )
        chosen = [entries for document, entries in self._entries.items() if document.member in self._chosen]
        if not pages or not any(chosen):
            raise InputError(f"The chosen files and tags leave no text of {self._archive.path} to translate.")


def _title(entries: list[Entry]) -> str:
    titles = [entry for entry in entries if entry.is_heading] or [entry for entry in entries if entry.names]
    return titles[0].wording.text if titles else ""


def _warnings(package: Package, other_renditions: list[Package]) -> list[str]:
    warnings = [f"{name} is listed in the book but missing from it." for name in package.missing]
    if other_renditions:
        warnings.append("The book has several renditions. Only the first is translated.")
    if any(document.fixed for document in package.documents):
        warnings.append("The book has pages of fixed layout, where a translation may not fit its box.")
    if package.narrated:
        warnings.append("The book's recorded narration stays in the source language.")
    return warnings
