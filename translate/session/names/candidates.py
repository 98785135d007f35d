"""What may be a name in this book, and where each stands."""

from collections.abc import Iterable, Iterator, Sequence

from glossary.discovery import Candidate
from glossary.matching import Matcher
from translate.markers import plain


class Candidates:
    def __init__(self, found: Sequence[Candidate] = (), language: str = "") -> None:
        self._by_source = {candidate.source: candidate for candidate in found}
        self._matcher = Matcher(self._by_source, language)
        self._held: dict[str, tuple[str, ...]] = {}

    def __iter__(self) -> Iterator[Candidate]:
        """The forms of one name stand together, and the most mentioned come first."""
        return iter(self._by_source.values())

    def __getitem__(self, name: str) -> Candidate:
        """A name that was not found in the source is a candidate of which nothing is known."""
        return self._by_source.get(name) or Candidate(name, 0)

    def held_by(self, texts: Iterable[str]) -> list[str]:
        """The candidates in these coded texts."""
        names: dict[str, None] = {}
        for text in texts:
            if text not in self._held:
                self._held[text] = tuple(self._matcher.find(plain(text)))
            names.update(dict.fromkeys(self._held[text]))
        return list(names)

    def with_reading(self, name: str) -> str:
        return f"{name} ({reading})" if (reading := self[name].reading) else name
