"""Reading a book into units."""

from collections import defaultdict
from functools import partial
from pathlib import Path

from translate.errors import BookError, InputError
from translate.formats import limits
from translate.formats.archive import Archive, open_archive
from translate.formats.document import Document, LeftAlone
from translate.formats.epub.choosing import choose_units, list_chapters
from translate.formats.epub.package import EPUB_ZIP, Package, declared_language, open_packages
from translate.formats.epub.survey import FileSurvey, dead_links, survey
from translate.formats.epub.writing import EpubWriter, Opener
from translate.formats.selection import Selection, choose_members
from translate.formats.xhtml.cutting import CutRules
from translate.formats.xhtml.mending.spans import selectors_of_note
from translate.formats.xhtml.styling import sets_columns
from translate.unit import member_of

_MISSING_NAMED = 5


def read(path: Path, selection: Selection, stored_keys: frozenset[str]) -> Document:
    """The units of an EPUB, or of a folder that holds an unpacked one."""
    return read_archive(path, partial(open_archive, path, EPUB_ZIP), selection, stored_keys)


def read_archive(
    path: Path, opener: Opener, selection: Selection, stored_keys: frozenset[str], joins_lines: bool = True
) -> Document:
    """The units of whatever `opener` opens, which may be an EPUB made from the file at `path`."""
    with opener() as archive:
        package, *other_renditions = open_packages(archive)
        members = [file.member for file in package.files]
        excluded = choose_members(members, selection.exclude_files)
        chosen = (choose_members(members, selection.only_files) or set(members)) - excluded
        sheets = list(map(archive.read, package.stylesheets))
        selectors = selectors_of_note(b"}".join(sheets).decode(errors="replace"))
        rules, stored = (
            CutRules(selection, joins_lines=joins_lines, selectors=frozenset(selectors)),
            _by_member(stored_keys),
        )
        surveys = [survey(archive, file, rules, stored[file.member]) for file in package.files]
        unread = _unread(archive, package, other_renditions)
    has_prose = any(found.has_prose for found in surveys)
    if not (has_prose or package.fixed or selection.exclude_tags):
        raise BookError(f"{path} has no text to translate: {_why_no_prose(surveys)}.")
    choice = choose_units(surveys, chosen, excluded, stored_keys)
    if not choice.units or not (has_prose or package.fixed):
        raise InputError(f"The chosen files and tags leave no text of {path} to translate.")
    writer = EpubWriter(
        opener,
        package,
        other_renditions,
        {found.file.member: found.rules for found in surveys},
        choice.repeats,
        dead_links(surveys),
        _has_columns(package, surveys, sheets),
    )
    return Document(
        path=path,
        title=package.title or path.stem,
        language=declared_language(package),
        units=choice.units,
        chapters=list_chapters(surveys, chosen, package.title),
        left_alone=choice.left_alone + unread,
        readings={base: reading for found in reversed(surveys) for base, reading in found.readings.items()},
        warnings=_warnings(package, other_renditions, has_prose),
        writers={".epub": writer},
    )


def _by_member(keys: frozenset[str]) -> dict[str, set[str]]:
    found = defaultdict(set)
    for key in keys:
        found[member_of(key)].add(key)
    return found


def _why_no_prose(surveys: list[FileSurvey]) -> str:
    pages = [found for found in surveys if found.file.kind == "page"]
    if reasons := {item.reason for found in pages for item in found.left_alone} - {"no words", "file name"}:
        way_out = ". Set `code` to translate for listings too" if reasons & {"listing", "code"} else ""
        return f"all of it is left alone ({', '.join(sorted(reasons))}){way_out}"
    return "its pages are only pictures, or empty"


def _has_columns(package: Package, surveys: list[FileSurvey], sheets: list[bytes]) -> bool:
    language = declared_language(package)
    # An English book may turn a table's heading on its side.
    if language and language.code not in ("ja", "zh", "ko") and not package.turns_right_to_left:
        return False
    return any(found.sets_columns for found in surveys) or any(map(sets_columns, sheets))


def _unread(archive: Archive, package: Package, other_renditions: list[Package]) -> list[LeftAlone]:
    drawings = [member for member in package.drawings if archive.size(member) <= limits.PAGE_BYTES]
    return [
        *(
            LeftAlone(member, "text in a picture", "")
            for member in drawings
            if b"text>" in archive.read(member)
        ),
        *(LeftAlone(member, "page of unknown type", "") for member in package.unreadable),
        *(LeftAlone(other.member, "another rendition", other.title) for other in other_renditions),
    ]


def _warnings(package: Package, other_renditions: list[Package], has_prose: bool) -> list[str]:
    warnings = [
        f"{name} is listed in the book but missing from it." for name in package.missing[:_MISSING_NAMED]
    ]
    if unnamed := len(package.missing[_MISSING_NAMED:]):
        warnings.append(f"Further files that are listed but missing: {unnamed:,}.")
    warnings += [
        f"{name} is a page of the book in a form that cannot be read, and stays as it is."
        for name in package.unreadable
    ]
    if other_renditions:
        warnings.append("The book has several renditions. Only the first is translated.")
    if not has_prose:
        warnings.append(
            "The book's pages are only pictures. Only its title, contents and labels are translated."
        )
    elif any(file.fixed for file in package.files):
        warnings.append("The book has pages of fixed layout, where a translation may not fit its box.")
    if package.narrated:
        warnings.append("The book's recorded narration stays in the source language.")
    return warnings
