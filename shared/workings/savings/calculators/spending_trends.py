from collections import defaultdict
from fractions import Fraction
from typing import Annotated, cast

from typing_extensions import TypedDict

from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.errors import TooLarge
from workings.core.fields import about
from workings.core.result import Cell, Table, table_of
from workings.core.sheet import Sheet
from workings.core.wording import money, quoted
from workings.savings.calculators import _shared
from workings.savings.inputs import Household
from workings.savings.ledger import Line, fold
from workings.savings.months import label
from workings.savings.pipeline import tally_household
from workings.savings.tally import SPENDING, Tally, total_of
from workings.savings.warnings import why_no_months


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


class Trends(TypedDict):
    spending: Annotated[float, about("Spending", "Negative; the same as savings-rate gives.", "money")]
    categories: Annotated[list[Trend], about("Categories", "Largest spending first.")]
    months: Annotated[list[MonthTotal], about("All categories by month")]
    accounts: Annotated[list[_shared.AccountUsed], about("Accounts")]


def compute(inputs: Household, sheet: Sheet) -> Trends:
    tally = tally_household(inputs, sheet)
    overall = [tally.total(*SPENDING, month=month) for month in tally.months]
    sheet.total("spending", "the sum of each month's spending", overall, tally.places)
    if not tally.months:
        sheet.note(why_no_months(tally))
    ranked = sorted(_by_category(tally).items(), key=lambda item: (sum(item[1]), fold(item[0][0]), item[0][1] or ""))
    return {
        "spending": sheet.shown["spending"],
        "categories": [
            _trend(*heading, amounts, tally, sheet.section(f"categories.{index}"))
            for index, (heading, amounts) in enumerate(ranked)
        ],
        "months": _months(overall, tally),
        "accounts": _shared.accounts_used(tally),
    }


def _by_category(tally: Tally) -> dict[tuple[str, str | None], list[Fraction]]:
    """Each category's spending in each month."""
    lines: dict[tuple[str, str | None], dict[int, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for month in tally.months:
        for line in tally.lines(*SPENDING, month=month):
            lines[_heading(line)][month].append(line)
    if len(lines) > limits.CATEGORIES:
        raise TooLarge(f"The ledger spends in {len(lines):,} categories; the limit is {limits.CATEGORIES:,}.")
    return {heading: [total_of(by_month[month]) for month in tally.months] for heading, by_month in lines.items()}


def _heading(line: Line) -> tuple[str, str | None]:
    if line.category and line.category.kind not in ("absent", "transfer"):
        return line.category.name, line.category.group
    return f"Transfer to {line.transfer.name}" if line.transfer else "Uncategorized", None


def _trend(name: str, group: str | None, amounts: list[Fraction], tally: Tally, sheet: Sheet) -> Trend:
    sheet.total("total", "the sum of its months", amounts, tally.places)
    sheet.values |= {"months": len(amounts), "last_month": amounts[-1]}
    sheet.step("average", "total / months", tally.places)
    if len(amounts) == 1:
        for figure in ("earlier_average", "change", "growth_percent"):
            sheet.omit(figure, "needs an earlier month", "With one month there is nothing earlier to compare with.")
    else:
        earlier = sheet.step("earlier_average", "(total - last_month) / (months - 1)", tally.places)
        sheet.step("change", "last_month - earlier_average", tally.places)
        unspent = None if earlier < 0 else "Nothing was spent on it in the earlier months."
        sheet.step_unless(unspent, "growth_percent", "100 * change / earlier_average")
    found = {
        "category": name,
        "group": group,
        "last_month": tally.shown(amounts[-1]),
        "months": _months(amounts, tally),
    }
    return cast(Trend, {key: (found | sheet.shown)[key] for key in Trend.__annotations__})


def _months(amounts: list[Fraction], tally: Tally) -> list[MonthTotal]:
    return [
        {"month": label(month), "total": tally.shown(amount)}
        for month, amount in zip(tally.months, amounts, strict=True)
    ]


def conclude(_inputs: Household, figures: Trends) -> str:
    months, categories = [month["month"] for month in figures["months"]], figures["categories"]
    if not months:
        return _shared.NO_MONTHS
    if not categories or figures["spending"] >= 0:
        return f"{_shared.period(months)}, nothing was spent beyond what was refunded."
    largest, riser = categories[0], min(categories, key=lambda trend: trend["change"] or 0)
    message = (
        f"{_shared.period(months)}, spending was {money(-figures['spending'])}, and the largest category was "
        f"{quoted(largest['category'])} at {money(-largest['total'])}."
    )
    if riser["change"] and riser["change"] < 0:
        rise = f"{money(-riser['change'])} over its earlier average"
        message += f" In {months[-1]}, {quoted(riser['category'])} rose most: {rise}."
    return message


def tables(figures: Trends) -> list[Table]:
    header = ["Category", *(month["month"] for month in figures["months"]), "Total", "Average", "Growth %"]
    rows: list[list[Cell]] = [
        [
            ": ".join(filter(None, (trend["group"], trend["category"]))),
            *(month["total"] for month in trend["months"]),
            trend["total"],
            trend["average"],
            trend["growth_percent"],
        ]
        for trend in figures["categories"]
    ]
    return [Table("Spending by category", header, rows), table_of("Accounts", _shared.AccountUsed, figures["accounts"])]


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
    example=_shared.EXAMPLE,
    notes=_shared.NOTES,
)
