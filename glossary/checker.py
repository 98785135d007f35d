"""The checker: one verdict for each row that mentions a name."""

from collections.abc import Mapping, Sequence

from glossary.association import Bitext
from glossary.declared import add_declared, add_untranslated
from glossary.discovery import NO_READINGS
from glossary.findings import Break, NameFinding, Occurrence, Report, Settings, Verdict
from glossary.register import register_shifts
from glossary.rows import Row
from glossary.scripts import sentence_at
from glossary.seams import Windows
from glossary.spellings import add_recurring
from glossary.strays import Strays
from glossary.subjects import Spelling, Subject, find_subjects
from glossary.table import NameTable


def check(
    rows: Sequence[Row],
    seams: Sequence[str] | None = None,
    table: NameTable | None = None,
    *,
    source_language: str = "",
    target_language: str = "",
    readings: Mapping[str, str] = NO_READINGS,
) -> Report:
    """Follow every name through a translation.

    `seams` holds the ids of the rows that open a window. If it is None, chapters or even stretches stand in.
    """
    table = table or NameTable()
    conflicts = tuple(table.conflicts)
    bitext = Bitext.of(rows, source_language, target_language)
    windows = Windows.of(rows, seams)
    subjects = find_subjects(bitext, table, readings)
    add_declared(subjects, conflicts, bitext)
    _add_found(subjects, bitext, windows)
    absence = _usual_absence(subjects)
    names = [_finding(subject, rows, bitext, windows, absence) for subject in subjects]
    return Report(
        names=tuple(sorted(names, key=_worst_first)),
        rows=len(rows),
        seams=windows.seams,
        seam_kind=windows.kind,
        register_shifts=tuple(register_shifts(rows, windows, bitext.target.language)),
        conflicts=conflicts,
        settings=Settings(
            source_language=bitext.source.language,
            target_language=bitext.target.language,
            table_entries=len(table),
        ),
    )


def _add_found(subjects: Sequence[Subject], bitext: Bitext, windows: Windows) -> None:
    for subject in subjects:
        add_recurring(subject, bitext)
        add_untranslated(subject, bitext)
    strays = Strays(subjects, bitext, windows)
    for subject in subjects:
        strays.split_longer(subject)
        strays.add_single(subject)


def _usual_absence(subjects: Sequence[Subject]) -> float:
    """How often this translation leaves out a name that it has a rendering for."""
    known = [subject for subject in subjects if subject.spellings]
    return (sum(len(each.open_places()) for each in known) + 1) / (
        sum(len(each.places) for each in known) + 5
    )


def _standing(subject: Subject, windows: Windows) -> Spelling | None:
    """The table's rendering, or else the spelling that prevails in the first window to use one."""
    if subject.entry:
        return subject.spellings[0]
    used = [spelling for spelling in subject.spellings if spelling.places]
    if sum(len(spelling.places) for spelling in used) < 2:
        return None
    used = [spelling for spelling in used if len(spelling.places) >= 2] or used
    first = windows.number(min(min(spelling.places) for spelling in used))
    return max(
        used, key=lambda each: (sum(windows.number(row) == first for row in each.places), -min(each.places))
    )


def _finding(
    subject: Subject, rows: Sequence[Row], bitext: Bitext, windows: Windows, absence: float
) -> NameFinding:
    standing = _standing(subject, windows)
    if standing is None:
        return NameFinding(
            subject.source, "", occurrences=tuple(Occurrence(row, "undecided") for row in subject.places)
        )
    used = {row: spelling for spelling in subject.spellings for row in spelling.places}
    verdicts: dict[int, Verdict] = {
        row: "kept" if row in standing.places else "break" if row in used else "absent"
        for row in subject.places
    }
    began = windows.where_runs_began({row: used[row].text for row in sorted(used)})
    breaks = [
        Break(
            id=rows[row].id,
            position=row,
            found=used[row].text,
            source=sentence_at(bitext.source.texts[row], subject.places[row][0][0]),
            target=sentence_at(bitext.target.texts[row], used[row].places[row][0]),
            chapter=rows[row].chapter,
            seam=began[row],
        )
        for row, verdict in verdicts.items()
        if verdict == "break"
    ]
    return NameFinding(
        source=subject.source,
        rendering=standing.text,
        note=subject.entry.note if subject.entry else "",
        occurrences=tuple(Occurrence(row, verdict) for row, verdict in verdicts.items()),
        breaks=tuple(breaks),
        suspect_from=windows.suspect_from({row: row not in used for row in subject.places}, absence),
    )


def _worst_first(name: NameFinding) -> tuple[int, bool, int, int, str]:
    return -len(name.breaks), not name.suspect, -name.absent, -len(name.occurrences), name.source
