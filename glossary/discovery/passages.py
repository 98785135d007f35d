"""What a model or a person needs to judge a candidate: its fellow forms, its kind, and where it is used."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from glossary.discovery.candidate import Candidate
from glossary.discovery.titles import TITLES
from glossary.evidence.index import Span
from glossary.matching import Matcher
from glossary.table import short_forms
from glossary.text.scripts import is_unspaced, pattern, script_of
from glossary.text.sentences import part_around, split_sentences
from glossary.traits import Kind

_SAMPLES = 2
_CONSIDERED = 12
"""A name's first mentions, among which a book introduces it."""
_WIDTH = 140
_DENSE_WIDTH = 50
_FULL_NAMES_OF_A_SURNAME = 2

_GENDERED = pattern(
    r"(?i)\b(?:s?he|his|her|him|mrs?|miss|man|woman|girl|boy|wife|husband|son|daughter|il|elle|er|ihre?|seine?"
    r"|él|ella|lui|lei|она?|его|её)\b|[他她男女哥姐妹弟]|彼|그녀|그는"
)
_BEFORE_A_PERSON = pattern(
    rf"(?ri)\b(?:{'|'.join(sorted(TITLES))}|said|asked|cried|replied|dit|sagte|dijo|disse|сказала?)\.? "
)
_AFTER_A_PERSON = pattern(r" (?:said|asked|cried|replied|smiled|nodded|thought|dit|sagte|dijo|сказала?)\b")
_BEFORE_A_PLACE = pattern(r"(?r)\b(?:in|at|near|en|dans|nach|aus|в|во|из|w|v) ")
_PLACE = pattern(r".+ (?:Street|Road|Lane|Square|Bay|River|Islands?|Sea|Ocean|Hall|House|Inn|City|Hill|Park)")
_SHARE_AS_A_PLACE = 0.25

Mention = tuple[int, Span]


def described(candidates: Sequence[Candidate], texts: Sequence[str], language: str) -> list[Candidate]:
    """With family, kind and samples. A family stays together, and the most mentioned comes first."""
    matcher = Matcher((each.source for each in candidates), language)
    mentions: defaultdict[str, list[Mention]] = defaultdict(list)
    for row, text in enumerate(texts):
        for name, start, end, _ in matcher.matches(text):
            mentions[name].append((row, (start, end)))
    families = _families(candidates)
    found = [
        replace(
            each,
            family=families[each.source],
            kind=each.kind or _kind(each.source, mentions[each.source], texts),
            samples=_samples(mentions[each.source], texts, language),
        )
        for each in candidates
    ]
    kinds = {each.family: each.kind for each in found if each.kind == "person"}
    weights = Counter[str]()
    for each in found:
        weights[each.family] = max(weights[each.family], each.count)
    found = [replace(each, kind=each.kind or kinds.get(each.family, "")) for each in found]
    return sorted(found, key=lambda each: (-weights[each.family], each.family, -each.count, each.source))


def _families(candidates: Sequence[Candidate]) -> dict[str, str]:
    """Each short name goes with its commonest full name. A surname that many bear stands for itself."""
    full_names = defaultdict(list)
    for each in sorted(candidates, key=lambda each: -each.count):
        parts = short_forms(each.source)
        if script_of(each.source) == "HANGUL" and len(each.source) == 3:
            parts = [each.source[1:]]
        for part in parts if each.kind in ("", "person") else ():
            full_names[part].append(each.source)
    return {
        each.source: full[0]
        if 0 < len(full) <= _FULL_NAMES_OF_A_SURNAME and each.kind != "title"
        else each.source
        for each in candidates
        for full in [full_names[each.source]]
    }


def _kind(name: str, mentions: Sequence[Mention], texts: Sequence[str]) -> Kind:
    if _PLACE.fullmatch(name):
        return "place"
    people = places = 0
    for row, (start, end) in mentions:
        text = texts[row]
        people += bool(_BEFORE_A_PERSON.match(text, 0, start) or _AFTER_A_PERSON.match(text, end))
        places += bool(_BEFORE_A_PLACE.match(text, 0, start)) and text[end : end + 1] not in ("'", "’")
    if places > people and places >= _SHARE_AS_A_PLACE * len(mentions):
        return "place"
    return "person" if people else ""


def _samples(mentions: Sequence[Mention], texts: Sequence[str], language: str) -> tuple[str, ...]:
    """Whole thoughts rather than a heading or a cry, and those that show a gender before the rest."""
    passages = dict.fromkeys(_passage(texts[row], span, language) for row, span in mentions[:_CONSIDERED])

    def rank(passage: str) -> tuple[bool, bool]:
        return len(passage) * 3 < _width(passage), not _GENDERED.search(passage)

    return tuple(sorted(passages, key=rank)[:_SAMPLES])


def _passage(text: str, span: Span, language: str) -> str:
    """The sentence, with the next if there is room, or as much of it as fits around the name."""
    width, start, end = _width(text), 0, 0
    text, cut = part_around(text, span[0])
    span = span[0] - cut, span[1] - cut
    for sentence in split_sentences(text, language):
        if end >= span[1] and end + len(sentence) - start > width:
            break
        start = end if end <= span[0] else start
        end += len(sentence)
    low = max(start, min(span[0] - width // 3, end - width))
    high = min(end, max(low + width, span[1]))
    if low > start:
        low = text.find(" ", low, span[0]) + 1 or low
    if high < end and (space := text.rfind(" ", span[1], high)) > 0:
        high = space
    return "…" * (low > start) + " ".join(text[low:high].split()) + "…" * (high < end)


def _width(text: str) -> int:
    letter = next(filter(str.isalpha, text), "")
    return _DENSE_WIDTH if is_unspaced(letter) or script_of(letter) in ("KATAKANA", "HANGUL") else _WIDTH
