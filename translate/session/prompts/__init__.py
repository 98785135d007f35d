"""What Seamline says to a model. Only `handoff` may hold the word in brackets, since that asks for one."""

from functools import cache
from importlib.resources import files
from string import Template


@cache
def _template(name: str) -> Template:
    return Template(files(__package__).joinpath(f"{name}.txt").read_text(encoding="utf-8").strip())


def prompt(name: str, /, **fields: object) -> str:
    return _template(name).substitute(fields)
