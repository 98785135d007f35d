"""What a check is given: one line of a reply, and what this book's translation has been like so far."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log
from statistics import median

import regex

from glossary.text.languages import language_of
from glossary.text.sentences import split_sentences
from translate.languages import Language
from translate.markers import plain
from translate.session.checks.alignment import Shape, length
from translate.session.checks.lexicon import WORD, Lexicon
from translate.session.pieces import Piece
from translate.tokens import count_tokens

# Until so much source has passed, the ratio of lengths is only a guess.
_CALIBRATED = 1500
_RECENT_LINES, _LINES_IN_VIEW = 200, 16
# A shorter source says little about the ratio.
_TELLING_LENGTH = 40
_SPREAD_AT_FIRST, _LEAST_SPREAD, _MOST_SPREAD = 0.14, 0.05, 0.22
_SAMPLED_UNITS = 500
_COMMON_SHARE = 1 / 1500
_QUOTES_AND_BRACKETS = regex.compile(r"[\p{Pi}\p{Pf}\p{Ps}\p{Pe}\"]|(?<!\w)'|'(?!\w)")
_INSIDE_A_SENTENCE = regex.compile(r"(?<=[\p{Ll},;] |\p{Ll} [“\"‘«„])\p{Lu}[\p{L}\p{M}]*")


@dataclass(frozen=True)
class ReplyLine:
    """A line that the model answered. `source` and `target` are without markers."""

    piece: Piece
    coded: str
    source: str
    target: str
    source_shape: Shape
    target_shape: Shape
    renderings: Sequence[str]
    """Of the names in the source."""


class Norms:
    def __init__(
        self, sources: Sequence[str], source: Language, target: Language, *, keeps_names: bool
    ) -> None:
        self.source, self.target = source, target
        self.keeps_names = keeps_names
        """Whether a name may stay in the source's letters."""
        self.latest: deque[tuple[str, str]] = deque(maxlen=_LINES_IN_VIEW)
        """The last sources and translations that passed, without their markers."""
        self.vocabulary = Vocabulary(sources, source)
        self.lexicon = Lexicon()
        self.sources_of: dict[str, list[str]] = {}
        """The sources that each translation has stood for."""
        self.copying = False
        """Whether the latest reply with prose in it was mostly a copy of its request."""
        self.other_language = ""
        """The code of the language of the latest reply that told, if that was not the target."""
        self.usual_stretch, self.spread = 0.0, _SPREAD_AT_FIRST
        """The log of the ratio of lengths, and how far a line of middling length strays from it."""
        self._source_length = self._target_length = 100
        self._recent: deque[tuple[int, int]] = deque(maxlen=_RECENT_LINES)
        self._merges: deque[bool] = deque(maxlen=_RECENT_LINES)

    @property
    def ratio(self) -> float:
        return self._target_length / self._source_length

    @property
    def is_calibrated(self) -> bool:
        return self._source_length >= _CALIBRATED

    @property
    def merge_rate(self) -> float:
        """How often this translator makes fewer sentences of several. At first, one time in ten."""
        return (sum(self._merges) + 1) / (len(self._merges) + 10)

    def learn(self, source: str, target: str) -> None:
        self.sources_of.setdefault(target, []).append(source)
        self.lexicon.learn(source, target)
        source, target = plain(source), plain(target)
        self.latest.append((source, target))
        self._source_length += length(source)
        self._target_length += length(target)
        if length(source) >= _TELLING_LENGTH and target:
            self._recent.append((length(source), length(target)))
            if (count := len(sentences(source, self.source.code))) > 1:
                self._merges.append(len(sentences(target, self.target.code)) < count)

    def measure(self, own: Iterable[tuple[int, int]]) -> None:
        """Set `usual_stretch` and `spread` for a reply. The lengths of its `own` lines count too."""
        pairs = [*self._recent, *(pair for pair in own if pair[0] >= _TELLING_LENGTH and pair[1])]
        stretches = [log(after / before) for before, after in pairs]
        self.usual_stretch = median([*stretches, log(self.ratio), log(self.ratio)])
        off = [
            abs(each - self.usual_stretch) / _noise(pair[0])
            for each, pair in zip(stretches, pairs, strict=True)
        ]
        # The median distance is two thirds of a standard deviation.
        spread = 1.5 * median([*off, *[_SPREAD_AT_FIRST / 1.5] * 3])
        self.spread = min(max(_LEAST_SPREAD, spread), _MOST_SPREAD)

    def deviation(self, source_length: int, target_length: int) -> float:
        """How much longer than usual a translation is, in standard deviations."""
        stretch = log(max(1, target_length) / max(1, source_length))
        return (stretch - self.usual_stretch) / (self.spread * _noise(source_length))


class Vocabulary:
    """What the book itself shows of its language's words."""

    def __init__(self, sources: Sequence[str], language: Language) -> None:
        self._sources, self._language = sources, language

    @cached_property
    def language(self) -> str:
        """The code of the language that most of it is in, whatever it is said to be."""
        is_enough = sum(map(len, self._sources)) >= _CALIBRATED
        return (language_of(self._sources) if is_enough else "") or self._language.code

    @cached_property
    def common(self) -> set[str]:
        sample = self._sources[:: len(self._sources) // _SAMPLED_UNITS + 1]
        words = Counter(word for text in sample for word in WORD.findall(text) if not word[0].isupper())
        least = _COMMON_SHARE * words.total()
        return {word for word, count in words.items() if count >= least}

    def is_ordinary(self, word: str) -> bool:
        """Whether a capitalised word is one of the language, as "Then" is and "Odile" is not."""
        as_name = self._capitalised_inside[word.title()]
        if self._in_lower_case[word.lower()] > as_name:
            return True
        return not as_name and self.has_in_lower_case(word)

    def has_in_lower_case(self, word: str) -> bool:
        """Beside the book, the tokenizer's vocabulary serves as a small English dictionary."""
        is_english = self._language.code == "en" and count_tokens(f" {word.lower()}") == 1
        return is_english or word.lower() in self._in_lower_case

    @cached_property
    def _in_lower_case(self) -> Counter[str]:
        return Counter(word for text in self._sources for word in WORD.findall(text) if word.islower())

    @cached_property
    def _capitalised_inside(self) -> Counter[str]:
        return Counter(word for text in self._sources for word in _INSIDE_A_SENTENCE.findall(plain(text)))


@lru_cache(maxsize=128)  # A line is split when it is judged, and again when it is learnt from.
def sentences(text: str, language: str) -> tuple[str, ...]:
    """Those inside quotation marks too, since languages mark speech in different ways."""
    # The splitter takes a full-width stop before a digit for a decimal point.
    parts = split_sentences(_QUOTES_AND_BRACKETS.sub("", text).replace("。", "。\n\n"), language)
    return tuple(part for part in parts if any(map(str.isalpha, part)))


def _noise(source_length: int) -> float:
    """A short line's length varies more. This is 1 at about two sentences."""
    return float((0.4 + 100 / max(1, source_length)) ** 0.5)
