"""What Seamline says to a model. Only `handoff` may hold the word in brackets, since that asks for one."""

import tomllib
from functools import cache
from importlib.resources import files
from string import Template


@cache
def _template(name: str) -> Template:
    return Template(files(__package__).joinpath(f"{name}.txt").read_text(encoding="utf-8").strip())


def prompt(name: str, /, **fields: object) -> str:
    return _template(name).substitute(fields)


def correction(flaw: str, /, **fields: object) -> str:
    """What to say of a line that had the flaw of this name. Nothing, if it is not asked for again."""
    return Template(_corrections().get(flaw, "")).substitute(fields)


@cache
def _corrections() -> dict[str, str]:
    return tomllib.loads(files(__package__).joinpath("corrections.toml").read_text(encoding="utf-8"))
