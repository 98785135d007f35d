"""The commands, and the rule that a line which names none translates."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from translate.cli import (
    build,
    export,
    fix,
    forecast,
    import_,
    inspect,
    names,
    redo,
    report,
    run,
    show,
    status,
    study,
)
from translate.cli.config import Configured
from translate.cli.flags import with_flags

_OWN_FLAGS = ("--help", "-h", "--version", "--install-completion", "--show-completion")


class Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in self.commands and args[0] not in _OWN_FLAGS:
            args.insert(0, "run")
        return super().parse_args(ctx, args or ([] if ctx.resilient_parsing else ["--help"]))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        super().format_help(ctx, formatter)
        default = self.commands["run"]
        default.format_help(default.make_context("translate", [], resilient_parsing=True), formatter)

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
    """Translate a whole EPUB with a chat model, and keep every name the same.

    translate book.epub --language zh-hans
    """


for _name, _command in {
    "run": run.run,
    "fix": fix.fix,
    "redo": redo.redo,
    "forecast": forecast.forecast,
    "study": study.study,
}.items():
    app.command(_name, cls=Configured, rich_help_panel="Commands that name a model")(with_flags(_command))

for _name, _command in {
    "inspect": inspect.inspect,
    "status": status.status,
    "build": build.build,
    "report": report.report,
    "names": names.names,
    "show": show.show,
    "export": export.export,
    "import": import_.import_,
}.items():
    app.command(_name, rich_help_panel="Commands that need none")(with_flags(_command))
