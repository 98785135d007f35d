"""Where a text's sentences end."""

import sentencex


def split_sentences(text: str, language: str = "en") -> list[str]:
    """The sentences with the space that follows each, so that joined they are the text again."""
    return list(sentencex.segment(language.partition("-")[0].lower(), text))
