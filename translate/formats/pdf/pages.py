"""What is printed on each page of a PDF: lines of text with their place and size, and pictures."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_double
from dataclasses import dataclass
from io import BytesIO
from math import hypot
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from translate.errors import BookError
from translate.formats import limits

_SMALLEST_PICTURE = 24
"""In points. Anything smaller is a rule or an ornament."""
_BACKGROUND = 0.85
"""A picture that covers this share of a page with text is the scan or paper behind that text."""
_MOST_PIXELS = 50_000_000
# PDFium puts U+FFFE for a hyphen at a line's end, and no line end after it.
_LINE = re.compile(r"[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_PDFIUM = threading.Lock()
"""PDFium may not be called from two threads at once, even for two files."""


@dataclass(frozen=True, slots=True)
class PrintedLine:
    text: str
    page: int
    left: float
    right: float
    y: float
    """Of its baseline, in points from the top."""
    size: float


@dataclass(frozen=True, slots=True)
class PrintedPicture:
    page: int
    number: int
    y: float
    is_photo: bool

    @property
    def name(self) -> str:
        return f"picture-{self.page + 1}-{self.number + 1}.{'jpg' if self.is_photo else 'png'}"


@dataclass(frozen=True, slots=True)
class Bookmark:
    title: str
    level: int
    page: int


@dataclass(frozen=True)
class PrintedBook:
    title: str
    author: str
    pages: list[list[PrintedLine]]
    pictures: list[PrintedPicture]
    outline: list[Bookmark]


def read_pages(path: Path) -> PrintedBook:
    with _opened(path) as pdf:
        if len(pdf) > limits.PDF_PAGES:
            raise BookError(f"{path} has more than the limit of {limits.PDF_PAGES:,} pages.")
        pages, pictures, size = [], list[PrintedPicture](), 0
        for number in range(len(pdf)):
            with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
                size += text.count_chars()
                if size > limits.PAGE_BYTES:
                    raise BookError(f"{path} has more than the limit of {limits.PAGE_BYTES:,} characters.")
                pages.append(list(_lines(text, number, page.get_height())))
                pictures += _pictures(page, number, has_text=bool(pages[-1]))
        outline = [
            Bookmark(" ".join(entry.get_title().split()), entry.level + 1, target.get_index())
            for entry in pdf.get_toc()
            if (target := entry.get_dest()) and target.get_index() is not None
        ]
        title, author = (" ".join(pdf.get_metadata_value(key).split()) for key in ("Title", "Author"))
    return PrintedBook(title, author, pages, pictures, outline)


def picture_bytes(path: Path, picture: PrintedPicture) -> bytes:
    with _opened(path) as pdf, closing(pdf[picture.page]) as page:
        image = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))[picture.number]
        if picture.is_photo:
            return bytes(image.get_data(decode_simple=True))
        file = BytesIO()
        with closing(image.get_bitmap(render=True)) as bitmap:  # Rendering applies its mask.
            bitmap.to_pil().save(file, "PNG")
        return file.getvalue()


@contextmanager
def _opened(path: Path) -> Iterator[pdfium.PdfDocument]:
    if path.stat().st_size > limits.FILE_BYTES:
        raise BookError(f"{path} is larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB.")
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(path)) as pdf:
            yield pdf
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise BookError(f"{path} is protected by a password or by DRM.") from error
        raise BookError(f"{path} is not a PDF, or is damaged.") from error


def _lines(page: pdfium.PdfTextPage, number: int, height: float) -> Iterator[PrintedLine]:
    text = page.get_text_range()
    position = units = 0
    for found in _LINE.finditer(text):
        line = found[0].strip()
        if not line:
            continue
        # PDFium counts in UTF-16.
        start = found.start() + found[0].index(line)
        units += _length(text[position:start])
        position = start
        first, middle, last = (
            raw.FPDFText_GetCharIndexFromTextIndex(page, units + at)
            for at in (0, _length(line[: _letter_near_middle(line)]), _length(line) - 1)
        )
        if min(first, middle, last) < 0:
            first = middle = last = max(first, 0)
        edges = [x for at in (first, last) for x in page.get_charbox(at, loose=True)[::2]]
        line = _LIGATURE.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), line)
        y, size = _baseline_and_size(page, middle)
        yield PrintedLine(re.sub("[\ufffe\x02]", "-", line), number, min(edges), max(edges), height - y, size)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _letter_near_middle(line: str) -> int:
    """The first letter may be a drop capital and the last a note mark."""
    return next((at for at in range(len(line) // 2, len(line)) if line[at].isalpha()), 0)


def _baseline_and_size(page: pdfium.PdfTextPage, index: int) -> tuple[float, float]:
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(page, index, x, y)
    raw.FPDFText_GetMatrix(page, index, matrix)
    return y.value, round(raw.FPDFText_GetFontSize(page, index) * hypot(matrix.c, matrix.d), 1) or 1.0


def _pictures(page: pdfium.PdfPage, number: int, has_text: bool) -> Iterator[PrintedPicture]:
    width, height = page.get_size()
    for at, image in enumerate(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
        left, bottom, right, top = image.get_bounds()
        is_background = has_text and (right - left) * (top - bottom) > _BACKGROUND * width * height
        if min(right - left, top - bottom) >= _SMALLEST_PICTURE and not is_background:
            columns, rows = image.get_px_size()
            if columns * rows <= _MOST_PIXELS:
                yield PrintedPicture(
                    number, at, height - top, image.get_filters(skip_simple=True) == ["DCTDecode"]
                )
