"""Translate a whole EPUB with a chat model, and keep every name the same.

The names in `__all__` are the library. Every other module and name is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from translate.cost.meter import Spend
    from translate.cost.prices import Prices
    from translate.errors import AccessError, InputError, Paused, SeamlineError, StoreBusy
    from translate.pipeline.building import build_edition
    from translate.pipeline.options import Listener, Options, Output, Progress, Result
    from translate.pipeline.reporting import report_book
    from translate.pipeline.translating import translate_book, translate_series
    from translate.routes.model import Filtered, Message, Model, Overflow, PassingFault, Reply, Usage
    from translate.routes.options import RouteOptions

__all__ = [
    "AccessError",
    "Filtered",
    "InputError",
    "Listener",
    "Message",
    "Model",
    "Options",
    "Output",
    "Overflow",
    "PassingFault",
    "Paused",
    "Prices",
    "Progress",
    "Reply",
    "Result",
    "RouteOptions",
    "SeamlineError",
    "Spend",
    "StoreBusy",
    "Usage",
    "build_edition",
    "report_book",
    "translate_book",
    "translate_series",
]

# Lightest first. They are imported on first use, so that `translate --help` is instant.
_MODULES = (
    "errors",
    "routes.model",
    "routes.options",
    "pipeline.options",
    "pipeline.building",
    "pipeline.reporting",
    "pipeline.translating",
)


def __getattr__(name: str) -> object:
    for module in _MODULES if name in __all__ else ():
        if found := getattr(import_module(f"{__name__}.{module}"), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
