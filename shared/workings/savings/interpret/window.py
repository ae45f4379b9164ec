"""Chooses the months to measure, and warns where the data does not cover them."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from workings.core.calendar import first_day, in_words, last_day, month_of
from workings.core.remarks import Fix, Remarks, WarningKind, skip_fix
from workings.core.wording import counted, listed
from workings.savings.interpret.coverage import Coverage, coverages
from workings.savings.ledger import MOST_MONTHS, USUAL_MONTHS, Ledger, Line

_EDGE = timedelta(4)  # a hole that reaches no further into a month leaves it whole


class Asked(NamedTuple):
    """This is what the caller fixed. Without files, both are always given."""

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
        return Window(range(0), why_empty="No day-to-day account has a transaction.")
    return _Chooser(ledger, lines, asked, remarks).window()


def _shared(*spans: range) -> range:
    return range(max(span.start for span in spans), min(span.stop for span in spans))


class _Chooser:
    def __init__(self, ledger: Ledger, lines: list[Line], asked: Asked, remarks: Remarks) -> None:
        self._ledger, self._asked, self._remarks = ledger, asked, remarks
        self._first, self._last = lines[0].day, lines[-1].day
        every = coverages(ledger, lines)
        self._accounts = [each for each in every if every[1:] and each.matters] or every
        # The present month is not over, and is measured only if there is no other.
        self._end = month_of(asked.as_of or (asked.today if self._first < asked.today.replace(day=1) else date.max))
        stop = self._end if ledger.is_live else min(self._end, month_of(self._last) + 1)
        self._data = range(month_of(self._first), stop)
        fulls = (range(x.full_months.start, stop) if ledger.is_live else x.full_months for x in self._accounts)
        self._full = _shared(self._data, *fulls)

    def window(self) -> Window:
        (as_of, count, _), months, is_live = self._asked, self._months(), self._ledger.is_live
        if as_of and self._data.stop < self._end:
            end = None if self._ledger.files else str(first_day(self._data.stop))
            message = f"The data ends on {self._last}, so later months are not counted."
            self._remarks.warn("stale_data", message, [Fix("Measure up to where the data ends", {"as_of": end})])
        if not months:
            return Window(months, why_empty=f"The data covers only {self._first} to {self._last}.")
        late = [(x.first, x.name) for x in self._accounts if x.full_months.start > x.months.start]
        early = [(x.last, x.name) for x in self._accounts if x.full_months.stop < x.months.stop and not is_live]
        ends_early = self._warn_of_partial_month("partial_last_month", "ends", early, months)
        self._warn_of_partial_month("partial_first_month", "starts", late if months[ends_early:] else [], months)
        for account in self._accounts if self._ledger.files else ():
            self._warn_of_holes(account, months)
        self._warn_of_uneven_files(months)
        if count and len(months) < count:
            self._remarks.note(f"The data covers only {len(months)} of the {count} months asked for.")
        if (available := 0 if count else min(MOST_MONTHS, months.stop - self._full.start)) > len(months):
            fix = Fix(f"Measure {counted(available, 'month')}", self._last_months(available))
            self._remarks.warn("more_months", f"The files cover more than the {len(months)} months measured.", [fix])
        return Window(months, available, ends_early and len(months) > 1)

    def _months(self) -> range:
        as_of, count, _ = self._asked
        if as_of and count:
            return range(max(self._data.start, self._end - count), self._data.stop)
        best = self._full or self._data
        stop = self._end if as_of and self._data.stop == self._end else best.stop
        start = self._data.start if count and stop - count >= self._data.start else best.start
        return range(max(start, stop - (count or USUAL_MONTHS)), stop)

    def _last_months(self, count: int) -> dict[str, Any]:
        """Return the options that count months back from the data's end, and not from a later `as_of`."""
        is_stale = self._asked.as_of and self._ledger.files and self._data.stop < self._end
        return {"months_count": count} | ({"as_of": None} if is_stale else {})

    def _fixes(self, months: range) -> list[Fix]:
        """Return the fix that measures only full months. With files it names no date, so that later ones will count."""
        if (full := _shared(months, self._full)) and (full.stop == months.stop or not self._ledger.files):
            end = {} if full.stop == months.stop else {"as_of": str(first_day(full.stop))}
            return [Fix(f"Measure only {in_words(full)}", self._last_months(len(full)) | end)]
        ours = Fix("Measure the months that the files cover in full", {"as_of": None, "months_count": None})
        return [ours] if self._full and self._ledger.files else []

    def _warn_of_partial_month(self, code: str, verb: str, edges: list[tuple[date, str]], months: range) -> bool:
        """Return true if one of the months in which the data starts or ends is measured."""
        for day, name in sorted(edges, key=lambda edge: (month_of(edge[0]) not in months, edge)):
            message = f"{name} {verb} on {day}, so {day:%B %Y} is incomplete"
            if month_of(day) in months:
                self._remarks.warn(code, f"{message}, and it is counted as a month.", self._fixes(months), "open")
                return True
            if month_of(day) in (months.start - 1, months.stop):
                self._remarks.note(f"{message} and was left out.")
                break
        return False

    def _warn_of_uneven_files(self, months: range) -> None:
        if not self._accounts[1:]:
            return
        spans = listed([f"{each.name} has {in_words(each.months)}" for each in self._accounts], at_most=4)
        message, fulls = f"The files cover different months: {spans}.", [x.full_months for x in self._accounts]
        widest = _shared(self._data, range(min(each.start for each in fulls), max(each.stop for each in fulls)))
        wanted = widest[-(self._asked.months_count or USUAL_MONTHS) :]
        if any(_shared(months, each.months) != months for each in self._accounts):
            advice = " A month that one of them lacks is missing its income or its spending."
            self._remarks.warn("uneven_coverage", message + advice, self._fixes(months), "open")
        elif _shared(wanted, months) != wanted and any(_shared(wanted, x.months) != wanted for x in self._accounts):
            ended = [file.name for x in self._accounts if x.full_months.stop < wanted.stop for file in x.files]
            longer = Fix(f"Measure {in_words(wanted)} all the same", self._last_months(len(wanted)))
            advice = f" Only {in_words(months)}, which they all cover in full, was measured."
            # A small account that cuts most months away may just be new, and then those months are complete.
            is_small = all(each.share < 1 / 2 for each in self._accounts if _shared(wanted, each.months) != wanted)
            kind: WarningKind = "open" if is_small and 2 * len(months) < len(wanted) else "assumed"
            self._remarks.warn("uneven_coverage", message + advice, [skip_fix(*ended) if ended else longer], kind)

    def _warn_of_holes(self, account: Coverage, months: range) -> None:
        start, end = first_day(months[0]) + _EDGE, last_day(months[-1]) - _EDGE
        if holes := sorted({(before, after) for before, after in account.holes() if after > start and before < end}):
            gaps = listed([f"between {before} and {after}" for before, after in holes], at_most=3)
            later = range(month_of(holes[-1][1] - _EDGE) + 1, months.stop)
            message = f"The account of {account.name} seems to lack its lines {gaps}. Download those days too."
            fixes = self._fixes(later) if later and later.start > months.start else []
            self._remarks.warn("months_missing", message, fixes, "open")
