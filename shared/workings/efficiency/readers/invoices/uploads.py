"""A request's files become one ledger, of one side."""

from dataclasses import replace
from datetime import date

from workings.core.errors import InvalidInput
from workings.core.exact import Exact
from workings.core.grouping import by_key
from workings.core.remarks import Fix, Remarks
from workings.core.sheet import Sheet
from workings.core.wording import counted, listed
from workings.efficiency.invoices import AgeingInputs, Invoice, InvoiceOptions, Ledger
from workings.efficiency.readers.invoices.groups import size
from workings.efficiency.readers.invoices.listing import read_listing
from workings.efficiency.readers.invoices.summary import read_summary, summary_header
from workings.efficiency.readers.invoices.wording import DATA
from workings.files.columns.finder import NoHeader, find_header
from workings.files.columns.header import by_headings
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import load_vocabulary
from workings.files.currencies import are_mixed
from workings.files.grids import Grid
from workings.files.kinds import misplaced
from workings.files.tables import read_grids
from workings.files.uploads import Uploads


def read_ledger(inputs: AgeingInputs, sheet: Sheet) -> Ledger:
    uploads = Uploads(inputs, InvoiceOptions(file="", date_order=inputs.date_order, decimal_mark=inputs.decimal_mark))
    found: list[Ledger] = []
    refusals: list[InvalidInput] = []
    for file in uploads:
        grids = [] if misplaced(file, []) else read_grids(file, uploads.allowance)
        is_known = any(uploads.settings(file, grid.name).columns or _has_parties_or_dues(grid) for grid in grids)
        if not is_known and (elsewhere := misplaced(file, grids, "invoices")):
            refusals.append(elsewhere)
            continue
        for grid in (grid for grid in grids if not uploads.settings(file, grid.name).skip):
            try:
                found += _read(grid, uploads.settings(file, grid.name), inputs, sheet)
            except NoHeader as refusal:
                refusals.append(refusal)
    if not found:
        raise refusals[0] if refusals else InvalidInput.at("files", "They have no invoices.", code="unreadable_file")
    sheet.warnings += [refusal.as_left_out() for refusal in refusals]
    uploads.warn_of_unused_options(sheet)
    sheet.assumptions["files"] = [
        {"name": each.name, "layout": "summary" if each.banded else "invoices", "side": each.side} for each in found
    ]
    _refuse_mixed_currencies(found := _of_one_side(found, inputs, sheet))
    return _joined(found, sheet)


def _has_parties_or_dues(grid: Grid) -> bool:
    """Return true if a table has what no bank's download has, though its other headings may be a bank's."""
    header = by_headings(grid, [load_vocabulary(*DATA)])
    return bool(header and header.columns.keys() & {"party", "due"})


def _read(grid: Grid, settings: InvoiceOptions, inputs: AgeingInputs, remarks: Remarks) -> list[Ledger]:
    remarks.warnings += grid.warnings
    dated = load_vocabulary(*DATA)
    vocabularies = [dated, replace(dated, required=[["due", "balance"], ["due", "amount"]])]
    header = None if settings.columns else by_headings(grid, vocabularies)
    has_invoices = settings.columns or (header and any(header.sample))
    if not has_invoices and (summary := summary_header(grid)):
        return [read_summary(grid, summary, settings, inputs.terms_days, remarks)]
    header = header or find_header(grid, [*vocabularies, dated], settings.columns, remarks)
    return read_listing(Table(grid, header, settings, remarks), inputs)


def _of_one_side(found: list[Ledger], inputs: AgeingInputs, remarks: Remarks) -> list[Ledger]:
    if not {"receivables", "payables"} <= {ledger.side for ledger in found}:
        return found
    if not inputs.side:
        message = "The files have both receivables and payables, and only the receivables were used."
        remarks.warn("side_assumed", message, [Fix("Age the payables", {"side": "payables"})], "assumed")
    return [ledger for ledger in found if ledger.side in (None, inputs.side or "receivables")]


def _refuse_mixed_currencies(found: list[Ledger]) -> None:
    names = list(dict.fromkeys(name for ledger in found for name in ledger.currencies))
    if are_mixed(names):
        files = listed(list(dict.fromkeys(ledger.name for ledger in found if ledger.currencies)))
        reason = f"More than one currency is in {files}: {listed(sorted(map(str.upper, names)))}."
        fixes = [Fix(f"Measure only {name.upper()}", {"currency": name.upper()}) for name in names[:8]]
        raise InvalidInput.at("files", reason, code="mixed_currencies", fixes=fixes)


def _joined(found: list[Ledger], remarks: Remarks) -> Ledger:
    """Return the ledgers that say most, as one. Lists can be joined, but summaries cannot."""
    best = max(found, key=_worth)
    used = [ledger for ledger in found if _worth(ledger) == _worth(best)] if best.invoices else [best]
    names = [ledger.name for ledger in used]
    if unused := [ledger.name for ledger in found if ledger.name not in names]:
        message = f"Not used: {listed(unused)}, since {listed(names)} should have the same invoices."
        remarks.warn("file_left_out", message)
    if used[1:]:
        best = replace(best, name="the files", invoices=_without_overlap(used, remarks))
    side = next((ledger.side for ledger in found if ledger.side), None)
    return replace(best, side=side, as_of=max((ledger.as_of for ledger in found if ledger.as_of), default=None))


def _without_overlap(ledgers: list[Ledger], remarks: Remarks) -> list[Invoice]:
    """Return each invoice's rows from one file. Where an invoice has no number, its amount stands in."""
    kept: dict[object, list[Invoice]] = {}
    for ledger in ledgers:
        keyed = (((x.party, x.number or x.amount or x.balance, x.day, x.due), x) for x in ledger.invoices)
        for key, rows in by_key(keyed).items():
            kept[key] = min(kept[key], rows, key=_rank_of_copy) if key in kept else rows
    invoices = [invoice for rows in kept.values() for invoice in rows]
    if repeats := sum(len(ledger.invoices) for ledger in ledgers) - len(invoices):
        remarks.note(f"Left out of the files as repeats of an invoice: {counted(repeats, 'row')}.")
    return invoices


def _rank_of_copy(rows: list[Invoice]) -> tuple[int, Exact]:
    """Put first the copy that has more of an invoice's lines, and then that in which more is paid."""
    return -len(rows), size(sum(row.balance for row in rows))


def _worth(ledger: Ledger) -> tuple[bool, date]:
    """Rank a full list above a list of open invoices, and that above a summary. Of two alike, the later wins."""
    return bool(ledger.invoices), date.max if ledger.is_whole else ledger.as_of or date.min
