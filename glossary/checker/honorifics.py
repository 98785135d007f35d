"""Honorifics that drift: 千夏先輩 as 千夏前辈 in one place and as 千夏学姐 in another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from glossary.discovery import japanese, korean
from glossary.discovery.titles import TITLES
from glossary.evidence.bitext import Bitext
from glossary.evidence.index import Span
from glossary.findings import Remark
from glossary.rows import Row
from glossary.spellings.subjects import Subject
from glossary.text.scripts import pattern
from glossary.text.sentences import sentence_at

_CHINESE = (
    "前[辈輩]|[学學][姐长長妹弟]|同[学學]|小姐|先生|女士|夫人|太太|大人|殿下|老[师師]|[师師][兄姐弟妹父傅叔尊]|"
    "公子|姑娘|少[爷爺]|[长長]老|道友|哥哥?|姐姐?|[酱醬桑君]"
)
_AFTER_A_NAME = {
    "ja": pattern(rf"({japanese.HONORIFICS})"),
    "zh": pattern(rf"({_CHINESE})"),
    "ko": pattern(rf" ?({korean.TITLES}|님|오빠|언니|누나|형)"),
}
_SUFFIX = pattern(r"(?i)[\- ](s[ae][nm]pai|sensei|s[au]nbae|shi(?:xiong|jie|di|mei|fu))\b|-(\p{Ll}{2,8})\b")
_RANKS = "senior|junior|elder|teacher|young|upperclassman|brother|sister|госпож\\w+|господин\\w*"
_BEFORE_A_NAME = pattern(
    rf"(?r)\b(?=\p{{Lu}})((?i:(?:(?:{_RANKS}) )?(?:{_RANKS}|{'|'.join(sorted(TITLES))})))\.? "
)


def honorific_shifts(subject: Subject, rows: Sequence[Row], bitext: Bitext) -> Iterator[Remark]:
    """One remark for each form after the first, where it first stands. Leaving one out is no drift."""
    in_source = _AFTER_A_NAME.get(bitext.source.language)
    spelt = {row: span for spelling in subject.spellings for row, span in spelling.places.items()}
    uses: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for row in sorted(spelt.keys() & subject.places.keys()) if in_source else ():
        matches = (
            in_source.match(bitext.source.texts[row], end) for _, end in subject.places[row] if in_source
        )
        honorifics = {found[0] if found else "" for found in matches}
        form = _beside(bitext.target.texts[row], spelt[row], bitext.target.language)
        if len(honorifics) == 1 and (honorific := honorifics.pop()) and form:
            uses[honorific][row] = form
    for honorific, forms in uses.items():
        (usual, _), *others = Counter(forms.values()).items()
        for form, count in others:
            row = next(row for row in forms if forms[row] == form)
            yield Remark(
                name=subject.source + honorific,
                expected=usual,
                found=form,
                id=rows[row].id,
                position=row,
                source=sentence_at(
                    bitext.source.texts[row], subject.places[row][0][0], bitext.source.language
                ),
                target=sentence_at(bitext.target.texts[row], spelt[row][0], bitext.target.language),
                chapter=rows[row].chapter,
                count=count,
            )


def _beside(text: str, span: Span, language: str) -> str:
    start, end = span
    if after := _AFTER_A_NAME.get(language):
        # A spelling that was found by counting may have taken in all or part of its honorific.
        found = next(filter(None, (after.match(text, at) for at in range(end, start + 1, -1))), None)
        return found[1] if found else ""
    if suffix := _SUFFIX.match(text, end):
        return f"-{(suffix[1] or suffix[2]).lower()}"
    title = _BEFORE_A_NAME.match(text, 0, start)
    return title[1] if title else ""
