"""Asks the model for names: before any prose, and later for those that were translated without an entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from glossary.rows import Row
from glossary.table import Entry
from translate.markers import plain
from translate.session import plain_lines, wire
from translate.session.names.answers import is_ordinary, tells_a_trait, uncrossed, without_twins
from translate.session.prompts import prompt
from translate.session.records import Answer, Lane, Request, Step
from translate.session.session import Session, with_own_instructions
from translate.session.window import Window
from translate.tokens import count_tokens

# How many characters of a translated passage stand on each side of its name.
_AROUND_NAME = 120
# A name that the book has less often than this is asked for with no passage, which is most of its price.
_WORTH_A_PASSAGE = 4
_TOKENS_A_NAME = 12
# A small model loses its place in a long list.
_SECOND_TRY_SIZE = 4
# After so many replies in a row with no answer in them, the names are left to the handoffs.
_FRUITLESS = 3


@dataclass(eq=False)
class NamesRequest(Request):
    names: Sequence[str]
    is_second_try: bool = False


class NameLane:
    """Asks for batches of names, and once more for those that got no answer."""

    def __init__(self, session: Session, batches: Sequence[Sequence[str]]) -> None:
        self._session = session
        self._fruitless = 0
        self._notes: dict[str, str] = {}
        """What the first reply said of each name. The second is asked for no kind or gender."""
        self._requests = self._both_tries(batches)

    def next_request(self) -> Request | None:
        return next(self._requests, None) if self._fruitless < _FRUITLESS else None

    def accept(self, request: Request, answer: Answer | None) -> Step:
        assert isinstance(request, NamesRequest)
        if answer is None:
            return self._session.step()
        if self._session.plain_lines:
            answer = plain_lines.numbered(answer, len(request.names))
        names = self._session.names
        lines = uncrossed(_lines(request, answer), names.candidates)
        is_first_try = not request.is_second_try
        if is_first_try:
            self._notes |= {name: line.note for name, line in lines.items()}
            lines = without_twins(lines, names.table)
        for name, line in lines.items():
            if line.rendering is None or (is_first_try and is_ordinary(line, names.candidates[name])):
                names.dismiss([name])
            else:
                note = line.note if tells_a_trait(line.note) else self._notes.get(name, "")
                names.take_answer(Entry(name, line.rendering, note, "asked"))
        if unanswered := sum(map(names.is_open, request.names)):
            answer.exchange.outcome = f"{unanswered} of {len(request.names)} names got no usable rendering"
        self._fruitless = self._fruitless + 1 if unanswered == len(request.names) else 0
        return self._session.step(answer.exchange)

    def _both_tries(self, batches: Sequence[Sequence[str]]) -> Iterator[Request]:
        for batch in batches:
            yield from self._fitted(batch)
        left = [name for batch in batches for name in batch if self._session.names.is_open(name)]
        for batch in in_batches(self._session, left, _SECOND_TRY_SIZE):
            yield from self._fitted(batch, is_second_try=True)

    def _fitted(self, names: Sequence[str], *, is_second_try: bool = False) -> Iterator[NamesRequest]:
        """Each request stands alone, with its passages, so it needs no window to be in view."""
        request = _request(self._session, names, is_second_try=is_second_try)
        if self._session.fits(request.window, request.size):
            yield request
        elif len(names) > 1:
            for half in (names[: len(names) // 2], names[len(names) // 2 :]):
                yield from self._fitted(half, is_second_try=is_second_try)


def name_stages(session: Session, names: Sequence[str], lanes: int) -> Iterator[Sequence[Lane]]:
    """A full name waits for any part of it that another request holds, so that the two can agree."""
    packed = in_batches(session, names)
    batch_of = {name: at for at, batch in enumerate(packed) for name in batch}
    held_by = session.names.candidates.held_by
    waits = {
        name
        for name in names
        if any(batch_of.get(part, batch_of[name]) != batch_of[name] for part in held_by([name]))
    }
    first = [[name for name in batch if name not in waits] for batch in packed]
    for batches in ([*filter(None, first)], in_batches(session, [name for name in names if name in waits])):
        yield [NameLane(session, batches[lane::lanes]) for lane in range(min(lanes, len(batches)))]


def in_batches(session: Session, names: Sequence[str], most: int | None = None) -> list[list[str]]:
    """The forms of one name stay in one batch where they fit."""
    size, batches = min(most or len(names), session.settings.max_units), list[list[str]]()
    for _, forms in groupby(names, key=lambda name: session.names.candidates[name].family or name):
        family = list(forms)
        if batches and len(batches[-1]) + len(family) <= size:
            batches[-1] += family
        else:
            batches += [family[start : start + size] for start in range(0, len(family), size)]
    # Given one name alone, a small model goes on to list the passage's nouns.
    if len(batches) > 1 and len(batches[-1]) == 1 and len(batches[-2]) > 2:
        batches[-1].insert(0, batches[-2].pop())
    return batches


def names_prompt(session: Session, name: str) -> str:
    """The system message of a request that is about names alone."""
    languages = {"source": session.source.name, "target": session.target.name}
    rules = prompt(name, script=prompt(f"script_{session.names.script.choice}", **languages), **languages)
    return with_own_instructions(session.settings, rules)


def _lines(request: NamesRequest, answer: Answer) -> dict[str, wire.NameLine]:
    """The lines that can be believed. A name is too short for the checks on prose to judge it."""
    text, finish = answer.reply.text, answer.reply.finish
    whole_lines = text if finish == "stop" else text.rpartition("\n")[0] if finish == "length" else ""
    return wire.read_names(whole_lines, request.names, wary=finish == "stop" and not request.is_second_try)


def _request(session: Session, names: Sequence[str], *, is_second_try: bool) -> NamesRequest:
    candidates = session.names.candidates
    entries = dict.fromkeys(entry for name in names for entry in session.names.entries_in(name))
    readings = [
        prompt("reading", text=candidates.with_reading(name)) for name in names if candidates[name].reading
    ]
    if session.plain_lines:
        window, message = Window(""), session.plain_lines.message(names, entries, readings)
    else:
        # Asked for a kind too, a small model may give only that: Ilse | female.
        closing = prompt("names_again" if is_second_try else "names_closing", target=session.target.name)
        lines = [
            *wire.set_apart([*map(wire.name_line, entries), *readings]),
            wire.numbered(enumerate(names, 1)),
            closing,
        ]
        window = Window(names_prompt(session, "names"), prompt("evidence", text=_passages(session, names)))
        message = "\n".join(lines)
    expected = _TOKENS_A_NAME * len(names)
    return NamesRequest("names", window, message, count_tokens(message), expected, names, is_second_try)


def _passages(session: Session, names: Sequence[str]) -> str:
    passages: dict[str, None] = {}
    families: set[str] = set()
    for name in names:
        candidate = session.names.candidates[name]
        if rows := session.names.rows_of(name):
            # A heading in capitals or an inflected form does not show how the name itself is written.
            best = min(rows, key=lambda row: (name not in row.source, len(row.source)))
            passages[_aligned_excerpt(name, best)] = None
        elif candidate.count >= _WORTH_A_PASSAGE and candidate.family not in families:
            passages |= dict.fromkeys(wire.as_text(plain(each)) for each in candidate.samples[:1])
            families.add(candidate.family or name)
    return "\n".join(passages)


def _aligned_excerpt(name: str, row: Row) -> str:
    """The target's part is wider, since the name stands only roughly at the same place in it."""
    at = max(0, row.source.find(name))
    scale = len(row.target) / len(row.source)
    reach = max(2 * _AROUND_NAME, len(row.source) // 8)
    source = _around(row.source, at, _AROUND_NAME)
    target = _around(row.target, round(at * scale), round(reach * scale))
    return f"{wire.as_text(source)}\n{wire.as_text(target)}"


def _around(text: str, at: int, reach: int) -> str:
    return text[max(0, at - reach) : at + reach]
