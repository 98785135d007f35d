"""Shows a run as it goes, and how it ended."""

from __future__ import annotations

import shlex
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import translate
from translate.cli.terminal import auto_line, count, duration, in_flags, money, say, spend_line, warn

if TYPE_CHECKING:
    from translate import Listener, Outlook, Progress, Result

UNITS_FAILED = 3
_LISTED = 10
_PLAIN_STEPS = 20


class _Watcher:
    def __init__(self) -> None:
        self.latest: Progress | None = None
        self._started, self._first_share = 0.0, 0.0

    def update(self, progress: Progress) -> None:
        if self.latest is None or self.latest.book != progress.book:
            self._started, self._first_share = time.monotonic(), progress.share
        before, self.latest = self.latest, progress
        self.show(progress, before)

    def show(self, progress: Progress, before: Progress | None) -> None:
        """Quiet."""

    def close(self) -> None:
        """Nothing to clear."""

    def line(self, progress: Progress) -> str:
        usage, cost, gained = progress.spend.usage, progress.spend.cost, progress.share - self._first_share
        parts = [
            f"{progress.done:,}/{progress.total:,} units",
            f"{usage.prompt + usage.completion:,} tokens" if cost is None else money(cost),
            count(progress.seams, "seam"),
        ]
        if gained > 0 and progress.share < 1:
            parts.append(
                f"{duration((time.monotonic() - self._started) * (1 - progress.share) / gained)} left"
            )
        return ", ".join(parts)


class _PlainLines(_Watcher):
    def show(self, progress: Progress, before: Progress | None) -> None:
        if before and int(progress.share * _PLAIN_STEPS) > int(before.share * _PLAIN_STEPS):
            say(f"{progress.share:4.0%} {self.line(progress)}")


class _Bar(_Watcher):
    def __init__(self) -> None:
        from rich import progress

        super().__init__()
        columns = (
            progress.SpinnerColumn(),
            progress.BarColumn(20),
            progress.TaskProgressColumn(),
            "{task.description}",
        )
        self._bar = progress.Progress(*columns, transient=True, refresh_per_second=4)
        self._task = self._bar.add_task("starting", total=1)

    def show(self, progress: Progress, before: Progress | None) -> None:
        self._bar.start()  # Only now, since a model that is being fetched draws bars of its own.
        self._bar.update(self._task, completed=progress.share, description=self.line(progress))

    def close(self) -> None:
        self._bar.stop()


@contextmanager
def watching(*, quiet: bool, build_flags: Sequence[str] = ()) -> Iterator[Listener]:
    """A bar on a terminal, and plain lines when piped.

    A run that stops early says what it spent and, given `build_flags`, how to read what there is.
    """
    watcher = _Watcher() if quiet else _Bar() if sys.stdout.isatty() else _PlainLines()
    try:
        with closing(watcher):
            yield translate.Listener(on_progress=watcher.update, on_notice=_notice, on_event=_open)
    except BaseException:
        if watcher.latest and watcher.latest.spend.requests:
            say(f"{_units_line(watcher.latest)}\nThis run: {spend_line(watcher.latest.spend)}.")
        if watcher.latest and watcher.latest.done and build_flags:
            command = shlex.join(["translate", "build", str(watcher.latest.book), *build_flags])
            say(f"To read what there is so far: {command}")
        raise


def conclude(results: Sequence[Result], language: str | None, *, revised: bool = False) -> int:
    """Print how each book came out, and give the exit code."""
    failure = "not translated again" if revised else "left in the source language, for the next run to retry"
    for result in results:
        _list("accepted with a flaw", result.flawed)
        _list(failure, result.failed)
        if not revised:
            say(_units_line(result.progress))
        for path in result.outputs:
            say(f"Wrote {path}")
        if result.listed:
            command = [
                "translate",
                "listed",
                str(result.book),
                *(["--language", language] if language else []),
            ]
            say(f"{count(result.listed, 'unit')} listed for you to read: {shlex.join(command)}")
        if result is results[-1]:
            say(f"This run: {spend_line(result.progress.spend)}.")
        say(result.report.headline() + (" `translate report` shows where." if result.report.breaks else ""))
    return UNITS_FAILED if any(result.failed for result in results) else 0


def _units_line(progress: Progress) -> str:
    total, seams = count(progress.total, "unit"), count(progress.seams, "seam")
    return f"Translated {progress.done:,} of {total}, with {seams}."


def _list(what: str, reasons: dict[str, str]) -> None:
    if reasons:
        warn(f"{count(len(reasons), 'unit')} {what}:")
    for key, reason in list(reasons.items())[:_LISTED]:
        say(f"  {key}: {reason}", to_stderr=True)
    if len(reasons) > _LISTED:
        say(f"  and {len(reasons) - _LISTED:,} more.", to_stderr=True)


def _open(event: object) -> None:
    if isinstance(event, translate.Outlook):
        say(_outlook_line(event))
        if event.seconds_with_auto is not None:
            say(auto_line(event.seconds_with_auto))


def _outlook_line(outlook: Outlook) -> str:
    price = "at an unknown price" if outlook.money is None else f"for about {money(outlook.money)}"
    pace = "" if outlook.measured else " at a hosted model's usual pace"
    return (
        f"{count(outlook.units, 'unit')} to translate, {price}, in about {duration(outlook.seconds)}{pace}."
    )


def _notice(message: str) -> None:
    say(in_flags(message), to_stderr=message.startswith("Warning"))
