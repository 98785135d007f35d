"""What a release had, every later one has. `released.json` lists the flags, names and arguments."""

import inspect
import json
from importlib import import_module
from pathlib import Path

import pytest
import typer.main

from translate.cli.app import app

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("command", "flags"), RELEASED["flags"].items())
def test_no_released_flag_is_gone(command, flags):
    parameters = typer.main.get_command(app).commands[command].params
    assert set(flags) <= {flag for each in parameters for flag in [*each.opts, *each.secondary_opts]}


@pytest.mark.parametrize(("path", "arguments"), RELEASED["names"].items())
def test_no_released_name_or_argument_is_gone_or_has_moved(path, arguments):
    package, name = path.split(".")
    assert name in import_module(package).__all__
    found = getattr(import_module(package), name)
    parameters = inspect.signature(found).parameters if arguments else {}
    assert set(arguments) <= set(parameters)
    positional = [name for name, each in parameters.items() if each.kind is each.POSITIONAL_OR_KEYWORD]
    released = [name for name in arguments if name in positional]
    assert positional[: len(released)] == released
    assert all(each.default is not each.empty for name, each in parameters.items() if name not in arguments)
