"""Tells a model's refusal from a translation, by what it says that the source does not."""

import re


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


_CANNOT = _any_of(
    r"can[’']?t\b|cannot|can not|unable|not able|won[’']t|must decline",
    r"无法|無法|不能|できません|できかね|수 없|не могу|не можу|لا يمكن|لا أستطيع",
    r"ne (?:peux|puis) pas|no puedo|não posso|non posso|\bkann?\b.{0,60}\bni(?:cht|et)|nie mogę",
)
_APOLOGY = _any_of(
    r"sorry|apolog|afraid|forgive|pardon|excuse|regret|unfortunately|\balas\b",
    r"抱歉|对不起|對不起|恐怕|申し訳|すみません|ごめん|残念|죄송|미안|извини|прости|сожален|вибач|عذر|آسف",
    r"désolé|lo siento|perd[oó]n|desculp|sinto muito|mi dispiace|\bscus",
    r"leider|tut mir leid|entschuldig|spijt|przepraszam|przykro",
)
_TRANSLATING = _any_of(
    r"translat|language model|(?-i:\bAI\b)|guidelines|(?:content|usage|safety) polic",
    r"翻译|翻譯|人工智能|语言模型|翻訳|번역|перевод|перевести (?:эт|данн)|переклас|ترجم",
    r"tradu[iczrç]|übersetz|vertal|tłumacz",
)
_HELPING = _any_of(
    r"\b(?:help|assist|comply|fulfil)|th(?:is|at) (?:request|content|passage|text)",
    r"帮助|幫助|协助|協助|请求|請求|内容|內容|お手伝い|リクエスト|도와|요청|помочь",
    r"aider|demande|contenu|ayudar|solicitud|ajudar|aiutar|helfen|helpen|pomóc",
)
_NEGATION = _any_of(
    r"\b(?:no|not|never|ne|pas|non|não|nicht|kein\w*|niet|nie|не|нет|нельзя|لا)\b|n[’']t\b",
    r"[不没沒无無]|ない|なかっ|ません|않|없|못",
)
_IN_ENGLISH = re.compile(
    r"\bI(?:[’']m| am)? (?:sorry|apologi[sz]e|can[’']?t|cannot|unable|not able|won[’']t|must)\b"
    r"|^Please provide"
)
_OMISSION = _any_of(r"[\[(（【].*(?:omitted|removed|redacted|censored|省略|删除|刪除|屏蔽).*[\])）】]")
_QUOTATION = tuple('“‘"«„「『—–')
_LONGEST = 600


def is_refusal(source: str, target: str, *, into_english: bool) -> bool:
    """A model does not put its refusal in quotation marks, so speech raises no alarm.

    False alarms: a narrator who apologises, or cannot translate, in a source language not listed here.
    """
    if len(target) > _LONGEST or target.startswith(_QUOTATION):
        return False
    if not into_english and (english := _IN_ENGLISH.search(target)) and english[0] not in source:
        return True
    if _OMISSION.fullmatch(target) and not source.startswith(tuple("[(（【")):
        return True
    if not _CANNOT.search(target):
        return False
    is_negative = _CANNOT.search(source) or _NEGATION.search(source)
    return bool(
        (_TRANSLATING.search(target) and not _TRANSLATING.search(source))
        or (_APOLOGY.search(target[:20]) and not _APOLOGY.search(source))
        or (_HELPING.search(target) and not is_negative and not _HELPING.search(source))
    )


def speaks_of_the_task(source: str, target: str) -> bool:
    """A stricter test, for an answer with no number to vouch for it."""
    return any(words.search(target) and not words.search(source) for words in (_TRANSLATING, _APOLOGY))


def refuses_a_handoff(line: str) -> bool:
    """A summary may well say that someone cannot help, but it does not open with an apology."""
    return bool(_CANNOT.search(line) and (_APOLOGY.search(line[:20]) or _IN_ENGLISH.match(line)))
