"""A formula is written once, as a Python expression, and gives a value, its words and its form in a spreadsheet.

It has names, whole numbers, texts, `+ - * / **`, comparisons, `and`, `or`, `not`, `a if test else b` and the functions
of `functions.py`. The text is always ours, never a caller's.
"""

import ast
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from operator import itemgetter, not_
from typing import Any, cast

from workings.core import series
from workings.core.exact import whole
from workings.core.functions import FUNCTIONS, OPERATORS
from workings.core.series import Numerators, Series

_NAME = re.compile(r"[a-z_][a-z0-9_]*")
_PLAIN = re.compile(r"(?!.*(\*\*|\w\(| if | and | or |\bnot ))[\w+\-*/() ]+")
_SIGNS = {"**": "^", "*": "×", "/": "÷", "-": "−", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠", "_": " ", "'": '"'}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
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


class Formula:
    def __init__(self, text: str) -> None:
        self.text, self.tree = text, ast.parse(text, mode="eval").body
        self.names = tuple(dict.fromkeys(_names(self.tree)))
        tested = {name for node in ast.walk(self.tree) if _is_call(node, "known") for name in _names(node)}
        self.needs = tuple(name for name in self.names if name not in tested)  # it is null if one of these is
        self.is_plain = bool(_PLAIN.fullmatch(text))  # only `+ - * / ( )`
        self.is_arithmetic = self.is_plain and isinstance(self.tree, ast.BinOp)  # and not a lone name or number
        self.choice: tuple[Formula, ...] = ()  # its test and its two branches, if it is `a if test else b` as a whole
        if isinstance(self.tree, ast.IfExp):
            self.choice = tuple(parse(ast.unparse(part)) for part in (self.tree.test, self.tree.body, self.tree.orelse))
        parts = [part.value for part in self.choice]
        self.value: Evaluator = _condition(*parts) if parts else _evaluator(self.tree)

    @cached_property
    def words(self) -> str:
        return _SIGN.sub(lambda sign: _SIGNS[sign[0]], self.text)

    @cached_property
    def rivals(self) -> "list[Formula]":
        """Return its arguments, if it is a minimum or a maximum as a whole."""
        is_extreme = _is_call(self.tree, "min") or _is_call(self.tree, "max")
        return [parse(ast.unparse(each)) for each in getattr(self.tree, "args", ())] if is_extreme else []

    @cached_property
    def template(self) -> str:
        """Return a plain formula with `{0}`, `{1}` and so on in place of its names."""
        return _NAME.sub(lambda name: f"{{{self.names.index(name[0])}}}", self.text)

    def first_null(self, values: Values) -> str | None:
        """Return the first name that it needs and that has no value."""
        for name in self.needs:
            if values.get(name) is None:
                return name
        return None

    def branch_taken(self, values: Values) -> "Formula":
        """Return the part of `a if test else b` that gives its value, or the test if that needs a null."""
        formula = self
        while formula.choice:
            test, if_true, if_false = formula.choice
            if test.first_null(values):
                return test
            if type(outcome := test.value(values)) is Series:
                break
            formula = if_true if outcome else if_false
        return formula


parse = lru_cache(maxsize=2048)(Formula)


def _is_call(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) == name


def _names(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name):
        return [node.id]
    parts = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    return [name for part in parts for name in _names(part)]


def _evaluator(node: ast.expr) -> Evaluator:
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
            return _condition(_evaluator(test), _evaluator(if_true), _evaluator(if_false))
        case ast.Call(ast.Name(id="known"), [ast.Name(id=name)]):  # a null step is absent from the values
            return lambda values: values.get(name) is not None
        case ast.Call(ast.Name(id=name), arguments) if name in FUNCTIONS:
            return _call(FUNCTIONS[name].compute, arguments)
        case ast.UnaryOp(ast.Not(), operand):
            return _call(not_, [operand])
        case ast.BoolOp(joint, operands):
            tests, combine = list(map(_evaluator, operands)), all if isinstance(joint, ast.And) else any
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
                scope[f"part{len(lines)}"] = _evaluator(node)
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


def _condition(test: Evaluator, if_true: Evaluator, if_false: Evaluator) -> Evaluator:
    def evaluate(values: Values) -> Any:
        outcome = test(values)
        if type(outcome) is Series:
            branches = if_true(values), if_false(values)
            return series.row_by_row(lambda row, yes, no: yes if row else no, outcome, *branches)
        return if_true(values) if outcome else if_false(values)

    return evaluate


def _call(compute: Callable[..., Any], arguments: list[ast.expr]) -> Evaluator:
    parts = list(map(_evaluator, arguments))
    if len(parts) == 2:  # as most are, and building a list would double the time
        return lambda values: compute(parts[0](values), parts[1](values))
    return lambda values: compute(*[part(values) for part in parts])
