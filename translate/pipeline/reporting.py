"""The report on names, from a store, from EPUBs made by any tool, or from aligned pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from glossary.checker import check
from glossary.discovery import Candidate
from glossary.errors import GlossaryError
from glossary.findings import Report
from glossary.name_script import NameScript, choose_name_script
from glossary.rows import Row
from glossary.table import Entry, NameTable
from translate.engine.events import Listener
from translate.engine.run import Control
from translate.errors import InputError
from translate.files import write_file
from translate.languages import find_language
from translate.markers import plain
from translate.pipeline.glossaries import load_glossary
from translate.pipeline.options import StrPath
from translate.store import Store, StoredUnit, require_store, stores_of
from translate.store.facts import ChosenScript, FoundNames
from translate.store.paths import names_its_stores


@dataclass(frozen=True)
class ParallelText:
    rows: Sequence[Row]
    source_tag: str
    """Empty if it is not known, as is the next."""
    target_tag: str
    unaligned: int = 0


def report_book(
    book: StrPath,
    translated: StrPath | None = None,
    *,
    language: str | None = None,
    glossary: StrPath | Sequence[Entry] | None = None,
    seams: Sequence[str] = (),
    listener: Listener = Listener(),
) -> Report:
    """Check how consistently each name was rendered. No model is called.

    `book` is a book with a store, a bilingual EPUB, the source of `translated`, or a table of pairs.
    `seams` are the ids of the rows that open a window, where no store knows them.
    """
    warn = Control.telling(listener).warn
    path = Path(book)
    if _has_store(path, translated):
        # Reading a long book from the file would keep a run's writes, and so every other reader, waiting.
        with Store(require_store(path, language), "copy") as store:
            known = store.book()
            return check_store(
                store, load_glossary(glossary, known.source_language, known.language, warn), seams
            )
    text = read_parallel(path, translated, language)
    target_tag = text.target_tag if language else ""
    return _check(text, seams or None, NameTable(load_glossary(glossary, text.source_tag, target_tag, warn)))


def read_parallel(book: StrPath, translated: StrPath | None, language: str | None) -> ParallelText:
    """Each source with its translation, from any of the things that `report_book` takes."""
    path = Path(book)
    if _has_store(path, translated):
        with Store(require_store(path, language)) as store:
            return _stored(store, store.units.in_book())
    tag = find_language(language).tag if language else ""
    if translated is None and not _is_epub(path):
        return ParallelText(_read_pairs(path), "", tag)
    return _aligned(path, Path(translated) if translated else None, tag)


def write_report(report: Report, path: StrPath, title: str) -> None:
    """Write it as one HTML page, which needs no other file."""
    from glossary.render.page import report_html

    write_file(Path(path), report_html(report, title).encode(), suffixes=(".html", ".htm"))


def check_store(store: Store, glossary: Sequence[Entry] = (), seams: Sequence[str] = ()) -> Report:
    units = [unit for unit in store.units.in_book() if unit.target is not None]
    table = store.name_table()
    for entry in glossary:
        table.add(entry)
    text, chosen = _stored(store, units), store.facts.get(ChosenScript)
    script = choose_name_script(text.source_tag, text.target_tag, chosen.choice) if chosen else None
    found = store.facts.get(FoundNames)
    return _check(text, seams or _seams(units), table, script, found.candidates if found else None)


def with_inferred(table: NameTable, report: Report) -> NameTable:
    """Add the renderings that only the checker found: the last window has no handoff to give them."""
    # From two rows the checker may give a name its neighbour's rendering. The likelier owner keeps it.
    owners = {
        name.rendering: name for name in sorted(report.names, key=lambda name: name.kept) if name.rendering
    }
    for name in report.names:
        if owners.get(name.rendering) is name and name.source not in table:
            table.add(Entry(name.source, name.rendering, origin="learned"))
    return table


def _seams(units: Sequence[StoredUnit]) -> list[str]:
    """The first unit of every window but the first."""
    firsts: dict[int, str] = {}
    for unit in units:
        if unit.window is not None:
            firsts.setdefault(unit.window, unit.key)
    return list(firsts.values())[1:]


def _has_store(path: Path, translated: StrPath | None) -> bool:
    return translated is None and bool(stores_of(path)) and (_is_epub(path) or names_its_stores(path))


def _stored(store: Store, units: Iterable[StoredUnit]) -> ParallelText:
    book = store.book()
    rows = [
        Row(u.key, plain(u.source), plain(u.target), book.chapters.get(u.member) or u.member)
        for u in units
        if u.target is not None
    ]
    return ParallelText(rows, _known(book.source_language), book.language)


def _known(tag: str) -> str:
    return "" if tag == "und" else tag


def _aligned(source: Path, translated: Path | None, tag: str) -> ParallelText:
    from translate.formats.alignment import align

    aligned = align(source, translated)
    rows = [Row(pair.id, pair.source, pair.target, pair.chapter) for pair in aligned.pairs]
    source_tag, target_tag = (
        each.tag if each else "" for each in (aligned.source_language, aligned.target_language)
    )
    return ParallelText(rows, _known(source_tag), tag or target_tag, aligned.unaligned)


def _check(
    text: ParallelText,
    seams: Sequence[str] | None,
    table: NameTable,
    script: NameScript | None = None,
    candidates: Sequence[Candidate] | None = None,
) -> Report:
    if unknown := set(seams or ()) - {row.id for row in text.rows}:
        raise InputError(f"`seams` names no row: {', '.join(sorted(unknown))}.")
    report = check(
        text.rows,
        seams,
        table,
        source_language=text.source_tag,
        target_language=text.target_tag,
        name_script=script,
        candidates=candidates,
    )
    return replace(report, unaligned=text.unaligned)


def _read_pairs(path: Path) -> list[Row]:
    from glossary.tsv import read_rows

    try:
        return read_rows(path)
    except GlossaryError as error:
        raise InputError(str(error)) from error


def _is_epub(path: Path) -> bool:
    return path.suffix.lower() not in (".tsv", ".tab", ".txt", ".csv", ".xlsx")
