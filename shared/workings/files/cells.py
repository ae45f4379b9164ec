"""Cells and grids are what the readers of tables, amounts and dates share."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from workings.core.errors import InvalidInput
from workings.core.fixes import Fix, file_fix
from workings.core.remarks import ResultWarning
from workings.core.wording import quoted, words
from workings.files.archives import File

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


class Grid(NamedTuple):
    """A grid is a text file, a sheet or a document. `rows[0]` is row 1, and an empty or ruled row is kept as `[]`."""

    file: File
    sheet: str | None
    rows: list[list[str]]
    note: str | None = None  # on how it was read
    hidden: bool = False  # a sheet that the spreadsheet does not show
    pages: Sequence[int] = ()  # the page of each row, in a PDF
    warnings: Sequence[ResultWarning] = ()  # such as that a page is missing

    @property
    def is_printed(self) -> bool:
        """Return true if the cells were put together from the places of words, so that a check must confirm them."""
        return bool(self.pages)

    def place(self, row: int) -> str:
        """Return where a person would look for a row, such as `row 12` or `page 2`."""
        return f"page {self.pages[min(row, len(self.pages)) - 1]}" if self.pages else f"row {row}"

    def unconfirmed(self) -> ResultWarning:
        """Return the warning for a printed grid that no check has confirmed."""
        doubt = f"No total or balance in {self.name} confirms that it was read rightly."
        advice = "Compare the figures with its pages, or send it as CSV or XLSX."
        return ResultWarning("unconfirmed_reading", f"{doubt} {advice}", kind="open", summary=doubt)

    @property
    def name(self) -> str:
        return f"{self.file.name}, sheet {self.sheet}" if self.sheet else self.file.name

    def refusal(
        self, reason: str, row: int | None = None, *, code: str = "unreadable_file", fixes: Iterable[Fix] = ()
    ) -> InvalidInput:
        name = self.name if row is None else f"{self.name}, {self.place(row)}"
        return self.file._replace(name=name).refusal(reason, code=code, fixes=fixes)

    def cell_refusal(self, error: CellError, row: int | None, place: str = "") -> InvalidInput:
        fixes = [file_fix(self.name, label, **options) for label, options in error.choices.items()]
        return self.refusal(f"{place}{error}", row, fixes=fixes)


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
