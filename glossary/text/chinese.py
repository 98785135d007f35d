"""Chinese words and sounds, from the libraries that know them. Each is loaded when first needed."""

from collections.abc import Iterator
from functools import cache
from typing import Any

_LONGEST_WORD = 4


@cache
def converter(conversion: str) -> Any:
    import opencc

    return opencc.OpenCC(conversion)


def simplified(text: str) -> str:
    """Character for character, so that offsets hold."""
    return "".join(map(_simplified, text))


def is_word(text: str) -> bool:
    """Whether the dictionary has it. It has many famous names too."""
    import rjieba

    return bool(rjieba.has_word(simplified(text)))


@cache
def tag_of(word: str) -> str:
    """The dictionary's part of speech for a simplified word: n, v, nr for a person, ns for a place…"""
    import rjieba

    tagged = rjieba.tag(word, False)
    return str(tagged[0][1]) if len(tagged) == 1 else ""


def words_around(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The longer dictionary words of the text that hold this stretch, as 凯旋 holds 凯."""
    for first in range(max(0, end - _LONGEST_WORD), start + 1):
        for last in range(end, min(len(text), first + _LONGEST_WORD) + 1):
            if (first, last) != (start, end) and is_word(text[first:last]):
                yield first, last


@cache
def _simplified(character: str) -> str:
    converted = str(converter("t2s").convert(character))
    return converted if len(converted) == 1 else character
