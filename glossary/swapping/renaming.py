"""Putting a name's rendering in the place of an old one."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from glossary.discovery.capitals import is_inside
from glossary.evidence.index import Span, spans_of
from glossary.matching import Matcher
from glossary.swapping.endings import carried_over
from glossary.swapping.marked_line import TextEdit, edited, without_markers
from glossary.swapping.neighbours import around
from glossary.table import Entry, NameTable
from glossary.text import chinese
from glossary.text.languages import language_code
from glossary.text.scripts import KATAKANA_RUN, WORD, composed, is_unspaced, script_of
from glossary.text.sounds import spells_a_sound

_SHORTEST_UNIQUE = 3
"""Han characters in a run that will not arise by chance."""


def swap(source: str, line: str, name: str, old: str, table: NameTable, language: str) -> str | None:
    """The line with the table's rendering of `name` wherever `old` stood for it.

    `source` and `line` may hold inline markers, and `language` is the line's. A line without the old
    rendering comes back as it is. None means that a swap is not safe, and the line needs a model.
    """
    entry, language, text = table.get(name), language_code(language), without_markers(line)
    if entry is None:
        raise KeyError(name)
    old = composed(old)
    if old in entry.renderings or not (spans := places_of(old, text, language)):
        return line
    mentions = table.mentions(without_markers(source))
    others = [each for each in table if each != entry and not _is_part_of(entry, each)]
    if any(old in each.renderings for each in others if each in mentions):
        return None if entry in mentions else line
    longer = [each for other in (entry, *others) for each in other.renderings if old in each and old != each]
    spans = outside(spans, (span for each in longer for span in places_of(each, text, language)))
    named = _standing_for(entry, old, spans, mentions, text, language)
    return None if named is None else replaced(line, dict.fromkeys(named, old), entry, language)


def replaced(line: str, olds: Mapping[Span, str], entry: Entry, language: str) -> str | None:
    """`olds` gives the dictionary form of what stands in each span of the plain text."""
    text, new = without_markers(line), entry.renderings[0]
    edits: list[TextEdit] = []
    for (start, end), old in olds.items():
        form = carried_over(text[start:end], old, new, language, entry.gender)
        if form is None or _needs_another_article(old, entry, language):
            return None
        form = _in_same_case(form, text, (start, end), old)
        if (beside := around(text, start, end, form, language)) is None:
            return None
        edits += [TextEdit(start, end, _spaced(form, text, start, end, language)), *beside]
    return edited(line, edits) if edits else line


def places_of(rendering: str, text: str, language: str) -> list[Span]:
    """Where the rendering stands, inflected or not. A Korean particle is no part of it."""
    if rendering and is_unspaced(rendering) and rendering.isalpha():
        return list(spans_of(rendering, text))
    found = []
    for _, start, end, _ in _matcher(rendering, language, rendering[:1].isupper()).matches(text):
        is_korean = script_of(rendering[-1]) == "HANGUL" and text.startswith(rendering, start)
        found.append((start, start + len(rendering) if is_korean else end))
    return found


def outside(spans: Iterable[Span], taken: Iterable[Span]) -> list[Span]:
    taken = list(taken)
    return [(start, end) for start, end in spans if not any(a <= start and end <= b for a, b in taken)]


def is_distinctive(rendering: str, text: str, span: Span, language: str) -> bool:
    """Whether it can only be a name here. 船长 and a Rose that opens a sentence may be ordinary words."""
    if is_unspaced(rendering):
        return spells_a_sound(rendering) or (
            len(rendering) >= _SHORTEST_UNIQUE and (language != "zh" or not chinese.is_word(rendering))
        )
    if rendering[0].isupper():
        is_phrase = sum(word[0].isupper() for word in WORD.findall(rendering)) > 1
        return is_phrase or (language != "de" and is_inside(text, span[0]))
    return len(rendering) >= _SHORTEST_UNIQUE and (
        bool(KATAKANA_RUN.match(rendering)) or script_of(rendering) == "HANGUL"
    )


def _standing_for(
    entry: Entry, old: str, spans: Sequence[Span], mentions: Mapping[Entry, int], text: str, language: str
) -> list[Span] | None:
    """Those of the spans that are the name, or None if they cannot be told from ordinary words."""
    wanted = mentions.get(entry, 0) - len(places_of(entry.renderings[0], text, language))
    if language == "zh" and is_unspaced(old) and len(spans) != wanted:
        free = [span for span in spans if not any(chinese.words_around(text, *span))]
        if len(free) < min(wanted, len(spans)):
            return None
        spans = free
    elif language == "zh" and len(old) == 1 and any(any(chinese.words_around(text, *s)) for s in spans):
        return None
    if len(spans) <= wanted or all(is_distinctive(old, text, span, language) for span in spans):
        # A translator may name whom the source calls "he", but "a captain" is not the Captain.
        return [] if entry not in mentions and entry.kind in ("title", "term") else list(spans)
    is_ordinary = entry not in mentions and not old[0].isupper() and entry.kind != "person"
    return [] if is_ordinary else None


def _is_part_of(short: Entry, full: Entry) -> bool:
    return short.source in full.source and bool(_matcher(short.source, "").find(full.source))


def _needs_another_article(old: str, entry: Entry, language: str) -> bool:
    """English says "the North Gate" but "Beimen", and a rendering may bring its own article."""
    new = entry.renderings[0]
    if language != "en":
        return False
    if old.lower().startswith("the ") != new.lower().startswith("the "):
        return True
    is_respaced = old.replace(" ", "").lower() == new.replace(" ", "").lower()
    return entry.kind not in ("", "person") and (" " in old) != (" " in new) and not is_respaced


def _in_same_case(form: str, text: str, span: Span, old: str) -> str:
    found = text[slice(*span)]
    if found.isupper() and not old.isupper() and len(found) > 1:
        return form.upper()
    opens = found[0].isupper() and (old[0].islower() or not is_inside(text, span[0]))
    return form[0].upper() + form[1:] if opens else form


def _spaced(form: str, text: str, start: int, end: int, language: str) -> str:
    """A name left in Chinese characters may touch the words on both sides."""
    if language in ("zh", "ja", "ko") or is_unspaced(form):
        return form
    return " " * text[max(start - 1, 0) : start].isalnum() + form + " " * text[end : end + 1].isalnum()


@lru_cache(maxsize=1 << 12)
def _matcher(rendering: str, language: str, capitals: bool = False) -> Matcher:
    return Matcher([rendering], language, loose=True, capitals=capitals)
