"""Turns a table that has a month in each column, as a budget often has, so that it has one in each row."""

from itertools import zip_longest

from workings.files.cells import Grid
from workings.files.columns.vocabulary import Vocabulary, places_by_heading
from workings.files.dates import is_month

_MOST_ROWS = 500  # a plan has at most 100 lines, so a longer table is of some other kind


class _Turned(Grid):
    def place(self, row: int) -> str:
        return f"column {row}"


def with_months_down(grid: Grid, lines: Vocabulary) -> Grid:
    """Return the grid turned if a row of months stands above rows that start with a line's name, and else as it is."""
    labels = [next(filter(None, row), "") for row in grid.rows] if len(grid.rows) <= _MOST_ROWS else []
    first_line = next((at for at, label in enumerate(labels) if lines.named_among(places_by_heading([label]))), 0)
    top = next((at for at in range(first_line) if sum(map(is_month, grid.rows[at])) > 1), None)
    if top is None:
        return grid
    columns = zip_longest(*grid.rows[top:], fillvalue="")
    rows = [list(column) if any(map(str.isdigit, column[0])) else [] for column in columns]  # not `Plan` or `Total`
    rows[grid.rows[first_line].index(labels[first_line])] = ["Month", *labels[top + 1 :]]
    return _Turned(*grid._replace(rows=rows, note=f"In {grid.name}, only the columns of months were read."))
