"""Growing a character or two of unspaced text into the whole word that a name's rows share."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from glossary.evidence.index import spans_of
from glossary.text.languages import CHINESE_PARTICLES
from glossary.text.scripts import UNSPACED_RUN
from glossary.text.sounds import spells_a_sound

_LONGEST_WORD = 16
_TRIED_STARTS = 3
_NOT_OF_A_NAME = re.compile(f"[{CHINESE_PARTICLES}人]")


def whole_words(seeds: Iterable[str], texts: Sequence[str]) -> list[str]:
    """The words that the seeds are pieces of. Most seeds are pieces of the same few."""
    words: list[str] = []
    for seed in seeds:
        if not any(seed in word and _never_apart(seed, word, texts) for word in words):
            words.append(_widest(grown(seed, texts), texts))
    return words


def grown(piece: str, texts: Iterable[str]) -> str:
    """The word that the piece is part of, in those of the texts that hold it."""
    holding = [text for text in texts if piece in text]
    if len(holding) < 2:
        return piece
    whole = shared_around(piece, holding)
    # A few rows may share the words around a foreign name, as in 對亞基帕說.
    parts = _NOT_OF_A_NAME.split(whole)
    return next((part for part in parts if set(piece) & set(part) and spells_a_sound(part)), whole)


def shared_around(piece: str, texts: Sequence[str]) -> str:
    """The piece with the characters that stand by it in every one of the texts, which all hold it."""
    spans = islice(spans_of(piece, texts[0]), _TRIED_STARTS)
    return max((_extended(start, end, texts) for start, end in spans), key=len)


def _extended(start: int, end: int, texts: Sequence[str]) -> str:
    first = texts[0]

    def is_shared(piece: str) -> bool:
        is_word = len(piece) <= _LONGEST_WORD and UNSPACED_RUN.fullmatch(piece) is not None
        return is_word and all(piece in text for text in texts)

    while end < len(first) and is_shared(first[start : end + 1]):
        end += 1
    while start > 0 and is_shared(first[start - 1 : end]):
        start -= 1
    return first[start:end]


def _widest(word: str, texts: Sequence[str]) -> str:
    """猶太 for 猶太下: the foreign name inside, if more of the texts have that."""
    for piece in (word[1:], word[:-1]):
        if spells_a_sound(piece) and not _never_apart(piece, word, texts):
            return _widest(grown(piece, texts), texts)
    return word


def _never_apart(piece: str, word: str, texts: Sequence[str]) -> bool:
    return all(word in text for text in texts if piece in text)
