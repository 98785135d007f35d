from translate.cli.flags import Book, OutputFlags, StoredLanguage
from translate.cli.terminal import say, warnings_listener


def build(book: Book, *, language: StoredLanguage = None, output: OutputFlags) -> None:
    """Write either edition from the store."""
    from translate.pipeline.building import build_edition

    say(f"Wrote {build_edition(book, language, output=output.output(), listener=warnings_listener())}")
