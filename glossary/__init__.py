"""Name tables, glossary files and the consistency checker. Works on aligned rows of plain text."""

from glossary.checker import check
from glossary.errors import GlossaryError
from glossary.findings import Report
from glossary.formats import read_glossary, write_glossary
from glossary.rows import Row
from glossary.table import Entry, NameTable

__all__ = ["Entry", "GlossaryError", "NameTable", "Report", "Row", "check", "read_glossary", "write_glossary"]
