"""The checker: one verdict for each row that mentions a name."""

import math
from collections.abc import Iterable, Mapping, Sequence

from glossary.checker.gender import gender_slips
from glossary.checker.honorifics import honorific_shifts
from glossary.checker.register import register_shifts
from glossary.discovery import NO_READINGS, Candidate, find_candidates
from glossary.evidence.bitext import Bitext
from glossary.evidence.windows import SeamMap
from glossary.findings import Break, CheckSettings, NameFinding, Occurrence, Report, Verdict
from glossary.matching import Matcher
from glossary.name_script import NameScript, choose_name_script
from glossary.rows import Row
from glossary.spellings import follow_names
from glossary.spellings.allowed_variation import may_vary
from glossary.spellings.declared import kept_at
from glossary.spellings.subjects import Spelling, Subject
from glossary.table import Entry, NameTable
from glossary.text.scripts import composed
from glossary.text.sentences import sentence_at

_ROWS_OF_A_COMMON_NAME = 8
_TYPICAL_SHARE = 0.8
_LATER_KINDS = {"group": 1, "term": 1, "title": 2}


def check(
    rows: Sequence[Row],
    seams: Sequence[str] | None = None,
    table: NameTable | None = None,
    *,
    source_language: str = "",
    target_language: str = "",
    readings: Mapping[str, str] = NO_READINGS,
    name_script: NameScript | None = None,
    candidates: Sequence[Candidate] | None = None,
) -> Report:
    """Follow every name through a translation.

    `seams` holds the ids of the rows that open a window. If it is None, chapters or even stretches stand in.
    Without `name_script`, the two languages decide whether a name may stay in the source's script.
    Without `candidates`, the source is searched for them.
    """
    bitext = Bitext.of(rows, source_language, target_language)
    script = name_script or choose_name_script(
        source_language or bitext.source.language, target_language or bitext.target.language
    )
    table = _without_echoes(table or NameTable(), script)
    windows = SeamMap.of(rows, seams)
    if candidates is None:
        candidates = find_candidates(bitext.source.texts, bitext.source.language, readings)
    subjects = follow_names(bitext, table, windows, candidates, script)
    usual = _usual_absence(map(_absences, subjects))
    names = [_finding(subject, rows, bitext, windows, usual) for subject in subjects]
    return Report(
        names=tuple(sorted(names, key=_report_order)),
        rows=len(rows),
        seams=windows.seams,
        seam_kind=windows.kind,
        register_shifts=tuple(register_shifts(rows, windows, bitext.target.language)),
        conflicts=tuple(table.conflicts),
        settings=CheckSettings(
            source_language=bitext.source.language,
            target_language=bitext.target.language,
            table_entries=len(table),
        ),
        honorifics=tuple(each for subject in subjects for each in honorific_shifts(subject, rows, bitext)),
        gender_slips=tuple(gender_slips(subjects, rows, bitext)),
    )


def keeps(entry: Entry, target: str, rivals: Sequence[str] = (), language: str = "") -> bool:
    """Whether the rendering, an inflection of it or an alias is in a translation.

    It does not count as a mere part of one of the `rivals`, as 雅各 is of 雅各布. `language` is the target's.
    """
    matches = Matcher([*entry.renderings, *rivals], language, loose=True).matches(composed(target))
    return kept_at(entry, matches, rivals) is not None


def _without_echoes(table: NameTable, script: NameScript) -> NameTable:
    """An earlier release could learn Odile = Odile for a Chinese book. Only a person may decide that."""
    sound = [entry for entry in table if entry.standing == "approved" or script.accepts(entry.renderings[0])]
    return table if len(sound) == len(table) else NameTable(sound, table.conflicts, table.language)


def _absences(subject: Subject) -> dict[int, bool]:
    spelt = subject.spelt_rows()
    return {row: row not in spelt for row in subject.places if row not in subject.aside}


def _usual_absence(histories: Iterable[Mapping[int, bool]]) -> float:
    """How often this translation leaves out a common name, less the worst few, which may have drifted."""
    common = sorted(
        (sum(each.values()) / len(each), len(each))
        for each in histories
        if len(each) >= _ROWS_OF_A_COMMON_NAME
    )
    typical = common[: math.ceil(len(common) * _TYPICAL_SHARE)]
    return (sum(rate * rows for rate, rows in typical) + 1) / (sum(rows for _, rows in typical) + 5)


def _standing(subject: Subject, windows: SeamMap) -> Spelling | None:
    """The table's rendering, or else the spelling that prevails in the first window to use one."""
    if subject.entry:
        return subject.spellings[0]
    used = [spelling for spelling in subject.proper_spellings() if spelling.places]
    if not used or len(subject.spelt_rows()) < 2:
        return None
    used = [spelling for spelling in used if len(spelling.places) >= 2] or used
    first = windows.number(min(min(spelling.places) for spelling in used))

    def rank(spelling: Spelling) -> tuple[int, int, int]:
        rows = spelling.places
        return sum(windows.number(row) == first for row in rows), len(rows), -min(rows)

    return max(used, key=rank)


def _finding(
    subject: Subject, rows: Sequence[Row], bitext: Bitext, windows: SeamMap, usual_absence: float
) -> NameFinding:
    standing = _standing(subject, windows)
    spellings = subject.spellings if standing else [each for each in subject.spellings if each.untranslated]
    used = {row: spelling for spelling in spellings for row in spelling.places}
    unspelt: Verdict = "absent" if standing else "undecided"
    verdicts: dict[int, Verdict] = {
        row: "kept" if standing and row in standing.places else "break" if row in used else unspelt
        for row in subject.places
    }
    varies = may_vary(subject, bitext)
    began = windows.where_runs_began({row: used[row].text for row in sorted(used)})
    breaks = [
        Break(
            id=rows[row].id,
            position=row,
            found=used[row].text,
            source=sentence_at(bitext.source.texts[row], subject.places[row][0][0], bitext.source.language),
            target=sentence_at(bitext.target.texts[row], used[row].places[row][0], bitext.target.language),
            chapter=rows[row].chapter,
            seam=began[row],
        )
        for row, verdict in verdicts.items()
        if verdict == "break"
    ]
    return NameFinding(
        source=subject.source,
        rendering=standing.text if standing else "",
        note=subject.entry.note if subject.entry else "",
        occurrences=tuple(Occurrence(row, verdict) for row, verdict in verdicts.items()),
        breaks=tuple(breaks),
        suspect_from=None
        if varies or not standing
        else windows.suspect_from(_absences(subject), usual_absence),
        kind=subject.kind or ("term" if varies else ""),
    )


def _report_order(name: NameFinding) -> tuple[int, int, bool, int, int, str]:
    return (
        _LATER_KINDS.get(name.kind, 0),
        -len(name.breaks),
        not name.suspect,
        -name.absent,
        -len(name.occurrences),
        name.source,
    )
