"""Which months the data covers in full, and where it has holes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise

from workings.core.exact import Exact
from workings.savings.interpret.overlap import between
from workings.savings.ledger import Account, Ledger, Line, Reading
from workings.savings.months import first_day, last_day, month_of

_MONTHS_COMPARED = 6
_DRIFT = timedelta(3)  # how far a weekend moves a monthly payment
_QUIET_DAYS = 7  # so many days without a line say nothing, when there is no other month to compare
_ACCOUNT_SHARE, _STRETCH_SHARE = 100, 50  # a part in so many of a month's money could move its rate by a point
_LINES_MISSED = 10  # a gap in which so many lines were due is no chance
_SHORTEST_HOLE = 14  # days, since a holiday may be as long


class Coverage:
    """This is what the files of one account cover, or those of several accounts that share a file."""

    def __init__(self, name: str, lines: list[Line], files: Sequence[Reading], monthly_money: Exact) -> None:
        self.name, self.lines, self._files, self._monthly_money = name, lines, files, monthly_money
        self._periods = [file.period for file in files if file.period]
        self.first = min([lines[0].day, *(start for start, _ in self._periods)])
        self.last = max([lines[-1].day, *(end for _, end in self._periods)])
        self.months = range(month_of(self.first), month_of(self.last) + 1)

    @cached_property
    def full_months(self) -> range:
        return range(self.months.start + self._starts_late(), self.months.stop - self._ends_early())

    @cached_property
    def matters(self) -> bool:
        """Return true if it is used in most months, for enough income or spending to move the rate."""
        used = sum(bool(self._in_month(month)) for month in self.months)
        return 2 * used >= len(self.months) and _ACCOUNT_SHARE * money_in(self.lines) >= used * self._monthly_money

    @property
    def has_income(self) -> bool:
        return (
            2 * money_in([line for line in self.lines if line.amount > 0 and line.treat_as != "spending"])
            > money_in(self.lines) // 2
        )

    def _in_month(self, month: int) -> list[Line]:
        return between(self.lines, first_day(month), last_day(month))

    def _starts_late(self) -> bool:
        start, others = self.first.day - 1, self.months[1:][:_MONTHS_COMPARED]
        if not start or not others:
            return start > _QUIET_DAYS
        stretches = {month: (first_day(month), first_day(month) + timedelta(start - 1)) for month in others}
        own = between(self.lines, self.first, self.first + _DRIFT - timedelta(1))
        return self._is_usually_busy(stretches, own, (timedelta(0), _DRIFT))

    def _ends_early(self) -> bool:
        missing, others = (last_day(self.months[-1]) - self.last).days, self.months[:-1][-_MONTHS_COMPARED:]
        if not missing or not others:
            gaps = (
                (later.day - line.day).days + _DRIFT.days for line, later in pairwise(self.lines if missing else ())
            )
            return missing > max([_QUIET_DAYS, *gaps])
        stretches = {month: (first_day(month) + timedelta(self.last.day), last_day(month)) for month in others}
        own = between(self.lines, self.last - _DRIFT + timedelta(1), self.last)
        return self._is_usually_busy(stretches, own, (_DRIFT, timedelta(0)))

    def _is_usually_busy(
        self, stretches: dict[int, tuple[date, date]], own: list[Line], drift: tuple[timedelta, timedelta]
    ) -> bool:
        """Return true if other months have money on the days that this one lacks, and it was not just late or early."""
        spans = [span for span in stretches.values() if self.first <= span[0] and span[1] <= self.last]
        spans = [span for span in spans if span[0] <= span[1] and self._in_month(month_of(span[1]))]
        if not spans:  # the only other month is cut short as well
            first, last = next(iter(stretches.values()))
            return (last - first).days >= _QUIET_DAYS + _DRIFT.days
        usual = min(money_in(between(self.lines, first, last)) for first, last in spans)
        nearby = min(money_in(between(self.lines, first - drift[0], last + drift[1])) for first, last in spans)
        return _STRETCH_SHARE * min(usual, nearby - money_in(own)) >= self._monthly_money > 0

    def holes(self) -> Iterator[tuple[date, date]]:
        """Yield the days on either side of each gap that the account's habits or balance show to be missing data."""
        yield from sorted({jump for line in self.lines for jump in line.account.jumps} if self._files[1:] else ())
        used = Counter(month_of(line.day) for line in self.lines)
        is_monthly = len(used) > 1 and self.matters and _has_a_monthly_line(self.lines, len(used))
        ends = {max(line.day for line in file.lines) for file in self._files if file.lines}
        for line, later in pairwise(self.lines):
            days = (later.day - line.day).days
            if days >= _SHORTEST_HOLE and not self._is_proven_quiet(line.day, later.day):
                skips_a_month = month_of(later.day) - month_of(line.day) > 1
                is_busy = days * len(self.lines) >= _LINES_MISSED * 30 * len(used)
                if (skips_a_month and (is_monthly or is_busy)) or (is_busy and line.day in ends):
                    yield line.day, later.day

    def _is_proven_quiet(self, day: date, later: date) -> bool:
        before = {line.balance for line in between(self.lines, day, day)}
        follows = any(
            x.balance is not None and x.balance - x.amount in before for x in between(self.lines, later, later)
        )
        return follows or any(start <= day + _DRIFT and later - _DRIFT <= end for start, end in self._periods)


def money_in(lines: Sequence[Line]) -> Exact:
    """Return the size of the income and the spending among some lines, added together."""
    return sum(x.size for x in lines if not x.transfer and x.treat_as in (None, "income", "spending"))


def _has_a_monthly_line(lines: list[Line], months: int) -> bool:
    """Return true if one amount, or money in from one payee, is in every month that has lines."""
    keys = {(x.payee if x.amount > 0 and not x.transfer else x.amount, month_of(x.day)) for x in lines}
    return max(Counter(key for key, _ in keys).values()) == months


def coverages(ledger: Ledger, lines: list[Line]) -> list[Coverage]:
    """Return the coverage of each account that has files of its own. `lines` are the budget's, in order of day."""
    recent = between(lines, first_day(month_of(lines[-1].day) - 2), lines[-1].day)
    monthly_money = money_in(recent) // len({month_of(day) for day in {line.day for line in recent}})
    if len(ledger.files) < 2:
        return [Coverage(ledger.files[0].name if ledger.files else "The ledger", lines, ledger.files, monthly_money)]
    together: dict[Reading, tuple[Reading, ...]] = {}
    for account in (account for account in ledger.accounts if account.role == "budget"):
        files = tuple(dict.fromkeys(each for file in account.files for each in together.get(file, (file,))))
        together |= dict.fromkeys(files, files)
    by_account: dict[Account, list[Line]] = {}
    by_files: dict[tuple[Reading, ...], list[Line]] = defaultdict(list)
    for line in lines:
        if line.account not in by_account:
            by_account[line.account] = by_files[together[line.account.files[0]]]
        by_account[line.account].append(line)
    return [Coverage(files[0].name, own, files, monthly_money) for files, own in by_files.items()]
