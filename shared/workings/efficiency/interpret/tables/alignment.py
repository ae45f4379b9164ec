"""Finds the period to which each column of each statement belongs, whether it has a date or only a name."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date

from workings.core import limits
from workings.core.calendar import month_end
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.errors import TooLarge
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import quoted
from workings.efficiency.facts import Span
from workings.efficiency.timeline import month_count
from workings.efficiency.vocabulary import HEADINGS

_NEAR = 7  # days between a month's end and the end of a period of whole weeks
_SHIFTS = range(-11, 4)  # months by which a fiscal year may end before or after the calendar year of its name


def aligned(spans: Iterable[Span], year_end: int | None, remarks: Remarks) -> dict[Span, Span]:
    """Return each span with the end and name of its period, so that `Sep 2024` and `FY2024` both find `2024-09-28`."""
    distinct = list(dict.fromkeys(spans))
    if len({span.end for span in distinct}) > limits.PERIODS:
        raise TooLarge.at("files", f"The files hold more than the limit of {limits.PERIODS} periods.")
    named = [span for span in distinct if span.name and span.months != 12]
    dated = {month_count(span.end) for span in distinct if not span.name}
    shift = _fiscal_shift(named, dated, year_end, remarks) if named else 0
    placed = {span: span._replace(end=_moved(span, shift)) if shift and span.name else span for span in distinct}
    period_of = _by_nearness(sorted(placed.values(), key=lambda span: span.end))
    period_of |= _by_year(period_of, remarks)
    return {span: span._replace(end=period_of[at].end, name=period_of[at].name) for span, at in placed.items()}


def _by_nearness(ordered: Iterable[Span]) -> dict[Span, Span]:
    """Return for each span the most exact of those near it: a date before a name, and any day before a month's end."""
    runs: list[list[Span]] = []
    for span in ordered:
        if runs and (span.end - runs[-1][0].end).days <= _NEAR:
            runs[-1].append(span)
        else:
            runs.append([span])
    period_of: dict[Span, Span] = {}
    for run in runs:
        dated = [span for span in run if not span.name] or run
        period_of |= dict.fromkeys(run, next((span for span in dated if span.end.day < 30), dated[0]))
    return period_of


def _by_year(period_of: Mapping[Span, Span], remarks: Remarks) -> dict[Span, Span]:
    """Match named years with dates. A retailer names a year that ends by March for the one before."""
    named = [span for span, period in period_of.items() if period.name and span.months == 12]
    dated = list(dict.fromkeys(period for period in period_of.values() if not period.name)) if named else []
    if not dated:
        return {}
    lag = int(dated[-1].end.month <= 3 and dated[-1].end.year == named[-1].end.year + 1)
    same = {span: [period for period in dated if period.end.year == span.end.year + lag] for span in named}
    matched = {span: found[0] for span, found in same.items() if len(found) == 1}
    for span, period in list(matched.items())[-1:]:
        message = f"{quoted(span.label)} has no date, and was matched with {period.end}; other years likewise."
        advice = "If the fiscal year is named otherwise, head it with its end date."
        remarks.warn("matched_by_year", f"{message} {advice}", kind="assumed")
    return matched


def _fiscal_shift(named: Sequence[Span], dated: Collection[int], year_end: int | None, remarks: Remarks) -> int:
    """Return the months by which named quarters move: `Q1 FY25` may end in June 2024.

    Names that do not say that they are fiscal stay where they are, unless the caller gives the year's end.
    """
    months = {month_count(span.end) for span in named}
    is_fiscal = HEADINGS.says("fiscal", *(span.label for span in named))

    def candidate(shift: int) -> Candidate[int]:
        clues = [Clue(Evidence.PATTERN) for month in months if month + shift in dated]
        ends_together = is_fiscal and max(months) + shift == max(dated, default=0)
        return Candidate(
            shift, [*clues, Clue(Evidence.WORDING, "", ends_together), Clue(Evidence.DEFAULT, "", not shift)]
        )

    if year_end:
        shifts = (year_end - 12, year_end) if year_end < 12 else (0,)
        return Decision(map(candidate, shifts if is_fiscal else (0, *shifts))).choice
    best = Decision(map(candidate, _SHIFTS)).choice
    if not best or (not is_fiscal and sum(month + best in dated for month in months) < 2):
        return 0
    shift, last = best if is_fiscal else 0, max(named, key=lambda span: span.end)
    fixes = [
        Fix(f"The fiscal year ends in {date(2000, month, 1):%B}", {"fiscal_year_end_month": month})
        for month in (best % 12, 12)
    ]
    message = f"{quoted(last.label)} has no date, and was taken to end in {_moved(last, shift):%B %Y}; others likewise."
    remarks.warn("matched_by_year", message, fixes, "assumed" if is_fiscal else "open")
    return shift


def _moved(span: Span, shift: int) -> date:
    return month_end(span.end.year, span.end.month + shift)
