"""A line with inline markers, read and edited as if it had none."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from glossary.text.scripts import composed, shared_opening

MARKER = re.compile(r"</?[0-9]{1,6}\s?(/)?>")


class TextEdit(NamedTuple):
    """A stretch of the plain text, and what to put there."""

    start: int
    end: int
    text: str


def without_markers(line: str) -> str:
    """An atom such as <2/> leaves a space, since it may be a line break."""
    return composed(MARKER.sub(lambda marker: " " if marker[1] else "", line))


def edited(line: str, edits: Iterable[TextEdit]) -> str | None:
    """None if edits overlap, or if a marker stands inside what one would change."""
    line = composed(line)
    plain, offsets = without_markers(line), _offsets(line)
    limit = len(plain)
    if len(offsets) != limit:  # An accent follows a marker.
        return None
    for edit in sorted(set(edits), reverse=True):
        start, end, text = _narrowed(edit, plain)
        first, last = offsets[start], offsets[end - 1] + 1
        if MARKER.search(edit.text):
            return None
        if edit.end > limit or last - first != end - start or line[first:last] != plain[start:end]:
            return None
        line, limit = line[:first] + text + line[last:], edit.start
    return line


def _offsets(line: str) -> list[int]:
    """Where in the line each character of its plain text stands."""
    offsets: list[int] = []
    at = 0
    for marker in MARKER.finditer(line):
        offsets += range(at, marker.start() + bool(marker[1]))
        at = marker.end()
    return [*offsets, *range(at, len(line))]


def _narrowed(edit: TextEdit, plain: str) -> TextEdit:
    """Less what stays the same at both ends, so that <1>M</1>ira can become <1>M</1>yra."""
    start, end, text = edit
    same = shared_opening(plain[start : end - 1], text)
    start, text = start + same, text[same:]
    same = shared_opening(plain[start + 1 : end][::-1], text[::-1])
    return TextEdit(start, end - same, text[: len(text) - same])
