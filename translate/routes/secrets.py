"""Keys: checked on the way in, and hidden in everything that comes back, since endpoints echo them."""

import base64
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from translate.errors import InputError, SeamlineError
from translate.routes.model import Fault, ListingRoute, Message, Profile, Reply
from translate.routes.options import RouteOptions

HIDDEN = "(hidden)"
_MESSAGE_LIMIT = 500
_SHORTEST_SECRET = 4
_SECRET_NAME = re.compile(r"auth|key|token|secret|passw|cookie|sig|credential|code", re.IGNORECASE)
# Local servers take any key, so users type `anything` or `1234`, which a book may also say.
_PLACEHOLDER = re.compile(r".{,7}|[A-Za-z][a-z]{,11}")
_SURROGATE = re.compile("[\ud800-\udfff]")


def header_value(value: str, what: str) -> str:
    """Trim a value that is to travel in a header, and refuse one that cannot, without showing it."""
    value = value.strip()
    for position, character in enumerate(value, 1):
        if not " " <= character <= "~":
            raise InputError(
                f"{what} has a full-width, invisible or other non-ASCII character at position {position}. "
                "Copy it again."
            )
    return value


def secrets_of(options: RouteOptions, url: str = "") -> Iterator[str]:
    """Credentials in addresses, headers and extra fields."""
    named = list(options.extra_headers.items())
    for address in map(urlsplit, (url, options.proxy or "")):
        named += parse_qsl(address.query)
        if address.username or address.password:
            user, password = unquote(address.username or ""), unquote(address.password or "")
            yield password or user
            yield base64.b64encode(f"{user}:{password}".encode()).decode()
    named += [(name, value) for name, value in options.extra_body.items() if isinstance(value, str)]
    for name, value in named:
        if _SECRET_NAME.search(name):
            yield re.sub(r"^(Bearer|Basic|Token) +", "", str(value).strip())


class Redacted:
    """A route whose replies and errors hold no secret and no lone surrogate, with errors of one line."""

    def __init__(self, route: ListingRoute, secrets: Iterable[str]) -> None:
        self._route = route
        secrets = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]
        self._in_errors = _spellings(secrets)
        self._in_replies = _spellings(secret for secret in secrets if not _PLACEHOLDER.fullmatch(secret))

    @property
    def name(self) -> str:
        with self._clean_errors():
            return _hide(self._route.name, self._in_replies)

    def complete(self, messages: Sequence[Message], max_tokens: int) -> Reply:
        with self._clean_errors():
            reply = self._route.complete(messages, max_tokens)
        return replace(
            reply, text=_hide(reply.text, self._in_replies), thinking=_hide(reply.thinking, self._in_replies)
        )

    def profile(self) -> Profile:
        return self._route.profile()

    def models(self) -> list[str]:
        with self._clean_errors():
            return [_one_line(_hide(name, self._in_replies)) for name in self._route.models()]

    def close(self) -> None:
        self._route.close()

    @contextmanager
    def _clean_errors(self) -> Iterator[None]:
        try:
            yield
        except (Fault, SeamlineError) as error:
            error.args = (_one_line(_hide(str(error), self._in_errors)),)
            if isinstance(error, Fault):
                error.body = _hide(error.body, self._in_errors)
            raise error from None


def _spellings(secrets: Iterable[str]) -> list[str]:
    """Each secret as it stands in plain text, JSON and a URL, the longest first."""
    forms = set()
    for secret in secrets:
        escaped = json.dumps(secret)[1:-1]
        forms |= {secret, escaped, escaped.replace("/", r"\/"), quote(secret, safe="")}
    return sorted(forms, key=len, reverse=True)


def _hide(text: str, spellings: Sequence[str]) -> str:
    for spelling in spellings:
        text = text.replace(spelling, HIDDEN)
    return _SURROGATE.sub("\ufffd", text)


def _one_line(message: str) -> str:
    line = " ".join(message[: 10 * _MESSAGE_LIMIT].split())
    line = "".join(filter(str.isprintable, line))
    return line if len(line) <= _MESSAGE_LIMIT else line[:_MESSAGE_LIMIT] + "…"
