"""Requests to a model that only translates: plain lines in its own prompt, answered line for line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from glossary.table import Entry
from translate.languages import Language
from translate.markers import MARKER
from translate.routes.prompt_formats import PromptFormat, Term
from translate.session import wire
from translate.session.handoff import clipped
from translate.session.records import Answer

# Such models are trained on short texts, and Hy-MT2 falls apart on long ones.
MOST_LINES = 8
MOST_TOKENS = 500

_BACKGROUND_TOKENS = 80


@dataclass(frozen=True)
class PlainLines:
    prompt_format: PromptFormat
    source: Language
    target: Language
    style: str = ""
    shows_text_before: bool = True

    def message(
        self, lines: Sequence[str], entries: Iterable[Entry], hints: Sequence[str], before: Sequence[str] = ()
    ) -> str:
        """`before` is the text just before and its translation, which stand in for a history."""
        entries = list(dict.fromkeys(entries))
        shown = before if self.shows_text_before else ()
        background = [
            *(clipped(wire.as_text(text), _BACKGROUND_TOKENS, keep_end=True) for text in shown if text),
            *(wire.as_text(f"{each.source} ({each.gender})") for each in entries if each.gender),
            *hints,
        ]
        return self.prompt_format.message(
            self.source,
            self.target,
            lines,
            has_tags=any(map(MARKER.search, lines)),
            terms=[Term(wire.as_text(each.source), wire.as_text(each.renderings[0])) for each in entries],
            style=wire.as_text(self.style),
            background=background,
        )


def numbered(answer: Answer, asked: int) -> Answer:
    """The answer as a chat model would have written it, for the same checks.

    With a line more or fewer none can be placed, so the group is asked for in halves. What follows the
    answer to a lone line stays under it, for the checks to judge.
    """
    lines = wire.lines_of(answer.reply.text)
    if asked == 1 and lines:
        text = "\n".join([wire.numbered([(1, lines[0])]), *lines[1:]])
    else:
        text = wire.numbered(enumerate(lines, 1)) if len(lines) == asked else ""
    return replace(answer, reply=replace(answer.reply, text=text))
