"""Works out what is usual for a household, against which one payee's lines are judged."""

from collections.abc import Sequence
from functools import cached_property
from statistics import median_low

from workings.core.calendar import month_of
from workings.core.exact import MILLI, Exact
from workings.core.grouping import by_key, totals_by_key
from workings.savings.ledger import Account, Category, Line, by_payee, total
from workings.savings.wording import Wordings

ROUND = 5 * MILLI  # people save round sums, and shops seldom charge them
_MONTHS_OF_A_SERIES = 3
_LARGE_SHARE = 4  # a round sum is large from a quarter of a month's income
_CLIENTS_OF_A_FREELANCER = 4  # so many occasional payers are a trade, and none of them is a surprise
_WINDFALL = 4  # unless one of them pays so many times the usual amount


class Habits:
    def __init__(self, lines: Sequence[Line], wordings: Wordings) -> None:
        self.lines = [line for line in lines if line.amount and line.account.role == "budget"]
        self.wordings = wordings

    @cached_property
    def by_account(self) -> dict[Account, list[Line]]:
        return by_key((line.account, line) for line in self.lines)

    @cached_property
    def is_long(self) -> bool:
        """Return true if there are months enough to tell what is regular."""
        return is_series(self.lines)

    @cached_property
    def outs(self) -> dict[str, list[Line]]:
        """Return the money out, by payee."""
        return by_payee(line for line in self.lines if line.amount < 0)

    @cached_property
    def largest_bill(self) -> Exact | None:
        """Return the largest sum that is paid to one payee again and again, which is usually for a home."""
        bills = (lines for lines in self.outs.values() if is_steady(lines) and "card_bill" not in lines[0].tags)
        return min((median_low(line.amount for line in lines) for lines in bills), default=None)

    def paid_to(self, line: Line) -> Exact:
        """Return what was paid to the payee that a line names. A refund may have a word or two before that name."""
        name = self._name(line)
        return max(self._paid_to.get(name[at : at + 2], 0) for at in range(3))

    @cached_property
    def _paid_to(self) -> dict[tuple[str, ...], Exact]:
        named = ((self._name(lines[0])[:2], lines) for lines in self.outs.values())
        return totals_by_key((name, -total(x for x in lines if not x.is_reversal)) for name, lines in named if name)

    def _name(self, line: Line) -> tuple[str, ...]:
        """Return the words of a payee's name, since a refund has other set phrases than its purchase."""
        return self.wordings.of(line.who.name).names or (line.who.own_words,) * bool(line.who.own_words)

    @cached_property
    def _payers(self) -> list[list[Line]]:
        arrivals = (x for x in self.lines if x.amount > 0 and not x.transfer and not x.tags & {"refund", "card_paid"})
        return [lines for lines in by_payee(arrivals).values() if total(lines) > self.paid_to(lines[0])]

    @cached_property
    def monthly_income(self) -> Exact:
        """Return what comes in regularly or as pay, in a month."""
        usual = [line for lines in self._payers if _is_usual(lines) for line in lines]
        return total(usual) // max(1, count_months(usual))

    def is_windfall(self, lines: list[Line]) -> bool:
        """Return true for a large sum from an occasional payer."""
        largest = max(line.amount for line in lines)
        is_large = largest * (1 if largest % ROUND else _LARGE_SHARE) >= self.monthly_income
        return is_large and not is_series(lines) and largest > self._least_windfall

    @cached_property
    def _least_windfall(self) -> Exact:
        occasional = [max(line.amount for line in lines) for lines in self._payers if not _is_usual(lines)]
        is_a_trade = len(occasional) >= _CLIENTS_OF_A_FREELANCER or not self.monthly_income
        return _WINDFALL * median_low(occasional or [0]) if is_a_trade else 0

    @cached_property
    def spending_categories(self) -> set[Category | None]:
        """Return those in which less came in than twice what went out. In the others, a bank files its deposits."""
        net = totals_by_key((line.category, line.amount if line.amount > 0 else 2 * line.amount) for line in self.lines)
        return {category for category in net if category and category.kind == "spending" and net[category] <= 0}


def _is_usual(lines: list[Line]) -> bool:
    line = lines[0]
    return "pay" in line.tags or is_series(lines) or bool(line.category and line.category.kind == "income")


def count_months(lines: Sequence[Line]) -> int:
    return len({month_of(day) for day in {line.day for line in lines}})


def is_series(lines: Sequence[Line]) -> bool:
    return count_months(lines) >= _MONTHS_OF_A_SERIES


def is_steady(lines: Sequence[Line]) -> bool:
    """Return true if the amounts repeat."""
    return 2 * len({line.own_amount or line.amount for line in lines}) <= len(lines)


def is_round(lines: Sequence[Line]) -> bool:
    return 2 * sum(not (line.own_amount or line.amount) % ROUND for line in lines) > len(lines)
