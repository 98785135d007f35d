"""The main job: translate a book, or a series of them."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from glossary.table import Entry
from translate.errors import InputError
from translate.formats import Document, Selection, choose_members, read, source_language
from translate.languages import Language, find_language
from translate.pipeline.engine import Engine, Recorder, make_names, open_engine
from translate.pipeline.glossaries import apply_glossary, load_glossary
from translate.pipeline.last_run import remember_run
from translate.pipeline.options import Listener, Options, Output, Result, StrPath
from translate.pipeline.project import Project, check_outputs, open_store
from translate.pipeline.reporting import check_store
from translate.routes.model import Model
from translate.routes.options import RouteOptions
from translate.session.scheduler import translate_units
from translate.session.session import Past, is_reusable
from translate.store import StoredUnit, store_path
from translate.unit import Unit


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
    target = find_language(language)
    glossary = load_glossary(options.glossary, target.tag, listener)
    documents = [read_chosen(book, options) for book in books]
    asked = [units_asked(book, options) for book in documents]
    sources = [source_language(book, options.source_language)[0] for book in documents]
    check_outputs(documents, target, output)
    with open_engine(model, options, listener) as engine, ExitStack() as stores:
        projects = [
            _open(book, source, target, options, stores)
            for book, source in zip(documents, sources, strict=True)
        ]
        results = []
        for project, units in zip(projects, asked, strict=True):
            _announce(project, engine)
            remember_run(project.store, model, engine.model.name, options)
            recorder = _translate(project, units, projects, engine, glossary)
            results.append(conclude(project, recorder, (project.build(output),)))
        return results


def read_chosen(book: StrPath, options: Options) -> Document:
    """`only_files` is no part of this: chapters that earlier runs translated stay in the edition."""
    return read(Path(book), Selection((), options.exclude_files, options.exclude_tags))


def units_asked(book: Document, options: Options) -> list[Unit]:
    chosen = choose_members((chapter.member for chapter in book.chapters), options.only_files)
    units = [unit for unit in book.units if not chosen or unit.member in chosen]
    if not units:
        raise InputError(f"The chosen files leave no text of {book.path} to translate.")
    return units[: options.first_units]


def conclude(project: Project, recorder: Recorder, outputs: tuple[Path, ...]) -> Result:
    flawed = {u.key: u.flaw for u in project.store.units.in_book() if u.flaw and u.key in recorder.done}
    return Result(
        book=project.book.path,
        outputs=outputs,
        progress=recorder.progress(),
        failed=recorder.failed,
        flawed=flawed,
        report=check_store(project.store),
    )


def _open(book: Document, source: Language, target: Language, options: Options, stores: ExitStack) -> Project:
    store = stores.enter_context(open_store(store_path(book.path, target), to_write=True))
    store.units.sync(book.units)
    store.remember(
        language=target.tag,
        source_language=source.tag,
        title=book.title,
        chapters={chapter.member: chapter.title for chapter in book.chapters},
        selection={"exclude_files": options.exclude_files, "exclude_tags": options.exclude_tags},
    )
    return Project(book, source, target, store)


def _announce(project: Project, engine: Engine) -> None:
    book, notify = project.book, engine.listener.on_notice
    languages = f"{project.source.name} to {project.target.name}"
    notify(f"{book.title}: {languages}, with {engine.model.name} ({engine.profile.route}).")
    for warning in book.warnings:
        notify(f"Warning: {warning}")
    if project.source.reads_as(project.target):
        notify(
            f"Warning: the book seems to be in {project.target.name} already. --source_lang corrects that."
        )
    if book.left_alone:
        notify(f"Passages left as they are: {len(book.left_alone):,}. `translate inspect` says why.")


def _translate(
    project: Project,
    asked: Sequence[Unit],
    series: Sequence[Project],
    engine: Engine,
    glossary: Sequence[Entry],
) -> Recorder:
    store, at = project.store, series.index(project)
    others = [each for each in series if each is not project]
    names = make_names(store, [each.book for each in series], project.source, project.target, engine.options)
    for entry in (entry for other in others for entry in other.store.name_table()):
        if entry.origin != "glossary" or entry.source not in names.table:
            names.propose(entry)
    apply_glossary(store, names, glossary)

    elsewhere = [unit for other in others for unit in other.store.units.translated()]
    _reuse(project, elsewhere)
    # A history that fitted one model may overflow another, whose tokenizer is not yet measured.
    store.windows.close_all(but_those_of=engine.model.name)
    stored = store.units.in_book()
    targets = {unit.key: unit.target for unit in stored if unit.target is not None}
    past = Past(
        targets=targets,
        failed={unit.key for unit in stored if unit.status == "failed"},
        drafts=store.units.drafts(),
        open_windows=store.windows.open(),
        summaries=store.windows.summaries(),
        first_summary=_last_summary(series[at - 1]) if at else "",
    )
    recorder = Recorder(project, engine, asked, {unit.key for unit in asked if unit.key in targets})
    if recorder.done:
        engine.listener.on_notice(
            f"Units already translated: {len(recorder.done):,}. `translate redo` would do them again."
        )
    session = engine.session(project, names, past, recorder, hands_on=project is not series[-1])
    session.remember((unit.key, unit.source, unit.target or "") for unit in elsewhere)
    translate_units(session, [unit for unit in asked if unit.key not in targets], engine.options.lanes)
    return recorder


def _reuse(project: Project, elsewhere: Sequence[StoredUnit]) -> None:
    """Pay for no text twice: not when it repeats, nor when a new edition moves it to another file."""
    here = {unit.key for unit in project.book.units}
    own = project.store.units.translated()
    done = {unit.key for unit in own}
    moved = {unit.source: unit for unit in [*elsewhere, *own] if unit.key not in here or unit.key not in done}
    repeated = {unit.source: unit for unit in reversed(own)}
    donors = {
        unit.key: donor
        for unit in project.book.units
        if unit.key not in done
        and (donor := moved.get(unit.source) or (repeated.get(unit.source) if is_reusable(unit) else None))
    }
    project.store.units.reuse(donors)


def _last_summary(project: Project) -> str:
    summaries = project.store.windows.summaries()
    return next((summaries[unit.key] for unit in reversed(project.book.units) if unit.key in summaries), "")
