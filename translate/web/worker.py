"""A second process for runs and other long work, which would otherwise keep the pages waiting for Python."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from glossary import GlossaryError
from translate import SeamlineError
from translate.web.jobs import Activity, Ending, Job, JobQueue

P = ParamSpec("P")
T = TypeVar("T")

_SECONDS_TO_END = 5

# The second process's own state.
_outbox: SimpleQueue[tuple[int | Path, object]] = SimpleQueue()
_queues: dict[Path, JobQueue] = {}


class Worker:
    """The server's side. The process starts when it is first needed, and again if it dies."""

    def __init__(self) -> None:
        self._activities: dict[Path, Activity] = {}
        self._calls: dict[int, Future[Any]] = {}
        self._numbers = count()
        self._lock = threading.Lock()
        self._pipe: Connection | None = None

    def activity(self, store: Path) -> Activity:
        return self._activities.get(store, Activity())

    def start(self, job: Job) -> None:
        self.call(_start, job)

    def pause(self, store: Path, *, now: bool = False) -> None:
        self.call(_pause, store, now)

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return self.submit(function, *args, **kwargs).result()

    def submit(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with self._lock:
            pipe, number = self._pipe or self._spawn(), next(self._numbers)
            future = self._calls[number] = Future[T]()
            pipe.send((number, partial(function, *args, **kwargs)))
        return future

    def close(self) -> None:
        with self._lock, suppress(OSError):
            if self._pipe:
                self._pipe.send(None)
        for process in multiprocessing.active_children():
            process.join(_SECONDS_TO_END + 1)

    def _spawn(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        context.Process(target=_work, args=[theirs], daemon=True).start()
        theirs.close()
        threading.Thread(target=self._listen, args=[self._pipe], daemon=True).start()
        return self._pipe

    def _listen(self, pipe: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                about, news = pipe.recv()
                if isinstance(about, Path):
                    self._activities[about] = news
                elif isinstance(news, Exception):
                    self._calls.pop(about).set_exception(news)
                else:
                    self._calls.pop(about).set_result(news)
        with self._lock:
            self._pipe, error = None, RuntimeError("The working process ended, perhaps for want of memory.")
            while self._calls:
                self._calls.popitem()[1].set_exception(error)
            for store, activity in self._activities.items():
                if activity.job:
                    self._activities[store] = replace(Activity(), endings=(Ending(activity.job, error),))


def _work(pipe: Connection) -> None:
    """Ends with the server, however that ends, so that nothing is spent with nobody watching."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)  # Where cores are few, the pages come first.
    gc.set_threshold(400_000)  # A run builds large tables and hardly a cycle.
    threading.Thread(target=_send_all, args=[pipe], daemon=True).start()
    with suppress(EOFError, OSError):
        while call := pipe.recv():
            threading.Thread(target=_answer, args=call, daemon=True).start()
    for queue in [*_queues.values()]:
        queue.pause(now=True)
    for queue in [*_queues.values()]:
        queue.idle.wait(_SECONDS_TO_END)
    gc.freeze()


def _send_all(pipe: Connection) -> None:
    with suppress(OSError):
        while True:
            pipe.send(_outbox.get())


def _answer(number: int, call: Callable[[], object]) -> None:
    try:
        _outbox.put((number, call()))
    except Exception as error:
        _outbox.put((number, _portable(error)))


def _portable(error: Exception) -> Exception:
    """Not every error can be sent to another process."""
    if isinstance(error, SeamlineError | GlossaryError | OSError):
        return error
    traceback.print_exception(error)
    return RuntimeError(f"{type(error).__name__}: {error}")


def _start(job: Job) -> None:
    store = job.project.store_path
    queue = JobQueue(lambda activity: _outbox.put((store, activity)), _portable)
    _queues.setdefault(store, queue).add(job)


def _pause(store: Path, now: bool) -> None:
    if queue := _queues.get(store):
        queue.pause(now=now)
