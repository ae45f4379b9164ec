"""A formula is written once, as a Python expression, and gives a value, its words and its form in a spreadsheet.

It has names, whole numbers, texts, `+ - * / **`, comparisons, `and`, `or`, `not`, `a if test else b` and the functions
of `functions.py`. The text is always ours, never a caller's.
"""

import ast
import re
from functools import cached_property, lru_cache

from workings.core.evaluation import Evaluator, Values, condition, evaluator
from workings.core.series import Series

_NAME = re.compile(r"[a-z_][a-z0-9_]*")
_PLAIN = re.compile(r"(?!.*(\*\*|\w\(| if | and | or |\bnot ))[\w+\-*/() ]+")
_SIGNS = {"**": "^", "*": "×", "/": "÷", "-": "−", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠", "_": " ", "'": '"'}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))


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
        self.value: Evaluator = condition(*parts) if parts else evaluator(self.tree)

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
