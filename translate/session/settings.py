"""The user's choices about groups, windows and the guard."""

from dataclasses import dataclass
from typing import Literal

from translate.errors import InputError

MIN_COMPACT_AT = 1500
MOST_LANES = 64


@dataclass(frozen=True, kw_only=True)
class Settings:
    context: Literal["session", "none"] = "session"
    compact_at: int = 8192
    max_units: int = 16
    group_tokens: int = 1600
    name_table: bool = True
    """Whether the run adds to the name table. The user's glossary binds either way."""
    name_script: Literal["keep", "target"] | None = None
    """Whether names keep the source's letters. None goes on as the last run did, or follows the scripts."""
    instructions: str | None = None
    """None goes on with those of the book's last run."""
    context_window: int | None = None
    hard_threshold: int | None = None
    soft_threshold: int | None = None
    overhead: int | None = None
    receipt_cap: int | None = None

    def __post_init__(self) -> None:
        if self.context not in ("session", "none"):
            raise InputError(f"`context` is session or none, not {self.context!r}.")
        if self.name_script not in ("keep", "target", None):
            raise InputError(f"`name_script` is keep or target, not {self.name_script!r}.")
        at_least("compact_at", self.compact_at, MIN_COMPACT_AT)
        at_least("max_units", self.max_units, 1)
        at_least("group_tokens", self.group_tokens, 1)
        at_least("context_window", self.context_window, 1)
        at_least("hard_threshold", self.hard_threshold, 1)
        at_least("soft_threshold", self.soft_threshold, 1)
        at_least("overhead", self.overhead, 0)
        at_least("receipt_cap", self.receipt_cap, 200)
        if self.soft_threshold and self.hard_threshold and self.soft_threshold > self.hard_threshold:
            raise InputError("`soft_threshold` must not be above `hard_threshold`.")

    @property
    def carries_history(self) -> bool:
        return self.context == "session"

    @property
    def learns_names(self) -> bool:
        return self.name_table and self.carries_history


def at_least(field: str, value: float | None, minimum: float) -> None:
    if value is not None and not value >= minimum:  # `not` also catches nan
        raise InputError(f"`{field}` must be at least {minimum}, not {value}.")
