import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from translate.cli.flags import RouteFlags
from translate.cli.terminal import say, warn

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def serve(
    *,
    shelf: Annotated[
        Path, typer.Option("--shelf", help="The folder of books and their translations.")
    ] = Path("~/Seamline"),
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="0 for any that is free.")] = 7326,
    host: Annotated[str, typer.Option("--host", help="0.0.0.0 lets other devices in.")] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    route: RouteFlags,
) -> int:
    """Open the web app. A model that is named here is the one that it offers first."""
    from translate.web import server

    def announce(address: str) -> None:
        say(f"Seamline is at {address}")
        say(f"Its shelf is {shelf.expanduser()}. Keep this window open; Ctrl-C stops it.")
        if host not in _LOOPBACK:
            warn(
                "Warning: the connection is not encrypted, and whoever has the address can spend your money."
            )
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    try:
        server.serve(shelf, route.route(), host, port, announce)
    except KeyboardInterrupt:
        say("Stopped. Nothing that was translated is lost.")
    return 0
