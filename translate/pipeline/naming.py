"""Jobs on the name table: propose it before any prose, and carry a person's change through the book."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from glossary.table import Entry
from translate.cost.meter import Spend
from translate.cost.prices import in_input_tokens
from translate.engine.events import Listener
from translate.engine.run import Control, Run
from translate.errors import InputError
from translate.formats import source_language
from translate.languages import find_language
from translate.pipeline.books import open_to_translate, read_source
from translate.pipeline.glossaries import REPLACED, approve, load_glossary
from translate.pipeline.last_run import remember_run
from translate.pipeline.options import Options, StrPath
from translate.pipeline.reporting import check_store, with_inferred
from translate.pipeline.runner import (
    Recorder,
    Runner,
    find_candidates,
    keep_names,
    open_runner,
    remember_candidates,
)
from translate.pipeline.translating import announce, selection_of, units_asked
from translate.routes.model import Model, Usage
from translate.routes.options import RouteOptions
from translate.session.names.renaming import Renaming, rename
from translate.session.names.requests import name_stages
from translate.session.names.searching import SearchLane, requests_of
from translate.session.records import Lane, NameChanges, Step
from translate.session.scheduler import cut_into_lanes, most_of
from translate.session.session import Past, Session
from translate.session.tasks import Task
from translate.store import Store
from translate.unit import Unit


def start_naming(
    book: StrPath,
    language: str,
    model: Model | RouteOptions = RouteOptions(),
    *,
    thorough: bool = False,
    options: Options = Options(),
    listener: Listener = Listener(),
) -> Run[Spend]:
    """Start asking for the book's names, and for no prose. If `thorough`, the model reads it all."""
    if not options.learns_names:
        raise InputError("Names are proposed only with `name_table` on, and with a session as the `context`.")

    def job(control: Control) -> Spend:
        target = find_language(language)
        file = read_source(Path(book), selection_of(options), target)
        source, doubts = source_language(file.document, options.source_language)
        glossary = load_glossary(options.glossary, source.tag, target.tag, control.warn)
        units = units_asked(file.document, options)
        with (
            open_runner(model, options, control) as runner,
            open_to_translate(file, source, target, control) as opened,
        ):
            store = opened.store
            announce(opened, runner, doubts)
            if thorough and runner.prompt_format:
                raise InputError(
                    f"{runner.model.name} only translates, so it cannot search a book for names."
                )
            remember_run(store, model, runner.model.name, options)
            approve(store, glossary)
            candidates = find_candidates([file.document], source, options)
            remember_candidates(store, candidates)
            past = Past({unit.key: unit.target for unit in store.units.in_book() if unit.target})
            session = runner.session(opened, Task(), keep_names(opened, candidates, options), past)
            runner.drive(Recorder(opened, runner, session, []), _stages(session, units, runner, thorough))
            return runner.meter.spend

    return Run(job, listener)


def _stages(
    session: Session, units: Sequence[Unit], runner: Runner, thorough: bool
) -> Iterator[Sequence[Lane]]:
    lanes = most_of(runner.options.lanes)
    runs = cut_into_lanes(units, lanes, set()) if thorough else []
    if runs:
        session.notify(_price_of([SearchLane(session, run) for run in runs], session, runner))
    yield from name_stages(session, session.names.to_ask(unit.source for unit in units), lanes)
    yield [SearchLane(session, run) for run in runs]


def _price_of(lanes: Sequence[SearchLane], session: Session, runner: Runner) -> str:
    guard = session.guard
    usages = [
        Usage(guard.gauge.likely_size(request.window, request.size) + guard.overhead, request.expected_reply)
        for request in requests_of(lanes)
    ]
    cost = in_input_tokens(sum(usages, Usage()))
    money = f"${sum(map(runner.tariff, usages)):,.4f}" if runner.tariff else "price unknown"
    requests = f"{len(usages):,} request{'s' * (len(usages) != 1)}"
    price = f"{requests}, about {cost:,.0f} input-token equivalents, {money}"
    return f"Reading the whole book for names: {price}."


def approve_and_swap(store: Store, entries: Sequence[Entry]) -> Renaming:
    """Also change each replaced rendering in the stored text, wherever that is safe without a model."""
    before = store.name_table()
    if any(entry.source not in before for entry in entries):
        with_inferred(before, check_store(store))
    approve(store, entries)
    table = store.name_table()
    changed = {(each.source, each.rival) for each in table.conflicts if each.reason == REPLACED}
    changed |= {(entry.source, old.renderings[0]) for entry in entries if (old := before.get(entry.source))}
    longest_first = sorted(changed, key=lambda each: (-len(each[1]), each))
    outdated = [
        (name, old) for name, old in longest_first if (new := table.get(name)) and old not in new.renderings
    ]
    units = store.units.in_book() if outdated else []
    lines = (
        (unit.key, unit.source, unit.target) for unit in units if unit.target and unit.origin != "edited"
    )
    renaming = rename(table, outdated, lines, store.book().language)
    store.record(Step(rewrites=renaming.rewrites, names=NameChanges(renaming.full_names)))
    return renaming
