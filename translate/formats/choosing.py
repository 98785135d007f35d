"""Which passages become units, and in what order."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from translate.formats.echoes import Echo, Headings
from translate.formats.model import Chapter, LeftAlone
from translate.formats.survey import Entry, Survey
from translate.unit import Unit

_TITLES = {"ncx": "Contents (NCX)", "package": "Metadata"}


@dataclass
class Choice:
    units: list[Unit] = field(default_factory=list)
    echoes: dict[str, Echo] = field(default_factory=dict)
    left_alone: list[LeftAlone] = field(default_factory=list)


def choose_units(surveys: list[Survey], chosen: set[str], excluded: set[str]) -> Choice:
    """The pages' text comes first, so that a short trial run shows some. Titles and covers come last."""
    choice = Choice()
    headings = _headings([found for found in surveys if found.document.member in chosen])
    last: list[Unit] = []
    for found in surveys:
        member, kind = found.document.member, found.document.kind
        # The contents follow the chosen chapters' headings for free, unless they are excluded by name.
        if member in excluded or (kind == "page" and member not in chosen):
            continue
        choice.left_alone += found.left_alone
        has_text = found.has_prose or kind in ("nav", "ncx")
        text: list[Unit] = []
        for entry in found.entries:
            if entry.target and (echo := headings.echoed_by(entry.wording.text, entry.target)):
                choice.echoes[entry.unit.key] = echo
            elif member not in chosen or (kind != "page" and entry.target in excluded):
                choice.left_alone.append(LeftAlone(member, "not chosen", entry.wording.text))
            else:
                is_page_title = entry.target == member and not entry.is_run
                (text if has_text and not is_page_title else last).append(entry.unit)
                if is_page_title or (entry.target and kind != "page"):
                    headings.add(None, entry.wording)
        choice.units += [replace(unit, opens="chapter") for unit in text[:1]] + text[1:]
    choice.units += last
    return choice


def list_chapters(surveys: list[Survey], chosen: set[str]) -> list[Chapter]:
    """Every member that holds text, under its name in the contents or else its own heading or title."""
    contents = [
        entry for found in surveys if found.document.kind in ("nav", "ncx") for entry in found.entries
    ]
    labels = {entry.target: entry.wording.text for entry in reversed(contents)}
    chapters = []
    for found in surveys:
        member = found.document.member
        title = _TITLES.get(found.document.kind) or labels.get(member) or _own_title(member, found.entries)
        chapters.append(Chapter(member, title, member in chosen))
    return chapters


def _own_title(member: str, entries: list[Entry]) -> str:
    return next((entry.wording.text for entry in entries if entry.is_heading or entry.target == member), "")


def _headings(surveys: list[Survey]) -> Headings:
    headings = Headings()
    for found in surveys:
        member = found.document.member
        runs = [entry for entry in found.entries if entry.is_run and not entry.target]
        # Many books set a heading as a paragraph with a class, so any short run may be one.
        for entry in sorted(runs, key=lambda entry: not entry.is_heading):
            headings.add(member, entry.wording)
            if entry.is_heading:
                headings.add(None, entry.wording)
        # "Chapter 1" above "Loomings" is one entry in the contents.
        for first, second in pairwise(runs):
            if first.is_heading or first is runs[0]:
                headings.add(member, first.wording, second.wording)
    return headings
