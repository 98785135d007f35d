"""Books of any shape for tests, stand-in translations, and ways to look at what was built."""

import posixpath
import re
import zipfile
from urllib.parse import quote

from lxml import etree

from translate.formats import Edition, Selection, read
from translate.languages import find_language
from translate.markers import ITALIC, MARKER, NEW_PARAGRAPH

TYPES = {
    ".xhtml": "application/xhtml+xml",
    ".svg": "image/svg+xml",
    ".css": "text/css",
    ".js": "application/javascript",
    ".gif": "image/gif",
    ".ncx": "application/x-dtbncx+xml",
    ".xml": "application/x-dtbook+xml",
    ".otf": "font/otf",
}
GIF = b"GIF89a\x01\0\x01\0\x80\0\0\x88\x88\x88\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;"
XHTML_11 = '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "http://www.w3.org/TR/xhtml11/DTD/xhtml11.dtd">'
MATH = '<math xmlns="http://www.w3.org/1998/Math/MathML"><mi id="x">x</mi></math>'
TRANSLATED = "contains(@class, 'seamline-translation')"


def page(body, *, title="", head="", root="", doctype=""):
    return (
        f'<?xml version="1.0" encoding="utf-8"?>{doctype}<html xmlns="http://www.w3.org/1999/xhtml" '
        f'xmlns:epub="http://www.idpf.org/2007/ops" {root}><head><title>{title or 1}</title>{head}</head>'
        f"<body>{body}</body></html>"
    )


def nav(entries, more=""):
    items = "".join(f'<li><a href="{href}">{label}</a></li>' for href, label in entries.items())
    return page(f'<nav epub:type="toc"><ol>{items}</ol></nav>{more}')


def ncx(entries, title="1"):
    points = "".join(
        f'<navPoint id="n{n}" playOrder="{n}"><navLabel><text>{label}</text></navLabel>'
        f'<content src="{href}"/></navPoint>'
        for n, (href, label) in enumerate(entries.items(), 1)
    )
    return (
        '<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1" xml:lang="en">'
        f'<head><meta name="dtb:uid" content="test-book"/></head><docTitle><text>{title}</text></docTitle>'
        f"<navMap>{points}</navMap></ncx>"
    )


def package(files, *, version="3.0", title="1", language="en", spine=None, items=None, **parts):
    """`spine` and `items` map a file to more attributes. `parts` add markup to the package."""
    ids = {name: f"i{number}" for number, name in enumerate(files)}
    items = {"nav.xhtml": 'properties="nav"'} | (items or {})
    manifest = "".join(
        f'<item id="{ids[name]}" href="{quote(name)}" media-type="{TYPES[posixpath.splitext(name)[1]]}" '
        f"{items.get(name, '').format_map({posixpath.splitext(key)[0]: id for key, id in ids.items()})}/>"
        for name in files
    )
    spine = spine or {name: "" for name in files if name.endswith(".xhtml") and name != "nav.xhtml"}
    references = "".join(f'<itemref idref="{ids[name]}" {more}/>' for name, more in spine.items())
    modified = '<meta property="dcterms:modified">2020-01-01T00:00:00Z</meta>' * (version == "3.0")
    toc = f'toc="{ids["toc.ncx"]}"' if "toc.ncx" in ids else ""
    return (
        f'<package xmlns="http://www.idpf.org/2007/opf" version="{version}" unique-identifier="id">'
        '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">'
        '<dc:identifier id="id">test-book</dc:identifier>'
        f"<dc:title>{title}</dc:title><dc:language>{language}</dc:language>{modified}"
        f"{parts.get('metadata', '')}</metadata><manifest>{manifest}{parts.get('manifest', '')}</manifest>"
        f"<spine {toc} {parts.get('turn', '')}>{parts.get('in_spine', '')}{references}</spine>"
        f"{parts.get('after', '')}</package>"
    )


def container(*packages):
    rootfiles = "".join(
        f'<rootfile full-path="{path}" media-type="application/oebps-package+xml"/>' for path in packages
    )
    return (
        '<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
        f"<rootfiles>{rootfiles}</rootfiles></container>"
    )


def members_of(files, *, more=None, **options):
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": container("OPS/book.opf"),
        "OPS/book.opf": package(files, **options),
        **{f"OPS/{name}": data for name, data in files.items()},
        **(more or {}),
    }


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data, zipfile.ZIP_STORED if name == "mimetype" else None)
    return path


def write_book(folder, files, **options):
    """`files` maps names to contents, or is the body of the book's one page, `a.xhtml`."""
    files = {"a.xhtml": page(files)} if isinstance(files, str) else files
    return write_zip(folder / "book.epub", members_of(files, **options))


def cyrillic(text):
    """A stand-in translation: every letter becomes a Cyrillic one, and markers stay."""
    return re.sub(r"[^\W\d_]", lambda letter: chr(0x430 + ord(letter[0]) % 32), text)


def abused(rng, source):
    """A reply whose markers are dropped, doubled, moved, invented and turned inside out."""
    parts = [marker[0] for marker in MARKER.finditer(source) for _ in range(rng.choice([0, 1, 1, 2]))]
    parts += [
        rng.choice(["<{}>", "</{}>", "<{}/>"]).format(rng.randint(0, 5)) for _ in range(rng.randint(0, 3))
    ]
    parts += ["ж", *rng.sample(["\0", "\x0b", "\ud800", "\uffff", "]]>", "<b>", "&", "\n"], 2)]
    parts += rng.sample([f"<{ITALIC}>", f"</{ITALIC}>", f"<{NEW_PARAGRAPH}/>"] * 2, rng.randint(0, 3))
    rng.shuffle(parts)
    return "".join(parts)


def sources(path, **selection):
    return [unit.source for unit in read(path, Selection(**selection)).units]


def build(path, translate=str.upper, language="fr", selection=None, suffix=None, **edition):
    """Build with `translate`, a function of a unit's source or a table of them. Returns the new book."""
    book = read(path, selection or Selection())
    translate = translate.get if isinstance(translate, dict) else translate
    translations = {unit.key: text for unit in book.units if (text := translate(unit.source)) is not None}
    output = path.with_name(
        f"{path.stem}-{language}-{edition.get('bilingual', True)}{suffix or book.suffixes[0]}"
    )
    book.write(translations, Edition(find_language(language), **edition), output)
    return output


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tree(path, name="a.xhtml"):
    """A member, parsed strictly, with no namespace on its elements."""
    root = etree.fromstring(contents(path)[f"OPS/{name}"])
    for element in root.iter("{*}*"):
        element.tag = etree.QName(element).localname
    return root


def body(path, name="a.xhtml"):
    """The markup inside `body`, with the attributes of a French translation shortened to `T`."""
    markup = re.search(r"<body[^>]*>(.*)</body>", contents(path)[f"OPS/{name}"].decode(), re.DOTALL)[1]
    return markup.replace('class="seamline-translation" xml:lang="fr" lang="fr"', "T").replace("\n", "")
