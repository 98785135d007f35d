"""Changes to the package document: language, title, identifier, credits, cover and page order."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import filetype

from translate.errors import InputError
from translate.formats import limits
from translate.formats.archive import href_to, resolve
from translate.formats.edition import Edition
from translate.formats.epub.identity import is_isbn, new_identifier
from translate.formats.epub.package import Package, declared_language, identifiers_of
from translate.formats.xhtml.markup import DC, OPF, Element, new_element, text_of
from translate.formats.xhtml.styling import Layout, Side
from translate.languages import UNKNOWN

PICTURE_TYPES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"


def describe_edition(root: Element, package: Package, edition: Edition, layout: Layout) -> None:
    """The date stays, so that a book builds to the same bytes every time."""
    metadata = _metadata(root)
    _correct_language(metadata, package, edition)
    _declare_language(metadata, edition)
    _name(metadata, package, edition)
    _identify(root, metadata, new_identifier(package, edition))
    for credit in edition.credits:
        _credit(root, metadata, package, credit)
    if layout.pages:
        _turn_pages(root, package, layout.pages, layout.writing_mode)


def describe_ncx(root: Element, package: Package, edition: Edition) -> None:
    if identifier := new_identifier(package, edition):
        for meta in root.iterfind("{*}head/{*}meta[@name='dtb:uid']"):
            meta.set("content", identifier)
    if edition.title:
        for text in root.iterfind("{*}docTitle/{*}text"):
            text.text = edition.title


def overrules_language(package: Package, edition: Edition) -> bool:
    """Whether the source is in another language than it declares."""
    source, declared = edition.source_language, declared_language(package)
    return source not in (None, UNKNOWN) and not (source and declared and declared.reads_as(source))


def read_cover(path: Path) -> tuple[str, bytes]:
    """The suffix that suits the picture, and its bytes."""
    data = limits.read_file(path, limits.PAGE_BYTES)
    suffix = f".{filetype.guess_extension(data)}"
    if suffix not in (".jpg", ".png", ".gif"):
        raise InputError(f"`cover` must be a JPEG, PNG or GIF picture, and {path} is not.")
    return suffix, data


def list_cover(root: Element, package: Package, member: str) -> None:
    metadata, manifest = _metadata(root), next(root.iter("{*}manifest"))
    for item in manifest.iterfind("{*}item[@properties]"):
        item.set("properties", item.get("properties", "").replace("cover-image", "").strip())
        if not item.get("properties"):
            del item.attrib["properties"]
    _remove(root.iterfind(".//{*}meta[@name='cover']"))
    name = _free_id(root, "seamline-cover")
    attributes = {
        "id": name,
        "href": href_to(package.member, member),
        "media-type": PICTURE_TYPES[Path(member).suffix],
    }
    _append(
        manifest,
        new_element(manifest, "item", attributes | ({"properties": "cover-image"} if package.epub3 else {})),
    )
    _append(metadata, new_element(metadata, "meta", {"name": "cover", "content": name}))


def show_cover(root: Element, page: str, old: str, new: str) -> bool:
    """Put the new cover wherever the page shows the old one, and say whether it does."""
    shown = False
    for picture in root.iter("{*}img", "{*}image"):
        for attribute in ("src", "href", _XLINK_HREF):
            if (href := picture.get(attribute)) and resolve(page, href)[0] == old:
                picture.set(attribute, href_to(page, new))
                shown = True
    return shown


def _metadata(root: Element) -> Element:
    return next(chain(root.iter("{*}dc-metadata"), root.iter("{*}metadata")))


def _correct_language(metadata: Element, package: Package, edition: Edition) -> None:
    declared = metadata.find(f"{{{DC}}}language")
    if declared is not None and edition.source_language and overrules_language(package, edition):
        declared.text = edition.source_language.tag


def _name(metadata: Element, package: Package, edition: Edition) -> None:
    title = metadata.find(f"{{{DC}}}title")
    if edition.title:
        if title is None:
            _append(metadata, title := _dublin_core(metadata, "title", ""))
        title.text = edition.title
    if title is not None and " ".join(text_of(title).split()) != package.title:
        # A library would go on sorting the book under its old name.
        title.attrib.pop(f"{{{OPF}}}file-as", "")
        _remove(meta for meta in _refining(metadata, title) if meta.get("property") == "file-as")
        _remove(metadata.getroottree().iterfind(".//{*}meta[@name='calibre:title_sort']"))


def _identify(root: Element, metadata: Element, identifier: str) -> None:
    """An ISBN becomes the edition's `dc:source`, and so does an identifier that is replaced."""
    identifiers = identifiers_of(root)
    for at, element in enumerate(identifiers):
        old = text_of(element).strip()
        is_replaced = at == 0 and bool(identifier)
        is_another_isbn = at > 0 and (is_isbn(old) or element.get(f"{{{OPF}}}scheme", "").upper() == "ISBN")
        if is_replaced or is_another_isbn:
            _remove(_refining(metadata, element))
            if old:
                _append(metadata, _dublin_core(metadata, "source", old))
        if is_replaced:
            element.text = identifier
            element.attrib.pop(f"{{{OPF}}}scheme", "")
        elif is_another_isbn:
            _remove([element])
    if identifier and not identifiers:
        _append(metadata, element := _dublin_core(metadata, "identifier", identifier))
        element.set("id", name := _free_id(root, "seamline-id"))
        root.set("unique-identifier", name)


def _refining(metadata: Element, element: Element) -> list[Element]:
    return [meta for meta in metadata.iter("{*}meta") if meta.get("refines") == f"#{element.get('id')}"]


def _remove(elements: Iterable[Element]) -> None:
    for element in list(elements):
        if (parent := element.getparent()) is not None:
            parent.remove(element)


def list_stylesheet(root: Element, package: Package, member: str) -> None:
    manifest = next(root.iter("{*}manifest"))
    attributes = {"id": _free_id(root, "seamline-css"), "href": href_to(package.member, member)}
    _append(manifest, new_element(manifest, "item", attributes | {"media-type": "text/css"}))


def _declare_language(metadata: Element, edition: Edition) -> None:
    """The target comes first, which is the one that readers take their dictionary from."""
    tag = edition.language.tag
    declared = metadata.findall(f"{{{DC}}}language")
    # A dictionary must go on declaring the languages that it is about.
    is_dictionary = metadata.find("{*}meta[@property='target-language']") is not None
    if declared and not edition.bilingual and not is_dictionary:
        declared[0].text = tag
    elif not declared:
        _append(metadata, _dublin_core(metadata, "language", tag))
    elif (declared[0].text or "").strip() != tag:
        language = _dublin_core(metadata, "language", tag)
        declared[0].addprevious(language)
        language.tail = declared[0].tail


def _credit(root: Element, metadata: Element, package: Package, text: str) -> None:
    credit = _dublin_core(metadata, "contributor", text)
    _append(metadata, credit)
    if package.epub3:
        credit.set("id", _free_id(root, "seamline-translator"))
        attributes = {"refines": f"#{credit.get('id')}", "property": "role", "scheme": "marc:relators"}
        role = new_element(metadata, "meta", attributes)
        role.text = "trl"
        _append(metadata, role)
    else:
        credit.set(f"{{{OPF}}}role", "trl")


def _turn_pages(root: Element, package: Package, side: Side, writing_mode: str) -> None:
    # EPUB 2 has no such attribute, though some books use it.
    spine = next(root.iter("{*}spine"))
    attribute = "page-progression-direction"
    if attribute in spine.attrib or (package.epub3 and side == "rtl"):
        spine.set(attribute, side)
    for kindle_hint in root.iterfind(".//{*}meta[@name='primary-writing-mode']"):
        lines = "vertical" if writing_mode == "vertical-rl" else "horizontal"
        kindle_hint.set("content", f"{lines}-{'rl' if side == 'rtl' else 'lr'}")


def _dublin_core(metadata: Element, name: str, text: str) -> Element:
    element = metadata.makeelement(f"{{{DC}}}{name}", nsmap={"dc": DC})
    element.text = text
    return element


def _append(parent: Element, element: Element) -> None:
    """Append on a line of its own, indented like the others."""
    if len(parent):
        element.tail, parent[-1].tail = parent[-1].tail, parent.text
    parent.append(element)


def _free_id(root: Element, name: str) -> str:
    taken = {element.get("id") for element in root.iter("{*}*")}
    while name in taken:
        name += "-2"
    return name
