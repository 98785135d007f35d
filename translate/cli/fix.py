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
    """Mend the units that break the name table or a changed glossary, and rebuild."""
    options = flags.options(language, glossary=glossary)
    return run_fix(translate.Project(book, language), language, route.route(), options, quiet=quiet)


def run_fix(
    project: "translate.Project",
    language: str | None,
    route: translate.RouteOptions,
    options: translate.Options,
    *,
    quiet: bool,
) -> int:
    with (
        watching(quiet=quiet) as listener,
        project.fix(route, options=options, listener=listener) as run,
    ):
        revised = run.wait()
    return conclude_revision(revised, language)


def conclude_revision(revised: "translate.Revised", language: str | None) -> int:
    if revised.swapped:
        say(f"Changed a name in {count(revised.swapped, 'unit')}, with no request.")
    if revised.edited:
        say(f"Left alone, since a reviewer edited them: {', '.join(revised.edited)}")
    if revised.result is None:
        say("No unit needs translating again.")
        for path in revised.outputs:
            say(f"Wrote {path}")
        return 0
    asked = count(revised.result.progress.total, "unit")
    say(f"Replaced {revised.replaced:,} of {asked}. `translate show BOOK UNIT` has the earlier text.")
    return conclude([revised.result], language, revised=True)
