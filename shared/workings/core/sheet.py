"""The sheet on which a calculator works. What it writes there becomes the workings, notes and warnings."""

from collections.abc import Mapping, Sequence
from copy import copy
from fractions import Fraction
from typing import Any

from workings.core.exact import Exact, decimal_text, rounded
from workings.core.formula import Formula, Values, parse
from workings.core.remarks import Remarks
from workings.core.result import Step

# What a step needs of its sheet. The sheet itself would make a cycle, and a batch's rows would await the collector.
_Scope = tuple[str, Mapping[str, Formula], Values, Mapping[str, Any]]


class Sheet(Remarks):
    """Named exact values, and the steps that derive more of them. A step is worked once, under a name of its own."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        super().__init__()
        self.values: dict[str, Exact] = dict(given)
        self.shown: dict[str, Any] = {}  # each step's rounded value, or None
        self.assumptions: dict[str, Any] = {}  # added to the result's `inputs`
        self.missing: dict[str, str] = {}
        self._prefix = ""
        self._formulas: dict[str, Formula] = {}
        self._scope: _Scope = (self._prefix, self._formulas, self.values, self.shown)
        self._steps: list[tuple[_Scope, str, str]] = []

    def section(self, name: str, /, **given: Exact) -> "Sheet":
        """A part with names of its own, such as one action or one period. Its steps appear as `name.step`."""
        part = copy(self)
        part.values = self.values | given
        part.shown = {}
        part._prefix = f"{self._prefix}{name}."
        part._formulas = {step: formula for step, formula in self._formulas.items() if step not in given}
        part._scope = (part._prefix, part._formulas, part.values, part.shown)
        return part

    def step(self, name: str, formula: str, places: int = 2) -> Fraction:
        """Work out `formula`, show it at `places`, and return the unrounded value, which later steps use."""
        parsed = self._formulas[name] = parse(formula)
        if name in self.shown or name in parsed.names:  # expressions are written later, from the values as they end
            raise ValueError(f"The step {name} would overwrite a value that the workings show.")
        value = self.values[name] = parsed.value(self.values)
        self.shown[name] = rounded(value, places)
        self._steps.append((self._scope, name, parsed.words))
        return value

    def step_unless(self, reason: str | None, name: str, formula: str, places: int = 2) -> Fraction | None:
        """A step, or a null under the same words if there is a reason for one."""
        if not reason:
            return self.step(name, formula, places)
        self.omit(name, parse(formula).words, reason)
        return None

    def total(self, name: str, words: str, addends: Sequence[Exact], places: int = 2) -> Fraction:
        """A step that adds up a short list, such as one figure for each month."""
        terms = {f"{name}_{index}": addend for index, addend in enumerate(addends)}
        self.values |= terms
        value = self.step(name, " + ".join(terms) or "0", places)
        self._steps[-1] = (self._scope, name, words)
        return value

    def state(self, name: str, words: str, value: Exact, places: int = 2) -> None:
        """Show a value that has no closed form, such as a root."""
        self._formulas.pop(name, None)  # a section's name may hide one of the sheet's
        self.values[name] = value
        self.shown[name] = rounded(value, places)
        self._steps.append((self._scope, name, words))

    def omit(self, name: str, words: str, reason: str) -> None:
        """Leave a figure null, and say why."""
        self._formulas.pop(name, None)
        self.shown[name] = None
        self.missing[self._prefix + name] = reason
        self._steps.append((self._scope, name, words))

    def workings(self) -> list[Step]:
        """Written out only on request, since a batch has no use for them."""
        return [
            {
                "name": prefix + name,
                "formula": words,
                "expression": _expression(name, formulas, values) if name in formulas else None,
                "value": shown[name],
            }
            for (prefix, formulas, values, shown), name, words in self._steps
        ]


def _expression(name: str, formulas: Mapping[str, Formula], values: Values) -> str:
    formula = formulas[name]
    return formula.template % tuple([_operand(each, formulas, values) for each in formula.names])


def _operand(name: str, formulas: Mapping[str, Formula], values: Values) -> str:
    text = decimal_text(values[name])
    if text is None:  # a rounded operand would not give the shown result, so its own arithmetic goes in
        exact = _expression(name, formulas, values) if name in formulas else str(values[name]).replace("/", " / ")
        return f"({exact})"
    return f"({text})" if text[0] == "-" else text
