from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from workings.budget.cash_flows import pays_back, schedule_columns
from workings.budget.options.inputs import VIEWS, OptionLine, ViewName, Views
from workings.budget.options.result import OptionMonth
from workings.budget.review import forecast
from workings.budget.review.inputs import Review
from workings.budget.review.warnings import add_warnings
from workings.core.calculator import Calculator
from workings.core.exact import as_json
from workings.core.fields import about
from workings.core.result import Brief, Chart, Table, figures_of, table_of
from workings.core.sheet import Sheet
from workings.core.wording import counted, listed, money

_SAMPLE = "Month,Hours,Software\n2026-01,6,210\n2026-02,15,240\n2026-03,24,260\n2026-04,33,280\n"


class ReviewedView(TypedDict):
    planned_to_date: Annotated[float, about("Planned to date", unit="money")]
    actual_to_date: Annotated[float, about("Actual to date", unit="money")]
    variance: Annotated[float, about("Difference", "Actual less planned.", "money")]
    planned_payback_months: Annotated[float | None, about("Payback planned", unit="months")]
    payback_months: Annotated[float | None, about("Payback now expected", unit="months")]
    planned_npv: Annotated[float, about("NPV planned", unit="money")]
    npv: Annotated[float, about("NPV now expected", unit="money")]
    forward_npv: Annotated[float, about("NPV still to come", "What is spent plays no part.", "money")]


class ReviewedLine(TypedDict):
    name: Annotated[str, about("Name")]
    title: Annotated[str, about("Line")]
    planned: Annotated[float, about("Planned", "To date. Costs are negative.", "money")]
    actual: Annotated[float, about("Actual", unit="money")]
    variance: Annotated[float, about("Difference", unit="money")]
    pace_percent: Annotated[float | None, about("Goes on at", "Of its plan.", "percent")]
    is_measured: Annotated[bool, about("Has actuals", "If not, it counts as planned.")]
    counts_in: Annotated[Views, about("Counts in")]


class ReviewedMonth(OptionMonth):
    economic_planned_total: Annotated[float, about("Economic plan", "A running total.", "money")]
    cash_planned_total: Annotated[float, about("Cash plan", "A running total.", "money")]
    calendar_month: Annotated[str, about("Calendar month")]
    status: Annotated[Literal["actual", "forecast"], about("Status")]


class Reviewed(TypedDict):
    verdict: Annotated[Literal["continue", "stop"], about("Verdict", "On what is still to come.")]
    months_to_date: Annotated[int, about("Months to date", unit="months")]
    economic: Annotated[ReviewedView, about("Economic view", "Counts staff time at the hourly rate.")]
    cash: Annotated[ReviewedView, about("Cash view", "Counts only money.")]
    lines: Annotated[list[ReviewedLine], about("Lines", "To date, with the largest difference first.")]
    schedule: Annotated[list[ReviewedMonth], about("Schedule")]


def conclude(_inputs: Review, figures: Reviewed) -> str:
    economic, cash, lines, months = figures["economic"], figures["cash"], figures["lines"], figures["months_to_date"]
    to_come = counted(len(figures["schedule"]) - 1 - months, "month")
    verdict, outcome = ("Stop", "would lose") if figures["verdict"] == "stop" else ("Go on", "should bring")
    advice = f"the {to_come} to come {outcome} {money(abs(economic['forward_npv']))}."
    causes = [x["title"] for x in lines if x["counts_in"] != "cash" and x["variance"] * economic["variance"] > 0]
    message = f"{advice} After {counted(months, 'month')} {_standing(economic, causes[:2])}"
    if any(line["counts_in"] != "both" for line in lines):
        message = f"counting the value of time, {message} In cash {_standing(cash, [])}"
    hoped = listed([line["title"] for line in lines if line["planned"] > 0 and not line["is_measured"]])
    assumption = f" With no actuals for {hoped}, that assumes the planned amounts." if hoped else ""
    return f"{verdict}: {message}{assumption}"


def _standing(view: ReviewedView, causes: list[str]) -> str:
    gap, now, planned = view["variance"], view["payback_months"], view["planned_payback_months"]
    place = f"{money(abs(gap))} {'ahead of' if gap > 0 else 'behind'} plan" if gap else "on plan"
    promise = f" (the plan said {counted(planned, 'month')})" if planned and planned != now else ""
    return f"it is {place}{f', chiefly from {listed(causes)}' if causes else ''}, and {pays_back(now)}{promise}."


def tables(figures: Reviewed) -> list[Table]:
    views = {f"{view.capitalize()} view": figures[view] for view in VIEWS}
    return [
        table_of("Schedule", ReviewedMonth, figures["schedule"]),
        figures_of("Views", ReviewedView, views),
        table_of("Lines", ReviewedLine, figures["lines"], list(ReviewedLine.__annotations__)[1:-2], is_headline=True),
        *(_running_totals(view, figures) for view in VIEWS),
    ]


def _running_totals(view: ViewName, figures: Reviewed) -> Table:
    months: list[Any] = figures["schedule"]
    rows, last = [], figures["months_to_date"]
    for month, row in enumerate(months):
        actual, forecast = (row[f"{view}_total"] if is_due else None for is_due in (month <= last, month >= last))
        rows.append([row["month"], row[f"{view}_planned_total"], actual, forecast])
    chart = Chart(f"Running totals {'in cash' if view == 'cash' else 'with the value of time'}", "line", [1, 2, 3])
    return Table(f"{view.capitalize()} totals", ["Month", "Planned", "Actual", "Forecast"], rows, chart=chart)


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
