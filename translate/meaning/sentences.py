"""A paragraph's sentences, as the model is to read them."""

import re

from glossary.text.sentences import split_sentences
from translate.markers import plain

# The splitter keeps a quotation or a bracket whole, which would hide a sentence lost from a long speech.
_ENCLOSING = re.compile(r"""["“”„‟«»‹›「」『』()（）\[\]]|(?<!\w)['‘’‚]|['‘’](?!\w)""")
# Soft hyphens, which some books put in every word, and the like.
_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufeff]")
_WORD = re.compile(r"\w")
# The model knows few words in capitals. More of them than an abbreviation has are read in small letters.
_LONGEST_ABBREVIATION = 4


def sentences_of(coded: str, language: str) -> dict[str, str]:
    """Each different sentence as the model reads it, and as the text has it."""
    text = _UNSEEN.sub("", plain(coded))
    sentences: dict[str, str] = {}
    start = 0
    for bare in split_sentences(_ENCLOSING.sub(" ", text), language):
        if _WORD.search(bare):
            first = start + len(bare) - len(bare.lstrip())
            sentences.setdefault(_calmed(" ".join(bare.split())), text[first : start + len(bare.rstrip())])
        start += len(bare)
    return sentences


def _calmed(sentence: str) -> str:
    capitals, small = sum(map(str.isupper, sentence)), sum(map(str.islower, sentence))
    return sentence.capitalize() if capitals > max(small, _LONGEST_ABBREVIATION) else sentence
