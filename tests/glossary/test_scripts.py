from hypothesis import given, settings
from hypothesis import strategies as st

from glossary.text.scripts import WORD, distinct_words


def test_distinct_words_of_each_script():
    assert distinct_words("“Don’t,” said Ahab—Ahab!") == {"Don’t", "said", "Ahab"}
    assert distinct_words("Zoë, Павел, 皇帝のミラ, Mira가") == {"Zoë", "Павел", "ミラ", "Mira", "가"}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"aZn1_ '’-—…\xa0\xadé\u200dЯ", "n’t", "n't"])).map("".join))
def test_the_quick_search_for_words_agrees_with_the_full_one(text):
    assert distinct_words(text) == set(WORD.findall(text))


def test_no_character_that_the_quick_search_passes_over_belongs_to_a_word():
    texts = (f"a{chr(code)}b" for code in range(0x10000))
    assert [text for text in texts if distinct_words(text) != set(WORD.findall(text))] == []
