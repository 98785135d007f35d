"""A whole book's translations, typeset."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from translate.languages import Language
from translate.markers import plain
from translate.typography.conventions import Conventions, conventions_of
from translate.typography.prose import CJK, Prose
from translate.typography.punctuation import punctuation_rules
from translate.typography.quotations import QUOTATION_MARK
from translate.typography.quotes import Paragraph, set_quotes
from translate.unit import Unit

# Chinese or Japanese that another language quotes keeps its own punctuation.
_CJK_PHRASE = re.compile(
    f"(?<![{CJK}])(?:[{CJK}]++(?:[，。、！？：；]+[{CJK}]+)+[。！？]?|[{CJK}]{{4,}}+[。！？])"
)
_WIDE_STOP = re.compile("[，。、！？：；]")


def typeset(
    units: Iterable[Unit], translations: Mapping[str, str], language: Language, *, keep: Collection[str] = ()
) -> dict[str, str]:
    """The translations, by key, in the language's own punctuation.

    `units` are the book's, in reading order. Those whose keys are in `keep` stay as they are.
    """
    typeset = dict(translations)
    conventions = conventions_of(language)
    if conventions is None:
        return typeset
    kept = set(keep)
    paragraphs = [
        _paragraph(unit, text, conventions, is_kept=unit.key in kept)
        for unit in units
        if (text := translations.get(unit.key))
    ]
    style = set_quotes(paragraphs, conventions)
    rules = punctuation_rules(conventions, style)
    but_dashes = punctuation_rules(replace(conventions, dash="", speech_dash=""), style)
    for paragraph in paragraphs:
        if not paragraph.stays:
            # Where the source begins with a hyphen, hyphens are a list's or a subtitle's.
            for rule in but_dashes if plain(paragraph.unit.source).startswith("-") else rules:
                rule.apply(paragraph.prose)
            typeset[paragraph.unit.key] = str(paragraph.prose)
    return typeset


def _paragraph(unit: Unit, text: str, conventions: Conventions, *, is_kept: bool) -> Paragraph:
    prose = Prose(text, unit.markers)
    if not conventions.full_width and _WIDE_STOP.search(text):
        prose.hold(_CJK_PHRASE)
    # What a model hands back untouched is code, a reference or a foreign motto, unless it is speech: "Ahab!"
    is_untouched = text == unit.source and not QUOTATION_MARK.match(prose.text)
    return Paragraph(unit, prose, stays=is_kept or is_untouched)
