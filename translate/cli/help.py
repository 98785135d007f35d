"""Help pages. Typer's own show Python's types, and cut a long flag short or break it in two."""

import inspect
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import typer
from typer.core import TyperCommand

_INDENT = 2
_HELP_COLUMN = 30
_PLACEHOLDERS = {int: "N", float: "N", Path: "PATH"}

Row = tuple[str, str, str]
"""A section's heading, a flag or a command, and what it does."""


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [_argument(each) for each in self.params if each.param_type_name == "argument"]
        usage = " ".join([ctx.command_path, *arguments, "[FLAGS]"])
        formatter.write(page(usage, self.help, parameter_rows(self, ctx), formatter.width))


def page(usage: str, about: str | None, rows: Iterable[Row], width: int) -> str:
    sections = defaultdict(list)
    for heading, term, text in rows:
        sections[heading].append(_definition(term, text, width))
    paragraphs = [_wrapped(each, width, _INDENT) for each in inspect.cleandoc(about or "").split("\n\n")]
    listed = ["\n".join([typer.style(f"{name}:", bold=True), *each]) for name, each in sections.items()]
    return "\n\n".join([f"Usage: {usage}", *paragraphs, *listed])


def parameter_rows(command: Any, ctx: Any) -> Iterator[Row]:
    for each in command.get_params(ctx):
        if each.param_type_name == "argument":
            yield "Arguments", _argument(each).strip("[]"), each.help or ""
        elif not each.hidden:
            yield each.rich_help_panel or "Flags", _flag(each), " ".join(filter(None, _notes(each)))


def _argument(parameter: Any) -> str:
    name = parameter.name.upper() + "..." * (parameter.nargs != 1)
    return name if parameter.required else f"[{name}]"


def _flag(option: Any) -> str:
    names = ", ".join([*option.opts, *option.secondary_opts])
    if option.is_flag:
        return names
    kind = option.type_descriptor.annotation
    if get_origin(kind) is list:
        (kind,) = get_args(kind)
    value = "|".join(get_args(kind)) if get_origin(kind) is Literal else _PLACEHOLDERS.get(kind, "TEXT")
    return f"{names} {option.metavar or value}"


def _notes(option: Any) -> Iterator[str]:
    yield option.help
    if option.required:
        yield "Required."
    elif option.default and not option.is_flag:
        yield f"Default: {option.default}."
    if option.envvar:
        yield f"Or set {option.envvar}."


def _definition(term: str, text: str, width: int) -> str:
    term, body = " " * _INDENT + term, _wrapped(text, width, _HELP_COLUMN)
    return f"{term}\n{body}" if len(term) + _INDENT > _HELP_COLUMN else term + body[len(term) :]


def _wrapped(text: str, width: int, indent: int) -> str:
    lines = textwrap.wrap(
        " ".join(text.split()), width - indent, break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(" " * indent + line for line in lines)
