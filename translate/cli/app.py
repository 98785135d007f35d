"""The commands, and the rule that a line which names none translates."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from glossary import GlossaryError
from translate import InputError, SeamlineError
from translate.cli.build import build
from translate.cli.config import Configured
from translate.cli.export import export
from translate.cli.fix import fix
from translate.cli.flag_groups import with_flags
from translate.cli.forecast import forecast
from translate.cli.help import Command, page, parameter_rows
from translate.cli.import_ import import_
from translate.cli.inspect import inspect
from translate.cli.listed import listed
from translate.cli.names import names
from translate.cli.redo import redo
from translate.cli.report import report
from translate.cli.run import run
from translate.cli.serve import serve
from translate.cli.show import show
from translate.cli.status import status
from translate.cli.study import study
from translate.cli.terminal import complain

_OWN_FLAGS = ("--help", "-h", "--version", "--install-completion", "--show-completion")


class Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in self.commands and args[0] not in _OWN_FLAGS:
            args.insert(0, "run")
        return super().parse_args(ctx, args or ([] if ctx.resilient_parsing else ["--help"]))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """With the flags of `run`, since a line that names no command is one."""
        commands: dict[str, Any] = dict(self.commands)
        rows = [(each.rich_help_panel, name, each.help) for name, each in commands.items()]
        rows += dict.fromkeys([*parameter_rows(commands["run"], ctx), *parameter_rows(self, ctx)])
        formatter.write(page("translate [COMMAND] BOOK [FLAGS]", self.help, rows, formatter.width))

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        flags = self.commands["run"].shell_complete(ctx, incomplete) if incomplete.startswith("-") else []
        return [*super().shell_complete(ctx, incomplete), *flags]


app = typer.Typer(
    cls=Commands, pretty_exceptions_enable=False, context_settings={"help_option_names": ["--help", "-h"]}
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"seamline {version('seamline')}")
        raise typer.Exit


@app.callback()
def _seamline(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Translate a whole book with a chat model, and keep every name the same.

    translate book.epub --language zh-hans
    """


def _add(commands: list[Callable[..., object]], panel: str, cls: type[TyperCommand]) -> None:
    for command in commands:
        app.command(command.__name__.rstrip("_"), cls=cls, rich_help_panel=panel)(with_flags(command))


_add([run, serve, names, fix, redo, forecast, study], "Commands that name a model", Configured)
_add(
    [inspect, status, listed, build, report, show, export, import_],
    "Commands that need none",
    Command,
)


def run_command(arguments: Sequence[str] | None) -> int:
    try:
        return app(arguments, prog_name="translate", standalone_mode=False) or 0
    except typer.TyperException as error:
        complain(error.format_message())
        return error.exit_code
    except SeamlineError as error:
        complain(str(error))
        return error.exit_code
    except GlossaryError as error:
        complain(str(error))
        return InputError.exit_code
