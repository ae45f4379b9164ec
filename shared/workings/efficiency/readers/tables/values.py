"""Reads the amounts of a statement's chosen lines: in units, and with costs positive."""

import re
from fractions import Fraction
from itertools import islice

from workings.core.fields import DecimalMark
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.core.wording import quoted
from workings.efficiency.items import STATEMENT_ITEMS
from workings.efficiency.readers.tables.blocks import OVERFLOW, Block, StatementLine
from workings.efficiency.readers.tables.choice import UNKNOWN
from workings.efficiency.readers.tables.units import SUFFIXES, is_unit, scale_in
from workings.files.amounts import Spellings, mark_choices, read_amounts
from workings.files.cells import CellError

_SUFFIXED = re.compile(rf"(.*[0-9]) ?({'|'.join(SUFFIXES)})(\)?)", re.IGNORECASE)
_ACCOUNTING_ZERO = re.compile(r"[$€£]\s*[-–—]|[-–—]\s*[$€£]|nil", re.IGNORECASE)


def scale_of(line: StatementLine) -> int | None:
    return scale_in([line.label, *filter(is_unit, line.beside)])


class LineAmounts:
    def __init__(self, block: Block, quickbooks: bool, scale: int, mark: DecimalMark | None, remarks: Remarks) -> None:
        self._block, self._quickbooks, self._scale, self._remarks = block, quickbooks, scale, remarks
        self._mark = mark or self._decide_mark()
        self._filled = [any(line.cells[index] for line in block.lines) for index in range(len(block.columns))]

    def of(self, item: str, line: StatementLine) -> list[Fraction | None]:
        """One for each column; None where it is unknown or the column is no period."""
        block = self._block
        if line.overflows:
            raise block.grid.refusal(OVERFLOW, line.row)
        own_scale = scale_of(line)
        values = []
        for cell, column, filled in zip(line.cells, block.columns, self._filled, strict=True):
            scale = own_scale or column.scale or self._scale
            try:
                values.append(self._read(cell, scale) if column.heading and filled else None)
            except CellError as error:
                place = f"under {quoted(column.text)} for {quoted(line.label)}, "
                raise block.grid.cell_refusal(error, line.row or column.row, place) from None
        signs = [value < 0 for value in values if value]
        if self._quickbooks or not any(signs):
            return values
        kind = STATEMENT_ITEMS[item].sign
        if (kind == "cost" and 2 * sum(signs) > len(signs)) or (kind == "debt" and all(signs)):
            self._remarks.note(f"{block.grid.name} shows costs or debts as negative, so their sign was turned.")
            return [value and -value for value in values]
        return values

    def _read(self, cell: str, scale: int) -> Fraction | None:
        if _ACCOUNTING_ZERO.fullmatch(cell):
            return Fraction(0)
        if UNKNOWN.fullmatch(cell):
            if self._quickbooks:
                self._remarks.note(f"{self._block.grid.name} is laid out as QuickBooks does, so a blank was read as 0.")
            elif cell:
                self._remarks.note(f"In {self._block.grid.name}, {quoted(cell[:4])} was read as unknown, not as 0.")
            return Fraction(0) if self._quickbooks else None
        if suffixed := _SUFFIXED.fullmatch(cell):  # 391.04B
            cell, scale = suffixed[1] + suffixed[3], SUFFIXES[suffixed[2].lower()]
        shows_its_mark = suffixed and not re.search(r"[.,][0-9]{3}\b", cell)
        return Fraction(read_amounts([cell], None if shows_its_mark else self._mark).values[cell]) * scale

    def _decide_mark(self) -> DecimalMark:
        """From the whole statement, since the chosen lines alone may not show it."""
        block = self._block
        cells = (cell for line in block.lines for cell in block.period_cells(line))
        mark, basis, _ = Spellings(islice(cells, 5000)).mark()
        if mark == "," and basis != "proven":  # 1,250 in a statement is nearly always whole; 1.250 may not be
            self._remarks.warn(
                "decimal_mark_assumed",
                f"In {block.grid.name}, a point was read as grouping thousands. If 1.250 is a fraction there, "
                "set decimal_mark to '.'.",
                [file_fix(block.grid.name, label, **options) for label, options in mark_choices("1.250").items()],
            )
        return mark
