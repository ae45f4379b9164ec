"""Tests the rows that were chosen against the statement's own arithmetic."""

from collections.abc import Mapping, Sequence

from workings.core import limits
from workings.core.fixes import Fix, file_fix
from workings.core.wording import money, quoted
from workings.efficiency.findings import Proof
from workings.efficiency.items import FROM_GROSS_PROFIT, MAIN_ITEMS
from workings.efficiency.readers.tables import gross_profit
from workings.efficiency.readers.tables.choice import Choice, Rows
from workings.efficiency.readers.tables.row_names import described, row_fix
from workings.efficiency.readers.tables.rows import StatementRows

Proofs = Sequence[Proof | None]  # one for each column


def proofs_of(rows: StatementRows, item: str, chosen: Rows, choices: Mapping[str, Choice]) -> list[Proofs]:
    found = []
    if item == "cogs" and all(
        name in choices and len(choices[name].options) == 1 for name in ("revenue", "gross_profit")
    ):
        found.append(_gross_profit(rows, choices["revenue"].options[0], chosen, choices["gross_profit"].options[0]))
    if item in MAIN_ITEMS and len(chosen) == 1 and chosen[0] in rows.totals.addends:
        found.append(_subtotal(rows, item, chosen[0]))
    return found


def _gross_profit(rows: StatementRows, sales: Rows, costs: Rows, profit: Rows) -> Proofs:
    block = rows.block
    claim = f"In {block.grid.name}, revenue less cogs is {described(block, profit)}"
    passed = Proof("gross_profit", block.grid.file.name, claim)

    def failed(column: int) -> Proof:
        revenue, cogs, stated = (
            rows.amounts.rough_sum(*each)[column] or 0
            for each in (("revenue", sales), ("cogs", costs), ("gross_profit", profit))
        )
        fix = file_fix(block.grid.name, "Take cogs as revenue less gross profit", rows={"cogs": FROM_GROSS_PROFIT})
        return passed._replace(
            failure=f"In {block.grid.name} under {quoted(block.columns[column].text)}, {described(block, profit)} is "
            f"{money(stated)}, but {described(block, sales)} less {described(block, costs)} is "
            f"{money(revenue - cogs)}.",
            fixes=[fix],
        )

    outcomes = gross_profit.outcomes(rows, sales, costs, profit)
    return [
        None if outcome is None else passed if outcome else failed(column) for column, outcome in enumerate(outcomes)
    ]


def _places(first: str, last: str) -> str:
    """`row 4` and `row 6` are `rows 4 to 6`."""
    kind, start = first.split()
    return first if first == last else f"{kind}s {start} to {last.split()[1]}"


def _subtotal(rows: StatementRows, item: str, total: int) -> Proofs:
    block, terms, rough = rows.block, rows.totals.addends[total], rows.amounts.rough
    first, last = (block.lines[index].place for index, _ in (terms[0], terms[-1]))
    closed = "the lines that it closes" if block.names else _places(first, last)
    passed = Proof(
        "subtotal", block.grid.file.name, f"In {block.grid.name}, {described(block, (total,))} adds up from {closed}"
    )

    def failed(column: int) -> Proof:
        added = sum(sign * (rough(index)[column] or 0) for index, sign in terms)
        parts = tuple(index for index, _ in terms)
        is_addable = len(parts) <= limits.ROWS_ADDED and all(
            (sign < 0) == rows.amounts.is_subtracted(index, parts[0]) for index, sign in terms
        )
        fixes: list[Fix] = [row_fix(block, item, parts)] if is_addable else []
        return passed._replace(
            failure=f"In {block.grid.name} under {quoted(block.columns[column].text)}, {described(block, (total,))} is "
            f"{money(rough(total)[column] or 0)}, but the sum of {closed} is {money(added)}.",
            fixes=fixes,
        )

    outcomes = rows.totals.outcomes(total, terms)
    return [
        None if outcome is None else passed if outcome else failed(column) for column, outcome in enumerate(outcomes)
    ]
