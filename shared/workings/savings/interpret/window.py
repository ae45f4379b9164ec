"""Chooses the months to measure, and warns where the data does not cover them."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import counted, listed
from workings.savings.interpret.coverage import Coverage, coverages
from workings.savings.ledger import Ledger, Line
from workings.savings.months import MOST_MONTHS, USUAL_MONTHS, first_day, in_words, month_of

_OURS_TO_CHOOSE: dict[str, Any] = {"as_of": None, "months_count": None}


class Asked(NamedTuple):
    """What the caller fixed. Without files, both are always given."""

    as_of: date | None
    months_count: int | None
    today: date


class Window(NamedTuple):
    months: range
    available: int = 0  # the full months that could be measured, if the length was ours to choose
    ends_early: bool = False  # so its last month is not ranked
    why_empty: str = ""


def choose_window(ledger: Ledger, lines: list[Line], asked: Asked, remarks: Remarks) -> Window:
    """Return the window for the lines of the budget accounts, which are in order of day."""
    if not lines:
        return Window(range(0), why_empty="No budget account has a transaction.")
    return _Chooser(ledger, lines, asked, remarks).window()


class _Chooser:
    def __init__(self, ledger: Ledger, lines: list[Line], asked: Asked, remarks: Remarks) -> None:
        self._ledger, self._asked, self._remarks = ledger, asked, remarks
        self._first, self._last = lines[0].day, lines[-1].day
        every = coverages(ledger, lines)
        self._accounts = [each for each in every if len(every) > 1 and each.matters] or every
        self._end = month_of(
            asked.as_of or (asked.today if month_of(self._first) < month_of(asked.today) else date.max)
        )
        self._data = range(
            month_of(self._first), self._end if ledger.is_live else min(self._end, month_of(self._last) + 1)
        )
        stops = (self._end if ledger.is_live else each.full_months.stop for each in self._accounts)
        self._full = range(
            max(self._data.start, *(each.full_months.start for each in self._accounts)), min(self._data.stop, *stops)
        )

    def window(self) -> Window:
        months = self._months()
        if self._asked.as_of and self._data.stop < self._end:
            self._warn_of_stale_data()
        if not months:
            is_later = self._data.start >= self._end
            why = f"starts on {self._first}, after" if is_later else f"ends on {self._last}, before"
            return Window(months, why_empty=f"The data {why} the months asked for.")
        ends_early = self._warn_of_partial_months(months)
        self._warn_of_uneven_files(months)
        for account in self._accounts if self._ledger.files else ():
            self._warn_of_holes(account, months)
        if self._asked.months_count and len(months) < self._asked.months_count:
            self._remarks.note(
                f"The data covers only {len(months)} of the {self._asked.months_count} months asked for."
            )
        available = 0 if self._asked.months_count else min(MOST_MONTHS, months.stop - self._full.start)
        if available > len(months):
            fix = Fix(f"Measure {counted(available, 'month')}", {"months_count": available})
            self._remarks.warn("more_months", f"The files cover more than the {len(months)} months measured.", [fix])
        return Window(months, available, ends_early)

    def _months(self) -> range:
        as_of, count, _ = self._asked
        if as_of and count:
            return range(max(self._data.start, self._end - count), self._data.stop)
        best = self._full or self._data
        stop = self._end if as_of and self._data.stop == self._end else best.stop
        start = self._data.start if count and stop - count >= self._data.start else best.start
        return range(max(start, stop - (count or USUAL_MONTHS)), stop)

    def _fixes(self, months: range) -> list[Fix]:
        """Return the fix that measures only full months. With files it names no date, so that later ones will count."""
        full = range(max(months.start, self._full.start), min(months.stop, self._full.stop))
        if full.stop == months.stop and full:
            return [Fix(f"Measure only {in_words(full)}", {"months_count": len(full)})]
        if self._ledger.files:
            return [Fix("Measure the months that the files cover in full", _OURS_TO_CHOOSE)] if self._full else []
        window = {"as_of": str(first_day(full.stop)), "months_count": len(full)}
        return [Fix(f"Measure only {in_words(full)}", window)] if full else []

    def _warn_of_stale_data(self) -> None:
        as_of = None if self._ledger.files else str(first_day(self._data.stop))
        fix = Fix("Measure up to where the data ends", {"as_of": as_of})
        self._remarks.warn("stale_data", f"The data ends on {self._last}, so later months are not counted.", [fix])

    def _warn_of_partial_months(self, months: range) -> bool:
        """Return true if the last month measured is one of them."""
        late = [each for each in self._accounts if each.full_months.start > each.months.start]
        early = [x for x in self._accounts if x.full_months.stop < x.months.stop and not self._ledger.is_live]
        edges = (
            ("partial_first_month", "starts", [(each.first, each.name) for each in late]),
            ("partial_last_month", "ends", [(each.last, each.name) for each in early]),
        )
        for code, verb, days in edges:
            if measured := [(day, name) for day, name in days if month_of(day) in months]:
                day, name = min(measured)
                message = f"{name} {verb} on {day}, so {day:%B %Y} is incomplete, and it is counted as a month."
                self._remarks.warn(code, message, self._fixes(months), "open")
            elif beside := [(day, name) for day, name in days if month_of(day) in (months.start - 1, months.stop)]:
                day, name = min(beside)
                self._remarks.note(f"{name} {verb} on {day}, so {day:%B %Y} is incomplete and was left out.")
        return len(months) > 1 and any(month_of(each.last) == months[-1] for each in early)

    def _warn_of_uneven_files(self, months: range) -> None:
        spans = listed([f"{each.name} has {in_words(each.months)}" for each in self._accounts], at_most=4)
        message = f"The files cover different months: {spans}."
        fulls = [each.full_months for each in self._accounts]
        widest = range(min(each.start for each in fulls), min(self._data.stop, max(each.stop for each in fulls)))
        wanted = widest[-(self._asked.months_count or USUAL_MONTHS) :]
        if self._accounts[1:] and any(months[0] not in x.months or months[-1] not in x.months for x in self._accounts):
            advice = " A month that one of them lacks is missing its income or its spending."
            self._remarks.warn("uneven_coverage", message + advice, self._fixes(months), "open")
        elif self._accounts[1:] and wanted and (wanted.start < months.start or wanted.stop > months.stop):
            # An account that has no income may simply be new or closed, and then the other months are complete.
            short = [x for x in self._accounts if wanted[0] not in x.months or wanted[-1] not in x.months]
            is_open = 2 * len(months) < len(wanted) and not any(x.has_income for x in short)
            whole: dict[str, Any] = {"months_count": len(wanted)}
            whole |= {"as_of": str(first_day(wanted.stop))} if wanted.stop > months.stop else {}
            fixes = [Fix(f"Measure {in_words(wanted)} all the same", whole)]
            advice = f" Only {in_words(months)}, which they all cover in full, was measured."
            self._remarks.warn("uneven_coverage", message + advice, fixes, "open" if is_open and short else "assumed")

    def _warn_of_holes(self, account: Coverage, months: range) -> None:
        start, end = first_day(months.start), first_day(months.stop) - timedelta(1)
        if holes := sorted({(before, after) for before, after in account.holes() if after > start and before < end}):
            gaps = listed([f"between {before} and {after}" for before, after in holes], at_most=3)
            later = months.stop - month_of(holes[-1][1] - timedelta(4)) - 1
            fixes = (
                [Fix(f"Measure only {in_words(months[-later:])}", {"months_count": later})]
                if 0 < later < len(months)
                else []
            )
            message = f"The account of {account.name} seems to lack its lines {gaps}. Download those days too."
            self._remarks.warn("months_missing", message, fixes, "open")
