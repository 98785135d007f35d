"""Puts a reply through the checks, in a book of a few lines."""

from translate.languages import find_language
from translate.session import wire
from translate.session.checks.lines import Checks
from translate.session.mending import mend
from translate.session.pieces import Draft
from translate.unit import Unit

BOOK = [
    "The boat was late, and the people of the village waited on the beach in the rain.",
    "She said that it was not the first time, and that he would be home in the morning.",
]


def judged(sources, reply, pair="en>zh-hans", *, markers=(), renderings=(), keeps_names=True, earlier=()):
    """The reply's flaws, and its lines as they were mended."""
    source, target = map(find_language, pair.split(">"))
    checks = Checks(
        [*(BOOK * 20 if source.code == "en" else ()), *sources], source, target, keeps_names=keeps_names
    )
    for each in earlier:
        checks.learn(*each)
    group = [Draft(Unit("k", "m", text, markers)).pieces[0] for text in sources]
    parsed, renderings = wire.parse(reply, len(sources), sources), [renderings] * len(group)
    guesses = mend(group, parsed, renderings, checks.norms)
    return guesses | checks.flaws(group, parsed, renderings), parsed.lines


def flaw_of(source, target, pair="en>zh-hans", **more):
    return judged([source], f"[1] {target}", pair, **more)[0].get(1)
