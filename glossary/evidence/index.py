"""One side of the rows, indexed by form: the stem of a word, or any run of an unspaced script."""

from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from operator import add

from glossary.discovery.capitals import is_inside
from glossary.text.inflection import dictionary_form, roots, without_particle
from glossary.text.scripts import KATAKANA_RUN, UNSPACED_RUN, WORD, distinct_words, is_unspaced, script_of
from glossary.text.sounds import spells_a_sound

Span = tuple[int, int]

# What follows a character with more uses than this is counted once, not searched each time.
_COMMON = 4000
_BETWEEN_WORDS = ' ,.;:!?…—"“”«»()'
_CASELESS = ("zh", "ja", "ko", "ar", "fa", "ur", "he", "th", "hi")


class TextIndex:
    """Each half is built when first needed. A stem keeps its word's capital: Сила is not сила."""

    def __init__(self, texts: Sequence[str], language: str) -> None:
        self.texts = texts
        self.language = language
        self.has_capitals = language not in _CASELESS
        self.size = sum(map(len, texts))
        self._forms: dict[str, tuple[str, ...]] = {}
        self._capital_kept: dict[str, bool] = {}
        self._pair_counts: dict[str, Counter[str]] = {}
        self._followers: dict[str, str] = {}

    def forms_in(self, row: int, span: Span | None = None) -> set[str]:
        """The stems in a row or a part of it, and its unspaced characters, singly and in pairs."""
        text = self.texts[row][slice(*span)] if span else self.texts[row]
        found: set[str] = set()
        for word in distinct_words(text):
            found.update(self.forms_of(word))
        for run in UNSPACED_RUN.findall(text):
            found.update(run, map(add, run, run[1:]))
        return found

    def forms_of(self, word: str) -> tuple[str, ...]:
        if word not in self._forms:
            found = roots(word, self.language)
            self._forms[word] = tuple(map(str.capitalize, found) if word[0].isupper() else found)
        return self._forms[word]

    def plain_form(self, word: str) -> str:
        """The one form of a word that has lost no ending."""
        return word if is_unspaced(word) else max(self.forms_of(word), key=lambda form: (len(form), form))

    def rows(self, form: str) -> set[int]:
        if not is_unspaced(form):
            return {row for word in self._words_by_form.get(form, ()) for row in self._rows_by_word[word]}
        return {bisect_right(self._row_ends, start) for start in self._starts(form)}

    def frequency(self, form: str) -> int:
        """Roughly how common a stem, a character or a pair is. Far cheaper than `rows`."""
        if not is_unspaced(form):
            return sum(len(self._rows_by_word[word]) for word in self._words_by_form.get(form, ()))
        if len(form) == 1:
            return len(self._positions.get(form, ()))
        after = self._after(form[0])
        if len(after) < _COMMON:
            return after.count(form[1])
        if form[0] not in self._pair_counts:
            self._pair_counts[form[0]] = Counter(after)
        return self._pair_counts[form[0]][form[1]]

    def rows_with_word(self, word: str) -> Sequence[int]:
        """Those that have it exactly so."""
        return self._rows_by_word.get(word, ())

    def has_in_lower_case(self, word: str) -> bool:
        return word.lower() in self._rows_by_word

    def spans(self, form: str, row: int) -> list[Span]:
        text = self.texts[row]
        if is_unspaced(form):
            return list(spans_of(form, text))
        words = self._words_by_form.get(form, ())
        return sorted(
            span
            for word in words
            for span in spans_of(word, text)
            if (whole := WORD.match(text, span[0])) and whole.end() == span[1]
        )

    def spell(self, form: str, rows: Iterable[int]) -> str:
        """The form as a reader would write it."""
        if is_unspaced(form):
            return form
        if script_of(form) == "HANGUL":
            return without_particle(form)
        words = Counter(self.texts[row][start:end] for row in rows for start, end in self.spans(form, row))
        return dictionary_form(words, self.language)

    def looks_like_a_name(self, form: str) -> bool:
        if is_unspaced(form):
            return self.language == "zh" and spells_a_sound(form)
        if form[0].isupper():
            return self.language != "de" and len(form) > 1 and self._keeps_its_capital(form)
        return len(form) > 1 and KATAKANA_RUN.fullmatch(form) is not None

    def _keeps_its_capital(self, form: str) -> bool:
        if form not in self._capital_kept:
            starts = ((row, start) for row in self.rows(form) for start, _ in self.spans(form, row))
            self._capital_kept[form] = self.frequency(form) > self.frequency(form.lower()) and any(
                is_inside(self.texts[row], start) for row, start in starts
            )
        return self._capital_kept[form]

    @cached_property
    def _rows_by_word(self) -> dict[str, Sequence[int]]:
        found: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        for row, text in enumerate(self.texts):
            for word in distinct_words(text):
                found[word].append(row)
        return dict(found)

    @cached_property
    def _words_by_form(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self._rows_by_word:
            for form in self.forms_of(word):
                found[form].append(word)
        return dict(found)

    @cached_property
    def _joined(self) -> str:
        return "\n".join(self.texts) + "\n"

    @cached_property
    def _row_ends(self) -> list[int]:
        return list(accumulate(len(text) + 1 for text in self.texts))

    @cached_property
    def _positions(self) -> dict[str, Sequence[int]]:
        found: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        for position, character in enumerate(self._joined[:-1]):
            found[character].append(position)
        return dict(found)

    def _after(self, character: str) -> str:
        """What follows each use of the character. Searching this finds pairs without a table of all pairs."""
        if character not in self._followers:
            text = self._joined
            self._followers[character] = "".join([text[at + 1] for at in self._positions.get(character, ())])
        return self._followers[character]

    def _starts(self, form: str) -> Iterable[int]:
        if len(form) == 1:
            return self._positions.get(form, ())
        rarest = min(range(len(form) - 1), key=lambda nth: self.frequency(form[nth : nth + 2]))
        first, second = form[rarest], form[rarest + 1]
        starts = (self._positions[first][nth] - rarest for nth, _ in spans_of(second, self._after(first)))
        return (start for start in starts if start >= 0 and self._joined.startswith(form, start))


def plain_spans(term: str, text: str) -> list[Span]:
    """Where the term stands letter for letter, and plainly as whole words. A matcher finds these and more."""
    opens, ends = is_unspaced(term), is_unspaced(term[-1:])
    return [
        (start, end)
        for start, end in (spans_of(term, text) if term else ())
        if (opens or text[start - 1 : start] in _BETWEEN_WORDS)
        and (ends or text[end : end + 1] in _BETWEEN_WORDS)
    ]


def spans_of(part: str, text: str) -> Iterable[Span]:
    start = text.find(part)
    while start >= 0:
        yield start, start + len(part)
        start = text.find(part, start + len(part))
