"""The optional fields of a request. They stay the same through a run, unless the host rejects one."""

import re
import threading
from collections.abc import Mapping, Sequence

from translate.routes.faults import BadRequest, window_named
from translate.routes.model import Overflow
from translate.routes.presets import Ladder

_CAP_WORDS = re.compile(
    r"max_(completion_|new_|output_)?tokens|maxOutputTokens|in the (completion|output)", re.I
)
_CAP_LIMIT = re.compile(
    r"(?:at most|only afford|less than or equal to|<=|\d >|\[1,|maximum(?: value)? (?:is|of)) ?'?(\d+)"
)
# Hosts do not always call a field by its name: "Reasoning is mandatory for this endpoint".
_ALSO_CALLED = {
    "reasoning_effort": "reasoning|thinking|effort",
    "output_config": "effort",
    "prompt_cache_options": "prompt_cache",
}
# OpenRouter refuses a cap that the balance could not pay for. Below this many tokens the account is empty.
_SMALLEST_USEFUL_CAP = 1024
# A cap above this share of a window is blamed for an overflow.
_MODEST_CAP = 0.25


class Fields:
    def __init__(self, ladders: Sequence[Ladder], cap_names: Sequence[str], *, cap_required: bool) -> None:
        self._ladders = [list(ladder) for ladder in ladders]
        self._cap_names = list(cap_names)
        self._cap_required = cap_required
        self._ceiling: int | None = None
        self._lock = threading.Lock()

    def current(self, max_tokens: int) -> dict[str, object]:
        with self._lock:
            fields = {name: value for ladder in self._ladders if ladder for name, value in ladder[0].items()}
            if self._cap_names:
                fields[self._cap_names[0]] = min(max_tokens, self._ceiling or max_tokens)
            return fields

    def adapt(self, sent: Mapping[str, object], failure: Exception, complaint: str) -> str | None:
        """Give way on the field that a complaint is about, and name it. Another lane may have already."""
        with self._lock:
            for name, value in sent.items():
                if isinstance(value, int) and _CAP_WORDS.fullmatch(name):
                    if _may_blame_cap(failure, complaint) and self._adapt_cap(name, value, complaint):
                        return name
                elif isinstance(failure, BadRequest) and _is_about(name, complaint):
                    self._step_down(name, value)
                    return name
        return None

    def _step_down(self, name: str, value: object) -> None:
        for ladder in self._ladders:
            if ladder and ladder[0].get(name) == value:
                del ladder[0]

    def _adapt_cap(self, name: str, cap: int, complaint: str) -> bool:
        if window := window_named(complaint):
            # The cap counts towards this host's window. A modest one is not to blame for an overflow.
            if self._cap_required or cap <= _MODEST_CAP * window:
                return False
            self._cap_names.clear()
        elif (limit := _CAP_LIMIT.search(complaint)) and 0 < int(limit[1]) < cap:
            self._ceiling = int(limit[1])
        elif self._cap_required:
            return False
        elif name in self._cap_names:
            self._cap_names.remove(name)
        return True


def _is_about(name: str, complaint: str) -> bool:
    return bool(re.search(f"{name}|{_ALSO_CALLED.get(name, name)}", complaint, re.IGNORECASE))


def _may_blame_cap(failure: Exception, complaint: str) -> bool:
    if affordable := re.search(r"only afford (\d+)", complaint):
        return int(affordable[1]) >= _SMALLEST_USEFUL_CAP
    if isinstance(failure, Overflow) and not window_named(complaint):
        return False
    return isinstance(failure, BadRequest | Overflow) and bool(_CAP_WORDS.search(complaint))
