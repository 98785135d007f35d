from collections import Counter

from translate.cli.flags import Book, Json, TextFlags
from translate.cli.terminal import count, print_json, print_table, say, warn

_EXAMPLE_LENGTH = 50


def inspect(book: Book, *, as_json: Json = False, text: TextFlags) -> None:
    """List the chapters with their units and tokens, and what will be left alone."""
    from dataclasses import asdict

    from translate.formats import Selection, read
    from translate.tokens import count_tokens

    document = read(book, Selection(**text.selection()))
    units = Counter(unit.member for unit in document.units)
    tokens: Counter[str] = Counter()
    for unit in document.units:
        tokens[unit.member] += count_tokens(unit.source)
    for warning in document.warnings:
        warn(f"Warning: {warning}")
    if as_json:
        chapters = [
            asdict(each) | {"units": units[each.member], "tokens": tokens[each.member]}
            for each in document.chapters
        ]
        left_alone = [asdict(each) for each in document.left_alone]
        print_json(
            {
                "title": document.title,
                "language": document.language and document.language.tag,
                "chapters": chapters,
                "left_alone": left_alone,
            }
        )
        return
    language = document.language.name if document.language else "no language given"
    say(f"{document.title} ({language}): {count(units.total(), 'unit')}, {count(tokens.total(), 'token')}.\n")
    print_table(
        ["File", "Title", ">Units", ">Tokens"],
        (
            (c.member, c.title, *((units[c.member], tokens[c.member]) if c.chosen else ("not chosen", "")))
            for c in document.chapters
        ),
    )
    if document.left_alone:
        examples = {
            each.reason: each.text[:_EXAMPLE_LENGTH] or each.member for each in reversed(document.left_alone)
        }
        reasons = Counter(each.reason for each in document.left_alone)
        say()
        print_table(
            ["Left alone", ">Passages", "For example"],
            ((why, n, examples[why]) for why, n in reasons.most_common()),
        )
