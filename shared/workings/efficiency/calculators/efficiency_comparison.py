from datetime import date

from workings.core.brief import Brief
from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.sheet import Sheet
from workings.efficiency.advice.peer_remarks import conclude, gather_remarks
from workings.efficiency.advice.ratio_warnings import note_unchecked, warn_of_periods
from workings.efficiency.arithmetic.peers import Peer, ranked
from workings.efficiency.arithmetic.period_ratios import PeriodRatios, given, places_of
from workings.efficiency.calculators._ratio_tables import comparison_tables
from workings.efficiency.inputs import ComparisonInputs
from workings.efficiency.items import ITEMS, MAIN_ITEMS
from workings.efficiency.periods import Period
from workings.efficiency.ratios import INDUSTRY_NOTE, RATIOS
from workings.efficiency.results import Compared, Comparison, reasons, sourced
from workings.efficiency.roll_up import Timeline, arranged
from workings.efficiency.timeline import actual_days, has_balances, has_flows

_MOST_EXPLAINED = 5  # companies
_COMPARED = [item for item in ITEMS if item in MAIN_ITEMS]
_UNREAD = Period("", None, date.min, {}, no_flows="The company could not be read.")


def compute(inputs: ComparisonInputs, sheet: Sheet) -> Comparison:
    from workings.efficiency.interpret.peer_group import companies_to_compare
    from workings.efficiency.readers.uploads import StatementUploads

    uploads = StatementUploads(inputs, sheet)
    peers: list[Peer] = []
    for index, company in enumerate(companies_to_compare(uploads.parts, inputs.companies, sheet)):
        section, remarks = sheet.unlisted(f"companies.{index}"), Remarks()
        section.entitle(company.name)
        try:
            statements = uploads.statements_of(company.parts, remarks)
            timeline = arranged(statements, inputs, remarks)
            period = _period_to_compare(timeline, inputs)
        except InvalidInput as refusal:
            peers.append(_left_out(company.name, refusal, inputs, section))
            continue
        section.listed_as = f"{company.name}." if index < _MOST_EXPLAINED else None
        worked = PeriodRatios(section, period, timeline.months, inputs, given(section, period.figures, _COMPARED), ())
        warn_of_periods([worked], statements.remarks, timeline.months, inputs, remarks)
        peers.append(Peer(company.name, worked, remarks, timeline.frequency))
    if all(peer.refusal for peer in peers):
        raise next(peer.refusal for peer in peers if peer.refusal)

    medians, ranks = ranked(peers, sheet, {name: places_of(name, inputs) for name in RATIOS})
    gather_remarks(peers, sheet)
    note_unchecked((part.file.name for part in uploads.parts if not part.refusal), sheet)
    if len(peers) > _MOST_EXPLAINED:
        sheet.note(f"The workings are those of the first {_MOST_EXPLAINED} companies. The workbook has them all.")
    sheet.assumptions["files"] = uploads.summary()
    sheet.missing |= reasons(medians, "median.")
    companies = [_compared(peer, own) for peer, own in zip(peers, ranks, strict=True)]
    return {"companies": companies, "median": {name: term.shown for name, term in medians.items()}}


def _period_to_compare(timeline: Timeline, inputs: ComparisonInputs) -> Period:
    """Return the latest period that has flows and balances, or else the latest that has flows."""
    periods = [period for period in timeline.periods if inputs.year in (None, period.anchor.year)]
    if not periods:
        first, last = timeline.periods[0], timeline.periods[-1]
        reason = f"No period ends in {inputs.year}. They run from {first.label} to {last.label}."
        raise InvalidInput.at("year", reason, fixes=[Fix(f"Compare {last.anchor.year}", {"year": last.anchor.year})])
    period = max(reversed(periods), key=lambda each: (has_flows(each), has_flows(each) and has_balances(each.figures)))
    if inputs.day_count == "actual":
        actual_days(period, timeline.months)  # refuses a period with no date, before any of it is on the sheet
    return period


def _left_out(name: str, refusal: InvalidInput, inputs: ComparisonInputs, section: Sheet) -> Peer:
    remarks, fault = Remarks(), refusal.faults[0]
    remarks.warn("company_left_out", fault.message, fault.fixes, "open")
    worked = PeriodRatios(section, _UNREAD, 12, inputs, given(section, {}, _COMPARED), ())
    return Peer(name, worked, remarks, refusal=refusal)


def _compared(peer: Peer, ranks: dict[str, int | None]) -> Compared:
    worked, period = peer.worked, peer.worked.period
    entry: Compared = {
        "name": peer.name,
        "period": period.label or None,
        "end": period.end.isoformat() if period.end else None,
        "frequency": peer.frequency,
        "ratios": {name: term.shown for name, term in worked.ratios.items()},
        "rank": ranks,
        "missing": reasons(worked.ratios),
        "figures": sourced(worked.sheet, "figures", period.figures, worked.figures),
    }
    if opening := sourced(worked.sheet, "opening", period.opening or {}, worked.opening):
        entry["opening"] = opening
    if peer.refusal:
        entry["reason"] = peer.refusal.faults[0].message
    return entry


_PANEL = """\
company,year,revenue,cogs,inventory,receivables,payables
North,2024,800,600,110,105,90
North,2025,900,660,154,111,97
South,2024,400,300,20,30,40
South,2025,450,330,24,34,48
"""

CALCULATOR = Calculator(
    name="efficiency-comparison",
    family="efficiency",
    title="Efficiency comparison",
    summary="The efficiency ratios of several companies side by side, with their medians and ranks.",
    formula="each company's ratios as in the report; median and rank over the companies that have the ratio",
    use_when="Use it for peers: several SEC companyfacts, a panel, or statements that each have a company.",
    not_when="For one company over time use efficiency-report.",
    inputs=ComparisonInputs,
    figures=Comparison,
    compute=compute,
    conclude=conclude,
    tables=comparison_tables,
    brief=Brief({"companies": slice(10)}, without=("figures", "opening")),
    example={"files": [{"name": "peers.csv", "text": _PANEL}]},
    notes=[
        "Rank 1 is the most efficient: the fastest turnover, fewest days or lowest cost, but the slowest payer.",
        "Ratios need no common currency. Each company's figures are in its own.",
        INDUSTRY_NOTE,
    ],
)
