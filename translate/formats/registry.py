"""The formats that are read.

A format is a module with `read(path, selection, stored_keys) -> Document`, an entry in `FORMATS`, and a
sample in `tests/formats/samples.py`, which puts it under the contract suite.
"""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from translate.formats.document import Document
from translate.formats.selection import Selection

# By suffix. A module is imported on first use, so that no book waits for another format's library.
FORMATS = {
    ".epub": "epub.reading",
}

_EVERYTHING = Selection()


def read(path: Path, selection: Selection = _EVERYTHING, *, stored_keys: Iterable[str] = ()) -> Document:
    """The book at `path`, as units.

    `stored_keys` are the units that already have a translation. Where an earlier release cut their text
    in another way, it is cut that way again, so that the translation stands.
    """
    module = import_module(f"{__package__}.{FORMATS.get(path.suffix.lower(), FORMATS['.epub'])}")
    document: Document = module.read(path, selection, frozenset(stored_keys))
    return document
