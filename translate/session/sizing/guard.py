"""The limits on a request: the user's `compact_at` and the model's thresholds. The lower binds."""

from dataclasses import dataclass

from translate.errors import InputError
from translate.session.grouper import Group
from translate.session.settings import Settings
from translate.session.sizing.gauge import LINE_NUMBER, Gauge
from translate.session.window import Window

_HARD = 0.75
_SOFT = 0.45
_MAX_REPLY = 8192
_MIN_BUDGET = 24
_MIN_ROOM = 300
_REPLY_SLACK = 1.25
_SMALLEST_WINDOW = 1024


@dataclass(frozen=True)
class Limits:
    """The limits in force, in tokens."""

    context_window: int | None = None
    window_source: str = ""
    soft: int | None = None
    hard: int | None = None
    overhead: int = 0
    compact_at: int | None = None


@dataclass
class Guard:
    settings: Settings
    gauge: Gauge
    window: int | None
    """The model's limit, if it is known."""
    window_source: str = ""

    @property
    def hard(self) -> int | None:
        chosen = self.settings.hard_threshold
        if self.window is None:
            return chosen
        # Even a chosen threshold leaves the reply an eighth of the window.
        return min(chosen, self.window * 7 // 8) if chosen else int(self.window * _HARD)

    @property
    def soft(self) -> int | None:
        soft = self.settings.soft_threshold or (self.window and int(self.window * _SOFT))
        return min(soft, self.hard or soft) if soft else None

    @property
    def overhead(self) -> int:
        return self.gauge.unseen if self.settings.overhead is None else self.settings.overhead

    @property
    def limit(self) -> int:
        """The most that a request's messages may take."""
        if self.hard is None:
            return self.settings.compact_at
        return min(self.settings.compact_at, self.hard - self.pressure(0))

    @property
    def max_reply(self) -> int:
        """Sent with every request. It is what the hard threshold leaves, so no reply can overflow."""
        return min(_MAX_REPLY, self.window - self.hard) if self.window and self.hard else _MAX_REPLY

    @property
    def opening_cap(self) -> int:
        """In our tokens. Without it the opening outgrows the window, and every request becomes a seam."""
        return round(min(560, self.limit / 8) / max(1, self.gauge.reply_ratio))

    @property
    def handoff_room(self) -> int:
        return min(self.limit // 8, self.max_reply // 3) if self.settings.carries_history else 0

    @property
    def most_names(self) -> int:
        """How many names one handoff may be asked for."""
        return self.handoff_room // 8

    @property
    def budget(self) -> int:
        """The source tokens of a group: few enough that its reply fits, and that a window holds two."""
        gauge = self.gauge
        reply_ratio = gauge.growth * gauge.reply_ratio
        by_reply = (self.max_reply - self.handoff_room) / (reply_ratio * _REPLY_SLACK)
        by_cap = (self.settings.receipt_cap or float("inf")) / (2 * gauge.growth)
        room = self.limit * 0.85 - 150
        both = 2 * gauge.message_ratio + reply_ratio if self.settings.carries_history else gauge.message_ratio
        return min(self.settings.group_tokens, max(_MIN_BUDGET, int(min(by_reply, by_cap, room / both))))

    def pressure(self, size: int) -> int:
        return size + (self.gauge.surely_unseen if self.settings.overhead is None else self.settings.overhead)

    def past_soft(self, size: int) -> bool:
        return self.soft is not None and self.pressure(size) > self.soft

    def expected_reply(self, group: Group) -> int:
        return round(self.gauge.expected_reply(group) * self.gauge.reply_ratio)

    def receipt_cap(self, expected_reply: int) -> int:
        return self.settings.receipt_cap or 3 * expected_reply + 1500

    def ends_window(self, size: int, group: Group, upcoming: Group) -> bool:
        """Whether a request of this size is its window's last, so that the handoff should ride on it."""
        if upcoming[0].opens == "chapter" and self.past_soft(size):
            return True
        next_message = (
            min(self.budget, sum(piece.tokens for piece in upcoming)) + LINE_NUMBER * len(upcoming) + 100
        )
        return size + 1.05 * self.expected_reply(group) + next_message * self.gauge.message_ratio > self.limit

    def was_truncated(self, window: Window, message_size: int, reported: int) -> bool:
        """Whether the server dropped old messages: in a history that only grows, so must the prompt."""
        if not window.turns or not (last := window.turns[-1]).prompt_tokens:
            return False
        ratio = min(1, self.gauge.message_ratio)
        reply = min(last.reply_size * min(1, self.gauge.reply_ratio), last.reply_tokens or last.reply_size)
        least = last.prompt_tokens + 0.9 * reply + ratio * message_size
        dropped = ratio * max(window.turns[0].message_size, message_size)
        return least > _SMALLEST_WINDOW and reported < least - 0.7 * dropped

    def shrink(self, pressure: int, named: int | None, source: str) -> None:
        """Lower the window after a request of this pressure did not fit."""
        believed = self.window or float("inf")
        # A small request may have overflowed only by the room that it asked for its reply.
        guess = min(0.8 * believed, max(0.7 * pressure, 2 * _SMALLEST_WINDOW))
        self.window = named if named and named < believed else int(guess)
        self.window_source = source
        self.check_room()

    @property
    def has_room(self) -> bool:
        return self.limit >= _MIN_ROOM

    def check_room(self) -> None:
        if not self.has_room:
            raise self.no_room()

    def no_room(self) -> InputError:
        if self.hard is None or self.limit == self.settings.compact_at:
            return InputError(
                f"The instructions and names leave no room for a group under {self.limit:,} tokens. "
                "Shorten `instructions` or raise `compact_at`."
            )
        return InputError(
            f"An overhead of {self.overhead:,} tokens leaves no room for a group under the hard threshold of "
            f"{self.hard:,}. Check the model's window, `context_window` and `overhead`."
        )

    def describe(self) -> str:
        chosen = f"`compact_at` {self.settings.compact_at}"
        window = f"{self.window:,} tokens, from {self.window_source}" if self.window else "unknown"
        overhead = f" The endpoint adds {self.overhead:,} of its own." if self.overhead >= _MIN_ROOM else ""
        if self.hard is None:
            limit = chosen
        elif self.limit == self.settings.compact_at:
            limit = f"{chosen}, below the hard threshold of {self.hard:,}"
        else:
            limit = f"the hard threshold of {self.hard:,}, which comes before {chosen}"
        return f"The model's context window is {window}. Requests stay within {limit}.{overhead}"

    def limits(self) -> Limits:
        return Limits(
            self.window, self.window_source, self.soft, self.hard, self.overhead, self.settings.compact_at
        )
