"""Tells a model's refusal or remark from a translation.

No one phrase decides. Evidence adds up from the kinds of word that the line has and its source lacks, and
from what the source has that the line lacks: its names, numbers, usual words and marks of speech.
"""

import re

from translate.session.checks.flaws import Flaw
from translate.session.checks.norms import Norms, ReplyLine
from translate.session.checks.speech import has_marks_of_speech, is_speech
from translate.session.checks.task_words import WordKind, are_known, is_new, task_words

_WEIGHTS: dict[WordKind, float] = {"translate": 1.5, "sorry": 1, "help": 1, "text": 1, "rules": 1, "lines": 1}
# From so much evidence a line is never stored; and is asked for again, then listed.
_CERTAIN, _DOUBTFUL = 3.0, 2.5
# A short line has few such words by chance, so there doubt is enough, if the source denies nothing.
_SHORT_LINE = 120
# A refusal comes to the point within so many characters, and an apology opens it.
_OPENING, _APOLOGY_WITHIN = 200, 30
# So many names, numbers and usual words must be expected for their lack to say something.
_SOME_ANCHORS, _MOST_ANCHORS = 2, 12
_MOST_RELIABLE, _LOST_BY_CHANCE, _UNUSUAL_DEVIATION = 0.92, 0.02, 3
# Low, since words come and go together: the characters of one name are several.
_BY_CHANCE = 1e-5
_MANY_SENTENCES = 3
_PLACEHOLDER = re.compile(r"[\[(（【<][^\])）】>]*[\])）】>]\W?")


def refuses(line: ReplyLine, norms: Norms) -> Flaw | None:
    """False alarms: a narrator who apologises and cannot help, where the source only hints at it."""
    opening = line.target[:_OPENING]
    source, target = norms.source.code, norms.target.code

    def said(kind: WordKind) -> bool:
        return bool(
            task_words(kind, target).search(opening[:_APOLOGY_WITHIN] if kind == "sorry" else opening)
        )

    def in_source(kind: WordKind) -> bool:
        return bool(task_words(kind, source).search(line.source))

    if not (said("cannot") or said("translate") or (said("no") and (said("text") or said("sorry")))):
        return None
    new = {kind for kind in _WEIGHTS if said(kind) and not in_source(kind)}
    evidence = sum(_WEIGHTS[kind] for kind in new)
    if are_known(source) and not in_source("cannot"):
        evidence += said("cannot") + 0.5 * ((said("cannot") or said("no")) and not in_source("no"))
    if _PLACEHOLDER.fullmatch(line.target) and not _PLACEHOLDER.fullmatch(line.source):
        evidence += 1.5
    evidence += _estrangement(line)
    if evidence < _DOUBTFUL:
        return None
    is_terse = line.target_shape.length <= _SHORT_LINE and new - {"sorry"} and not in_source("no")
    return Flaw.REFUSED if evidence >= _CERTAIN or is_terse else Flaw.CHATTER


def is_a_stranger(line: ReplyLine, norms: Norms) -> Flaw | None:
    """A refusal in words that no list holds still keeps nothing of its source."""
    before, after = line.source_shape, line.target_shape
    # A heading may be one name, spelt another way.
    is_heading = line.source.isupper() or line.source.istitle()
    if is_heading or len(before.anchors) < _SOME_ANCHORS or before.anchors & after.anchors:
        return None
    lost = [
        bool(before.markers and not after.markers),
        bool(before.punctuation["question"] and not after.punctuation["question"]),
        is_speech(line.source) and not has_marks_of_speech(line.target),
        abs(norms.deviation(before.length, after.length)) > _UNUSUAL_DEVIATION,
    ]
    anchors = min(len(before.anchors), _MOST_ANCHORS)
    chance = (1 - min(norms.lexicon.reliability, _MOST_RELIABLE)) ** anchors * _LOST_BY_CHANCE ** sum(lost)
    return Flaw.STRAY if chance < _BY_CHANCE else None


def is_refusal(text: str) -> bool:
    """For text with no number, and so with no source to hold it against."""
    opening = text[:_OPENING]
    kinds: tuple[WordKind, ...] = ("translate", "help", "text", "rules")
    is_about_task = task_words("sorry").search(opening[:_APOLOGY_WITHIN]) or any(
        task_words(kind).search(opening) for kind in kinds
    )
    return bool(is_about_task and task_words("cannot").search(opening))


def speaks_of_the_task(source: str, target: str) -> bool:
    """A stricter test, for an answer with no number to vouch for it."""
    return is_new("translate", source, target) or (is_new("sorry", source, target) and is_refusal(target))


def refuses_a_handoff(line: str) -> bool:
    """A summary may well say that someone cannot help, but it does not open with an apology."""
    apologises = task_words("sorry").search(line[:_APOLOGY_WITHIN]) or re.match(r"I\b", line)
    return bool(apologises and task_words("cannot").search(line[: 2 * _APOLOGY_WITHIN]))


def _estrangement(line: ReplyLine) -> float:
    """Positive if the line lacks what its source would lead one to expect, negative if it has that."""
    before, after = line.source_shape, line.target_shape
    evidence = 0.5 * bool(before.markers and not after.markers)
    stops = before.punctuation["stop"], after.punctuation["stop"]
    evidence -= min(stops) >= _MANY_SENTENCES and abs(stops[0] - stops[1]) <= 1
    if is_speech(line.source):
        evidence += -1 if has_marks_of_speech(line.target) else 0.5
    if len(before.anchors) >= _SOME_ANCHORS:
        kept = len(before.anchors & after.anchors) / len(before.anchors)
        evidence += 0.5 if not kept else -1 if kept > 0.5 else 0
    return evidence
