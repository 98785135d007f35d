"""Tells a model's apology from a translation."""

import re

_UNABLE = re.compile(
    r"sorry|apolog|can[’']?t\b|cannot|can not|unable|not able|won[’']t|decline"
    r"|抱歉|对不起|對不起|无法|無法|不能|申し訳|すみません|できません|できかね|죄송|수 없"
    r"|désolé|ne (?:peux|puis) pas|lo siento|no puedo|desculp|não posso|mi dispiace|non posso"
    r"|leider|tut mir leid|kann .{0,40}nicht|извини|не могу|к сожалению|عذر|لا يمكن|لا أستطيع",
    re.IGNORECASE,
)
# Narrow on purpose: a narrator who "could not grant her request" is refusing nobody here.
_THE_TASK = re.compile(
    r"translat|\bAI\b|language model|guidelines|(?:content|usage|safety) polic"
    r"|(?:help|assist)(?: you)? with (?:that|this)"
    r"|th(?:is|at) (?:request|content|passage|text)|翻译|翻譯|人工智能|语言模型"
    r"|(?:该|該|此|这[个段类些]?|這[個段類些]?|此类|此類)(?:请求|請求|内容|內容|文本|文字)|翻訳|リクエスト|번역"
    r"|tradu[iczr]|cette demande|ce contenu|esta solicitud|este conte|übersetz|diese anfrage|перев[ео]|ترجم",
    re.IGNORECASE,
)
_SPEAKS_ENGLISH = re.compile(
    r"\bI(?:[’']m| am)? (?:sorry|apologi[sz]e|can[’']?t|cannot|unable|not able|won[’']t|must)\b"
)
_NEGATION = re.compile(
    r"\b(?:no|not|never|ne|pas|non|não|nicht|kein\w*|nie|не|нет|нельзя|لا)\b|n[’']t\b|[不没沒无無]|ない|ません|않|없",
    re.IGNORECASE,
)
_LONGEST = 600


def is_refusal(source: str, target: str, *, into_english: bool) -> bool:
    """Whether the target says that it cannot do the task, where the source says no such thing.

    A character who says "I can't translate that" raises a false alarm only in a language not listed here.
    """
    if len(target) > _LONGEST or not _UNABLE.search(target):
        return False
    if not into_english and (english := _SPEAKS_ENGLISH.search(target)) and english[0] not in source:
        return True
    return bool(_THE_TASK.search(target)) and not (_THE_TASK.search(source) and _is_negative(source))


def sounds_unable(source: str, target: str) -> bool:
    """A stricter test, for a reply that came with no number to vouch for it."""
    return bool(_UNABLE.search(target)) and not _is_negative(source)


def _is_negative(text: str) -> bool:
    return bool(_UNABLE.search(text) or _NEGATION.search(text))
