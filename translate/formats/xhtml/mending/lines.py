"""Finding paragraphs where a `<br/>` parts them, or where each printed line is a `<p>`."""

import re
from collections.abc import Container, Iterator
from itertools import groupby, pairwise

from translate.formats.wrapping import LineEnd, LineJoiner, ends_sentence, line_ends, wrapped_width
from translate.formats.xhtml.markup import (
    BLOCKS,
    EMBEDDED,
    HEADINGS,
    INLINE,
    Element,
    is_left_whole,
    meanings,
    name_of,
    names,
    new_element,
    text_of,
)

LONG_TEXT = 1000
_FEWEST_WRAPPED_BREAKS = 4

_HOLDS_PARAGRAPHS = names("article blockquote body div main section td")
# Stored keys depend on this list, so it stays as the first release had it.
_CLOSING_MARK = re.compile(r"[.!?…。！？؟।」』】”»][\s\"'’)）]*$")
_SET_IN_LINES = re.compile(r"poe[mt]|verse|stanza|linegroup|\blg\b|song|lyric|index|\btoc\b", re.IGNORECASE)
_NO_PART_OF_A_LINE = BLOCKS | EMBEDDED - {"img"} | {"br", "math"}


def paragraph_breaks(element: Element, knows_abbreviations: bool) -> set[Element]:
    """Those of its `br` children that part units. The others, as in a stanza, are atoms inside one."""
    if element.find("{*}br") is None or name_of(element) in HEADINGS:
        return set()
    is_prose = name_of(element) in _HOLDS_PARAGRAPHS or len(text_of(element)) > LONG_TEXT
    breaks = set()
    pending = element.text or ""
    for child in element:
        if name_of(child) != "br":
            pending += text_of(child)
        elif (
            _is_doubled(child)
            or not pending.strip()
            or len(pending) > LONG_TEXT
            or (
                is_prose
                and _CLOSING_MARK.search(pending)
                and (not knows_abbreviations or ends_sentence(pending, child.tail or ""))
            )
        ):
            breaks.add(child)
            pending = ""
        pending += child.tail or ""
    return breaks


def _is_doubled(line_break: Element) -> bool:
    following = line_break.getnext()
    return following is not None and name_of(following) == "br" and not (line_break.tail or "").strip()


def join_printed_lines(root: Element, untouched: Container[Element], excluded: Container[str]) -> None:
    """Make one paragraph of the lines that a converter made of it, each a `p` or ended by a `br`."""
    joiner = LineJoiner(list(root.itertext()))
    for parent in list(_prose_holders(root, excluded)):
        for is_line, siblings in groupby(list(parent), key=lambda child: _is_line(child, excluded)):
            if is_line:
                _join_paragraphs(list(siblings), joiner, untouched)
        if parent not in untouched and len(parent.findall("{*}br")) >= _FEWEST_WRAPPED_BREAKS:
            _drop_wrapping_breaks(parent, joiner)


def _prose_holders(element: Element, excluded: Container[str]) -> Iterator[Element]:
    if len(element) and name_of(element) != "nav" and _may_be_prose(element, excluded):
        for child in element:
            if name_of(child) not in INLINE or child.find("{*}br") is not None:
                yield from _prose_holders(child, excluded)
        yield element


def _may_be_prose(element: Element, excluded: Container[str]) -> bool:
    kind = " ".join([element.get("class", ""), *meanings(element)])
    return not is_left_whole(element, excluded) and not _SET_IN_LINES.search(kind)


def _is_line(element: Element, excluded: Container[str]) -> bool:
    return (
        name_of(element) in ("p", "div")
        and {"id", "class", "style"}.issuperset(element.attrib)
        and not (element.tail or "").strip()
        and _may_be_prose(element, excluded)
        and not any(name_of(inner) in _NO_PART_OF_A_LINE for inner in element.iterdescendants())
    )


def _as_line(text: str) -> str:
    """White space as a reader sees it: only no-break and ideographic spaces indent a line."""
    return re.sub(r" [ \t\r\n]+|[\t\r\n][ \t\r\n]*", " ", text).strip(" ")


def _join_paragraphs(paragraphs: list[Element], joiner: LineJoiner, untouched: Container[Element]) -> None:
    lines = [_as_line(text_of(paragraph)) for paragraph in paragraphs]
    first = paragraphs[0]
    for at, end in enumerate(line_ends(lines)[:-1]):
        this, following = paragraphs[at : at + 2]
        # A first line often has a class of its own, for its indent. So has a heading.
        is_alike = this.get("class") == following.get("class") or lines[at + 1][:1].islower()
        if end is LineEnd.WRAP and is_alike and this not in untouched and following not in untouched:
            _append_line(first, following, *joiner.seam(lines[at], lines[at + 1]))
        else:
            first = following


def _append_line(paragraph: Element, line: Element, loses_hyphen: bool, between: str) -> None:
    _end_line(paragraph, paragraph[-1] if len(paragraph) else None, loses_hyphen)
    _add_text(paragraph, paragraph[-1] if len(paragraph) else None, between + (line.text or "").lstrip())
    paragraph.extend(line)
    if line_id := line.get("id"):
        # At the paragraph's start an id needs no marker.
        anchor = new_element(paragraph, "span", {"id": line_id})
        anchor.tail, paragraph.text = paragraph.text, None
        paragraph.insert(0, anchor)
    if (parent := line.getparent()) is not None:
        parent.remove(line)


def _drop_wrapping_breaks(parent: Element, joiner: LineJoiner) -> None:
    if any(name_of(child) in BLOCKS for child in parent):
        return
    lines = [parent.text or ""]
    for child in parent:
        if name_of(child) == "br":
            lines.append("")
        lines[-1] += text_of(child) + (child.tail or "")
    lines = list(map(_as_line, lines))
    if not wrapped_width(lines):
        return
    for line_break, end, pair in zip(
        parent.findall("{*}br"), line_ends(lines), pairwise(lines), strict=False
    ):
        if end is LineEnd.WRAP and "id" not in line_break.attrib:
            loses_hyphen, between = joiner.seam(*pair)
            _end_line(parent, line_break.getprevious(), loses_hyphen)
            _add_text(parent, line_break.getprevious(), between + (line_break.tail or "").lstrip())
            parent.remove(line_break)


def _end_line(parent: Element, last: Element | None, loses_hyphen: bool) -> None:
    """Take the space, and perhaps the hyphen, off the text that follows `last`, or that ends inside it."""
    text = ((parent.text if last is None else last.tail) or "").rstrip()
    kept = text[:-1] if loses_hyphen else text
    if last is None:
        parent.text = kept
    else:
        last.tail = kept
        if loses_hyphen and not text and text_of(last).strip():
            _end_line(last, last[-1] if len(last) else None, loses_hyphen)


def _add_text(parent: Element, last: Element | None, text: str) -> None:
    if last is None:
        parent.text = (parent.text or "") + text
    else:
        last.tail = (last.tail or "") + text
