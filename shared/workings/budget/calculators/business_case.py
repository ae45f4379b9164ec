from typing import Annotated, cast

from typing_extensions import TypedDict

from workings.budget.automation import FORECAST_NOTE
from workings.budget.case import appraisal, sensitivity
from workings.budget.case.appraisal import CASH, ECONOMIC
from workings.budget.case.inputs import TITLES, Proposal
from workings.budget.cash_flows import (
    MATERIAL,
    pays_back,
    schedule_columns,
    warn_of_extreme_irr,
    warn_of_small_discount,
)
from workings.core.calculator import Calculator
from workings.core.exact import as_json
from workings.core.fields import about
from workings.core.remarks import Fix
from workings.core.result import Brief, Chart, Table, figures_of, table_of
from workings.core.sheet import Sheet
from workings.core.wording import counted, listed, money


class ViewFigures(TypedDict):
    net_total: Annotated[float, about("Net total", "Over the horizon, not discounted.", "money")]
    npv: Annotated[float, about("Net present value", unit="money")]
    irr_percent: Annotated[float | None, about("Internal rate of return", "An effective annual rate.", "percent")]
    payback_months: Annotated[float | None, about("Payback", unit="months")]
    discounted_payback_months: Annotated[float | None, about("Discounted payback", unit="months")]
    worst_case_npv: Annotated[float, about("Worst-case NPV", "With every input at its worse end.", "money")]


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
    discount_factor: Annotated[float, about("Discount factor", "What 1 at the month's end is worth now.")]


class BusinessCase(TypedDict):
    economic: Annotated[ViewFigures, about("Economic view", "Counts staff time at the hourly rate.")]
    cash: Annotated[ViewFigures, about("Cash view", "Counts only money that is paid or no longer paid.")]
    break_even: Annotated[BreakEven, about("Break-evens", "Of the economic view.")]
    sensitivity: Annotated[list[Sensitivity], about("Sensitivity", "Of the economic view, widest swing first.")]
    cash_sensitivity: Annotated[list[Sensitivity], about("Sensitivity in cash", "The same, of the cash view.")]
    schedule: Annotated[list[ScheduleMonth], about("Schedule")]


def compute(inputs: Proposal, sheet: Sheet) -> BusinessCase:
    appraisal.work_out_months(sheet)
    ends = sensitivity.work_out_ranges(inputs.ranges, sheet)
    sheet.assumptions["ranges"] = {name: [as_json(end.value) for end in pair.values()] for name, pair in ends.items()}
    views = {view.name: appraisal.work_out_view(sheet, view) for view in (ECONOMIC, CASH)}
    for view in (ECONOMIC, CASH):
        sensitivity.work_out_worst_case(views[view.name], view, ends)
    break_even = appraisal.work_out_break_evens(sheet)
    swings = sensitivity.work_out_swings(sheet, ECONOMIC, ends)
    warn_of_small_discount(sheet, views["economic"])
    _warn_of_inputs(inputs, sheet)
    _warn_of_results(views, swings, sheet)
    figures: dict[str, object] = {name: view.shown_as(ViewFigures) for name, view in views.items()}
    if sheet.wants_lists:
        cash_swings = sensitivity.work_out_swings(sheet, CASH, ends)
        figures["sensitivity"] = _sensitivity("sensitivity", swings, ends, sheet)
        figures["cash_sensitivity"] = _sensitivity("cash_sensitivity", cash_swings, ends, sheet)
        figures["schedule"] = _schedule(views, sheet)
    return sheet.shown_as(BusinessCase, **figures, break_even=break_even.shown_as(BreakEven))


def _sensitivity(path: str, swings: list[tuple[str, Sheet]], ends: sensitivity.Ends, sheet: Sheet) -> list[Sensitivity]:
    rows, keys = [], list(Sensitivity.__annotations__)[1:]
    for index, (name, part) in enumerate(swings):
        row = {key: sheet.report(f"{path}.{index}.{key}", ends[name].get(key) or part.term(key)) for key in keys}
        for end, term in ends[name].items():
            row[end] = as_json(term.value)
            if row[key := f"payback_months_at_{end}"] is None:
                sheet.missing[f"{path}.{index}.{key}"] = str(part.term(key).reason)
        rows.append(cast(Sensitivity, {"input": name, **row}))
    return rows


def _schedule(views: dict[str, Sheet], sheet: Sheet) -> list[ScheduleMonth]:
    columns = {name: sheet.term(name) for name in ("month", "ramp_percent")}
    columns |= schedule_columns(views, discounted_total="discounted_total")
    return sheet.rows("schedule", **columns, discount_factor=sheet.term("discount_factor"))


def _warn_of_inputs(inputs: Proposal, sheet: Sheet) -> None:
    if inputs.cash_savings > (worth := sheet.values["monthly_time_value"]):
        sheet.warn(
            "cash_savings_exceed_time_value",
            f"The cash savings are more than the {money(as_json(worth))} a month that the freed time is worth, "
            "though they are meant as a part of it. For a saving that is not time, such as a licence, compare options.",
            [Fix(f"Count {money(as_json(worth))} of cash savings", {"cash_savings": as_json(worth)})],
            "open" if inputs.cash_savings > (1 + MATERIAL) * worth else "caveat",
            summary="The cash savings are more than the freed time is worth, so one of them may be wrong.",
        )
    if inputs.ramp_months > inputs.horizon_months:
        sheet.warn("ramp_exceeds_horizon", "The ramp is longer than the horizon, so no month has the full benefit.")
    if inputs.target_payback_months > inputs.horizon_months:
        sheet.warn("target_beyond_horizon", "The target payback is past the horizon; its break-even counts up to it.")
    for name, ends in vars(inputs.ranges).items():
        if ends and not ends[0] <= getattr(inputs, name) <= ends[1]:
            sheet.warn("range_excludes_input", f"The range of {TITLES[name].lower()} leaves out its value.")


def _warn_of_results(views: dict[str, Sheet], swings: list[tuple[str, Sheet]], sheet: Sheet) -> None:
    if views["cash"].values["npv"] < 0:
        loss = f"In cash alone the NPV is {money(views['cash'].shown['npv'])}, so any gain is in freed time."
        sheet.warn("cash_case_fails", f"{loss} If it also removes a cost that is not time, compare options instead.")
    if fragile := [
        f"the {name} NPV falls to {money(view.shown['worst_case_npv'])}"
        for name, view in views.items()
        if view.values["worst_case_npv"] < 0 <= view.values["npv"]
    ]:
        sheet.warn("worst_case_fails", f"With every input at the worse end of its range, {listed(fragile)}.")
    if decisive := [name for name, part in swings if part.shown["npv_at_low"] * part.shown["npv_at_high"] < 0]:
        inputs = listed([TITLES[name].lower() for name in decisive], "or")
        sheet.warn("npv_changes_sign", f"The economic NPV changes sign within the range of {inputs}.")
    for name, view in views.items():
        warn_of_extreme_irr(sheet, view, f"The {name} IRR is")
    if sheet.values["rate"] and not sheet.values["upfront_economic_cost"]:
        sheet.note("With no upfront cost, any more hours than those for the target pay back by it, perhaps at once.")


def conclude(inputs: Proposal, figures: BusinessCase) -> str:
    view, widest = figures["economic"], figures["sensitivity"][0]
    recovers = (inputs.hours - inputs.review) * inputs.rate > inputs.software + inputs.support
    driver = f"; the assumption that matters most is {TITLES[widest['input']].lower()}" if widest["npv_swing"] else ""
    npv = f"an NPV of {money(view['npv'])} over {counted(inputs.horizon_months, 'month')}{driver}"
    outlook = pays_back(view["payback_months"]) if recovers else "never pays back"
    return f"Counting the value of time, it {outlook}, with {npv}. {_cash_sentence(inputs, figures['cash'])}"


def _cash_sentence(inputs: Proposal, view: ViewFigures) -> str:
    if inputs.cash_savings > inputs.software + inputs.support:
        return f"In cash alone it {pays_back(view['payback_months'])}, with an NPV of {money(view['npv'])}."
    if not view["net_total"]:
        return "In cash it neither costs nor returns anything on balance."
    spent = f"{money(-view['net_total'])} over {counted(inputs.horizon_months, 'month')}"
    if "cash_savings" not in inputs.model_fields_set:
        return f"It costs {spent} in cash. No cash savings were given, so whether that comes back is not known."
    return f"It never returns its cash, and loses {spent}."


def tables(figures: BusinessCase) -> list[Table]:
    views = {"Economic view": figures["economic"], "Cash view": figures["cash"]}
    chart = Chart("Running totals, with the value of time and in cash", "line", [3, 6])
    return [
        table_of("Schedule", ScheduleMonth, figures["schedule"], chart=chart),
        figures_of("Views", ViewFigures, views),
        _swings_table("Sensitivity", "sensitivity", figures["sensitivity"]),
        _swings_table("Sensitivity in cash", "cash_sensitivity", figures["cash_sensitivity"]),
        figures_of("Break-evens", BreakEven, {"Value": figures["break_even"]}, key="break_even"),
    ]


def _swings_table(title: str, key: str, rows: list[Sensitivity]) -> Table:
    titled = [{**row, "input": TITLES[row["input"]]} for row in rows]
    return table_of(title, Sensitivity, titled, key=key, row_keys=[row["input"] for row in rows])


CALCULATOR = Calculator(
    name="business-case",
    family="budget",
    title="Business case",
    summary="An automation's NPV, IRR and payback in time value and in cash, with its break-evens and sensitivity.",
    formula="NPV = sum of (ramp × benefit − monthly cost) ÷ (1 + discount)^(month ÷ 12), less the upfront cost",
    use_when="Use it when a payback figure must stand up to a finance review.",
    not_when="For a first estimate use automation-budget; for dated costs or several quotes use compare-options.",
    inputs=Proposal,
    figures=BusinessCase,
    compute=compute,
    conclude=conclude,
    tables=tables,
    brief=Brief({"sensitivity": slice(3), "cash_sensitivity": slice(3)}),
    example={"setup": 5000, "rollout": 10, "software": 200, "support": 100, "review": 5, "rate": 40, "hours": 40}
    | {"ramp_months": 6, "cash_savings": 600},
    notes=[
        "The economic view values staff time at the hourly rate; the cash view counts only money. Cash savings are "
        "a part of the freed time's value, so the two views must not be added.",
        FORECAST_NOTE,
        "Flows fall at the end of each month, and a payback is interpolated inside its month. Nothing after the "
        "horizon is counted, and the model has no tax, inflation or exchange rate.",
        "The sensitivity moves one input at a time, and the worst case all of them together. Neither is a probability.",
    ],
)
