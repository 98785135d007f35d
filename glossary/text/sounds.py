"""Whether two words are spelt alike, and whether they sound alike across scripts."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from anyascii import anyascii

from glossary.text.scripts import fold, is_unspaced

# The characters with which Chinese spells foreign names, simplified and traditional, less those that are
# everyday words on their own. They are to Chinese what a capital is to English.
SOUND_CHARACTERS = frozenset(
    "阿埃艾安昂奥奧澳巴芭拜班邦保堡鲍鮑贝貝本彼比毕畢宾賓波玻伯勃博卜布查茨达達戴黛丹德登狄迪底帝第蒂丁杜顿頓多朵"
    "俄厄鄂恩尔爾耳法凡范梵菲斐腓费費芬丰佛夫弗芙福孚甫富伽盖蓋甘冈岡戈哥格葛各根贡貢古圭哈海罕汉漢翰豪荷赫黑亨洪侯胡"
    "华華怀懷惠霍基吉季济濟加迦嘉贾賈杰傑捷金卡喀凯凱坎康考柯科克肯孔库庫夸奎昆拉腊臘莱萊赖賴兰蘭朗劳勞勒雷蕾肋黎里"
    "丽麗利莉力历列烈林琳隆卢盧鲁魯路露吕呂略伦倫罗羅萝蘿洛马馬玛瑪迈邁麦麥曼芒梅美蒙孟米弥彌密蜜敏摩莫墨默姆穆慕"
    "拿娜纳納乃奈南内內尼妮涅宁寧纽紐努诺諾欧歐帕派潘庞龐培佩裴彭皮匹珀泼普浦齐齊奇契恰乔喬切钦欽琴琼瓊丘让冉热荣茹"
    "瑞芮若撒萨薩塞赛賽桑扫掃瑟森沙莎珊舍什施士舒丝絲司斯松苏蘇所索塔太泰坦汤湯唐陶特忒提汀廷图圖吐托陀妥瓦万旺威薇"
    "韦韋维維卫衛温溫文翁沃渥乌烏伍西希悉锡錫席夏肖谢謝歇辛欣逊遜休修雪雅亚亞扬揚耶叶伊依易因茵英尤犹猶约約泽澤扎札詹"
    "芝朱珠兹茲卓佐祖稣穌"
)

SOUNDS_ALIKE = 0.8
_LONGEST = 40
_DIGRAPHS = (("ph", "f"), ("kh", "h"), ("x", "ks"), ("c(?=[eiy])|[csz]h|t[sz]", "s"), ("ng", "n"))
_CLASSES = str.maketrans("bfvcgqdzr", "pppkkktsl", "aeiouywhj")


def spelt_alike(one: str, other: str) -> float:
    """From 0 to 1. Hangul is compared letter by letter, and an accent counts as a letter."""
    one, other = (unicodedata.normalize("NFD", fold(word[:_LONGEST])) for word in (one, other))
    return SequenceMatcher(None, one, other, autojunk=False).ratio()


def sound_alike(one: str, other: str) -> float:
    """From 0 to 1, by the consonants: Gerda, Герда, ゲルダ and 格尔达 all score 1. Other Chinese scores 0."""
    if any(is_unspaced(word) and not spells_a_sound(word) for word in (one, other)):
        return 0.0
    first, second = _consonants(one), _consonants(other)
    if min(len(first), len(second)) < 2:
        return 0.0
    return SequenceMatcher(None, first, second, autojunk=False).ratio()


def spells_a_sound(text: str) -> bool:
    """Whether this reads as a foreign name written in Chinese."""
    return len(text) > 1 and sum(character in SOUND_CHARACTERS for character in text) * 3 >= len(text) * 2


def in_latin(text: str) -> str:
    """Its letters in lower-case ASCII: yaer for both 亚尔 and Yà'ěr."""
    return "".join(filter(str.isalpha, anyascii(text).lower()))


@lru_cache(maxsize=1 << 14)
def _consonants(word: str) -> str:
    latin = re.sub("[^a-z]", "", anyascii(fold(word[:_LONGEST]).replace("ッ", "")).lower())
    if is_unspaced(word):
        latin = re.sub("x|c(?!h)", "s", latin)  # As pinyin has them.
    for digraph, sound in _DIGRAPHS:
        latin = re.sub(digraph, sound, latin)
    return re.sub(r"(.)\1+", r"\1", latin.translate(_CLASSES))
