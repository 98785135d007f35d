"""Finding every way in which a translation spells each name, the surest evidence first."""

from collections.abc import Sequence

from glossary.discovery import Candidate
from glossary.evidence.bitext import Bitext
from glossary.evidence.windows import SeamMap
from glossary.name_script import NameScript
from glossary.spellings.declared import add_declared, add_pinyin, add_untranslated
from glossary.spellings.recurring import add_recurring
from glossary.spellings.shared_parts import split_shared
from glossary.spellings.slips import add_slips
from glossary.spellings.subjects import Subject, find_subjects
from glossary.spellings.unclaimed_text import UnclaimedText
from glossary.spellings.used_once import add_used_once
from glossary.table import NameTable


def follow_names(
    bitext: Bitext, table: NameTable, windows: SeamMap, candidates: Sequence[Candidate], script: NameScript
) -> list[Subject]:
    subjects = find_subjects(bitext, table, candidates)
    add_declared(subjects, table.conflicts, bitext)
    for subject in subjects:
        is_kept = subject.entry and subject.source in subject.entry.renderings
        is_wrong = not (is_kept or script.accepts(subject.source) or _is_acronym(subject.source))
        if is_wrong:
            add_untranslated(subject, bitext, is_wrong=True)
        add_pinyin(subject, bitext)
        add_recurring(subject, bitext)
        if not is_wrong:
            add_untranslated(subject, bitext)
    unclaimed = UnclaimedText(subjects, bitext)
    for subject in subjects:
        split_shared(subject, unclaimed, windows)
        add_used_once(subject, unclaimed)
        add_slips(subject, unclaimed)
    return [subject for subject in subjects if subject.places]


def _is_acronym(name: str) -> bool:
    """NASA and XHTML rightly stay as they are in any script."""
    return name.isascii() and name.isupper()
