"""Aligning two books, or the two languages of one."""

import posixpath
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from translate.errors import BookError
from translate.formats.alignment.interleaved import find_translations
from translate.formats.alignment.parallel import match
from translate.formats.alignment.stretches import Stretch, stretches_of
from translate.formats.archive import open_archive
from translate.formats.epub.package import EPUB_ZIP, open_packages
from translate.formats.xhtml.parsing import parse
from translate.languages import Language, language_or_none

_Languages = tuple[Language | None, Language | None]


@dataclass(frozen=True, slots=True)
class Pair:
    id: str
    """The source's file, and its number among that file's blocks."""
    source: str
    target: str
    chapter: str


@dataclass(frozen=True)
class AlignedBook:
    pairs: list[Pair]
    unaligned: int
    """How many blocks of the source have no translation, or none that could be found."""
    source_language: Language | None
    target_language: Language | None


@dataclass(frozen=True)
class _Side:
    pages: dict[str, list[Stretch]]
    languages: list[str]

    @property
    def stretches(self) -> list[Stretch]:
        return [stretch for page in self.pages.values() for stretch in page]


def align(source: Path, translated: Path | None = None) -> AlignedBook:
    """Align a book with its translation, or with no `translated` the two languages of a bilingual book."""
    if translated is None:
        alignment = _align_bilingual(source)
        if not alignment.pairs:
            raise BookError(f"{source} does not look bilingual. Give the source book and its translation.")
        return alignment
    alignment = _align_two(source, translated)
    if not alignment.pairs:
        raise BookError(f"No text of {translated} lines up as a translation of {source}.")
    return alignment


def _read(path: Path, by_line: bool) -> _Side:
    with open_archive(path, EPUB_ZIP) as archive:
        package = open_packages(archive)[0]
        # Some tools move the book to another folder.
        folder = f"{posixpath.dirname(package.member)}/"
        members = [file.member for file in package.files if file.kind == "page"]
        pages = {
            name.removeprefix(folder): stretches_of(parse(name, archive.read(name)), by_line)
            for name in members
        }
    return _Side(pages, package.languages)


def _align_bilingual(path: Path) -> AlignedBook:
    book = _read(path, by_line=False)
    answers = find_translations(list(book.pages.values()), len(set(book.languages)) > 1)
    sources: dict[str, list[Stretch]] = {}
    targets: list[Stretch | None] = []
    for (name, page), is_translation in zip(book.pages.items(), answers, strict=True):
        blocks = _with_translations(page, is_translation)
        sources[name] = [source for source, _ in blocks]
        targets += [target for _, target in blocks]
    source = _Side(sources, book.languages)
    return _alignment(source, targets, _bilingual_languages(source, targets))


def _with_translations(page: list[Stretch], answers: list[bool]) -> list[tuple[Stretch, Stretch | None]]:
    blocks: list[tuple[Stretch, Stretch | None]] = []
    for stretch, is_translation in zip(page, answers, strict=True):
        if not blocks or blocks[-1][1]:
            blocks += [] if is_translation else [(stretch, None)]
        elif is_translation:
            blocks[-1] = (blocks[-1][0], stretch)
        elif stretch.place.block == (last := blocks[-1][0]).place.block:
            # A span that looked added was the source's own.
            blocks[-1] = (Stretch(f"{last.text} {stretch.text}", last.place), None)
        else:
            blocks.append((stretch, None))
    return blocks


def _align_two(source_path: Path, translated_path: Path) -> AlignedBook:
    source, translated = _read(source_path, by_line=True), _read(translated_path, by_line=True)
    # A book that still holds the source's text is bilingual, or else only partly translated.
    known = {stretch.text for stretch in source.stretches}
    if 4 * len(known & {stretch.text for stretch in translated.stretches}) > len(known):
        bilingual = _align_bilingual(translated_path)
        if 2 * sum(pair.source in known and pair.target not in known for pair in bilingual.pairs) > len(
            bilingual.pairs
        ):
            return bilingual
    targets: list[Stretch | None] = []
    for sources, candidates in _corresponding_pages(source, translated):
        found = dict(match(sources, candidates))
        targets += [candidates[found[index]] if index in found else None for index in range(len(sources))]
    source_language = _first_other(source.languages, None)
    return _alignment(source, targets, (source_language, _first_other(translated.languages, source_language)))


def _corresponding_pages(source: _Side, translated: _Side) -> list[tuple[list[Stretch], list[Stretch]]]:
    """Page by page, unless the files were renamed or cut anew."""
    if 2 * len(source.pages.keys() & translated.pages.keys()) > len(source.pages):
        return [(page, translated.pages.get(name, [])) for name, page in source.pages.items()]
    return [(source.stretches, translated.stretches)]


def _alignment(source: _Side, targets: list[Stretch | None], languages: _Languages) -> AlignedBook:
    pairs = []
    remaining = iter(targets)
    for name, page in source.pages.items():
        chapter = name
        for number, (stretch, target) in enumerate(zip(page, remaining, strict=False), 1):
            if stretch.place.tag in ("h1", "h2", "h3"):
                chapter = stretch.text
            if target and target.text != stretch.text:
                pairs.append(Pair(f"{name}:{number}", stretch.text, target.text, chapter))
    return AlignedBook(pairs, len(targets) - len(pairs), *languages)


def _bilingual_languages(source: _Side, targets: list[Stretch | None]) -> _Languages:
    """As the pages tag them, or else as the package lists them: tools put the target first."""
    source_language = _first_other([*_commonest_tag(source.stretches), *source.languages[::-1]], None)
    tags = [*_commonest_tag(filter(None, targets)), *source.languages]
    return source_language, _first_other(tags, source_language)


def _commonest_tag(stretches: Iterable[Stretch]) -> list[str]:
    return [tag for tag, _ in Counter(stretch.place.language for stretch in stretches).most_common(1) if tag]


def _first_other(tags: list[str], other: Language | None) -> Language | None:
    languages = filter(None, map(language_or_none, tags))
    return next((language for language in languages if not (other and language.reads_as(other))), None)
