"""The words that change with the name beside them: articles, elisions, particles and spaces."""

import re
from collections.abc import Callable

from anyascii import anyascii

from glossary.swapping.endings import takes_same_suffixes
from glossary.swapping.marked_line import TextEdit
from glossary.text.scripts import KATAKANA, UNSPACED, pattern

_WORD_BEFORE = re.compile(r"(?<!\w)(\w+)(?: |(['’]))$")
_LONGEST_WORD = 12
_TAKES_NO_SPACE = pattern(rf"[{UNSPACED}{KATAKANA}，。、！？；：“”「」]")
_APOSTROPHE_SUFFIX = re.compile(r"['’]\w+")

# For each language: the words that depend on the next sound, as (before a consonant, before a vowel).
_BEFORE_SOUNDS = {
    "en": [("a", "an")],
    "fr": [(word, f"{word[:-1]}’") for word in ("de", "que", "jusque", "lorsque", "puisque", "quoique")],
    "hu": [("a", "az")],
    "ru": [("о", "об")],
    "ca": [("de", "d’")],
}
# These depend on gender too, so only a model can choose anew.
_ARTICLES = {
    "fr": "le la l’ du au ce cet ma ta sa mon ton son vieux vieil beau bel",
    "it": "il lo la l’ un uno un’ una del dello della dell’ al allo alla all’ dal dallo dalla dall’ nel "
    "nello nella nell’ sul sullo sulla sull’ d’ ad ed",
    "ca": "el la l’ en na n’ del al",
}
# How it is said cannot be told from how it is written: an hour, a Ulysses, d’Hélène, de Hugo.
_UNSURE_OPENING = {"en": r"h|u|eu|one", "fr": r"h|y", "it": r"h|s[^aeiou]|z|gn|ps|x", "ca": r"h|i|u"}

# (after a consonant, after a vowel), the longest first.
_PARTICLES = [
    *((f"이{rest}", rest) for rest in ("라고", "라는", "라면", "라도", "랑", "나", "며", "여", "란", "든")),
    ("이었", "였"),
    ("이에요", "예요"),
    ("으로", "로"),
    ("이다", "다"),
    ("은", "는"),
    ("을", "를"),
    ("과", "와"),
    ("아", "야"),
    ("이", "가"),
]
# A familiar 이 joins a name that ends in a consonant to its particle: 영철이가.
_FAMILIAR = re.compile("이(?=[가는를의도와네]|에게|한테)")
_FINALS = 28
_FINAL_L = 8


def around(text: str, start: int, end: int, new: str, language: str) -> list[TextEdit] | None:
    """What else must change when `new` takes the place of this stretch. None if that cannot be known."""
    edits: list[TextEdit] = []
    rules: tuple[Callable[..., list[TextEdit] | None], ...] = (_word_before, _suffix, _spaces)
    for rule in rules:
        if (found := rule(text, start, end, new, language)) is None:
            return None
        edits += found
    return edits


def _word_before(text: str, start: int, end: int, new: str, language: str) -> list[TextEdit] | None:
    before = _WORD_BEFORE.search(text, max(0, start - _LONGEST_WORD), start)
    old, new = anyascii(text[start:end]).lower(), anyascii(new).lower()
    if before is None or old[:2] == new[:2]:
        return []
    word = before[1].lower() + ("’" if before[2] else "")
    if language == "es" and word in ("y", "e", "o", "u"):
        usual, other, sound = ("y", "e", "h?i(?![aeo])") if word in "ye" else ("o", "u", "h?o")
        return [_reworded(before, other if re.match(sound, new) else usual, text)]
    pair = next((pair for pair in _BEFORE_SOUNDS.get(language, ()) if word in pair), None)
    if pair is None and word not in _ARTICLES.get(language, "").split():
        return []
    unsure = _UNSURE_OPENING.get(language, "(?!)")
    if re.match(unsure, new):
        return None
    if pair:
        return [_reworded(before, pair[new[:1] in "aeiou"], text)]
    return None if re.match(unsure, old) or (old[:1] in "aeiou") != (new[:1] in "aeiou") else []


def _reworded(before: re.Match[str], word: str, text: str) -> TextEdit:
    apostrophe = before[2] or ("'" if "'" in text and "’" not in text else "’")
    word = word.capitalize() if before[1][0].isupper() else word
    return TextEdit(*before.span(), word.replace("’", apostrophe) if "’" in word else f"{word} ")


def _suffix(text: str, start: int, end: int, new: str, language: str) -> list[TextEdit] | None:
    if language == "ko":
        return _particle(text, end, new)
    if language == "en":
        is_bare_possessive = text[end - 1] == "s" and re.match(r"['’] [a-z]", text[end : end + 3])
        if is_bare_possessive and not new.endswith("s"):
            # It may as well close a quotation.
            return (
                None if re.search(r"(?<!\w)['‘]", text[:start]) else [TextEdit(end, end + 1, f"{text[end]}s")]
            )
    elif _APOSTROPHE_SUFFIX.match(text, end) and not takes_same_suffixes(text[start:end], new, language):
        return None
    return []


def _particle(text: str, end: int, new: str) -> list[TextEdit] | None:
    found = [(pair, form) for pair in _PARTICLES for form in pair if text.startswith(form, end)]
    if not found:
        return []
    if not "가" <= new[-1] <= "힣":
        return None
    final = (ord(new[-1]) - ord("가")) % _FINALS
    if _FAMILIAR.match(text, end):
        return [] if final else [TextEdit(end, end + 1, "")]
    pair, form = found[0]
    wanted = pair[not final or (final == _FINAL_L and pair[1] == "로")]
    is_longer = "가" <= text[end + len(form) : end + len(form) + 1] <= "힣"
    if wanted != form and is_longer and form in ("이", "가", "아", "야", "은", "다"):
        return None  # It opens some other ending, as in 이지만.
    return [TextEdit(end, end + len(form), wanted)]


def _spaces(text: str, start: int, end: int, new: str, language: str) -> list[TextEdit]:
    """The spaces that set a Latin name apart in Chinese or Japanese go with it."""
    if not _TAKES_NO_SPACE.match(new) or _TAKES_NO_SPACE.match(text, start):
        return []
    sides = ((start - 1, start - 2), (end, end + 1))
    return [
        TextEdit(space, space + 1, "")
        for space, beyond in sides
        if 0 <= beyond < len(text) and text[space] == " " and _TAKES_NO_SPACE.match(text, beyond)
    ]
