"""A member's bytes to a tree, and back."""

import re
from html.entities import name2codepoint
from typing import Any

from lxml import etree

from translate.errors import BookError
from translate.formats import limits
from translate.formats.xhtml.markup import VOID, XHTML, Element, name_of
from translate.formats.xhtml.repair import TooDeep, repair

_ENTITIES = "".join(
    f'<!ENTITY {name} "&#{code};">' for name, code in name2codepoint.items() if chr(code) not in '<>&"'
)
_EMPTY = etree.XPath("//x:*[not(node())]", namespaces={"x": XHTML})
_CHARSET = re.compile(r"(?<=charset=)[\w-]+", re.IGNORECASE)


class _HtmlEntities(etree.Resolver):
    """Answers for every DTD, so that `&nbsp;` is known and nothing outside the book is ever loaded."""

    def resolve(self, system_url: str | None, public_id: str | None, context: Any, /) -> Any:
        return self.resolve_string(_ENTITIES, context)


def parse(member: str, data: bytes) -> Element:
    """The root of a member, which need not be well formed."""
    _check_tags(member, data.count(b"<"))
    try:
        return _parse_strictly(data)
    except etree.XMLSyntaxError:
        return _parse_loosely(member, data)


def parse_xml(member: str, data: bytes) -> Element:
    """The root of a member that a program wrote, and that must be well formed."""
    _check_tags(member, data.count(b"<"))
    try:
        return _parse_strictly(data)
    except etree.XMLSyntaxError as error:
        raise BookError(f"{member} cannot be read as XML: {error.msg}.") from error


def serialize(root: Element) -> bytes:
    """Well-formed UTF-8."""
    tree = root.getroottree()
    doctype = tree.docinfo.doctype
    # Under an XHTML 1.0 doctype libxml2 would add metas and ids of its own.
    tree.docinfo.clear()
    for element in _EMPTY(root):
        if name_of(element) not in VOID:
            element.text = ""  # Some readers parse pages as HTML, where <script/> never closes.
    for meta in root.iterfind("{*}head/{*}meta"):
        if "charset" in meta.attrib:
            meta.set("charset", "utf-8")
        elif meta.get("http-equiv", "").lower() == "content-type":
            meta.set("content", _CHARSET.sub("utf-8", meta.get("content", "")))
    return etree.tostring(tree, encoding="UTF-8", xml_declaration=True, doctype=doctype or None)


def _parse_strictly(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities="internal", load_dtd=True, strip_cdata=False, collect_ids=False)
    parser.resolvers.add(_HtmlEntities())
    return etree.fromstring(data, parser)


def _parse_loosely(member: str, data: bytes) -> Element:
    from charset_normalizer import from_bytes

    text = from_bytes(data).best()
    if text is None:
        raise BookError(f"{member} is not text: the book is damaged, or protected by DRM.")
    return parse_html(member, str(text))


def _check_tags(member: str, count: int) -> None:
    if count > limits.PAGE_TAGS:
        raise BookError(f"{member} has more than the limit of {limits.PAGE_TAGS:,} tags.")


def parse_html(member: str, text: str, scripts_are_raw: bool = False) -> Element:
    _check_tags(member, text.count("<"))
    try:
        return _parse_strictly(repair(text, scripts_are_raw).encode())
    except TooDeep:
        raise BookError(f"{member} nests elements deeper than the limit of {limits.NESTING}.") from None
    except etree.XMLSyntaxError as error:
        raise BookError(f"{member} cannot be read as XML: {error.msg}.") from error
