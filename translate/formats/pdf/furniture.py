"""Running heads and page numbers, which are the page's and not the book's."""

import re
from collections import Counter, defaultdict

from translate.formats.chapters import is_heading
from translate.formats.pdf.pages import PrintedLine

_SAME_HEIGHT = 2.0
"""In points."""
_LARGEST, _APART = 1.1, 1.6
"""The size of furniture and its distance from the text, in multiples of the body's size."""
_LONGEST_HEAD = 120
_NEARBY_PAGES = 4
"""A running head comes again within this many pages."""
_NUMBER = re.compile(r"\d+|\b(?:[ivxlc]+|[IVXLC]+)\b")
_PAGE_NUMBER = re.compile(r"\W*(?:page\s*|第\s*)?#(?:\s*(?:of|/)\s*#|\s*[页頁])?\W*", re.IGNORECASE)


def without_furniture(pages: list[list[PrintedLine]], body_size: float) -> list[list[PrintedLine]]:
    """Furniture is the top or bottom line, at a height where most pages have a number or a repeated line."""
    for _ in range(2):  # A page may have both a head and a number above its text.
        by_height = defaultdict[int, dict[PrintedLine, bool]](dict)
        for lines in filter(None, pages):
            edges = (min(line.y for line in lines), max(line.y for line in lines))
            for line in lines:
                if line.size <= _LARGEST * body_size and any(abs(line.y - y) < _SAME_HEIGHT for y in edges):
                    gaps = (abs(line.y - other.y) for other in lines)
                    is_apart = not any(_SAME_HEIGHT <= gap < _APART * body_size for gap in gaps)
                    by_height[round(line.y / _SAME_HEIGHT)][line] = is_apart
        dropped = {line for lines in by_height.values() for line in _furniture(lines)}
        pages = [[line for line in lines if line not in dropped] for lines in pages]
    return pages


def _furniture(stands_apart: dict[PrintedLine, bool]) -> list[PrintedLine]:
    """Of the edge lines at one height."""
    shapes = {line: " ".join(_NUMBER.sub("#", line.text).split()) for line in stands_apart}
    printed = {(shape, line.page) for line, shape in shapes.items()}
    texts = Counter(line.text for line in shapes)
    numbers = [line for line, shape in shapes.items() if _PAGE_NUMBER.fullmatch(shape)]
    heads = [line for line, is_apart in stands_apart.items() if is_apart and len(line.text) <= _LONGEST_HEAD]

    def is_repeated(line: PrintedLine) -> bool:
        nearby = range(line.page - _NEARBY_PAGES, line.page + _NEARBY_PAGES + 1)
        comes_again = any((shapes[line], page) in printed for page in nearby if page != line.page)
        # "Chapter 2" a page after "Chapter 1" is no running head, though "Chapter 2" twice is.
        return comes_again and (not is_heading(line.text) or texts[line.text] > 1)

    # If most are furniture all are, since a chapter of one page has a head that never comes again.
    return [*numbers, *heads] if 2 * len({*numbers, *filter(is_repeated, heads)}) > len(shapes) else []
