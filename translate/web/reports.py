"""The check of names, made in the background: on a long book it takes longer than a page may."""

import threading
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path

import translate
from translate import Project
from translate.web.shelf import stamp_of
from translate.web.worker import Worker

COLUMNS = 1000
"""The map's resolution. Marks that fall on one column are drawn once."""
# Beside a run, or if it took over so many seconds, a check waits so many times as long as the last took.
_QUICK, _REST = 10, 3


@dataclass(frozen=True, slots=True)
class Slip:
    """A place to look at: `name` has `found` there, where `expected` belongs."""

    key: str
    name: str
    expected: str
    found: str
    column: int = 0


@dataclass(frozen=True, slots=True)
class Track:
    """One name's line on the map."""

    source: str
    rendering: str
    kept: int
    judged: int
    kept_path: str
    absent_path: str
    breaks: list[Slip]
    is_suspect: bool

    @property
    def rivals(self) -> list[tuple[Slip, int]]:
        """Each other spelling at its first place, with how often it stands."""
        firsts = {each.found: each for each in reversed(self.breaks)}
        return [
            (firsts[found], count) for found, count in Counter(b.found for b in self.breaks).most_common()
        ]

    @property
    def drawn_breaks(self) -> list[Slip]:
        return list({each.column // 5: each for each in reversed(self.breaks)}.values())


@dataclass(frozen=True)
class Findings:
    """As little of a report as the pages need, since it travels between processes."""

    tracks: list[Track]
    seams_path: str
    genders: list[Slip]
    honorifics: list[Slip]

    @property
    def breaks(self) -> list[Slip]:
        return [each for track in self.tracks for each in track.breaks]


def find(book: Path, language: str) -> Findings:
    report = translate.report_book(book, language=language)

    def column(position: int) -> int:
        return round(COLUMNS * (position + 0.5) / max(1, report.rows))

    def path(positions: Iterable[int], stroke: str) -> str:
        return "".join(f"M{x} {stroke}" for x in sorted(set(map(column, positions))))

    tracks = [
        Track(
            name.source,
            name.rendering,
            name.kept,
            name.judged,
            path((each.position for each in name.occurrences if each.verdict == "kept"), "6v12"),
            path(
                (each.position for each in name.occurrences if each.verdict in ("absent", "undecided")),
                "10v4",
            ),
            [
                Slip(each.id, name.source, name.rendering, each.found, column(each.position))
                for each in name.breaks
            ],
            name.suspect,
        )
        for name in report.names
    ]
    genders, honorifics = (
        [Slip(each.id, each.name, each.expected, each.found) for each in remarks]
        for remarks in (report.gender_slips, report.honorifics)
    )
    return Findings(tracks, path((seam.position for seam in report.seams), "0v24"), genders, honorifics)


@dataclass
class Check:
    findings: Findings | None = None
    error: BaseException | None = None
    stamp: tuple[int, int] | None = None
    """Of the store, when the latest check to finish began."""
    not_before: float = field(default=0, repr=False)
    is_current: bool = False


class LatestChecks:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._checks: dict[Path, Check] = {}
        self._lock = threading.RLock()

    def latest(self, project: Project, language: str) -> Check:
        """What is known now. If the book has changed since, a new check is started."""
        stamp, began = stamp_of(project.store_path), time.monotonic()

        def take(future: Future[Findings]) -> None:
            check.error = future.exception()
            check.findings = None if check.error else future.result()
            took, is_busy = time.monotonic() - began, self._worker.activity(project.store_path).job
            rest = _REST * took if is_busy or took > _QUICK else 0
            check.stamp, check.not_before = stamp, began + took + rest

        with self._lock:
            check = self._checks.setdefault(project.store_path, Check())
            check.is_current = check.stamp == stamp
            if not check.is_current and began >= check.not_before:
                check.not_before = float("inf")
                self._worker.submit(find, project.book, language).add_done_callback(take)
            return replace(check)
