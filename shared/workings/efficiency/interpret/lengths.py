"""Chooses the length of period to report, and finds the spans of that length that the facts can give."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date

from workings.core import limits
from workings.core.calendar import month_end
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.errors import keep_within
from workings.core.grouping import by_key
from workings.core.remarks import Remarks
from workings.core.wording import counted, listed
from workings.efficiency.facts import Fact, Span
from workings.efficiency.inputs import FileInputs, basis_of
from workings.efficiency.items import AT_A_DATE, HELPERS, INCIDENTAL
from workings.efficiency.periods import MONTHS_IN
from workings.efficiency.sentences import refusal, warn
from workings.efficiency.timeline import DAY, frequency_fixes, length_name, month_count, months_spanned

_SHARED_DAYS = 20  # by two periods in a row at most, since filers mistype dates
_MOST_ENDS_IN_A_YEAR = 40


class Spans:
    """Holds the spans of the flows, each with its number of facts, and the dates of the balances."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        known = [fact for fact in facts if fact.value is not None]
        main = [fact for fact in known if fact.line.item not in INCIDENTAL | (AT_A_DATE & HELPERS)] or known
        flows = [fact for fact in main if fact.line.item not in AT_A_DATE]
        self.flows = Counter(span for _, span in {(fact.line.name, fact.span): None for fact in flows})
        self.sales = {fact.span for fact in flows if fact.line.item in ("revenue", "cogs")} or set(self.flows)
        self.balances = {fact.span.end for fact in main if fact.line.item in AT_A_DATE}
        self.ends = sorted({span.end for span in self.flows})
        self.are_filed = bool(known) and all(fact.document.is_filing for fact in known)
        keep_within(limits.PERIODS, len(self.flows) // 5, "periods")  # a quarter ends with its half, and its year

    def inside(self, span: Span) -> list[date]:
        """Return the days within the span on which other flows end."""
        first = bisect(self.ends, span.start or span.end - 366 * DAY)
        return self.ends[first : bisect(self.ends, span.end - DAY)][-_MOST_ENDS_IN_A_YEAR:]

    def left_over(self, months: int) -> Counter[Span]:
        """Return the spans of that length with which a longer one ends."""
        found: Counter[Span] = Counter()
        for span, count in self.flows.items():
            if span.is_stated and span.months and months < span.months <= 12 and span.months % months == 0:
                ends = (end for end in self.inside(span) if months_spanned((span.end - end).days) == months)
                found.update({span._replace(months=months, start=end + DAY): count for end in ends})
        return found

    def of_length(self, months: int) -> list[Span]:
        """Return those reported and those left over. Of two that overlap, the one with more facts is kept."""
        counts = Counter({span: count for span, count in self.flows.items() if span.months == months})
        counts.update(self.left_over(months))
        kept: list[Span] = []
        for span in sorted(counts, key=lambda span: (span in self.flows, counts[span], span.end), reverse=True):
            if all(_shared_days(span, other) < _SHARED_DAYS for other in kept):
                kept.append(span)
        return sorted(kept, key=lambda span: span.end)


def _shared_days(one: Span, other: Span) -> int:
    return (min(one.end, other.end) - max(one.start or one.end, other.start or other.end)).days


def with_odd_years(facts: list[Fact]) -> list[Fact]:
    """Count among the years a longer or shorter period that moved the year's end. It keeps its own start."""
    spans = {fact.span for fact in facts if fact.span.months and not fact.document.is_filing}
    years, odd = {month_count(span.end) for span in spans if span.months == 12}, {}
    for span in spans:
        last, months = month_count(span.end), span.months or 0
        is_stub = last + 12 in years and years.isdisjoint(range(last - months + 1, last + 12)) and not span.is_to_date
        if years and span.is_stated and (12 < months <= 18 or (is_stub and 4 < months < 12)):
            start = span.start or month_end(span.end.year, span.end.month - months) + DAY
            odd[span] = span._replace(months=12, start=start)
    return [fact._replace(span=odd.get(fact.span, fact.span)) for fact in facts] if odd else facts


def choose_length(spans: Spans, inputs: FileInputs, remarks: Remarks) -> tuple[int | None, bool]:
    """Return the months in each period, and whether flows of other lengths are left out."""
    ends = {months: set(days) for months, days in by_key((x.months, x.end) for x in spans.sales if x.months).items()}
    has_to_date = any(span.is_to_date for span in spans.sales)
    for months in (1, 3, 6) if has_to_date else list(ends) if inputs.frequency else ():
        if left := {span.end for span in spans.left_over(months)}:
            ends.setdefault(months, set()).update(left)
    if asked := MONTHS_IN.get(inputs.frequency or ""):
        return _as_asked(asked, ends, any(span.is_stated for span in spans.sales), remarks)
    if inputs.frequency == "ttm":
        ends = {months: own for months, own in ends.items() if 12 % months == 0} or ends
    elif spans.are_filed and 12 in ends:
        return 12, True
    if len(ends) < 2:
        return next(iter(ends), None), True
    months = Decision(Candidate(each, _clues(each, ends[each], spans.balances, inputs)) for each in sorted(ends)).choice
    others = {span.months for span in spans.flows if span.months and not span.is_to_date} - {months}
    if others and not inputs.frequency:
        lengths = listed([counted(length, "month") for length in sorted(others)])
        warn(remarks, "other_lengths", frequency_fixes(ends), length=counted(months, "month"), others=lengths)
    return months, True


def _clues(months: int, ends: set[date], balances: Collection[date], inputs: FileInputs) -> list[Clue]:
    """Return a clue for each period that has the balances which its ratios need, and a weaker one for each period."""
    closed = [end for end in ends if end in balances and inputs.frequency != "ttm"]
    opened = [end for end in closed if any(months_spanned((end - day).days) == months for day in balances if day < end)]
    clues = [Clue(Evidence.PATTERN) for _ in (closed if basis_of(inputs) == "ending" else opened)]
    is_usual = Clue(Evidence.WORDING, supports=months in MONTHS_IN.values())
    return [*clues, is_usual, *[Clue(Evidence.DEFAULT)] * len(ends)]


def _as_asked(asked: int, ends: dict[int, set[date]], is_stated: bool, remarks: Remarks) -> tuple[int, bool]:
    """Return the caller's length, or a shorter one that adds up to it."""
    if not ends or asked in ends:
        return asked, True
    shorter = [length for length in ends if asked % length == 0]
    if shorter and (is_stated or len(ends[max(shorter)]) > 1):
        return max(sorted(shorter, reverse=True), key=lambda length: length * len(ends[length])), True
    there, name = listed([length_name(length) for length in sorted(ends)]), length_name(asked)
    if is_stated:
        raise refusal("cannot_add_up", frequency_fixes(ends), there=there, asked=name)
    if min(ends) > asked:  # the same quarter of several years, perhaps
        warn(remarks, "frequency_differs", frequency_fixes(ends), there=there, asked=name)
    return asked, False
