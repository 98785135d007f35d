"""The honest model: it translates what it is asked to, and knows of a name only what the request shows."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from tests.simulator.answers import Answer
from tests.simulator.language import Language, digest
from tests.simulator.request import HANDOFF, PAIR, TERM, Request

MOST_FREQUENT = 16
SUMMARY = "Summary: the story so far has reached passage"
REST_OF_SUMMARY = [
    "The travellers have met, quarrelled over what is to be done, and set out together in spite of it.",
    "One of them is keeping something from the others, and the last scene breaks off before it is told.",
    "Register: plain literary narration in the past tense; friends speak informally, strangers politely.",
]


@dataclass(frozen=True)
class Shown:
    """What one message shows of the names."""

    stated: dict[str, str]
    spelt: dict[str, str]
    mentions: Counter[str]


class Model:
    def __init__(self, language: Language, handoff_pairs: bool) -> None:
        self._language = language
        self._handoff_pairs = handoff_pairs
        self._shown = lru_cache(4096)(self._read)

    def answer(self, request: Request, in_view: Sequence[str]) -> Answer:
        """Answer the request, having read only the messages `in_view`."""
        shown = [self._shown(message) for message in in_view]
        seed = digest("\n".join(in_view))
        renderings = {name: spelling for message in shown for name, spelling in message.spelt.items()}
        renderings |= {name: rendering for message in shown for name, rendering in message.stated.items()}

        def render(name: str) -> str:
            return renderings.get(name) or self._language.spellings[name][digest(f"{seed} {name}") % 3]

        texts = [self._language.translate(unit, render) for unit in request.units]
        lines = list(zip_longest(request.numbers, texts))
        if request.schema:
            filled = _fill(request.schema, request.schema.get("$defs", {}), lines)
            return Answer(request, [(None, json.dumps(filled, ensure_ascii=False, separators=(",", ":")))])
        if not request.asks_handoff:
            return Answer(request, lines)
        summary = [HANDOFF, f"{SUMMARY} {seed % 1_000_000}.", *REST_OF_SUMMARY]
        return Answer(request, lines, summary + self._pairs(request, shown, render))

    def _pairs(self, request: Request, shown: Sequence[Shown], render: Callable[[str], str]) -> list[str]:
        if not self._handoff_pairs:
            return []
        asked = self._language.names_in("\n".join(request.instructions))
        mentions = sum((message.mentions for message in shown), Counter[str]())
        frequent = [name for name, _ in mentions.most_common(MOST_FREQUENT)]
        return [f"{name} = {render(name)}" for name in dict.fromkeys(asked + frequent)]

    def _read(self, message: str) -> Shown:
        pairs = filter(None, map(PAIR.fullmatch, message.split("\n")))
        terms = TERM.findall(message) if "→" in message or " translates to " in message else []
        return Shown(
            stated={pair["name"]: pair["rendering"] for pair in pairs} | dict(terms),
            spelt=dict(self._language.spellings_in(message)),
            mentions=Counter(self._language.names_in(message)),
        )


def _fill(
    schema: dict[str, Any], definitions: dict[str, Any], lines: Sequence[tuple[int | None, str]]
) -> Any:
    """A value of the schema: an array has an item for each line, with its number and its text."""
    match schema:
        case {"$ref": reference}:
            return _fill(definitions[reference.rpartition("/")[2]], definitions, lines)
        case {"enum": [value, *_]}:
            return value
        case {"properties": properties}:
            return {key: _fill(part, definitions, lines) for key, part in properties.items()}
        case {"items": item}:
            return [_fill(item, definitions, [line]) for line in lines]
        case {"type": "integer"}:
            return lines[0][0]
        case _:
            return lines[0][1]
