from collections.abc import Mapping
from typing import Any

from workings.core.calculator import Calculator
from workings.core.result import Brief
from workings.core.sheet import Level, Sheet
from workings.core.terms import Term
from workings.efficiency.advice.method import Payables, periods_called, with_basis
from workings.efficiency.advice.ratio_warnings import note_unchecked, warn_of_periods, warn_of_seasons
from workings.efficiency.advice.report_message import conclude
from workings.efficiency.arithmetic.period_ratios import PeriodRatios
from workings.efficiency.arithmetic.period_sheets import PeriodSheets
from workings.efficiency.calculators._ratio_tables import report_tables
from workings.efficiency.inputs import ReportInputs
from workings.efficiency.periods import has_flows
from workings.efficiency.ratios import INDUSTRY_NOTE, RATIOS
from workings.efficiency.results import Ratios, Report, Reported, Sourced, explained_at, reasons, sourced
from workings.efficiency.roll_up import Timeline, arranged
from workings.efficiency.sources import read_company
from workings.efficiency.timeline import before


def compute(inputs: ReportInputs, sheet: Sheet) -> Report:
    statements = read_company(inputs, sheet)
    timeline = arranged(statements, inputs, sheet)
    shown = _shown_periods(timeline, inputs.last_periods)
    periods = timeline.periods[shown.start : shown.stop]
    payables = Payables(periods, inputs.payables_against)
    inputs = with_basis(inputs, periods, sheet).model_copy(update={"payables_against": payables.against})
    explained = _to_explain(timeline, shown, inputs)
    sheets = PeriodSheets(sheet, timeline, shown, explained, inputs)
    worked = [sheets.ratios(index) for index in shown]
    on_show = {term for each in worked for term in each.figures.values()}
    reported = [_reported(sheets, index, timeline, on_show) for index in shown]

    entry = reported[shown.index(explained)]
    path = f"periods.{shown.index(explained)}"
    sheet.missing |= {f"{path}.ratios.{name}": reason for name, reason in entry["missing"].items()}
    sheet.missing |= {f"{path}.{name}": reason for name, reason in entry.get("also_missing", {}).items()}
    compared = (before(timeline.periods, explained, months) for months in (timeline.step, 12))
    headline = [sheets.ratios(index) for index in (explained, *compared) if index is not None and index in shown]
    payables.warn(sheets.ratios(explained), sheet)
    warn_of_periods(worked, headline, statements.remarks, sheet)
    warn_of_seasons(timeline, sheets.ratios(explained), sheet)
    note_unchecked(statements.files, sheet)
    named = {"frequency": timeline.frequency, "company": statements.company, "currency": statements.currency}
    named |= {"basis": inputs.basis, "payables_against": payables.against}
    sheet.assumptions |= {name: value for name, value in named.items() if value}
    return Report(company=statements.company, frequency=timeline.frequency, explained=entry["label"], periods=reported)


def _shown_periods(timeline: Timeline, count: int | None) -> range:
    """Return the periods to show. The newest `count` leave out a later balance sheet, which gives no ratio."""
    every = range(len(timeline.periods))
    last = next((index for index in reversed(every) if has_flows(timeline.periods[index])), every[-1])
    return every[: last + 1][-count:] if count else every


def _to_explain(timeline: Timeline, shown: range, inputs: ReportInputs) -> int:
    """Return the period asked for, or else the latest that has a ratio, which a trial on a spare sheet finds."""
    if inputs.explain is None:
        trial = PeriodSheets(Sheet({}, Level.VALUES), timeline, shown, None, inputs)
        return next((index for index in reversed(shown) if trial.ratios(index).values), shown[-1])
    periods = [timeline.periods[index] for index in shown]
    return shown[periods.index(periods_called(inputs.explain, "explain", periods)[-1])]


def _reported(sheets: PeriodSheets, index: int, timeline: Timeline, on_show: set[Term]) -> Reported:
    now = sheets.ratios(index)
    period, sheet = now.period, now.sheet
    change = sheets.change(index, "change", timeline.step)
    on_year = change if timeline.step == 12 else sheets.change(index, "change_on_year", 12)
    countback, dupont = sheets.countback(index), sheets.dupont(index)
    entry: Reported = {
        "label": period.label,
        "end": period.end.isoformat() if period.end else None,
        "days": sheet.report("days", now.days),
        "ratios": _shown(sheet, "ratios", now.ratios),
        "change": _shown(sheet, "change", change),
        "change_on_year": _shown(sheet, "change_on_year", on_year),
        "countback_dso": sheet.report("countback_dso", countback) if countback else None,
        "dupont": {name: term.shown for name, term in dupont.items()} or None,
        "missing": reasons(now.ratios),
        "figures": sourced(sheet, "figures", period.figures, now.figures),
    }
    if others := reasons({"countback_dso": countback} if countback else {}) | reasons(dupont, "dupont."):
        entry["also_missing"] = others
    # Every number behind a ratio is in the reply with its source.
    unshown = {item: term for item, term in now.opening.items() if term not in on_show}
    if opening := sourced(sheet, "opening", period.opening or {}, unshown):
        entry["opening"] = opening
    if within := _within(now, on_show):
        entry["within"] = within
    return entry


def _shown(sheet: Sheet, path: str, terms: dict[str, Term]) -> Ratios:
    return {name: sheet.report(f"{path}.{name}", terms[name]) if terms else None for name in RATIOS}


def _within(now: PeriodRatios, on_show: set[Term]) -> dict[str, Sourced]:
    """Return the balances within a period that the result does not show yet, and count them as shown."""
    found: dict[str, Sourced] = {}
    for date, terms in zip(now.period.within, now.within, strict=False):
        for item, figure in date.figures.items():
            if item in terms and terms[item] not in on_show:
                name = f"{item} at {date.label}"
                found |= sourced(now.sheet, "within", {name: figure}, {name: terms[item]})
        on_show.update(terms.values())
    return found


def _explained_period(report: Mapping[str, Any]) -> slice:
    return slice(explained_at(report), explained_at(report) + 1)


CALCULATOR = Calculator(
    name="efficiency-report",
    family="efficiency",
    title="Efficiency report",
    summary="Every efficiency ratio for every period of a company's statements, and what moved its cash cycle.",
    formula="turnover = flow ÷ average balance; days = days in period × average balance ÷ flow",
    use_when="Use it for statements, typed or as files.",
    not_when="For several companies use efficiency-comparison; to price a shorter cycle use cash-release.",
    inputs=ReportInputs,
    figures=Report,
    compute=compute,
    conclude=conclude,
    tables=report_tables,
    brief=Brief(
        {"periods": _explained_period},
        without=("figures",),
        advice="Set explain to see another period, and last_periods to keep that result and its warnings short.",
    ),
    example={
        "periods": [
            {"end": "2023-12-31", "inventory": 90000, "receivables": 95000, "payables": 70000},
            {"end": "2024-12-31", "revenue": 800000, "cogs": 600000}
            | {"inventory": 110000, "receivables": 105000, "payables": 90000},
            {"end": "2025-12-31", "revenue": 900000, "cogs": 660000}
            | {"inventory": 154000, "receivables": 111000, "payables": 97000},
        ]
    },
    notes=[
        "Turnovers are per period, and are not annualised. Cycles and changes use unrounded parts.",
        "A change is given only where both periods have the ratio.",
        INDUSTRY_NOTE,
    ],
)
