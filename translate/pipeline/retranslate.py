"""Translating again: the units that break a name, or those that the user chooses."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from glossary.discovery import Candidate
from glossary.table import Entry
from translate.engine.run import Control
from translate.errors import InputError
from translate.formats import choose_chapters, choose_members
from translate.pipeline.books import OpenBook
from translate.pipeline.editions import rebuild
from translate.pipeline.glossaries import approve, load_glossary
from translate.pipeline.last_run import recall_run
from translate.pipeline.naming import approve_and_swap
from translate.pipeline.options import Options
from translate.pipeline.reporting import check_store, with_inferred
from translate.pipeline.results import Revised, conclude
from translate.pipeline.runner import Recorder, find_candidates, keep_names, open_runner
from translate.routes.model import Model
from translate.routes.options import RouteOptions
from translate.session.names.candidates import Candidates
from translate.session.names.keeper import NameKeeper
from translate.session.names.renaming import hold_again
from translate.session.records import Outcome, Step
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
        """Swap in code where that is safe. Ask again for the other breaks, and keep only what is better."""
        book, store = self.book, self.book.store
        renaming = approve_and_swap(store, self._glossary())
        swapped = {each.key for each in renaming.rewrites} | self._mend_near_spellings()
        report, table = check_store(store), store.name_table()
        bound = [
            name for name in report.names if (entry := table.get(name.source)) and entry.standing != "guessed"
        ]
        keys = {each.id for name in bound for each in name.breaks} | renaming.unsafe
        rivals = {(name.source, each.id): [each.found] for name in report.names for each in name.breaks}
        stored = {unit.key: unit for unit in store.units.in_book() if unit.key in keys}
        old = {
            unit.key: Outcome(unit, stored[unit.key].target, stored[unit.key].flaw)
            for unit in book.document.units
            if unit.key in keys
        }
        task = Fix(with_inferred(table, report), book.target.tag, old, rivals)
        # Names that the table lacks are asked for first, or mending one name could break another.
        guesses = [Candidate(entry.source, 0) for entry in task.table if entry.standing == "guessed"]
        names = keep_names(book, Candidates(guesses, book.source.tag), self.options)
        # With no history, since the lines before a unit may hold the very spelling that is being mended.
        revised = replace(self, options=replace(self.options, context="none"))._revise(keys, task, names)
        outputs = revised.outputs or (rebuild(book) if swapped else ())
        return replace(revised, swapped=len(swapped), outputs=outputs)

    def redo(self, chapters: Sequence[str], keys: Sequence[str], *, listed: bool, hint: str) -> Revised:
        """Translate these chapters and units again. The store keeps the earlier text."""
        book, document = self.book, self.book.document
        members = choose_members((chapter.member for chapter in document.chapters), chapters)
        members |= choose_chapters(document.chapters, self.options.chapters)
        if unknown := set(keys) - {unit.key for unit in document.units}:
            raise InputError(
                f"The book has no unit {min(unknown)}. An export and the report show units' keys."
            )
        approve(book.store, self._glossary())
        chosen = {*keys, *(unit.key for unit in document.units if unit.member in members)}
        flawed = [unit for unit in book.store.units.listed() if unit.key not in chosen] if listed else []
        task = Redo(hint, {unit.key: unit.flaw for unit in flawed if unit.target is not None})
        names = keep_names(book, find_candidates([document], book.source, self.options), self.options)
        return self._revise(chosen | {unit.key for unit in flawed}, task, names)

    def _glossary(self) -> list[Entry]:
        return load_glossary(
            self.options.glossary, self.book.source.tag, self.book.target.tag, self.control.warn
        )

    def _mend_near_spellings(self) -> set[str]:
        """Returns the keys of the units that changed."""
        store = self.book.store
        units = [unit for unit in store.units.in_book() if unit.origin != "edited"]
        lines = [(unit.key, unit.source, unit.target) for unit in units if unit.target]
        rewrites = hold_again(store.name_table(), lines, self.book.target.tag)
        store.record(Step(rewrites=rewrites))
        return {each.key for each in rewrites}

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
        result = conclude(recorder, rebuild(book))
        return Revised(result, len(recorder.replaced & open_keys), edited, outputs=result.outputs)
