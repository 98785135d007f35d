"""XLIFF 1.2: a file element for each member, a trans-unit for each segment."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from urllib.parse import quote

from lxml import etree

from translate.errors import InputError
from translate.review.inline import read_codes, write_codes
from translate.review.segments import Returned, Segment, digest, one_line

_NAMESPACE = "urn:oasis:names:tc:xliff:document:1.2"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_UNTRANSLATED = "needs-translation"


def xliff_bytes(segments: Iterable[Segment], source_language: str, target_language: str) -> bytes:
    root = etree.Element(f"{{{_NAMESPACE}}}xliff", version="1.2", nsmap={None: _NAMESPACE})
    languages = {"source-language": source_language or "und", "target-language": target_language}
    for member, its_segments in groupby(segments, lambda segment: segment.member):
        body = _add(
            _add(root, "file", {"original": _name(member), "datatype": "xhtml", **languages}), "body", {}
        )
        for segment in its_segments:
            _add_unit(body, segment)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"


def _name(name: str) -> str:
    """A member's name may hold a control character, which XML cannot. It is spelt as in a URL."""
    return _NOT_IN_XML.sub(lambda found: quote(found[0], errors="surrogatepass"), name)


def _add_unit(body: etree._Element, segment: Segment) -> None:
    unit = _add(
        body,
        "trans-unit",
        {"id": _name(segment.key), "extradata": digest(segment.target), _SPACE: "preserve"},
    )
    state = "translated" if segment.edited else "needs-review-translation"
    write_codes(_add(unit, "source", {}), segment.source, segment.markers)
    target = _add(unit, "target", {"state": state if segment.target else _UNTRANSLATED})
    write_codes(target, segment.target, segment.markers)
    for note in segment.notes:
        _add(unit, "note", {"from": "seamline"}).text = one_line(note)


def _add(parent: etree._Element, name: str, attributes: Mapping[str, str]) -> etree._Element:
    """A child on a line of its own. `pretty_print` would also indent a text that holds nothing but codes."""
    child = etree.SubElement(parent, f"{{{_NAMESPACE}}}{name}", attributes)
    parent.text = child.tail = "\n"
    return child


def read_xliff(data: bytes, current: Mapping[str, Segment]) -> Iterator[Returned]:
    keys = {_name(key): key for key in current}
    for file in _parse(data).iter("{*}file"):
        for unit in file.iter("{*}trans-unit"):
            key = keys.get(unit.get("id", ""), unit.get("id", ""))
            target = unit.find("{*}target")
            source_text, target_text, left_out = read_codes(
                unit.find("{*}source"), target, current[key].source if key in current else ""
            )
            # Some tools fill each open target with a copy of its source.
            if target is not None and target.get("state") == _UNTRANSLATED and target_text == source_text:
                target_text = ""
            yield Returned(
                f"line {unit.sourceline}",
                key,
                source_text,
                target_text,
                digest=unit.get("extradata", ""),
                language=file.get("target-language", ""),
                left_out=left_out,
            )


def _parse(data: bytes) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"it is neither an XLSX workbook nor well-formed XLIFF ({one_line(error.msg)})."
        ) from error
    if etree.QName(root).localname != "xliff" or not root.get("version", "1").startswith("1"):
        raise InputError("it is not XLIFF 1.2.")
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        raise InputError(f"line {entity.sourceline} uses the entity {entity.text}; type the text itself.")
    return root
