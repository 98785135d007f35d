"""Labels that repeat a heading, as the contents do. They take its translation and are never sent."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from translate.formats.xhtml.inline import Coded
from translate.markers import MARKER, without_added

_LONGEST_HEADING = 400
_NUMBER = re.compile(r"[\W\d]*\s")


@dataclass(frozen=True, slots=True)
class PlainText:
    """Enough of a passage to spell it, or its translation, as plain text."""

    key: str
    source: str
    atoms: dict[int, str]

    def spell(self, coded_text: str) -> str:
        text = MARKER.sub(
            lambda marker: self.atoms.get(int(marker["atom"] or 0), ""), without_added(coded_text)
        )
        return " ".join(text.split())

    @property
    def text(self) -> str:
        return self.spell(self.source)


@dataclass(frozen=True, slots=True)
class RepeatedHeading:
    headings: tuple[PlainText, ...]
    number: str = ""
    """What the label puts before the heading, as in "12. Loomings"."""

    def is_translated(self, translations: Mapping[str, str]) -> bool:
        return all(translations.get(heading.key) for heading in self.headings)

    def translation(self, label: Coded, translations: Mapping[str, str]) -> str | None:
        """Coded text for the label, once all of its headings are translated."""
        if not self.is_translated(translations):
            return None
        text = self.number + " ".join(heading.spell(translations[heading.key]) for heading in self.headings)
        return _with_markers(text, label)


class Headings:
    """The short passages of a book, found by their letters and digits."""

    def __init__(self) -> None:
        self._found: dict[tuple[str | None, str], tuple[PlainText, ...]] = {}

    def add(self, member: str | None, *texts: PlainText) -> None:
        """Labels that link to `member` (with None, any label) may repeat these passages, joined as one."""
        if sum(len(plain.source) for plain in texts) <= _LONGEST_HEADING:
            self._found.setdefault((member, _fold("".join(plain.text for plain in texts))), texts)

    def repeated_by(self, text: str, target: str) -> RepeatedHeading | None:
        numbered = _NUMBER.match(text)
        for number in ("", numbered[0]) if numbered else ("",):
            folded = _fold(text.removeprefix(number))
            if headings := self._found.get((target, folded)) or self._found.get((None, folded)):
                return RepeatedHeading(headings, number)
        return None


def _fold(text: str) -> str:
    """The text without case, spaces and the punctuation that contents add or drop. C++ is not C#."""
    return re.sub(r"[\s.,:;·'‘’\"“”‐–—―。、：・-]+", "", text.casefold())


def _with_markers(text: str, label: Coded) -> str:
    """Put the label's own atoms, such as code, back where their text stands."""
    waiting = {number: atom for number, spoken in label.atoms.items() if (atom := " ".join(spoken.split()))}
    if not waiting:
        return text

    def marker(found: re.Match[str]) -> str:
        number = next((number for number, atom in waiting.items() if atom == found[0]), 0)
        return f"<{number}/>" if waiting.pop(number, None) else found[0]

    return re.sub("|".join(map(re.escape, sorted(waiting.values(), key=len, reverse=True))), marker, text)
