"""Slow work in a child process, which can be ended when the route is closed. A thread cannot."""

import math
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from translate.routes.model import Closed

_POLL_SECONDS = 0.05


def run_until_closed(
    command: Sequence[str],
    closed: threading.Event,
    *,
    environment: Mapping[str, str] | None = None,
    timeout: float = math.inf,
    shows_progress: bool = False,
) -> subprocess.CompletedProcess[bytes]:
    """As `subprocess.run` with its output captured, but it raises `Closed` once `closed` is set."""
    deadline = time.monotonic() + timeout
    stderr = None if shows_progress else subprocess.PIPE
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr
    ) as child:
        try:
            while not closed.is_set():
                if time.monotonic() > deadline:
                    raise subprocess.TimeoutExpired(command, timeout)
                with suppress(subprocess.TimeoutExpired):
                    output, errors = child.communicate(timeout=_POLL_SECONDS)
                    return subprocess.CompletedProcess(command, child.returncode, output, errors)
            raise Closed
        finally:
            child.kill()
