"""A model with its meter, and the sessions that it drives into a store."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace

from glossary.discovery import find_names
from glossary.name_script import choose_name_script
from translate.cost.forecast import USUAL_CACHE_MINIMUM
from translate.cost.meter import Meter
from translate.cost.prices import find_tariff, find_window, require_tariff
from translate.engine.coordinator import Account, Coordinator
from translate.engine.events import Progress, Stored
from translate.engine.pacing import Capacity, Quota
from translate.engine.run import Control
from translate.formats import Document
from translate.languages import Language
from translate.markers import plain
from translate.pipeline.books import OpenBook
from translate.pipeline.meaning import second_reader
from translate.pipeline.options import Options
from translate.routes.model import Model, Profile, Route
from translate.routes.options import RouteOptions
from translate.routes.prompt_formats import PromptFormat, find_prompt_format
from translate.session.judge import Judge
from translate.session.names.candidates import Candidates
from translate.session.names.keeper import NameKeeper
from translate.session.plain_lines import MOST_LINES, MOST_TOKENS, PlainLines
from translate.session.records import Exchange, Lane, Step
from translate.session.session import Past, Session
from translate.session.settings import MOST_LANES
from translate.session.sizing.gauge import Gauge
from translate.session.sizing.guard import Guard
from translate.session.tasks import Task
from translate.store import Store
from translate.store.facts import ChosenScript, FoundNames, Instructions, Measures
from translate.unit import Unit


class Runner:
    def __init__(self, model: Model, options: Options, control: Control) -> None:
        self.model = model
        self.options = options
        self.control = control
        self.profile = model.profile() if isinstance(model, Route) else Profile()
        self.prompt_format = find_prompt_format(self.profile.prompt_format, model.name)
        self.tariff = tariff = find_tariff(options.prices, model.name, self.profile)
        if options.max_cost is not None:
            require_tariff(tariff, model.name)
        cache_minimum = self.profile.cache_minimum or USUAL_CACHE_MINIMUM
        flex_tariff = find_tariff(options.prices, model.name, self.profile, "flex")
        self._expects_flex = self.profile.service_tier == "flex"
        self.meter = Meter(tariff, options.max_cost, cache_minimum, control.warn, flex_tariff)
        capacity = Capacity(1 if self.profile.serves_one else MOST_LANES, may_queue=self.profile.is_local)
        quota, is_auto = Quota(options.rpm, options.tpm), options.lanes == "auto"
        self._account = Account(model, self.profile.route, self.meter, quota, capacity if is_auto else None)

    def session(self, book: OpenBook, task: Task, names: NameKeeper, past: Past) -> Session:
        options, facts = self.options, book.store.facts
        if options.instructions is not None:
            facts.put(Instructions(options.instructions))
        elif (earlier := facts.get(Instructions)) and earlier.text:
            self.control.notify("Going on with the last run's `instructions`. An empty one drops it.")
            options = replace(options, instructions=earlier.text)
        if chosen := facts.get(ChosenScript):
            options = replace(options, name_script=chosen.choice)
        guard = make_guard(
            options, self.model.name, self.profile, book.source, book.target, facts.get(Measures)
        )
        guard.check_room()
        if self.prompt_format:
            names.candidates = sure_ones(names.candidates, book.source)
        units = book.document.units
        reader = second_reader(book.source, book.target, self.control) if options.check_meaning else None
        return Session(
            units=units,
            source=book.source,
            target=book.target,
            past=past,
            names=names,
            guard=guard,
            judge=Judge(
                [unit.source for unit in units],
                book.source,
                book.target,
                hold=names.hold,
                reader=reader,
                keeps_names=names.script.choice == "keep",
            ),
            plain_lines=plain_lines_for(self.prompt_format, book.source, book.target, options),
            task=task,
            notify=self.control.notify,
        )

    def watch_tier(self, exchange: Exchange) -> None:
        if self._expects_flex and exchange.raw and exchange.outcome == "ok" and exchange.tier != "flex":
            self._expects_flex = False
            self.control.warn(
                "`service_tier` asked for flex, but a reply does not say that it was served there. "
                "Such replies are counted at the full price."
            )

    def drive(self, recorder: "Recorder", stages: Iterable[Iterable[Lane]]) -> None:
        session = recorder.session
        self.control.notify(session.guard.describe())
        recorder.record(session.step())
        Coordinator(self._account, session.guard, recorder, self.control).drive(stages)
        recorder.catch_up()
        recorder.keep(session.step())


@contextmanager
def open_runner(model: Model | RouteOptions, options: Options, control: Control) -> Iterator[Runner]:
    if isinstance(model, str):
        raise TypeError(f"A model is named with RouteOptions(model={model!r}).")
    if isinstance(model, RouteOptions):
        from translate.routes.choose import open_route

        with closing(open_route(model)) as route:
            yield Runner(route, options, control)
    else:
        yield Runner(model, options, control)


@dataclass
class Recorder:
    """A session's journal: keeps each step in the store, and tells the listeners how far the run is."""

    book: OpenBook
    runner: Runner
    session: Session
    asked: Sequence[Unit]
    done: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.failed: dict[str, str] = {}
        self.replaced: set[str] = set()
        self._unfinished = {unit.key: len(unit.source) for unit in self.asked if unit.key not in self.done}
        self._size = sum(len(unit.source) for unit in self.asked)
        self._left = sum(self._unfinished.values())
        self._writes_seen = -1

    def record(self, step: Step) -> None:
        self.keep(step)
        if step.exchange:
            self.runner.watch_tier(step.exchange)
        self.runner.control.emit(self.progress())

    def keep(self, step: Step) -> None:
        guard = self.session.guard
        self.book.store.record(step, Measures(self.runner.model.name, guard.gauge, guard.limits()))
        for outcome in [*step.outcomes, *step.declined]:
            self._finish(outcome.unit.key, None if outcome.target is not None else str(outcome.flaw))
        self.replaced.update(each.unit.key for each in step.outcomes if each.target is not None)
        if keys := (*(each.unit.key for each in step.outcomes), *(each.key for each in step.rewrites)):
            self.runner.control.emit(Stored(book=self.book.document.path, keys=keys))

    def catch_up(self) -> None:
        store, session = self.book.store, self.session
        if (writes := store.writes_by_people()) == self._writes_seen:
            return
        self._writes_seen = writes
        session.names.take_up(store.name_table(), store.names.forgotten())
        edits = {unit.key: unit.target or "" for unit in store.units.edited()}
        self.keep(session.take_up_edits(edits))
        for key in edits.keys() & (self._unfinished.keys() | self.failed.keys()):
            self._finish(key, None)

    def progress(self) -> Progress:
        return Progress(
            book=self.book.document.path,
            done=len(self.done),
            failed=len(self.failed),
            total=len(self.asked),
            share=1 - self._left / self._size if self._size else 1,
            seams=self.book.store.windows.seams(),
            spend=self.runner.meter.spend,
        )

    def _finish(self, key: str, failure: str | None) -> None:
        if key not in self._unfinished and key not in self.failed:
            return
        self._left -= self._unfinished.pop(key, 0)
        if failure is None:
            self.done.add(key)
            self.failed.pop(key, None)
        else:
            self.failed[key] = failure


def make_guard(
    options: Options, model: str, profile: Profile, source: Language, target: Language, known: Measures | None
) -> Guard:
    """With what earlier runs measured, if they used this model."""
    if find_prompt_format(profile.prompt_format, model):
        options = replace(
            options,
            context="none",
            max_units=min(options.max_units, MOST_LINES),
            group_tokens=min(options.group_tokens, MOST_TOKENS),
        )
    fresh = Gauge.fresh(source, target, options.overhead or profile.overhead)
    guard = Guard(options, fresh, *find_window(options.context_window, model, profile))
    # A request larger than a minute's tokens would never be served.
    if (
        options.tpm
        and options.tpm < min(options.compact_at, guard.hard or options.compact_at) + guard.max_reply
    ):
        guard.window, guard.window_source = options.tpm, "`tpm`"
    # Measures that leave no room are tried afresh, or one false figure would bar the book for good.
    if known and known.model == model and (measured := replace(guard, gauge=known.gauge)).has_room:
        return measured
    return guard


def plain_lines_for(
    form: PromptFormat | None, source: Language, target: Language, options: Options
) -> PlainLines | None:
    style = options.instructions or ""
    return PlainLines(form, source, target, style, options.carries_history) if form else None


def find_candidates(documents: Sequence[Document], source: Language, options: Options) -> Candidates:
    if not options.learns_names:
        return Candidates()
    texts = [plain(unit.source) for document in documents for unit in document.units]
    readings = {base: reading for document in documents for base, reading in document.readings.items()}
    return Candidates(find_names(texts, source.tag, readings), source.tag)


def sure_ones(candidates: Candidates, source: Language) -> Candidates:
    """For a model that only translates, which cannot say that a word is no name."""
    return Candidates([each for each in candidates if not each.doubtful], source.tag)


def keep_names(book: OpenBook, candidates: Candidates, options: Options) -> NameKeeper:
    store = book.store
    if options.name_script:
        store.facts.put(ChosenScript(options.name_script))
    chosen = store.facts.get(ChosenScript)
    script = choose_name_script(book.source.tag, book.target.tag, chosen.choice if chosen else None)
    dismissed, forgotten = store.names.dismissed(), store.names.forgotten()
    return NameKeeper(store.name_table(), candidates, script, book.target, dismissed, forgotten)


def remember_candidates(store: Store, candidates: Candidates) -> None:
    """For the list of names and for the report."""
    if found := list(candidates):
        store.names.put_mentions({each.source: (each.count, next(iter(each.samples), "")) for each in found})
        store.facts.put(FoundNames([replace(each, samples=()) for each in found]))
