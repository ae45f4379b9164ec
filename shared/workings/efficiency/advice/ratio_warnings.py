"""These warnings say what may make the ratios of the periods shown misleading, whatever their source."""

from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from itertools import pairwise

from workings.core.remarks import Fix, Remarks, WarningKind
from workings.core.wording import listed, number
from workings.efficiency.arithmetic.period_ratios import PeriodRatios, in_words
from workings.efficiency.figure_remarks import DatedRemark, FigureWarning, report_remarks
from workings.efficiency.items import BALANCES, MAIN_ITEMS, SIGNED, STAND_INS
from workings.efficiency.periods import Period, has_balances
from workings.efficiency.ratios import AVERAGE_NOTE, CYCLE_PARTS, RATIOS
from workings.efficiency.roll_up import PERIOD_NOUNS, Timeline
from workings.efficiency.timeline import months_spanned

_FEWEST_LIKELY_DAYS = 0.4  # a year, with the balances a thousand times too small
_LONGEST_LIKELY_DAYS = 3650  # ten years, which even a distiller's stock stays under
_MOST_LIKELY_ASSET_TURNS = 50  # a trader with almost no assets stays under it
_SEASONAL_PEAK = 1.2  # times the year's mean; the months' own lengths make less than that
_UNSIGNED = MAIN_ITEMS - SIGNED
_SHORT = "Working capital is negative for {}, so its turnover there does not measure efficiency."
_OUT_OF_PROPORTION = "Flows and balances are far out of proportion in {}. Check that they are in the same units."
_BASIS_NOTES = {
    "average": AVERAGE_NOTE,
    "ending": "Balances are closing ones, so one day stands for the whole period.",
    "all_dates": "The average is of every balance date from a period's opening to its close, both included.",
}


def warn_of_periods(
    worked: Sequence[PeriodRatios], headline: Sequence[PeriodRatios], dated: Sequence[DatedRemark], remarks: Remarks
) -> None:
    """Give the reader's remarks on the periods shown, and then what their ratios themselves show.

    What concerns none of the `headline` periods, on which the conclusion rests, cannot make it provisional.
    """
    inputs, shown, aside = worked[0].inputs, _concerning(dated, worked[0], worked[-1]), Remarks()
    near = [each for period in headline for each in _concerning(shown, period, period)]
    bearing = {each.about[:3] for each in near if isinstance(each.about, FigureWarning) or each.about.failure}
    report_remarks([each for each in shown if each.about[:3] in bearing], remarks)
    report_remarks([each for each in shown if each.about[:3] not in bearing], aside)
    for code, kind, sentence, applies in _TESTS:
        if found := list(filter(applies, worked)):
            (remarks if any(map(applies, headline)) else aside).warn(code, sentence.format(_named(found)), kind=kind)
    _adopt_as_minor(aside, remarks)
    _warn_of_stand_ins(worked, remarks)
    if odd := [each for each in worked if each.is_of_odd_length]:
        remarks.note(f"A period of unusual length counts its own days: {_named(odd)}.")
    if inputs.frequency == "ttm":
        remarks.note("Each period is a trailing year: its flows are summed, and its balances never are.")
    remarks.note(_BASIS_NOTES[inputs.basis])


def _adopt_as_minor(aside: Remarks, remarks: Remarks) -> None:
    """Keep every check and what was assumed, but make a doubt a caveat, and a caveat that has no fix a note."""
    remarks.checks += aside.checks
    for warning in aside.warnings:
        if warning.kind == "caveat" and not warning.fixes:
            remarks.note(warning.message)
        else:
            remarks.warnings.append(warning._replace(kind="caveat") if warning.kind == "open" else warning)


def _warn_of_stand_ins(worked: Sequence[PeriodRatios], remarks: Remarks) -> None:
    for absent, stand_in in STAND_INS.items():
        users = {name for name, ratio in RATIOS.items() if absent in ratio.formula}
        without = [each for each in worked if each.flows[absent] == stand_in and users & each.values.keys()]
        lacked, used = in_words(absent), in_words(stand_in)
        if without:
            remarks.note(f"Where there is no figure for {lacked}, {used} stands in for it.")
        if without and any(absent in each.figures for each in worked):
            message = f"Only some periods have {lacked}; {_named(without)} used {used}, and may not compare."
            remarks.warn("mixed_flows", message)


def _named(worked: Sequence[PeriodRatios]) -> str:
    return listed([each.period.label for each in reversed(worked)], at_most=4)


def _concerning(dated: Iterable[DatedRemark], first: PeriodRatios, last: PeriodRatios) -> list[DatedRemark]:
    """Return the remarks on the periods from the first to the last, and on the balances with which they open."""
    opening, slack = first.period.anchor - timedelta(first.months * 365 // 12), timedelta(12 + first.months)
    first_flow = opening + slack
    first_balance = first_flow if first.inputs.basis == "ending" else opening - slack
    late_enough = (each for each in dated if each.anchor >= (first_balance if each.item in BALANCES else first_flow))
    return [each for each in late_enough if (each.until or each.anchor) <= last.period.anchor]


def _is_short(worked: PeriodRatios) -> bool:
    """Return true if the period has a working-capital turnover, though working capital is negative at either end."""
    ends = filter(None, (worked.figures, worked.opening)) if "working_capital_turnover" in worked.values else ()
    return any(terms["current_assets"].value < terms["current_liabilities"].value for terms in ends)


def _is_implausible(worked: PeriodRatios) -> bool:
    turnover = float(worked.values.get("asset_turnover", 0))
    longest = max(float(worked.values.get(name, 0)) for name in CYCLE_PARTS.values())
    return 0 < longest < _FEWEST_LIKELY_DAYS or longest > _LONGEST_LIKELY_DAYS or turnover > _MOST_LIKELY_ASSET_TURNS


def _has_negative(worked: PeriodRatios) -> bool:
    return any(item in _UNSIGNED and figure.value < 0 for item, figure in worked.period.figures.items())


_TESTS: Sequence[tuple[str, WarningKind, str, Callable[[PeriodRatios], bool]]] = (
    ("negative_working_capital", "caveat", _SHORT, _is_short),
    ("negative_figure", "caveat", "A flow or a balance is negative in {}, so no ratio of it is given.", _has_negative),
    ("implausible_ratio", "open", _OUT_OF_PROPORTION, _is_implausible),
)


def warn_of_seasons(timeline: Timeline, last: PeriodRatios, remarks: Remarks) -> None:
    """Warn if sales rise and fall within a year, which moves the days though customers pay as they always did."""
    months = timeline.own_months
    if months > 3 or last.inputs.basis == "all_dates" or "receivables" not in last.period.figures:
        return
    run = [period for period in timeline.own if period.anchor <= last.period.anchor][-12 // months - 1 :]
    peak = _peak(run, months)
    if peak < _SEASONAL_PEAK or sum(has_balances(period.figures) for period in run) <= 2:
        return
    best = f"the best {PERIOD_NOUNS[months]} of the last year had {number(round(peak, 1))} times the mean"
    if timeline.months > 3:
        advice = "Balances at a period's two ends may not be typical of it."
        fix = Fix("Average every balance date", {"basis": "all_dates"})
    else:
        advice = "So DSO swings even if customers always pay alike. Read countback DSO, and the change on the year."
        fix = Fix("Average every balance date of a trailing year", {"frequency": "ttm", "basis": "all_dates"})
    remarks.warn("seasonal_sales", f"Sales are seasonal: {best}. {advice}", [fix])


def _peak(run: Sequence[Period], months: int) -> float:
    """Return the last year's best sales over their mean, or 0 if the year has a gap or sales only rose or fell."""
    sales = [float(period.figures["revenue"].value) for period in run if "revenue" in period.figures]
    year, gaps = sales[-12 // months :], {months_spanned((b.anchor - a.anchor).days) for a, b in pairwise(run)}
    is_a_trend = sales in (sorted(sales), sorted(sales, reverse=True))
    is_whole = gaps == {months} and len(year) == 12 // months
    return max(year) * len(year) / sum(year) if is_whole and not is_a_trend and sum(year) > 0 else 0


def note_unchecked(files: Iterable[str], remarks: Remarks) -> None:
    checked = {check["file"] for check in remarks.checks}
    if unchecked := listed([name for name in dict.fromkeys(files) if name not in checked], at_most=100):
        remarks.note(f"There was no gross profit or total to check the reading of {unchecked} against.")
