"""Works out how periods lie in time: their length, and which follows which."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from workings.core.calendar import month_end, month_of
from workings.core.remarks import Fix, Remarks
from workings.efficiency.figure_remarks import DatedRemark
from workings.efficiency.periods import MONTHS_IN, Frequency, Period, Statements, has_flows
from workings.efficiency.sentences import figure_warning, refusal, warn

DAY = timedelta(1)
# Wide enough for calendars of whole weeks: months of 4 to 6, quarters of 12 to 17, years of 52 or 53.
_DAYS = {1: range(25, 43), 3: range(80, 120), 6: range(165, 204), 9: range(248, 288), 12: range(357, 379)}
_ODD_YEAR = range(140, 560)  # days; company law lets a year run for up to 18 months


@lru_cache(maxsize=1024)
def months_spanned(days: int) -> int | None:
    """Return the whole months that so many days make, or None."""
    for months, span in _DAYS.items():
        if days in span:
            return months
    months = round(days * 12 / 365.25)
    return months if months > 0 and abs(days - months * 365.25 / 12) < 4 else None


def month_count(end: date) -> int:
    """Return a day's month, counted from the year 0. A period of whole weeks may end early in the next month."""
    return month_of(end - timedelta(10)) + 1


def spacing(anchors: Iterable[date]) -> int | None:
    """Return the length that dates imply. Six months imply none: they may as well be every other quarter."""
    gaps = [(later - earlier).days for earlier, later in pairwise(sorted(set(anchors)))]
    yearly = sum(gap > 350 and min(gap % 365.25, -gap % 365.25) < 14 for gap in gaps)
    if gaps and 2 * yearly >= len(gaps) and min(gaps) >= _ODD_YEAR.start:  # a year's end may have been moved
        return 12
    shortest = months_spanned(min(gaps, default=0))
    return shortest if shortest in (1, 3, 12) else None


def length_name(months: int) -> str:
    return next((name for name, count in MONTHS_IN.items() if count == months), f"{months} months")


def frequency_fixes(lengths: Collection[int | None], suggested: int | None = None) -> list[Fix]:
    names = {months: name for name, months in MONTHS_IN.items() if months in lengths}
    return [Fix(f"Use {name} periods", {"frequency": name}, suggested=at == suggested) for at, name in names.items()]


def year_end_fixes(month: int) -> list[Fix]:
    return [Fix(f"The fiscal year ends in {date(2000, at, 1):%B}", {"fiscal_year_end_month": at}) for at in (month, 12)]


def settle_length(periods: Sequence[Period], frequency: Frequency | None, stated: int | None, remarks: Remarks) -> int:
    """Return the months in each period: as asked for, else as the source states, else detected from the dates.

    Periods that are too close together to be as long as was asked keep their own length, and are added up later.
    """
    anchors, with_flows = [period.anchor for period in periods], [it.anchor for it in periods if has_flows(it)]
    fitting = [months for months in MONTHS_IN.values() if not _overlap(with_flows, months)]
    if not (months := MONTHS_IN.get(frequency or "") or stated):
        months = spacing(anchors) or (_halves(anchors) if anchors[2:] else None) if anchors[1:] else 12
        if not months:
            raise refusal("unknown_length", frequency_fixes(fitting, suggested=_halves(anchors)))
        if months == 6 or not anchors[1:] or (with_flows[1:] and spacing(with_flows) != months):
            why = "halves" if months == 6 else "more_balances" if anchors[1:] else "one_date"
            warn(remarks, why, frequency_fixes(MONTHS_IN.values()), length=length_name(months))
    if not (close := _overlap(with_flows, months)):
        return months
    own = stated or spacing(with_flows) or _halves(with_flows)
    if own and months % own == 0 and not _overlap(with_flows, own):
        return own
    raise refusal("too_close", frequency_fixes(fitting), first=close[0], second=close[1], length=length_name(months))


def _halves(anchors: list[date]) -> int | None:
    return 6 if {months_spanned((later - earlier).days) for earlier, later in pairwise(anchors)} == {6} else None


def _overlap(anchors: list[date], months: int) -> tuple[date, date] | None:
    shortest = _DAYS[months].start if months in _DAYS else months * 29
    shortest = _ODD_YEAR.start if months == 12 == spacing(anchors) else shortest
    return next(((earlier, later) for earlier, later in pairwise(anchors) if (later - earlier).days < shortest), None)


def before(periods: Sequence[Period], index: int, months: int) -> int | None:
    """Return the index of the period that ends `months` before this one, or None at the start and after a gap."""
    gaps = {}
    for other in reversed(range(index)):
        if (gap := (periods[index].anchor - periods[other].anchor).days) > 32 * months + 24:
            break
        if months_spanned(gap) == months:
            gaps[gap] = other
    return gaps[min(gaps, key=lambda gap: abs(gap - months * 365 / 12))] if gaps else None


def linked(periods: Sequence[Period], months: int, is_stated: bool) -> Statements:
    """Let each period open with the balances at which the one before it closed, unless its source gave others.

    Unless its length `is_stated`, a year that ends in another month than the last is taken to run from that one's end.
    """
    found, remarks = list(periods), []
    for index, period in enumerate(periods):
        earlier = before(periods, index, _own_months(period) or months) if period.opening is None else None
        last = periods[index - 1].end if index and period.opening is None and months == 12 and not is_stated else None
        if earlier is None and last and not period.start and (period.anchor - last).days in _ODD_YEAR:
            warning = figure_warning("odd_year", months=round((period.anchor - last).days * 12 / 365))
            earlier = index - 1
            remarks += [DatedRemark(period.anchor, period.label, "flows", warning)] * has_flows(period)
        if earlier is not None:
            start = period.start or ((end := periods[earlier].end) and end + DAY)
            within = periods[earlier + 1 : index]
            found[index] = period._replace(opening=periods[earlier].figures, start=start, within=within)
    return Statements(found, months, remarks)


def _own_months(period: Period) -> int | None:
    return months_spanned((period.anchor - period.start).days + 1) if period.start else None


def actual_days(period: Period, months: int) -> int:
    """Return the days from the period's start, or else those of the whole calendar months before its end."""
    end = period.end
    if end is None:
        fix = Fix("Count nominal days", {"day_count": "nominal"}, suggested=True)
        raise refusal("no_actual_days", [fix], period=period.label)
    if period.start:
        return (end - period.start).days + 1
    earlier = month_end(end.year, end.month - months)
    if end != month_end(end.year, end.month):
        earlier = earlier.replace(day=min(end.day, earlier.day))
    return (end - earlier).days
