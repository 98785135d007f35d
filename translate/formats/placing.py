"""Putting a document's translations in: in place of their sources, or beside them."""

from dataclasses import dataclass

from translate.formats.copies import copy_pieces, looks_of
from translate.formats.edition import Edition
from translate.formats.layout import TRANSLATION_CLASS, Layout, Side, side_of
from translate.formats.markup import (
    BLOCKS,
    DC,
    SVG,
    XHTML,
    XML_LANG,
    Element,
    is_page_markup,
    meanings,
    name_of,
    names,
    namespace_of,
    new_element,
)
from translate.formats.model import Book
from translate.formats.package import Document
from translate.formats.passages import Label, Passage, Run
from translate.formats.pieces import Kept, Role, spoken
from translate.formats.tagging import described_text, redescribe, set_language, set_side, side_at
from translate.formats.weaving import insert, replace_run, weave

_LABEL_SEPARATOR = " / "

_TAKES_PARAGRAPHS = names(
    "article aside blockquote body dd div figcaption footer header li main section td th "
    "level level1 level2 level3 level4 level5 level6"
)
# XHTML 1.1 allows no span in these, though books put text there.
_TAKES_ONLY_BLOCKS = names("body blockquote form noscript")


@dataclass(frozen=True)
class Placer:
    book: Book
    edition: Edition
    layout: Layout
    document: Document

    def place(self, root: Element, translations: list[tuple[Passage, str | None]]) -> None:
        if self.edition.bilingual:
            self._add_all(root, translations)
        else:
            self._replace_all(root, translations)

    @property
    def _reflows(self) -> bool:
        return self.document.kind in ("page", "nav") and not self.document.fixed

    def _set_language(self, element: Element, tag: str) -> None:
        set_language(element, tag, self.book.plan.package.epub3)

    def _replace_all(self, root: Element, translations: list[tuple[Passage, str | None]]) -> None:
        tag = self.edition.language.tag
        before = described_text(root)
        for passage, text in translations:
            if text and isinstance(passage, Run):
                replace_run(passage, passage.coded.decode(text))
            elif text and isinstance(passage, Label):
                _set_label(passage, spoken(passage.coded.decode(text)))
        if self.document.kind == "package":
            before.pop(root, None)  # Its language is also that of the authors' names.
        else:
            self._set_language(root, tag)
        redescribe(before, tag, self.layout.text)
        if self._reflows:
            set_side(root, self.layout.text)
        for passage, text in translations:
            if isinstance(passage, Run):
                self._tag_block(passage, is_translated=bool(text))
            elif text and namespace_of(passage.element) == DC:
                self._set_language(passage.element, tag)

    def _tag_block(self, run: Run, is_translated: bool) -> None:
        if is_translated:
            set_side(run.parent, self.layout.text)
        elif self.book.language and _may_be_tagged(run):
            self._set_language(run.parent, run.parent.get("lang") or self.book.language.tag)
            set_side(run.parent, side_of(self.book.language))

    def _add_all(self, root: Element, translations: list[tuple[Passage, str | None]]) -> None:
        body = root.find("{*}body")
        if self._reflows and body is not None:
            _turn_page(root, body, self.layout.text)
        # Backwards, since a paragraph's twin takes over the text that follows the paragraph.
        for passage, text in reversed(translations):
            if not text or text == passage.coded.text:
                continue
            if isinstance(passage, Run):
                self._add(passage, text)
            else:
                both = (spoken(passage.coded.decode(side)).strip() for side in (passage.coded.text, text))
                _set_label(passage, _LABEL_SEPARATOR.join(both))

    def _add(self, run: Run, text: str) -> None:
        holder = self._holder(run)
        holder.set("class", f"{holder.get('class', '')} {TRANSLATION_CLASS}".lstrip())
        self._set_language(holder, self.edition.language.tag)
        side = side_of(self.edition.language)
        set_side(holder, side, always="rtl" in (side, side_of(self.book.language)))
        pieces = run.coded.decode(text)
        weave(holder, None, copy_pieces(pieces, self.book.plan.dead_links[self.document.member]))

    def _holder(self, run: Run) -> Element:
        """An empty element for the translation, in its place."""
        parent = run.parent
        last = run.nodes[-1] if run.nodes else run.after
        if self._reflows and _may_be_doubled(run):
            holder = new_element(parent, "p", looks_of(parent))
            parent.addnext(holder)
            holder.tail, parent.tail = parent.tail, "\n"
            return holder
        if namespace_of(parent) == SVG:
            starts = " ".join(line.get("x", "") for line in parent.iter("{*}*")).replace(",", " ")
            x = next(iter(starts.split()), "0")
            holder = new_element(parent, "tspan", {"x": x, "dy": "1.2em"})
        elif name_of(parent) in _TAKES_ONLY_BLOCKS and namespace_of(parent) == XHTML:
            holder = new_element(parent, "div")
        else:
            holder = _new_inline(parent, "span")
            last = self._end_line(run, last)
        insert(parent, last, holder)
        return holder

    def _end_line(self, run: Run, last: Element | None) -> Element | None:
        """Part the translation from its source even where styles are ignored. Returns the new last node."""
        if self.document.kind == "nav":
            # A reader's menu shows the bare text.
            weave(run.parent, last, [((run.parent.text if last is None else last.tail) or "").rstrip(), " "])
            return last
        if any(isinstance(piece, Kept) and piece.role is Role.BREAK for piece in run.coded.tail):
            return last
        line_break = _new_inline(run.parent, "br")
        insert(run.parent, last, line_break)
        return line_break


def _may_be_tagged(run: Run) -> bool:
    return run.fills_parent and is_page_markup(run.parent) and XML_LANG not in run.parent.attrib


def _may_be_doubled(run: Run) -> bool:
    """Only a plain paragraph gets a twin. A second item, cell, caption or heading would change the page."""
    paragraph, outer = run.parent, run.parent.getparent()
    return (
        name_of(paragraph) == "p"
        and run.fills_parent
        and outer is not None
        and name_of(outer) in _TAKES_PARAGRAPHS
        and not meanings(paragraph)
        and "hidden" not in paragraph.attrib
    )


def _new_inline(parent: Element, name: str) -> Element:
    """A new element in the page's own namespace, though its parent may be foreign, as `epub:default` is."""
    native = (outer for outer in (parent, *parent.iterancestors()) if is_page_markup(outer))
    return new_element(next(native, parent), name)


def _turn_page(root: Element, body: Element, side: Side) -> None:
    """Make the page run the way that the spine turns, while the source text keeps its own direction."""
    source_side = side_at(body)
    if source_side != side:
        for child in body.iterchildren("{*}*"):
            if name_of(child) in BLOCKS:
                child.set("dir", child.get("dir", source_side))
        set_side(root, side)
        set_side(body, side)


def _set_label(label: Label, text: str) -> None:
    if label.attribute:
        label.element.set(label.attribute, text)
    else:
        del label.element[:]
        label.element.text = text
