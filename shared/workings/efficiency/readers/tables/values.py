"""Reads the amounts of a statement's chosen lines: in units, and with costs positive."""

import re
from fractions import Fraction
from itertools import islice

from workings.core.fields import DecimalMark
from workings.core.sheet import Sheet
from workings.core.wording import quoted
from workings.efficiency.readers.tables.blocks import OVERFLOW, Block, Line
from workings.efficiency.readers.tables.choice import UNKNOWN
from workings.efficiency.readers.tables.units import SUFFIXES, is_unit, scale_in
from workings.files.amounts import is_amount, read_amounts
from workings.files.cells import CellError

_COSTS = ("cogs", "purchases", "operating_expenses", "sga", "selling", "administrative")
_DEBTS = ("payables", "current_liabilities")
_SUFFIXED = re.compile(rf"(.*[0-9]) ?({'|'.join(SUFFIXES)})(\)?)", re.IGNORECASE)
_ACCOUNTING_ZERO = re.compile(r"[$€£]\s*[-–—]|[-–—]\s*[$€£]|nil", re.IGNORECASE)


def scale_of(line: Line) -> int | None:
    return scale_in([line.label, *filter(is_unit, line.beside)])


class Values:
    def __init__(self, block: Block, ledger: bool, scale: int, mark: DecimalMark | None, sheet: Sheet) -> None:
        self._block, self._ledger, self._scale, self._sheet = block, ledger, scale, sheet
        self._mark = mark or self._decide_mark()
        self._filled = [any(line.cells[index] for line in block.lines) for index in range(len(block.columns))]

    def of(self, item: str, line: Line) -> list[Fraction | None]:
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
                reason = f"under {quoted(column.text)} for {quoted(line.label)}, {error}"
                raise block.grid.refusal(reason, line.row or column.row) from None
        signs = [value < 0 for value in values if value]
        if self._ledger or not any(signs):
            return values
        if (item in _COSTS and 2 * sum(signs) > len(signs)) or (item in _DEBTS and all(signs)):
            self._sheet.note(f"{block.grid.name} shows costs or debts as negative, so their sign was turned.")
            return [value and -value for value in values]
        return values

    def _read(self, cell: str, scale: int) -> Fraction | None:
        if _ACCOUNTING_ZERO.fullmatch(cell):
            return Fraction(0)
        if UNKNOWN.fullmatch(cell):
            if self._ledger:
                self._sheet.note(f"{self._block.grid.name} is laid out as QuickBooks does, so a blank was read as 0.")
            elif cell:
                self._sheet.note(f"In {self._block.grid.name}, {quoted(cell[:4])} was read as unknown, not as 0.")
            return Fraction(0) if self._ledger else None
        if suffixed := _SUFFIXED.fullmatch(cell):  # 391.04B
            cell, scale = suffixed[1] + suffixed[3], SUFFIXES[suffixed[2].lower()]
        shows_its_mark = suffixed and not re.search(r"[.,][0-9]{3}\b", cell)
        return Fraction(read_amounts([cell], None if shows_its_mark else self._mark).values[cell]) * scale

    def _decide_mark(self) -> DecimalMark:
        """From the whole statement, since the chosen lines alone may not show it."""
        block = self._block
        cells = (cell for line in block.lines for cell in block.period_cells(line))
        amounts = list(filter(is_amount, islice(cells, 5000)))
        for _ in range(20):
            try:
                mark = read_amounts(amounts, assume_grouping=True).decimal_mark
            except CellError as error:  # if it is in a chosen line, it is refused there
                amounts = [cell for cell in amounts if cell != error.cell]
                continue
            if mark == "," and not any("," in cell or cell.count(".") > 1 for cell in amounts):
                self._sheet.warn(
                    "decimal_mark_assumed",
                    f"In {block.grid.name}, a point was read as grouping thousands. If 1.250 is a fraction there, "
                    "set decimal_mark to '.'.",
                )
            return mark
        raise block.grid.refusal("its amounts use both decimal marks. Set decimal_mark to '.' or ','.")
