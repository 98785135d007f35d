"""A Word paragraph as one line with markers, and a translation as runs again.

Word splits runs wherever editing paused. Here text that looks alike is one stretch, the commonest look needs
no marker, and each other look, link or field is one.
"""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import groupby

from lxml import etree

from translate.formats.docx.markup import attribute, is_on, qualified, remove, set_property
from translate.formats.xhtml.inline import Close, Item, Kept, Open, Role, added_element, encode, join_text
from translate.formats.xhtml.markup import Element, name_of, names, new_element
from translate.formats.xhtml.mending.words import mend_words
from translate.languages import Language

_WRAPPERS = names("hyperlink smartTag customXml sdt dir bdo")
_IGNORED = names("#comment pPr rPr proofErr lastRenderedPageBreak softHyphen")
_OF_A_WRAPPER = names("sdtPr sdtEndPr smartTagPr customXmlPr")
_RANGE_STARTS = names("bookmarkStart commentRangeStart permStart")
_RANGE_ENDS = names("bookmarkEnd commentRangeEnd permEnd")
_ROLES = {
    **dict.fromkeys(("br", "cr", "tab", "ptab"), Role.BREAK),
    **dict.fromkeys(("oMath", "oMathPara", "sym", "fldSimple"), Role.WORD),
    **dict.fromkeys(("fldChar", "instrText"), Role.ANCHOR),
}
_CALLED = {"cr": "br", "oMath": "math", "oMathPara": "math", "drawing": "img", "pict": "img"}
_NO_PART_OF_A_LOOK = names("lang noProof kern spacing w rtl cs bCs iCs szCs snapToGrid webHidden")
_EMPHASIS = ("i", "b", "u", "strike")
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

_Look = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class _StyledText:
    text: str
    look: _Look


@dataclass(frozen=True, slots=True)
class _Original:
    """What a stand-in stands for: things to put before and after its text, or around it, or a look."""

    before: list[Element] = field(default_factory=list)
    after: list[Element] = field(default_factory=list)
    wrapper: Element | None = None
    look: _Look | None = None


class WordParagraph:
    """Reads a `w:p` without changing it. Its items hold stand-ins, named as in HTML, for Word's elements."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self.hints: list[str] = []
        self.new_paragraphs: list[Element] = []
        """The line breaks that `rebuilt` put where a reviewer asked for a new paragraph."""
        self._originals: dict[Element, _Original] = {}
        self._properties: dict[_Look, Element | None] = {}
        self._starts: list[Element] = []
        self._ends: list[Element] = []
        parts = self._parts(element)
        letters = Counter[_Look]()
        for part in parts:
            if isinstance(part, _StyledText):
                letters[part.look] += len(part.text.strip())
        # Plain text is the base even where italics outweigh it, since a reply may lose its markers.
        self._base = min(
            letters, key=lambda look: (not letters[look], bool(_emphasis(look)), -letters[look]), default=()
        )
        self.coded = encode(mend_words(self._items(parts)))

    @property
    def has_open_field(self) -> bool:
        """Whether a field starts or ends in another paragraph, as a table of contents does."""
        kinds = Counter(attribute(mark, "fldCharType") for mark in self.element.iter("{*}fldChar"))
        return kinds["begin"] != kinds["end"]

    def _parts(self, parent: Element) -> list[_StyledText | Item]:
        parts: list[_StyledText | Item] = []
        for child in parent:
            name = name_of(child)
            if name == "r":
                parts += self._run(child)
            elif name in _RANGE_STARTS or name in _RANGE_ENDS:
                (self._starts if name in _RANGE_STARTS else self._ends).append(child)
            elif name in _WRAPPERS or (name == "fldSimple" and _is_link(attribute(child, "instr"))):
                link = self._stand_in("a" if name != "sdt" else "label", _Original(wrapper=child))
                parts += [Open(link), *self._parts(_inside(child)), Close(link)]
            elif name not in _IGNORED and name not in _OF_A_WRAPPER:
                parts.append(self._kept(name, [child]))
        return self._with_fields(parts)

    def _run(self, run: Element) -> Iterator[_StyledText | Item]:
        listed = run.find("{*}rPr")
        look = _look_of(listed)
        self._properties.setdefault(look, listed)
        for child in run:
            name = name_of(child)
            if name in ("t", "noBreakHyphen"):
                yield _StyledText((child.text or "") if name == "t" else "‑", look)
            elif name == "ruby":
                base, reading = ("".join(_texts(child.find(f"{{*}}{part}"))) for part in ("rubyBase", "rt"))
                self.hints.append(" ".join(f"{base} ({reading})".split()))
                yield _StyledText(base, look)
            elif name not in _IGNORED:
                yield self._kept(name, [child])

    def _with_fields(self, parts: list[_StyledText | Item]) -> list[_StyledText | Item]:
        """Each whole field as one thing. Word computes a field's text, except a link's."""
        done: list[_StyledText | Item] = []
        begun: list[int] = []
        for part in parts:
            kind = self._field_mark(part)
            if kind == "begin":
                begun.append(len(done))
            done.append(part)
            if kind == "end" and begun:
                at = begun.pop()
                done[at:] = self._field(done[at:], follows_tab=self._is_tab(done[at - 1]) if at else False)
        return done

    def _field(self, parts: list[_StyledText | Item], follows_tab: bool) -> list[_StyledText | Item]:
        shown = next((at + 1 for at, part in enumerate(parts) if self._field_mark(part) == "separate"), 0)
        opening = self._elements(parts[:shown])
        code = "".join(each.text or "" for each in opening if name_of(each) == "instrText")
        if _is_link(code) or any(isinstance(part, Open) for part in parts):
            link = self._stand_in("a", _Original(opening, self._elements(parts[-1:])))
            return [Open(link), *parts[shown:-1], Close(link)]
        # After a tab it is the page number of a line of the contents.
        return [self._kept("fldSimple", self._elements(parts), Role.ASIDE if follows_tab else None)]

    def _elements(self, parts: list[_StyledText | Item]) -> list[Element]:
        elements = []
        for part in parts:
            if isinstance(part, _StyledText):
                elements.append(self._new_run(part.look, _text_element(self.element, part.text)))
            elif isinstance(part, Kept) and not isinstance(part.node, str):
                elements += self._originals[part.node].before
        return elements

    def _field_mark(self, part: _StyledText | Item) -> str:
        first, *rest = self._elements([part]) if isinstance(part, Kept) else [self.element]
        return attribute(first, "fldCharType") if name_of(first) == "fldChar" and not rest else ""

    def _is_tab(self, part: _StyledText | Item) -> bool:
        return isinstance(part, Kept) and name_of(self._elements([part])[0]) == "tab"

    def _kept(self, name: str, elements: list[Element], role: Role | None = None) -> Kept:
        return Kept(
            self._stand_in(_CALLED.get(name, name), _Original(elements)), role or _ROLES.get(name, Role.ASIDE)
        )

    def _stand_in(self, name: str, original: _Original) -> Element:
        element = etree.Element(name)
        self._originals[element] = original
        return element

    def _items(self, parts: list[_StyledText | Item]) -> list[Item]:
        items: list[Item] = []
        for look, group in groupby(
            parts, key=lambda part: part.look if isinstance(part, _StyledText) else None
        ):
            inside = [part.text if isinstance(part, _StyledText) else part for part in group]
            if look is None or look == self._base or not "".join(map(str, inside)).strip():
                items += inside
                continue
            raised = {"superscript": "sup", "subscript": "sub"}
            name = next((raised.get(each[-1], "") for each in look if each[0] == "vertAlign"), "")
            style = self._stand_in(name or _emphasis(look) or "span", _Original(look=look))
            items += [Open(style), *inside, Close(style)]
        return items

    def rebuilt(self, translation: str, language: Language, is_copy: bool) -> list[Element]:
        """The children of a paragraph that holds the translation.

        A copy stands beside its source, and repeats no picture, note or bookmark. Otherwise they are moved.
        """
        assert self.coded
        top = new_element(self.element, "p")
        parents, looks, is_italic = [top], [self._base], False
        items = self.coded.decode(translation)
        for item in join_text(
            i.node if isinstance(i, Kept) and isinstance(i.node, str) else i for i in items
        ):
            if isinstance(item, str):
                parents[-1].append(run := self._new_run(looks[-1], _text_element(top, item)))
                _set_language(run, language)
                for name in ("i", "iCs") if is_italic else ():
                    set_property(run, name)
            elif added_element(item) is not None:
                if isinstance(item, Kept):
                    self.new_paragraphs.append(self._new_run(looks[-1], new_element(top, "br")))
                    parents[-1].append(self.new_paragraphs[-1])
                else:
                    is_italic = isinstance(item, Open)
            elif isinstance(item, Open):
                original = self._originals[item.element]
                parents[-1].extend(self._placed(original.before, is_copy))
                looks.append(looks[-1] if original.look is None else original.look)
                parents.append(_wrap(parents[-1], original.wrapper, is_copy))
            elif isinstance(item, Close):
                del parents[-1], looks[-1]
                parents[-1].extend(self._placed(self._originals[item.element].after, is_copy))
            elif not isinstance(item.node, str) and (not is_copy or self._is_repeated(item)):
                parents[-1].extend(self._placed(self._originals[item.node].before, is_copy))
        return list(top) if is_copy else [*self._starts, *top, *self._ends]

    def _is_repeated(self, item: Kept) -> bool:
        first = self._elements([item])[0]
        is_page_break = name_of(first) == "br" and attribute(first, "type") in ("page", "column")
        is_trailing = self.coded is not None and item.role is Role.BREAK and item in self.coded.tail
        return item.role in (Role.WORD, Role.BREAK) and not (is_page_break or is_trailing)

    def _placed(self, elements: list[Element], is_copy: bool) -> Iterator[Element]:
        """Each in a run of its own, if it stood in a run."""
        for element in elements:
            run, placed = element.getparent(), deepcopy(element) if is_copy else element
            if is_copy:
                for inner in list(placed.iter(*(f"{{*}}{name}" for name in _RANGE_STARTS | _RANGE_ENDS))):
                    remove(inner)
            in_run = run is not None and name_of(run) == "r"
            yield _run_like(run.find("{*}rPr"), placed, run) if run is not None and in_run else placed

    def _new_run(self, look: _Look, child: Element) -> Element:
        return _run_like(self._properties.get(look), child, self.element)


def _run_like(listed: Element | None, child: Element, beside: Element) -> Element:
    run = new_element(beside, "r")
    run.extend([child] if listed is None else [deepcopy(listed), child])
    return run


def _text_element(beside: Element, text: str) -> Element:
    element = new_element(beside, "t", {_XML_SPACE: "preserve"})
    element.text = text
    return element


def _texts(element: Element | None) -> list[str]:
    return [] if element is None else [each.text or "" for each in element.iter("{*}t")]


def _is_link(code: str) -> bool:
    return code.split()[:1] == ["HYPERLINK"]


def _inside(wrapper: Element) -> Element:
    content = wrapper.find("{*}sdtContent")
    return wrapper if content is None else content


def _wrap(parent: Element, wrapper: Element | None, is_copy: bool) -> Element:
    """Append an empty twin of the wrapper, and give the element that its text goes in."""
    if wrapper is None or (is_copy and name_of(wrapper) == "sdt"):
        return parent
    twin = etree.SubElement(parent, wrapper.tag, dict(wrapper.attrib))
    twin.extend(deepcopy(child) for child in wrapper if name_of(child) in _OF_A_WRAPPER)
    if name_of(wrapper) == "sdt":
        remove(twin.find(".//{*}dataBinding"))  # Word would put the bound text back.
        return etree.SubElement(twin, qualified(twin, "sdtContent"))
    return twin


def _look_of(listed: Element | None) -> _Look:
    """The properties of a run that a reader can see."""
    look: list[tuple[str, ...]] = []
    for each in () if listed is None else listed:
        name = name_of(each)
        if name == "rFonts":
            look += [(name, font)] if (font := attribute(each, "ascii")) else []
        elif name not in _NO_PART_OF_A_LOOK and (name not in _EMPHASIS or is_on(each)):
            look.append((name, *(() if name in ("i", "b") else each.values())))
    return tuple(sorted(look))


def _emphasis(look: _Look) -> str:
    return next((name for name in _EMPHASIS if any(each[0] == name for each in look)), "")


def _set_language(run: Element, language: Language) -> None:
    tag = proofing_tag(language)
    is_east_asian = language.code in ("ja", "ko", "zh")
    values = {"val": tag, "eastAsia": tag} if is_east_asian else {"val": tag}
    set_property(run, "lang", **(values | {"bidi": tag} if language.right_to_left else values))
    remove(run.find("{*}rPr/{*}rtl"))
    if language.right_to_left:
        set_property(run, "rtl")


def proofing_tag(language: Language) -> str:
    """Word knows a language by its region: zh-CN, and not zh-Hans."""
    return f"{language.code}-{language.region}" if language.region else language.code
