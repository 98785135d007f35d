"""Chinese names as Latin letters spell them."""

from collections.abc import Iterator
from functools import cache, lru_cache

import regex
from anyascii import anyascii

from glossary.text.scripts import pattern

_HAN = pattern(r"\p{Han}{2,6}")
_CAPITALISED_RUN = pattern(r"\b\p{Lu}[\p{Latin}]+(?:[ \-'’]\p{Lu}[\p{Latin}]+|[\-'’](?!s\b)\p{Latin}+){0,3}")
_WORD = pattern("[a-z]+")
_LONGEST_NAME = 4
_BETWEEN_SYLLABLES = r"[ \-'’]?"
_FEWEST_LETTERS = 5
"""He, Man and Long are English words as well."""


@lru_cache(maxsize=1 << 12)
def in_pinyin(name: str) -> regex.Pattern[str] | None:
    """Matches any reading of the name, however it is spaced. None unless it is all Han characters."""
    if not _HAN.fullmatch(name):
        return None
    from pypinyin import Style, pinyin

    readings = (pinyin(character, style=Style.NORMAL, heteronym=True)[0] for character in name)
    syllables = (f"(?:{'|'.join(each).replace('v', '(?:[üvu]|yu)')})" for each in readings)
    return pattern(rf"(?<!\p{{L}})(?=\p{{Lu}})(?i:{_BETWEEN_SYLLABLES.join(syllables)})(?=s?\b)")


def spelt_out(source: str, target: str) -> Iterator[str]:
    """The stretches of the source that the target spells in pinyin, with capitals."""
    runs = [_WORD.findall(anyascii(run).lower()) for run in _CAPITALISED_RUN.findall(target)]
    # A run may open with a word that only has its capital from the sentence.
    wanted = {"".join(words[cut:]) for words in runs for cut in range(min(2, len(words)))}
    wanted = {letters for letters in wanted if len(letters) >= _FEWEST_LETTERS}
    openings = {letters[:end] for letters in wanted for end in range(1, len(letters) + 1)}
    sounds = [*map(_sound, source)] if wanted else []
    for start, sound in enumerate(sounds):
        if sound in openings:
            for end in range(start + 2, min(start + _LONGEST_NAME, len(source)) + 1):
                if "".join(sounds[start:end]) in wanted and _HAN.fullmatch(source, start, end):
                    yield source[start:end]


@cache
def _sound(character: str) -> str:
    return anyascii(character).lower()
