"""Names in Chinese: what the dictionary knows as a name, and recurring words that it lacks."""

import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import accumulate

import rjieba

from glossary.discovery.candidate import Candidate, fewest_mentions
from glossary.text.chinese import simplified, tag_of
from glossary.text.scripts import pattern
from glossary.text.sounds import SOUND_CHARACTERS, spells_a_sound
from glossary.traits import Kind

_CLAUSE = pattern(r"\p{Han}+(?:[·・•‧]\p{Han}+)*")
_JOINED = pattern(r"[·・•‧]")
_EDGE = "\n"
_NO_NEIGHBOURS = f"{_EDGE}·・•‧"
_MOST_WORDS = 5
_LONGEST = 8
_DICTIONARY_SIZE = 60_000_000
"""The words from which the dictionary's frequencies were counted."""
_COMMON_CHARACTER = 20_000
_COMMON_WORD = 3_000
_RARE_WORD = 30
_ALWAYS = 0.85
"""A neighbour that is there so often is part of the word: 玉 after 林黛."""
_OPENS_CLAUSES = 0.2
_BOUND = 0.4
"""The share of its rarest word's uses that a coined word accounts for."""
_STANDS_OUT = 40
"""How many times as frequent as in Chinese at large a word must be, to be taken for this book's own."""
_FAR_OUT = 200
_NAME_STANDS_OUT = 8
_ACTS = 0.05
_IS_SUBJECT = 0.15
_LONGEST_PERSONAL_NAME = 4
_OUTNUMBERS = 2

_NAME_TAGS: dict[str, Kind] = {"nr": "person", "nrt": "", "nrfg": "person", "ns": "place", "nt": "group"}
_OTHER_PROPER_TAGS = ("nz", "j")
_PREDICATE_TAGS = ("v", "d", "p", "ad")
_NOUN_TAGS = ("n", "j", "s", "vn", "an", "b", "t", "x")
_FUNCTION_TAGS = ("r", "d", "p", "c", "u", "f", "m", "q", "y", "e", "o", "i", "l")
_NEVER_IN_A_NAME = frozenset("的了是在着这那我你他她它们不就也都个很没吗呢吧啊把被还又说和与给让对从到去来有")
_NEVER_ENDS_A_PERSON = "门派洞府城岛殿宫阁"
_NUMERALS = "一二两三四五六七八九十几这那每"
_SPEECH = pattern(
    r"(?:[冷苦微]?笑|[低大沉轻冷]声|忙|便|又|也)?(?:说|道|问|喊|答|叫道|笑|点了?点头|摇了?摇头|皱)"
)
_TITLE = pattern(
    "先生|小姐|太太|夫人|公子|姑娘|大人|老师|师父|师傅|师[兄姐弟妹叔伯]|将军|医生|教授|队长|长老|"
    "老板|老大|老?太?爷|掌门|前辈|同学|美人|[二三四五六七八九]?少爷?|[大二三]?[哥姐叔嫂]|兄|总"
)
_ENDINGS: dict[Kind, str] = {
    "person": "儿 王 帝 皇 母 君 侯 公主 王子 真人 仙子 老祖",
    "place": "山 峰 谷 洞 府 城 镇 村 国 洲 州 岛 海 湖 河 江 宫 殿 阁 楼 塔 寺 庙 观 院 界 域 "
    "关 庄 园 市 县 郡 星 街 崖 岭 林 台 号 大陆 森林 山脉 世界 帝国 王国 废墟 平原 酒店",
    "group": "门 宗 派 教 帮 盟 会 党 族 家 堂 军 团 学院 家族 公司 集团 组织 联盟 公会 贸易",
}
_KIND_BY_ENDING = {ending: kind for kind, endings in _ENDINGS.items() for ending in endings.split()}

Words = tuple[str, ...]
Place = tuple[int, int]
"""From one word of the text to another."""


class _Text:
    """Every clause, cut into words. A line break stands for each edge of a clause."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.printed = _EDGE.join(["", *(clause for text in texts for clause in _CLAUSE.findall(text)), ""])
        self.whole = self.printed.translate({ord(each): simplified(each) for each in set(self.printed)})
        self.size = len(self.whole) - self.whole.count(_EDGE)
        self.words = [_EDGE]
        for clause in self.whole.split():
            self.words += map(sys.intern, rjieba.cut(clause, False))
            self.words.append(_EDGE)
        self.offsets = array("I", accumulate(map(len, self.words), initial=0))


class _Uses:
    """Of one run of words. A clause's edge is no neighbour. Most runs are judged by their count alone."""

    def __init__(self, text: _Text, words: Words, places: Sequence[Place]) -> None:
        self.words, self.places, self.count = words, places, len(places)
        self._text = text

    @property
    def printed(self) -> str:
        """Its commonest spelling."""
        printed, offsets = self._text.printed, self._text.offsets
        return Counter(printed[offsets[start] : offsets[end]] for start, end in self.places).most_common(1)[
            0
        ][0]

    @cached_property
    def before(self) -> Counter[str]:
        return _neighbours(self._text.words[start - 1][-1] for start, _ in self.places)

    @cached_property
    def after(self) -> Counter[str]:
        return _neighbours(self._text.words[end][0] for _, end in self.places)

    @property
    def subject(self) -> int:
        words = self._text.words
        return sum(
            (words[start - 1] == _EDGE or tag_of(words[start - 1]) == "c")
            and tag_of(words[end]).startswith(_PREDICATE_TAGS)
            for start, end in self.places
            if words[end][0] not in _NO_NEIGHBOURS
        )

    @property
    def opening(self) -> float:
        return 1 - self.before.total() / self.count

    @property
    def stands_alone(self) -> bool:
        if sum(self.before[each] for each in _NUMERALS) >= _ALWAYS * self.count and len(self.words[0]) == 1:
            return False  # It opens with a measure word: 幅画.
        if spells_a_sound("".join(self.words)) and any(
            sum(side[each] for each in side.keys() & SOUND_CHARACTERS) >= _ALWAYS * self.count
            for side in (self.before, self.after)
        ):
            return False  # It ends several longer names: 利亚.
        return not any(
            count >= _ALWAYS * self.count
            and character not in _NEVER_IN_A_NAME
            and not _SPEECH.match(character)
            for side in (self.before, self.after)
            for character, count in side.items()
        )

    @cached_property
    def acts(self) -> bool:
        """Whether it speaks, or is addressed by a title, oftener than a thing would seem to."""
        text, words = self._text, self._text.words
        openings = (end for start, end in self.places if words[start - 1] == _EDGE)
        speaks = sum(bool(_SPEECH.match(text.whole, text.offsets[end])) for end in openings)
        titled = sum(_is_title(words[end]) for _, end in self.places)
        return speaks + titled >= max(2, _ACTS * self.count)


def chinese_names(texts: Sequence[str]) -> list[Candidate]:
    book = _Text(texts)
    words = Counter(book.words)
    del words[_EDGE]
    least, size = fewest_mentions(book.size), words.total()
    runs, found = {}, {}
    for text, uses in _recurring_runs(book, words):
        if (verdict := _judge(text, uses, words, size, least)) and uses.stands_alone:
            runs[text], found[text] = uses, verdict
    return [
        Candidate(runs[text].printed, runs[text].count, "", not sure, sure, kind)
        for text, (kind, sure) in found.items()
        if not _is_name_and_neighbour(text, runs, found) and not _is_fragment(text, runs, found)
    ]


def _recurring_runs(book: _Text, counts: Counter[str]) -> Iterator[tuple[str, _Uses]]:
    """Only a run that recurs can open a longer one that does."""
    usable = {word for word, count in counts.items() if count >= 2 and _may_be_of_a_name(word)}
    # A text may be cut into words in several ways. Each use adds its start and its end.
    bounds: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
    runs: list[tuple[Words, Sequence[int]]] = [((), range(len(book.words)))]
    while runs:
        run, starts = runs.pop()
        by_next: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
        for start in starts:
            if (word := book.words[start + len(run)]) in usable:
                by_next[word].append(start)
        for word, its in by_next.items():
            if len(its) >= 2 and len(text := "".join(longer := (*run, word))) <= _LONGEST:
                if len(text) > 1:
                    bounds[text].extend(at for start in its for at in (start, start + len(longer)))
                runs += [(longer, its)] * (len(longer) < _MOST_WORDS)
    for text, each in bounds.items():
        places = sorted(zip(each[::2], each[1::2], strict=True))
        yield text, _Uses(book, tuple(book.words[slice(*places[0])]), places)


def _neighbours(characters: Iterable[str]) -> Counter[str]:
    return Counter(each for each in characters if each not in _NO_NEIGHBOURS)


@cache
def _is_title(word: str) -> bool:
    return bool(_TITLE.fullmatch(word))


def _may_be_of_a_name(word: str) -> bool:
    if len(word) == 1:
        return word not in _NEVER_IN_A_NAME
    if not _NEVER_IN_A_NAME.isdisjoint(word):
        return tag_of(word).startswith(("n", "t"))
    return _frequency(word) < _COMMON_WORD or tag_of(word).startswith(_NOUN_TAGS)


def _judge(text: str, uses: _Uses, words: Counter[str], size: int, least: int) -> tuple[Kind, bool] | None:
    """The kind, and whether it is surely a name. None if it is no candidate."""
    if _JOINED.search(text):
        is_whole = not _JOINED.match(text) and not _JOINED.match(text[-1]) and spells_a_sound(text[-2:])
        return ("person", True) if is_whole else None
    if len(uses.words) == 1:
        return _judge_known_word(text, uses, size, least)
    is_bound = uses.count >= _BOUND * min(words[word] for word in uses.words)
    is_rare = not is_bound and uses.count < least and text[0] not in SOUND_CHARACTERS
    if (is_rare and not uses.acts) or not _has_the_shape_of_a_name(uses.words, is_bound):
        return None
    ending = _KIND_BY_ENDING.get(uses.words[-1]) or _KIND_BY_ENDING.get(text[-1], "")
    if _is_a_person(text, uses, is_bound, least):
        is_sure = uses.acts or (is_bound and uses.count >= least)
        return "person" if uses.acts or text[-1] not in _NEVER_ENDS_A_PERSON else ending, is_sure
    if _is_foreign(uses.words) or (ending and _is_foreign(uses.words[:-1])):
        return ending, len(text) > 2 or uses.count >= least
    if ending and uses.count >= least - is_bound:
        return ending, is_bound and uses.count >= least
    is_noun = _is_noun(uses.words[-1]) or uses.opening >= _OPENS_CLAUSES
    if uses.count >= least and (is_noun or is_bound) and (is_bound or uses.count >= 2 * least):
        return "term" if len(text) > 2 else "", False
    return None


def _is_a_person(text: str, uses: _Uses, is_bound: bool, least: int) -> bool:
    if len(text) > _LONGEST_PERSONAL_NAME:
        return False
    if uses.acts:
        return True
    if _guessed_kind(text) == "person" or (_TITLE.fullmatch(text, 1) and tag_of(text[0]) != "m"):
        return uses.count >= least or (is_bound and uses.opening >= _OPENS_CLAUSES)
    is_new_word = (
        is_bound
        and not (len(uses.words[-1]) > 1 and _is_noun(uses.words[-1]))
        and text[-1] not in _KIND_BY_ENDING
    )
    return is_new_word and uses.subject >= max(least, _IS_SUBJECT * uses.count)


def _is_foreign(words: Words) -> bool:
    """Spelt by sound, and not of ordinary words that happen to have such characters: 太多, 森林里."""
    text = "".join(words)
    if not spells_a_sound(text) or not SOUND_CHARACTERS.issuperset(text[0] + text[-1]) or len(set(text)) == 1:
        return False
    if any(len(word) > 1 and tag_of(word) not in (*_NAME_TAGS, *_OTHER_PROPER_TAGS) for word in words):
        return False
    return len(text) > 2 or any(_frequency(character) < _COMMON_CHARACTER for character in text)


def _judge_known_word(word: str, uses: _Uses, size: int, least: int) -> tuple[Kind, bool] | None:
    """The dictionary calls 明白 a name, and 南风 may be one here, so the book's own use decides."""
    tag = tag_of(word)
    excess = uses.count / size * _DICTIONARY_SIZE / (_frequency(word) + _RARE_WORD)
    is_proper = tag in _NAME_TAGS or tag in _OTHER_PROPER_TAGS
    if is_proper and (word[-1] in "国洲州京" or (_is_foreign(uses.words) and len(word) > 2)):
        return _NAME_TAGS.get(tag, ""), True
    if excess >= _STANDS_OUT and (_is_noun(word) or tag == "m") and uses.acts:
        return "person", is_proper or excess >= _FAR_OUT
    if is_proper and uses.count >= least and excess >= _NAME_STANDS_OUT:
        is_sure = _is_foreign(uses.words) and excess >= _STANDS_OUT
        return _NAME_TAGS.get(tag, "") if is_sure else "", is_sure
    if excess >= _FAR_OUT and uses.count > least and _is_noun(word):
        return _KIND_BY_ENDING.get(word[-1], ""), False
    return None


def _has_the_shape_of_a_name(words: Words, is_bound: bool) -> bool:
    """Not 转过头 or 游戏中. A single character's part of speech says little, unless it is a common one."""
    first, last = words[0], words[-1]
    if first[0] == "之" or last[-1] == "之" or (last[-1] in "里内上中" and not _is_foreign(words)):
        return False
    if _guessed_kind("".join(words)) == "person":
        return True
    if any(
        len(word) > 1 and tag_of(word).startswith(_FUNCTION_TAGS) and word[0] not in "之第" for word in words
    ):
        return bool(_TITLE.fullmatch("".join(words[1:])))
    if len(last) > 1 and not _is_noun(last):
        return False
    edges = [word for word in (first, last) if _is_grammar(word)]
    if first in "小老大阿" or last in _KIND_BY_ENDING:
        edges = edges[1:]
    # 邪能 ends in a common verb, but 邪 is seldom without it.
    return not edges or (is_bound and len(edges) == 1 and tag_of(edges[0]) in ("v", "q"))


def _is_noun(word: str) -> bool:
    return tag_of(word).startswith(_NOUN_TAGS) or word[0] == "之"


def _is_grammar(word: str) -> bool:
    if len(word) > 1 or word in SOUND_CHARACTERS:
        return False
    return _frequency(word) >= _COMMON_CHARACTER and not tag_of(word).startswith(("n", "a"))


def _is_name_and_neighbour(text: str, runs: dict[str, _Uses], found: dict[str, tuple[Kind, bool]]) -> bool:
    """罗德手 and 罗德先生 add nothing to 罗德, but 史莱克城 does to 史莱克, and 林黛玉 to 黛玉."""
    for cut in range(1, len(text)):
        for part, rest, is_start in ((text[:cut], text[cut:], True), (text[cut:], text[:cut], False)):
            if part not in found or runs[part].count < _OUTNUMBERS * runs[text].count or _JOINED.search(rest):
                continue
            if is_start:
                is_new = rest in _KIND_BY_ENDING or (
                    found[part][0] != "person" and tag_of(rest).startswith("n")
                )
            else:
                is_surname = len(text) == 3 and _guessed_kind(text) == "person" and not _is_grammar(rest)
                is_new = (
                    is_surname if found[part][0] == "person" else tag_of(rest).startswith(("n", "a", "b"))
                )
            if not is_new:
                return True
    return False


def _is_fragment(text: str, runs: dict[str, _Uses], found: dict[str, tuple[Kind, bool]]) -> bool:
    """Whether it hardly occurs outside longer candidates, as 舞麟 in 唐舞麟."""
    uses = runs[text]
    for side, longer in ((uses.before, "{1}{0}"), (uses.after, "{0}{1}")):
        inside = sum(count for each, count in side.items() if longer.format(text, each) in found)
        if uses.count - inside < 2:
            return True
    return False


@cache
def _frequency(word: str) -> int:
    return int(rjieba.suggest_freq(word))


def _guessed_kind(text: str) -> Kind:
    """By the segmenter's model of unknown words, which has learnt the surnames."""
    tagged = rjieba.tag(text)
    return _NAME_TAGS.get(tagged[0][1], "") if len(tagged) == 1 else ""
