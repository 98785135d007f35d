"""The checks that a line passes before it is stored. A new check is one function, and one entry here."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from translate.languages import Language
from translate.markers import plain
from translate.session import wire
from translate.session.checks import debris, details, language, leftovers, refusals, untranslated, wholeness
from translate.session.checks.alignment import Alignment, Shape, length
from translate.session.checks.flaws import TOLERATED, Flaw, rank
from translate.session.checks.norms import Norms, ReplyLine
from translate.session.checks.task_words import is_new
from translate.session.grouper import Group
from translate.session.pieces import Piece

LINE_CHECKS: tuple[Callable[[ReplyLine, Norms], Flaw | None], ...] = (
    wholeness.is_empty,
    wholeness.runs_away,
    wholeness.has_wrong_length,
    wholeness.lacks_a_sentence,
    refusals.refuses,
    refusals.is_a_stranger,
    language.is_chinese_for_japanese,
    leftovers.has_foreign_words,
    debris.has_debris,
    details.lost_markers,
    details.changed_a_number,
    details.lost_quotes,
)
# These see a reply's lines together, and give a flaw or None for each.
REPLY_CHECKS: tuple[Callable[[Sequence[ReplyLine], Norms], Sequence[Flaw | None]], ...] = (
    untranslated.came_back,
    language.in_a_neighbouring_language,
)

# Where so many of a reply's lines, and such a share, are of no fit length, the rest fit only by chance.
_LEAST_JUNK_LINES, _JUNK_SHARE = 3, 0.4
_UNFIT = {Flaw.LENGTH, Flaw.UNEVEN, Flaw.RUNAWAY}
# Two sources may share a shorter translation, as "Yes." and "Yeah." do; and so may two that are so alike.
_SHORT_TRANSLATION, _ALIKE = 24, 0.6


class Checks:
    """Judges replies, and learns from the lines that pass what a translation should look like."""

    def __init__(self, sources: Sequence[str], source: Language, target: Language) -> None:
        self.norms = Norms(sources, source, target)

    def learn(self, source: str, target: str) -> None:
        self.norms.learn(source, target)

    def flaws(
        self, group: Group, parsed: wire.Parsed, renderings: Sequence[Sequence[str]]
    ) -> dict[int, Flaw]:
        """The flaw that decides each faulty line's fate, by number. `renderings` are those of its names.

        The lines of `parsed` are first mended in place, where that needs no second request.
        """
        found: dict[int, list[Flaw | None]] = {n: [] for n in range(1, len(group) + 1)}
        for number, flaw in self._mend(group, parsed, renderings):
            found[number].append(flaw)
        sources = {n: self._shape(piece, renderings[n - 1]) for n, piece in enumerate(group, 1)}
        lines = self._lines(group, parsed, renderings, sources)
        self.norms.measure(lines.values())
        for number, line in lines.items():
            found[number] += [check(line, self.norms) for check in LINE_CHECKS]
        for reply_check in REPLY_CHECKS:
            for number, each in zip(lines, reply_check([*lines.values()], self.norms), strict=True):
                found[number].append(each)
        for number, flaw in self._misplaced(parsed, sources, lines):
            found[number].append(flaw)
        unfit = sum(bool(_UNFIT.intersection(each)) for each in found.values())
        is_junk = unfit >= max(_LEAST_JUNK_LINES, _JUNK_SHARE * len(lines))
        flaws = {
            n: [*filter(None, found[n]), *[Flaw.JUNK] * is_junk] if n in lines else [Flaw.MISSING]
            for n in found
        }
        return {number: min(each, key=_urgency) for number, each in flaws.items() if each}

    def foreign_phrases(self, piece: Piece, target: str, renderings: Sequence[str]) -> list[str]:
        """What made a line's flaw `LEFTOVER`."""
        shapes = Shape.of(piece.text), Shape.of(target)
        line = ReplyLine(piece, target, plain(piece.text), plain(target), *shapes, renderings)
        return leftovers.foreign_phrases(line, self.norms)

    def _mend(
        self, group: Group, parsed: wire.Parsed, renderings: Sequence[Sequence[str]]
    ) -> Iterator[tuple[int, Flaw]]:
        """Drop debris, convert the script and join tails. Yields a flaw where the mending is a guess."""
        norms = self.norms
        if parsed.surplus and self._is_chatter(group[-1], parsed.surplus):
            parsed.surplus = ""
        if parsed.surplus and len(group) == 1:
            parsed.strays[1], parsed.surplus = parsed.surplus, ""
        if parsed.strays:
            sources = {n: Shape.of(piece.text) for n, piece in enumerate(group, 1)}
            whole = self._lines(group, parsed, renderings, sources)
            norms.measure(line for number, line in whole.items() if number not in parsed.strays)
        for number, written in parsed.lines.items():
            piece = group[number - 1]
            if debris.has_alternatives(piece.text, written):
                yield number, Flaw.CHATTER
            text = debris.cleaned(piece.text, written)
            tail = self._tail(piece, parsed.strays.get(number, ""))
            if text and tail and not (number == len(group) and refusals.is_an_offer(piece.text, tail)):
                # Where the next number is missing, the text may as well be that line's.
                if number < len(group) and number + 1 not in parsed.lines:
                    yield number, Flaw.MISALIGNED
                text, in_doubt = wholeness.with_tail(
                    piece.text, text, tail, norms, is_last=number == len(group)
                )
                if in_doubt:
                    yield number, Flaw.BROKEN
            quoted = "" if norms.source.script in ("Hans", "Hant", "Jpan") else piece.text
            text = language.in_own_script(text, norms.target, keep="".join([quoted, *renderings[number - 1]]))
            parsed.lines[number] = text
            parsed.tidy &= text == written

    def _tail(self, piece: Piece, stray: str) -> str:
        """The unnumbered lines after a piece's, as far as they could be more of its translation."""
        kept = []
        for line in filter(None, (debris.cleaned(piece.text, each) for each in stray.split("\n") if each)):
            if self._is_chatter(piece, line):
                break
            kept.append(line)
        return self.norms.target.space.join(kept)

    def _is_chatter(self, piece: Piece, text: str) -> bool:
        source = piece.text
        if not any(map(str.isalnum, text)) or wire.read_pair(text) or debris.is_note(source, text):
            return True
        shapes = Shape.of(source), Shape.of(text)
        line = ReplyLine(piece, text, plain(source), plain(text), *shapes, ())
        is_foreign = leftovers.is_all_foreign(line, self.norms) or language.is_neighbours(text, self.norms)
        is_echo = text == source or any(text in hint or hint in text for hint in piece.draft.unit.hints)
        return bool(is_foreign) or is_echo or is_new("translate", source, text)

    def _shape(self, piece: Piece, renderings: Sequence[str]) -> Shape:
        return Shape.of(piece.text, [*renderings, *self.norms.lexicon.expected(piece.text)])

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

    def _misplaced(
        self, parsed: wire.Parsed, sources: dict[int, Shape], lines: dict[int, ReplyLine]
    ) -> Iterator[tuple[int, Flaw]]:
        alignment = Alignment(sources, {n: line.target_shape for n, line in lines.items()}, self.norms.ratio)
        doubted = parsed.disputed | alignment.doubted()
        if parsed.surplus:
            doubted |= alignment.moved_down(
                Shape.of(parsed.surplus, self.norms.lexicon.found(parsed.surplus))
            )
        yield from ((number, Flaw.MISALIGNED) for number in doubted)
        first: dict[str, int] = {}
        for number, line in lines.items():
            source, other = line.piece.text, first.setdefault(line.coded, number)
            are_neighbours = number - other == 1 and lines[other].source.casefold() != line.source.casefold()
            if are_neighbours or _unlike(lines[other].piece.text, source, line.coded):
                yield from ((each, Flaw.REPEATED) for each in (other, number))
            # A model that saw no history copied nothing, unless it gives one answer to everything.
            earlier = self.norms.sources_of.get(line.coded, [])[:2]
            if sum(_unlike(each, source, line.coded) for each in earlier) > line.piece.goes_apart:
                yield number, Flaw.REPEATED


def _urgency(flaw: Flaw) -> tuple[bool, int]:
    """The worst first, but any that calls for a second try before one that is only listed."""
    return TOLERATED.get(flaw) == 1, rank(flaw)


def _unlike(one: str, other: str, target: str) -> bool:
    """Whether two sources are too different to share this translation."""
    return (
        one != other
        and length(target) > _SHORT_TRANSLATION
        and SequenceMatcher(None, one.casefold(), other.casefold()).ratio() < _ALIKE
    )
