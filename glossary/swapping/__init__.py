"""Changing a name in a translated line without a model, wherever that cannot harm the line."""

from glossary.swapping.holding import Held, NameFault, Swapped, hold
from glossary.swapping.renaming import swap

__all__ = ["Held", "NameFault", "Swapped", "hold", "swap"]
