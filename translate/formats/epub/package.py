"""The package document, as ebooklib reads it: metadata, manifest and spine."""

import posixpath
import re
from dataclasses import dataclass
from typing import Literal

from ebooklib import epub
from lxml import etree

from translate.errors import BookError
from translate.formats import limits
from translate.formats.archive import Archive, ZipFormat, is_remote, resolve
from translate.formats.xhtml.markup import DC, OPF, Element
from translate.formats.xhtml.parsing import parse
from translate.languages import Language, language_or_none

Kind = Literal["page", "nav", "ncx", "package"]

CONTAINER = "META-INF/container.xml"
EPUB_ZIP = ZipFormat("an EPUB", CONTAINER)

_PAGE_TYPES = {"application/xhtml+xml", "text/html", "application/x-dtbook+xml", "text/x-oeb1-file"}
_PAGE_SUFFIXES = (".xhtml", ".html", ".htm")
_MEDIA_TYPES = ("image/", "audio/", "video/")
_MARKUP = re.compile(
    rb"(?!%PDF).*?<(?:\w+:)?(?:html|body|p|div|h1|svg|dtbook)[\s>]", re.IGNORECASE | re.DOTALL
)
_SNIFFED_BYTES = 4096
_SVG_TYPE = "image/svg+xml"
ENCRYPTION = "META-INF/encryption.xml"
IDPF_OBFUSCATION = "http://www.idpf.org/2008/embedding"
ADOBE_OBFUSCATION = "http://ns.adobe.com/pdf/enc#RC"


@dataclass(frozen=True)
class TextFile:
    """A member that holds text."""

    member: str
    kind: Kind
    in_spine: bool = False
    fixed: bool = False


@dataclass(frozen=True)
class Package:
    member: str
    epub3: bool
    title: str
    identifiers: list[str]
    """The unique one first."""
    cover: str | None
    """The member that is its cover picture."""
    languages: list[str]
    turns_right_to_left: bool
    fixed: bool
    """Whether the book as a whole has a fixed layout, as a comic has."""
    narrated: bool
    files: list[TextFile]
    """In reading order: the spine, the pages outside it, the contents, and the package itself."""
    stylesheets: list[str]
    drawings: list[str]
    """SVG files that are pictures rather than pages."""
    missing: list[str]
    unreadable: list[str]
    """Pages of the spine that are neither markup nor pictures, and have no fallback."""


class _Reader(epub.EpubReader):  # type: ignore[misc]
    """Reads the package and no other file. The stock reader loads every video, and fails on a missing one."""

    def read(self, root: Element) -> epub.EpubBook:
        etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
        for item in root.findall("{*}manifest/{*}item"):
            if not item.get("href"):
                item.clear()
                item.tag = "skipped"
        for spine in root.iterfind("{*}spine"):
            spine.attrib.pop("toc", "")
        # Old packages keep their metadata one level down.
        etree.strip_tags(root, "{*}dc-metadata", "{*}x-metadata")
        # ebooklib fails on metadata that never mentions Dublin Core.
        etree.SubElement(next(root.iter(f"{{{OPF}}}metadata")), f"{{{DC}}}type")
        self.container = root.getroottree()
        self._load_metadata()
        self._load_manifest()
        self._load_spine()
        return self.book

    def read_file(self, name: str) -> bytes:
        return b""


def open_packages(archive: Archive) -> list[Package]:
    """Each rendition's package. The first is the default, and its text is known to be readable."""
    packages = [_read_package(archive, member) for member in _find_packages(archive)]
    _refuse_drm(archive, packages[0])
    if sum(archive.size(file.member) for file in packages[0].files) > limits.ALL_PAGES_BYTES:
        limit = limits.ALL_PAGES_BYTES // limits.MEGABYTE
        raise BookError(f"The pages of {archive.path} come to more than the limit of {limit} MB.")
    return packages


def declared_language(package: Package) -> Language | None:
    return language_or_none(package.languages[0]) if package.languages else None


def identifiers_of(root: Element) -> list[Element]:
    """The unique one first."""
    return sorted(
        root.iter(f"{{{DC}}}identifier"), key=lambda each: each.get("id") != root.get("unique-identifier")
    )


def _find_packages(archive: Archive) -> list[str]:
    container = parse(CONTAINER, archive.read(CONTAINER))
    paths = [
        rootfile.get("full-path", "")
        for rootfile in container.iter("{*}rootfile")
        if rootfile.get("media-type", "application/oebps-package+xml") == "application/oebps-package+xml"
    ]
    members = [
        member for path in paths if (member := archive.find(path) or archive.find(resolve("", path)[0]))
    ]
    if not members:
        raise BookError(f"{archive.path} is damaged: the package file that {CONTAINER} names is missing.")
    return list(dict.fromkeys(members))


def _read_package(archive: Archive, member: str) -> Package:
    root = parse(member, archive.read(member))
    for part in ("metadata", "manifest", "spine"):
        if root.find(f"{{{OPF}}}{part}") is None:
            raise BookError(f"{archive.path} is damaged: {member} has no {part}.")
    book = _Reader(archive.path).read(root)
    names = {
        item: posixpath.normpath(posixpath.join(posixpath.dirname(member), item.file_name))
        for item in book.items
        if not is_remote(item.file_name)
    }
    # Some tools list a page once for each of its sections, as page.xhtml#section.
    members = {
        item: found
        for item, name in names.items()
        if (found := archive.find(name) or archive.find(name.partition("#")[0]))
    }
    fixed = any(
        meta.get("property") == "rendition:layout" and (meta.text or "").strip() == "pre-paginated"
        for meta in root.iter("{*}meta")
    )
    spine = _spine(book, root, fixed)
    files = _text_files(archive, members, spine, fixed)
    cover_ids = root.xpath("//*[contains(@properties, 'cover-image')]/@id | //*[@name='cover']/@content")
    with_fallback = root.xpath("//*[@fallback]/@id")
    pages = {file.member for file in files}
    return Package(
        member=member,
        epub3=not (book.version or "2").startswith(("1", "2")),
        title=" ".join((book.title or "").split()),
        identifiers=[(each.text or "").strip() for each in identifiers_of(root) if each.text],
        cover=next((name for item, name in members.items() if item.id in cover_ids), None),
        languages=[tag.strip() for tag, _ in book.get_metadata("DC", "language") if tag],
        turns_right_to_left=book.direction == "rtl",
        fixed=fixed or _is_all_pictures(book),
        narrated=any(isinstance(item, epub.EpubSMIL) for item in book.items),
        files=[*files, TextFile(member, "package")],
        stylesheets=[name for item, name in members.items() if item.media_type == "text/css"],
        drawings=[
            name for item, name in members.items() if item.media_type == _SVG_TYPE and name not in pages
        ],
        missing=[name for item, name in names.items() if item not in members],
        unreadable=[
            name
            for item, name in members.items()
            if item.id in spine and item.id not in with_fallback and name not in pages and not _is_media(item)
        ],
    )


def _refuse_drm(archive: Archive, package: Package) -> None:
    encryption = archive.find(ENCRYPTION)
    if not encryption:
        return
    files = {file.member for file in package.files}
    for data in parse(encryption, archive.read(encryption)).iter("{*}EncryptedData"):
        methods = {method.get("Algorithm") for method in data.iter("{*}EncryptionMethod")}
        locked = {archive.find(resolve("", ref.get("URI", ""))[0]) for ref in data.iter("{*}CipherReference")}
        if locked & files and not methods & {IDPF_OBFUSCATION, ADOBE_OBFUSCATION}:
            raise BookError(f"{archive.path} is protected by DRM, so its text cannot be read.")


def _is_all_pictures(book: epub.EpubBook) -> bool:
    pictures = {item.id for item in book.items if (item.media_type or "").startswith("image/")}
    return bool(book.spine) and all(item_id in pictures for item_id, _linear in book.spine)


def _spine(book: epub.EpubBook, root: Element, fixed: bool) -> dict[str, bool]:
    """The ids in reading order, each followed by its fallbacks, and whether their layout is fixed."""
    fallbacks = {item.get("id"): item.get("fallback") for item in root.iter("{*}item")}
    properties = {ref.get("idref"): ref.get("properties", "") for ref in root.iter("{*}itemref")}
    spine: dict[str, bool] = {}
    for item_id, _linear in book.spine:
        layout = properties.get(item_id, "")
        while item_id and item_id not in spine:
            spine[item_id] = "layout-pre-paginated" in layout or (fixed and "layout-reflowable" not in layout)
            item_id = fallbacks.get(item_id)
    return spine


def _text_files(
    archive: Archive, members: dict[epub.EpubItem, str], spine: dict[str, bool], fixed: bool
) -> list[TextFile]:
    place = {item_id: index for index, item_id in enumerate(spine)}
    files: dict[str, TextFile] = {}
    for item in sorted(members, key=lambda item: place.get(item.id, len(place))):
        if kind := _kind(item) or (item.id in spine and _spine_kind(archive, item, members[item])):
            is_fixed = spine.get(item.id, fixed and kind == "page")
            files.setdefault(members[item], TextFile(members[item], kind, item.id in spine, is_fixed))
    return sorted(files.values(), key=lambda file: ("page", "nav", "ncx").index(file.kind))


def _kind(item: epub.EpubItem) -> Kind | None:
    if isinstance(item, epub.EpubNav):
        return "nav"
    if isinstance(item, epub.EpubNcx) or item.file_name.endswith(".ncx"):
        return "ncx"
    return "page" if item.media_type in _PAGE_TYPES else None


def _spine_kind(archive: Archive, item: epub.EpubItem, member: str) -> Kind | None:
    """The spine's items are pages whatever type they declare, if they hold markup."""
    if item.media_type == _SVG_TYPE or item.file_name.endswith(_PAGE_SUFFIXES):
        return "page"
    start = archive.start_of(member, _SNIFFED_BYTES).replace(b"\0", b"")  # UTF-16
    return "page" if not _is_media(item) and _MARKUP.match(start) else None


def _is_media(item: epub.EpubItem) -> bool:
    return (item.media_type or "").startswith(_MEDIA_TYPES)
