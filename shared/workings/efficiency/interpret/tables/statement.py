"""Holds one statement with its rows chosen, and yields the facts that they give."""

from collections.abc import Iterator, Sequence
from datetime import date

from workings.core.errors import InvalidInput
from workings.core.exact import Exact
from workings.core.remarks import Remarks
from workings.efficiency.facts import Document, Fact, Span
from workings.efficiency.figure_remarks import FigureRemark
from workings.efficiency.interpret.tables.checks import checks_of
from workings.efficiency.interpret.tables.choice import by_gross_profit, weighed
from workings.efficiency.interpret.tables.labelled import labelled_choices
from workings.efficiency.interpret.tables.references import PLACE, SHOWN, line_of, named_choice
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.items import AT_A_DATE, FROM_GROSS_PROFIT, MAIN_ITEMS, NO_ROW, SIGNED
from workings.efficiency.readers.parts import row_names
from workings.efficiency.readers.tables.amounts import Indexes, RowAmounts
from workings.efficiency.readers.tables.blocks import Block

_LONGEST_NAME, _LONGEST_SOURCE = 100, 400


class Statement:
    def __init__(self, block: Block, scale: int | None, uses_amounts: bool) -> None:
        self.block, self.amounts, name = block, RowAmounts(block, scale), block.grid.name.strip()
        self.name = name if len(name) <= _LONGEST_NAME else f"...{name[3 - _LONGEST_NAME :]}"
        self.rows = SortedRows(self.amounts, uses_amounts)
        self.choices = labelled_choices(self.rows)
        if self._shows_credits_as_negative():
            self.amounts.credits_are_negative = True
            self.choices = {item: each for item, each in self.choices.items() if item not in SIGNED}
        found = dict(self.choices)
        self.named = {item for item, names in (block.table.settings.rows or {}).items() if self._take(item, names)}
        self._overruled = {item: each for item, each in found.items() if item in self.named}
        choices = self.choices | by_gross_profit(self.rows, self.choices, self.named)
        if (profit := choices.get("gross_profit")) and profit.tier > 0 and not profit.is_confirmed:
            del choices["gross_profit"]  # a gross margin may be a percentage
        self.choices = {item: weighed(self.rows, item, choice) for item, choice in choices.items()}

    @property
    def has_figures(self) -> bool:
        return not (MAIN_ITEMS | self.named).isdisjoint(self.choices)

    @property
    def main_rows(self) -> list[int]:
        return [at for item in MAIN_ITEMS & self.choices.keys() for each in self.choices[item].options for at in each]

    def facts(self, spans: Sequence[Span | None], remarks: Remarks) -> Iterator[Fact]:
        """Yield a fact for each item and column. `spans` has each column's, or None if it is no period."""
        document = Document(self.name, self.block.grid.name, max((at.end for at in spans if at), default=date.min))
        days = [span and Span(span.end, 0, name=span.name) for span in spans]
        for item, choice in self.choices.items():
            checks = list(checks_of(self.rows, item, self.choices, self._overruled)) if choice.options[0] else []
            for indexes in choice.options:
                line, values = line_of(self.block, item, indexes), self._values(item, indexes, remarks)
                line = line._replace(tier=choice.tier)
                for at, (span, value) in enumerate(zip(days if item in AT_A_DATE else spans, values, strict=False)):
                    if span and (value is not None or not indexes):
                        found: list[FigureRemark] = [*choice.warnings, *filter(None, [each[at] for each in checks])]
                        yield Fact(line, document, span, value, self._source(indexes, at), found)

    def _values(self, item: str, indexes: Indexes, remarks: Remarks) -> Sequence[Exact | None]:
        """Return the amounts by column. An unreadable one refuses the file only if the item is needed."""
        try:
            return self.amounts.exact_sum(item, indexes, remarks)
        except InvalidInput:
            if item in MAIN_ITEMS or item in self.named:
                raise
            return []

    def _source(self, indexes: Indexes, column: int) -> str:
        source = f"{self.name}, "
        for index, sign in self.amounts.signed(indexes):
            row, joint = self.block.rows[index], "" if index == indexes[0] else " − " if sign < 0 else " + "
            source += f"{joint}{self.block.grid.place(row.number_at(column))}: {row.label[:SHOWN] or '(no label)'}"
        return source if len(source) < _LONGEST_SOURCE else f"{source[: _LONGEST_SOURCE - 3]}..."

    def _shows_credits_as_negative(self) -> bool:
        """Return true if sales are negative and costs positive. Profit and equity could then have either sign."""
        found = [self.choices.get("revenue"), self.choices.get("cogs") or self.choices.get("operating_expenses")]
        sales, spent = (list(filter(None, self.amounts.rough(each.options[0][0]))) if each else [] for each in found)
        return bool(sales and spent) and max(sales) < 0 < min(spent) and not self.amounts.is_quickbooks

    def _take(self, item: str, named: str | list[str]) -> bool:
        """Take the caller's rows for an item. Return true if their choice holds in this statement."""
        if (names := row_names(named)) in ([NO_ROW], [FROM_GROSS_PROFIT]):
            self.choices.pop(item, None)
            return True
        if self.rows.is_cash_flow_statement and item in AT_A_DATE:
            names = list(filter(PLACE.fullmatch, names))
        if choice := named_choice(self.rows, item, names, self.choices.get(item)):
            self.choices[item] = choice
        return bool(choice)
