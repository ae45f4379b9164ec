"""Finds an export's header row, and with it the layout and the place of each column."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from workings.core.wording import words
from workings.files.amounts import is_amount, read_amounts
from workings.files.cells import CellError, Grid, plain
from workings.files.currencies import is_currency
from workings.files.dates import is_date
from workings.savings.readers.tables.layouts import BANK, LAYOUTS, MONEY, Column, Layout

ROWS_SEARCHED = 50


class Header(NamedTuple):
    layout: Layout
    columns: dict[Column, int]
    cells: list[str]
    row: int  # the data starts on the row after it
    currencies: set[str]  # as in `Amount (EUR)`
    guessed: bool = False


def find_header(grid: Grid) -> Header | None:
    above: list[str] = []
    for row, cells in enumerate(grid.rows[:ROWS_SEARCHED], 1):
        # A header in two rows has its names in either, or spread over both.
        joined = [f"{upper} {lower}" for upper, lower in zip(above, cells, strict=False)]
        if header := _match(cells, row) or (not any(map(is_date, cells)) and _match(joined, row)):
            return header
        above = cells
    return _guess(grid)


def is_ynab_plan(grid: Grid) -> bool:
    """The other file in YNAB's zip, which holds budgets and no transactions."""
    headers = {words(cell) for cell in next(filter(None, grid.rows))}
    return "month" in headers and not headers.isdisjoint(("assigned", "budgeted"))


def _match(cells: list[str], row: int) -> Header | None:
    places: dict[str, int] = {}
    for index, cell in enumerate(cells):
        places.setdefault(words(cell[:100]), index)
    for index, cell in enumerate(cells):
        if "foreign" not in cell.lower():
            places.setdefault(_without_unit(cell[:100]), index)
    for layout in LAYOUTS:
        columns: dict[Column, int] = {
            column: places[name]
            for column, names in layout.columns.items()
            if (name := next((name for name in names if name in places), None))
        }
        has_both_sides = "money_out" in columns and "money_in" in columns
        if (
            all(name in places for name in layout.signature)
            and "date" in columns
            and ("amount" in columns or has_both_sides)
        ):
            unused: Sequence[Column] = ("amount", "direction") if has_both_sides else ("money_out", "money_in")
            columns = {column: index for column, index in columns.items() if column not in unused}
            money = [cells[columns[column]] for column in MONEY if column in columns]
            return Header(layout, columns, cells, row, {unit for cell in money for unit in _units(cell)})
    return None


def _units(cell: str) -> list[str]:
    return [token for token in re.split(r"[\s()\[\]_]+", plain(cell).casefold()) if token and is_currency(token)]


def _without_unit(cell: str) -> str:
    name = words(re.sub(r"[(\[].*[)\]]", "", plain(cell)))
    start, _, last = name.rpartition(" ")
    return start.removesuffix(" in") if start and is_currency(last) else name


def _guess(grid: Grid) -> Header | None:
    """Without a known header, the content will do if it has dates and exactly one column that can be the amounts."""
    dated = [(row, cells) for row, cells in enumerate(grid.rows[:200]) if any(map(_is_written_date, cells))]
    if not dated:
        return None
    columns = list(zip(*(cells for _, cells in dated), strict=False))
    dates = [index for index, cells in enumerate(columns) if all(map(_is_written_date, cells))]
    numbers = [
        i
        for i, cells in enumerate(columns)
        if i not in dates and any(cells) and all(map(is_amount, filter(None, cells)))
    ]
    money = [index for index in numbers if any(re.search(r"[-.,]", cell) for cell in columns[index])]
    if len(money) == 2:
        money = [one for one, other in (money, money[::-1]) if not _is_running_balance(columns[one], columns[other])]
    if not dates or len(money) != 1 or not all(columns[money[0]]) or not any("-" in cell for cell in columns[money[0]]):
        return None
    found: dict[Column, int] = {"date": dates[0], "amount": money[0]}
    if texts := [index for index in range(len(columns)) if index not in dates and index not in numbers]:
        found["payee"] = max(texts, key=lambda index: sum(map(len, columns[index])))
    return Header(BANK, found, [""] * max(len(cells) for _, cells in dated), 0, set(), guessed=True)


def _is_running_balance(balances: Sequence[str], amounts: Sequence[str]) -> bool:
    """Whether each balance differs from its neighbour by an amount, with the oldest or the newest row first."""
    try:
        value = read_amounts([*balances, *amounts]).values
    except CellError:
        return False
    steps = [value[later] - value[earlier] for earlier, later in pairwise(balances)]
    moves = [value[cell] for cell in amounts]
    return bool(steps) and steps in (moves[1:], [-move for move in moves[:-1]])


def _is_written_date(cell: str) -> bool:
    return is_date(cell) and (not is_amount(cell) or (len(cell) == 8 and cell.startswith("20")))
