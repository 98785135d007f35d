"""Small files that a command writes."""

from pathlib import Path

from translate.errors import InputError


def check_name(path: Path, suffixes: tuple[str, ...]) -> None:
    """This also keeps a slip of the hand from overwriting a book."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot write {path}: its name must end in {' or '.join(suffixes)}.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")


def write_file(path: Path, data: bytes, suffixes: tuple[str, ...]) -> None:
    from glossary.formats.files import write_whole

    check_name(path, suffixes)
    write_whole(path, data)
