"""Names in Japanese: by honorifics, ruby and katakana, and by Sudachi's dictionary where it is installed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

from glossary.discovery.candidate import Candidate, fewest_mentions
from glossary.matching import Matcher
from glossary.text import chinese
from glossary.text.scripts import KATAKANA, pattern
from glossary.traits import Kind

HONORIFICS = "さん|さま|様|君|くん|ちゃん|殿|どの|氏|先生|先輩|博士|嬢|夫人|姫|卿"

_RUN = pattern(rf"[\p{{Han}}々ヶ]+|[{KATAKANA}]{{2,}}+(?:[・＝][{KATAKANA}]+)*")
_KATAKANA = pattern(rf"[{KATAKANA}・＝]+")
_HONORIFIC = pattern(HONORIFICS)
_TITLE_AT_THE_END = pattern(
    rf"(?<=.)(?:{HONORIFICS}|達|等|自身|以外|本人|[社部課隊団会店]長|教授|警部|将軍)$"
)
_HONOURED = pattern(rf"(?<![\p{{Han}}おご])(\p{{Han}}{{1,4}}?)(?:{HONORIFICS})")
_HONOURED_KANA = pattern(r"(?<![\p{Hiragana}\p{Han}])(\p{Hiragana}{2,4})(?:さん|ちゃん|くん|先輩)")
_NOT_HONOURED = pattern(
    r"[奥皆神王客坊婆爺母父兄姉娘貴諸同模有多一御嬢姫殿]|.*[仕異同模]|御[婆嬢客爺前母父]|旦那|[おご].*|みな|たく|.*[はがのにをも]"
)
_VERB_ENDING = pattern("[いきぎくぐけげしすせちっつてびぶべみむめらりるれろわえう]")
_SUBJECT = pattern("[はがも]")
_SPEAKS = pattern("[はが]、?[^。「」]{0,8}?(?:言|云|答え|笑|頷|うなず|尋ね|訊|叫|呟|つぶや)")
_MIMETIC = pattern(r"(.{1,3})\1+.?|.*ッ|.ッ.リ|ー.*|.?(.)\2{2,}")
_PLACE = pattern(r".{2,}(?:[寺山川町村城島国岩橋駅湖峠森宮塔港領]|神社|学[園院]|高校|大陸)")
_GROUP = pattern(r".{2,}(?:[団隊軍組党家族教派]|ギルド|協会)")
_LONGEST = 8
_LONGEST_INPUT = 10_000
"""Sudachi refuses a text of more than 49,149 bytes."""
_OFTEN = 0.3
_SPEAKS_OFTEN = 0.08
_LONG_COMPOUND = 3


def has_segmenter() -> bool:
    return bool(find_spec("sudachipy") and find_spec("sudachidict_core"))


def japanese_names(texts: Sequence[str], readings: Mapping[str, str]) -> list[Candidate]:
    runs, subjects, speakers = Counter[str](), Counter[str](), Counter[str]()
    for text in texts:
        for run in _RUN.finditer(text):
            word = _TITLE_AT_THE_END.sub("", run[0])
            if word == run[0] and _VERB_ENDING.match(text, run.end()) and not _KATAKANA.match(word):
                continue
            runs[word] += 1
            subjects[word] += bool(_SUBJECT.match(text, run.end()))
            speakers[word] += bool(_SPEAKS.match(text, run.end()))
    least = fewest_mentions(sum(map(len, texts)))
    known = _proper_nouns(texts) if has_segmenter() else None
    found: dict[str, tuple[Kind, bool]] = {}
    for word, count in runs.items():
        if count < 2 or not 2 <= len(word) <= _LONGEST * (1 + bool(_KATAKANA.match(word))):
            continue
        acts = speakers[word] >= max(2, _SPEAKS_OFTEN * count) and subjects[word] >= _OFTEN * count
        recurs = count >= least
        if verdict := _judge(
            word, acts, recurs, subjects[word] >= _OFTEN * count, readings, known is not None
        ):
            found[word] = verdict
    found |= known or {}
    for word in _honoured(texts):  # 和尚さん is a priest, and 桜ちゃん a girl.
        found[word] = "person", len(word) == 1 or known is None or not _is_ordinary(word)
    counts = _mentions(texts, found)
    return [
        Candidate(word, counts[word], readings.get(word, ""), not sure, sure, kind)
        for word, (kind, sure) in found.items()
        if counts[word] >= 2 and not (word[0] == "御" and word[1:] in found)
    ]


def _judge(
    word: str, acts: bool, recurs: bool, is_subject: bool, readings: Mapping[str, str], has_dictionary: bool
) -> tuple[Kind, bool] | None:
    """The kind, and whether it is surely a name. None if it is no candidate."""
    if _MIMETIC.fullmatch(word):
        return None
    kind: Kind = "place" if _PLACE.fullmatch(word) else "group" if _GROUP.fullmatch(word) else ""
    is_ordinary = _is_ordinary(word) if has_dictionary else _is_ordinary_in_chinese(word)
    if _KATAKANA.match(word):
        if acts or "・" in word or "＝" in word:
            return "person", True
        if is_ordinary:  # ボール, unless a ball keeps doing things.
            return ("", False) if recurs and is_subject else None
        return "", recurs and (has_dictionary or is_subject)
    if acts:
        return "person", not is_ordinary
    if is_ordinary or not (recurs or kind):
        return None
    # Old books give ruby to every hard word, so ruby alone leaves doubt.
    is_coined = len(word) >= _LONG_COMPOUND and (has_dictionary or is_subject)
    if kind or is_coined or word in readings:
        return kind or ("term" if is_coined else ""), False
    return ("", False) if is_subject or (not has_dictionary and chinese.is_word(word)) else None


def _honoured(texts: Sequence[str]) -> Iterator[str]:
    counts = Counter(
        name for text in texts for each in (_HONOURED, _HONOURED_KANA) for name in each.findall(text)
    )
    whole = "\n".join(texts)
    for name, count in counts.items():
        # One kanji before さん or 様 is more often a verb's stem or part of a word: 出さん, 左様.
        is_distinct = len(name) > 1 and name[0] > "ん"
        is_common = has_segmenter() and _is_ordinary(name) and count < 2
        if not (is_common or _NOT_HONOURED.fullmatch(name)) and (
            is_distinct or count >= _OFTEN * whole.count(name)
        ):
            yield name


def _mentions(texts: Sequence[str], names: Mapping[str, object]) -> Counter[str]:
    """Less those inside a longer name, and a single kanji inside any compound."""
    matcher, counts = Matcher(names, "ja"), Counter[str]()
    for text in texts:
        covered = 0
        for name, start, end, _ in matcher.matches(text):
            if end <= covered:
                continue
            is_joined = _RUN.match(text[start - 1 : start]) or _RUN.match(text[end : end + 1])
            if len(name) > 1 or not is_joined or _HONORIFIC.match(text, end):
                counts[name] += 1
                covered = end
    return counts


def _proper_nouns(texts: Sequence[str]) -> dict[str, tuple[Kind, bool]]:
    """A surname and the given name after it are also one name."""
    kinds: defaultdict[str, Counter[Kind]] = defaultdict(Counter)
    for text in texts:
        for at in range(0, len(text), _LONGEST_INPUT):
            surname = ""
            for word in _tokenizer().tokenize(text[at : at + _LONGEST_INPUT]):
                _, group, subgroup, part, *_ = word.part_of_speech()
                surface = word.surface()
                if group == "固有名詞":
                    kind: Kind = "person" if subgroup == "人名" else "place" if subgroup == "地名" else ""
                    kinds[surface][kind] += 1
                    if surname and kind == "person":
                        kinds[surname + surface][kind] += 1
                surname = surface if part == "姓" else ""
    whole = "\n".join(texts)
    return {
        word: (counts.most_common(1)[0][0], len(word) > 1 and word[0] > "ん" and counts.total() > 2)
        for word, counts in kinds.items()
        if counts.total() >= 2 and not word.isascii() and not _MIMETIC.fullmatch(word)
        if counts.total() >= _OFTEN * whole.count(word)
    }


def _is_ordinary(word: str) -> bool:
    """Whether the dictionary has it as one common word, or as a number and its counter."""
    first, *rest = _tokenizer().tokenize(word)
    group = first.part_of_speech()[1]
    return bool(group == "数詞" or (not rest and not first.is_oov() and group != "固有名詞"))


def _is_ordinary_in_chinese(word: str) -> bool:
    """The two languages share most compounds, so without Sudachi the Chinese dictionary stands in."""
    return chinese.is_word(word) and not chinese.tag_of(chinese.simplified(word)).startswith(("nr", "ns"))


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary()


def _tokenizer() -> Any:
    """A new one each time, since two threads may not share one."""
    return _dictionary().tokenizer()
