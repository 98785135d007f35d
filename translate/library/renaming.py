"""A person's change to a name: what it will do, what it will cost, and that it undoes nobody else's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from glossary.matching import Matcher
from glossary.table import Entry
from translate.cost.meter import Spend
from translate.cost.prices import find_tariff
from translate.errors import EditConflict
from translate.markers import plain
from translate.pipeline.naming import approve_and_swap
from translate.pipeline.options import Options
from translate.routes.choose import describe
from translate.routes.model import Usage
from translate.routes.options import RouteOptions
from translate.session.names.renaming import Rewrite
from translate.session.prompts import prompt
from translate.store import Store, StoredUnit
from translate.store.facts import Instructions
from translate.tokens import count_tokens

_TOKENS_A_NUMBER = 4
_TOKENS_A_NAME = 8
# The summary and the last lines, with which a window starts.
_TOKENS_OF_AN_OPENING = 300


@dataclass(frozen=True)
class Preview:
    rewrites: list[Rewrite]
    """What would be swapped in code, for nothing."""
    unsafe: list[str]
    """The keys of the units where only a model can put the new rendering in."""
    edited: list[str]
    """The keys of a person's edits that hold an old rendering, and keep it."""


def preview(copy: Store, entries: Iterable[Entry]) -> Preview:
    entries, before = [replace(entry, origin="edit") for entry in entries], copy.name_table()
    olds = (old.renderings[0] for new in entries if (old := before.get(new.source)) and _differ(old, new))
    outdated = Matcher(olds, copy.book().language, loose=True)
    renaming = approve_and_swap(copy, entries)
    return Preview(
        renaming.rewrites,
        [unit.key for unit in copy.units.with_keys(renaming.unsafe)],
        [unit.key for unit in copy.units.edited() if outdated.find(plain(unit.target or ""))],
    )


def edit_name(store: Store, entry: Entry, was: Entry | None) -> int:
    entry, now = replace(entry, origin="edit"), store.name_table().get(entry.source)
    if _as_seen(now) != _as_seen(was):
        raise EditConflict(
            f"The entry for {entry.source} has changed since it was read, so the edit was not taken."
        )
    swapped = len(approve_and_swap(store, [entry]).rewrites)
    # The table fills an empty field from the entry before, which would bring a deleted note back.
    if kept := store.name_table().get(entry.source):
        store.names.approve([replace(entry, source=kept.source)], [])
    return swapped


def estimate(store: Store, units: Sequence[StoredUnit], model: RouteOptions, options: Options) -> Spend:
    """The units go out in full groups, and come back as long as they now are."""
    name, profile = describe(model)
    tariff = find_tariff(options.prices, name, profile, profile.service_tier)
    (source, target), table, told = store.languages(), store.name_table(), store.facts.get(Instructions)
    system = count_tokens(
        prompt("system", source=source.name, target=target.name) + (told.text if told else "")
    )
    read = sum(count_tokens(unit.source) + _TOKENS_A_NUMBER for unit in units)
    written = sum(count_tokens(unit.target or unit.source) + _TOKENS_A_NUMBER for unit in units)
    names = sum(len(table.entries_to_send(plain(unit.source))) for unit in units)
    requests = max(-(-len(units) // options.max_units), -(-read // options.group_tokens))
    usage = Usage(requests * system + read + names * _TOKENS_A_NAME, written)
    if options.carries_history and units:
        history = (requests - 1) * min(read + written, options.compact_at) // 2
        usage += Usage(_TOKENS_OF_AN_OPENING + history, cached=history)
    return Spend(requests, usage, tariff(usage) if tariff else None, estimated=True)


def _differ(old: Entry, new: Entry) -> bool:
    return old.renderings[0] not in new.renderings


def _as_seen(entry: Entry | None) -> Entry | None:
    """Who gave it makes no difference."""
    return entry and replace(entry, source="", origin="edit")
