from fractions import Fraction
from typing import Annotated, cast

from typing_extensions import TypedDict

from workings.budget.appraisal import CASH, ECONOMIC, Appraisal, Swing
from workings.budget.automation import FORECAST_NOTE
from workings.budget.proposal import Proposal
from workings.core.calculator import Calculator
from workings.core.exact import as_json, rounded
from workings.core.fields import about
from workings.core.fixes import percent_fix
from workings.core.result import Table, table_of
from workings.core.sheet import Sheet
from workings.core.wording import counted, listed, money


class ViewFigures(TypedDict):
    net_total: Annotated[float, about("Net total", "Over the horizon, not discounted.", "money")]
    npv: Annotated[float, about("Net present value", unit="money")]
    irr_percent: Annotated[float | None, about("Internal rate of return", "An effective annual rate.", "percent")]
    payback_months: Annotated[float | None, about("Payback", unit="months")]
    discounted_payback_months: Annotated[float | None, about("Discounted payback", unit="months")]


class BreakEven(TypedDict):
    hours: Annotated[float | None, about("Hours freed for a steady month to net 0", unit="hours/month")]
    rate: Annotated[float | None, about("Hourly rate for a steady month to net 0", unit="money/hour")]
    hours_for_target_payback: Annotated[float | None, about("Hours freed for the target payback", unit="hours/month")]
    hours_for_zero_npv: Annotated[float | None, about("Hours freed for an NPV of 0", unit="hours/month")]


class Sensitivity(TypedDict):
    input: Annotated[str, about("Input")]
    low: Annotated[float, about("Low", "In the input's own unit.")]
    high: Annotated[float, about("High", "In the input's own unit.")]
    npv_at_low: Annotated[float, about("NPV at low", unit="money")]
    npv_at_high: Annotated[float, about("NPV at high", unit="money")]
    npv_swing: Annotated[float, about("Swing", "The distance between the two.", "money")]
    payback_months_at_low: Annotated[float | None, about("Payback at low", unit="months")]
    payback_months_at_high: Annotated[float | None, about("Payback at high", unit="months")]


class ScheduleMonth(TypedDict):
    month: Annotated[int, about("Month", "0 is the upfront outlay.", "months")]
    ramp_percent: Annotated[float, about("Ramp %", "The share of the benefit.", "percent")]
    economic_flow: Annotated[float, about("Economic flow", unit="money")]
    economic_total: Annotated[float, about("Economic total", "A running total.", "money")]
    economic_discounted_total: Annotated[float, about("Economic discounted", "A running total.", "money")]
    cash_flow: Annotated[float, about("Cash flow", unit="money")]
    cash_total: Annotated[float, about("Cash total", "A running total.", "money")]
    cash_discounted_total: Annotated[float, about("Cash discounted", "A running total.", "money")]


class BusinessCase(TypedDict):
    economic: Annotated[ViewFigures, about("Economic view", "Counts staff time at the hourly rate.")]
    cash: Annotated[ViewFigures, about("Cash view", "Counts only money that is paid or no longer paid.")]
    break_even: Annotated[BreakEven, about("Break-evens", "Of the economic view.")]
    sensitivity: Annotated[list[Sensitivity], about("Sensitivity", "Of the economic view, widest swing first.")]
    schedule: Annotated[list[ScheduleMonth], about("Schedule")]


def compute(inputs: Proposal, sheet: Sheet) -> BusinessCase:
    appraisal = Appraisal(inputs, sheet)
    economic = appraisal.work_out_view("economic", ECONOMIC)
    cash = appraisal.work_out_view("cash", CASH)
    break_even = appraisal.work_out_break_evens()
    swings = appraisal.swings()
    sensitivity = [_sensitivity(index, swing, sheet) for index, swing in enumerate(swings)]
    sheet.assumptions["ranges"] = {row["input"]: [row["low"], row["high"]] for row in sensitivity}
    _warn_of_inputs(inputs, sheet)
    _warn_of_results(inputs, {"economic": economic, "cash": cash}, swings, sheet)
    return {
        "economic": cast(ViewFigures, economic.shown),
        "cash": cast(ViewFigures, cash.shown),
        "break_even": cast(BreakEven, {name: break_even.shown[name] for name in BreakEven.__annotations__}),
        "sensitivity": sensitivity,
        "schedule": _schedule(appraisal),
    }


def _sensitivity(index: int, swing: Swing, sheet: Sheet) -> Sensitivity:
    def payback(end: str, months: Fraction | None) -> float | None:
        if months is not None:
            return rounded(months)
        reason = f"With {swing.name} at its {end}, it does not pay back within the horizon."
        sheet.missing[f"sensitivity.{index}.payback_months_at_{end}"] = reason
        return None

    return {
        "input": swing.name,
        "low": as_json(swing.low.value),
        "high": as_json(swing.high.value),
        "npv_at_low": rounded(swing.low.npv),
        "npv_at_high": rounded(swing.high.npv),
        "npv_swing": rounded(swing.width),
        "payback_months_at_low": payback("low", swing.low.payback),
        "payback_months_at_high": payback("high", swing.high.payback),
    }


def _schedule(appraisal: Appraisal) -> list[ScheduleMonth]:
    ramp = appraisal.ramp
    columns = [ramp._replace(numerators=[100 * share for share in ramp.numerators])]
    for view in (ECONOMIC, CASH):
        flows = appraisal.flows(view, appraisal.sheet.values)
        columns += [flows, flows.running(), flows.times(appraisal.discount).running()]
    rows = zip(range(len(ramp.numerators)), *(column.shown() for column in columns), strict=True)
    return [cast(ScheduleMonth, dict(zip(ScheduleMonth.__annotations__, row, strict=True))) for row in rows]


def _warn_of_inputs(inputs: Proposal, sheet: Sheet) -> None:
    if inputs.cash_savings > sheet.values["monthly_time_value"]:
        sheet.warn(
            "cash_savings_exceed_time_value",
            f"cash_savings is more than the {money(sheet.shown['monthly_time_value'])} a month that the freed time is "
            "worth. It is meant as a part of that value, so check it, the hours and the rate.",
        )
    if inputs.ramp_months > inputs.horizon_months:
        sheet.warn("ramp_exceeds_horizon", "The ramp is longer than the horizon, so no month has the full benefit.")
    if inputs.target_payback_months > inputs.horizon_months:
        sheet.warn(
            "target_beyond_horizon", "The target payback lies beyond the horizon; its break-even counts up to it."
        )
    if 0 < inputs.annual_discount_percent < 1:
        fixes = percent_fix(inputs, "annual_discount_percent")
        sheet.warn("percent_looks_like_fraction", "The discount rate is under 1% a year. For 10%, write 10.", fixes)
    for name, ends in vars(inputs.ranges).items():
        if ends and not ends[0] <= getattr(inputs, name) <= ends[1]:
            sheet.warn("range_excludes_input", f"The range of {name} does not contain the value given for it.")


def _warn_of_results(inputs: Proposal, views: dict[str, Sheet], swings: list[Swing], sheet: Sheet) -> None:
    if decisive := [swing.name for swing in swings if swing.low.npv * swing.high.npv < 0]:
        sheet.warn("npv_changes_sign", f"The economic NPV changes sign within the range of {listed(decisive, 'or')}.")
    for name, view in views.items():
        if view.values.get("irr_percent", 0) > 1000:
            sheet.warn(
                "extreme_irr",
                f"The {name} IRR is above 1,000%, which mostly shows that the outlay is small. Go by the NPV.",
            )
    if inputs.rate and not sheet.values["upfront_economic_cost"]:
        sheet.note(
            "With no upfront cost, the hours for the target payback are a threshold: "
            "any more pay back by the target, and may do so at once."
        )


def conclude(inputs: Proposal, figures: BusinessCase) -> str:
    return f"{_economic_sentence(inputs, figures)} {_cash_sentence(inputs, figures['cash'])}"


def _economic_sentence(inputs: Proposal, figures: BusinessCase) -> str:
    view, widest = figures["economic"], figures["sensitivity"][0]
    recovers = (inputs.hours - inputs.review) * inputs.rate > inputs.software + inputs.support
    driver = f"; the assumption that matters most is {widest['input']}" if widest["npv_swing"] else ""
    return (
        f"Counting the value of time, it {_pays_back(view, recovers)}, with an NPV of {money(view['npv'])} "
        f"over {counted(inputs.horizon_months, 'month')}{driver}."
    )


def _cash_sentence(inputs: Proposal, view: ViewFigures) -> str:
    recovers = inputs.cash_savings > inputs.software + inputs.support
    if not recovers and not view["net_total"]:
        return "In cash it neither costs nor returns anything on balance."
    if not recovers:
        frees = "frees time but " if inputs.hours > inputs.review else ""
        return f"It {frees}never returns its cash: it is {money(-view['net_total'])} down by then."
    return f"In cash alone it {_pays_back(view, recovers)}, with an NPV of {money(view['npv'])}."


def _pays_back(view: ViewFigures, recovers: bool) -> str:
    if view["payback_months"] is None:
        return "does not pay back within the horizon" if recovers else "never pays back"
    return f"pays back in {counted(view['payback_months'], 'month')}" if view["payback_months"] else "pays back at once"


def tables(figures: BusinessCase) -> list[Table]:
    views = table_of("Views", ViewFigures, [figures["economic"], figures["cash"]])
    named = [[name, *row] for name, row in zip(("Economic", "Cash"), views.rows, strict=True)]
    return [
        table_of("Schedule", ScheduleMonth, figures["schedule"]),
        views._replace(header=["View", *views.header], rows=named),
        table_of("Break-evens", BreakEven, [figures["break_even"]]),
        table_of("Sensitivity", Sensitivity, figures["sensitivity"]),
    ]


CALCULATOR = Calculator(
    name="business-case",
    family="budget",
    title="Business case",
    summary="An automation's NPV, IRR and payback in time value and in cash, with its break-evens and sensitivity.",
    formula="NPV = sum of (ramp × benefit − monthly cost) ÷ (1 + discount)^(month ÷ 12), less the upfront cost",
    use_when="Use it when a payback figure must stand up to a finance review.",
    not_when="For a first estimate use automation-budget; for the cost of an agent's errors use write-actions.",
    inputs=Proposal,
    figures=BusinessCase,
    compute=compute,
    conclude=conclude,
    tables=tables,
    example={"setup": 5000, "rollout": 10, "software": 200, "support": 100, "review": 5, "rate": 40, "hours": 40}
    | {"ramp_months": 6, "cash_savings": 600},
    notes=[
        "The economic view values staff time at the hourly rate; the cash view counts only money. Cash savings are "
        "a part of the freed time's value, so the two views must not be added.",
        FORECAST_NOTE,
        "Flows fall at the end of each month, and a payback is interpolated inside its month. Nothing after the "
        "horizon is counted, and the model has no tax, inflation or exchange rate.",
        "The sensitivity moves one input at a time; several going wrong together would move the result further.",
    ],
)
