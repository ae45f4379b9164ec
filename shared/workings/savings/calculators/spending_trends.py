from collections.abc import Sequence
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.errors import keep_within
from workings.core.fields import about
from workings.core.grouping import totals_by_key
from workings.core.result import Brief, Cell, Chart, Table, table_of
from workings.core.sheet import Sheet
from workings.core.wording import fold, money, quoted
from workings.savings.calculators import _shared
from workings.savings.calculators._currencies import HomeCurrency, RatesUsed, rates_table, rates_used
from workings.savings.calculators._lines import UNCATEGORIZED, CategoryHeading, give_key, give_lines, terms_of
from workings.savings.calculators._payee_rows import OF_PAYEE, Payee, largest_payees
from workings.savings.calculators._tally import Tally
from workings.savings.inputs import Household
from workings.savings.interpret.recurring import Every, find_recurring, usual_category
from workings.savings.pipeline import tally_household

CATEGORIES = [
    "Housing", "Utilities", "Groceries", "Eating out", "Transport", "Travel", "Health", "Insurance",
    "Childcare and education", "Shopping", "Entertainment", "Cash", "Fees", "Taxes", "Giving", "Debt payments",
]  # fmt: skip
_OF_CATEGORY = "category, key, counts_as, 'spending'"
_MOST_PAYEES, _MOST_RECURRING, _MOST_CHARTED = 100, 200, 10


class MonthTotal(TypedDict):
    month: Annotated[str, about("Month")]
    total: Annotated[float, about("Spending", unit="money")]


class Trend(TypedDict):
    category: Annotated[str, about("Category")]
    group: Annotated[str | None, about("Group")]
    total: Annotated[float, about("Total", "Negative, less refunds.", "money")]
    guessed: Annotated[float, about("Guessed", "The part of the total whose category we guessed.", "money")]
    average: Annotated[float, about("Monthly average", unit="money/month")]
    last_month: Annotated[float, about("Last month", unit="money")]
    earlier_average: Annotated[float | None, about("Average before it", unit="money/month")]
    change: Annotated[float | None, about("Change", "Negative when more was spent.", "money")]
    growth_percent: Annotated[float | None, about("Growth in spending", "Positive when more was spent.", "percent")]
    months: Annotated[list[MonthTotal], about("Months")]


class PayeeTrend(Payee):
    category: Annotated[str, Field(examples=CATEGORIES), about("Category", "That of most of its spending.")]
    is_guess: Annotated[bool, about("Guessed")]
    average: Annotated[float, about("Monthly average", unit="money/month")]
    change: Annotated[float | None, about("Change", "Negative when more was spent.", "money")]
    growth_percent: Annotated[float | None, about("Growth in spending", "Positive when more was spent.", "percent")]
    months: Annotated[list[MonthTotal], about("Months")]


class Charge(TypedDict):
    payee: Annotated[str, about("Payee")]
    category: Annotated[str, about("Category")]
    every: Annotated[Every, about("Every")]
    amount: Annotated[float, about("Amount", "The latest, or the mean of a bill that varies.", "money")]
    yearly_cost: Annotated[float, about("Yearly cost", unit="money")]
    last_date: Annotated[str, about("Last charged")]
    previous_amount: Annotated[float | None, about("Price before", unit="money")]
    stopped: Annotated[bool, about("Stopped")]


class Trends(TypedDict):
    spending: Annotated[float, about("Spending", "Negative; the same as savings-rate gives.", "money")]
    recurring_yearly_cost: Annotated[float, about("Recurring, a year", "Of what has not stopped.", "money")]
    categories: Annotated[list[Trend], about("Categories", "Largest spending first.")]
    recurring: Annotated[list[Charge], about("Recurring charges", "The 200 dearest, from all of the data.")]
    payees: Annotated[list[PayeeTrend], about("Payees", "The largest, and any that a rule or a judgement decided.")]
    months: Annotated[list[MonthTotal], about("All categories by month")]
    accounts: Annotated[list[_shared.AccountUsed], about("Accounts")]
    home_currency: NotRequired[HomeCurrency]
    exchange_rates: NotRequired[RatesUsed]


def compute(inputs: Household, sheet: Sheet) -> Trends:
    tally = tally_household(inputs, sheet, guesses_categories=True)
    legend, places = give_lines(tally, sheet), tally.places
    months, guesses = legend.months, [int(bool(row.lines[0].guess)) for row in tally.rows]
    sheet.give("is_guess", guesses, title="Category guessed")
    for part in months:
        formula = "sum_where(amount, month_number, number, counts_as, 'spending')"
        part.step("total", formula, places, words="its lines that count as spending", listed=False)
    sheet.total("spending", "the sum of each month's spending", terms_of(months, "total"), places)
    sheet.step("months_measured", str(len(months)), 0, words="the number of months", listed=False)
    if not months:
        sheet.note(tally.why_no_months)
    if any(guesses):
        sheet.note("Where a line had no category, one was guessed if its payee showed it. A rule corrects a guess.")
    categories, payees = [], []
    for index, heading in enumerate(_ranked_categories(tally, legend.headings)):
        name, group = legend.headings[heading]
        part = sheet.section(f"categories.{index}", legend.headings[heading].in_full)
        give_key(part, "key", heading, "Category no.")
        by_month = _work_out_trend(part, _OF_CATEGORY, months, places)
        formula = f"sum_where(amount, {_OF_CATEGORY}, is_guess, 1)"
        part.step("guessed", formula, places, words="its lines whose category was guessed", listed=False)
        categories.append(part.shown_as(Trend, category=name, group=group, months=by_month))
    for index, (part, others) in enumerate(largest_payees(tally, legend, sheet, _MOST_PAYEES, ["spending"])):
        by_month = _work_out_trend(part, OF_PAYEE, months, places)
        category, is_guess = usual_category([line for row in others["rows"] for line in row.lines])
        payees.append(part.shown_as(PayeeTrend, months=by_month, category=category, is_guess=is_guess, **others))
        reasons = {name: part.term(name).reason for name in ("change", "growth_percent")}
        sheet.missing |= {f"payees.{index}.{name}": reason for name, reason in reasons.items() if reason}
    lists = {"categories": categories, "payees": payees, "recurring": _work_out_recurring(tally, sheet)}
    lists |= {"months": [part.shown_as(MonthTotal) for part in months], "accounts": _shared.accounts_used(tally)}
    return sheet.shown_as(Trends, **lists, **rates_used(tally, sheet))


def _work_out_recurring(tally: Tally, sheet: Sheet) -> list[Charge]:
    found, charges, costs = find_recurring(tally.ledger.lines), [], []
    for index, (series, category, stopped) in enumerate(found[:_MOST_RECURRING]):
        payee = (last := series.lines[-1]).who.name or "No payee"
        part = sheet.unlisted(f"recurring.{index}", payee)
        part.state("amount", "the mean charge" if series.varies else "the latest charge", series.amount, tally.places)
        part.step("yearly_cost", f"{series.cadence.times_a_year} * amount", tally.places)
        costs += [] if stopped else [part.term("yearly_cost")]
        before = series.previous_amount and tally.shown(series.previous_amount)
        facts = {"every": series.cadence.every, "last_date": str(last.day), "previous_amount": before}
        charges.append(part.shown_as(Charge, payee=payee, category=category, stopped=stopped, **facts))
    rest = [series.yearly_cost for series, _, stopped in found[_MOST_RECURRING:] if not stopped]
    addends: list[Any] = [*costs, sum(rest)] if rest else costs
    sheet.total("recurring_yearly_cost", "the sum of the yearly costs that have not stopped", addends, tally.places)
    return charges


def _ranked_categories(tally: Tally, headings: list[CategoryHeading]) -> list[int]:
    totals = totals_by_key((row.category, row.amount) for row in tally.rows if row.counts_as == "spending")
    keep_within(limits.CATEGORIES, len(totals), "categories with spending", "")
    return sorted(totals, key=lambda each: (totals[each], fold(headings[each].name), headings[each].in_full))


def _work_out_trend(sheet: Sheet, which_lines: str, months: Sequence[Sheet], places: int) -> list[MonthTotal]:
    names = [f"months.{index}.total" for index in range(len(months))]
    formula = f"sum_where(amount, {which_lines}, month_number, number)"
    for name, month in zip(names, months, strict=True):
        sheet.use(number=month.term("number"))
        sheet.step(name, formula, places, words="its lines in that month", listed=False)
        sheet.term(name).title = month.shown["month"]
    if "total" not in sheet.shown:
        sheet.total("total", "the sum of its months", list(map(sheet.term, names)), places)
    sheet.use(months=sheet.term("months_measured"), latest=sheet.term(names[-1]))
    sheet.step("last_month", "latest", places, words="its last month", listed=False)
    sheet.step("average", "total / months", places)
    if len(months) == 1:
        for figure in ("earlier_average", "change", "growth_percent"):
            sheet.omit(figure, "needs an earlier month", "With one month there is nothing earlier to compare with.")
    else:
        sheet.step("earlier_average", "(total - last_month) / (months - 1)", places)
        sheet.step("change", "last_month - earlier_average", places)
        unspent = {"earlier_average >= 0": "Nothing was spent on it in the earlier months."}
        sheet.step("growth_percent", "100 * change / earlier_average", unless=unspent)
    totals = zip(terms_of(months, "month"), names, strict=True)
    return [{"month": month.value, "total": sheet.shown[name]} for month, name in totals]


def _named_trends(figures: Trends) -> list[tuple[str, Any]]:
    """Return the categories, largest first, with its payees in place of Uncategorized."""
    payees = [(x["payee"], x) for x in figures["payees"] if x["category"] == UNCATEGORIZED and x["contains"]]
    categories = [(x["category"], x) for x in figures["categories"] if not payees or x["category"] != UNCATEGORIZED]
    named: list[tuple[str, Any]] = [*categories, *payees]
    return sorted(named, key=lambda each: each[1]["total"])


def conclude(_inputs: Household, figures: Trends) -> str:
    if not (months := [month["month"] for month in figures["months"]]):
        return _shared.NO_MONTHS
    if figures["spending"] >= 0:
        return f"{_shared.period(months)}, nothing was spent beyond what was refunded."
    trends = _named_trends(figures)
    (name, largest), (riser_name, riser) = trends[0], min(trends, key=lambda each: each[1]["change"] or 0)
    message = (
        f"{_shared.period(months)}, spending was {money(-figures['spending'])}, and the largest "
        f"{'payee' if 'payee' in largest else 'category'} was {quoted(name)} at {money(-largest['total'])}."
    )
    if riser["change"] and riser["change"] < 0:
        when = _shared.period(months[-1:])
        message += f" {when}, {quoted(riser_name)} rose most: {money(-riser['change'])} over its earlier average."
    if going := [each for each in figures["recurring"] if not each["stopped"]]:
        message += f" Recurring charges cost {money(figures['recurring_yearly_cost'])} a year."
        if _yearly_rise(top := max(going, key=_yearly_rise)) > 0:
            prices = f"from {money(top['previous_amount'] or 0)} to {money(top['amount'])} a {top['every']}"
            message += f" The largest price rise is {quoted(top['payee'])}, {prices}."
    return message


def _yearly_rise(charge: Charge) -> float:
    before = charge["previous_amount"]
    return charge["yearly_cost"] * (1 - before / charge["amount"]) if before and charge["amount"] else 0


def tables(figures: Trends) -> list[Table]:
    def cells(trend: Any, *more: str) -> list[Cell]:
        totals = (trend[name] for name in ("total", "average", "growth_percent", *more))
        return [*(month["total"] for month in trend["months"]), *totals]

    def in_full(trend: Trend) -> str:
        return trend["category"] if trend["group"] in (None, "n/a") else f"{trend['group']}: {trend['category']}"

    header = [*(month["month"] for month in figures["months"]), "Total", "Average", "Growth %"]
    categories = [[in_full(each), *cells(each, "guessed")] for each in figures["categories"]]
    payees = [[each["payee"], *cells(each, "change", "count", "category")] for each in figures["payees"]]
    largest = [[name, trend["total"]] for name, trend in _named_trends(figures)[:_MOST_CHARTED]]
    bars = Chart("Largest spending", "bar", [1])
    return [
        Table("Spending by category", ["Category", *header, "Guessed"], categories),
        table_of("Recurring charges", Charge, figures["recurring"], key="recurring"),
        Table("Spending by payee", ["Payee", *header, "Change", "Lines", "Category"], payees, "payees"),
        Table("Largest", ["Category or payee", "Total"], largest, is_headline=True, chart=bars),
        table_of("Months", MonthTotal, figures["months"], chart=Chart("Spending by month", "column", [1])),
        table_of("Accounts", _shared.AccountUsed, figures["accounts"]),
        rates_table(figures),
    ]


CALCULATOR = Calculator(
    name="spending-trends",
    family="savings",
    tool_name="get_spending_trends",
    title="Spending trends",
    summary="Where a household's money went, by category and month, what changed, and what recurs.",
    formula="change = last month − the average of the earlier months, where spending is negative",
    use_when=f"Use it to see the largest or rising categories, and subscriptions. {_shared.ONE_SOURCE}",
    not_when="For income and the share of it that was kept, use savings-rate.",
    inputs=Household,
    figures=Trends,
    compute=compute,
    conclude=conclude,
    tables=tables,
    brief=Brief({"categories": slice(10), "recurring": slice(10)}, without=("months",)),
    example=_shared.EXAMPLE,
    notes=_shared.NOTES,
)
