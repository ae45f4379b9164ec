"""A series is a column of exact numbers that calculates like a single one. It keeps integers over one denominator."""

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, repeat
from math import lcm
from typing import Any

from workings.core.exact import Exact, as_decimal

_DIGITS = Context(prec=60)
_IRRATIONAL_SCALE = 10**40
_LONGEST_DENOMINATOR = 10**30  # a sum with a longer one has irrational parts
_SUM_PLACES = 20  # of such a sum: far past the cents, and short enough to show in an expression


class Series:
    __slots__ = ("_groups", "numerators", "scale")

    def __init__(self, numerators: Sequence[int], scale: int = 1) -> None:
        self.numerators, self.scale = numerators, scale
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
        return total if total.denominator <= _LONGEST_DENOMINATOR else round(total, _SUM_PLACES)

    def total_where(self, keys: Sequence[Any], wanted: Sequence[Hashable]) -> Fraction:
        """Add up the rows at which each column of `keys` has its `wanted` value. The rows are grouped only once."""
        identity = tuple(map(id, keys))
        if identity not in self._groups:
            totals: dict[Hashable, int] = {}
            columns = [column.numerators if getattr(column, "scale", 0) == 1 else column for column in keys]
            for key, numerator in zip(zip(*columns, strict=True), self.numerators, strict=True):
                totals[key] = totals.get(key, 0) + numerator
            self._groups[identity] = keys, totals  # keeping the columns keeps their ids from being used again
        return Fraction(self._groups[identity][1].get(tuple(wanted), 0), self.scale)

    def running(self) -> "Series":
        return Series(list(accumulate(self.numerators)), self.scale)

    def as_integer_ratio(self) -> tuple["Numerators", int]:
        """Return a numerator and a denominator, as a single number does, so that a formula treats both alike."""
        return Numerators(self.numerators), self.scale

    def __floor__(self) -> "Series":
        return Series([numerator // self.scale for numerator in self.numerators])

    def __ceil__(self) -> "Series":
        return Series([-(-numerator // self.scale) for numerator in self.numerators])

    def __abs__(self) -> "Series":
        return Series(list(map(abs, self.numerators)), self.scale)


class Numerators:
    """A column's numerators add and multiply row by row. A single number stands for every row.

    Multiplying by one only changes `factor`, which saves most passes over the rows.
    """

    def __init__(self, rows: Sequence[int], factor: int = 1) -> None:
        self.rows, self.factor = rows, factor

    def multiplied_out(self) -> Sequence[int]:
        return self.rows if (factor := self.factor) == 1 else [factor * row for row in self.rows]

    def __add__(self, other: "int | Numerators") -> "Numerators":
        factor = self.factor
        if not isinstance(other, Numerators):
            return Numerators([factor * row + other for row in self.rows])
        return Numerators([factor * a + other.factor * b for a, b in zip(self.rows, other.rows, strict=True)])

    def __mul__(self, other: "int | Numerators") -> "Numerators":
        if not isinstance(other, Numerators):
            return Numerators(self.rows, self.factor * other)
        return Numerators(list(map(operator.mul, self.rows, other.rows)), self.factor * other.factor)

    __radd__, __rmul__ = __add__, __mul__


Numbers = Exact | Series


def row_by_row(function: Callable[..., Any], *operands: Numbers) -> Any:
    """Apply a function that scales with its arguments, such as a minimum, to single numbers or to each row."""
    if Series not in map(type, operands):
        return function(*operands)
    scale = lcm(*(each.as_integer_ratio()[1] for each in operands))
    return Series(list(map(function, *(_over(each, scale) for each in operands))), scale)


def compared(compare: Callable[[Any, Any], bool], left: Any, right: Any) -> bool | Series:
    """Compare two numbers or texts. With a column, return 1 or 0 for each row."""
    is_column = type(left) is Series or type(right) is Series
    return Series(row_by_row(compare, left, right).numerators) if is_column else compare(left, right)


def power(base: Exact, exponent: Numbers) -> Numbers:
    """Return the power exactly where that is possible, and otherwise to 40 places."""
    if isinstance(exponent, Series):
        return _powers(base, exponent)
    return Fraction(base) ** int(exponent) if exponent.denominator == 1 else _powers(base, Series.of([exponent]))[0]


def _powers(base: Exact, exponents: Series) -> Series:
    root = _root(base, exponents.scale)
    if isinstance(root, Decimal):
        return Series([_scaled_power(root, each) for each in exponents.numerators], _IRRATIONAL_SCALE)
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
        near = (as_decimal(base).ln() / degree).exp()
    simple = Fraction(near).limit_denominator(10**6)
    return simple if degree <= 1000 and simple**degree == base else near


@lru_cache(maxsize=1024)
def _scaled_power(root: Decimal, exponent: int) -> int:
    return int(_DIGITS.multiply(_DIGITS.power(root, exponent), _IRRATIONAL_SCALE))


def _over(numbers: Numbers, scale: int) -> Iterable[int]:
    """Return the numerators that go with `scale`. A single number stands for every row."""
    numerator, denominator = numbers.as_integer_ratio()
    scaled = numerator * (scale // denominator)
    return scaled.multiplied_out() if isinstance(scaled, Numerators) else repeat(scaled)
