from typing import TYPE_CHECKING

from translate.cli.flags import Book, Glossary, Quiet, RouteFlags, RunFlags, StoredLanguage
from translate.cli.terminal import count, say

if TYPE_CHECKING:
    from translate.pipeline.revising import Revised


def fix(
    book: Book,
    *,
    language: StoredLanguage = None,
    glossary: Glossary = None,
    quiet: Quiet = False,
    route: RouteFlags,
    flags: RunFlags,
) -> int:
    """Translate again the units that break the name table or a changed glossary, and rebuild."""
    from translate.cli.progress import watching
    from translate.pipeline.revising import fix_book

    with watching(quiet=quiet) as listener:
        revised = fix_book(
            book, language, route.route(), flags.options(language, glossary=glossary), listener
        )
    return conclude_revision(revised)


def conclude_revision(revised: "Revised") -> int:
    from translate.cli.progress import conclude

    if revised.edited:
        say(f"Left alone, since a reviewer edited them: {', '.join(revised.edited)}")
    if revised.result is None:
        say("No unit needs translating again.")
        return 0
    asked = count(revised.result.progress.total, "unit")
    say(f"Replaced {revised.replaced:,} of {asked}. `translate show BOOK UNIT` has the earlier text.")
    return conclude([revised.result], revised=True)
