"""The second reader at work: on a run's replies, and on a finished book from any tool."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from glossary.text.languages import language_of
from translate.engine.events import Listener
from translate.engine.run import Control
from translate.errors import InputError
from translate.languages import Language, find_language
from translate.meaning.doubt import Kind
from translate.pipeline.options import StrPath
from translate.pipeline.reporting import read_parallel

if TYPE_CHECKING:
    from translate.meaning.reader import SecondReader


@dataclass(frozen=True)
class DoubtedRow:
    """A translation that does not seem to say what its source says."""

    id: str
    kind: Kind
    sentence: str
    """The source's that is missing, the translation's that is added, or the first of a stray."""
    score: float
    source: str
    translation: str


def second_reader(source: Language, target: Language, control: Control) -> "SecondReader | None":
    """With its model loaded, so that a run that cannot have it has paid for nothing."""
    from translate.meaning.reader import SecondReader  # It brings numpy, which most runs do without.

    reader = SecondReader(source, target)
    if reader.unknown:
        control.warn(reader.unknown)
        return None
    reader.load()
    return reader


def report_meaning(
    book: StrPath,
    translated: StrPath | None = None,
    *,
    language: str | None = None,
    listener: Listener = Listener(),
) -> list[DoubtedRow] | None:
    """The strays, omissions and additions of whatever `report_book` reads, worst first.

    None, with a notice, if the second reader does not know one of the languages.
    """
    text = read_parallel(book, translated, language)
    rows, control = text.rows, Control.telling(listener)
    if not rows:
        return []
    source = _language([row.source for row in rows], text.source_tag, "source")
    target = _language([row.target for row in rows], text.target_tag, "translation")
    if not (reader := second_reader(source, target, control)):
        return None
    control.notify(f"The second reader is reading {len(rows):,} rows. A novel takes some minutes.")
    doubts = reader.doubts([(row.source, row.target) for row in rows])
    doubts.sort(key=lambda doubt: (doubt.kind != "stray", -doubt.score))
    return [
        DoubtedRow(row.id, doubt.kind, doubt.sentence, doubt.score, row.source, row.target)
        for doubt, row in ((doubt, rows[doubt.index]) for doubt in doubts)
    ]


def _language(texts: Sequence[str], tag: str, side: str) -> Language:
    if not (found := tag or language_of(texts)):
        raise InputError(
            f"The {side} has too few words to tell its language, so its meaning cannot be checked."
        )
    return find_language(found)
