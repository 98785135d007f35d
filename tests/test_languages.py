import langcodes
import pytest

from translate.languages import COMMON_NAMES, find_language


@pytest.mark.parametrize(
    ("text", "tag", "name"),
    [
        ("zh-hans", "zh-Hans", "Chinese (Simplified)"),
        ("Traditional Chinese", "zh-Hant", "Chinese (Traditional)"),
        ("zh_TW", "zh-TW", "Chinese (Traditional, Taiwan)"),
        (" french ", "fr", "French"),
        ("日本語", "ja", "Japanese"),
        ("Brazilian Portuguese", "pt-BR", "Portuguese (Brazil)"),
    ],
)
def test_a_language_is_found_by_tag_or_name(text, tag, name):
    language = find_language(text)
    assert (language.tag, language.name) == (tag, name)


def test_the_common_names_are_those_of_the_full_table():
    assert {tag: langcodes.Language.get(tag).display_name("en") for tag in COMMON_NAMES} == COMMON_NAMES
