"""Periods from SEC companyfacts: the right fact for each, through restatements, new tags and year-to-date figures."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import reduce
from operator import add
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import InvalidInput, TooLarge
from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, listed, money, quoted
from workings.efficiency.items import BALANCES, HELPERS, STATEMENT_ITEMS, tiers
from workings.efficiency.periods import MONTHS_IN, Figure, Period, Statements
from workings.efficiency.readers.companyfacts.facts import Company, Fact, load
from workings.efficiency.readers.derived import completed
from workings.efficiency.readers.options import StatementContext
from workings.efficiency.timeline import frequency_fixes, length_name, months_spanned
from workings.files.archives import File

TAGS = {name: tiers(item.tags) for name, item in STATEMENT_ITEMS.items() if item.tags}
_DAY = timedelta(1)


class _Span(NamedTuple):
    start: date
    end: date
    months: int


class _Reading(NamedTuple):
    """The sum of some facts, less the sum of others."""

    added: list[Fact]
    taken: list[Fact]

    def figure(self) -> Figure:
        value = reduce(add, [fact.value for fact in self.added] + [-fact.value for fact in self.taken])
        source = " + ".join(f"{fact.tag}, {self._described(fact)}" for fact in self.added)
        source += "".join(f" − {self._described(fact)}" for fact in self.taken)
        return Figure(value, source, self.added[0].tag)

    def _described(self, fact: Fact) -> str:
        span = f"{fact.months} months to {fact.end}, " if self.taken else ""
        restated = f" (first filed as {money(float(fact.first_value))})" if fact.is_restated else ""
        return f"{span}{fact.filing}{restated}"


def read(file: File, others: list[File], context: StatementContext, remarks: Remarks) -> Statements:
    if others:
        raise file.refusal("a companyfacts file must be sent alone, since it has a whole company.")
    rows = context.settings(file, None).rows or {}
    tags = TAGS | {item: (tag.rpartition(":")[2].replace(" ", ""),) for item, tag in rows.items()}
    company = load(file, {tag for each in tags.values() for tier in each for tag in tier.replace("+", " ").split()})
    for item, tag in rows.items():
        if not any(part in company.series for part in tags[item][0].split("+")):
            hint = did_you_mean(tag, set(company.tags_seen[:5000]) - {tag})
            raise InvalidInput.at(f"rows.{item}", f"{file.name} has no amounts tagged {quoted(tag)}.{hint}")
    reader = _Reader(file, company, tags, frozenset(rows))
    if context.frequency == "ttm":
        statements = reader.for_trailing_years()
    else:
        months = MONTHS_IN[context.frequency or "annual"]
        statements = Statements(reader.periods(months), months)
    if not statements.periods:
        raise _nothing_found(file, company, statements.months)
    reader.remark(remarks)
    return statements._replace(summary={"company": company.name, "currency": company.currency})


def _nothing_found(file: File, company: Company, months: int) -> InvalidInput:
    lengths = {length for series in company.series.values() for _, length in series if length in MONTHS_IN.values()}
    if lengths - {months}:
        there = sorted(lengths - {months})
        reason = f"{file.name} has no {length_name(months)} figures, only {listed(list(map(length_name, there)))} ones."
        return InvalidInput.at("frequency", reason, fixes=frequency_fixes(there))
    seen = listed([quoted(tag) for tag in company.tags_seen]) or "no tags"
    return InvalidInput.at(
        file.field,
        f"{file.name}: looked for a year's or quarter's revenue or costs under US GAAP and IFRS tags such as Revenues "
        f"and CostOfSales, and saw {seen}. Name the tags to use in rows.",
        code="no_statements",
    )


class _Reader:
    def __init__(self, file: File, company: Company, tags: dict[str, tuple[str, ...]], chosen: frozenset[str]) -> None:
        self._company, self._tags, self._chosen = company, tags, chosen
        self._restated: set[tuple[date, str]] = set()
        self._half_restated: set[tuple[date, str]] = set()
        self._derived = False
        self._spans = Counter(
            _Span(fact.start, end, months)
            for series in company.series.values()
            for (end, months), fact in series.items()
            if fact.start
        )
        self._ends = sorted({span.end for span in self._spans})
        if len(self._spans) > 5 * limits.PERIODS:
            raise TooLarge.at(file.field, f"{file.name} has more than the limit of {limits.PERIODS} periods.")

    def for_trailing_years(self) -> Statements:
        """Where a fiscal year ends, it is the trailing year, even if a restatement never reached its quarters."""
        years = {year.end: year for year in self.periods(12)}
        for months in (3, 6):
            if parts := {part.end: replace(part, year=years.get(part.end)) for part in self.periods(months)}:
                alone = {end: Period(year.label, end, year.anchor, {}, year=year) for end, year in years.items()}
                return Statements(sorted((alone | parts).values(), key=lambda period: period.anchor), months)
        return Statements(list(years.values()), 12)

    def periods(self, months: int) -> list[Period]:
        periods = (self._period(span) for span in self._best_spans(months))
        return [period for period in periods if not period.figures.keys() <= set(BALANCES)]

    def _best_spans(self, months: int) -> list[_Span]:
        """Those reported and those left over from a longer one. Where two overlap, the one with more facts wins."""
        counts = Counter({span: count for span, count in self._spans.items() if span.months == months})
        for span, count in self._spans.items():
            if months < span.months <= 12 and span.months % months == 0:
                inside = self._ends[bisect(self._ends, span.start) : bisect(self._ends, span.end)][-40:]
                ends = (end for end in inside if months_spanned((span.end - end).days) == months)
                counts.update({_Span(end + _DAY, span.end, months): count for end in ends})
        kept: list[_Span] = []
        for span in sorted(counts, key=lambda span: (span in self._spans, counts[span], span.end), reverse=True):
            if all((min(span.end, other.end) - max(span.start, other.start)).days < 20 for other in kept):
                kept.append(span)
        return sorted(kept)

    def _period(self, span: _Span) -> Period:
        figures, opening = {}, {}
        for item in self._tags:
            if item in BALANCES:
                first, last = self._balances(item, span.start - _DAY, span.end)
                if first:
                    opening[item] = self._figure(item, first)
            else:
                last = next((found for found in self._flows(item, span) if found), None)
            if last:
                figures[item] = self._figure(item, last)
        figures = completed(figures, chosen=self._chosen)
        return Period(span.end.isoformat(), span.end, span.end, figures, span.start, opening)

    def _balances(self, item: str, before: date, end: date) -> tuple[_Reading | None, _Reading | None]:
        """Both ends from tags of one meaning, where there are such."""
        pairs = [
            (self._best(tier, _Span(before, before, 0)), self._best(tier, _Span(end, end, 0)))
            for tier in self._tags[item]
        ]
        firsts, lasts = zip(*pairs, strict=True)
        return next(filter(all, pairs), None) or (next(filter(None, firsts), None), next(filter(None, lasts), None))

    def _flows(self, item: str, span: _Span) -> Iterator[_Reading | None]:
        for tier in self._tags[item]:
            yield self._best(tier, span) or self._remainder(tier, span)

    def _best(self, tier: str, span: _Span) -> _Reading | None:
        series = self._company.series
        key = span.end, span.months
        facts = [series[tag][key] for tag in tier.replace("+", " ").split() if key in series.get(tag, ())]
        if len(facts) > 1 and "+" not in tier:
            first, last = min(facts, key=lambda fact: fact.first_filed), max(facts, key=lambda fact: fact.filed)
            facts = [last._replace(first_value=first.first_value)]
        return _Reading(facts, []) if facts else None

    def _remainder(self, tier: str, span: _Span) -> _Reading | None:
        """A year-to-date figure less all that went before: the fourth quarter is the year less nine months."""
        for months in range(2 * span.months, 13, span.months) if span.months in (3, 6) else ():
            for tags in (*tier.split(), tier):  # under one tag if possible, since two may differ slightly in scope
                whole = self._best(tags, span._replace(months=months))
                start = whole and whole.added[0].start
                earlier = start and self._to_date(tags, _Span(start, span.start - _DAY, months - span.months))
                if whole and earlier:
                    return _Reading(whole.added, earlier)
        return None

    def _to_date(self, tier: str, span: _Span) -> list[Fact] | None:
        """One figure for the span, or else its quarters."""
        if (whole := self._best(tier, span)) and abs(((whole.added[0].start or span.end) - span.start).days) < 8:
            return whole.added
        last = self._best(tier, span._replace(months=3)) if span.months > 3 else None
        start = last and last.added[0].start
        rest = start and self._to_date(tier, _Span(span.start, start - _DAY, span.months - 3))
        return rest + last.added if last and rest else None

    def _figure(self, item: str, reading: _Reading) -> Figure:
        restated = {fact.is_restated for fact in reading.added + reading.taken}
        if item not in HELPERS and True in restated:
            found = self._half_restated if reading.taken and False in restated else self._restated
            found.add((reading.added[0].end, item))
        self._derived |= bool(reading.taken)
        return reading.figure()

    def remark(self, remarks: Remarks) -> None:
        remarks.note("Each figure is the one filed last for its dates, and its source names the tag and the filing.")
        if self._derived:
            remarks.note("A period that was not reported alone is the year to date less the months before it.")
        if others := self._company.other_currencies:
            remarks.note(f"Figures in {self._company.currency} were used, and those in {listed(others)} left out.")
        if self._restated:
            places = _places(self._restated)
            remarks.warn("restated", f"A later filing changed {places}. Earlier periods may be on the old basis.")
        if self._half_restated:
            remarks.warn(
                "partly_restated",
                f"Only one of the figures subtracted to give {_places(self._half_restated)} was restated, so the "
                "whole change falls in that period.",
            )


def _places(found: set[tuple[date, str]]) -> str:
    return listed([f"{item} at {end}" for end, item in sorted(found, reverse=True)], at_most=6)
