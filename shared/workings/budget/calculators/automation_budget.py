from typing import Annotated, cast

from typing_extensions import TypedDict

from workings.budget.automation import FORECAST_NOTE, Automation, work_out_steady_month
from workings.core.calculator import Calculator
from workings.core.fields import about
from workings.core.sheet import Sheet
from workings.core.wording import counted, money

INTERPRETATION = (
    "The net capacity value is the worth of freed time, not cash. "
    "It turns into cash only where a real expense, such as overtime or a contractor, goes away."
)
_NEVER_RECOVERED = "The freed time is worth no more than the monthly cost, so the upfront cost is never recovered."


class BudgetFigures(TypedDict):
    monthly_cash_cost: Annotated[float, about("Monthly cash cost", unit="money/month")]
    monthly_economic_cost: Annotated[float, about("Monthly cost, with review time", unit="money/month")]
    upfront_economic_cost: Annotated[float, about("Upfront cost, with rollout time", unit="money")]
    monthly_net_capacity_value: Annotated[float, about("Monthly net value of freed time", unit="money/month")]
    payback_months: Annotated[float | None, about("Payback in time value", unit="months")]
    first_year_cash_outlay: Annotated[float, about("First-year cash outlay", unit="money")]
    interpretation: Annotated[str, about("Interpretation")]


def compute(_inputs: Automation, sheet: Sheet) -> BudgetFigures:
    work_out_steady_month(sheet)
    never = {"monthly_net_capacity_value <= 0": _NEVER_RECOVERED}
    sheet.step("payback_months", "upfront_economic_cost / monthly_net_capacity_value", unless=never)
    sheet.step("first_year_cash_outlay", "setup + 12 * monthly_cash_cost")
    return cast(BudgetFigures, sheet.shown | {"interpretation": INTERPRETATION})


def conclude(_inputs: Automation, figures: BudgetFigures) -> str:
    net, payback = figures["monthly_net_capacity_value"], figures["payback_months"]
    cash = f"It takes {money(figures['first_year_cash_outlay'])} in cash in the first year"
    if payback is None:
        gap = f"is worth {money(-net)} a month less than" if net else "only matches"
        return f"It never pays back: the freed time {gap} the running costs. {cash}."
    return (
        f"The freed time is worth {money(net)} a month after running costs, which covers the upfront cost in "
        f"{counted(payback, 'month')}. {cash}, and freed time is not cash."
    )


CALCULATOR = Calculator(
    name="automation-budget",
    family="budget",
    title="Automation budget",
    summary="What an automation costs in cash, what the time it frees is worth, and when that pays back.",
    formula="payback = (setup + rollout × rate) ÷ (hours × rate − software − support − review × rate)",
    use_when="Use it for a first estimate of one automation, in one currency.",
    not_when="For ramp-up, discounting or cash payback use business-case; for the cost of errors use write-actions.",
    inputs=Automation,
    figures=BudgetFigures,
    compute=compute,
    conclude=conclude,
    example={"setup": 5000, "rollout": 10, "software": 200, "support": 100, "review": 5, "rate": 40, "hours": 40},
    notes=[FORECAST_NOTE, "The model has no tax, interest, time value of money or exchange rate."],
)
