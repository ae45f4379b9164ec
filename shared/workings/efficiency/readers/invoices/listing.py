"""A list has a row for each invoice, perhaps under its party's heading, or a row for each line of each invoice."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, partial
from itertools import chain, compress

from workings.core.exact import Exact
from workings.core.remarks import Remarks
from workings.core.wording import counted, fold
from workings.efficiency.invoices import NO_PARTY, AgeingInputs, Invoice, Ledger, Side
from workings.efficiency.readers.invoices.groups import CENT, Groups, amounts_in, in_currency, size
from workings.efficiency.readers.invoices.summary import band_places
from workings.efficiency.readers.invoices.wording import SIDES, meanings, report_date, says, side_of, titles_of
from workings.efficiency.sentences import warn
from workings.files.columns.table import Table

Said = frozenset[str]  # what a row's status and type mean
_SAYING = ("status", "type", "is_paid")
_JOB = re.compile(r"(?<=\S):\S.*")  # QuickBooks writes a customer's job as `Customer:Job`


def read_listing(table: Table, inputs: AgeingInputs) -> list[Ledger]:
    """Return a ledger for each side that a table has."""
    columns, left_out = table.header.columns, _leave_out_drafts(table)
    said = list(map(cache(meanings), *map(table.cells, _SAYING)))
    if _is_of_credits(table):
        table.remarks.note(f"The rows of {table.grid.name} were read as credit notes.")
        said = [its | {"credit"} for its in said]
    marked = [side for side in SIDES if any(side in its for its in set(said))]
    side = side_of(table, marked)
    days, dues, paid = table.dates("date", "due", "paid")
    as_of, terms = report_date(table, table.date_order or table.settings.date_order), timedelta(inputs.terms_days)
    days = [day or (due and due - terms) for day, due in zip(days, dues, strict=True)]
    if "due" not in columns:
        dues = list(map(cache(partial(_implied_due, as_of)), days, table.cells("terms"), table.cells("late")))
    amounts, balances = _amounts_and_balances(table, said, paid, side or inputs.side)
    names = table.cells("party" if "party" in columns else "name")
    totalled = [columns[name] for name in ("balance", "amount") if name in columns][:1]
    groups = Groups(table, balances if "balance" in columns else amounts, totalled, names, left_out)
    party_of = cache(lambda name: _JOB.sub("", name))
    parties = [party_of(name or heading or NO_PARTY) for name, heading in zip(names, groups.parties, strict=True)]
    numbers = table.cells("number" if "number" in columns else "reference")
    invoices = map(Invoice._make, zip(parties, numbers, days, dues, amounts, balances, paid, strict=True))
    by_side: dict[Side | None, list[Invoice]] = {}
    kept, currencies = in_currency(table, inputs.currency, groups, "amount", "balance")
    for invoice, its in compress(zip(invoices, said, strict=True), kept):
        if "payment" in its:
            invoice = invoice._replace(amount=0, due=invoice.due or invoice.day, paid=None)
        own = ("payables" if "payables" in its else "receivables") if marked[1:] else side
        by_side.setdefault(own, []).append(invoice)
    is_whole = _is_whole(table, said, any(amount and not left for amount, left in zip(amounts, balances, strict=True)))
    places = [columns[name] for name in ("party", "number") if name in columns]
    withdrawn = {tuple(fold(row[at]) for at in places) for row in left_out.values()}
    common = Ledger(table.grid.name, None, as_of, (), is_whole, currencies, table.header.cells, withdrawn)
    ledgers = [replace(common, side=side, invoices=own) for side, own in by_side.items()]
    return ledgers if groups.is_confirmed else [_once_each(ledger, table.remarks) for ledger in ledgers]


def _is_of_credits(table: Table) -> bool:
    """Return true if a table's headings, titles or name speak of credit notes, and none of them of invoices."""
    own = [table.header.cells[at] for name, at in table.header.columns.items() if name in ("number", "date")]
    texts = [*own, *titles_of(table), table.grid.sheet or table.grid.name.rpartition("/")[2]]
    is_said = any(says("credits", text) for text in texts) and not any(says("invoices", text) for text in texts)
    return is_said and "type" not in table.header.columns


def _leave_out_drafts(table: Table) -> dict[int, list[str]]:
    """Take out drafts, voids and quotes, which may lack a date or an amount, and return them by row."""
    places = [at for name, at in table.header.columns.items() if name in _SAYING]
    is_left_out = cache(lambda cell: "left_out" in meanings(cell))
    rows = chain(zip(table.numbers, table.rows, strict=True), table.others.items())
    if found := {number: row for number, row in rows for at in places if is_left_out(row[at])}:
        table.drop(found)
        table.others = {number: row for number, row in table.others.items() if number not in found}
        table.remarks.note(f"Left out of {table.grid.name} as drafts, voids or quotes: {counted(len(found), 'row')}.")
    return found


def _amounts_and_balances(
    table: Table, said: Sequence[Said], paid: Sequence[date | None], side: Side | None
) -> tuple[list[Exact], list[Exact]]:
    """Return what each record was for and what is left of it, with credits negative."""
    written, left, received = amounts_in(table, "amount", "balance", "amount_paid")
    if empty := [number for number, *cells in zip(table.numbers, written, left, strict=True) if cells == [None, None]]:
        raise table.refusal("an invoice has no amount.", empty)
    # A ledger may show what is owed to suppliers as negative, or as CR. Most rows are invoices.
    is_mostly_negative = 2 * sum((a or b or 0) < 0 for a, b in zip(written, left, strict=True)) > len(left)
    sign = -1 if is_mostly_negative and (side == "payables" or table.figures.has_sides) else 1
    amounts, balances, has_balances = list[Exact](), list[Exact](), "balance" in table.header.columns
    for whole, rest, part, day, its in zip(written, left, received, paid, said, strict=True):
        amount = sign * (whole if whole is not None else rest or 0)
        amount = -amount if amount > 0 and ("credit" in its or "payment" in its) else amount
        direction, is_settled = -1 if amount < 0 else 1, "settled" in its and "part_paid" not in its
        # A column such as `Amount due` may be what was first due, which the rest of its row then shows.
        is_original = rest == sign * amount and (part or is_settled or (day and whole is None))
        if (rest is not None and not is_original) or (rest is None and has_balances and part is None):
            balances.append(-size(rest) if amount < 0 else sign * (rest or 0))
        else:
            balances.append(amount - direction * size(part) if part else 0 if day or is_settled else amount)
        amounts.append(amount)
    rows = zip(table.numbers, amounts, balances, strict=True)
    if over := [number for number, amount, rest in rows if amount * rest > 0 and size(rest) > size(amount) + CENT]:
        raise table.refusal("the open balance is more than the invoice. Is it a running balance?", over)
    return amounts, balances


def _implied_due(as_of: date | None, day: date, terms: str, late: str) -> date | None:
    """Return a due date that a row shows only by its days overdue, or by its terms, such as `Net 60`."""
    allowed, overdue = (found and timedelta(int(found[1] or 0)) for found in (says("days", terms), says("days", late)))
    if as_of and overdue and as_of - overdue != day:  # an age that leads back to its own date is no lateness
        return as_of - overdue
    return None if allowed is None else day + allowed


def _is_whole(table: Table, said: Sequence[Said], is_any_settled: bool) -> bool:
    """Return false for a report of what is still open. Warn if a list does not say what has been paid."""
    columns = table.header.columns.keys()
    is_open_items = bool(band_places(table.header.cells)) or any(says("open_items", each) for each in titles_of(table))
    tells_whether = columns & {"paid", "status", "is_paid"} and not any("part_paid" in its for its in set(said))
    if not (is_open_items or tells_whether or columns & {"balance", "amount_paid"}):
        warn(table.remarks, "payments_unknown", file=table.grid.name)
    return "date" in columns and (is_any_settled or not (is_open_items or "balance" in columns))


def _once_each(ledger: Ledger, remarks: Remarks) -> Ledger:
    """Return each numbered invoice once, where its lines repeat its total. The most settled one is kept."""
    if len({invoice.number for invoice in ledger.invoices}) == len(ledger.invoices):
        return ledger
    kept: dict[object, Invoice] = {}
    for at, invoice in enumerate(ledger.invoices):
        key = invoice[:4] if invoice.number else at
        if (other := kept.setdefault(key, invoice)).amount != invoice.amount:
            return ledger  # the rows are parts of an invoice, and are added
        kept[key] = min(other, invoice, key=lambda each: size(each.balance))
    if repeats := len(ledger.invoices) - len(kept):
        remarks.note(f"Left out of {ledger.name} as repeats of an invoice: {counted(repeats, 'row')}.")
    return replace(ledger, invoices=list(kept.values()))
