"""Finding a book's broken links, so that a bilingual edition does not repeat them."""

import re

from translate.formats.archive import is_remote, resolve
from translate.formats.survey import Survey

_MALFORMED = re.compile(r'[\s\\<>"{}|^`]|%(?![0-9A-Fa-f]{2})|#.*#|^file:|^https?:(?!//\w)')


def dead_links(surveys: list[Survey]) -> dict[str, set[str]]:
    """By member, the hrefs that are malformed or lead to no place in the spine."""
    places = {found.document.member: {"", *found.ids} for found in surveys if found.document.in_spine}

    def works(member: str, href: str) -> bool:
        name, fragment = resolve(member, href)
        return not _MALFORMED.search(href) and (is_remote(href) or fragment in places.get(name, ()))

    return {
        found.document.member: {href for href in found.hrefs if not works(found.document.member, href)}
        for found in surveys
    }
