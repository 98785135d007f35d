"""One book's translation into one language, for a front end to read and to change."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from glossary.table import Entry
from translate.engine.events import Listener
from translate.engine.run import Control, Run
from translate.errors import EditConflict, InputError
from translate.library import review_files
from translate.library.handles import look_up
from translate.library.names import NameList, forget_names, list_names, write_names
from translate.library.review_files import Imported
from translate.library.status import Status, status_of
from translate.markers import markers_match, plain
from translate.pipeline.books import open_translated
from translate.pipeline.editions import rebuild
from translate.pipeline.naming import approve_and_swap
from translate.pipeline.options import Options, StrPath
from translate.pipeline.results import Revised
from translate.pipeline.retranslate import Reviser
from translate.review.segments import one_line
from translate.routes.model import Model
from translate.routes.options import RouteOptions
from translate.store import Store, StoredUnit, require_store
from translate.store.units import Revision


@dataclass(frozen=True)
class UnitPage:
    units: list[StoredUnit]
    total: int
    """How many there are on all pages."""


class Project:
    """It holds nothing open, so any thread may use it, also while a run goes on.

    `language` is needed only if the book has several translations.
    """

    def __init__(self, book: StrPath, language: str | None = None) -> None:
        self.book = Path(book)
        self._path = require_store(self.book, language)

    def status(self) -> Status:
        with Store(self._path) as store:
            return status_of(store)

    def units(self, chapter: str | None = None, *, start: int = 0, limit: int = 200) -> UnitPage:
        """In reading order. `chapter` is a member, as `Status.chapters` has them."""
        if start < 0 or limit < 0:
            raise InputError("A page's start and limit must be at least 0.")
        with Store(self._path) as store:
            return UnitPage(*store.units.page(chapter, start, limit))

    def listed(self) -> list[StoredUnit]:
        """The units that a person should read, worst first."""
        with Store(self._path) as store:
            return store.units.listed()

    def history(self, key: str) -> list[Revision]:
        """A unit's earlier translations, latest first. `edit` brings one back."""
        with Store(self._path) as store:
            return store.units.revisions(_unit(store, key).key)

    def look_up(self, handle: str) -> tuple[str, str]:
        """A preface and the text, for a request (`r12`), a window (`w3`) or a unit's key."""
        with Store(self._path) as store:
            return look_up(store, handle)

    def edit(self, key: str, text: str, *, was: str | None = None) -> StoredUnit:
        """Store a person's translation, as coded text. No run replaces it, and `rebuild` shows it.

        `was` is the translation that they saw, empty if none. If that has changed, `EditConflict` is raised.
        """
        with Store(self._path, "write") as store:
            unit, text = _unit(store, key), one_line(text)
            if not plain(text).strip():
                raise InputError("A translation cannot be empty.")
            if not markers_match(unit.source, text) and not markers_match(unit.target or unit.source, text):
                raise InputError("The translation must hold the source's markers, each once and well nested.")
            if was is None:
                store.units.edit({key: text})
            elif not store.units.edit_unless_changed(key, text, was):
                raise EditConflict(
                    "The translation has changed since it was read, so the edit was not taken."
                )
            return _unit(store, key)

    def names(self) -> NameList:
        with Store(self._path) as store:
            return list_names(store)

    def set_names(self, entries: Iterable[Entry]) -> int:
        """They bind as a glossary does, from a run's next request on.

        Stored text is changed to match wherever that is safe, in as many units as this returns. `fix` asks a
        model for the rest, and `rebuild` shows the change.
        """
        with Store(self._path, "write") as store:
            return len(approve_and_swap(store, [replace(entry, origin="edit") for entry in entries]).rewrites)

    def forget_names(self, sources: Sequence[str]) -> None:
        """Take names out of the table. No run puts them back."""
        with Store(self._path, "write") as store:
            forget_names(store, sources)

    def export_names(self, path: StrPath, *, force: bool = False) -> int:
        """Write the table as a glossary, and return how many names it holds."""
        with Store(self._path) as store:
            return write_names(store, Path(path), force=force)

    def export_review(self, path: StrPath, *, force: bool = False) -> int:
        """Write every unit as XLIFF or a spreadsheet, and return how many."""
        with Store(self._path) as store:
            return review_files.export_review(store, Path(path), force=force)

    def import_review(self, path: StrPath, *, listener: Listener = Listener()) -> Imported:
        """Store a reviewer's edits, and write the editions again."""
        with open_translated(self.book, self._path, Control.telling(listener)) as book:
            return review_files.import_review(book, Path(path))

    def rebuild(self, *, listener: Listener = Listener()) -> tuple[Path, ...]:
        """Write again every edition that is still where it was written, or else the default one."""
        with open_translated(self.book, self._path, Control.telling(listener), "write if possible") as book:
            return rebuild(book)

    def fix(
        self,
        model: Model | RouteOptions = RouteOptions(),
        *,
        options: Options = Options(),
        listener: Listener = Listener(),
    ) -> Run[Revised]:
        """Start translating again the units that break a name, by default with the last run's model."""
        return self._revise(Reviser.fix, model, options, listener)

    def redo(
        self,
        model: Model | RouteOptions = RouteOptions(),
        *,
        chapters: Sequence[str] = (),
        keys: Sequence[str] = (),
        listed: bool = False,
        hint: str = "",
        options: Options = Options(),
        listener: Listener = Listener(),
    ) -> Run[Revised]:
        """Start translating again these chapters, these units and, if `listed`, the listed ones."""
        if not (chapters or options.chapters or keys or listed):
            raise InputError("Say what to translate again, with `chapters`, `keys` or `listed`.")
        return self._revise(
            lambda reviser: reviser.redo(chapters, keys, listed=listed, hint=hint), model, options, listener
        )

    def _revise(
        self,
        revise: Callable[[Reviser], Revised],
        model: Model | RouteOptions,
        options: Options,
        listener: Listener,
    ) -> Run[Revised]:
        def job(control: Control) -> Revised:
            with open_translated(self.book, self._path, control, with_lease=True) as book:
                return revise(Reviser(book, model, options, control))

        return Run(job, listener)


def _unit(store: Store, key: str) -> StoredUnit:
    if (unit := store.units.get(key)) is None:
        raise InputError(f"The book has no unit {key}.")
    return unit
