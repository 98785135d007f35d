"""Putting a page's translations in, in place of their sources or beside them, tagged with their language."""

from collections.abc import Container
from dataclasses import dataclass

from lxml import etree

from translate.formats.edition import Edition
from translate.formats.xhtml.copies import copy_items, looks_of
from translate.formats.xhtml.inline import BREAK_CLASS, Kept, Role, in_page, insert, spoken, weave
from translate.formats.xhtml.markup import (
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
    text_of,
)
from translate.formats.xhtml.passages import Label, Passage, TextRun, replace_run
from translate.formats.xhtml.styling import TRANSLATION_CLASS, Side, side_of
from translate.markers import NEW_PARAGRAPH

_LABEL_SEPARATOR = " / "

_TAKES_PARAGRAPHS = names(
    "article aside blockquote body dd div figcaption footer header li main section td th "
    "level level1 level2 level3 level4 level5 level6"
)
# XHTML 1.1 allows no span in these, though books put text there.
_TAKES_ONLY_BLOCKS = names("body blockquote form noscript")

_SSML = "http://www.w3.org/2001/10/synthesis"
_DESCRIBED = etree.XPath("//*[@lang or @xml:lang or @dir or @ssml:ph]", namespaces={"ssml": _SSML})


@dataclass(frozen=True)
class Placer:
    edition: Edition
    side: Side
    """Which way the edition's text runs."""
    reflows: bool = True
    """False where text has a fixed place, so that no paragraph may be added and no page turned round."""
    html5: bool = True
    is_menu: bool = False
    is_metadata: bool = False
    tags_source: bool = False
    """Whether the page gives no language for its text, or a wrong one."""
    dead_links: Container[str] = ()
    """The hrefs that lead nowhere, which a translation beside its source does not repeat."""

    def place(self, root: Element, translations: list[tuple[Passage, str | None]]) -> None:
        if self.edition.bilingual:
            self._add_all(root, translations)
        else:
            self._replace_all(root, translations)

    def _set_language(self, element: Element, tag: str) -> None:
        set_language(element, tag, self.html5)

    def _replace_all(self, root: Element, translations: list[tuple[Passage, str | None]]) -> None:
        tag = self.edition.language.tag
        before = described_text(root)
        for passage, text in translations:
            if text:
                replace_passage(passage, text)
        if self.is_metadata:
            before.pop(root, None)  # Its language is also that of the authors' names.
        else:
            self._set_language(root, tag)
        redescribe(before, tag, self.side)
        if self.reflows:
            set_side(root, self.side)
        for passage, text in translations:
            if isinstance(passage, TextRun):
                self._tag_block(passage, is_translated=bool(text))
                if text and NEW_PARAGRAPH in text and self.reflows and _is_plain_paragraph(passage.parent):
                    _split_paragraph(passage.parent)
            elif text and namespace_of(passage.element) == DC:
                self._set_language(passage.element, tag)

    def _tag_block(self, run: TextRun, is_translated: bool) -> None:
        if is_translated:
            set_side(run.parent, self.side)
        elif self.edition.source_language and _may_be_tagged(run):
            self._set_language(run.parent, run.parent.get("lang") or self.edition.source_language.tag)
            set_side(run.parent, side_of(self.edition.source_language))

    def _add_all(self, root: Element, translations: list[tuple[Passage, str | None]]) -> None:
        body = root.find("{*}body")
        if self.reflows and body is not None:
            if self.tags_source and (source := self.edition.source_language):
                self._set_language(root, source.tag)
                set_side(root, side_of(source))
            _turn_page(root, body, self.side)
        # Backwards, since a paragraph's twin takes over the text that follows the paragraph.
        for passage, text in reversed(translations):
            if not text or text == passage.coded.text:
                continue
            if isinstance(passage, TextRun):
                self._add(passage, text)
            else:
                both = (spoken(passage.coded.decode(side)).strip() for side in (passage.coded.text, text))
                _set_label(passage, _LABEL_SEPARATOR.join(both))

    def _add(self, run: TextRun, text: str) -> None:
        holder = self._holder(run)
        holder.set("class", f"{holder.get('class', '')} {TRANSLATION_CLASS}".lstrip())
        self._set_language(holder, self.edition.language.tag)
        side = side_of(self.edition.language)
        set_side(holder, side, always="rtl" in (side, side_of(self.edition.source_language)))
        items = in_page(run.coded.decode(text), run.parent)
        weave(holder, None, copy_items(items, self.dead_links))
        if name_of(holder) == "p":
            _split_paragraph(holder)

    def _holder(self, run: TextRun) -> Element:
        """An empty element for the translation, in its place."""
        parent = run.parent
        last = run.nodes[-1] if run.nodes else run.after
        if self.reflows and run.fills_parent and _is_plain_paragraph(parent):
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

    def _end_line(self, run: TextRun, last: Element | None) -> Element | None:
        """Part the translation from its source even where styles are ignored. Returns the new last node."""
        if self.is_menu:
            # A reader's menu shows the bare text.
            weave(run.parent, last, [((run.parent.text if last is None else last.tail) or "").rstrip(), " "])
            return last
        if any(isinstance(item, Kept) and item.role is Role.BREAK for item in run.coded.tail):
            return last
        line_break = _new_inline(run.parent, "br")
        insert(run.parent, last, line_break)
        return line_break


def replace_passage(passage: Passage, text: str) -> None:
    if isinstance(passage, TextRun):
        replace_run(passage, in_page(passage.coded.decode(text), passage.parent))
    else:
        _set_label(passage, spoken(passage.coded.decode(text)))


def _may_be_tagged(run: TextRun) -> bool:
    return run.fills_parent and is_page_markup(run.parent) and XML_LANG not in run.parent.attrib


def _is_plain_paragraph(paragraph: Element) -> bool:
    """Only a plain paragraph gets a twin. A second item, cell, caption or heading would change the page."""
    outer = paragraph.getparent()
    return (
        name_of(paragraph) == "p"
        and outer is not None
        and name_of(outer) in _TAKES_PARAGRAPHS
        and not meanings(paragraph)
        and "hidden" not in paragraph.attrib
    )


def _split_paragraph(paragraph: Element) -> None:
    """Where a reviewer asked for it. Anywhere else, and inside inline markup, the break starts a new line."""
    for line_break in reversed(paragraph.findall(f"{{*}}br[@class='{BREAK_CLASS}']")):
        twin = new_element(paragraph, "p", {name: value for name, value in paragraph.items() if name != "id"})
        twin.text = line_break.tail
        twin.extend(list(line_break.itersiblings()))
        paragraph.remove(line_break)
        paragraph.addnext(twin)
        twin.tail, paragraph.tail = paragraph.tail, "\n"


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


def set_language(element: Element, tag: str, html5: bool) -> None:
    element.set(XML_LANG, tag)
    # XHTML 1.1 has no `lang`.
    if "lang" in element.attrib or (html5 and namespace_of(element) == XHTML):
        element.set("lang", tag)


def set_side(element: Element, side: Side, always: bool = False) -> None:
    """Make its text run this way. Unless `always`, an element that inherits as much is not changed."""
    if is_page_markup(element) and (always or side_at(element) != side):
        element.set("dir", side)


def side_at(element: Element) -> str:
    return next(filter(None, (outer.get("dir") for outer in (element, *element.iterancestors()))), "ltr")


def described_text(root: Element) -> dict[Element, str]:
    """The text of each element whose attributes describe that text's language, direction or sound."""
    return {element: text_of(element) for element in _DESCRIBED(root)}


def redescribe(before: dict[Element, str], tag: str, side: Side) -> None:
    """Correct those attributes wherever the text has changed. A Latin motto that was kept stays Latin."""
    for element, text in before.items():
        if text_of(element).split() == text.split():
            continue
        element.attrib.pop(f"{{{_SSML}}}ph", "")
        for attribute, value in (("lang", tag), (XML_LANG, tag), ("dir", side)):
            if attribute in element.attrib:
                element.set(attribute, value)
