"""Finds the period to which each column of each statement belongs, and the length of period to report."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date

from workings.core import limits
from workings.core.errors import InvalidInput, TooLarge
from workings.core.remarks import Remarks
from workings.core.wording import listed, quoted
from workings.efficiency.inputs import StatementInputs
from workings.efficiency.periods import MONTHS_IN
from workings.efficiency.readers.tables.columns import Slot
from workings.efficiency.readers.tables.fiscal_quarters import on_the_calendar
from workings.efficiency.timeline import frequency_fixes, length_name, months_spanned

_NEAR = 7  # days


def period_of_each_column(slots: Iterable[Slot], year_end: int | None, remarks: Remarks) -> dict[Slot, Slot]:
    """`Sep 2024` and `FY2024` both find `2024-09-28`. `year_end` is the caller's month."""
    distinct = list(dict.fromkeys(slots))
    if len({slot.anchor for slot in distinct}) > limits.PERIODS:
        raise TooLarge.at("files", f"The files hold more than the limit of {limits.PERIODS} periods.")
    placed = on_the_calendar(distinct, year_end, remarks)
    period_of = _by_nearness(sorted(placed.values(), key=lambda slot: slot.anchor))
    period_of |= _by_year(period_of, remarks)
    return {slot: period_of[moved] for slot, moved in placed.items()}


def _by_nearness(ordered: Iterable[Slot]) -> dict[Slot, Slot]:
    runs: list[list[Slot]] = []
    for slot in ordered:
        if runs and (slot.anchor - runs[-1][0].anchor).days <= _NEAR:
            runs[-1].append(slot)
        else:
            runs.append([slot])
    period_of: dict[Slot, Slot] = {}
    for run in runs:
        best = min(run, key=lambda slot: (slot.end is None, slot.anchor.day > 29)) if run[1:] else run[0]
        period_of |= dict.fromkeys(run, best)
    return period_of


def _by_year(period_of: Mapping[Slot, Slot], remarks: Remarks) -> dict[Slot, Slot]:
    """A retailer names a year that ends in January or February for the one before, as the latest of each shows."""
    named = [slot for slot, period in period_of.items() if not period.end and slot.months == 12]
    dated = list(dict.fromkeys(period for period in period_of.values() if period.end)) if named else []
    if not dated:
        return {}
    lag = int(dated[-1].anchor.month <= 3 and dated[-1].anchor.year == named[-1].anchor.year + 1)
    matched = {}
    for slot in named:
        if len(same := [period for period in dated if period.anchor.year == slot.anchor.year + lag]) == 1:
            matched[slot] = same[0]
    if matched:
        slot, period = list(matched.items())[-1]
        remarks.warn(
            "matched_by_year",
            f"{quoted(slot.label)} has no date, and was matched with {period.end}; other years likewise. "
            "If the fiscal year is named otherwise, head it with its end date.",
        )
    return matched


def choose_length(
    sales: Mapping[Slot, date], balances: Collection[date], inputs: StatementInputs, remarks: Remarks
) -> tuple[int | None, bool]:
    """A filing shows a quarter beside the year to date. Gives the months to use, and whether to leave others out.

    `sales` has the date of each column of flows.
    """
    ends: dict[int, set[date]] = {}
    for slot, anchor in sales.items():
        if slot.months:
            ends.setdefault(slot.months, set()).add(anchor)
    asked = MONTHS_IN.get(inputs.frequency or "")
    if not asked:
        lengths = sorted(length for length in ends if inputs.frequency != "ttm" or 12 % length == 0) or sorted(ends)
        if len(lengths) < 2:
            return next(iter(lengths), None), True
        return max(lengths, key=lambda length: _merit(length, ends[length], balances, inputs)), True
    if not ends or asked in ends:
        return asked, True
    is_stated = any(slot.is_stated for slot in sales)
    shorter = [length for length in ends if asked % length == 0]
    if shorter and (is_stated or len(ends[max(shorter)]) > 1):
        return max(shorter, key=lambda length: (length * len(ends[length]), length)), True
    there = listed([length_name(length) for length in sorted(ends)])
    if is_stated:
        reason = f"The files' periods are {there}, not {inputs.frequency}, and cannot be added up to that."
        raise InvalidInput.at("frequency", reason, fixes=frequency_fixes(ends))
    if min(ends) > asked:  # the same quarter of several years, perhaps
        message = f"The files' dates look {there}, but were taken as {inputs.frequency}."
        remarks.warn("frequency_differs", message, frequency_fixes(ends))
    return asked, False


def _merit(months: int, ends: set[date], balances: Collection[date], inputs: StatementInputs) -> tuple[int, ...]:
    """First the periods that have the balances which their ratios need."""
    closed = [end for end in ends if end in balances]
    opened = [end for end in closed if any(months_spanned((end - day).days) == months for day in balances if day < end)]
    usable = 0 if inputs.frequency == "ttm" else len(closed if inputs.basis == "ending" else opened)
    return usable, months in MONTHS_IN.values(), len(ends)
