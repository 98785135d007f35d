"""Sorting what went wrong into wait, shrink, isolate and stop."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from translate.errors import AccessError
from translate.routes.model import Fault, Filtered, Overflow, PassingFault, RateLimited
from translate.routes.response import Response, count_at, dig, text_at


def _any_of(*wordings: str) -> re.Pattern[str]:
    return re.compile("|".join(wordings), re.IGNORECASE)


# Not "exceeded your current quota", which Gemini also says of a limit by the minute.
_NO_CREDIT = _any_of(
    r"insufficient[_ ](quota|balance|credits|funds)",
    r"credit[_ ]balance",
    r"(spend|usage)_limit_(exceeded|reached)",
    r"reached your specified .{,20}usage limits",
    r"billing_(hard_limit|not_active|error)",
    r"arrearage|余额不足",
)
# Words that show a limit to be one of pace, whatever its status and code say.
_TOO_FAST = _any_of(
    r"(tokens?|requests?)[_ ]?(per|a|/)[_ ]?(min|sec)|per[_ -](minute|second)|\b[rt]p[ms]\b",
    r"rate[_ ]?limit(ed|[_ ]?(exceeded|reached))|too many requests",
    r"in[_ -]flight[_ ](budget|requests)|concurren(cy|t requests)|throttl(ed|ing)",
    # Qwen gives its limit on tokens a minute the code, and at times the words, of OpenAI's empty account.
    r"allocated quota exceeded|#token-limit",
)
_ALLOWANCE_SPENT = _any_of(
    r"(free|week|month)(ly)? allocated quota",
    r"(plan|free tier)[\w -]{,40} exhausted",
    r"(spend|usage)_limit_(exceeded|reached)",
)
_OVERFLOW = _any_of(
    r"context[_ ](length|window|size)[_ ]exceeded",
    r"exceed_context_size",
    r"maximum (context|prompt|model) length",
    r"(exceeds?|greater than|longer than) (the )?(available |model's )?context (window|size|length|limit)",
    r"(prompt|input) is too long",
    r"input token count.{,40}exceeds the maximum",
    r"range of input length",
    r"reduce the length of the messages",
    r"request[_ ]too[_ ]large",
)
_WINDOW = _any_of(
    r"(?:context|prompt|model) (?:length|window|size)(?: is| of)?(?: only)? \(?(\d[\d,]*)",
    r"> (\d+) maximum",
    r"context limit: \d+ \+ \d+ > (\d+)",
    r"tokens allowed \((\d+)\)",
    r"input length should be \[\d+, ?(\d+)\]",
    r"tokens per min.{,20}limit (\d+)",
)
_MODERATION = _any_of(
    r"content[_ ](filter|policy|management policy|exists risk)",
    r"data_?inspection_?failed",
    r"inappropriate content",
    r"moderation",
    r"flagged",
    r"prohibited_content",
    r"invalid_prompt",
)
_WRONG_KEY = _any_of(r"invalid[_ ]api[_ ]key", r"(incorrect|valid) api key", r"api key not valid")
_NO_MODEL = _any_of(r"model_not_found", r"model not exist", r"not a valid model")
_DURATION = re.compile(r"(\d+(?:\.\d+)?) ?(ms|s|m|h)")
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_WAIT_IN_TEXT = re.compile(r"(?:try again in|retry in|retry after|retryDelay\W+) ?([\d.hms]+(?: s)?)", re.I)
_GATEWAY_TIMEOUTS = (504, 524)
# An error page can be any size, and its verdict is at the top.
_READ = 20_000
_LINK = re.compile(r"https?://[^\s\"']+")
_PASSING_STATUSES = (408, 409, 425, 498, 499)


class BadRequest(AccessError):
    """A refusal of no known kind. Only this may be the fault of a field that Seamline added."""


def classify(
    response: Response, host: str, key_advice: str, *, quota_is_pace: bool = False
) -> Fault | AccessError:
    """The error for a response that holds no reply. `quota_is_pace` is the preset's."""
    error = _error_of(response)
    status = _true_status(response, error)
    said = f"{host} answered {response.status}: {reason(response)}"
    # The words of a proxy's page, or of a half-written translation, say nothing about the request.
    text = str((response.data or response.text) if _is_plain_error(response) else error or "")[:_READ]
    words, wait = without_links(text), _retry_after(response.headers, text)
    facts: dict[str, Any] = {"status": response.status, "body": response.text, "billed": _is_billed(response)}
    is_too_fast = not _ALLOWANCE_SPENT.search(words) and bool(
        _TOO_FAST.search(text) or (status == 429 and quota_is_pace) or (status == 402 and wait is not None)
    )
    if not is_too_fast and (status == 402 or _NO_CREDIT.search(words) or _ALLOWANCE_SPENT.search(words)):
        return AccessError(f"The account is out of credit: add some, or use another provider. {said}")
    if status == 401 or _WRONG_KEY.search(words):
        return AccessError(f"The key was refused: {key_advice}. {said}")
    if status == 413 or _OVERFLOW.search(words):
        return Overflow(said, window=count_at(error, "n_ctx") or window_named(words), **facts)
    if status < 500 and status not in (404, 429) and _MODERATION.search(words):
        return Filtered(said, **facts)
    if status == 404 or _NO_MODEL.search(words):
        return AccessError(f"No such model or address: check `model`, and `api_base` with its /v1. {said}")
    if status == 429 or is_too_fast:
        return RateLimited(said, retry_after=wait, **facts)
    if status < 300 or status >= 500 or status in _PASSING_STATUSES:
        return PassingFault(said, retry_after=wait, **facts)
    return BadRequest(f"The request was refused. {said}")


def without_links(text: str) -> str:
    """A link's words are not the error's: OpenAI's refusal of a prompt links to its guide on "reasoning"."""
    return _LINK.sub("", text)


def may_have_run(status: int) -> bool:
    """Whether the model may have begun its work. A gateway that gives up waiting does not stop it."""
    return status == 200 or status in _GATEWAY_TIMEOUTS


def reason(response: Response) -> str:
    """The server's own words, without the backticks that would make one of them pass for a setting."""
    return _words_of(response).replace("`", "'")


def _words_of(response: Response) -> str:
    if error := _error_of(response):
        return text_at(error, "message") or str(error)
    if _is_plain_error(response):
        return response.text.strip() or "no reason given"
    return "a web page, not a reply" if response.text.lstrip().startswith("<") else "no reply in the body"


def window_named(text: str) -> int | None:
    match = _WINDOW.search(text)
    if not match:
        return None
    return int(match[match.lastindex or 0].replace(",", "")) or None


def _error_of(response: Response) -> object:
    # Gemini wraps its error in a list, and OpenRouter may put one inside a choice.
    places = (("error",), (0, "error"), ("choices", 0, "error"), ("detail",), ("message",))
    return next(filter(None, (dig(response.data, *place) for place in places)), None)


def _is_billed(response: Response) -> bool:
    """A 200 is paid for if a reply had begun in it: one that broke off, or JSON that stops halfway."""
    if response.status != 200:
        return may_have_run(response.status)
    if response.data is None:
        return response.text.lstrip().startswith(("{", "data:"))
    return bool(dig(response.data, "choices") or dig(response.data, "usage"))


def _is_plain_error(response: Response) -> bool:
    return response.status >= 300 and not response.text.lstrip().startswith("<")


def _true_status(response: Response, error: object) -> int:
    """OpenRouter sends 200 once it has begun, and the real status as the error's code."""
    code = count_at(error, "code")
    return code if response.status == 200 and code in (401, 402, 403, 404, 429) else response.status


def _retry_after(headers: Mapping[str, str], text: str) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d{1,9}(\.\d+)?", value := headers.get(name, "")):
            return float(value) * unit
    if date := parsedate_tz(headers.get("retry-after", "")):
        with suppress(ValueError, OverflowError):
            return max(0.0, mktime_tz(date) - time.time())
    if match := _WAIT_IN_TEXT.search(text):
        return _duration(match[1])
    for kind in ("tokens", "requests"):
        if headers.get(f"x-ratelimit-remaining-{kind}") == "0":
            return _duration(headers.get(f"x-ratelimit-reset-{kind}", ""))
    return None


def _duration(text: str) -> float | None:
    """Seconds in a span such as `6m0s`."""
    return sum(float(number) * _SECONDS[unit] for number, unit in _DURATION.findall(text)) or None
