"""The facts that give a figure for a span of time, through restatements, new tags and year-to-date figures."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from workings.core.exact import Exact
from workings.core.wording import money
from workings.efficiency.items import tiers
from workings.efficiency.periods import Figure
from workings.efficiency.readers.companyfacts.facts import Fact, Filer
from workings.efficiency.readers.rounding import adds_up

DAY = timedelta(1)


class Span(NamedTuple):
    start: date
    end: date
    months: int  # 0 for a balance


class Measure(NamedTuple):
    """One tag, or several that are added."""

    tags: tuple[str, ...]
    needs_all: bool = False


Tier = Sequence[Measure]


@cache
def tag_tiers(text: str) -> tuple[Tier, ...]:
    return tuple(
        tuple(Measure(tuple(re.split("[+&]", each)), "&" in each) for each in re.sub(" ([+&]) ", r"\1", tier).split())
        for tier in tiers(text)
    )


class Reading(NamedTuple):
    """The sum of some facts, less the sum of others."""

    added: list[Fact]
    taken: list[Fact]

    @property
    def value(self) -> Exact:
        return sum(fact.value for fact in self.added) - sum(fact.value for fact in self.taken)

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(fact.tag for fact in self.added)

    @property
    def name(self) -> str:
        return " + ".join(self.tags)

    @property
    def filed(self) -> date:
        return max(fact.filed for fact in self.added)

    @property
    def filings(self) -> set[str]:
        return {fact.accession for fact in (*self.added, *self.taken)}

    def figure(self) -> Figure:
        source = " + ".join(f"{fact.tag}, {self._described(fact)}" for fact in self.added)
        return Figure(self.value, source + "".join(f" − {self._described(fact)}" for fact in self.taken))

    def beside(self, other: "Reading") -> tuple[Exact, Exact] | None:
        """Its value and the other's in the last filing that has both."""
        facts = (*self.added, *other.added)
        shared = [number for number in facts[0].versions if all(number in fact.versions for fact in facts)]
        if not shared:
            return None
        own, others = (sum(fact.versions[shared[-1]] for fact in each.added) for each in (self, other))
        return own, others

    def _described(self, fact: Fact) -> str:
        span = f"{fact.months} months to {fact.end}, " if self.taken else ""
        restated = f" (first filed as {money(float(fact.first_value))})" if fact.is_restated else ""
        return f"{span}{fact.filing}{restated}"


class Readings:
    def __init__(self, filer: Filer) -> None:
        self._series = filer.series

    def of(self, tier: Tier, span: Span) -> Reading | None:
        """As reported, or else as what is left of a longer span."""
        return self._best(tier, span) or self._remainder(tier, span)

    def each(self, tiers: Sequence[Tier], span: Span) -> Iterator[Reading]:
        return filter(None, (self.of([measure], span) for tier in tiers for measure in tier))

    def are_one_measure(self, first: Sequence[str], second: Sequence[str], day: date) -> bool | None:
        """Whether two sets of tags agree, in the shared filing nearest to that day. None if there is none."""
        shared = (key for key in self._series[first[0]] if key in self._series[second[0]])
        for end, months in sorted(shared, key=lambda key: (abs(key[0] - day), -key[1]))[:8]:
            one, other = (self._reported(Measure(tuple(tags)), Span(end, end, months)) for tags in (first, second))
            if one and other and (values := one.beside(other)):
                return adds_up(values[0], [values[1]])
        return None

    def _reported(self, measure: Measure, span: Span) -> Reading | None:
        key, series = span[1:], self._series
        facts = [series[tag][key] for tag in measure.tags if tag in series and key in series[tag]]
        return Reading(facts, []) if facts and (not measure.needs_all or len(facts) == len(measure.tags)) else None

    def _best(self, tier: Tier, span: Span) -> Reading | None:
        """A total is preferred to its part, and then the one filed last."""
        found = [reading for measure in tier if (reading := self._reported(measure, span))]
        if len(found) < 2:
            return found[0] if found else None
        found = [each for each in found if not any(_is_part(each, other) for other in found)] or found
        last = max(found, key=lambda reading: reading.filed)
        first = min(found, key=lambda reading: reading.added[0].first_filed)
        if last.added[1:] or first.added[1:]:
            return last
        return Reading([last.added[0]._replace(first_value=first.added[0].first_value)], [])

    def _remainder(self, tier: Tier, span: Span) -> Reading | None:
        """A year-to-date figure less all that went before: the fourth quarter is the year less nine months."""
        for months in range(2 * span.months, 13, span.months) if span.months in (3, 6) else ():
            if not (whole := self._best(tier, span._replace(months=months))):
                continue
            start = whole.added[0].start or span.start
            own = [measure for measure in tier if whole.tags[0] in measure.tags]
            for tags in (own, tier):  # under one tag if possible, since two may differ slightly in scope
                if earlier := self._to_date(tags, Span(start, span.start - DAY, months - span.months)):
                    return Reading(whole.added, earlier)
        return None

    def _to_date(self, tier: Tier, span: Span) -> list[Fact] | None:
        """One figure for the span, or else its quarters."""
        if (whole := self._best(tier, span)) and abs(((whole.added[0].start or span.end) - span.start).days) < 8:
            return whole.added
        last = self._best(tier, span._replace(months=3)) if span.months > 3 else None
        start = last and last.added[0].start
        rest = start and self._to_date(tier, Span(span.start, start - DAY, span.months - 3))
        return rest + last.added if last and rest else None


def _is_part(reading: Reading, other: Reading) -> bool:
    """It is the smaller where both were filed together. If they never were, no restatement takes off half."""
    if values := reading.beside(other):
        return 0 <= values[0] < values[1] and not adds_up(values[1], [values[0]])
    return reading.filed >= other.filed and 0 <= 2 * reading.value < other.value
