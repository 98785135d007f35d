"""Finding terms in a text, by the word boundaries and inflections of their script."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from functools import lru_cache
from itertools import chain, product
from operator import add
from typing import NamedTuple

from glossary.text.inflection import bases, roots, stems
from glossary.text.languages import language_code
from glossary.text.scripts import (
    ANY_WORD,
    KATAKANA,
    LETTER,
    UNSPACED_RUN,
    WORD,
    WORD_TAIL,
    composed,
    fold,
    pattern,
    word_pattern,
)

# Moby-Dick is Moby Dick, and 米拉·沃斯 is 米拉・沃斯.
_GAP = r"[\s\-‐‑·・•‧＝=]*+"
_TOKEN = pattern(rf"{_GAP}({ANY_WORD}|\d+|\S)")
_WORD_NOT_IN_LOWER_CASE = pattern(
    rf"(?=[\p{{Lu}}\p{{Lt}}\p{{Lo}}])(?:(?<![{LETTER}])[{LETTER}]{WORD_TAIL}|\p{{Hangul}}+|[{KATAKANA}]+)"
)
_ASCII_CAPITALISED = re.compile(r"[A-Z](?<![A-Za-z].)[A-Za-z]*(?:(?<=n)['’]t\b)?")
_LONGEST_ACRONYM = 3
# A text is searched when it is sent, and again when its translation comes.
_REMEMBERED = 1024

Words = list[tuple[int, str]]
"""Each with its start."""


class Match(NamedTuple):
    term: str
    start: int
    end: int
    exact: bool = True
    """False for an inflected form."""


class Matcher:
    """A term with a capital needs one in the text: Will is not will.

    A `loose` matcher, for renderings, ignores case and also takes a name's adjective for the name. With
    `capitals` it still passes over words in lower case.
    """

    def __init__(
        self, terms: Iterable[str] = (), language: str = "", *, loose: bool = False, capitals: bool = False
    ) -> None:
        self._language = language_code(language)
        self._loose = loose
        self._in_any_case = loose and not capitals
        self._stems = roots if loose else stems
        self._tokens: dict[str, list[str]] = {}
        self._by_stem: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        """By the stems of a term's first two words, since hundreds of names may share a surname."""
        self._opened_by: dict[str, tuple[str, ...]] = {}
        """For each word that has been met, its stems that open a term."""
        self._recent: dict[str, list[Match]] = {}
        self._by_characters: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._openers: Callable[[str], Words] = words_not_in_lower_case
        for term in terms:
            self.add(term)

    def add(self, term: str) -> None:
        tokens = tokens_of(term)
        if term in self._tokens or not tokens:
            return
        self._tokens[term] = tokens
        self._recent.clear()
        self._opened_by.clear()
        first, second, *_ = *tokens, ""
        if WORD.match(first):
            seconds = bases(second, self._language) if WORD.match(second) else [""]
            for base, following in product(bases(first, self._language), seconds):
                self._by_stem[base].setdefault(following, []).append(term)
            if first[0].islower() or self._in_any_case:
                self._openers = _words
        else:
            run = UNSPACED_RUN.match(composed(term).strip())
            opening = run[0] if run else first
            self._by_characters[opening[:2]].append((opening, term))

    def find(self, text: str) -> list[str]:
        """The distinct terms present, nested ones too, in order of appearance."""
        return list(dict.fromkeys(match.term for match in self.matches(composed(text))))

    def matches(self, text: str) -> list[Match]:
        """Every match in a text in composed form, by start, the longest first."""
        if (found := self._recent.get(text)) is None:
            if len(self._recent) >= min(_REMEMBERED, 4 * len(self._tokens)):
                self._recent.clear()
            found = self._recent[text] = self._search(text)
        return list(found)

    def _search(self, text: str) -> list[Match]:
        found = [*self._opening_with_a_word(text), *self._opening_with_a_character(text)]
        if len(found) < 2:
            return found
        # Where Иванова is a term of its own, it is not also the genitive of Иванов.
        taken = {(match.start, match.end) for match in found if match.exact}
        found = [match for match in found if match.exact or (match.start, match.end) not in taken]
        return sorted(found, key=lambda match: (match.start, -match.end, match.term))

    def _opening_with_a_word(self, text: str) -> Iterator[Match]:
        if not self._by_stem:
            return
        known, opened = self._by_stem.keys(), self._opened_by
        for start, word in self._openers(text):
            if (shared := opened.get(word)) is None:
                shared = opened[word] = tuple(known & self._stems(word, self._language))
            if shared:
                second = _TOKEN.match(text, start + len(word))
                seconds = ("", *(self._stems(second[1], self._language) if second else ()))
                terms = (self._by_stem[stem].get(each, ()) for stem in shared for each in seconds)
                for term in set(chain.from_iterable(terms)):
                    if match := self._match_at(term, text, start):
                        yield match

    def _opening_with_a_character(self, text: str) -> Iterator[Match]:
        keys: Set[str] = self._by_characters.keys()
        if len(keys) * 4 > len(text):  # Searching for a few terms is quicker than listing a text's pairs.
            keys = self._by_characters.keys() & chain(text, map(add, text, text[1:]))
        for key in keys:
            for opening, term in self._by_characters[key]:
                start = text.find(opening)
                while start >= 0:
                    if opening == term and not key[0].isdigit():
                        yield Match(term, start, start + len(term))
                    elif not _inside_number(text, start) and (match := self._match_at(term, text, start)):
                        yield match
                    start = text.find(opening, start + len(opening))

    def _match_at(self, term: str, text: str, start: int) -> Match | None:
        end, exact = start, True
        for wanted in self._tokens[term]:
            token = _TOKEN.match(text, end)
            if token and self._fits(token[1], wanted):
                end, exact = token.end(), exact and fold(token[1]) == fold(wanted)
            elif wanted != ".":  # Mr. Otis is also printed Mr Otis.
                return None
        return Match(term, start, end, exact) if end > start else None

    def _fits(self, word: str, wanted: str) -> bool:
        if word == wanted:
            return True
        if not self._loose and wanted[0].isupper():
            is_acronym = wanted.isupper() and len(wanted) <= _LONGEST_ACRONYM
            if word[0].islower() or (is_acronym and not word.startswith(wanted)):
                return False
        return not self._stems(word, self._language).isdisjoint(bases(wanted, self._language))


def tokens_of(term: str) -> list[str]:
    """The words of a term, each number, and each other character on its own."""
    return _TOKEN.findall(composed(term))


def holds(text: str, rendering: str, language: str = "") -> bool:
    """Whether the rendering or an inflection of it is in the text."""
    return bool(Matcher([rendering], language, loose=True).find(text))


def _words(text: str) -> Words:
    return [(word.start(), word[0]) for word in word_pattern(text).finditer(text)]


# While a window is open, one matcher after another searches its texts.
@lru_cache(maxsize=256)
def words_not_in_lower_case(text: str) -> Words:
    words = _WORD_NOT_IN_LOWER_CASE if word_pattern(text) is WORD else _ASCII_CAPITALISED
    return [(word.start(), word[0]) for word in words.finditer(text)]


def _inside_number(text: str, start: int) -> bool:
    return start > 0 and text[start - 1 : start + 1].isdigit()
