"""Which language a text is in, and the small words that are never names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from glossary.text.scripts import script_of

_SMALL_WORDS = {
    "en": "the and of to in that is was it he she they you we his her with for not but this had have are "
    "what which there then when who yes no an at on by from be as or if my your their our its him them",
    "fr": "le la les de des du et un une il elle ils je tu vous nous que qui dans est était pas pour ne ce "
    "sur au",
    "de": "der die das und ein eine er sie es ich du wir ihr nicht zu den dem mit ist war sich auf von aber",
    "es": "el la los las de del y un una que en se no por con su para es era pero lo le como él ella yo",
    "pt": "o os as de do da e um uma que em não se com para por ele ela eu mas no na ao era você",
    "it": "il lo la gli le di del della e un una che non si per con è era ma io lui lei nel sono",
    "nl": "de het een en van ik je hij zij ze dat niet is was op te met voor maar zijn er aan",
    "sv": "och att det en ett som han hon jag inte på är var med för av till den de hade",
    "da": "og at det en et som han hun jeg ikke på er var med for af til den de havde",
    "pl": "i w z na się nie to że do jak ale po co tak jest był była od przez już jego",
    "cs": "a se na že to je v s do ale jak by byl byla jsem si tak už když jeho",
    "hr": "i je u se da na su ne za od ali što kao bi sam to bio ga nije",
    "ro": "și şi de în la cu nu se că pe un o din mai care este era lui să",
    "hu": "a az és hogy nem is egy volt meg de csak már én ez mint még van",
    "fi": "ja on ei oli hän että se mutta kun niin kuin minä hänen ole sen joka",
    "tr": "bir ve bu da de için ile ne gibi çok daha ama ben sonra kadar diye",
    "id": "yang dan di itu dengan tidak ini untuk dari dia ke aku akan pada",
    "vi": "và của là không có một người những được trong cho đã tôi này",
    "ru": "и в не на что он она они я ты вы мы с как это но его к по из было был",
    "uk": "і в не на що він вона вони я ти ви ми з як це але його до та було був",
    "bg": "и в не на че той тя те аз се да е от за с като това но му беше ще",
}
SMALL_WORDS = {language: frozenset(words.split()) for language, words in _SMALL_WORDS.items()}
_OTHER_SMALL_WORDS = (
    "的 了 是 在 和 他 她 它 我 你 您 们 們 这 這 那 他们 他們 は が の を に と 彼 彼女 그 그녀 في من هو هي"
)
ANY_SMALL_WORD = frozenset(_OTHER_SMALL_WORDS.split()).union(*SMALL_WORDS.values())
PRONOUNS = "他她它我你您"
CHINESE_PARTICLES = (
    "的了是在和与與及也都就又便还還不没沒把被对對向给給从從这這那他她它我你您们們"
    "说說问問道着著个個吗嗎呢吧啊呀么麼很却卻而或之有到去来來"
)

_BY_SCRIPT = {
    "CJK": "zh",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "HANGUL": "ko",
    "GREEK": "el",
    "ARABIC": "ar",
    "HEBREW": "he",
    "THAI": "th",
    "DEVANAGARI": "hi",
    "CYRILLIC": "ru",
}
# Varieties that the identifier tells apart, though a short text of the main language often passes for one.
_MAIN_LANGUAGE = {"wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar", "pcm": "en", "hbo": "he", "grc": "el"}
_IDENTIFIED_AS = {"nb": "no", "fil": "tl", "iw": "he", "cmn": "zh", **_MAIN_LANGUAGE}
_NO_LANGUAGE = "zxx"
_SAMPLED_TEXTS = 100
_SAMPLED_CHARACTERS = 200
_LEAST_PROBABILITY = 0.4
_ONLY_ENGLISH = SMALL_WORDS["en"].difference(*(words for code, words in SMALL_WORDS.items() if code != "en"))
# They are over a quarter of English prose.
_ENGLISH_SHARE, _FEWEST_ENGLISH = 0.15, 3
_ASCII_SHARE = 0.9


def language_code(tag: str) -> str:
    """The tag without script or region: zh for zh_Hant."""
    return tag.replace("_", "-").partition("-")[0].lower()


def language_of(texts: Sequence[str], tag: str = "") -> str:
    """The language of the tag, without script or region, or else of the texts. Empty if they do not tell."""
    if tag:
        return language_code(tag)
    spread = texts[:: len(texts) // _SAMPLED_TEXTS + 1]
    sample = " ".join(text[:_SAMPLED_CHARACTERS] for text in spread)
    if not script_of(sample):
        return ""
    if is_plainly_english(sample):
        return "en"
    language, probability = _probabilities(sample).most_common(1)[0]
    is_told = probability >= _LEAST_PROBABILITY and language != _NO_LANGUAGE
    return language if is_told else language_by_script(sample)


def is_plainly_english(text: str) -> bool:
    """A quick test that spares the identifier most of its work. False says nothing."""
    words = text.lower().split()
    small = [word for word in words if word in _ONLY_ENGLISH]
    is_latin = len(text.encode("ascii", "ignore")) >= _ASCII_SHARE * len(text)
    return is_latin and len(small) >= _ENGLISH_SHARE * len(words) and len(set(small)) >= _FEWEST_ENGLISH


def language_scores(text: str, candidates: Iterable[str] = ()) -> dict[str, float]:
    """How likely the text is to be in each candidate language, given that it is in one of them.

    The keys are the tags as given, less any that the identifier does not know. With no candidates, every
    language that it knows is one. A few words score about evenly.
    """
    known = _probabilities(text)
    codes = {tag: _IDENTIFIED_AS.get(code := language_code(tag), code) for tag in list(candidates) or known}
    scores = {tag: known[code] + 1e-30 for tag, code in codes.items() if code in known}
    total = sum(scores.values())
    return {tag: score / total for tag, score in scores.items()}


def language_by_script(word: str) -> str:
    """The best guess from one word: its script's most used language, or empty."""
    return _BY_SCRIPT.get(script_of(word), "")


def _probabilities(text: str) -> Counter[str]:
    found = Counter[str]()
    for language, probability in _identifier().rank(text):
        found[_MAIN_LANGUAGE.get(language, language)] += probability
    return found


def unload_identifier() -> None:
    """Give back its 70 MB. It loads again when needed."""
    _identifier.cache_clear()


@cache
def _identifier() -> Any:
    """Loading takes most of a second, so callers that know the language pass its tag."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
