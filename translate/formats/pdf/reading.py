"""Printed lines as paragraphs and chapters, for a book set in one column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from html import escape
from itertools import pairwise
from math import inf
from pathlib import Path

from translate.errors import BookError
from translate.formats.chapters import chapter_level, is_heading
from translate.formats.document import Document, LeftAlone
from translate.formats.epub.making import Block, Manuscript, paginate, read_manuscript
from translate.formats.pdf.furniture import without_furniture
from translate.formats.pdf.pages import (
    Bookmark,
    PrintedBook,
    PrintedLine,
    PrintedPicture,
    picture_bytes,
    read_pages,
)
from translate.formats.selection import Selection
from translate.formats.wrapping import UNSPACED, LineJoiner, ends_sentence

# Distances are in multiples of the type's size.
_INDENT = 0.6
_USUAL_LEADING = 1.2
_WIDER_GAP = 0.25
_LARGER, _SMALLER = 1.15, 0.9
_LONGEST_HEADING = 4
"""In lines."""
_FEWEST_CHARACTERS = 20
"""On an average page. A scan may have a number or a stamp on each."""
_OTHER_LAYOUT = 0.1
"""The share of pages in columns, or with no text, from which a warning is given."""
_LIST_ITEM = re.compile(r"[•◦▪‣●■\uf0b7]|\(?\d{1,3}[.)]\s")
_LONGEST_NUMBER = 12
"""In letters and digits, as in "Chapter 112"."""
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_FILE_NAME = re.compile(r"\(?(?:untitled|unknown|anonymous)|microsoft word|.*\.\w{3,4}$", re.IGNORECASE)


@dataclass
class _Passage:
    lines: list[PrintedLine] = field(default_factory=list)
    level: int = 0
    is_note: bool = False
    picture: PrintedPicture | None = None


def read(path: Path, selection: Selection, stored_keys: frozenset[str]) -> Document:
    book = read_pages(path)
    lines = [line for page in book.pages for line in page]
    characters = sum(len(line.text) for line in lines)
    if not lines or (book.pictures and characters < _FEWEST_CHARACTERS * len(book.pages)):
        raise BookError(
            f"{path} has no text layer: it seems to be a scan. Run OCR on it first, as with ocrmypdf."
        )
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    book = replace(book, pages=without_furniture(book.pages, body_size))
    passages = _Reflow(book, body_size).passages()
    joiner, top = LineJoiner([line.text for line in lines]), chapter_level([each.level for each in passages])
    manuscript = Manuscript(
        paginate([_block(passage, joiner, top) for passage in passages]),
        title="" if _FILE_NAME.match(book.title) else book.title,
        author="" if _FILE_NAME.match(book.author) else book.author,
        pictures={each.name: partial(picture_bytes, path, each) for each in book.pictures},
    )
    document = read_manuscript(path, manuscript, selection)
    kept = {line for page in book.pages for line in page}
    dropped = [
        LeftAlone(path.name, "running head or page number", line.text) for line in lines if line not in kept
    ]
    return replace(document, left_alone=document.left_alone + dropped, warnings=list(_warnings(book)))


def _block(passage: _Passage, joiner: LineJoiner, top: int) -> Block:
    if passage.picture:
        return Block(f'<p class="picture"><img src="{passage.picture.name}" alt=""/></p>')
    text = joiner.join([line.text for line in passage.lines])
    if passage.level:
        tag = f"h{min(passage.level + 1, 6)}"
        return Block(f"<{tag}>{escape(text)}</{tag}>", text if passage.level <= top else "")
    return Block(f'<p class="note">{escape(text)}</p>' if passage.is_note else f"<p>{escape(text)}</p>")


def _warnings(book: PrintedBook) -> Iterator[str]:
    most = _OTHER_LAYOUT * len(book.pages)
    if (count := sum(map(_has_columns, book.pages))) > most:
        yield f"Pages in columns or tables: {count:,}. Their text may come out in the wrong order."
    pictured = {picture.page for picture in book.pictures}
    if (count := sum(not book.pages[page] for page in pictured)) > most:
        yield f"Pages that are only pictures: {count:,}. Any text in them needs OCR to be translated."


def _has_columns(lines: list[PrintedLine]) -> bool:
    """Whether a fair share of the lines stand beside others."""
    rows = sorted(lines, key=lambda line: line.y)
    beside = sum(b.y - a.y < a.size and (a.right < b.left or b.right < a.left) for a, b in pairwise(rows))
    return beside > max(2, len(lines) // 5)


class _Reflow:
    def __init__(self, book: PrintedBook, body_size: float) -> None:
        self._book = book
        self._size = body_size
        body = [[line for line in page if line.size == body_size] for page in book.pages]
        # Lines that stop in mid-sentence show the spacing and the margin of wrapped text.
        wrapped = [(a, b) for page in body for a, b in pairwise(page) if a.text[-1].isalpha() and b.y > a.y]
        gaps = Counter(round((b.y - a.y) / body_size, 2) for a, b in wrapped)
        self._leading = max(gaps, key=gaps.__getitem__, default=_USUAL_LEADING)
        # Facing pages may have margins of their own.
        sides = [[line for page in body[side::2] for line in page] for side in (0, 1)]
        self._margins = [_margins(lines if wrapped else []) for lines in sides]
        self._headings = _bookmarked(book.outline, book.pages)

    def passages(self) -> list[_Passage]:
        """Notes and pictures wait for the end of the paragraph that they interrupt."""
        done: list[_Passage] = []
        waiting: list[_Passage] = []
        pictures = sorted(self._book.pictures, key=lambda picture: (picture.page, picture.y), reverse=True)
        for page in self._book.pages:
            lines, notes = self._without_notes(page)
            for line in lines:
                while pictures and (pictures[-1].page, pictures[-1].y) < (line.page, line.y):
                    waiting.append(_Passage(picture=pictures.pop()))
                if done and self._continues(done[-1].lines, line):
                    done[-1].lines.append(line)
                else:
                    done += [*waiting, _Passage([line])]
                    waiting = []
            waiting += self._notes(notes)
        done += [*waiting, *(_Passage(picture=picture) for picture in reversed(pictures))]
        self._mark_headings([each for each in done if each.lines and not each.is_note])
        return done

    def _without_notes(self, page: list[PrintedLine]) -> tuple[list[PrintedLine], list[PrintedLine]]:
        at = len(page)
        while at and page[at - 1].size <= _SMALLER * self._size:
            at -= 1
        return (page[:at], page[at:]) if at else (page, [])

    def _notes(self, lines: list[PrintedLine]) -> list[_Passage]:
        notes: list[_Passage] = []
        for line in lines:
            if notes and self._continues(notes[-1].lines, line):
                notes[-1].lines.append(line)
            else:
                notes.append(_Passage([line], is_note=True))
        return notes

    def _continues(self, paragraph: list[PrintedLine], line: PrintedLine) -> bool:
        last, size = paragraph[-1], line.size
        if last in self._headings or line in self._headings:
            return self._headings.get(last) is self._headings.get(line)
        if len(last.text) == 1 and last.text.isupper() and last.size > _LARGER * size:
            return True  # A drop capital.
        gap = (line.y - last.y) / size if line.page == last.page else None
        if gap is not None and abs(gap) < _SMALLER and line.left >= last.right - size:
            return True  # The same line, after a raised note mark.
        if not 1 / _LARGER < size / last.size < _LARGER:
            return False
        if size >= _LARGER * self._size:
            return gap is not None and 0 < gap < 2 * self._leading
        is_open = not ends_sentence(last.text, line.text)
        if gap is not None and gap < 0:
            return is_open and line.text[0].islower()  # The next column.
        if gap is not None and gap > self._leading + _WIDER_GAP:
            return False
        return self._wraps(paragraph, line, is_open)

    def _wraps(self, paragraph: list[PrintedLine], line: PrintedLine, is_open: bool) -> bool:
        last = paragraph[-1]
        (left, right), (next_left, _) = self._margins[last.page % 2], self._margins[line.page % 2]
        if is_open and line.text[0].islower():
            return True
        word = 1 if UNSPACED.match(line.text) else len(line.text.split()[0]) + 1
        needed = (line.right - line.left) * word / len(line.text)
        is_rtl = bool(_RIGHT_TO_LEFT.search(last.text))
        # A block quotation is set in from both margins.
        inset = min(last.left, line.left - next_left + left) - left
        room = last.left - left if is_rtl else right - last.right - (max(inset, 0) if is_open else 0)
        if room > _LARGER * needed + line.size or (_LIST_ITEM.match(line.text) and not is_open):
            return False
        shift = last.right - line.right if is_rtl else (line.left - next_left) - (last.left - left)
        is_indented = shift > _INDENT * line.size
        is_hanging = len(paragraph) == 1 and (is_open or _LIST_ITEM.match(last.text))
        return not is_indented or bool(is_hanging)

    def _mark_headings(self, passages: list[_Passage]) -> None:
        short = [each for each in passages if len(each.lines) <= _LONGEST_HEADING]
        if self._headings:
            for each in passages:
                each.level = found.level if (found := self._headings.get(each.lines[0])) else 0
            return
        large = [each for each in short if min(line.size for line in each.lines) >= _LARGER * self._size]
        sizes = sorted({each.lines[0].size for each in large}, reverse=True)
        named = [each for each in short if is_heading(each.lines[0].text)]
        for each in large:
            each.level = sizes.index(each.lines[0].size) + 1
        # Headings that say "Chapter" outrank the sizes of a title page.
        if named := [each for each in named if each.level] or named:
            for each in large:
                each.level += 1
            for each in named:
                each.level = 1


def _margins(lines: Sequence[PrintedLine]) -> tuple[float, float]:
    """Where the body's lines start and end, but for a stray few."""
    if not lines:
        return 0, inf
    stray = len(lines) // 50
    return sorted(line.left for line in lines)[stray], sorted(line.right for line in lines)[-1 - stray]


def _bookmarked(outline: list[Bookmark], pages: list[list[PrintedLine]]) -> dict[PrintedLine, Bookmark]:
    """The lines that print each bookmark's title. A bookmark may leave out the heading's number."""
    found: dict[PrintedLine, Bookmark] = {}
    for bookmark in outline:
        title = _folded(bookmark.title)
        lines = [
            line for line in (pages[bookmark.page] if bookmark.page < len(pages) else []) if line not in found
        ]
        stretches = [
            lines[at : at + count] for count in range(1, _LONGEST_HEADING + 1) for at in range(len(lines))
        ]
        texts = ["".join(_folded(line.text) for line in stretch) for stretch in stretches]
        matches = [
            stretch
            for stretch, text in zip(stretches, texts, strict=True)
            if title and text and (text.endswith(title) or title.endswith(text))
            if abs(len(text) - len(title)) <= min(_LONGEST_NUMBER, 2 * len(text), 2 * len(title))
        ]
        best = min(matches, key=lambda lines: _distance(lines, title), default=[])
        found |= dict.fromkeys(best, bookmark)
    return found


def _distance(lines: list[PrintedLine], title: str) -> tuple[float, int]:
    return -lines[-1].size, abs(sum(len(_folded(line.text)) for line in lines) - len(title))


def _folded(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
