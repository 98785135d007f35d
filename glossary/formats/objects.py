"""Glossaries in JSON: a list of objects or of pairs, a flat object, or an object around such a list."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator

from glossary.errors import GlossaryError
from glossary.formats.entries import LABELS, Problem, RawEntry
from glossary.formats.tables import label

_OPENING = re.compile(r"\s*(?:\{\s*(?:[\"'}/]|\w+\s*:)|\[\s*[\[\]{\"/])")
_BETWEEN_VALUES = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)


def is_json(text: str) -> bool:
    """A line such as `[Boss] -> 首领` is not."""
    return _OPENING.match(text) is not None


def read_json(text: str) -> Iterator[RawEntry | Problem]:
    try:
        _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise GlossaryError(
            f"line {error.lineno} is not valid JSON ({error.msg}, column {error.colno})."
        ) from error
    except RecursionError as error:
        raise GlossaryError("its JSON is nested too deeply.") from error
    line_ends = [found.start() for found in re.finditer("\n", text)]
    for position, item in _items(text, len(text) - len(text.lstrip())):
        yield _raw_entry(bisect_left(line_ends, position) + 1, item)


def _items(text: str, start: int) -> Iterator[tuple[int, object]]:
    """Each entry with its position, which `json.loads` would lose, as it would a repeated key."""
    values = list(_values(text, start))
    if text[start] == "[":
        yield from values
        return
    members = list(zip(values[::2], values[1::2], strict=True))
    lists = [at for _, (at, value) in members if isinstance(value, list) and dict in map(type, value)]
    if lists:  # The other members are the glossary's own name, date and the like.
        for at in lists:
            yield from _values(text, at)
        return
    for (at, source), (_, value) in members:
        yield at, {"source": source, **(value if isinstance(value, dict) else {"target": value})}


def _values(text: str, start: int) -> Iterator[tuple[int, object]]:
    """The values, and in an object the keys too, directly inside the bracket at `start`."""
    at = start + 1
    while (gap := _BETWEEN_VALUES.match(text, at)) and text[gap.end()] not in "]}":
        value, at = _DECODER.raw_decode(text, gap.end())
        yield gap.end(), value


def _raw_entry(line: int, item: object) -> RawEntry | Problem:
    shown = json.dumps(item, ensure_ascii=False)
    if isinstance(item, list):
        item = dict(zip(("source", "target", "note"), item, strict=False))
    fields: dict[str, object] = {}
    for key, value in item.items() if isinstance(item, dict) else ():
        if field := LABELS.get(label(key)):
            fields.setdefault(field, "" if value is None else value)
    if not fields.keys() >= {"source", "target"}:
        return Problem(line, shown, 'expected an object with "src" and "dst"')
    texts = {field: value for field, value in fields.items() if isinstance(value, str)}
    if wrong := sorted(fields.keys() - texts.keys()):
        return Problem(line, shown, f"the {wrong[0]} is not text")
    return RawEntry(line, shown, **texts)
