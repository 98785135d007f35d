"""Finding the names of a source text before any of it is translated. Each language's module loads on use."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from glossary.discovery.candidate import Candidate
from glossary.extras import how_to_install
from glossary.text.languages import language_code, language_of
from glossary.text.scripts import composed

__all__ = ["NO_READINGS", "Candidate", "advice_for", "find_candidates", "find_names"]

NO_READINGS: Mapping[str, str] = MappingProxyType({})


def find_candidates(
    texts: Sequence[str], language: str = "", readings: Mapping[str, str] = NO_READINGS
) -> list[Candidate]:
    """The likely names, the most frequent first. `readings` holds the ruby of the text's words."""
    from glossary.discovery.capitals import capitalised_names

    language, texts = language_of(texts, language), [composed(text) for text in texts]
    found = capitalised_names(texts, language)
    if language == "zh":
        from glossary.discovery.chinese import chinese_names

        found += chinese_names(texts)
    elif language == "ja":
        from glossary.discovery.japanese import japanese_names

        found += japanese_names(texts, readings)
    elif language == "ko":
        from glossary.discovery.korean import korean_names

        found += korean_names(texts)
    return sorted(found, key=lambda candidate: (-candidate.count, candidate.source))


def find_names(
    texts: Sequence[str], language: str = "", readings: Mapping[str, str] = NO_READINGS
) -> list[Candidate]:
    """The same with sample passages, and with the forms of one name side by side."""
    from glossary.discovery.passages import described

    language, texts = language_of(texts, language), [composed(text) for text in texts]
    return described(find_candidates(texts, language, readings), texts, language)


def advice_for(language: str) -> str:
    """What would find more of this language's names, or empty if nothing would."""
    from glossary.discovery import japanese, korean

    code = language_code(language)
    name = {"ja": "Japanese", "ko": "Korean"}.get(code)
    if name and not (japanese if code == "ja" else korean).has_segmenter():
        return f"An extra finds more {name} names: {how_to_install(code)}"
    return ""
