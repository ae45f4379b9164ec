"""Works out a plan's lines, puts the actuals in their place, and carries each on at the pace that it has shown."""

from fractions import Fraction

from workings.budget import cash_flows
from workings.budget.options.flows import add_up_flows, in_money, work_out_flow
from workings.budget.options.inputs import LONGEST_HORIZON, ViewName
from workings.budget.review.inputs import Actuals, Review
from workings.core.errors import InvalidInput
from workings.core.remarks import Fix, ResultWarning
from workings.core.series import Series
from workings.core.sheet import Sheet

_DEFAULTS = {"rate": Fraction(0), "horizon_months": 36, "annual_discount_percent": Fraction(10)}
_RECENT_MONTHS = 3


def work_out_lines(inputs: Review, actuals: Actuals, sheet: Sheet) -> dict[str, Sheet]:
    """Return each line's section, by name."""
    case = sheet.section("case", **vars(inputs.case)) if inputs.case else None
    for name, default in _DEFAULTS.items():
        if getattr(inputs, name) is None:
            sheet.use(**{name: case.term(name) if case else default})
    cash_flows.lay_out_months(sheet)
    sheet.give("months_to_date", _last_month(inputs, actuals, sheet), places=0)
    sheet.step("is_to_date", "month <= months_to_date", 0, listed=False)
    names = list(map(inputs.month_named, range(sheet.values["horizon_months"] + 1)))
    sheet.give("calendar_month", names, table="Actuals")
    parts = {}
    for index, (name, line) in enumerate(inputs.plan.items()):
        given = vars(line) | ({"amount": case.term(name)} if case else {})
        given |= {"ramp_months": case.term("ramp_months")} if case and line.kind == "benefit" else {}
        part = parts[name] = sheet.unlisted(f"plan.{index}", line.name, **given)
        part.table = "Lines by month"
        work_out_flow(part, line, "Timing")
        _carry_on(part, {month: each for month, each in actuals[name].items() if each is not None})
        part.step("expected_flow", in_money(line, "expected"))
        part.step("distance_from_plan", "abs(sum((expected_flow - flow) * is_to_date))")
    return parts


def work_out_variance(part: Sheet) -> None:
    part.step("planned", "sum(flow * is_to_date)", words="the sum of its planned flows to date")
    part.step("actual", "sum(expected_flow * is_to_date)", words="the sum of its actual flows to date")
    part.step("variance", "actual - planned")
    unplanned = {"amount * quantity == 0": "None was planned, so it goes on as it has lately."}
    part.step("pace_percent", "100 * pace / (amount * quantity)", unless=unplanned)


def _last_month(inputs: Review, actuals: Actuals, sheet: Sheet) -> int:
    known = [month for months in actuals.values() for month, amount in months.items() if amount is not None]
    if not known:  # the last warning says why
        cause = sheet.warnings[-1] if sheet.warnings else ResultWarning("", "Check that they have rows.")
        raise InvalidInput.at("files", f"There is no actual for a whole month. {cause.message}", fixes=cause.fixes)
    last, horizon = max(known), sheet.values["horizon_months"]
    fixes = [Fix(f"Count {last + 12} months", {"horizon_months": last + 12})] * (last + 12 <= LONGEST_HORIZON)
    if last > horizon:
        message = f"The actuals run to {inputs.month_named(last)}, which is month {last} and past the plan's horizon."
        raise InvalidInput.at("start", f"{message} Check the first month, or count more months.", fixes=fixes)
    if last == horizon:
        sheet.warn("horizon_reached", "The plan has no month to come, so there is nothing to judge.", fixes, "open")
    return last


def _carry_on(part: Sheet, amounts: dict[int, int | Fraction]) -> None:
    if amounts and part.values["every"] != "month":  # so a month without one is no gap
        amounts = dict.fromkeys(range(part.values["months_to_date"] + 1), 0) | amounts
    months = range(part.values["horizon_months"] + 1)
    part.give("actuals", Series.of([amounts.get(month, 0) for month in months]), table="Actuals")
    part.give("has_actual", Series([int(month in amounts) for month in months]), places=0, table="Actuals")
    part.step("is_measured", "has_actual * (occurrences > 0) * (month > 0)", 0, table="Timing")
    is_recent = f"is_measured * (running(is_measured) > sum(is_measured) - {_RECENT_MONTHS})"
    part.step("is_recent", is_recent, 0, table="Timing")
    part.step("recent_actuals", "sum(actuals * is_recent)")
    part.step("recent_occurrences", "sum(occurrences * is_recent)", 4)
    is_paced = "every == 'month' and recent_occurrences > 0"
    part.step("pace", f"recent_actuals / recent_occurrences if {is_paced} else amount * quantity")
    part.step("expected", "actuals if has_actual else pace * occurrences")


def work_out_view(view: ViewName, lines: list[Sheet], sheet: Sheet) -> Sheet:
    """Work out a view from the sections of the lines that count in it."""
    part = sheet.section(view, f"{view.capitalize()} view")
    for prefix, step, name in (("planned_", "flow", "planned"), ("", "expected_flow", "actual")):
        add_up_flows(part, lines, step, prefix)
        part.total(f"{name}_to_date", "the sum of its lines", [line.term(name) for line in lines])
        part.step(f"{prefix}npv", f"sum({prefix}flow * discount_factor)")
        cash_flows.work_out_payback(part, f"{prefix}payback_months", f"{prefix}running_total")
    part.step("variance", "actual_to_date - planned_to_date")
    part.step("present_value_to_come", "sum(flow * discount_factor * (1 - is_to_date))")
    part.step("discount_to_date", "sum(discount_factor * (month == months_to_date))", 6)
    part.step("forward_npv", "present_value_to_come / discount_to_date")
    return part
