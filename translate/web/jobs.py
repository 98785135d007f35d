"""One translation's runs, in turn. A short one interrupts a long one, which then goes on by itself."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import translate
from translate import (
    Listener,
    Notice,
    Options,
    Outlook,
    Paused,
    Progress,
    Project,
    RouteOptions,
    Run,
    Waiting,
)

Kind = Literal["translate", "names", "sample", "again", "rename", "mend"]

_REMEMBERED = 20


@dataclass(frozen=True)
class Job:
    kind: Kind
    project: Project = field(compare=False)
    language: str
    route: RouteOptions
    options: Options
    cap: float | None
    """Only to tell one job from another: the store's cap is read when the job's turn comes."""
    keys: tuple[str, ...] = ()
    hint: str = ""
    thorough: bool = False

    @property
    def is_long(self) -> bool:
        return self.kind in ("translate", "names")

    def begin(self, listener: Listener) -> Run[Any]:
        project, route = self.project, self.route
        options = replace(self.options, max_cost=project.outline().allowance)
        if self.kind == "names":
            return translate.start_naming(
                project.book, self.language, route, thorough=self.thorough, options=options, listener=listener
            )
        if self.kind != "translate":
            options = replace(options, chapters="", sample=not self.keys and self.kind == "sample")
        if self.kind == "mend":
            return project.fix(route, options=options, listener=listener)
        if self.keys:
            # The lines before a paragraph may hold the very spelling that a rename is to replace.
            options = replace(options, context="none") if self.kind == "rename" else options
            over_edits = self.kind == "again" and len(self.keys) == 1
            return project.redo(
                route,
                keys=self.keys,
                hint=self.hint,
                over_edits=over_edits,
                options=options,
                listener=listener,
            )
        return translate.start_translation(
            project.book, self.language, route, options=options, listener=listener
        )


@dataclass(frozen=True)
class Ending:
    job: Kind
    error: Exception | None = None
    changed: int = 0
    """How many paragraphs got another text, where some were translated again."""
    at: float = field(default_factory=time.time)


@dataclass(frozen=True)
class Activity:
    """All that the pages know of the runs."""

    job: Kind | None = None
    is_pausing: bool = False
    keys: frozenset[str] = frozenset()
    """The paragraphs that are being translated again, or wait for that."""
    seconds_left: float | None = None
    waiting: Waiting | None = None
    warnings: tuple[str, ...] = ()
    endings: tuple[Ending, ...] = ()
    """The latest last. A pause is none."""
    long_job: Kind | None = None
    """The long one that is going, or will go on."""


class JobQueue:
    def __init__(
        self, publish: Callable[[Activity], None], portable: Callable[[Exception], Exception]
    ) -> None:
        self.idle = threading.Event()
        self.idle.set()
        self._publish = publish
        self._portable = portable
        self._lock = threading.RLock()
        self._activity = Activity()
        self._waiting: list[Job] = []
        self._job: Job | None = None
        self._run: Run[Any] | None = None
        self._is_stopped = False
        self._first: tuple[float, float] | None = None
        self._wait_ends = 0.0

    def add(self, job: Job) -> None:
        with self._lock:
            if job in self._waiting or (job == self._job and not self._is_stopped):
                return
            if self._job and self._job.is_long and not self._is_stopped:
                self._waiting.append(self._job)
                self._stop(now=False)
            short, long = (
                [each for each in (*self._waiting, job) if each.is_long is kind] for kind in (False, True)
            )
            self._waiting = short + long[-1:]
            if self.idle.is_set():
                self.idle.clear()
                self._take_next()
                threading.Thread(target=self._work, daemon=True).start()
            self._tell(is_pausing=False)

    def pause(self, *, now: bool) -> None:
        with self._lock:
            self._waiting.clear()
            if self._job:
                self._stop(now=now)
                self._tell(is_pausing=True)

    def _stop(self, *, now: bool) -> None:
        self._is_stopped = True
        if self._run:
            self._run.stop(now=now)

    def _take_next(self) -> Job | None:
        self._job = job = self._waiting.pop(0) if self._waiting else None
        self._run, self._is_stopped, self._first = None, False, None
        warnings = () if job and job.is_long else self._activity.warnings
        self._tell(is_pausing=False, seconds_left=None, waiting=None, warnings=warnings)
        if job is None:
            self.idle.set()
        return job

    def _work(self) -> None:
        job = self._job
        while job:
            ending = self._do(job)
            with self._lock:
                endings = self._activity.endings
                # A pause has no ending, but the error of an earlier run is no longer the news.
                endings = (*endings, ending) if ending else tuple(each for each in endings if not each.error)
                self._activity = replace(self._activity, endings=endings[-_REMEMBERED:])
                job = self._take_next()

    def _do(self, job: Job) -> Ending | None:
        try:
            with self._lock:
                if self._is_stopped:
                    return None
                self._run = run = job.begin(Listener(on_event=self._hear))
            result = run.wait()
        except Exception as error:
            is_pause = self._is_stopped and isinstance(error, Paused) and not error.fields
            return None if is_pause else Ending(job.kind, self._portable(error))
        return Ending(
            job.kind, None, result.replaced + result.swapped if isinstance(result, translate.Revised) else 0
        )

    def _hear(self, event: object) -> None:
        now = time.monotonic()
        with self._lock:
            if isinstance(event, Waiting):
                self._wait_ends = now + event.seconds
                self._tell(waiting=event)
            elif isinstance(event, Notice) and event.is_warning:
                self._tell(
                    warnings=tuple(dict.fromkeys([*self._activity.warnings, event.message]))[-_REMEMBERED:]
                )
            elif isinstance(event, Outlook):
                self._tell(seconds_left=event.seconds)
            elif isinstance(event, Progress):
                waiting = self._activity.waiting if now < self._wait_ends else None
                self._tell(seconds_left=self._seconds_left(event.share, now), waiting=waiting)

    def _seconds_left(self, share: float, now: float) -> float | None:
        """The clock starts at the last event before any prose, so that asking for names does not count."""
        if self._first is None or share <= self._first[1]:
            self._first = now, share
            return self._activity.seconds_left
        return (now - self._first[0]) * (1 - share) / (share - self._first[1])

    def _tell(self, **news: Any) -> None:
        jobs = [self._job, *self._waiting] if self._job else []
        self._activity = replace(
            self._activity,
            job=self._job.kind if self._job else None,
            keys=frozenset(key for job in jobs for key in job.keys),
            long_job=next((job.kind for job in reversed(jobs) if job.is_long), None),
            **news,
        )
        self._publish(self._activity)
