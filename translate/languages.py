"""Languages as users name them, and the facts about them that a translation needs."""

from dataclasses import dataclass

import langcodes

from translate.errors import InputError

# These spare loading the name of every language in every language, which takes 16 MB.
COMMON_NAMES = {
    "ar": "Arabic",
    "de": "German",
    "en": "English",
    "en-GB": "English (United Kingdom)",
    "en-US": "English (United States)",
    "es": "Spanish",
    "fr": "French",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "pt": "Portuguese",
    "ru": "Russian",
    "zh-Hans": "Chinese (Simplified)",
    "zh-Hant": "Chinese (Traditional)",
}
_RIGHT_TO_LEFT = {"Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg"}
_UNSPACED = {"Hans", "Hant", "Jpan"}
_MAY_BE_VERTICAL = {"Hant", "Jpan"}


@dataclass(frozen=True)
class Language:
    tag: str
    name: str
    script: str

    @property
    def code(self) -> str:
        """The language without script or region: `zh` for `zh-Hans`."""
        return self.tag.partition("-")[0]

    @property
    def region(self) -> str:
        """The one in its tag, or else the likeliest: `CN` for `zh-Hans`."""
        return langcodes.Language.get(self.tag).maximize().territory or ""

    @property
    def right_to_left(self) -> bool:
        return self.script in _RIGHT_TO_LEFT

    @property
    def may_be_vertical(self) -> bool:
        """Whether books in it are commonly set in columns."""
        return self.script in _MAY_BE_VERTICAL

    @property
    def space(self) -> str:
        """What stands between two sentences."""
        return "" if self.script in _UNSPACED else " "

    def name_in(self, code: str) -> str:
        """Its name in another language, or empty if it is not known."""
        if self == UNKNOWN:
            return ""
        return self.name if code == "en" else langcodes.Language.get(self.tag).display_name(code)

    def is_same_as(self, other: "Language") -> bool:
        """Whether the two tags mean one thing, as `zh`, `zh-CN` and `zh-Hans` do."""
        return len({langcodes.Language.get(each.tag).maximize().to_tag() for each in (self, other)}) == 1

    def reads_as(self, other: "Language") -> bool:
        return (self.code, self.script) == (other.code, other.script)


UNKNOWN = Language("und", "its language", "Latn")


def find_language(text: str) -> Language:
    """The language with this tag (`zh-hans`, `pt_BR`) or name (`French`, `Simplified Chinese`, `日本語`)."""
    language = _by_tag(text.strip()) or _by_name(text.strip())
    if language is None or language.language in (None, "und", "mul", "zxx") or language.extensions:
        raise InputError(
            f"Unknown language {text!r}. Give a tag such as zh-hans or fr, or a name such as French."
        )
    script = language.maximize().script or ""
    # "Chinese (Taiwan)" would leave the model to guess the script.
    named = language.update_dict({"script": script}) if language.language == "zh" else language
    return Language(language.to_tag(), COMMON_NAMES.get(named.to_tag()) or named.display_name("en"), script)


def language_or_none(tag: str) -> Language | None:
    try:
        return find_language(tag)
    except InputError:
        return None


def _by_tag(text: str) -> langcodes.Language | None:
    if not langcodes.tag_is_valid(text):
        return None
    return langcodes.Language.get(langcodes.standardize_tag(text))


def _by_name(text: str) -> langcodes.Language | None:
    try:
        return langcodes.find(text)
    except LookupError:
        return None
