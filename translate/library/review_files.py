"""A translator's review: out of the store, and back into it."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from translate.errors import InputError
from translate.pipeline.books import OpenBook
from translate.pipeline.editions import rebuild
from translate.pipeline.reporting import check_store
from translate.review import Refusal, Segment, read_review, write_review
from translate.store import Store


@dataclass(frozen=True, kw_only=True)
class Imported:
    edited: list[str]
    """The keys of the units that took an edit."""
    unchanged: int
    refused: list[Refusal]
    left_out: list[Refusal]
    """Formatting that could not be taken, in rows that were not refused."""
    outputs: tuple[Path, ...]


def export_review(store: Store, path: Path, *, force: bool) -> int:
    """With breaks and flaws as notes."""
    notes: defaultdict[str, list[str]] = defaultdict(list)
    for name in check_store(store).names:
        for each in name.breaks:
            notes[each.id].append(f"{name.source} is {name.rendering} elsewhere, and {each.found} here.")
    segments, (source, target) = _segments(store, notes), store.languages()
    if not force and _holds_edits(path, segments, target.tag):
        raise InputError(
            f"{path} holds edits that were never imported. Import it first, or overwrite it with `force`."
        )
    write_review(path, segments, source.tag, target.tag)
    return len(segments)


def import_review(book: OpenBook, path: Path) -> Imported:
    current = {segment.key: segment for segment in _segments(book.store, {})}
    review = read_review(path, current, book.target.tag)
    book.store.units.edit(review.edits)
    return Imported(
        edited=list(review.edits),
        unchanged=review.unchanged,
        refused=review.refused,
        left_out=review.left_out,
        outputs=rebuild(book),
    )


def _holds_edits(path: Path, segments: list[Segment], language: str) -> bool:
    try:
        return bool(read_review(path, {segment.key: segment for segment in segments}, language).edits)
    except InputError:
        return False


def _segments(store: Store, notes: dict[str, list[str]]) -> list[Segment]:
    return [
        Segment(
            unit.key,
            unit.member,
            unit.source,
            unit.target or "",
            unit.markers,
            notes=(*notes.get(unit.key, ()), *([f"Check this: {unit.flaw}."] if unit.flaw else ())),
            edited=unit.origin == "edited",
        )
        for unit in store.units.in_book()
    ]
