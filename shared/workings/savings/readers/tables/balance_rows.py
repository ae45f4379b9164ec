"""Finds the opening and closing balances that stand above, in or below a table."""

from collections.abc import Sequence
from typing import NamedTuple

from workings.core.exact import Exact
from workings.core.fields import DecimalMark
from workings.core.wording import words
from workings.files.amounts import is_amount, read_thousandths
from workings.files.cells import CellError, Grid
from workings.files.dates import is_date
from workings.savings.readers.balance_labels import CLOSING, OPENING, balance_labels
from workings.savings.readers.tables.header import Header
from workings.savings.readers.tables.headings import DIRECTIONS, MONEY, key_of


class StatedBalances(NamedTuple):
    opening: Exact
    closing: Exact
    row: int  # of the closing balance


def stated_balances(grid: Grid, header: Header, rows: Sequence[int], mark: DecimalMark) -> StatedBalances | None:
    """From among `rows`, which are no transactions. None unless the table has one opening and one closing balance."""
    openings: dict[Exact, int] = {}
    closings: dict[Exact, int] = {}
    labels = balance_labels([cell for number in rows for cell in grid.rows[number - 1]])
    for number in rows:
        row = grid.rows[number - 1]
        for at, cell in enumerate(row):
            if cell in labels and (value := _balance_in(row, at, header, number > header.row, mark)) is not None:
                for pattern, found in ((OPENING, openings), (CLOSING, closings)):
                    if pattern.fullmatch(words(cell[:100])):
                        found[value] = number
                break
    if len(openings) != 1 or len(closings) != 1:
        return None
    (opening,), ((closing, row_number),) = openings, closings.items()
    return StatedBalances(opening, closing, row_number)


def _balance_in(row: list[str], label_at: int, header: Header, in_table: bool, mark: DecimalMark) -> Exact | None:
    cells = {name: row[at] for name, at in header.columns.items() if at < len(row) and in_table}
    places = [name for name in ("balance", *MONEY) if is_amount(cells.get(name, ""))]
    beside = [cell for cell in row[label_at + 1 :] if is_amount(cell) and not is_date(cell)]
    if not places and len(beside) != 1:
        return None
    cell = cells[places[0]] if places else beside[0]
    try:
        value = read_thousandths([cell], mark).values[cell]
    except CellError:
        return None
    is_debit = places[:1] == ["money_out"] or (
        places[:1] == ["amount"] and DIRECTIONS.get(key_of(cells.get("direction", ""))) == -1
    )
    return min(value, -value) if is_debit else value
