"""Tests the rows that were chosen against the statement's own arithmetic."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from workings.core import limits
from workings.core.fixes import Fix, file_fix
from workings.core.wording import money, quoted
from workings.efficiency.facts import NAMED
from workings.efficiency.figure_remarks import FigureCheck, kind_of_doubt
from workings.efficiency.interpret.tables import gross_profit
from workings.efficiency.interpret.tables.choice import Choice, Indexes
from workings.efficiency.interpret.tables.references import described, row_fix
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.items import FROM_GROSS_PROFIT, MAIN_ITEMS

Outcomes = Sequence[FigureCheck | None]  # one for each column
_PROFIT_ITEMS = ("revenue", "cogs", "gross_profit")


def checks_of(
    rows: SortedRows, item: str, used: Mapping[str, Choice], found: Mapping[str, Choice]
) -> Iterator[Outcomes]:
    """Yield the checks on an item. `found` is our own choice, whose failures stay when the caller works round them."""
    choices = {**found, **used}
    if item == "revenue" and all(name in choices and len(choices[name].options) == 1 for name in _PROFIT_ITEMS):
        is_settled = "cogs" not in used or used["cogs"].tier == NAMED
        yield _gross_profit(rows, [choices[name].options[0] for name in _PROFIT_ITEMS], is_settled)
    own, *_ = (choices[item] if item not in found else found[item]).options
    chosen, *_ = used[item].options
    total = chosen if not chosen[1:] and chosen[0] in rows.totals.addends else own
    if item in MAIN_ITEMS and len(total) == 1 and total[0] in rows.totals.addends:
        outcomes = _subtotal(rows, item, total[0], used[item].tier == NAMED)
        if total == chosen or any(each and each.failure for each in outcomes):
            yield outcomes


def _gross_profit(rows: SortedRows, chosen: Sequence[Indexes], is_settled: bool) -> Outcomes:
    block, (sales, costs, profit) = rows.block, chosen

    def compared(column: int) -> tuple[float, float]:
        pairs = zip(_PROFIT_ITEMS, chosen, strict=True)
        revenue, cogs, stated = (rows.amounts.rough_sum(*each)[column] or 0 for each in pairs)
        return stated, revenue - cogs

    def fixes() -> list[Fix]:
        derive = file_fix(block.grid.name, "Take costs as revenue less gross profit", rows={"cogs": FROM_GROSS_PROFIT})
        return [] if is_settled else [derive, row_fix(block, "cogs", costs)]

    names = described(block, profit), f"{described(block, sales)} less {described(block, costs)}"
    return _outcomes(rows, "gross_profit", names, gross_profit.outcomes(rows, sales, costs, profit), compared, fixes)


def _subtotal(rows: SortedRows, item: str, total: int, is_settled: bool) -> Outcomes:
    block, terms, rough = rows.block, rows.totals.addends[total], rows.amounts.rough
    parts = tuple(index for index, _ in terms)

    def compared(column: int) -> tuple[float, float]:
        return rough(total)[column] or 0, sum(sign * (rough(index)[column] or 0) for index, sign in terms)

    def fixes() -> list[Fix]:
        signs_agree = all((sign < 0) == rows.amounts.is_subtracted(index, parts[0]) for index, sign in terms)
        ways = [parts, (total,)] if signs_agree and len(parts) <= limits.ROWS_ADDED else [(total,)]
        return [] if is_settled else [row_fix(block, item, way) for way in ways]

    first, last = (block.rows[index].place for index in (parts[0], parts[-1]))
    closed = first if first == last else f"{first.replace(' ', 's ')} to {last.split()[1]}"
    names = described(block, (total,)), f"the sum of {'its rows' if block.names or block.grid.is_printed else closed}"
    return _outcomes(rows, "subtotal", names, rows.totals.outcomes(total), compared, fixes)


def _outcomes(
    rows: SortedRows,
    name: str,
    sides: tuple[str, str],
    passes: Sequence[bool | None],
    compared: Callable[[int], tuple[float, float]],
    fixes: Callable[[], list[Fix]],
) -> Outcomes:
    """Return a check for each column that two sides are equal. A failure is open only while a fix could settle it."""
    grid = rows.block.grid
    passed = FigureCheck(name, grid.file.name, f"In {grid.name}, {sides[0]} is {sides[1]}")

    def failed(column: int) -> FigureCheck:
        (stated, worked), offered = compared(column), fixes()
        place = f"In {grid.name} under {quoted(rows.block.columns[column].text)}"
        failure = f"{place}, {sides[0]} is {money(stated)}, but {sides[1]} is {money(worked)}."
        kind = kind_of_doubt(stated, worked) if offered else "caveat"
        return passed._replace(failure=failure, fixes=offered, kind=kind)

    return [None if each is None else passed if each else failed(column) for column, each in enumerate(passes)]
