"""Holding a translated line to the name table. An absence may be a pronoun, and is no fault."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from glossary.evidence.index import Span, plain_spans
from glossary.evidence.phrases import neighbours
from glossary.matching import holds
from glossary.swapping.marked_line import without_markers
from glossary.swapping.near_spellings import near_spellings
from glossary.swapping.renaming import is_distinctive, outside, places_of, replaced
from glossary.table import Entry, NameTable
from glossary.text.languages import language_code
from glossary.text.scripts import WORD, fold, is_unspaced, pattern, script_of
from glossary.text.sounds import in_latin, spelt_alike

FaultKind = Literal["untranslated", "misspelt", "another name"]

_LEAST_LIKENESS = 0.6
_BLANK = "\ufffc"
_PART = pattern(r"[^\s\-·・•‧＝=]+")


@dataclass(frozen=True, slots=True)
class Swapped:
    name: str
    found: str
    """What the line had, in its dictionary form."""
    kind: FaultKind


@dataclass(frozen=True, slots=True)
class NameFault:
    name: str
    rendering: str
    found: str
    kind: FaultKind


@dataclass(frozen=True, slots=True)
class Held:
    text: str
    swapped: tuple[Swapped, ...] = ()
    faults: tuple[NameFault, ...] = ()
    """What could not be mended."""


class _Slip(NamedTuple):
    span: Span
    form: str
    kind: FaultKind
    can_swap: bool


def hold(source: str, line: str, table: NameTable, language: str) -> Held:
    """Mend the line's names where that is safe, and list the rest. A guessed entry binds nothing.

    `source` and `line` may hold inline markers, and `language` is the line's.
    """
    source, language = without_markers(source), language_code(language)
    mentions = {entry: n for entry, n in table.mentions(source).items() if entry.standing != "guessed"}
    mentions = dict.fromkeys(_in_the_wrong_script(line, table), 0) | mentions
    swapped: list[Swapped] = []
    faults: list[NameFault] = []
    # A full name goes first, since mending it mends its parts.
    for entry in sorted(mentions, key=lambda entry: -len(entry.source)):
        slips = _Search(source, without_markers(line), entry, mentions, table, language).slips()
        olds = {slip.span: slip.form for slip in slips if slip.can_swap}
        mended = replaced(line, olds, entry, language) if olds else None
        line = mended or line
        for slip in slips:
            if mended and slip.can_swap:
                swapped.append(Swapped(entry.source, slip.form, slip.kind))
            elif not any(slip.form in fault.found for fault in faults):
                faults.append(NameFault(entry.source, entry.renderings[0], slip.form, slip.kind))
    return Held(line, tuple(swapped), tuple(faults))


def _in_the_wrong_script(line: str, table: NameTable) -> Iterator[Entry]:
    """The source need not have the name: a model writes 背对Ilse for "with his back to her"."""
    for entry in table.mentions(without_markers(line)):
        is_name = entry.standing != "guessed" and entry.kind not in ("title", "term")
        if is_name and script_of(entry.source) != script_of(entry.renderings[0]):
            yield entry


@dataclass(frozen=True)
class _Search:
    """What one line has in the place of one name."""

    source: str
    text: str
    entry: Entry
    mentions: Mapping[Entry, int]
    table: NameTable
    language: str

    def slips(self) -> list[_Slip]:
        slips, rivals = list(self._left_untranslated()), self.table.rivals(self.entry)
        if not rivals and len(plain_spans(self.entry.renderings[0], self.text)) >= self.mentions[self.entry]:
            return slips
        own = self._places(self.entry)
        longer = [span for rival in rivals for span in self._find(rival)]
        kept = outside(own, set(longer) - set(own))
        missing = self.mentions[self.entry] - len(kept) - len(slips)
        if missing <= 0 or self.entry.kind == "title":
            return slips
        possible = self.table.perhaps_rendered_in(self.text)
        present = {
            other: spans for other in possible if other != self.entry and (spans := self._places(other))
        }
        others = [span for other, spans in present.items() if not self._is_part(other) for span in spans]
        taken = [*kept, *(slip.span for slip in slips), *others]
        misspelt = list(self._rivals(taken))
        if len(misspelt) < missing:
            misspelt += self._near([*taken, *(slip.span for slip in misspelt)])
        if len(misspelt) > missing:  # Some of them are ordinary words, and which is not known.
            sure = [slip for slip in misspelt if slip.can_swap]
            is_one = len({slip.form for slip in sure}) == 1
            misspelt = sure if is_one else [slip._replace(can_swap=False) for slip in misspelt[:missing]]
        return slips + misspelt or ([] if kept else self._another_name(present))

    @cached_property
    def _folded(self) -> str:
        return self.text.casefold()

    def _find(self, rendering: str) -> list[Span]:
        # A quick test first, since most of a table is in no given line.
        is_possible = rendering[:2] in self.text or rendering[:2].casefold() in self._folded
        return places_of(rendering, self.text, self.language) if is_possible else []

    def _places(self, entry: Entry) -> list[Span]:
        return sorted({span for rendering in entry.renderings for span in self._find(rendering)})

    def _is_part(self, other: Entry) -> bool:
        return other.source in self.entry.source

    def _left_untranslated(self) -> Iterator[_Slip]:
        for form in self.entry.sources:
            if form not in self.text or any(fold(form) == fold(each) for each in self.entry.renderings):
                continue
            others = [each for each in self.mentions if each == self.entry or form in each.rendering]
            taken = [span for each in others for span in self._places(each)]
            for start, end in outside(places_of(form, self.text, self.table.language), taken):
                if not self._is_a_gloss(start) and self.text[start:end] == form:
                    yield _Slip((start, end), form, "untranslated", not self._is_in_foreign_text(start, end))

    def _is_a_gloss(self, start: int) -> bool:
        """The source's form in brackets, after the rendering: 奥迪尔（Odile）."""
        before = self.text[:start]
        opened = max(before.rfind("("), before.rfind("（"))
        is_open = opened > max(before.rfind(")"), before.rfind("）"))
        return is_open and any(end <= opened for _, end in self._places(self.entry))

    def _is_in_foreign_text(self, start: int, end: int) -> bool:
        """Swapping Rusk alone would not mend "Captain Rusk" or "Rusk's" in a Chinese line."""
        script = script_of(self.text[start:end])
        beside = [
            *neighbours(self.text, (start, end)),
            self.text[end : end + 1],
            self.text[start - 1 : start],
        ]
        return script != script_of(self.entry.renderings[0]) and script in map(script_of, beside)

    def _rivals(self, taken: list[Span]) -> Iterator[_Slip]:
        for rival in sorted(self.table.rivals(self.entry), key=len, reverse=True):
            for span in outside(self._find(rival), taken):
                taken = [*taken, span]
                if len(rival) > 1 and not any(rival in each for each in self._parts(self.entry) - {rival}):
                    yield _Slip(span, rival, "misspelt", True)

    def _near(self, taken: list[Span]) -> Iterator[_Slip]:
        left = list(self.text)
        for start, end in taken:
            left[start:end] = _BLANK * (end - start)
        for near in near_spellings(self.entry.renderings[0], "".join(left), self.language):
            if not self._is_someone_else(near.form):
                yield _Slip(near.span, near.form, "misspelt", near.sure)

    def _is_someone_else(self, form: str) -> bool:
        """Whether the source has a word that the form renders better: Mina, beside Mira."""
        sound, own = in_latin(form), in_latin(self.entry.source)
        if is_unspaced(self.source.lstrip("“「『（(")) or is_unspaced(self.entry.source):
            return sound not in own and sound in in_latin(self.source.replace(self.entry.source, ""))
        words = set(WORD.findall(self.source)) - set(WORD.findall(self.entry.source))
        names = (in_latin(word) for word in words if not word[0].islower() and self._lacks_rendering(word))
        ours, usual = max(spelt_alike(sound, own), _LEAST_LIKENESS), in_latin(self.entry.renderings[0])
        return any(spelt_alike(sound, name) > max(ours, spelt_alike(usual, name)) for name in names)

    def _lacks_rendering(self, word: str) -> bool:
        other = self.table.get(word)
        return other is None or (other != self.entry and not self._places(other))

    def _another_name(self, present: Mapping[Entry, list[Span]]) -> list[_Slip]:
        """The rendering of someone whom the source does not mention, even by a part of their name."""
        if self.entry.kind == "term" or not self._is_proper(self.entry):
            return []
        if any(self._find(part) for part in self._parts(self.entry)):
            return []
        named = self.table.entries_in(self.source)
        expected = [span for other in named for span in present.get(other, ())]
        parts = {part for other in named for part in self._parts(other)}
        for other, spans in present.items():
            is_comparable = other.kind == self.entry.kind or "" in (other.kind, self.entry.kind)
            if other in named or other.standing == "guessed" or other.kind in ("title", "term"):
                continue
            if not (is_comparable and self._is_proper(other) and parts.isdisjoint(self._parts(other))):
                continue
            rendering = other.renderings[0]
            for span in outside(spans, expected):
                is_a_name = other.gender or is_distinctive(rendering, self.text, span, self.language)
                # The source may have it in lower case: "the captain" is rendered as the Captain is.
                if is_a_name and not holds(self.source, other.source, self.table.language):
                    return [_Slip(span, rendering, "another name", False)]
        return []

    def _is_proper(self, entry: Entry) -> bool:
        return len(entry.renderings[0]) > 1 and not entry.renderings[0].islower()

    def _parts(self, entry: Entry) -> set[str]:
        """米拉 and 沃斯 for 米拉·沃斯."""
        return {part for each in entry.renderings for part in _PART.findall(each) if not part.islower()}
