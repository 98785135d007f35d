"""How a translation stands, from its store alone."""

from dataclasses import asdict
from typing import Any

from translate.cost.meter import Spend
from translate.session.gauge import Gauge
from translate.session.window import Window
from translate.store import Request, Store

_NO_LIMITS = {
    "context_window": None,
    "window_source": "",
    "soft": None,
    "hard": None,
    "overhead": 0,
    "compact_at": None,
}


def status_of(store: Store) -> dict[str, Any]:
    """What `status --json` prints. Sizes are in tokens."""
    requests = store.requests.all()
    spend = spend_of(requests)
    latest = next((request for request in reversed(requests) if request.window), None)
    window = store.windows.get(latest.window) if latest and latest.window else None
    flawed = [unit for unit in store.units.in_book() if unit.flaw]
    return {
        "title": store.recall("title", ""),
        "language": store.recall("language"),
        "units": store.units.counts(),
        "failed": [{"id": unit.key, "reason": unit.flaw} for unit in flawed if unit.status == "failed"],
        "flawed": [{"id": unit.key, "reason": unit.flaw} for unit in flawed if unit.status == "done"],
        "seams": store.windows.seams(),
        "requests": spend.requests,
        "tokens": asdict(spend.usage),
        "estimated": spend.estimated,
        "spend": spend.cost,
        **store.recall("limits", _NO_LIMITS),
        "pressure": latest.pressure if latest else 0,
        "peak_pressure": max((request.pressure for request in requests), default=0),
        "window": _contents(window, Gauge(**store.recall("gauge"))) if window else None,
        "receipts": [_receipt(request) for request in requests if request.cut],
    }


def spend_of(requests: list[Request]) -> Spend:
    spend = Spend()
    for request in requests:
        spend = spend.plus(request.usage, request.cost, estimated=bool(request.estimated))
    return spend


def _receipt(request: Request) -> dict[str, Any]:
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
