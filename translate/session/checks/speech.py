"""Tells speech by the way it opens, in any language's typography."""

import regex

from translate.markers import plain

# German opens with », Swedish with ”. A dash before a digit is a minus sign.
_OPENING = regex.compile(r"[\p{Pi}\p{Pf}\"'„‚「『｢〝＂﹁﹃]|[\p{Pd}−]+ ?(?![\d\p{Pd} ]|$)")
_ANY_MARK = regex.compile(r"[“”«»‹›‘\"„‚「『｢〝＂﹁﹃]|(?<!\w)['’]|[:：] ?\p{Pd}")


def is_speech(text: str) -> bool:
    """Whether it opens with a quotation mark, or with a dash as in `- Thank you.` and `– Merci.`"""
    return _OPENING.match(plain(text).lstrip()) is not None


def has_marks_of_speech(text: str) -> bool:
    """Anywhere in it, since a translation may put the speaker first."""
    return is_speech(text) or _ANY_MARK.search(text) is not None
