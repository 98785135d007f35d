"""Which passages become units, and in what order."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from translate.formats.chapters import Chapter, StoryPart, number_chapters, shortened
from translate.formats.document import LeftAlone
from translate.formats.epub.repeated_headings import Headings, RepeatedHeading
from translate.formats.epub.survey import FileSurvey
from translate.unit import Unit

_TITLES = {"ncx": "Contents (NCX)", "package": "Metadata"}


@dataclass
class ChosenUnits:
    units: list[Unit] = field(default_factory=list)
    repeats: dict[str, RepeatedHeading] = field(default_factory=dict)
    left_alone: list[LeftAlone] = field(default_factory=list)


def choose_units(
    surveys: list[FileSurvey], chosen: set[str], excluded: set[str], stored_keys: frozenset[str]
) -> ChosenUnits:
    """The pages' text comes first, so that a short trial run shows some. Titles and covers come last."""
    choice = ChosenUnits()
    headings = _headings([found for found in surveys if found.file.member in chosen])
    last: list[Unit] = []
    for found in surveys:
        member, kind = found.file.member, found.file.kind
        # The contents follow the chosen chapters' headings for free, unless they are excluded by name.
        if member in excluded or (kind == "page" and member not in chosen):
            continue
        choice.left_alone += found.left_alone
        has_text = found.has_prose or kind in ("nav", "ncx")
        text: list[Unit] = []
        for excerpt in found.excerpts:
            is_free = excerpt.target and excerpt.unit.key not in stored_keys
            if is_free and (repeat := headings.repeated_by(excerpt.plain.text, excerpt.target or "")):
                choice.repeats[excerpt.unit.key] = repeat
            elif member not in chosen or (kind != "page" and excerpt.target in excluded):
                choice.left_alone.append(LeftAlone(member, "not chosen", excerpt.plain.text))
            else:
                is_page_title = excerpt.target == member and not excerpt.is_run
                (text if has_text and not is_page_title else last).append(excerpt.unit)
                if is_page_title or (excerpt.target and kind != "page"):
                    headings.add(None, excerpt.plain)
        choice.units += [replace(unit, opens="chapter") for unit in text[:1]] + text[1:]
    choice.units += last
    return choice


def list_chapters(surveys: list[FileSurvey], chosen: set[str], book_title: str) -> list[Chapter]:
    """Every member that holds text, under its name in the contents, or else its own heading or title."""
    contents = [each for found in surveys if found.file.kind in ("nav", "ncx") for each in found.excerpts]
    labels = {excerpt.target: excerpt.plain.text for excerpt in reversed(contents)}
    names = {found.file.member: _names(found, labels) for found in surveys}
    uses = Counter(name for each in names.values() for name in set(each))
    chapters, story = {}, []
    for found in surveys:
        member = found.file.member
        # A running title, such as the book's own, tells no chapter from another.
        own = [n for n in names[member] if uses[n] == 1 or (n != book_title and 2 * uses[n] <= len(surveys))]
        title = _TITLES.get(found.file.kind) or next(iter(own), "") or _first_words(found)
        chapters[member] = Chapter(member, title, member in chosen)
        if found.file.in_spine and (found.file.kind == "page" or found.has_prose):
            size = sum(len(excerpt.unit.source.encode()) for excerpt in found.excerpts if excerpt.is_run)
            is_named = member in labels or any(excerpt.is_heading for excerpt in found.excerpts[:1])
            story.append(StoryPart(chapters[member], size, continues=bool(labels) and not is_named))
    return list((chapters | {chapter.member: chapter for chapter in number_chapters(story)}).values())


def _names(found: FileSurvey, labels: dict[str | None, str]) -> list[str]:
    member = found.file.member
    if found.file.kind in _TITLES:
        return []
    own = [each.plain.text for each in found.excerpts if each.is_heading or each.target == member]
    return [labels[member], *own] if member in labels else own


def _first_words(found: FileSurvey) -> str:
    return shortened(next((excerpt.plain.text for excerpt in found.excerpts if excerpt.is_run), ""))


def _headings(surveys: list[FileSurvey]) -> Headings:
    headings = Headings()
    for found in surveys:
        member = found.file.member
        runs = [excerpt for excerpt in found.excerpts if excerpt.is_run and not excerpt.target]
        # Many books set a heading as a paragraph with a class, so any short run may be one.
        for excerpt in sorted(runs, key=lambda excerpt: not excerpt.is_heading):
            headings.add(member, excerpt.plain)
            if excerpt.is_heading:
                headings.add(None, excerpt.plain)
        # "Chapter 1" above "Loomings" is one entry in the contents.
        for first, second in pairwise(runs):
            if first.is_heading or first is runs[0]:
                headings.add(member, first.plain, second.plain)
    return headings
