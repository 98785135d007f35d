"""One HTML file, translated as a page of an EPUB is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from lxml import etree

from translate.formats.chapters import key_units
from translate.formats.document import Document, assemble
from translate.formats.edition import Edition
from translate.formats.selection import Selection
from translate.formats.text.files import SourceText, read_text
from translate.formats.xhtml.cutting import CutRules, cut_page
from translate.formats.xhtml.markup import XHTML, XML_LANG, Element, name_of, new_element, text_of
from translate.formats.xhtml.parsing import parse_html, serialize
from translate.formats.xhtml.passages import Cut, Passage, TextRun
from translate.formats.xhtml.placing import Placer
from translate.formats.xhtml.styling import choose_layout, embed_style, sets_columns, stylesheet
from translate.languages import Language, language_or_none
from translate.unit import Unit

_LABELS = "labels"
_DOCTYPE = re.compile(r"<!doctype[^<>\[]*>", re.IGNORECASE)


def read(path: Path, selection: Selection, stored_keys: frozenset[str]) -> Document:
    page = _Page(path, read_text(path, selection.encoding), selection)
    root, cut, units = page.cut()
    title = root.find(".//{*}title")
    document = assemble(
        path, [unit for unit, _ in units], selection, {path.suffix.lower(): page}, cut.left_alone
    )
    return replace(
        document,
        title=(" ".join(text_of(title).split()) if title is not None else "") or path.stem,
        language=_language(root),
        readings=cut.readings,
        warnings=page.source.warnings,
    )


def _language(root: Element) -> Language | None:
    return language_or_none(root.get("lang") or root.get(XML_LANG) or "")


@dataclass(frozen=True)
class _Page:
    path: Path
    source: SourceText
    selection: Selection

    @property
    def _is_xml(self) -> bool:
        return self.path.suffix.lower() == ".xhtml"

    def cut(self) -> tuple[Element, Cut, list[tuple[Unit, Passage]]]:
        root = parse_html(str(self.path), self.source.text, scripts_are_raw=not self._is_xml)
        cut = cut_page(root, CutRules(self.selection))
        found = cut.units("")
        units = [unit if isinstance(each, TextRun) else replace(unit, member=_LABELS) for unit, each in found]
        passages = [passage for _, passage in found]
        return root, cut, list(zip(key_units(units, list(map(_level, passages))), passages, strict=True))

    def __call__(self, translations: Mapping[str, str], edition: Edition, file: IO[bytes]) -> None:
        if not translations:
            file.write(self.source.data)
            return
        root, _, units = self.cut()
        declared, source = _language(root), edition.source_language
        is_east_asian = source is not None and source.code in ("ja", "zh", "ko")
        layout = choose_layout(edition, is_east_asian and sets_columns(self.source.data), fixed=False)
        placer = Placer(
            edition, layout.text, tags_source=not (declared and source and declared.reads_as(source))
        )
        placer.place(root, [(passage, translations.get(unit.key)) for unit, passage in units])
        _describe(root, edition, stylesheet(edition, layout.writing_mode))
        file.write(serialize(root) if self._is_xml else self._as_html(root))

    def _as_html(self, root: Element) -> bytes:
        serialize(root)  # Corrects the declared encoding.
        for element in root.iter("{*}*"):
            if element.prefix is None:
                element.tag = name_of(element)
        etree.cleanup_namespaces(root)
        doctype = _DOCTYPE.search(self.source.text)
        markup = etree.tostring(root, method="html", encoding="unicode").replace(f' xmlns="{XHTML}"', "", 1)
        return (f"{doctype[0]}\n{markup}\n" if doctype else f"{markup}\n").encode()


def _level(passage: Passage) -> int:
    name = name_of(passage.parent) if isinstance(passage, TextRun) else ""
    return int(name[1]) if re.fullmatch("h[1-6]", name) else 0


def _describe(root: Element, edition: Edition, css: str) -> None:
    head = root.find("{*}head")
    if head is None:
        root.insert(0, head := new_element(root, "head"))
    if not any("charset" in f"{meta.keys()} {meta.get('content')}".lower() for meta in head.iter("{*}meta")):
        head.insert(0, new_element(head, "meta", {"charset": "utf-8"}))
    if edition.title:
        if (title := root.find("{*}*/{*}title")) is None:
            head.append(title := new_element(head, "title"))
        title.text = edition.title
    head.extend(
        new_element(head, "meta", {"name": "translator", "content": text}) for text in edition.credits
    )
    if css:
        embed_style(head, css)
