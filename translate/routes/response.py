"""What an endpoint sent, and ways to read JSON that may have any shape."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class Response:
    status: int
    text: str
    headers: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def data(self) -> object:
        """The body as JSON, or None."""
        try:
            return json.loads(self.text, strict=False)
        except (ValueError, RecursionError):
            return None


def dig(data: object, *path: str | int) -> object:
    """The value at a path of keys and indexes, or None."""
    for step in path:
        if isinstance(data, dict):
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
        else:
            return None
    return data


def text_at(data: object, *path: str | int) -> str:
    value = dig(data, *path)
    return value if isinstance(value, str) else ""


def list_at(data: object, *path: str | int) -> list[object]:
    value = dig(data, *path)
    return value if isinstance(value, list) else []


def count_at(data: object, *path: str | int) -> int:
    """A number of tokens, or 0 for anything that cannot be one."""
    value = dig(data, *path)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return 0
    return int(value) if 0 < value < 1e9 else 0
