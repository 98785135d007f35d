"""Spellings that counting misses: one used only once, and one that contains another, as 雅各布 does 雅各."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import regex

from glossary.association import Bitext
from glossary.capitals import CAPITALISED, is_inside
from glossary.index import Span, spans_of
from glossary.inflection import is_kin
from glossary.languages import CHINESE_PARTICLES
from glossary.scripts import UNSPACED_RUN, WORD, is_unspaced, pattern
from glossary.seams import Windows
from glossary.sounds import SOUND_CHARACTERS, SOUNDS_ALIKE, sound_alike, spells_a_sound, spelt_alike
from glossary.spellings import is_another_name, is_title
from glossary.subjects import Spelling, Subject

_NEAR = 0.7
_LONGEST_AFFIX = 3


class Strays:
    """Looks at the text that is left once every recurring spelling has claimed its own."""

    def __init__(self, subjects: Sequence[Subject], bitext: Bitext, windows: Windows) -> None:
        self._subjects, self._bitext, self._windows = subjects, bitext, windows
        self._claimed: defaultdict[int, list[tuple[Subject, Spelling]]] = defaultdict(list)
        for subject in subjects:
            for spelling in subject.spellings:
                for row in spelling.places:
                    self._claimed[row].append((subject, spelling))

    def add_single(self, subject: Subject) -> None:
        places = subject.open_places()
        if not places or (is_title(subject, self._bitext) and subject.entry is None):
            return
        for row in places:
            spans = [span for span in self._unclaimed(subject, row) if self._stands_for(subject, row, span)]
            if spans and not is_another_name([row], subject, self._bitext):
                start, end = span = self._bitext.nearest(row, places[row], spans)
                _record(
                    subject,
                    self._bitext.target.texts[row][start:end],
                    row,
                    span,
                    self._bitext.target.language,
                )

    def split_longer(self, subject: Subject) -> None:
        """Part a spelling from the longer ones that contain it."""
        for spelling in [each for each in subject.spellings if spells_a_sound(each.text) or subject.entry]:
            if not is_unspaced(spelling.text):
                continue
            groups: defaultdict[str, dict[int, Span]] = defaultdict(dict)
            for row in spelling.places:
                start, end = span = self._widened(subject, spelling.text, row)
                groups[self._bitext.target.texts[row][start:end]][row] = span
            for text, places in groups.items():
                rest = {row: span for row, span in spelling.places.items() if row not in places}
                if len(text) > len(spelling.text) and self._is_spelling(text, places, spelling, subject):
                    spelling.places = rest
                    subject.spellings.append(Spelling(text, places))
            if subject.entry is None:
                spelling.text = self._bitext.grown(spelling.text, spelling.places)

    def _is_spelling(self, text: str, places: dict[int, Span], core: Spelling, subject: Subject) -> bool:
        """A neighbouring word comes and goes. A longer spelling takes over windows, or owns its extra letters."""
        target = self._bitext.target
        rest = core.places.keys() - places.keys()
        if len(places) < 2 or not spells_a_sound(text):
            return False
        apart = self._windows.numbers(places).isdisjoint(self._windows.numbers(rest))
        blocked = not any(min(places) < row < max(places) for row in rest)
        owned = any(target.frequency(extra) <= 3 * len(places) for extra in text.replace(core.text, "", 1))
        others = Subject(
            subject.source,
            subject.places,
            None,
            [Spelling(core.text, {row: core.places[row] for row in rest})],
        )
        return (owned or (apart and blocked)) and not is_another_name(places, others, self._bitext)

    def _widened(self, subject: Subject, core: str, row: int) -> Span:
        """The shortest run of name characters in the row that holds the core."""
        text = self._masked(subject, row)
        found = []
        for start, end in spans_of(core, text):
            first, last = max(start - _LONGEST_AFFIX, 0), min(end + _LONGEST_AFFIX, len(text))
            while end < last and text[end] in SOUND_CHARACTERS:
                end += 1
            while start > first and text[start - 1] in SOUND_CHARACTERS:
                start -= 1
            found.append((start, end))
        return min(found, key=lambda span: span[1] - span[0], default=(0, 0))

    def _masked(self, subject: Subject, row: int) -> str:
        """The translation with the other names blanked out."""
        text = self._bitext.target.texts[row]
        own = [spelling.text for spelling in subject.spellings if row in spelling.places]
        for owner, spelling in self._claimed[row]:
            if owner is not subject and not any(spelling.text in each for each in own):
                spans = (
                    self._bitext.target.spans(spelling.form, row)
                    if spelling.form
                    else spans_of(spelling.text, text)
                )
                for start, end in [*spans, *filter(None, [spelling.places.get(row)])]:
                    text = text[:start] + " " * (end - start) + text[end:]
        return text

    def _unclaimed(self, subject: Subject, row: int) -> Iterator[Span]:
        """Whatever could be a name in the part of the row where this one should be."""
        text = self._masked(subject, row)
        low, high = self._bitext.neighbourhood(row, subject.places[row])
        found = [word.span() for word in WORD.finditer(text) if not word[0][0].islower()]
        if UNSPACED_RUN.search(text):
            found += [run.span() for run in self._name_run.finditer(text)]
            found += [span for spelling in subject.spellings for span in _misspelt(spelling.text, text)]
        return (span for span in found if span[1] > low and span[0] < high)

    def _stands_for(self, subject: Subject, row: int, span: Span) -> bool:
        target = self._bitext.target
        word = target.texts[row][slice(*span)]
        form = word if is_unspaced(word) else max(target.forms_of(word), key=len)
        elsewhere = target.rows(form) - subject.places.keys()
        near = max((spelt_alike(word, spelling.text) for spelling in subject.spellings), default=0)
        sounds = sound_alike(word, subject.source)
        if len(elsewhere) > (near >= _NEAR) or (word[0].isupper() and target.frequency(form.lower())):
            return False
        others = list(self._other_names(subject, row))
        if near >= _NEAR or (sounds >= SOUNDS_ALIKE and (target.looks_like_a_name(form) or len(word) > 3)):
            return not any(sound_alike(word, other) > sounds for other, _ in others)
        if is_unspaced(word):
            if near >= 0.5 and self._name_run.fullmatch(word):
                return self._is_nearest(subject, row, span, others)
            looks = len(word) >= 3 and self._name_run.fullmatch(word) is not None
        else:
            looks = target.looks_like_a_name(form) and span[0] > 0 and is_inside(target.texts[row], span[0])
        return looks and self._bitext.source.has_capitals and self._is_nearest(subject, row, span, others)

    def _is_nearest(self, subject: Subject, row: int, span: Span, others: list[tuple[str, Span]]) -> bool:
        word = self._bitext.target.texts[row][slice(*span)]
        if any(sound_alike(word, other) >= SOUNDS_ALIKE for other, _ in others):
            return False
        ours = self._bitext.distance(row, subject.places[row], [span])
        return all(
            self._bitext.distance(row, [other], [span]) > 2 * ours + span[1] - span[0] for _, other in others
        )

    def _other_names(self, subject: Subject, row: int) -> Iterator[tuple[str, Span]]:
        """The source's other capitalised words that have found no rendering in this row."""
        source = self._bitext.source
        settled = [
            *subject.places[row],
            *(span for owner, _ in self._claimed[row] for span in owner.places[row]),
        ]
        for word in CAPITALISED.finditer(source.texts[row]):
            is_free = not any(start <= word.start() < end for start, end in settled)
            if is_free and (
                is_inside(source.texts[row], word.start()) or not source.frequency(word[0].lower())
            ):
                if len(word[0]) > 1:
                    yield word[0], word.span()

    @cached_property
    def _name_run(self) -> regex.Pattern[str]:
        """A run of the characters that spell names: in Chinese at large, or in this translation above all."""
        uses = Counter[str]()
        for subject in self._subjects:
            for spelling in subject.spellings:
                if is_unspaced(spelling.text):
                    uses.update(dict.fromkeys(spelling.text, len(spelling.places)))
        own = {
            c for c, count in uses.items() if is_unspaced(c) and count * 3 >= self._bitext.target.frequency(c)
        }
        usual = [
            spells_a_sound(s.text)
            for subject in self._subjects
            for s in subject.spellings
            if is_unspaced(s.text)
        ]
        if sum(usual) * 4 >= len(usual):
            own |= SOUND_CHARACTERS
        return pattern(f"[{''.join(sorted(own))}]{{2,}}" if own else "(?!)")


def _misspelt(rendering: str, text: str) -> Iterator[Span]:
    """Stretches as long as an unspaced rendering that have most of its characters in place."""
    if not is_unspaced(rendering):
        return
    starts = Counter(
        start - nth for nth, character in enumerate(rendering) for start, _ in spans_of(character, text)
    )
    for start, same in starts.items():
        piece = text[max(start, 0) : start + len(rendering)]
        whole = len(piece) == len(rendering) and UNSPACED_RUN.fullmatch(piece)
        if (
            same * 2 >= len(rendering)
            and whole
            and set(piece).isdisjoint(set(CHINESE_PARTICLES) - set(rendering))
        ):
            yield start, start + len(rendering)


def _record(subject: Subject, text: str, row: int, span: Span, language: str) -> None:
    spelling = next((each for each in subject.spellings if is_kin(text, each.text, language)), None)
    if spelling is None:
        subject.spellings.append(spelling := Spelling(text, {}))
    spelling.places[row] = span
