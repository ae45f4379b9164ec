"""A sample bounds an error rate, by the two-sided Clopper-Pearson interval.

Floats settle all but close calls. Those are worked again in integers or long decimals, so that a tie is seen as a tie.
"""

from bisect import bisect_left
from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from math import comb, isclose, log, log1p
from typing import NamedTuple

from workings.budget.actions import beta
from workings.core.exact import as_decimal
from workings.core.functions import function

LARGEST_SAMPLE = 1_000_000_000

_LONG = Context(prec=200)
_TIE = Decimal("1e-150")
_LARGEST_TIE = 200  # cases; the chances of a larger sample have too many digits to equal any tail


class Sample(NamedTuple):
    errors: int
    size: int
    tail: Fraction  # the chance left outside each end of the interval

    def lower_end(self) -> Fraction:
        return 1 - self._replace(errors=self.size - self.errors).upper_end()

    def proves_below(self, rate: Fraction) -> bool:
        """Return true if the interval's upper end is below `rate`."""
        return self._compare(rate) < 0

    def errors_that_unprove(self, rate: Fraction) -> int:
        """Return the fewest errors with which a sample of this size would no longer prove the rate below `rate`."""
        errors, size, tail = self
        return errors + _first(lambda more: not Sample(errors + more, size, tail).proves_below(rate), size - errors)

    def further_clean_cases(self, rate: Fraction) -> int | None:
        """Return how many more error-free cases would prove the rate below `rate`, or None if no sample could."""

        def proven(more: int) -> bool:
            return Sample(self.errors, self.size + more, self.tail).proves_below(rate)

        room = LARGEST_SAMPLE - self.size
        return _first(proven, room) if proven(room) else None

    def upper_end(self) -> Fraction:
        if self.errors == self.size:
            return Fraction(1)
        right, wrong = beta.quantile(self.size - self.errors, self.errors + 1, float(self.tail))
        short = round(wrong * 100_000)  # an end such as 99.875% must round as the half that it is
        if isclose(short, wrong * 100_000, rel_tol=1e-12) and self._compare(Fraction(short, 100_000)) == 0:
            return Fraction(short, 100_000)
        return Fraction(wrong) if wrong < right else 1 - Fraction(right)

    def _compare(self, rate: Fraction) -> int:
        """Return the sign of upper end − `rate`. It is that of the chance of so few errors at `rate`, less the tail."""
        errors, size, tail = self
        wrong, whole = rate.as_integer_ratio()
        if wrong == whole:
            return 0 if errors == size else -1
        if 2 * wrong * size <= max(2 * errors, 1) * whole:  # at such a rate, so few errors come at least half the time
            return 1
        gap = beta.log_ratio_to(float(tail), size - errors, errors + 1, (whole - wrong) / whole, wrong / whole)
        if abs(gap) < 1e-8 and size <= _LARGEST_TIE:
            ways = sum(comb(size, k) * wrong**k * (whole - wrong) ** (size - k) for k in range(errors + 1))
            gap = ways * tail.denominator - whole**size * tail.numerator
        return (gap > 0) - (gap < 0)


def clean_cases_needed(rate: Fraction, tail: Fraction) -> int:
    """Return the smallest n at which (1 − rate)ⁿ is below the tail. The rate must be above 0."""
    if rate == 1:
        return 1
    cases = log(tail) / (log1p(-rate) if rate < 0.5 else log(1 - rate))
    if not isclose(cases, round(cases), rel_tol=1e-12):
        return int(cases) + 1
    with localcontext(_LONG):
        return int(as_decimal(tail).ln() / as_decimal(1 - rate).ln() + _TIE) + 1


def sample_of(errors: int, size: int, confidence_percent: Fraction) -> Sample:
    return Sample(int(errors), int(size), (100 - confidence_percent) / 200)


_UPPER_END = "IF({0}>={1},1,BETAINV((100+{2})/200,{0}+1,{1}-{0}))"


@function("IF({0}=0,0,BETAINV((100-{2})/200,{0},{1}-{0}+1))")
def _interval_low(errors: int, size: int, confidence_percent: Fraction) -> Fraction:
    return sample_of(errors, size, confidence_percent).lower_end()


@function(_UPPER_END)
def _interval_high(errors: int, size: int, confidence_percent: Fraction) -> Fraction:
    return sample_of(errors, size, confidence_percent).upper_end()


@function(f"({_UPPER_END}<{{3}}/100)")
def _proves_below(errors: int, size: int, confidence_percent: Fraction, percent: Fraction) -> bool:
    return sample_of(errors, size, confidence_percent).proves_below(percent / 100)


@function("IF({0}>=100,1,INT(LN((100-{1})/200)/LN(1-{0}/100))+1)")
def _clean_cases(percent: Fraction, confidence_percent: Fraction) -> int:
    return clean_cases_needed(percent / 100, (100 - confidence_percent) / 200)


def _first(holds: Callable[[int], bool], last: int) -> int:
    """Return the least number from 0 to `last` from which on `holds` is true. Small ones are tried first."""
    low, high = 0, 16
    while high < last and not holds(high):
        low, high = high + 1, high * 16
    return bisect_left(range(min(high, last)), True, low, key=holds)
