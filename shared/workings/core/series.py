"""A column of exact numbers, with the arithmetic of a single one. It keeps integers over one denominator, for speed."""

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, repeat
from math import lcm
from typing import Any

from workings.core.exact import Exact

_DIGITS = Context(prec=60)
_IRRATIONAL_SCALE = 10**40
_SUM_PLACES = 20  # of a sum of irrational numbers: far past the cents, and short enough to show in an expression


class Series:
    __slots__ = ("_groups", "is_exact", "numerators", "scale")

    def __init__(self, numerators: Sequence[int], scale: int = 1, is_exact: bool = True) -> None:
        self.numerators, self.scale, self.is_exact = numerators, scale, is_exact
        self._groups: dict[tuple[int, ...], tuple[object, dict[Hashable, int]]] = {}

    @classmethod
    def of(cls, values: Sequence[Exact], scale: int = 1) -> "Series":
        """Return the column of `values`, each divided by `scale`."""
        common = lcm(*{value.denominator for value in values})
        return cls([value.numerator * (common // value.denominator) for value in values], common * scale)

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, row: int) -> Fraction:
        return Fraction(self.numerators[row], self.scale)

    def shown(self, places: int) -> list[float]:
        """Return the rows as `rounded` would, without a Fraction and a call for each."""
        unit, half, whole = 10**places, self.scale, 2 * self.scale
        return [
            ((2 * unit * row + half) // whole if row >= 0 else -((half - 2 * unit * row) // whole)) / unit
            for row in self.numerators
        ]

    def total(self) -> Fraction:
        total = Fraction(sum(self.numerators), self.scale)
        return total if self.is_exact else round(total, _SUM_PLACES)

    def total_where(self, keys: Sequence[Any], wanted: Sequence[Hashable]) -> Fraction:
        """Add up the rows at which each column of `keys` has its `wanted` value. The rows are grouped only once."""
        identity = tuple(map(id, keys))
        if identity not in self._groups:
            totals: dict[Hashable, int] = {}
            columns = [_plain(column) if isinstance(column, Series) else column for column in keys]
            for key, numerator in zip(zip(*columns, strict=True), self.numerators, strict=True):
                totals[key] = totals.get(key, 0) + numerator
            self._groups[identity] = keys, totals  # keeping the columns keeps their ids from being used again
        return Fraction(self._groups[identity][1].get(tuple(wanted), 0), self.scale)

    def running(self) -> "Series":
        return Series(list(accumulate(self.numerators)), self.scale, self.is_exact)

    def as_integer_ratio(self) -> tuple["Numerators", int]:
        """Return a numerator and a denominator, as a single number does, so that a formula treats both alike."""
        return Numerators(self.numerators, self.is_exact), self.scale

    def __floor__(self) -> "Series":
        return Series([numerator // self.scale for numerator in self.numerators])

    def __ceil__(self) -> "Series":
        return Series([-(-numerator // self.scale) for numerator in self.numerators])

    def __abs__(self) -> "Series":
        return Series(list(map(abs, self.numerators)), self.scale, self.is_exact)


class Numerators:
    """A column's numerators add, subtract and multiply row by row. A single number stands for every row.

    Multiplying by one only changes `factor`, which saves most passes over the rows.
    """

    __slots__ = ("factor", "is_exact", "rows")

    def __init__(self, rows: Sequence[int], is_exact: bool, factor: int = 1) -> None:
        self.rows, self.is_exact, self.factor = rows, is_exact, factor

    def multiplied_out(self) -> Sequence[int]:
        return self.rows if (factor := self.factor) == 1 else [factor * row for row in self.rows]

    def __add__(self, other: "int | Numerators") -> "Numerators":
        factor = self.factor
        if not isinstance(other, Numerators):
            return Numerators([factor * row + other for row in self.rows], self.is_exact)
        pairs, other_factor = zip(self.rows, other.rows, strict=True), other.factor
        return Numerators([factor * a + other_factor * b for a, b in pairs], self.is_exact and other.is_exact)

    def __mul__(self, other: "int | Numerators") -> "Numerators":
        if not isinstance(other, Numerators):
            return Numerators(self.rows, self.is_exact, self.factor * other)
        rows = list(map(operator.mul, self.rows, other.rows))
        return Numerators(rows, self.is_exact and other.is_exact, self.factor * other.factor)

    __radd__, __rmul__ = __add__, __mul__


Numbers = Exact | Series


def row_by_row(function: Callable[[int, int], int], left: Numbers, right: Numbers) -> Series:
    """Apply to each row a function, such as a sum or a minimum, that scales with its two arguments."""
    scale = lcm(_scale(left), _scale(right))
    return Series(list(map(function, _over(left, scale), _over(right, scale))), scale, _are_exact(left, right))


def chosen(test: Series, if_true: Numbers, if_false: Numbers) -> Series:
    scale = lcm(_scale(if_true), _scale(if_false))
    rows = zip(test.numerators, _over(if_true, scale), _over(if_false, scale), strict=False)
    return Series([yes if is_true else no for is_true, yes, no in rows], scale, _are_exact(if_true, if_false))


def power(base: Exact, exponent: Numbers) -> Numbers:
    """Return the power exactly where that is possible, and otherwise to 40 places."""
    if isinstance(exponent, Series):
        return _powers(base, exponent)
    return Fraction(base) ** int(exponent) if exponent.denominator == 1 else _powers(base, Series.of([exponent]))[0]


def _powers(base: Exact, exponents: Series) -> Series:
    root = _root(base, exponents.scale)
    if isinstance(root, Decimal):
        return Series([_scaled_power(root, each) for each in exponents.numerators], _IRRATIONAL_SCALE, is_exact=False)
    distinct = set(exponents.numerators)
    exact = Series.of([root**each for each in distinct])
    by_exponent = dict(zip(distinct, exact.numerators, strict=True))
    return Series([by_exponent[each] for each in exponents.numerators], exact.scale)


@lru_cache(maxsize=64)  # most requests, and the rows of a batch, share a discount rate
def _root(base: Exact, degree: int) -> Fraction | Decimal:
    """Return the root as a Fraction if it is one, and otherwise to 60 digits."""
    if degree == 1:
        return Fraction(base)
    with localcontext(_DIGITS):
        near = ((Decimal(base.numerator) / base.denominator).ln() / degree).exp()
    simple = Fraction(near).limit_denominator(10**6)
    return simple if degree <= 1000 and simple**degree == base else near


@lru_cache(maxsize=1024)
def _scaled_power(root: Decimal, exponent: int) -> int:
    return int(_DIGITS.multiply(_DIGITS.power(root, exponent), _IRRATIONAL_SCALE))


def _scale(numbers: Numbers) -> int:
    return numbers.scale if isinstance(numbers, Series) else numbers.denominator


def _over(numbers: Numbers, scale: int) -> Iterable[int]:
    """Return the numerators that go with `scale`. A single number stands for every row."""
    factor = scale // _scale(numbers)
    if not isinstance(numbers, Series):
        return repeat(numbers.numerator * factor)
    return numbers.numerators if factor == 1 else [numerator * factor for numerator in numbers.numerators]


def _are_exact(left: Numbers, right: Numbers) -> bool:
    return getattr(left, "is_exact", True) and getattr(right, "is_exact", True)


def _plain(column: Series) -> Sequence[Exact]:
    return column.numerators if column.scale == 1 else [column[row] for row in range(len(column))]
