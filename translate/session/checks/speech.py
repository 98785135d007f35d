"""Tells speech by the way it opens, in any language's typography."""

import regex

from translate.markers import plain

# German opens with », Swedish with ”. A dash before a digit is a minus sign.
_OPENING = regex.compile(r"[\p{Pi}\p{Pf}\"'„‚「『｢〝＂﹁﹃]|[\p{Pd}−]+ ?(?![\d\p{Pd} ]|$)")


def is_speech(text: str) -> bool:
    """Whether it opens with a quotation mark, or with a dash as in `- Thank you.` and `– Merci.`"""
    return _OPENING.match(plain(text).lstrip()) is not None
