"""Reads back a result that was printed to PDF."""

from ctypes import byref

import pypdfium2
from pypdfium2 import raw


class Printed:
    def __init__(self, content):
        self.pages = list(pypdfium2.PdfDocument(content))
        self.texts = [" ".join(page.get_textpage().get_text_bounded().split()) for page in self.pages]

    @property
    def first_page_has_a_chart(self):
        return any(self.pages[0].get_objects([raw.FPDF_PAGEOBJ_IMAGE]))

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
