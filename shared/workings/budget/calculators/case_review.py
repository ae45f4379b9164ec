from workings.budget.cash_flows import schedule_columns
from workings.budget.options.inputs import VIEWS, OptionLine, ViewName
from workings.budget.review import forecast
from workings.budget.review.inputs import Review
from workings.budget.review.result import Reviewed, ReviewedLine, ReviewedMonth, ReviewedView, conclude, tables
from workings.budget.review.warnings import add_warnings
from workings.core.calculator import Calculator
from workings.core.exact import as_json
from workings.core.result import Brief
from workings.core.sheet import Sheet

_SAMPLE = "Month,Hours,Software\n2026-01,6,210\n2026-02,15,240\n2026-03,24,260\n2026-04,33,280\n"


def compute(inputs: Review, sheet: Sheet) -> Reviewed:
    actuals = inputs.typed_actuals()
    if inputs.files:
        from workings.budget.readers.actuals import read_actuals

        read_actuals(inputs, actuals, sheet)
    sheet.assumptions |= inputs.model_dump(mode="json", exclude_none=True, include={"lines", "actuals"})
    parts = forecast.work_out_lines(inputs, actuals, sheet)
    ranked = sorted(parts, key=lambda name: -parts[name].values["distance_from_plan"])
    lines = [_line(rank, name, inputs.plan[name], parts[name], sheet) for rank, name in enumerate(ranked)]
    counted = {view: [part for name, part in parts.items() if inputs.plan[name].counts_in(view)] for view in VIEWS}
    views = {view: forecast.work_out_view(view, counted[view], sheet) for view in VIEWS}
    sheet.use(forward_npv=views["economic"].term("forward_npv"))
    sheet.step("verdict", "'stop' if forward_npv < 0 else 'continue'")
    add_warnings(inputs, actuals, parts, views["economic"], sheet)
    sheet.assumptions |= {name: as_json(sheet.values[name]) for name in ("horizon_months", "annual_discount_percent")}
    shown = {view: part.shown_as(ReviewedView) for view, part in views.items()}
    months, schedule = sheet.values["months_to_date"], _schedule(inputs, views, sheet)
    return sheet.shown_as(Reviewed, **shown, months_to_date=months, lines=lines, schedule=schedule)


def _line(rank: int, name: str, line: OptionLine, part: Sheet, sheet: Sheet) -> ReviewedLine:
    part.listed_as = f"lines.{rank}."
    forecast.work_out_variance(part)
    for step in ("planned", "actual", "variance", "pace_percent"):
        sheet.report(f"lines.{rank}.{step}", part.term(step))
    is_measured = any(part.values["has_actual"])
    return part.shown_as(ReviewedLine, name=name, title=line.name, is_measured=is_measured, counts_in=line.views)


def _schedule(inputs: Review, views: dict[ViewName, Sheet], sheet: Sheet) -> list[ReviewedMonth]:
    columns = schedule_columns(views, planned_total="planned_running_total")
    rows = sheet.rows("schedule", month=sheet.term("month"), **columns)
    for month, row in enumerate(rows):
        status = "actual" if month <= sheet.values["months_to_date"] else "forecast"
        row |= {"calendar_month": inputs.month_named(month), "status": status}
    return rows


CALCULATOR = Calculator(
    name="case-review",
    family="budget",
    tool_name="review_case",
    title="Case review",
    summary="What an automation has cost and saved against its plan, when it will pay back, and whether to go on.",
    formula="forecast = plan × (actuals ÷ plan, over the last three months); stop if the NPV still to come is below 0",
    use_when="Use it once a plan has run for a month or more, with its actuals, its usage bill or its tickets.",
    not_when="To make the plan use business-case or compare-options; for an agent's log use write-actions.",
    inputs=Review,
    figures=Reviewed,
    compute=compute,
    conclude=conclude,
    tables=tables,
    brief=Brief({"lines": slice(10)}),
    example={
        "start": "2026-01",
        "case": {"setup": 5000, "rollout": 10, "software": 200, "support": 100, "review": 5, "rate": 40, "hours": 40}
        | {"ramp_months": 4, "cash_savings": 600},
        "files": [{"name": "Sample actuals.csv", "text": _SAMPLE}],
    },
    notes=[
        "The economic view values staff time at the hourly rate; the cash view counts only money. Do not add them.",
        "A monthly line goes on at its plan times its actuals over its plan in its last three months, and any other "
        "line as planned. One that is still climbing may do better.",
        "The verdict rests on the months to come, and leaves out any cost of stopping and anything after the horizon.",
    ],
)
