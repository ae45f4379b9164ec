"""A formula is written once, as a Python expression, and gives a value, its words and its form in a spreadsheet.

It has names, whole numbers, texts, `+ - * / **`, comparisons, `and`, `or`, `not`, `a if test else b` and the functions
of `functions.py`. The text is always ours, never a caller's.
"""

import ast
import re
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any

from workings.core import series
from workings.core.functions import FUNCTIONS, OPERATORS
from workings.core.series import Series

Values = Mapping[str, Any]
Evaluator = Callable[[Values], Any]

_NAME = re.compile(r"[a-z_][a-z0-9_]*")
_PLAIN = re.compile(r"(?!.*(\*\*|\w\(| if | and | or |\bnot ))[\w+\-*/() ]+")
_SIGNS = {"**": "^", "*": "×", "/": "÷", "-": "−", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠", "_": " ", "'": '"'}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))


class Formula:
    def __init__(self, text: str) -> None:
        self.text, self.tree = text, ast.parse(text, mode="eval").body
        self.value = _evaluator(self.tree)
        self.names = tuple(dict.fromkeys(_names(self.tree)))
        tested = {name for node in ast.walk(self.tree) if _is_call(node, "known") for name in _names(node)}
        self.needs = tuple(name for name in self.names if name not in tested)  # it is null if one of these is
        self.is_plain = bool(_PLAIN.fullmatch(text))  # only `+ - * / ( )`

    @cached_property
    def words(self) -> str:
        return _SIGN.sub(lambda sign: _SIGNS[sign[0]], self.text)

    @cached_property
    def choice(self) -> "tuple[Formula, Formula, Formula] | None":
        """Its test and its two branches, if it is `a if test else b` as a whole."""
        if not isinstance(tree := self.tree, ast.IfExp):
            return None
        return parse(ast.unparse(tree.test)), parse(ast.unparse(tree.body)), parse(ast.unparse(tree.orelse))

    @cached_property
    def rivals(self) -> "list[Formula]":
        """Its arguments, if it is a minimum or a maximum as a whole."""
        is_extreme = isinstance(self.tree, ast.Call) and (_is_call(self.tree, "min") or _is_call(self.tree, "max"))
        return [parse(ast.unparse(each)) for each in getattr(self.tree, "args", ())] if is_extreme else []

    @cached_property
    def template(self) -> str:
        """A plain formula with `{0}`, `{1}` and so on in place of its names."""
        return _NAME.sub(lambda name: f"{{{self.names.index(name[0])}}}", self.text)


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
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in OPERATORS:
            return _operation(type(op), _evaluator(left), _evaluator(right))
        case ast.UnaryOp(ast.USub() | ast.Not() as sign, operand):
            inner = _evaluator(operand)
            return (lambda values: -inner(values)) if isinstance(sign, ast.USub) else (lambda values: not inner(values))
        case ast.BoolOp(joint, operands):
            tests, combine = list(map(_evaluator, operands)), all if isinstance(joint, ast.And) else any
            return lambda values: combine(test(values) for test in tests)
        case ast.IfExp(test, if_true, if_false):
            return _condition(_evaluator(test), _evaluator(if_true), _evaluator(if_false))
        case ast.Call(ast.Name(id=name), arguments) if name in FUNCTIONS:
            compute, parts = FUNCTIONS[name].compute, list(map(_evaluator, arguments))
            return lambda values: compute(*[part(values) for part in parts])
    raise ValueError(f"Not part of a formula: {ast.unparse(node)}")


def _operation(kind: type, left: Evaluator, right: Evaluator) -> Evaluator:
    _, _, on_numbers, on_columns = OPERATORS[kind]

    def evaluate(values: Values) -> Any:
        first, second = left(values), right(values)
        return (
            on_columns(first, second) if type(first) is Series or type(second) is Series else on_numbers(first, second)
        )

    return evaluate


def _condition(test: Evaluator, if_true: Evaluator, if_false: Evaluator) -> Evaluator:
    def evaluate(values: Values) -> Any:
        outcome = test(values)
        if isinstance(outcome, Series):
            return series.chosen(outcome, if_true(values), if_false(values))
        return if_true(values) if outcome else if_false(values)

    return evaluate
