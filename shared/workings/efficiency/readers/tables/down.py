"""Finds a statement that has a header row of labels, and a row for each period."""

import re
from collections.abc import Collection

from workings.core import limits
from workings.core.errors import TooLarge
from workings.efficiency.readers.tables.blocks import (
    LOOKED_AT,
    OVERFLOW,
    Block,
    NumberedRow,
    PeriodColumn,
    StatementLine,
    captions_in,
    cell_at,
    is_text,
    precision,
    trailing_text,
)
from workings.efficiency.readers.tables.headings import NOT_ACTUAL, read_heading
from workings.efficiency.readers.tables.row_labels import fit_of, spaced
from workings.files.cells import Grid

_NAMES_A_PERIOD = re.compile(r"^$|date|period|year|quarter|month|\bend|^fy$|as of|index|unnamed")
_NOT_AN_END = re.compile(r"fill?(?:ed|ing)|accept|publish|updat|creat")
_START = re.compile(r"start|begin|from")


def periods_down(grid: Grid, rows: list[NumberedRow], named: Collection[str]) -> list[Block]:
    """`named` holds the labels that the caller gave in `rows`."""
    known = set(map(spaced, named))
    for at, (_, header) in enumerate(rows[:LOOKED_AT]):
        if sum(1 for cell in header if read_heading(cell)) > 1:
            break
        items = [index for index, cell in enumerate(header) if cell and (fit_of(cell) or spaced(cell) in known)]
        if not items or not is_text(header) or len(header) < 2:
            continue
        body = [(n, row) for n, row in rows[at + 1 :] if row != header and any(cell_at(row, index) for index in items)]
        index = max(range(len(header)), key=lambda index: _score(header[index], index, body[:50]))
        if _score(header[index], index, body[:50]):
            return [_block(grid, captions_in(rows[:at] + trailing_text(rows)), header, index, body)]
    return []


def _score(label: str, index: int, body: list[NumberedRow]) -> float:
    """How likely a column is to hold the periods. Years look like amounts, so they need a fitting name or a run."""
    name, cells = spaced(label), [cell_at(row, index) for _, row in body]
    if fit_of(label) or _NOT_AN_END.search(name) or _START.search(name) or precision(cells) < max(1, len(cells)):
        return 0
    if _NAMES_A_PERIOD.search(name):
        return precision(cells) + 0.5
    years = {int(cell) for cell in cells if re.fullmatch("[0-9]{4}", cell)}
    return precision(cells) if is_text(cells) or (years and max(years) - min(years) == len(years) - 1 > 0) else 0


def _block(grid: Grid, captions: list[str], header: list[str], index: int, body: list[NumberedRow]) -> Block:
    if len(body) > limits.COLUMNS:
        raise TooLarge.at(grid.file.field, f"{grid.name} has more than the limit of {limits.PERIODS} periods.")
    units: list[str] = []
    if body and not cell_at(body[0][1], index) and is_text(body[0][1]):
        units, body = body[0][1], body[1:]
    if long := next((number for number, row in body if not is_text(row[len(header) :])), None):
        raise grid.refusal(OVERFLOW, long)
    names = {at: spaced(label) for at, label in enumerate(header) if at != index and not fit_of(label)}
    names = {at: name for at, name in names.items() if re.search("period|quarter|month|^(?:start|from)", name)}
    columns = [
        _period(number, cell_at(row, index), {name: cell_at(row, at) for at, name in names.items()})
        for number, row in body
    ]
    lines = [
        StatementLine(label, [cell_at(row, at) for _, row in body], f"column {at + 1}", beside=(cell_at(units, at),))
        for at, label in enumerate(header)
    ]
    return Block(grid, captions, columns, lines)


def _period(number: int, text: str, others: dict[str, str]) -> PeriodColumn:
    """Another cell may name the quarter or month of a year, or give the period's start or length."""
    heading = read_heading(text)
    for name, cell in others.items():
        if NOT_ACTUAL.search(cell):
            return PeriodColumn(f"{cell} {text}", None, number)
        if heading and heading.anchor:
            part = f"Q{cell}" if cell.isdigit() and "quarter" in name else cell
            if cell and (joined := read_heading(f"{part} {text}")):
                return PeriodColumn(f"{part} {text}", joined, number)
        elif heading and _START.search(name) and (start := read_heading(cell)):
            heading = heading._replace(first=start.last)
        elif heading and (length := re.fullmatch(r"(fy|12m)|q[1-4]|3m", cell.casefold())):
            heading = heading._replace(months=12 if length[1] else 3)
    return PeriodColumn(text or f"row {number}", heading, number)
