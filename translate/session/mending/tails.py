"""Tells the rest of a line, which the model put under it, from the model's own remarks."""

from collections.abc import Iterator
from itertools import takewhile

from translate.markers import markers_in, plain
from translate.session import wire
from translate.session.checks.alignment import length
from translate.session.checks.flaws import Flaw
from translate.session.checks.language import is_neighbours, own_letter
from translate.session.checks.norms import Norms
from translate.session.checks.speech import has_marks_of_speech
from translate.session.checks.task_words import is_new
from translate.session.checks.wholeness import breaks_off, is_short_of_sentences
from translate.session.grouper import Group
from translate.session.mending import debris
from translate.session.pieces import Piece

# In standard deviations of a line's length.
_PLAINLY_SHORT, _FAR_TOO_LONG = -2, 5


def join(group: Group, parsed: wire.Parsed, norms: Norms) -> Iterator[tuple[int, Flaw]]:
    """Add each tail to its line, and yield a flaw where it is not sure to be one."""
    if parsed.surplus and _is_remark(group[-1], parsed.surplus, norms):
        parsed.surplus = ""
    if parsed.surplus and len(group) == 1:
        parsed.strays[1], parsed.surplus = parsed.surplus, ""
    lines = parsed.lines
    tails = {
        n: tail
        for n, text in parsed.strays.items()
        if lines.get(n) and (tail := _tail(group[n - 1], text, norms))
    }
    if tails:
        norms.measure(
            (length(plain(group[n - 1].text)), length(plain(lines[n]))) for n in lines if n not in tails
        )
    for number, tail in tails.items():
        source, is_last = group[number - 1].text, number == len(group)
        if not is_last and number + 1 not in lines:
            yield number, Flaw.MISALIGNED  # It may as well be the next line, without its number.
        elif not (is_last and _is_an_offer(source, tail)):
            lines[number], in_doubt = _joined(source, lines[number], tail, norms, is_last=is_last)
            if in_doubt:
                yield number, Flaw.BROKEN


def _tail(piece: Piece, stray: str, norms: Norms) -> str:
    lines = filter(None, (debris.cleaned(piece.text, line) for line in stray.split("\n")))
    return norms.target.space.join(takewhile(lambda line: not _is_remark(piece, line, norms), lines))


def _is_remark(piece: Piece, text: str, norms: Norms) -> bool:
    """Also a line of the request that came back: a name, a hint, the source, the instruction."""
    source = piece.text
    if text == source or wire.read_pair(text) or any(hint in text for hint in piece.draft.unit.hints):
        return True
    if not any(map(str.isalnum, text)) or debris.is_note(source, text) or is_new("translate", source, text):
        return True
    return text not in source and (not own_letter(norms.target).search(text) or is_neighbours(text, norms))


def _is_an_offer(source: str, text: str) -> bool:
    """Such as "I hope this helps" or "Shall I go on?" """
    return (is_new("help", source, text) or is_new("text", source, text)) and not has_marks_of_speech(text)


def _joined(source: str, head: str, tail: str, norms: Norms, *, is_last: bool) -> tuple[str, bool]:
    """The line's text, and whether that is in doubt. After the last line, a remark is likelier."""
    joined = f"{head}{norms.target.space}{tail}"
    if (markers_in(source) - markers_in(head)) & markers_in(tail):
        return joined, False
    source, start = plain(source), plain(head)
    alone, together = (norms.deviation(length(source), length(plain(each))) for each in (head, joined))
    is_short = is_short_of_sentences(source, start, norms)
    fits_better = abs(together) < abs(alone)
    if not is_last:
        is_sure = is_short and (fits_better or breaks_off(source, start, norms))
        return (joined, not is_sure) if together < _FAR_TOO_LONG else (head, True)
    if fits_better and (is_short or alone < _PLAINLY_SHORT):
        return joined, not (is_short and alone < _PLAINLY_SHORT)
    return head, breaks_off(source, start, norms)
