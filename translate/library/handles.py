"""The text behind a handle: a request, a window's handoff or a unit, each with a preface."""

import re

from translate.errors import InputError
from translate.store import Store

_NUMBERED = re.compile(r"([rw])([0-9]{1,12})")


def look_up(store: Store, handle: str) -> tuple[str, str]:
    if numbered := _NUMBERED.fullmatch(handle.lower()):
        found = (_request if numbered[1] == "r" else _window)(store, int(numbered[2]))
    else:
        found = _unit(store, handle)
    if found is None:
        raise InputError(
            f"The store holds no {handle}. Requests count from r1, windows from w1; `status` lists receipts."
        )
    return found


def _request(store: Store, number: int) -> tuple[str, str] | None:
    if (request := store.requests.get(number)) is None:
        return None
    asked, reply = store.requests.texts(number)
    facts = [
        f"{request.handle}: {' '.join(request.summary.split())}",
        f"Asked:   {request.kind}, of {request.model} ({request.route}), {request.at} UTC"
        + (f", in w{request.window}" if request.window else ""),
        f"Outcome: {request.outcome}"
        + (f" (status {request.status})" if request.status is not None else "")
        + f", in {request.seconds:.1f} s",
        f"Size:    {request.bytes:,} bytes, {request.tokens:,} tokens",
        *([f"Cut:     {request.cut}"] if request.cut else []),
    ]
    return "\n".join([*facts, "", "Newest message:", asked, "", "Reply:"]), reply


def _window(store: Store, number: int) -> tuple[str, str] | None:
    if (window := store.windows.get(number)) is None:
        return None
    state = "closed" if window.closed else f"open, at turn {len(window.turns)}"
    return (
        f"w{number}: lane {window.lane + 1}, {state}\n\nSystem message:\n{window.system}\n\nHandoff:",
        window.handoff,
    )


def _unit(store: Store, key: str) -> tuple[str, str] | None:
    if (unit := store.units.get(key)) is None:
        return None
    request, window = unit.request and f"r{unit.request}", unit.window and f"w{unit.window}"
    facts = ", ".join(
        str(fact) for fact in (unit.status, unit.flaw, unit.origin, unit.model, request, window) if fact
    )
    earlier = [
        f"Earlier, until {each.replaced} UTC ({each.origin}, {each.model}):\n{each.target}\n"
        for each in store.units.revisions(key)
    ]
    return "\n".join(
        [f"{key}: {facts}\n", f"Source:\n{unit.source}\n", *earlier, "Translation:"]
    ), unit.target or ""
