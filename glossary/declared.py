"""What is known before any counting: the table's renderings, their known rivals, and the untranslated source."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from glossary.association import Bitext
from glossary.index import Span
from glossary.matching import Match, Matcher
from glossary.scripts import composed
from glossary.subjects import Spelling, Subject
from glossary.table import Conflict, Entry


def keeps(entry: Entry, target: str, rivals: Iterable[str] = (), language: str = "") -> bool:
    """Whether the rendering, an inflection of it or an alias is in a translation.

    It does not count as a mere part of one of the `rivals`, as 雅各 is of 雅各布. `language` is the target's.
    """
    matches = Matcher([*entry.renderings, *rivals], language, loose=True).matches(composed(target))
    return (
        _kept_at(entry, matches, [match.term for match in matches if match.term not in entry.renderings])
        is not None
    )


def add_declared(subjects: Sequence[Subject], conflicts: Iterable[Conflict], bitext: Bitext) -> None:
    """Give each name of the table its own spelling, then those of its known rivals that the translation uses."""
    rivals = defaultdict(list)
    for conflict in conflicts:
        rivals[conflict.source].append(conflict.rival)
    listed = [(subject, subject.entry) for subject in subjects if subject.entry]
    terms = (term for _, entry in listed for term in (*entry.renderings, *rivals[entry.source]))
    matcher = Matcher(terms, bitext.target.language, loose=True)
    matches = cache(lambda row: matcher.matches(bitext.target.texts[row]))
    for subject, entry in listed:
        kept = {
            row: span
            for row in subject.places
            if (span := _kept_at(entry, matches(row), rivals[entry.source]))
        }
        subject.spellings.append(Spelling(entry.renderings[0], kept))
    for subject, entry in listed:
        for rival in sorted(rivals[entry.source], key=len, reverse=True):
            places = {row: span for row in subject.open_places() if (span := _span_of(rival, matches(row)))}
            if places:
                subject.spellings.append(Spelling(rival, places))


def add_untranslated(subject: Subject, bitext: Bitext) -> None:
    """The source's own letters, as the text has them: Petrus is not Peter left untranslated."""
    if places := subject.open_places():
        matcher = Matcher([subject.source], bitext.source.language)
        left = {
            row: span
            for row in places
            if (span := _span_of(subject.source, matcher.matches(bitext.target.texts[row])))
        }
        if left:
            subject.spellings.append(Spelling(subject.source, left))


def _kept_at(entry: Entry, matches: Sequence[Match], rivals: Sequence[str]) -> Span | None:
    longer = [match for match in matches if match.term in rivals]
    for match in matches:
        if match.term in entry.renderings and not any(_swallows(rival, match) for rival in longer):
            return match.start, match.end
    return None


def _swallows(outer: Match, inner: Match) -> bool:
    return (
        outer.start <= inner.start
        and inner.end <= outer.end
        and outer.end - outer.start > inner.end - inner.start
    )


def _span_of(term: str, matches: Iterable[Match]) -> Span | None:
    return next(((match.start, match.end) for match in matches if match.term == term), None)
