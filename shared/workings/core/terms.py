"""A term is one value on a sheet. It keeps its formula and its operands, from which the workings are written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from workings.core.exact import decimal_text, rounded
from workings.core.fields import Unit
from workings.core.formula import Formula
from workings.core.result import Step
from workings.core.series import Series


@dataclass(slots=True, eq=False)
class Term:
    path: str  # in the request for an input, and in the result for a figure
    value: Any  # a number, a text, true or false, None, or a column of numbers (a Series) or of texts (a list)
    kind: Literal["input", "step", "fixed", "group"]  # a group's value is that of each of its operands
    formula: Formula | None = None
    operands: Mapping[str, "Term"] | None = None  # kept only where the sheet's level has a use for them
    conditions: Sequence[Formula] = ()  # under which it is null
    places: int = 2
    words: str | None = None  # in place of the formula's own
    reason: str | None = None  # why it is null
    table: str | None = None  # where a column stands in a workbook
    title: str | None = None
    unit: Unit | None = None
    source: str | None = None
    choices: Sequence[str] = ()
    as_operand: str | None = None  # how other steps' expressions write it, once one has

    @property
    def shown(self) -> Any:
        """Return its value rounded to its places, or a column's last row."""
        value = self.value[-1] if type(self.value) is Series else self.value
        return value if value is None or type(value) in (str, bool) else rounded(value, self.places)

    @property
    def members(self) -> list["Term"]:
        return list((self.operands or {}).values())


def explained(name: str, term: Term, shown: Any) -> Step:
    """Return the step for `workings`. Its expression is None where numbers and `+ - * / ( )` cannot say it."""
    words, expression = _words_and_expression(term)
    words = term.words or words
    if type(term.value) is Series:
        words, shown = f"in each row, {words}; the last is shown", term.shown
    return {"name": name, "formula": words, "expression": expression, "value": shown}


def _words_and_expression(term: Term) -> tuple[str, str | None]:
    formula, operands = term.formula, term.operands
    if formula is None or operands is None or term.value is None or type(term.value) is Series:
        return formula.words if formula else "", None
    if formula.is_plain:
        return formula.words, _filled(formula, operands)
    values = {name: operand.value for name, operand in operands.items()}
    branch = formula.branch_taken(values)
    part = next((rival for rival in branch.rivals if rival.value(values) == term.value), branch)
    return branch.words, _filled(part, operands) if part.is_plain else _sum_of_group(part, operands)


def _filled(formula: Formula, operands: Mapping[str, Term]) -> str:
    return formula.template.format(*[operands[name].as_operand or _operand(operands[name]) for name in formula.names])


def _sum_of_group(formula: Formula, operands: Mapping[str, Term]) -> str | None:
    if formula.text != f"sum({','.join(formula.names)})" or (group := operands[formula.names[0]]).kind != "group":
        return None
    return " + ".join(_operand(member) for member in group.members if member.value is not None) or "0"


def _operand(term: Term) -> str:
    text = decimal_text(term.value)
    if text is None:  # a rounded operand would not give the shown result, so its own arithmetic goes in
        text = f"({_words_and_expression(term)[1] or str(term.value).replace('/', ' / ')})"
    term.as_operand = f"({text})" if text[0] == "-" else text
    return term.as_operand
