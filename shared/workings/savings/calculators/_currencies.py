"""Shows the exchange rates that were used: in the result, in its warnings, and as a workbook's inputs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import Annotated, Any

from typing_extensions import TypedDict

from workings.core.exact import MILLI, rounded
from workings.core.fields import about
from workings.core.functions import function
from workings.core.remarks import Fix
from workings.core.result import Table, table_of
from workings.core.series import Series
from workings.core.sheet import Sheet
from workings.savings.calculators._tally import Tally
from workings.savings.ledger import Rate

_PLACES = 8
_LONGEST_HOLIDAY, _THREE_MONTHS = 5, 92  # days since the bank's last rate


class RateUsed(TypedDict):
    currency: Annotated[str, about("Currency")]
    source: Annotated[str, about("Source")]
    first_date: Annotated[str, about("First line")]
    last_date: Annotated[str, about("Last line")]
    lowest: Annotated[float, about("Lowest rate", "Home units for one unit.")]
    highest: Annotated[float, about("Highest rate")]


HomeCurrency = Annotated[str | None, about("Currency", "Of the figures, if any line was converted.")]
RatesUsed = Annotated[list[RateUsed], about("Exchange rates", "If any line was converted.")]


@function("IF({1}>0,INDEX({0},{1}),1)")
def _rate_numbered(rates: Sequence[Fraction], numbers: Sequence[int]) -> Series:
    return Series.of([rates[number - 1] if number else 1 for number in numbers])


def give_amounts(tally: Tally, sheet: Sheet) -> None:
    """Give formulas the column `amount`. In a workbook, a converted amount follows its rate."""
    if not (sheet.wants_workbook and tally.converted):
        sheet.give("amount", tally.amounts, title="Amount", places=tally.places)
        return
    numbers = {rate: number for number, rate in enumerate(sorted({x.rate for x in tally.lines if x.rate}), 1)}
    terms = [sheet.give(f"rate_{at}", x.value, title=_title(at, x), places=_PLACES) for x, at in numbers.items()]
    sheet.use(exchange_rates=terms)
    sheet.give("own_currency", [line.currency.upper() for line in tally.lines], title="Currency").kind = "fixed"
    own = Series.of([line.own_amount or line.amount for line in tally.lines], MILLI)
    sheet.give("own_amount", own, title="Amount in that currency")
    sheet.give("rate_number", [numbers[x.rate] if x.rate else 0 for x in tally.lines], title="Rate no.")
    sheet.step("amount", "own_amount * rate_numbered(exchange_rates, rate_number)", listed=False)


def _title(number: int, rate: Rate) -> str:
    when = "" if rate.day == date.min else f" {'since' if rate.is_given else 'on'} {rate.day}"
    return f"Rate no. {number}: {rate.currency.upper()}{when}"


def rates_used(tally: Tally, sheet: Sheet) -> dict[str, Any]:
    """Return the figures `home_currency` and `exchange_rates` if anything was converted. Warn of an old rate."""
    groups: dict[tuple[str, bool], dict[date, Rate]] = defaultdict(dict)
    for day, rate in ((line.day, line.rate) for line in tally.converted if line.rate):
        groups[rate.currency.upper(), rate.is_given][day] = rate
    rows = list[RateUsed]()
    for (code, is_given), by_day in sorted(groups.items()):
        values, last = [rounded(rate.value, _PLACES) for rate in by_day.values()], by_day[max(by_day)]
        source = "As given" if is_given else "European Central Bank"
        row = RateUsed(
            currency=code,
            source=source,
            first_date=str(min(by_day)),
            last_date=str(max(by_day)),
            lowest=min(values),
            highest=max(values),
        )
        rows.append(row)
        if not is_given and (age := (max(by_day) - last.day).days) > _LONGEST_HOLIDAY:
            message = f"The reference rates for {code} end on {last.day}, so later lines use that day's."
            typed = {"exchange_rates": [{"currency": code, "rate": values[-1], "since": str(last.day)}]}
            fixes = [Fix("Keep that rate, or change it", add=typed)]
            sheet.warn("exchange_rate_old", message, fixes, "open" if age > _THREE_MONTHS else "caveat")
    return {"home_currency": sheet.assumptions["home_currency"], "exchange_rates": rows} if rows else {}


def rates_table(figures: Mapping[str, Any]) -> Table:
    return table_of("Exchange rates", RateUsed, figures.get("exchange_rates", ()))
