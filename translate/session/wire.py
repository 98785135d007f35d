"""The wire format: plain numbered lines, the same on every route."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from glossary.table import Entry
from translate.languages import Language
from translate.markers import LOOKS_LIKE_SYNTAX
from translate.session.prompts import prompt

_NUMBERED = re.compile(r"[\s*>-]*[\[［【](\d{1,4})[\]］】](?:\*\*(?=\s))?\s?(.*)")
_LIST_ITEM = re.compile(r"^([0-9]{1,3})[.)] ", re.MULTILINE)
_HANDOFF = re.compile(r"[\s*#>_`-]*[\[［【]handoff[\]］】][*_`:：\s]*(.*)", re.IGNORECASE)
_THOUGHT = re.compile(r"<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)", re.DOTALL | re.IGNORECASE)
# A chat template may open the thought itself, so that only its end is in the reply.
_END_OF_THOUGHT = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("[\t\x0b\x0c\r\x85\u2028\u2029]")
_NOTE_LENGTH = 120


@dataclass
class Parsed:
    """A reply taken apart. Nothing in it has been checked."""

    lines: dict[int, str] = field(default_factory=dict)
    disputed: set[int] = field(default_factory=set)
    """Numbers that came twice with different text."""
    strays: dict[int, str] = field(default_factory=dict)
    """Unnumbered text, by the number before it; 0 for what precedes the first."""
    handoff: list[str] | None = None
    bare: bool = False
    tidy: bool = True
    """Whether the reply was numbered lines and nothing else, so that history may replay it as it is."""


def as_text(text: str) -> str:
    """Text from a user or a model on one line, with nothing in it that the wire gives a meaning."""
    text = LOOKS_LIKE_SYNTAX.sub(lambda match: match[0][1:-1], _UNPRINTABLE.sub("", text))
    return " ".join(re.sub(r"\[(\d+)\]", r"(\1)", text).split())


def name_line(entry: Entry) -> str:
    note = f" | {entry.note[:_NOTE_LENGTH]}" if entry.note else ""
    return as_text(f"{entry.source} = {entry.rendering or entry.source}{note}")


def numbered(texts: Iterable[tuple[int, str]]) -> str:
    return "\n".join(f"[{number}] {text}" for number, text in texts)


def request(name_lines: Sequence[str], sources: Sequence[str], target: Language) -> str:
    return "\n".join([*name_lines, numbered(enumerate(sources, 1)), prompt("closing", target=target.name)])


def bare_text(reply: str) -> str:
    """The one line of an unnumbered reply. Empty if there are more, since any may be chatter."""
    lines = [
        line.strip() for line in _cleaned(reply).split("\n") if line.strip() and not line.startswith("```")
    ]
    return lines[0] if len(lines) == 1 else ""


def _cleaned(reply: str) -> str:
    text = _END_OF_THOUGHT.split(_THOUGHT.sub("", reply))[-1]
    return _BREAKS.sub(" ", _UNPRINTABLE.sub("", text))


def parse(reply: str, asked: int) -> Parsed:
    """Align by number, never by position. `asked` is how many lines the request held."""
    text = _cleaned(reply)
    parsed = Parsed(tidy=text == reply)
    last = 0
    for line in filter(None, map(str.strip, text.split("\n"))):
        if match := _NUMBERED.fullmatch(line):
            last = int(match[1])
            _add_line(parsed, last, match[2].strip(), asked)
            continue
        parsed.tidy = False
        if line.startswith("```"):
            continue
        if parsed.handoff is None and (match := _HANDOFF.fullmatch(line)):
            parsed.handoff = [match[1]]
        elif parsed.handoff is not None:
            parsed.handoff.append(line)
        else:
            parsed.strays[last] = f"{parsed.strays.get(last, '')}\n{line}".strip()
    return parsed


def parse_as_list(reply: str, asked: int) -> Parsed | None:
    """A small model writes `1.` for `[1]`. That is believed only if it gives every number and no other."""
    if _LIST_ITEM.findall(reply) != [str(number) for number in range(1, asked + 1)]:
        return None
    return replace(parse(_LIST_ITEM.sub(r"[\1] ", reply), asked), tidy=False)


def _add_line(parsed: Parsed, number: int, text: str, asked: int) -> None:
    if 1 <= number <= asked and number not in parsed.lines:
        text, *handoff = re.split(r"(?i)\[handoff\]", text, maxsplit=1)
        parsed.lines[number] = text.strip()
        if handoff:
            parsed.handoff, parsed.tidy = handoff, False
        return
    parsed.tidy = False
    if parsed.handoff is None and parsed.lines.get(number, text) != text:
        parsed.disputed.add(number)
