"""What a book holds, before any translation."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from translate.formats import LeftAlone, read, source_language
from translate.languages import Language
from translate.pipeline.options import Options, StrPath
from translate.pipeline.translating import selection_of
from translate.tokens import count_tokens


@dataclass(frozen=True, kw_only=True)
class ChapterSize:
    member: str
    title: str
    chosen: bool
    number: int | None
    """What `Options.chapters` takes: 0 before the story starts, and None for contents and metadata."""
    units: int
    tokens: int


@dataclass(frozen=True, kw_only=True)
class Inspection:
    title: str
    language: Language | None
    """What the file declares."""
    chapters: list[ChapterSize]
    left_alone: list[LeftAlone]
    warnings: list[str]
    source_language: Language
    """What a run would take it to be in."""
    sample: list[str]
    """The keys of the units that `Options.sample` translates."""
    suffixes: tuple[str, ...]
    """What an edition's name may end in, the usual one first."""

    def to_dict(self) -> dict[str, Any]:
        tags = {"language": self.language and self.language.tag, "source_language": self.source_language.tag}
        return asdict(self) | tags


def inspect_book(book: StrPath, *, options: Options = Options()) -> Inspection:
    """The chapters with their sizes, and what these options would leave alone."""
    document = read(Path(book), replace(selection_of(options), only_files=options.only_files))
    units = Counter(unit.member for unit in document.units)
    tokens: Counter[str] = Counter()
    for unit in document.units:
        tokens[unit.member] += count_tokens(unit.source)
    return Inspection(
        title=document.title,
        language=document.language,
        chapters=[
            ChapterSize(**asdict(c), units=units[c.member], tokens=tokens[c.member])
            for c in document.chapters
        ],
        left_alone=document.left_alone,
        warnings=document.warnings,
        source_language=source_language(document, options.source_language)[0],
        sample=[unit.key for unit in document.sample()],
        suffixes=document.suffixes,
    )
