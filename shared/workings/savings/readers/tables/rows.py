"""A bank's table has more than transactions: pending rows, balances, totals, and perhaps another table below."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import chain, compress

from workings.core.exact import Exact
from workings.core.wording import listed, quoted
from workings.files.amounts import is_amount, read_thousandths
from workings.files.cells import CellError, is_total
from workings.files.columns.table import Table, rows_were
from workings.files.dates import is_date
from workings.savings.readers.balances import Closing
from workings.savings.readers.context import warn_of_pending
from workings.savings.readers.tables.columns import MONEY, values_of
from workings.savings.readers.tables.layouts import Layout
from workings.savings.readers.wording import balance_labels, direction_of, is_one_of, is_summary, label_of, says
from workings.savings.search import containing_any

ROWS_OF_TITLE = 3  # above a header
_VOID = re.compile(r"\*+void(ed)?\*|\W?void(ed)?\W?$", re.IGNORECASE)  # but not a shop whose name starts so
_PENDING_PAYEE = re.compile(rf"\(pending\)|pending ?[-:]|{_VOID.pattern}", re.IGNORECASE)


def sort_rows(table: Table, layout: Layout) -> dict[int, list[str]]:
    """Leave only transactions among a table's records, and return the other rows. Refuse any that could be one."""
    _date_undated_rows(table)
    pending = _pending_rows(table, layout)
    summaries = {number: row for number, row in table.others.items() if number not in pending}
    labelled = {number: row for number, row in summaries.items() if any(map(is_summary, [*filter(None, row)][:3]))}
    captions = [number for number, row in labelled.items() if not any(map(is_amount, row)) and row[0]]
    labelled |= {at + 1: summaries[at + 1] for at in captions if is_amount(summaries.get(at + 1, [""])[0])}
    table.drop(pending)
    if layout.is_statement:
        labelled |= {number: table.grid.rows[number - 1] for number in (*_balance_rows(table), *_dated_totals(table))}
        table.drop(labelled)
    table.refuse_unread({number: row for number, row in summaries.items() if number not in labelled}, labelled)
    warn_of_pending(table.remarks, table.grid.name, list(pending))
    return dict(sorted((summaries | labelled).items()))


def warn_of_undone(table: Table, amounts: Sequence[Exact]) -> None:
    """Warn of each row that has a status like `Reversed`, unless another row shows its money going back."""
    for cells in map(table.cells, table.header.named["status"]):
        if undone := {cell for cell in set(cells) if is_one_of("undone", cell)}:
            opposites, marked = {-amount for amount in amounts}, zip(table.numbers, cells, amounts, strict=True)
            if rows := [number for number, cell, amount in marked if cell in undone and amount not in opposites]:
                name, marks = table.grid.name, listed(sorted(map(quoted, undone)), "or")
                message = f"In {name}, {rows_were(rows)} counted though marked {marks}. No row gives the money back."
                table.remarks.warn("undone", message, table.leaving_out(rows, "Leave out what was undone"), "open")


def _date_undated_rows(table: Table) -> None:
    """Give a row with no date its other date, or else the date above if it goes on from that row."""
    at, dated, shared = table.header.columns["date"], {}, []
    for number, row in [(number, row) for number, row in table.others.items() if not row[at]]:
        day = next((row[x] for x in table.header.named["date"][:1] if is_date(row[x])), "")
        above = bisect(table.numbers, number) - 1
        if (
            not day
            and above >= 0
            and _goes_on_from(table.rows[above], table, row)
            and table.could_be_record(number, row)
        ):
            day = table.rows[above][at]
            shared.append(number)
        if day:
            dated[number] = [*row[:at], day, *row[at + 1 :]]
    table.add(dated)
    if shared:
        table.remarks.note(f"In {table.grid.name}, {rows_were(shared)} without a date, and took the one above.")


def _goes_on_from(above: list[str], table: Table, row: list[str]) -> bool:
    """Return true for a part of a split, or for a row with a payee beside balances, which then test it."""
    cells = {name: row[at] for name, at in table.header.columns.items()}
    is_part = cells.get("category") and says("split", above[table.header.columns["category"]])
    has_money = any(is_amount(cells.get(name, "")) for name in (*MONEY, "fee"))
    return bool(is_part or ("balance" in cells and cells.get("payee"))) and has_money and not any(map(is_summary, row))


def _pending_rows(table: Table, layout: Layout) -> set[int]:
    """Return the rows whose status or date says that their money has not moved, or that a title above calls pending."""
    header, pending, types = table.header, set[int](), table.cells("bank_type")
    funding = {each for each in set(types) if is_one_of("type_transfer", each)}  # in PayPal's balance while pending
    statuses = [(types, "unsettled"), *((table.cells(at), "unsettled") for at in header.named["status"])]
    for cells, words in (*statuses, (table.cells("void"), "yes")):
        found = {cell for cell in set(cells) if is_one_of(words, cell) or cell.lower() in layout.unsettled}
        found |= {cell for cell in set(cells) if cells is not types and says("failed", cell)}
        found -= {"V"} if 2 * cells.count("V") > len(cells) else set()  # on most rows, it is not for void
        rows = zip(table.numbers, cells, types, strict=True) if found else ()
        pending.update(number for number, cell, kind in rows if cell in found and kind not in funding)
    pending.update(compress(table.numbers, map(_PENDING_PAYEE.match, table.cells("payee"))))
    for at in header.named["memo"]:
        pending.update(compress(table.numbers, map(_VOID.match, table.cells(at))))
    places = [header.columns[name] for name in ("date", "status") if name in header.columns]
    first = max(0, header.row - 1 - ROWS_OF_TITLE)
    titles: dict[int, bool] = {}
    for number, row in chain(enumerate(table.grid.rows[first : header.row], first + 1), table.others.items()):
        if len(filled := list(filter(None, row))) == 1:
            titles[number] = is_one_of("pending_title", filled[0])
        elif number > header.row and any(is_one_of("unsettled", row[at]) for at in places):
            pending.add(number)
    if any(titles.values()):
        starts, is_pending = list(titles), [False, *titles.values()]
        pending.update(number for number in table.numbers if is_pending[bisect(starts, number)])
    return pending


def _balance_rows(table: Table) -> list[int]:
    """Return the dated rows that state a balance, in place of the payee or, if there is none, anywhere."""
    texts = [(payee,) if payee else row for payee, row in zip(table.cells("payee"), table.rows, strict=True)]
    labels = balance_labels(chain.from_iterable(texts))
    return [n for n, cells in zip(table.numbers, texts, strict=True) if not labels.isdisjoint(cells)] if labels else []


def _dated_totals(table: Table) -> list[int]:
    """Return the dated rows that are called a total and are one. Total is also a chain of filling stations."""
    payees, totals = table.cells("payee"), set[int]()
    labels = set(filter(is_total, containing_any(payees, ("tota", "sum", "gesamt"))))
    for cells in map(table.cells, MONEY if labels else ()):
        values = values_of(set(filter(is_amount, cells)))
        whole: Exact = 0
        at_last_total = whole
        for at, (payee, amount) in enumerate(zip(payees, map(values.get, cells), strict=True)):
            if payee in labels and at > 1 and amount and amount in (whole, whole - at_last_total):
                totals.add(table.numbers[at])
                at_last_total = whole
            else:
                whole += amount or 0
    return sorted(totals)


def stated_balances(table: Table, summaries: Mapping[int, list[str]], moved: Exact) -> Closing | None:
    """Return the opening and closing balances above, in or below a table, if it has one of each."""
    rows = dict([*enumerate(table.grid.rows[: table.header.row], 1), *summaries.items()])
    labels = balance_labels(chain.from_iterable(rows.values()))
    found: dict[str | None, dict[Exact, int]] = {"opening": {}, "closing": {}, "other_balance": {}}
    for number, row in rows.items():
        at = next((at for at, cell in enumerate(row) if cell in labels), None)
        if at is not None and (value := _balance_in(table, number, row[at + 1 :])) is not None:
            found[label_of(row[at])][value] = number
    if len(found["opening"]) != 1 or len(found["closing"]) != 1:
        return None
    (opening,), ((closing, number),) = found["opening"], found["closing"].items()
    return Closing(opening, moved, closing, number)


def _balance_in(table: Table, number: int, after_label: Sequence[str]) -> Exact | None:
    """Return a row's balance: the figure in a column of money, or else the only one after its label."""
    row = table.grid.rows[number - 1] if number > table.header.row else []
    cells = {name: row[at] for name, at in table.header.columns.items() if at < len(row)}
    column = next((name for name in ("balance", *MONEY) if is_amount(cells.get(name, ""))), None)
    figures = [cells[column]] if column else [cell for cell in after_label if is_amount(cell) and not is_date(cell)]
    try:
        (value,) = read_thousandths(figures, table.figures.mark.choice).values.values()
    except (CellError, ValueError):
        return None
    is_debit = column == "money_out" or (column == "amount" and direction_of(cells.get("direction", "")) < 0)
    return min(value, -value) if is_debit else value
