"""A ledger's lines sorted into months and rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from operator import attrgetter

from workings.core.exact import rounded
from workings.core.wording import money
from workings.savings.ledger import MILLI, Category, Ledger, Line
from workings.savings.months import month_of
from workings.savings.placing import Rule, rule_for

SPENDING: tuple[Rule, ...] = ("money_out", "refund")
_AMOUNT = attrgetter("amount")


@dataclass
class Tally:
    ledger: Ledger
    asked: range
    months: range  # those asked for that the ledger covers
    first_day: date | None  # of the budget accounts' lines
    last_day: date | None
    placed: dict[int, dict[Rule, list[Line]]]

    def lines(self, *rules: Rule, month: int | None = None) -> Iterator[Line]:
        """The lines that these rules placed, or all of them if no rule is named."""
        for each in self.months if month is None else (month,):
            for rule in rules or self.placed[each]:
                yield from self.placed[each].get(rule, ())

    def total(self, *rules: Rule, month: int | None = None) -> Fraction:
        months = self.months if month is None else (month,)
        return Fraction(sum(self._totals.get((each, rule), 0) for each in months for rule in rules), MILLI)

    @cached_property
    def _totals(self) -> dict[tuple[int, Rule], int]:
        return {
            (month, rule): sum(map(_AMOUNT, lines))
            for month in self.months
            for rule, lines in self.placed[month].items()
        }

    @cached_property
    def places(self) -> int:
        """Money keeps a third place when the ledger has one."""
        return 3 if any(line.amount % 10 for line in self.ledger.lines) else 2

    def shown(self, amount: Fraction) -> float:
        return rounded(amount, self.places)

    def written(self, amount: Fraction) -> str:
        return money(self.shown(abs(amount)))


def tally(ledger: Ledger, asked: range) -> Tally:
    by_day: dict[date, list[Line]] = defaultdict(list)
    for line in ledger.lines:
        if line.account.role == "budget":
            by_day[line.day].append(line)
    if not by_day:
        return Tally(ledger, asked, range(0), None, None, {})
    first, last = min(by_day), max(by_day)
    months = range(
        max(asked.start, month_of(first)), asked.stop if ledger.is_live else min(asked.stop, month_of(last) + 1)
    )
    placed: dict[int, dict[Rule, list[Line]]] = {month: defaultdict(list) for month in months}
    for day in sorted(by_day):
        if (by_rule := placed.get(month_of(day))) is not None:
            for line in by_day[day]:
                if line.amount:
                    by_rule[rule_for(line)].append(line)
    return Tally(ledger, asked, months, first, last, placed)


def total_of(lines: Iterable[Line]) -> Fraction:
    return Fraction(sum(map(_AMOUNT, lines)), MILLI)


def by_category(lines: Iterable[Line]) -> dict[Category | None, list[Line]]:
    groups = defaultdict(list)
    for line in lines:
        groups[line.category].append(line)
    return groups
