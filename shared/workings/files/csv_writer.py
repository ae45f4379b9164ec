"""Writes CSV in which a user's text stays text."""

import csv
import io
from collections.abc import Iterable

from workings.core.result import Cell

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def csv_text(rows: Iterable[Iterable[Cell]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([_defused(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue()


def _defused(text: str) -> str:
    """Return the text, with a leading apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(_FORMULA_STARTS) else text
