"""Reads the amounts of a statement's rows: exactly for those that are used, and roughly to see what adds up."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from workings.core.exact import Exact
from workings.core.fields import DecimalMark
from workings.core.remarks import Remarks
from workings.core.wording import quoted
from workings.efficiency.items import STATEMENT_ITEMS
from workings.efficiency.readers.tables.blocks import OVERFLOW, Block, StatementRow
from workings.efficiency.readers.tables.labels import tagged
from workings.efficiency.readers.tables.units import SUFFIXES, is_unit, scale_in
from workings.efficiency.vocabulary import WORDING
from workings.files.amounts import read_amounts
from workings.files.cells import CellError, Numeral

N = TypeVar("N", float, Exact)

_PROSE = 200  # characters; a note to the accounts may be headed Revenue too
_UNKNOWN = re.compile(r"|[-–—−]+|n/?a|n\.a\.?|nan|null|none|n/?m|<na>|upgrade", re.IGNORECASE)
_PLAIN = re.compile(r"(-?(?:[0-9]{1,18}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}))(?:\.0+|(\.[0-9]{1,18}))?")
_SUFFIXED = re.compile(rf"(.*[0-9]) ?({'|'.join(SUFFIXES)})(\)?)", re.IGNORECASE)
_ACCOUNTING_ZERO = re.compile(r"[$€£]\s*[-–—]|[-–—]\s*[$€£]|nil", re.IGNORECASE)
_ROUGH = re.compile(r"([^0-9]{0,6}?)([.,]?[0-9][0-9.,' \xa0\u202f’]{0,40}(?:[eE][-+]?[0-9]{1,2})?)([^0-9%]{0,6})")
_TO_FLOAT = {".": str.maketrans("", "", ",' \xa0\u202f’"), ",": str.maketrans(",", ".", ".' \xa0\u202f’")}


def scale_of(row: StatementRow) -> int | None:
    return scale_in([row.label, *filter(is_unit, row.beside)])


class RowAmounts:
    """Rows are named by their index. Each list has one entry for each column: None if unknown, or not a period."""

    def __init__(self, block: Block, scale: int | None, mark: DecimalMark) -> None:
        self.block, self.scale, self._mark = block, scale, mark
        self.is_quickbooks = WORDING.says("quickbooks", block.text())  # which lists every account, and leaves 0 blank
        self.credits_are_negative = False
        self._rough: dict[int, list[float | None]] = {}
        self._periods = [
            bool(column.heading) and any(row.cells[index] for row in block.rows)
            for index, column in enumerate(block.columns)
        ]
        self._is_uniform = all(self._periods) and not any(column.scale for column in block.columns)

    def rough(self, index: int) -> list[float | None]:
        """Return a row's amounts in the statement's own units. What cannot be read is unknown."""
        if index not in self._rough:
            row = self.block.rows[index]
            values = [self._rough_cell(cell) for cell in row.cells]
            if (own := scale_of(row)) or not self._is_uniform:
                values = [
                    value * (own or column.scale or self.scale or 1) / (self.scale or 1)
                    if is_period and value is not None
                    else None
                    for value, column, is_period in zip(values, self.block.columns, self._periods, strict=True)
                ]
            self._rough[index] = values
        return self._rough[index]

    def is_filled(self, index: int) -> bool:
        """Return true if a row has something for a period that is meant as an amount, even if it cannot be read."""
        return any(
            len(cell) < _PROSE and not (_UNKNOWN.fullmatch(cell) or is_unit(cell) or cell.endswith(("%", "%)")))
            for cell in self.block.period_cells(self.block.rows[index])
        )

    def are_equal(self, first: int, second: int) -> bool:
        return self.rough(first) == self.rough(second)

    def size(self, index: int) -> float:
        """Return a row's amounts added across, which gives its usual sign."""
        return sum(filter(None, self.rough(index)))

    def rough_sum(self, item: str, indexes: Sequence[int]) -> list[float | None]:
        values = self._added(indexes, [self.rough(index) for index in indexes])
        return [value and -value for value in values] if self._is_inverted(item, indexes, values) else values

    def exact_sum(self, item: str, indexes: Sequence[int], remarks: Remarks) -> list[Exact | None]:
        """Return the sum of some rows in single units, with costs and debts positive."""
        values = self._added(indexes, [self._exact(self.block.rows[index], remarks) for index in indexes])
        if not self._is_inverted(item, indexes, values):
            return values
        what = "sales" if item == "revenue" else "costs or debts"
        remarks.note(f"{self.block.grid.name} shows {what} as negative, so their sign was turned.")
        return [value and -value for value in values]

    def is_subtracted(self, index: int, first: int) -> bool:
        """Return true for an allowance or a return that is shown with the sign of the row it is taken off."""
        label, other = (tagged(self.block.rows[each].label) for each in (index, first))
        if index == first or not (label.is_deduction or (label.says("less") and not other.says("less"))):
            return False
        return self.size(index) * self.size(first) > 0

    def _added(self, indexes: Sequence[int], rows: list[list[N | None]]) -> list[N | None]:
        if len(rows) == 1:
            return rows[0]
        signs = [-1 if self.is_subtracted(index, indexes[0]) else 1 for index in indexes]
        known = (
            [sign * value for sign, value in zip(signs, column, strict=True) if value is not None]
            for column in zip(*rows, strict=True)
        )
        return [sum(values[1:], values[0]) if values else None for values in known]

    def _is_inverted(self, item: str, indexes: Sequence[int], values: list[N | None]) -> bool:
        signs = [value < 0 for value in values if value]
        if self.is_quickbooks or not any(signs):
            return False
        if item == "revenue":
            return self.credits_are_negative
        kind = STATEMENT_ITEMS[item].sign
        is_closing_stock = item == "inventory" and tagged(self.block.rows[indexes[0]].label).is_deduction
        return 2 * sum(signs) > len(signs) if kind == "cost" else (kind == "debt" or is_closing_stock) and all(signs)

    def _rough_cell(self, cell: str) -> float | None:
        if cell.isdigit() and cell.isascii() and len(cell) < 30:
            return float(cell)
        if not (match := _ROUGH.fullmatch(cell)):
            return None
        before, digits, after = match.groups()
        try:
            value = float(digits.translate(_TO_FLOAT["." if type(cell) is Numeral else self._mark]))
        except ValueError:
            return None
        if not before and not after:
            return value
        if suffix := SUFFIXES.get(after.strip(") ").lower()):
            value *= suffix / (self.scale or 1)
        return value if set("(-−–").isdisjoint(before + after) else -value

    def _exact(self, row: StatementRow, remarks: Remarks) -> list[Exact | None]:
        block = self.block
        if row.overflows:
            raise block.grid.refusal(OVERFLOW, row.number)
        own_scale = scale_of(row)
        values: list[Exact | None] = []
        for index, (cell, column, is_period) in enumerate(zip(row.cells, block.columns, self._periods, strict=True)):
            try:
                values.append(
                    self._read(cell, own_scale or column.scale or self.scale or 1, remarks) if is_period else None
                )
            except CellError as error:
                place = f"under {quoted(column.text)} for {quoted(row.label)}, "
                raise block.grid.cell_refusal(error, block.number_of(row, index), place) from None
        return values

    def _read(self, cell: str, scale: int, remarks: Remarks) -> Exact | None:
        if (self._mark == "." or cell.isdigit()) and (plain := _PLAIN.fullmatch(cell)):
            whole = plain[1].replace(",", "")
            return Fraction(*Decimal(whole + plain[2]).as_integer_ratio()) * scale if plain[2] else int(whole) * scale
        if _ACCOUNTING_ZERO.fullmatch(cell):
            return 0
        if _UNKNOWN.fullmatch(cell):
            if self.is_quickbooks:
                remarks.note(f"{self.block.grid.name} is laid out as QuickBooks does, so a blank was read as 0.")
            elif cell:
                remarks.note(f"In {self.block.grid.name}, {quoted(cell[:4])} was read as unknown, not as 0.")
            return 0 if self.is_quickbooks else None
        if suffixed := _SUFFIXED.fullmatch(cell):  # 391.04B
            cell, scale = suffixed[1] + suffixed[3], SUFFIXES[suffixed[2].lower()]
        shows_its_mark = suffixed and not re.search(r"[.,][0-9]{3}\b", cell)
        return Fraction(read_amounts([cell], None if shows_its_mark else self._mark).values[cell]) * scale
