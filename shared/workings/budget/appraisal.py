"""Works out a proposal's two views, its break-evens and how its result moves with each assumption."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from workings.budget import cash_flows
from workings.budget.automation import FORMULAS, Automation, work_out_steady_month
from workings.budget.cash_flows import Series
from workings.budget.proposal import Proposal
from workings.core.exact import Exact
from workings.core.formula import Values, parse
from workings.core.sheet import Sheet

LARGEST_IRR = 10**298  # as a percentage, near the end of what a JSON reader can hold


class View(NamedTuple):
    """The names on the sheet of a view's three amounts."""

    upfront: str
    benefit: str
    cost: str

    def total(self, benefit_months: str, cost_months: str) -> str:
        return f"{self.benefit} * {benefit_months} - {self.cost} * {cost_months} - {self.upfront}"

    @property
    def npv(self) -> str:
        return self.total("discounted_benefit_months", "discounted_months")


ECONOMIC = View("upfront_economic_cost", "monthly_time_value", "monthly_economic_cost")
CASH = View("setup", "cash_savings", "monthly_cash_cost")
_TIME_VALUE = "hours * rate"


class Scenario(NamedTuple):
    """The economic view with one input changed to `value`."""

    value: Fraction
    npv: Fraction
    payback: Fraction | None


class Swing(NamedTuple):
    name: str
    low: Scenario
    high: Scenario

    @property
    def width(self) -> Fraction:
        return abs(self.high.npv - self.low.npv)


class Appraisal:
    def __init__(self, proposal: Proposal, sheet: Sheet) -> None:
        self.proposal, self.sheet = proposal, sheet
        self.ramp = cash_flows.ramp_shares(proposal.ramp_months, proposal.horizon_months)
        self.discount, exact = cash_flows.discount_factors(proposal.annual_discount_percent, proposal.horizon_months)
        work_out_steady_month(sheet)
        sheet.step("monthly_time_value", _TIME_VALUE)
        sheet.state("benefit_months", "sum of each month's share of the benefit", self.ramp.total(), 4)
        for name, words, total in [
            ("discounted_months", "1", self.discount.total() - 1),
            ("discounted_benefit_months", "the share of the benefit", self.discount.times(self.ramp).total()),
        ]:
            words = f"sum over the months of {words} ÷ (1 + annual discount) to the power month ÷ 12"
            sheet.state(name, words, total if exact else round(total, 20), 4)  # short enough to show in an expression

    def flows(self, view: View, values: Values) -> Series:
        return cash_flows.net_flows(values[view.upfront], values[view.benefit], values[view.cost], self.ramp)

    def work_out_view(self, name: str, view: View) -> Sheet:
        part = self.sheet.section(name)
        flows = self.flows(view, part.values)
        part.step("net_total", view.total("benefit_months", "horizon_months"))
        part.step("npv", view.npv)
        _state_irr(part, flows)
        recovers = part.values[view.benefit] > part.values[view.cost]
        _step_payback(part, flows, recovers)
        _state_discounted_payback(part, flows.times(self.discount), recovers)
        return part

    def work_out_break_evens(self) -> Sheet:
        proposal = self.proposal
        # The inputs go by other names here, since two of the answers take theirs.
        part = self.sheet.section("break_even", hours_freed=proposal.hours, hourly_rate=proposal.rate)
        words = "sum of the shares of the benefit up to the target"
        part.state("benefit_months_to_target", words, self._benefit_months_to_target(), 4)
        no_rate = None if proposal.rate else "At an hourly rate of 0, freed hours are worth nothing."
        no_gain = None if proposal.hours > proposal.review else "Review takes all the freed hours, so no rate pays."
        for name, formula, unless in [
            ("hours", "monthly_economic_cost / hourly_rate", no_rate),
            ("rate", "monthly_cash_cost / (hours_freed - review)", no_gain),
            ("hours_for_target_payback", _hours_to_cover("target_payback_months", "benefit_months_to_target"), no_rate),
            ("hours_for_zero_npv", _hours_to_cover("discounted_months", "discounted_benefit_months"), no_rate),
        ]:
            part.step_unless(unless, name, formula)
        return part

    def _benefit_months_to_target(self) -> Fraction:
        target = self.proposal.target_payback_months
        shares = cash_flows.ramp_shares(self.proposal.ramp_months, ceil(target))
        return shares.running().at(floor(target)) + (target - floor(target)) * shares.at(ceil(target))

    def swings(self) -> list[Swing]:
        """Widest first, and in the order of the inputs on a tie."""
        found = [
            Swing(name, *(self._outcome(name, end) for end in self.proposal.range_of(name)))
            for name in Automation.model_fields
        ]
        return sorted(found, key=lambda swing: swing.width, reverse=True)

    def _outcome(self, name: str, value: Fraction) -> Scenario:
        values: dict[str, Exact] = self.sheet.values | {name: value}
        for step, formula in [*FORMULAS.items(), (ECONOMIC.benefit, _TIME_VALUE)]:
            values[step] = parse(formula).value(values)
        return Scenario(value, parse(ECONOMIC.npv).value(values), cash_flows.payback(self.flows(ECONOMIC, values)))


def _hours_to_cover(cost_months: str, benefit_months: str) -> str:
    return f"(upfront_economic_cost + monthly_economic_cost * {cost_months}) / (hourly_rate * {benefit_months})"


def _state_irr(part: Sheet, flows: Series) -> None:
    words = "the effective annual discount rate at which the NPV is 0"
    irr = cash_flows.annual_irr(flows)
    if irr is None:
        cause = (
            "Nothing is ever paid out on balance"
            if max(flows.numerators) > 0
            else "No month brings in more than it costs"
        )
        part.omit("irr_percent", words, f"{cause}, so there is no rate of return.")
    elif irr > LARGEST_IRR:
        part.omit("irr_percent", words, "The outlay is so small beside the return that the rate is above 1e300%.")
    else:
        part.state("irr_percent", words, 100 * irr)


def _step_payback(part: Sheet, flows: Series, recovers: bool) -> None:
    formula = "months_before + still_to_recover / flow_of_next_month"
    months = cash_flows.payback(flows)
    if months is None:
        part.omit("payback_months", parse(formula).words, _why_no_payback(flows, recovers))
    elif months:
        before = ceil(months) - 1
        owed, flow = -flows.running().at(before), flows.at(before + 1)
        part.values |= {"months_before": before, "still_to_recover": owed, "flow_of_next_month": flow}
        part.step("payback_months", formula)
    else:
        part.step("payback_months", "0")


def _state_discounted_payback(part: Sheet, flows: Series, recovers: bool) -> None:
    words = "when the discounted running total climbs back to 0"
    months = cash_flows.payback(flows)
    if months is None:
        part.omit("discounted_payback_months", words, _why_no_payback(flows, recovers))
    else:
        part.state("discounted_payback_months", words, months)


def _why_no_payback(flows: Series, recovers: bool) -> str:
    if not any(flows.numerators):
        return "On balance nothing goes out or comes in, so there is nothing to pay back."
    if recovers:
        return "The running total is still below 0 at the end of the horizon."
    return "Even at its full benefit a month brings in no more than it costs, so it never pays back."
