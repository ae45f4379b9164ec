"""A bridge chooses its two balance sheets, checks them, and concludes with the largest causes."""

from collections.abc import Sequence
from datetime import timedelta

from workings.core.errors import InvalidInput
from workings.core.exact import rounded
from workings.core.remarks import Fix, Remarks
from workings.core.wording import counted, listed, money
from workings.efficiency.advice.method import periods_called
from workings.efficiency.arithmetic.bridge import LINES, TOTALS, Bridge, Ends
from workings.efficiency.arithmetic.period_ratios import in_words
from workings.efficiency.figure_remarks import DatedRemark, FigureCheck, report_remarks
from workings.efficiency.periods import Period, Statements
from workings.efficiency.roll_up import Timeline
from workings.efficiency.timeline import months_spanned

_SIDES = ("total_assets", "liabilities_and_equity")
_ROUNDING = 1e-4  # of total assets; a statement in millions may be out by one
_SHORT_RUNWAY = 24  # months; a longer one is no news
_HINT = " Only these have a balance sheet with cash. A filing's quarters need their frequency."


def choose_ends(timeline: Timeline, source: str, opening: str | None, closing: str | None) -> Ends:
    """Return the balance sheets asked for, or else the latest two with net income between, a year apart at best."""
    if len(sheets := _balance_sheets(timeline.own)) < 2:
        there = f"only at {sheets[0].label}" if sheets else "at none"
        reason = f"A bridge needs balance sheets with cash at two dates, and it was found {there}."
        raise InvalidInput.at(source, f"{reason} Add the earlier balance sheet, or choose the row for cash.")
    longer = {period.anchor: period for period in timeline.periods if "revenue" in period.figures}
    for last in reversed(periods_called(closing, "closing", sheets, _HINT)):
        run, firsts = _run(timeline, last), periods_called(opening, "opening", sheets, _HINT)
        for first in sorted(firsts, key=lambda each: months_spanned((last.anchor - each.anchor).days) != 12):
            between = [period for period in run if period.anchor > first.anchor]
            if between and _follows(between[0], first, timeline):
                sales = [longer[end.anchor] for end in (first, last) if end.anchor in longer]
                return Ends(first, last, between, sales if sales[1:] else (first, last))
    span = f"{opening or sheets[0].label} to {closing or sheets[-1].label}"
    reason = f"No net income covers the time from {span}. Add the income statement, or choose its row or other dates."
    fixes = [Fix("Let the statements decide", {"opening": None, "closing": None})] if opening or closing else []
    raise InvalidInput.at("opening" if opening else "closing" if closing else source, reason, fixes=fixes)


def _balance_sheets(periods: Sequence[Period]) -> list[Period]:
    """Return the dates that have cash, oldest first. A filing also gives the one with which its first period opens."""
    found = {period.anchor: period for period in periods}
    for period in periods:
        if period.start and period.opening and (day := period.start - timedelta(1)) not in found:
            found[day] = Period(str(day), day, day, period.opening)
    return [found[day] for day in sorted(found) if "cash" in found[day].figures]


def _run(timeline: Timeline, last: Period) -> list[Period]:
    """Return the periods in a row that end on a balance sheet's date and have their net income, oldest first."""
    run: list[Period] = []
    for period in reversed(timeline.own):
        if "net_income" in period.figures and (_follows(run[0], period, timeline) if run else period is last):
            run.insert(0, period)
    return run


def _follows(period: Period, earlier: Period, timeline: Timeline) -> bool:
    days = (period.anchor - earlier.anchor).days
    return period.start == earlier.anchor + timedelta(1) or months_spanned(days) == timeline.own_months


def remark_on_figures(statements: Statements, ends: Ends, remarks: Remarks) -> None:
    """Give the reader's remarks on the figures used, check that both sides agree, and say which total is lacking."""
    sheets = (ends.opening, ends.closing)
    used = {(period.anchor, item) for period in sheets for item in ("cash", *LINES, *TOTALS)}
    used |= {(period.anchor, "net_income") for period in ends.between} | {(p.anchor, "revenue") for p in ends.sales}
    balanced = [_balanced(each, statements.files) for each in sheets if each.figures.keys() >= {*_SIDES}]
    report_remarks([*(each for each in statements.remarks if (each.anchor, each.item) in used), *balanced], remarks)
    if lone := [in_words(item) for item in LINES if sum(item in period.figures for period in sheets) == 1]:
        message = f"Only one of the balance sheets has {listed(lone)}, so the other was taken to have none."
        remarks.warn("balance_assumed", message, kind="assumed")
    if lacking := [in_words(item) for item in TOTALS if any(item not in period.figures for period in sheets)]:
        message = f"With no figure for {listed(lacking, 'or')}, what is not explained is among the other liabilities."
        remarks.warn("total_missing", message, kind="open")


def _balanced(sheet: Period, files: Sequence[str]) -> DatedRemark:
    assets, claims = (rounded(sheet.figures[item].value) for item in _SIDES)
    holds = abs(assets - claims) <= max(1, _ROUNDING * abs(assets))
    failure = f"At {sheet.label}, assets are {money(assets)}, but liabilities and equity are {money(claims)}."
    file = next((name for name in files if name in sheet.figures["total_assets"].source), [*files, "periods"][0])
    check = FigureCheck("balance_sheet", file, "Assets equal liabilities and equity", None if holds else failure)
    return DatedRemark(sheet.anchor, sheet.label, "total_assets", check)


def conclude(_inputs: object, figures: Bridge) -> str:
    earned, change, causes = figures["net_income"], figures["change_in_cash"], figures["causes"]
    whose = f"{figures['company']}: " if figures["company"] else ""
    made = f"a {'profit' if earned >= 0 else 'loss'} of {money(abs(earned))}"
    moved = f"{'rose' if change > 0 else 'fell'} by {money(abs(change))} to" if change else "stayed at"
    span, cash = f"From {figures['opening']} to {figures['closing']}", money(figures["closing_cash"])
    sentences = [f"{whose}{span} there was {made}, and cash {moved} {cash}."]
    largest = sorted(filter(causes.get, causes), key=lambda name: -abs(causes[name]))[:2]
    if largest:
        effects = listed([_effect(name, figures) for name in largest])
        sentences.append(f"{effects[0].upper()}{effects[1:]}.")
    if "receivables" in largest and causes["receivables"] < 0 and (slower := figures["receivables_from_days"] or 0) < 0:
        share = "all" if slower <= causes["receivables"] else money(-slower)
        sentences.append(f"Slower payment, and not growth, explains {share} of what receivables took.")
    if (runway := figures["runway_months"]) and runway < _SHORT_RUNWAY:
        sentences.append(f"At this rate, cash lasts {counted(round(runway, 1) or runway, 'more month')}.")
    return " ".join(sentences)


def _effect(cause: str, figures: Bridge) -> str:
    amount, name = figures["causes"][cause], cause.replace("_", " ")
    rows = [row["name"] for row in figures["other_rows"] if row["cause"] == name and row["amount"] * amount > 0]
    chiefly = f" (chiefly {rows[0]})" if rows else ""
    return f"{name}{chiefly} {'brought in' if amount > 0 else 'took'} {money(abs(amount))}"
