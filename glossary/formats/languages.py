"""The languages that a file names, by tag (`zh-CN`) or by name (`Chinese`)."""

import unicodedata
from functools import lru_cache

import langcodes


def same_language(one: str, other: str) -> bool:
    """Whether text in one serves the other: zh-CN serves zh-Hans and pt serves pt-BR, but pt-PT does not.

    Raises LookupError if either is no language.
    """
    first, second = _find(one), _find(other)
    return (
        first.language == second.language
        and first.maximize().script == second.maximize().script
        and (first.territory == second.territory or not first.territory or not second.territory)
    )


def headed_language(text: str) -> str:
    """The code of the language that a column's heading names, if it names one.

    Thousands of small languages share a name with a person, so only those with two-letter codes count.
    """
    try:
        code = _find(text).language or ""
    except LookupError:
        return ""
    is_short_name = text.istitle() and len(text) <= 3  # Li, Yi, Ben
    return code if len(code) == 2 and not is_short_name else ""


@lru_cache(maxsize=256)
def _find(text: str) -> langcodes.Language:
    text = unicodedata.normalize("NFKC", text).strip(" .")
    if langcodes.tag_is_valid(text):
        return langcodes.Language.get(langcodes.standardize_tag(text, macro=True))
    return langcodes.find(text)
