"""Finds which months the data covers in full, and where it has holes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from statistics import median_low

from workings.core.calendar import first_day, last_day, month_of
from workings.core.exact import Exact
from workings.core.grouping import by_key
from workings.savings.ledger import Ledger, Line, Reading, between

_MONTHS_COMPARED = 6
_DRIFT = timedelta(3)  # how far a weekend moves a monthly payment
_QUIET = timedelta(7)  # so many days without a line say nothing, when there is no other month to compare
_LEAST_SHARE = 0.01  # of each month's money, which could move the rate by a point
_STRETCH_SHARE = 25  # a 25th of one month's money is about a point of the rate over six months
_LINES_MISSED = 10  # a gap in which so many lines were due is no chance
# A download was cut short if it lacks days that usually have so many lines: fewer, if no account has any.
_LINES_OF_ONE, _LINES_OF_ALL = 8, 4
_SHORTEST_HOLE = 14  # days, since a holiday may be as long


class Coverage:
    """This is what the files of one account cover, or those of several accounts that share a file."""

    def __init__(self, lines: list[Line], files: Sequence[Reading], every_line: list[Line], monthly: Exact) -> None:
        self.lines, self.files, self.name = lines, files, files[0].name if files else "The ledger"
        self._every_line, self._periods = every_line, [file.period for file in files if file.period]
        self._monthly_money = monthly  # the household's income and spending together
        self.first = min([lines[0].day, *(start for start, _ in self._periods)])
        self.last = max([lines[-1].day, *(end for _, end in self._periods)])
        self.months = range(month_of(self.first), month_of(self.last) + 1)
        self._used = [month for month in self.months if between(lines, first_day(month), last_day(month))]

    @cached_property
    def full_months(self) -> range:
        first, last = self.months[0], self.months[-1]
        starts_late = self._lacks(first, first_day(first), self.first - timedelta(1), self._used[1:][:_MONTHS_COMPARED])
        ends_early = self._lacks(last, self.last + timedelta(1), last_day(last), self._used[:-1][-_MONTHS_COMPARED:])
        return range(first + starts_late, last + 1 - ends_early)

    @cached_property
    def share(self) -> float:
        """Return its part of the household's income and spending, in the months in which it is used."""
        return float(_money_in(self.lines) / (len(self._used) * self._monthly_money or 1))

    @property
    def matters(self) -> bool:
        return self.share >= _LEAST_SHARE and 2 * len(self._used) >= len(self.months)

    def _lacks(self, month: int, start: date, end: date, others: list[int]) -> bool:
        """Return true if other months have money on these days that one lacks, and it was not just late or early."""
        if start > end:
            return False
        is_at_end, offset = end == last_day(month), start - first_day(month)
        spans = [(first_day(x) + offset, last_day(x) if is_at_end else first_day(x) + (end - start)) for x in others]
        if not (spans := [(first, last) for first, last in spans if self.first <= first <= last <= self.last]):
            gaps = (later.day - line.day for line, later in pairwise(self.lines if is_at_end else ()))
            return end - start >= max([_QUIET, *(gap + _DRIFT for gap in gaps)])
        own_counts, counts = ([len(between(x, *span)) for span in spans] for x in (self.lines, self._every_line))
        is_silent = median_low(counts) >= _LINES_OF_ALL and not between(self._every_line, start, end)
        if end - start > _DRIFT and (is_silent or median_low(own_counts) >= _LINES_OF_ONE):
            return True
        wider = ((a - _DRIFT, b) if is_at_end else (a, b + _DRIFT) for a, b in ((start, end), *spans))
        own, *nearby = (_money_in(between(self.lines, *span)) for span in wider)
        usual = min(min(nearby) - own, *(_money_in(between(self.lines, *span)) for span in spans))
        return _STRETCH_SHARE * usual >= self._monthly_money > 0

    def holes(self) -> Iterator[tuple[date, date]]:
        """Yield the days on either side of each gap that the account's habits or balance show to be missing data."""
        yield from (jump for account in {line.account for line in self.lines} for jump in account.jumps)
        ends = {max(line.day for line in file.lines) for file in self.files}
        for day, later in pairwise(dict.fromkeys(line.day for line in self.lines)):
            if (later - day).days >= _SHORTEST_HOLE and not self._is_proven_quiet(day, later):
                is_busy = (later - day).days * len(self.lines) >= _LINES_MISSED * 30 * len(self._used)
                skips_a_month = month_of(later) - month_of(day) > 1
                if (is_busy and (skips_a_month or day in ends)) or (skips_a_month and self._has_a_monthly_line):
                    yield day, later

    @cached_property
    def _has_a_monthly_line(self) -> bool:
        """Return true if it matters, and one amount, or money in from one payee, is in every month that has lines."""
        keys = {(x.payee if x.amount > 0 and not x.transfer else x.amount, month_of(x.day)) for x in self.lines}
        return self.matters and max(Counter(key for key, _ in keys).values()) == len(self._used)

    def _is_proven_quiet(self, day: date, later: date) -> bool:
        before = {line.balance for line in between(self.lines, day, day)}
        after = {x.balance - x.amount for x in between(self.lines, later, later) if x.balance is not None}
        return bool(before & after) or any(a <= day + _DRIFT and later - _DRIFT <= b for a, b in self._periods)


def _money_in(lines: Sequence[Line]) -> Exact:
    """Return the size of the income and the spending among some lines, added together."""
    return sum(x.size for x in lines if not x.transfer and x.treat_as in (None, "income", "spending"))


def coverages(ledger: Ledger, lines: list[Line]) -> list[Coverage]:
    """Return the coverage of each account that has files of its own. `lines` are the budget's, in order of day."""
    recent = between(lines, first_day(month_of(lines[-1].day) - 2), lines[-1].day)
    monthly = _money_in(recent) // len({month_of(day) for day in {line.day for line in recent}})
    if len(ledger.files) < 2:
        return [Coverage(lines, ledger.files, lines, monthly)]
    together: dict[Reading, tuple[Reading, ...]] = {}
    for account in (account for account in ledger.accounts if account.role == "budget"):
        files = tuple(dict.fromkeys(each for file in account.files for each in together.get(file, (file,))))
        together |= dict.fromkeys(files, files)
    by_first_file = by_key((together[line.account.files[0]][0], line) for line in lines)
    return [Coverage(own, together[file], lines, monthly) for file, own in by_first_file.items()]
