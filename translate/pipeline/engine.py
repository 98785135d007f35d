"""A model with its meter, and the sessions that it drives."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from glossary.discovery import find_candidates
from glossary.table import NameTable
from translate.cost.meter import Meter
from translate.cost.prices import find_tariff, find_window, require_tariff
from translate.formats import Document
from translate.languages import Language
from translate.markers import plain
from translate.pipeline.options import Listener, Options, Progress
from translate.pipeline.project import Project
from translate.routes.model import Model, Profile, Route
from translate.routes.options import RouteOptions
from translate.session.gauge import Gauge
from translate.session.guard import Guard
from translate.session.names import Names
from translate.session.records import Step
from translate.session.session import Past, Session
from translate.store import Store
from translate.unit import Unit

USUAL_CACHE_MINIMUM = 1024


class Engine:
    def __init__(self, model: Model, options: Options, listener: Listener) -> None:
        self.model = model
        self.options = options
        self.listener = listener
        self.profile = model.profile() if isinstance(model, Route) else Profile()
        tariff = find_tariff(options.prices, model.name, self.profile)
        if options.max_cost is not None:
            require_tariff(tariff, model.name)
        cache_minimum = self.profile.cache_minimum or USUAL_CACHE_MINIMUM
        self.meter = Meter(tariff, options.max_cost, cache_minimum, listener.on_notice)

    def session(
        self, project: Project, names: Names, past: Past, journal: "Recorder", *, hands_on: bool = False
    ) -> Session:
        options, store = self.options, project.store
        if options.instructions is None and (earlier := store.recall("instructions")):
            self.listener.on_notice('Going on with the last run\'s --prompt. `--prompt ""` drops it.')
            options = replace(options, instructions=earlier)
        guard = make_guard(options, self.model.name, self.profile, project.source, project.target, store)
        self.listener.on_notice(guard.describe())
        guard.check_room()
        store.remember(
            gauged=self.model.name,
            gauge=vars(guard.gauge),
            limits=guard.limits(),
            instructions=options.instructions,
        )
        return Session(
            units=project.book.units,
            source=project.source,
            target=project.target,
            past=past,
            names=names,
            guard=guard,
            model=self.model,
            route=self.profile.route,
            meter=self.meter,
            journal=journal,
            notify=self.listener.on_notice,
            hands_on=hands_on,
        )


@contextmanager
def open_engine(model: Model | RouteOptions, options: Options, listener: Listener) -> Iterator[Engine]:
    if isinstance(model, str):
        raise TypeError(f"A model is named with RouteOptions(model={model!r}).")
    if isinstance(model, RouteOptions):
        from translate.routes.choose import open_route

        with closing(open_route(model)) as route:
            yield Engine(route, options, listener)
    else:
        yield Engine(model, options, listener)


@dataclass
class Recorder:
    """The session's journal: keeps each step in the store, and tells the listener how far the run is."""

    project: Project
    engine: Engine
    asked: Sequence[Unit]
    done: set[str]
    admit: Callable[[Step], Step] = lambda step: step

    def __post_init__(self) -> None:
        self.failed: dict[str, str] = {}
        self._size = sum(len(unit.source) for unit in self.asked)
        self._finished = sum(len(unit.source) for unit in self.asked if unit.key in self.done)
        self.engine.listener.on_progress(self.progress())

    def record(self, step: Step) -> None:
        self.project.store.record(self.admit(step))
        for outcome in step.outcomes:
            self._finished += len(outcome.unit.source)
            if outcome.target is None:
                self.failed[outcome.unit.key] = str(outcome.flaw)
            else:
                self.done.add(outcome.unit.key)
        self.engine.listener.on_progress(self.progress())

    def progress(self) -> Progress:
        return Progress(
            book=self.project.book.path,
            done=len(self.done),
            failed=len(self.failed),
            total=len(self.asked),
            share=self._finished / self._size if self._size else 1,
            seams=self.project.store.windows.seams(),
            spend=self.engine.meter.spend,
        )


def make_guard(
    options: Options, model: str, profile: Profile, source: Language, target: Language, store: Store | None
) -> Guard:
    """With what earlier runs measured, if they used this model."""
    if store and store.recall("gauged") == model:
        gauge = Gauge(**store.recall("gauge"))
    else:
        gauge = Gauge.fresh(source, target, options.overhead or profile.overhead)
    return Guard(options, gauge, *find_window(options.context_window, model, profile))


def make_names(
    store: Store | None, books: Sequence[Document], source: Language, target: Language, options: Options
) -> Names:
    texts = [plain(unit.source) for book in books for unit in book.units] if options.learns_names else []
    readings = {base: reading for book in books for base, reading in book.readings.items()}
    candidates = find_candidates(texts, source.tag, readings) if texts else []
    if store is None:
        return Names(NameTable(), candidates, source, target)
    return Names(store.name_table(), candidates, source, target, store.names.dismissed())
