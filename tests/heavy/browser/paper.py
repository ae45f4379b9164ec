"""Reads back a result that was printed to PDF."""

from ctypes import byref

import pypdfium2
from pypdfium2 import raw

FIRST_SERIES_COLOUR = bytes.fromhex("1c7263")
MOST_PIXELS_OF_A_LEGEND = 400


class Printed:
    def __init__(self, content):
        self.pages = list(pypdfium2.PdfDocument(content))

    def count(self, text, page=None):
        """Return how often the text is on one page, or on all. Spaces are ignored, since a PDF does not keep them."""
        pages = self.pages if page is None else [self.pages[page]]
        whole = "".join(one.get_textpage().get_text_bounded() for one in pages)
        return "".join(whole.split()).count("".join(text.split()))

    @property
    def first_page_has_a_chart(self):
        pixels = bytes(self.pages[0].render(scale=2, rev_byteorder=True).buffer)
        return pixels.count(FIRST_SERIES_COLOUR) > MOST_PIXELS_OF_A_LEGEND

    @property
    def smallest_type(self):
        """Return the size in points of the smallest letter on any page."""
        sizes, matrix = [], raw.FS_MATRIX()
        for text in (page.get_textpage() for page in self.pages):
            for index in range(text.count_chars()):
                if chr(raw.FPDFText_GetUnicode(text, index)).isalnum():
                    raw.FPDFText_GetMatrix(text, index, byref(matrix))
                    sizes.append(raw.FPDFText_GetFontSize(text, index) * abs(matrix.a))
        return min(sizes)
