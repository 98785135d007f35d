"""What the checker found: the records, and the scores that follow from them."""

from dataclasses import asdict, dataclass
from typing import Literal

from glossary.table import Conflict
from glossary.traits import Kind

Verdict = Literal["kept", "break", "absent", "undecided"]
SeamKind = Literal["known", "chapters", "stretches"]


@dataclass(frozen=True, slots=True)
class Seam:
    id: str
    """The row that opens the new window."""
    position: int
    chapter: str = ""


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One row that holds a name. A position is the row's index, from 0."""

    position: int
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Break:
    id: str
    position: int
    found: str
    source: str
    """The sentence that holds the name."""
    target: str
    """The sentence that holds the rival."""
    chapter: str = ""
    seam: str | None = None
    """The seam where this run of the rival began, or None if it began inside a window."""


@dataclass(frozen=True, slots=True)
class NameFinding:
    source: str
    rendering: str
    """Empty if there was too little evidence for any."""
    note: str = ""
    occurrences: tuple[Occurrence, ...] = ()
    breaks: tuple[Break, ...] = ()
    suspect_from: str | None = None
    """The seam at which a run of absences starts that is too long to be chance."""
    kind: Kind = ""

    @property
    def kept(self) -> int:
        return self._count("kept")

    @property
    def absent(self) -> int:
        return self._count("absent")

    @property
    def undecided(self) -> int:
        return self._count("undecided")

    @property
    def judged(self) -> int:
        return self.kept + len(self.breaks)

    @property
    def suspect(self) -> bool:
        return self.suspect_from is not None

    def _count(self, verdict: Verdict) -> int:
        return sum(occurrence.verdict == verdict for occurrence in self.occurrences)

    def to_dict(self) -> dict[str, object]:
        return {
            "source": self.source,
            "rendering": self.rendering,
            "note": self.note,
            "kind": self.kind,
            "kept": self.kept,
            "judged": self.judged,
            "absent": self.absent,
            "undecided": self.undecided,
            "suspect": self.suspect,
            "suspect_from": self.suspect_from,
            "breaks": [asdict(each) for each in self.breaks],
        }


@dataclass(frozen=True, slots=True)
class RegisterShift:
    """A change in the prevailing form of address or politeness. Dialogue rightly mixes them: one to read."""

    seam: str
    id: str
    """The first row after the seam in the new register."""
    position: int
    before: str
    after: str
    source: str
    target: str
    chapter: str = ""


@dataclass(frozen=True, slots=True)
class Remark:
    """A word beside a name that a person should read: an honorific that changed, or the wrong gender."""

    name: str
    expected: str
    """The honorific's first rendering, or the name's gender."""
    found: str
    id: str
    position: int
    source: str
    target: str
    chapter: str = ""
    count: int = 1
    """The rows that have it, of which this is the first."""


@dataclass(frozen=True, slots=True)
class CheckSettings:
    version: int = 2
    """Of the method. Figures from different versions do not compare."""
    source_language: str = ""
    target_language: str = ""
    table_entries: int = 0

    def __str__(self) -> str:
        languages = f"{self.source_language or 'unknown'} to {self.target_language or 'unknown'}"
        return f"check version {self.version}, {languages}, {self.table_entries} table entries"


@dataclass(frozen=True, slots=True)
class Report:
    names: tuple[NameFinding, ...]
    """People and places, then terms, then titles; within each, the worst first."""
    rows: int
    seams: tuple[Seam, ...] = ()
    seam_kind: SeamKind = "known"
    """Whether the seams are the true ones, or what stood in for them."""
    register_shifts: tuple[RegisterShift, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    settings: CheckSettings = CheckSettings()
    unaligned: int = 0
    """Units left out because no translation could be matched to them."""
    honorifics: tuple[Remark, ...] = ()
    gender_slips: tuple[Remark, ...] = ()

    @property
    def occurrences(self) -> int:
        return sum(len(name.occurrences) for name in self.names)

    @property
    def judged(self) -> int:
        return sum(name.judged for name in self.names)

    @property
    def kept(self) -> int:
        return sum(name.kept for name in self.names)

    @property
    def breaks(self) -> int:
        return sum(len(name.breaks) for name in self.names)

    @property
    def breaks_at_seams(self) -> int:
        return sum(each.seam is not None for name in self.names for each in name.breaks)

    @property
    def breaks_inside_windows(self) -> int:
        return self.breaks - self.breaks_at_seams

    def headline(self) -> str:
        broken = sum(bool(name.breaks) for name in self.names)
        suspect = sum(name.suspect for name in self.names)
        seams = {"known": "seam", "chapters": "chapter break", "stretches": "even cut"}[self.seam_kind]
        return (
            f"{_plural(len(self.names), 'name')} across {_plural(len(self.seams), seams)}: "
            f"{self.judged:,} of {_plural(self.occurrences, 'occurrence')} judged, {self.kept:,} kept, "
            f"{_plural(self.breaks, 'break')}"
            + (f" in {_plural(broken, 'name')}" if broken else "")
            + (f", {_plural(suspect, 'suspect name')}" if suspect else "")
            + "."
        )

    def to_dict(self) -> dict[str, object]:
        return {
            "headline": self.headline(),
            "rows": self.rows,
            "unaligned": self.unaligned,
            "occurrences": self.occurrences,
            "judged": self.judged,
            "kept": self.kept,
            "breaks_at_seams": self.breaks_at_seams,
            "breaks_inside_windows": self.breaks_inside_windows,
            "seam_kind": self.seam_kind,
            "seams": [seam.id for seam in self.seams],
            "names": [name.to_dict() for name in self.names],
            "register_shifts": [asdict(shift) for shift in self.register_shifts],
            "honorifics": [asdict(remark) for remark in self.honorifics],
            "gender_slips": [asdict(remark) for remark in self.gender_slips],
            "conflicts": [asdict(conflict) for conflict in self.conflicts],
            "settings": asdict(self.settings),
        }


def _plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
