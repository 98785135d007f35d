"""The truth, of which an edition is a view: one SQLite file beside the book, for each language."""

from translate.store.paths import find_store, lease, require_store, store_path, stores_of
from translate.store.requests import StoredRequest
from translate.store.store import Store
from translate.store.units import StoredUnit

__all__ = [
    "Store",
    "StoredRequest",
    "StoredUnit",
    "find_store",
    "lease",
    "require_store",
    "store_path",
    "stores_of",
]
