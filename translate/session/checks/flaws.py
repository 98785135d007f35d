"""What can be wrong with one line of a reply, in the words that the user sees."""

from enum import StrEnum


class Flaw(StrEnum):
    MISSING = "the reply had no line for it"
    CUT_SHORT = "the reply was cut short"
    REFUSED = "the model refused it"
    RUNAWAY = "the reply ran away"
    LENGTH = "the translation was far too short or too long"
    BROKEN = "its translation ran on into a line with no number"
    ECHO = "it came back untranslated"
    REPEATED = "it got another unit's translation"
    MISALIGNED = "its line was merged or shifted"
    MARKERS = "the model lost its inline markup"
    UNCHANGED = "the model left it as it is"
    BARE = "it was answered only as bare text, which is harder to check"


TOLERATED = {Flaw.MARKERS: 3, Flaw.UNCHANGED: 2, Flaw.BARE: 1}
"""After so many such replies the line is accepted, and listed with its flaw."""
