"""Finding the names of a source text before any of it is translated."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from glossary.discovery.capitals import CAPITALISED, WordUsage, is_name, may_be_name, survey
from glossary.text.inflection import families, grammar_for
from glossary.text.languages import SMALL_WORDS, language_of
from glossary.text.scripts import composed

NO_READINGS: Mapping[str, str] = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Candidate:
    source: str
    count: int
    reading: str = ""
    doubtful: bool = False
    """Worth an entry, which costs a few tokens, but not a line of the report without one."""
    certain: bool = False
    """Beyond doubt: where there are capitals, one word that never lacks its own, thrice inside a sentence."""


def find_candidates(
    texts: Sequence[str], language: str = "", readings: Mapping[str, str] = NO_READINGS
) -> list[Candidate]:
    """The likely names, the most frequent first. `readings` holds the ruby of the text's words."""
    language = language_of(texts, language)
    texts = tuple(map(composed, texts))
    found = list(_remembered(texts, language))
    caseless = _caseless(texts, language, readings)
    # Old books give ruby to every hard word, so ruby alone leaves doubt.
    sure = _caseless(texts, language, NO_READINGS) if readings else caseless
    for name, count in caseless.items():
        found.append(
            Candidate(name, count, readings.get(name, ""), doubtful=name not in sure, certain=name in sure)
        )
    return sorted(found, key=lambda candidate: (-candidate.count, candidate.source))


def _caseless(texts: Sequence[str], language: str, readings: Mapping[str, str]) -> Counter[str]:
    if language not in ("zh", "ja", "ko"):
        return Counter()
    from glossary.discovery import caseless  # Its patterns take a while to compile.

    if language == "ja":
        return caseless.japanese_names(texts, readings)
    return caseless.chinese_names(texts) if language == "zh" else caseless.korean_names(texts)


@lru_cache(maxsize=1)
def _remembered(texts: tuple[str, ...], language: str) -> tuple[Candidate, ...]:
    """A run asks before its first request, and its closing report asks about the same texts."""
    return tuple(_capitalised(texts, language))


def _capitalised(texts: Sequence[str], language: str) -> Iterator[Candidate]:
    found = survey(texts, language)
    names = set()
    for word, usage in _with_cases_folded(found.words, language):
        sure = is_name(usage, language)
        if sure or may_be_name(usage, language):
            names.add(word)
            certain = sure and len(word) > 2 and not usage.lower and usage.places["inside"] >= 3
            yield Candidate(word, usage.places.total(), doubtful=not sure, certain=certain)
    small = SMALL_WORDS.get(language, ())
    for phrase, count in found.phrases.items():
        words = CAPITALISED.findall(phrase)
        named = not names.isdisjoint(words)
        if count >= 3 and words[0].lower() not in small and (named or language != "de"):
            # Where one of its words is a name, the report follows that word.
            yield Candidate(phrase, count, doubtful=named)


def _with_cases_folded(words: dict[str, WordUsage], language: str) -> Iterator[tuple[str, WordUsage]]:
    """Павел, Павла and Павлу as one word. An English plural stays apart, since it may be rendered apart."""
    usages = {usage.spelling: usage for usage in words.values()}
    declined = {
        word: usage.places.total() for word, usage in usages.items() if grammar_for(word, language).declines
    }
    yield from ((word, usage) for word, usage in usages.items() if word not in declined)
    # Мир opens sentences and is also written мир: it must not take Мира down with it.
    named = {
        word: count for word, count in declined.items() if usages[word].lower <= usages[word].places["inside"]
    }
    for head, forms in families(named, language).items():
        total = WordUsage()
        for form in forms:
            total.absorb(usages[form])
        yield head, total
