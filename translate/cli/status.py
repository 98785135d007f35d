from collections.abc import Iterator
from typing import Any

from translate.cli.flags import Book, Json, StoredLanguage
from translate.cli.terminal import count, print_json, say, spend_line


def status(book: Book, *, language: StoredLanguage = None, as_json: Json = False) -> None:
    """Show how a translation stands, during a run or after it."""
    from translate.pipeline.status import spend_of, status_of
    from translate.store import Store, require_store

    with Store(require_store(book, language)) as store:
        state, spend = status_of(store), spend_of(store.requests.all())
    if as_json:
        print_json(state)
        return
    say(f"{state['title']} ({state['language']})")
    say("Units:    " + ", ".join(f"{number:,} {name}" for name, number in state["units"].items()))
    say(f"Seams:    {state['seams']:,}")
    say(f"Spent:    {spend_line(spend)}")
    say("\n".join(_context(state)))
    for kind in ("failed", "flawed"):
        for unit in state[kind]:
            say(f"{kind.capitalize()}:   {unit['id']}: {unit['reason']}")
    for receipt in state["receipts"]:
        say(f"Receipt:  {receipt['handle']}: {' '.join(receipt['summary'].split())}")
        say(f"          {count(receipt['tokens'], 'token')}, {receipt['reason']}")


def _context(state: dict[str, Any]) -> Iterator[str]:
    pressure, window = state["pressure"], state["context_window"]
    known = f"{window:,} tokens, from {state['window_source']}" if window else "unknown"
    yield f"Limit:    the model's window is {known}; --context-compact-at {state['compact_at']}"
    shares = [
        f"{pressure / state[name]:.0%} of {name} ({state[name]:,})"
        for name in ("soft", "hard")
        if state[name]
    ]
    peak = f"at most {state['peak_pressure']:,} so far"
    yield "Pressure: " + ", ".join([count(pressure, "token"), *shares, peak])
    if contents := state["window"]:
        parts = [f"{name} {contents[name]:,}" for name in ("instructions", "opening", "source", "replies")]
        heading = f"{contents['handle']}, {count(contents['turns'], 'turn')}"
        yield f"Window:   {heading}: {', '.join(parts)}, overhead {state['overhead']:,}"
