"""Names in Chinese, Japanese and Korean, found by the company that they keep."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from glossary.matching import Matcher
from glossary.text.inflection import stems
from glossary.text.languages import CHINESE_PARTICLES
from glossary.text.scripts import KATAKANA, KATAKANA_RUN, pattern
from glossary.text.sounds import SOUND_CHARACTERS

_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖萧蕭田董袁潘蒋蔣蔡余杜"
    "叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾賈夏韦韋傅方白邹鄒孟熊秦邱江尹薛闫段雷侯龙龍史陶黎贺賀顾顧毛"
    "郝龚龔邵钱錢严嚴武戴莫孔汤湯温溫康施柳乔喬岳鲁魯凌楚慕洛云雲关關纪紀祝裴苗梅尤殷聂聶"
)
_DOUBLE_SURNAMES = "欧阳|歐陽|司马|司馬|诸葛|諸葛|上官|慕容|令狐|东方|東方|皇甫|南宫|南宮|夏侯|公孙|公孫"
_GIVEN = rf"[\p{{Han}}--[{CHINESE_PARTICLES}]]"
_ADVERBS = "笑|忙|又|便|就|也|低声|低聲|大声|大聲|冷笑|叹|嘆|回答"
_SPEAKS = rf"(?:{_ADVERBS})?(?:说|說|道|问|問|喊|叫道|答道)"
_CHINESE_TITLES = (
    "先生|小姐|太太|夫人|公子|姑娘|大人|老师|老師|师父|師父|师兄|師兄|"
    "将军|將軍|医生|醫生|教授|队长|隊長|长老|長老"
)

_WITH_SURNAME = pattern(rf"(?=((?:{_DOUBLE_SURNAMES}|[{_SURNAMES}阿老小]){_GIVEN}{{1,2}}))")
_SPEAKER = pattern(rf"(?<!\p{{Han}})({_GIVEN}{{2,4}}?)(?:{_SPEAKS}[道：:，,“「]|{_CHINESE_TITLES})")
_TITLED = pattern(rf"(?:{_DOUBLE_SURNAMES}|[{_SURNAMES}])(?:{_CHINESE_TITLES})")
_SOUNDS = pattern(rf"[{''.join(sorted(SOUND_CHARACTERS))}]{{2,}}")
_NOT_A_SPEAKER = pattern(rf"^[一二两兩有众眾别別只]|(?:{_ADVERBS}|人|地|声|聲|然|是|頭|头|面)$")
_OPENS_CLAUSE = pattern(rf"(?<!{_GIVEN})")
_IN_A_NAME = pattern(rf"{_GIVEN}+")

_HONORIFIC = "さん|さま|様|君|くん|ちゃん|殿|どの|氏|先生|先輩|博士|嬢|夫人|姫|卿"
_HONOURED = pattern(rf"(?<![\p{{Han}}おご])(\p{{Han}}{{1,4}}?)(?:{_HONORIFIC})")
_KANJI_RUN = pattern(r"\p{Han}{2,6}")
_KANJI_NAME = pattern(
    r"[佐鈴高田伊渡山中小加吉松井木林清森池橋石前藤後岡長村近坂遠青西福太三原竹宮]\p{Han}?[藤木橋中辺本村林田口上水崎川下島野谷井原沢]\p{Han}{0,2}"
    r"|\p{Han}+[郎助介衛蔵吉]|\p{Han}{2,}[子寺山川町村城島国]"
)
_NOT_HONOURED = pattern(r"[奥皆神王客坊婆爺母父兄姉娘貴諸同模有多一御]|.*[仕異同模]")
_KATAKANA_NAME = pattern(rf"(?<![{KATAKANA}])[{KATAKANA}]{{2,}}+(?:[・＝][{KATAKANA}]{{2,}})+")
_MIMETIC = pattern(r"(.{1,3})\1+|.*ッ|.ッ.リ|ー.*")
_KOREAN_PERSON = pattern(
    r"(?<!\p{Hangul})(\p{Hangul}{2,5}?)(?: ?(?:씨|님|선생|군|양)(?![가-힣]{3})|에게|한테|께서)"
)
_KOREAN_NOT_A_NAME = pattern(r".*들|그녀|우리|너희|당신|자기|자신|사람|누구|어머니|아버지|선생|여러분")


def chinese_names(texts: Sequence[str]) -> Counter[str]:
    speakers = _found(texts, _SPEAKER.findall)
    proposed = {name for name, count in speakers.items() if count >= 2 and not _NOT_A_SPEAKER.search(name)}
    proposed |= _recurring(_found(texts, _SOUNDS.findall), 2) | _recurring(_found(texts, _TITLED.findall), 2)
    surnamed = _found(texts, _WITH_SURNAME.findall)
    openings = Counter[str]()
    for name, count in surnamed.items():
        openings.update(dict.fromkeys({name, name[:-1]}, count))
    proposed |= {name for name in _recurring(openings, 3) if len(name) > 1}
    return _standing_alone(texts, proposed)


def japanese_names(texts: Sequence[str], readings: Mapping[str, str]) -> Counter[str]:
    katakana = _found(texts, KATAKANA_RUN.findall) + _found(texts, _KATAKANA_NAME.findall)
    proposed = {word for word in _recurring(katakana, 2) if len(word) > 1 and not _MIMETIC.fullmatch(word)}
    for name, count in _found(texts, _HONOURED.findall).items():
        # One kanji before さん or 様 is more often a verb's stem or part of a word: 出さん, 左様.
        is_often_honoured = len(name) > 1 or 3 * count >= sum(text.count(name) for text in texts)
        if is_often_honoured and not _NOT_HONOURED.fullmatch(name):
            proposed.add(name)
    for word, count in _found(texts, _KANJI_RUN.findall).items():
        # Ruby marks names, and in old books every other hard word too, so it takes more uses to count.
        if (count >= 2 and _KANJI_NAME.fullmatch(word)) or (count >= 3 and word in readings):
            proposed.add(word)
    matcher = Matcher(proposed, "ja")
    counts = Counter(match.term for text in texts for match in matcher.matches(text))
    return Counter({name: count for name, count in counts.items() if count >= 2})


def korean_names(texts: Sequence[str]) -> Counter[str]:
    people = {
        name for name in _found(texts, _KOREAN_PERSON.findall) if not _KOREAN_NOT_A_NAME.fullmatch(name)
    }
    counts = Counter[str]()
    for word, count in _found(texts, pattern(r"\p{Hangul}+").findall).items():
        counts.update(dict.fromkeys(stems(word, "ko") & people, count))
    return Counter({name: counts[name] for name in _recurring(counts, 2)})


def _found(texts: Sequence[str], find: Callable[[str], Iterable[str]]) -> Counter[str]:
    return Counter(found for text in texts for found in find(text))


def _recurring(counts: Counter[str], times: int) -> set[str]:
    return {name for name, count in counts.items() if count >= times}


def _standing_alone(texts: Sequence[str], proposed: set[str]) -> Counter[str]:
    """Those that are whole words: not 林黛, always before 玉, nor 林黛玉笑, a name and its neighbour."""
    matcher = Matcher(proposed, "zh")
    counts, opening = Counter[str](), Counter[str]()
    neighbours: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        for name, start, end, _ in matcher.matches(text):
            counts[name] += 1
            opening[name] += bool(_OPENS_CLAUSE.match(text, start))
            for longer in (text[max(start - 1, 0) : end], text[start : end + 1]):
                if longer != name and _IN_A_NAME.fullmatch(longer):
                    neighbours[name][longer] += 1
    whole = {
        name
        for name, count in counts.items()
        if max(neighbours[name].values(), default=0) < 0.85 * count and opening[name] * 4 >= count
    }
    return Counter(
        {
            name: counts[name]
            for name in whole
            if not (
                name[:-1] in whole
                and name[-1] not in SOUND_CHARACTERS
                and counts[name] * 3 < counts[name[:-1]]
            )
        }
    )
