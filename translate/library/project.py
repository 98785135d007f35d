"""One book's translation into one language, for a front end to read and to change."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from glossary.table import Entry
from translate.cost.meter import Spend
from translate.engine.events import Listener
from translate.engine.run import Control, Run
from translate.errors import EditConflict, InputError
from translate.formats import source_language
from translate.languages import find_language, language_or_none
from translate.library import review_files
from translate.library.handles import look_up
from translate.library.marks import NameMarks, marks_in
from translate.library.names import NameList, count_names, forget_names, list_names, write_names
from translate.library.outline import Outline, last_run_of, outline_of
from translate.library.renaming import Preview, edit_name, estimate, preview
from translate.library.review_files import Imported
from translate.library.search import Search, is_sound
from translate.library.status import Status, status_of
from translate.markers import markers_match, open_elements, plain, without_added
from translate.pipeline.books import open_to_translate, open_translated, read_source
from translate.pipeline.editions import rebuild
from translate.pipeline.naming import approve_and_swap
from translate.pipeline.options import Options, StrPath
from translate.pipeline.results import Revised
from translate.pipeline.retranslate import Reviser
from translate.pipeline.translating import selection_of, units_asked
from translate.review.segments import one_line
from translate.routes.model import Model
from translate.routes.options import RouteOptions
from translate.session.names.renaming import Rewrite
from translate.store import Store, StoredUnit, require_store, stores_of
from translate.store.facts import SpendingCap
from translate.store.units import Revision


@dataclass(frozen=True)
class UnitPage:
    units: list[StoredUnit]
    total: int
    """How many there are on all pages."""
    start: int = 0
    """How many come before this page."""


class Project:
    """It holds nothing open, so any thread may use it, also while a run goes on.

    `language` is needed only if the book has several translations.
    """

    def __init__(self, book: StrPath, language: str | None = None) -> None:
        self.book = Path(book)
        self._path = require_store(self.book, language)

    @property
    def store_path(self) -> Path:
        """The file that holds the translation. Its time of change tells when to read again."""
        return self._path

    def outline(self) -> Outline:
        """The chapters, how far each is, and the money. It is quick on any book."""
        with Store(self._path) as store:
            return outline_of(store)

    def set_cap(self, dollars: float | None) -> None:
        """Keep the most that all the book's runs together may spend. See `Outline.allowance`."""
        if dollars is not None and not 0 <= dollars < math.inf:
            raise InputError(f"The spending cap must be 0 or more, not {dollars}.")
        with Store(self._path, "write") as store:
            if dollars is None:
                store.facts.drop(SpendingCap)
            else:
                store.facts.put(SpendingCap(dollars))

    def last_run(self) -> tuple[RouteOptions | None, Options]:
        """The model, None if the store does not hold its address, and the options to go on with."""
        with Store(self._path) as store:
            return last_run_of(store)

    def status(self) -> Status:
        with Store(self._path) as store:
            return status_of(store)

    def units(self, chapter: str | None = None, *, start: int = 0, limit: int = 200) -> UnitPage:
        """In reading order. `chapter` is a member, as `Status.chapters` has them."""
        if start < 0 or limit < 0:
            raise InputError("A page's start and limit must be at least 0.")
        with Store(self._path) as store:
            return UnitPage(*store.units.page(chapter, start, limit), start)

    def page_with(self, key: str, *, limit: int = 200) -> UnitPage:
        """The page of its chapter that holds this unit."""
        if limit < 1:
            raise InputError("A page's limit must be at least 1.")
        with Store(self._path) as store:
            unit = _unit(store, key)
            start = store.units.place_in_chapter(unit) // limit * limit
            return UnitPage(*store.units.page(unit.member, start, limit), start)

    def units_with(self, keys: Iterable[str]) -> list[StoredUnit]:
        """Those of these units that the book holds, in reading order."""
        with Store(self._path) as store:
            return store.units.with_keys(keys)

    def find(self, search: Search, *, in_source: bool = False, start: int = 0, limit: int = 200) -> UnitPage:
        """The units whose translation, or source, has a match."""
        with Store(self._path) as store:
            keys = [key for key, text in store.units.texts(of_source=in_source) if search.is_in(text)]
            return UnitPage(store.units.with_keys(keys[start : start + limit]), len(keys), start)

    def replace(self, search: Search, by: str, *, keys: Collection[str] | None = None) -> list[Rewrite]:
        """Replace every match in the translation, or in these units of it, and return what changed."""
        with Store(self._path, "write") as store:
            texts = store.units.texts(of_source=False)
            return store.units.reword(filter(is_sound, search.rewrites(texts, by, keys)))

    def rewrite(self, rewrites: Iterable[Rewrite]) -> int:
        """Make those whose unit still has the old text and keeps its markers, and return how many."""
        with Store(self._path, "write") as store:
            return len(store.units.reword(each for each in rewrites if is_sound(each)))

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
            accepted = (
                unit.source,
                unit.target or unit.source,
                *(r.target for r in store.units.revisions(key)),
            )
            fits = any(markers_match(without_added(each), without_added(text)) for each in accepted)
            if not fits or open_elements(text) != []:
                raise InputError("The translation must hold the source's markers, each once and well nested.")
            if was is None:
                store.units.edit({key: text})
            elif not store.units.edit_unless_changed(key, text, was):
                raise EditConflict(
                    "The translation has changed since it was read, so the edit was not taken."
                )
            return _unit(store, key)

    def accept(self, key: str, *, was: str) -> None:
        """Take a unit off the list, as a person has read `was` and found it sound. This is no edit."""
        with Store(self._path, "write") as store:
            if not store.units.unlist(_unit(store, key).key, was):
                raise EditConflict("The translation has changed since it was read, so it stays listed.")

    def names(self, *, quick: bool = False) -> NameList:
        """If `quick`, the book is not read: the checker adds no guess, and an uncounted name has 0."""
        with Store(self._path) as store:
            return list_names(store, quick=quick)

    def count_names(self) -> None:
        """Count the names that no run has counted, and keep that for `names(quick=True)`."""
        with Store(self._path, "write") as store:
            count_names(store)

    def names_in(self, units: Sequence[StoredUnit]) -> dict[str, NameMarks]:
        """Where these units have the table's names, by key."""
        with Store(self._path) as store:
            return marks_in(store, units)

    def preview_names(self, entries: Iterable[Entry]) -> Preview:
        """What `set_names` would change. Nothing is stored."""
        with Store(self._path, "copy") as store:
            return preview(store, entries)

    def edit_name(self, entry: Entry, *, was: Entry | None) -> int:
        """As `set_names`, for one name, of which it can also empty a field.

        `was` is the entry that they saw, None if none. If that has changed, `EditConflict` is raised.
        """
        with Store(self._path, "write") as store:
            return edit_name(store, entry, was)

    def estimate(
        self, keys: Iterable[str], model: RouteOptions = RouteOptions(), *, options: Options = Options()
    ) -> Spend:
        """About what it takes to translate these units again. No model is called."""
        with Store(self._path) as store:
            return estimate(store, store.units.with_keys(keys), model, options)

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
        over_edits: bool = False,
        options: Options = Options(),
        listener: Listener = Listener(),
    ) -> Run[Revised]:
        """Start translating again these chapters, these units and, if `listed`, the listed ones.

        A person's edit stays, unless it is among the `keys` and `over_edits` is given.
        """
        if not (chapters or options.chapters or keys or listed):
            raise InputError("Say what to translate again, with `chapters`, `keys` or `listed`.")

        def redo(reviser: Reviser) -> Revised:
            with reviser.book.store.units.unprotected(keys if over_edits else ()):
                return reviser.redo(chapters, keys, listed=listed, hint=hint)

        return self._revise(redo, model, options, listener)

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


def prepare_project(book: StrPath, language: str, *, options: Options = Options()) -> Project:
    """Make the book's store, or bring it up to date with the file. No model is called."""
    target = find_language(language)
    file = read_source(Path(book), selection_of(options), target)
    source, _ = source_language(file.document, options.source_language)
    units_asked(file.document, options)  # Chapters that the book lacks are an error.
    with open_to_translate(file, source, target, Control.telling(Listener())):
        return Project(book, language)


def projects_of(book: StrPath) -> dict[str, Project]:
    """The book's translations, by the language's tag in lower case."""
    tags = (tag for tag in stores_of(Path(book)) if language_or_none(tag))
    return {tag: Project(book, tag) for tag in tags}


def _unit(store: Store, key: str) -> StoredUnit:
    if (unit := store.units.get(key)) is None:
        raise InputError(f"The book has no unit {key}.")
    return unit
