import translate
from translate.cli.flags import Book, OutputFlags, StoredLanguage
from translate.cli.terminal import say, warnings_listener


def build(book: Book, *, language: StoredLanguage = None, output: OutputFlags) -> None:
    """Write either edition from the store."""
    path = translate.build_edition(book, language, output=output.output(), listener=warnings_listener())
    say(f"Wrote {path}")
