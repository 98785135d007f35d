"""Inline Markdown as XHTML that remembers its spelling, and such XHTML as Markdown again."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TypeAlias

from markdown_it import MarkdownIt
from markdown_it.token import Token

from translate.formats.xhtml.inline import ADDRESS, BREAK_CLASS
from translate.formats.xhtml.markup import NOT_PROSE, Element, name_of, names, text_of
from translate.formats.xhtml.repair import attributes_of

NEW_BLOCK = "\n\0\n"
"""Stands for a paragraph break that a reviewer added."""

_EMPHASIS = {"em": "*", "strong": "**", "s": "~~"}
_VALID_ANYWHERE = names("b cite code em i kbd mark q s samp small strong sub sup u var")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)(.*?)(/?)>", re.DOTALL)
_ADDRESS_OR_SPECIAL = re.compile(
    rf"(?P<address>(?![^ ]*[*`\[]){ADDRESS})|"
    r"[\\`*\[\]]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|&(?=#?\w+;)|~(?=~)|(?<=~)~|\$(?=\S.*\$)"
)
_OPENS_A_BLOCK = re.compile(
    r"\d{1,9}(?=[.)](?:\s|$))|(?=#{1,6}(?:\s|$)|[-+](?:\s|$)|[-=]+\s*$|[-:| ]{3,}$|>)"
)

_Typed: TypeAlias = tuple[str, str | None]
"""What opens an element and what closes it. With None to close it, the first is the whole of it."""


@dataclass
class InlineMarkup:
    """Holds the spellings of one document, each found by its element's `data-spelling`."""

    parser: MarkdownIt
    picture: Callable[[str], str]
    """The name in the EPUB of the picture at an address, or "" if it is not there."""
    spellings: list[_Typed] = field(default_factory=list)

    def to_xhtml(self, tokens: Sequence[Token]) -> str:
        parts: list[str] = []
        opened: list[tuple[str, int, Token]] = []
        for token in tokens:
            tag = _TAG.fullmatch(token.content) if token.type == "html_inline" else None
            if token.nesting > 0:
                opened.append((token.type, len(parts), token))
                parts.append("")
            elif token.nesting < 0:
                while opened[-1][2].nesting == 0:
                    opened.pop()  # A tag that is not closed within its emphasis stays a thing by itself.
                _, at, opening = opened.pop()
                parts[at], closing = self._pair(opening, token)
                parts.append(closing)
            elif tag and tag[1] and opened and opened[-1][0] == tag[2].lower():
                _, at, opening = opened.pop()
                parts[at], closing = self._html_pair(opening.content, token.content)
                parts.append(closing)
            else:
                if tag and not (tag[1] or tag[4]) and tag[2].lower() not in ("br", "img", "wbr"):
                    opened.append((tag[2].lower(), len(parts), token))
                parts.append(self._single(token))
        return "".join(parts)

    def _spelt(self, name: str, spelling: _Typed, attributes: dict[str, str] | None = None) -> str:
        self.spellings.append(spelling)
        pairs = "".join(f' {key}="{escape(value)}"' for key, value in (attributes or {}).items())
        return f'<{name} data-spelling="{len(self.spellings) - 1}"{pairs}>'

    def _pair(self, opening: Token, closing: Token) -> tuple[str, str]:
        if opening.tag in _EMPHASIS:
            return f"<{opening.tag}>", f"</{opening.tag}>"
        link = {"href": str(opening.attrGet("href"))}
        if "source" in closing.meta:
            return self._spelt("a", (closing.meta["source"], None), link | {"translate": "no"}), "</a>"
        return self._spelt("a", ("[", closing.meta["target"]), link), "</a>"

    def _html_pair(self, opening: str, closing: str) -> tuple[str, str]:
        name, attributes = _read_tag(opening)
        kept = {key: value for key, value in attributes.items() if (key, value) == ("translate", "no")}
        if name in ("script", "style", "rt", "rp", *NOT_PROSE):
            kept["translate"] = "no"
        if name == "a" and "href" in attributes:
            kept["href"] = self.parser.normalizeLink(attributes["href"])
        elif name not in _VALID_ANYWHERE:
            name = "span"
        return self._spelt(name, (opening, closing), kept), f"</{name}>"

    def _single(self, token: Token) -> str:
        text = escape(token.content, quote=False)
        match token.type:
            case "text" | "text_special":
                return text
            case "softbreak":
                return "\n"
            case "hardbreak":
                return "<br/>"
            case "code_inline":
                return f"{self._spelt('code', (token.meta['source'], None))}{text}</code>"
            case "image":
                words = "".join(child.content or " " * (child.tag == "br") for child in token.children or ())
                return self._picture(str(token.attrGet("src")), words, ("![", token.meta["target"]))
            case "footnote_ref":
                label = token.meta["label"]
                link = {"epub:type": "noteref", "href": f"#{note_id(label)}"}
                return f"{self._spelt('a', (f'[^{label}]', None), link)}<sup>{token.meta['id'] + 1}</sup></a>"
            case "html_inline":
                return self._html_single(token.content)
        source = f"{token.markup}{token.content}{token.markup}"
        return f"{self._spelt('span', (source, None), {'translate': 'no'})}{escape(source)}</span>"

    def _html_single(self, source: str) -> str:
        name, attributes = _read_tag(source)
        if name == "img":
            return self._picture(attributes.get("src", ""), "", (source, None))
        name = "br" if name == "br" else "span"
        return f"{self._spelt(name, (source, None))}</{name}>"

    def _picture(self, address: str, words: str, spelling: _Typed) -> str:
        if name := self.picture(address):
            return f"{self._spelt('img', spelling, {'src': name, 'alt': words})}</img>"
        return f"{self._spelt('span', spelling, {'class': 'absent-picture', 'title': words})}</span>"

    def to_markdown(self, block: Element, *, is_html: bool, is_copy: bool) -> str:
        """The block's contents, with `\\n` for each line break. A copy has no picture and no note mark."""
        if is_html:
            return _Speller(self.spellings, is_copy, as_tags=True, is_html=True).inside(block).strip()
        text = _Speller(self.spellings, is_copy, as_tags=False).inside(block)
        tagged = _Speller(self.spellings, is_copy, as_tags=True).inside(block)
        # Stars make no emphasis between punctuation and a letter, as in **好，**他说.
        if text != tagged and self._rendered(text) != self._rendered(tagged):
            text = tagged
        lines = filter(None, map(str.strip, text.split("\n")))
        return "\n".join(map(_as_text_line, lines))

    def _rendered(self, text: str) -> str:
        return str(self.parser.renderInline(text))


def note_id(label: str) -> str:
    return f"note-{label.encode().hex()}"


def _read_tag(source: str) -> tuple[str, dict[str, str]]:
    tag = _TAG.fullmatch(source)
    return (tag[2].lower(), attributes_of(tag[3])) if tag and not tag[1] else ("", {})


def _as_text_line(line: str) -> str:
    found = _OPENS_A_BLOCK.match(line)
    return f"{found[0]}\\{line[found.end() :]}" if found else line


@dataclass(frozen=True)
class _Speller:
    spellings: list[_Typed]
    is_copy: bool
    as_tags: bool
    is_html: bool = False

    def inside(self, element: Element) -> str:
        text = self._escape(element.text)
        for child in element:
            spelt, tail = self._element(child), self._escape(child.tail)
            # "!" before a link would make it a picture, and "(" after a note mark a link.
            text = (
                f"{text[:-1]}\\!"
                if text.endswith("!") and spelt.startswith("[") and spelt[1] != "^"
                else text
            )
            text += (
                spelt + ("\\" if spelt.endswith("]") and tail[:1] == "(" and not self.is_html else "") + tail
            )
        return text

    def _escape(self, text: str | None) -> str:
        text = (text or "").replace("\n", " ")
        if self.is_html:
            return escape(text, quote=False)
        # A backslash in a bare address would become part of it.
        return _ADDRESS_OR_SPECIAL.sub(lambda found: found[0] if found["address"] else f"\\{found[0]}", text)

    def _element(self, element: Element) -> str:
        name, number = name_of(element), element.get("data-spelling")
        if element.get("class") == BREAK_CLASS:
            return NEW_BLOCK
        if number is None:
            return "\n" if name == "br" else self._emphasis(name, self.inside(element))
        opening, closing = self.spellings[int(number)]
        is_picture = name == "img" or element.get("class") == "absent-picture"
        if self.is_copy and (is_picture or opening.startswith(("[^", "{#", "[!", "[ ]", "[x]", "[X]"))):
            return ""
        if closing is None:
            return opening.replace("\n", " ")
        inside = (
            self._escape(element.get("alt") or element.get("title")) if is_picture else self.inside(element)
        )
        if self.is_copy and not (inside or text_of(element)):
            return ""
        return f"{opening}{inside}{closing}".replace(NEW_BLOCK, " ").replace("\n", " ")

    def _emphasis(self, name: str, inside: str) -> str:
        inside = inside.replace(NEW_BLOCK, "\n")
        words = inside.strip()
        if not words or name not in _EMPHASIS:
            return inside
        opening, closing = (f"<{name}>", f"</{name}>") if self.as_tags else (_EMPHASIS[name],) * 2
        return inside.replace(words, f"{opening}{words}{closing}", 1)
