"""A translator's review: out of the store, and back into it."""

from collections import defaultdict
from pathlib import Path

from translate.errors import InputError
from translate.pipeline.options import StrPath
from translate.pipeline.project import languages_of, open_project
from translate.pipeline.reporting import check_store
from translate.review import Review, Segment, read_review, write_review
from translate.store import Store, require_store


def export_review(book: StrPath, language: str | None, path: Path, *, force: bool = False) -> int:
    """Write every unit for review, with breaks and flaws as notes. Returns how many."""
    with Store(require_store(Path(book), language)) as store:
        notes: defaultdict[str, list[str]] = defaultdict(list)
        for name in check_store(store).names:
            for each in name.breaks:
                notes[each.id].append(f"{name.source} is {name.rendering} elsewhere, and {each.found} here.")
        segments = _segments(store, notes)
        source, target = languages_of(store)
    if not force and _holds_edits(path, segments, target.tag):
        raise InputError(
            f"{path} holds edits that were never imported. Import it first, or overwrite it with --force."
        )
    write_review(path, segments, source.tag, target.tag)
    return len(segments)


def import_review(book: StrPath, language: str | None, path: Path) -> tuple[Review, tuple[Path, ...]]:
    """Store a reviewer's edits and write the book again."""
    with open_project(book, language, to_write=True) as project:
        current = {segment.key: segment for segment in _segments(project.store, {})}
        review = read_review(path, current, project.target.tag)
        project.store.units.edit(review.edits)
        return review, project.rebuild()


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
