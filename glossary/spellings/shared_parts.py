"""Spellings that hide behind what they share.

雅各布 contains 雅各. 亞伯拉罕 and 亞伯拉漢 both pass as 亞伯拉, and Lin Daiyu and Lin Taiyu as Lin.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import chain

from glossary.evidence.index import Span, TextIndex, spans_of
from glossary.evidence.phrases import phrase_at
from glossary.evidence.unspaced_words import grown
from glossary.evidence.windows import SeamMap
from glossary.spellings.allowed_variation import has_own_neighbour, is_another_name
from glossary.spellings.subjects import Spelling, Subject
from glossary.spellings.unclaimed_text import UnclaimedText
from glossary.text.inflection import is_kin
from glossary.text.languages import CHINESE_PARTICLES
from glossary.text.scripts import WORD, is_unspaced
from glossary.text.sounds import SOUND_CHARACTERS, sound_alike

_LONGEST_AFFIX = 3


def split_shared(subject: Subject, unclaimed: UnclaimedText, windows: SeamMap) -> None:
    bitext = unclaimed.bitext
    for core in list(subject.spellings):
        if is_unspaced(core.text):
            if len(core.text) > 1 and unclaimed.spells_by_sound:
                _split(core, subject, unclaimed, windows)
        elif core.form and not bitext.source.has_capitals:  # With capitals, each word is followed on its own.
            _split_phrases(core, subject, bitext.target)


def _split_phrases(core: Spelling, subject: Subject, target: TextIndex) -> None:
    """Part the full names that share the core, if their other words belong to this name alone."""
    phrases: defaultdict[str, dict[int, Span]] = defaultdict(dict)
    for row, span in core.places.items():
        phrase, word = phrase_at(row, span, target), target.texts[row][slice(*span)]
        others = [other for other in WORD.findall(phrase) if other != word]
        if others and all(map(subject.is_close, chain(*map(target.rows_with_word, others)))):
            phrases[phrase][row] = span
    recurring = [(phrase, places) for phrase, places in phrases.items() if len(places) >= 2]
    if len(recurring) >= 2 and not any(
        is_kin(one, recurring[0][0], target.language) for one, _ in recurring[1:]
    ):
        core.text = recurring[0][0]
        for phrase, places in recurring[1:]:
            _part(core, Spelling(phrase, places), subject)


def _part(core: Spelling, longer: Spelling, subject: Subject) -> None:
    core.places = {row: span for row, span in core.places.items() if row not in longer.places}
    subject.spellings.append(longer)


def _split(core: Spelling, subject: Subject, unclaimed: UnclaimedText, windows: SeamMap) -> None:
    bitext, target, before = unclaimed.bitext, unclaimed.bitext.target, len(core.places)
    widenings = _widenings(core, subject, unclaimed)
    for text, places in widenings.items():
        rest = core.places.keys() - places.keys()
        # 雅各布 is a spelling, not 雅各 and the next word, if whole windows use nothing else, if 布 is rare
        # elsewhere, or if every other row has another character in its place.
        stands = len(places) >= 2 and (
            _fills_windows(places, rest, windows) or _has_own_character(text, core.text, target)
        )
        stands = stands or _replaces_a_character(text, core.text, rest, target)
        stands = stands or _completes_the_sound(text, core.text, subject, widenings)
        is_explained = is_another_name(places, rest, subject, bitext) or (
            text[0] not in SOUND_CHARACTERS and has_own_neighbour(places, rest, subject, bitext)
        )
        if stands and not is_explained:
            _part(core, Spelling(text, places), subject)
    if 0 < len(core.places) < before and subject.entry is None:
        whole = (text for text, places in widenings.items() if places.keys() == core.places.keys())
        core.text = next(whole, None) or grown(core.text, (target.texts[row] for row in core.places))


def _widenings(core: Spelling, subject: Subject, unclaimed: UnclaimedText) -> dict[str, dict[int, Span]]:
    """The rows in which the core only ever stands inside a longer run of name characters, by that run."""
    found: defaultdict[str, dict[int, Span]] = defaultdict(dict)
    for row in filter(unclaimed.is_searched, core.places):
        text = unclaimed.text(subject, row)
        spans = [_widened(text, span, unclaimed.bitext.target) for span in spans_of(core.text, text)]
        start, end = min(spans, key=lambda span: span[1] - span[0], default=(0, 0))
        if end - start > len(core.text):
            found[text[start:end]][row] = start, end
    return found


def _widened(text: str, span: Span, target: TextIndex) -> Span:
    start, end = span

    def joins(character: str, pair: str) -> bool:
        if character in SOUND_CHARACTERS:
            return True
        return (
            is_unspaced(character)
            and character not in CHINESE_PARTICLES
            and target.frequency(character) == target.frequency(pair)
        )

    while end < min(span[1] + _LONGEST_AFFIX, len(text)) and joins(text[end], text[end - 1 : end + 1]):
        end += 1
    while start > max(span[0] - _LONGEST_AFFIX, 0) and joins(text[start - 1], text[start - 1 : start + 1]):
        start -= 1
    return start, end


def _completes_the_sound(
    text: str, core: str, subject: Subject, widenings: Mapping[str, Collection[int]]
) -> bool:
    """艾德温 and 艾德文 both say more of Edwin than 艾德 does. Or else no row has 艾德 alone."""
    if subject.entry or not SOUND_CHARACTERS.issuperset(text.replace(core, "", 1)):
        return False
    twins = [other for other in widenings if other != text and other.find(core) == text.find(core)]
    is_closer = sound_alike(subject.source, text) > sound_alike(subject.source, core)
    is_never_bare = sum(map(len, widenings.values())) == len(subject.spelt_rows())
    return bool(twins) and (is_closer or is_never_bare)


def _fills_windows(rows: Collection[int], rest: Collection[int], windows: SeamMap) -> bool:
    first, last = min(rows), max(rows)
    return windows.numbers(rows).isdisjoint(windows.numbers(rest)) and not any(
        first < row < last for row in rest
    )


def _has_own_character(text: str, core: str, target: TextIndex) -> bool:
    """Whether one of its extra characters is used for little else."""
    uses = len(target.rows(text))
    extras = (each for each in text.replace(core, "", 1) if uses >= 3 or each in SOUND_CHARACTERS)
    return any(target.frequency(extra) <= 3 * uses for extra in extras)


def _replaces_a_character(text: str, core: str, rest: Collection[int], target: TextIndex) -> bool:
    """Whether it has another character where all the other rows have one and the same."""
    usual = grown(core, (target.texts[row] for row in rest)) if len(rest) >= 3 else core
    if core not in usual:
        return False
    return any(own and theirs for own, theirs in zip(text.split(core, 1), usual.split(core, 1), strict=True))
