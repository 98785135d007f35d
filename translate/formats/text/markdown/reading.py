"""Markdown's blocks as the pages of a book, each stretch of text with its place in the source."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape, unescape
from itertools import accumulate
from pathlib import Path
from typing import IO, Literal
from urllib.parse import unquote

from markdown_it.token import Token

from translate.errors import BookError
from translate.formats import limits
from translate.formats.archive import is_remote
from translate.formats.chapters import chapter_level
from translate.formats.document import Document
from translate.formats.edition import Edition
from translate.formats.epub.making import Block, Manuscript, paginate, read_manuscript
from translate.formats.epub.metadata import PICTURE_TYPES
from translate.formats.epub.writing import translated_blocks
from translate.formats.selection import Selection
from translate.formats.text.files import SourceText, read_text
from translate.formats.text.markdown.inline import NEW_BLOCK, InlineMarkup, note_id
from translate.formats.text.markdown.syntax import NESTING, html_parser, markdown_parser
from translate.formats.xhtml.markup import BLOCKS
from translate.languages import language_or_none

_Kind = Literal["paragraph", "item", "heading", "cell", "html"]

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n(?=[\w\"'#-][^\n]*[:=]|#).*?\n(?:\1|\.\.\.)[ \t]*(?=\n|\Z)", re.DOTALL
)
_FIELD = re.compile(r"""^(title|author|lang)(?:uage)? *[:=] *["']?([^\n\[|>{].*?)["']? *$""", re.MULTILINE)
# What parts the text of an HTML block: the tags of blocks, and whatever holds no prose.
_HTML_STRUCTURE = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|pre|textarea|svg|math)\b.*?(?:</\1\s*>|\Z)|<[?!][^<>]*>"
    rf"|</?(?:{'|'.join(sorted(BLOCKS))}|html|col|colgroup|link|meta)(?:\s[^<>]*)?/?>",
    re.DOTALL | re.IGNORECASE,
)
_LINK = re.compile(r'(<a data-spelling="\d+"(?: epub:type="noteref")?(?: translate="no")?) href="([^"]*)"')
_ID = re.compile(r'<(?:h\d|aside) [^<>]*?\bid="([^"]*)"')


@dataclass(frozen=True, slots=True)
class _Place:
    start: int
    end: int
    kind: _Kind
    level: int = 0


def read(path: Path, selection: Selection, stored_keys: frozenset[str]) -> Document:
    source = read_text(path, selection.encoding)
    front = found[0] if (found := _FRONT_MATTER.match(source.text)) else ""
    fields = dict(_FIELD.findall(front))
    reader = _BlockReader(path, re.sub(r"[^\n]", " ", front) + source.text[len(front) :])
    language = language_or_none(fields.get("lang", ""))
    manuscript = Manuscript(
        _with_links(paginate(list(reader.blocks()))),
        title=fields.get("title", ""),
        author=fields.get("author", ""),
        language=language.tag if language else "",
        pictures={
            name: partial(limits.read_file, file, limits.FILE_BYTES) for file, name in reader.pictures.items()
        },
    )
    document = read_manuscript(path, manuscript, replace(selection, code="keep"))
    writer = _MarkdownWriter(source, reader.places, reader.inline, document)
    return replace(
        document, writers={path.suffix.lower(): writer, **document.writers}, warnings=source.warnings
    )


class _BlockReader:
    def __init__(self, path: Path, text: str) -> None:
        self.places: list[_Place] = []
        self.pictures: dict[Path, str] = {}
        self.inline = InlineMarkup(markdown_parser(), self._picture)
        self._path = path
        self._text = text.replace("\0", "\ufffd")
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._position = 0
        self._ids = Counter[str]()
        self._html = html_parser()

    def blocks(self) -> Iterator[Block]:
        tokens = self.inline.parser.parse(self._text)
        if any(token.level >= NESTING - 1 for token in tokens):
            raise BookError(f"{self._path} nests blocks deeper than the limit of {NESTING}.")
        level = chapter_level([int(token.tag[1]) for token in tokens if token.type == "heading_open"])
        parts, depth, heading = list[str](), 0, ""
        for before, token in zip([*tokens[-1:], *tokens], tokens, strict=False):
            if token.type == "inline":
                parts[-1] = self._text_block(before, token)
                if depth == 1 and before.type == "heading_open" and int(before.tag[1]) <= level:
                    heading = _words(token.children or ())
            else:
                parts.append(self._structure(token))
            depth += token.nesting
            if depth == 0:
                yield Block("".join(parts), heading)
                parts, heading = [], ""

    def _structure(self, token: Token) -> str:
        if token.type == "html_block":
            return "".join(self._html_block(token))
        if token.type == "footnote_reference_open":
            return f'<aside epub:type="footnote" id="{self._free_id(note_id(token.meta["label"]))}">'
        if token.nesting == 0:
            return "<hr/>" if token.type == "hr" else f"<pre>{escape(token.content)}</pre>"
        if token.nesting < 0:
            return f"</{token.tag or 'aside'}>"
        return f"<{token.tag}{_attributes(token)}>"

    def _text_block(self, opening: Token, token: Token) -> str:
        """The opening tag of a block of text, and that text."""
        level = int(opening.tag[1]) if opening.type == "heading_open" else 0
        is_cell = opening.tag in ("td", "th")
        kind: _Kind = "heading" if level else "cell" if is_cell else "item" if opening.hidden else "paragraph"
        source = token.content.replace("|", "\\|") if is_cell else token.content
        lines = [line.strip() for line in source.split("\n")]
        spans = [self._find(line, (token.map or [0])[0] + at, kind) for at, line in enumerate(lines)]
        self.places.append(_Place(spans[0][0], spans[-1][1], kind, level))
        attributes = f'{_attributes(opening)} data-block="{len(self.places) - 1}"'
        if level:
            slug = re.sub(r"[^\w\- ]", "", _words(token.children or ()).lower()).replace(" ", "-")
            attributes += f' id="{self._free_id(slug or "section")}"'
        return f"<{opening.tag}{attributes}>{self.inline.to_xhtml(token.children or ())}"

    def _find(self, text: str, line: int, kind: _Kind) -> tuple[int, int]:
        """Where a line's text stands, past the marks of the lists and quotations that hold it."""
        if not text:
            return self._position, self._position
        start, stop = max(self._starts[line], self._position), self._starts[line + 1]
        at = self._text.find(text, start, stop) if kind == "cell" else self._text.rfind(text, start, stop)
        if at < 0:
            raise BookError(f"Line {line + 1} of {self._path} cannot be read as Markdown.")
        self._position = at + len(text)
        return at, self._position

    def _html_block(self, token: Token) -> Iterator[str]:
        first, last = token.map or (0, 0)
        lines = token.content.split("\n")[: last - first]
        spans = [self._find(line.strip(), first + at, "html") for at, line in enumerate(lines)]
        # With the marks of an enclosing quotation blanked out, a place in this text is one in the source.
        text, origin = "", spans[0][0]
        for start, end in spans:
            text += " " * (start - origin - len(text)) + self._text[start:end]
        edges = [0, *(edge for found in _HTML_STRUCTURE.finditer(text) for edge in found.span()), len(text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if words := text[start:end].strip():
                start = origin + text.index(words, start)
                self.places.append(_Place(start, start + len(words), "html"))
                markup = self.inline.to_xhtml(self._html.parseInline(words)[0].children or ())
                yield f'<p data-block="{len(self.places) - 1}">{markup}</p>'

    def _free_id(self, name: str) -> str:
        """As GitHub numbers headings that are alike."""
        free = name
        while self._ids[free]:
            free = f"{name}-{self._ids[name]}"
            self._ids[name] += 1
        self._ids[free] += 1
        return free

    def _picture(self, address: str) -> str:
        """Only pictures in the book's own folder go into the EPUB."""
        folder = self._path.parent.resolve()
        try:
            file = (folder / unquote(address)).resolve()
            is_here = not is_remote(address) and file.is_relative_to(folder) and file.is_file()
        except (OSError, ValueError):
            return ""
        if not is_here or file.suffix.lower() not in PICTURE_TYPES:
            return ""
        return self.pictures.setdefault(file, f"picture-{len(self.pictures) + 1}{file.suffix.lower()}")


def _attributes(token: Token) -> str:
    return "".join(f' {name}="{escape(str(value))}"' for name, value in token.attrs.items())


def _words(tokens: Sequence[Token]) -> str:
    return " ".join("".join(each.content for each in tokens if each.type in ("text", "code_inline")).split())


def _with_links(pages: dict[str, list[Block]]) -> dict[str, list[Block]]:
    """Point each link at the page that holds its target. A link to another file leads nowhere in an EPUB."""
    homes = {
        found: name for name, page in pages.items() for block in page for found in _ID.findall(block.markup)
    }

    def relink(link: re.Match[str]) -> str:
        href = link[2]
        if href.startswith("#") and (page := homes.get(unquote(unescape(href[1:])))):
            return f'{link[1]} href="{page}{href}"'
        return link[0] if re.match(r"https?://\w|mailto:\w", href) else link[1]

    return {
        name: [replace(block, markup=_LINK.sub(relink, block.markup)) for block in page]
        for name, page in pages.items()
    }


@dataclass(frozen=True)
class _MarkdownWriter:
    source: SourceText
    places: list[_Place]
    inline: InlineMarkup
    as_epub: Document

    def __call__(self, translations: Mapping[str, str], edition: Edition, file: IO[bytes]) -> None:
        replacements = []
        for number, element in translated_blocks(self.as_epub, translations, edition):
            place = self.places[number]
            text = self.inline.to_markdown(element, is_html=place.kind == "html", is_copy=edition.bilingual)
            margin = self._margin(place)
            if place.kind == "cell":
                text = text.replace("|", "\\|")
            if place.kind == "heading":
                text = re.sub(r"(?<= )(?=#+$)", r"\\", text)
            takes_lines = place.kind in ("paragraph", "item")
            line_break = f"  \n{margin}" if takes_lines else "<br>"
            blocks = filter(
                None, (block.strip("\n").replace("\n", line_break) for block in text.split(NEW_BLOCK.strip()))
            )
            text = (f"\n{margin.rstrip()}\n{margin}" if takes_lines else line_break).join(blocks)
            if edition.bilingual:
                end, parting = self._after(place, margin)
                replacements.append((end, end, parting + text))
            else:
                replacements.append((place.start, place.end, text))
        self.source.write(replacements, file)

    def _margin(self, place: _Place) -> str:
        """What opens a further line of the block: its quotation marks, and spaces for its list's."""
        before = self.source.text[self.source.text.rfind("\n", 0, place.start) + 1 : place.start]
        before = re.sub(r"\[\^[^\]]*\]:\s*", "    ", re.sub(r"#+\s*$", "", before))
        return re.sub(r"[^>\t]", " ", before)

    def _after(self, place: _Place, margin: str) -> tuple[int, str]:
        """Where a translation goes beside its source, and what parts the two."""
        if place.kind in ("cell", "html"):
            return place.end, "<br>"
        if place.kind == "item":
            return place.end, f"  \n{margin}"
        if place.kind == "paragraph":
            return place.end, f"\n{margin.rstrip()}\n{margin}"
        text = self.source.text
        is_underlined = not text[text.rfind("\n", 0, place.start) + 1 : place.start].strip().endswith("#")
        rest = re.compile(r".*\n.*" if is_underlined else r".*").match(text, place.end)
        return rest.end() if rest else place.end, f"\n{margin.rstrip()}\n{margin}{'#' * place.level} "
