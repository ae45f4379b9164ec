"""Reads the amounts of a statement's rows: exactly for those that are used, and roughly to see what adds up."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from workings.core.exact import Exact
from workings.core.remarks import Remarks
from workings.core.wording import quoted
from workings.efficiency.items import STATEMENT_ITEMS
from workings.efficiency.readers.rounding import adds_up
from workings.efficiency.readers.tables.blocks import OVERFLOW, Block, StatementRow
from workings.efficiency.readers.tables.labels import tagged
from workings.efficiency.readers.tables.units import SUFFIXES, is_unit, scale_in
from workings.efficiency.sentences import note
from workings.efficiency.vocabulary import WORDING, Patterns
from workings.files.amounts import read_amounts
from workings.files.cells import CellError, Numeral, plain

Indexes = tuple[int, ...]  # of rows that are added
Terms = list[tuple[int, int]]  # rows by index, each with its sign

_PROSE = 200  # characters; a note to the accounts may be headed Revenue too
_SHAPES = Patterns("amounts", suffixes=SUFFIXES)
_TO_FLOAT = {".": str.maketrans("", "", ",' \xa0\u202f’"), ",": str.maketrans(",", ".", ".' \xa0\u202f’")}


def scale_of(row: StatementRow) -> int | None:
    return scale_in([row.label, *filter(is_unit, row.beside)])


def negated(terms: Terms) -> Terms:
    return [(index, -sign) for index, sign in terms]


class RowAmounts:
    """Rows are named by their index. Each list has one entry for each column: None if unknown, or not a period."""

    def __init__(self, block: Block, scale: int | None) -> None:
        self.block, self.scale, self._mark = block, block.table.settings.scale or scale, block.table.mark.choice
        self.is_quickbooks = WORDING.says("quickbooks", block.text())  # which lists every account, and leaves 0 blank
        self.credits_are_negative = False
        self.worked_out: dict[int, Terms] = {}  # totals that the file left at 0
        self.closed: set[int] = set()  # the columns in which a dash is 0
        self._rough: dict[int, list[float | None]] = {}
        dated = (at for at, column in enumerate(block.columns) if column.heading)
        self._periods = [at for at in dated if any(row.cells[at] for row in block.rows)]

    def rough(self, index: int) -> list[float | None]:
        """Return a row's amounts in the statement's own units. What cannot be read is unknown."""
        if index not in self._rough:
            row = self.block.rows[index]
            values = self._rough[index] = [None] * len(row.cells)
            for at, scale in self._scales(row):
                values[at] = self._rough_cell(row.cells[at], scale / (self.scale or 1))
        return self._rough[index]

    def is_filled(self, index: int) -> bool:
        """Return true if a row has something for a period that is meant as an amount, even if it cannot be read."""
        cells = (cell for cell in self.block.period_cells(self.block.rows[index]) if len(cell) < _PROSE)
        return not all(_SHAPES.unknown.fullmatch(it) or is_unit(it) or it.endswith(("%", "%)")) for it in cells)

    def size(self, index: int) -> float:
        """Return a row's amounts added across, which gives its usual sign."""
        return sum(filter(None, self.rough(index)))

    def signed(self, indexes: Sequence[int]) -> Terms:
        """Return the rows as terms. An allowance or a return that has the sign of the first is taken off it."""
        if len(indexes) < 2:
            return [(index, 1) for index in indexes]
        first, *labels = [tagged(self.block.rows[index].label) for index in indexes]
        taken = [False, *(label.is_deduction or label.says("less") > first.says("less") for label in labels)]
        pairs = zip(indexes, taken, strict=False)
        return [(at, -1 if is_taken and self.size(at) * self.size(indexes[0]) > 0 else 1) for at, is_taken in pairs]

    def terms(self, item: str, indexes: Sequence[int]) -> Terms:
        """Return the terms that give an item, with costs and debts positive."""
        terms, kind = self.signed(indexes), STATEMENT_ITEMS[item].sign
        signs = [value < 0 for value in self.added(terms) if value]
        if self.block.table.has_credits:  # each account has its true sign
            return [(index, -1 if kind == "debt" or item in ("revenue", "net_income") else 1) for index in indexes]
        if item == "net_income" and signs and not any(signs):
            return negated(terms) if tagged(self.block.rows[indexes[0]].label).says("only_loss") else terms
        if self.is_quickbooks or not any(signs):
            return terms
        is_closing_stock = item == "inventory" and tagged(self.block.rows[indexes[0]].label).is_deduction
        is_credit = kind == "debt" or is_closing_stock or (item == "revenue" and self.credits_are_negative)
        is_negative = 2 * sum(signs) > len(signs) if kind == "cost" else is_credit and all(signs)
        return negated(terms) if is_negative else terms

    def work_out(self, index: int, terms: Terms) -> None:
        """Let a total stand for its terms, down to the rows that have amounts of their own."""
        self._rough[index], self.worked_out[index] = self.added(terms), self._expanded(terms)

    def added(self, terms: Terms) -> list[float | None]:
        return [sum(known) if known else None for known in self._by_column(terms)]

    def total(self, item: str, indexes: Sequence[int]) -> float:
        """Return an item's amounts added across."""
        return sum(filter(None, self.added(self.terms(item, indexes))))

    def holds(self, total: Terms, *sides: Terms) -> list[bool | None]:
        """Return for each column whether the sides add up to the total, or None where one has nothing."""
        return [
            None if stated is None or not all(map(any, parts)) else adds_up(stated, [it for at in parts for it in at])
            for stated, *parts in zip(self.added(total), *map(self._by_column, sides), strict=True)
        ]

    def is_sum(self, item: str, total: Sequence[int], parts: Sequence[int]) -> bool:
        outcomes = self.holds(self.terms(item, total), self.terms(item, parts))
        return True in outcomes and False not in outcomes

    def exact_sum(self, item: str, indexes: Sequence[int], remarks: Remarks) -> list[Exact | None]:
        """Return the sum of an item's terms in single units."""
        terms, columns = self.terms(item, indexes), [list[Exact]() for _ in self.block.columns]
        if terms and terms[0][1] < 0:
            is_loss = item == "net_income" and not self.block.table.has_credits
            turned = "loss_turned" if is_loss else "sales_turned" if item == "revenue" else "costs_turned"
            note(remarks, turned, file=self.block.grid.name)
        for index, sign in self._expanded(terms):
            for at, value in self._exact(self.block.rows[index], remarks):
                columns[at] += [] if value is None else [sign * value]
        return [sum(known[1:], known[0]) if known else None for known in columns]

    def _expanded(self, terms: Terms) -> Terms:
        return [(part, sign * own) for at, sign in terms for part, own in self.worked_out.get(at, [(at, 1)])]

    def _by_column(self, terms: Terms) -> list[list[float]]:
        rows, columns = [(self.rough(index), sign) for index, sign in terms], range(len(self.block.columns))
        return [[sign * value for row, sign in rows if (value := row[at]) is not None] for at in columns]

    def _scales(self, row: StatementRow) -> list[tuple[int, int]]:
        """Return the place of each period's cell, with its scale."""
        own = scale_of(row)
        return [(at, own or self.block.columns[at].scale or self.scale or 1) for at in self._periods]

    def _rough_cell(self, cell: str, scale: float) -> float | None:
        if not (match := _SHAPES.rough.fullmatch(plain(cell))):
            return None
        before, digits, after = match.groups()
        try:
            value = float(digits.translate(_TO_FLOAT["." if type(cell) is Numeral else self._mark]))
        except ValueError:
            return None
        if not before and not after:
            return value * scale
        value *= SUFFIXES.get(after.strip(") ").lower(), 0) / (self.scale or 1) or scale
        return value if set("(-−–").isdisjoint(before + after) else -value

    def _exact(self, row: StatementRow, remarks: Remarks) -> Iterator[tuple[int, Exact | None]]:
        if row.overflows:
            raise self.block.grid.refusal(OVERFLOW, row.number)
        for at, scale in self._scales(row):
            try:
                is_zero = at in self.closed and row.cells[at] in ("-", "–", "—")
                yield at, 0 if is_zero else self._read(row.cells[at], scale, remarks)
            except CellError as error:
                place = f"under {quoted(self.block.columns[at].text)} for {quoted(row.label)}, "
                raise self.block.grid.cell_refusal(error, row.number_at(at), place) from None

    def _read(self, cell: str, scale: int, remarks: Remarks) -> Exact | None:
        if (self._mark == "." or cell.isdigit()) and (match := _SHAPES.plain.fullmatch(cell)):
            whole = match[1].replace(",", "")
            return Fraction(*Decimal(whole + match[2]).as_integer_ratio()) * scale if match[2] else int(whole) * scale
        if _SHAPES.accounting_zero.fullmatch(cell):
            return 0
        if _SHAPES.unknown.fullmatch(cell):
            if self.is_quickbooks or cell:
                name = "blank_is_zero" if self.is_quickbooks else "dash_is_unknown"
                note(remarks, name, file=self.block.grid.name, cell=quoted(cell[:4]))
            return 0 if self.is_quickbooks else None
        if suffixed := _SHAPES.suffixed.fullmatch(cell):  # 391.04B
            cell, scale = suffixed[1] + suffixed[3], SUFFIXES[suffixed[2].lower()]
        shows_its_mark = suffixed and not re.search(r"[.,][0-9]{3}\b", cell)
        return Fraction(read_amounts([cell], None if shows_its_mark else self._mark).values[cell]) * scale
