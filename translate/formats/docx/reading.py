"""The parts of a Word document that hold text: the body, notes, headers and footers."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from posixpath import basename
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

from translate.errors import BookError
from translate.formats import limits
from translate.formats.archive import Archive, ZipFormat, open_archive, write_member
from translate.formats.chapters import is_heading, key_units
from translate.formats.document import Document, assemble
from translate.formats.docx.markup import (
    ParagraphStyles,
    accept_changes,
    attribute,
    is_on,
    qualified,
    remove,
    set_property,
)
from translate.formats.docx.paragraphs import WordParagraph
from translate.formats.edition import Edition
from translate.formats.selection import Selection
from translate.formats.xhtml.markup import DC, Element, name_of, new_element
from translate.formats.xhtml.parsing import parse_xml
from translate.languages import language_or_none
from translate.markers import plain
from translate.unit import Unit

_DOCX_ZIP = ZipFormat("a Word document", "[Content_Types].xml")
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_TEXT_PARTS = ("main", "footnotes", "endnotes", "header", "footer")
_LEFT_PARTS = {"comments": "comment", "chart": "text in a chart", "diagramData": "text in a diagram"}


@dataclass(frozen=True)
class _Content:
    """A document's trees, with tracked changes accepted."""

    parts: dict[str, list[str]]
    """The members of each kind."""
    roots: dict[str, Element]
    styles: ParagraphStyles
    changed: set[str]
    units: list[tuple[Unit, str, WordParagraph]]
    """Each with its member."""
    fallbacks: list[tuple[str, WordParagraph]]
    """Word writes each text box twice. The second takes the first's translation."""


def read(path: Path, selection: Selection, stored_keys: frozenset[str]) -> Document:
    with path.open("rb") as file:
        if file.read(len(_OLD_OR_LOCKED)) == _OLD_OR_LOCKED:
            raise BookError(
                f"{path} is protected by a password, or is an old .doc file. Save it again as .docx."
            )
    with open_archive(path, _DOCX_ZIP) as archive:
        content = _read_content(archive)
        left_alone = [
            (reason, text)
            for kind, reason in _LEFT_PARTS.items()
            for root in _parsed(archive, content.parts.get(kind, []))
            if (text := " ".join(each.text or "" for each in root.iter("{*}t")).strip())
        ]
        titles = (
            root.findtext(f"{{{DC}}}title")
            for root in _parsed(archive, content.parts.get("core-properties", []))
        )
        title = " ".join((next(titles, "") or "").split())
        defaults = list(_parsed(archive, content.parts.get("styles", [])))
    tags = (attribute(root.find("{*}docDefaults//{*}lang")) for root in defaults)
    document = assemble(
        path, [unit for unit, _, _ in content.units], selection, {".docx": _DocxWriter(path)}, left_alone
    )
    return replace(
        document,
        title=title or path.stem,
        language=language_or_none(next(tags, "")),
        warnings=["The document has tracked changes. They are read as accepted."] * bool(content.changed),
    )


def _parsed(archive: Archive, members: list[str]) -> Iterator[Element]:
    return (parse_xml(member, archive.read(member)) for member in members)


def _read_content(archive: Archive) -> _Content:
    parts = _parts(archive)
    members = [member for kind in _TEXT_PARTS for member in sorted(parts.get(kind, []))]
    if sum(map(archive.size, members)) > limits.ALL_PAGES_BYTES:
        limit = limits.ALL_PAGES_BYTES // limits.MEGABYTE
        raise BookError(f"The text of {archive.path} comes to more than the limit of {limit} MB.")
    roots = dict(zip(members, _parsed(archive, members), strict=True))
    changed = {member for member, root in roots.items() if accept_changes(root)}
    listed = chain.from_iterable(root.iter("{*}style") for root in _parsed(archive, parts.get("styles", [])))
    styles = ParagraphStyles({attribute(style, "styleId"): style for style in listed})
    found, fallbacks, units, levels = [], [], [], []
    for member, root in roots.items():
        name = "" if member in parts["main"] else basename(member)
        for paragraph in map(WordParagraph, root.iter(qualified(root, "p"))):
            if paragraph.coded is None:
                continue
            if next(paragraph.element.iterancestors("{*}Fallback"), None) is not None:
                fallbacks.append((member, paragraph))
                continue
            found.append((member, paragraph))
            levels.append(0 if name else styles.level(paragraph.element))
            coded, opens = paragraph.coded, levels[-1] > 0
            units.append(
                Unit("", name, coded.text, coded.names, "scene" if opens else "", tuple(paragraph.hints))
            )
    if not any(levels):
        levels = [int(not unit.member and is_heading(plain(unit.source))) for unit in units]
    keyed = [(unit, *place) for unit, place in zip(key_units(units, levels), found, strict=True)]
    return _Content(parts, roots, styles, changed, keyed, fallbacks)


def _parts(archive: Archive) -> dict[str, list[str]]:
    """By the last word of their content type: `footnotes` for `…wordprocessingml.footnotes+xml`."""
    parts: dict[str, list[str]] = {}
    for listed in parse_xml(_DOCX_ZIP.landmark, archive.read(_DOCX_ZIP.landmark)).iter("{*}Override"):
        kind = listed.get("ContentType", "").removesuffix("+xml")
        member = archive.find(listed.get("PartName", "").lstrip("/"))
        if member and ("word" in kind or not kind.endswith(".main")):
            parts.setdefault(kind.rpartition(".")[2], []).append(member)
    if "main" not in parts and (member := archive.find("word/document.xml")):
        parts["main"] = [member]
    if "main" not in parts:
        raise BookError(f"{archive.path} is not a Word document: it has no main part.")
    return parts


@dataclass(frozen=True)
class _DocxWriter:
    path: Path

    def __call__(self, translations: Mapping[str, str], edition: Edition, file: IO[bytes]) -> None:
        with open_archive(self.path, _DOCX_ZIP) as archive, ZipFile(file, "w", ZIP_DEFLATED) as output:
            edited = _edit(archive, translations, edition) if translations else {}
            for member in archive.members:
                if member in edited:
                    data = etree.tostring(
                        edited[member], encoding="UTF-8", xml_declaration=True, standalone=True
                    )
                    write_member(output, member, data)
                else:
                    archive.copy(member, output)


def _edit(archive: Archive, translations: Mapping[str, str], edition: Edition) -> dict[str, Element]:
    content = _read_content(archive)
    by_source = {unit.source: translations.get(unit.key) for unit, _, _ in content.units}
    work = [(member, paragraph, translations.get(unit.key)) for unit, member, paragraph in content.units]
    work += [
        (member, each, by_source.get(each.coded.text)) for member, each in content.fallbacks if each.coded
    ]
    edited = {member: content.roots[member] for member in content.changed}
    for member, paragraph, text in work:
        if text and edition.bilingual and paragraph.coded and text != paragraph.coded.text:
            _add(paragraph, text, edition, content.styles)
        elif text and not edition.bilingual:
            _replace(paragraph, text, edition, content.styles)
        edited |= {member: content.roots[member]} if text else {}
    for member in content.parts.get("core-properties", []):
        edited[member] = root = parse_xml(member, archive.read(member))
        _describe(root, edition)
    return edited


def _replace(paragraph: WordParagraph, text: str, edition: Edition, styles: ParagraphStyles) -> None:
    element = paragraph.element
    children = paragraph.rebuilt(text, edition.language, is_copy=False)
    element[:] = [*element.findall("{*}pPr"), *children]
    _turn(element, edition, styles)
    if _is_plain(paragraph, styles):
        _split(element, paragraph.new_paragraphs)


def _add(paragraph: WordParagraph, text: str, edition: Edition, styles: ParagraphStyles) -> None:
    """In a second paragraph, or on a new line where that would add a number or a line to the contents."""
    element = paragraph.element
    children = paragraph.rebuilt(text, edition.language, is_copy=True)
    last = element[-1]
    ends_page = (
        name_of(last) == "r" and last.find("{*}t") is None and attribute(last.find("{*}br"), "type") == "page"
    )
    if not _is_plain(paragraph, styles):
        line_break = new_element(element, "r")
        line_break.append(new_element(element, "br"))
        element.extend([line_break, *children, *[last] * ends_page])
        return
    twin = _follow(element, [*children, *[last] * ends_page])
    _turn(twin, edition, styles)
    _split(twin, paragraph.new_paragraphs)


def _is_plain(paragraph: WordParagraph, styles: ParagraphStyles) -> bool:
    is_numbered = styles.inherited(paragraph.element, "numPr") is not None
    return not (is_numbered or styles.level(paragraph.element) or paragraph.has_open_field)


def _follow(element: Element, children: list[Element]) -> Element:
    """A new paragraph after this one, and like it."""
    twin = new_element(element, "p")
    twin.extend([*map(deepcopy, element.findall("{*}pPr")), *children])
    remove(twin.find("{*}pPr/{*}pageBreakBefore"))
    remove(element.find("{*}pPr/{*}sectPr"))  # The section now ends with the twin.
    element.addnext(twin)
    return twin


def _split(element: Element, line_breaks: list[Element]) -> None:
    for line_break in reversed(line_breaks):
        if line_break.getparent() is element:
            _follow(element, list(line_break.itersiblings()))
            remove(line_break)


def _turn(paragraph: Element, edition: Edition, styles: ParagraphStyles) -> None:
    is_wanted = edition.direction == "rtl" or (edition.direction == "auto" and edition.language.right_to_left)
    if is_wanted != is_on(styles.inherited(paragraph, "bidi")):
        set_property(paragraph, "bidi", val=str(int(is_wanted)))


def _describe(root: Element, edition: Edition) -> None:
    credits = "; ".join(edition.credits)
    description = "\n".join(filter(None, [root.findtext(f"{{{DC}}}description"), credits]))
    fields = {
        "language": edition.language.tag,
        "title": edition.title,
        "identifier": edition.identifier,
        "description": description,
    }
    for name, text in fields.items():
        if text:
            remove(root.find(f"{{{DC}}}{name}"))
            etree.SubElement(root, f"{{{DC}}}{name}").text = text
