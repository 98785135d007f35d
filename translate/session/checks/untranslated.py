"""Finds source text that came back. A name, a reference or a foreign quotation rightly may."""

import re
from collections.abc import Sequence
from itertools import pairwise

from translate.session.checks.flaws import Flaw
from translate.session.checks.language import odds_of_quotation
from translate.session.checks.lexicon import WORD
from translate.session.checks.norms import Norms, ReplyLine

_ADDRESS = re.compile(r"\S*(?:://|@|www\.)\S*")
_ENDS_A_SENTENCE = re.compile(r"[.!?…。！？][”’\"»」』]?$")
_PROBE = 16
_FOREIGN_ODDS = 2.5
# The share of a source that must come back for the line to be doubted, and for it never to be stored.
_MUCH, _MOST = 0.5, 0.7


def came_back(lines: Sequence[ReplyLine], norms: Norms) -> list[Flaw | None]:
    if norms.source.reads_as(norms.target):
        return [None] * len(lines)
    if norms.source.code == norms.target.code:
        # Only the script changes, which leaves many a line nearly or wholly as it was.
        return [
            Flaw.UNCHANGED if each.source == each.target and len(each.source) > 30 else None for each in lines
        ]
    shares = [(line.source, _copied(line.source, line.target)) for line in lines]
    if norms.copying or any(share > _MUCH for _, share in shares):
        prose = [share > _MUCH for source, share in shares if _is_prose(source, norms)]
        norms.copying = sum(prose) > len(prose) / 2 if prose else norms.copying
    return [_flaw(source, share, norms) if share > _MUCH else None for source, share in shares]


def _flaw(source: str, share: float, norms: Norms) -> Flaw | None:
    if _is_prose(source, norms):
        return Flaw.ECHO if share > _MOST else Flaw.UNCHANGED
    if share < 1 or _is_quotation(source, norms):
        return None
    if norms.copying:
        return Flaw.ECHO
    common = sum(word.lower() in norms.vocabulary.common for word in WORD.findall(_ADDRESS.sub("", source)))
    return Flaw.UNCHANGED if common >= (1 if _ENDS_A_SENTENCE.search(source) else 2) else None


def _is_prose(source: str, norms: Norms) -> bool:
    """Whether it is running text in the book's language, which must change in translation."""
    words = WORD.findall(_ADDRESS.sub("", source))
    running = [word for word in words if not word[0].isupper()]
    enough = len(running) >= (3 if sum(map(len, running)) > len(running) else 8)
    common = sum(word in norms.vocabulary.common for word in running)
    is_running = enough and len(running) > len(words) / 2 and common > len(running) / 4
    return is_running and not _is_quotation(source, norms)


def _is_quotation(source: str, norms: Norms) -> bool:
    """Whether it is in another language than the book, and so may stay."""
    return norms.vocabulary.language == norms.target.code or odds_of_quotation(source, norms) > _FOREIGN_ODDS


def _copied(source: str, target: str) -> float:
    """The share of the source's pairs of words that the target holds too."""
    if source == target:
        return float(bool(WORD.search(source)))
    if not any(
        source[at : at + _PROBE] in target for at in range(0, len(source) - _PROBE, len(source) // 5 + 1)
    ):
        return 0
    before, after = (set(pairwise(WORD.findall(text.casefold()))) for text in (source, target))
    return len(before & after) / (len(before) + 0.5)
