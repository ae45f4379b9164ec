"""Defines a formula's operators and functions, each with its exact arithmetic and its form in a spreadsheet.

An argument is a single value, a column (a `Series`, or a list of texts), or a group: a list of steps' values.
Only what Excel, LibreOffice and Google Sheets share may be used.
"""

import ast
import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from operator import eq, ge, gt, is_not, itemgetter, le, lt, mod, ne
from typing import Any, NamedTuple, TypeVar

from workings.core import series
from workings.core.series import Series

Compute = TypeVar("Compute", bound=Callable[..., Any])


class Operator(NamedTuple):
    sign: str  # in a spreadsheet
    precedence: int
    compute: Any = None  # `+ - * /` have none, since they are compiled


class Function(NamedTuple):
    """A function's `spreadsheet` form has `{0}`, `{1}` or `{all}` for the arguments."""

    compute: Callable[..., Any]
    spreadsheet: str
    over_rows: bool = False  # it takes whole columns, not one row of them


OPERATORS: dict[type, Operator] = {
    ast.Add: Operator("+", 1),
    ast.Sub: Operator("-", 1),
    ast.Mult: Operator("*", 2),
    ast.Div: Operator("/", 2),
    ast.Pow: Operator("^", 4, series.power),
    ast.Lt: Operator("<", 0, partial(series.compared, lt)),
    ast.LtE: Operator("<=", 0, partial(series.compared, le)),
    ast.Gt: Operator(">", 0, partial(series.compared, gt)),
    ast.GtE: Operator(">=", 0, partial(series.compared, ge)),
    ast.Eq: Operator("=", 0, partial(series.compared, eq)),
    ast.NotEq: Operator("<>", 0, partial(series.compared, ne)),
}
FUNCTIONS: dict[str, Function] = {}


def function(spreadsheet: str, *, over_rows: bool = False) -> Callable[[Compute], Compute]:
    """Let formulas call the decorated function by its name, less any underscore around it."""

    def register(compute: Compute) -> Compute:
        FUNCTIONS[compute.__name__.strip("_")] = Function(compute, spreadsheet, over_rows)
        return compute

    return register


def _known_of(group: list[Any]) -> list[Any]:
    return [value for value in group if value is not None]


@function("SUM({0})", over_rows=True)
def _sum(values: Series | list[Any]) -> Any:
    return values.total() if isinstance(values, Series) else sum(_known_of(values))


@function("SUMIFS({all})", over_rows=True)
def _sum_where(values: Series, *columns_and_wanted: Any) -> Fraction:
    return values.total_where(columns_and_wanted[::2], columns_and_wanted[1::2])


def _extreme(choose: Callable[..., Any], values: Series | list[Any]) -> Any:
    if isinstance(values, Series):
        return Fraction(choose(values.numerators), values.scale)
    return choose(_known_of(values), default=0)


@function("COUNT({0})", over_rows=True)
def _count(group: list[Any]) -> int:
    return len(_known_of(group))


@function("MEDIAN({0})", over_rows=True)
def _median(group: list[Any]) -> Fraction:
    ordered = sorted(_known_of(group))
    return Fraction(ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2], 2)


@function("INDEX({0},{1}+1)", over_rows=True)
def _at(column: Series, row: Any) -> Fraction:
    return column[int(row)]


FUNCTIONS |= {
    "min": Function(partial(series.row_by_row, min), "MIN({all})"),
    "max": Function(partial(series.row_by_row, max), "MAX({all})"),
    "mod": Function(partial(series.row_by_row, mod), "MOD({0},{1})"),
    "lowest": Function(partial(_extreme, min), "MIN({0})", over_rows=True),
    "highest": Function(partial(_extreme, max), "MAX({0})", over_rows=True),
    "last": Function(itemgetter(-1), "INDEX({0},ROWS({0}))", over_rows=True),
    "known": Function(partial(is_not, None), "ISNUMBER({0})"),
    "abs": Function(abs, "ABS({0})"),
    "floor": Function(math.floor, "INT({0})"),
    "ceil": Function(math.ceil, "(-INT(-({0})))"),
    "running": Function(Series.running, "SUM({so_far})"),
}
