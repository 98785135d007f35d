"""Finding every way in which a translation spells each name, the surest evidence first."""

from collections.abc import Mapping

from glossary.evidence.bitext import Bitext
from glossary.evidence.windows import SeamMap
from glossary.spellings.declared import add_declared, add_untranslated
from glossary.spellings.recurring import add_recurring
from glossary.spellings.shared_parts import split_shared
from glossary.spellings.subjects import Subject, find_subjects
from glossary.spellings.unclaimed_text import UnclaimedText
from glossary.spellings.used_once import add_used_once
from glossary.table import NameTable


def follow_names(
    bitext: Bitext, table: NameTable, windows: SeamMap, readings: Mapping[str, str]
) -> list[Subject]:
    subjects = find_subjects(bitext, table, readings)
    add_declared(subjects, table.conflicts, bitext)
    for subject in subjects:
        add_recurring(subject, bitext)
        add_untranslated(subject, bitext)
    unclaimed = UnclaimedText(subjects, bitext)
    for subject in subjects:
        split_shared(subject, unclaimed, windows)
        add_used_once(subject, unclaimed)
    return [subject for subject in subjects if subject.places]
