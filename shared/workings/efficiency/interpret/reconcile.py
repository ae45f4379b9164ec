"""Turns one company's facts, from any documents, into its periods: one figure for each item in each."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta

from workings.core import limits
from workings.core.errors import keep_within
from workings.core.remarks import Remarks
from workings.efficiency.facts import Document, Fact, Span
from workings.efficiency.figure_remarks import DatedRemark
from workings.efficiency.inputs import FileInputs, basis_of
from workings.efficiency.interpret.lengths import Spans, choose_length, with_odd_years
from workings.efficiency.interpret.versions import Versions, conflict_warning, unbilled_warnings
from workings.efficiency.items import AT_A_DATE, HELPERS, MAIN_ITEMS
from workings.efficiency.periods import MONTHS_IN, Figure, Period, Statements
from workings.efficiency.readers.derived import completed
from workings.efficiency.sentences import note, refusal
from workings.efficiency.timeline import DAY, linked, settle_length

Chosen = dict[str, Fact]  # by item

_NEVER_AVERAGED = {"cash", "debt"}  # so each date keeps its best line, whatever the period's other end has
_CLEAR_OF_AN_END = 20  # days, by which a balance within a period lies from its ends
_WITHIN_THE_PERIOD_BEFORE = 40 * DAY


def reconcile(facts: Iterable[Fact], unwanted: Collection[str], inputs: FileInputs, remarks: Remarks) -> Statements:
    """Return the periods that the facts give. The `unwanted` items are never derived from others."""
    facts = with_odd_years(list(facts))
    spans = Spans(facts)
    months, leaves_out = choose_length(spans, inputs, remarks)
    if not spans.are_filed:
        facts = [_of_length(fact, months, leaves_out) for fact in facts]
    builder = _PeriodBuilder(Versions(facts), spans, unwanted, basis_of(inputs) == "all_dates")
    if spans.are_filed and months:
        periods = builder.filed(months)
        if inputs.frequency == "ttm" and months < 12:
            periods = _with_years(periods, builder.filed(12))
    else:
        periods = builder.at_every_date(facts, months)
        is_added_up = months and months < MONTHS_IN.get(inputs.frequency or "", 0)
        months = settle_length(periods, None if is_added_up else inputs.frequency, months, remarks)
    if not periods:
        raise refusal("no_flows")
    keep_within(limits.PERIODS, len(periods), "periods")
    if builder.versions.has_remainders:
        note(remarks, "remainders")
    currency = next((fact.document.currency for fact in facts if fact.document.is_filing), None)
    found = linked(periods, months, all(span.is_stated for span in spans.sales))
    return found._replace(remarks=[*found.remarks, *builder.all_remarks()], currency=currency)


def _of_length(fact: Fact, months: int | None, leaves_out: bool) -> Fact:
    """Return a flow whose length is unknown, or overruled by the caller, as one of the report's length."""
    is_kept = fact.span.months in (0, months) or (fact.span.months and leaves_out and months)
    return fact if is_kept else fact._replace(span=fact.span._replace(months=months))


def _with_years(parts: list[Period], years: list[Period]) -> list[Period]:
    """Let a reported year be the trailing year at its end, since a restatement may never have reached its quarters."""
    periods = {year.end: Period(year.label, year.end, year.anchor, {}) for year in years}
    periods |= {part.end: part for part in parts}
    periods |= {year.end: periods[year.end]._replace(year=year) for year in years}
    return sorted(periods.values(), key=lambda period: period.anchor)


class _PeriodBuilder:
    def __init__(self, versions: Versions, spans: Spans, unwanted: Collection[str], all_dates: bool) -> None:
        self.versions, self._spans, self._unwanted, self._all_dates = versions, spans, unwanted, all_dates
        self._balances = [item for item in versions.tiers if item in AT_A_DATE]
        self._flows = [item for item in versions.tiers if item not in AT_A_DATE]
        self._remarks: list[DatedRemark] = []
        self._conflicts: dict[tuple[Document, Document], list[tuple[Fact, Fact]]] = {}
        self._unbilled: list[tuple[Fact, Fact]] = []  # receivables, each with those not yet invoiced
        self._previous: Chosen = {}

    def at_every_date(self, facts: Sequence[Fact], months: int | None) -> list[Period]:
        """Return a period for each date that statements give, even one that has only balances."""
        spans = {span.end: span for span in self._spans.left_over(months)} if months else {}
        for fact in facts:
            if fact.span.months in (0, months) and fact.value is not None:
                spans.setdefault(fact.span.end, fact.span._replace(months=months, start=None))
        periods: list[Period] = []
        for end, span in sorted(spans.items()):
            chosen = self._best(self._flows, span) | self._best(self._balances, _day(end))
            stated = chosen["revenue"].span.start if "revenue" in chosen else None
            period = self._period(span, chosen)._replace(start=span.start or stated)
            if not periods and "opening_inventory" in chosen:  # as a trading account states it
                period = period._replace(opening={"inventory": self.versions.figure(chosen["opening_inventory"])})
            if chosen:
                periods.append(period)
        return periods

    def filed(self, months: int) -> list[Period]:
        """Return the periods that have flows, each with the balances of the day before it starts."""
        periods, self._previous = [], {}
        for span in self._spans.of_length(months):
            before = _day((span.start or span.end) - DAY)
            flows = self._best(self._flows, span)
            if MAIN_ITEMS.isdisjoint(completed(self._figures(flows), self._unwanted)):
                continue
            opening, closing = self._both_ends(before, _day(span.end))
            period = self._period(span, flows | closing, opening)._replace(within=self._within(span, closing))
            periods.append(period._replace(opening=completed(self._figures(opening))))
            self._remark_on(before, opening)
        return periods

    def all_remarks(self) -> list[DatedRemark]:
        found = [(pairs, conflict_warning(pairs)) for pairs in self._conflicts.values()]
        found += [(self._unbilled, it) for last in self._unbilled[-1:] for it in unbilled_warnings(*last)]
        for pairs, warning in found:
            self._remarks += [DatedRemark(it.span.end, it.span.label, it.line.item, warning) for it, _ in pairs]
        return self._remarks

    def _best(self, items: Iterable[str], span: Span) -> Chosen:
        return {item: found for item in items if (found := self.versions.best(item, span))}

    def _figures(self, chosen: Chosen) -> dict[str, Figure]:
        return {item: self.versions.figure(fact) for item, fact in chosen.items()}

    def _period(self, span: Span, chosen: Chosen, opening: Mapping[str, Fact] = {}) -> Period:
        figures = completed(self._figures(chosen), self._unwanted)
        self._remark_on(span, chosen)
        for item in sorted(self.versions.tiers.keys() - figures.keys()):
            hints = self.versions.hints(item, _day(span.end) if item in AT_A_DATE else span)
            self._remarks += [DatedRemark(span.end, span.label, item, hint) for hint in hints]
        if chosen.keys() >= {"receivables", "unbilled_receivables"}:
            self._unbilled.append((chosen["receivables"], chosen["unbilled_receivables"]))
        for item in sorted(MAIN_ITEMS & chosen.keys()):
            # A change from the period before matters only if that period is shown, unless it opens this one.
            back = _WITHIN_THE_PERIOD_BEFORE if item in opening else 0 * DAY
            self._remark_on_change(opening.get(item), chosen[item], 0 * DAY)
            self._remark_on_change(self._previous.get(item), chosen[item], back)
        self._previous |= chosen
        return Period(span.label, None if span.name else span.end, span.end, figures, span.start)

    def _remark_on(self, span: Span, chosen: Chosen) -> None:
        for item, fact in chosen.items():
            if item not in HELPERS:
                self._remarks += [DatedRemark(span.end, span.label, item, it) for it in self.versions.remarks(fact)]
            for other in self.versions.conflicts(fact):
                self._conflicts.setdefault((fact.document, other.document), []).append((fact, other))

    def _remark_on_change(self, earlier: Fact | None, later: Fact, back: timedelta) -> None:
        if earlier and (warning := self.versions.change_of_line(earlier, later)):
            old, new = earlier.span, later.span
            self._remarks.append(DatedRemark(old.end - back, old.label, later.line.item, warning, new.end))

    def _both_ends(self, first: Span, last: Span) -> tuple[Chosen, Chosen]:
        """Return the opening and closing balances, each item's from one tier if any has both."""
        opening, closing = self._best(self._balances, first), self._best(self._balances, last)
        for item in (opening.keys() & closing.keys()) - _NEVER_AVERAGED:
            for tier in self.versions.tiers[item]:
                begin, end = self.versions.of(item, first, tier), self.versions.of(item, last, tier)
                if begin and end and not end.line.is_of_parts:
                    opening[item], closing[item] = begin, end
                    break
        return opening, closing

    def _within(self, span: Span, closing: Chosen) -> list[Period]:
        """Return the balances at the ends of its quarters, from the tiers of its closing ones."""
        periods = []
        for day in self._spans.inside(span) if self._all_dates else ():
            found = ((item, self.versions.of(item, _day(day), at.line.tier)) for item, at in closing.items())
            chosen = {item: fact for item, fact in found if fact}
            if chosen and min(day - (span.start or day), span.end - day).days > _CLEAR_OF_AN_END:
                periods.append(Period(str(day), day, day, self._figures(chosen)))
        return periods


def _day(day: date) -> Span:
    return Span(day, 0)
