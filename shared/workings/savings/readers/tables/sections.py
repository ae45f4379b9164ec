"""What stands between a file's transactions: the title of pending ones, or the header of another table."""

import re

from workings.core.wording import words
from workings.files.cells import Grid

_PENDING_TITLE = re.compile(
    r"pending (transactions|activity|items|charges)|vorgemerkte umsatze|operations en attente|movimientos pendientes"
)
_ROWS_OF_TITLE = 3


def title_of(row: list[str]) -> str:
    """The words of a row that has one cell and nothing more."""
    cells = [cell for cell in row if cell]
    return words(cells[0][:100]) if len(cells) == 1 else ""


def is_pending_title(title: str) -> bool:
    return bool(_PENDING_TITLE.fullmatch(title))


def title_above(grid: Grid, header_row: int) -> str:
    rows = grid.rows[max(0, header_row - 1 - _ROWS_OF_TITLE) : max(0, header_row - 1)]
    return next(filter(None, map(title_of, reversed(rows))), "")


def start_of_table(grid: Grid, header_row: int, after: int) -> int:
    """The first row of the table that has this header, with its titles. It is later than the row `after`."""
    earliest = max(after + 1, header_row - _ROWS_OF_TITLE - 1)
    return next((row for row in range(earliest, header_row) if not grid.rows[row - 1]), header_row)


def table_from(grid: Grid, row: int, number: int) -> Grid:
    """The rest of a grid, under a name that `file_options` can use. Its rows keep their numbers."""
    rest = grid._replace(rows=[[]] * (row - 1) + grid.rows[row - 1 :])
    if grid.sheet:
        return rest._replace(sheet=f"{grid.sheet}, table {number}")
    return rest._replace(file=grid.file._replace(name=f"{grid.file.name}, table {number}"))
