"""Writing an edition from the store."""

from pathlib import Path

from translate.pipeline.options import Listener, Output, StrPath
from translate.pipeline.project import open_project


def build_edition(
    book: StrPath, language: str | None = None, *, output: Output = Output(), listener: Listener = Listener()
) -> Path:
    """Write either edition with no model call. `language` is needed only if the book has several stores."""
    with open_project(book, language) as project:
        done = {unit.key for unit in project.store.units.translated()}
        if missing := sum(unit.key not in done for unit in project.book.units):
            total = len(project.book.units)
            listener.on_notice(
                f"Warning: {missing:,} of {total:,} units have no translation, and stay as they are."
            )
        if excluded := project.store.recall("selection", {}).get("exclude_files"):
            listener.on_notice(
                f"Warning: the last run excluded {', '.join(excluded)}, and so does this edition."
            )
        return project.build(output)
