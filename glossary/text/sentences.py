"""Where a text's sentences end."""

import sentencex

_HUGE, _REACH = 10_000, 1000


def split_sentences(text: str, language: str = "en") -> list[str]:
    """The sentences with the space that follows each, so that joined they are the text again."""
    return list(sentencex.segment(language.partition("-")[0].lower() or "en", text))


def part_around(text: str, offset: int) -> tuple[str, int]:
    """More than the sentence at this offset, and where that begins. A paragraph may be huge."""
    if len(text) < _HUGE:
        return text, 0
    start = max(0, offset - _REACH)
    return text[start : offset + _REACH], start


def sentence_at(text: str, offset: int, language: str = "en") -> str:
    text, end = part_around(text, offset)
    for sentence in split_sentences(text, language):
        end += len(sentence)
        if end > offset:
            return sentence.strip()
    return text.strip()
