"""What a front end shows of a translation on every screen, and what it needs to go on with it."""

from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from translate.cost.meter import Spend
from translate.errors import InputError
from translate.formats import Selection
from translate.languages import UNKNOWN, Language
from translate.pipeline.last_run import recall_run
from translate.pipeline.options import Options
from translate.routes.options import RouteOptions
from translate.routes.presets import PRESETS
from translate.store import Store
from translate.store.facts import ChosenScript, Instructions, SpendingCap


@dataclass(frozen=True, slots=True)
class ChapterProgress:
    member: str
    title: str
    total: int
    done: int
    failed: int


@dataclass(frozen=True, kw_only=True)
class Outline:
    title: str
    source: Language
    target: Language
    chapters: list[ChapterProgress]
    """Those that have units, in reading order."""
    spend: Spend
    """Of every run so far."""
    cap: float | None

    @property
    def total(self) -> int:
        return sum(chapter.total for chapter in self.chapters)

    @property
    def done(self) -> int:
        return sum(chapter.done for chapter in self.chapters)

    @property
    def failed(self) -> int:
        return sum(chapter.failed for chapter in self.chapters)

    @property
    def allowance(self) -> float | None:
        """What the cap leaves, to give to the next run as its `max_cost`."""
        return None if self.cap is None else max(0, self.cap - (self.spend.cost or 0))


def outline_of(store: Store) -> Outline:
    book, (source, target), cap = store.book(), store.languages(), store.facts.get(SpendingCap)
    chapters = [
        ChapterProgress(member, book.chapters.get(member, ""), *counts)
        for member, *counts in store.units.counts_by_chapter()
    ]
    return Outline(
        title=book.title,
        source=source,
        target=target,
        chapters=chapters,
        spend=store.requests.spend(),
        cap=cap.dollars if cap else None,
    )


def last_run_of(store: Store) -> tuple[RouteOptions | None, Options]:
    book, instructions, script = store.book(), store.facts.get(Instructions), store.facts.get(ChosenScript)
    selection = TypeAdapter(Selection).validate_python(book.selection)
    options = Options(
        source_language=None if book.source_language == UNKNOWN.tag else book.source_language,
        instructions=instructions.text if instructions else None,
        name_script=script.choice if script else None,
        exclude_files=selection.exclude_files,
        exclude_tags=selection.exclude_tags,
        code=selection.code,
        encoding=selection.encoding,
    )
    with suppress(InputError):  # The address was not safe to store.
        model, options = recall_run(store, RouteOptions(), options)
        if isinstance(model, RouteOptions) and model.model:
            return _named(model, store.requests.latest_route()), options
    return None, options


def _named(model: RouteOptions, route: str) -> RouteOptions | None:
    """A run may have chosen its service by the environment, which can be another by now."""
    if model.provider or model.api_base or model.api_format in ("codex", "local"):
        return model
    if route == "embedded":
        return replace(model, api_format="local")
    return replace(model, provider=route) if route in PRESETS else None
