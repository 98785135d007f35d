"""The command line: one small module a command, on the public library alone."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    # A run builds large tables and hardly a cycle, so the default collector would search in vain.
    gc.set_threshold(400_000)
    # Names are read one character at a time, and the dictionary of phrases takes 50 MB.
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A legacy code page cannot show every name.
    try:
        from translate.cli.app import run_command  # Here, since Ctrl-C may come while it loads.

        code = run_command(arguments)
    except KeyboardInterrupt:
        code = _INTERRUPTED
    if code == _INTERRUPTED:
        message = "Interrupted. Nothing that was stored is lost, and the same command resumes."
        print(f"translate: {message}", file=sys.stderr)
    atexit.register(gc.freeze)  # Spares a last search of everything, in a process that is ending.
    sys.exit(code)
