"""Names in Korean: by titles and particles, and by Kiwi's analysis where it is installed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from itertools import zip_longest
from typing import Any

from glossary.discovery.candidate import Candidate, fewest_mentions
from glossary.text.inflection import stems
from glossary.text.scripts import pattern
from glossary.text.sentences import split_sentences
from glossary.traits import Kind

TITLES = (
    "씨|군|양|옹|선생|여사|부인|서방|첨지|진사|주사|참봉|영감|대감|판사|선비|소사|장로|목사|박사|교수|"
    "사장|회장|부장|과장|국장|팀장|실장|대리|대표|형사|검사|기사|장군|대위|중위|소위|선배"
)

_WORD = pattern(r"\p{Hangul}+")
# A surname is one syllable before a title. These are rather "that", "my" or "two".
_NO_SURNAME = "그저내네제한두세몇새첫옛각웬울뭐왜또다더안못꼭잘좀늘곧때"
_WITH_SURNAME = pattern(rf"(?<!\p{{Hangul}})(?![{_NO_SURNAME}])(\p{{Hangul}} (?:{TITLES}))(\p{{Hangul}}*)")
_ADDRESSED = pattern(r"(?<!\p{Hangul})(\p{Hangul}{2,4}?)(?: (?:씨|군|양|님)(?![가-힣]{3})|에게|한테|께서)")
_NOT_A_NAME = pattern(
    rf"{TITLES}|.*[들님]|[그이저][것녀놈년이자대런렇리러거때제곳]?|우리|너희|저희|당신|자기|자신|자네|사람|누구|여러분|무엇|"
    r"(?:할|시)?(?:어머니|아버지)|할머니|엄마|아빠|아내|남편|아들|언니|오빠|누나|동생|아우|아이|친구|주인|남자|여자|사내|"
    r"소년|소녀|노인|선생|아저씨|아주머니|마누라|마음|생각|얼굴|소리|지금|오늘|사실|.*[하되있없않었았겠]"
)
_NO_PART_OF_A_NAME = pattern(rf"{TITLES}|[이들님네적인어말식]|사람")
_PLACE = pattern(r".{2,}[산강동리촌읍면군도성국역사궁]")
_GROUP = pattern(r".{2,}(?:[파문교단맹]|세가|길드|그룹)")
_OFTEN = 0.3
_INANIMATE = 0.06
_LINES_A_WORD = 5
_FEW_SENTENCES = 5000
_LONGEST = 6
_FINALS = 28


def has_segmenter() -> bool:
    return find_spec("kiwipiepy") is not None


def korean_names(texts: Sequence[str]) -> list[Candidate]:
    words = Counter(word for text in texts for word in _WORD.findall(text))
    endings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, count in words.items():
        for stem in stems(word, "ko"):
            endings[stem][word[len(stem) :]] += count
    least = fewest_mentions(sum(map(len, texts)))
    found = dict(_by_particles(texts, endings, least))
    if has_segmenter():
        found = _by_analysis(texts, found, least)
    names = []
    for name, (kind, sure) in found.items():
        count = endings[name].total() if " " not in name else sum(text.count(name) for text in texts)
        if count >= 2 and not (_is_familiar(name) and name[:-1] in found):
            # 영식이 is 영식 among friends.
            is_familiar = any(ending[:1] == "이" and len(ending) > 1 for ending in endings[name])
            forms = (f"{name}이",) if is_familiar and kind == "person" and _is_familiar(f"{name}이") else ()
            names.append(Candidate(name, count, "", not sure, sure, kind, forms))
    titled = Counter(
        name
        for text in texts
        for name, rest in _WITH_SURNAME.findall(text)
        if name[2:] in stems(name[2:] + rest, "ko")
    )
    return names + [Candidate(name, n, certain=True, kind="person") for name, n in titled.items() if n >= 2]


def _by_particles(
    texts: Sequence[str], endings: dict[str, Counter[str]], least: int
) -> Iterator[tuple[str, tuple[Kind, bool]]]:
    """Words that are spoken to, and nouns that are mostly the subject of their sentence."""
    addressed = Counter(name for text in texts for name in _ADDRESSED.findall(text))
    for stem, own in endings.items():
        if not 2 <= len(stem) <= _LONGEST or _NOT_A_NAME.fullmatch(stem) or own.total() < 2:
            continue
        # A verb takes 는 too, but not the other particles. Things take 에, and people 에게.
        closed = (ord(stem[-1]) - ord("가")) % _FINALS > 0
        topic = own["은"] + own["이는"] if closed else own["는"]
        subject = own["이"] + own["이가"] if closed else own["가"]
        other = own["의"] + own["이의"] + own["에게"] + (own["을"] + own["이를"] if closed else own["를"])
        is_thing = own["에"] + own["에서"] + own["으로"] + own["에는"] > _INANIMATE * own.total()
        cases = sum(map(bool, (topic, subject, other)))
        acts = cases == 3 and topic + subject >= max(least, _OFTEN * own.total())
        if not is_thing and (acts or (addressed[stem] and cases >= 2) or own["이는"] + own["이가"] >= 2):
            yield stem, ("person", bool(addressed[stem] and topic))


def _by_analysis(
    texts: Sequence[str], guesses: dict[str, tuple[Kind, bool]], least: int
) -> dict[str, tuple[Kind, bool]]:
    """Proper nouns, and nouns that the dictionary lacks. An ordinary noun that acts is left doubtful."""
    proper, common, unknown = Counter[str](), Counter[str](), Counter[str]()
    for tokens in map(_kiwi().tokenize, _telling_lines(texts)):
        for token, following in zip_longest(tokens, tokens[1:]):
            if token.tag != "NNP":
                (unknown if token.oov and token.tag == "NNG" else common)[token.form] += 1
                continue
            proper[token.form] += 1
            # 화산 and 파 are one sect, and 이철 and 원 one man.
            if following and following.start == token.end and following.tag in ("NNG", "NNP", "NNB", "XSN"):
                proper[token.form + following.form] += not _NO_PART_OF_A_NAME.fullmatch(following.form)
    found: dict[str, tuple[Kind, bool]] = {
        word: ("term", False) for word, count in unknown.items() if count >= least and _WORD.fullmatch(word)
    }
    found |= {word: (kind, sure and not common[word]) for word, (kind, sure) in guesses.items()}
    for word, count in proper.items():
        is_mostly_proper = count > 0 and count >= _OFTEN * common[word]
        if is_mostly_proper and len(word) > 1 and _WORD.match(word) and not _NOT_A_NAME.fullmatch(word):
            kind: Kind = "person" if word in guesses else _kind_by_ending(word)
            found[word] = kind, count > common[word] and count >= 2
    return found


def _telling_lines(texts: Sequence[str]) -> Iterator[str]:
    """A few sentences for each recurring word. Analysis reads only some 30,000 characters a second."""
    sentences = [sentence for text in texts for sentence in split_sentences(text, "ko")]
    openings = [{word[:2] for word in _WORD.findall(sentence) if len(word) > 1} for sentence in sentences]
    counts, seen = Counter(opening for each in openings for opening in each), Counter[str]()
    for sentence, own in zip(sentences, openings, strict=True):
        if len(sentences) < _FEW_SENTENCES or any(
            counts[each] > 1 and seen[each] < _LINES_A_WORD for each in own
        ):
            seen.update(own)
            yield sentence


def _kind_by_ending(word: str) -> Kind:
    return "group" if _GROUP.fullmatch(word) else "place" if _PLACE.fullmatch(word) else ""


def _is_familiar(name: str) -> bool:
    """Whether it ends in the 이 that is added to a name's last consonant."""
    return len(name) > 2 and name[-1] == "이" and (ord(name[-2]) - ord("가")) % _FINALS > 0


@cache
def _kiwi() -> Any:
    from kiwipiepy import Kiwi

    return Kiwi(num_workers=1, load_multi_dict=False, load_typo_dict=False)
