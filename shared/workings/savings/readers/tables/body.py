"""Sorts the rows under a header into transactions, pending ones, and titles or totals. Anything else is refused."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, compress
from operator import itemgetter

from workings.core import limits
from workings.core.fixes import Fix, file_fix
from workings.core.wording import counted, quoted, words
from workings.files.amounts import is_amount
from workings.files.cells import CellError, Grid, is_total
from workings.files.dates import is_date
from workings.savings.readers.balance_labels import ANY_BALANCE, balance_labels, is_balance_label
from workings.savings.readers.tables.header import Header, as_header
from workings.savings.readers.tables.headings import MONEY, Column, key_of, keys
from workings.savings.readers.tables.sections import is_pending_title, start_of_table, title_above, title_of

BLANKS = frozenset(["", "-", "--", "–", "—"])  # on the unused side of two columns
_UNSETTLED = frozenset(
    keys("""
        pending, processing, authorized, authorised, authorization, reserved, declined, denied, failed, reverted,
        cancelled, canceled, vorgemerkt, Umsatz vorgemerkt, offen, ausstehend, en attente, pendiente, pendente,
        autorizzato, in behandeling, reserverat, reservert, reserveret, varaus, blokada, в обработке, 交易关闭""")
)
_TOTAL = re.compile(
    r"\w+ total|totale movimenti|total des operations|итого.*|razem|celkem|summa|toplam|\w*[合总][计計]\w*"
)
_MOST_EXTRA_CELLS = 10
_MOST_ACCOUNTS = 8
_FEWEST_HEADINGS = 3


@dataclass
class Body:
    numbers: list[int] = field(default_factory=list)  # each transaction's row
    columns: dict[Column, list[str]] = field(default_factory=dict)
    pending: list[int] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    rejoined: list[int] = field(default_factory=list)
    undated: list[int] = field(default_factory=list)  # they take the date above them
    next_table: int | None = None  # the row on which a table with other columns starts

    def row_of(self, cell: str, *columns: Column) -> int:
        return min(self.numbers[self.columns[c].index(cell)] for c in columns if cell in self.columns.get(c, ()))

    def skip(self, places: Collection[int]) -> None:
        self.skipped += [self.numbers[place] for place in places]
        if places:
            kept = [place not in places for place in range(len(self.numbers))]
            self.numbers = list(compress(self.numbers, kept))
            self.columns = {name: list(compress(cells, kept)) for name, cells in self.columns.items()}


def leave_out(grid: Grid, rows: Sequence[int], skipped: Collection[int], *, suggested: bool = False) -> list[Fix]:
    """The fix for rows that cannot be read. `skipped` are those that the request leaves out already."""
    if len(rows) + len(skipped) > limits.SKIPPED_ROWS:
        return []
    label = f"Leave out row {rows[0]}" + (f" and {counted(len(rows) - 1, 'other')} like it" if rows[1:] else "")
    return [file_fix(grid.name, label, suggested=suggested, skip_rows=sorted({*skipped, *rows}))]


def read_body(grid: Grid, header: Header, skip_rows: Collection[int]) -> Body:
    sorter = _RowSorter(grid, header)
    body, kept = sorter.body, sorter.kept
    for number, row in _padded_rows(grid, header, skip_rows):
        sorter.add(number, row)
        if body.next_table or len(sorter.faults) > limits.SKIPPED_ROWS:
            break
    last, end = body.numbers[-1] if kept else len(grid.rows), body.next_table or len(grid.rows) + 1
    body.skipped = [row for row in body.skipped if row < end]
    if bad := [row for row in sorter.faults if row < last or (row < end and not _is_footer(grid.rows[row - 1]))]:
        raise grid.refusal(sorter.faults[bad[0]], bad[0], fixes=leave_out(grid, bad, skip_rows) if kept else ())
    body.columns = {column: list(map(itemgetter(index), kept)) for column, index in header.columns.items()}
    body.columns["memo"] = _memos(kept, header.memos)
    if "account" not in body.columns and _are_accounts(numbers := body.columns.get("account_number", [])):
        body.columns["account"] = numbers
    _add_continuations(grid, header, body)
    return body


class _RowSorter:
    def __init__(self, grid: Grid, header: Header) -> None:
        self.body, self.kept, self.faults = Body(), list[list[str]](), dict[int, str]()
        self._grid, self._header, self._width = grid, header, len(header.cells)
        self._date_at = header.columns["date"]
        self._status_at = header.columns.get("status", self._date_at)
        self._is_date, self._is_unsettled = cache(is_date), cache(lambda cell: key_of(cell) in _UNSETTLED)
        self._balance_rows = _balance_rows(grid, header)
        self._in_pending_part = is_pending_title(title_above(grid, header.row))

    def add(self, number: int, row: list[str]) -> None:
        body, width = self.body, self._width
        if not self._is_date(row[self._date_at]):
            self._add_undated(number, row)
        elif self._in_pending_part or self._is_unsettled(row[self._status_at]):
            body.pending.append(number)
        elif number in self._balance_rows:
            body.skipped.append(number)
        elif whole := _rejoined(row, self._header, body, number) if len(row) > width and any(row[width:]) else row:
            body.numbers.append(number)
            self.kept.append(whole)
        else:
            extra = quoted(next(filter(None, row[width:])))
            self.faults[number] = f"{extra} lies beyond the header's {width} columns. Is a separator unquoted?"

    def _add_undated(self, number: int, row: list[str]) -> None:
        grid, header, body, at = self._grid, self._header, self.body, self._date_at
        last = max(body.numbers[-1:] + body.pending[-1:], default=0)
        if title := title_of(row):
            self._in_pending_part = is_pending_title(title)
        if not title and (self._is_unsettled(row[at]) or self._is_unsettled(row[self._status_at])):
            body.pending.append(number)
        elif self.kept and not row[at] and _shares_date_above(row, header):
            body.undated.append(number)
            self.add(number, [*row[:at], self.kept[-1][at], *row[at + 1 :]])
        elif last and _is_another_header(grid, header, number):
            body.next_table = start_of_table(grid, number, after=last)
        else:
            if not _is_not_a_transaction(row, header, before_data=not self.kept):
                self.faults[number] = str(CellError(row[at], "is not a date."))
            body.skipped.append(number)


def _shares_date_above(row: list[str], header: Header) -> bool:
    """Printed statements give each day's date once. A column of balances then tests that the row is a transaction."""
    columns = header.columns
    has_parts = "balance" in columns and "payee" in columns and row[columns["payee"]]
    has_money = has_parts and any(is_amount(row[columns[name]]) for name in MONEY if name in columns)
    return bool(has_money) and not _is_not_a_transaction(row, header, before_data=False)


def _is_another_header(grid: Grid, header: Header, number: int) -> bool:
    cells = grid.rows[number - 1]
    headings = list(filter(None, cells))
    is_new = len(headings) >= _FEWEST_HEADINGS and headings != list(filter(None, header.cells))
    return is_new and _is_only_text(headings[:_FEWEST_HEADINGS]) and bool(as_header(grid, cells, number))


def _are_accounts(cells: list[str]) -> bool:
    """Under such a heading, many values or empty cells would be the other parties' numbers."""
    distinct = set(cells)
    return "" not in distinct and 2 <= len(distinct) <= min(_MOST_ACCOUNTS, len(cells) // 2)


def _padded_rows(grid: Grid, header: Header, skip_rows: Collection[int]) -> Iterator[tuple[int, list[str]]]:
    width, date_at, other_at = len(header.cells), header.columns["date"], header.columns.get("other_date")
    for number, row in enumerate(grid.rows[header.row :], header.row + 1):
        if row and number not in skip_rows:
            row = row + [""] * (width - len(row)) if len(row) < width else row
            if not row[date_at] and other_at is not None and is_date(row[other_at]):
                row = [*row[:date_at], row[other_at], *row[date_at + 1 :]]
            yield number, row


def _balance_rows(grid: Grid, header: Header) -> set[int]:
    """On a dated row the label stands in place of the payee, or anywhere if there is none."""
    rows, at = grid.rows if header.layout.is_statement else [], header.columns.get("payee", limits.COLUMNS)
    texts = [(row[at],) if at < len(row) and row[at] else row for row in rows]
    labels = balance_labels(list(chain.from_iterable(texts)))
    return {number for number, cells in enumerate(texts if labels else (), 1) if not labels.isdisjoint(cells)}


def _add_continuations(grid: Grid, header: Header, body: Body) -> None:
    """Some banks carry a description on into a row of its own."""
    at, places = header.columns.get("payee"), {n: place for place, n in enumerate(body.numbers if body.skipped else ())}
    for number in body.skipped if at is not None else ():
        row = grid.rows[number - 1]
        if number - 1 in places and (text := "".join(row[at:][:1])) and _is_only_text(row):
            memos, place = body.columns["memo"], places[number - 1]
            memos[place] = f"{memos[place]} {text}".strip()


def _memos(rows: list[list[str]], places: Sequence[int]) -> list[str]:
    if len(places) == 1:
        return [row[places[0]] for row in rows]
    return [" · ".join(filter(None, [row[at] for at in places])) for row in rows] if places else [""] * len(rows)


def _is_footer(row: list[str]) -> bool:
    return not any(re.search(r"\d\W\d|^\W*\d", cell) for cell in row)


def _is_only_text(row: list[str]) -> bool:
    return not any(map(is_amount, filter(None, row)))


def _rejoined(row: list[str], header: Header, body: Body, number: int) -> list[str] | None:
    """Some banks do not quote a text that has the separator in it. It is put together if the figures leave no doubt."""
    while len(row) > len(header.cells) and not row[-1]:
        row = row[:-1]
    figures = [at for name, at in header.columns.items() if name in (*MONEY, "balance")]
    fitting = [
        each
        for each in _rejoinings(row, header)
        if is_date(each[header.columns["date"]])
        and all(each[at] in BLANKS or is_amount(each[at]) for at in figures)
        and any(each[at] for at in figures)
    ]
    if len({tuple(each[at] for at in figures) for each in fitting}) != 1:
        return None
    body.rejoined.append(number)
    return fitting[0]


def _rejoinings(row: list[str], header: Header) -> Iterator[list[str]]:
    extra = len(row) - len(header.cells)
    for at in sorted({*header.memos, *(at for name, at in header.columns.items() if name == "payee")}):
        parts = row[at : at + extra + 1]
        if extra <= _MOST_EXTRA_CELLS and _is_only_text(parts):
            yield [*row[:at], ", ".join(filter(None, parts)), *row[at + extra + 1 :]]


def _is_not_a_transaction(row: list[str], header: Header, *, before_data: bool) -> bool:
    """A repeated header, a line of units, a heading, a footer or a total: nothing that could be a transaction."""
    money = "".join(row[header.columns[c]] for c in MONEY if c in header.columns)
    labels = [words(cell[:100]) for cell in row if cell]
    if row[: len(header.cells)] == header.cells or any(
        is_total(each) or _TOTAL.fullmatch(each) or ANY_BALANCE.fullmatch(each) or is_balance_label(each)
        for each in labels[:3]
    ):
        return not re.match(r"\d+\W\d", row[header.columns["date"]])
    if re.search(r"\d", money):
        return False
    # A transaction saved with another separator is one cell that starts with, or holds, its date and amount.
    looks_like_data = re.search(r"\d[-/.]\d+[-/.]\d+[;,\t|].*\d", " ".join(row)[:1000])
    return not looks_like_data and (before_data or not money.strip("-–—"))
