"""Works out what an automation costs and frees each month, with cash kept apart from the value of time."""

from fractions import Fraction
from typing import Annotated

from workings.core.fields import Model, Number, about
from workings.core.sheet import Sheet

Amount = Annotated[Fraction, Number(ge=0, le=1_000_000)]
Discount = Annotated[Fraction, Number(ge=0, le=1000), about("Discount rate", "An effective annual rate.", "percent")]
Ramp = Annotated[Fraction, Number(ge=0, le=1200), about("Ramp-up", "Months until the full benefit.", "months")]

FORMULAS = {
    "monthly_cash_cost": "software + support",
    "monthly_economic_cost": "monthly_cash_cost + review * rate",
    "upfront_economic_cost": "setup + rollout * rate",
    "monthly_net_capacity_value": "hours * rate - monthly_economic_cost",
}
FORECAST_NOTE = "The freed hours are a forecast, not a measurement. Time the work again once the automation runs."


class Automation(Model):
    setup: Annotated[Amount, about("Setup", "One-time cash to build or buy it.", "money")]
    rollout: Annotated[Amount, about("Rollout", "Staff hours spent once, on training and switching over.", "hours")]
    software: Annotated[Amount, about("Software", "Cash a month for licences and usage.", "money/month")]
    support: Annotated[Amount, about("Support", "Cash a month for upkeep.", "money/month")]
    review: Annotated[Amount, about("Review", "Staff hours a month spent checking its work.", "hours/month")]
    rate: Annotated[Amount, about("Hourly rate", "The value of one staff hour.", "money/hour")]
    hours: Annotated[Amount, about("Hours freed", "Staff hours it frees a month, before review.", "hours/month")]


def work_out_steady_month(sheet: Sheet) -> None:
    for name, formula in FORMULAS.items():
        sheet.step(name, formula)
