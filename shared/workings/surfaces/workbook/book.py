"""Holds the workbook that is being written, with its worksheets and their look. A user's text stays text."""

import io
import re
from collections.abc import Sequence
from datetime import date
from itertools import count
from textwrap import wrap
from typing import Any

from xlsxwriter import Workbook

from workings.core import limits
from workings.surfaces.labels import NULL
from workings.surfaces.workbook.formulas import Place

_INK, _GREY = "#1F3A5F", "#6B7280"
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16, "font_color": _INK},
    "section": {"bold": True, "font_size": 12, "font_color": _INK},
    "heading": {"bold": True, "font_color": "white", "bg_color": _INK, "text_wrap": True, "valign": "vcenter"},
    "text": {"text_wrap": True},
    "conclusion": {"text_wrap": True, "font_size": 12, "bg_color": "#EEF3F9", "valign": "vcenter"},
    "warning": {"text_wrap": True, "font_color": "#9A3412"},
    "aside": {"font_color": _GREY},
    "words": {"font_color": _GREY, "text_wrap": True},
    "input": {"font_color": "#0000FF", "bg_color": "#FFF9E5", "border": 1, "border_color": "#E5E7EB"},
    "alarm": {"bold": True, "font_color": "#B91C1C"},
    "withdrawn": {"font_strikeout": True, "font_color": _GREY},
    "step": {},
    "fixed": {"font_color": _GREY, "italic": True},
}
COLOURS = ("#1F5FA8", "#D97706", "#15803D", "#9333EA", "#B91C1C", "#0E7490", "#6B7280", "#BE185D", "#4D7C0F", "#111827")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_LONGEST_TEXT = 32_000


class Book:
    def __init__(self, title: str) -> None:
        self._file = io.BytesIO()
        self.workbook = Workbook(self._file, {"in_memory": True})
        self.workbook.set_properties({"title": title, "author": "Workings"})
        self.sheets: dict[str, Any] = {}
        self._formats: dict[tuple[object, ...], Any] = {}
        self._names: set[str] = set()
        self._widths: dict[str, Sequence[float]] = {}
        self._lines: dict[tuple[str, int], int] = {}  # of wrapped text, by sheet and row

    def add_sheet(self, title: str) -> str:
        """Return the new sheet's name, made valid and distinct. A long one keeps both its ends, which tell most."""
        stem = " ".join(re.sub(r"[^\w,()&%+. -]", " ", title).split()) or "Sheet"
        stem = stem if len(stem) <= 27 else f"{stem[:11]}…{stem[-15:]}"
        taken = {"history", *map(str.casefold, self.sheets)}  # Excel keeps that one for itself
        names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        sheet = self.sheets[name] = self.workbook.add_worksheet(name)
        sheet.set_row(0, 26)
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.set_paper(9)
        sheet.fit_to_pages(1, 0)
        sheet.set_margins(0.5, 0.5, 0.6, 0.6)
        sheet.set_footer("&L&A&RPage &P of &N")
        return name

    def set_widths(self, sheet: str, widths: Sequence[float]) -> None:
        """Set the columns' widths in characters. The last applies to all further columns."""
        self._widths[sheet] = widths
        for column, width in enumerate(widths):
            self.sheets[sheet].set_column(
                column, column if column + 1 < len(widths) else column + limits.PERIODS, width
            )

    def format(self, style: str, number_format: str | None = None, right: bool = False) -> Any:
        key = style, number_format, right
        if key not in self._formats:
            number = {"num_format": number_format} if number_format else {}
            look = {"valign": "top", "align": "right" if right else "left", "indent": 1, **_STYLES[style], **number}
            self._formats[key] = self.workbook.add_format(look)
        return self._formats[key]

    def write(self, place: Place, value: object, look: Any, formula: str | None = None) -> None:
        """Write a cell. A formula is stored with its value, which is all that a preview or pandas can show."""
        sheet, row, column = self.sheets[place.sheet], place.row, place.column
        if isinstance(value, str):
            value = _as_text(value)
        if formula:
            sheet.write_formula(row, column, formula, look, NULL if value is None else value)
        elif isinstance(value, str):
            sheet.write_string(row, column, value, look)
        elif isinstance(value, date):
            sheet.write_datetime(row, column, value, look)
        else:
            sheet.write(row, column, value, look)

    def say(self, sheet: str, row: int, column: int, text: str, style: str = "text", right: bool = False) -> None:
        self.write(Place(sheet, row, column), text, self.format(style, right=right))
        width = self._widths[sheet][min(column, len(self._widths[sheet]) - 1)]
        if len(text) >= width and _STYLES[style].get("text_wrap"):
            self._lines[sheet, row] = max(self._lines.get((sheet, row), 1), len(wrap(text[:3000], int(width) - 2)))

    def paragraph(self, sheet: str, row: int, columns: int, text: str, style: str) -> None:
        """Write a text across several columns."""
        self.sheets[sheet].merge_range(row, 0, row, columns - 1, "", self.format(style))
        self.write(Place(sheet, row, 0), text, self.format(style))
        width = sum(self._widths[sheet][:columns]) * (0.85 if style == "conclusion" else 1)
        self._lines[sheet, row] = len(wrap(text[:4000], int(width))) + (style == "conclusion")

    def name(self, prefix: str, path: str, place: Place) -> str | None:
        """Define a name for the cell, unless that name is taken."""
        name = f"{prefix}_{re.sub('[^a-z0-9]', '_', path.lower())}"[:250]
        if name in self._names:
            return None
        self._names.add(name)
        self.workbook.define_name(name, f"={place.address()}")
        return name

    def finish(self) -> bytes:
        for (sheet, row), lines in self._lines.items():  # not every spreadsheet makes a row fit its text
            self.sheets[sheet].set_row(row, min(400, 15 * lines + 2))
        self.workbook.close()
        return self._file.getvalue()


def number_format(places: int) -> str:
    decimals = "0" * places if places <= 6 else "00" + "#" * (places - 2)
    return f"#,##0.{decimals}".removesuffix(".")


def _as_text(text: str) -> str:
    text = _CONTROL.sub(" ", text[:_LONGEST_TEXT])
    return f"{text} " if text.endswith("</r>") else text  # XlsxWriter would take `<r>…</r>` for markup
