"""The target language's punctuation, set over a whole book when an edition is built."""

from translate.typography.book import typeset

__all__ = ["typeset"]
