"""Writes a term's formula as a spreadsheet's."""

import ast
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_col_to_name

from workings.core.formula import Formula
from workings.core.functions import FUNCTIONS, OPERATORS
from workings.core.terms import Term
from workings.surfaces.labels import NULL

ROW = "\0"  # stands for the row's number in a column's formula
_UNARY, _ATOM = 3, 5  # precedences, beside those of the operators
_BLANK_CELL = "Notes!$C$1"


class Place(NamedTuple):
    """A place is a cell, or the top of a column, counted from 0."""

    sheet: str
    row: int
    column: int
    name: str | None = None  # a defined name that formulas use in place of the address

    def address(self, seen_from: str = "", row: str | None = None) -> str:
        prefix = "" if seen_from == self.sheet else f"'{self.sheet}'!"
        return f"{prefix}${xl_col_to_name(self.column)}{row or f'${self.row + 1}'}"

    def through(self, last: "Place", seen_from: str = "") -> str:
        return f"{self.address(seen_from)}:{last.address(last.sheet)}"


def is_column(term: Term) -> bool:
    return term.table is not None


class Translator:
    def __init__(self, terms: Iterable[Term], places: Mapping[Term, Place]) -> None:
        self._places = places
        self.nullable: set[Term] = set()  # those that are n/a or blank now, or may be after an edit
        for term in terms:
            needs = term.formula.needs if term.formula and term.operands and term.kind == "step" else ()
            is_inherited = any((term.operands or {})[name] in self.nullable for name in needs)
            if not is_column(term) and (term.value is None or term.conditions or term.source or is_inherited):
                self.nullable.add(term)

    def formula(self, term: Term) -> str:
        assert term.formula is not None
        scope = _Scope(term, self._places, self.nullable)
        text = scope.guarded(term.formula)
        for condition in reversed(term.conditions):
            text = scope.unless_null(condition, f'IF({scope.text(condition.tree)},"{NULL}",{text})')
        return f"={text}"


class _Scope:
    """A scope writes one term's formula, with its operands as its own cell sees them."""

    def __init__(self, term: Term, places: Mapping[Term, Place], nullable: set[Term]) -> None:
        self._operands, self._places, self._nullable = term.operands or {}, places, nullable
        self._sheet = places[term].sheet

    def guarded(self, formula: Formula) -> str:
        """Return the formula, giving n/a if the branch that is taken needs a null."""
        if not formula.choice:
            return self.unless_null(formula, self.text(formula.tree))
        test, if_true, if_false = formula.choice
        return self.unless_null(test, f"IF({self.text(test.tree)},{self.guarded(if_true)},{self.guarded(if_false)})")

    def unless_null(self, formula: Formula, text: str) -> str:
        operands = (self._operands[name] for name in formula.needs)
        cells = [
            self._cell(each) for each in operands if each in self._nullable and type(each.value) not in (str, bool)
        ]
        return f'IF(COUNT({",".join(cells)})<{len(cells)},"{NULL}",{text})' if cells else text

    def text(self, node: ast.expr, over_rows: bool = False, at_least: int = 0) -> str:
        text, precedence = self._with_precedence(node, over_rows)
        return f"({text})" if precedence < at_least else text

    def _with_precedence(self, node: ast.expr, over_rows: bool) -> tuple[str, int]:
        match node:
            case ast.Name(id=name):
                return self._reference(self._operands[name], over_rows), _ATOM
            case ast.Constant(value=constant):
                return literal(constant), _ATOM
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                sign, rank = OPERATORS[type(op)][:2]
                return f"{self.text(left, over_rows, rank)}{sign}{self.text(right, over_rows, rank + 1)}", rank
            case ast.UnaryOp(ast.USub(), operand):  # a spreadsheet's minus binds tighter than its power
                return f"-{self.text(operand, over_rows, _ATOM)}", _UNARY
            case ast.UnaryOp(operand=operand):
                return f"NOT({self.text(operand)})", _ATOM
            case ast.BoolOp(joint, operands):
                return f"{'AND' if isinstance(joint, ast.And) else 'OR'}({','.join(map(self.text, operands))})", _ATOM
            case ast.IfExp(test, if_true, if_false):
                return f"IF({','.join(map(self.text, (test, if_true, if_false)))})", _ATOM
            case ast.Call(ast.Name(id=name), arguments):
                return self._call(name, arguments, over_rows), _ATOM
        raise ValueError(ast.unparse(node))

    def _call(self, name: str, arguments: list[ast.expr], over_rows: bool) -> str:
        function = FUNCTIONS[name]
        texts = [self.text(argument, over_rows or function.over_rows) for argument in arguments]
        if name == "running":
            column = self._places[self._operands[ast.unparse(arguments[0])]]
            return function.spreadsheet.format(
                so_far=f"{column.address(self._sheet)}:{column.address(column.sheet, ROW)}"
            )
        text = function.spreadsheet.format(*texts, all=",".join(texts))
        if function.over_rows and not isinstance(arguments[0], ast.Name):  # arithmetic on whole columns
            return f"SUMPRODUCT({texts[0] if name == 'sum' else text})"
        return text

    def _reference(self, term: Term, over_rows: bool) -> str:
        if term.kind == "group":
            return self._group(term.members)
        if not is_column(term):
            return self._cell(term)
        top = self._places[term]
        if over_rows:
            return top.through(top._replace(row=top.row + max(len(term.value), 1) - 1), self._sheet)
        return top.address(self._sheet, ROW)

    def _cell(self, term: Term) -> str:
        place = self._places.get(term)
        return literal(term.value) if place is None else place.name or place.address(self._sheet)

    def _group(self, members: list[Term]) -> str:
        """Return the members' cells, with neighbours as a range, since a function takes only 255 arguments."""
        runs: list[list[Place]] = []
        for place in filter(None, map(self._places.get, members)):
            if runs and _continues(runs[-1], place):
                runs[-1].append(place)
            else:
                runs.append([place])
        cells = [run[0].through(run[-1], self._sheet) if run[1:] else run[0].address(self._sheet) for run in runs]
        return ",".join([*cells, *(literal(each.value) for each in members if each not in self._places)]) or _BLANK_CELL


def _continues(run: list[Place], place: Place) -> bool:
    first, along = run[0], len(run)
    is_beside = (place.row, place.column) == (first.row, first.column + along) and run[-1].row == first.row
    is_below = (place.row, place.column) == (first.row + along, first.column) and run[-1].column == first.column
    return place.sheet == first.sheet and (is_beside or is_below)


def literal(value: Any) -> str:
    if isinstance(value, bool | str):
        return str(value).upper() if isinstance(value, bool) else '"' + value.replace('"', '""') + '"'
    return str(value) if type(value) is int else f"({float(value)!r})"
