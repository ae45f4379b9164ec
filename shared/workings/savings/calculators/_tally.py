"""Gathers the lines of the months measured into rows. Every total, in a figure or a warning, is a sum over those."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm

from workings.core.calendar import first_day, last_day, month_of
from workings.core.exact import MILLI, Exact, rounded
from workings.core.grouping import by_key
from workings.core.series import Series
from workings.core.wording import money
from workings.savings.interpret.placing import Placement, placement_of
from workings.savings.interpret.window import Window
from workings.savings.ledger import AMOUNT, Category, Ledger, Line, PayeeName, between, total

FROM_AN_ASSET, EXCHANGED = "from an asset", "exchanged"
COUNTS_AS: dict[Placement, str] = {
    "income": "income",
    "money_out": "spending",
    "refund": "spending",
    "saving_category": "saving",
    "transfer": "transfer",
    "excluded_category": "excluded",
    "transfer_to_asset": "to an asset",
    "starting_balance": "starting balance",
    "uncategorized_in": "not counted",
}


@dataclass(slots=True)
class Row:
    """A row holds the lines that no total tells apart, so that the many later passes are short."""

    lines: list[Line]
    amount: Exact
    month_number: int
    placement: Placement
    who: PayeeName
    counts_as: str = ""
    category: int = 0  # its number on the sheet
    payee: int = 0  # likewise


class Tally:
    def __init__(self, ledger: Ledger, budget_lines: list[Line], window: Window, *, by_line: bool) -> None:
        """Make the rows. With `by_line`, as for a workbook, each line has its own."""
        self.ledger, self.window = ledger, window
        self.months, self.why_no_months = window.months, window.why_empty
        self.lines: list[Line] = []  # in order of day
        self.rows: list[Row] = []
        self.converted: list[Line] = []
        self.places = 2  # or 3, if some line has a third
        for number, month in enumerate(self.months, 1):
            lines = list(filter(AMOUNT, between(budget_lines, first_day(month), last_day(month))))
            alike: dict[object, Row] = {}
            for line in lines:
                placement, is_in = placement_of(line), line.amount > 0
                apart = line if by_line or line.other_leg else line.is_paired
                key = line.who.contains, placement, is_in, line.category, line.guess, line.transfer, apart
                if row := alike.get(key):
                    row.lines.append(line)
                    row.amount += line.amount
                else:
                    alike[key] = Row([line], line.amount, number, placement, line.who)
                if line.rate:
                    self.converted.append(line)
                if (line.own_amount or line.amount) % 10:
                    self.places = 3
            self.lines += lines
            self.rows += alike.values()
        for row in self.rows:
            row.counts_as = self._counts_as(row)
        self.counts_as = [row.counts_as for row in self.rows]
        self.amounts = _exact_amounts(self.rows, self.converted)

    def _counts_as(self, row: Row) -> str:
        line = row.lines[0]
        if row.placement != "transfer":
            return COUNTS_AS[row.placement]
        if line.other_leg and self.measures(line.other_leg):  # then the two add up to what the exchange cost
            return EXCHANGED
        return FROM_AN_ASSET if line.transfer and line.transfer.role == "asset" and row.amount > 0 else "transfer"

    def total(self, counted_as: str) -> Fraction:
        return self.amounts.total_where([self.counts_as], [counted_as])

    @cached_property
    def by_category(self) -> dict[tuple[Placement, Category | None], list[Line]]:
        groups: dict[tuple[Placement, Category | None], list[Line]] = defaultdict(list)
        for row in self.rows:
            groups[row.placement, row.lines[0].category] += row.lines
        return groups

    @cached_property
    def by_payee(self) -> dict[str, list[Row]]:
        return by_key((row.who.contains, row) for row in self.rows)

    def placed(self, *placements: Placement) -> list[Line]:
        return [line for (placement, _), lines in self.by_category.items() if placement in placements for line in lines]

    def measures(self, line: Line) -> bool:
        return line.account.role == "budget" and month_of(line.day) in self.months

    def shown(self, amount: Fraction) -> float:
        return rounded(amount, self.places)

    def written(self, amount: Fraction) -> str:
        return money(self.shown(abs(amount)))


def _exact_amounts(rows: list[Row], converted: list[Line]) -> Series:
    """Return the rows' amounts with nothing rounded. Over a denominator that all the rates share, they are integers."""
    scale = lcm(*{line.rate.value.denominator for line in converted if line.rate})
    amounts = [row.amount * scale for row in rows]
    for at, row in enumerate(rows if converted else ()):
        for line in row.lines:
            if line.rate and line.own_amount:
                numerator, denominator = line.rate.value.as_integer_ratio()
                amounts[at] += line.own_amount * numerator * (scale // denominator) - line.amount * scale
    return Series.of(amounts, MILLI * scale)


def total_of(lines: Iterable[Line]) -> Fraction:
    return Fraction(total(lines), MILLI)
