"""A request's files become one ledger, of one side."""

from dataclasses import replace

from workings.core.errors import InvalidInput
from workings.core.remarks import Fix, Remarks
from workings.core.sheet import Sheet
from workings.efficiency.invoices import AgeingInputs, InvoiceOptions, Ledger
from workings.efficiency.readers.invoices.joining import joined
from workings.efficiency.readers.invoices.listing import read_listing
from workings.efficiency.readers.invoices.summary import read_summary, summary_header
from workings.efficiency.readers.invoices.wording import DATA
from workings.files.columns.finder import NoHeader, find_header
from workings.files.columns.header import by_headings
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import load_vocabulary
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
        before = len(found)
        for grid in sorted(grids, key=lambda grid: grid.hidden):
            settings = uploads.settings(file, grid.name)
            if grid.hidden and len(found) > before and settings.skip is None:
                sheet.warnings.append(grid.left_hidden())
            elif not settings.skip:
                try:
                    found += _read(grid, settings, inputs, sheet)
                except NoHeader as refusal:
                    refusals.append(refusal)
    if not found:
        raise refusals[0] if refusals else InvalidInput.at("files", "They have no invoices.", code="unreadable_file")
    sheet.warnings += [refusal.as_left_out() for refusal in refusals]
    uploads.warn_of_unused_options(sheet)
    sheet.assumptions["files"] = [
        {"name": each.name, "layout": "summary" if each.banded else "invoices", "side": each.side} for each in found
    ]
    return joined(_of_one_side(found, inputs, sheet), sheet)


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
        return read_summary(grid, summary, settings, inputs, remarks)
    header = header or find_header(grid, [*vocabularies, dated], settings.columns, remarks)
    return read_listing(Table(grid, header, settings, remarks), inputs)


def _of_one_side(found: list[Ledger], inputs: AgeingInputs, remarks: Remarks) -> list[Ledger]:
    if not {"receivables", "payables"} <= {ledger.side for ledger in found}:
        return found
    if not inputs.side:
        message = "The files have both receivables and payables, and only the receivables were used."
        remarks.warn("side_assumed", message, [Fix("Age the payables", {"side": "payables"})], "assumed")
    return [ledger for ledger in found if ledger.side in (None, inputs.side or "receivables")]
