"""What a forecast assumes, and the quick one with which a run opens."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import StatisticsError, linear_regression

from translate.cost.forecast import USUAL_CACHE_MINIMUM, Allowance, Itinerary, Pace, Walk
from translate.cost.prices import find_tariff
from translate.engine.events import Outlook
from translate.errors import InputError
from translate.pipeline.books import OpenBook
from translate.pipeline.options import Options
from translate.pipeline.runner import Runner
from translate.routes.model import Profile, Usage
from translate.session.session import Session, first_of_each
from translate.session.sizing.gauge import Gauge
from translate.store import StoredRequest
from translate.unit import Unit

SAMPLE = 120_000
"""The characters that a quick forecast walks."""
# `auto` is offered where it would save so many seconds.
_WORTH_SAVING = 120


@dataclass(frozen=True)
class Constants:
    """What a forecast assumes, where it has been measured."""

    gauge: Gauge
    pace: Pace = Pace()
    cache: bool = True
    reasoning: float = 0
    """Hidden tokens for each token of reply."""

    @classmethod
    def fitted(cls, gauge: Gauge, requests: Sequence[StoredRequest], cache_minimum: int) -> "Constants":
        answered = [request for request in requests if request.completion]
        should_hit = [each for each in answered if each.cacheable >= cache_minimum and not each.estimated]
        usage = sum((request.usage for request in answered), Usage())
        cache = not should_hit or any(request.cached for request in should_hit)
        return cls(
            gauge, _pace(answered), cache, usage.reasoning / max(1, usage.completion - usage.reasoning)
        )

    def applied(self, walk: Walk) -> Walk:
        walk = walk.with_reasoning(self.reasoning)
        return walk if self.cache else walk.uncached()

    def __str__(self) -> str:
        gauge, pace = self.gauge, self.pace
        return (
            f"{gauge.growth * gauge.reply_ratio / gauge.message_ratio:.2f} tokens out for one in, "
            f"{gauge.handoff_size:.0f} tokens a handoff, overhead {gauge.unseen}, "
            f"{'a' if self.cache else 'no'} cache, "
            f"{pace.seconds_a_request:.2f} s a request and {pace.tokens_a_second:,.0f} tokens a second"
        )

    @classmethod
    def read(cls, path: Path) -> "Constants":
        try:
            saved = json.loads(path.read_bytes())["constants"]
            return cls(Gauge(**saved["gauge"]), Pace(**saved["pace"]), saved["cache"], saved["reasoning"])
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise InputError(f"{path} is not a file that `translate study -o` wrote: {error}.") from error


def outlook_of(book: OpenBook, runner: Runner, session: Session, lacking: Sequence[Unit]) -> Outlook:
    options, profile, model = runner.options, runner.profile, runner.model.name
    units, _ = first_of_each(lacking)
    names = session.names.to_ask(unit.source for unit in units)
    earlier = [each for each in book.store.requests.all() if each.model == model and each.completion]
    known = Constants.fitted(session.guard.gauge, earlier, profile.cache_minimum or USUAL_CACHE_MINIMUM)
    plan = Itinerary(
        units,
        book.source,
        book.target,
        session.names.candidates,
        names,
        options.lanes,
        profile,
        session.plain_lines,
    )
    walk = known.applied(plan.walk(session.guard, SAMPLE))
    seconds, with_auto = times_of(walk, known.pace, options, profile)
    return Outlook(
        book=book.document.path,
        units=len(lacking),
        money=walk.money(find_tariff(options.prices, model, profile, profile.service_tier)),
        seconds=seconds,
        seconds_with_auto=worth_offering(with_auto, seconds),
        measured=bool(earlier),
    )


def times_of(walk: Walk, pace: Pace, options: Options, profile: Profile) -> tuple[int, int]:
    """The seconds that it takes in the chosen lanes, and with `auto`."""
    chosen = Allowance(options.lanes, options.rpm, options.tpm)
    auto = replace(chosen, lanes=1 if profile.serves_one else "auto")
    return walk.seconds(pace, auto if options.lanes == "auto" else chosen), walk.seconds(pace, auto)


def worth_offering(with_auto: int, seconds: int) -> int | None:
    return with_auto if seconds - with_auto >= _WORTH_SAVING else None


def _pace(requests: Sequence[StoredRequest]) -> Pace:
    tokens, seconds = [each.completion for each in requests], [each.seconds for each in requests]
    try:
        slope, intercept = linear_regression(tokens, seconds)
    except StatisticsError:
        slope = intercept = 0
    if slope > 0 and intercept > 0:
        return Pace(intercept, 1 / slope)
    return Pace(0, sum(tokens) / sum(seconds)) if sum(seconds) else Pace()
