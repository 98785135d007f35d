"""Seeded parallel texts in which the right verdict on every row is known."""

import random

from glossary.rows import Row

# For each language: a sentence with a name in it, and six words for each of its two other slots.
LANGUAGES = {
    "en": (
        "Then {0} {1} the {2} and was gone.",
        "saw took left sold found hid",
        "boat lamp horse letter key coat",
    ),
    "fr": (
        "Alors {0} {1} le {2} et il est parti.",
        "vit prit laissa vendit trouva cacha",
        "bateau fanal cheval billet verrou manteau",
    ),
    "de": (
        "Dann hat {0} das {2} {1} und ist fort.",
        "gesehen genommen gelassen verkauft gefunden versteckt",
        "Boot Licht Pferd Schreiben Schloss Hemd",
    ),
    "ru": (
        "И тогда {0} {1} {2} и не вернулся.",
        "увидел взял оставил продал нашёл спрятал",
        "лодку лампу коня письмо ключ пальто",
    ),
    "zh": ("于是{0}{1}了{2}，就走了。", "看见 带走 留下 卖掉 找到 藏起", "小船 油灯 黑马 书信 钥匙 外套"),
    "ja": (
        "そして{0}は{2}を{1}、去った。",
        "見て 取って 残して 売って 探して 隠して",
        "舟 灯 馬 手紙 鍵 外套",
    ),
    "ko": ("그때 {0}는 {2}를 {1} 떠났다.", "보고 들고 두고 팔고 찾고 숨기고", "배 전구 나귀 편지 열쇠 외투"),
    "ar": (
        "ثم {1} {0} {2} ومضى.",
        "رأى أخذ ترك باع وجد أخفى",
        "القارب المصباح الحصان الرسالة المفتاح المعطف",
    ),
}
CAST = {
    "en": ("Gerda", "Tomas", "Valdik"),
    "fr": ("Gerda", "Thomas", "Valdik"),
    "de": ("Gerda", "Thomas", "Waldik"),
    "ru": ("Герда", "Томас", "Валдик"),
    "zh": ("格尔达", "托马斯", "瓦迪克"),
    "ja": ("ゲルダ", "トマス", "ヴァルディク"),
    "ko": ("게르다", "토마스", "발디크"),
    "ar": ("غيردا", "توماس", "فالديك"),
}
ROWS = 120
SEAMS = ["40", "80"]
HEROINE_ROWS = range(0, ROWS, 4)


def story(source, target, changes=None, heroine=None):
    """Every fourth row names the heroine. `changes` gives what the translation calls her, by row."""
    chance, rows = random.Random(1), []
    for position in range(ROWS):
        who = 0 if position in HEROINE_ROWS else chance.randrange(1, 3)
        verb, thing = chance.randrange(6), chance.randrange(6)
        ours, theirs = CAST[source][who], CAST[target][who]
        if who == 0:
            ours, theirs = heroine or (ours, theirs)
            theirs = (changes or {}).get(position, theirs)
        rows.append(
            Row(str(position), _sentence(source, ours, verb, thing), _sentence(target, theirs, verb, thing))
        )
    return rows


def _sentence(language, name, verb, thing):
    template, verbs, things = LANGUAGES[language]
    return template.format(name, verbs.split()[verb], things.split()[thing])
