"""What the elements of XHTML, SVG and DTBook are to a translator, and small questions about one element."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

XHTML = "http://www.w3.org/1999/xhtml"
SVG = "http://www.w3.org/2000/svg"
DTBOOK = "http://www.daisy.org/z3986/2005/dtbook/"
EPUB = "http://www.idpf.org/2007/ops"
DC = "http://purl.org/dc/elements/1.1/"
OPF = "http://www.idpf.org/2007/opf"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def names(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


HEADINGS = names("h1 h2 h3 h4 h5 h6 hd doctitle")
TEXT_ONLY = names("title desc option textarea")
BLOCKS = (HEADINGS | TEXT_ONLY) | names(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form head header hgroup hr legend li main menu nav ol p pre section summary table tbody "
    "td text textPath tfoot th thead tr ul list line linegroup note poem prodnote sidebar"
)
# Inline elements that only style their text, and so may stand inside any other.
STYLES = names("b big cite em font i mark q s small span strike strong sub sup tt u")
INLINE = STYLES | names(
    "a abbr acronym bdi bdo button data del dfn ins label nobr output rb ruby time "
    "tspan sent w noteref annoref linenum pagenum"
)
VOID = names("area base br col embed hr img input link meta param source track wbr")
# These stand in a line as one thing. Any text inside them makes units of its own.
EMBEDDED = names(
    "area audio canvas embed iframe image img imggroup input map meter noscript object picture progress "
    "select svg switch template video"
)
RUBY_PARTS = names("ruby rb rbc")
RUBY_NOTES = names("rt rp rtc")
UNSEEN = names("#comment link meta metadata script style wbr")
NOT_PROSE = {
    "math": "formula",
    "case": "alternative markup",
    "pre": "listing",
    "code": "code",
    "kbd": "code",
    "samp": "code",
    "var": "code",
}

LETTER = re.compile(r"[^\W\d_]")


def name_of(element: Element) -> str:
    """The local name; `#comment` for a comment or a processing instruction."""
    tag = element.tag
    return _local_name(tag) if isinstance(tag, str) else "#comment"


@lru_cache(maxsize=1024)
def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


def namespace_of(element: Element) -> str | None:
    return etree.QName(element).namespace


def is_page_markup(element: Element) -> bool:
    """Whether it is XHTML or DTBook, which take `span`, `br` and `dir`."""
    return namespace_of(element) in (XHTML, DTBOOK, None)


def text_of(element: Element) -> str:
    if name_of(element) == "#comment":
        return ""
    if len(element) == 0:
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def meanings(element: Element) -> set[str]:
    """Its `epub:type` and its ARIA role, in the words that the two share."""
    words = f"{element.get(f'{{{EPUB}}}type', '')} {element.get('role', '')}".split()
    return {word.removeprefix("doc-") for word in words}


def is_marked_to_stay(element: Element) -> bool:
    return element.get("translate") == "no" or "notranslate" in element.get("class", "")


def is_left_whole(element: Element, excluded: Container[str], code_is_prose: bool = False) -> bool:
    name = name_of(element)
    return (
        name in UNSEEN
        or name.lower() in excluded
        or (name in NOT_PROSE and not code_is_prose)
        or is_marked_to_stay(element)
    )


def new_element(beside: Element, name: str, attributes: dict[str, str] | None = None) -> Element:
    """A new element in the namespace of `beside`, not yet in the tree."""
    return beside.makeelement(etree.QName(namespace_of(beside), name), attributes)
