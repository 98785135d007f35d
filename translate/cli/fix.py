import translate
from translate.cli.flags import Book, Glossary, Quiet, RouteFlags, RunFlags, StoredLanguage
from translate.cli.progress import conclude, watching
from translate.cli.terminal import count, say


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
    project, options = translate.Project(book, language), flags.options(language, glossary=glossary)
    with (
        watching(quiet=quiet) as listener,
        project.fix(route.route(), options=options, listener=listener) as run,
    ):
        revised = run.wait()
    return conclude_revision(revised, language)


def conclude_revision(revised: "translate.Revised", language: str | None) -> int:
    if revised.edited:
        say(f"Left alone, since a reviewer edited them: {', '.join(revised.edited)}")
    if revised.result is None:
        say("No unit needs translating again.")
        return 0
    asked = count(revised.result.progress.total, "unit")
    say(f"Replaced {revised.replaced:,} of {asked}. `translate show BOOK UNIT` has the earlier text.")
    return conclude([revised.result], language, revised=True)
