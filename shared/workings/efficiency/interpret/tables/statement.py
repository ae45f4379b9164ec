"""Holds one statement with its rows chosen, and yields the facts that they give."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import islice

from workings.core.decision import Decision
from workings.core.errors import InvalidInput
from workings.core.exact import Exact
from workings.core.fields import DecimalMark
from workings.core.remarks import Remarks
from workings.efficiency.facts import Document, Fact, Line, Span
from workings.efficiency.figure_remarks import FigureRemark
from workings.efficiency.inputs import StatementSettings
from workings.efficiency.interpret.tables import gross_profit
from workings.efficiency.interpret.tables.alternatives import weighed
from workings.efficiency.interpret.tables.checks import checks_of
from workings.efficiency.interpret.tables.choice import Choice, Indexes, choose
from workings.efficiency.interpret.tables.references import PLACE, SHOWN, line_of, named_choice
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.items import AT_A_DATE, FROM_GROSS_PROFIT, MAIN_ITEMS, NO_ROW, SIGNED
from workings.efficiency.readers.parts import row_names
from workings.efficiency.readers.tables.amounts import RowAmounts
from workings.efficiency.readers.tables.blocks import Block, date_texts
from workings.files.amounts import Spellings
from workings.files.cells import CellError, Grid
from workings.files.dates import read_dates
from workings.files.decimal_mark import settled_mark

_CELLS_SAMPLED = 5000  # for the decimal mark
_LONGEST_NAME, _LONGEST_SOURCE = 100, 400


class SourceTable:
    """A table is a file or a sheet, with what is decided once for all the statements in it."""

    def __init__(self, grid: Grid, settings: StatementSettings, blocks: list[Block]) -> None:
        self.grid, self.settings, self.blocks = grid, settings, blocks

    @cached_property
    def days(self) -> dict[str, date]:
        """Return its headings' dates by their text, or none if together they do not show the order of day and month."""
        try:
            return read_dates(date_texts(self.blocks), self.settings.date_order).values
        except CellError:
            return {}

    @cached_property
    def mark(self) -> Decision[DecimalMark]:
        """Decide the decimal mark from all of its amounts, since the chosen rows alone may not show it."""
        if self.settings.decimal_mark:
            return settled_mark(self.settings.decimal_mark)
        cells = (cell for block in self.blocks for row in block.rows for cell in block.period_cells(row))
        return Spellings(islice(cells, _CELLS_SAMPLED)).decision()


class Statement:
    def __init__(self, table: SourceTable, block: Block, scale: int | None, uses_amounts: bool) -> None:
        self.table, self.block, name = table, block, block.grid.name.strip()
        self.name = name if len(name) <= _LONGEST_NAME else f"...{name[3 - _LONGEST_NAME :]}"
        self.amounts = RowAmounts(block, table.settings.scale or scale, table.mark.choice)
        self.rows = SortedRows(self.amounts, uses_amounts)
        self._found = choose(self.rows)
        self.choices = dict(self._found)
        self.named: set[str] = set()  # the items for which the caller's choice holds here
        for item, names in (table.settings.rows or {}).items():
            self._take_named(item, row_names(names))
        if self._shows_credits_as_negative():
            self.amounts.credits_are_negative = True
            self.choices = {item: each for item, each in self.choices.items() if item not in SIGNED - self.named}
        if "gross_profit" in self.choices or "cogs" in self.choices:
            self.choices = gross_profit.confirmed(self.rows, self.choices, self.named)
        self.choices = {item: weighed(self.rows, item, choice) for item, choice in self.choices.items()}

    @property
    def has_figures(self) -> bool:
        return not MAIN_ITEMS.isdisjoint(self.choices) or not self.named.isdisjoint(self.choices)

    @property
    def main_rows(self) -> list[int]:
        return [at for item in MAIN_ITEMS & self.choices.keys() for each in self.choices[item].options for at in each]

    def facts(self, spans: Sequence[Span | None], remarks: Remarks) -> Iterator[Fact]:
        """Yield a fact for each item and column. `spans` has each column's, or None if it is no period."""
        document = Document(self.name, self.block.grid.name, max((at.end for at in spans if at), default=date.min))
        days = [span and Span(span.end, 0, name=span.name) for span in spans]
        own = {item: each for item, each in self._found.items() if item in self.named}
        for item, choice in self.choices.items():
            checks = list(checks_of(self.rows, item, self.choices, own)) if choice.options[0] else []
            for indexes in choice.options:
                line, values = self._line(item, indexes, choice), self._values(item, indexes, remarks)
                for column, (span, value) in enumerate(zip(days if item in AT_A_DATE else spans, values, strict=False)):
                    if span and (value is not None or not indexes):
                        found: list[FigureRemark] = [*choice.warnings, *filter(None, [each[column] for each in checks])]
                        yield Fact(line, document, span, value, self._source(indexes, column), found)

    def _line(self, item: str, indexes: Indexes, choice: Choice) -> Line:
        return line_of(self.block, item, indexes)._replace(tier=choice.tier)

    def _values(self, item: str, indexes: Indexes, remarks: Remarks) -> Sequence[Exact | None]:
        """Return the amounts by column. An unreadable one refuses the file only if the item is needed."""
        try:
            return self.amounts.exact_sum(item, indexes, remarks) if indexes else [None] * len(self.block.columns)
        except InvalidInput:
            if item in MAIN_ITEMS or item in self.named:
                raise
            return []

    def _source(self, indexes: Indexes, column: int) -> str:
        source = f"{self.name}, "
        for index in indexes:
            row = self.block.rows[index]
            joint = "" if index == indexes[0] else " − " if self.amounts.is_subtracted(index, indexes[0]) else " + "
            source += f"{joint}{self.block.grid.place(self.block.number_of(row, column))}: "
            source += row.label[:SHOWN] or "(no label)"
        return source if len(source) < _LONGEST_SOURCE else f"{source[: _LONGEST_SOURCE - 3]}..."

    def _shows_credits_as_negative(self) -> bool:
        """Return true if sales are negative and costs positive. Profit and equity could then have either sign."""
        costs = next(filter(self.choices.__contains__, ("cogs", "operating_expenses")), None)
        if not costs or "revenue" not in self.choices or self.amounts.is_quickbooks:
            return False
        sales, spent = (
            list(filter(None, self.amounts.rough(self.choices[item].options[0][0]))) for item in ("revenue", costs)
        )
        return bool(sales and spent) and max(sales) < 0 < min(spent)

    def _take_named(self, item: str, names: list[str]) -> None:
        if names in ([NO_ROW], [FROM_GROSS_PROFIT]):
            self.choices.pop(item, None)
            self.named.add(item)
            return
        if self.rows.is_cash_flow_statement and item in AT_A_DATE:
            names = list(filter(PLACE.fullmatch, names))
        if choice := named_choice(self.rows, item, names, self.choices.get(item)):
            self.choices[item] = choice
            self.named.add(item)
