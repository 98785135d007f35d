"""Pronouns, titles and agreements that contradict a name's known gender."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import regex

from glossary.evidence.bitext import Bitext
from glossary.findings import Remark
from glossary.rows import Row
from glossary.spellings.subjects import Subject
from glossary.text.scripts import pattern
from glossary.text.sentences import sentence_at
from glossary.traits import Gender

_ROWS_BACK = 2
"""How far back a pronoun may find someone else to stand for."""
_OTHER: dict[Gender, Gender] = {"female": "male", "male": "female"}


@dataclass(frozen=True)
class _Signs:
    """Of one gender in one language. In a pattern, @ is the name and the group is the word that tells."""

    sure: str
    pronouns: str = ""
    """These may stand for someone else."""


_OPENS = r"(?:^|[,;:.!?…—–«“„\"] ?|\b(?i:и|а|но|i|a|ale|і|але) )"
_SAID = r"[—–,”»“] ?"
_WITH_ETRE = "(?:allé|venu|parti|arrivé|né|resté|entré|sorti|tombé|devenu|revenu|mort|assis)"


def _past_tense(ending: str) -> _Signs:
    verb = rf"(\p{{Ll}}+(?:{ending}))\b"
    return _Signs(rf"{_OPENS}@ (?:не |nie |se |si )?{verb}|{_SAID}{verb} @[.,]")


def _english(titles: str, reflexive: str, pronouns: str) -> _Signs:
    """Only small words and a verb may come between, so that nobody else can be meant."""
    between = r"(?: (?!(?:a|an|the|him|her|he|she|to|that|who)\b)\p{Ll}+){0,3}"
    return _Signs(rf"\b({titles})\.? @|@{between} ({reflexive})\b", rf"\b({pronouns})\b")


_SIGNS: dict[str, dict[Gender, _Signs]] = {
    "en": {
        "male": _english("Mr|Sir", "himself|his own", "he|his"),
        "female": _english("Mrs|Ms|Miss|Lady", "herself|her own", "she|her"),
    },
    "zh": {
        "male": _Signs("@(先生|他自己)", "(?<![其吉])(他)(?![们們人])"),
        "female": _Signs("@(小姐|女士|她自己)", "(她)(?![们們])"),
    },
    "ja": {
        "male": _Signs("@(彼自身)", "(彼)(?=[はがのをに])"),
        "female": _Signs("@(嬢|彼女自身)", "(彼女)(?!た|ら)"),
    },
    "fr": {
        "male": _Signs(rf"\b(M\.|[Mm]onsieur) @|{_OPENS}@ (?:est|était) ({_WITH_ETRE})\b"),
        "female": _Signs(rf"\b(Mlle|[Mm]ademoiselle) @|{_OPENS}@ (?:est|était) ({_WITH_ETRE}e)\b"),
    },
    "de": {"male": _Signs(r"\b(Herrn?) @", r"\b(er)\b"), "female": _Signs(r"\b(Fräulein) @")},
    "es": {"male": _Signs(r"\b(?i:(señor|don)) @"), "female": _Signs(r"\b(?i:(señorita|doña)) @")},
    "ru": {"male": _past_tense("[аеиуыяё]л|лся"), "female": _past_tense("[аеиуыяш]ла|лась")},
    "uk": {"male": _past_tense("[аиуя]в|вся"), "female": _past_tense("[аиіуяш]ла|лас[яь]")},
    "pl": {"male": _past_tense("[aeiyąd]ł"), "female": _past_tense("[aeiyęz]ła")},
    "cs": {"male": _past_tense("[aeěiyuk]l"), "female": _past_tense("[aeěiyukš]la")},
}
# Anyone of that gender, in any language that we know.
_SOMEONE: dict[Gender, regex.Pattern[str]] = {
    "male": pattern(
        r"(?i)\b(?:he|him|his|man|boy|father|dad|brother|son|husband|uncle|mr|sir|king|lord|il|lui|er|ihm|ihn"
        r"|él|он|его|ему)\b|(?<!其)他|彼(?!女)|[男父爸兄哥弟爷叔]|그[는가의를]|남자"
    ),
    "female": pattern(
        r"(?i)\b(?:she|her|woman|girl|mother|mom|sister|daughter|wife|aunt|mrs|miss|queen|lady|elle|sie|ella"
        r"|она|её|ей)\b|[她女母妈姐姉妹娘婆]|그녀|여자"
    ),
}


def gender_slips(subjects: Sequence[Subject], rows: Sequence[Row], bitext: Bitext) -> Iterator[Remark]:
    signs = _SIGNS.get(bitext.target.language, {})
    named: dict[int, list[Subject]] = {}
    for subject in subjects:
        for row in subject.places if subject.kind in ("", "person", "title") else ():
            named.setdefault(row, []).append(subject)
    for subject in subjects:
        if not (subject.entry and subject.entry.gender and signs):
            continue
        gender, name = subject.entry.gender, subject.entry.renderings[0]
        for row, (start, _) in subject.spellings[0].places.items():
            sentence = sentence_at(bitext.target.texts[row], start, bitext.target.language)
            if found := _contradiction(subject, signs[_OTHER[gender]], sentence, name, row, named, bitext):
                source = sentence_at(
                    bitext.source.texts[row], subject.places[row][0][0], bitext.source.language
                )
                yield Remark(
                    subject.source, gender, found, rows[row].id, row, source, sentence, rows[row].chapter
                )


def _contradiction(
    subject: Subject,
    signs: _Signs,
    sentence: str,
    name: str,
    row: int,
    named: Mapping[int, Sequence[Subject]],
    bitext: Bitext,
) -> str:
    gender = subject.entry.gender if subject.entry else ""
    someone = _SOMEONE[_OTHER[gender]]
    if name not in sentence:
        return ""
    # "Mrs Otis" is no slip for a man called Otis if the source has a woman too.
    if someone.search(bitext.source.texts[row]):
        return ""
    if sure := _compiled(signs.sure).search(sentence.replace("@", " ").replace(name, "@")):
        return next(filter(None, sure.groups()))
    near = range(max(0, row - _ROWS_BACK), row + 1)
    others = (other for each in near for other in named.get(each, ()) if other is not subject)
    if any(not other.entry or other.entry.gender != gender for other in others):
        return ""
    before = bitext.target.texts[row].partition(sentence)[0]
    opening, _, rest = sentence.partition(name)
    earlier = [
        before + opening,
        *(side.texts[each] for side in (bitext.source, bitext.target) for each in near[:-1]),
    ]
    pronoun = _compiled(signs.pronouns).search(rest) if signs.pronouns else None
    if not pronoun or any(map(someone.search, [*earlier, rest[: pronoun.start()]])):
        return ""
    return pronoun[1]


@cache
def _compiled(source: str) -> regex.Pattern[str]:
    return pattern(source)
