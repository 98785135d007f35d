"""Translating again: the units that break a name, or those that the user chooses."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from translate.engine.run import Control
from translate.errors import InputError
from translate.formats import choose_chapters, choose_members
from translate.pipeline.books import OpenBook
from translate.pipeline.editions import rebuild
from translate.pipeline.glossaries import approve, load_glossary
from translate.pipeline.last_run import recall_run
from translate.pipeline.options import Options
from translate.pipeline.reporting import check_store, with_inferred
from translate.pipeline.results import Revised, conclude
from translate.pipeline.runner import Recorder, find_names, keep_names, open_runner
from translate.routes.model import Model
from translate.routes.options import RouteOptions
from translate.session.names.candidates import Candidates
from translate.session.names.keeper import NameKeeper
from translate.session.records import Outcome
from translate.session.scheduler import stages
from translate.session.session import Past
from translate.session.tasks import Fix, Redo, Task


@dataclass(frozen=True)
class Reviser:
    book: OpenBook
    model: Model | RouteOptions
    options: Options
    control: Control

    def fix(self) -> Revised:
        """Ask again for the units that break the table, and keep only what is better."""
        book, store = self.book, self.book.store
        self._approve_glossary()
        names, report = keep_names(book, Candidates()), check_store(store)
        keys = {each.id for name in report.names if name.source in names.table for each in name.breaks}
        # The model must also see the names that the table lacks, or mending one could break another.
        with_inferred(names.table, report)
        rivals = {(name.source, each.id): [each.found] for name in report.names for each in name.breaks}
        stored = {unit.key: unit for unit in store.units.in_book() if unit.key in keys}
        old = {
            u.key: Outcome(u, stored[u.key].target, stored[u.key].flaw)
            for u in book.document.units
            if u.key in keys
        }
        # With no history, since the lines before a unit may hold the very spelling that is being mended.
        alone = replace(self, options=replace(self.options, context="none"))
        return alone._revise(keys, Fix(names.table, book.target.tag, old, rivals), names)

    def redo(self, chapters: Sequence[str], keys: Sequence[str], *, listed: bool, hint: str) -> Revised:
        """Translate these chapters and units again. The store keeps the earlier text."""
        book, document = self.book, self.book.document
        members = choose_members((chapter.member for chapter in document.chapters), chapters)
        members |= choose_chapters(document.chapters, self.options.chapters)
        if unknown := set(keys) - {unit.key for unit in document.units}:
            raise InputError(
                f"The book has no unit {min(unknown)}. An export and the report show units' keys."
            )
        self._approve_glossary()
        chosen = {*keys, *(unit.key for unit in document.units if unit.member in members)}
        flawed = [unit for unit in book.store.units.listed() if unit.key not in chosen] if listed else []
        task = Redo(hint, {unit.key: unit.flaw for unit in flawed if unit.target is not None})
        names = keep_names(book, find_names([document], book.source, self.options))
        return self._revise(chosen | {unit.key for unit in flawed}, task, names)

    def _approve_glossary(self) -> None:
        approve(
            self.book.store, load_glossary(self.options.glossary, self.book.target.tag, self.control.warn)
        )

    def _revise(self, keys: Collection[str], task: Task, names: NameKeeper) -> Revised:
        book, store = self.book, self.book.store
        stored = store.units.in_book()
        edited = [unit.key for unit in stored if unit.key in keys and unit.origin == "edited"]
        open_keys = set(keys) - set(edited)
        asked = [unit for unit in book.document.units if unit.key in open_keys]
        if not asked:
            return Revised(None, 0, edited)
        targets = {unit.key: unit.target for unit in stored if unit.target is not None}
        with open_runner(*recall_run(store, self.model, self.options), self.control) as runner:
            session = runner.session(book, task, names, Past(targets, summaries=store.windows.summaries()))
            recorder = Recorder(book, runner, session, asked)
            runner.drive(recorder, stages(session, asked, self.options.lanes))
        return Revised(conclude(recorder, rebuild(book)), len(recorder.replaced & open_keys), edited)
