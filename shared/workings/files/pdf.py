"""Reads the words of a PDF and their places, with PDFium."""

import re
import zlib
from array import array
from collections import defaultdict
from contextlib import closing, suppress
from ctypes import c_double
from itertools import repeat
from math import atan2, degrees
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw as pdfium

from workings.core import limits
from workings.files.grids import Allowance, File

_ONE_AT_A_TIME = Lock()  # PDFium is not thread-safe, even for different documents
_WORD = re.compile(r"[^\s\x02]{1,200}\x02?")  # PDFium gives a hyphen at a line's end as 2, with no break after it
_TURNS: dict[float, complex] = {90: -1j, 180: -1, 270: 1j}
_FARTHEST = 1e6  # in points; a damaged page may put a word at infinity
_NOT_DRAWING = re.compile(rb"/(Image|Length1|EmbeddedFile|Type1C|CIDFontType0C|OpenType|ObjStm|XRef)\b")
_LOCKS = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
_FEWEST_WORDS = 8  # on some page; a scanner may stamp its name on each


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
        instead = "Download the PDF as it was issued, or the same figures as CSV or XLSX."
        raise file.refusal(f"this PDF has no text: it is a scan, or a picture of its pages. {instead}")
    return pages


def _limit_drawing(file: File, allowance: Allowance) -> None:
    """Refuse a page that unpacks to too much. PDFium would hold all of it before it can count a character."""
    for part in file.content.split(b"endstream"):
        about, _, stream = part.partition(b"stream")
        with suppress(zlib.error):
            packed = b"" if _NOT_DRAWING.search(about[-400:]) else stream.lstrip(b"\r\n")
            size = len(zlib.decompressobj().decompress(packed, limits.PDF_PAGE_BYTES))
            if size == limits.PDF_PAGE_BYTES:
                raise file.too_large(size // limits.MEGABYTE, "MB of drawing on one page")
            allowance.take(file, bytes=size)


def _page_words(file: File, page: Any, allowance: Allowance) -> list[Word]:
    """Return the words that run the way of most. The others are a watermark, or a code up the margin."""
    with closing(page), closing(page.get_textpage()) as text_page:
        allowance.take(file, characters=(count := text_page.count_chars()), shapes=pdfium.FPDFPage_CountObjects(page))
        # Asked for as a whole, the text lacks some characters, and those after them would be out of place.
        codes = array("I", map(pdfium.FPDFText_GetUnicode, repeat(text_page.raw), range(count)))
        matches = list(_WORD.finditer(codes.tobytes().decode("utf-32-le", "replace").replace("\0", "\ufffd")))
        allowance.take(file, words=len(matches))
        if len(matches) > limits.PDF_PAGE_WORDS:
            raise file.too_large(limits.PDF_PAGE_WORDS, "words on one page")
        return max(_by_angle(text_page.raw, matches).values(), key=len, default=[])


def _by_angle(handle: Any, matches: list[re.Match[str]]) -> dict[float, list[Word]]:
    """Return the words by the angle at which they run, each placed as if the page were turned by that."""
    words, matrix, box, x, y = defaultdict(list), pdfium.FS_MATRIX(), pdfium.FS_RECTF(), c_double(), c_double()
    for match in matches:
        first, text = match.start(), match[0].replace("\x02", "-")
        pdfium.FPDFText_GetMatrix(handle, first, matrix)
        pdfium.FPDFText_GetCharOrigin(handle, first, x, y)
        pdfium.FPDFText_GetLooseCharBox(handle, match.end() - 1, box)
        is_spaced = match.string[first - 1].isspace() and not pdfium.FPDFText_IsGenerated(handle, first - 1)
        angle = round(degrees(atan2(matrix.b, matrix.a)) / 15, 0) * 15 % 360
        turn = _TURNS.get(angle, 1)
        start, corner = complex(x.value, y.value) * turn, complex(box.left, box.bottom) * turn
        size = complex(box.right, box.top) * turn - corner
        if abs(start) + abs(corner) + abs(size) < _FARTHEST:
            right = corner.real + max(0, size.real)
            words[angle].append(Word(-start.imag, start.real, right, abs(size.imag), text, is_spaced))
    return words
