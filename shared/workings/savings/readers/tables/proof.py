"""Lets a table's balances test its amounts, and settle their sign and the order of its dates."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from workings.core.exact import Exact
from workings.core.fields import DateOrder
from workings.files.cells import CellError, Grid
from workings.files.dates import Dates, read_dates
from workings.savings.readers.balances import BalanceSteps, Closing, check_each_account
from workings.savings.readers.tables.balance_rows import StatedBalances
from workings.savings.readers.tables.body import Body
from workings.savings.readers.tables.figures import TableFigures
from workings.savings.readers.tables.header import ROWS_SEARCHED, Header


class Proof(NamedTuple):
    running: BalanceSteps | None
    closing: Closing | None
    is_opposite: bool  # the balances add up, but they fall where the amounts are positive
    proven_rows: range  # the places of those whose amounts the balances confirm

    @property
    def holds(self) -> bool:
        return bool((self.running and self.running.is_proof) or (self.closing and self.closing.agrees))


def prove(
    amounts: Sequence[Exact], body: Body, figures: TableFigures, stated: StatedBalances | None, newest_first: bool
) -> Proof:
    running, closing, is_opposite = None, None, False
    proven = range(0)
    if figures.balances:
        blank = [""] * len(amounts)
        accounts = zip(body.columns.get("account", blank), figures.currencies or blank, strict=True)
        running = check_each_account(amounts, figures.balances, accounts, newest_first)
        # A balance that stands before its row's amount looks like an opposite one in the other order.
        is_opposite = running.is_proof and running.is_opposite and running.newest_first == newest_first
        known = [place for place, balance in enumerate(figures.balances) if balance is not None]
        if running.is_whole and len(set(body.columns.get("account", ()))) < 2:  # the oldest row has no step
            proven = range(known[0] + (not running.newest_first), known[-1] + (not running.newest_first))
    if stated:
        moved = sum(amounts)
        closing = Closing(stated.opening, moved, stated.closing, stated.row)
        if not closing.agrees and closing._replace(moved=-moved).agrees:
            closing, is_opposite = closing._replace(moved=-moved), True
    return Proof(running, closing, is_opposite, range(len(amounts)) if closing and closing.agrees else proven)


def unambiguous_dates(grid: Grid, header: Header, body: Body, order: DateOrder | None) -> Dates | CellError:
    """Dates in another column, or around the table, are in the same order. Gives the error if that is still open."""
    cells = body.columns["date"]
    try:
        return read_dates(cells, order)
    except CellError as error:
        if not error.choices:
            raise grid.cell_refusal(error, body.row_of(error.cell, "date")) from None
        around = [*grid.rows[max(0, header.row - ROWS_SEARCHED) : header.row]]
        around += (grid.rows[number - 1] for number in body.skipped[:ROWS_SEARCHED])
        for others in (filter(None, body.columns.get("other_date", ())), _dates_like(error.cell, around)):
            with suppress(CellError):
                return read_dates(cells, read_dates(chain(cells, others)).order)
        return error


def _dates_like(cell: str, rows: Iterable[list[str]]) -> list[str]:
    """Those with the same separator and a full year, such as the ends of the statement's period."""
    if not (parts := re.match(r"\d\d?([-/.])\d\d?\1\d{4}", cell)):
        return []
    alike = re.compile(rf"(?<![\d./-])\d\d?[{parts[1]}]\d\d?[{parts[1]}]\d{{4}}(?!\d)")
    return [found for row in rows for text in row for found in alike.findall(text[:300])]


def dates_by_balance(grid: Grid, body: Body, doubt: CellError, running: BalanceSteps | None) -> Dates:
    """Rows whose balances follow one another are in order of time, and the dates may be so in only one reading."""
    cells, fitting = body.columns["date"], []
    for options in doubt.choices.values() if running and running.is_whole else ():
        dates = read_dates(cells, options["date_order"])
        days = [dates.values[cell] for cell in (cells[::-1] if running and running.newest_first else cells)]
        if all(earlier <= later for earlier, later in pairwise(days)):
            fitting.append(dates)
    if len(fitting) != 1:
        raise grid.cell_refusal(doubt, body.row_of(doubt.cell, "date"))
    return fitting[0]
