"""A request's files become one ledger, of one side."""

from collections.abc import Iterator
from dataclasses import replace

from workings.core.errors import InvalidInput
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.sheet import Sheet
from workings.core.wording import listed
from workings.efficiency.invoices import AgeingInputs, InvoiceSettings, Ledger
from workings.efficiency.readers.invoices.listing import once_each, read_listing
from workings.efficiency.readers.invoices.summary import read_summary, summary_header
from workings.efficiency.readers.invoices.wording import DATA
from workings.files.cells import Grid
from workings.files.columns.finder import NoHeader, find_header
from workings.files.columns.header import by_headings
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import load_vocabulary
from workings.files.kinds import misplaced
from workings.files.tables import read_grids
from workings.files.uploads import Uploads


def read_ledger(inputs: AgeingInputs, sheet: Sheet) -> Ledger:
    uploads = Uploads(inputs, InvoiceSettings(date_order=inputs.date_order, decimal_mark=inputs.decimal_mark))
    found: list[tuple[str, Ledger]] = []
    refusals: list[InvalidInput] = []
    for file in uploads:
        grids = [] if misplaced(file, []) else read_grids(file, uploads.allowance)
        is_known = any(uploads.settings(file, grid.name).columns or _has_parties_or_dues(grid) for grid in grids)
        if not is_known and (elsewhere := misplaced(file, grids, "invoices")):
            refusals.append(elsewhere.refusal())
            sheet.warnings.append(elsewhere.warning())
            continue
        for grid in grids:
            try:
                found += [(grid.name, each) for each in _read(grid, uploads.settings(file, grid.name), inputs, sheet)]
            except NoHeader as refusal:
                refusals.append(refusal)
                sheet.warn("file_left_out", f"Not used: {refusal.faults[0].message}", refusal.faults[0].fixes)
    if not found:
        raise refusals[0] if refusals else InvalidInput.at("files", "They have no invoices.", code="unreadable_file")
    uploads.warn_of_unused_options(sheet)
    sheet.assumptions["files"] = [
        {"name": name, "layout": "summary" if each.banded else "invoices", "side": each.side} for name, each in found
    ]
    return _joined(_of_one_side(found, inputs, sheet), sheet)


def _has_parties_or_dues(grid: Grid) -> bool:
    """Return true if a table has what no bank's download has, though its other headings may be a bank's."""
    header = by_headings(grid, [load_vocabulary(*DATA)])
    return bool(header and header.columns.keys() & {"party", "due"})


def _read(grid: Grid, settings: InvoiceSettings, inputs: AgeingInputs, remarks: Remarks) -> Iterator[Ledger]:
    remarks.warnings += grid.warnings
    dated = load_vocabulary(*DATA)
    vocabularies = [dated, replace(dated, required=[["due", "balance"], ["due", "amount"]])]
    header = None if settings.columns else by_headings(grid, vocabularies)
    summary = None if settings.columns else summary_header(grid)
    if summary and not (header and any(header.sample)):
        yield read_summary(grid, summary, settings, inputs.terms_days, remarks)
    else:
        header = header or find_header(grid, [*vocabularies, dated], settings.columns, remarks)
        yield from read_listing(Table(grid, header, settings, remarks), inputs)


def _of_one_side(found: list[tuple[str, Ledger]], inputs: AgeingInputs, remarks: Remarks) -> list[tuple[str, Ledger]]:
    if not {"receivables", "payables"} <= {ledger.side for _, ledger in found}:
        return found
    other = "receivables" if inputs.side == "payables" else "payables"
    if not inputs.side:
        message = "The files have both receivables and payables, and only the receivables were used."
        remarks.warn("side_assumed", message, [Fix("Age the payables", {"side": "payables"})], "assumed")
    return [(name, ledger) for name, ledger in found if ledger.side != other]


def _joined(found: list[tuple[str, Ledger]], remarks: Remarks) -> Ledger:
    """Return the lists that say most, together: whole ones, else those of open invoices, else the latest summary."""
    whole = [(name, each) for name, each in found if each.invoices and each.is_whole]
    used = whole or [(name, each) for name, each in found if each.invoices] or found
    if not whole:  # each report of what is open stands for its own day
        latest = max((each.as_of for _, each in used if each.as_of), default=None)
        used = [(name, each) for name, each in used if each.as_of == latest][: None if used[0][1].invoices else 1]
    if unused := [name for name, _ in found if name not in dict(used)]:
        message = f"Not used: {listed(unused)}, since {listed(list(dict(used)))} should have the same invoices."
        remarks.warn("file_left_out", message)
    first, *rest = (ledger for _, ledger in used)
    if rest:
        invoices = [invoice for _, ledger in used for invoice in ledger.invoices]
        first = replace(first, invoices=once_each(invoices, "the files", remarks))
    ledgers = [ledger for _, ledger in (*used, *found)]
    side = next((ledger.side for ledger in ledgers if ledger.side), None)
    return replace(first, side=side, as_of=max(filter(None, (each.as_of for each in ledgers)), default=None))
