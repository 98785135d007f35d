"""Every attempt, with its usage. The raw text lies apart, behind the request's handle."""

import sqlite3
from dataclasses import asdict, dataclass

from translate.cost.meter import Spend
from translate.routes.model import Usage
from translate.session.records import Exchange

_SUMMARY_LENGTH = 200


@dataclass(frozen=True, slots=True)
class StoredRequest:
    """One with a reason in `cut` is a receipt."""

    id: int
    at: str
    window: int | None
    kind: str
    route: str
    model: str
    pressure: int
    seconds: float
    status: int | None
    outcome: str
    prompt: int
    completion: int
    cached: int
    written: int
    reasoning: int
    estimated: bool
    cacheable: int
    cost: float | None
    bytes: int
    tokens: int
    cut: str
    summary: str
    tier: str

    @property
    def handle(self) -> str:
        return f"r{self.id}"

    @property
    def usage(self) -> Usage:
        return Usage(self.prompt, self.completion, self.cached, self.written, self.reasoning)


class StoredRequests:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def all(self) -> list[StoredRequest]:
        return [StoredRequest(**row) for row in self._db.execute("SELECT * FROM requests ORDER BY id")]

    def spend(self) -> Spend:
        """Of every run so far."""
        requests, cost, estimated, *tokens = self._db.execute(
            "SELECT count(*), sum(cost), max(estimated), total(prompt), total(completion), total(cached), "
            "total(written), total(reasoning) FROM requests"
        ).fetchone()
        return Spend(requests, Usage(*map(int, tokens)), cost, bool(estimated))

    def latest_route(self) -> str:
        row = self._db.execute("SELECT route FROM requests ORDER BY id DESC").fetchone()
        return row[0] if row else ""

    def get(self, number: int) -> StoredRequest | None:
        row = self._db.execute("SELECT * FROM requests WHERE id = ?", [number]).fetchone()
        return StoredRequest(**row) if row else None

    def texts(self, number: int) -> tuple[str, str]:
        """What was asked, and the raw reply."""
        asked, raw = self._db.execute("SELECT asked, raw FROM texts WHERE request = ?", [number]).fetchone()
        return asked, raw

    def save(self, exchange: Exchange, window: int | None) -> int | None:
        row = asdict(exchange)
        asked, usage, tokens = row.pop("asked"), row.pop("usage"), row.pop("raw_tokens")
        raw = row.pop("raw").encode(errors="replace")  # A caller's own model may give lone surrogates.
        text = raw.decode()
        row |= usage | {
            "window": window,
            "bytes": len(raw),
            "tokens": tokens,
            "summary": text[:_SUMMARY_LENGTH],
        }
        query = f"INSERT INTO requests ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        number = self._db.execute(query, list(row.values())).lastrowid
        self._db.execute("INSERT INTO texts VALUES (?, ?, ?)", (number, asked, text))
        return number
