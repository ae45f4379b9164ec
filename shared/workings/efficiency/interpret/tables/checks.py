"""Tests the rows that were chosen against the statement's own arithmetic."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from workings.core import limits
from workings.core.remarks import Fix, file_fix
from workings.core.wording import money, quoted
from workings.efficiency.facts import NAMED
from workings.efficiency.figure_remarks import FigureCheck, kind_of_doubt
from workings.efficiency.interpret.tables.choice import profit_terms
from workings.efficiency.interpret.tables.references import Choice, described, row_fix
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.items import FROM_GROSS_PROFIT, MAIN_ITEMS
from workings.efficiency.readers.tables.amounts import Terms, negated

Choices = Mapping[str, Choice]
Outcomes = Sequence[FigureCheck | None]  # one for each column
_Fixes = Callable[[], list[Fix]]  # made only if a check fails
_PROFIT_ITEMS = ("gross_profit", "revenue", "cogs")


def checks_of(rows: SortedRows, item: str, used: Choices, overruled: Choices) -> Iterator[Outcomes]:
    """Yield the checks on an item. Our own choice's failures stay when the caller has `overruled` it."""
    block, choices = rows.block, {**overruled, **used}
    single = [choices[name].options[0] for name in _PROFIT_ITEMS if name in choices and not choices[name].options[1:]]
    if item == "revenue" and len(single) == len(_PROFIT_ITEMS):
        profit, sales, costs = single
        derive = file_fix(block.grid.name, "Take costs as revenue less gross profit", rows={"cogs": FROM_GROSS_PROFIT})
        is_open = "cogs" in used and used["cogs"].tier != NAMED
        worked = f"{described(block, sales)} less {described(block, costs)}"
        terms = profit_terms(rows, profit, sales, costs)
        yield _outcomes(rows, "gross_profit", worked, terms, lambda: [derive, row_fix(block, "cogs", costs)] * is_open)
    if item == "revenue" and block.table.has_credits:
        first, *rest = [(at, 1) for at, it in enumerate(rows.labels) if not it.is_total and rows.amounts.is_filled(at)]
        yield _outcomes(rows, "trial_balance", "what the other accounts leave", [[first], negated(rest)], list)
    chosen, own = used[item].options[0], overruled.get(item, used[item]).options[0]
    total = next((way for way in (chosen, own) if len(way) == 1 and way[0] in rows.totals.addends), None)
    if total and item in MAIN_ITEMS:
        addends = rows.totals.addends[total[0]]
        parts = tuple(index for index, _ in addends)
        can_be_named = addends == rows.amounts.signed(parts) and len(parts) <= limits.ROWS_ADDED
        ways = [] if used[item].tier == NAMED else [parts, total] if can_be_named else [total]
        sides, worked = ([(total[0], 1)], addends), "the sum of its rows"
        found = _outcomes(rows, "subtotal", worked, sides, lambda: [row_fix(block, item, way) for way in ways])
        if total == chosen or any(each and each.failure for each in found):
            yield found


def _outcomes(rows: SortedRows, name: str, worked: str, sides: Sequence[Terms], fixes: _Fixes) -> Outcomes:
    """Return a check for each column that the first side is the sum of the rest. A failure is open until settled."""
    block, stated = rows.block, described(rows.block, [index for index, _ in sides[0]])
    passed = FigureCheck(name, block.grid.file.name, f"In {block.grid.name}, {stated} is {worked}")

    def failed(column: int) -> FigureCheck:
        total, *parts = (rows.amounts.added(side)[column] or 0 for side in sides)
        place = f"In {block.grid.name} under {quoted(block.columns[column].text)}"
        failure = f"{place}, {stated} is {money(total)}, but {worked} is {money(sum(parts))}."
        is_open = (offered := fixes()) or name == "trial_balance"  # which has no fix, but may have lost a row
        kind = kind_of_doubt(total, sum(parts)) if is_open else "caveat"
        return passed._replace(failure=failure, fixes=offered, kind=kind)

    if sides[0][0][0] in rows.amounts.worked_out:  # our own sum proves nothing
        return [None] * len(block.columns)
    return [None if it is None else passed if it else failed(at) for at, it in enumerate(rows.amounts.holds(*sides))]
