"""Markers as XLIFF's inline codes, and back from whichever codes a CAT tool prefers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from translate.markers import MARKER, open_elements
from translate.review.segments import one_line

_OPEN, _CLOSE, _ATOM = "<{}>", "</{}>", "<{}/>"
_SHAPES = {"bpt": _OPEN, "bx": _OPEN, "ept": _CLOSE, "ex": _CLOSE, "x": _ATOM, "ph": _ATOM, "it": _ATOM}
_TYPES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "img": "image", "br": "lb"}
_NOT_IN_A_TYPE = re.compile(r"[^\w-]")


class _Code(NamedTuple):
    shape: str
    id: str


def write_codes(element: etree._Element, text: str, markers: Sequence[str]) -> None:
    """Fill the element with the text: `g` for an inline element, `x` for an atom."""
    text = one_line(text)
    namespace = etree.QName(element).namespace
    # A stored translation may have lost half of a pair, and `g` cannot stand for half.
    nested = open_elements(text) == []
    names = {"open": "g" if nested else "bx", "close": "ex", "atom": "x"}
    at = 0
    for marker in MARKER.finditer(text):
        _append(element, text[at : marker.start()])
        at = marker.end()
        kind = marker.lastgroup or ""
        if kind == "close" and nested:
            element = next(element.iterancestors())
            continue
        code = etree.SubElement(element, etree.QName(namespace, names[kind]), id=marker[kind])
        if nested and 0 < int(marker[kind]) <= len(markers):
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
) -> tuple[str, str]:
    """Both as coded text. Tools renumber codes, so those of the source are matched to `exported` by order."""
    source_parts, target_parts = ([] if each is None else list(_parts(each, {})) for each in (source, target))
    codes = [part for part in source_parts if isinstance(part, _Code)]
    markers = [marker[0] for marker in MARKER.finditer(exported)]
    known = dict(zip(codes, markers, strict=True)) if len(codes) == len(markers) else {}
    return _coded(source_parts, known), _coded(target_parts, known)


def _coded(parts: Sequence[str | _Code], known: dict[_Code, str]) -> str:
    return "".join(part if isinstance(part, str) else known.get(part) or _marker(part) for part in parts)


def _marker(code: _Code) -> str:
    """A code that the source lacks still becomes a marker, or it would pass for text."""
    marker = code.shape.format(code.id)
    return marker if MARKER.fullmatch(marker) else code.shape.format(0)


def _parts(element: etree._Element, openers: dict[str, str]) -> Iterator[str | _Code]:
    """`openers` gathers the id of each opening code by its `rid`, which may be all its partner shares."""
    yield element.text or ""
    for child in element:
        name, code_id = etree.QName(child).localname, child.get("id", "")
        if name == "g":
            yield _Code(_OPEN, code_id)
            yield from _parts(child, openers)
            yield _Code(_CLOSE, code_id)
        elif name in _SHAPES:
            if _SHAPES[name] != _ATOM:
                code_id = openers.setdefault(child.get("rid", code_id), code_id)
            yield _Code(_SHAPES[name], code_id)
        elif not child.get("mtype", "").endswith("deleted"):  # `mrk`: a sentence, or a tracked change.
            yield from _parts(child, openers)
        yield child.tail or ""
