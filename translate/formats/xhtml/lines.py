"""Finding the `<br/>`s that end a paragraph, in pages that have no other kind."""

import re

from translate.formats.xhtml.markup import HEADINGS, Element, name_of, names, text_of

LONG_TEXT = 1000

_HOLDS_PARAGRAPHS = names("article blockquote body div main section td")
_SENTENCE_END = re.compile(r"[.!?…。！？؟।」』】”»][\s\"'’)）]*$")


def paragraph_breaks(element: Element) -> set[Element]:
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
            or (is_prose and _SENTENCE_END.search(pending))
        ):
            breaks.add(child)
            pending = ""
        pending += child.tail or ""
    return breaks


def _is_doubled(line_break: Element) -> bool:
    following = line_break.getnext()
    return following is not None and name_of(following) == "br" and not (line_break.tail or "").strip()
