"""The lines of the months measured, as columns. Every total, in a figure or in a warning, is a sum over them."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from workings.core.exact import rounded
from workings.core.series import Series
from workings.core.wording import money
from workings.savings.interpret.overlap import between
from workings.savings.interpret.payees import PayeeName, PayeeNames
from workings.savings.interpret.placing import Placement, placement_of
from workings.savings.interpret.window import Window
from workings.savings.ledger import MILLI, Category, Ledger, Line
from workings.savings.months import first_day, last_day, month_of

FROM_AN_ASSET = "from an asset"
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


class Tally:
    def __init__(self, ledger: Ledger, budget_lines: list[Line], window: Window, payees: PayeeNames) -> None:
        self.ledger, self.window, self.payees = ledger, window, payees
        self.months, self.why_no_months = window.months, window.why_empty
        self.lines: list[Line] = []  # in order of day
        self.month_numbers: list[int] = []
        for number, month in enumerate(self.months, 1):
            lines = [line for line in between(budget_lines, first_day(month), last_day(month)) if line.amount]
            self.lines += lines
            self.month_numbers += [number] * len(lines)
        self.placements = list(map(placement_of, self.lines))
        self.counts_as = [
            FROM_AN_ASSET if placement == "transfer" and _is_from_an_asset(line) else COUNTS_AS[placement]
            for line, placement in zip(self.lines, self.placements, strict=True)
        ]
        amounts = [line.amount for line in self.lines]
        self.amounts = Series.of(amounts, MILLI)
        self.places = 3 if any(amount % 10 for amount in amounts) else 2  # a third only if some line has one

    def total(self, counted_as: str) -> Fraction:
        return self.amounts.total_where([self.counts_as], [counted_as])

    @cached_property
    def by_category(self) -> dict[tuple[Placement, Category | None], list[Line]]:
        groups = defaultdict(list)
        for line, placement in zip(self.lines, self.placements, strict=True):
            groups[placement, line.category].append(line)
        return groups

    @cached_property
    def payee_names(self) -> list[PayeeName]:
        return self.payees.of_each(self.lines)

    @cached_property
    def by_payee(self) -> dict[str, list[Line]]:
        groups = defaultdict(list)
        for line, name in zip(self.lines, self.payee_names, strict=True):
            groups[name.contains].append(line)
        return groups

    def placed(self, *placements: Placement) -> list[Line]:
        return [line for (placement, _), lines in self.by_category.items() if placement in placements for line in lines]

    def measures(self, line: Line) -> bool:
        return line.account.role == "budget" and month_of(line.day) in self.months

    def shown(self, amount: Fraction) -> float:
        return rounded(amount, self.places)

    def written(self, amount: Fraction) -> str:
        return money(self.shown(abs(amount)))


def _is_from_an_asset(line: Line) -> bool:
    return bool(line.transfer and line.transfer.role == "asset" and line.amount > 0)


def total_of(lines: Iterable[Line]) -> Fraction:
    return Fraction(sum(line.amount for line in lines), MILLI)
