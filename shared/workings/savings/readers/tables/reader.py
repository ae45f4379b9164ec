"""Each table of transactions in a file becomes a reading."""

import re
from collections.abc import Iterator
from itertools import pairwise

from workings.core.errors import InvalidInput
from workings.core.fixes import file_fix, skip_fix
from workings.core.remarks import Remarks
from workings.core.wording import key_of
from workings.files.archives import File
from workings.files.cells import Grid
from workings.files.columns.finder import NoHeader, find_header
from workings.files.columns.header import Header, header_on
from workings.files.columns.table import Table
from workings.files.kinds import misplaced
from workings.files.tables import read_grids
from workings.savings.inputs import ExportSettings
from workings.savings.ledger import Reading
from workings.savings.readers.context import ExportContext
from workings.savings.readers.tables.columns import propose_amounts, refined
from workings.savings.readers.tables.layouts import layouts
from workings.savings.readers.tables.reading import TableReader
from workings.savings.readers.tables.rows import ROWS_OF_TITLE

_FEWEST_HEADINGS = 3
_FIGURE = re.compile(r"\d\d")  # every record has one, if only in its date


def read(file: File, context: ExportContext) -> Iterator[Reading | InvalidInput]:
    """Yield the tables. A hidden sheet is often an old copy, so it is read only if asked for, or if it is the only."""
    if elsewhere := misplaced(file, [], "ledger", code="not_a_table"):
        raise elsewhere
    sheets, has_ledger = sorted(read_grids(file, context.allowance), key=lambda grid: grid.hidden), False
    for grid in (part for sheet in sheets for part in _tables_in(sheet, context)):
        settings, remarks, name = context.settings(file, grid.name), Remarks(), grid.name
        headings = set(map(key_of, next(filter(None, grid.rows))))
        is_plan = "month" in headings and headings & {"assigned", "budgeted"}  # YNAB's, beside its register
        if settings.skip or is_plan:
            why = "as asked" if settings.skip else "as it has budgets. Transactions are in the Register"
            context.remarks.note(f"{name} was left out, {why}.")
            continue
        if isinstance(header := _header_of(grid, settings, remarks), InvalidInput):
            yield header.offering(skip_fix(name))
            continue
        if grid.hidden and has_ledger and settings.skip is None:
            fixes = [file_fix(name, "Count the hidden sheet", skip=False), file_fix(name, "Leave it out", skip=True)]
            context.remarks.warn("file_left_out", f"Not used: {name} is a hidden sheet.", fixes, "assumed")
            continue
        layout, has_ledger = layouts()[header.vocabulary], has_ledger or not grid.hidden
        table = Table(grid, refined(header, is_statement=layout.is_statement), settings, remarks)
        yield TableReader(table, layout, settings, context).reading()


def _header_of(grid: Grid, settings: ExportSettings, remarks: Remarks) -> Header | InvalidInput:
    """Return a ledger's header, or why this is none. A list of invoices has dates and amounts too."""
    elsewhere = None if settings.columns else misplaced(grid.file, [grid], "ledger")
    try:
        header = find_header(grid, list(layouts()), settings.columns, remarks, propose_amounts)
    except NoHeader as refusal:
        return elsewhere or refusal
    if not elsewhere or header.vocabulary.signature or settings.skip is False:
        return header
    return elsewhere.offering(file_fix(grid.name, "It is a bank's file", skip=False))


def _tables_in(grid: Grid, context: ExportContext) -> Iterator[Grid]:
    """Yield a grid's tables, since some banks put each account's under the last. Their rows keep their numbers."""
    starts, last_headings, last_at = [0], list[str](), 0
    for at in [at for at, row in enumerate(grid.rows) if not _FIGURE.search("".join(row))]:
        headings = list(filter(None, grid.rows[at]))
        is_new = len(headings) >= _FEWEST_HEADINGS and headings != last_headings
        if is_new and header_on(grid, at + 1, grid.rows[at], list(layouts())):
            if last_headings and at > last_at + 1:
                context.allowance.take(grid.file, files=1)
                titles = range(max(last_at + 2, at - ROWS_OF_TITLE - 1), at)
                starts.append(next((each for each in titles if not grid.rows[each]), at))
            last_headings, last_at = headings, at
    for number, (start, end) in enumerate(pairwise([*starts, len(grid.rows)]), 1):
        part, more = grid._replace(rows=[[]] * start + grid.rows[start:end]), f", table {number}" if start else ""
        renamed = grid.file._replace(name=grid.file.name + more)
        yield part._replace(sheet=grid.sheet + more) if grid.sheet else part._replace(file=renamed)
