"""What can be wrong with a unit's translation, in the words that the user sees."""

from enum import StrEnum


class Flaw(StrEnum):
    """From the worst to the mildest. Stores hold these words, so a member's value never changes."""

    MISSING = "the reply had no line for it"
    CUT_SHORT = "the reply was cut short"
    REFUSED = "the model refused it"
    RUNAWAY = "the reply ran away"
    ECHO = "it came back untranslated"
    LANGUAGE = "it came back in another language"
    LENGTH = "the translation was far too short or too long"
    JUNK = "the reply was mostly junk"
    REPEATED = "it got another unit's translation"
    MISALIGNED = "its line was merged or shifted"
    STRAY = "its translation seems to say something else"
    CHATTER = "the model may have written about it instead of translating it"
    UNEVEN = "its translation is unusually short or long"
    BROKEN = "its translation ran on into a line with no number"
    SENTENCE = "its translation is a sentence short"
    OMISSION = "a part of it seems to be left out"
    ADDITION = "its translation seems to add something"
    STALE_EDIT = "its source has changed since it was edited"
    UNCHANGED = "the model left it as it is"
    LEFTOVER = "a word of it is not in the target language"
    NAME = "a name in it differs from the name table"
    FOREIGN_NAME = "a name in it is left in the source's letters"
    MARKERS = "the model lost its inline markup"
    NUMBER = "a number in it differs from the source"
    QUOTES = "its speech lost its quotation marks"
    BARE = "it was answered only as bare text, which is harder to check"


TOLERATED = {
    Flaw.MARKERS: 3,
    Flaw.CHATTER: 2,
    Flaw.UNEVEN: 2,
    Flaw.BROKEN: 2,
    Flaw.SENTENCE: 2,
    Flaw.UNCHANGED: 2,
    Flaw.LEFTOVER: 2,
    Flaw.NAME: 2,
    Flaw.STRAY: 2,
    Flaw.OMISSION: 1,
    Flaw.ADDITION: 1,
    Flaw.FOREIGN_NAME: 1,
    Flaw.NUMBER: 1,
    Flaw.QUOTES: 1,
    Flaw.BARE: 1,
}
"""After so many such replies the line is stored and listed. A line with any other flaw is never stored."""

_RANKS = {flaw.value: rank for rank, flaw in enumerate(Flaw)}


def rank(reason: str) -> int:
    """A sort key that puts the worst first. A reason may go on after its flaw's words, past a colon."""
    return _RANKS.get(reason.partition(":")[0], len(_RANKS))


def urgency(flaw: Flaw) -> tuple[bool, int]:
    """As `rank`, but a flaw that calls for a second try comes before any that is only listed."""
    return TOLERATED.get(flaw) == 1, rank(flaw)
