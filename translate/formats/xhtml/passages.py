"""The places in a page that hold translatable text."""

from collections import Counter
from dataclasses import dataclass, field

from translate.formats.xhtml.inline import Close, Coded, Item, Open, weave
from translate.formats.xhtml.marks import Gloss
from translate.formats.xhtml.markup import HEADINGS, Element, name_of
from translate.markers import LOOKS_LIKE_SYNTAX
from translate.unit import Opening, Unit, unit_key

_MOST_GLOSSES = 60
"""A page with more different ones glosses its hard words, and only telling ones are worth their tokens."""


@dataclass(frozen=True, slots=True)
class TextRun:
    """Text and inline elements, between two blocks or a parent's edges."""

    coded: Coded
    parent: Element
    after: Element | None
    """The block before it, whose tail is its first text."""
    nodes: list[Element]
    opens: Opening = ""
    glosses: tuple[Gloss, ...] = ()

    @property
    def fills_parent(self) -> bool:
        return self.after is None and (
            self.nodes[-1].getnext() is None if self.nodes else len(self.parent) == 0
        )

    @property
    def is_heading(self) -> bool:
        return name_of(self.parent) in HEADINGS

    @property
    def link(self) -> str | None:
        """Where it leads, if the whole of it is a link."""
        closed = {item.element for item in self.coded.tail if isinstance(item, Close)}
        wrappers = [
            item.element for item in self.coded.lead if isinstance(item, Open) and item.element in closed
        ]
        return next(
            (element.get("href") for element in (*wrappers, self.parent) if name_of(element) == "a"), None
        )


@dataclass(frozen=True, slots=True)
class Label:
    """Text that can hold no markup: an attribute, or an element such as `title`."""

    coded: Coded
    element: Element
    attribute: str | None = None
    link: str | None = None
    """What it is the name of: an href, or "" for its own page."""


Passage = TextRun | Label


@dataclass
class Cut:
    """All the text of one page."""

    runs: list[TextRun] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    left_alone: list[tuple[str, str]] = field(default_factory=list)
    """Reason and text."""
    readings: dict[str, str] = field(default_factory=dict)

    def leave(self, reason: str, text: str) -> None:
        if text := " ".join(text.split()):
            self.left_alone.append((reason, text))

    def keyed(self, member: str) -> dict[str, Passage]:
        seen = Counter[str]()
        passages: dict[str, Passage] = {}
        in_order: list[Passage] = [*self.runs, *self.labels]
        for passage in in_order:
            seen[passage.coded.text] += 1
            passages[unit_key(member, passage.coded.text, seen[passage.coded.text])] = passage
        return passages

    def units(self, member: str) -> list[tuple[Unit, Passage]]:
        is_sparse = len({gloss.base for run in self.runs for gloss in run.glosses}) <= _MOST_GLOSSES
        found = []
        for key, passage in self.keyed(member).items():
            opens, glosses = (passage.opens, passage.glosses) if isinstance(passage, TextRun) else ("", ())
            hints = {LOOKS_LIKE_SYNTAX.sub("", g.hint): None for g in glosses if is_sparse or g.is_telling}
            found.append(
                (Unit(key, member, passage.coded.text, passage.coded.names, opens, tuple(hints)), passage)
            )
        return found


def replace_run(run: TextRun, items: list[Item]) -> None:
    for node in run.nodes:
        run.parent.remove(node)
    weave(run.parent, run.after, items)
