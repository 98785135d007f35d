"""Glossaries that are typed: a pair to a line, or Calibre's groups of two lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from glossary.formats.entries import Problem, RawEntry

# An arrow beats an equals sign, as in `E = mc2 -> 质能方程`. A backslash makes the next sign text.
_ARROW = re.compile(r"(?P<source>(?:\\.|[^\\])*?)(?:-{1,2}>|=>|→|⇒)(?P<rest>.*)")
_EQUALS = re.compile(r"(?P<source>(?:\\.|[^\\])*?)[=＝](?P<rest>.*)")
_REMARK = re.compile(r"(?<=\s)(?:#|//)|(?<![\\!-~])#")
_BAR_OR_REMARK = re.compile(rf"(?<!\\)[|｜]|{_REMARK.pattern}")
_BULLET = re.compile(r"^[-*] +(?=\w)")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//"))


def is_pair(line: str) -> bool:
    return _pair(line) is not None


def read_pairs(lines: Sequence[str]) -> Iterator[RawEntry | Problem]:
    for number, line in enumerate(lines, 1):
        if not line.strip() or is_comment(line):
            continue
        if parts := _pair(line) or _tabbed(line):
            yield RawEntry(number, line, *parts)
        else:
            yield Problem(number, line.strip(), "expected a pair such as `name -> rendering`")


def read_groups(lines: Sequence[str]) -> Iterator[RawEntry | Problem]:
    """A group of one line is a name to keep as it is."""
    for group in groups(lines):
        if len(group) <= 2:
            texts = [line for _, line in group]
            yield RawEntry(group[0][0], " / ".join(texts), *texts)
        else:
            for number, line in group:
                yield Problem(number, line.strip(), "expected a name, its rendering, then a blank line")


def groups(lines: Sequence[str]) -> list[list[tuple[int, str]]]:
    """The runs of numbered lines between blank ones."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not is_comment(line))
    return [list(run) for filled, run in groupby(numbered, lambda each: bool(each[1].strip())) if filled]


def _pair(line: str) -> tuple[str, str, str] | None:
    """Source, target and note."""
    line = _BULLET.sub("", line.strip())
    arrow, equals = _ARROW.fullmatch(line), _EQUALS.fullmatch(line)
    # In `Mira = 米拉 | pilot -> captain` the arrow belongs to the note.
    if arrow and not (equals and _BAR_OR_REMARK.search(line, equals.start("rest"), arrow.end("source"))):
        pair, note_sign = arrow, _REMARK
    elif equals:
        pair, note_sign = equals, _BAR_OR_REMARK
    else:
        return None
    if "\t" in pair["source"].strip():  # The sign stands in a later column.
        return None
    target, *note = note_sign.split(pair["rest"], maxsplit=1)
    return pair["source"], target, "".join(note)


def _tabbed(line: str) -> tuple[str, str, str] | None:
    source, tab, rest = line.partition("\t")
    target, _, note = rest.partition("\t")
    return (source, target, note) if tab else None
