"""A formula is written once, as text, and yields its value, its words and its expression with the numbers put in."""

import ast
import operator
import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from workings.core.exact import Exact

Values = Mapping[str, Exact]

_NAME = re.compile(r"[a-z_][a-z0-9_]*")
_SIGNS = str.maketrans({"_": " ", "*": "×", "/": "÷", "-": "−"})
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: Fraction}


class Formula(NamedTuple):
    words: str
    names: tuple[str, ...]
    template: str
    tree: ast.expr

    def value(self, values: Values) -> Fraction:
        return Fraction(_evaluate(self.tree, values))


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Read names, whole numbers and `+ - * / ( )`. The text is always ours, never a caller's."""
    tree = ast.parse(text, mode="eval").body
    return Formula(text.translate(_SIGNS), tuple(_NAME.findall(text)), _NAME.sub("%s", text), tree)


def _evaluate(node: ast.expr, values: Values) -> Exact:
    match node:
        case ast.Name(id=name):
            return values[name]
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_evaluate(left, values), _evaluate(right, values))  # type: ignore[no-any-return]
        case ast.Constant(value=int(whole)):
            return whole
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_evaluate(operand, values)
    raise ValueError(f"Not plain arithmetic: {ast.unparse(node)}")
