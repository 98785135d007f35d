"""Prose in `pre` and `code`, as books made from plain text have it, turned into ordinary paragraphs."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

import regex
from lxml import etree

from translate.formats.selection import CodeChoice
from translate.formats.wrapping import LineEnd, LineJoiner, line_ends
from translate.formats.xhtml.markup import Element, is_left_whole, name_of, new_element, text_of

_FEWEST_WORDS = 6
_WORDS_TO_A_SYMBOL = 25
"""Prose has at least this many words for each sign of code."""
_WORDS_TO_A_PAUSE = 30
"""Prose has at most this many words for each comma or full stop."""

_WORD = regex.compile(r"[\p{Han}\p{Hira}\p{Kana}\p{Thai}]{1,2}|[\p{L}\p{M}]+")
_PAUSE = regex.compile(
    r"""[\p{L}\p{M}][,.!?]["'”’»)_]*(?!\S)|[\p{Terminal_Punctuation}--\p{ASCII}]""", regex.V1
)
# Operators, calls, paths, snake_case, camelCase, options, comments, prompts and aligned columns.
_SYMBOL = re.compile(
    r"[{}<>=|\\^~@`]|\w[(\[_]\w|\(\)|\);|[a-z][./][a-z]{2}|\b[a-z]{2,}[A-Z]|\s--?[a-z]+\b(?!--)"
    r"|^\s*(?:[#$%]|//|/\*)|\w {3,}\w",
    re.MULTILINE,
)
_NAMES_A_LISTING = re.compile(r"lang(?:uage)?-|listing|source|code|screen|highlight|syntax", re.IGNORECASE)


def is_prose(text: str) -> bool:
    words = len(_WORD.findall(text))
    return (
        words >= _FEWEST_WORDS
        and len(_SYMBOL.findall(text)) * _WORDS_TO_A_SYMBOL <= words
        and len(_PAUSE.findall(text)) * _WORDS_TO_A_PAUSE >= words
    )


def free_prose(
    root: Element, choice: CodeChoice, untouched: Container[Element], excluded: Container[str]
) -> None:
    if choice == "keep":
        return
    for element in list(root.iter("{*}pre", "{*}code")):
        outer = list(element.iterancestors())
        if (
            not outer
            or any(is_left_whole(each, excluded) for each in outer)
            or is_left_whole(element, excluded, code_is_prose=True)
            or (choice == "auto" and not _holds_prose(element))
        ):
            continue
        if name_of(element) == "pre":
            _make_paragraphs(element, keeps_lines=not is_prose(text_of(element)))
        elif not any(each in untouched for each in outer):
            _rename(element, "span", "font-family: monospace")


def _holds_prose(element: Element) -> bool:
    """Code inside a sentence stays code, though it be a whole message."""
    parent = element.getparent()
    text = text_of(element)
    if name_of(element) == "code" and (parent is None or text_of(parent).strip() != text.strip()):
        return False
    hints = (f"{each.get('class', '')} {' '.join(each.keys())}" for each in element.iter("{*}pre", "{*}code"))
    return not _NAMES_A_LISTING.search(" ".join(hints)) and is_prose(text)


def _rename(element: Element, name: str, style: str) -> None:
    element.tag = etree.QName(etree.QName(element).namespace, name).text
    element.attrib.pop("{http://www.w3.org/XML/1998/namespace}space", "")
    if style:
        element.set("style", "; ".join(filter(None, [element.get("style", "").rstrip("; "), style])))


def _make_paragraphs(pre: Element, keeps_lines: bool) -> None:
    # A translation must be free to wrap, whatever the class says. A listing keeps its indents.
    _rename(
        pre, "div", "white-space: pre-wrap; font-family: monospace" if keeps_lines else "white-space: normal"
    )
    if len(pre) == 1 and name_of(pre[0]) == "code" and text_of(pre[0]).strip() == text_of(pre).strip():
        _rename(pre[0], "div", "")
        pre = pre[0]
    places = list(_texts(pre))
    lines = "".join(text for _, _, text in places).split("\n")
    ends = [LineEnd.BREAK] * len(lines) if keeps_lines else line_ends(lines)
    joiner = LineJoiner(lines)
    seams = iter(zip(ends, pairwise(lines), strict=False))
    parting = []
    for parent, after, text in places:
        pending, *rest = text.split("\n")
        for line in rest:
            end, pair = next(seams)
            if end is LineEnd.WRAP:
                loses_hyphen, between = joiner.seam(*pair)
                pending = (
                    (pending.rstrip()[:-1] if loses_hyphen else pending.rstrip()) + between + line.lstrip()
                )
                continue
            line_break = new_element(pre, "br")
            _set_text(parent, after, pending)
            parent.insert(0, line_break) if after is None else after.addnext(line_break)
            after, pending = line_break, line
            if end is LineEnd.PARAGRAPH and parent is pre:
                parting.append(line_break)
        _set_text(parent, after, pending)
    if not keeps_lines:
        _wrap_between(pre, set(parting))


def _texts(element: Element) -> Iterator[tuple[Element, Element | None, str]]:
    """Each text in order, with its parent and the sibling before it."""
    yield element, None, element.text or ""
    for child in element:
        if name_of(child) != "#comment":
            yield from _texts(child)
        yield element, child, child.tail or ""


def _set_text(parent: Element, after: Element | None, text: str) -> None:
    if after is None:
        parent.text = text
    else:
        after.tail = text


def _wrap_between(parent: Element, parting: set[Element]) -> None:
    paragraphs = [new_element(parent, "p")]
    paragraphs[0].text, parent.text = parent.text, None
    for child in list(parent):
        if child in parting:
            paragraphs.append(new_element(parent, "p"))
            paragraphs[-1].text = child.tail
            parent.remove(child)
        else:
            paragraphs[-1].append(child)
    parent.extend(paragraph for paragraph in paragraphs if len(paragraph) or (paragraph.text or "").strip())
