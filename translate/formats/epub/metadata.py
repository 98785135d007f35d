"""Changes to the package document: language, credit, page order and the manifest."""

from itertools import chain

from translate.formats.edition import Edition
from translate.formats.epub.archive import href_to
from translate.formats.epub.layout import Layout
from translate.formats.epub.package import Package
from translate.formats.output import UNWRITABLE
from translate.formats.xhtml.markup import DC, OPF, Element, new_element
from translate.formats.xhtml.styling import Side


def describe_edition(root: Element, package: Package, edition: Edition, layout: Layout) -> None:
    """The identifier and the date stay: obfuscated fonts are keyed to one, and builds must be alike."""
    metadata = next(chain(root.iter("{*}dc-metadata"), root.iter("{*}metadata")))
    _declare_language(metadata, edition)
    _credit_models(root, metadata, package, edition)
    if layout.pages:
        _turn_pages(root, package, layout.pages, layout.writing_mode)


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


def _credit_models(root: Element, metadata: Element, package: Package, edition: Edition) -> None:
    models = f" with {UNWRITABLE.sub('', ', '.join(edition.models))}" if edition.models else ""
    credit = _dublin_core(metadata, "contributor", f"Machine-translated by Seamline{models}")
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
