"""Cutting any of a book's files into passages: a page, the NCX or the package's metadata."""

from translate.formats.epub.package import TextFile
from translate.formats.xhtml.cutting import CutRules, cut_page
from translate.formats.xhtml.labels import cut_label
from translate.formats.xhtml.markup import DC, Element, name_of, text_of
from translate.formats.xhtml.passages import Cut


def cut_file(root: Element, file: TextFile, rules: CutRules) -> Cut:
    if file.kind == "ncx":
        return _cut_ncx(root)
    if file.kind == "package":
        return _cut_package(root)
    return cut_page(root, rules)


def _cut_ncx(root: Element) -> Cut:
    cut = Cut()
    for text in root.iter("{*}text"):
        label = text.getparent()
        entry = None if label is None else label.getparent()
        if label is None or entry is None:
            continue
        if name_of(entry) == "pageTarget":
            cut.leave("page number", text_of(text))
        elif name_of(label) == "docAuthor":
            cut.leave("author", text_of(text))
        else:
            content = entry.find("{*}content")
            cut_label(cut, text, link="" if content is None else content.get("src", ""))
    return cut


def _cut_package(root: Element) -> Cut:
    cut = Cut()
    for title in root.iter(f"{{{DC}}}title"):
        cut_label(cut, title, link="")
    for description in root.iter(f"{{{DC}}}description"):
        cut_label(cut, description)
    for creator in root.iter(f"{{{DC}}}creator"):
        cut.leave("author", text_of(creator))
    for reference in root.iterfind("{*}guide/{*}reference"):
        cut_label(cut, reference, "title", link=reference.get("href"))
    return cut
