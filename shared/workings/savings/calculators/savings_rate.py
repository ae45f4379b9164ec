from fractions import Fraction
from typing import Annotated, NotRequired, cast, get_args

from pydantic import StringConstraints
from typing_extensions import TypedDict

from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.fields import about
from workings.core.result import Cell, Table, table_of
from workings.core.sheet import Sheet
from workings.core.wording import listed, money
from workings.savings.calculators import _shared
from workings.savings.inputs import Household
from workings.savings.months import label
from workings.savings.pipeline import tally_household
from workings.savings.placing import Rule, rule_for
from workings.savings.tally import SPENDING, Tally, total_of
from workings.savings.warnings import why_no_months

RULES: tuple[Rule, ...] = get_args(Rule)


class SavingsInputs(Household):
    explain: Annotated[
        str | None,
        StringConstraints(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])$"),
        about("Explain a month", "YYYY-MM. Lists each of its lines with the rule that placed it."),
    ] = None


class SavingsMonth(TypedDict):
    month: Annotated[str, about("Month")]
    income: Annotated[float, about("Income", unit="money")]
    spending: Annotated[float, about("Spending", "Negative.", "money")]
    saved: Annotated[float, about("Saved", unit="money")]
    rate: Annotated[float | None, about("Rate %", unit="percent")]


class Reconciliation(TypedDict):
    starting_balance: Annotated[float, about("Starting balances", unit="money")]
    transfer: Annotated[float, about("Transfers within or into the budget", unit="money")]
    excluded_category: Annotated[float, about("Excluded categories", unit="money")]
    transfer_to_asset: Annotated[float, about("Transfers to assets", unit="money")]
    saving_category: Annotated[float, about("Saving categories", unit="money")]
    money_out: Annotated[float, about("Other money out", unit="money")]
    income: Annotated[float, about("Income", unit="money")]
    refund: Annotated[float, about("Refunds", unit="money")]
    uncategorized_in: Annotated[float, about("Money in with no category", unit="money")]


class PlacedLine(TypedDict):
    date: Annotated[str, about("Date")]
    account: Annotated[str, about("Account")]
    payee: Annotated[str | None, about("Payee")]
    category: Annotated[str | None, about("Category")]
    transfer_account: Annotated[str | None, about("Transfer account")]
    amount: Annotated[float, about("Amount", unit="money")]
    rule: Annotated[Rule, about("Rule")]


class SavingsRate(TypedDict):
    income: Annotated[float, about("Income", unit="money")]
    spending: Annotated[float, about("Spending", "Negative.", "money")]
    saved: Annotated[float, about("Saved", unit="money")]
    rate: Annotated[float | None, about("Savings rate", unit="percent")]
    average_saved: Annotated[float | None, about("Saved in an average month", unit="money/month")]
    best_month: Annotated[str | None, about("Best month")]
    worst_month: Annotated[str | None, about("Worst month")]
    moved_to_tracking: Annotated[float, about("Moved to assets", "Part of saved.", "money")]
    moved_from_tracking: Annotated[float, about("Moved from assets", "Not income.", "money")]
    net_movement: Annotated[float, about("Net movement of budget accounts", unit="money")]
    months: Annotated[list[SavingsMonth], about("Months")]
    accounts: Annotated[list[_shared.AccountUsed], about("Accounts")]
    reconciliation: Annotated[
        Reconciliation, about("Reconciliation", "A total for each rule; they add up to the net movement.")
    ]
    lines: NotRequired[Annotated[list[PlacedLine], about("Lines of the explained month")]]


def compute(inputs: SavingsInputs, sheet: Sheet) -> SavingsRate:
    tally = tally_household(inputs, sheet)
    _work_out_period(tally, sheet)
    months, rates = _work_out_months(tally, sheet)
    if not rates:
        sheet.missing |= dict.fromkeys(("best_month", "worst_month"), "No month had income.")
    from_assets = (line for line in tally.lines("transfer") if line.transfer and line.transfer.role == "asset")
    figures: SavingsRate = {
        "income": sheet.shown["income"],
        "spending": sheet.shown["spending"],
        "saved": sheet.shown["saved"],
        "rate": sheet.shown["rate"],
        "average_saved": sheet.shown["average_saved"],
        "best_month": max(rates, key=rates.__getitem__, default=None),
        "worst_month": min(rates, key=rates.__getitem__, default=None),
        "moved_to_tracking": tally.shown(-tally.total("transfer_to_asset")),
        "moved_from_tracking": tally.shown(total_of(from_assets)),
        "net_movement": sheet.shown["net_movement"],
        "months": months,
        "accounts": _shared.accounts_used(tally),
        "reconciliation": cast(Reconciliation, {rule: tally.shown(tally.total(rule)) for rule in RULES}),
    }
    if inputs.explain:
        figures["lines"] = _placed_lines(tally, inputs.explain)
    return figures


def _work_out_period(tally: Tally, sheet: Sheet) -> None:
    for name, rules in (("income", ("income",)), ("spending", SPENDING)):
        by_month = [tally.total(*rules, month=month) for month in tally.months]
        sheet.total(name, f"the sum of each month's {name}", by_month, tally.places)
    no_months = None if tally.months else why_no_months(tally)
    _work_out_rate(sheet, tally.places, no_months or "There was no income.")
    sheet.values["months_measured"] = len(tally.months)
    sheet.step_unless(no_months, "average_saved", "saved / months_measured", tally.places)
    sheet.total("net_movement", "the sum of the reconciliation", [tally.total(rule) for rule in RULES], tally.places)


def _work_out_months(tally: Tally, sheet: Sheet) -> tuple[list[SavingsMonth], dict[str, Fraction]]:
    """Each month's row, and the unrounded rates of those that had income."""
    rows: list[SavingsMonth] = []
    rates = {}
    for index, month in enumerate(tally.months):
        income, spending = tally.total("income", month=month), tally.total(*SPENDING, month=month)
        part = sheet.section(f"months.{index}", income=income, spending=spending)
        part.shown |= {"income": tally.shown(income), "spending": tally.shown(spending)}
        if (rate := _work_out_rate(part, tally.places, f"There was no income in {label(month)}.")) is not None:
            rates[label(month)] = rate
        rows.append(cast(SavingsMonth, {"month": label(month), **part.shown}))
    return rows, rates


def _work_out_rate(sheet: Sheet, places: int, why_not: str) -> Fraction | None:
    sheet.step("saved", "income + spending", places)
    return sheet.step_unless(None if sheet.values["income"] else why_not, "rate", "100 * saved / income", 1)


def _placed_lines(tally: Tally, explain: str) -> list[PlacedLine]:
    measured = {label(month): month for month in tally.months}
    if explain not in measured:
        months = f"They are {listed(list(measured), at_most=24)}." if measured else why_no_months(tally)
        raise InvalidInput.at("explain", f"{explain} is not among the months measured. {months}")
    return [
        {
            "date": line.day.isoformat(),
            "account": line.account.name,
            "payee": line.payee or None,
            "category": line.category.name if line.category and line.category.kind != "absent" else None,
            "transfer_account": line.transfer.name if line.transfer else None,
            "amount": tally.shown(total_of([line])),
            "rule": rule_for(line),
        }
        for line in sorted(tally.lines(month=measured[explain]), key=lambda line: line.day)
    ]


def conclude(_inputs: SavingsInputs, figures: SavingsRate) -> str:
    if not figures["months"]:
        return _shared.NO_MONTHS
    when, saved, rate = (
        _shared.period([month["month"] for month in figures["months"]]),
        figures["saved"],
        figures["rate"],
    )
    if rate is None:
        spent = figures["spending"]
        outcome = f"Refunds passed spending by {money(spent)}" if spent > 0 else f"Spending was {money(abs(spent))}"
        return f"{when} there was no income, so there is no savings rate. {outcome}."
    outcome = f"{money(saved)} was saved" if saved >= 0 else f"{money(-saved)} more was spent than came in"
    message = f"{when}, income was {money(figures['income'])} and {outcome}: a savings rate of {rate}%."
    if figures["best_month"] != figures["worst_month"]:
        message += f" The best month was {figures['best_month']} and the worst {figures['worst_month']}."
    return message


def tables(figures: SavingsRate) -> list[Table]:
    totals: list[list[Cell]] = [[rule, figures["reconciliation"][rule]] for rule in RULES]
    return [
        table_of("Months", SavingsMonth, figures["months"]),
        table_of("Accounts", _shared.AccountUsed, figures["accounts"]),
        Table("Reconciliation", ["Rule", "Total"], totals),
        table_of("Lines", PlacedLine, figures.get("lines", ())),
    ]


CALCULATOR = Calculator(
    name="savings-rate",
    family="savings",
    tool_name="get_savings_rate",
    title="Savings rate",
    summary="How much of its income a household kept, month by month.",
    formula="rate = 100 × (income + spending) ÷ income, where spending is negative",
    use_when=f"Use it for income, spending and saving over complete months. {_shared.ONE_SOURCE}",
    not_when="For where the money went, by category, use spending-trends.",
    inputs=SavingsInputs,
    figures=SavingsRate,
    compute=compute,
    conclude=conclude,
    tables=tables,
    example=_shared.EXAMPLE,
    notes=_shared.NOTES,
)
