"""Writing a file whole or not at all, and never over the source."""

import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4

from translate.errors import InputError

# What XML forbids, and no other format has a use for.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DRAFTS = threading.Lock()


@contextmanager
def replacing(output: Path, source: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `output` once it is complete."""
    draft = output.parent / f".seamline-{uuid4().hex}.part"
    with _checked(output, source):
        try:
            with _DRAFTS:
                _clear_drafts(output.parent)
                file = draft.open("wb")
                _claim(file)
            with file:
                yield file
                file.flush()
                os.fsync(file.fileno())
                if sys.platform == "win32":
                    file.close()
                draft.replace(output)
        finally:
            draft.unlink(missing_ok=True)


def _clear_drafts(folder: Path) -> None:
    """Delete what a killed process left. A draft that is being written is claimed, and stays."""
    for draft in folder.glob(f".seamline-{'[0-9a-f]' * 32}.part"):
        with suppress(OSError):
            with draft.open("rb") as file:
                is_abandoned = _claim(file)
            if is_abandoned:
                draft.unlink()


def _claim(file: IO[bytes]) -> bool:
    """Lock the file until it is closed. Windows needs no lock, since it deletes no open file."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
    return True


@contextmanager
def scratch_beside(output: Path, source: Path) -> Iterator[IO[bytes]]:
    with _checked(output, source), TemporaryFile(dir=output.parent) as file:
        yield file


@contextmanager
def _checked(output: Path, source: Path) -> Iterator[None]:
    try:
        is_source = output.exists() and source.exists() and output.samefile(source)
        if is_source or output.resolve().is_relative_to(source.resolve()):
            raise InputError(f"Writing {output} would change the source book. Name another file with `path`.")
        if output.is_dir():
            raise InputError(f"Cannot write {output}: it is a folder.")
        yield
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error
