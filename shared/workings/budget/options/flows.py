"""Works out an option's lines by month and by year, and its two views."""

from math import ceil

from workings.budget import cash_flows
from workings.budget.options.inputs import FIRST_MONTH, VIEWS, Option, OptionLine, ViewName
from workings.budget.rates_of_return import annual_rates
from workings.core.sheet import Sheet

_OCCURRENCES = (
    "(month >= first_month) * (month <= last_month) * (mod(month - first_month, months_apart) == 0)"
    " * min(1, (month - first_month + 1) / max(ramp_months, 1))"
    " * (1 + growth_percent / 100) ** floor(max(month - first_month, 0) / 12)"
)
_MONTHS_APART = "1 if every == 'month' else 3 if every == 'quarter' else 12 if every == 'year' else horizon_months + 1"


def work_out_flow(part: Sheet, line: OptionLine, timing_table: str) -> None:
    """Work out a line's flow in each month, on a section that has its inputs."""
    part.freeze("kind", "basis", "replaces_time")  # they decide which sums it is in
    part.step("first_month", FIRST_MONTH, 0)
    paid_until = "horizon_months - 1 if first_month == 0 else horizon_months"
    part.step("last_month", f"end_month if known(end_month) else {paid_until}", 0)
    part.step("months_apart", _MONTHS_APART, 0)
    part.step("value_of_one", in_money(line, "quantity"))
    words = "1 in a month in which it falls, times its ramp and its growth"
    part.step("occurrences", _OCCURRENCES, 4, words=words, table=timing_table)
    part.step("flow", "amount * value_of_one * occurrences")


def in_money(line: OptionLine, units: str) -> str:
    """Return the formula for what so many of a line's units add to the net."""
    return f"{'-' * (line.kind == 'cost')}{units}{' * rate' * (line.basis == 'time')}"


def add_up_flows(view: Sheet, lines: list[Sheet], step: str = "flow", prefix: str = "") -> None:
    """Work out a view's `flow` and `running_total`, each named with `prefix`, from one step of each line."""
    flows = {f"{step}_{number}": line.term(step) for number, line in enumerate(lines)}
    view.use(**flows)
    view.step(f"{prefix}flow", " + ".join(flows) or "0 * month", words="the sum of its lines' flows")
    view.step(f"{prefix}running_total", f"running({prefix}flow)")


class WorkedOption:
    def __init__(self, index: int, option: Option, whole: Sheet) -> None:
        self.option, self.sheet = option, whole.section(f"options.{index}", option.name, name=option.name)
        self.years = range(ceil(whole.values["horizon_months"] / 12) + 1)
        self.sheet.table = f"{option.name} by month"
        self.lines = [(line, self._work_out_line(number, line)) for number, line in enumerate(option.lines)]
        self.views = {view: self._work_out_view(view) for view in VIEWS}

    def lines_in(self, view: ViewName) -> list[tuple[OptionLine, Sheet]]:
        return [(line, part) for line, part in self.lines if line.counts_in(view)]

    def _work_out_line(self, number: int, line: OptionLine) -> Sheet:
        part = self.sheet.unlisted(f"lines.{number}", line.name, **vars(line))
        work_out_flow(part, line, f"{self.option.name} timing")
        for year in self.years:
            part.step(f"year_{year}", f"sum_where(flow, year, {year})", words="the sum of its flows in that year")
        part.step("total", "sum(flow)")
        part.listed_as = f"{self.sheet.listed_as}lines.{number}."
        part.step("discounted_occurrences", "sum(occurrences * discount_factor)", 4)
        part.step("present_value", "amount * value_of_one * discounted_occurrences")
        worse = "high" if line.kind == "cost" else "low"
        worst = f"{worse} * value_of_one * discounted_occurrences if known({worse}) else present_value"
        part.step("worst_present_value", worst, listed=False)
        return part

    def _work_out_view(self, view: ViewName) -> Sheet:
        part, lines = self.sheet.section(view, f"{view.capitalize()} view"), self.lines_in(view)
        add_up_flows(part, [line for _, line in lines])
        for year in self.years:
            part.step(f"year_{year}", f"sum_where(flow, year, {year})", words="its flows in that year", listed=False)
        part.step("net_total", "last(running_total)")
        part.total("npv", "the sum of its lines' present values", [line.term("present_value") for _, line in lines])
        words = "the same, with costs at their highs and benefits at their lows"
        part.total("worst_case_npv", words, [line.term("worst_present_value") for _, line in lines])
        costs = [sheet.term("present_value") for line, sheet in lines if line.kind == "cost"]
        part.total("present_value_of_costs", "the sum of its costs' present values", costs)
        no_costs = {"present_value_of_costs == 0": "It has no costs to set the return against."}
        part.step("roi_percent", "100 * npv / -present_value_of_costs", unless=no_costs)
        part.step("peak_outlay", "max(0, -lowest(running_total))")
        cash_flows.work_out_payback(part, "payback_months", "running_total")
        count = len(annual_rates(part.values["flow"]))
        part.state("rates_of_return", "the number of rates at which the NPV is 0", count, 0)
        several = "The NPV is 0 at more than one rate, so none of them is the rate of return. Go by the NPV."
        cash_flows.work_out_irr(part, {"rates_of_return > 1": several})
        return part
