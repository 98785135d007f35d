"""WordprocessingML: small questions and changes, paragraph styles, and accepting tracked changes."""

import re
from dataclasses import dataclass

from lxml import etree

from translate.formats.xhtml.markup import Element, name_of, names, new_element

# Word refuses a document whose properties are out of the schema's order. These are the ends of its lists.
_ORDER = {
    "rPr": (
        *("i", "iCs", "caps", "smallCaps", "strike", "dstrike", "outline", "shadow", "emboss", "imprint"),
        *("noProof", "snapToGrid", "vanish", "webHidden", "color", "spacing", "w", "kern", "position", "sz"),
        *(
            "szCs",
            "highlight",
            "u",
            "effect",
            "bdr",
            "shd",
            "fitText",
            "vertAlign",
            "rtl",
            "cs",
            "em",
            "lang",
        ),
        *("eastAsianLayout", "specVanish", "oMath"),
    ),
    "pPr": (
        *("bidi", "adjustRightInd", "snapToGrid", "spacing", "ind", "contextualSpacing", "mirrorIndents"),
        *("suppressOverlap", "jc", "textDirection", "textAlignment", "textboxTightWrap", "outlineLvl"),
        *("divId", "cnfStyle", "rPr", "sectPr"),
    ),
}
_ADDED = names("ins moveTo")
_REMOVED = names("del moveFrom")
_TRACES = re.compile(r"\w+Change|move(?:From|To)Range\w+|cellIns")


def qualified(beside: Element, name: str) -> str:
    """The name in Word's namespace, which differs in a strict document."""
    return etree.QName(etree.QName(beside).namespace, name).text


def attribute(element: Element | None, name: str = "val") -> str:
    return "" if element is None else element.get(qualified(element, name), "")


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off", "none")


def remove(element: Element | None) -> None:
    if element is not None and (parent := element.getparent()) is not None:
        parent.remove(element)


def properties(element: Element) -> Element:
    """A run's `rPr` or a paragraph's `pPr`, made if it has none."""
    name = f"{name_of(element)}Pr"
    found = element.find(qualified(element, name))
    if found is None:
        element.insert(0, found := new_element(element, name))
    return found


def set_property(element: Element, name: str, **values: str) -> None:
    listed = properties(element)
    remove(listed.find(qualified(listed, name)))
    order = _ORDER[name_of(listed)]
    later = order[order.index(name) :]
    at = next(
        (at for at, each in enumerate(listed) if name_of(each) in later or each.prefix != listed.prefix),
        len(listed),
    )
    listed.insert(
        at, new_element(listed, name, {qualified(listed, key): text for key, text in values.items()})
    )


@dataclass(frozen=True)
class ParagraphStyles:
    by_id: dict[str, Element]

    def _properties(self, paragraph: Element) -> list[Element]:
        """The paragraph, its style, and the styles that this is based on."""
        found, name = [paragraph], attribute(paragraph.find("{*}pPr/{*}pStyle"))
        while (style := self.by_id.get(name)) is not None and style not in found:
            found.append(style)
            name = attribute(style.find("{*}basedOn"))
        return found

    def inherited(self, paragraph: Element, name: str) -> Element | None:
        found = (each.find(f"{{*}}pPr/{{*}}{name}") for each in self._properties(paragraph))
        return next((each for each in found if each is not None), None)

    def level(self, paragraph: Element) -> int:
        """1 for a top heading, and 0 for the body."""
        if re.fullmatch("[0-9]", level := attribute(self.inherited(paragraph, "outlineLvl"))):
            return (int(level) + 1) % 10
        called = (attribute(style.find("{*}name")) for style in self._properties(paragraph)[1:2])
        found = re.fullmatch(r"heading ([1-9])", next(called, ""), re.IGNORECASE)
        return int(found[1]) if found else 0


def accept_changes(root: Element) -> bool:
    """Make the part read as if every tracked change were accepted, and say whether it had any."""
    changes = [
        element
        for element in root.iter(f"{{{root.nsmap[root.prefix]}}}*")
        if (name := name_of(element)) in _ADDED or name in _REMOVED or _TRACES.fullmatch(name)
    ]
    joined = []
    for change in changes:
        parent = change.getparent()
        owner = None if parent is None else parent.getparent()
        if name_of(change) in _ADDED:
            for child in list(change):
                change.addprevious(child)
        elif name_of(change) in _REMOVED and parent is not None and owner is not None:
            if name_of(parent) == "trPr":
                remove(owner)
            elif name_of(owner) == "pPr":
                joined.append(owner.getparent())
        remove(change)
    for paragraph in joined:
        _join_next(paragraph)
    return bool(changes)


def _join_next(paragraph: Element | None) -> None:
    """Its paragraph mark was deleted, so its text opens the next one."""
    following = None if paragraph is None else paragraph.getnext()
    if paragraph is not None and following is not None and name_of(following) == "p":
        at = int(following.find("{*}pPr") is not None)
        following[at:at] = [child for child in paragraph if name_of(child) != "pPr"]
        remove(paragraph)
