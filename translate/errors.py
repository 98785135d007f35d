"""The errors that a user can act on. Each owns its exit code, and its message is one line.

A message names a setting by its field, in backticks: "`lanes` must be at least 1". Each front end puts its
own word there, such as a flag or the label of a box. Notices do the same.
"""

import re
from collections.abc import Mapping

_FIELD = re.compile(r"`([a-z_]+)`")


def worded(message: str, words: Mapping[str, str]) -> str:
    """The message in a front end's own words, which are given by field."""
    return _FIELD.sub(lambda field: words.get(field[1], field[0]), message)


class SeamlineError(Exception):
    """The base of every error that Seamline raises on purpose."""

    exit_code = 1

    @property
    def fields(self) -> list[str]:
        """The settings that the message names, for a form to point at."""
        return _FIELD.findall(str(self))


class InputError(SeamlineError):
    """A path, setting, number or file is wrong."""

    exit_code = 2


class BookError(InputError):
    """The book cannot be read or built."""


class EditConflict(InputError):
    """Someone else changed the translation first."""


class AccessError(SeamlineError):
    """The route will not serve until the user acts: a wrong key, no credit, an unknown model."""

    exit_code = 4


class Paused(SeamlineError):
    """The run stopped early and lost nothing. The same command resumes it."""

    exit_code = 5


class StoreBusy(SeamlineError):
    """Another run is translating into the store."""

    exit_code = 6
