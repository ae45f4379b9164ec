"""Places quarters and half years that have only a name: `Q1 FY25` may end in June 2024."""

import re
from collections.abc import Sequence
from datetime import date

from workings.core.calendar import month_end
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import quoted
from workings.efficiency.readers.tables.columns import Slot
from workings.efficiency.timeline import month_count

_FISCAL = re.compile(r"fy|fiscal|[0-9]{2}[-/][0-9]{2}$", re.IGNORECASE)


def on_the_calendar(slots: Sequence[Slot], year_end: int | None, remarks: Remarks) -> dict[Slot, Slot]:
    """Each slot with the anchor that its fiscal year gives it, as the caller or the dated columns show that year."""
    named = [slot for slot in slots if not slot.end and slot.months != 12]
    shift = _shift(named, {month_count(slot.anchor) for slot in slots if slot.end}, year_end, remarks) if named else 0
    return {slot: slot._replace(anchor=_moved(slot, shift)) if shift and not slot.end else slot for slot in slots}


def _shift(named: Sequence[Slot], dated: set[int], year_end: int | None, remarks: Remarks) -> int:
    """In months. Names that do not say they are fiscal stay where they are, unless the caller says so too."""
    months = {month_count(slot.anchor) for slot in named}
    is_fiscal = any(_FISCAL.search(slot.label) for slot in named)

    def fit(shift: int) -> tuple[int, bool, bool]:
        moved = {month + shift for month in months}
        return len(moved & dated), is_fiscal and max(moved) == max(dated, default=0), shift == 0

    if year_end:
        shifts = (year_end - 12, year_end) if year_end < 12 else (0,)
        return max(shifts if is_fiscal else (0, *shifts), key=fit)
    best = max(range(-11, 4), key=fit)
    if not best or (not is_fiscal and fit(best)[0] < 2):
        return 0
    shift, last = best if is_fiscal else 0, max(named, key=lambda slot: slot.anchor)
    fixes = [
        Fix(f"The fiscal year ends in {date(2000, month, 1):%B}", {"fiscal_year_end_month": month})
        for month in (best % 12, 12)
    ]
    remarks.warn(
        "matched_by_year",
        f"{quoted(last.label)} has no date, and was taken to end in {_moved(last, shift):%B %Y}; the others likewise. "
        "If it does not, set fiscal_year_end_month.",
        fixes,
    )
    return shift


def _moved(slot: Slot, shift: int) -> date:
    return month_end(slot.anchor.year, slot.anchor.month + shift)
