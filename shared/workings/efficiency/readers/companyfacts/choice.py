"""Chooses the tags for each item of one period, and gives the checks and warnings on that choice."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

from workings.core.fixes import Fix, file_fix
from workings.core.wording import listed, money
from workings.efficiency.findings import Caveat, Proof
from workings.efficiency.items import BALANCES, FROM_GROSS_PROFIT, NO_ROW, STATEMENT_ITEMS
from workings.efficiency.readers.companyfacts.facts import Filer
from workings.efficiency.readers.companyfacts.readings import DAY, Measure, Reading, Readings, Span, Tier, tag_tiers
from workings.efficiency.readers.parts import row_names
from workings.efficiency.readers.rounding import adds_up

TAGS = {name: tag_tiers(f"{item.tags};{item.part_tags}") for name, item in STATEMENT_ITEMS.items() if item.tags}
_PART_TAGS = {tag for item in STATEMENT_ITEMS.values() for tag in re.findall(r"\w+", item.part_tags)}
_LIKELY_START = re.compile(
    r"Inventory|AccountsReceivable|AccountsPayable|Trade|CostOf|Revenue|SalesRevenue|\w+Revenue(Net)?$"
)
_NO_FIGURE = re.compile(
    "Reserve(?!s$)|Allowance(?!s)|Valuation|LIFO|Lifo|Remaining|Recogni|Percent|Rate|Disposal|Business|ProForma|Equity"
    "|Related|Sublease|Amortization$|Depreciation$|Noncurrent$|Other|Interest|Contract[sW]|Reimburs|Trust|Pledged"
)

Chosen = dict[str, Reading]


def tags_for(rows: Mapping[str, str | list[str]]) -> dict[str, Sequence[Tier]]:
    """The caller's tags take the place of an item's own."""
    tags: dict[str, Sequence[Tier]] = dict(TAGS)
    for item, names in rows.items():
        parts = (part for name in row_names(names) for part in name.replace(" ", "").split("+"))
        tags[item] = (
            []
            if names in (NO_ROW, FROM_GROSS_PROFIT)
            else [[Measure(tuple(part.rpartition(":")[2] for part in parts))]]
        )
    return tags


@lru_cache(maxsize=4096)
def item_like(tag: str) -> str | None:
    """The item that a tag which is not listed may be."""
    if not _LIKELY_START.match(tag[:200]) or _NO_FIGURE.search(tag[:200]):
        return None
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tag[:200]).lower()
    likes = ((name, item) for name, item in STATEMENT_ITEMS.items() if item.like)
    return next((name for name, item in likes if re.search(item.like, text) and not re.search(item.unlike, text)), None)


class TagChooser:
    def __init__(self, file: str, filer: Filer, rows: Mapping[str, str | list[str]]) -> None:
        self.readings = Readings(filer)
        self._file, self._filer, self._named = file, filer, rows.keys()
        self._tags = {
            item: [
                kept
                for tier in tiers
                if (kept := [each for each in tier if not filer.series.keys().isdisjoint(each.tags)])
            ]
            for item, tiers in tags_for(rows).items()
        }

    def choose(self, span: Span) -> tuple[Chosen, Chosen]:
        """The period's figures, and its opening balances."""
        figures, opening = {}, {}
        for item, tiers in self._tags.items():
            if item in BALANCES:
                first, last = self._both_ends(tiers, span)
                if first:
                    opening[item] = first
            else:
                last = next(filter(None, (self.readings.of(tier, span) for tier in tiers)), None)
            if last:
                figures[item] = last
        if _gives_gross_profit(figures) is False:
            figures |= self._pair_that_gives_gross_profit(figures, span)
        return figures, opening

    def balances_like(self, figures: Chosen, day: Span) -> Chosen:
        """At another date, under tags of the same meaning."""
        tiers = {item: self._tier_of(item, reading) for item, reading in figures.items() if item in BALANCES}
        return {item: found for item, tier in tiers.items() if (found := self.readings.of(tier, day))}

    def remarks(self, item: str, figures: Chosen, span: Span) -> Iterator[Caveat | Proof]:
        reading = figures.get(item)
        when = Span(span.end, span.end, 0) if item in BALANCES else span
        if item == "cogs" and (proof := self._gross_profit(figures, span)):
            yield proof
        if reading and item in ("revenue", "cogs") and (proof := self._subtotal(item, reading, span)):
            yield proof
        if item in self._named or (item in ("revenue", "cogs") and _gives_gross_profit(figures)):
            return
        caveat = (
            (self._rival(item, reading, when) or self._parts(item, reading)) if reading else self._near_miss(item, when)
        )
        if caveat:
            yield caveat

    def change_of_measure(self, item: str, earlier: Reading, later: Reading) -> Caveat | None:
        if earlier.tags == later.tags or item in self._named:
            return None
        are_one = self.readings.are_one_measure(earlier.tags, later.tags, later.added[0].end)
        is_likely_one = item not in BALANCES or self._tier_of(item, earlier) is self._tier_of(item, later)
        if are_one or (are_one is None and is_likely_one):
            return None
        lead = f"The tag changes from {earlier.name} to {later.name} after"
        tail = "They may not measure the same." if are_one is None else "Where both were filed, they differ."
        return Caveat(
            code="mixed_lines", lead=lead, tail=tail, fixes=[self._fix(item, each) for each in (later, earlier)]
        )

    def _tier_of(self, item: str, reading: Reading) -> Tier:
        return next(tier for tier in self._tags[item] if any(reading.tags[0] in measure.tags for measure in tier))

    def _both_ends(self, tiers: Sequence[Tier], span: Span) -> tuple[Reading | None, Reading | None]:
        """From tags of one meaning, where there are such."""
        days = [Span(day, day, 0) for day in (span.start - DAY, span.end)]
        first = last = None
        for tier in tiers:
            opening, closing = (self.readings.of(tier, day) for day in days)
            if opening and closing and not ((first or last) and closing.tags[0] in _PART_TAGS):
                return opening, closing
            first, last = first or opening, last or closing
        return first, last

    def _pair_that_gives_gross_profit(self, figures: Chosen, span: Span) -> Chosen:
        """Of the tags that are no older than those first chosen."""
        sales, costs = (
            [
                figures[item],
                *(each for each in self.readings.each(self._tags[item], span) if each.filed >= figures[item].filed),
            ]
            for item in ("revenue", "cogs")
        )
        pairs = ({"revenue": revenue, "cogs": cogs} for revenue, cogs in product(sales, costs))
        return next((pair for pair in pairs if _gives_gross_profit(figures | pair)), {})

    def _gross_profit(self, figures: Chosen, span: Span) -> Proof | None:
        """Figures from different filings need not agree, since only some may have been restated."""
        if (passes := _gives_gross_profit(figures)) is None:
            return None
        revenue, cogs, profit = figures["revenue"], figures["cogs"], figures["gross_profit"]
        proof = Proof("gross_profit", self._file, f"In {self._file}, revenue less cogs is GrossProfit")
        if passes or not revenue.filings == cogs.filings == profit.filings:
            return proof if passes else None
        return proof._replace(
            failure=f"In {self._file} for {span.end}, GrossProfit is {money(float(profit.value))}, but {revenue.name} "
            f"less {cogs.name} is {money(float(revenue.value - cogs.value))}.",
            fixes=[file_fix(self._file, "Take cogs as revenue less gross profit", rows={"cogs": FROM_GROSS_PROFIT})],
        )

    def _subtotal(self, item: str, total: Reading, span: Span) -> Proof | None:
        """Parts that fall short prove nothing, since others may have tags of the filer's own."""
        sums = (
            each for each in self.readings.each(self._tags[item], span) if each.added[1:] and each.tags != total.tags
        )
        if total.taken or not (parts := next(sums, None)) or not (values := total.beside(parts)):
            return None
        proof = Proof("subtotal", self._file, f"In {self._file}, {total.name} is {parts.name}")
        if adds_up(values[0], [values[1], 0]):
            return proof
        stated, added = (money(float(value)) for value in values)
        failure = f"In {self._file} for {span.end}, {total.name} is {stated}, but {parts.name} is {added}."
        return proof._replace(failure=failure, fixes=[self._fix(item, parts)]) if values[1] > values[0] else None

    def _rival(self, item: str, reading: Reading, span: Span) -> Caveat | None:
        whole = [[measure for measure in tier if len(measure.tags) == 1] for tier in self._tags[item]]
        rivals = [
            each
            for each in self.readings.each(whole, span)
            if each.tags != reading.tags
            and each.filings == reading.filings
            and not adds_up(each.value, [reading.value])
        ]
        if not rivals:
            return None
        tail = f"Passed over: {listed([each.name for each in rivals])}."
        fixes = [self._fix(item, each) for each in rivals]
        return Caveat(code="rival_row", lead=f"{reading.name} was taken as", tail=tail, fixes=fixes)

    def _parts(self, item: str, reading: Reading) -> Caveat | None:
        if reading.tags[0] not in _PART_TAGS:
            return None
        totals = (measure.tags for tier in self._tags[item] for measure in tier if measure.tags[0] not in _PART_TAGS)
        if any(self.readings.are_one_measure(reading.tags, total, reading.added[0].end) for total in totals):
            return None
        tail = "No total confirms that there is no other part."
        return Caveat(code="parts_added", lead=f"{reading.name} was taken as", tail=tail)

    def _near_miss(self, item: str, span: Span) -> Caveat | None:
        likes = [[Measure((tag,)) for tag in self._filer.series if item_like(tag) == item]]
        found = sorted(
            (each for each in self.readings.each(likes, span) if each.value > 0), key=lambda each: -each.value
        )[:3]
        if not found:
            return None
        tail = f"{listed([each.name for each in found], 'or')} may be it."
        return Caveat(
            code="row_not_matched",
            lead="No tag was taken as",
            tail=tail,
            fixes=[self._fix(item, each) for each in found],
        )

    def _fix(self, item: str, reading: Reading) -> Fix:
        tags = list(reading.tags) if reading.tags[1:] else reading.tags[0]
        return file_fix(self._file, f"Use {reading.name} as {item}", rows={item: tags})


def _gives_gross_profit(figures: Chosen) -> bool | None:
    if not figures.keys() >= {"revenue", "cogs", "gross_profit"}:
        return None
    revenue, cogs, profit = figures["revenue"], figures["cogs"], figures["gross_profit"]
    roundings = [0] * (len(revenue.taken) + len(cogs.taken) + len(profit.taken) + len(cogs.added) - 1)
    return adds_up(profit.value, [revenue.value, -cogs.value, *roundings])
