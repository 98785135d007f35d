"""The checks that a line passes before it is stored."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import pairwise

import regex

from translate.languages import Language
from translate.markers import MARKER, markers_in, markers_match, plain
from translate.session.alignment import Alignment, Shape, length
from translate.session.grouper import Group
from translate.session.lexicon import WORD, Lexicon
from translate.session.pieces import Piece
from translate.session.refusals import is_refusal
from translate.session.wire import Parsed

_ADDRESS = re.compile(r"\S*(?:://|@|www\.)\S*")
_SENTENCE = regex.compile(r"\b\p{Ll}{3,}[.!?…][”’\"]?$|^[“‘\"«„「—].*[.!?。！？]")
# Matched against the reversed line, since a loop runs to the end of its line, or nearly.
_LOOP = re.compile(r".{0,24}?(\w.{0,23}?)\1{11}")
_REPETITION = re.compile(r"(\w.{0,23}?)\1{3}", re.IGNORECASE)
_COMMON = 1 / 1500
_CALIBRATED = 1500


class Flaw(StrEnum):
    MISSING = "the reply had no line for it"
    CUT_SHORT = "the reply was cut short"
    REFUSED = "the model refused it"
    RUNAWAY = "the reply ran away"
    LENGTH = "the translation was far too short or too long"
    ECHO = "it came back untranslated"
    REPEATED = "it got another unit's translation"
    MISALIGNED = "its line was merged or shifted"
    MARKERS = "the model lost its inline markup"


class Checks:
    """Judges replies, and learns from the lines that pass how long a translation should be."""

    def __init__(self, sources: Sequence[str], source: Language, target: Language) -> None:
        sample = sources[:: len(sources) // 500 + 1]
        words = Counter(word for text in sample for word in WORD.findall(text) if not word[0].isupper())
        self._common = {word for word, count in words.items() if count >= _COMMON * words.total()}
        self._may_echo = source.code == target.code
        self._into_english = target.code == "en"
        self._source_length = self._target_length = 100
        self._sources_of: dict[str, list[str]] = {}
        self._lexicon = Lexicon()
        self._copying = False

    def learn(self, source: str, target: str) -> None:
        self._source_length += length(source)
        self._target_length += length(target)
        self._sources_of.setdefault(target, []).append(source)
        self._lexicon.learn(source, target)

    def flaws(self, group: Group, parsed: Parsed, renderings: Sequence[Sequence[str]]) -> dict[int, Flaw]:
        """The flaw of each line that has one, by number. `renderings` are those of each source's names."""
        sources, targets = self._shapes(group, parsed, renderings)
        misaligned = parsed.disputed | Alignment(sources, targets, self._ratio).doubted()
        twins, copied = _twins(group, parsed), self._copied(group, parsed)

        def flaw(number: int, piece: Piece, target: str) -> Flaw | None:
            if number not in targets:
                return Flaw.MISSING
            if own := self._flaw_of_text(plain(piece.text), plain(target)):
                return own
            if not self._length_fits(sources[number], targets[number], parsed.strays.get(number, ""), piece):
                return Flaw.LENGTH
            if number in copied:
                return Flaw.ECHO
            if number in twins or self._repeats_earlier(piece, target):
                return Flaw.REPEATED
            if number in misaligned:
                return Flaw.MISALIGNED
            return (
                None
                if markers_match(piece.text, without_invented_markers(piece.text, target))
                else Flaw.MARKERS
            )

        found = {
            number: flaw(number, piece, parsed.lines.get(number, "")) for number, piece in enumerate(group, 1)
        }
        return {number: each for number, each in found.items() if each}

    def _shapes(
        self, group: Group, parsed: Parsed, renderings: Sequence[Sequence[str]]
    ) -> tuple[dict[int, Shape], dict[int, Shape]]:
        lexicon, everyone = self._lexicon, {rendering for each in renderings for rendering in each}
        sources = {
            number: Shape.of(piece.text, [*renderings[number - 1], *lexicon.expected(piece.text)])
            for number, piece in enumerate(group, 1)
        }
        targets = {
            number: Shape.of(text, [*(each for each in everyone if each in text), *lexicon.found(text)])
            for number, text in parsed.lines.items()
            if text
        }
        return sources, targets

    def _copied(self, group: Group, parsed: Parsed) -> set[int]:
        """The short units that came back unchanged and should not have. A name may rightly do so."""
        answered = {n: piece for n, piece in enumerate(group, 1) if n in parsed.lines}
        echoes = {
            n for n, piece in answered.items() if parsed.lines[n] == piece.text and WORD.search(piece.text)
        }
        if (echoes or self._copying) and (
            prose := {n for n, p in answered.items() if self._is_prose(p.text)}
        ):
            self._copying = len(prose & echoes) > len(prose) / 2
        if self._copying or self._may_echo:
            return set() if self._may_echo else echoes
        # One that reads as a sentence is asked for once more, and may then stay.
        return {n for n in echoes if not answered[n].last_miss and _SENTENCE.search(plain(answered[n].text))}

    def _repeats_earlier(self, piece: Piece, target: str) -> bool:
        """A model that saw no history copied nothing, unless it gives one answer to everything."""
        others = [each for each in self._sources_of.get(target, [])[:2] if _unlike(each, piece.text, target)]
        return len(others) > piece.goes_apart

    @property
    def _ratio(self) -> float:
        return self._target_length / self._source_length

    def _flaw_of_text(self, source: str, target: str) -> Flaw | None:
        if not WORD.search(target) and WORD.search(source) and not any(map(str.isalnum, target)):
            return Flaw.MISSING
        if is_refusal(source, target, into_english=self._into_english):
            return Flaw.REFUSED
        if _LOOP.match(target[:-400:-1]) and not _REPETITION.search(source):
            return Flaw.RUNAWAY
        return Flaw.ECHO if _mostly_copied(source, target) and self._is_prose(source) else None

    def _length_fits(self, source: Shape, target: Shape, stray: str, piece: Piece) -> bool:
        """False alarms: a terse idiom, or a heading that needs a gloss. A second try gets more leeway."""
        if self._source_length < _CALIBRATED:
            low, high = 0.25, 5.0
        else:
            low, high = (0.3, 3.5) if piece.lone_tries else (0.5, 2.2)
        shortest = min(1, self._ratio) * source.length
        # The rest of the translation may be on the unnumbered line that follows.
        if stray and target.length < 0.7 * shortest - 12 and target.length + length(stray) < 1.5 * shortest:
            return False
        return low * shortest - 12 <= target.length <= high * max(1, self._ratio) * source.length + 40

    def _is_prose(self, source: str) -> bool:
        """Whether it must change in translation. A name, a reference or a foreign quotation need not."""
        words = WORD.findall(_ADDRESS.sub("", plain(source)))
        running = [word for word in words if not word[0].isupper()]
        enough = len(running) >= (3 if sum(map(len, running)) > len(running) else 8)
        common = sum(word in self._common for word in running)
        return not self._may_echo and enough and len(running) > len(words) / 2 and common > len(running) / 4


def without_invented_markers(source: str, target: str) -> str:
    """The target less any marker that the source lacks, which would stand for nothing."""
    if "<" not in target:
        return target
    known = markers_in(source)
    markers = MARKER.sub(lambda m: m[0].replace(" ", "") if m[0].replace(" ", "") in known else "", target)
    return markers.strip()


def _mostly_copied(source: str, target: str) -> bool:
    if source[:12] not in target and source[-12:] not in target and source[12:24] not in target:
        return False
    before, after = WORD.findall(source.casefold()), WORD.findall(target.casefold())
    pairs = set(pairwise(before))
    return len(pairs & set(pairwise(after))) > 0.8 * len(pairs)


def _unlike(one: str, other: str, target: str) -> bool:
    """Whether two sources are too different to share this translation, as "Yes." and "Yeah." may."""
    return (
        one != other
        and length(target) > 24
        and SequenceMatcher(None, one.casefold(), other.casefold()).ratio() < 0.6
    )


def _twins(group: Group, parsed: Parsed) -> set[int]:
    first: dict[str, int] = {}
    twins: set[int] = set()
    for number, target in parsed.lines.items():
        other = first.setdefault(target, number)
        neighbours = (
            number - other == 1 and group[other - 1].text.casefold() != group[number - 1].text.casefold()
        )
        if neighbours or _unlike(group[other - 1].text, group[number - 1].text, target):
            twins |= {other, number}
    return twins
