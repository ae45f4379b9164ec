from fractions import Fraction
from typing import Annotated, cast

from typing_extensions import TypedDict

from workings.core.calculator import Calculator
from workings.core.exact import as_json
from workings.core.fields import Model, Number, about
from workings.core.fixes import percent_fix
from workings.core.sheet import Sheet
from workings.core.wording import listed, money
from workings.efficiency.ratios import INDUSTRY_NOTE, LARGEST_FIGURE, MOST_DAYS, DaysInPeriod

Money = Annotated[Fraction, Number(ge=0, le=LARGEST_FIGURE)]
Days = Annotated[Fraction, Number(ge=0, le=MOST_DAYS)]
Target = Annotated[Fraction | None, Number(ge=0, le=MOST_DAYS)]

_RELEASES = {
    "dso": ("from_receivables", "(dso - target_dso) * revenue / days_in_period"),
    "dio": ("from_inventory", "(dio - target_dio) * cogs / days_in_period"),
    "dpo": ("from_payables", "(target_dpo - dpo) * cogs / days_in_period"),
}


class Targets(Model):
    revenue: Annotated[Money, about("Revenue", "Sales in the period.", "money")]
    cogs: Annotated[Money, about("Cost of goods sold", "In the same period.", "money")]
    dso: Annotated[Days, about("Days sales outstanding", "Days that customers take to pay now.", "days")]
    dio: Annotated[Days, about("Days inventory outstanding", "Days that stock is held now.", "days")]
    dpo: Annotated[Days, about("Days payables outstanding", "Days taken to pay suppliers now.", "days")]
    target_dso: Annotated[Target, about("Target DSO", "Lower frees cash. Unchanged if left out.", "days")] = None
    target_dio: Annotated[Target, about("Target DIO", "Lower frees cash. Unchanged if left out.", "days")] = None
    target_dpo: Annotated[Target, about("Target DPO", "Higher frees cash. Unchanged if left out.", "days")] = None
    days_in_period: DaysInPeriod = Fraction(365)
    cost_of_capital_percent: Annotated[
        Fraction, Number(ge=0, le=100), about("Cost of capital", "What money costs a year.", "percent")
    ] = Fraction(0)


class Release(TypedDict):
    from_receivables: Annotated[float, about("From receivables, once", unit="money")]
    from_inventory: Annotated[float, about("From inventory, once", unit="money")]
    from_payables: Annotated[float, about("From payables, once", unit="money")]
    cash_released: Annotated[float, about("Cash released, once", unit="money")]
    annual_financing_saving: Annotated[float, about("Financing saved each year", unit="money")]


def compute(inputs: Targets, sheet: Sheet) -> Release:
    untargeted = [days for days in _RELEASES if sheet.values[f"target_{days}"] is None]
    for days in untargeted:
        sheet.values[f"target_{days}"] = sheet.values[days]
        sheet.assumptions[f"target_{days}"] = as_json(sheet.values[days])
    worse = [f"target_{days}" for days, (name, formula) in _RELEASES.items() if sheet.step(name, formula) < 0]
    sheet.step("cash_released", "from_receivables + from_inventory + from_payables")
    sheet.step("annual_financing_saving", "cash_released * cost_of_capital_percent / 100")
    if len(untargeted) == len(_RELEASES):
        sheet.warn("no_target", "No target was given, so nothing changes. Set target_dso, target_dio or target_dpo.")
    if worse:
        sheet.warn("target_ties_up_cash", f"Reaching {listed(worse)} would lengthen the cycle and tie up more cash.")
    if 0 < inputs.cost_of_capital_percent < 1:
        sheet.warn(
            "percent_looks_like_fraction",
            "The cost of capital is below 1%. For eight percent give 8, not 0.08.",
            percent_fix(inputs, "cost_of_capital_percent"),
        )
    return cast(Release, sheet.shown)


def conclude(inputs: Targets, figures: Release) -> str:
    cash, saving = figures["cash_released"], figures["annual_financing_saving"]
    if cash == 0:
        return "The targets free no cash overall."
    once = f"Reaching the targets {'frees' if cash > 0 else 'ties up'} {money(abs(cash))} in cash, once."
    if not inputs.cost_of_capital_percent:
        return f"{once} Give cost_of_capital_percent to see what that is worth each year."
    return f"{once} Apart from that, it {'saves' if cash > 0 else 'costs'} {money(abs(saving))} a year in financing."


CALCULATOR = Calculator(
    name="cash-release",
    family="efficiency",
    title="Cash release",
    summary="The cash that reaching a DSO, DIO or DPO target frees once, and the financing that saves each year.",
    formula="cash released = (DSO days gained × revenue + DIO and DPO days gained × cogs) ÷ days in period",
    use_when="Use it to price collecting sooner, holding less stock or paying later.",
    not_when="To find today's DSO, DIO and DPO from statements use efficiency-report.",
    inputs=Targets,
    figures=Release,
    compute=compute,
    conclude=conclude,
    example={"revenue": 3650000, "cogs": 1825000, "dso": 45, "dio": 60, "dpo": 30}
    | {"target_dso": 40, "target_dpo": 36, "cost_of_capital_percent": 8},
    notes=[
        "The cash is released once and is not profit. Only the financing saving recurs, so never add the two.",
        "Revenue and costs are taken as steady. Lost sales, stock-outs and forgone supplier discounts are not priced.",
        INDUSTRY_NOTE,
    ],
)
