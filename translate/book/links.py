"""Finding a book's broken links, so that a bilingual edition does not repeat them."""

import re

from lxml import etree

from translate.book.archive import is_remote, resolve
from translate.book.markup import Element
from translate.book.package import Document

_IDS = etree.XPath("//@id", smart_strings=False)
_MALFORMED = re.compile(r'[\s\\<>"{}|^`]|%(?![0-9A-Fa-f]{2})|#.*#|^file:|^https?:(?!//\w)')


class Links:
    def __init__(self) -> None:
        self._ids: dict[str, set[str]] = {}
        self._hrefs: dict[str, set[str]] = {}

    def add(self, document: Document, root: Element) -> None:
        if document.in_spine:
            self._ids[document.member] = {"", *_IDS(root)}
        self._hrefs[document.member] = {link.get("href", "") for link in root.iter("{*}a")}

    def dead(self) -> dict[str, set[str]]:
        return {
            member: {href for href in hrefs if not self._works(member, href)}
            for member, hrefs in self._hrefs.items()
        }

    def _works(self, member: str, href: str) -> bool:
        if _MALFORMED.search(href):
            return False
        name, fragment = resolve(member, href)
        return is_remote(href) or fragment in self._ids.get(name, ())
