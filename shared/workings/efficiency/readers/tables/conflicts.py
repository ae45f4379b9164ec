"""Where an item has two values for one period: a tie within a statement, or a conflict between two."""

from collections.abc import Iterator, Mapping, Sequence

from workings.core.errors import Fault
from workings.core.fixes import Fix
from workings.core.wording import listed, money
from workings.efficiency.findings import Caveat, Finding
from workings.efficiency.items import MAIN_ITEMS, NO_ROW
from workings.efficiency.readers.rounding import adds_up
from workings.efficiency.readers.tables.columns import Slot
from workings.efficiency.readers.tables.row_names import reference, row_fix
from workings.efficiency.readers.tables.statement import ItemSeries, Statement

SeriesValue = tuple[ItemSeries, int]  # with its column
ValuesByPeriod = Sequence[tuple[Slot, Mapping[str, Sequence[SeriesValue]]]]  # oldest first, and then by item


def _shown(entry: SeriesValue) -> str:
    series, column = entry
    return f"{series.source(column)} ({money(float(series.values[column] or 0))})"


def tie(item: str, period: Slot, found: Sequence[SeriesValue]) -> Fault | None:
    """`found` has the best first."""
    first, block = found[0][0], found[0][0].statement.block
    tied = [(series, column) for series, column in found if series.statement is first.statement]
    if all(_agree(found[0], other) for other in tied):
        return None
    names = listed(list(map(_shown, tied)))
    options = list(dict.fromkeys(series.rows for series, _ in tied))
    if len(options) == 1:
        advice = "Give each period once, or name each row's company in a column headed company."
        return Fault("files", f"The period {period.label} is given more than once, and differs: {names}. {advice}")
    example = f'{{"{item}": "{block.grid.name[-97:]}, {block.lines[first.rows[0]].place}"}}'
    fault = Fault(
        f"rows.{item}", f"These fit equally and differ for {period.label}: {names}. Choose in rows: {example}."
    )
    every = tuple(index for rows in options for index in rows)
    return fault.with_fixes(row_fix(block, item, rows) for rows in (*options, every))


def conflicts(ordered: ValuesByPeriod) -> Iterator[Finding]:
    """One warning for each pair of statements. The caller's choice of a row settles it."""
    pairs: dict[tuple[Statement, Statement], list[tuple[Slot, SeriesValue, SeriesValue]]] = {}
    for period, by_item in ordered:
        for item, (used, *others) in by_item.items():
            if (
                others
                and item in MAIN_ITEMS
                and (other := next((each for each in others if _differ(used, each)), None))
            ):
                pairs.setdefault((used[0].statement, other[0].statement), []).append((period, used, other))
    for (first, second), found in pairs.items():
        kept = {used[0].item: used[0] for _, used, _ in found}
        passed = {other[0].item: other[0] for _, _, other in found}
        rival = "another statement in it" if first.table is second.table else second.name
        caveat = Caveat(
            code="conflicting_figures",
            lead=f"{first.name} and {rival} differ on",
            tail=f"The first was used: for example {_shown(found[-1][1])}, and not {_shown(found[-1][2])}.",
            fixes=[_preferring(kept, passed), _preferring(passed, kept)],
        )
        yield from (Finding(period.anchor, period.label, used[0].item, caveat) for period, used, _ in found)


def _differ(used: SeriesValue, other: SeriesValue) -> bool:
    first, second = used[0], other[0]
    if first.statement is second.statement or (first.item in first.statement.named and first.rank < second.rank):
        return False
    return not _agree(used, other)


def _agree(used: SeriesValue, other: SeriesValue) -> bool:
    """To their rounding. One source may give in millions what another gives to the unit."""
    (first, first_column), (second, second_column) = used, other
    scale = max(each.statement.rows.amounts.scale or 1 for each in (first, second))
    one, another = float(first.values[first_column] or 0), float(second.values[second_column] or 0)
    is_coarser = any((one % unit == 0) != (another % unit == 0) for unit in (scale, 1000 * scale))
    return one == another or (2000 * abs(one - another) <= abs(one) and (is_coarser or adds_up(one, [another], scale)))


def _preferring(wanted: Mapping[str, ItemSeries], others: Mapping[str, ItemSeries]) -> Fix:
    """Names the rows of one. Where the caller has named the other's too, those are dropped."""
    statement, other = (next(iter(each.values())).statement for each in (wanted, others))
    rows = {item: reference(statement.block, series.rows) for item, series in wanted.items()}
    options = [{"file": statement.block.grid.name, "rows": rows}]
    if other.table is not statement.table and (named := other.named & others.keys()):
        options.append({"file": other.block.grid.name, "rows": dict.fromkeys(sorted(named), NO_ROW)})
    where = (
        f" from {statement.block.lines[next(iter(wanted.values())).rows[0]].place}"
        if other.table is statement.table
        else ""
    )
    return Fix(f"Use the figures of {statement.name}{where}", add={"file_options": options})
