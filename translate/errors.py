"""The errors that a user can act on. Each owns its exit code, and its message is one line."""


class SeamlineError(Exception):
    """The base of every error that Seamline raises on purpose."""

    exit_code = 1


class InputError(SeamlineError):
    """A path, flag, number or file is wrong."""

    exit_code = 2


class BookError(InputError):
    """The book cannot be read or built."""


class AccessError(SeamlineError):
    """The route will not serve until the user acts: a wrong key, no credit, an unknown model."""

    exit_code = 4


class Paused(SeamlineError):
    """The run stopped early and lost nothing. The same command resumes it."""

    exit_code = 5


class StoreBusy(SeamlineError):
    """Another run is writing to the store."""

    exit_code = 6
