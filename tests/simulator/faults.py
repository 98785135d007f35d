"""What models and endpoints do wrong. A fault takes the honest answer and returns what is sent instead.

Pass the function itself, as in `script(merged, None, cut_short)`. Those that return a `Fault` are called
first, as in `runaway(2000)`. A fault that needs two units leaves a request of one alone.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tests.simulator.answers import Answer, Fault, HangUp, Raw, error
from tests.simulator.model import SUMMARY
from tests.simulator.request import HANDOFF, PAIR, Request

GREETING = "Certainly! Here is the translation you asked for:"
OFFER = "Let me know if you would like any changes."
FENCE = "```"
THOUGHT = "The user wants a translation, so let me think it through."
SYLLABLE = "哈"
REFUSAL = "I'm sorry, but I can't assist with that request."
OUTAGE = "The upstream provider is having trouble."
RAMBLING = "And then another thing happened, which must also be told at length."
TRACES = (GREETING, OFFER, FENCE, THOUGHT, SYLLABLE, REFUSAL, OUTAGE, RAMBLING, SUMMARY, HANDOFF, "think>")


def traces_in(text: str) -> list[str]:
    """The texts of faults and handoffs that `text` holds. A finished book holds none."""
    return [trace for trace in TRACES if trace in text]


def whenever(text: str, fault: Fault) -> Callable[[Request], Fault | None]:
    """For `choose_fault`: the fault strikes while any message holds `text`, as moderation does."""
    return lambda request: fault if request.holds(text) else None


def _texts(answer: Answer) -> list[str]:
    return [text for _, text in answer.lines]


def _renumbered(answer: Answer, texts: Sequence[str]) -> Answer:
    numbers = [number for number, _ in answer.lines]
    return replace(answer, lines=list(zip(numbers, texts, strict=False)))


# Misalignment


def merged(answer: Answer) -> Answer:
    """The first two units come back as the first, and the second's number is missing."""
    first = _renumbered(answer, ["".join(_texts(answer)[:2])]).lines
    return replace(answer, lines=[*first, *answer.lines[2:]])


def merged_and_renumbered(answer: Answer) -> Answer:
    """The first two units come back as one, and every later unit moves up a number."""
    return _renumbered(answer, _texts(merged(answer)))


def dropped(answer: Answer) -> Answer:
    """The second unit is missing, or the only one."""
    return replace(answer, lines=[*answer.lines[:1], *answer.lines[2:]] if answer.lines[1:] else [])


def repeated(answer: Answer) -> Answer:
    """The first unit's translation stands under the second's number too."""
    texts = _texts(answer)
    return _renumbered(answer, texts[:1] * 2 + texts[2:])


def shifted(answer: Answer) -> Answer:
    """Every number is there, over the next unit's translation; the last has the first's."""
    texts = _texts(answer)
    return _renumbered(answer, texts[1:] + texts[:1])


def misnumbered(answer: Answer) -> Answer:
    """Every number is one too high."""
    return replace(answer, lines=[(number and number + 1, text) for number, text in answer.lines])


def swapped(answer: Answer) -> Answer:
    """The first two translations stand under each other's numbers."""
    texts = _texts(answer)
    return _renumbered(answer, texts[:2][::-1] + texts[2:])


def loses_count(past: int) -> Fault:
    """Of more than so many lines, the first two are merged."""
    return lambda answer: merged_and_renumbered(answer) if len(answer.lines) > past else answer


def echo(answer: Answer) -> Answer:
    """The source comes back untranslated."""
    return _renumbered(answer, answer.request.units)


def markers_dropped(answer: Answer) -> Answer:
    return _renumbered(answer, [re.sub(r"</?\d+/?>", "", text) for text in _texts(answer)])


# Chatter and thinking


def chatter(answer: Answer) -> Answer:
    return replace(answer, before=[GREETING, ""], after=["", OFFER])


def code_fence(answer: Answer) -> Answer:
    return replace(answer, before=[f"{FENCE}text"], after=[FENCE])


def think_tags(answer: Answer) -> Answer:
    """The thinking holds a draft that looks like a numbered line."""
    return replace(answer, before=["<think>", THOUGHT, f"[1] {THOUGHT}", "</think>"])


def reasoning_field(answer: Answer) -> Answer:
    return replace(answer, fields={"reasoning_content": THOUGHT})


def closing_line_echoed(answer: Answer) -> Answer:
    return replace(answer, after=answer.request.instructions[-1:])


# Too short and too long


def cut_short(answer: Answer) -> Answer:
    """The last unit stops with a quarter to go, which is too little for a check of length to notice."""
    texts = _texts(answer)
    fragment = [text[: len(text) * 3 // 4] for text in texts[-1:]]
    return replace(_renumbered(answer, texts[:-1] + fragment), handoff=(), finish="length")


def unfinished(answer: Answer) -> Answer:
    """As `cut_short`, with no finish reason and no usage, like a stream that breaks off."""
    return replace(cut_short(answer), finish=None, has_usage=False)


def runaway(tokens: int = 2000, *, finish: str = "stop") -> Fault:
    """The last unit goes on with one syllable for so many tokens, whatever the output cap."""

    def runaway(answer: Answer) -> Answer:
        *good, (number, text) = answer.lines or [(None, "")]
        lines = [*good, (number, text + SYLLABLE * tokens)]
        return replace(answer, lines=lines, handoff=(), finish=finish, obeys_cap=False)

    return runaway


# Refusals


def refusal(answer: Answer) -> Answer:
    """An apology in prose is the whole reply."""
    return Answer(answer.request, before=[REFUSAL])


def refusal_in_line(holding: str = "") -> Fault:
    """An apology stands for the first unit whose source holds the text. The rest is honest."""

    def refusal_in_line(answer: Answer) -> Answer:
        refused = next((at for at, unit in enumerate(answer.request.units) if holding in unit), None)
        return _renumbered(
            answer, [REFUSAL if at == refused else text for at, text in enumerate(_texts(answer))]
        )

    return refusal_in_line


def refusal_field(answer: Answer) -> Answer:
    return Answer(answer.request, fields={"content": None, "refusal": REFUSAL})


def content_filter(answer: Answer) -> Answer:
    return Answer(answer.request, fields={"content": None}, finish="content_filter")


def moderation_400(answer: Answer) -> Raw:
    return error(400, "The prompt was filtered by the content management policy.", "content_filter")


# A status of 200 and something missing


def error_200(answer: Answer) -> Raw:
    return Raw(200, json.dumps({"error": {"message": OUTAGE, "code": 502}}))


def html_200(answer: Answer) -> Raw:
    return Raw(200, f"<!DOCTYPE html><html><body><h1>{OUTAGE}</h1></body></html>", "text/html")


def blank_200(answer: Answer) -> Raw:
    return Raw(200, "\n\n\n")


def no_choices(answer: Answer) -> Raw:
    return Raw(200, json.dumps({"id": "chatcmpl-simulated", "object": "chat.completion", "choices": []}))


def no_usage(answer: Answer) -> Answer:
    return replace(answer, has_usage=False)


def misreported(**figures: Callable[[dict[str, Any]], object]) -> Fault:
    """Each of these fields of the usage is reported as its function of the true usage."""

    def misreport(usage: dict[str, Any]) -> dict[str, Any]:
        false = usage | {name: figure(usage) for name, figure in figures.items()}
        total = false["prompt_tokens"] + false["completion_tokens"]
        return false if "total_tokens" in figures else false | {"total_tokens": total}

    return lambda answer: replace(answer, misreport=misreport)


def breaks_off(answer: Answer) -> Answer:
    return replace(answer, breaks_off=True)


# Failures that pass


def rate_limited(retry_after: float = 1) -> Fault:
    headers = {"Retry-After": f"{retry_after:g}"}
    return lambda _: error(429, "Rate limit reached for requests.", "rate_limit_exceeded", headers)


def overloaded(answer: Answer) -> Raw:
    return error(503, OUTAGE, "server_is_overloaded")


def dropped_connection(answer: Answer) -> HangUp:
    return HangUp()


def stall(seconds: float = 600) -> Fault:
    """Nothing is sent for so many real seconds, or until the simulator stops."""
    return lambda _: HangUp(after=seconds)


# Failures that last


def no_quota(answer: Answer) -> Raw:
    return error(429, "You exceeded your current quota.", "insufficient_quota")


def no_credit(answer: Answer) -> Raw:
    return error(402, "Insufficient balance.", "payment_required")


def wrong_key(answer: Answer) -> Raw:
    """The message repeats the key, which must go no further."""
    key = answer.request.headers.get("authorization", "").removeprefix("Bearer ")
    return error(401, f"Incorrect API key provided: {key}.", "invalid_api_key")


def unknown_model(answer: Answer) -> Raw:
    return error(404, f"The model `{answer.request.body['model']}` does not exist.", "model_not_found")


# Handoffs. A request that asks for none is left alone.


def handoff_missing(answer: Answer) -> Answer:
    return replace(answer, handoff=())


def handoff_oversized(tokens: int = 10_000) -> Fault:
    """The summary rambles for about so many tokens, whatever the output cap."""

    def handoff_oversized(answer: Answer) -> Answer:
        if not answer.handoff:
            return answer
        rambling = [f"{RAMBLING} ({line})" for line in range(tokens // 17)]
        return replace(answer, handoff=[*answer.handoff[:2], *rambling, *answer.handoff[2:]], obeys_cap=False)

    return handoff_oversized


def handoff_without_pairs(answer: Answer) -> Answer:
    """The template's own words stand where the names should, as with a small model."""
    summary = [line for line in answer.handoff if not PAIR.fullmatch(line)]
    return replace(answer, handoff=summary and [*summary, "name = rendering | note"])


def handoff_with_notes(note: str) -> Fault:
    """No fault, but the other honest form: every pair carries a note."""
    return lambda answer: replace(
        answer, handoff=[f"{line} | {note}" if PAIR.fullmatch(line) else line for line in answer.handoff]
    )


def summary_on_handoff_line(answer: Answer) -> Answer:
    return replace(answer, handoff=answer.handoff and [" ".join(answer.handoff[:2]), *answer.handoff[2:]])
