"""What a book or a series will take, before any request."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from translate.cost.forecast import LANES_OF_AUTO, USUAL_CACHE_MINIMUM, Itinerary, Walk
from translate.cost.prices import Tariff, find_tariff
from translate.errors import InputError
from translate.formats import books_in, source_language
from translate.languages import Language, find_language
from translate.markers import plain
from translate.pipeline.books import read_source
from translate.pipeline.options import Options, StrPath
from translate.pipeline.outlook import SAMPLE, Constants, times_of, worth_offering
from translate.pipeline.runner import find_candidates, make_guard, plain_lines_for, sure_ones
from translate.pipeline.translating import as_paths, donors_for, selection_of, units_asked
from translate.routes.choose import describe
from translate.routes.model import Profile, Usage
from translate.routes.options import RouteOptions
from translate.routes.prompt_formats import find_prompt_format
from translate.session.session import first_of_each
from translate.session.sizing.gauge import Gauge
from translate.session.sizing.guard import Guard
from translate.store import Store, find_store
from translate.store.facts import Measures
from translate.tokens import count_tokens
from translate.unit import Unit

CURVE = (1500, 2500, 4096, 6000, 8192, 13000, 20000)
# So many characters of a book are walked at the chosen size of window. A long novel has fewer.
_MOST_WALKED = 1_500_000


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """For the whole book, or the sum of several, at the chosen `compact_at`."""

    model: str
    units: int
    compact_at: int
    requests: int
    seams: int
    cost: int
    """In input-token equivalents, which need no price."""
    money: float | None
    """In US dollars, if the price is known."""
    money_by_tier: dict[str, float]
    """The same at `default` and at `flex`. It is empty unless flex is known to be cheaper."""
    tokens: Usage
    seconds: int
    remaining: int
    """The `cost` of what no run has translated yet. The next four are for that part too."""
    remaining_units: int
    remaining_requests: int
    remaining_money: float | None
    remaining_seconds: int
    seconds_with_auto: int | None
    """What `remaining_seconds` would be with `lanes="auto"`. None if that would save too little to offer."""
    tokens_a_second: float
    lanes: int
    """For `auto`, the number that is assumed."""
    cache: bool
    measured: bool
    """Whether it rests on this model's own figures."""
    cheapest: dict[str, int]
    curve: list[dict[str, Any]]
    """The same at other sizes of window, as `forecast --json` gives it."""
    books: list[dict[str, Any]]
    """Each `book`, with its own `units`, `cost`, `money`, `remaining` and `remaining_money`."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def plot(self, path: StrPath) -> None:
        """Draw the curve, as .svg or .png."""
        from translate.cost.plot import draw_curve

        draw_curve(Path(path), self.to_dict())


@dataclass(frozen=True)
class _Book:
    path: Path
    model: str
    guard: Guard
    known: Constants
    measured: bool
    whole: Itinerary
    left: Itinerary

    def walk(self, plan: Itinerary, compact_at: int, most: int) -> Walk:
        guard = replace(self.guard, settings=replace(self.guard.settings, compact_at=compact_at))
        return plan.walk(guard, most)


def forecast_book(
    book: StrPath | Sequence[StrPath],
    language: str,
    model: RouteOptions = RouteOptions(),
    *,
    options: Options = Options(),
    study: StrPath | None = None,
    curve: Sequence[int] = CURVE,
) -> Forecast:
    """It uses what each book's store has measured, or the constants in a study's file. No model is called."""
    constants, target = Constants.read(Path(study)) if study else None, find_language(language)
    paths = [path for each in as_paths(book) for path in books_in(each)]
    if not paths:
        raise InputError("Name a book to forecast.")
    books = [_read(path, target, model, options, constants) for path in paths]
    name, profile = books[0].model, describe(model)[1]
    tariff = find_tariff(options.prices, name, profile, profile.service_tier)

    exact = [each.walk(each.whole, options.compact_at, _MOST_WALKED) for each in books]
    wholes = [each.known.applied(walk) for each, walk in zip(books, exact, strict=True)]
    lefts = [
        walk
        if each.left is each.whole
        else each.known.applied(each.walk(each.left, options.compact_at, _MOST_WALKED))
        for each, walk in zip(books, wholes, strict=True)
    ]
    whole, left = sum(wholes, Walk()), sum(lefts, Walk())
    seconds, _ = _times(books, wholes, options, profile)
    seconds_left, with_auto = _times(books, lefts, options, profile)
    points = _curve(books, exact, options.compact_at, curve, tariff)
    return Forecast(
        model=name,
        units=sum(len(each.whole.units) for each in books),
        compact_at=options.compact_at,
        requests=whole.count,
        seams=sum(walk.seams for walk in wholes),
        cost=whole.cost,
        money=whole.money(tariff),
        money_by_tier=_by_tier(whole, options, name, profile),
        tokens=whole.tokens,
        seconds=seconds,
        remaining=left.cost,
        remaining_units=sum(len(each.left.units) for each in books),
        remaining_requests=left.count,
        remaining_money=left.money(tariff),
        remaining_seconds=seconds_left,
        seconds_with_auto=worth_offering(with_auto, seconds_left),
        tokens_a_second=books[0].known.pace.tokens_a_second,
        lanes=(1 if profile.serves_one else LANES_OF_AUTO) if options.lanes == "auto" else options.lanes,
        cache=all(each.known.cache for each in books),
        measured=all(each.measured for each in books),
        cheapest={kind: _cheapest(points, kind) for kind in ("cached", "uncached")},
        curve=points,
        books=[_share(*each, tariff) for each in zip(books, wholes, lefts, strict=True)],
    )


def _read(
    path: Path, target: Language, model: RouteOptions, options: Options, given: Constants | None
) -> _Book:
    document = read_source(path, selection_of(options), target).document
    source, _ = source_language(document, options.source_language)
    name, profile = describe(model)
    guard = make_guard(options, name, profile, source, target, None)
    form = find_prompt_format(profile.prompt_format, name)
    asked, candidates = units_asked(document, options), find_candidates([document], source, options)
    candidates = sure_ones(candidates, source) if form else candidates
    plain_lines = plain_lines_for(form, source, target, options)

    def itinerary(units: Iterable[Unit], settled: Iterable[str] = ()) -> Itinerary:
        sent, _ = first_of_each(units)
        held = set(candidates.held_by(unit.source for unit in sent)).difference(settled)
        names = [each.source for each in candidates if each.source in held]
        return Itinerary(sent, source, target, candidates, names, options.lanes, profile, plain_lines)

    whole = left = itinerary(asked)
    found = find_store(document.path, target)
    with Store(found) if found else nullcontext() as store:
        measures = store.facts.get(Measures) if store else None
        if store and measures:
            done = {*store.units.translated_keys(), *donors_for(document.units, store.units.translated())}
            settled = [each.source for each in store.name_table() if each.standing != "guessed"]
            left = itinerary(
                (unit for unit in asked if unit.key not in done), [*settled, *store.names.dismissed()]
            )
            if not given and (given := _measured(store, measures, guard, whole, model.model)):
                name = measures.model if profile.route == "embedded" else name
    known = given or Constants(guard.gauge)
    guard.gauge = known.gauge
    guard.check_room()
    return _Book(document.path, name, guard, known, bool(given), whole, left)


def _measured(
    store: Store, measures: Measures, guard: Guard, plan: Itinerary, model: str | None
) -> Constants | None:
    """The store's constants, if they are this model's. The guard takes up what else carries over."""
    if not (requests := store.requests.all()):
        return None
    gauge = _for_the_book(measures.gauge, store, plan.units)
    if model in (None, measures.model) and replace(guard, gauge=gauge).has_room:
        guard.window = guard.window or measures.limits.context_window
        return Constants.fitted(gauge, requests, plan.profile.cache_minimum or USUAL_CACHE_MINIMUM)
    # Of another model's measures, only the length of its translation is of use.
    guard.gauge = replace(guard.gauge, source_words=gauge.source_words, target_words=gauge.target_words)
    return None


def _times(
    books: Sequence[_Book], walks: Sequence[Walk], options: Options, profile: Profile
) -> tuple[int, int]:
    """The books of a series are translated one after another."""
    times = [
        times_of(walk, each.known.pace, options, profile) for each, walk in zip(books, walks, strict=True)
    ]
    return sum(chosen for chosen, _ in times), sum(with_auto for _, with_auto in times)


def _by_tier(walk: Walk, options: Options, model: str, profile: Profile) -> dict[str, float]:
    full, flex = (walk.money(find_tariff(options.prices, model, profile, tier)) for tier in ("", "flex"))
    return {"default": full, "flex": flex} if profile.has_flex and full and flex and flex < full else {}


def _share(book: _Book, whole: Walk, left: Walk, tariff: Tariff | None) -> dict[str, Any]:
    return {
        "book": str(book.path),
        "units": len(book.whole.units),
        "cost": whole.cost,
        "money": whole.money(tariff),
        "remaining": left.cost,
        "remaining_money": left.money(tariff),
    }


def _curve(
    books: Sequence[_Book], exact: Sequence[Walk], chosen: int, sizes: Sequence[int], tariff: Tariff | None
) -> list[dict[str, Any]]:
    """Other sizes are walked on a sample, and corrected by that sample's error at the chosen size."""

    def figures(walks: Sequence[Walk]) -> list[float]:
        walk = sum((w.with_reasoning(b.known.reasoning) for b, w in zip(books, walks, strict=True)), Walk())
        priced = [x for each in (walk, walk.uncached()) for x in (each.cost, each.money(tariff) or 0)]
        return [walk.count, walk.windows, *priced]

    def point(size: int) -> dict[str, Any]:
        ratios = (x / base if base else 1 for x, base in zip(rough[size], rough[chosen], strict=True))
        requests, windows, *priced = (x * ratio for x, ratio in zip(true, ratios, strict=True))
        return {
            "compact_at": size,
            "requests": round(requests),
            "seams": max(0, round(windows) - len(books)),
            "cached": {"cost": round(priced[0]), "money": priced[1] if tariff else None},
            "uncached": {"cost": round(priced[2]), "money": priced[3] if tariff else None},
        }

    true, sizes = figures(exact), sorted({*sizes, chosen})
    rough = {
        size: figures([each.walk(each.whole, size, SAMPLE) for each in books]) if sizes[1:] else true
        for size in sizes
    }
    return [point(size) for size in sizes]


def _cheapest(points: Sequence[dict[str, Any]], kind: str) -> int:
    return int(min(points, key=lambda point: point[kind]["money"] or point[kind]["cost"])["compact_at"])


def _for_the_book(gauge: Gauge, store: Store, units: Sequence[Unit]) -> Gauge:
    """A translation's length follows its source's characters, and front matter has more tokens to each."""
    measured = _density({unit.source for unit in store.units.translated()})
    return gauge.for_text(_density({unit.source for unit in units}) / measured) if measured else gauge


def _density(sources: Iterable[str]) -> float:
    texts = [f" {plain(source)}" for source in sources]
    return sum(map(count_tokens, texts)) / max(1, sum(map(len, texts)))
