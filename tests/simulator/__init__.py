"""A simulated chat endpoint on loopback. It shares no code with the product; its figures are simulated."""

from tests.simulator import faults
from tests.simulator.endpoint import Simulator
from tests.simulator.replay import Replay
from tests.simulator.request import Request
from tests.simulator.tokens import count_tokens

__all__ = ["Replay", "Request", "Simulator", "count_tokens", "faults"]
