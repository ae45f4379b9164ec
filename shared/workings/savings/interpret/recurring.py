"""Finds the charges that recur among each payee's lines."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from statistics import median_low
from typing import Literal, NamedTuple

from workings.core.exact import MILLI, Exact
from workings.core.grouping import by_key
from workings.savings.interpret.placing import placement_of
from workings.savings.ledger import DAY, NO_CATEGORIES, Line
from workings.savings.wording import vocabulary

Every = Literal["week", "fortnight", "month", "quarter", "year"]


class Cadence(NamedTuple):
    every: Every
    times_a_year: int
    days: float
    drift: int  # days by which weekends, holidays and meter readings move one charge
    grace: int  # days overdue after which it has stopped
    fewest: int  # charges; fewer may fall so by chance


WEEK, FORTNIGHT = Cadence("week", 52, 7, 2, 8, 4), Cadence("fortnight", 26, 14, 3, 8, 4)
MONTH, QUARTER = Cadence("month", 12, 30.44, 7, 15, 3), Cadence("quarter", 4, 91.3, 14, 30, 3)
YEAR = Cadence("year", 1, 365.25, 15, 45, 2)
_ON_TIME = 0.7  # the share of gaps that must fit, which leaves room for a pause or a skipped delivery
_TWICE_A_MONTH = 14.75  # days on average; two monthly charges are 15.2 days apart, and fortnightly ones 14
_LIKELY_CHANGE = Fraction(3, 2)  # a price seldom moves by more than half
_FEWEST_IF_UNSURE = 4  # charges, where they vary or stand among a shop's other lines
_CLOSED = 62  # days
_MOST_PRICES = 24  # at a payee that only sends bills
_MOST_AT_ONCE = 8  # subscriptions at one payee
# What is bought here is bought by choice, so a habit is no bill unless its price is fixed.
_EVERYDAY = frozenset(["Groceries", "Eating out", "Shopping", "Transport", "Travel"])
_BILLS = frozenset(["Housing", "Utilities", "Insurance", "Childcare and education", "Debt payments", "Taxes"])


class Recurring(NamedTuple):
    lines: Sequence[Line]  # in order of day
    cadence: Cadence

    @property
    def varies(self) -> bool:
        """Return true if its amount changes too often to be a price. A yearly price may change every time."""
        changes = sum(_price(one) != _price(other) for one, other in pairwise(self.lines))
        return self.cadence is not YEAR and changes > max(1, len(self.lines) // 3)

    @property
    def amount(self) -> Fraction:
        charges = self.lines if self.varies else self.lines[-1:]
        return Fraction(-sum(line.amount for line in charges), MILLI * len(charges))

    @property
    def yearly_cost(self) -> Fraction:
        return self.amount * self.cadence.times_a_year

    @property
    def previous_amount(self) -> Fraction | None:
        """Return the price before the last change. A part month, or one odd charge, is no price."""
        *earlier, (price, _) = [(price, list(run)) for price, run in groupby(self.lines, _price)]
        prices = [old for old, run in earlier if len(run) > 1 or _are_near(old, price)]
        if self.varies or not prices or price in prices[-2:]:
            return None
        return Fraction(prices[-1], price) * self.amount  # at the latest charge's exchange rate


def find_recurring(lines: Sequence[Line]) -> list[tuple[Recurring, str, bool]]:
    """Return each series, dearest first, with its category and whether it has stopped."""
    lines = sorted((line for line in lines if line.account.role == "budget"), key=DAY)
    last_days, months = {line.account: line.day for line in lines}, set(vocabulary("payee_words")["month"])
    charges = [x for x in lines if placement_of(x) == "money_out" and (x.guess or "card_bill" not in x.tags)]
    names, found = {line.who for line in charges}, []
    keys = {name: " ".join(word for word in name.own_words.split() if word not in months) for name in names}
    for group in by_key((keys[x.who] or x.who.contains or x.category, x) for x in charges).values():
        category, _ = usual_category(group)
        for series in _recurring_among(group, category):
            # A file cannot show what came after it, unless it ends so early that its account must be closed.
            seen = last_days[series.lines[-1].account]
            overdue = (lines[-1].day if (lines[-1].day - seen).days > _CLOSED else seen) - series.lines[-1].day
            found.append((series, category, overdue.days > series.cadence.days + series.cadence.grace))
    return sorted(found, key=lambda each: (-each[0].yearly_cost, each[0].lines[-1].payee))


def usual_category(lines: Sequence[Line]) -> tuple[str, bool]:
    """Return the category that most of these lines have, and whether we guessed it for any."""
    usual = Counter(line.guess or line.category or NO_CATEGORIES for line in lines).most_common(1)[0][0]
    return usual.name, any(line.guess is usual for line in lines)


def _recurring_among(lines: Sequence[Line], trade: str) -> list[Recurring]:
    """Return what recurs among a payee's charges, which are in order of day. `trade` is its usual category."""
    if len(lines) < YEAR.fewest or trade == "Cash":
        return []
    whole = _as_series(lines)
    if whole and _has_no_extras(whole) and _is_credible(whole, trade) and (whole.cadence.days > 14 or not whole.varies):
        return [whole]
    fixed = [each for each in _at_fixed_prices(lines, trade) if _stands_out(each, lines, trade)]
    taken = {line for each in fixed for line in each.lines}
    rest = [line for line in lines if line not in taken]
    bills = _one_or_two(rest, may_be_two=trade in _BILLS) if fixed or whole or trade in _BILLS else []
    return fixed + [each for each in bills if _is_credible(each, trade) and _stands_out(each, lines, trade)]


def _at_fixed_prices(lines: Sequence[Line], trade: str) -> list[Recurring]:
    """Return a series for each price, joined to the one that it follows on from."""
    by_price = by_key((_price(line), line) for line in lines)
    found: list[Recurring] = []
    fewest = 1 if len(by_price) <= _MOST_PRICES else MONTH.fewest  # among a shop's many lines, fewer are chance
    for price, charges in ((price, charges) for price, charges in by_price.items() if len(charges) >= fewest):
        if due := [each for each in found[-_MOST_AT_ONCE:] if _goes_on_with(each, charges)]:
            before = min(due, key=lambda each: abs(float(_price(each.lines[-1]) - price)))
            found[found.index(before)] = Recurring([*before.lines, *charges], before.cadence)
        else:
            found += _one_or_two(charges, may_be_two=trade not in _EVERYDAY, fewest=YEAR.fewest)
    return [each for each in found if len(each.lines) >= each.cadence.fewest and not each.varies]


def _goes_on_with(series: Recurring, charges: Sequence[Line]) -> bool:
    last = series.lines[-1]
    is_next = _fits(_gaps([last, charges[0]]), series.cadence) and _are_near(_price(last), _price(charges[0]))
    return is_next and _fits(_gaps([last, *charges]), series.cadence)


def _one_or_two(lines: Sequence[Line], *, may_be_two: bool, fewest: int = 0) -> list[Recurring]:
    """Return the lines as one series, or as two that take turns, such as two memberships or gas and electricity."""
    if whole := _as_series(lines, fewest):
        return [whole]
    halves = [_as_series(lines[start::2]) for start in (0, 1) if may_be_two]
    return [half for half in halves if half and half.cadence.days > 14] if all(halves) else []


def _as_series(lines: Sequence[Line], fewest: int = 0) -> Recurring | None:
    if not (gaps := _gaps(lines)):
        return None
    usual = median_low(gaps)
    cadence = next((each for each in (WEEK, FORTNIGHT, MONTH, QUARTER) if usual <= each.days + each.drift), YEAR)
    return Recurring(lines, cadence) if len(lines) >= (fewest or cadence.fewest) and _fits(gaps, cadence) else None


def _fits(gaps: Sequence[int], cadence: Cadence) -> bool:
    shortest, longest = cadence.days - cadence.drift, cadence.days + cadence.drift
    on_time = [gap for gap in gaps if shortest <= gap <= longest]
    if cadence is FORTNIGHT and len(on_time) > FORTNIGHT.fewest and sum(on_time) > _TWICE_A_MONTH * len(on_time):
        return False
    return len(on_time) >= _ON_TIME * len(gaps)


def _has_no_extras(series: Recurring) -> bool:
    """Return true unless a one-off purchase, which would pass for a change of price, falls between two charges."""
    return min(_gaps(series.lines)) >= series.cadence.days - 2 * series.cadence.drift


def _is_credible(series: Recurring, trade: str) -> bool:
    first, last = map(_price, series.lines[-2:])
    if series.cadence is YEAR:
        is_likely = trade in _BILLS or (trade not in _EVERYDAY and first < last)
        return first == last or (is_likely and _are_near(first, last))
    if not series.varies or trade in _BILLS:
        return True
    return trade not in _EVERYDAY and series.cadence.days > 14 and len(series.lines) >= _FEWEST_IF_UNSURE


def _stands_out(series: Recurring, lines: Sequence[Line], trade: str) -> bool:
    """Return false if so few charges among so many could be chance, as two equal bills a year apart at a grocer."""
    is_a_fixed_bill = trade in _BILLS and not series.varies
    return is_a_fixed_bill or len(series.lines) >= min(_FEWEST_IF_UNSURE, len(lines) / _MOST_AT_ONCE)


def _gaps(lines: Sequence[Line]) -> list[int]:
    return [(later.day - earlier.day).days for earlier, later in pairwise(lines)]


def _price(line: Line) -> Exact:
    return -(line.own_amount or line.amount)


def _are_near(one: Exact, other: Exact) -> bool:
    return max(one, other) <= _LIKELY_CHANGE * min(one, other)
