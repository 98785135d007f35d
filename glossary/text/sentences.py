"""Where a text's sentences end."""

import sentencex


def split_sentences(text: str, language: str = "en") -> list[str]:
    """The sentences with the space that follows each, so that joined they are the text again."""
    return list(sentencex.segment(language.partition("-")[0].lower() or "en", text))


def sentence_at(text: str, offset: int, language: str = "en") -> str:
    end = 0
    for sentence in split_sentences(text, language):
        end += len(sentence)
        if end > offset:
            return sentence.strip()
    return text.strip()
