"""Holds one statement with its rows chosen, and yields the facts that they give."""

from collections.abc import Iterator, Sequence
from datetime import date

from workings.core.errors import InvalidInput
from workings.core.exact import Exact
from workings.core.remarks import Remarks
from workings.efficiency.facts import Document, Fact, Line, Span
from workings.efficiency.figure_remarks import FigureRemark
from workings.efficiency.interpret.tables.balance_sheet import other_rows, without_changes
from workings.efficiency.interpret.tables.checks import checks_of
from workings.efficiency.interpret.tables.choice import by_gross_profit, weighed
from workings.efficiency.interpret.tables.labelled import account_choices, labelled_choices
from workings.efficiency.interpret.tables.references import PLACE, SHOWN, line_of, named_choice
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.items import AT_A_DATE, FROM_GROSS_PROFIT, MAIN_ITEMS, NO_ROW, SIGNED, WITH_COGS
from workings.efficiency.readers.parts import row_names
from workings.efficiency.readers.tables.amounts import Indexes, RowAmounts
from workings.efficiency.readers.tables.blocks import Block

_CYCLE_ITEMS = ("revenue", "cogs", "receivables", "inventory", "payables")
_LONGEST_NAME, _LONGEST_SOURCE = 100, 400


class Statement:
    def __init__(self, block: Block, scale: int | None, uses_amounts: bool) -> None:
        self.block, self.amounts, name = block, RowAmounts(block, scale), block.grid.name.strip()
        self.name = name if len(name) <= _LONGEST_NAME else f"...{name[3 - _LONGEST_NAME :]}"
        self.rows = SortedRows(self.amounts, uses_amounts)
        self.choices = account_choices(self.rows) if block.table.has_credits else labelled_choices(self.rows)
        self.stockless: int | None = None  # the total that shows that the company has no stock
        if not block.table.has_credits and self._shows_credits_as_negative():
            self.amounts.credits_are_negative = True
            self.choices = {item: each for item, each in self.choices.items() if item == "cash" or item not in SIGNED}
        self.choices |= without_changes(self.rows, self.choices)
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

    @property
    def is_confirmed(self) -> bool:
        """Return true if each row of the cash cycle is in a sum that holds in every column."""
        if self.block.table.has_credits:
            return "revenue" in self.choices  # whose check fails unless debits equal credits
        totals, choices = self.rows.totals, [self.choices[item] for item in _CYCLE_ITEMS if item in self.choices]
        sums = [{at, totals.parent.get(at, at)} & totals.addends.keys() for it in choices for at in it.options[0]]
        held = all(any(False not in totals.outcomes(total) for total in own) for own in sums)
        return held and bool(totals.addends) and not self.amounts.worked_out

    def rough_values(self, item: str) -> list[float | None]:
        choice = self.choices.get(item)
        return self.amounts.added(self.amounts.terms(item, choice.options[0])) if choice else []

    def facts(self, spans: Sequence[Span | None], with_rest: bool, remarks: Remarks) -> Iterator[Fact]:
        """Yield a fact for each item and column. `spans` has each column's, or None if it is no period."""
        document = Document(self.name, self.block.grid.name, max((at.end for at in spans if at), default=date.min))
        days = [span and Span(span.end, 0, name=span.name) for span in spans]
        self.amounts.closed = self._closed_columns(spans)
        for item, choice in self.choices.items():
            checks = list(checks_of(self.rows, item, self.choices, self._overruled)) if choice.options[0] else []
            others = other_rows(self.rows, item, self.choices) if with_rest else []
            rest = {self.block.rows[at].label[:SHOWN]: self._values("cash", (at,), Remarks()) for at in others}
            for indexes in choice.options:
                line, values = line_of(self.block, item, indexes), self._values(item, indexes, remarks)
                line = line._replace(tier=choice.tier, includes=self._extra(item, indexes))
                for at, (span, value) in enumerate(zip(days if item in AT_A_DATE else spans, values, strict=True)):
                    if span and (value is not None or not indexes):
                        found: list[FigureRemark] = [*choice.warnings, *filter(None, [each[at] for each in checks])]
                        beside = {label: amount for label, own in rest.items() if (amount := own[at]) is not None}
                        yield Fact(line, document, span, value, self._source(indexes, at), found, beside)
        for at, holds in enumerate(self.rows.totals.outcomes(self.stockless) if self.stockless else ()):
            if holds and (day := days[at]) and self.stockless:
                source = f"{self._source((self.stockless,), at)}, which has no stock among its rows"
                yield Fact(Line("inventory", "no row", (NO_ROW,)), document, day, 0, source)

    def _closed_columns(self, spans: Sequence[Span | None]) -> set[int]:
        """Return the months or quarters in which a dash is 0, as a seasonal firm shows those in which it is shut."""
        short = [at for at, span in enumerate(spans) if span and span.months and span.months < 12]
        if sales := self.rough_values("revenue"):
            return {at for at in short if not sales[at] and any(sales)}
        return {at for at in short if any(self.amounts.rough(row)[at] for row in self.main_rows)}

    def _extra(self, item: str, indexes: Indexes) -> str | None:
        """Return what the rows have beyond the item."""
        if item == "operating_expenses" and "cogs" in self.choices:
            totals = {total for at in self.choices["cogs"].options[0] for total in self.rows.totals.ancestors(at)}
            return None if totals.isdisjoint(indexes) else WITH_COGS
        kinds = ("accruals", "others") if item in ("receivables", "payables") else ()
        extra = next((kind for kind in kinds for at in indexes[:1] if self.rows.labels[at].says(kind)), None)
        return f"other {item}" if extra == "others" else extra

    def _values(self, item: str, indexes: Indexes, remarks: Remarks) -> Sequence[Exact | None]:
        """Return the amounts by column. An unreadable one refuses the file only if the item is needed."""
        try:
            return self.amounts.exact_sum(item, indexes, remarks)
        except InvalidInput:
            if item in MAIN_ITEMS or item in self.named:
                raise
            return [None] * len(self.block.columns)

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
