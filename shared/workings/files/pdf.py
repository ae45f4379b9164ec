"""Reads the words of a PDF and their places, with PDFium."""

import re
import zlib
from collections import Counter
from contextlib import closing, suppress
from ctypes import c_double
from itertools import repeat
from math import atan2, degrees
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw as pdfium

from workings.core import limits
from workings.files.archives import Allowance, File

_ONE_AT_A_TIME = Lock()  # PDFium is not thread-safe, even for different documents
_WORD = re.compile(r"[^\s\x02]+\x02?")  # PDFium gives a hyphen at a line's end as 2, with no break after it
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_NOT_DRAWING = re.compile(rb"/(Image|Length1|EmbeddedFile|Type1C|CIDFontType0C|OpenType|ObjStm|XRef)\b")
_LOCKS = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
_FEWEST_WORDS = 8  # on some page; a scanner may stamp its name on each
_INSTEAD = "Download the PDF as it was issued, or the same figures as CSV or XLSX."


class Word(NamedTuple):
    """A word's place is in points, as the page is read: `line` grows downwards."""

    line: float
    left: float
    right: float
    height: float
    text: str
    follows_space: bool  # one that the page draws, as it does within a phrase and not between cells


def read_words(file: File, allowance: Allowance) -> list[list[Word]]:
    """Return each page's words."""
    _limit_drawing(file, allowance)
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(file.content)) as document:
            allowance.take(file, pages=len(document))
            pages = [_page_words(file, page, allowance) for page in document]
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKS:
            raise file.refusal("this PDF is locked with a password. Open it, and save a copy without one.") from None
        raise file.refusal("this PDF is damaged or cut short. Download it again.") from None
    if all(len(words) < _FEWEST_WORDS for words in pages):
        raise file.refusal(f"this PDF has no text: it is a scan, or a picture of its pages. {_INSTEAD}")
    return pages


def _limit_drawing(file: File, allowance: Allowance) -> None:
    """Refuse a page that unpacks to too much. PDFium would hold all of it before it can count a character."""
    content = memoryview(file.content)
    for stream in _STREAM.finditer(file.content):
        start, end = stream.end(), file.content.find(b"endstream", stream.end())
        about = file.content[max(0, start - 400) : start].rpartition(b" obj")[2]
        if end < 0:
            return
        with suppress(zlib.error):
            cap = limits.PDF_PAGE_BYTES
            size = 0 if _NOT_DRAWING.search(about) else len(zlib.decompressobj().decompress(content[start:end], cap))
            if size == cap:
                raise file.too_large(cap // limits.MEGABYTE, "MB of drawing on one page")
            allowance.take(file, bytes=size)


def _page_words(file: File, page: Any, allowance: Allowance) -> list[Word]:
    """Return the words that run the way of most. The others are a watermark, or a code up the margin."""
    with closing(page), closing(page.get_textpage()) as text_page:
        handle, count = text_page.raw, text_page.count_chars()
        allowance.take(file, characters=count)
        codes = map(pdfium.FPDFText_GetUnicode, repeat(handle), range(count))
        text = "".join([chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0xFFFE else "\ufffd" for code in codes])
        words = [_placed(handle, match) for match in _WORD.finditer(text)]
    ways = Counter(way for way, _ in words)
    usual = max(ways, key=ways.__getitem__, default=0)
    return [word for way, word in words if way == usual]


def _placed(handle: Any, match: re.Match[str]) -> tuple[int, Word]:
    """Return the angle at which a word runs, and the word as it stands once the page is turned by that."""
    first, matrix, box, x, y = match.start(), pdfium.FS_MATRIX(), pdfium.FS_RECTF(), c_double(), c_double()
    pdfium.FPDFText_GetMatrix(handle, first, matrix)
    pdfium.FPDFText_GetCharOrigin(handle, first, x, y)
    pdfium.FPDFText_GetLooseCharBox(handle, match.end() - 1, box)
    angle = round(degrees(atan2(matrix.b, matrix.a)) / 15) * 15 % 360 if abs(matrix.a + matrix.b) < 1e9 else 0
    turn = {90: -1j, 180: -1, 270: 1j}.get(angle, 1)
    start, low, high = (
        complex(*at) * turn for at in ((x.value, y.value), (box.left, box.bottom), (box.right, box.top))
    )
    is_spaced = match.string[first - 1].isspace() and pdfium.FPDFText_IsGenerated(handle, first - 1) == 0
    right, height = max(low.real, high.real), abs(high.imag - low.imag)
    return angle, Word(-start.imag, start.real, right, height, match[0].replace("\x02", "-"), is_spaced)
