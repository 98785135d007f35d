"""Spans that mean nothing, such as one around each sentence. Each would cost two markers."""

import re
from collections.abc import Container

from translate.formats.xhtml.inline import Close, Item, Open, anchor_for
from translate.formats.xhtml.markup import XML_LANG, Element, name_of

_ADDED_BY_READERS = "koboSpan"
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAYS_OUT = re.compile(r"\b(?:display|float|position|content)\s*:")
_ANY_SPAN = re.compile(r"(?<![\w.#-])span(?![\w.#-])")


def selectors_of_note(css: str) -> set[str]:
    """What makes a span matter in this stylesheet: `span`, any `#id`, and a `.class` that sets it apart."""
    found = set()
    for rule in _COMMENT.sub("", css).split("}"):
        selectors, _, declarations = rule.rpartition("{")
        found |= {*_ANY_SPAN.findall(selectors), *re.findall(r"#[\w-]+", selectors)}
        if _LAYS_OUT.search(declarations):
            found |= set(re.findall(r"\.[\w-]+", selectors))
    return found


def drop_spans(items: list[Item], selectors: Container[str]) -> list[Item]:
    """Drop bare spans, and merge neighbours that look alike. Their ids go to the start."""
    given, items = items, [item for item in items if item]
    dropped = {
        item.element for item in items if isinstance(item, Open) and _is_bare(item.element, selectors)
    } - _parting_words(items)
    kept: list[Item] = []
    merged: dict[Element, Element] = {}
    for item in items:
        if isinstance(item, Open | Close) and item.element in dropped:
            continue
        gap = int(bool(kept) and isinstance(kept[-1], str) and kept[-1].isspace())
        before = kept[-1 - gap] if len(kept) > gap else None
        if isinstance(item, Open) and isinstance(before, Close) and _are_alike(before, item, selectors):
            merged[item.element] = before.element
            del kept[-1 - gap]
        else:
            kept.append(Close(merged.get(item.element, item.element)) if isinstance(item, Close) else item)
    dropped |= merged.keys()
    gone = [item.element for item in items if isinstance(item, Open) and item.element in dropped]
    return [*(anchor for element in gone for anchor in anchor_for(element)), *kept] if gone else given


def _parting_words(items: list[Item]) -> set[Element]:
    """In `<span>PART I</span><span>WINTER</span>` only the spans keep two words apart."""
    found = set()
    for left, close, opening, right in zip(items, items[1:], items[2:], items[3:], strict=False):
        if isinstance(close, Close) and isinstance(opening, Open) and _are_two_words(left, right):
            found |= {close.element, opening.element}
    return found


def _are_two_words(left: Item, right: Item) -> bool:
    return isinstance(left, str) and isinstance(right, str) and left[-1].isalnum() and right[0].isupper()


def _looks(span: Element) -> dict[str, str]:
    """The attributes that a reader could notice."""
    return {
        name: value
        for name, value in span.items()
        if name != "id"
        and (name, value) != ("class", _ADDED_BY_READERS)
        and not (name in ("lang", XML_LANG) and value[:2].lower() == _language_around(span)[:2].lower())
    }


def _language_around(span: Element) -> str:
    return next(
        filter(None, (outer.get(XML_LANG) or outer.get("lang") for outer in span.iterancestors())), ""
    )


def _is_bare(element: Element, selectors: Container[str]) -> bool:
    if name_of(element) != "span" or _looks(element) or f"#{element.get('id')}" in selectors:
        return False
    return "span" not in selectors or element.get("class") == _ADDED_BY_READERS


def _are_alike(first: Close, second: Open, selectors: Container[str]) -> bool:
    spans = (first.element, second.element)
    looks = _looks(second.element)
    marks = [f".{name}" for name in looks.get("class", "").split()] + [f"#{s.get('id')}" for s in spans]
    return (
        all(name_of(span) == "span" for span in spans)
        and bool(looks)
        and looks == _looks(first.element)
        and {"class", "style", "lang", XML_LANG}.issuperset(looks)
        and not _LAYS_OUT.search(looks.get("style", ""))
        and not any(mark in selectors for mark in ["span", *marks])
    )
