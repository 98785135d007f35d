"""What is kept of each of a book's files when its tree is let go."""

import re
from dataclasses import dataclass

from lxml import etree

from translate.formats.document import LeftAlone
from translate.formats.epub.archive import Archive, is_remote, resolve
from translate.formats.epub.cutting import cut_file
from translate.formats.epub.layout import sets_columns
from translate.formats.epub.package import TextFile
from translate.formats.epub.repeated_headings import PlainText
from translate.formats.selection import Selection
from translate.formats.xhtml.parsing import parse
from translate.formats.xhtml.passages import Passage, TextRun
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


def survey(archive: Archive, file: TextFile, selection: Selection) -> FileSurvey:
    member = file.member
    data = archive.read(member)
    root = parse(member, data)
    cut = cut_file(root, file, selection)
    return FileSurvey(
        file=file,
        excerpts=[_excerpt(archive, member, key, passage) for key, passage in cut.keyed(member).items()],
        left_alone=[LeftAlone(member, reason, text) for reason, text in cut.left_alone],
        readings=cut.readings,
        ids=_IDS(root),
        hrefs={link.get("href", "") for link in root.iter("{*}a")},
        sets_columns=sets_columns(data),
    )


def _excerpt(archive: Archive, member: str, key: str, passage: Passage) -> Excerpt:
    coded, link = passage.coded, passage.link
    run = passage if isinstance(passage, TextRun) else None
    is_heading = bool(run and run.is_heading)
    return Excerpt(
        unit=Unit(
            key, member, coded.text, tuple(code.name for code in coded.codes), run.opens if run else ""
        ),
        plain=PlainText(key, coded.text, coded.atoms),
        is_run=run is not None,
        is_heading=is_heading,
        target=None
        if link is None or is_remote(link) or is_heading
        else archive.find(resolve(member, link)[0]),
    )


def dead_links(surveys: list[FileSurvey]) -> dict[str, set[str]]:
    """By member, the hrefs that are malformed or lead to no place in the spine."""
    places = {found.file.member: {"", *found.ids} for found in surveys if found.file.in_spine}

    def works(member: str, href: str) -> bool:
        name, fragment = resolve(member, href)
        return not _MALFORMED.search(href) and (is_remote(href) or fragment in places.get(name, ()))

    return {
        found.file.member: {href for href in found.hrefs if not works(found.file.member, href)}
        for found in surveys
    }
