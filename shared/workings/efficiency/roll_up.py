"""A result is about the statements' own periods, or about these added up into longer or trailing ones."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from workings.core.errors import InvalidInput
from workings.core.remarks import Remarks
from workings.core.wording import counted, listed
from workings.efficiency.inputs import StatementInputs
from workings.efficiency.items import BALANCES, FLOWS
from workings.efficiency.periods import MONTHS_IN, Figure, Period, Statements
from workings.efficiency.timeline import (
    before,
    frequency_fixes,
    has_balances,
    has_flows,
    length_name,
    linked,
    month_count,
)

PERIOD_NOUNS = {1: "month", 3: "quarter", 6: "half year", 12: "year"}


class Timeline(NamedTuple):
    periods: list[Period]
    months: int  # in each
    step: int  # months from one to the next, which is fewer for trailing years
    frequency: str
    own: list[Period]  # the statements', before any were added up
    own_months: int


def arranged(statements: Statements, inputs: StatementInputs, remarks: Remarks) -> Timeline:
    own, own_months = linked(statements), statements.months
    if inputs.frequency == "ttm":
        return Timeline(_trailing_years(own, own_months), 12, own_months, "ttm", own, own_months)
    months = MONTHS_IN.get(inputs.frequency or "") or _length_with_balances(own, own_months, inputs)
    periods = own if months == own_months else _rolled_up(own, own_months, months, inputs, remarks)
    return Timeline(periods, months, months, length_name(months), own, own_months)


def _length_with_balances(own: list[Period], own_months: int, inputs: StatementInputs) -> int:
    """Return the shortest length that gives ratios. Monthly sales beside year-end balance sheets give years."""
    if inputs.basis == "ending" or any(map(_is_averaged, own)):
        return own_months
    for months in (3, 6, 12):
        if months > own_months and months % own_months == 0:
            year_end = _year_end(own, months, inputs)
            if any(map(_is_averaged, _whole_periods(own, own_months, months, year_end))):
                return months
    return own_months


def _is_averaged(period: Period) -> bool:
    return has_flows(period) and has_balances(period.figures) and has_balances(period.opening)


def _year_end(own: list[Period], months: int, inputs: StatementInputs) -> int:
    """Return the month in which the fiscal year ends: December, unless every balance sheet shows another."""
    dated = [month_count(period.anchor) for period in own if has_balances(period.figures)]
    is_shown = len(dated) < len(own) and len({month % months for month in dated}) == 1
    return inputs.fiscal_year_end_month or (dated[-1] % 12 or 12 if is_shown else 12)


def _whole_periods(own: list[Period], own_months: int, months: int, year_end: int) -> list[Period]:
    count = months // own_months
    closing = [index for index, period in enumerate(own) if (month_count(period.anchor) - year_end) % months == 0]
    windows = [window for index in closing if len(window := _window(own, index, own_months, count)) == count]
    return [_summed(window)._replace(label=_label(window[-1], months, year_end)) for window in windows]


def _rolled_up(
    own: list[Period], own_months: int, months: int, inputs: StatementInputs, remarks: Remarks
) -> list[Period]:
    noun, own_noun = PERIOD_NOUNS[months], PERIOD_NOUNS[own_months]
    year_end = _year_end(own, months, inputs)
    periods = _whole_periods(own, own_months, months, year_end)
    year = f"a fiscal year that ends in {date(2000, year_end, 1):%B}"
    if not periods:
        raise InvalidInput.at(
            "frequency",
            f"A {noun} needs {months // own_months} {own_noun}s in a row, and the "
            f"{counted(sum(map(has_flows, own)), own_noun)} given make no whole one in {year}. "
            "Change frequency or fiscal_year_end_month.",
            fixes=frequency_fixes([own_months], suggested=own_months),
        )
    remarks.note(f"The {own_noun}s were added up into {noun}s, of {year}.")
    covered = {part.anchor for period in periods for part in (*period.within, period)}
    if rest := [period.label for period in own if has_flows(period) and period.anchor not in covered]:
        remarks.note(f"The flows of {listed(rest, at_most=4)} make no whole {noun}, and were left out.")
    return periods


def _label(last: Period, months: int, year_end: int) -> str:
    if last.end:
        return str(last.end)
    if months == 12:
        return str(last.anchor.year) if year_end == 12 else f"Year to {last.label}"
    letter = "Q" if months == 3 else "H"
    return f"{letter}{last.anchor.month // months} {last.anchor.year}" if year_end == 12 else last.label


def _trailing_years(own: list[Period], own_months: int) -> list[Period]:
    if 12 % own_months:
        reason = f"Periods of {own_months} months do not add up to a year. Leave frequency out."
        raise InvalidInput.at("frequency", reason)
    if own_months == 12:
        return own
    return [period.year or _trailing_year(own, index, own_months) for index, period in enumerate(own)]


def _trailing_year(own: list[Period], index: int, own_months: int) -> Period:
    count = 12 // own_months
    window = _window(own, index, own_months, count)
    if len(window) == count:
        return _summed(window)
    reason = f"A trailing year needs {count} periods in a row, and only {len(window)} end here."
    last = own[index]
    return Period(last.label, last.end, last.anchor, _balances(last), no_flows=reason)


def _window(own: list[Period], index: int, own_months: int, count: int) -> list[Period]:
    """Return up to `count` periods in a row that end with this one."""
    window = [own[index]]
    while len(window) < count and (earlier := before(own, index, own_months)) is not None:
        window.insert(0, own[index := earlier])
    return window


def _balances(period: Period) -> dict[str, Figure]:
    return {item: figure for item, figure in period.figures.items() if item in BALANCES}


def _summed(window: Sequence[Period]) -> Period:
    """Return one period with the window's flows added up, and the balances at its two ends."""
    first, last = window[0], window[-1]
    figures = _balances(last)
    for item in FLOWS:
        if all(item in period.figures for period in window):
            parts = tuple(period.figures[item].value for period in window)
            source = f"sum of {len(window)} periods from {first.label}; the last from {last.figures[item].source}"
            figures[item] = Figure(sum(parts), source, parts)
    within = [date for period in window for date in (*period.within, period)][:-1]
    return Period(last.label, last.end, last.anchor, figures, first.start, first.opening, within)
