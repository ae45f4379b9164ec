"""Every ratio of one period, each with its value or the reason why it has none."""

import re
from fractions import Fraction
from typing import Literal

from workings.core.sheet import Sheet
from workings.efficiency import ratios
from workings.efficiency.items import FLOWS, SIGNED, STAND_INS
from workings.efficiency.periods import Period, PeriodFigures
from workings.efficiency.ratios import RATIOS

Basis = Literal["average", "ending"]

_OPERAND = re.compile(r"\{(\w+)\}|[a-z_]+")


class _Meaningless(Exception):
    """Its text is the reason."""


class PeriodRatios:
    """Works out one period on a sheet of its own, which must hold `days_in_period`."""

    def __init__(self, period: Period, sheet: Sheet, basis: Basis, places: dict[str, int]) -> None:
        self.days = sheet.values["days_in_period"]
        self.values: dict[str, Fraction] = {}
        self.missing: dict[str, str] = {}
        self.stood_in: set[str] = set()  # the absent flows for which another was used
        self._period, self._sheet, self._basis = period, sheet, basis
        for name, ratio in RATIOS.items():
            try:
                self.values[name] = self._work_out(name, ratio.formula, places[name])
            except _Meaningless as reason:
                self.missing[name] = str(reason)

    def _work_out(self, name: str, template: str, places: int) -> Fraction:
        if self._period.no_flows:
            raise _Meaningless(self._period.no_flows)
        formula = _OPERAND.sub(self._operand, template)
        if self._sheet.values.get(divisor := formula.partition(" / ")[2]) == 0:
            raise _Meaningless(f"It would divide by {divisor}, which is 0.")
        self.stood_in |= {flow for flow in STAND_INS if flow in template and flow not in formula}
        return self._sheet.step(name, formula, places)

    def _operand(self, match: re.Match[str]) -> str:
        """Puts it on the sheet, and gives its name there."""
        name = match[0]
        if match[1]:
            return self._balance(match[1])
        if name in self.missing:
            short = next(short for short, part in ratios.CYCLE_PARTS.items() if part == name)
            raise _Meaningless(f"It needs {short.upper()}. {self.missing[name]}")
        if name not in FLOWS:
            return name
        return self._flow(name if name in self._period.figures else STAND_INS.get(name, name))

    def _flow(self, item: str) -> str:
        value = _known(self._period.figures, item, "this period")
        parts = {f"{item}_{number}": part for number, part in enumerate(self._period.figures[item].parts, 1)}
        if parts and item not in self._sheet.values:
            self._sheet.values |= parts
            self._sheet.step(item, " + ".join(parts))
        self._sheet.values[item] = value
        return item

    def _balance(self, item: str) -> str:
        """Puts the balance on the sheet, as the basis has it, and gives its name there."""
        name = f"average_{item}" if self._basis == "average" else f"end_{item}"
        if name not in self._sheet.values:
            self._at("end", item, self._period.figures, "the period's end")
            if self._basis == "average":
                if self._period.opening is None:
                    raise _Meaningless("No period ends where this one starts, so there is no opening balance.")
                self._at("begin", item, self._period.opening, "the period's start")
                ratios.average(self._sheet, item)
        return name

    def _at(self, side: str, item: str, figures: PeriodFigures, when: str) -> None:
        if item != "working_capital":
            self._sheet.values[f"{side}_{item}"] = _known(figures, item, when)
            return
        for part in ("current_assets", "current_liabilities"):
            self._at(side, part, figures, when)
        self._sheet.step(f"{side}_{item}", f"{side}_current_assets - {side}_current_liabilities")


def _known(figures: PeriodFigures, item: str, when: str) -> Fraction:
    if item not in figures:
        raise _Meaningless(f"There is no {item} figure {'for' if item in FLOWS else 'at'} {when}.")
    if figures[item].value < 0 and item not in SIGNED:
        raise _Meaningless(f"The {item} figure {'for' if item in FLOWS else 'at'} {when} is negative.")
    return figures[item].value
