from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any

from typing_extensions import TypedDict

from workings.core import limits
from workings.core.brief import Brief
from workings.core.calculator import Calculator
from workings.core.errors import TooLarge
from workings.core.exact import Exact
from workings.core.fields import about
from workings.core.result import Cell, Chart, Table, table_of
from workings.core.sheet import Sheet
from workings.core.wording import fold, money, quoted
from workings.savings.calculators import _shared
from workings.savings.calculators._lines import UNCATEGORIZED, LineColumns, give_key, give_lines, terms_of
from workings.savings.calculators._payee_rows import OF_PAYEE, Payee, largest_payees
from workings.savings.inputs import Household
from workings.savings.pipeline import tally_household

_MOST_PAYEES, _MOST_CHARTED = 25, 10


class MonthTotal(TypedDict):
    month: Annotated[str, about("Month")]
    total: Annotated[float, about("Spending", unit="money")]


class Trend(TypedDict):
    category: Annotated[str, about("Category")]
    group: Annotated[str | None, about("Group")]
    total: Annotated[float, about("Total", "Negative, less refunds.", "money")]
    average: Annotated[float, about("Monthly average", unit="money/month")]
    last_month: Annotated[float, about("Last month", unit="money")]
    earlier_average: Annotated[float | None, about("Average before it", unit="money/month")]
    change: Annotated[float | None, about("Change", "Negative when more was spent.", "money")]
    growth_percent: Annotated[float | None, about("Growth in spending", "Positive when more was spent.", "percent")]
    months: Annotated[list[MonthTotal], about("Months")]


class PayeeTrend(Payee):
    average: Annotated[float, about("Monthly average", unit="money/month")]
    change: Annotated[float | None, about("Change", "Negative when more was spent.", "money")]
    growth_percent: Annotated[float | None, about("Growth in spending", "Positive when more was spent.", "percent")]
    months: Annotated[list[MonthTotal], about("Months")]


class Trends(TypedDict):
    spending: Annotated[float, about("Spending", "Negative; the same as savings-rate gives.", "money")]
    categories: Annotated[list[Trend], about("Categories", "Largest spending first.")]
    payees: Annotated[list[PayeeTrend], about("Payees", "The largest within Uncategorized.")]
    months: Annotated[list[MonthTotal], about("All categories by month")]
    accounts: Annotated[list[_shared.AccountUsed], about("Accounts")]


def compute(inputs: Household, sheet: Sheet) -> Trends:
    tally = tally_household(inputs, sheet)
    columns, places = give_lines(tally, sheet), tally.places
    months = columns.months
    for part in months:
        formula = "sum_where(amount, month_number, number, counts_as, 'spending')"
        part.step("total", formula, places, words="its lines that count as spending", listed=False)
    sheet.total("spending", "the sum of each month's spending", terms_of(months, "total"), places)
    sheet.step("months_measured", str(len(months)), 0, words="the number of months", listed=False)
    if not months:
        sheet.note(tally.why_no_months)
    categories, payees = [], []
    for index, number in enumerate(_ranked_categories(columns)):
        part, (name, group) = sheet.section(f"categories.{index}"), columns.headings[number]
        part.entitle(columns.headings[number].in_full)
        give_key(part, "key", number, "Category no.")
        by_month = _work_out_trend(part, "category, key, counts_as, 'spending'", months, places)
        categories.append(part.shown_as(Trend, category=name, group=group, months=by_month))
    for index, (part, others) in enumerate(largest_payees(tally, columns, sheet, _MOST_PAYEES, ["spending"])):
        by_month = _work_out_trend(part, OF_PAYEE, months, places)
        payees.append(part.shown_as(PayeeTrend, months=by_month, **others))
        reasons = {name: part.term(name).reason for name in ("change", "growth_percent")}
        sheet.missing |= {f"payees.{index}.{name}": reason for name, reason in reasons.items() if reason}
    return sheet.shown_as(
        Trends,
        categories=categories,
        payees=payees,
        months=[part.shown_as(MonthTotal) for part in months],
        accounts=_shared.accounts_used(tally),
    )


def _ranked_categories(columns: LineColumns) -> list[int]:
    totals: dict[int, Exact] = defaultdict(int)
    for row, counted, category in zip(*columns[:3], strict=True):
        if counted == "spending":
            totals[category] += row.amount
    if len(totals) > limits.CATEGORIES:
        raise TooLarge(f"The ledger spends in {len(totals):,} categories; the limit is {limits.CATEGORIES:,}.")
    return sorted(
        totals, key=lambda each: (totals[each], fold(columns.headings[each].name), columns.headings[each].in_full)
    )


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
    return [
        {"month": month.shown["month"], "total": sheet.shown[name]} for name, month in zip(names, months, strict=True)
    ]


def _named_trends(figures: Trends) -> list[tuple[str, Any]]:
    """Largest first, with the payees in place of Uncategorized."""
    payees = [(trend["payee"], trend) for trend in figures["payees"] if trend["contains"] not in (None, "n/a")]
    categories = [(each["category"], each) for each in figures["categories"]]
    named: list[tuple[str, Any]] = [*(each for each in categories if not payees or each[0] != UNCATEGORIZED), *payees]
    return sorted(named, key=lambda each: each[1]["total"])


def conclude(_inputs: Household, figures: Trends) -> str:
    months, categories = [month["month"] for month in figures["months"]], figures["categories"]
    if not months:
        return _shared.NO_MONTHS
    if not categories or figures["spending"] >= 0:
        return f"{_shared.period(months)}, nothing was spent beyond what was refunded."
    trends = _named_trends(figures)
    (name, largest), (riser_name, riser) = trends[0], min(trends, key=lambda each: each[1]["change"] or 0)
    message = (
        f"{_shared.period(months)}, spending was {money(-figures['spending'])}, and the largest "
        f"{'payee' if 'payee' in largest else 'category'} was {quoted(name)} at {money(-largest['total'])}."
    )
    if riser["change"] and riser["change"] < 0:
        message += (
            f" In {months[-1]}, {quoted(riser_name)} rose most: {money(-riser['change'])} over its earlier average."
        )
    return message


def tables(figures: Trends) -> list[Table]:
    def row(name: str, trend: Any) -> list[Cell]:
        return [
            name,
            *(each["total"] for each in trend["months"]),
            trend["total"],
            trend["average"],
            trend["growth_percent"],
        ]

    def in_full(trend: Trend) -> str:
        return trend["category"] if trend["group"] in (None, "n/a") else f"{trend['group']}: {trend['category']}"

    header = [*(month["month"] for month in figures["months"]), "Total", "Average", "Growth %"]
    payees = [[*row(each["payee"], each), each["change"], each["count"]] for each in figures["payees"]]
    largest: list[list[Cell]] = [[name, trend["total"]] for name, trend in _named_trends(figures)[:_MOST_CHARTED]]
    return [
        Table(
            "Spending by category", ["Category", *header], [row(in_full(each), each) for each in figures["categories"]]
        ),
        Table("Uncategorized, by payee", ["Payee", *header, "Change", "Lines"], payees, "payees"),
        Table(
            "Largest",
            ["Category or payee", "Total"],
            largest,
            is_headline=True,
            chart=Chart("Largest spending", "bar", [1]),
        ),
        table_of("Months", MonthTotal, figures["months"], chart=Chart("Spending by month", "column", [1])),
        table_of("Accounts", _shared.AccountUsed, figures["accounts"]),
    ]


CALCULATOR = Calculator(
    name="spending-trends",
    family="savings",
    tool_name="get_spending_trends",
    title="Spending trends",
    summary="Where a household's money went, by category and month, and what changed last month.",
    formula="change = last month − the average of the earlier months, where spending is negative",
    use_when=f"Use it to see which categories are largest or rising. {_shared.ONE_SOURCE}",
    not_when="For income and the share of it that was kept, use savings-rate.",
    inputs=Household,
    figures=Trends,
    compute=compute,
    conclude=conclude,
    tables=tables,
    brief=Brief({"categories": slice(10)}, without=("months",)),
    example=_shared.EXAMPLE,
    notes=_shared.NOTES,
)
