"""What is left of a translation once every recurring spelling has taken its own."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from glossary.evidence.bitext import Bitext
from glossary.evidence.index import spans_of
from glossary.spellings.subjects import Spelling, Subject
from glossary.text.scripts import is_unspaced
from glossary.text.sounds import SOUND_CHARACTERS, spells_a_sound

# In characters. In a longer row some word is always close to a name by chance, and the search takes long.
_LONGEST_ROW = 20_000


class UnclaimedText:
    def __init__(self, subjects: Sequence[Subject], bitext: Bitext) -> None:
        self.bitext = bitext
        self._unspaced = [
            each for subject in subjects for each in subject.spellings if is_unspaced(each.text)
        ]
        self._taken: defaultdict[int, list[tuple[Subject, Spelling]]] = defaultdict(list)
        for subject in subjects:
            for spelling in subject.spellings:
                for row in spelling.places:
                    self._taken[row].append((subject, spelling))

    def is_searched(self, row: int) -> bool:
        """For spellings that are used only once."""
        return len(self.bitext.target.texts[row]) <= _LONGEST_ROW

    def text(self, subject: Subject, row: int) -> str:
        """The row's translation with the other names blanked out."""
        target = self.bitext.target
        text = target.texts[row]
        own = " ".join(spelling.text for spelling in subject.spellings if row in spelling.places)
        left = list(text)
        for owner, spelling in self._taken[row]:
            if owner is not subject and spelling.text not in own:
                spans = [*spans_of(spelling.text, text), spelling.places.get(row, (0, 0))]
                for start, end in spans + (target.spans(spelling.form, row) if spelling.form else []):
                    left[start:end] = " " * (end - start)
        return "".join(left)

    def settled(self, row: int) -> set[int]:
        """Where in the row's source the names start that have found their spelling."""
        return {start for owner, _ in self._taken[row] for start, _ in owner.places[row]}

    @cached_property
    def spells_by_sound(self) -> bool:
        """Whether the translation is Chinese, with foreign names in the characters usual for them."""
        sounding = sum(spells_a_sound(spelling.text) for spelling in self._unspaced)
        return self.bitext.target.language == "zh" and sounding * 4 >= len(self._unspaced) > 0

    @cached_property
    def name_characters(self) -> frozenset[str]:
        """Those that spell names: in Chinese at large, or in this translation more than anything else."""
        uses = Counter[str]()
        for spelling in self._unspaced:
            uses.update(dict.fromkeys(filter(is_unspaced, spelling.text), len(spelling.places)))
        own = frozenset(
            each for each, count in uses.items() if count * 3 >= self.bitext.target.frequency(each)
        )
        return own | SOUND_CHARACTERS if self.spells_by_sound else own
