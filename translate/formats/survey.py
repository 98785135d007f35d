"""What is kept of one document when its tree is let go."""

from dataclasses import dataclass

from lxml import etree

from translate.formats.archive import Archive, is_remote, resolve
from translate.formats.cutting import cut_document
from translate.formats.echoes import Wording
from translate.formats.layout import sets_columns
from translate.formats.model import LeftAlone
from translate.formats.package import Document
from translate.formats.passages import Passage, Run
from translate.formats.xmlfile import parse
from translate.unit import Unit

_IDS = etree.XPath("//@id", smart_strings=False)


@dataclass(frozen=True, slots=True)
class Entry:
    """A passage as plain data."""

    unit: Unit
    wording: Wording
    is_run: bool
    is_heading: bool
    target: str | None
    """The member that it names: where a contents entry leads, or a title's own page."""


@dataclass(frozen=True)
class Survey:
    document: Document
    entries: list[Entry]
    left_alone: list[LeftAlone]
    readings: dict[str, str]
    ids: list[str]
    hrefs: set[str]
    sets_columns: bool

    @property
    def has_prose(self) -> bool:
        """Whether it is a page with text, rather than pictures or mere contents."""
        if self.document.kind == "nav" and self.document.in_spine:
            return any(entry.is_run and not (entry.target or entry.is_heading) for entry in self.entries)
        return self.document.kind == "page" and any(entry.is_run for entry in self.entries)


def survey(archive: Archive, document: Document, exclude_tags: tuple[str, ...]) -> Survey:
    member = document.member
    data = archive.read(member)
    root = parse(member, data)
    cut = cut_document(root, document.kind, exclude_tags)
    return Survey(
        document=document,
        entries=[_entry(archive, member, key, passage) for key, passage in cut.keyed(member).items()],
        left_alone=[LeftAlone(member, reason, text) for reason, text in cut.left_alone],
        readings=cut.readings,
        ids=_IDS(root),
        hrefs={link.get("href", "") for link in root.iter("{*}a")},
        sets_columns=sets_columns(data),
    )


def _entry(archive: Archive, member: str, key: str, passage: Passage) -> Entry:
    coded, link = passage.coded, passage.link
    run = passage if isinstance(passage, Run) else None
    is_heading = bool(run and run.is_heading)
    return Entry(
        unit=Unit(
            key, member, coded.text, tuple(code.name for code in coded.codes), run.opens if run else ""
        ),
        wording=Wording(key, coded.text, coded.atoms),
        is_run=run is not None,
        is_heading=is_heading,
        target=None
        if link is None or is_remote(link) or is_heading
        else archive.find(resolve(member, link)[0]),
    )
