"""The spellings of a name that recur, found by covering its rows one form at a time."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from anyascii import anyascii

from glossary.discovery.capitals import CAPITALISED
from glossary.evidence.bitext import SAMPLED_ROWS, Bitext, Places
from glossary.evidence.index import Span, TextIndex
from glossary.evidence.pairings import MOST, Pairing, chance, dice, find_pairings, is_claimed
from glossary.evidence.phrases import whole_rendering
from glossary.spellings.allowed_variation import is_another_name, may_vary
from glossary.spellings.subjects import Spelling, Subject
from glossary.text.inflection import is_kin
from glossary.text.scripts import WORD, fold, is_unspaced, word_pattern
from glossary.text.sounds import SOUNDS_ALIKE, sound_alike, spelt_alike

_MOST_SPELLINGS = 8
_LEAST_SCORE = 0.4
_LEAST_PRECISION = 0.6
_WHOLESALE = 0.6
_NEAR = 0.5
_PRONOUN_DISCOUNT = 0.9
# A false rival is a false break, while a false first spelling costs only a line of the report.
_FIRST_BY_LUCK = 0.05
_RIVAL_BY_LUCK = 0.005


def add_recurring(subject: Subject, bitext: Bitext) -> None:
    for spelling in subject.proper_spellings():
        _add_kin(spelling, subject, bitext.target)
    while len(subject.spellings) < _MOST_SPELLINGS and len(places := subject.open_places()) >= 2:
        fits = _is_rival if subject.proper_spellings() else _is_first
        pairings = find_pairings(subject.source, places, bitext)
        pairing = next((pairing for pairing in pairings if fits(pairing, subject, places, bitext)), None)
        if pairing is None:
            return
        subject.spellings.append(_spelling(pairing, subject, bitext))
        _add_kin(subject.spellings[-1], subject, bitext.target)


def _is_first(pairing: Pairing, subject: Subject, places: Places, bitext: Bitext) -> bool:
    if _renders_a_neighbour(pairing, subject, bitext) or _is_outsounded(pairing, subject, bitext):
        return False
    covers = len(pairing.rows) >= MOST * len(places)
    if covers and pairing.name_like:
        return True
    if pairing.score < _LEAST_SCORE and pairing.precision < _LEAST_PRECISION:
        return False
    # Dick has as good a claim as Moby to each spelling of the pair, and it does not matter who wins.
    is_plain = len(pairing.rows) >= 3 and pairing.precision >= MOST
    if pairing.sounds or (covers and is_plain):
        return True
    if not (covers or is_plain) and is_claimed(pairing, subject.source, places.keys(), bitext):
        return False
    return pairing.looks or chance(pairing, places, bitext) < _FIRST_BY_LUCK


def _renders_a_neighbour(pairing: Pairing, subject: Subject, bitext: Bitext) -> bool:
    """Rusk goes with Captain in most rows, but it has the very sound of another word of those rows."""
    if is_unspaced(pairing.form):
        return False
    rows = sorted(pairing.rows)[:SAMPLED_ROWS]
    spelt = bitext.target.spell(pairing.form, rows)
    if sound_alike(subject.source, spelt) == 1:
        return False
    words = Counter(word for row in rows for word in set(CAPITALISED.findall(bitext.source.texts[row])))
    owners = [
        word for word, count in words.items() if count * 2 > len(rows) and sound_alike(word, spelt) == 1
    ]
    return bool(owners) and set(owners).isdisjoint(WORD.findall(subject.source))


def _is_outsounded(pairing: Pairing, subject: Subject, bitext: Bitext) -> bool:
    """Shaw's rendering is in both rows of Boradin, but each also has a word that sounds like Boradin."""
    if pairing.sounds or not pairing.looks or pairing.precision >= MOST:
        return False
    rows = (WORD.findall(bitext.target.texts[row]) for row in sorted(pairing.rows)[:SAMPLED_ROWS])
    return all(
        any(not word[0].islower() and sound_alike(subject.source, word) >= SOUNDS_ALIKE for word in words)
        for words in rows
    )


def _is_rival(pairing: Pairing, subject: Subject, places: Places, bitext: Bitext) -> bool:
    """Whether a form stands in for the name: where no other spelling does, and for nothing else."""
    if _precision(pairing, subject) < _LEAST_PRECISION:
        return False
    if is_another_name(pairing.rows, subject.spelt_rows(), subject, bitext):
        return False
    if (pairing.form[0].islower() or may_vary(subject, bitext)) and not _is_wholesale(
        pairing, subject, places
    ):
        return False
    near = any(spelt_alike(pairing.form, spelling.text) >= _NEAR for spelling in subject.spellings)
    if pairing.sounds and (pairing.looks or near):
        return True
    if is_claimed(pairing, subject.source, places.keys(), bitext):
        return False
    return pairing.looks or chance(pairing, places, bitext) < (_FIRST_BY_LUCK if near else _RIVAL_BY_LUCK)


def _is_wholesale(pairing: Pairing, subject: Subject, places: Places) -> bool:
    """A translator may rightly vary a word such as Lord, so only a sweeping change counts."""
    first, last = min(pairing.rows), max(pairing.rows)
    unbroken = not any(first < row < last for row in subject.spelt_rows())
    return (
        len(pairing.rows) >= 3
        and dice(pairing.everywhere, places.keys()) >= _WHOLESALE
        and (pairing.looks or unbroken)
    )


def _precision(pairing: Pairing, subject: Subject) -> float:
    """A translator often names whom the source calls "he", so a use close to a mention counts for little."""
    if not pairing.name_like:
        return pairing.precision
    close = sum(map(subject.is_close, pairing.everywhere - subject.places.keys()))
    return len(pairing.rows) / (len(pairing.everywhere) - _PRONOUN_DISCOUNT * close)


def _spelling(pairing: Pairing, subject: Subject, bitext: Bitext) -> Spelling:
    places = {row: subject.places[row] for row in sorted(pairing.rows)}
    spans = {row: bitext.nearest(row, places[row], bitext.target.spans(pairing.form, row)) for row in places}
    return Spelling(whole_rendering(subject.source, pairing.form, places, bitext), spans, pairing.form)


def _add_kin(spelling: Spelling, subject: Subject, target: TextIndex) -> None:
    """One stem does not reach every form: Египет has Египта, and lord has Lord."""
    own = spelling.text if WORD.fullmatch(spelling.text) else spelling.form
    for row in subject.unspelt_rows() if own else ():
        if span := next(_kin_of(own, row, target), None):
            spelling.places[row] = span


def _kin_of(form: str, row: int, target: TextIndex) -> Iterator[Span]:
    if is_unspaced(form):
        return iter(target.spans(form, row))
    opening = anyascii(fold(form)[:2])
    text = target.texts[row]
    words = (word for word in word_pattern(text).finditer(text) if opening in _in_ascii(word[0]))
    return (word.span() for word in words if is_kin(word[0], form, target.language))


@lru_cache(maxsize=1 << 13)
def _in_ascii(word: str) -> str:
    return anyascii(fold(word))
