"""The checks that a line passes before it is stored. A new check is one function, and one entry here."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from translate.languages import Language
from translate.markers import plain
from translate.session import wire
from translate.session.checks import details, language, leftovers, refusals, untranslated, wholeness
from translate.session.checks.alignment import Alignment, Shape, length
from translate.session.checks.flaws import Flaw, urgency
from translate.session.checks.norms import Norms, ReplyLine
from translate.session.grouper import Group
from translate.session.pieces import Piece

LINE_CHECKS: tuple[Callable[[ReplyLine, Norms], Flaw | None], ...] = (
    wholeness.is_empty,
    wholeness.runs_away,
    wholeness.has_wrong_length,
    wholeness.lacks_a_sentence,
    wholeness.holds_an_earlier_line,
    refusals.refuses,
    refusals.is_a_stranger,
    language.is_chinese_for_japanese,
    language.is_japanese_in_chinese,
    leftovers.has_foreign_words,
    leftovers.left_a_name,
    details.has_debris,
    details.lost_markers,
    details.changed_a_number,
    details.lost_quotes,
)
# These see a reply's lines together, and give a flaw or None for each.
REPLY_CHECKS: tuple[Callable[[Sequence[ReplyLine], Norms], Sequence[Flaw | None]], ...] = (
    untranslated.came_back,
    language.in_a_neighbouring_language,
)

# Where so many of a reply's lines, and such a share, are nothing like their sources, the rest fit by chance.
_LEAST_JUNK_LINES, _JUNK_SHARE = 3, 0.4
_UNFIT = {Flaw.LENGTH, Flaw.UNEVEN, Flaw.RUNAWAY, Flaw.STRAY}
# While so many of the latest lines were unfit, a line must be faultless and of a usual length.
_LATEST_LINES, _UNFIT_FOR_WARINESS, _USUAL_DEVIATION = 12, 6, 3
# Two sources may share a shorter translation, as "Yes." and "Yeah." do; and so may two that are so alike.
_SHORT_TRANSLATION, _ALIKE = 24, 0.6


class Checks:
    """Judges replies, and learns from the lines that pass what a translation should look like."""

    def __init__(
        self, sources: Sequence[str], source: Language, target: Language, *, keeps_names: bool = True
    ) -> None:
        self.norms = Norms(sources, source, target, keeps_names=keeps_names)
        self._latest_unfit: deque[bool] = deque(maxlen=_LATEST_LINES)
        self._stock_answers = Counter[str]()

    def learn(self, source: str, target: str) -> None:
        self.norms.learn(source, target)

    def flaws(
        self, group: Group, parsed: wire.Parsed, renderings: Sequence[Sequence[str]]
    ) -> dict[int, Flaw]:
        """The flaw that decides each faulty line's fate, by number. `renderings` are those of its names."""
        norms = self.norms
        sources = {
            number: Shape.of(piece.text, [*renderings[number - 1], *norms.lexicon.expected(piece.text)])
            for number, piece in enumerate(group, 1)
        }
        lines = self._lines(group, parsed, renderings, sources)
        is_wary = sum(self._latest_unfit) >= _UNFIT_FOR_WARINESS
        norms.measure(
            (each.source_shape.length, each.target_shape.length) for each in lines.values() if not is_wary
        )
        found = {
            n: {flaw for check in LINE_CHECKS if (flaw := check(line, norms))} for n, line in lines.items()
        }
        for reply_check in REPLY_CHECKS:
            for number, flaw in zip(lines, reply_check([*lines.values()], norms), strict=True):
                found[number] |= {flaw} if flaw else set()
        for number in self._junk(lines, found, is_wary=is_wary):
            found[number].add(Flaw.JUNK)
        for number in self._misaligned(parsed, sources, lines) & lines.keys():
            found[number].add(Flaw.MISALIGNED)
        for number, flaw in self._repeated(lines):
            found[number].add(flaw)
        return {n: min(flaws, key=urgency) for n in sources if (flaws := found.get(n, {Flaw.MISSING}))}

    def foreign_phrases(self, piece: Piece, target: str, renderings: Sequence[str]) -> list[str]:
        """What made a line's flaw `LEFTOVER`."""
        shapes = Shape.of(piece.text), Shape.of(target)
        line = ReplyLine(piece, target, plain(piece.text), plain(target), *shapes, renderings)
        return leftovers.foreign_phrases(line, self.norms)

    def _lines(
        self,
        group: Group,
        parsed: wire.Parsed,
        renderings: Sequence[Sequence[str]],
        sources: dict[int, Shape],
    ) -> dict[int, ReplyLine]:
        everyone = {rendering for each in renderings for rendering in each}
        lines = {}
        for number, piece in enumerate(group, 1):
            if text := parsed.lines.get(number):
                words = [*(each for each in everyone if each in text), *self.norms.lexicon.found(text)]
                shapes = sources[number], Shape.of(text, words)
                lines[number] = ReplyLine(
                    piece, text, plain(piece.text), plain(text), *shapes, renderings[number - 1]
                )
        return lines

    def _junk(self, lines: dict[int, ReplyLine], found: dict[int, set[Flaw]], *, is_wary: bool) -> list[int]:
        """Some of any junk has the right length, so a line is also judged by the company it keeps."""
        unfit = [
            bool(found[number] & _UNFIT or wholeness.lacks_punctuation(line, self.norms))
            for number, line in lines.items()
            if not line.piece.near_misses and not found[number] & {Flaw.REFUSED, Flaw.LANGUAGE, Flaw.ECHO}
        ]
        self._latest_unfit.extend(unfit)
        if sum(unfit) >= max(_LEAST_JUNK_LINES, _JUNK_SHARE * len(lines)):
            return [*lines]
        if not is_wary or (len(unfit) > _LEAST_JUNK_LINES and not any(unfit)):
            return []
        return [
            number
            for number, line in lines.items()
            if found[number] & {*_UNFIT, Flaw.SENTENCE, Flaw.OMISSION, Flaw.QUOTES}
            or wholeness.lacks_punctuation(line, self.norms)
            or abs(self.norms.deviation(line.source_shape.length, line.target_shape.length))
            > _USUAL_DEVIATION
        ]

    def _misaligned(
        self, parsed: wire.Parsed, sources: dict[int, Shape], lines: dict[int, ReplyLine]
    ) -> set[int]:
        alignment = Alignment(sources, {n: line.target_shape for n, line in lines.items()}, self.norms.ratio)
        doubted = parsed.disputed | alignment.doubted()
        if parsed.surplus:
            doubted |= alignment.moved_down(
                Shape.of(parsed.surplus, self.norms.lexicon.found(parsed.surplus))
            )
        return doubted

    def _repeated(self, lines: dict[int, ReplyLine]) -> Iterator[tuple[int, Flaw]]:
        """One answer to two sources is a slip. One that keeps coming is a refusal, in whatever words."""
        first: dict[str, int] = {}
        for number, line in lines.items():
            source, other = line.piece.text, first.setdefault(line.coded, number)
            are_neighbours = number - other == 1 and lines[other].source.casefold() != line.source.casefold()
            if are_neighbours or _unlike(lines[other].piece.text, source, line.coded):
                yield from ((each, Flaw.REPEATED) for each in (other, number))
                if not are_neighbours or line.coded in self._stock_answers:
                    self._stock_answers[line.coded] += 1
            earlier = self.norms.sources_of.get(line.coded, [])[:2]
            if others := sum(_unlike(each, source, line.coded) for each in earlier):
                # A model that saw no history copied nothing, so the two may really mean the same.
                yield number, Flaw.REPEATED if others > line.piece.goes_apart else Flaw.STRAY
                # A model that has fallen behind writes this line's translation under the next number.
                if number + 1 in lines:
                    yield number + 1, Flaw.MISALIGNED
        for number, line in lines.items():
            is_own = line.source_shape.anchors & line.target_shape.anchors
            if self._stock_answers[line.coded] > 1 and not is_own:
                yield number, Flaw.REFUSED


def _unlike(one: str, other: str, target: str) -> bool:
    """Whether two sources are too different to share this translation."""
    return (
        one != other
        and length(target) > _SHORT_TRANSLATION
        and SequenceMatcher(None, one.casefold(), other.casefold()).ratio() < _ALIKE
    )
