"""Which language a text is in, and the small words that are never names."""

from collections import Counter
from collections.abc import Sequence

from glossary.text.scripts import WORD, script_of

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
_SAMPLED_TEXTS = 100
_SAMPLED_CHARACTERS = 200


def language_of(texts: Sequence[str], tag: str = "") -> str:
    """The language of the tag, without script or region, or else of the texts. Empty if they do not tell."""
    if tag:
        return tag.replace("_", "-").partition("-")[0].lower()
    spread = texts[:: len(texts) // _SAMPLED_TEXTS + 1]
    sample = " ".join(text[:_SAMPLED_CHARACTERS] for text in spread).lower()
    script = _main_script(sample)
    if script not in ("LATIN", "CYRILLIC"):
        return _BY_SCRIPT.get(script, "")
    words = Counter(WORD.findall(sample))
    hits = {language: sum(words[word] for word in small) for language, small in SMALL_WORDS.items()}
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] * 10 >= words.total() else _BY_SCRIPT.get(script, "")


def language_by_script(word: str) -> str:
    """The best guess from one word: its script's most used language, or empty."""
    return _BY_SCRIPT.get(script_of(word), "")


def _main_script(sample: str) -> str:
    scripts: Counter[str] = Counter()
    for character, count in Counter(sample).items():
        if character.isalpha():
            scripts[script_of(character)] += count
    # One such character says as much as three letters. Japanese may be mostly kanji; Chinese has no kana.
    for dense in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL"):
        scripts[dense] *= 3
    if scripts["HIRAGANA"] * 10 > scripts["CJK"]:
        scripts["HIRAGANA"] += scripts.pop("CJK", 0)
    script, count = scripts.most_common(1)[0]
    return script if count else ""
