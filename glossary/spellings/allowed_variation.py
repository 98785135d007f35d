"""When the source itself explains why a translation words a name in two ways."""

from collections.abc import Collection

from glossary.evidence.bitext import Bitext
from glossary.evidence.phrases import names_beside, neighbours
from glossary.spellings.subjects import Subject
from glossary.text.languages import ANY_SMALL_WORD
from glossary.text.scripts import WORD
from glossary.text.sounds import SOUNDS_ALIKE, sound_alike, spells_a_sound


def may_vary(subject: Subject, bitext: Bitext) -> bool:
    """Whether it is a common word, such as Lord, or an acronym, that no table binds to one form."""
    source = bitext.source
    if subject.entry or not source.has_capitals:
        return False
    if subject.source.isupper():
        return True
    # Rose and Mark are common words too, but a translation that goes by their sound takes them for names.
    return all(map(source.has_in_lower_case, WORD.findall(subject.source))) and not any(
        spells_a_sound(each.text)
        or (not each.text.islower() and sound_alike(each.text, subject.source) >= SOUNDS_ALIKE)
        for each in subject.spellings
    )


def has_own_neighbour(
    rows: Collection[int], others: Collection[int], subject: Subject, bitext: Bitext
) -> bool:
    """Whether the source has a word before the name in these rows alone: "old Tamsin" for 老塔姆辛."""

    def words(row: int) -> set[str]:
        return {neighbours(bitext.source.texts[row], span)[0].lower() for span in subject.places[row]}

    shared = set.intersection(*map(words, rows)) - ANY_SMALL_WORD - {""}
    return len(rows) > 1 and any(not any(word in words(row) for row in others) for word in shared)


def is_another_name(rows: Collection[int], others: Collection[int], subject: Subject, bitext: Bitext) -> bool:
    """Whether a word beside the name sets some rows apart from the others, as New York is from York."""

    def marks(row: int) -> set[tuple[int, str]]:
        return set.intersection(
            *(names_beside(bitext.source.texts[row], span) for span in subject.places[row])
        )

    def has_own_mark(these: Collection[int], those: Collection[int]) -> bool:
        return any(
            all(mark in marks(row) for row in these) and not any(mark in marks(row) for row in those)
            for mark in marks(min(these))
        )

    return bool(others) and (has_own_mark(rows, others) or (len(others) > 2 and has_own_mark(others, rows)))
