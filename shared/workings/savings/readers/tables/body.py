"""Sorts the rows under a header into transactions, pending ones, and titles or totals. Anything else is refused."""

import re
from functools import cache
from typing import NamedTuple

from workings.core.wording import quoted, words
from workings.files.cells import CellError, Grid, is_total
from workings.files.dates import is_date
from workings.savings.readers.tables.header import Header
from workings.savings.readers.tables.layouts import MONEY, Column, names

_UNSETTLED = frozenset(
    names("""
        pending, processing, authorized, authorised, reserved, declined, failed, reverted, cancelled, canceled,
        vorgemerkt, umsatz vorgemerkt, offen, en attente, pendiente, in behandeling, reserverat, reservert""")
)
_ANY_BALANCE = re.compile(r"(\w+ )?(balance|saldo|solde|kontostand)( .*)?|(anfangs|end)(saldo|bestand)")
_BALANCE = re.compile(
    r"(opening|beginning|closing|ending|previous) balance( as of .*)?|balance (brought|carried) forward"
    r"|(anfangs|end|begin|eind)saldo|(alter|neuer) kontostand|(ancien|nouveau) solde( .*)?|solde (initial|final|au .*)"
    r"|saldo( (anterior|atual|actual|do dia|inicial|final|iniziale|finale|precedente))?",
    re.IGNORECASE,
)


class Body(NamedTuple):
    numbers: list[int]  # each transaction's row
    columns: dict[Column, list[str]]
    pending: list[int]
    skipped: list[int]

    def row_of(self, cell: str, *columns: Column) -> int:
        return min(self.numbers[self.columns[c].index(cell)] for c in columns if cell in self.columns.get(c, ()))


def read_body(grid: Grid, header: Header) -> Body:
    dated, unsettled = cache(is_date), cache(lambda cell: words(cell) in _UNSETTLED)
    is_balance = cache(_BALANCE.fullmatch)
    width, date_at, status_at = len(header.cells), header.columns["date"], header.columns.get("status")
    balance_at = header.columns.get("payee") if header.layout.is_statement else None
    body = Body([], {}, [], [])
    kept: list[list[str]] = []
    for number, row in enumerate(grid.rows[header.row :], header.row + 1):
        if not row:
            continue
        row += [""] * (width - len(row))
        if unsettled(row[date_at]) or (status_at is not None and unsettled(row[status_at])):
            body.pending.append(number)
        elif not dated(row[date_at]):
            if not _is_not_a_transaction(row, header, before_data=not kept):
                raise grid.refusal(str(CellError(row[date_at], "is not a date.")), number)
            body.skipped.append(number)
        elif balance_at is not None and is_balance(row[balance_at]):
            body.skipped.append(number)
        elif any(row[width:]):
            extra = quoted(next(filter(None, row[width:])))
            raise grid.refusal(f"{extra} lies beyond the header's {width} columns. Is a separator unquoted?", number)
        else:
            body.numbers.append(number)
            kept.append(row)
    body.columns.update({column: [row[index] for row in kept] for column, index in header.columns.items()})
    return body


def _is_not_a_transaction(row: list[str], header: Header, *, before_data: bool) -> bool:
    """A repeated header, a line of units, a heading, a footer or a total: nothing that could be a transaction."""
    money = "".join(row[header.columns[c]] for c in MONEY if c in header.columns)
    labels = [words(cell[:100]) for cell in row if cell]
    if row[: len(header.cells)] == header.cells or any(
        is_total(each) or _ANY_BALANCE.fullmatch(each) for each in labels[:2]
    ):
        return not re.match(r"\d+\W\d", row[header.columns["date"]])
    if re.search(r"\d", money):
        return False
    # A transaction saved with another separator is one cell that starts with, or holds, its date and amount.
    looks_like_data = re.search(r"\d[-/.]\d+[-/.]\d+[;,\t|].*\d", " ".join(row)[:1000])
    return not looks_like_data and (before_data or not money)
