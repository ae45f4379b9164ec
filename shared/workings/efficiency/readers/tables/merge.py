"""Brings the figures of several statements together, one for each item and period."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import Fault, InvalidInput, TooLarge
from workings.core.sheet import Sheet
from workings.core.wording import listed, money, quoted
from workings.efficiency.periods import BALANCES, MONTHS_IN, Figure, Period, Statements
from workings.efficiency.readers.derived import HELPERS, completed
from workings.efficiency.readers.options import Options
from workings.efficiency.readers.tables.columns import Slot
from workings.efficiency.timeline import length_name, settle_length


class Entry(NamedTuple):
    item: str
    slot: Slot
    rank: tuple[int, int]
    figure: Figure
    place: str  # as `rows` would name it


def merged(entries: list[Entry], slots: list[Slot], options: Options, sheet: Sheet) -> Statements:
    months, left_out = _choose_length([entry for entry in entries if entry.item not in BALANCES], options, sheet)
    entries = [entry for entry in entries if entry.item in BALANCES or entry.slot not in left_out]
    homes = _homes([entry.slot for entry in entries] + [slot for slot in slots if slot not in left_out], sheet)
    candidates: dict[Slot, dict[str, list[Entry]]] = {home: {} for home in homes.values()}
    for entry in entries:
        candidates[homes[entry.slot]].setdefault(entry.item, []).append(entry)
    periods, faults = [], {}
    for home, by_item in sorted(candidates.items(), key=lambda pair: pair[0].anchor):
        figures = {}
        for item, rivals in by_item.items():
            rank = min(entry.rank for entry in rivals)
            best = [entry for entry in rivals if entry.rank == rank]
            if len({entry.figure.value for entry in best}) == 1:
                figures[item] = best[0].figure
            elif item not in HELPERS:
                fault = _tie(item, home, best)
                faults[fault.field] = fault
        start = next((entry.slot.start for entry in by_item.get("revenue", ())), None)
        figures = completed(figures, chosen=frozenset(options.rows))
        periods.append(Period(home.label, home.end, home.anchor, figures, start))
    if faults:
        raise InvalidInput.of(list(faults.values()), code="ambiguous_rows")
    return Statements(periods, settle_length(periods, options.frequency, months, sheet))


def _tie(item: str, home: Slot, best: list[Entry]) -> Fault:
    told = listed([f"{entry.figure.source} ({money(float(entry.figure.value))})" for entry in best])
    if len({entry.place for entry in best}) == 1:
        advice = "Send one company, and each period once."
        return Fault("files", f"The period {home.label} is given more than once, and differs: {told}. {advice}")
    example = f'{{"{item}": "{best[0].place}"}}'
    return Fault(f"rows.{item}", f"These fit equally and differ for {home.label}: {told}. Choose in rows: {example}.")


def _choose_length(flows: list[Entry], options: Options, sheet: Sheet) -> tuple[int | None, set[Slot]]:
    """A filing shows a quarter beside the year to date. Gives the months to use, and the columns of other lengths."""
    sales = [entry for entry in flows if entry.item in ("revenue", "cogs")] or flows
    counts = Counter(months for months, _ in {(entry.slot.months, entry.slot.anchor) for entry in sales} if months)
    months = MONTHS_IN.get(options.frequency or "")
    if months and counts and months not in counts:
        there = listed([length_name(length) for length in sorted(counts)])
        if any(entry.slot.is_stated for entry in sales):
            advice = "Leave frequency out, or use ttm to sum shorter periods into years."
            raise InvalidInput.at("frequency", f"The files' periods are {there}, not {options.frequency}. {advice}")
        if min(counts) > months:  # the same quarter of several years, perhaps
            sheet.warn("frequency_differs", f"The files' dates look {there}, but were taken as {options.frequency}.")
        return months, set()
    months = months or max(
        sorted(counts), key=lambda length: (length in MONTHS_IN.values(), counts[length]), default=None
    )
    left_out = {entry.slot for entry in flows if months and entry.slot.months not in (None, months)}
    if months and left_out:
        names = sorted({f"{slot.months} months to {slot.label}" for slot in left_out})
        sheet.warn(
            "period_left_out",
            f"The report is for periods of {months} months, so the flows of {listed(names, at_most=4)} were left out. "
            "Set frequency to choose.",
        )
    return months, left_out


def _homes(slots: list[Slot], sheet: Sheet) -> dict[Slot, Slot]:
    """The period to which each column belongs. `Sep 2024` and `FY2024` both find `2024-09-28`."""
    slots = list(dict.fromkeys(slots))
    if len({slot.anchor for slot in slots}) > limits.PERIODS:
        raise TooLarge.at("files", f"The files hold more than the limit of {limits.PERIODS} periods.")
    dated: dict[date, Slot] = {}
    homes = {}
    for slot in sorted(slots, key=lambda slot: (slot.end is None, slot.anchor.day > 29)):
        near = [home for day, home in dated.items() if abs((day - slot.anchor).days) <= 7]
        homes[slot] = near[0] if near else _by_year(slot, dated, sheet) or dated.setdefault(slot.anchor, slot)
    return homes


def _by_year(slot: Slot, dated: dict[date, Slot], sheet: Sheet) -> Slot | None:
    same_year = [home for home in dated.values() if home.end and home.end.year == slot.anchor.year]
    if slot.end or slot.months != 12 or len(same_year) != 1:
        return None
    if not any(warning["code"] == "matched_by_year" for warning in sheet.warnings):
        sheet.warn(
            "matched_by_year",
            f"{quoted(slot.label)} has no date, and was matched with {same_year[0].end}; other years likewise. "
            "If the fiscal year is named otherwise, head it with its end date.",
        )
    return same_year[0]
