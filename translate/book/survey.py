"""What is kept of one document when its tree is let go."""

from dataclasses import dataclass

from translate.book.archive import Archive, is_remote, resolve
from translate.book.echoes import Wording
from translate.book.package import Document
from translate.book.passages import Cut, Label, Passage, Run
from translate.unit import Unit


@dataclass(frozen=True, slots=True)
class Entry:
    """A passage as plain data."""

    unit: Unit
    wording: Wording
    is_run: bool
    is_heading: bool
    names: str | None
    """The member that it is a label for: a contents entry's target, a title's own page."""


def survey(archive: Archive, document: Document, cut: Cut) -> list[Entry]:
    entries = []
    for key, passage in cut.keyed(document.member).items():
        coded = passage.coded
        opens = passage.opens if isinstance(passage, Run) else ""
        entries.append(
            Entry(
                unit=Unit(key, document.member, coded.text, tuple(code.name for code in coded.codes), opens),
                wording=Wording(key, coded.text, coded.atoms),
                is_run=isinstance(passage, Run),
                is_heading=_is_heading(passage),
                names=_named_member(archive, document, passage),
            )
        )
    return entries


def _is_heading(passage: Passage) -> bool:
    return not isinstance(passage, Label) and passage.is_heading


def _named_member(archive: Archive, document: Document, passage: Passage) -> str | None:
    link = passage.link
    if link is None or is_remote(link) or _is_heading(passage):
        return None
    return archive.find(resolve(document.member, link)[0])
