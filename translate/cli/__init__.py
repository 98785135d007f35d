"""The command line: one small module a command. Each imports late, so that `--help` is instant."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence

import typer

from glossary.errors import GlossaryError
from translate.cli.app import app
from translate.cli.terminal import complain
from translate.errors import InputError, SeamlineError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    # A run builds large tables and hardly a cycle, so the default collector would search in vain.
    gc.set_threshold(400_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A legacy code page cannot show every name.
    try:
        code = app(arguments, prog_name="translate", standalone_mode=False)
    except typer.TyperException as error:
        complain(error.format_message())
        code = error.exit_code
    except SeamlineError as error:
        complain(str(error))
        code = error.exit_code
    except GlossaryError as error:
        complain(str(error))
        code = InputError.exit_code
    if code == _INTERRUPTED:
        complain("Interrupted. Nothing that was stored is lost, and the same command resumes.")
    atexit.register(gc.freeze)  # Spares a last search of everything, in a process that is ending.
    sys.exit(code or 0)
