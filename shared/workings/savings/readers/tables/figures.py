"""Reads a table's columns of money. Its balances may settle the decimal mark where its amounts do not."""

from collections.abc import Iterable, Mapping
from itertools import chain, filterfalse
from typing import NamedTuple

from workings.core.exact import Exact
from workings.core.fields import DecimalMark
from workings.core.wording import fold
from workings.files.amounts import Amounts, Spellings, currencies_of, read_thousandths
from workings.files.cells import CellError, Grid
from workings.files.currencies import are_mixed, is_currency
from workings.savings.inputs import ExportSettings
from workings.savings.readers.balances import check_steps
from workings.savings.readers.tables.body import BLANKS, Body, leave_out
from workings.savings.readers.tables.header import Header
from workings.savings.readers.tables.headings import MONEY

_MARKS: tuple[DecimalMark, ...] = (".", ",")


class TableFigures(NamedTuple):
    amounts: Amounts[Exact]
    balances: list[Exact | None]  # by row; empty if there are none
    currencies: list[str]  # likewise


def read_figures(grid: Grid, header: Header, body: Body, settings: ExportSettings) -> TableFigures:
    cells = list(filterfalse(BLANKS.__contains__, chain.from_iterable(body.columns.get(c, ()) for c in MONEY)))
    codes = {
        cell: fold(cell) for cell in set(body.columns.get("currency", ())) if fold(cell) and is_currency(fold(cell))
    }
    stated = {*codes.values(), *header.currencies}
    balance_cells = body.columns.get("balance", []) if settings.check_balances is not False else []
    try:
        amounts = _amounts(body, cells, balance_cells, settings.decimal_mark, stated)
    except CellError as error:
        row = body.row_of(error.cell, *MONEY)
        refusal = grid.cell_refusal(error, row)
        refusal.faults[0].fixes = refusal.faults[0].fixes or leave_out(grid, [row], settings.skip_rows or ())
        raise refusal from None
    balances = _balances(balance_cells, None if amounts.mark.evidence == 5 else amounts.mark.choice)
    currencies = [codes.get(cell, "") for cell in body.columns.get("currency", ())]
    if not codes and are_mixed(amounts.currencies):
        written = currencies_of(cells)
        by_row = zip(*(body.columns[c] for c in MONEY if c in body.columns), strict=True)
        currencies = [max(written.get(cell, "") for cell in row) for row in by_row]
    values = amounts.values
    if codes and are_mixed(stated) and balances and check_steps(_rough_amounts(body, values), balances).is_whole:
        # One balance runs through them all, so the column is of some other amount.
        return TableFigures(amounts._replace(currencies=header.currencies), balances, [])
    return TableFigures(amounts, balances, currencies)


def _amounts(
    body: Body, cells: list[str], balance_cells: list[str], mark: DecimalMark | None, currencies: Iterable[str]
) -> Amounts[Exact]:
    try:
        amounts = read_thousandths(cells, mark, currencies)
    except CellError as error:
        if not error.choices or not (mark := _mark_from_balances(body, cells, balance_cells)):
            raise
    else:
        if amounts.mark.evidence != 3 or not (mark := _mark_from_balances(body, cells, balance_cells)):
            return amounts
    return read_thousandths(cells, mark, currencies)


def _mark_from_balances(body: Body, cells: list[str], balance_cells: list[str]) -> DecimalMark | None:
    """The one in which the balances are plainly written, or else the only one with which they add up."""
    if not balance_cells:
        return None
    if (spelt := Spellings(balance_cells).mark()).basis == "proven":
        return spelt.mark
    fitting = []
    for mark in _MARKS:
        try:
            values = read_thousandths(cells, mark).values
        except CellError:
            continue
        balances = _balances(balance_cells, mark)
        if balances and check_steps(_rough_amounts(body, values), balances).is_proof:
            fitting.append(mark)
    return fitting[0] if len(fitting) == 1 else None


def _rough_amounts(body: Body, values: Mapping[str, Exact]) -> list[Exact]:
    def value(cell: str) -> Exact:
        return values.get(cell, 0)

    blank = [""] * len(body.numbers)
    rows = zip(*(body.columns.get(name, blank) for name in ("amount", "money_in", "money_out")), strict=True)
    return [value(amount) + value(money_in) - max(value(out), -value(out)) for amount, money_in, out in rows]


def _balances(cells: list[str], mark: DecimalMark | None) -> list[Exact | None]:
    """A column that cannot be read proves nothing, and spoils nothing."""
    try:
        values = read_thousandths(filterfalse(BLANKS.__contains__, cells), mark).values
    except CellError:
        return []
    return list(map(values.get, cells)) if any(values.values()) else []
