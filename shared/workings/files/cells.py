"""A cell is the text of one place in a table. This is what the readers of amounts and dates share."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from workings.core.wording import quoted, words

UNCOMPUTED = "#UNCOMPUTED!"  # stands in a workbook's cell for a formula that has no stored value
_NO_VALUE = "a formula has no stored value. Open the workbook in a spreadsheet, let it calculate, and save it."
_TOTAL = re.compile(
    r"(grand |sub ?)?totals?( (for .*|amount|debits?|credits?|money .*|in|out|transactions))?"
    r"|sum|summe|gesamt\w*|totaal|totale"
)


class Numeral(str):
    """A numeral is a workbook's own number. Its point is a decimal point, whatever the text cells around it use."""

    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:  # the number 1.234 is not the text "1.234", which may mean 1234
        return str.__eq__(self, other) is True and (isinstance(other, Numeral) or "." not in self)

    def __ne__(self, other: object) -> bool:
        return not self == other


class CellError(Exception):
    """A cell cannot be read. The caller knows its row. `choices` are file options that settle it, by label."""

    def __init__(self, cell: str, reason: str, choices: Mapping[str, Mapping[str, Any]] = {}) -> None:
        text = f"{quoted(str(cell)) if cell else 'an empty cell'} {reason}"
        super().__init__(_NO_VALUE if cell == UNCOMPUTED else text)
        self.cell, self.choices = cell, choices


def cell_text(value: object) -> str:
    """Return a workbook's value as a cell."""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if type(value) is float or type(value) is int:
        digits = f"{value:.15g}"  # all that Excel keeps; the rest is binary noise, as in 8041.290000000001
        in_full = Decimal(f"{value:.10f}" if abs(value) < 1 else digits).normalize() if "e" in digits else None
        return Numeral(digits if in_full is None else f"{in_full:f}")
    return str(value).strip()


def is_total(label: str) -> bool:
    """Return true if a label says only that its row adds up others."""
    return len(label) < 100 and bool(_TOTAL.fullmatch(words(label)))


def plain(text: str) -> str:
    """Return the text with full-width forms and odd spaces made ordinary, and invisible marks removed."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text)
    return text if text.isprintable() else "".join(char for char in text if unicodedata.category(char) != "Cf")
