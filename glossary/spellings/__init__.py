"""Finding every way in which a translation spells each name, the surest evidence first."""

from collections.abc import Mapping

from glossary.evidence.bitext import Bitext
from glossary.seams import Windows
from glossary.spellings.declared import add_declared, add_untranslated
from glossary.spellings.leftovers import Leftovers
from glossary.spellings.longer import split_longer
from glossary.spellings.recurring import add_recurring
from glossary.spellings.single import add_single
from glossary.spellings.subjects import Subject, find_subjects
from glossary.table import NameTable


def follow_names(
    bitext: Bitext, table: NameTable, windows: Windows, readings: Mapping[str, str]
) -> list[Subject]:
    subjects = find_subjects(bitext, table, readings)
    add_declared(subjects, table.conflicts, bitext)
    for subject in subjects:
        add_recurring(subject, bitext)
        add_untranslated(subject, bitext)
    leftovers = Leftovers(subjects, bitext)
    for subject in subjects:
        split_longer(subject, leftovers, windows)
        add_single(subject, leftovers)
    return [subject for subject in subjects if subject.places]
