"""A list has a row for each invoice, perhaps under its party's heading, or a row for each line of each invoice."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from itertools import chain
from typing import NamedTuple

from workings.core.exact import Exact
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import counted, fold, listed
from workings.efficiency.invoices import NO_PARTY, AgeingInputs, Invoice, Ledger, Side
from workings.efficiency.readers.invoices.groups import CENT, Groups
from workings.efficiency.readers.invoices.summary import band_places
from workings.efficiency.readers.invoices.wording import SIDES, meanings, report_date, says, side_of, titles_of
from workings.files.columns.table import Table
from workings.files.currencies import are_mixed

Said = frozenset[str]  # what a row's status and type mean


class _Money(NamedTuple):
    """These are the records' amounts and balances, with credits negative."""

    amounts: list[Exact]
    balances: list[Exact]
    checked: str  # the column that a total row adds up


def read_listing(table: Table, inputs: AgeingInputs) -> list[Ledger]:
    """Return a ledger for each side that a table has."""
    columns, grid = table.header.columns, table.grid
    _leave_out_drafts(table)
    said = list(
        map(cache(lambda status, kind: meanings(status) | meanings(kind)), *map(table.cells, ("status", "type")))
    )
    days, dues, paid = table.dates("date", "due", "paid")
    money = _money(table, said, paid)
    groups = Groups(table, money.balances if money.checked == "balance" else money.amounts, columns[money.checked])
    terms = timedelta(inputs.terms_days)
    days = [day or (due and due - terms) for day, due in zip(days, dues, strict=True)]
    names = table.cells("party" if "party" in columns else "name")
    parties = [name or heading or NO_PARTY for name, heading in zip(names, groups.parties, strict=True)]
    numbers = table.cells("number" if "number" in columns else "reference")
    invoices = list(map(Invoice, parties, numbers, days, dues, money.amounts, money.balances, paid))  # type: ignore[arg-type]
    marked = [side for side in SIDES if any(side in its for its in set(said))]
    by_side: dict[Side | None, list[Invoice]] = {}
    side = side_of(table, marked)
    for invoice, its, is_wanted in zip(invoices, said, _wanted(table, inputs.currency, groups), strict=True):
        if "payment" in its:
            invoice = invoice._replace(amount=0, due=invoice.due or invoice.day, paid=None)
        if is_wanted:
            own = ("payables" if "payables" in its else "receivables") if marked[1:] else side
            by_side.setdefault(own, []).append(invoice)
    as_of, is_whole = report_date(table, table.date_order or table.settings.date_order), _is_whole(table, said, money)
    if grid.is_printed and not groups.is_confirmed:
        table.remarks.warnings.append(grid.unconfirmed())
    return [
        Ledger(side, as_of, own if groups.is_confirmed else once_each(own, grid.name, table.remarks), is_whole)
        for side, own in by_side.items()
    ]


def _leave_out_drafts(table: Table) -> None:
    """Leave out drafts, voids and quotes, which may lack a date or an amount."""
    places = [at for name, at in table.header.columns.items() if name in ("status", "type")]
    is_left_out = cache(lambda cell: "left_out" in meanings(cell))
    rows = chain(zip(table.numbers, table.rows, strict=True), table.others.items())
    if found := {number for number, row in rows for at in places if is_left_out(row[at])}:
        table.drop(found)
        table.others = {number: row for number, row in table.others.items() if number not in found}
        table.remarks.note(f"Left out of {table.grid.name} as drafts, voids or quotes: {counted(len(found), 'row')}.")


def _money(table: Table, said: Sequence[Said], paid: Sequence[date | None]) -> _Money:
    written, left, received = table.amounts("amount", "balance", "amount_paid")
    has_balances = "balance" in table.header.columns
    if empty := [number for number, *cells in zip(table.numbers, written, left, strict=True) if cells == [None, None]]:
        raise table.refusal("an invoice has no amount.", empty)
    # Where cells say CR or DR, the side that most rows are on is that of the invoices.
    is_turned = (
        table.figures
        and table.figures.has_sides
        and 2 * sum((a or b or 0) < 0 for a, b in zip(written, left, strict=True)) > len(left)
    )
    amounts, balances, sign = [], [], -1 if is_turned else 1
    for amount, balance, part, day, its in zip(written, left, received, paid, said, strict=True):
        amount = sign * (amount if amount is not None else balance or 0)
        if amount > 0 and ("credit" in its or "payment" in its):
            amount = -amount
        if balance is not None or (has_balances and part is None):
            balance = -abs(balance or 0) if amount < 0 else sign * (balance or 0)
        elif part:
            balance = amount + abs(part) if amount < 0 else amount - abs(part)
        else:
            balance = 0 if day or "settled" in its else amount
        amounts.append(amount)
        balances.append(balance)
    rows = zip(table.numbers, amounts, balances, strict=True)
    if over := [number for number, amount, balance in rows if abs(balance) > abs(amount) + CENT]:
        raise table.refusal("the open balance is more than the invoice. Is it a running balance?", over)
    return _Money(amounts, balances, "balance" if has_balances else "amount")


def _is_whole(table: Table, said: Sequence[Said], money: _Money) -> bool:
    """Return false for a report of what is still open. Warn if a list does not say what has been paid."""
    columns = table.header.columns.keys()
    is_open_items = bool(band_places(table.header.cells)) or any(says("open_items", each) for each in titles_of(table))
    is_any_settled = any(amount and not balance for amount, balance in zip(money.amounts, money.balances, strict=True))
    tells_amounts = bool(columns & {"balance", "amount_paid"}) or is_open_items
    if not tells_amounts and (not columns & {"paid", "status"} or any("part_paid" in its for its in set(said))):
        message = (
            f"{table.grid.name} does not say how much of every invoice has been paid, so some may be counted as open."
        )
        table.remarks.warn(
            "payments_unknown", f"{message} Export it with its open balances.", kind="open", summary=message
        )
    return {"date", "amount"} <= columns and (is_any_settled or not (is_open_items or "balance" in columns))


def _wanted(table: Table, currency: str | None, groups: Groups) -> list[bool]:
    """Return whether each record is in the currency to measure. A total that adds them all shows a single one."""
    cells = table.cells("currency")
    counts = Counter(fold(cell) for cell in cells if cell) if len(set(cells)) > 1 or currency else Counter[str]()
    signs = set(table.figures.currencies if table.figures else ())
    if currency and counts:
        is_kept = cache(lambda cell: not cell or not are_mixed([fold(cell), fold(currency)]))
        table.remarks.note(f"Only the rows of {table.grid.name} that are in {currency} were used.")
        return list(map(is_kept, cells))
    if (are_mixed(counts) and not groups.is_confirmed) or are_mixed(signs):
        fixes = [Fix(f"Measure only {name.upper()}", {"currency": name.upper()}) for name, _ in counts.most_common(8)]
        reason = f"it has more than one currency: {listed(sorted(map(str.upper, counts or signs)))}."
        raise table.grid.refusal(reason, code="mixed_currencies", fixes=fixes)
    return [True] * len(cells)


def once_each(invoices: list[Invoice], name: str, remarks: Remarks) -> list[Invoice]:
    """Return each numbered invoice once, where its lines or two files repeat it. The most settled one is kept."""
    if len({invoice.number for invoice in invoices}) == len(invoices):
        return invoices
    kept: dict[object, Invoice] = {}
    for at, invoice in enumerate(invoices):
        key = invoice[:4] if invoice.number else at
        if (other := kept.setdefault(key, invoice)).amount != invoice.amount:
            return invoices  # the rows are parts of an invoice, and are added
        kept[key] = min(other, invoice, key=lambda each: abs(each.balance))
    if repeats := len(invoices) - len(kept):
        remarks.note(f"Left out of {name} as repeats of an invoice: {counted(repeats, 'row')}.")
    return list(kept.values())
