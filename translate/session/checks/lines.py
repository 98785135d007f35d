"""The checks that a line passes before it is stored."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from translate.languages import Language
from translate.markers import MARKER, markers_in, markers_match, plain
from translate.session.checks.alignment import Alignment, Shape, length
from translate.session.checks.flaws import Flaw
from translate.session.checks.lexicon import Lexicon
from translate.session.checks.refusals import is_refusal
from translate.session.checks.untranslated import Echoes
from translate.session.grouper import Group
from translate.session.pieces import Piece
from translate.session.wire import Parsed

# Matched against the reversed line, since a loop runs to the end of its line, or nearly.
_LOOP = re.compile(r".{0,24}?(\w.{0,23}?)\1{11}")
_REPETITION = re.compile(r"(\w.{0,23}?)\1{3}", re.IGNORECASE)
_CALIBRATED = 1500
_LONG = 400


class Checks:
    """Judges replies, and learns from the lines that pass what a translation should look like."""

    def __init__(self, sources: Sequence[str], source: Language, target: Language) -> None:
        self._echoes = Echoes(sources, source, target)
        self._into_english = target.code == "en"
        self._source_length = self._target_length = 100
        self._sources_of: dict[str, list[str]] = {}
        self._lexicon = Lexicon()

    def learn(self, source: str, target: str) -> None:
        self._source_length += length(source)
        self._target_length += length(target)
        self._sources_of.setdefault(target, []).append(source)
        self._lexicon.learn(source, target)

    def flaws(self, group: Group, parsed: Parsed, renderings: Sequence[Sequence[str]]) -> dict[int, Flaw]:
        """The flaw of each line that has one, by number. `renderings` are those of each source's names."""
        sources, targets = self._shapes(group, parsed, renderings)
        misaligned = parsed.disputed | Alignment(sources, targets, self._ratio).doubted()
        twins = _twins(group, parsed)
        texts = {number: (plain(group[number - 1].text), plain(parsed.lines[number])) for number in targets}
        echoes = self._echoes.flaws(texts)

        def flaws_of(number: int, piece: Piece, target: str) -> Iterator[Flaw | None]:
            """The worst first."""
            yield self._flaw_of_text(piece, *texts[number]) if number in targets else Flaw.MISSING
            yield self._flaw_of_length(piece, sources[number], targets[number])
            if self._runs_on(piece, sources[number], targets[number], parsed, number):
                yield Flaw.BROKEN
            if number in twins or self._repeats_earlier(piece, target):
                yield Flaw.REPEATED
            if number in misaligned:
                yield Flaw.MISALIGNED
            yield echoes.get(number)
            if not markers_match(piece.text, without_invented_markers(piece.text, target)):
                yield Flaw.MARKERS

        return {
            number: worst
            for number, piece in enumerate(group, 1)
            if (worst := next(filter(None, flaws_of(number, piece, parsed.lines.get(number, ""))), None))
        }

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

    def _repeats_earlier(self, piece: Piece, target: str) -> bool:
        """A model that saw no history copied nothing, unless it gives one answer to everything."""
        others = [each for each in self._sources_of.get(target, [])[:2] if _unlike(each, piece.text, target)]
        return len(others) > piece.goes_apart

    @property
    def _ratio(self) -> float:
        return self._target_length / self._source_length

    def _flaw_of_text(self, piece: Piece, source: str, target: str) -> Flaw | None:
        if not any(map(str.isalnum, target)):
            # 「……っ！」 and oOo rightly lose their letters, if the model says so twice.
            letters = set(filter(str.isalpha, source.lower()))
            return Flaw.MISSING if len(letters) > (3 if piece.last_miss else 0) else None
        if is_refusal(source, target, into_english=self._into_english):
            return Flaw.REFUSED
        return Flaw.RUNAWAY if _LOOP.match(target[:-400:-1]) and not _REPETITION.search(source) else None

    def _flaw_of_length(self, piece: Piece, source: Shape, target: Shape) -> Flaw | None:
        """False alarms: a terse idiom, or a heading that needs a gloss. A second try gets more leeway."""
        if self._source_length < _CALIBRATED:
            low, high = 0.25 if piece.lone_tries else 0.45, 5.0
        elif piece.lone_tries:
            low, high = 0.3, 3.5
        else:
            low, high = 0.65 if source.length > _LONG else 0.5, 2.2
        # Names and addresses keep their length, whatever the ratio.
        shortest, longest = sorted([source.length, self._ratio * source.length])
        return None if low * shortest - 12 <= target.length <= high * longest + 40 else Flaw.LENGTH

    def _runs_on(self, piece: Piece, source: Shape, target: Shape, parsed: Parsed, number: int) -> bool:
        """Whether the unnumbered text after a line is the rest of it. After the last, chatter is likelier."""
        stray = parsed.strays.get(number, "")
        expected = self._ratio * source.length
        if not stray or target.length + length(stray) > 1.5 * expected + 20:
            return False
        if number < max(parsed.lines) or markers_in(stray) & markers_in(piece.text):
            return True
        return target.length < (0.6 if piece.last_miss else 0.9) * expected


def without_invented_markers(source: str, target: str) -> str:
    """The target less any marker that the source lacks, which would stand for nothing."""
    if "<" not in target:
        return target
    known = markers_in(source)
    markers = MARKER.sub(lambda m: m[0].replace(" ", "") if m[0].replace(" ", "") in known else "", target)
    return markers.strip()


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
