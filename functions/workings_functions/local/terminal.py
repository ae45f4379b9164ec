"""Lays out text and tables for a terminal. A user's text can never steer it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from textwrap import fill

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from workings.core.result import Cell, Table
from workings.core.wording import money

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_WIDEST_COLUMN = 40  # characters; more than that wraps
_GUTTER = 3


def console(*, stderr: bool = False) -> Console:
    terminal = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not terminal.is_terminal:
        terminal.width = max(terminal.width, 120)
    return terminal


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def line(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def table_parts(table: Table, width: int) -> Iterator[RenderableType]:
    """Yield a blank line, the table's title and its grids, or nothing if it has no rows."""
    if not table.rows:
        return
    (columns, numeric), widths = _columns(table), _widths(table)
    yield from (line(""), line(table.title, "bold"))
    for block in _blocks(table, width):
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(table.header))
        is_roomy = sum(max(widths[at], len(table.header[at]) + _GUTTER) for at in block) <= width
        for at in block:
            # Names and numbers stay whole; the columns of prose wrap.
            whole = all(" " not in cell and len(cell) <= width // 2 for cell in columns[at])
            heading = line(table.header[at])
            if whole and not is_roomy:  # a column that may not wrap would be cut to fit its heading
                heading = Text(fill(heading.plain, widths[at] - _GUTTER))
            grid.add_column(heading, justify="right" if numeric[at] else "left", overflow="fold", no_wrap=whole)
        for row in zip(*(columns[at] for at in block), strict=True):
            grid.add_row(*map(Text, row))
        yield grid


def fits(table: Table, width: int) -> bool:
    return sum(_widths(table)) <= width


def _blocks(table: Table, width: int) -> list[list[int]]:
    """Return the columns in groups that fit the width. Each repeats the leading labels, so no number is ever cut."""
    (columns, numeric), widths = _columns(table), _widths(table)
    labels = list(range(max(1, min(2, numeric.index(True))) if any(numeric) else len(columns)))
    if sum(numeric) < 2 or any(len(cell) > _WIDEST_COLUMN for cells in columns[len(labels) :] for cell in cells):
        return [list(range(len(columns)))]  # prose wraps instead
    blocks = [list(labels)]
    for at in range(len(labels), len(columns)):
        if blocks[-1] != labels and sum(widths[shown] for shown in blocks[-1]) + widths[at] > width:
            blocks.append(list(labels))
        blocks[-1].append(at)
    return blocks


def _widths(table: Table) -> list[int]:
    """Return the width that each column needs. A heading may wrap between its words."""
    texts = [(*heading.split(), *cells) for heading, cells in zip(table.header, _columns(table)[0], strict=True)]
    return [min(_WIDEST_COLUMN, max(map(len, column))) + _GUTTER for column in texts]


def _columns(table: Table) -> tuple[list[list[str]], Sequence[bool]]:
    """Return each column's cells as text, and whether it holds numbers."""
    columns = list(zip(*table.rows, strict=True))
    numeric = [any(isinstance(cell, int | float) for cell in cells) for cells in columns]
    return [list(map(_cell, cells)) for cells in columns], numeric


def _cell(cell: Cell) -> str:
    if cell is None or isinstance(cell, bool):
        return {None: "n/a", True: "yes", False: "no"}[cell]
    if isinstance(cell, str):
        return printable(cell)
    return money(cell) if abs(cell) >= 1000 else f"{Decimal(repr(cell)).normalize():f}"
