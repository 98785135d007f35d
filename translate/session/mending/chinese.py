"""Puts Chinese into the book's own script, simplified or traditional."""

import regex

from glossary.text.chinese import converter
from translate.languages import Language
from translate.session.checks.language import is_in, only_in

_HAN = regex.compile(r"\p{Han}+")


def in_own_script(text: str, target: Language, keep: str = "") -> str:
    """Chinese in the target's script, simplified or traditional. The characters of `keep` stay.

    Only a character that the target's script lacks calls for it: 后 and 里 are right in both.
    """
    if target.script not in ("Hans", "Hant"):
        return text
    own, other = ("gb2312", "cp950") if target.script == "Hans" else ("cp950", "gb2312")
    if is_in(own, "".join(_HAN.findall(text))):
        return text
    converted = converter(_conversion(target)).convert(text)
    if len(converted) != len(text):
        return str(converted)
    is_mixed = any(only_in(own, other, each) for each in text)
    wrong = [
        each != new and not is_in(own, each) and each not in keep
        for each, new in zip(text, converted, strict=True)
    ]
    if not any(wrong):
        return text
    return "".join(
        new if is_wrong or not (is_mixed or each in keep) else each
        for each, new, is_wrong in zip(text, converted, wrong, strict=True)
    )


def _conversion(target: Language) -> str:
    if target.script == "Hans":
        return "tw2s"
    return "s2hk" if target.tag.endswith(("HK", "MO")) else "s2tw"
