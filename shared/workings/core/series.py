"""A column of exact numbers, with the arithmetic of a single one. It keeps integers over one denominator, for speed."""

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import accumulate, repeat
from math import lcm
from typing import Any

from workings.core.exact import Exact, rounded_ratio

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
        """Each of `values` divided by `scale`."""
        common = lcm(*{value.denominator for value in values})
        return cls([value.numerator * (common // value.denominator) for value in values], common * scale)

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, row: int) -> Fraction:
        return Fraction(self.numerators[row], self.scale)

    def shown(self, places: int) -> list[float]:
        return [rounded_ratio(numerator, self.scale, places) for numerator in self.numerators]

    def total(self) -> Fraction:
        total = Fraction(sum(self.numerators), self.scale)
        return total if self.is_exact else round(total, _SUM_PLACES)

    def total_where(self, keys: Sequence[Any], wanted: Sequence[Hashable]) -> Fraction:
        """Over the rows at which each column of `keys` has its `wanted` value. The rows are grouped only once."""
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

    def __floor__(self) -> "Series":
        return Series([numerator // self.scale for numerator in self.numerators])

    def __ceil__(self) -> "Series":
        return Series([-(-numerator // self.scale) for numerator in self.numerators])

    def __abs__(self) -> "Series":
        return Series(list(map(abs, self.numerators)), self.scale, self.is_exact)

    def __neg__(self) -> "Series":
        return Series(list(map(operator.neg, self.numerators)), self.scale, self.is_exact)


Numbers = Exact | Series


def row_by_row(function: Callable[[int, int], int], left: Numbers, right: Numbers) -> Series:
    """For a function, such as a sum or a minimum, that is not changed by scaling both of its arguments."""
    scale = lcm(_scale(left), _scale(right))
    return Series(list(map(function, _over(left, scale), _over(right, scale))), scale, _are_exact(left, right))


def compared(comparison: Callable[[int, int], bool], left: Numbers, right: Numbers) -> Series:
    return Series(row_by_row(comparison, left, right).numerators)


def product(left: Numbers, right: Numbers) -> Series:
    numerators = list(map(operator.mul, _over(left, _scale(left)), _over(right, _scale(right))))
    return Series(numerators, _scale(left) * _scale(right), _are_exact(left, right))


def quotient(left: Numbers, right: Numbers) -> Series:
    if isinstance(right, Series):
        return product(left, Series.of([Fraction(right.scale, numerator) for numerator in right.numerators]))
    return product(left, Fraction(1, right))


def chosen(test: Series, if_true: Numbers, if_false: Numbers) -> Series:
    scale = lcm(_scale(if_true), _scale(if_false))
    rows = zip(test.numerators, _over(if_true, scale), _over(if_false, scale), strict=False)
    return Series([yes if is_true else no for is_true, yes, no in rows], scale, _are_exact(if_true, if_false))


def powers(base: Exact, exponents: Series) -> Series:
    """Exact where that is possible, and otherwise to 40 places."""
    distinct, root = set(exponents.numerators), Fraction(base)
    if exponents.scale > 1:
        with localcontext(_DIGITS):
            near = ((Decimal(base.numerator) / base.denominator).ln() / exponents.scale).exp()
            root = Fraction(near).limit_denominator(10**6)
            if exponents.scale > 1000 or root**exponents.scale != base:
                by_exponent = {each: int(near**each * _IRRATIONAL_SCALE) for each in distinct}
                return Series([by_exponent[each] for each in exponents.numerators], _IRRATIONAL_SCALE, is_exact=False)
    exact = Series.of([root**each for each in distinct])
    by_exponent = dict(zip(distinct, exact.numerators, strict=True))
    return Series([by_exponent[each] for each in exponents.numerators], exact.scale)


def _scale(numbers: Numbers) -> int:
    return numbers.scale if isinstance(numbers, Series) else numbers.denominator


def _over(numbers: Numbers, scale: int) -> Iterable[int]:
    """The numerators that go with `scale`. A single number stands for every row."""
    factor = scale // _scale(numbers)
    if not isinstance(numbers, Series):
        return repeat(numbers.numerator * factor)
    return numbers.numerators if factor == 1 else [numerator * factor for numerator in numbers.numerators]


def _are_exact(left: Numbers, right: Numbers) -> bool:
    return getattr(left, "is_exact", True) and getattr(right, "is_exact", True)


def _plain(column: Series) -> Sequence[Exact]:
    return column.numerators if column.scale == 1 else [column[row] for row in range(len(column))]
