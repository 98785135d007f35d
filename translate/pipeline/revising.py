"""Translating again: the units that break a name, or those that the user chooses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from glossary.checker import keeps
from glossary.table import Entry
from translate.errors import InputError
from translate.formats import choose_members
from translate.markers import plain
from translate.pipeline.engine import Recorder, make_names, open_engine
from translate.pipeline.glossaries import apply_glossary, load_glossary
from translate.pipeline.last_run import recall_run
from translate.pipeline.options import Listener, Options, Result, StrPath
from translate.pipeline.project import Project, open_project
from translate.pipeline.reporting import check_store, with_inferred
from translate.pipeline.translating import conclude
from translate.routes.model import Model
from translate.routes.options import RouteOptions
from translate.session.names import Names
from translate.session.records import Outcome, Step
from translate.session.scheduler import translate_units
from translate.session.session import Past
from translate.store import StoredUnit


@dataclass(frozen=True)
class Revised:
    result: Result | None
    """None if no unit had to be asked for."""
    replaced: int
    edited: list[str]
    """The units that were left alone because a reviewer had edited them."""


def fix_book(
    book: StrPath, language: str | None, model: Model | RouteOptions, options: Options, listener: Listener
) -> Revised:
    """Ask again for the units that break the table, and keep only what is better."""
    with open_project(book, language, to_write=True) as project:
        store = project.store
        names = Names(store.name_table(), [], project.source, project.target)
        apply_glossary(store, names, load_glossary(options.glossary, project.target.tag, listener))
        report = check_store(store)
        keys = {each.id for name in report.names if name.source in names.table for each in name.breaks}
        # The model must also see the names that the table lacks, or mending one could break another.
        with_inferred(names.table, report)
        rivals = {(name.source, each.id): [each.found] for name in report.names for each in name.breaks}
        old = {unit.key: unit for unit in store.units.in_book() if unit.key in keys}

        def names_kept(unit: StoredUnit, target: str | None) -> set[Entry]:
            text, tag = plain(target or ""), project.target.tag
            entries = names.table.entries_in(plain(unit.source))
            return {
                each for each in entries if keeps(each, text, rivals.get((each.source, unit.key), ()), tag)
            }

        def is_better(outcome: Outcome) -> bool:
            was = old[outcome.unit.key]
            return names_kept(was, outcome.target) > names_kept(was, was.target) and bool(
                was.flaw or not outcome.flaw
            )

        # With no history, since the lines before a unit may hold the very spelling that is being mended.
        return _revise(
            project, list(old.values()), names, model, replace(options, context="none"), listener, is_better
        )


def redo_book(
    book: StrPath,
    language: str | None,
    chapters: Sequence[str],
    keys: Sequence[str],
    model: Model | RouteOptions,
    options: Options,
    listener: Listener,
) -> Revised:
    """Translate these chapters and units again. The store keeps the earlier text."""
    if not chapters and not keys:
        raise InputError("Say what to translate again, with --chapter or --unit.")
    with open_project(book, language, to_write=True) as project:
        store, units = project.store, project.store.units.in_book()
        members = choose_members((chapter.member for chapter in project.book.chapters), chapters)
        if unknown := set(keys) - {unit.key for unit in units}:
            raise InputError(
                f"The book has no unit {min(unknown)}. An export and the report show units' keys."
            )
        names = make_names(store, [project.book], project.source, project.target, options)
        apply_glossary(store, names, load_glossary(options.glossary, project.target.tag, listener))
        chosen = [unit for unit in units if unit.member in members or unit.key in keys]
        return _revise(project, chosen, names, model, options, listener, lambda outcome: True)


def _revise(
    project: Project,
    chosen: Sequence[StoredUnit],
    names: Names,
    model: Model | RouteOptions,
    options: Options,
    listener: Listener,
    accept: Callable[[Outcome], bool],
) -> Revised:
    store = project.store
    replaced: list[Outcome] = []
    edited = [unit.key for unit in chosen if unit.origin == "edited"]
    keys = {unit.key for unit in chosen} - set(edited)
    asked = [unit for unit in project.book.units if unit.key in keys]
    if not asked:
        return Revised(None, 0, edited)

    def admit(step: Step) -> Step:
        """These windows are no part of the book's conversation, so its seams stay as they were."""
        outcomes = [each for each in step.outcomes if each.target is None or accept(each)]
        replaced.extend(each for each in outcomes if each.target is not None)
        return replace(step, window=None, drafts=(), outcomes=outcomes)

    targets = {unit.key: unit.target for unit in store.units.in_book() if unit.target is not None}
    with open_engine(*recall_run(store, model, options), listener) as engine:
        recorder = Recorder(project, engine, asked, set(), admit)
        session = engine.session(project, names, Past(targets, summaries=store.windows.summaries()), recorder)
        translate_units(session, asked, options.lanes)
    return Revised(conclude(project, recorder, project.rebuild()), len(replaced), edited)
