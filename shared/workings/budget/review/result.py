"""Defines the figures, the conclusion and the tables of `case-review`."""

from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from workings.budget.cash_flows import pays_back
from workings.budget.options.inputs import VIEWS, ViewName, Views
from workings.budget.options.result import OptionMonth
from workings.budget.review.inputs import Review
from workings.core.fields import about
from workings.core.result import Chart, Table, figures_of, table_of
from workings.core.wording import counted, listed, money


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
