"""Which form of the translation goes with a name: in its rows, near its place, and seldom elsewhere."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest

from glossary.index import Span, TextIndex, spans_of
from glossary.languages import ANY_SMALL_WORD, CHINESE_PARTICLES, language_of
from glossary.rows import Row
from glossary.scripts import UNSPACED_RUN, WORD, composed, is_unspaced
from glossary.sounds import SOUNDS_ALIKE, sound_alike, spells_a_sound

Places = Mapping[int, Sequence[Span]]
"""Where something stands, by row."""

_SAMPLED_ROWS = 16
_SEEDS = 6
_LONGEST_RUN = 16
# How far a translator may move a name: this share of its row, and this many characters more.
_REACH = 0.2
_SLACK = {"zh": 16, "ja": 24, "ko": 30}
_USUAL_SLACK = 60


@dataclass(frozen=True, slots=True)
class Link:
    """A form, and the evidence that it renders a name."""

    form: str
    rows: frozenset[int]
    """The name's rows that hold it."""
    everywhere: frozenset[int]
    score: float
    looks: bool
    """Whether it is written as names are."""
    sounds: bool
    """Whether it sounds like the source."""

    @property
    def name_like(self) -> bool:
        return self.looks or self.sounds

    @property
    def precision(self) -> float:
        return len(self.rows) / len(self.everywhere)


@dataclass(frozen=True)
class Bitext:
    source: TextIndex
    target: TextIndex

    @classmethod
    def of(cls, rows: Sequence[Row], source_language: str = "", target_language: str = "") -> "Bitext":
        sources, targets = [composed(row.source) for row in rows], [composed(row.target) for row in rows]
        return cls(
            TextIndex(sources, language_of(sources, source_language)),
            TextIndex(targets, language_of(targets, target_language)),
        )

    def links(self, name: str, places: Places) -> list[Link]:
        """The forms that recur near these mentions of a name, the best first."""
        rows = list(places)
        sample = rows[:: math.ceil(len(rows) / _SAMPLED_ROWS)]
        counts = Counter[str]()
        for row in sample:
            counts.update(self.target.forms_in(row, self.neighbourhood(row, places[row])))
        scale = len(rows) / len(sample)
        hopes = {
            form: count
            / (len(rows) + max(self.target.frequency(form), count * scale))
            * (1 + form[0].isupper())
            for form, count in counts.items()
            if count >= 2 and form not in ANY_SMALL_WORD
        }
        seeds = nlargest(_SEEDS, hopes, key=lambda form: (hopes[form], form))
        seeds += [
            form
            for form, _ in counts.most_common(_SEEDS)
            if form in hopes and self.target.looks_like_a_name(form)
        ]
        forms = {self._widest(self.grown(seed, places), places) for seed in seeds}
        found = [self._link(name, form, places) for form in forms]
        return sorted(
            (link for link in found if len(link.rows) >= 2), key=lambda link: (-link.score, link.form)
        )

    def grown(self, form: str, rows: Iterable[int]) -> str:
        """A piece of unspaced text, with the characters that stand by it in all of these rows."""
        if not is_unspaced(form):
            return form
        texts = [text for row in rows if form in (text := self.target.texts[row])]
        whole = max(
            (_extended(form, texts, start) for start in _first_starts(form, texts)), key=len, default=form
        )
        return _trimmed(whole, form)

    def neighbourhood(self, row: int, mentions: Sequence[Span]) -> Span:
        """The part of the translation in which these mentions should be."""
        reach = _REACH * len(self.target.texts[row]) + _SLACK.get(self.target.language, _USUAL_SLACK)
        first, last = self.expected(row, mentions[0]), self.expected(row, mentions[-1])
        return max(0, int(first - reach)), int(last + reach)

    def expected(self, row: int, mention: Span) -> float:
        return sum(mention) / 2 * len(self.target.texts[row]) / len(self.source.texts[row])

    def distance(self, row: int, mentions: Iterable[Span], spans: Sequence[Span]) -> float:
        """In characters of the translation, between the nearest mention and span."""
        gaps = (abs(self.expected(row, mention) - sum(span) / 2) for mention in mentions for span in spans)
        return min(gaps, default=len(self.target.texts[row]))

    def nearest(self, row: int, mentions: Sequence[Span], spans: Sequence[Span]) -> Span:
        return (
            spans[0] if len(spans) == 1 else min(spans, key=lambda span: self.distance(row, mentions, [span]))
        )

    def chance(self, link: Link, places: Places) -> float:
        """How many forms as rare as this one would stand as near to as many mentions by luck alone."""
        distances = sorted(self._distances(link.form, link.rows, places))
        usual = distances[len(distances) * 3 // 4]
        near = sum(
            min(len(self.target.texts[row]), (2 * usual + len(link.form)) * len(mentions))
            for row, mentions in places.items()
        )
        hits, uses = len(link.rows), len(link.everywhere)
        as_rare = self.target.size / uses**2  # Zipf's law
        luck = math.log(as_rare) + math.log(math.comb(uses, hits)) + hits * math.log(near / self.target.size)
        return math.exp(min(luck, 0))

    def claimant(
        self, link: Link, name: str, rows: Collection[int], *, names_only: bool = False
    ) -> str | None:
        """Another word of the source that goes with the form at least as well as these rows of the name do."""
        sample = sorted(link.rows)[:_SAMPLED_ROWS]
        counts = Counter(form for row in sample for form in self.source.forms_in(row))
        own = {form.lower() for word in WORD.findall(name) for form in self.source.forms_of(word)}
        ours, uses = dice(link.everywhere, rows), len(link.everywhere)
        for form, count in counts.most_common():
            if count < 0.8 * len(sample):
                break
            if (
                form.lower() in own
                or form in name
                or (names_only and not self.source.looks_like_a_name(form))
            ):
                continue
            if (
                2 * uses / (uses + self.source.frequency(form))
                >= ours
                <= dice(link.everywhere, self.source.rows(form))
            ):
                return form
        return None

    def _widest(self, form: str, rows: Collection[int]) -> str:
        """猶太 for 猶太下: the foreign name inside, if more of the rows have that."""
        pieces = [piece for piece in (form[1:], form[:-1]) if is_unspaced(form) and spells_a_sound(piece)]
        for piece in pieces:
            if sum(piece in self.target.texts[row] for row in rows) > sum(
                form in self.target.texts[row] for row in rows
            ):
                return self._widest(self.grown(piece, rows), rows)
        return form

    def _link(self, name: str, form: str, places: Places) -> Link:
        everywhere = frozenset(self.target.rows(form))
        rows = everywhere.intersection(places)
        if not rows:  # The piece of a word that the edge of a neighbourhood cut off.
            return Link(form, rows, everywhere, 0, False, False)
        sample = sorted(rows)[:_SAMPLED_ROWS]
        sounds = sound_alike(name, form) >= SOUNDS_ALIKE
        looks = self.target.looks_like_a_name(form)
        astray = sum(self._distances(form, sample, places)) / sum(
            len(self.target.texts[row]) for row in sample
        )
        score = dice(everywhere, places.keys()) * (1 + 0.3 * looks + 0.5 * sounds) * (1 - astray / 2)
        return Link(form, rows, everywhere, score + len(form) / 1000, looks, sounds)

    def _distances(self, form: str, rows: Iterable[int], places: Places) -> list[float]:
        return [self.distance(row, places[row], self.target.spans(form, row)) for row in rows]


def dice(one: frozenset[int] | set[int], other: Collection[int]) -> float:
    return 2 * len(one.intersection(other)) / (len(one) + len(other))


def _trimmed(form: str, seed: str) -> str:
    """A foreign name without the words that a few rows happen to share around it, as in 對亞基帕說."""
    pieces = re.split(f"[{CHINESE_PARTICLES}人]", form)
    return next((piece for piece in pieces if set(seed) & set(piece) and spells_a_sound(piece)), form)


def _first_starts(form: str, texts: Sequence[str]) -> list[int]:
    return [start for start, _ in spans_of(form, texts[0])][:3] if len(texts) > 1 else []


def _extended(form: str, texts: Sequence[str], start: int) -> str:
    first, end = texts[0], start + len(form)

    def is_shared(piece: str) -> bool:
        return (
            len(piece) <= _LONGEST_RUN
            and bool(UNSPACED_RUN.fullmatch(piece))
            and all(piece in t for t in texts)
        )

    while end < len(first) and is_shared(first[start : end + 1]):
        end += 1
    while start > 0 and is_shared(first[start - 1 : end]):
        start -= 1
    return first[start:end]
