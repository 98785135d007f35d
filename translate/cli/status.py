from collections.abc import Iterator
from typing import Any

import translate
from translate.cli.flags import Book, Json, StoredLanguage
from translate.cli.terminal import count, in_flags, print_json, say, spend_line


def status(book: Book, *, language: StoredLanguage = None, as_json: Json = False) -> None:
    """Show how a translation stands, during a run or after it."""
    found = translate.Project(book, language).status()
    state = found.to_dict()
    if as_json:
        print_json(state | {"window_source": in_flags(state["window_source"])})
        return
    say(f"{state['title']} ({state['language']})")
    say("Units:    " + ", ".join(f"{number:,} {name}" for name, number in state["units"].items()))
    say(f"Seams:    {state['seams']:,}")
    say(f"Spent:    {spend_line(found.spend)}")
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
    yield f"Limit:    the model's window is {in_flags(known)}; --context-compact-at {state['compact_at']}"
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
