"""One statement with its rows chosen, and the series of figures that they give."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from workings.core.errors import InvalidInput
from workings.core.exact import Exact
from workings.core.remarks import Remarks
from workings.efficiency.findings import Caveat
from workings.efficiency.inputs import StatementSettings
from workings.efficiency.items import BALANCES, FROM_GROSS_PROFIT, MAIN_ITEMS, NO_ROW, SIGNED
from workings.efficiency.readers.parts import row_names
from workings.efficiency.readers.tables import gross_profit
from workings.efficiency.readers.tables.blocks import Block, date_texts
from workings.efficiency.readers.tables.checks import Proofs, proofs_of
from workings.efficiency.readers.tables.choice import Rows, choose
from workings.efficiency.readers.tables.rivals import doubts_of
from workings.efficiency.readers.tables.row_names import is_place, named_choice
from workings.efficiency.readers.tables.rows import StatementRows, is_quickbooks
from workings.efficiency.readers.tables.values import LineAmounts, row_of
from workings.files.amounts import Spellings
from workings.files.cells import CellError, Grid
from workings.files.dates import read_dates
from workings.files.decimal_mark import MarkChoice


class SourceTable:
    """A file or a sheet, with what is decided once for all the statements in it."""

    def __init__(self, grid: Grid, settings: StatementSettings, blocks: list[Block]) -> None:
        self.grid, self.settings, self.blocks = grid, settings, blocks

    @cached_property
    def days(self) -> dict[str, date]:
        """Its headings' dates, by their text. None at all if together they do not show the order of day and month."""
        try:
            return read_dates(date_texts(self.blocks), self.settings.date_order).values
        except CellError:
            return {}

    @cached_property
    def mark(self) -> MarkChoice:
        """From all of its amounts, since the chosen lines alone may not show it."""
        if self.settings.decimal_mark:
            return MarkChoice(self.settings.decimal_mark, "proven")
        cells = (cell for block in self.blocks for line in block.lines for cell in block.period_cells(line))
        return Spellings(islice(cells, 5000)).mark()


class ItemSeries(NamedTuple):
    """An item's amounts in one statement. Its lists have an entry for each column."""

    statement: "Statement"
    item: str
    rows: Rows
    rank: tuple[int, int]
    values: list[Exact | None]
    caveats: Sequence[Caveat]
    proofs: Sequence[Proofs]

    def source(self, column: int) -> str:
        block, amounts = self.statement.block, self.statement.rows.amounts
        source = self.statement.name + ", "
        for index in self.rows:
            line = block.lines[index]
            joint = "" if index == self.rows[0] else " − " if amounts.is_subtracted(index, self.rows[0]) else " + "
            source += f"{joint}row {row_of(line, block.columns[column], column)}: {line.label[:80] or '(no label)'}"
        return source if len(source) < 400 else f"{source[:397]}..."


class Statement:
    def __init__(self, table: SourceTable, block: Block, scale: int | None, uses_amounts: bool) -> None:
        self.table, self.block = table, block
        self.name = block.grid.name.strip() if len(block.grid.name) <= 100 else f"...{block.grid.name[-97:]}"
        amounts = LineAmounts(block, is_quickbooks(block), table.settings.scale or scale, table.mark.mark)
        self.rows = StatementRows(amounts, uses_amounts)
        self.choices = choose(self.rows)
        self.named: set[str] = set()  # the items for which the caller's choice holds here
        self._doubts: dict[str, Caveat] = {}
        for item, names in (table.settings.rows or {}).items():
            self._take_named(item, row_names(names))
        if self._shows_credits_as_negative():
            amounts.credits_are_negative = True
            self.choices = {item: each for item, each in self.choices.items() if item not in SIGNED - self.named}
        if "gross_profit" in self.choices or "cogs" in self.choices:
            self.choices = gross_profit.confirmed(self.rows, self.choices, self.named)

    @property
    def has_figures(self) -> bool:
        return not MAIN_ITEMS.isdisjoint(self.choices) or not self.named.isdisjoint(self.choices)

    def series(self, remarks: Remarks) -> Iterator[ItemSeries]:
        for item, choice in self.choices.items():
            caveats = [self._doubts[item]] if item in self._doubts else list(doubts_of(self.rows, item, choice))
            for rows in choice.options:
                try:
                    values = self.rows.amounts.exact_sum(item, rows, remarks)
                except InvalidInput:
                    if item in MAIN_ITEMS or item in self.named:
                        raise
                    continue
                proofs = proofs_of(self.rows, item, rows, self.choices)
                yield ItemSeries(self, item, rows, choice.rank, values, caveats, proofs)

    def _shows_credits_as_negative(self) -> bool:
        """As a trial balance does. Its profit or equity could have either sign, so those are not taken from it."""
        costs = next(filter(self.choices.__contains__, ("cogs", "operating_expenses")), None)
        if not costs or "revenue" not in self.choices:
            return False
        sales, spent = (
            [value for value in self.rows.amounts.rough(self.choices[item].options[0][0]) if value]
            for item in ("revenue", costs)
        )
        return bool(sales and spent) and max(sales) < 0 < min(spent) and not self.rows.amounts.quickbooks

    def _take_named(self, item: str, names: list[str]) -> None:
        if names in ([NO_ROW], [FROM_GROSS_PROFIT]):
            self.choices.pop(item, None)
            self.named.add(item)
            return
        if self.rows.is_cash_flow_statement and item in BALANCES:
            names = list(filter(is_place, names))
        if found := named_choice(self.rows, item, names, self.choices.get(item)):
            self.choices[item], doubt = found
            self.named.add(item)
            if doubt:
                self._doubts[item] = doubt
