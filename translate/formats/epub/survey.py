"""What is kept of each of a book's files when its tree is let go."""

import re
from dataclasses import dataclass, replace
from functools import partial

from lxml import etree

from translate.formats.archive import Archive, is_remote, resolve
from translate.formats.document import LeftAlone
from translate.formats.epub.cutting import cut_file
from translate.formats.epub.package import TextFile
from translate.formats.epub.repeated_headings import PlainText
from translate.formats.xhtml.cutting import CutRules, cut_keeping
from translate.formats.xhtml.parsing import parse
from translate.formats.xhtml.passages import Passage, TextRun
from translate.formats.xhtml.styling import has_base, sets_columns
from translate.unit import Unit

_IDS = etree.XPath("//@id", smart_strings=False)

_MALFORMED = re.compile(r'[\s\\<>"{}|^`]|%(?![0-9A-Fa-f]{2})|#.*#|^file:|^https?:(?!//\w)')


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A passage as plain data."""

    unit: Unit
    plain: PlainText
    is_run: bool
    is_heading: bool
    target: str | None
    """The member that it names: where a contents entry leads, or a title's own page."""


@dataclass(frozen=True)
class FileSurvey:
    file: TextFile
    rules: CutRules
    has_base: bool
    excerpts: list[Excerpt]
    left_alone: list[LeftAlone]
    readings: dict[str, str]
    ids: list[str]
    hrefs: set[str]
    sets_columns: bool

    @property
    def has_prose(self) -> bool:
        """Whether it is a page with text, rather than pictures or mere contents."""
        if self.file.kind == "nav" and self.file.in_spine:
            return any(
                excerpt.is_run and not (excerpt.target or excerpt.is_heading) for excerpt in self.excerpts
            )
        return self.file.kind == "page" and any(excerpt.is_run for excerpt in self.excerpts)


def survey(archive: Archive, file: TextFile, rules: CutRules, stored_keys: set[str]) -> FileSurvey:
    member = file.member
    data = archive.read(member)
    rules = replace(rules, is_menu=file.kind == "nav", joins_lines=rules.joins_lines and not file.fixed)
    if file.kind in ("page", "nav"):
        root, cut, rules = cut_keeping(partial(parse, member, data), member, rules, stored_keys)
    else:
        root = parse(member, data)
        cut = cut_file(root, file, rules)
    return FileSurvey(
        file=file,
        rules=rules,
        has_base=has_base(root),
        excerpts=[_excerpt(archive, unit, passage) for unit, passage in cut.units(member)],
        left_alone=[LeftAlone(member, reason, text) for reason, text in cut.left_alone],
        readings=cut.readings,
        ids=_IDS(root),
        hrefs={link.get("href", "") for link in root.iter("{*}a")},
        sets_columns=sets_columns(data),
    )


def _excerpt(archive: Archive, unit: Unit, passage: Passage) -> Excerpt:
    coded, link = passage.coded, passage.link
    run = passage if isinstance(passage, TextRun) else None
    is_heading = bool(run and run.is_heading)
    return Excerpt(
        unit=unit,
        plain=PlainText(unit.key, coded.text, coded.atoms),
        is_run=run is not None,
        is_heading=is_heading,
        target=None
        if link is None or is_remote(link) or is_heading
        else archive.find(resolve(unit.member, link)[0]),
    )


def dead_links(surveys: list[FileSurvey]) -> dict[str, set[str]]:
    """By member, the hrefs that are malformed or lead to no place in the spine."""
    places = {found.file.member: {"", *found.ids} for found in surveys if found.file.in_spine}

    def works(found: FileSurvey, href: str) -> bool:
        name, fragment = resolve(found.file.member, href)
        is_here = not found.has_base and fragment in places.get(name, ())
        return not _MALFORMED.search(href) and (is_remote(href) or is_here)

    return {found.file.member: {href for href in found.hrefs if not works(found, href)} for found in surveys}
