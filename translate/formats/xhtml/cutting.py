"""Cutting a page into passages. Every run of text becomes one, or is listed as left alone."""

from collections.abc import Callable, Container, Iterable, Set
from dataclasses import dataclass, replace

from translate.formats.selection import Selection
from translate.formats.xhtml import markup
from translate.formats.xhtml.inline import Close, Item, Kept, Open, Role, anchor_for, encode
from translate.formats.xhtml.labels import cut_attributes, cut_head, cut_label
from translate.formats.xhtml.marks import (
    Gloss,
    is_note_mark,
    is_numbering,
    pictured_character,
    readings_of,
    remains_of_note,
)
from translate.formats.xhtml.markup import Element, meanings, name_of, text_of
from translate.formats.xhtml.mending.lines import LONG_TEXT, join_printed_lines, paragraph_breaks
from translate.formats.xhtml.mending.preformatted import free_prose
from translate.formats.xhtml.mending.spans import drop_spans, selectors_of_note
from translate.formats.xhtml.mending.words import mend_words, pictured_initial
from translate.formats.xhtml.passages import Cut, TextRun
from translate.unit import Opening

_NUMBERING = "page or line number"
_OPENS: dict[str, Opening] = {
    **dict.fromkeys(("h1", "h2", "h3"), "chapter"),
    **dict.fromkeys(("h4", "h5", "h6", "hr", "section", "article"), "scene"),
}
_WHOLE = (
    markup.EMBEDDED | markup.UNSEEN | markup.RUBY_NOTES | {"br", "ruby"} | (markup.NOT_PROSE.keys() - {"pre"})
)


@dataclass(frozen=True)
class CutRules:
    """All that decides how a page is cut, besides the page. Reading and writing use the same."""

    selection: Selection
    is_menu: bool = False
    joins_lines: bool = True
    selectors: frozenset[str] = frozenset()
    """See `selectors_of_note`."""
    unmended: frozenset[int] = frozenset()
    """The blocks, by their place among the page's nodes, that are cut as the first release cut them."""


def cut_page(root: Element, rules: CutRules) -> Cut:
    """The page's passages. Mending changes the tree, so each tree is cut once."""
    unmended = {node for at, node in enumerate(root.iter()) if at in rules.unmended} if rules.unmended else ()
    excluded = rules.selection.excluded_tags
    if rules.joins_lines and not rules.is_menu:
        join_printed_lines(root, unmended, excluded)
    free_prose(root, rules.selection.code, unmended, excluded)
    return _Cutter(root, rules, unmended).cut


def cut_keeping(
    parse: Callable[[], Element], member: str, rules: CutRules, stored_keys: Set[str]
) -> tuple[Element, Cut, CutRules]:
    """Cut a page so that no stored key is lost to mending, and give the rules that cut it so again.

    The first release sent each printed line as a unit. If a store holds such a line, it stays a unit.
    """
    root = parse()
    cut = cut_page(root, rules)
    if lost := stored_keys - cut.keyed(member).keys():
        nodes = list(parse().iter())
        earlier = _Cutter(nodes[0], rules, set(nodes)).cut
        sources = {passage.coded.text for key, passage in earlier.keyed(member).items() if key in lost}
        blocks = {run.parent for run in earlier.runs if run.coded.text in sources}
        # A pictured character's `alt` was a unit of its own.
        labelled = {label.element for label in earlier.labels if label.coded.text in sources}
        blocks |= {run.parent for run in earlier.runs if any(labelled & {*node.iter()} for node in run.nodes)}
        if blocks:
            rules = replace(rules, unmended=frozenset(at for at, node in enumerate(nodes) if node in blocks))
            root = parse()
            cut = cut_page(root, rules)
    return root, cut, rules


class _Cutter:
    def __init__(self, root: Element, rules: CutRules, unmended: Container[Element]) -> None:
        self.cut = Cut()
        self._excluded = rules.selection.excluded_tags
        self._is_menu = rules.is_menu
        self._unmended = unmended
        own_css = " ".join(map(text_of, root.iter("{*}style")))
        self._selectors = rules.selectors | selectors_of_note(own_css)
        self._opens: Opening = ""
        self._mends = True
        """Whether the run at hand is mended."""
        self._glosses: list[Gloss] = []
        self.block(root)

    def block(self, element: Element) -> None:
        name = name_of(element)
        if name in markup.UNSEEN:
            return
        if reason := _NUMBERING if is_numbering(element) else self._reason_to_leave(element):
            self.cut.leave(reason, text_of(element))
        elif name == "head":
            cut_head(self.cut, element)
        elif name in markup.TEXT_ONLY and len(element) == 0:
            cut_attributes(self.cut, element)
            cut_label(self.cut, element)
        else:
            self._open(_OPENS.get(name, ""))
            cut_attributes(self.cut, element)
            self._children(element)

    def _children(self, parent: Element) -> None:
        breaks = paragraph_breaks(parent, knows_abbreviations=parent not in self._unmended)
        has_text = any(
            text and not text.isspace() for text in (parent.text, *(child.tail for child in parent))
        )
        # In the contents a list item holds one link or span, and nothing may stand beside it.
        is_entry = self._is_menu and name_of(parent) == "li" and not has_text
        after, nodes = None, list[Element]()
        for child in parent:
            if is_entry or child in breaks or _is_block(child, among_text=has_text):
                self._run(parent, after, nodes)
                self.block(child)
                after, nodes = child, []
            else:
                nodes.append(child)
        self._run(parent, after, nodes)

    def _run(self, parent: Element, after: Element | None, nodes: list[Element]) -> None:
        first = (parent.text if after is None else after.tail) or ""
        if not nodes and not first.strip():
            return
        items: list[Item] = [first]
        place = len(self.cut.runs)
        outer = self._mends, self._glosses  # A drawing inside a run has runs of its own.
        mends, glosses = self._mends, self._glosses = parent not in self._unmended, list[Gloss]()
        self._flatten(nodes, items)
        self._mends, self._glosses = outer
        coded = encode(mend_words(items))
        if coded and mends and "span" in coded.names:
            fewer = drop_spans(items, self._selectors)
            coded = coded if fewer is items else encode(mend_words(fewer))
        if coded:
            self.cut.runs.insert(place, TextRun(coded, parent, after, nodes, self._opens, tuple(glosses)))
            self._opens = ""
        else:
            text = "".join(item for item in items if isinstance(item, str))
            self.cut.leave("no words", text)
            if name_of(parent) in ("p", "div") and text.strip() and not any(map(str.isalnum, text)):
                self._open("scene")  # * * *

    def _open(self, opening: Opening) -> None:
        follows_heading = self.cut.runs and self.cut.runs[-1].is_heading
        if opening and self._opens != "chapter" and not follows_heading:
            self._opens = opening

    def _flatten(self, nodes: Iterable[Element], items: list[Item]) -> None:
        for node in nodes:
            self._inline(node, items)
            if node.tail:
                items.append(node.tail)

    def _inline(self, element: Element, items: list[Item]) -> None:
        name = name_of(element)
        if self._mends and (character := pictured_character(element)):
            items += [*anchor_for(element), character]
        elif role := self._keep_whole(element, items):
            items += [Kept(element, role), pictured_initial(element)]
        elif name in markup.RUBY_NOTES:
            self.cut.leave("ruby reading", text_of(element))
            items += remains_of_note(element)
        elif name in markup.RUBY_PARTS:
            items += [*anchor_for(element), element.text or ""]
            self._flatten(element, items)
            if name == "ruby":
                self._gloss(element)
        else:
            cut_attributes(self.cut, element)
            items += [" " if _starts_svg_line(element) else "", Open(element), element.text or ""]
            self._flatten(element, items)
            items.append(Close(element))

    def _gloss(self, ruby: Element) -> None:
        found = list(readings_of(ruby))
        for base, reading in found:
            self.cut.readings.setdefault(base, reading)
        following = ruby.getnext()
        if found and (ruby.tail or following is None or name_of(following) != "ruby"):
            self._glosses.append(Gloss(*found[-1], followed_by=(ruby.tail or "")[:2]))

    def _keep_whole(self, element: Element, items: list[Item]) -> Role | None:
        """The role of an element that stays as it is, once its text is accounted for."""
        name = name_of(element)
        if name in markup.UNSEEN:
            return Role.ANCHOR
        if name == "br":
            return Role.BREAK
        if name in markup.EMBEDDED:
            self.block(element)
            return Role.ASIDE
        if name in markup.RUBY_NOTES:
            return None
        if is_numbering(element):
            reason, role = _NUMBERING, Role.ANCHOR
        elif is_note_mark(element, _last_text(items)):
            for part in element.iter("{*}*"):
                cut_attributes(self.cut, part)
            reason, role = "note mark", Role.ASIDE
        elif reason := self._reason_to_leave(element):
            role = Role.WORD
        elif len(element) == 0 and not element.text:
            cut_attributes(self.cut, element)
            role = Role.ANCHOR
        else:
            return None
        self.cut.leave(reason, text_of(element))
        return role

    def _reason_to_leave(self, element: Element) -> str:
        name = name_of(element)
        if name in markup.NOT_PROSE:
            return markup.NOT_PROSE[name]
        if name.lower() in self._excluded:
            return "excluded tag"
        if markup.is_marked_to_stay(element):
            return "marked not to be translated"
        if name == "ol" and (nav := element.getparent()) is not None and "page-list" in meanings(nav):
            return "page number"
        return "frame fallback" if name == "iframe" and text_of(element).strip() else ""


def _is_block(element: Element, among_text: bool) -> bool:
    """An element that no list names is inline if text stands beside it."""
    name = name_of(element)
    if name in _WHOLE:
        return False
    if name in markup.BLOCKS or not (among_text or name in markup.INLINE):
        return True
    if len(element) == 0:
        return False
    if element.find("{*}br") is not None and len(text_of(element)) > LONG_TEXT:
        return True
    return any(_is_block(child, among_text=True) for child in element)


def _starts_svg_line(element: Element) -> bool:
    previous = element.getprevious()
    if name_of(element) != "tspan" or previous is None:
        return False
    return "dy" in element.attrib or element.get("y") not in (None, previous.get("y"))


def _last_text(items: list[Item]) -> str:
    return next((item for item in reversed(items[-8:]) if item and isinstance(item, str)), "")
