from collections.abc import Sequence

from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.exact import rounded
from workings.core.remarks import Remarks
from workings.core.sheet import Sheet
from workings.core.wording import listed, quoted
from workings.efficiency import ratios, timeline
from workings.efficiency.calculators._report_result import Report, Reported, Sourced, conclude, tables
from workings.efficiency.inputs import ReportInputs
from workings.efficiency.items import BALANCES, ITEMS
from workings.efficiency.period_ratios import PeriodRatios
from workings.efficiency.periods import Period, PeriodFigures, Statements
from workings.efficiency.readers.inline import inline_statements
from workings.efficiency.warnings import add_warnings


def compute(inputs: ReportInputs, sheet: Sheet) -> Report:
    statements = _read(inputs, sheet)
    periods, months = timeline.linked(statements), statements.months
    if inputs.frequency == "ttm":
        periods, months = timeline.trailing_years(periods, months), 12
    sheet.assumptions["frequency"] = inputs.frequency or timeline.length_name(months)

    worked = [_work_out(period, months, inputs, Sheet({})) for period in periods]
    shown = range(len(periods))[-(inputs.last_periods or len(periods)) :]
    reported = []
    for index in shown:
        earlier = timeline.before(periods, index, statements.months)
        reported.append(_reported(periods[index], worked[index], None if earlier is None else worked[earlier], inputs))
    periods, worked = periods[shown.start :], worked[shown.start :]
    if inputs.basis == "average":
        _add_unshown_openings(periods, reported)

    explained = _to_explain(periods, worked, inputs.explain)
    for name, reason in _work_out(explained, months, inputs, sheet.section(explained.label)).missing.items():
        sheet.missing[f"periods.{periods.index(explained)}.ratios.{name}"] = reason
    add_warnings(periods, worked, inputs.basis == "average", sheet)
    _add_notes(inputs, sheet)
    return {"explained": explained.label, "periods": reported}


def _read(inputs: ReportInputs, sheet: Sheet) -> Statements:
    remarks = Remarks()
    if inputs.files is None:
        statements = inline_statements(inputs.periods or [], inputs.frequency, remarks)
    else:
        from workings.efficiency.readers.uploads import read_statements

        statements = read_statements(inputs, remarks)
    sheet.adopt(remarks)
    sheet.assumptions |= statements.summary
    return statements


def _places(inputs: ReportInputs) -> dict[str, int]:
    return {name: ratio.places if inputs.decimals is None else inputs.decimals for name, ratio in ratios.RATIOS.items()}


def _work_out(period: Period, months: int, inputs: ReportInputs, sheet: Sheet) -> PeriodRatios:
    if inputs.day_count == "actual":
        sheet.state("days_in_period", "first day to last, both counted", timeline.actual_days(period, months))
    else:
        sheet.step("days_in_period", "365" if months == 12 else f"365 * {months} / 12")
    return PeriodRatios(period, sheet, inputs.basis, _places(inputs))


def _reported(period: Period, now: PeriodRatios, before: PeriodRatios | None, inputs: ReportInputs) -> Reported:
    earlier = before.values if before else {}
    change = {name: value - earlier[name] for name, value in now.values.items() if name in earlier}
    shown, shown_change = (
        {name: rounded(values[name], places) if name in values else None for name, places in _places(inputs).items()}
        for values in (now.values, change)
    )
    return {
        "label": period.label,
        "end": period.end.isoformat() if period.end else None,
        "days": rounded(now.days),
        "ratios": shown,
        "change": shown_change,
        "missing": now.missing,
        "figures": _sourced(period.figures, ITEMS),
    }


def _sourced(figures: PeriodFigures, items: Sequence[str]) -> dict[str, Sourced]:
    return {
        item: {"value": rounded(figures[item].value), "source": figures[item].source}
        for item in items
        if item in figures
    }


def _add_unshown_openings(periods: Sequence[Period], reported: Sequence[Reported]) -> None:
    """Every number behind a ratio is in the reply with its source, and only once."""
    shown: set[object] = set()
    for period, entry in zip(periods, reported, strict=True):
        opening = period.opening or {}
        if unshown := [item for item in BALANCES if item in opening and opening[item] not in shown]:
            entry["opening"] = _sourced(opening, unshown)
        shown.update(period.figures.values())


def _to_explain(periods: Sequence[Period], worked: Sequence[PeriodRatios], wanted: str | None) -> Period:
    if wanted is None:
        return ([period for period, ratios in zip(periods, worked, strict=True) if ratios.values] or periods)[-1]
    for period in reversed(periods):
        if wanted.casefold() in (period.label.casefold(), str(period.end)):
            return period
    labels = listed([quoted(period.label) for period in reversed(periods)])
    raise InvalidInput.at("explain", f"No period is called {quoted(wanted)}. There are {labels}.")


def _add_notes(inputs: ReportInputs, sheet: Sheet) -> None:
    if inputs.frequency == "ttm":
        sheet.note("Each period is a trailing year: its flows are summed, and its balances are those at its ends.")
    if inputs.basis == "average":
        sheet.note(ratios.AVERAGE_NOTE)
    else:
        sheet.note("Balances are closing ones, so one day stands for the whole period.")


CALCULATOR = Calculator(
    name="efficiency-report",
    family="efficiency",
    title="Efficiency report",
    summary="Every efficiency ratio for every period of a company's statements, and what moved its cash cycle.",
    formula="turnover = flow ÷ average balance; days = days in period × average balance ÷ flow",
    use_when="Use it for statements: periods given inline, CSV, TSV or XLSX files, or SEC companyfacts JSON.",
    not_when="For one ratio from three numbers use its own calculator; to price a shorter cycle use cash-release.",
    inputs=ReportInputs,
    figures=Report,
    compute=compute,
    conclude=conclude,
    tables=tables,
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
        "A change is given only where this period and the one just before it both have the ratio.",
        ratios.INDUSTRY_NOTE,
    ],
)
