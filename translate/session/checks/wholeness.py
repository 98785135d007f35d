"""Finds a translation that is empty, loops, has the wrong length, is a sentence short or takes in another."""

import re
from difflib import SequenceMatcher
from math import exp, log

import regex

from translate.session.checks.alignment import length
from translate.session.checks.flaws import Flaw
from translate.session.checks.norms import Norms, ReplyLine, sentences

# Matched against the reversed line, since a loop runs to the end of its line, or nearly.
_LOOP = re.compile(r".{0,24}?(\w.{0,23}?)\1{11}")
_REPETITION = re.compile(r"(\w.{0,23}?)\1{3}", re.IGNORECASE)
_ENDS_A_SENTENCE = regex.compile(r"[\p{Sentence_Terminal}…][\W_]*$")
_ENDS_IN_THE_MIDDLE = regex.compile(r"[\p{L}\p{M}\p{N},，、;；]$")
_PUNCTUATION = regex.compile(r"[\p{P}|]")
_SOME_PUNCTUATION = 2
_WITHOUT_STOPS = {"Thai", "Laoo"}

# Bounds on a translation's length, as a share of what is expected. Outside the first it is asked for again
# and listed; outside the second it is never stored.
_USUAL, _POSSIBLE = (0.5, 2.2), (0.3, 3.5)
_USUAL_AT_FIRST, _POSSIBLE_AT_FIRST = (0.45, 4.0), (0.25, 5.0)
_LONG, _LEAST_OF_LONG = 400, 0.65
# The log of the odds that a sentence is missing, from which the line is asked for again, or only listed.
_PLAIN_ODDS, _DOUBTFUL_ODDS = 4.0, 2.4
# How often a line that lost a sentence still counts as many, because another was split.
_HIDDEN_LOSS = 0.15
# Words of the lexicon come and go together, so each counts for less than it would alone.
_WORD_WEIGHT, _WORD_PRESENT, _MOST_WORDS = 0.6, 1.2, 8
_SHORTEST_SENTENCE = 12
# A shorter translation may recur by chance; and so may one whose source has so large a share in this one.
_TELLING_LINE, _SHARED_SOURCE = 30, 0.5


def is_empty(line: ReplyLine, norms: Norms) -> Flaw | None:
    if any(map(str.isalnum, line.target)):
        return None
    # 「……っ！」 and oOo rightly lose their letters, if the model says so twice.
    letters = set(filter(str.isalpha, line.source.lower()))
    return Flaw.MISSING if len(letters) > (3 if line.piece.last_miss else 0) else None


def runs_away(line: ReplyLine, norms: Norms) -> Flaw | None:
    loops = _LOOP.match(line.target[:-400:-1]) and not _REPETITION.search(line.source)
    return Flaw.RUNAWAY if loops else None


def holds_an_earlier_line(line: ReplyLine, norms: Norms) -> Flaw | None:
    """A small model fills a line with what it wrote for the last ones. A refrain is in the source too."""
    for source, target in norms.latest:
        if target in line.target and target != line.target and length(target) >= _TELLING_LINE:
            shared = SequenceMatcher(None, source.casefold(), line.source.casefold(), autojunk=False)
            if shared.find_longest_match().size < _SHARED_SOURCE * len(source):
                return Flaw.STRAY
    return None


def has_wrong_length(line: ReplyLine, norms: Norms) -> Flaw | None:
    """False alarms: a terse idiom, or a heading that needs a gloss."""
    before, after = line.source_shape.length, line.target_shape.length
    usual, possible = (_USUAL, _POSSIBLE) if norms.is_calibrated else (_USUAL_AT_FIRST, _POSSIBLE_AT_FIRST)
    if norms.is_calibrated and before > _LONG:
        usual = (_LEAST_OF_LONG, usual[1])
    # Names and addresses keep their length, whatever the ratio.
    shortest, longest = sorted([before, norms.ratio * before])
    for (low, high), flaw in ((possible, Flaw.LENGTH), (usual, Flaw.UNEVEN)):
        if not low * shortest - 12 <= after <= high * longest + 40:
            return flaw
    return None


def lacks_a_sentence(line: ReplyLine, norms: Norms) -> Flaw | None:
    """Translators merge sentences and some are terse, so the count, the length and the words must agree."""
    before, after = line.source_shape.length, line.target_shape.length
    as_whole = norms.deviation(before, after)
    if as_whole > -1 or len(parts := sentences(line.source, norms.source.code)) < 2:
        return None
    merge_rate = norms.merge_rate
    if is_short_of_sentences(line.source, line.target, norms):
        by_count = log((1 - _HIDDEN_LOSS) / merge_rate)
    else:
        by_count = log(_HIDDEN_LOSS / (1 - merge_rate))
    expected = [norms.lexicon.expected(part) for part in parts]
    word_missing = -_WORD_WEIGHT * log(1.05 - norms.lexicon.reliability)
    likelihood = 0.0
    for at, part in enumerate(parts):
        if length(part) >= _SHORTEST_SENTENCE:
            only_here = expected[at].difference(*expected[:at], *expected[at + 1 :])
            present = len(only_here & line.target_shape.anchors)
            by_words = word_missing * min(len(only_here) - present, _MOST_WORDS) - _WORD_PRESENT * present
            likelihood += _density(norms.deviation(before - length(part), after)) * exp(by_words) / len(parts)
    odds = by_count + log(likelihood / _density(as_whole) + 1e-9)
    return Flaw.SENTENCE if odds > _PLAIN_ODDS else Flaw.OMISSION if odds > _DOUBTFUL_ODDS else None


def lacks_punctuation(line: ReplyLine, norms: Norms) -> bool:
    has_much = line.source_shape.punctuation.total() >= _SOME_PUNCTUATION
    return has_much and norms.target.script not in _WITHOUT_STOPS and not _PUNCTUATION.search(line.target)


def is_short_of_sentences(source: str, target: str, norms: Norms) -> bool:
    if norms.target.script in _WITHOUT_STOPS:
        return False
    fewer = len(sentences(target, norms.target.code)) < len(sentences(source, norms.source.code))
    return fewer or breaks_off(source, target, norms)


def breaks_off(source: str, target: str, norms: Norms) -> bool:
    stops_short = _ENDS_IN_THE_MIDDLE.search(target[-1:]) and _ENDS_A_SENTENCE.search(source[-8:])
    return bool(stops_short) and norms.target.script not in _WITHOUT_STOPS


def _density(deviation: float) -> float:
    """Student's t with six degrees of freedom, unscaled: real lengths stray further than a normal curve's."""
    return float((1 + deviation**2 / 6) ** -3.5)
