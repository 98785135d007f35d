"""Saying what language a translated element is in, and which way it runs."""

from lxml import etree

from translate.formats.layout import Side
from translate.formats.markup import XHTML, XML_LANG, Element, is_page_markup, namespace_of, text_of

_SSML = "http://www.w3.org/2001/10/synthesis"
_DESCRIBED = etree.XPath("//*[@lang or @xml:lang or @dir or @ssml:ph]", namespaces={"ssml": _SSML})


def set_language(element: Element, tag: str, epub3: bool) -> None:
    element.set(XML_LANG, tag)
    # XHTML 1.1 has no `lang`.
    if "lang" in element.attrib or (epub3 and namespace_of(element) == XHTML):
        element.set("lang", tag)


def set_side(element: Element, side: Side, always: bool = False) -> None:
    """Make its text run this way. Unless `always`, an element that inherits as much is not changed."""
    if is_page_markup(element) and (always or side_at(element) != side):
        element.set("dir", side)


def side_at(element: Element) -> str:
    return next(filter(None, (outer.get("dir") for outer in (element, *element.iterancestors()))), "ltr")


def described_text(root: Element) -> dict[Element, str]:
    """The text of each element whose attributes describe that text's language, direction or sound."""
    return {element: text_of(element) for element in _DESCRIBED(root)}


def redescribe(before: dict[Element, str], tag: str, side: Side) -> None:
    """Correct those attributes wherever the text has changed. A Latin motto that was kept stays Latin."""
    for element, text in before.items():
        if text_of(element).split() == text.split():
            continue
        element.attrib.pop(f"{{{_SSML}}}ph", "")
        for attribute, value in (("lang", tag), (XML_LANG, tag), ("dir", side)):
            if attribute in element.attrib:
                element.set(attribute, value)
