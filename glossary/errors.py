"""The error that a user can act on."""


class GlossaryError(ValueError):
    """A file cannot be read or written. The message is one line, and names the file and the cause."""
