from collections import Counter

import translate
from translate.cli.flags import Book, Json, TextFlags
from translate.cli.terminal import count, print_json, print_table, say, warn

_EXAMPLE_LENGTH = 50


def inspect(book: Book, *, as_json: Json = False, text: TextFlags) -> None:
    """List the chapters with their units and tokens, and what will be left alone."""
    found = translate.inspect_book(book, options=translate.Options(**text.selection()))
    for warning in found.warnings:
        warn(f"Warning: {warning}")
    if as_json:
        print_json(found.to_dict())
        return
    language = found.language.name if found.language else "no language given"
    units, tokens = sum(c.units for c in found.chapters), sum(c.tokens for c in found.chapters)
    say(f"{found.title} ({language}): {count(units, 'unit')}, {count(tokens, 'token')}.\n")
    print_table(
        [">Chapter", "File", "Title", ">Units", ">Tokens"],
        (
            (
                "" if c.number is None else c.number,
                c.member,
                c.title,
                *((c.units, c.tokens) if c.chosen else ("not chosen", "")),
            )
            for c in found.chapters
        ),
    )
    if found.left_alone:
        examples = {
            each.reason: each.text[:_EXAMPLE_LENGTH] or each.member for each in reversed(found.left_alone)
        }
        reasons = Counter(each.reason for each in found.left_alone)
        say()
        print_table(
            ["Left alone", ">Passages", "For example"],
            ((why, n, examples[why]) for why, n in reasons.most_common()),
        )
