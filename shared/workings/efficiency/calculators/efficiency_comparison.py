from typing import Any

from workings.core.brief import Brief
from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.sheet import Sheet
from workings.efficiency import peers, warnings
from workings.efficiency.calculators._comparison_result import Compared, Comparison, conclude, tables
from workings.efficiency.calculators._ratio_types import reasons, sourced
from workings.efficiency.findings import report_findings
from workings.efficiency.inputs import ComparisonInputs
from workings.efficiency.items import BALANCES, ITEMS, MAIN_ITEMS, OPENING
from workings.efficiency.peers import Peer
from workings.efficiency.period_ratios import PeriodRatios, PeriodTerms, given, places_of
from workings.efficiency.periods import Period, Statements
from workings.efficiency.ratios import INDUSTRY_NOTE, RATIOS
from workings.efficiency.roll_up import Timeline, arranged
from workings.efficiency.timeline import has_balances, has_flows

_MOST_EXPLAINED = 5  # companies
_COMPARED = [item for item in ITEMS if item in MAIN_ITEMS]
_AVERAGED = [item for item in _COMPARED if item in BALANCES]


def compute(inputs: ComparisonInputs, sheet: Sheet) -> Comparison:
    from workings.efficiency.readers.companies import statements_of
    from workings.efficiency.readers.grouping import companies_to_compare
    from workings.efficiency.readers.uploads import StatementUploads

    uploads = StatementUploads(inputs, sheet)
    found: list[Peer] = []
    for index, company in enumerate(companies_to_compare(uploads.parts, inputs.companies, sheet)):
        section, remarks = sheet.unlisted(f"companies.{index}"), Remarks()
        section.entitle(company.name)
        section.listed_as = f"{company.name}." if index < _MOST_EXPLAINED else None
        try:
            statements = statements_of(company.parts, uploads.context, remarks)
            found.append(_worked_out(company.name, statements, inputs, section, remarks))
        except InvalidInput as refusal:
            found.append(Peer(company.name, section, Remarks(), refusal=refusal))
    if all(peer.refusal for peer in found):
        raise next(peer.refusal for peer in found if peer.refusal)

    medians, ranks = peers.ranked(found, sheet, {name: places_of(name, inputs) for name in RATIOS})
    peers.gather_remarks(found, sheet)
    warnings.note_unchecked((part.file.name for part in uploads.parts if not part.refusal), sheet)
    warnings.note_the_basis(inputs, sheet)
    if len(found) > _MOST_EXPLAINED:
        sheet.note(f"The workings are those of the first {_MOST_EXPLAINED} companies. The workbook has them all.")
    sheet.assumptions["files"] = uploads.summary()
    sheet.missing |= reasons(medians, "median.")
    return {
        "companies": [_compared(peer, own) for peer, own in zip(found, ranks, strict=True)],
        "median": {name: term.shown for name, term in medians.items()},
    }


def _worked_out(name: str, statements: Statements, inputs: ComparisonInputs, section: Sheet, remarks: Remarks) -> Peer:
    timeline = arranged(statements, inputs, remarks)
    period = _period_to_compare(timeline, inputs)
    opening, within = {}, []
    figures = given(section, period.figures, _COMPARED)
    if inputs.basis != "ending":
        opening = given(section.unlisted("opening"), period.opening or {}, _AVERAGED, OPENING)
    for number, date in enumerate(period.within if inputs.basis == "all_dates" else (), 1):
        items = [item for item in _AVERAGED if item in date.figures]
        within.append(given(section.unlisted(f"date_{number}"), date.figures, items, f"Date {number} within: {{}}"))
    terms = PeriodTerms(figures, opening, within, period.opening is not None)
    ratios = PeriodRatios(section, period, timeline.months, terms, inputs)
    report_findings(
        warnings.concerning(statements.findings, [period], timeline.months, inputs.basis != "ending"), remarks
    )
    warnings.add_warnings([ratios], inputs, remarks)
    return Peer(name, section, remarks, ratios, timeline.frequency)


def _period_to_compare(timeline: Timeline, inputs: ComparisonInputs) -> Period:
    """The latest that has flows and balances, or else the latest with flows."""
    periods = [period for period in timeline.periods if inputs.year in (None, period.anchor.year)]
    if not periods:
        first, last = timeline.periods[0], timeline.periods[-1]
        reason = f"No period ends in {inputs.year}. They run from {first.label} to {last.label}."
        raise InvalidInput.at("year", reason, fixes=[Fix(f"Compare {last.anchor.year}", {"year": last.anchor.year})])
    return max(reversed(periods), key=lambda period: has_flows(period) * (1 + has_balances(period.figures)))


def _compared(peer: Peer, ranks: dict[str, int | None]) -> Compared:
    if not (now := peer.ratios):
        reason = str(peer.refusal)
        nulls: Any = dict.fromkeys(RATIOS)
        missing = dict.fromkeys(RATIOS, "The company could not be read.")
        return {
            "name": peer.name,
            "period": None,
            "end": None,
            "frequency": None,
            "ratios": nulls,
            "rank": ranks,
            "missing": missing,
            "figures": {},
            "reason": reason,
        }
    period = now.period
    entry: Compared = {
        "name": peer.name,
        "period": period.label,
        "end": period.end.isoformat() if period.end else None,
        "frequency": peer.frequency,
        "ratios": {name: term.shown for name, term in now.ratios.items()},
        "rank": ranks,
        "missing": reasons(now.ratios),
        "figures": sourced(peer.sheet, "figures", period.figures, now.terms.figures),
    }
    if opening := sourced(peer.sheet, "opening", period.opening or {}, now.terms.opening):
        entry["opening"] = opening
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
    tables=tables,
    brief=Brief({"companies": slice(10)}, without=("figures", "opening")),
    example={"files": [{"name": "peers.csv", "text": _PANEL}]},
    notes=[
        "Rank 1 is the most efficient: the fastest turnover, fewest days or lowest cost, but the slowest payer.",
        "Ratios need no common currency. Each company's figures are in its own.",
        INDUSTRY_NOTE,
    ],
)
