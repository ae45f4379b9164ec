"""Chooses the tags that give each item in each filing, with the checks and warnings on that choice."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product

from workings.core.grouping import by_key
from workings.core.remarks import file_fix
from workings.core.wording import listed, money
from workings.efficiency.facts import NAMED, Fact, Line
from workings.efficiency.figure_remarks import FigureCheck, FigureRemark, FigureWarning, kind_of_doubt
from workings.efficiency.items import BALANCES, FROM_GROSS_PROFIT
from workings.efficiency.readers.filings.filer import Filer, Lines, Version
from workings.efficiency.readers.rounding import adds_up
from workings.efficiency.tags import INCLUDES, OFTEN_MISTAKEN, Measure, item_like, totals_of

Pair = Sequence[Line]  # the revenue and the cost of sales that gross profit confirms, or none

_NEAR_MISSES_OFFERED = 3


def facts_of(filer: Filer, measures: Sequence[Measure]) -> Iterator[Fact]:
    """Yield a fact for the best line of each tier, in each filing and period. The reconciler chooses among them."""
    by_tag = by_key((tag, index) for index, measure in enumerate(measures) for tag in chain(*measure.terms))

    def with_lines(version: Version) -> Version:
        lines: dict[str, Lines] = {}
        for index in sorted({index for tag in version.amounts for index in by_tag.get(tag, ())}):
            if tags := (measure := measures[index]).tags_among(version.amounts):
                line = _line(measure.item, tags, measure.tier, measure.is_of_parts)
                lines.setdefault(measure.item, {})[line] = sum(version.amounts[tag] for tag in tags)
        return version._replace(lines=lines)

    periods = [list(map(with_lines, versions)) for versions in filer.periods]
    whole = {line for versions in periods for each in versions for line in _parts_that_equal_a_total(each)}
    named = {measure.item for measure in measures if measure.tier == NAMED}
    for versions in periods:
        first_tiers: dict[str, int] = {}
        for each in versions:  # the latest pair that gross profit confirms also beats earlier filings' better tags
            confirmed = _pair_that_gives_gross_profit(each)
            first_tiers = first_tiers or {line.item: line.tier for line in confirmed}
            allowed = [[x for x in lines if x.tier >= first_tiers.get(x.item, NAMED)] for lines in each.lines.values()]
            chosen = {x[0].item: _best_of_each_tier(x, each, versions, confirmed) for x in allowed if x}
            yield from _facts(each, chosen, confirmed, whole)
        yield from _near_misses(versions, OFTEN_MISTAKEN - named)


@lru_cache(maxsize=1024)
def _line(item: str, tags: tuple[str, ...], tier: int = 0, is_of_parts: bool = False) -> Line:
    return Line(item, " + ".join(tags), tags, tier, INCLUDES.get("".join(tags)), is_of_parts)


def _facts(version: Version, chosen: dict[str, list[Line]], pair: Pair, whole: set[Line]) -> Iterator[Fact]:
    for item, lines in chosen.items():
        for line in lines:
            remarks: list[FigureRemark | None] = []
            if item == "cogs" and chosen.get("revenue") and line is lines[0]:
                remarks.append(_gross_profit_check(version, chosen["revenue"][0], line))
            if item in ("revenue", "cogs"):
                remarks.append(_subtotal_check(version, line))
            if item in OFTEN_MISTAKEN and line not in pair:
                remarks.append(_rivals_warning(version, line) or _parts_warning(line, whole))
            value, source = version.lines[item][line], f"{line.name}, {version.document.name}"
            yield Fact(line, version.document, version.span, value, source, list(filter(None, remarks)))


def _best_of_each_tier(lines: list[Line], version: Version, versions: Sequence[Version], pair: Pair) -> list[Line]:
    """Return a line from each tier: that which gross profit confirms, or else the first that is no mere part."""
    whole = (line for line in lines if line in pair or not _is_part(line, version, versions))
    return [max(tier, key=pair.__contains__) for tier in by_key((line.tier, line) for line in whole).values()]


def _is_part(line: Line, version: Version, versions: Sequence[Version]) -> bool:
    """Return true if another line of its tier shows that this one is not the whole item."""
    own = [each.lines[line.item] for each in versions if line.item in each.lines]
    for at, lines in enumerate(own):
        for other in (other for other in lines if other.tier == line.tier and other != line):
            if set(line.reference) < set(other.reference):
                return True
            if both := next((each for each in own if line in each and other in each), None):
                if 0 <= both[line] < both[other] and not adds_up(both[other], [both[line]]):
                    return True
            elif at > own.index(version.lines[line.item]) and 0 <= 2 * version.lines[line.item][line] < lines[other]:
                return True  # no restatement takes off half
    return False


def _gives_gross_profit(version: Version, revenue: Line, cogs: Line) -> bool:
    profit = next(iter(version.lines["gross_profit"].values()))
    parts = [version.lines["revenue"][revenue], *(-version.amounts[tag] for tag in cogs.reference)]
    return adds_up(profit, parts)


def _pair_that_gives_gross_profit(version: Version) -> Pair:
    if not version.lines.keys() >= {"revenue", "cogs", "gross_profit"}:
        return ()
    pairs = product(version.lines["revenue"], version.lines["cogs"])
    return next((pair for pair in pairs if _gives_gross_profit(version, *pair)), ())


def _gross_profit_check(version: Version, revenue: Line, cogs: Line) -> FigureCheck | None:
    if "gross_profit" not in version.lines:
        return None
    file = version.document.file
    check = FigureCheck("gross_profit", file, f"In {file}, revenue less cost of sales is gross profit")
    if _gives_gross_profit(version, revenue, cogs):
        return check
    stated = next(iter(version.lines["gross_profit"].values()))
    revenue_value, used = version.lines["revenue"][revenue], version.lines["cogs"][cogs]
    return check._replace(
        failure=f"In {file} for {version.span.end}, gross profit is {money(float(stated))}, but {revenue.name} less "
        f"{cogs.name} is {money(float(revenue_value - used))}.",
        fixes=[file_fix(file, "Take cost of sales as revenue less gross profit", rows={"cogs": FROM_GROSS_PROFIT})],
        kind=kind_of_doubt(used, revenue_value - stated),
    )


def _subtotal_check(version: Version, total: Line) -> FigureCheck | None:
    """Compare a total with its parts. Parts that fall short prove nothing, since others may have the filer's tags."""
    lines, file = version.lines[total.item], version.document.file
    if not (parts := next((line for line in lines if line.reference[1:] and line != total), None)):
        return None
    check = FigureCheck("subtotal", file, f"In {file}, {total.name} is {parts.name}")
    if adds_up(lines[total], [version.amounts[tag] for tag in parts.reference]):
        return check
    stated, added = money(float(lines[total])), money(float(lines[parts]))
    failure = f"In {file} for {version.span.end}, {total.name} is {stated}, but {parts.name} is {added}."
    failed = check._replace(failure=failure, fixes=[parts.fix(file)], kind=kind_of_doubt(lines[total], lines[parts]))
    return failed if lines[parts] > lines[total] else None


def _rivals_warning(version: Version, line: Line) -> FigureWarning | None:
    lines = version.lines[line.item]
    single = (other for other in lines if other.name in totals_of(line.item))
    if not (rivals := [other for other in single if not adds_up(lines[other], [lines[line]])]):
        return None
    tail = f"Passed over: {listed([rival.name for rival in rivals])}."
    fixes = [rival.fix(version.document.file) for rival in rivals]
    return FigureWarning("rival_row", f"{line.name} was taken as", tail, fixes, "assumed")


def _parts_that_equal_a_total(version: Version) -> Iterator[Line]:
    for lines in version.lines.values():
        totals = [value for line, value in lines.items() if not line.is_of_parts]
        yield from (line for line in lines if line.is_of_parts and any(adds_up(it, [lines[line]]) for it in totals))


def _parts_warning(line: Line, whole: set[Line]) -> FigureWarning | None:
    tail = "No total confirms that there is no other part."
    is_unconfirmed = line.is_of_parts and line not in whole
    return FigureWarning("parts_added", f"{line.name} was taken as", tail, kind="assumed") if is_unconfirmed else None


def _near_misses(versions: Sequence[Version], items: frozenset[str]) -> Iterator[Fact]:
    """Yield a hint for each item that the period lacks, if it has tags that may be the item."""
    document, span, _, _ = versions[0]
    amounts = {tag: value for each in reversed(versions) for tag, value in each.amounts.items() if value > 0}
    for item in sorted(items.difference(*(each.lines for each in versions))):
        likes = sorted((tag for tag in amounts if item_like(tag) == item), key=amounts.__getitem__, reverse=True)
        lines = [_line(item, (tag,)) for tag in likes[:_NEAR_MISSES_OFFERED]]
        if lines and (item in BALANCES) == (not span.months):
            tail, fixes = f"{listed([x.name for x in lines], 'or')} may be it.", [x.fix(document.file) for x in lines]
            hint = FigureWarning("row_not_matched", "No tag was taken as", tail, fixes)
            yield Fact(lines[0], document, span, None, "", [hint])
