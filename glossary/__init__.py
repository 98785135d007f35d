"""Name tables, glossary files and the consistency checker. Works on aligned rows of plain text."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glossary.checker import check
    from glossary.errors import GlossaryError
    from glossary.findings import Report
    from glossary.formats import read_glossary, write_glossary
    from glossary.rows import Row
    from glossary.table import Entry, NameTable

__all__ = ["Entry", "GlossaryError", "NameTable", "Report", "Row", "check", "read_glossary", "write_glossary"]

# Imported on first use: the checker's patterns take a tenth of a second to compile.
_HOMES = {
    "Entry": "table",
    "GlossaryError": "errors",
    "NameTable": "table",
    "Report": "findings",
    "Row": "rows",
    "check": "checker",
    "read_glossary": "formats",
    "write_glossary": "formats",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'glossary' has no attribute {name!r}")
    return getattr(import_module(f"glossary.{_HOMES[name]}"), name)
