"""Works out the rate over twelve months, against the year before, and with what is saved from pay."""

from collections.abc import Sequence
from typing import Annotated, Any

from typing_extensions import TypedDict

from workings.core.fields import about
from workings.core.grouping import totals_by_key
from workings.core.sheet import Sheet
from workings.core.wording import listed, money, quoted
from workings.savings.calculators._lines import Legend, give_key, terms_of
from workings.savings.calculators._tally import Tally

YEAR = 12
_MOST_CHANGES = 5


class YearChange(TypedDict):
    name: Annotated[str, about("Category or payee")]
    year_before: Annotated[float, about("The year before", unit="money")]
    last_year: Annotated[float, about("The last 12 months", unit="money")]
    change: Annotated[float, about("Change in saved", unit="money")]


def work_out_long_run(months: Sequence[Sheet], sheet: Sheet, places: int) -> None:
    """Give each month its `rolling_rate` and `rate_year_before`. The last month that lacks one has the reason."""
    for index, part in enumerate(months):
        if index >= YEAR - 1:
            year = months[index + 1 - YEAR : index + 1]
            for name in ("income", "saved"):
                part.use(twelve_months=terms_of(year, name))
                part.step(f"year_{name}", "sum(twelve_months)", places, words=f"12 months' {name}", listed=False)
            no_income = {"year_income <= 0": "There was no income in those 12 months."}
            part.step("rolling_rate", "100 * year_saved / year_income", 1, unless=no_income)
        if index >= YEAR:
            part.use(rate_twelve_months_earlier=months[index - YEAR].term("rate"))
            part.step("rate_year_before", "rate_twelve_months_earlier", 1)
        part.shown = {"rolling_rate": None, "rate_year_before": None} | part.shown
    for name, needed in (("rolling_rate", YEAR), ("rate_year_before", YEAR + 1)):
        if months:
            reason = f"It needs {needed} months measured, so no earlier month has one either."
            sheet.missing[f"months.{min(len(months), needed - 1) - 1}.{name}"] = reason


def work_out_payroll(sheet: Sheet, places: int) -> None:
    sheet.step("payroll_total", "payroll_savings * months_measured", places)
    formula = "100 * (saved + payroll_total) / (income + payroll_total)"
    sheet.step("rate_with_payroll", formula, 1, unless={"income + payroll_total <= 0": "There was no income."})
    sheet.note("The second rate adds what is saved from pay to income and to saving. The first is of take-home pay.")


def year_changes(tally: Tally, legend: Legend, sheet: Sheet) -> list[YearChange]:
    """Return the categories that most changed the amount saved between two years. Lines with none go by payee."""
    years = [1 + (number > YEAR) for number in sheet.values["month_number"]]
    sheet.give("year", years, title="Year no.")
    changes = totals_by_key(
        ((row.category, 0 if row.category else row.payee), row.amount if year > 1 else -row.amount)
        for row, year in zip(tally.rows, years, strict=True)
        if row.counts_as in ("income", "spending")
    )
    names = {key: legend.headings[key[0]].in_full if key[0] else legend.payee_names[key[1]] for key in changes}
    ranked = sorted(filter(changes.get, changes), key=lambda key: (min(changes[key], -changes[key]), names[key]))
    rows = []
    for index, (category, payee) in enumerate(ranked[:_MOST_CHANGES]):
        part = sheet.section(f"year_changes.{index}", names[category, payee])
        give_key(part, "key", category or payee, "Category or payee no.")
        which = "category, key" if category else "category, 0, payee, key"
        for year, name in enumerate(("year_before", "last_year"), 1):
            sums = (f"sum_where(amount, {which}, year, {year}, counts_as, '{kind}')" for kind in ("income", "spending"))
            part.step(name, " + ".join(sums), tally.places, words="its income and spending", listed=False)
        part.step("change", "last_year - year_before", tally.places)
        rows.append(part.shown_as(YearChange, name=names[category, payee]))
    return rows


def compare_years(months: Sequence[Any], changes: Sequence[YearChange]) -> str:
    before, last = months[YEAR - 1]["rolling_rate"], months[-1]["rolling_rate"]
    if before is None or last is None:
        return ""
    message = f" The last 12 months' rate was {last}%, against {before}% the year before."
    difference = sum(month["saved"] for month in months[YEAR:]) - sum(month["saved"] for month in months[:YEAR])
    if (difference := round(difference, 3)) == 0:
        return message
    main, explained = list[str](), 0.0
    for each in (each for each in changes if (each["change"] > 0) == (difference > 0)):
        if len(main) < 3 and abs(explained) < abs(difference) * 0.8:
            main.append(f"{quoted(each['name'])} ({'+' if difference > 0 else '−'}{money(abs(each['change']))})")
            explained += each["change"]
    share = "Most of that" if 2 * abs(explained) > abs(difference) else "The largest part of that"
    why = f" {share} came from {listed(main)}." if main else ""
    return f"{message} {money(abs(difference))} {'more' if difference > 0 else 'less'} was saved.{why}"
