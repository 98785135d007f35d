"""The store is the truth and the EPUB is a view of it: one SQLite file beside the book, for each language."""

from translate.store.files import find_store, locked, require_store, store_path, stores_of
from translate.store.requests import Request
from translate.store.store import Store
from translate.store.units import StoredUnit

__all__ = [
    "Request",
    "Store",
    "StoredUnit",
    "find_store",
    "locked",
    "require_store",
    "store_path",
    "stores_of",
]
