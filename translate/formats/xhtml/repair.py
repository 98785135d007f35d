"""Loose markup to well-formed XML, with no text lost.

lxml's own `recover` drops text silently, and HTML parsers lower-case SVG and let `<title/>` swallow the page.
"""

import re
from html import escape, unescape
from html.entities import html5

from translate.formats import limits
from translate.formats.output import UNWRITABLE
from translate.formats.xhtml.markup import BLOCKS, DC, EPUB, OPF, STYLES, SVG, TEXT_ONLY, VOID, XHTML, names

_NAME = r"[A-Za-z_][A-Za-z0-9_.-]*+(?::[A-Za-z_][A-Za-z0-9_.-]*+)?"
# A value that runs into another tag has lost its closing quote, and must not swallow the text.
_QUOTED = r"""(?:"(?:[^"<]|<(?![/a-z]))*+"|'(?:[^'<]|<(?![/a-z]))*+')"""
_TOKEN = re.compile(
    rf"""<!--(?P<comment>(?:(?!<!--).)*?)-->
    | <!\[CDATA\[(?P<cdata>(?:(?!<!\[CDATA\[).)*?)\]\]>
    | (?P<doctype><!DOCTYPE[^<>\[]*+)(?:\[(?:(?!<!DOCTYPE).)*?\]\s*)?>
    | (?P<stylesheet><\?xml-stylesheet\s[^<>?]*+\?>) | <\?[^<>]*+>
    | </(?P<end>{_NAME})\s*>
    | <(?P<start>{_NAME})(?P<attributes>[\s/](?:=\s*{_QUOTED}|[^<>])*+)?>
    | (?P<text>[^<]+|<)""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(rf"""({_NAME})(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_DOCTYPE = re.compile(r'<!DOCTYPE\s+\w+(\s+PUBLIC\s+"[\w /.-]*"\s+"[\w:/.-]*")?\s*')
_REFERENCE = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9A-Fa-f]{1,8};?|(\w+;))")

_DEFAULT_NAMESPACES = {"html": XHTML, "svg": SVG, "math": "http://www.w3.org/1998/Math/MathML"}
_PREFIXES = {"epub": EPUB, "dc": DC, "opf": OPF, "svg": SVG, "xlink": "http://www.w3.org/1999/xlink"}
_ROOTS = names("html svg ncx package container encryption dtbook")
# The open elements that a start tag ends, as HTML has it.
_ENDS = dict.fromkeys(BLOCKS - TEXT_ONLY - {"text", "textPath"}, names("p")) | {
    "body": names("head"),
    "li": names("p li"),
    "dt": names("p dt dd"),
    "dd": names("p dt dd"),
    "td": names("p td th"),
    "th": names("p td th"),
    "tr": names("p td th tr"),
    "option": names("option"),
    "rt": names("rb rp rt"),
    "rp": names("rb rp rt"),
}


class TooDeep(Exception):
    """The markup nests past the limit."""


def repair(text: str, scripts_are_raw: bool = False) -> str:
    """With `scripts_are_raw`, as in HTML, an entity in a script or a stylesheet is not one."""
    text = UNWRITABLE.sub(" ", text)
    writer = _Writer()
    position = 0
    while token := _TOKEN.match(text, position):
        position = token.end()
        if token["start"]:
            name = _normal(token["start"])
            writer.start(name, token["attributes"] or "")
            if name in ("script", "style") and writer.open[-1:] == [name]:
                position = writer.script(text, position, scripts_are_raw)
        elif token["end"]:
            writer.end(_normal(token["end"]))
        elif token["comment"] is not None:
            writer.parts.append(f"<!--{token['comment'].replace('--', '- -').replace('--', '- -')} -->")
        elif token["stylesheet"]:
            writer.parts.append(token["stylesheet"])
        elif token["doctype"] and not writer.open:
            writer.doctype = f"{token['doctype']}>" if _DOCTYPE.fullmatch(token["doctype"]) else ""
        else:
            writer.text(token["cdata"] or _unescape(token["text"] or ""))
    return writer.finish()


class _Writer:
    def __init__(self) -> None:
        self.doctype = ""
        self.parts: list[str] = []
        self.open: list[str] = []
        self._prefixes = dict(_PREFIXES)

    def start(self, name: str, attributes: str) -> None:
        if not self.open and name.rpartition(":")[2] not in _ROOTS:
            self._start_page(name)
        self._end_implied(_ENDS.get(name, frozenset()))
        if len(self.open) >= limits.NESTING:
            raise TooDeep
        found = attributes_of(attributes.removesuffix("/"))
        found = self._namespaces(name, found) | found
        pairs = "".join(f' {key}="{escape(value)}"' for key, value in found.items())
        self.parts.append(f"<{name}{pairs}>")
        self.open.append(name)
        if attributes.endswith("/") or (name in VOID and self.open[0] == "html"):
            self.end(name)

    def end(self, name: str) -> None:
        # The root and the body stay open for any text that strays after them.
        if name in self.open[1:] and (name != "body" or self.open.count(name) > 1):
            while self._end_last() != name:
                pass

    def text(self, text: str) -> None:
        if not self.open and text.strip():
            self._start_page("p")
        if self.open:
            self.parts.append(escape(text, quote=False))

    def script(self, text: str, position: int, is_raw: bool) -> int:
        """Write a script or a stylesheet, in which `<` opens no tag, and return where it ends."""
        end = re.compile(rf"</{self.open[-1]}\s*>|</head>|</body>|\Z", re.IGNORECASE).search(text, position)
        assert end
        code = text[position : end.start()]
        if not is_raw:
            code = re.sub(r"<!\[CDATA\[|\]\]>", "", code) if "<![CDATA[" in code else _unescape(code)
        self.text(code)
        return end.start()

    def finish(self) -> str:
        if not self.open:
            self._start_page("p")
        while self.open:
            self._end_last()
        return self.doctype + "".join(self.parts)

    def _namespaces(self, element: str, attributes: dict[str, str]) -> dict[str, str]:
        """A declaration of each namespace that a tag uses, since the page may have none."""
        self._prefixes |= {key[6:]: uri for key, uri in attributes.items() if key.startswith("xmlns:")}
        used = [name.partition(":")[0] for name in (element, *attributes) if ":" in name]
        declared = {
            f"xmlns:{prefix}": self._prefixes.get(prefix, f"urn:undeclared:{prefix}")
            for prefix in used
            if prefix not in ("xml", "xmlns")
        }
        if element in _DEFAULT_NAMESPACES:
            declared["xmlns"] = _DEFAULT_NAMESPACES[element]
        return declared

    def _start_page(self, first: str) -> None:
        self.start("html", "")
        if first not in ("head", "body"):
            self.start("body", "")

    def _end_implied(self, ended: frozenset[str]) -> None:
        for name in self.open[::-1]:
            if name in ended:
                self.end(name)
            elif name not in STYLES:
                return

    def _end_last(self) -> str:
        name = self.open.pop()
        self.parts.append(f"</{name}>")
        return name


def attributes_of(source: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for match in _ATTRIBUTE.finditer(source):
        value = next((value for value in match.groups()[1:] if value is not None), match[1])
        found.setdefault(_normal(match[1]), _unescape(value))
    return found


def _normal(name: str) -> str:
    return name.lower() if name.isupper() else name


def _unescape(text: str) -> str:
    """Only whole references are resolved: `?a=1&copy=2` and `R&D` stay as typed."""
    text = _REFERENCE.sub(lambda ref: html5.get(ref[1], ref[0]) if ref[1] else unescape(ref[0]), text)
    return UNWRITABLE.sub(" ", text)
