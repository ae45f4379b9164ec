"""A term is one value on a sheet. It keeps its formula and its operands, from which the workings are written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from workings.core.exact import decimal_text, rounded
from workings.core.fields import Unit
from workings.core.formula import Formula
from workings.core.series import Series


@dataclass(slots=True, eq=False)
class Term:
    path: str  # in the request for an input, and in the result for a figure
    value: Any  # a number, a text, true or false, None, or a column of numbers (a Series) or of texts (a list)
    kind: Literal["input", "step", "fixed", "group"]  # a group's value is that of each of its operands
    formula: Formula | None = None
    operands: Mapping[str, "Term"] | None = None
    conditions: Sequence[Formula] = ()  # under which it is null
    places: int = 2
    words: str | None = None  # in place of the formula's own
    reason: str | None = None  # why it is null
    table: str | None = None  # where a column stands in a workbook
    title: str | None = None
    unit: Unit | None = None
    source: str | None = None
    choices: Sequence[str] = ()

    @property
    def shown(self) -> Any:
        """Rounded to its places. A column is represented by its last row."""
        value = self.value[-1] if type(self.value) is Series else self.value
        return value if value is None or type(value) in (str, bool) else rounded(value, self.places)

    @property
    def members(self) -> list["Term"]:
        return list((self.operands or {}).values())


def branch_taken(formula: Formula, values: Mapping[str, Any]) -> Formula:
    """The part of `a if test else b` that gives its value. If a test needs a null, that test."""
    while formula.choice:
        test, if_true, if_false = formula.choice
        if any(values[name] is None for name in test.needs):
            return test
        if isinstance(outcome := test.value(values), Series):
            break
        formula = if_true if outcome else if_false
    return formula


def words_and_expression(term: Term) -> tuple[str, str | None]:
    """The expression has only numbers and `+ - * / ( )`. It is None where those cannot say the step."""
    formula, operands = term.formula, term.operands or {}
    if formula is None or term.value is None or type(term.value) is Series:
        words = term.words or (formula.words if formula else "")
        return f"each row: {words}. The last is shown" if type(term.value) is Series else words, None
    if not formula.is_plain:
        values = {name: operand.value for name, operand in operands.items()}
        formula = branch_taken(formula, values)
        winner = next((rival for rival in formula.rivals if rival.value(values) == term.value), formula)
        return term.words or formula.words, _expression(winner, operands)
    return term.words or formula.words, _expression(formula, operands)


def _expression(formula: Formula, operands: Mapping[str, Term]) -> str | None:
    if formula.is_plain and all(type(operands[name].value) not in (str, bool) for name in formula.names):
        return formula.filled({name: _operand(operands[name]) for name in formula.names})
    group = operands[formula.names[0]] if formula.names else None
    if group and group.kind == "group" and formula.text == f"sum({formula.names[0]})":
        return " + ".join(_operand(member) for member in group.members if member.value is not None) or "0"
    return None


def _operand(term: Term) -> str:
    text = decimal_text(term.value)
    if text is None:  # a rounded operand would not give the shown result, so its own arithmetic goes in
        return f"({words_and_expression(term)[1] or str(term.value).replace('/', ' / ')})"
    return f"({text})" if text[0] == "-" else text
