"""The main job: translate a book, or a series of them."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from glossary.discovery import advice_for
from glossary.table import Entry
from glossary.text.languages import unload_identifier
from translate.engine.events import Listener
from translate.engine.run import Control, Run, run_to_the_end
from translate.formats import Document, Selection, books_in, source_language
from translate.languages import find_language
from translate.pipeline.books import OpenBook, open_to_translate, read_source
from translate.pipeline.editions import build, check_outputs
from translate.pipeline.glossaries import approve, load_glossary
from translate.pipeline.last_run import remember_run
from translate.pipeline.options import Options, Output, StrPath
from translate.pipeline.outlook import outlook_of
from translate.pipeline.results import Result, conclude
from translate.pipeline.runner import (
    Recorder,
    Runner,
    find_candidates,
    keep_names,
    open_runner,
    remember_candidates,
)
from translate.routes.model import Model
from translate.routes.options import RouteOptions
from translate.session.scheduler import stages
from translate.session.session import Past, is_reusable
from translate.session.tasks import Task
from translate.store import StoredUnit
from translate.store.facts import Instructions
from translate.unit import Unit


def start_translation(
    books: StrPath | Sequence[StrPath],
    language: str,
    model: Model | RouteOptions = RouteOptions(),
    *,
    options: Options = Options(),
    output: Output = Output(),
    listener: Listener = Listener(),
) -> Run[list[Result]]:
    """Start on a book or a series, and return at once. Every error comes from the run's `wait`."""
    return Run(_job(as_paths(books), language, model, options, output), listener)


def translate_book(
    book: StrPath,
    language: str,
    model: Model | RouteOptions = RouteOptions(),
    *,
    options: Options = Options(),
    output: Output = Output(),
    listener: Listener = Listener(),
) -> Result:
    """Translate what the book's store still lacks, and write the edition.

    A unit that cannot be translated stays in the source language and is listed in `Result.failed`.
    """
    return translate_series([book], language, model, options=options, output=output, listener=listener)[0]


def translate_series(
    books: Sequence[StrPath],
    language: str,
    model: Model | RouteOptions = RouteOptions(),
    *,
    options: Options = Options(),
    output: Output = Output(),
    listener: Listener = Listener(),
) -> list[Result]:
    """Translate books in order, with one name table. Each takes up the last handoff of the one before."""
    return run_to_the_end(_job(books, language, model, options, output), listener)


def as_paths(books: StrPath | Sequence[StrPath]) -> list[Path]:
    return (
        [*map(Path, books)] if isinstance(books, Sequence) and not isinstance(books, str) else [Path(books)]
    )


def selection_of(options: Options) -> Selection:
    """`only_files` is no part of it: chapters that earlier runs translated stay in the edition."""
    return Selection(
        (), tuple(options.exclude_files), tuple(options.exclude_tags), options.code, options.encoding
    )


def units_asked(document: Document, options: Options) -> list[Unit]:
    units = document.sample() if options.sample else document.units_in(options.only_files, options.chapters)
    return units[: options.first_units]


def _job(
    books: Sequence[StrPath], language: str, model: Model | RouteOptions, options: Options, output: Output
) -> Callable[[Control], list[Result]]:
    return partial(_translate_series, [*map(Path, books)], language, model, options, output)


def _translate_series(
    paths: Sequence[Path],
    language: str,
    model: Model | RouteOptions,
    options: Options,
    output: Output,
    control: Control,
) -> list[Result]:
    target = find_language(language)
    files = [read_source(path, selection_of(options), target) for each in paths for path in books_in(each)]
    asked = [units_asked(file.document, options) for file in files]
    sources = [source_language(file.document, options.source_language) for file in files]
    glossary = load_glossary(options.glossary, sources[0][0].tag if sources else "", target.tag, control.warn)
    check_outputs([file.document for file in files], target, output)
    control.check()
    with open_runner(model, options, control) as runner, ExitStack() as stores:
        series = [
            stores.enter_context(open_to_translate(file, source, target, control))
            for file, (source, _) in zip(files, sources, strict=True)
        ]
        results = []
        for book, units, (_, doubts) in zip(series, asked, sources, strict=True):
            control.check()
            _introduce(book, runner)
            remember_run(book.store, model, runner.model.name, options)
            recorder = _translate(book, units, series, runner, glossary, doubts)
            results.append(conclude(recorder, (build(book, output),)))
        return results


def announce(book: OpenBook, runner: Runner, doubts: Sequence[str]) -> None:
    _introduce(book, runner)
    _caution(book, runner, doubts)


def _introduce(book: OpenBook, runner: Runner) -> None:
    languages, model = f"{book.source.name} to {book.target.name}", runner.model.name
    form = f", in the {runner.prompt_format.name} prompt format" if runner.prompt_format else ""
    runner.control.notify(f"{book.document.title}: {languages}, with {model} ({runner.profile.route}){form}.")


def _caution(book: OpenBook, runner: Runner, doubts: Sequence[str]) -> None:
    document, control = book.document, runner.control
    for warning in [*document.warnings, *doubts]:
        control.warn(warning)
    if book.source.reads_as(book.target):
        control.warn(f"the book seems to be in {book.target.name} already. `source_language` corrects that.")
    if runner.options.learns_names and (advice := advice_for(book.source.tag)):
        control.notify(advice)
    if document.left_alone:
        control.notify(
            f"Passages left as they are: {len(document.left_alone):,}, {document.share_left_alone:.1%} of "
            "the text. `translate inspect` says why."
        )


def _translate(
    book: OpenBook,
    asked: Sequence[Unit],
    series: Sequence[OpenBook],
    runner: Runner,
    glossary: Sequence[Entry],
    doubts: Sequence[str],
) -> Recorder:
    store, others = book.store, [each for each in series if each is not book]
    approve(store, glossary)
    candidates = find_candidates([each.document for each in series], book.source, runner.options)
    names = keep_names(book, candidates, runner.options)
    if not others:
        remember_candidates(store, candidates)
    for entry in (entry for other in others for entry in other.store.name_table()):
        if entry.standing != "approved" or entry.source not in names.table:
            names.propose(entry)
    _inherit_instructions(book, others)
    elsewhere = [unit for other in others for unit in other.store.units.translated()]
    store.units.reuse(donors_for(book.document.units, store.units.translated(), elsewhere))
    # A history that fitted one model may overflow another, whose tokenizer is not yet measured.
    store.windows.close_all(but_those_of=runner.model.name)
    past = _past(book, series)
    done = {unit.key for unit in asked if unit.key in past.targets}
    lacking = [unit for unit in asked if unit.key not in done]
    session = runner.session(book, Task(), names, past)
    if lacking:
        runner.control.emit(outlook_of(book, runner, session, lacking))
    if done:
        runner.control.notify(
            f"Units already translated: {len(done):,}. `translate redo` would do them again."
        )
    _caution(book, runner, doubts)
    session.hands_on = book is not series[-1]
    session.remember((unit.key, unit.source, unit.target or "") for unit in elsewhere)
    recorder = Recorder(book, runner, session, asked, done)
    runner.drive(recorder, stages(session, lacking, runner.options.lanes))
    # Writing the book and checking its names are about to need the memory.
    del recorder.session
    unload_identifier()
    return recorder


def _past(book: OpenBook, series: Sequence[OpenBook]) -> Past:
    store, at = book.store, series.index(book)
    stored = store.units.in_book()
    return Past(
        targets={unit.key: unit.target for unit in stored if unit.target is not None},
        failed={unit.key for unit in stored if unit.status == "failed"},
        drafts=store.units.drafts(),
        open_windows=store.windows.open(),
        summaries=store.windows.summaries(),
        first_summary=_last_summary(series[at - 1]) if at else "",
    )


def _inherit_instructions(book: OpenBook, others: Sequence[OpenBook]) -> None:
    """A book that joins a series is translated as the others were."""
    inherited = next(filter(None, (other.store.facts.get(Instructions) for other in others)), None)
    if inherited and not book.store.facts.get(Instructions):
        book.store.facts.put(inherited)


def donors_for(
    units: Sequence[Unit], own: Sequence[StoredUnit], elsewhere: Sequence[StoredUnit] = ()
) -> dict[str, StoredUnit]:
    """Pay for no text twice: not when it repeats, nor when a new edition moves it to another file."""
    here = {unit.key for unit in units}
    done = {unit.key for unit in own}
    moved = {unit.source: unit for unit in [*elsewhere, *own] if unit.key not in here or unit.key not in done}
    repeated = {unit.source: unit for unit in reversed(own)}
    return {
        unit.key: donor
        for unit in units
        if unit.key not in done
        and (donor := moved.get(unit.source) or (repeated.get(unit.source) if is_reusable(unit) else None))
    }


def _last_summary(book: OpenBook) -> str:
    summaries = book.store.windows.summaries()
    return next((summaries[unit.key] for unit in reversed(book.document.units) if unit.key in summaries), "")
