"""Each table of transactions in a file becomes a reading."""

from collections.abc import Iterator
from itertools import count

from workings.core.errors import InvalidInput
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.files.amounts import is_amount
from workings.files.archives import File
from workings.files.cells import Grid
from workings.files.columns.finder import NoHeader, find_header
from workings.files.columns.header import Header, header_on
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import key_of
from workings.files.tables import read_grids
from workings.savings.ledger import Reading
from workings.savings.readers.context import ExportContext, left_out
from workings.savings.readers.tables.columns import propose_amounts, refined
from workings.savings.readers.tables.layouts import layouts
from workings.savings.readers.tables.reading import TableReader
from workings.savings.readers.tables.rows import ROWS_OF_TITLE

_FEWEST_HEADINGS = 3


def read(file: File, context: ExportContext) -> Iterator[Reading | InvalidInput]:
    """Yield the tables. A hidden sheet is often an old copy, so it is read only if asked for, or if it is the only."""
    has_ledger = False
    for grid in sorted(read_grids(file, context.allowance), key=lambda grid: grid.hidden):
        for part in _read_tables(grid, context, skips_hidden=has_ledger):
            has_ledger = has_ledger or (isinstance(part, Reading) and not grid.hidden)
            yield part


def _read_tables(whole: Grid, context: ExportContext, *, skips_hidden: bool) -> Iterator[Reading | InvalidInput]:
    """Yield a grid's tables. Some banks put each account's under the last, with other columns."""
    grid = whole
    for number in count(2):
        settings, remarks, name = context.settings(whole.file, grid.name), Remarks(), grid.name
        if settings.skip:
            return context.remarks.note(f"{name} was left out, as asked.")
        if _is_ynab_plan(grid):
            return context.remarks.note(f"{name} has budgets, not transactions, and was not used. Only a Register is.")
        try:
            header = find_header(grid, list(layouts()), settings.columns, remarks, propose_amounts)
        except NoHeader as refusal:
            yield left_out(refusal, name)
            return
        if grid.hidden and skips_hidden and settings.skip is None:
            fixes = [file_fix(name, "Count the hidden sheet", skip=False), file_fix(name, "Leave it out", skip=True)]
            return context.remarks.warn("file_left_out", f"Not used: {name} is a hidden sheet.", fixes, "assumed")
        layout = layouts()[header.vocabulary]
        table = Table(grid, refined(header, is_statement=layout.is_statement), settings, remarks, _next_table)
        yield TableReader(table, layout, settings, context).reading()
        if not table.end:
            return
        context.allowance.take(whole.file, files=1)
        grid = _rest_of(whole, table.end, f"table {number}")


def _is_ynab_plan(grid: Grid) -> bool:
    headings = set(map(key_of, next(filter(None, grid.rows))))
    return "month" in headings and not headings.isdisjoint(("assigned", "budgeted"))


def _next_table(grid: Grid, header: Header, row: int) -> int | None:
    """Return the row on which another table's titles start, if this row is its header."""
    headings = list(filter(None, grid.rows[row - 1]))
    is_new = len(headings) >= _FEWEST_HEADINGS and headings != list(filter(None, header.cells))
    if not is_new or any(map(is_amount, headings)) or not header_on(grid, row, grid.rows[row - 1], list(layouts())):
        return None
    return next((above for above in range(max(1, row - ROWS_OF_TITLE - 1), row) if not grid.rows[above - 1]), row)


def _rest_of(grid: Grid, row: int, name: str) -> Grid:
    """Return a grid from this row on, under a name that a file option can use. Its rows keep their numbers."""
    rest = grid._replace(rows=[[]] * (row - 1) + grid.rows[row - 1 :])
    if grid.sheet:
        return rest._replace(sheet=f"{grid.sheet}, {name}")
    return rest._replace(file=grid.file._replace(name=f"{grid.file.name}, {name}"))
