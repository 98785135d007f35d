"""How a translation stands, from its store alone."""

from dataclasses import asdict, dataclass, field
from typing import Any

from translate.cost.meter import Spend
from translate.session.sizing.gauge import Gauge
from translate.session.sizing.guard import Limits
from translate.session.window import Window
from translate.store import Store, StoredRequest
from translate.store.facts import Measures


@dataclass(frozen=True, kw_only=True)
class Status:
    title: str
    language: str
    source_language: str
    chapters: dict[str, str]
    """Each chapter's title, by member, in reading order."""
    done: int
    failed: int
    pending: int
    listed: int
    seams: int
    spend: Spend
    """Of every run so far."""
    _details: dict[str, Any] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """What `status --json` prints, which adds the limits, the latest window and the receipts."""
        return {
            "title": self.title,
            "language": self.language,
            "units": {"done": self.done, "failed": self.failed, "pending": self.pending},
            "listed": self.listed,
            "seams": self.seams,
            "requests": self.spend.requests,
            "tokens": asdict(self.spend.usage),
            "estimated": self.spend.estimated,
            "spend": self.spend.cost,
            **self._details,
        }


def status_of(store: Store) -> Status:
    book, measures = store.book(), store.facts.get(Measures)
    requests, listed = store.requests.all(), store.units.listed()
    latest = next((request for request in reversed(requests) if request.window), None)
    window = store.windows.get(latest.window) if latest and latest.window else None
    details = {
        "failed": [{"id": unit.key, "reason": unit.flaw} for unit in listed if unit.status == "failed"],
        "flawed": [{"id": unit.key, "reason": unit.flaw} for unit in listed if unit.status == "done"],
        **asdict(measures.limits if measures else Limits()),
        "pressure": latest.pressure if latest else 0,
        "peak_pressure": max((request.pressure for request in requests), default=0),
        "window": _contents(window, measures.gauge) if window and measures else None,
        "receipts": [_receipt(request) for request in requests if request.cut],
    }
    return Status(
        title=book.title,
        language=book.language,
        source_language=book.source_language,
        chapters=book.chapters,
        **store.units.counts(),
        listed=len(listed),
        seams=store.windows.seams(),
        spend=store.requests.spend(),
        _details=details,
    )


def _receipt(request: StoredRequest) -> dict[str, Any]:
    return {
        "handle": request.handle,
        "tokens": request.tokens,
        "bytes": request.bytes,
        "reason": request.cut,
        "summary": request.summary,
        "asked": request.kind,
        "route": request.route,
        "model": request.model,
        "outcome": request.outcome,
        "status": request.status,
        "seconds": round(request.seconds, 2),
        "at": request.at,
    }


def _contents(window: Window, gauge: Gauge) -> dict[str, Any]:
    """What fills the latest window. This counts its last reply, which no request has carried yet."""
    opening = window.system_size * len(window.opening) // len(window.system)
    return {
        "handle": f"w{window.number}",
        "turns": len(window.turns),
        "instructions": round((window.system_size - opening) * gauge.message_ratio),
        "opening": round(opening * gauge.message_ratio),
        "source": round(sum(turn.message_size for turn in window.turns) * gauge.message_ratio),
        "replies": round(sum(turn.reply_size for turn in window.turns) * gauge.reply_ratio),
    }
