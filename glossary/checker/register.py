"""Shifts of register: windows that address people otherwise than those before them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from glossary.evidence.windows import SeamMap
from glossary.findings import RegisterShift
from glossary.rows import Row
from glossary.text.scripts import pattern
from glossary.text.sentences import sentence_at

_END = r"(?=[。！？」』]|[かねよ][。！？」』]|$)"
_FORMS = {
    "zh": {"你": "你(?![们們])", "您": "您"},
    "ja": {
        "だ・である": rf"(?:だ|である|(?<!まし|でし)た|ない|[うくるい])(?<!でしょう|ましょう|さい){_END}",
        "です・ます": rf"(?:です|ます|でした|ました|ません|でしょう|ましょう){_END}",
    },
    "ko": {"해라체": r"(?<!니)다(?=[.!?])", "합쇼체·해요체": r"(?:니다|니까|요)(?=[.!?])"},
    "fr": {"tu": r"(?i)\b(?:tu|toi|te|ta|tes)\b", "vous": r"(?i)\b(?:vous|votre|vos)\b"},
    # At the start of a sentence, Sie may be "she" or "they".
    "de": {
        "du": r"(?i)\b(?:du|dich|dir|dein(?:e[mnrs]?)?)\b",
        "Sie": r"(?<=[\w,] )(?:Sie|Ihnen|Ihre[mnrs]?)\b",
    },
    "ru": {"ты": r"(?i)\b(?:ты|теб[яе]|тобой|тво[йяеёию])\b", "вы": r"(?i)\b(?:вы|вас|вами?|ваш[аеиу]?)\b"},
    "uk": {"ти": r"(?i)\b(?:ти|тебе|тобі|тобою|твій)\b", "ви": r"(?i)\b(?:ви|вас|вами?|ваш[аеіу]?)\b"},
    "es": {"tú": r"(?i)\b(?:tú|ti|te|contigo|tus?)\b", "usted": r"(?i)\busted\b"},
    "it": {
        "tu": r"(?i)\b(?:tu|ti|tuo|tua|tuoi)\b",
        "voi, Lei": r"\b(?:[Vv]oi|[Vv]ostr[aeio])\b|(?<=\w )Lei\b",
    },
    "nl": {"jij": r"(?i)\b(?:jij|je|jouw?)\b", "u": r"(?i)\buw?\b"},
}
_FEWEST_ROWS = 3
_PREVAILS = 0.75


def register_shifts(rows: Sequence[Row], windows: SeamMap, language: str) -> Iterator[RegisterShift]:
    """Each row votes for its form. New speakers, or a plural "you", also look like a shift."""
    forms = {label: pattern(source) for label, source in _FORMS.get(language, {}).items()}
    edges = [0, *(seam.position for seam in windows.seams), len(rows)]
    before = ""
    for start, end in pairwise(edges):
        uses = [
            (label, position, found.start())
            for position in range(start, end)
            for label, form in forms.items()
            if (found := form.search(rows[position].target))
        ]
        after = _prevailing(Counter(label for label, _, _ in uses))
        if before and after and after != before:
            position, offset = next(use[1:] for use in uses if use[0] == after)
            row = rows[position]
            source = sentence_at(row.source, offset * len(row.source) // len(row.target))
            target = sentence_at(row.target, offset, language)
            yield RegisterShift(rows[start].id, row.id, position, before, after, source, target, row.chapter)
        before = after or before


def _prevailing(votes: Counter[str]) -> str:
    return next(
        (label for label, count in votes.items() if count >= max(_FEWEST_ROWS, _PREVAILS * votes.total())), ""
    )
