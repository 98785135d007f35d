"""Writing pieces into a tree."""

from translate.formats.markup import Element
from translate.formats.passages import Run
from translate.formats.pieces import Close, Kept, Open, Piece, join_text


def replace_run(run: Run, pieces: list[Piece]) -> None:
    for node in run.nodes:
        run.parent.remove(node)
    weave(run.parent, run.after, pieces)


def weave(parent: Element, after: Element | None, pieces: list[Piece]) -> None:
    """Write well-nested pieces in place of the text that follows `after`, or that opens `parent`."""
    outer: list[Element] = []
    _set_text(parent, after, None)
    flat = (
        piece.node if isinstance(piece, Kept) and isinstance(piece.node, str) else piece for piece in pieces
    )
    for piece in join_text(flat):
        if isinstance(piece, str):
            _set_text(parent, after, piece)
        elif isinstance(piece, Close):
            parent, after = outer.pop(), parent
        elif isinstance(piece, Open):
            piece.element.text = None
            del piece.element[:]
            insert(parent, after, piece.element)
            outer.append(parent)
            parent, after = piece.element, None
        elif not isinstance(piece.node, str):
            insert(parent, after, piece.node)
            after = piece.node


def insert(parent: Element, after: Element | None, element: Element) -> None:
    """Put an element behind the text that follows `after`, or that opens `parent`."""
    element.tail = None
    if after is None:
        parent.insert(0, element)
    else:
        after.addnext(element)


def _set_text(parent: Element, after: Element | None, text: str | None) -> None:
    if after is None:
        parent.text = text
    else:
        after.tail = text
