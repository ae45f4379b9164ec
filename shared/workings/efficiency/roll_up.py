"""A result is about the statements' own periods, or about these added up into longer or trailing ones."""

from datetime import date
from typing import NamedTuple

from workings.core.remarks import Remarks
from workings.core.wording import listed
from workings.efficiency.inputs import FileInputs, basis_of
from workings.efficiency.items import BALANCES, FLOWS
from workings.efficiency.periods import MONTHS_IN, Figure, Period, Statements, has_balances, has_flows
from workings.efficiency.sentences import note, refusal
from workings.efficiency.timeline import before, frequency_fixes, length_name, month_count

PERIOD_NOUNS = {1: "month", 3: "quarter", 6: "half year", 12: "year"}


class Timeline(NamedTuple):
    periods: list[Period]
    months: int  # in each
    step: int  # months from one to the next, which is fewer for trailing years
    frequency: str
    own: list[Period]  # the statements', before any were added up
    own_months: int


def arranged(statements: Statements, inputs: FileInputs, remarks: Remarks) -> Timeline:
    own, step = statements.periods, statements.months
    timeline = Timeline(own, step, step, length_name(step), own, step)
    if inputs.frequency == "ttm":
        if 12 % step:
            raise refusal("no_trailing_year", months=step)
        years = own if step == 12 else [period.year or _summed(own, at, step, 12) for at, period in enumerate(own)]
        return timeline._replace(periods=years, months=12, frequency="ttm")
    months = MONTHS_IN.get(inputs.frequency or "") or _length_with_balances(timeline, inputs)
    if months == step:
        return timeline
    periods, year_end = _whole_periods(timeline, months, inputs)
    names = {"whole": PERIOD_NOUNS[months], "parts": PERIOD_NOUNS[step], "month": date(2000, year_end, 1)}
    if not periods:
        raise refusal("no_whole_period", frequency_fixes([step], suggested=step), count=months // step, **names)
    note(remarks, "added_up", **names)
    covered = {part.anchor for period in periods for part in (*period.within, period)}
    if rest := [period.label for period in own if has_flows(period) and period.anchor not in covered]:
        note(remarks, "not_added_up", periods=listed(rest, at_most=4), **names)
    return Timeline(periods, months, months, length_name(months), own, step)


def _length_with_balances(timeline: Timeline, inputs: FileInputs) -> int:
    """Return the shortest length that gives ratios. Monthly sales beside year-end balance sheets give years."""
    own, step = timeline.own, timeline.step
    longer = [months for months in (3, 6, 12) if months > step and months % step == 0]
    if basis_of(inputs) == "ending" or any(map(_is_averaged, own)):
        return step
    return next((it for it in longer if any(map(_is_averaged, _whole_periods(timeline, it, inputs)[0]))), step)


def _is_averaged(period: Period) -> bool:
    return has_flows(period) and has_balances(period.figures) and has_balances(period.opening)


def _whole_periods(timeline: Timeline, months: int, inputs: FileInputs) -> tuple[list[Period], int]:
    """Return them with the fiscal year's last month: December, unless every balance sheet shows another."""
    own = timeline.own
    dated = [month_count(period.anchor) for period in own if has_balances(period.figures)]
    is_shown = len(dated) < len(own) and len({month % months for month in dated}) == 1
    year_end = inputs.fiscal_year_end_month or (dated[-1] % 12 or 12 if is_shown else 12)
    closing = [index for index, period in enumerate(own) if (month_count(period.anchor) - year_end) % months == 0]
    sums = [_summed(own, index, timeline.step, months) for index in closing]
    return [it._replace(label=_label(it, months, year_end)) for it in sums if not it.no_flows], year_end


def _label(last: Period, months: int, year_end: int) -> str:
    if last.end:
        return str(last.end)
    if months == 12:
        return str(last.anchor.year) if year_end == 12 else f"Year to {last.label}"
    letter = "Q" if months == 3 else "H"
    return f"{letter}{last.anchor.month // months} {last.anchor.year}" if year_end == 12 else last.label


def _summed(own: list[Period], index: int, step: int, months: int) -> Period:
    """Return one period with the flows of the months that end with this one, and the balances at its two ends."""
    window = [last := own[index]]
    while len(window) < months // step and (earlier := before(own, index, step)) is not None:
        window.insert(0, own[index := earlier])
    first, figures = window[0], {item: figure for item, figure in last.figures.items() if item in BALANCES}
    if len(window) < months // step:
        reason = f"A trailing year needs {months // step} periods in a row, and only {len(window)} end here."
        return Period(last.label, last.end, last.anchor, figures, no_flows=reason)
    for item in FLOWS:
        if all(item in period.figures for period in window):
            parts = tuple(period.figures[item].value for period in window)
            source = f"sum of {len(window)} periods from {first.label}; the last from {last.figures[item].source}"
            figures[item] = Figure(sum(parts), source, parts)
    within = [date for period in window for date in (*period.within, period)][:-1]
    return Period(last.label, last.end, last.anchor, figures, first.start, first.opening, within)
