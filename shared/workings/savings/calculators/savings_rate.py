from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, NotRequired, get_args

from pydantic import StringConstraints
from typing_extensions import TypedDict

from workings.core.calculator import Calculator
from workings.core.calendar import in_words, labelled
from workings.core.fields import Number, about
from workings.core.functions import function
from workings.core.result import Brief, Chart, Table, table_of
from workings.core.sheet import Sheet
from workings.core.wording import money
from workings.savings.calculators import _long_run, _shared
from workings.savings.calculators._currencies import HomeCurrency, RatesUsed, rates_table, rates_used
from workings.savings.calculators._explained import PlacedLine, placed_lines
from workings.savings.calculators._lines import give_lines, terms_of
from workings.savings.calculators._long_run import YEAR, YearChange
from workings.savings.calculators._payee_rows import Payee, largest_payees
from workings.savings.calculators._tally import COUNTS_AS, EXCHANGED, FROM_AN_ASSET, Tally
from workings.savings.inputs import Household
from workings.savings.interpret.placing import Placement
from workings.savings.pipeline import tally_household

PLACEMENTS: tuple[Placement, ...] = get_args(Placement)
_MOST_PAYEES = 100
_PAYEES_COUNTED = {*COUNTS_AS.values(), FROM_AN_ASSET, EXCHANGED} - {COUNTS_AS["starting_balance"]}


class SavingsInputs(Household):
    explain: Annotated[
        str | None,
        StringConstraints(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])$"),
        about("Explain a month", "YYYY-MM. Lists each of its lines with the rule that placed it."),
    ] = None
    payroll_savings: Annotated[
        Fraction | None,
        Number(ge=0, le=10**15),
        about("Saved from pay", "Pension and the like, before pay arrives.", "money/month"),
    ] = None


class SavingsMonth(TypedDict):
    month: Annotated[str, about("Month")]
    income: Annotated[float, about("Income", unit="money")]
    spending: Annotated[float, about("Spending", "Negative.", "money")]
    saved: Annotated[float, about("Saved", unit="money")]
    rate: Annotated[float | None, about("Rate %", unit="percent")]
    rolling_rate: Annotated[float | None, about("12-month rate %", unit="percent")]
    rate_year_before: Annotated[float | None, about("Rate a year before %", unit="percent")]


class Reconciliation(TypedDict):
    starting_balance: Annotated[float, about("Starting balances", unit="money")]
    transfer: Annotated[float, about("Transfers within or into the budget", unit="money")]
    exchange_cost: NotRequired[Annotated[float, about("Cost of exchanging currencies", unit="money")]]
    excluded_category: Annotated[float, about("Excluded categories", unit="money")]
    transfer_to_asset: Annotated[float, about("Transfers to assets", unit="money")]
    saving_category: Annotated[float, about("Saving categories", unit="money")]
    money_out: Annotated[float, about("Other money out", unit="money")]
    income: Annotated[float, about("Income", unit="money")]
    refund: Annotated[float, about("Refunds", unit="money")]
    uncategorized_in: Annotated[float, about("Money in with no category", unit="money")]


class SavingsRate(TypedDict):
    income: Annotated[float, about("Income", unit="money")]
    spending: Annotated[float, about("Spending", "Negative.", "money")]
    saved: Annotated[float, about("Saved", unit="money")]
    rate: Annotated[float | None, about("Savings rate", unit="percent")]
    rate_with_payroll: NotRequired[Annotated[float | None, about("With what is saved from pay", unit="percent")]]
    average_spending: Annotated[float | None, about("Spent in an average month", "Negative.", "money/month")]
    average_saved: Annotated[float | None, about("Saved in an average month", unit="money/month")]
    best_month: Annotated[str | None, about("Best month")]
    worst_month: Annotated[str | None, about("Worst month")]
    moved_to_tracking: Annotated[float, about("Moved to assets", "Part of saved.", "money")]
    moved_from_tracking: Annotated[float, about("Moved from assets", "Not income.", "money")]
    net_movement: Annotated[float, about("Net movement of budget accounts", unit="money")]
    months: Annotated[list[SavingsMonth], about("Months")]
    year_changes: NotRequired[Annotated[list[YearChange], about("Largest changes on the year before")]]
    payees: Annotated[list[Payee], about("Payees", "The largest, and any that a rule or a judgement decided.")]
    accounts: Annotated[list[_shared.AccountUsed], about("Accounts")]
    reconciliation: Annotated[Reconciliation, about("Reconciliation", "Totals that add up to the net movement.")]
    months_available: NotRequired[Annotated[int, about("Full months in the files", "If there are more.", "count")]]
    home_currency: NotRequired[HomeCurrency]
    exchange_rates: NotRequired[RatesUsed]
    lines: NotRequired[Annotated[list[PlacedLine], about("Lines of the explained month")]]


@function("INDEX({0},MATCH({2},{1},0))", over_rows=True)
def _name_where(names: Sequence[str], values: Sequence[Any], wanted: Any) -> str:
    return names[values.index(wanted)]


def compute(inputs: SavingsInputs, sheet: Sheet) -> SavingsRate:
    tally = tally_household(inputs, sheet)
    legend = give_lines(tally, sheet)
    months = legend.months
    for part in months:
        for name in ("income", "spending"):
            formula = f"sum_where(amount, month_number, number, counts_as, '{name}')"
            part.step(name, formula, tally.places, words=f"its lines that count as {name}", listed=False)
    _work_out_period(tally, months, sheet)
    if inputs.payroll_savings is not None:
        _long_run.work_out_payroll(sheet, tally.places)
    lists: dict[str, Any] = {"reconciliation": _reconcile(tally, sheet), **rates_used(tally, sheet)}
    for part in months:
        _work_out_rate(part, tally.places, f"There was no income in {in_words(labelled(part.shown['month']))}.")
    _long_run.work_out_long_run(months, sheet, tally.places)
    _rank(months[:-1] if tally.window.ends_early else months, sheet)
    if len(months) == 2 * YEAR:
        lists["year_changes"] = _long_run.year_changes(tally, legend, sheet)
    if tally.window.available > len(months):
        sheet.state("months_available", "the months that the files cover in full", tally.window.available, 0)
    if inputs.explain:
        lists["lines"] = placed_lines(tally, inputs.explain)
    payees = largest_payees(tally, legend, sheet, _MOST_PAYEES, _PAYEES_COUNTED)
    return sheet.shown_as(
        SavingsRate,
        months=[part.shown_as(SavingsMonth) for part in months],
        payees=[part.shown_as(Payee, **others) for part, others in payees],
        accounts=_shared.accounts_used(tally),
        **lists,
    )


def _work_out_period(tally: Tally, months: Sequence[Sheet], sheet: Sheet) -> None:
    for name in ("income", "spending"):
        sheet.total(name, f"the sum of each month's {name}", terms_of(months, name), tally.places)
    no_months = None if months else tally.why_no_months
    _work_out_rate(sheet, tally.places, no_months or "There was no income.")
    sheet.step("months_measured", str(len(months)), 0, words="the number of months", listed=False)
    unless = {"months_measured == 0": no_months} if no_months else {}
    sheet.step("average_saved", "saved / months_measured", tally.places, unless=unless)
    sheet.step("average_spending", "spending / months_measured", tally.places, unless=unless)


def _work_out_rate(sheet: Sheet, places: int, why_not: str) -> None:
    sheet.step("saved", "income + spending", places)
    sheet.step("rate", "100 * saved / income", 1, unless={"income <= 0": why_not})


def _reconcile(tally: Tally, sheet: Sheet) -> Reconciliation:
    def counted(*names: str) -> tuple[str, str]:
        sums = (f"sum_where(amount, counts_as, '{name}')" for name in names)
        return " + ".join(sums), f"the lines that count as {' or '.join(names)}"

    formulas = {
        "refund": ("money_in_where(amount, counts_as, 'spending')", "the money in that counts as spending"),
        "money_out": ("spending - refund", None),
        "income": ("all_income", None),
        "transfer": counted("transfer", FROM_AN_ASSET),
    }
    formulas |= {name: counted(COUNTS_AS[name]) for name in PLACEMENTS if name not in formulas}
    formulas |= {"exchange_cost": counted(EXCHANGED)} if tally.converted else {}
    part, places = sheet.unlisted("reconciliation", all_income=sheet.term("income")), tally.places
    for name, (formula, words) in formulas.items():
        part.step(name, formula, places, words=words)
    sheet.use(to_assets=part.term("transfer_to_asset"))
    sheet.step("moved_to_tracking", "-to_assets", places, listed=False)
    formula, words = counted(FROM_AN_ASSET)
    sheet.step("moved_from_tracking", formula, places, words=words, listed=False)
    sheet.total(
        "net_movement",
        "the sum of the reconciliation",
        [part.term(name) for name in Reconciliation.__annotations__ if name in formulas],
        places,
    )
    return part.shown_as(Reconciliation)


def _rank(months: Sequence[Sheet], sheet: Sheet) -> None:
    """Name the best and the worst month, by the unrounded rate."""
    sheet.use(month_names=terms_of(months, "month"), rates=terms_of(months, "rate"))
    unless = {
        "count(rates) == 0": "No month had income.",
        "count(rates) > 1 and highest(rates) == lowest(rates)": "Every month had the same rate.",
    }
    for name, extreme in (("best_month", "highest"), ("worst_month", "lowest")):
        formula, words = f"name_where(month_names, rates, {extreme}(rates))", f"the month with the {extreme} rate"
        if sheet.step(name, formula, unless=unless, words=words, listed=False) is None:
            sheet.missing[name] = sheet.term(name).reason or ""


def conclude(_inputs: SavingsInputs, figures: SavingsRate) -> str:
    if not figures["months"]:
        return _shared.NO_MONTHS
    when, saved, rate = _shared.period([x["month"] for x in figures["months"]]), figures["saved"], figures["rate"]
    if rate is None:
        spent = figures["spending"]
        outcome = f"Refunds passed spending by {money(spent)}" if spent > 0 else f"Spending was {money(abs(spent))}"
        return f"{when} there was no income, so there is no savings rate. {outcome}."
    outcome = f"{money(saved)} was saved" if saved >= 0 else f"{money(-saved)} more was spent than came in"
    message = f"{when}, income was {money(figures['income'])} and {outcome}: a savings rate of {rate}%."
    if (with_payroll := figures.get("rate_with_payroll")) is not None:
        message += f" With what is saved from pay, it is {with_payroll}%."
    if "year_changes" in figures:
        message += _long_run.compare_years(figures["months"], figures["year_changes"])
    if (best := figures["best_month"]) and (worst := figures["worst_month"]) and best != worst:
        message += f" The best month was {in_words(labelled(best))} and the worst {in_words(labelled(worst))}."
    return message + (f" The files cover {more:.0f} full months." if (more := figures.get("months_available")) else "")


def _with_words(row: Mapping[str, Any]) -> dict[str, Any]:
    return {**row, "rule": row["rule"].replace("_", " ")}


def tables(figures: SavingsRate) -> list[Table]:
    totals = table_of("", Reconciliation, [figures["reconciliation"]], keys := list(figures["reconciliation"]))
    long_run = ("month", "rate", "rolling_rate", "rate_year_before")
    changes, explained = figures.get("year_changes", ()), list(PlacedLine.__annotations__)[:-3]
    trend = Chart("The rate against its trend and a year before, %", "line", [1, 2, 3])
    return [
        table_of("Months", SavingsMonth, figures["months"], chart=Chart("Savings rate by month, %", "column", [4])),
        table_of("The last year", SavingsMonth, figures["months"][YEAR:], long_run, chart=trend),
        table_of("Changes on the year", YearChange, changes, key="year_changes", is_headline=True),
        table_of("Payees", Payee, map(_with_words, figures["payees"])),
        table_of("Accounts", _shared.AccountUsed, figures["accounts"]),
        rates_table(figures),
        Table("Reconciliation", ["Rule", "Total"], list(zip(totals.header, *totals.rows, strict=True)), row_keys=keys),
        table_of("The month explained", PlacedLine, map(_with_words, figures.get("lines", ())), explained, key="lines"),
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
    brief=Brief({"months": slice(None), "accounts": slice(20), "payees": slice(5)}),
    example=_shared.EXAMPLE,
    notes=_shared.NOTES,
)
