"""Coded text: one line in which `<n>…</n>` is an inline element and `<n/>` an atom.

There is no escaping. Book text that looks like the wire's syntax is lifted out as an atom, and so stays text.
"""

import re
from collections import Counter

MARKER = re.compile(r"<(?:/(?P<close>[0-9]{1,6})|(?P<atom>[0-9]{1,6})\s?/|(?P<open>[0-9]{1,6}))>")

LOOKS_LIKE_SYNTAX = re.compile(r"</?[0-9]{1,6}\s?/?>|\[handoff\]|</?think(?:ing)?>", re.IGNORECASE)

# A reviewer may add these two, any number of times. No source has so many markers that it reaches them.
ITALIC = "999001"
"""`<999001>…</999001>`, well nested with the source's own markers."""
NEW_PARAGRAPH = "999000"
"""`<999000/>`, outside every element."""


def without_added(text: str) -> str:
    """The text without a reviewer's italics, and with a space for each paragraph break."""
    return text.replace(f"<{ITALIC}>", "").replace(f"</{ITALIC}>", "").replace(f"<{NEW_PARAGRAPH}/>", " ")


def plain(text: str) -> str:
    """The words alone. An atom leaves a space, since it may be a line break."""
    if "<" not in text:
        return text
    return " ".join(MARKER.sub(lambda marker: " " if marker["atom"] else "", text).split())


def markers_in(text: str) -> Counter[str]:
    return Counter(marker[0].replace(" ", "") for marker in MARKER.finditer(text))


def open_elements(text: str) -> list[str] | None:
    """The numbers of the elements still open at the end, outermost first; None if they are ill nested."""
    stack: list[str] = []
    for marker in MARKER.finditer(text):
        if marker["open"]:
            stack.append(marker["open"])
        elif marker["close"] and (not stack or stack.pop() != marker["close"]):
            return None
    return stack


def markers_match(source: str, target: str) -> bool:
    """Whether the target has the source's markers, each once and well nested. Their order is free."""
    if "<" not in source and "<" not in target:
        return True
    return markers_in(source) == markers_in(target) and open_elements(target) == []
