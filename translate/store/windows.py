"""The windows, their handoffs, and the history of those still open."""

import json
import sqlite3

from translate.session.window import Line, Turn, Window


class StoredWindows:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def seams(self) -> int:
        return max(0, int(self._db.execute("SELECT count(*) FROM windows").fetchone()[0]) - 1)

    def get(self, number: int) -> Window | None:
        return next(iter(self._select("id = ?", number)), None)

    def open(self) -> list[Window]:
        return self._select("NOT closed ORDER BY id")

    def summaries(self) -> dict[str, str]:
        """By the key of each closed window's last unit."""
        rows = self._db.execute(
            "SELECT last_unit, summary FROM windows WHERE closed AND summary != '' ORDER BY id"
        )
        return dict(map(tuple, rows))

    def close_all(self, *, but_those_of: str | None = None) -> None:
        """`but_those_of` names a model."""
        with self._db:
            self._db.execute(
                "UPDATE windows SET closed = 1 WHERE NOT closed AND id NOT IN "
                "(SELECT window FROM requests WHERE model = ? AND window IS NOT NULL)",
                [but_those_of],
            )
            self._db.execute("DELETE FROM turns WHERE window IN (SELECT id FROM windows WHERE closed)")

    def save(self, window: Window) -> None:
        """A window is kept from its first turn on, and then gets its number."""
        if window.number is None and not window.turns:
            return
        texts = (window.instructions, window.opening, window.summary, window.handoff, window.last_unit)
        query = "INSERT OR REPLACE INTO windows VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        window.number = self._db.execute(query, (window.number, window.lane, *texts, window.closed)).lastrowid
        self._save_turns(window.number, [] if window.closed else window.turns)

    def _save_turns(self, window: int | None, turns: list[Turn]) -> None:
        """History mostly just grows, so only the turns from the first that differs are written."""
        query = (
            "SELECT message, reply, prompt_tokens, reply_tokens FROM turns WHERE window = ? ORDER BY number"
        )
        same = 0
        for row, turn in zip(self._db.execute(query, [window]).fetchall(), turns, strict=False):
            if tuple(row) != (turn.message, turn.reply, turn.prompt_tokens, turn.reply_tokens):
                break
            same += 1
        self._db.execute("DELETE FROM turns WHERE window = ? AND number >= ?", [window, same])
        self._db.executemany(
            "INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            ((window, n, *_columns(turn)) for n, turn in enumerate(turns[same:], same)),
        )

    def _select(self, condition: str, *parameters: int) -> list[Window]:
        rows = self._db.execute(f"SELECT * FROM windows WHERE {condition}", parameters).fetchall()
        return [self._window(row) for row in rows]

    def _window(self, row: sqlite3.Row) -> Window:
        turns = self._db.execute("SELECT * FROM turns WHERE window = ? ORDER BY number", [row["id"]])
        return Window(
            row["instructions"],
            row["opening"],
            row["summary"],
            lane=row["lane"],
            number=row["id"],
            turns=[_turn(turn) for turn in turns],
            handoff=row["handoff"],
            closed=bool(row["closed"]),
        )


def _columns(turn: Turn) -> tuple[str, str, str, str, int, int]:
    lines = json.dumps([(line.unit, line.source, line.target) for line in turn.lines], ensure_ascii=False)
    return turn.message, turn.reply, json.dumps(turn.name_lines), lines, turn.prompt_tokens, turn.reply_tokens


def _turn(row: sqlite3.Row) -> Turn:
    lines = tuple(Line(*line) for line in json.loads(row["lines"]))
    name_lines = tuple(json.loads(row["name_lines"]))
    return Turn(row["message"], row["reply"], name_lines, lines, row["prompt_tokens"], row["reply_tokens"])
