"""Opens a store's file, and brings an earlier format up to date."""

import sqlite3
from importlib.resources import files
from pathlib import Path
from typing import Literal

from translate.errors import InputError

FORMAT = 2
_APPLICATION = int.from_bytes(b"Seam")
_SECONDS_FOR_ANOTHER_WRITER = 60

Access = Literal["read", "write", "write if possible", "copy"]
"""Reading never changes the file. Where it would have to, or where it cannot, a copy in memory is used.

`copy` is for trying a change out, or for a long read.
"""


def connect(path: Path, access: Access) -> sqlite3.Connection:
    """There is no WAL, since books live on network drives and a store is one file."""
    db = sqlite3.connect(path, timeout=_SECONDS_FOR_ANOTHER_WRITER, isolation_level="IMMEDIATE")
    try:
        is_current = _format(db, path) == FORMAT
        is_copied = access == "copy" or (access == "read" and not is_current)
        if is_copied or (access == "write if possible" and not _is_writable(db)):
            db = _in_memory(db)
        if not is_current:
            _migrate(db, path)
    except BaseException:
        db.close()
        raise
    db.row_factory = sqlite3.Row
    return db


def _format(db: sqlite3.Connection, path: Path) -> int:
    """0 for a new file."""
    if not db.execute("SELECT 1 FROM sqlite_master").fetchall():
        return 0
    application, version = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if application != _APPLICATION:
        raise InputError(f"{path} is not a store.")
    if version > FORMAT:
        raise InputError(f"{path} was written by a later release. Upgrade Seamline.")
    return int(version)


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    """In one transaction, so whole or not at all."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = _format(db, path)  # Another process may have got here first.
        later = [f"migrations/{each}.sql" for each in range(version + 1, FORMAT + 1)]
        for script in later if version else ["schema.sql"]:
            _execute(db, files(__package__).joinpath(script).read_text(encoding="utf-8"))
        db.execute(f"PRAGMA application_id = {_APPLICATION}")
        db.execute(f"PRAGMA user_version = {FORMAT}")


def _execute(db: sqlite3.Connection, script: str) -> None:
    """`executescript` would commit first."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""


def _is_writable(db: sqlite3.Connection) -> bool:
    """Only a write shows it: the folder must take a journal, too."""
    try:
        db.execute("BEGIN IMMEDIATE")
        db.execute(f"PRAGMA application_id = {_APPLICATION}")
    except sqlite3.OperationalError:
        return False
    finally:
        db.rollback()
    return True


def _in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:")
    db.backup(copy)
    db.close()
    return copy
