"""What one tool's translation of one book came to, by the endpoint's own count."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from benchmarks.process import Spent
from tests.simulator import Simulator
from tests.simulator.tokens import SECONDS_TO_START, TOKENS_A_SECOND


@dataclass(frozen=True)
class Result:
    output: Path
    spent: Spent
    cost: float
    dollars: float
    """At the list tariff of gpt-6-luna, cache writes included."""
    written: int
    """The tokens that were written to the cache."""
    floor: int
    requests: int
    refused: int
    """Requests that were one too many at once."""
    share_cached: float
    largest_request: int
    names: int
    split_names: list[str]
    model_seconds: float
    """What the replies would take one after another, unscaled."""

    @classmethod
    def of(cls, simulator: Simulator, output: Path, spent: Spent) -> Self:
        requests = simulator.all_requests
        return cls(
            output=output,
            spent=spent,
            cost=simulator.cost(),
            dollars=sum(r.dollars for r in requests),
            written=sum(r.written_tokens for r in requests),
            refused=simulator.refused,
            floor=simulator.floor(),
            requests=len(requests),
            share_cached=sum(r.cached_tokens for r in requests) / sum(r.prompt_tokens for r in requests),
            largest_request=max(r.prompt_tokens for r in requests),
            names=len(simulator.names),
            split_names=sorted(simulator.split_names(output)),
            model_seconds=sum(SECONDS_TO_START + r.completion_tokens / TOKENS_A_SECOND for r in requests),
        )

    @property
    def cost_over_floor(self) -> float:
        return self.cost / self.floor

    @property
    def share_split(self) -> float:
        return len(self.split_names) / self.names

    @property
    def split_of_all(self) -> str:
        return f"{len(self.split_names)} of {self.names}"
