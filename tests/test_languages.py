import pytest

from translate.languages import find_language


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
