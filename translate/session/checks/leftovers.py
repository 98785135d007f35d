"""Finds words that are not in the target language. A name, a title, code or a foreign quotation may stay."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import regex

from glossary.text.languages import SMALL_WORDS
from glossary.text.scripts import pattern
from translate.languages import Language
from translate.markers import plain
from translate.session.checks.alignment import length
from translate.session.checks.flaws import Flaw
from translate.session.checks.language import letters_of, odds_against, odds_of_quotation, own_letter
from translate.session.checks.lexicon import WORD
from translate.session.checks.norms import Norms, ReplyLine

# An address, a file name, a call, a tag, an option, a handle, camelCase, or letters among digits.
_CODE = re.compile(
    r"(?:https?://|www\.)[!-~]+|</?[a-zA-Z][^<>]{0,80}>|(?<![A-Za-z])(?:--?|[@#$%&.\\/])[A-Za-z][\w-]*"
    r"|[\w-]+(?:(?:[._/\\@=]|::?)[\w-]+)+|\w+\(\)|\b[a-z]+[A-Z]\w*|\b\w*\d\w*|`[^`]+`",
    re.ASCII,
)
_NO_PROSE = re.compile(r"[\d@<]|\w\.\w")
_TAGS_THAT_STAY = {"code", "kbd", "samp", "var", "tt", "cite", "abbr"}
_ELEMENT = re.compile(r"(?=<(\d+)>(.*?)</\1>)")
_WORD = regex.compile(r"[\p{L}\p{M}\ufffd]+(?:['’][\p{L}\p{M}]+)*")
_LETTER = regex.compile(r"[\p{L}\p{M}\ufffd]")
_LATIN = regex.compile(r"\p{Latin}")
_DENSE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\ufffd]")
_OPENS, _CLOSES = r"(?:[\p{Pi}\p{Pf}\p{Ps}\"'_*]|<\d+>)", r"\W?(?:[\p{Pi}\p{Pf}\p{Pe}\"'_*]|</\d+>)"
_ROMAN_NUMERAL = re.compile(
    r"(?=..)(?:x{0,3}(?:ix|iv|v?i{0,3})|M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3}))"
)
_SYMBOLS = {
    "mm",
    "cm",
    "km",
    "mg",
    "kg",
    "ml",
    "ms",
    "kb",
    "mph",
    "rpm",
    "px",
    "pt",
    "dpi",
    "ppm",
    "vs",
    "pp",
    "OK",
}
# Always capitalised, and yet no names.
_NO_NAMES = re.compile(
    "(?i)mrs?|ms|miss|dr|sir|madam|lady|lord|captain|doctor|professor|aunt|uncle|father|mother|king|queen"
    "|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august"
    "|(?:septem|octo|novem|decem)ber"
)
# A capitalised word after one of these is a noun: the Emperor, der Kapitän.
_ARTICLE = r"\b(?i:the|an?|d(?:er|ie|as|e[nms])|ein(?:e[nmrs]?)?)"
_LONGEST_PARTICLE = 3  # Of a name or a title: of, the, van.
_LONGEST_ABBREVIATION = 4
# The log of the odds that words are foreign in the source too; and that copied words are the source's.
_FOREIGN_ODDS, _UNMARKED_FOREIGN_ODDS, _SOURCE_ODDS = 0.8, 2.6, 3.0
_LEAST_COPIED_WORDS = 3
_TELLING_WORD, _LONE_WORD_ODDS = 5, 2.2
# A line with so many foreign words, which make so much of it, is in another language.
_MANY_WORDS, _MUCH = 4, 0.4


def has_foreign_words(line: ReplyLine, norms: Norms) -> Flaw | None:
    phrases = foreign_phrases(line, norms)
    if not phrases:
        return None
    invented = [phrase for phrase in phrases if not _is_from_source(phrase, line)]
    words = [word for phrase in invented for word in _WORD.findall(phrase) if not word.istitle()]
    is_all = not own_letter(norms.target).search(line.target)
    is_much = sum(map(length, phrases)) > _MUCH * length("".join(_WORD.findall(line.target)))
    if is_all and (len(words) > 1 or any(not _LATIN.match(phrase) for phrase in invented)):
        return Flaw.LANGUAGE
    return Flaw.LANGUAGE if is_much and len(words) >= _MANY_WORDS else Flaw.LEFTOVER


def left_a_name(line: ReplyLine, norms: Norms) -> Flaw | None:
    """Only listed, since it may be a brand. A title in quotation marks stays, and so does 奥迪尔（Odile）."""
    if norms.keeps_names or not (phrases := _foreign_phrase(norms.target)).search(line.target):
        return None
    for phrase in phrases.findall(_without_what_stays(line)):
        is_name = any(word.istitle() and not _is_symbol(word) for word in _WORD.findall(phrase))
        is_copied = own_letter(norms.source).match(phrase) and _is_from_source(phrase, line)
        if is_name and is_copied and not (_is_set_off(phrase, line) or _is_gloss(phrase, line)):
            return Flaw.FOREIGN_NAME
    return None


def foreign_phrases(line: ReplyLine, norms: Norms) -> list[str]:
    """Runs of words in another script than the target's; or in its script, if they are copied prose."""
    if norms.source.reads_as(norms.target):
        return []
    phrases = _foreign_phrase(norms.target)
    shares_script = norms.source.script == norms.target.script
    if not (shares_script or phrases.search(line.target)):
        return []
    text = _without_what_stays(line)
    found = [each for match in phrases.findall(text) if not _may_stay(each := match, line, norms)]
    return [*found, *(_copied_prose(text, line, norms) if shares_script else ())]


def _without_what_stays(line: ReplyLine) -> str:
    text, tags = line.target, line.piece.draft.unit.markers
    marked = [
        plain(inside)
        for number, inside in _ELEMENT.findall(line.piece.text)
        if _TAGS_THAT_STAY.intersection(tags[int(number) - 1 : int(number)])
    ]
    for each in filter(None, sorted([*line.renderings, *marked], key=len, reverse=True)):
        text = re.sub(rf"(?<![A-Za-z]){re.escape(each)}(?![A-Za-z])", "□", text)
    return _CODE.sub(
        lambda code: "□" if code[0] in line.source or _NO_PROSE.search(code[0]) else code[0], text
    )


def _may_stay(phrase: str, line: ReplyLine, norms: Norms) -> bool:
    is_copied = _is_from_source(phrase, line)
    if is_copied and not own_letter(norms.source).match(phrase):
        return True
    if not _LATIN.match(phrase):
        is_symbol = len(phrase) == 1 and not _DENSE.match(phrase)
        return bool(is_symbol or (_is_gloss(phrase, line) and (is_copied or norms.target.script == "Kore")))
    if re.match(r"I\b", phrase) and re.search(r"(?:^|[a-z,.!?] |[“\"])I(?: [a-z]|['’])", line.source):
        return len(phrase.split()) > 1 and _is_set_off(phrase, line) and phrase.istitle()
    words = [word for word in _WORD.findall(phrase) if not _is_symbol(word)]
    if not words or _is_name_or_title(words, phrase, line, norms):
        return True
    return is_copied and _is_foreign_in_source(phrase, line, norms)


def _is_symbol(word: str) -> bool:
    return len(word) == 1 or word in _SYMBOLS or _ROMAN_NUMERAL.fullmatch(word) is not None


def _is_name_or_title(words: list[str], phrase: str, line: ReplyLine, norms: Norms) -> bool:
    lower = [word for word in words if word.islower()]
    if words[0] in lower or words[-1] in lower or any(len(word) > _LONGEST_PARTICLE for word in lower):
        return False
    if norms.source.script != "Latn":
        # Nothing vouches for a romanised name that is the whole line.
        return bool(own_letter(norms.target).search(line.target) or phrase.isupper())
    ordinary = [word for word in words if word not in lower and _is_ordinary(word, line, norms)]
    if not ordinary:
        return True
    if all(map(str.isupper, ordinary)) or (_NO_NAMES.fullmatch(words[0]) and not _is_set_off(phrase, line)):
        return False
    # Ordinary words make a title where the source capitalises them for no other reason.
    is_inside = regex.search(rf"\p{{Ll}},? {_OPENS}*(?:The )?{regex.escape(phrase)}", line.piece.text)
    if len(words) == 1:
        is_said = regex.search(rf", {_OPENS}+{regex.escape(phrase)}", line.piece.text)
        return bool(is_inside and _is_set_off(phrase, line) and not is_said)
    return bool(is_inside or _is_set_off(phrase, line) or words[0] not in ordinary)


def _is_ordinary(word: str, line: ReplyLine, norms: Norms) -> bool:
    word = re.split("['’]", word)[0]
    if word.isupper() and not regex.search(r"\p{Lu}{2} \p{Lu}{2}|^\P{Ll}*$", line.source):
        # An abbreviation, unless the source is shouting.
        return len(word) > _LONGEST_ABBREVIATION and norms.vocabulary.is_ordinary(word)
    is_noun = word.istitle() and regex.search(rf"{_ARTICLE} {word}(?! ?\p{{Lu}}|\p{{L}})", line.source)
    # English has "the Pequod" too.
    is_noun = is_noun and (norms.source.code == "de" or norms.vocabulary.has_in_lower_case(word))
    return bool(is_noun or _NO_NAMES.fullmatch(word)) or norms.vocabulary.is_ordinary(word)


def _is_gloss(phrase: str, line: ReplyLine) -> bool:
    return regex.search(rf"[(（]{regex.escape(phrase)}[)）]", line.target) is not None


def _is_set_off(phrase: str, line: ReplyLine) -> bool:
    return regex.search(rf"{_OPENS}{regex.escape(phrase)}{_CLOSES}", line.piece.text) is not None


def _is_foreign_in_source(phrase: str, line: ReplyLine, norms: Norms) -> bool:
    """One word counts as foreign only in italics or quotation marks, since so little tells its language."""
    is_set_off = _is_set_off(phrase, line)
    if not is_set_off and len(_WORD.findall(phrase)) == 1:
        return False
    least = _FOREIGN_ODDS if is_set_off else _UNMARKED_FOREIGN_ODDS
    has_small_word = SMALL_WORDS.get(norms.source.code, frozenset()) & set(phrase.lower().split())
    return odds_of_quotation(phrase, norms) > least + _FOREIGN_ODDS * bool(has_small_word)


def _copied_prose(text: str, line: ReplyLine, norms: Norms) -> Iterator[str]:
    """Two languages of one script share many a word, so it takes several in a row, or a plain case."""
    source = WORD.findall(line.source)
    pairs = set(pairwise(source))
    run: list[str] = []
    for word in [*WORD.findall(text), ""]:
        if run and (run[-1], word) in pairs:
            run.append(word)
            continue
        running = [each for each in run if each.islower()]
        is_prose = len(run) >= _LEAST_COPIED_WORDS and len(running) > len(run) / 2
        if is_prose and norms.vocabulary.common.intersection(running):
            phrase = " ".join(run)
            is_sources = odds_against(norms.target.code, phrase, [norms.source.code])[1] > _SOURCE_ODDS
            if is_sources and not _is_foreign_in_source(phrase, line, norms):
                yield phrase
        elif len(run) == 1 and _is_lone_leftover(run[0], source, line, norms):
            yield run[0]
        run = [word]


def _is_lone_leftover(word: str, source: list[str], line: ReplyLine, norms: Norms) -> bool:
    """One word tells only by a spelling that the target language does not have."""
    if len(word) < _TELLING_WORD or not word.islower() or word not in source:
        return False
    odds = odds_against(norms.target.code, word, [norms.source.code])[1]
    return odds > _LONE_WORD_ODDS and not _is_foreign_in_source(word, line, norms)


def _is_from_source(phrase: str, line: ReplyLine) -> bool:
    return "".join(_LETTER.findall(phrase)).casefold() in "".join(_LETTER.findall(line.source)).casefold()


@cache
def _foreign_phrase(language: Language) -> regex.Pattern[str]:
    letter = rf"[[\p{{L}}--[{letters_of(language)}\p{{Common}}]]\ufffd]"
    word = rf"{letter}(?:{letter}|[\p{{M}}ー])*"
    return pattern(rf"{word}(?:(?:['’-]|[,&]? | & ){word})*")
