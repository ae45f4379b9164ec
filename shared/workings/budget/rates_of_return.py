"""Finds every rate at which monthly flows are worth 0: the positive roots of a polynomial in the discount factor.

Roots between 0 and 1 are positive rates, and those of the reversed polynomial are negative ones. They are isolated by
Descartes' rule of signs on the polynomial's Bernstein form, which cannot miss one, and refined by Newton's method.
"""

from collections.abc import Iterator, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb
from operator import add
from typing import TypeVar

from workings.core.exact import as_decimal
from workings.core.series import Series

Real = TypeVar("Real", float, Decimal)

_ROUGH_STEPS = 20  # enough for any usual flows
_DIGITS = Context(prec=50)
_BITS = 600  # of the largest coefficient, so that the smallest flow allowed still counts
_NEAREST = 2**36  # roots closer than one part in this are one, as where the NPV only touches 0


@lru_cache(maxsize=32)  # a view asks for its list of rates more than once
def annual_rates(flows: Series) -> list[Fraction]:
    """Return the effective annual rates, lowest first."""
    amounts = _trimmed(flows.numerators)
    rates: set[Fraction] = set()
    while any(amounts) and sum(amounts) == 0:  # a rate of 0; dividing it out leaves the running totals
        amounts = _trimmed(list(accumulate(amounts)))
        rates.add(Fraction(0))
    with localcontext(_DIGITS):
        for polynomial, power in ((amounts, -12), (amounts[::-1], 12)):
            rates.update(Fraction(Context(prec=35).power(root, power)) - 1 for root in _roots_below_one(polynomial))
    return sorted(rates)


def _trimmed(amounts: Sequence[int]) -> list[int]:
    filled = [month for month, amount in enumerate(amounts) if amount]
    return list(amounts[filled[0] : filled[-1] + 1]) if filled else []


def _sign_changes(values: Sequence[int]) -> int:
    return sum((first < 0) != (second < 0) for first, second in pairwise(filter(None, values)))


def _roots_below_one(amounts: list[int]) -> Iterator[Decimal]:
    # The running totals change sign at least as often as there are such roots, which settles most flows at once.
    most = _sign_changes(list(accumulate(amounts)))
    if not most:
        return
    coefficients = [+Decimal(amount) for amount in amounts]
    last = Decimal(-1)
    for low, high, rises in [(Fraction(0), Fraction(1), amounts[0] < 0)] if most == 1 else _isolated(amounts):
        root = _refined(coefficients, as_decimal(low), as_decimal(high), rises)
        if (root - last) * _NEAREST > 4 * root:
            yield (last := root)


def _isolated(amounts: list[int]) -> Iterator[tuple[Fraction, Fraction, bool]]:
    """Yield intervals with one root each, lowest first, and whether the polynomial rises through it."""
    shift = _BITS - max(map(abs, amounts)).bit_length()
    amounts = [amount << shift if shift > 0 else amount >> -shift for amount in amounts]
    row, bernstein = [(amount << _BITS // 2) // comb(len(amounts) - 1, k) for k, amount in enumerate(amounts)], []
    while row:
        bernstein.append(row[0])
        row = list(map(add, row, row[1:]))
    waiting = [(Fraction(0), Fraction(1), bernstein)]
    while waiting:
        low, high, points = waiting.pop()
        changes = _sign_changes(points)
        if points[0] == 0 and low:
            yield low, low, True
        if changes == 1:
            yield low, high, next(filter(None, points)) < 0
        elif changes and ((high - low) * _NEAREST < low or high.denominator.bit_length() > _BITS):
            yield high, high, True
        elif changes:
            left, right = _halves(points)
            waiting += [((low + high) / 2, high, right), (low, (low + high) / 2, left)]


def _halves(points: list[int]) -> tuple[list[int], list[int]]:
    """Split the interval by De Casteljau's method. Each row's sums are halved only where they are kept."""
    left, right = [], []
    for level in range(len(points)):
        left.append(points[0] >> level)
        right.append(points[-1] >> level)
        points = list(map(add, points, points[1:]))
    return left, right[::-1]


def _refined(coefficients: list[Decimal], low: Decimal, high: Decimal, rises: bool) -> Decimal:
    """Return the root by Newton's method, halving the interval whenever a step would leave it or gains too little."""
    low = low or Decimal(2) ** -(_BITS + 1)
    point, step = _first_guess(coefficients, low, high), high
    while high - low > high.scaleb(-30) and abs(step) > point.scaleb(-25):
        value, slope = _value_and_slope(coefficients, point)
        low, high = (point, high) if point < high and (value < 0) == rises else (low, point)
        if slope and low <= point - value / slope <= high and abs(value / slope) < abs(step) * Decimal("0.7"):
            step = value / slope
        else:
            step = point - ((low * high).sqrt() if high < low * 4 or high < Decimal("0.01") else high / 2)
        point -= step
    return point


def _first_guess(coefficients: list[Decimal], low: Decimal, high: Decimal) -> Decimal:
    """Return the root as far as floats can find it, since their steps are much cheaper. Failing that, return `high`."""
    rough, point = list(map(float, coefficients)), float(high)
    for _ in range(_ROUGH_STEPS):
        value, slope = _value_and_slope(rough, point)
        point -= (step := value / slope if slope else 0.0)
        if not abs(step) > 1e-9 * point:
            break
    return +Decimal(point) if float(low) < point < float(high) else high


def _value_and_slope(coefficients: list[Real], point: Real) -> tuple[Real, Real]:
    value = slope = point * 0
    for coefficient in reversed(coefficients):
        value, slope = value * point + coefficient, slope * point + value
    return value, slope
