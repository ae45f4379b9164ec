"""Turns a formula's syntax tree into a function of the sheet's values."""

import ast
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm
from operator import itemgetter, not_
from typing import Any, cast

from workings.core import series
from workings.core.exact import whole
from workings.core.functions import FUNCTIONS, OPERATORS
from workings.core.series import Numerators, Series

Values = Mapping[str, Any]
Evaluator = Callable[[Values], Any]

# The Python for each operator's numerator and denominator, from those of its operands `a` and `b`. A numerator may be
# a column, and a denominator is always one positive number.
_ARITHMETIC: dict[type, str] = {
    ast.Add: "n{a} * ((d := lcm(d{a}, d{b})) // d{a}) + n{b} * (d // d{b}), d",
    ast.Sub: "n{a} * ((d := lcm(d{a}, d{b})) // d{a}) + n{b} * -(d // d{b}), d",
    ast.Mult: "n{a} * n{b}, d{a} * d{b}",
    ast.Div: "divided(n{a} * d{b}, d{a}, n{b})",
}


def evaluator(node: ast.expr) -> Evaluator:
    match node:
        case ast.Name(id=name):
            return itemgetter(name)
        case ast.Constant(value=int() | str() as constant):
            return lambda _: constant
        case ast.BinOp(left, ast.Pow() as op, right) | ast.Compare(left, [op], [right]):
            return _call(OPERATORS[type(op)].compute, [left, right])
        case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div()) | ast.UnaryOp(op=ast.USub()):
            return _arithmetic(node)
        case ast.IfExp(test, if_true, if_false):
            return condition(evaluator(test), evaluator(if_true), evaluator(if_false))
        case ast.Call(ast.Name(id="known"), [ast.Name(id=name)]):  # a null step is absent from the values
            return lambda values: values.get(name) is not None
        case ast.Call(ast.Name(id=name), arguments) if name in FUNCTIONS:
            return _call(FUNCTIONS[name].compute, arguments)
        case ast.UnaryOp(ast.Not(), operand):
            return _call(not_, [operand])
        case ast.BoolOp(joint, operands):
            tests, combine = list(map(evaluator, operands)), all if isinstance(joint, ast.And) else any
            return lambda values: combine(test(values) for test in tests)
    raise ValueError(f"Not part of a formula: {ast.unparse(node)}")


def _arithmetic(tree: ast.expr) -> Evaluator:
    """Compile `+ - * /` to a line of integer arithmetic for each node, and reduce only the last ratio.

    A Fraction or a closure for each operator would take several times as long. No text of a caller's is in a formula.
    """
    lines: list[str] = []
    scope: dict[str, Any] = {"lcm": lcm, "divided": _divided, "reduced": _reduced}

    def write(node: ast.expr) -> int:
        """Add the node's line after those of its operands, and return its number."""
        match node:
            case ast.Name(id=name):
                ratio = f"values[{name!r}].as_integer_ratio()"
            case ast.Constant(value=int(number)):
                ratio = f"{number}, 1"
            case ast.UnaryOp(ast.USub(), operand):
                ratio = "n{a} * -1, d{a}".format(a=write(operand))
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                ratio = _ARITHMETIC[type(op)].format(a=write(left), b=write(right))
            case _:
                scope[f"part{len(lines)}"] = evaluator(node)
                ratio = f"part{len(lines)}(values).as_integer_ratio()"
        lines.append(f"    n{len(lines)}, d{len(lines)} = {ratio}\n")
        return len(lines) - 1

    last = write(tree)
    exec(f"def evaluate(values):\n{''.join(lines)}    return reduced(n{last}, d{last})", scope)
    return cast(Evaluator, scope["evaluate"])


def _divided(numerator: Any, denominator: int, divisor: int | Numerators) -> tuple[Any, int]:
    if isinstance(divisor, Numerators):
        reciprocals, scale = Series.of([Fraction(1, row) for row in divisor.multiplied_out()]).as_integer_ratio()
        return numerator * reciprocals, denominator * scale
    if not divisor:
        raise ZeroDivisionError
    return (numerator, denominator * divisor) if divisor > 0 else (numerator * -1, denominator * -divisor)


def _reduced(numerator: int | Numerators, denominator: int) -> Fraction | Series:
    if isinstance(numerator, Numerators):
        return Series(numerator.multiplied_out(), denominator)
    return whole(numerator) if denominator == 1 else Fraction(numerator, denominator)


def condition(test: Evaluator, if_true: Evaluator, if_false: Evaluator) -> Evaluator:
    def evaluate(values: Values) -> Any:
        outcome = test(values)
        if type(outcome) is Series:
            branches = if_true(values), if_false(values)
            return series.row_by_row(lambda row, yes, no: yes if row else no, outcome, *branches)
        return if_true(values) if outcome else if_false(values)

    return evaluate


def _call(compute: Callable[..., Any], arguments: list[ast.expr]) -> Evaluator:
    parts = list(map(evaluator, arguments))
    if len(parts) == 2:  # as most are, and building a list would double the time
        return lambda values: compute(parts[0](values), parts[1](values))
    return lambda values: compute(*[part(values) for part in parts])
