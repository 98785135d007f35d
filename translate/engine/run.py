"""A job on a thread of its own, and the handle that waits for it, stops it and listens to it."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Generic, Self, TypeVar

from translate.engine.events import Event, Finished, Listener, Notice, Progress, tell
from translate.errors import Paused

T = TypeVar("T")

# On Windows, Ctrl-C cannot interrupt a wait without end.
_POLL = 0.5
# After Ctrl-C: enough to close the store, and no wait for a model that is still being fetched.
_GRACE = 3.0


class Control:
    """The job's side of a run: it tells events here, and learns here that it is to stop."""

    def __init__(self, emit: Callable[[Event], None]) -> None:
        self.emit = emit
        self.stopping = False
        self.abandoning = False
        """Whether requests in flight are given up as well."""
        self.woken = threading.Event()

    @classmethod
    def telling(cls, listener: Listener) -> "Control":
        """For a job that is done in the caller's own thread."""
        return cls(lambda event: tell(listener, event))

    def notify(self, message: str) -> None:
        self.emit(Notice(message))

    def warn(self, message: str) -> None:
        self.emit(Notice(message, is_warning=True))

    def check(self) -> None:
        if self.stopping:
            raise Paused("The run was stopped. Nothing that was stored is lost, and the next run resumes.")


class Run(Generic[T]):
    """A job that has started. As a context manager, it is stopped and cleared away when the block ends."""

    def __init__(self, job: Callable[[Control], T], listener: Listener) -> None:
        self._control = Control(self._emit)
        self._lock = threading.Lock()
        self._queues: list[SimpleQueue[Event]] = []
        self._latest: dict[type, Event] = {}
        self._error: BaseException | None = None
        self._threads = [threading.Thread(target=self._work, args=[job], name="seamline-run", daemon=True)]
        self.listen(listener)
        self._threads[0].start()

    @property
    def done(self) -> bool:
        return Finished in self._latest

    def listen(self, listener: Listener) -> None:
        """Add one, which first hears the latest `Progress`. If it raises, the run stops with that error."""
        events: SimpleQueue[Event] = SimpleQueue()
        thread = threading.Thread(
            target=self._deliver, args=[events, listener], name="seamline-events", daemon=True
        )
        with self._lock:
            for kind in (Progress, Finished):
                if kind in self._latest:
                    events.put(self._latest[kind])
            self._queues.append(events)
            thread.start()
            self._threads.append(thread)

    def stop(self, *, now: bool = False) -> None:
        """Send no more requests. Those in flight are paid for, so are awaited and stored unless `now`."""
        self._control.abandoning |= now
        self._control.stopping = True
        self._control.woken.set()

    def wait(self, timeout: float | None = None) -> T:
        """Return its result or raise its error: `Paused` if it was stopped. Its threads are gone then."""
        if not self._join(timeout):
            raise TimeoutError("The run is still going.")
        if self._error:
            raise self._error
        return self._result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        interrupted = error is not None and not isinstance(error, Exception)
        self.stop(now=interrupted)
        self._join(_GRACE if interrupted else None)

    def _work(self, job: Callable[[Control], T]) -> None:
        try:
            self._result = job(self._control)
        except BaseException as error:
            self._error = self._error or error
        self._emit(Finished(self._error))

    def _emit(self, event: Event) -> None:
        with self._lock:
            self._latest[type(event)] = event
            for events in self._queues:
                events.put(event)

    def _deliver(self, events: SimpleQueue[Event], listener: Listener) -> None:
        try:
            _follow(events, listener)
        except BaseException as error:
            self._error = self._error or error
            self.stop()

    def _join(self, timeout: float | None) -> bool:
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        for thread in self._threads:
            while thread.is_alive() and thread is not threading.current_thread():
                if (left := deadline - time.monotonic()) <= 0:
                    return False
                thread.join(min(_POLL, left))
        return True


def run_to_the_end(job: Callable[[Control], T], listener: Listener) -> T:
    """Start a run and wait for it, calling the listener from this thread."""
    events: SimpleQueue[Event] = SimpleQueue()
    with Run(job, Listener(on_event=events.put)) as run:
        _follow(events, listener)
        return run.wait()


def _follow(events: SimpleQueue[Event], listener: Listener) -> None:
    event = None
    while not isinstance(event, Finished):
        event = None
        with suppress(Empty):
            event = events.get(timeout=_POLL)
        if event:
            tell(listener, event)
