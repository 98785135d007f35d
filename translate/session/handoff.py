"""The handoff that ends a window, and the opening that it gives the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from glossary.table import Entry
from glossary.text.sentences import split_sentences
from translate.languages import Language
from translate.session import wire
from translate.session.checks.refusals import refuses_a_handoff
from translate.session.prompts import prompt
from translate.tokens import count_tokens

CAST_SIZE = 10


@dataclass(frozen=True)
class Handoff:
    text: str
    summary: str
    pairs: list[Entry]


def ask_for_handoff(wanted: Sequence[str] | None, target: Language, opening_cap: int, *, rides: bool) -> str:
    """`wanted` is None when the run keeps no name table."""
    summary = prompt(
        "handoff",
        lead="End with" if rides else "Translate nothing now. Write",
        words=max(15, min(80, opening_cap // 5)),
    )
    if wanted is None:
        return summary
    including = f", including: {wire.as_text(', '.join(wanted))}" if wanted else "."
    return f"{summary} {prompt('handoff_names', target=target.name, including=including)}"


def read_handoff(lines: Sequence[str], request: str) -> Handoff | None:
    """None if nothing in it is usable. A small model echoes the request, and copies the template's words."""
    prose, pairs = [], []
    for line in lines:
        if pair := wire.read_pair(line):
            pairs += [Entry(pair.source, pair.rendering, pair.note, "handoff")] if pair.rendering else []
        elif line not in request and not refuses_a_handoff(line):
            prose.append(line)
    # A small model may say one sentence until it is cut off, and would take that up again in the next window.
    summary = " ".join(dict.fromkeys(map(str.strip, split_sentences(wire.as_text(" ".join(prose)))))).strip()
    return Handoff("\n".join(lines).strip(), summary, pairs) if summary or pairs else None


def opening(summary: str, cast: Sequence[Entry], source: str, translation: str, cap: int) -> str:
    """What a new window knows of the old, in at most about `cap` tokens. `cast` is latest first.

    `source` is the text just before. It stands in where another lane has yet to give its `translation`.
    """
    with_notes_first = sorted(cast, key=lambda entry: not entry.note)[:CAST_SIZE]
    names: list[str] = []
    room = cap // 4
    for line in map(wire.name_line, with_notes_first):
        if (size := count_tokens(f"{line}\n")) <= room:
            names.append(line)
            room -= size
    parts = {
        "summary": clipped(summary, cap // 2),
        "cast": "\n".join(names),
        "last_lines": clipped(wire.as_text(translation), cap // 5, keep_end=True),
        "text_before": "" if translation else clipped(wire.as_text(source), cap // 4, keep_end=True),
    }
    return "\n".join(prompt(name, text=text) for name, text in parts.items() if text)


def clipped(text: str, tokens: int, *, keep_end: bool = False) -> str:
    """The start or the end of a text, within `tokens`."""
    size = min(len(text), 8 * tokens)
    while True:
        part = text[len(text) - size :] if keep_end else text[:size]
        if (count := count_tokens(part)) <= tokens:
            break
        size = min(size - 1, size * tokens // count)
    if part == text or not part:
        return part
    return f"…{part}" if keep_end else f"{part}…"
