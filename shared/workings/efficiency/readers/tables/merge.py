"""Brings the figures of several statements together, one for each item and period."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import Fault, InvalidInput, TooLarge
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.core.wording import listed, money, quoted
from workings.efficiency.items import BALANCES, HELPERS
from workings.efficiency.periods import MONTHS_IN, Figure, Period, Statements
from workings.efficiency.readers.derived import completed
from workings.efficiency.readers.options import StatementContext
from workings.efficiency.readers.tables.columns import Slot
from workings.efficiency.timeline import frequency_fixes, length_name, settle_length


class Candidate(NamedTuple):
    item: str
    slot: Slot
    rank: tuple[int, int]
    figure: Figure
    table: str  # its file's or sheet's name
    place: str  # such as `row 7`


def merged(
    entries: list[Candidate], slots: list[Slot], chosen: frozenset[str], context: StatementContext, remarks: Remarks
) -> Statements:
    months, left_out = _choose_length([entry for entry in entries if entry.item not in BALANCES], context, remarks)
    entries = [entry for entry in entries if entry.item in BALANCES or entry.slot not in left_out]
    period_of = _period_of_each_column(
        [entry.slot for entry in entries] + [slot for slot in slots if slot not in left_out], remarks
    )
    candidates: dict[Slot, dict[str, list[Candidate]]] = {period: {} for period in period_of.values()}
    for entry in entries:
        candidates[period_of[entry.slot]].setdefault(entry.item, []).append(entry)
    periods, faults = [], {}
    for period, by_item in sorted(candidates.items(), key=lambda pair: pair[0].anchor):
        figures = {}
        for item, rivals in by_item.items():
            rank = min(entry.rank for entry in rivals)
            best = [entry for entry in rivals if entry.rank == rank]
            if len({entry.figure.value for entry in best}) == 1:
                figures[item] = best[0].figure
            elif item not in HELPERS:
                fault = _tie(item, period, best)
                faults[fault.field] = fault
        start = next((entry.slot.start for entry in by_item.get("revenue", ())), None)
        figures = completed(figures, chosen=chosen)
        periods.append(Period(period.label, period.end, period.anchor, figures, start))
    if faults:
        raise InvalidInput.of(list(faults.values()), code="ambiguous_rows")
    return Statements(periods, settle_length(periods, context.frequency, months, remarks))


def _tie(item: str, period: Slot, best: list[Candidate]) -> Fault:
    names = listed([f"{entry.figure.source} ({money(float(entry.figure.value))})" for entry in best])
    if len({(entry.table, entry.place) for entry in best}) == 1:
        advice = "Send one company, and each period once."
        return Fault("files", f"The period {period.label} is given more than once, and differs: {names}. {advice}")
    example = f'{{"{item}": "{best[0].table[-97:]}, {best[0].place}"}}'
    fault = Fault(
        f"rows.{item}", f"These fit equally and differ for {period.label}: {names}. Choose in rows: {example}."
    )
    return fault.with_fixes(file_fix(each.table, f"Use {each.figure.source}", rows={item: each.place}) for each in best)


def _choose_length(flows: list[Candidate], context: StatementContext, remarks: Remarks) -> tuple[int | None, set[Slot]]:
    """A filing shows a quarter beside the year to date. Gives the months to use, and the columns of other lengths."""
    sales = [entry for entry in flows if entry.item in ("revenue", "cogs")] or flows
    counts = Counter(months for months, _ in {(entry.slot.months, entry.slot.anchor) for entry in sales} if months)
    months = MONTHS_IN.get(context.frequency or "")
    if months and counts and months not in counts:
        there = listed([length_name(length) for length in sorted(counts)])
        if any(entry.slot.is_stated for entry in sales):
            advice = "Leave frequency out, or use ttm to sum shorter periods into years."
            reason = f"The files' periods are {there}, not {context.frequency}. {advice}"
            raise InvalidInput.at("frequency", reason, fixes=frequency_fixes(counts))
        if min(counts) > months:  # the same quarter of several years, perhaps
            remarks.warn("frequency_differs", f"The files' dates look {there}, but were taken as {context.frequency}.")
        return months, set()
    months = months or max(
        sorted(counts), key=lambda length: (length in MONTHS_IN.values(), counts[length]), default=None
    )
    left_out = {entry.slot for entry in flows if months and entry.slot.months not in (None, months)}
    if months and left_out:
        names = sorted({f"{slot.months} months to {slot.label}" for slot in left_out})
        remarks.warn(
            "period_left_out",
            f"The report is for periods of {months} months, so the flows of {listed(names, at_most=4)} were left out. "
            "Set frequency to choose.",
            [] if context.frequency else frequency_fixes(counts.keys() - {months}),
        )
    return months, left_out


def _period_of_each_column(slots: list[Slot], remarks: Remarks) -> dict[Slot, Slot]:
    """The period to which each column belongs. `Sep 2024` and `FY2024` both find `2024-09-28`."""
    slots = list(dict.fromkeys(slots))
    if len({slot.anchor for slot in slots}) > limits.PERIODS:
        raise TooLarge.at("files", f"The files hold more than the limit of {limits.PERIODS} periods.")
    dated: dict[date, Slot] = {}
    period_of = {}
    for slot in sorted(slots, key=lambda slot: (slot.end is None, slot.anchor.day > 29)):
        near = next(filter(None, (dated.get(slot.anchor + timedelta(days)) for days in range(-7, 8))), None)
        period_of[slot] = near or _by_year(slot, dated, remarks) or dated.setdefault(slot.anchor, slot)
    return period_of


def _by_year(slot: Slot, dated: dict[date, Slot], remarks: Remarks) -> Slot | None:
    same_year = [period for period in dated.values() if period.end and period.end.year == slot.anchor.year]
    if slot.end or slot.months != 12 or len(same_year) != 1:
        return None
    if not any(doubt.code == "matched_by_year" for doubt in remarks.doubts):
        remarks.warn(
            "matched_by_year",
            f"{quoted(slot.label)} has no date, and was matched with {same_year[0].end}; other years likewise. "
            "If the fiscal year is named otherwise, head it with its end date.",
        )
    return same_year[0]
