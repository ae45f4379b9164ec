from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any

from typing_extensions import TypedDict

from workings.core.calculator import Calculator
from workings.core.cross_checks import Blame, CrossChecked
from workings.core.exact import as_json
from workings.core.fields import Name, Number, about
from workings.core.formula import parse
from workings.core.remarks import Fix, percent_fix
from workings.core.result import Chart, Table, figures_of
from workings.core.sheet import Sheet
from workings.core.wording import listed, money
from workings.efficiency.advice.typed_period import period_in_words, warn_if_longer_than_assumed
from workings.efficiency.ratios import INDUSTRY_NOTE, LARGEST_FIGURE, MOST_DAYS, DaysInPeriod

_MONEY = Number(ge=0, le=LARGEST_FIGURE)
Days = Annotated[Fraction | None, Number(ge=0, le=MOST_DAYS)]

_RELEASES = {
    "dso": ("from_receivables", "(dso - target_dso) * revenue / days_in_period"),
    "dio": ("from_inventory", "(dio - target_dio) * cogs / days_in_period"),
    "dpo": ("from_payables", "(target_dpo - dpo) * costs / days_in_period"),
}


class Targets(CrossChecked):
    revenue: Annotated[Fraction, _MONEY, about("Revenue", "Sales in the period.", "money")]
    cogs: Annotated[Fraction | None, _MONEY, about("Cost of goods sold", "Needed for DIO or DPO.", "money")] = None
    purchases: Annotated[Fraction | None, _MONEY, about("Purchases", "If DPO is not against cogs.", "money")] = None
    dso: Annotated[Days, about("Days sales outstanding", "Days that customers take to pay now.", "days")] = None
    dio: Annotated[Days, about("Days inventory outstanding", "Days that stock is held now.", "days")] = None
    dpo: Annotated[Days, about("Days payables outstanding", "Days taken to pay suppliers now.", "days")] = None
    target_dso: Annotated[Days, about("Target DSO", "Lower frees cash.", "days")] = None
    target_dio: Annotated[Days, about("Target DIO", "Lower frees cash.", "days")] = None
    target_dpo: Annotated[Days, about("Target DPO", "Higher frees cash.", "days")] = None
    days_in_period: DaysInPeriod = Fraction(365)
    cost_of_capital_percent: Annotated[
        Fraction, Number(ge=0, le=100), about("Cost of capital", "What money costs a year.", "percent")
    ] = Fraction(0)
    company: Annotated[Name | None, about("Company", "For the message.")] = None
    period: Annotated[Name | None, about("Period", "For the message.")] = None

    def faults(self) -> Iterable[Blame]:
        given, costs = vars(self), "cogs" if self.purchases is None else "purchases"
        needs = [("dso", "dso"), ("dio", "dio"), ("dio", "cogs"), ("dpo", "dpo"), ("dpo", costs)]
        lacking = {name: days for days, name in needs if given[f"target_{days}"] is not None and given[name] is None}
        return [(name, f"Is required with target_{days}.") for name, days in lacking.items()]


class Release(TypedDict):
    from_receivables: Annotated[float, about("From receivables, once", unit="money")]
    from_inventory: Annotated[float, about("From inventory, once", unit="money")]
    from_payables: Annotated[float, about("From payables, once", unit="money")]
    cash_released: Annotated[float, about("Cash released, once", unit="money")]
    annual_financing_saving: Annotated[float, about("Financing saved each year", unit="money")]


def compute(inputs: Targets, sheet: Sheet) -> Release:
    given, worse = vars(inputs), []
    sheet.use(costs=sheet.term("cogs" if inputs.purchases is None else "purchases"))
    for days, (name, formula) in _RELEASES.items():
        words = parse(formula).words
        if given[f"target_{days}"] is None:
            words = f"0 without a target {days}; else {words}"
            if given[days] is not None:
                sheet.assumptions[f"target_{days}"] = as_json(given[days])
        if sheet.step(name, f"{formula} if known(target_{days}) else 0", words=words) < 0:
            worse.append(days.upper())
    sheet.step("cash_released", "from_receivables + from_inventory + from_payables")
    unless = {"cost_of_capital_percent == 0": "No cost of capital was given."}
    sheet.step("annual_financing_saving", "cash_released * cost_of_capital_percent / 100", unless=unless)
    if all(given[f"target_{days}"] is None for days in _RELEASES):
        sheet.warn("no_target", "No target was given for DSO, DIO or DPO, so nothing changes.", _trial_targets(inputs))
    if worse:
        sheet.warn("target_ties_up_cash", f"The target for {listed(worse)} would tie up more cash.")
    if 0 < inputs.cost_of_capital_percent < 1:
        message = "The cost of capital is below 1%. For eight percent give 8, not 0.08."
        sheet.warn("percent_looks_like_fraction", message, percent_fix(inputs, "cost_of_capital_percent"), "open")
    warn_if_longer_than_assumed({"DSO": inputs.dso, "DPO": inputs.dpo}, inputs, sheet)
    # JSON has 0 for a saving that is missing, since programs may add it up.
    return sheet.shown_as(Release, annual_financing_saving=sheet.shown["annual_financing_saving"] or 0.0)


def _trial_targets(inputs: Targets) -> list[Fix]:
    """Return a whole target five days better than each figure that was given."""
    steps = {"dso": -5} | ({"dio": -5} if inputs.cogs else {}) | ({"dpo": 5} if inputs.cogs or inputs.purchases else {})
    today = {days: now for days in steps if (now := vars(inputs)[days]) is not None}
    targets = {days: min(MOST_DAYS, max(0, round(now) + steps[days])) for days, now in today.items()}
    return [Fix(f"Try a {days.upper()} of {aim} days", {f"target_{days}": aim}) for days, aim in targets.items()]


def tables(figures: Mapping[str, Any]) -> list[Table]:
    rows = [[name.removeprefix("from_").capitalize(), figures[name]] for name, _ in _RELEASES.values()]
    chart = Chart("Cash released, once", "column", [1])
    every = figures_of("Figures", Release, {"Value": figures})._replace(is_headline=False)  # a summary has them anyway
    return [every, Table("By source", ["Source", "Cash released"], rows, is_headline=True, chart=chart)]


def conclude(inputs: Targets, figures: Release) -> str:
    cash, saving = figures["cash_released"], figures["annual_financing_saving"]
    whose, period = f"{inputs.company}: " if inputs.company else "", period_in_words(inputs.days_in_period)
    taken = f"taking sales and costs to be for {period}{f' ({inputs.period})' if inputs.period else ''}"
    if cash == 0:
        day = money(inputs.revenue / inputs.days_in_period)
        return f"{whose}No cash is freed so far. Each day off DSO would free {day}, {taken}."
    effect = "frees" if cash > 0 else "ties up"
    once = f"{whose}Reaching the targets {effect} {money(abs(cash))} in cash, once, {taken}."
    if not inputs.cost_of_capital_percent:
        return f"{once} Give the cost of capital to see what that is worth each year."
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
    tables=tables,
    example={"revenue": 3650000, "cogs": 1825000, "dso": 45, "dio": 60, "dpo": 30}
    | {"target_dso": 40, "target_dpo": 36, "cost_of_capital_percent": 8},
    notes=[
        "The cash is released once and is not profit. Only the financing saving recurs, so never add the two.",
        "Revenue and costs are taken as steady. Lost sales, stock-outs and forgone supplier discounts are not priced.",
        INDUSTRY_NOTE,
    ],
)
