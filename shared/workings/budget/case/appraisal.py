"""Works out a proposal's two views and its break-evens."""

from typing import NamedTuple

from workings.budget import cash_flows
from workings.budget.automation import Automation, work_out_steady_month
from workings.core.sheet import Sheet

RAMP_STEPS = {
    "share_of_benefit": "min(1, month / max(ramp_months, 1))",
    "benefit_months_so_far": "running(share_of_benefit)",
    "discounted_benefit_months": "sum(share_of_benefit * discount_factor)",
}

_CASH_INPUTS = ("setup", "software", "support", "cash_savings", "ramp_months")
_NO_RATE = {"hourly_rate == 0": "At an hourly rate of 0, freed hours are worth nothing."}
_NO_GAIN = {"hours_freed <= review": "Review takes all the freed hours, so no rate pays."}


class View(NamedTuple):
    """A view has the names, on the sheet, of its three amounts and of the inputs that its sensitivity varies."""

    name: str
    upfront: str
    benefit: str
    cost: str
    inputs: tuple[str, ...]

    def total(self, benefit_months: str = "discounted_benefit_months", cost_months: str = "discounted_months") -> str:
        """Return the formula of its net total over so many months, which by default is its NPV."""
        return f"{self.benefit} * {benefit_months} - {self.cost} * {cost_months} - {self.upfront}"


ECONOMIC = View(
    "economic", "upfront_economic_cost", "monthly_time_value", "monthly_economic_cost", (*Automation.model_fields,)
)
CASH = View("cash", "setup", "cash_savings", "monthly_cash_cost", _CASH_INPUTS)


def work_out_months(sheet: Sheet) -> None:
    work_out_steady_month(sheet)
    sheet.step("monthly_time_value", "hours * rate")
    cash_flows.lay_out_months(sheet)
    for name, formula in RAMP_STEPS.items():
        sheet.step(name, formula, 4, listed=name != "benefit_months_so_far")
    sheet.step("ramp_percent", "100 * share_of_benefit", listed=False)
    sheet.step("benefit_months", "sum(share_of_benefit)", 4)
    sheet.step("discounted_months", "sum(discount_factor) - 1", 4)


def work_out_view(sheet: Sheet, view: View) -> Sheet:
    part = sheet.section(view.name, f"{view.name.capitalize()} view")
    part.step("flow", f"-{view.upfront} if month == 0 else share_of_benefit * {view.benefit} - {view.cost}")
    part.step("running_total", "running(flow)")
    part.step("discounted_flow", "flow * discount_factor")
    part.step("discounted_total", "running(discounted_flow)")
    part.step("net_total", view.total("benefit_months", "horizon_months"))
    part.step("npv", view.total())
    cash_flows.work_out_irr(part)
    never = "Even at its full benefit a month brings in no more than it costs, so it never pays back."
    why_not = {f"{view.benefit} <= {view.cost}": never}
    cash_flows.work_out_payback(part, "payback_months", "running_total", why_not)
    cash_flows.work_out_payback(part, "discounted_payback_months", "discounted_total", why_not)
    return part


def work_out_break_evens(sheet: Sheet) -> Sheet:
    # The inputs go by other names here, since two of the answers take theirs.
    part = sheet.section("break_even", hours_freed=sheet.term("hours"), hourly_rate=sheet.term("rate"))
    part.step("whole_months", "floor(target_payback_months)", 0, listed=False)
    part.step("ramping_months", "min(whole_months, floor(ramp_months))", 0, listed=False)
    ramping = "ramping_months * (ramping_months + 1) / 2 / max(ramp_months, 1)"
    last = "(target_payback_months - whole_months) * min(1, (whole_months + 1) / max(ramp_months, 1))"
    words = "sum of the shares of the benefit up to the target"
    part.step("benefit_months_to_target", f"{ramping} + whole_months - ramping_months + {last}", 4, words=words)
    part.step("hours", "monthly_economic_cost / hourly_rate", unless=_NO_RATE)
    part.step("rate", "monthly_cash_cost / (hours_freed - review)", unless=_NO_GAIN)
    for name, cost_months, benefit_months in (
        ("hours_for_target_payback", "target_payback_months", "benefit_months_to_target"),
        ("hours_for_zero_npv", "discounted_months", "discounted_benefit_months"),
    ):
        costs = f"upfront_economic_cost + monthly_economic_cost * {cost_months}"
        part.step(name, f"({costs}) / (hourly_rate * {benefit_months})", unless=_NO_RATE)
    return part
