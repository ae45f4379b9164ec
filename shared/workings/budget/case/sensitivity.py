"""Works out how a proposal's result moves with each assumption alone, and with all of them at their worst."""

import re
from functools import cache

from workings.budget.automation import FORMULAS
from workings.budget.case.appraisal import RAMP_STEPS, View
from workings.budget.case.inputs import TITLES, Ranges
from workings.core.sheet import Sheet
from workings.core.terms import Term

Ends = dict[str, dict[str, Term]]  # by input, then by `low` or `high`

_DEFINITIONS = FORMULAS | {"monthly_time_value": "hours * rate"}
_LATE = "it does not pay back within the horizon"
_BENEFITS = ("hours", "cash_savings")


def work_out_ranges(ranges: Ranges, sheet: Sheet) -> Ends:
    part = sheet.unlisted("ranges")
    ends: Ends = {}
    for name, pair in vars(ranges).items():
        ends[name] = {}
        for index, (end, quarters) in enumerate((("low", 3), ("high", 5))):
            formula = f"{name} * {quarters} / 4"
            if pair or sheet.wants_workbook:  # in which a blank end can be filled in
                part.use(given=part.give(f"{name}.{index}", pair and pair[index], title=f"{TITLES[name]}, {end}"))
                formula = f"given if known(given) else {formula}"
            part.step(f"{name}_{end}", formula, 10, words=f"as given, or else {25 * quarters}% of the input")
            ends[name][end] = part.term(f"{name}_{end}")
    return ends


def work_out_swings(sheet: Sheet, view: View, ends: Ends) -> list[tuple[str, Sheet]]:
    """Return each input with its section: widest swing first, and in the order of the inputs on a tie."""
    npv, total = _from_inputs(view.total()), _from_inputs(view.total("benefit_months_so_far", "month"))
    swings = []
    for index, name in enumerate(view.inputs):
        part = sheet.unlisted(f"{view.name}_swings.{index}", TITLES[name])
        part.table = "Sensitivity by month"
        for end, value in ends[name].items():
            _set(part, end, {name: value})
            case, column = f"with this input at its {end}", f"{view.name}_total_at_{end}"
            part.step(f"npv_at_{end}", npv, words=f"the NPV, {case}")
            if sheet.wants_lists:
                part.step(column, total, words=f"the running total, {case}")
                late = {f"last({column}) < 0": f"With {TITLES[name].lower()} at its {end}, {_LATE}."}
                part.step(f"payback_months_at_{end}", f"payback({column}, month)", unless=late, words="its payback")
        part.step("npv_swing", "abs(npv_at_high - npv_at_low)")
        swings.append((name, part))
    return sorted(swings, key=lambda swing: float(swing[1].values["npv_swing"]), reverse=True)


def work_out_worst_case(view_sheet: Sheet, view: View, ends: Ends) -> None:
    """Work out the NPV with costs and the ramp high, benefits low, and the hourly rate at whichever end is worse."""
    part = view_sheet.unlisted("worst_case", f"Worst {view.name} case")
    part.table = "Sensitivity by month"
    _set(part, "worst", {name: pair["low" if name in _BENEFITS else "high"] for name, pair in ends.items()})
    for end, rate in ends["rate"].items():
        part.use(rate=rate)
        part.step(f"worst_npv_at_{end}_rate", _from_inputs(view.total()))
    view_sheet.use(**{name: part.term(name) for name in ("worst_npv_at_low_rate", "worst_npv_at_high_rate")})
    words = "the NPV with every input at the worse end of its range"
    view_sheet.step("worst_case_npv", "min(worst_npv_at_low_rate, worst_npv_at_high_rate)", words=words)


def _set(part: Sheet, case: str, values: dict[str, Term]) -> None:
    """Put other values in place of some inputs. Another ramp needs columns of its own."""
    part.use(**values)
    for name, formula in RAMP_STEPS.items() if "ramp_months" in values else ():
        part.step(f"{name}_at_{case}", formula, 4)
        part.use(**{name: part.term(f"{name}_at_{case}")})


@cache
def _from_inputs(formula: str) -> str:
    """Return it with each step's own formula in place of its name, so that it follows an input that was replaced."""
    return re.sub("|".join(_DEFINITIONS), lambda name: f"({_from_inputs(_DEFINITIONS[name[0]])})", formula)
