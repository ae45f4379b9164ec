"""Any unpacked file as grids of text cells."""

from itertools import islice

from workings.files.archives import Allowance, File, is_zip
from workings.files.cells import Grid
from workings.files.delimited import SEPARATORS, read_rows
from workings.files.text import TextFile


def read_grids(file: File, allowance: Allowance) -> list[Grid]:
    """One grid for a text file, and one for each sheet of a workbook that has anything in it."""
    if is_zip(file.content):
        from workings.files.workbook import read_workbook

        grids = read_workbook(file, allowance)
    else:
        grids = [_read_text(file, allowance)]
    filled = [grid for grid in grids if any(grid.rows)]
    if not filled:
        raise file.refusal("the file is empty.", code="not_a_table")
    return filled


def _read_text(file: File, allowance: Allowance) -> Grid:
    text = TextFile(file)
    separators = max(file.content.count(separator.encode()) for separator in SEPARATORS)
    allowance.take(file, cells=separators)
    rows = list(islice(read_rows(text), allowance.rows + 1))
    width = 0
    for row in rows:
        if any(row[width:]):
            width = max(index for index, cell in enumerate(row, 1) if cell)
    # Readers treat a table as a rectangle, so empty columns at its edge go, and short rows count in full.
    allowance.take(file, rows=len(rows), cells=max(0, width * sum(map(bool, rows)) - separators))
    for row in rows:
        del row[width:]
    return Grid(file, None, rows, text.note)
