"""Mends what is only a way of writing a reply, so that it costs no second request."""

from collections.abc import Iterator, Sequence

from translate.session.checks.flaws import Flaw
from translate.session.checks.norms import Norms
from translate.session.grouper import Group
from translate.session.mending import debris, tails
from translate.session.mending.chinese import in_own_script
from translate.session.wire import Parsed


def mend(group: Group, parsed: Parsed, renderings: Sequence[Sequence[str]], norms: Norms) -> dict[int, Flaw]:
    """Rewrite the lines of `parsed`. Returns a flaw for each line whose mending is a guess."""
    doubts = dict(_drop_debris(group, parsed)) | dict(tails.join(group, parsed, norms))
    for number, line in parsed.lines.items():
        quoted = "" if norms.source.script in ("Hans", "Hant", "Jpan") else group[number - 1].text
        parsed.lines[number] = in_own_script(line, norms.target, "".join([quoted, *renderings[number - 1]]))
    return doubts


def _drop_debris(group: Group, parsed: Parsed) -> Iterator[tuple[int, Flaw]]:
    for number, line in parsed.lines.items():
        source = group[number - 1].text
        parsed.lines[number] = debris.cleaned(source, line)
        if debris.has_alternatives(source, line):
            yield number, Flaw.CHATTER
