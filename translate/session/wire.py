"""The wire format: plain numbered lines, the same on every route. Replies are read generously."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from glossary.table import Entry
from glossary.text.scripts import script_of
from glossary.text.sounds import in_latin
from translate.languages import Language
from translate.markers import LOOKS_LIKE_SYNTAX, plain
from translate.session.prompts import prompt

# What may stand before a line's number: a bullet, a heading's sign, emphasis, the word "Line".
_LEAD = r"(?P<lead>[\s*_`#>•-]*)(?i:line )?"
# `[1]`, `[**1**]`, `【1】`, and `1. [1]` from a model that numbers twice.
_BRACKETED = re.compile(
    rf"{_LEAD}(?:\d{{1,4}}[.)] )?[\[［【〔][\s*]*(?P<number>\d{{1,4}})[.\s*]*[\]］】〕](?P<rest>.*)"
)
# `1.`, `**1**.`, `(1)`, `1、`; but not `1.5` or `1:30`.
_LISTED = re.compile(rf"{_LEAD}[(（]?(?P<number>\d{{1,4}})(?P<rest>\**(?:[)）\]、]|[.．:：](?!\d)| [-–] ).*)")
# What parts a number from its text. An ellipsis or a dash may be the text's own.
_SEPARATOR = re.compile(r" ?[:：]|[)）、]|[.．。](?![.．。])")
_OWN_NUMBER = re.compile(r"(?:<\d+>)*[\[(（]?(\d{1,4})(?!\d)")
_HANDOFF = re.compile(
    r"[\s*#>_`-]*(?:[\[［【] ?hand-?off ?[\]］】]|hand-?off(?=[*_`]*(?:[:：]|$)))[*_`:：\s]*(.*)",
    re.IGNORECASE,
)
_FENCE = re.compile(r"^(?:```+|~~~+)(?:[a-z]+(?= *$| *[\[【]))? *")
# A chat template's token, or a tag, before the number.
_OPENING_TOKENS = re.compile(r"^(?:<(?:\|[^<>]{1,40}\||[a-z_]{1,20}\d{0,4})> *)+(?=[\[【]\d|\d+\. |$)")
_WRAPPER = re.compile(r"</?[a-z_]+>|[-=*_]{3,}")
_THOUGHT = re.compile(r"<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)", re.DOTALL | re.IGNORECASE)
# A chat template may open the thought itself, so that only its end is in the reply.
_END_OF_THOUGHT = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_BREAKS = re.compile("[\t\x0b\x0c\r\x85\u2028\u2029]")
_NOTE_LENGTH = 120

_BULLET = re.compile(r"(?:[-*•+] (?![|｜(（])|\d{1,3}[.)、] ?|\[\d{1,3}\] ?)*")
_BRACKETS = {"[": "]", "【": "】", "［": "］", "(": ")", "|": "|"}
_EQUALS = r"=>|->|[=＝→⇒]"
_PAIR = re.compile(rf"(?P<source>[^|｜]{{1,60}}?)\s*(?:{_EQUALS})\s*(?P<rest>.+)")
# These part a name from its rendering only where the name is known, since prose holds them too.
_LOOSE_PAIR = re.compile(
    rf"(?P<source>.{{1,60}}?)\s*(?:{_EQUALS}|[:：|｜—–]+|(?<=\s)-|-(?=\s))\s*(?P<rest>.+)"
)
_RENDERING = re.compile(
    r"(?P<rendering>.*?)\s*(?:(?:[|｜]|\s[-–—]\s)(?P<note>.*)|[(（](?P<aside>.*)[)）]\W*)?"
)
_NO_NAME = re.compile(r"(?i)[-–—−－]+|n/a|not a name|no name")
_NO_NOTE = re.compile(r"(?i)(gender( if known)?|note|unknown|none|n/?a|未知|不明|-+)?")
_AROUND_NAME = '`*_"“”«»「」[]【】 '
_LONGEST_RENDERING = 80


@dataclass
class Parsed:
    """A reply taken apart. Nothing in it has been checked."""

    lines: dict[int, str] = field(default_factory=dict)
    disputed: set[int] = field(default_factory=set)
    """Numbers that came twice with different text."""
    strays: dict[int, str] = field(default_factory=dict)
    """Unnumbered text, by the number before it; 0 for what precedes the first."""
    surplus: str = ""
    """The text of a line numbered just past the last that was asked for."""
    handoff: list[str] | None = None
    bare: bool = False
    tidy: bool = True
    """Whether the reply was numbered lines and nothing else, so that history may replay it as it is."""


@dataclass(frozen=True)
class NameLine:
    """What a model said of one name. Nothing in it has been checked."""

    source: str
    rendering: str | None
    """None if the model says that it is no name."""
    note: str = ""


def as_text(text: str) -> str:
    """Text from a user or a model on one line, with nothing in it that the wire gives a meaning."""
    text = LOOKS_LIKE_SYNTAX.sub(lambda match: match[0][1:-1], _UNPRINTABLE.sub("", text))
    return " ".join(re.sub(r"\[(\d+)\]", r"(\1)", text).split())


def name_line(entry: Entry) -> str:
    note = f" | {entry.note[:_NOTE_LENGTH]}" if entry.note else ""
    return as_text(f"{entry.source} = {entry.rendering or entry.source}{note}")


def numbered(texts: Iterable[tuple[int, str]]) -> str:
    return "\n".join(f"[{number}] {text}" for number, text in texts)


def request(above: Sequence[str], sources: Sequence[str], target: Language) -> str:
    return "\n".join(
        [*set_apart(above), numbered(enumerate(sources, 1)), prompt("closing", target=target.name)]
    )


def set_apart(above: Sequence[str]) -> list[str]:
    """The names and notes above numbered lines. With no labels, a small model takes the first for line 1."""
    if not above:
        return []
    label = [prompt("names_label")] if read_pair(above[0]) else []
    return [*label, *above, "", prompt("lines_label")]


def bare_text(reply: str) -> str:
    """The one line of an unnumbered reply. Empty if there are more, since any may be chatter."""
    lines = lines_of(reply)
    return lines[0] if len(lines) == 1 else ""


def parse(reply: str, asked: int, sources: Sequence[str] = ()) -> Parsed:
    """Align by number, never by position. `asked` is how many lines the request held.

    The `sources` tell a list's own `1.` from a line's number, and a copy of the request from its answer.
    """
    reader = _ReplyReader(lines_of(reply), sources or [""] * asked)
    parsed = reader.read()
    parsed.tidy = reply.split() == numbered(parsed.lines.items()).split() and parsed.handoff is None
    parsed.tidy &= sum(map(bool, map(str.strip, reply.splitlines()))) == len(parsed.lines)
    return parsed


def read_pair(line: str) -> NameLine | None:
    """A handoff's `name = rendering | note`, also behind a bullet or in brackets. None for other lines."""
    pair = _PAIR.fullmatch(_unwrapped(line))
    return _name_line(pair["source"], pair["rest"]) if pair else None


def read_names(reply: str, names: Sequence[str], *, wary: bool = True) -> dict[str, NameLine]:
    """The reply to a request for names, by name. A name whose line is missing or faulty is left out.

    A line that repeats its name is believed whatever its number. A model that drops a name and counts on
    leaves the last number unanswered, so then a `wary` reader believes no other line. No reader does
    where there are lines too many, since the model may have numbered the things in the passages instead.
    """
    parsed = parse(reply, len(names))
    known = {name.casefold(): name for name in names}
    unnumbered = [line for stray in parsed.strays.values() for line in stray.split("\n")]
    lines = parsed.lines or dict(enumerate(unnumbered, 1) if len(unnumbered) == len(names) else ())
    is_short = len(names) not in lines and len(lines) == max(lines, default=0)
    may_have_moved = bool(parsed.surplus) or (wary and is_short)
    found: dict[str, NameLine | None] = {}
    for number, line in [*lines.items(), *((0, line) for line in unnumbered)]:
        pair = _LOOSE_PAIR.fullmatch(line := _with_equals(_unwrapped(line), names))
        name = known.get(pair["source"].strip(_AROUND_NAME).casefold()) if pair else None
        # In `Odile | female` the name is its own rendering.
        if pair and name and not (line[pair.end("source") :].lstrip()[0] in "|｜" and _is_note(pair["rest"])):
            found[name] = _name_line(name, pair["rest"])
        elif number and not may_have_moved and number not in parsed.disputed and not _PAIR.match(line):
            found.setdefault(names[number - 1], _name_line(names[number - 1], line))
    if wary and is_short:
        # The line before a dropped name may have taken it in: `Warden 守护者 托尔`, and no line for Thole.
        found |= {name: None for name, following in pairwise(names) if following not in found}
    return {name: answer for name in names if (answer := found.get(name))}


class _ReplyReader:
    def __init__(self, lines: Sequence[str], sources: Sequence[str]) -> None:
        self._lines, self._sources = lines, sources
        self._parsed = Parsed()
        self._last = 0
        self._bracketed = {int(match["number"]) for match in map(_BRACKETED.fullmatch, lines) if match}
        self._own_numbers = [int(own[1]) if (own := _OWN_NUMBER.match(each)) else None for each in sources]
        listed = {int(match["number"]) for match in map(_LISTED.fullmatch, lines) if match}
        # Where the book has a list of its own, `2.` may be an item of that, unless every number is there.
        self._lists_count = listed >= set(range(1, len(sources) + 1)) or not any(
            own in listed and own != number for number, own in enumerate(self._own_numbers, 1)
        )
        numbered = _BRACKETED if self._bracketed else _LISTED
        copies = (_after_number(m) for line in lines[::2] if (m := numbered.fullmatch(line)))
        # Each source is copied, with its translation on the next line.
        self._interleaves = len(lines) == 2 * len(sources) and list(copies) == list(sources)
        self._interleaves &= not any(map(_BRACKETED.fullmatch, lines[1::2]))

    def read(self) -> Parsed:
        parsed = self._parsed
        for line in self._lines:
            if parsed.handoff is not None and read_pair(line):
                parsed.handoff.append(line)
            elif match := _BRACKETED.fullmatch(line):
                self._add(int(match["number"]), _after_number(match))
            elif parsed.handoff is not None:
                parsed.handoff.append(line)
            elif match := _HANDOFF.fullmatch(line):
                parsed.handoff = [match[1]]
            elif (match := _LISTED.fullmatch(line)) and self._numbers_a_line(number := int(match["number"])):
                text = _after_number(match)
                is_own = self._own_numbers[number - 1 : number] == [number] and not _OWN_NUMBER.match(text)
                self._add(number, line if is_own else text)
            elif not _WRAPPER.fullmatch(line):
                self._add_unnumbered(line)
        return parsed

    def _numbers_a_line(self, number: int) -> bool:
        """Whether a `3.` stands for `[3]`, and is no item of a list in the model's own remarks."""
        after_remarks = self._last in self._parsed.strays
        if self._bracketed:
            return number == self._last + 1 and number not in self._bracketed and not after_remarks
        is_over = self._last >= len(self._sources) and after_remarks and not self._is_copy(self._last)
        return self._lists_count and 0 < number <= len(self._sources) + 1 and not is_over

    def _is_copy(self, number: int) -> bool:
        return (
            0 < number <= len(self._sources) and self._parsed.lines.get(number) == self._sources[number - 1]
        )

    def _add(self, number: int, text: str) -> None:
        parsed, self._last = self._parsed, number
        if not 1 <= number <= len(self._sources):
            if number == len(self._sources) + 1 and parsed.handoff is None:
                self._add_surplus(text)
        elif number not in parsed.lines or (parsed.handoff is None and self._may_be_replaced(number)):
            self._set(number, text)
        elif parsed.handoff is None and text not in (parsed.lines[number], self._sources[number - 1]):
            parsed.disputed.add(number)

    def _may_be_replaced(self, number: int) -> bool:
        return not self._parsed.lines[number] or self._is_copy(number)

    def _add_surplus(self, text: str) -> None:
        if match := _HANDOFF.fullmatch(text):
            self._parsed.handoff = [match[1]]
        else:
            self._parsed.surplus = text

    def _set(self, number: int, text: str) -> None:
        source, following = self._sources[number - 1], f"[{number + 1}]"
        text, *handoff = re.split(r"(?i)\[handoff\]", text, maxsplit=1)
        if source and self._own_numbers[number - 1] is None:
            text = re.sub(rf"^(?:\[{number}\]|{number}[.、](?!\d)) *", "", text)
        is_next_inside = number < len(self._sources) and following in text and following not in source
        if is_next_inside and number + 1 not in self._bracketed:
            text, _, rest = text.partition(following)
            self._parsed.lines[number] = text.strip()
            self._add(number + 1, rest.strip())
        else:
            self._parsed.lines[number] = text.strip()
        if handoff:
            self._parsed.handoff = handoff

    def _add_unnumbered(self, line: str) -> None:
        parsed, last = self._parsed, self._last
        # The text may stand under its number, or under a copy of its source.
        if parsed.lines.get(last) == "" or (self._interleaves and self._is_copy(last)):
            self._set(last, line)
        else:
            parsed.strays[last] = f"{parsed.strays.get(last, '')}\n{line}".strip()


def lines_of(reply: str) -> list[str]:
    """Without thinking, fences and blank lines."""
    text = _END_OF_THOUGHT.split(_THOUGHT.sub("", reply))[-1]
    text = _BREAKS.sub(" ", _UNPRINTABLE.sub("", text))
    lines = (_FENCE.sub("", _OPENING_TOKENS.sub("", line.strip())) for line in text.split("\n"))
    return list(filter(None, lines))


def _after_number(match: re.Match[str]) -> str:
    """A line's text, without the separator and without the emphasis that opened before its number."""
    rest, opened = match["rest"], "".join(re.findall(r"[*_`]+$", match["lead"]))
    closed = bool(opened) and rest.startswith(opened)
    rest = rest.removeprefix(opened)
    if match.re is _LISTED:
        rest = rest.lstrip(" ")[1:]
    elif separator := _SEPARATOR.match(rest):
        rest = rest[separator.end() :]
    if opened and not closed:
        rest = rest.removeprefix(opened) if rest.startswith(opened) else rest.removesuffix(opened)
    return rest.strip()


def _unwrapped(line: str) -> str:
    """The line without its bullet, and without the brackets or a table's bars around it."""
    line = _BULLET.sub("", line.strip(), count=1).strip("`* ")
    return line[1:-1].strip() if len(line) > 2 and _BRACKETS.get(line[0]) == line[-1] else line


def _with_equals(line: str, names: Sequence[str]) -> str:
    """In `Odile 奥迪莱` only the change of script parts the name from its rendering."""
    name = max((each for each in names if line.startswith(f"{each} ")), key=len, default="")
    rest = line.removeprefix(name).lstrip()
    is_pair = name and rest[:1].isalpha() and script_of(rest[0]) != script_of(name)
    return f"{name} = {rest}" if is_pair else line


def _name_line(source: str, rest: str) -> NameLine | None:
    parts = _RENDERING.fullmatch(as_text(plain(rest)))
    source = as_text(plain(source)).strip(_AROUND_NAME)
    rendering = parts["rendering"].strip(f"{_AROUND_NAME},，;；。") if parts else ""
    # The stop of `Mr.` and of `Anna K.` belongs to the name.
    rendering = (
        rendering if source.endswith(".") or re.search(r"\b\w\.$", rendering) else rendering.rstrip(".")
    )
    if not (parts and source and 0 < len(rendering) <= _LONGEST_RENDERING):
        return None
    note = (parts["note"] or parts["aside"] or "").strip(f"{_AROUND_NAME}|")
    if _NO_NAME.fullmatch(rendering) or rendering.startswith("- "):
        return NameLine(source, None)
    # `亚尔 (Yarl)` and `亚尔 (Yà'ěr)` say nothing of what the name is.
    is_echo = in_latin(note) in map(in_latin, (source, rendering))
    return NameLine(source, rendering, "" if is_echo or _NO_NOTE.fullmatch(note) else note)


def _is_note(text: str) -> bool:
    return text[:1].islower() or text.casefold() in ("male", "female")
