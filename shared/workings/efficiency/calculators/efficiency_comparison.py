from typing import TYPE_CHECKING

from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.remarks import Fix, Remarks
from workings.core.result import Brief
from workings.core.sheet import Sheet
from workings.efficiency.advice.method import Payables, with_basis
from workings.efficiency.advice.peer_remarks import conclude, gather_remarks
from workings.efficiency.advice.ratio_warnings import note_unchecked, warn_of_periods
from workings.efficiency.arithmetic.peers import Peer, gaps, leave_out_unlike, rank
from workings.efficiency.arithmetic.period_ratios import NOT_BOUGHT, PeriodRatios, given
from workings.efficiency.calculators._ratio_tables import comparison_tables
from workings.efficiency.inputs import ComparisonInputs
from workings.efficiency.items import ITEMS, MAIN_ITEMS
from workings.efficiency.periods import Period, has_balances, has_flows
from workings.efficiency.ratios import INDUSTRY_NOTE
from workings.efficiency.results import Compared, Comparison, reasons, sourced
from workings.efficiency.roll_up import Timeline, arranged
from workings.efficiency.timeline import actual_days

if TYPE_CHECKING:
    from workings.efficiency.interpret.companies import Company
    from workings.efficiency.readers.uploads import StatementUploads

_MOST_EXPLAINED = 5  # companies
_COMPARED = [item for item in ITEMS if item in MAIN_ITEMS]


def compute(inputs: ComparisonInputs, sheet: Sheet) -> Comparison:
    from workings.efficiency.interpret.companies import companies_to_compare, the_one_called
    from workings.efficiency.readers.uploads import StatementUploads

    uploads = StatementUploads(inputs, sheet)
    companies = companies_to_compare(uploads.parts, inputs.companies, sheet)
    peers = [_read(company, uploads, inputs) for company in companies]
    if all(peer.refusal for peer in peers):
        raise next(peer.refusal for peer in peers if peer.refusal)
    inputs = with_basis(inputs, [peer.period for peer in peers], sheet)
    for index, peer in enumerate(peers):
        peer.worked = _worked_out(peer, index, inputs, sheet)
    leave_out_unlike(peers)
    medians = rank(peers, sheet)
    gather_remarks(peers, sheet)
    note_unchecked((part.file.name for part in uploads.parts if not part.refusal), sheet)
    if len(peers) > _MOST_EXPLAINED:
        sheet.note(f"The workings are those of the first {_MOST_EXPLAINED} companies. The workbook has them all.")
    sheet.assumptions |= {"files": uploads.summary(), "basis": inputs.basis}
    sheet.missing |= reasons(medians, "median.")
    result = Comparison(companies=list(map(_entry, peers)), median={name: each.shown for name, each in medians.items()})
    if inputs.subject is None:
        return result
    name = the_one_called(inputs.subject, companies, "subject", "Take {} as the subject").name
    subject = next(peer for peer in peers if peer.name == name)
    return {"subject": subject.name, "gaps": gaps(subject, peers, sheet), **result}


def _read(company: "Company", uploads: "StatementUploads", inputs: ComparisonInputs) -> Peer:
    remarks = Remarks()
    try:
        statements = uploads.statements_of(company.parts, remarks)
        timeline = arranged(statements, inputs, remarks)
        period = _period_to_compare(timeline, inputs)
    except InvalidInput as refusal:
        remarks = Remarks()
        remarks.warn("company_left_out", refusal.faults[0].message, refusal.faults[0].fixes, "open")
        return Peer(company.name, remarks, refusal=refusal)
    return Peer(company.name, remarks, period, timeline.months, timeline.frequency, statements.remarks)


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


def _worked_out(peer: Peer, index: int, inputs: ComparisonInputs, sheet: Sheet) -> PeriodRatios:
    section, period = sheet.unlisted(f"companies.{index}", peer.name), peer.period
    section.listed_as = f"{peer.name}." if index < _MOST_EXPLAINED and not peer.refusal else None
    payables, items = Payables([period], inputs.payables_against), _COMPARED
    if payables.against == "all_costs":
        inputs = inputs.model_copy(update={"payables_against": "all_costs"})
        items = [*items, *(item for item in NOT_BOUGHT if item in period.figures)]
    worked = PeriodRatios(section, period, peer.months, inputs, given(section, period.figures, items), ())
    payables.warn(worked, peer.remarks)
    warn_of_periods([worked], [worked], peer.dated, peer.remarks)
    is_warned = inputs.basis == "ending" or any(warning.code == "no_opening_balance" for warning in sheet.warnings)
    if has_balances(period.figures) and not has_balances(period.opening) and not is_warned:
        fix = Fix("Compare closing balances", {"basis": "ending"})
        peer.remarks.warn("no_opening_balance", "There are no opening balances, so it has no averages.", [fix])
    return worked


def _entry(peer: Peer) -> Compared:
    worked, period = peer.worked, peer.period
    entry: Compared = {
        "name": peer.name,
        "period": period.label or None,
        "end": period.end.isoformat() if period.end else None,
        "frequency": peer.frequency,
        "ratios": {name: term.shown for name, term in worked.ratios.items()},
        "rank": peer.rank,
        "missing": reasons(worked.ratios),
        "figures": sourced(worked.sheet, "figures", period.figures, worked.figures),
    }
    if opening := sourced(worked.sheet, "opening", period.opening or {}, worked.opening):
        entry["opening"] = opening
    if unranked := reasons({name: term for name, term in peer.compared.items() if name in worked.values}):
        entry["not_ranked"] = unranked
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
