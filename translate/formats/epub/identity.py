"""An edition's identifier, and the obfuscated fonts that are keyed to it."""

import re
from collections.abc import Iterator
from hashlib import sha1
from itertools import cycle
from uuid import NAMESPACE_URL, uuid5

from translate.formats.archive import Archive, resolve
from translate.formats.edition import Edition
from translate.formats.epub.package import ADOBE_OBFUSCATION, ENCRYPTION, IDPF_OBFUSCATION, Package
from translate.formats.xhtml.parsing import parse, serialize

_ISBN = re.compile(r"(?:urn:)?isbn\b.*|97[89](?:[- ]?\d){10}|\d(?:[- ]?\d){8}[- ]?[\dX]", re.IGNORECASE)
_UUID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
_IDPF_BYTES, _ADOBE_BYTES = 1040, 1024


def is_isbn(identifier: str) -> bool:
    return bool(_ISBN.fullmatch(identifier.strip()))


def new_identifier(package: Package, edition: Edition) -> str:
    """The user's, or one in place of an ISBN, which is the source's alone. Empty if the old one stays."""
    old = next(iter(package.identifiers), "")
    if edition.identifier or not is_isbn(old):
        return edition.identifier
    return uuid5(NAMESPACE_URL, f"{old} {edition.language.tag} {edition.bilingual}").urn


def rekey_fonts(archive: Archive, package: Package, identifier: str) -> Iterator[tuple[str, bytes]]:
    """Each font obfuscated anew, by the standard method, since Adobe's needs the identifier to be a UUID."""
    listing = archive.find(ENCRYPTION)
    if not listing or not package.identifiers:
        return
    root = parse(listing, archive.read(listing))
    uuid = next(filter(None, map(_UUID.search, package.identifiers)), None)
    masks = {IDPF_OBFUSCATION: (_idpf_key(package.identifiers[0]), _IDPF_BYTES)}
    if uuid:
        masks[ADOBE_OBFUSCATION] = (bytes.fromhex(uuid[0].replace("-", "")), _ADOBE_BYTES)
    fonts = {}
    for data in root.iter("{*}EncryptedData"):
        method, reference = data.find("{*}EncryptionMethod"), data.find(".//{*}CipherReference")
        if method is None or reference is None or (mask := masks.get(method.get("Algorithm", ""))) is None:
            continue
        if member := archive.find(resolve("", reference.get("URI", ""))[0]):
            method.set("Algorithm", IDPF_OBFUSCATION)
            fonts[member] = mask
    for member, mask in fonts.items():
        font = archive.start_of(member, archive.size(member))
        yield member, _masked(_masked(font, *mask), _idpf_key(identifier), _IDPF_BYTES)
    yield listing, serialize(root)


def _idpf_key(identifier: str) -> bytes:
    return sha1(re.sub(r"[ \t\r\n]", "", identifier).encode(), usedforsecurity=False).digest()


def _masked(font: bytes, key: bytes, length: int) -> bytes:
    return bytes(byte ^ mask for byte, mask in zip(font[:length], cycle(key))) + font[length:]
