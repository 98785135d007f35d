"""What a reviewer may add to a translation, italics and paragraph breaks, as markers and back."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import regex

from translate.markers import ITALIC, MARKER, NEW_PARAGRAPH, open_elements, plain
from translate.review.segments import one_line

_OPEN, _CLOSE, PARAGRAPH = f"<{ITALIC}>", f"</{ITALIC}>", f"<{NEW_PARAGRAPH}/>"
_BREAKS = "\n\r\v\u2028\u2029"
_LINE_BREAK = re.compile(f"\r\n|[{_BREAKS}]")
# Italics stop at these, so that they nest inside the source's markers and no line break falls within them.
_BOUNDARY = re.compile(f"{MARKER.pattern}|[{_BREAKS}]")
_GAP = re.compile(f"([{_BREAKS}][{_BREAKS} \t]*|{PARAGRAPH})")
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}…:：][\p{Pe}\p{Pf}\p{Pi}\"'\s]*$", regex.REVERSE)
_MID_SENTENCE = "a line break in mid-sentence; to split the paragraph there, leave a blank line"
_INSIDE_MARKERS = "a paragraph break between a pair of markers; close the pair first"


class Span(NamedTuple):
    text: str
    is_italic: bool = False


def with_italics(spans: Iterable[Span]) -> str:
    """Coded text. A selection may take in half a marker, as in `<1>ki` and `ng</1>`, which does no harm."""
    spans = list(spans)
    text = "".join(span.text for span in spans)
    if not any(span.is_italic for span in spans):
        return text
    slants = [span.is_italic for span in spans for _ in span.text]
    for boundary in _BOUNDARY.finditer(text):
        slants[boundary.start() : boundary.end()] = [False] * len(boundary[0])
    coded = []
    for is_italic, letters in groupby(zip(text, slants, strict=True), lambda pair: pair[1]):
        stretch = "".join(letter for letter, _ in letters)
        if is_italic and (words := stretch.strip()):
            stretch = stretch.replace(words, _OPEN + words + _CLOSE, 1)
        coded.append(stretch)
    return "".join(coded)


def spans_of(coded: str) -> Iterator[Span]:
    """The text as a cell shows it, with a blank line between paragraphs. The source's markers stay."""
    for number, text in enumerate(re.split(f"{_OPEN}|{_CLOSE}", coded.replace(PARAGRAPH, "\n\n"))):
        if text:
            yield Span(text, is_italic=number % 2 == 1)


def on_one_line(text: str, space: str) -> tuple[str, list[str]]:
    """The text with each line break made a paragraph break or joined up, and what could not be taken.

    A blank line starts a paragraph, and so does a line break at a sentence's end. `space` parts words.
    """
    joined, gap, left_out = "", "", []
    for number, part in enumerate(_GAP.split(text)):
        if number % 2 or not (line := one_line(part)).strip():
            gap += part
            continue
        if joined:
            splits, remark = _read_gap(joined, gap, line)
            joined += PARAGRAPH if splits else _space_between(joined, line, space)
            left_out += [remark] if remark else []
        joined, gap = joined + line, ""
    return joined.replace(f"{_CLOSE} {_OPEN}", " ").replace(_CLOSE + _OPEN, ""), left_out


def _read_gap(before: str, gap: str, after: str) -> tuple[bool, str]:
    """Whether the gap between two lines splits the paragraph; if not, any remark for the reviewer."""
    if PARAGRAPH not in gap and len(_LINE_BREAK.findall(gap)) == 1:
        # A tool indents the lines that it wraps, and people wrap a line at the marker of a line break.
        is_beside_atom = before.endswith("/>") or bool((first := MARKER.match(after)) and first["atom"])
        if gap[-1] in " \t" or is_beside_atom:
            return False, ""
        if not _SENTENCE_END.search(plain(before)):
            return False, _MID_SENTENCE
    return (False, _INSIDE_MARKERS) if open_elements(before) else (True, "")


def _space_between(before: str, after: str, space: str) -> str:
    """A script without spaces leaves none at a line break, save between Latin words."""
    between_words = (before[-1] + after[0]).isascii() and before[-1] != ">" and after[0] != "<"
    return " " if between_words else space
