"""Plain text, written as plain text or as an EPUB with contents."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from html import escape
from itertools import accumulate, groupby
from pathlib import Path
from typing import IO

import regex

from translate.formats.chapters import is_heading
from translate.formats.document import Document
from translate.formats.edition import Edition
from translate.formats.epub.making import Block, Manuscript, paginate, read_manuscript
from translate.formats.epub.writing import translated_blocks
from translate.formats.selection import Selection
from translate.formats.text.files import SourceText, read_text
from translate.formats.wrapping import LineEnd, LineJoiner, ends_sentence, line_ends, wrapped_width
from translate.formats.xhtml.inline import BREAK_CLASS
from translate.formats.xhtml.markup import Element, name_of

_SHORTEST_CONTENTS = 3
_LONGEST_BARE_HEADING = 8

# Aozora Bunko's notation. In Chinese the same brackets hold a title, so a bare reading must be kana.
_RUBY = regex.compile(
    r"[｜|]([^｜|《》]{1,40})《([^《》]{1,60})》|([\p{Han}々〆ヶ]{1,20})《([\p{Hira}\p{Kana}ー・゛゜／＼″]{1,60})》"
)
_TYPESETTING_NOTE = re.compile(r"［＃[^］]{0,200}］")
_NOTED_HEADING = re.compile(r"［＃[^］]{0,200}見出し］")
_BARE_NUMBER = re.compile(r"(?:\d{1,3}|[IVXLC]{1,7}|[一二三四五六七八九十]{1,3})\.?")


@dataclass(frozen=True, slots=True)
class _Paragraph:
    start: int
    end: int
    lines: list[str]
    """As the writer meant them: one, unless it is verse."""
    is_heading: bool


def read(path: Path, selection: Selection, stored_keys: frozenset[str]) -> Document:
    source = read_text(path, selection.encoding)
    paragraphs = list(_paragraphs(source.text))
    blocks = [_block(number, paragraph) for number, paragraph in enumerate(paragraphs)]
    document = read_manuscript(path, Manuscript(paginate(blocks)), selection)
    writer = _TextWriter(source, paragraphs, document)
    return replace(document, writers={".txt": writer, **document.writers}, warnings=source.warnings)


def _paragraphs(text: str) -> Iterator[_Paragraph]:
    raw = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in raw)]
    lines = {at: _TYPESETTING_NOTE.sub("", line).rstrip() for at, line in enumerate(raw)}
    if _is_double_spaced(list(lines.values())):
        lines = {at: line for at, line in lines.items() if line or not lines.get(at - 1)}
    places, texts = list(lines), list(lines.values())
    headings = _headings(texts, [bool(_NOTED_HEADING.search(raw[at])) for at in places])
    in_headings = {at: at < last for first, last in headings.items() for at in range(first, last + 1)}
    ends = line_ends(["" if at in in_headings else line for at, line in enumerate(texts)])
    for at, goes_on in in_headings.items():
        ends[at] = LineEnd.WRAP if goes_on else LineEnd.PARAGRAPH
    joiner, first = LineJoiner(texts), 0
    meant: list[list[str]] = [[]]
    for at, (line, end) in enumerate(zip(texts, ends, strict=True)):
        meant[-1].append(line)
        if end is LineEnd.BREAK:
            meant.append([])
        elif end is LineEnd.PARAGRAPH:
            if line:
                start, stop = starts[places[first]], starts[places[at] + 1] - 1
                yield _Paragraph(start, stop, list(map(joiner.join, meant)), first in headings)
            meant, first = [[]], at + 1


def _is_double_spaced(lines: list[str]) -> bool:
    """Whether a blank line follows every wrapped line, as it does when line ends were converted twice."""
    blocks = sum(is_filled for is_filled, _ in groupby(lines, key=bool))
    return 10 * blocks > 9 * sum(map(bool, lines)) and bool(wrapped_width(lines))


def _headings(lines: list[str], noted: list[bool]) -> dict[int, int]:
    """The first and last line of each chapter's heading."""
    width = wrapped_width(lines)
    padded = [*lines, "", "", ""]

    def wraps(at: int) -> bool:
        following = padded[at + 1].split()
        return bool(width and following) and len(padded[at]) + len(following[0]) >= width - 2

    def stands_apart(at: int) -> bool:
        if wraps(at) and padded[at + 2]:
            return False  # It only opens a paragraph.
        return not (width and padded[at - 1]) or ends_sentence(padded[at - 1], lines[at])

    found = [
        at for at, line in enumerate(lines) if line and (noted[at] or is_heading(line)) and stands_apart(at)
    ]
    if not found:
        found = [
            at
            for at, line in enumerate(lines)
            if len(line.strip()) <= _LONGEST_BARE_HEADING and _BARE_NUMBER.fullmatch(line.strip())
            if not padded[at - 1] and not padded[at + 1]
        ]
    starts = set(found)

    def last_line(at: int) -> int:
        """A long heading is wrapped like any other line."""
        return at + 1 if wraps(at) and at + 1 not in starts else at

    return _without_contents({at: last_line(at) for at in found}, lines)


def _without_contents(headings: dict[int, int], lines: list[str]) -> dict[int, int]:
    """A table of contents is a row of headings with no text between them, each of which comes again."""
    rows: list[list[int]] = []
    for at in headings:
        if not rows or any(lines[headings[rows[-1][-1]] + 1 : at]):
            rows.append([])
        rows[-1].append(at)
    opening = {at: "".join(lines[at].casefold().split()[:2]).rstrip(".:") for at in headings}
    to_come = Counter(opening.values())
    kept = {}
    for row in rows:
        for at in row:
            to_come[opening[at]] -= 1
            if len(row) < _SHORTEST_CONTENTS or not to_come[opening[at]]:
                kept[at] = headings[at]
    return kept


def _block(number: int, paragraph: _Paragraph) -> Block:
    markup = "<br/>".join(_RUBY.sub(_ruby, escape(line, quote=False)) for line in paragraph.lines)
    if paragraph.is_heading:
        words = _RUBY.sub(lambda found: found[1] or found[3], paragraph.lines[0])
        return Block(f'<h2 data-block="{number}">{markup}</h2>', words)
    return Block(f'<p data-block="{number}">{markup}</p>')


def _ruby(found: regex.Match[str]) -> str:
    return f"<ruby>{found[1] or found[3]}<rt>{found[2] or found[4]}</rt></ruby>"


@dataclass(frozen=True)
class _TextWriter:
    source: SourceText
    paragraphs: list[_Paragraph]
    as_epub: Document

    def __call__(self, translations: Mapping[str, str], edition: Edition, file: IO[bytes]) -> None:
        text = self.source.text
        is_spaced = 2 * sum(text.startswith("\n\n", each.end) for each in self.paragraphs) >= len(
            self.paragraphs
        )
        between = "\n\n" if is_spaced else "\n"
        replacements = []
        for number, element in translated_blocks(self.as_epub, translations, edition):
            paragraph = self.paragraphs[number]
            original = text[paragraph.start : paragraph.end]
            indent = original[: len(original) - len(original.lstrip())]
            if edition.language.space:
                indent = indent.replace("\u3000", " ")
            lines = "\n".join(line and indent + line.strip() for line in _text(element, between).split("\n"))
            before = original + between if edition.bilingual else ""
            replacements.append((paragraph.start, paragraph.end, before + lines))
        self.source.write(replacements, file)


def _text(element: Element, between: str) -> str:
    parts = [element.text or ""]
    for child in element:
        line_end = between if child.get("class") == BREAK_CLASS else "\n"
        parts += [line_end if name_of(child) == "br" else _text(child, between), child.tail or ""]
    return "".join(parts)
