"""Which language and script a translation is in."""

from collections.abc import Collection, Sequence
from functools import cache
from math import log

import regex

from glossary.text.chinese import converter
from glossary.text.languages import is_plainly_english, language_scores
from glossary.text.scripts import pattern
from translate.languages import Language
from translate.session.checks.flaws import Flaw
from translate.session.checks.lexicon import words_of
from translate.session.checks.norms import Norms, ReplyLine

_UNICODE_SCRIPTS = {"Hans": "Han", "Hant": "Han", "Jpan": "Han Hiragana Katakana", "Kore": "Hangul"}
# Unless the tag names its script, these languages are as rightly written in a second one.
_SECOND_SCRIPT = {"sr": "Latn", "kk": "Latn", "uz": "Cyrl", "bs": "Cyrl", "ku": "Arab", "pa": "Arab"}
# What a model may answer in by mistake. The identifier also knows dialects, for which good lines can pass.
_SHARING_A_SCRIPT = {
    "Latn": "en fr de es pt it nl sv da no is fi et lv lt pl cs sk sl hr hu ro tr az sq ca id tl vi sw",
    "Cyrl": "ru uk be bg mk sr kk mn",
    "Arab": "ar fa ur ps",
    "Deva": "hi mr ne",
}
_OFTEN_QUOTED = ("en", "fr", "de", "es", "it", "pt", "la", "nl", "sv", "pl", "ru", "el", "zh", "ja")
# The identifier cannot be trusted to tell these apart.
_TOO_CLOSE = ({"hr", "bs", "sr"}, {"id", "ms"}, {"no", "nb", "nn"}, {"tl", "fil"})

# The log of the odds on another language that doubt a line, condemn it, and condemn a whole reply. They
# are taken against the target and against the field, since invented words are a little like many languages.
_DOUBTFUL_ODDS, _LINE_ODDS, _REPLY_ODDS = 4.5, 6.5, 7.0
_PLACE_OF_THE_FIELD = 8
_LEAST_LETTERS, _LEAST_LETTERS_OF_REPLY = 12, 120
_SAMPLED_CHARACTERS = 600
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_HAN = regex.compile(r"\p{Han}")
# A Japanese date or heading may be all kanji, but it has none of these.
_CHINESE = regex.compile(r"\p{Han}，|[他她我你們们這这那嗎吗呢吧]|\p{Han}[了的是]|\p{Han}{12}[。？！]")
_LEAST_HAN_OF_SENTENCE = 5


@cache
def letters_of(language: Language) -> str:
    """The body of a character class for the letters that the language is written in."""
    names = _UNICODE_SCRIPTS.get(language.script, language.script).split()
    if language.code in _SECOND_SCRIPT and language.script not in language.tag:
        names.append(_SECOND_SCRIPT[language.code])
    body = "".join(rf"\p{{Script={name}}}" for name in names)
    try:
        regex.compile(f"[{body}]")
    except regex.error:
        return r"\p{L}"  # A script that Unicode does not name, of which nothing can be checked.
    return body


@cache
def own_letter(language: Language) -> regex.Pattern[str]:
    return pattern(f"[{letters_of(language)}]")


def odds_against(language: str, text: str, rivals: Collection[str]) -> tuple[str, float]:
    """The likeliest rival, and the log of the odds on it. Even odds if the language is not known."""
    scores = language_scores(text[:_SAMPLED_CHARACTERS], [language, *rivals])
    own = scores.pop(language, None)
    if own is None or not scores:
        return "", 0.0
    rival = max(scores, key=scores.__getitem__)
    return rival, log(scores[rival] / own)


def odds_of_quotation(text: str, norms: Norms) -> float:
    """The log of the odds that a part of the source is in another language than the book."""
    own = norms.vocabulary.language
    return odds_against(own, text, {*_OFTEN_QUOTED, norms.target.code} - {own})[1]


def in_a_neighbouring_language(lines: Sequence[ReplyLine], norms: Norms) -> list[Flaw | None]:
    """Another language of the target's own script. A short line is judged by the company it keeps."""
    if not _rivals(norms.source, norms.target):
        return [None] * len(lines)
    texts = [_own_words(line, norms.target) for line in lines]
    pooled = " ".join(text[: _SAMPLED_CHARACTERS // 4] for text in texts if text)
    if len(pooled) >= _LEAST_LETTERS_OF_REPLY:
        rival, odds = _neighbour(pooled, norms)
        norms.other_language = rival if odds > _REPLY_ODDS else ""

    def flaw(text: str) -> Flaw | None:
        other = norms.other_language
        if text and other and odds_against(norms.target.code, text, [other])[1] > 0:
            return Flaw.LANGUAGE
        odds = _neighbour(text, norms)[1]
        return Flaw.LANGUAGE if odds > _LINE_ODDS else Flaw.LEFTOVER if odds > _DOUBTFUL_ODDS else None

    return [flaw(text) for text in texts]


def is_neighbours(text: str, norms: Norms) -> bool:
    """Whether the text alone seems to be in another language of the target's script."""
    return _neighbour(text, norms)[1] > _DOUBTFUL_ODDS


def is_japanese_in_chinese(line: ReplyLine, norms: Norms) -> Flaw | None:
    """駅 and 気 are Han characters, but no Chinese ones."""
    if norms.source.script != "Jpan" or norms.target.code != "zh":
        return None
    copied = set(_HAN.findall(line.target)).intersection(line.source).difference(*line.renderings)
    strange = (each for each in copied if not is_in("gb2312", each) and not is_in("cp950", each))
    return Flaw.LEFTOVER if any(converter("jp2t").convert(each) != each for each in strange) else None


def is_chinese_for_japanese(line: ReplyLine, norms: Norms) -> Flaw | None:
    if norms.target.script != "Jpan":
        return None
    han = "".join(_HAN.findall(line.target))
    is_simplified = not is_in("cp932", han) and any(only_in("gb2312", "euc_jis_2004", each) for each in han)
    is_sentence = len(han) >= _LEAST_HAN_OF_SENTENCE and line.target.rstrip("”」").endswith(tuple("。？！"))
    if is_sentence and not _KANA.search(line.target) and (is_simplified or _CHINESE.search(line.target)):
        return Flaw.LANGUAGE
    return Flaw.LEFTOVER if is_simplified else None


def _neighbour(text: str, norms: Norms) -> tuple[str, float]:
    """The rival that the text is likeliest to be in, and the log of the odds on it."""
    rivals = _rivals(norms.source, norms.target)
    if not rivals or len(text) < _LEAST_LETTERS:
        return "", 0.0
    if norms.target.code == "en" and is_plainly_english(text[:_SAMPLED_CHARACTERS]):
        return "", 0.0
    scores = language_scores(text[:_SAMPLED_CHARACTERS])
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    rival = next(code for code in ranked if code in rivals or code == norms.target.code)
    if rival not in rivals:
        return "", 0.0
    against_field = log(scores[rival] / scores[ranked[_PLACE_OF_THE_FIELD - 1]])
    return rival, min(against_field, odds_against(norms.target.code, text, [rival])[1])


@cache
def _rivals(source: Language, target: Language) -> frozenset[str]:
    if target.script not in _SHARING_A_SCRIPT:
        return frozenset()
    rivals = {*_SHARING_A_SCRIPT[target.script].split(), *[source.code] * (source.script == target.script)}
    return frozenset(rivals.difference([target.code], *(kin for kin in _TOO_CLOSE if target.code in kin)))


def _own_words(line: ReplyLine, target: Language) -> str:
    """The translation without names and quotations, which are in no language or in any."""
    letter = own_letter(target)
    copied = {
        word for text in (line.source, *line.renderings) if letter.search(text) for word in words_of(text)
    }
    words = [word for word in words_of(line.target[:_SAMPLED_CHARACTERS]) if word not in copied]
    if target.script == "Latn" and (text := " ".join(words)).isascii():
        return text
    return " ".join(filter(letter.match, words))


def is_in(encoding: str, text: str) -> bool:
    """The old national encodings serve as lists of the characters that each script uses."""
    return text.encode(encoding, "ignore").decode(encoding) == text


def only_in(encoding: str, other: str, character: str) -> bool:
    return bool(_HAN.match(character)) and is_in(encoding, character) and not is_in(other, character)
