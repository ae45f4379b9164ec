"""How a proposal's result moves with each assumption alone, and with all of them at their worst."""

import re
from functools import cache

from workings.budget import cash_flows
from workings.budget.appraisal import CASH, DISCOUNTED_BENEFIT, ECONOMIC, RAMP, View
from workings.budget.automation import FORMULAS, Automation
from workings.budget.proposal import Ranges
from workings.core.sheet import Sheet
from workings.core.terms import Term

Ends = dict[str, dict[str, Term]]  # by input, then by `low` or `high`

VARIED = {
    ECONOMIC: tuple(Automation.model_fields),
    CASH: ("setup", "software", "support", "cash_savings", "ramp_months"),
}
_DEFINITIONS = FORMULAS | {"monthly_time_value": "hours * rate"}
_BENEFITS = ("hours", "cash_savings")


def work_out_ranges(ranges: Ranges, sheet: Sheet) -> Ends:
    part = sheet.unlisted("ranges")
    ends: Ends = {}
    for name, pair in vars(ranges).items():
        field, ends[name] = Ranges.model_fields[name], {}
        for index, (end, quarters) in enumerate((("low", 3), ("high", 5))):
            part.use(given=part.give(f"{name}.{index}", pair and pair[index], title=f"{field.title}, {end}"))
            words = f"as given, or else {25 * quarters}% of the input"
            part.step(f"{name}_{end}", f"given if known(given) else {name} * {quarters} / 4", 10, words=words)
            ends[name][end] = part.term(f"{name}_{end}")
    return ends


def work_out_swings(sheet: Sheet, view: View, ends: Ends) -> list[tuple[str, Sheet]]:
    """Each input with its section: widest first, and in the order of the inputs on a tie."""
    swings = []
    for index, name in enumerate(VARIED[view]):
        part = sheet.unlisted(f"{view.name}_swings.{index}")
        part.table = "Sensitivity by month"
        part.entitle(str(Ranges.model_fields[name].title))
        for end, value in ends[name].items():
            _set(part, end, {name: value})
            part.step(f"npv_at_{end}", _from_inputs(view.npv), words=f"the NPV, with this input at its {end}")
            if sheet.wants_lists:
                column = f"{view.name}_total_at_{end}"
                total = _from_inputs(view.total("benefit_months_so_far", "month"))
                part.step(column, total, words=f"the running total, with this input at its {end}")
                cash_flows.work_out_payback(part, f"payback_months_at_{end}", column)
        part.step("npv_swing", "abs(npv_at_high - npv_at_low)")
        swings.append((name, part))
    return sorted(swings, key=lambda swing: swing[1].values["npv_swing"], reverse=True)


def work_out_worst_case(view_sheet: Sheet, view: View, ends: Ends) -> None:
    """Costs and the ramp are worst when high, and benefits when low. The hourly rate may be worst at either end."""
    part = view_sheet.unlisted("worst_case")
    part.table = "Sensitivity by month"
    part.entitle(f"Worst {view.name} case")
    _set(part, "worst", {name: pair["low" if name in _BENEFITS else "high"] for name, pair in ends.items()})
    for end, rate in ends["rate"].items():
        part.use(rate=rate)
        part.step(f"worst_npv_at_{end}_rate", _from_inputs(view.npv))
    view_sheet.use(**{name: part.term(name) for name in ("worst_npv_at_low_rate", "worst_npv_at_high_rate")})
    words = "the NPV with every input at the worse end of its range"
    view_sheet.step("worst_case_npv", "min(worst_npv_at_low_rate, worst_npv_at_high_rate)", words=words)


def _set(part: Sheet, case: str, values: dict[str, Term]) -> None:
    """Puts other values in place of some inputs. Another ramp needs columns of its own."""
    part.use(**values)
    for name, formula, places in (
        ("share_of_benefit", RAMP, 4),
        ("benefit_months_so_far", "running(share_of_benefit)", 4),
        ("discounted_benefit_months", DISCOUNTED_BENEFIT, 4),
    ) if "ramp_months" in values else ():  # fmt: skip
        part.step(f"{name}_at_{case}", formula, places)
        part.use(**{name: part.term(f"{name}_at_{case}")})


@cache
def _from_inputs(formula: str) -> str:
    """With each step's own formula in place of its name, so that it follows an input that was replaced."""
    return re.sub(
        r"\w+", lambda name: f"({_from_inputs(_DEFINITIONS[name[0]])})" if name[0] in _DEFINITIONS else name[0], formula
    )
