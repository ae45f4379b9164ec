"""A ledger's lines sorted into months and placements."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from typing import TypeVar

from workings.core.exact import rounded
from workings.core.wording import money
from workings.savings.interpret.payees import PayeeNames
from workings.savings.interpret.placing import SPENDING, Placement, placement_of
from workings.savings.ledger import MILLI, Category, Ledger, Line
from workings.savings.months import month_of

_AMOUNT = attrgetter("amount")
_SHOWN_ALONE, _SHOWN_TOGETHER = 3, 50

Group = TypeVar("Group")


@dataclass
class Tally:
    ledger: Ledger
    asked: range
    months: range  # those asked for that the ledger covers
    first_day: date | None  # of the budget accounts' lines
    last_day: date | None
    by_month: dict[int, list[Line]]  # in order of day
    placements: dict[int, list[Placement]]  # of those lines
    placed: dict[int, dict[Placement, list[Line]]]

    def lines(self, *rules: Placement, month: int | None = None) -> Iterator[Line]:
        """The lines that these rules placed, or all of them if no rule is named."""
        for each in self.months if month is None else (month,):
            for rule in rules or self.placed[each]:
                yield from self.placed[each].get(rule, ())

    def total(self, *rules: Placement, month: int | None = None) -> Fraction:
        months = self.months if month is None else (month,)
        return Fraction(sum(self._totals.get((each, rule), 0) for each in months for rule in rules), MILLI)

    @property
    def rate(self) -> Fraction | None:
        income = self.total("income")
        return 100 * (income + self.total(*SPENDING)) / income if income > 0 else None

    def measures(self, line: Line) -> bool:
        return line.account.role == "budget" and month_of(line.day) in self.months

    @cached_property
    def payees(self) -> PayeeNames:
        return PayeeNames()

    @cached_property
    def _totals(self) -> dict[tuple[int, Placement], int]:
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
        return Tally(ledger, asked, range(0), None, None, {}, {}, {})
    first, last = min(by_day), max(by_day)
    months = range(
        max(asked.start, month_of(first)), asked.stop if ledger.is_live else min(asked.stop, month_of(last) + 1)
    )
    by_month: dict[int, list[Line]] = {month: [] for month in months}
    for day in sorted(by_day):
        by_month.get(month_of(day), []).extend(filter(_AMOUNT, by_day[day]))
    placements = {month: list(map(placement_of, lines)) for month, lines in by_month.items()}
    placed: dict[int, dict[Placement, list[Line]]] = {month: defaultdict(list) for month in months}
    for month in months:
        for line, placement in zip(by_month[month], placements[month], strict=True):
            placed[month][placement].append(line)
    return Tally(ledger, asked, months, first, last, by_month, placements, placed)


def total_of(lines: Iterable[Line]) -> Fraction:
    return Fraction(sum(map(_AMOUNT, lines)), MILLI)


def by_category(lines: Iterable[Line]) -> dict[Category | None, list[Line]]:
    groups = defaultdict(list)
    for line in lines:
        groups[line.category].append(line)
    return groups


def grouped_for_doubts(groups: Iterable[Group], size: Callable[[Group], Fraction]) -> list[list[Group]]:
    """A doubt for each of the largest groups, and one for the others. That is first, so that accepting ends soon."""
    ranked = sorted(groups, key=lambda group: -abs(size(group)))
    others = ranked[_SHOWN_ALONE:][:_SHOWN_TOGETHER]
    return [*([others] if others else []), *([group] for group in ranked[:_SHOWN_ALONE])]
