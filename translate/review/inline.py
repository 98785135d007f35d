"""Markers as XLIFF's inline codes, and back from whichever codes a CAT tool prefers."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from translate.markers import ITALIC, MARKER, NEW_PARAGRAPH, open_elements
from translate.review.formatting import PARAGRAPH, Span, with_italics
from translate.review.segments import one_line

_OPEN, _CLOSE, _ATOM = "<{}>", "</{}>", "<{}/>"
_SHAPES = {"bpt": _OPEN, "bx": _OPEN, "ept": _CLOSE, "ex": _CLOSE, "x": _ATOM, "ph": _ATOM, "it": _ATOM}
_TYPES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "img": "image", "br": "lb"}
_ADDED_TYPES = {ITALIC: "italic", NEW_PARAGRAPH: "x-paragraph"}
# The kinds under which tools, and people who edit the XML, add the two things that a book can take.
_ITALICS = ("italic", "italics", "i", "em")
_BREAKS = ("paragraph", "lb", "pb", "br", "p")
_NATIVE_TAG = re.compile(r"\s*</?(\w+)")
_NOT_IN_A_TYPE = re.compile(r"[^\w-]")


class _Code(NamedTuple):
    shape: str
    id: str
    kind: str = ""
    """What it says that it stands for, such as `italic`, `lb` or `b`."""


def write_codes(element: etree._Element, text: str, markers: Sequence[str]) -> None:
    """Fill the element with the text: `g` for an inline element, `x` for an atom."""
    text = one_line(text)
    namespace = etree.QName(element).namespace
    # A stored translation may have lost half of a pair, and `g` cannot stand for half.
    nested = open_elements(text) == []
    names = {"open": "g" if nested else "bx", "close": "ex", "atom": "x"}
    at = 0
    for number, marker in enumerate(MARKER.finditer(text), 1):
        _append(element, text[at : marker.start()])
        at = marker.end()
        kind = marker.lastgroup or ""
        if kind == "close" and nested:
            element = next(element.iterancestors())
            continue
        code = etree.SubElement(element, etree.QName(namespace, names[kind]), id=marker[kind])
        if marker[kind] in _ADDED_TYPES:
            code.attrib.update({"id": f"added-{number}", "ctype": _ADDED_TYPES[marker[kind]]})
        elif nested and 0 < int(marker[kind]) <= len(markers):
            code.set("ctype", _type(markers[int(marker[kind]) - 1], kind))
        if kind == "open" and nested:
            element = code
    _append(element, text[at:])


def _append(element: etree._Element, text: str) -> None:
    if len(element):
        element[-1].tail = text
    else:
        element.text = text


def _type(tag: str, kind: str) -> str:
    """The schema has one list of types for `g` and another for `x`, and allows others after `x-`."""
    known = _TYPES.get(tag)
    if known and (known in ("image", "lb")) == (kind == "atom"):
        return known
    return f"x-{_NOT_IN_A_TYPE.sub('', tag) or 'code'}"


def read_codes(
    source: etree._Element | None, target: etree._Element | None, exported: str
) -> tuple[str, str, tuple[str, ...]]:
    """Both as coded text, and the formatting that was left out of the target.

    Tools renumber codes, so those of the source are matched to `exported` by order.
    """
    source_parts, target_parts = ([] if each is None else list(_parts(each, {})) for each in (source, target))
    codes = [part for part in source_parts if isinstance(part, _Code)]
    markers = [marker[0] for marker in MARKER.finditer(exported)]
    known = (
        {(code.shape, code.id): marker for code, marker in zip(codes, markers, strict=True)}
        if len(codes) == len(markers)
        else {}
    )

    def marker_of(code: _Code) -> str:
        return known.get((code.shape, code.id)) or _marker(code)

    source_text = "".join(part if isinstance(part, str) else marker_of(part) for part in source_parts)
    return source_text, *_target(target_parts, marker_of, set(markers))


def _target(
    parts: Sequence[str | _Code], marker_of: Callable[[_Code], str], markers: set[str]
) -> tuple[str, tuple[str, ...]]:
    """`markers` are the source's. Its code for italics may be reused, since some tools allow no new one."""
    spans: list[Span] = []
    added: list[_Code] = []
    used, left_out = set(), []
    for part in parts:
        if isinstance(part, str):
            spans.append(Span(part, any(code.kind in _ITALICS for code in added)))
            continue
        marker = marker_of(part)
        is_sources = marker in markers and not (marker in used and part.kind in _ITALICS)
        is_new = bool(part.kind) and not is_sources
        if part.shape == _CLOSE and (opener := next((code for code in added if code.id == part.id), None)):
            added.remove(opener)
        elif is_new and part.shape == _ATOM and part.kind in _BREAKS:
            spans.append(Span(PARAGRAPH))
        elif is_new and part.shape == _OPEN:
            added.append(part)
            if part.kind in _BREAKS:
                spans.append(Span(PARAGRAPH))
            elif part.kind not in _ITALICS:
                left_out.append(f"a code for {part.kind}")
        else:
            used.add(marker)
            spans.append(Span(marker))
    return with_italics(spans), tuple(left_out)


def _marker(code: _Code) -> str:
    """A code that the source lacks still becomes a marker, or it would pass for text."""
    marker = code.shape.format(code.id)
    return marker if MARKER.fullmatch(marker) else code.shape.format(0)


def _parts(element: etree._Element, openers: dict[str, str]) -> Iterator[str | _Code]:
    """`openers` gathers the id of each opening code by its `rid`, which may be all its partner shares."""
    yield _text(element.text)
    for child in element:
        name, code_id = etree.QName(child).localname, child.get("id", "")
        if name in _SHAPES:
            if _SHAPES[name] != _ATOM:
                code_id = openers.setdefault(child.get("rid", code_id), code_id)
            yield _Code(_SHAPES[name], code_id, _kind(child))
        elif name != "mrk":
            yield _Code(_OPEN, code_id, _kind(child) if name == "g" else name)
            yield from _parts(child, openers)
            yield _Code(_CLOSE, code_id)
        elif not child.get("mtype", "").endswith("deleted"):  # A sentence, or a tracked change.
            yield from _parts(child, openers)
        yield _text(child.tail)


def _text(text: str | None) -> str:
    """A lone line break between two elements is the file's layout, so it is read as an indented one is."""
    return "\n " if text == "\n" else text or ""


def _kind(code: etree._Element) -> str:
    """From its `ctype`; or the tag that it holds, as in `<bpt>&lt;i></bpt>`; or an id such as `bold`."""
    tag = None if etree.QName(code).localname == "g" else _NATIVE_TAG.match(code.text or "")
    name = code.get("id", "")
    kind = code.get("ctype") or (tag[1] if tag else name if name.isalpha() else "")
    return kind.lower().removeprefix("x-").removeprefix("html-")
