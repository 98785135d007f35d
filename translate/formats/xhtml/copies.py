"""The markup of a translation that stands beside its source.

It repeats no id, picture or note mark, and nothing that might be invalid a second time.
"""

from collections.abc import Container
from copy import deepcopy

from lxml import etree

from translate.formats.xhtml.inline import Close, Item, Kept, Open, Role
from translate.formats.xhtml.markup import (
    EMBEDDED,
    RUBY_NOTES,
    SVG,
    UNSEEN,
    Element,
    name_of,
    names,
    namespace_of,
    new_element,
)

_ALWAYS_VALID = names("a abbr b br cite code em i kbd q samp small span strong sub sup var")
_NEVER_COPIED = EMBEDDED | UNSEEN | RUBY_NOTES
_LOOKS = {
    "u": "text-decoration: underline",
    "s": "text-decoration: line-through",
    "dfn": "font-style: italic",
}


def copy_items(items: list[Item], dead_links: Container[str]) -> list[Item]:
    copies: list[Item] = []
    opened: list[Element] = []
    for item in items:
        if isinstance(item, str):
            copies.append(item)
        elif isinstance(item, Kept):
            if item.role in (Role.WORD, Role.BREAK):
                copies += _copy_whole(item.node, dead_links)
        elif namespace_of(item.element) == SVG:
            continue  # A second tspan would be drawn on top of the first.
        elif isinstance(item, Open):
            opened.append(_shell(item.element, dead_links))
            copies.append(Open(opened[-1]))
        elif copies[-1] == Open(opened[-1]):
            del copies[-1], opened[-1]
        else:
            copies.append(Close(opened.pop()))
    return copies


def looks_of(element: Element) -> dict[str, str]:
    return {name: value for name in ("class", "style") if (value := element.get(name))}


def _shell(element: Element, dead_links: Container[str]) -> Element:
    name, attributes = name_of(element), looks_of(element)
    href = element.get("href")
    if name == "a" and href and href not in dead_links:
        attributes["href"] = href
    elif name == "a" or name not in _ALWAYS_VALID:
        if name in _LOOKS:
            attributes.setdefault("style", _LOOKS[name])
        name = "span"
    return new_element(element, name, attributes)


def _copy_whole(node: Element | str, dead_links: Container[str]) -> list[Item]:
    if isinstance(node, str):
        return [node]
    if name_of(node) in _NEVER_COPIED:
        return []
    if name_of(node) == "math":
        formula = deepcopy(node)
        etree.strip_attributes(formula, "id", "xref")
        return [Kept(formula, Role.WORD)]
    shell = _shell(node, dead_links)
    inside = [item for child in node for item in (*_copy_whole(child, dead_links), child.tail or "")]
    return [Open(shell), node.text or "", *inside, Close(shell)]
