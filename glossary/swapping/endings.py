"""Carrying the ending of one name over to another: Герды becomes Герты."""

import re

from glossary.text.inflection import grammar_for, stems
from glossary.text.scripts import WORD, fold, script_of, shared_opening
from glossary.traits import Gender

_VOWELS = "aeiouyáéíóúýàèâêîôûäöüőűěůąęıаеёиоуыэюяіїєαεηιουω"
# After these consonants East Slavic endings are spelt alike: Герды and Анны, but Ольги.
_LIKE_CONSONANTS = ("бвдзлмнпрстф", "гкх", "жчшщ")
# Surnames in -ов have endings of their own, and Павел loses its е.
_IRREGULAR = re.compile(r"(?:[оеё]в|[иыі]н|[её][лкц]|ок|е[йь])$|(?<![а-я])(?:пётр|петр)$")
_NEVER_DECLINED = re.compile(r"[оеэиую]$")
_SIBILANT = re.compile(r"(?:[sxzß]|[cs]h)$")


def carried_over(form: str, old: str, new: str, language: str, gender: Gender = "") -> str | None:
    """The new name in the form that the old one has here. None if that cannot be known."""
    forms, olds, news = (WORD.findall(text) for text in (form, old, new))
    if not news or not grammar_for(news[-1], language).declines:
        return _with_affixes(form, old, new, language)
    if not olds or script_of(old) != script_of(new):  # A name left in its own script shows no case.
        return new if all(_is_invariable(word, gender) for word in news) else None
    if len(forms) == len(olds) == len(news):
        words = [_declined(*three, language, gender) for three in zip(forms, olds, news, strict=True)]
        declined = iter(words)
        return None if None in words else WORD.sub(lambda _: next(declined) or "", new)
    return new if fold(form) == fold(old) and _shows_nominative(olds[-1], gender) else None


def _with_affixes(form: str, old: str, new: str, language: str) -> str | None:
    start = form.lower().find(old.lower())
    if start < 0:  # Only spaces, hyphens or accents differ, or else the stem has changed.
        return new if _letters(form) == _letters(old) else None
    prefix, suffix = form[:start], form[start + len(old) :]
    if prefix and (old.startswith("ال") or new.startswith("ال")):
        return None
    if suffix and language == "en":
        suffix = "es" if _SIBILANT.search(new) else "s"
    elif suffix and not takes_same_suffixes(old, new, language):
        return None
    return prefix + new + suffix


def takes_same_suffixes(old: str, new: str, language: str) -> bool:
    """Where suffixes follow a word's last sound and last vowel, as in Turkish, both must be the same."""
    old, new = fold(old), fold(new)
    if language in ("de", "nl", "sv", "da", "no", "nb", "nn", "fr"):
        return bool(_SIBILANT.search(old)) == bool(_SIBILANT.search(new))
    vowels = ([letter for letter in word if letter in _VOWELS][-1:] for word in (old, new))
    return old[-1] == new[-1] and next(vowels) == next(vowels)


def _declined(form: str, old: str, new: str, language: str, gender: Gender) -> str | None:
    if fold(old) == fold(new):
        return form
    if _is_invariable(new, gender) or (fold(form) == fold(old) and _shows_nominative(old, gender)):
        return new
    stem = shared_opening(form.lower(), old.lower())
    dropped = old[stem:]
    is_a_form = not stems(form, language).isdisjoint(stems(old, language))
    if is_a_form and _decline_alike(fold(old), fold(new)) and new.endswith(dropped):
        return new.removesuffix(dropped) + form[stem:]
    return None


def _decline_alike(old: str, new: str) -> bool:
    if old[-2:] == new[-2:]:
        return True
    if script_of(new) != "CYRILLIC":
        # Polish and Czech change a stem's last consonant, and may drop an e or o before it.
        return old[-1] == new[-1] and old[-1] not in _VOWELS and not {old[-2:-1], new[-2:-1]} & set("eěoóů")
    if old[-1] == new[-1] == "а":
        old, new = old[:-1], new[:-1]
    elif _IRREGULAR.search(old) or _IRREGULAR.search(new):
        return False
    return any(old[-1:] in like and new[-1:] in like for like in _LIKE_CONSONANTS)


def _is_invariable(word: str, gender: Gender) -> bool:
    """Russian declines neither Нелли nor a woman's name that ends in a consonant."""
    if script_of(word) != "CYRILLIC":
        return False
    return bool(_NEVER_DECLINED.search(word)) or (gender == "female" and word[-1] not in "аяь")


def _shows_nominative(word: str, gender: Gender) -> bool:
    """Whether the dictionary form can be no other case. That of a place is also its accusative."""
    last = fold(word)[-1]
    return bool(gender) and (last in "aаяς" or (gender == "male" and last not in _VOWELS))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
