"""A near spelling or an untranslated name in a row that seemed settled, or that nothing else explains."""

from glossary.evidence.index import Span, plain_spans
from glossary.spellings.allowed_variation import may_vary
from glossary.spellings.subjects import Spelling, Subject
from glossary.spellings.unclaimed_text import UnclaimedText
from glossary.swapping.near_spellings import near_spellings
from glossary.swapping.renaming import places_of
from glossary.text.inflection import is_kin
from glossary.text.scripts import WORD, is_unspaced

_BLANK = "\ufffc"


def add_slips(subject: Subject, unclaimed: UnclaimedText) -> None:
    """Only where the source has more mentions than the translation has uses of the usual spelling."""
    bitext = unclaimed.bitext
    proper = subject.proper_spellings()
    if not proper or may_vary(subject, bitext):
        return
    usual = proper[0] if subject.entry else max(proper, key=lambda each: len(each.places))
    others = {row for each in subject.spellings if each is not usual for row in each.places}
    for row, mentions in subject.places.items():
        if row in others or row in subject.aside or not unclaimed.is_searched(row):
            continue
        # A full name may have been found by one of its words, while the other is misspelt.
        is_phrase = " " in usual.text and not bitext.source.has_capitals
        if row in usual.places and len(mentions) == 1 and not is_phrase:
            continue
        if len(plain_spans(usual.text, bitext.target.texts[row])) >= len(mentions):
            continue
        own = places_of(usual.text, bitext.target.texts[row], bitext.target.language)
        if len(own) >= len(mentions):
            continue
        text = unclaimed.text(subject, row)
        for start, end in own:
            text = text[:start] + _BLANK * (end - start) + text[end:]
        if found := _slip(subject, usual, row, text, unclaimed):
            usual.places.pop(row, None)
            _spelling_for(found[0], subject).places[row] = found[1]


def _slip(
    subject: Subject, usual: Spelling, row: int, text: str, unclaimed: UnclaimedText
) -> tuple[str, Span] | None:
    target = unclaimed.bitext.target
    known = [
        each.text for each in subject.proper_spellings() if each is not usual and each.text not in usual.text
    ]
    if usual.text != subject.source and f"({subject.source}" not in text.replace("（", "("):
        known.append(subject.source)
    for form in known:
        spans = places_of(form, text, target.language) if len(form) > 1 else []
        if spans and not is_kin(text[slice(*spans[0])], usual.text, target.language):
            return form, spans[0]
    for near in near_spellings(usual.text, text, target.language):
        last = near.form if is_unspaced(near.form) else WORD.findall(text[slice(*near.span)])[-1]
        is_own = " " in usual.text or all(map(subject.is_close, target.rows(target.plain_form(last))))
        # What was taken for the usual spelling may be a plural.
        if near.sure and is_own and not is_kin(usual.text, near.form, target.language):
            return near.form, near.span
    return None


def _spelling_for(text: str, subject: Subject) -> Spelling:
    spelling = next((each for each in subject.spellings if each.text == text), None)
    if spelling is None:
        subject.spellings.append(spelling := Spelling(text, {}))
    return spelling
