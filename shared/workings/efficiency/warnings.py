"""Warns of what may make the ratios of the periods shown misleading, whatever their source."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import pairwise

from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import listed, number
from workings.efficiency.findings import Finding
from workings.efficiency.inputs import StatementInputs
from workings.efficiency.items import BALANCES, SIGNED, STAND_INS
from workings.efficiency.period_ratios import PeriodRatios
from workings.efficiency.periods import Period, PeriodFigures
from workings.efficiency.ratios import AVERAGE_NOTE, CYCLE_PARTS, RATIOS
from workings.efficiency.roll_up import PERIOD_NOUNS, Timeline
from workings.efficiency.timeline import has_balances, has_flows, months_spanned

_FEWEST_LIKELY_DAYS = 0.4  # a year, with the balances a thousand times too small
_LONGEST_LIKELY_DAYS = 3650
_MOST_LIKELY_ASSET_TURNS = 50
_SEASONAL_PEAK = 1.2  # times the year's mean


def concerning(findings: Iterable[Finding], shown: Sequence[Period], months: int, is_averaged: bool) -> list[Finding]:
    """Those of the periods shown, and of the balances with which the first of them opens."""
    opening, slack = shown[0].anchor - timedelta(months * 365 // 12), timedelta(12 + months)
    first_flow, last = opening + slack, shown[-1].anchor
    first_balance = opening - slack if is_averaged else first_flow
    return [
        each
        for each in findings
        if (first_balance if each.item in BALANCES else first_flow) <= each.anchor
        and (each.until or each.anchor) <= last
    ]


def add_warnings(worked: Sequence[PeriodRatios], inputs: StatementInputs, remarks: Remarks) -> None:
    def warn(code: str, sentence: str, places: Iterable[str]) -> None:
        if found := list(places):
            remarks.warn(code, sentence.format(listed(found[::-1], at_most=4)))

    is_averaged = inputs.basis != "ending"
    warn(
        "negative_working_capital",
        "Working capital is negative for {}, so its turnover there does not measure efficiency.",
        (
            each.period.label
            for each in worked
            if "working_capital_turnover" in each.values
            and (_is_short(each.period.figures) or (is_averaged and _is_short(each.period.opening or {})))
        ),
    )
    warn(
        "negative_figure",
        "A ratio of a negative figure has no meaning, so none is given for {}.",
        (
            f"{item} in {each.period.label}"
            for each in worked
            for item, figure in each.period.figures.items()
            if item not in SIGNED and figure.value < 0
        ),
    )
    warn(
        "implausible_ratio",
        "Flows and balances are far out of proportion in {}. Check that they are in the same units.",
        (each.period.label for each in worked if _is_implausible(each)),
    )
    for absent, stand_in in STAND_INS.items():
        users = [name for name, ratio in RATIOS.items() if absent in ratio.formula]
        without = [
            each.period.label
            for each in worked
            if absent not in each.period.figures and not each.values.keys().isdisjoint(users)
        ]
        if without:
            remarks.note(f"Where {absent} is absent, {stand_in} stands in for it.")
        if any(absent in each.period.figures for each in worked):
            warn("mixed_flows", f"Only some periods have {absent}; {{}} used {stand_in}, and may not compare.", without)
    whole = [each.period for each in worked if has_flows(each.period) and has_balances(each.period.figures)]
    if is_averaged and whole and not any(has_balances(period.opening) for period in whole):
        remarks.warn(
            "no_opening_balance",
            "An average needs the balances with which each period opens, and none has them. Add them, or set basis "
            "to ending.",
            [Fix("Use closing balances", {"basis": "ending"}, suggested=True)],
        )


def _is_short(figures: PeriodFigures) -> bool:
    return figures["current_assets"].value < figures["current_liabilities"].value


def _is_implausible(ratios: PeriodRatios) -> bool:
    turnover = float(ratios.values.get("asset_turnover", 0))
    longest = max(float(ratios.values.get(name, 0)) for name in CYCLE_PARTS.values())
    return 0 < longest < _FEWEST_LIKELY_DAYS or longest > _LONGEST_LIKELY_DAYS or turnover > _MOST_LIKELY_ASSET_TURNS


def warn_of_seasons(timeline: Timeline, last: PeriodRatios, inputs: StatementInputs, remarks: Remarks) -> None:
    """Sales that rise and fall within a year move the days, though customers pay as they always did."""
    months = timeline.own_months
    if months > 3 or inputs.basis == "all_dates" or "days_sales_outstanding" not in last.values:
        return
    run = [period for period in timeline.own if period.anchor <= last.period.anchor][-12 // months - 1 :]
    is_unbroken = all(
        months_spanned((later.anchor - earlier.anchor).days) == months for earlier, later in pairwise(run)
    )
    sales = [float(period.figures["revenue"].value) for period in run if "revenue" in period.figures]
    year = sales[-12 // months :]
    if (
        not is_unbroken
        or len(year) < 12 // months
        or sales in (sorted(sales), sorted(sales, reverse=True))
        or sum(year) <= 0
    ):
        return
    if (peak := max(year) * len(year) / sum(year)) < _SEASONAL_PEAK:
        return
    if sum(has_balances(period.figures) for period in run) > 2:
        times = number(round(peak, 1))
        advice, fix = _against_seasons(timeline, len(run) > len(year) and not inputs.frequency)
        message = f"Sales are seasonal: the best {PERIOD_NOUNS[months]} of the last year had {times} times the mean."
        remarks.warn("seasonal_sales", f"{message} {advice}", [fix])


def _against_seasons(timeline: Timeline, may_change_frequency: bool) -> tuple[str, Fix]:
    if timeline.months > 3:
        advice = "Balances at a period's two ends may not be typical of it. Set basis to all_dates to average them all."
        return advice, Fix("Average every balance date", {"basis": "all_dates"}, suggested=True)
    advice = (
        "So DSO swings even if customers always pay alike. Read countback_dso and change_on_year, or average a "
        "trailing year's balances with basis all_dates."
    )
    changes = {"frequency": "ttm", "basis": "all_dates"}
    return advice, Fix("Average every balance date of a trailing year", changes, suggested=may_change_frequency)


def note_the_basis(inputs: StatementInputs, remarks: Remarks) -> None:
    if inputs.frequency == "ttm":
        remarks.note("Each period is a trailing year: its flows are summed, and its balances never are.")
    notes = {
        "average": AVERAGE_NOTE,
        "ending": "Balances are closing ones, so one day stands for the whole period.",
        "all_dates": "The average is of every balance date from a period's opening to its close, both included.",
    }
    remarks.note(notes[inputs.basis])


def note_unchecked(files: Iterable[str], remarks: Remarks) -> None:
    checked = {check["file"] for check in remarks.checks}
    if unchecked := [name for name in dict.fromkeys(files) if name not in checked]:
        remarks.note(
            f"There was no gross profit or total to check the reading of {listed(unchecked, at_most=100)} against."
        )
