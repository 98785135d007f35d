"""What a word and a letter's case are in each script."""

import re
import unicodedata
from functools import cache, lru_cache

import regex

# Bodies of character classes, for patterns compiled with `pattern`.
KATAKANA = r"ァ-ヺーｦ-ﾟ"
UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
# The commonest letters come first, which spares them the look-ups of Unicode properties.
LETTER = rf"a-zа-я[[\p{{L}}\p{{M}}\xad\u200c\u200d]--[{UNSPACED}{KATAKANA}\p{{Hangul}}]]"

# Korean hangs its particles straight on a Latin word, so Hangul is a word apart. "Don't" holds no Don.
WORD_TAIL = rf"[{LETTER}]*(?:(?<=n)['’]t\b)?"
ANY_WORD = rf"[{LETTER}]{WORD_TAIL}|\p{{Hangul}}+|[{KATAKANA}]+"


def pattern(source: str) -> regex.Pattern[str]:
    """A pattern in which character classes may nest and subtract."""
    return regex.compile(source, regex.VERSION1)


WORD = pattern(ANY_WORD)
UNSPACED_RUN = pattern(rf"[[{UNSPACED}]--\p{{P}}]+")
KATAKANA_RUN = pattern(rf"[{KATAKANA}]+")

# The same as WORD where there is only ASCII, Han and punctuation, and several times as quick.
_ASCII_WORD = re.compile(r"[A-Za-z]+(?:(?<=n)['’]t\b)?")
_BEYOND_ASCII_WORDS = re.compile("[^\x00-\x7f\xa0·\u2010-\u2027\u3000-。〈-】一-鿿！-／：-？]")

# Stress marks, Greek accents and Semitic vowel points come and go. A Latin accent is part of the spelling.
_OPTIONAL_MARK = pattern(
    r"[\xad\u200c\u200dـ]|(?<=[\p{Greek}\p{Arabic}\p{Hebrew}]\p{M}*)\p{Mn}|(?<=\p{Cyrillic})[\u0300\u0301]|(?<=е)\u0308"
)


@lru_cache(maxsize=1 << 13)
def fold(word: str) -> str:
    """The word without what may differ between two printings of it: case, width, optional marks."""
    if word.isascii():
        return word.lower()
    bare = _OPTIONAL_MARK.sub("", unicodedata.normalize("NFKD", word).casefold())
    return unicodedata.normalize("NFC", bare).replace("’", "'") or word


def word_pattern(text: str) -> regex.Pattern[str] | re.Pattern[str]:
    """The quickest that finds this text's words."""
    return WORD if _BEYOND_ASCII_WORDS.search(text) else _ASCII_WORD


def distinct_words(text: str) -> set[str]:
    return set(word_pattern(text).findall(text))


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def is_unspaced(text: str) -> bool:
    """Whether the text opens in a script that does not show where its words end."""
    return _is_unspaced_character(text[:1])


@cache
def _is_unspaced_character(character: str) -> bool:
    return UNSPACED_RUN.match(character) is not None


def script_of(text: str) -> str:
    """The first word of the Unicode name of the first letter: LATIN, CYRILLIC, CJK, KATAKANA…"""
    letter = next((character for character in text if character.isalpha()), " ")
    return unicodedata.name(letter, "").partition(" ")[0]


def shared_opening(one: str, other: str) -> int:
    """How many characters the two have in common at the start."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (first, second) in pairs if first != second), min(len(one), len(other)))
