"""Joins the ledgers of several files, so that each invoice counts once."""

from dataclasses import replace
from datetime import date

from workings.core.errors import InvalidInput
from workings.core.exact import Exact
from workings.core.grouping import by_key
from workings.core.remarks import Fix, Remarks, skip_fix
from workings.core.wording import counted, fold, listed
from workings.efficiency.invoices import Invoice, Ledger
from workings.efficiency.readers.invoices.groups import CENT, size
from workings.files.currencies import are_mixed


def joined(found: list[Ledger], remarks: Remarks) -> Ledger:
    """Return the fullest kind of ledger, with all the files of that kind joined. Summaries are never joined."""
    _refuse_mixed_currencies(found)
    best, as_of = max(found, key=_worth), max((ledger.as_of for ledger in found if ledger.as_of), default=None)
    used = [ledger for ledger in found if _goes_with(ledger, best)] if best.invoices else [best]
    if used[1:]:
        best = replace(best, name="the files", invoices=_without_overlap(used, remarks))
    side, names = next((ledger.side for ledger in found if ledger.side), None), [ledger.name for ledger in used]
    best = replace(best, side=side, as_of=as_of)
    if unused := [ledger for ledger in found if ledger.name not in names]:
        _warn_of_unused(unused, names, best, remarks)
    return best


def _refuse_mixed_currencies(found: list[Ledger]) -> None:
    names = list(dict.fromkeys(name for ledger in found for name in ledger.currencies))
    if are_mixed(names):
        files = listed(list(dict.fromkeys(ledger.name for ledger in found if ledger.currencies)))
        reason = f"More than one currency is in {files}: {listed(sorted(map(str.upper, names)))}."
        fixes = [Fix(f"Measure only {name.upper()}", {"currency": name.upper()}) for name in names[:8]]
        raise InvalidInput.at("files", reason, code="mixed_currencies", fixes=fixes)


def _without_overlap(ledgers: list[Ledger], remarks: Remarks) -> list[Invoice]:
    """Return each invoice once. Where files differ on it, take the one that shows more paid, or else the later one."""
    kept: dict[tuple[object, ...], list[Invoice]] = {}
    for ledger in sorted(ledgers, key=lambda each: max(x.paid or x.day for x in each.invoices)):
        if ledger.withdrawn:
            kept = {key: rows for key, rows in kept.items() if key[:2] not in ledger.withdrawn}
        for key, rows in by_key((_identity(invoice), invoice) for invoice in ledger.invoices).items():
            kept[key] = max(rows, kept[key], key=_paid_of) if key in kept else rows
    invoices = [invoice for rows in kept.values() for invoice in rows]
    if repeats := sum(len(ledger.invoices) for ledger in ledgers) - len(invoices):
        remarks.note(f"Left out of the files as repeats of an invoice, or since void: {counted(repeats, 'row')}.")
    return invoices


def _identity(invoice: Invoice) -> tuple[object, ...]:
    """Return what two downloads of an invoice share. Where it has no number, its amount stands in."""
    name = fold(invoice.number) or invoice.amount or invoice.balance
    return fold(invoice.party), name, invoice.day, invoice.amount < 0


def _paid_of(rows: list[Invoice]) -> Exact:
    return size(sum(row.amount - row.balance for row in rows))


def _warn_of_unused(unused: list[Ledger], names: list[str], used: Ledger, remarks: Remarks) -> None:
    """Name the files that were not used. The doubt is open if one of them is as recent and has a different total."""
    current = (ledger for ledger in unused if ledger.as_of in (None, used.as_of))
    differing = [x.name for x in current if size(x.open_on(used.as_of) - used.open_on(used.as_of)) > CENT]
    message = f"Not used: {listed([x.name for x in unused])}, since {listed(names)} should have the same invoices."
    if differing:
        message += f" But the total differs in {listed(differing)}."
        remarks.warn("file_left_out", message, [skip_fix(*names)], "open")
    else:
        remarks.warn("file_left_out", message)


def _goes_with(ledger: Ledger, best: Ledger) -> bool:
    """Return true if a ledger is joined to the best one.

    It is if it ranks the same, if it has the same headings and no date of its own, or if it has only credit notes.
    """
    is_of_its_kind = ledger.headings == best.headings and not ledger.as_of
    return _worth(ledger) == _worth(best) or is_of_its_kind or _has_only_credits(ledger)


def _has_only_credits(ledger: Ledger) -> bool:
    return bool(ledger.invoices) and all(invoice.amount < 0 for invoice in ledger.invoices)


def _worth(ledger: Ledger) -> tuple[bool, bool, date]:
    """Rank a full list first, then a list of open invoices, a summary, and credit notes alone.

    Of two reports of one kind, the later ranks higher.
    """
    return (
        not _has_only_credits(ledger),
        bool(ledger.invoices),
        date.max if ledger.is_whole else ledger.as_of or date.min,
    )
