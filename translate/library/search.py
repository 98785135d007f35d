"""Finding and replacing words in coded text, as a reader sees it: a match may run across markers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from unicodedata import normalize

import regex

from translate.errors import InputError
from translate.markers import LOOKS_LIKE_SYNTAX, MARKER, plain
from translate.review.segments import one_line
from translate.session.names.renaming import Rewrite

_MOST_CHARACTERS = 500
# Chinese, Japanese and Thai have no edges of words to go by.
_SPACED_LETTER = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]"
# People type the plain one of each, and books print the others.
_ALIKE = ("'’‘", '"“”', " \xa0\u202f")


@dataclass(frozen=True)
class Search:
    text: str
    match_case: bool = False
    whole_words: bool = False

    def __post_init__(self) -> None:
        if not 0 < len(self.text) <= _MOST_CHARACTERS:
            raise InputError(f"The text to find must have 1 to {_MOST_CHARACTERS} characters.")

    def is_in(self, coded: str) -> bool:
        return bool(self._pattern.search(_bare(coded)))

    def spans(self, coded: str) -> list[tuple[int, int]]:
        """The start and end of each match in the coded text."""
        if not self.is_in(coded):
            return []
        hidden = {at for marker in MARKER.finditer(coded) for at in range(*marker.span())}
        atoms = {marker.start() for marker in MARKER.finditer(coded) if marker["atom"]}
        places = [at for at in range(len(coded)) if at not in hidden or at in atoms]
        return [(places[m.start()], places[m.end() - 1] + 1) for m in self._pattern.finditer(_bare(coded))]

    def replaced(self, coded: str, by: str) -> str:
        """Markers inside a match stay, after the new words."""
        for start, end in reversed(self.spans(coded)):
            markers = "".join(marker[0] for marker in MARKER.finditer(coded, start, end))
            coded = coded[:start] + by + markers + coded[end:]
        return one_line(coded)

    def rewrites(
        self, texts: Iterable[tuple[str, str]], by: str, keys: Collection[str] | None
    ) -> list[Rewrite]:
        if found := LOOKS_LIKE_SYNTAX.search(by):
            raise InputError(f"A translation cannot hold {found[0]}, which would be read as markup.")
        return [
            Rewrite(key, old, new)
            for key, old in texts
            if (keys is None or key in keys) and self.is_in(old) and (new := self.replaced(old, by)) != old
        ]

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        alike = {kind[0]: f"[{kind}]" for kind in _ALIKE}
        words = "".join(alike.get(letter) or regex.escape(letter) for letter in normalize("NFC", self.text))
        if self.whole_words:
            edge = f"(?!(?<={_SPACED_LETTER}){_SPACED_LETTER})"
            words = edge + words + edge
        return regex.compile(words, regex.V1 if self.match_case else regex.V1 | regex.IGNORECASE)


def is_sound(rewrite: Rewrite) -> bool:
    """Whether it leaves the unit with words, and with the markers that it had."""
    return bool(plain(rewrite.new).strip()) and MARKER.findall(rewrite.new) == MARKER.findall(rewrite.old)


def _bare(coded: str) -> str:
    """An atom leaves one character that nobody types, so that no match swallows a note mark."""
    return MARKER.sub(lambda marker: "\ufffc" * bool(marker["atom"]), coded) if "<" in coded else coded
