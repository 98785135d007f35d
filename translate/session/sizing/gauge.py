"""Turns Seamline's count of tokens into the model's, and learns how from reported usage."""

from dataclasses import dataclass, replace
from math import sqrt
from operator import mul

from translate.languages import Language
from translate.session.grouper import Group
from translate.session.window import Turn, Window

FRAMING = 4
"""Tokens that a chat template spends on each message."""
LINE_NUMBER = 4
"""With its brackets and the line break."""
_MARKER = 3
_PAIR = 7
_SAFETY = 1.04

# Roughly what a text takes in our tokens, where English takes 1. A run replaces this with its own measure.
_VERBOSITY = {
    "en": 1.0,
    "zh": 1.5,
    "ja": 2.0,
    "ko": 2.0,
    "ru": 1.9,
    "vi": 2.0,
    "pl": 1.7,
    "tr": 1.7,
    "fi": 1.8,
}
_VERBOSITY_BY_SCRIPT = {
    "Latn": 1.45,
    "Cyrl": 2.3,
    "Arab": 2.8,
    "Hebr": 3.3,
    "Grek": 4.0,
    "Thai": 3.5,
    "Deva": 4.3,
}
_OTHER_SCRIPTS = 5.5
_PRIOR_WEIGHT = 200


def _verbosity(language: Language) -> float:
    return _VERBOSITY.get(language.code) or _VERBOSITY_BY_SCRIPT.get(language.script, _OTHER_SCRIPTS)


@dataclass
class Gauge:
    """A Kalman filter on: reported prompt = unseen + a × our count of messages + b × our count of replies.

    Replies get a ratio of their own because they are in another language, on which tokenizers disagree most.
    """

    weights: list[float]
    """The unseen tokens, a and b."""
    covariance: list[list[float]]
    source_words: float
    target_words: float
    """Our tokens of translated text and of its translation, less markers."""
    observations: int = 0
    handoff_size: float = 150
    """Our tokens of a handoff, apart from the pairs that it was asked for."""

    @classmethod
    def fresh(cls, source: Language, target: Language, overhead: int = 0) -> "Gauge":
        doubt = [max(1000, overhead), 0.25, 0.3]
        covariance = [[doubt[row] ** 2 * (row == column) for column in range(3)] for row in range(3)]
        growth = _verbosity(target) / _verbosity(source)
        return cls([overhead, 1.0, 1.0], covariance, _PRIOR_WEIGHT, _PRIOR_WEIGHT * growth)

    @property
    def unseen(self) -> int:
        return max(0, round(self.weights[0]))

    @property
    def surely_unseen(self) -> int:
        """The rest may yet turn out to be the tokenizer's doing, so it is counted among the messages."""
        return max(0, round(self.weights[0] - self._doubt(0)))

    @property
    def message_ratio(self) -> float:
        return max(0.2, self.weights[1])

    @property
    def reply_ratio(self) -> float:
        return max(0.2, self.weights[2])

    @property
    def growth(self) -> float:
        return self.target_words / self.source_words

    def for_text(self, density: float) -> "Gauge":
        """For a source with this many times the tokens a character of the one that was measured."""
        return replace(self, source_words=_PRIOR_WEIGHT + (self.source_words - _PRIOR_WEIGHT) * density)

    def size(self, window: Window, message_size: int) -> int:
        """The most that the window's messages and one more are likely to take, in the model's tokens."""
        message_ratio = (self.message_ratio + self._doubt(1)) * _SAFETY
        reply_ratio = (self.reply_ratio + self._doubt(2)) * _SAFETY
        if window.turns and (last := window.turns[-1]).prompt_tokens:
            reply = min(last.reply_size * reply_ratio, last.reply_tokens or float("inf"))
            known = last.prompt_tokens - self.surely_unseen + reply
            return round(known + message_size * message_ratio) + 3 * FRAMING
        _, messages, replies = _features(window, message_size)
        template = self.unseen - self.surely_unseen if window.turns else 0
        return round(messages * message_ratio + replies * reply_ratio) + _framing(window) + template

    def likely_size(self, window: Window, message_size: int) -> int:
        """The same with no margin for doubt."""
        _, messages, replies = _features(window, message_size)
        return round(messages * self.message_ratio + replies * self.reply_ratio) + _framing(window)

    def forget_ratios(self, earlier: "Gauge") -> None:
        """Go back to what was known before usage that has turned out to be false."""
        self.weights, self.covariance = earlier.weights, earlier.covariance
        self.observations = earlier.observations

    def expected_reply(self, group: Group) -> int:
        """In our tokens. Markers and line numbers come back as they went, and words grow."""
        markers = sum(marker_tokens(piece.text) for piece in group)
        words = max(0, sum(piece.tokens for piece in group) - markers)
        return round(words * self.growth) + markers + LINE_NUMBER * len(group)

    def observe_prompt(self, window: Window, message_size: int, reported: int) -> None:
        features = _features(window, message_size)
        self._update(features, reported - _framing(window), noise=5 + 0.02 * sum(features))
        self.observations += 1

    def observe_reply(self, size: int, reported: int) -> None:
        # A weak witness: some endpoints count hidden reasoning as reply.
        self._update([0, 0, size], reported, noise=30 + 0.1 * size)

    def observe_turn(self, group: Group, turn: Turn) -> None:
        markers = sum(marker_tokens(piece.text) for piece in group)
        self.source_words += max(0, sum(piece.tokens for piece in group) - markers)
        self.target_words += max(0, turn.reply_size - markers - LINE_NUMBER * len(group))

    def expected_handoff(self, pairs: int) -> int:
        return round(self.handoff_size) + _PAIR * pairs

    def observe_handoff(self, size: int, pairs: int) -> None:
        self.handoff_size += (max(0, size - _PAIR * pairs) - self.handoff_size) / 4

    def _doubt(self, index: int) -> float:
        return 2 * sqrt(max(0, self.covariance[index][index])) if self.observations else 0

    def _update(self, features: list[int], measured: int, noise: float) -> None:
        spread = [sum(map(mul, row, features)) for row in self.covariance]
        variance = sum(map(mul, spread, features)) + noise**2
        error = measured - sum(map(mul, self.weights, features))
        self.weights = [w + s * error / variance for w, s in zip(self.weights, spread, strict=True)]
        self.covariance = [
            [value - spread[row] * spread[column] / variance for column, value in enumerate(values)]
            for row, values in enumerate(self.covariance)
        ]


def numbered_size(group: Group) -> int:
    return sum(LINE_NUMBER + piece.tokens for piece in group)


def marker_tokens(text: str) -> int:
    return _MARKER * text.count("<")


def _features(window: Window, message_size: int) -> list[int]:
    messages = window.system_size + sum(turn.message_size for turn in window.turns) + message_size
    return [1, messages, sum(turn.reply_size for turn in window.turns)]


def _framing(window: Window) -> int:
    return FRAMING * (2 * len(window.turns) + 3)
