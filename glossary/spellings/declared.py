"""Spellings known before any counting: the table's, their known rivals, and the untranslated source."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from glossary.evidence.bitext import Bitext
from glossary.evidence.index import Span, plain_spans
from glossary.matching import Match, Matcher
from glossary.spellings.subjects import Spelling, Subject
from glossary.table import Conflict, Entry
from glossary.text.pinyin import in_pinyin
from glossary.text.scripts import pattern

# The source's form in brackets is a gloss: 奥迪尔（Odile）.
_OPEN_BRACKET = pattern(r"(?r)[(（][^()（）]{0,30}")


def add_declared(subjects: Sequence[Subject], conflicts: Iterable[Conflict], bitext: Bitext) -> None:
    """Give each name of the table its own spelling, then the known rivals that the translation uses."""
    rivals = defaultdict(list)
    for conflict in conflicts:
        rivals[conflict.source].append(conflict.rival)
    listed = [(subject, subject.entry) for subject in subjects if subject.entry]
    terms = (term for _, entry in listed for term in (*entry.renderings, *rivals[entry.source]))
    matcher = Matcher(terms, bitext.target.language, loose=True)
    by_term = cache(lambda row: _by_term(matcher.matches(bitext.target.texts[row])))

    def matches(row: int, *terms: str) -> list[Match]:
        found = (match for term in terms for match in by_term(row).get(term, ()))
        return sorted(found, key=lambda match: (match.start, -match.end))

    def kept_in(row: int, entry: Entry) -> Span | None:
        own, others = entry.renderings, rivals[entry.source]
        if not others and (plain := plain_spans(own[0], bitext.target.texts[row])):
            return plain[0]
        return kept_at(entry, matches(row, *own, *others), others)

    for subject, entry in listed:
        kept = {row: span for row in subject.places if (span := kept_in(row, entry))}
        subject.spellings.append(Spelling(entry.renderings[0], kept))
    _drop_parts_of_kept_names(listed, rivals)
    for subject, entry in listed:
        for rival in sorted(rivals[entry.source], key=len, reverse=True):
            places = {
                row: span for row in subject.unspelt_rows() if (span := _span_of(rival, matches(row, rival)))
            }
            if places:
                subject.spellings.append(Spelling(rival, places))


def _by_term(matches: Iterable[Match]) -> dict[str, list[Match]]:
    """A huge paragraph has thousands, and each name needs only its own."""
    found: dict[str, list[Match]] = {}
    for match in matches:
        found.setdefault(match.term, []).append(match)
    return found


def _drop_parts_of_kept_names(
    listed: Sequence[tuple[Subject, Entry]], rivals: Mapping[str, Sequence[str]]
) -> None:
    """Where New York is kept as 纽约, York is not missing, unless the model gave the two rival spellings."""
    kept: defaultdict[int, list[tuple[Entry, Span]]] = defaultdict(list)
    for subject, entry in listed:
        for row in subject.spelt_rows():
            kept[row] += [(entry, span) for span in subject.places[row]]

    def is_covered(subject: Subject, row: int, mention: Span) -> bool:
        return any(
            _swallows(span, mention)
            and (
                full.standing == "approved"
                or not any(each in full.rendering for each in rivals[subject.source])
            )
            for full, span in kept[row]
        )

    for subject, _ in listed:
        covered = {
            row
            for row in subject.unspelt_rows()
            if all(is_covered(subject, row, each) for each in subject.places[row])
        }
        subject.places = {row: spans for row, spans in subject.places.items() if row not in covered}


def add_untranslated(subject: Subject, bitext: Bitext, *, is_wrong: bool = False) -> None:
    """The source's own letters, as the text has them: Petrus is not Peter left untranslated."""
    if rows := subject.unspelt_rows() if is_wrong else subject.open_places():
        matcher = Matcher([subject.source], bitext.source.language)
        left = {
            row: span
            for row in rows
            if (span := _span_of(subject.source, matcher.matches(bitext.target.texts[row])))
            if not (is_wrong and _OPEN_BRACKET.match(bitext.target.texts[row], 0, span[0]))
        }
        if left:
            subject.spellings.append(Spelling(subject.source, left, untranslated=is_wrong))


def add_pinyin(subject: Subject, bitext: Bitext) -> None:
    """Each spacing is a spelling of its own: Li Wanqing, Li Wan Qing."""
    rows = subject.unspelt_rows()
    reading = in_pinyin(subject.source) if rows and bitext.target.has_capitals else None
    found: dict[str, Spelling] = {}
    for row in rows:
        if reading and (match := reading.search(bitext.target.texts[row])):
            found.setdefault(match[0].lower(), Spelling(match[0], {})).places[row] = match.span()
    subject.spellings += found.values()


def kept_at(entry: Entry, matches: Sequence[Match], rivals: Sequence[str]) -> Span | None:
    """Where an accepted rendering stands, other than as a mere part of a rival."""
    longer = [match for match in matches if match.term in rivals]
    for match in matches:
        if match.term in entry.renderings and not any(_swallows(rival[1:3], match[1:3]) for rival in longer):
            return match.start, match.end
    return None


def _swallows(outer: Span, inner: Span) -> bool:
    return outer != inner and outer[0] <= inner[0] and inner[1] <= outer[1]


def _span_of(term: str, matches: Iterable[Match]) -> Span | None:
    return next(((match.start, match.end) for match in matches if match.term == term), None)
