"""A paragraph's sentences, as the model is to read them."""

import re
from typing import NamedTuple

from glossary.text.sentences import split_sentences
from translate.markers import plain

# The splitter keeps a quotation or a bracket whole, which would hide a sentence lost from a long speech.
_ENCLOSING = re.compile(r"""["“”„‟«»‹›「」『』()（）\[\]]|(?<!\w)['‘’‚]|['‘’](?!\w)""")
# Soft hyphens, which some books put in every word, and the like.
_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufeff]")
_WORD = re.compile(r"\w")
# The model knows few words in capitals. More of them than an abbreviation has are read in small letters.
_LONGEST_ABBREVIATION = 4


class Sentence(NamedTuple):
    written: str
    """As the text has it."""
    times: int


def sentences_of(coded: str, language: str) -> dict[str, Sentence]:
    """Each different sentence, by the words that the model is to read."""
    text = _UNSEEN.sub("", plain(coded))
    sentences: dict[str, Sentence] = {}
    start = 0
    for bare in split_sentences(_ENCLOSING.sub(" ", text), language):
        if _WORD.search(bare):
            words = _calmed(" ".join(bare.split()))
            written = text[start + len(bare) - len(bare.lstrip()) : start + len(bare.rstrip())]
            written, times = sentences.get(words, (written, 0))
            sentences[words] = Sentence(written, times + 1)
        start += len(bare)
    return sentences


def _calmed(sentence: str) -> str:
    capitals, small = sum(map(str.isupper, sentence)), sum(map(str.islower, sentence))
    return sentence.capitalize() if capitals > max(small, _LONGEST_ABBREVIATION) else sentence
