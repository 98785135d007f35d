"""The spellings of a name that recur, found by covering its rows one form at a time."""

from collections.abc import Iterable

from glossary.association import Bitext, Link, Places, dice
from glossary.inflection import is_kin
from glossary.phrases import neighbours, whole_rendering
from glossary.scripts import WORD, fold, is_unspaced
from glossary.sounds import spelt_alike
from glossary.subjects import Spelling, Subject

_MOST_SPELLINGS = 6
_LEAST_SCORE = 0.4
_LEAST_PRECISION = 0.6
_BY_LUCK = 0.005
_NEAR = 0.5


def add_recurring(subject: Subject, bitext: Bitext) -> None:
    for spelling in subject.spellings:
        _add_kin(spelling, subject, bitext)
    while len(subject.spellings) < _MOST_SPELLINGS and len(places := subject.open_places()) >= 2:
        links = bitext.links(subject.source, places)
        if subject.spellings:
            link = next((link for link in links if _is_rival(link, subject, places, bitext)), None)
        else:
            link = _first(links, subject, bitext)
        if link is None:
            return
        subject.spellings.append(_spelling(link, subject, bitext))
        _add_kin(subject.spellings[-1], subject, bitext)


def _first(links: list[Link], subject: Subject, bitext: Bitext) -> Link | None:
    places = subject.places
    for link in links:
        covers = len(link.rows) >= 0.8 * len(places)
        if (
            link.score < _LEAST_SCORE
            and link.precision < _LEAST_PRECISION
            and not (covers and link.name_like)
        ):
            continue
        if link.sounds or (covers and (link.looks or (link.precision >= 0.8 and len(link.rows) > 2))):
            return link
        if not covers and bitext.claimant(link, subject.source, places.keys(), names_only=link.looks):
            continue
        if link.looks or bitext.chance(link, places) < 10 * _BY_LUCK:
            return link
    return None


def _is_rival(link: Link, subject: Subject, places: Places, bitext: Bitext) -> bool:
    """Whether a form stands in for the name: where no other spelling does, and for nothing else."""
    if _precision(link, subject) < _LEAST_PRECISION or is_another_name(link.rows, subject, bitext):
        return False
    near = any(spelt_alike(link.form, spelling.text) >= _NEAR for spelling in subject.spellings)
    if _is_common_noun(link, subject, bitext):
        # A translator may rightly vary a word such as Lord, so only a wholesale change counts.
        return (
            len(link.rows) >= 3
            and dice(link.everywhere, places.keys()) >= 0.7
            and not bitext.claimant(link, subject.source, places.keys())
        )
    if link.sounds and (link.looks or near):
        return True
    if bitext.claimant(
        link, subject.source, places.keys(), names_only=link.looks and bitext.source.has_capitals
    ):
        return False
    return link.looks or bitext.chance(link, places) < _BY_LUCK * (10 if near else 1)


def _precision(link: Link, subject: Subject) -> float:
    """A translator often names whom the source calls "he", so a use close to a mention counts for little."""
    if not link.name_like:
        return link.precision
    unnamed = link.everywhere - subject.places.keys()
    close = sum(any(row + step in subject.places for step in range(-5, 3)) for row in unnamed)
    return len(link.rows) / (len(link.everywhere) - 0.9 * close)


def _add_kin(spelling: Spelling, subject: Subject, bitext: Bitext) -> None:
    """One stem does not reach every form: Египет has Египта, and lord has Lord."""
    target = bitext.target
    own = spelling.text if WORD.fullmatch(spelling.text) else spelling.form
    if not own or is_unspaced(own):
        return
    for row in subject.open_places():
        words = WORD.finditer(target.texts[row])
        opening = fold(own)[:2]
        if kin := next(
            (w for w in words if opening in fold(w[0]) and is_kin(w[0], own, target.language)), None
        ):
            spelling.places[row] = kin.span()


def _is_common_noun(link: Link, subject: Subject, bitext: Bitext) -> bool:
    return link.form[0].islower() or is_title(subject, bitext)


def is_title(subject: Subject, bitext: Bitext) -> bool:
    """Whether the source also writes the word in lower case."""
    word = subject.source
    return word != word.lower() and bitext.source.frequency(fold(word)) > 0


def is_another_name(rows: Iterable[int], subject: Subject, bitext: Bitext) -> bool:
    """Whether the source itself sets these rows apart, as New York from York, or Jews from Jew."""
    texts = bitext.source.texts

    def marks(row: int) -> set[str]:
        found = set()
        for start, end in subject.places[row]:
            before, after = neighbours(texts[row], (start, end))
            found.add(texts[row][start:end])
            found.update(f"{word} " for word in [before] if word[:1].isupper())
            found.update(f" {word}" for word in [after] if word[:1].isupper())
        return found

    shared = set.intersection(*map(marks, rows))
    for spelling in subject.spellings:
        for row in spelling.places:
            shared -= marks(row)
            if not shared:
                return False
    return any(spelling.places for spelling in subject.spellings)


def _spelling(link: Link, subject: Subject, bitext: Bitext) -> Spelling:
    form, places = link.form, {row: subject.places[row] for row in sorted(link.rows)}
    text = whole_rendering(subject.source, form, places, bitext) or form
    return Spelling(
        text, {row: bitext.nearest(row, places[row], bitext.target.spans(form, row)) for row in places}, form
    )
