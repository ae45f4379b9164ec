"""Finds statements that have a column for each period."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import TooLarge
from workings.core.wording import words
from workings.efficiency.readers.tables.blocks import (
    LOOKED_AT,
    Block,
    NumberedRow,
    PeriodColumn,
    StatementLine,
    captions_in,
    cell_at,
    is_number,
    is_text,
    leading_text,
    precision,
    trailing_text,
)
from workings.efficiency.readers.tables.headings import NOT_ACTUAL, day_of_year, read_heading, stated_months
from workings.efficiency.readers.tables.row_labels import fit_of
from workings.efficiency.readers.tables.units import scale_in
from workings.files.amounts import is_amount
from workings.files.cells import Grid

_SYMBOLS = frozenset("$€£¥")
_LETTER = re.compile(r"[^\W\d]")
_STAMP = re.compile(r"\b(?:print|generat|export|creat|prepar|download|updat)ed\b|\b(?:run|report|filing) date", re.I)


class _PeriodHeader(NamedTuple):
    number: int
    main: list[str]  # the row that names the periods
    above: list[list[str]]  # rows whose cells may span several columns
    below: list[list[str]]
    day: str | None  # from a title, for headings that are only years


def periods_across(grid: Grid, rows: list[NumberedRow]) -> Iterator[Block]:
    """A sheet may stack several statements, each under its own header."""
    headers = _headers(grid, rows)
    titles = rows[: headers[0].start] if headers else []
    footers = captions_in(trailing_text(rows))
    for header, following in pairwise([*headers, slice(len(rows), None)]):
        body = rows[header.stop : following.start]
        block = _block(grid, titles[-20:], rows[header], body)
        if any(map(block.period_cells, block.lines)):
            yield block._replace(captions=block.captions + footers)
        titles = trailing_text(body)


def one_period(grid: Grid, rows: list[NumberedRow]) -> list[Block]:
    """One column of amounts, whose period is in a title."""
    titles = leading_text(rows)
    named = [(number, text) for number, row in titles for text in captions_in([(number, row)]) if read_heading(text)]
    filled = {index for _, row in rows[len(titles) :] for index, cell in enumerate(row) if is_number(cell)}
    if not named or len(filled) != 1:
        return []
    (start, text), index = named[0], filled.pop()
    lines = [
        StatementLine(_label(row[:index] + row[index + 1 :]), [cell_at(row, index)], f"row {number}", number)
        for number, row in rows
        if number > start
    ]
    return [
        Block(grid, captions_in(titles + trailing_text(rows)), [PeriodColumn(text, read_heading(text), start)], lines)
    ]


def _headers(grid: Grid, rows: list[NumberedRow]) -> list[slice]:
    headers: list[slice] = []
    for index, (_, row) in enumerate(rows):
        last = headers[-1] if headers else None
        if not _is_header(row, rows[last.stop - 1][1] if last else None):
            continue
        if last and index - last.start < 8 and all(is_text(between) for _, between in rows[last.stop : index]):
            headers[-1] = slice(last.start, index + 1)
        else:
            headers.append(slice(index, index + 1))
        if len(headers) > limits.PERIODS:
            raise TooLarge.at(grid.file.field, f"{grid.name} has more than the limit of {limits.PERIODS} headers.")
    return headers


def _is_header(row: list[str], previous: list[str] | None) -> bool:
    periods: list[str] = []
    others: list[str] = []
    for cell in filter(None, row):
        if read_heading(cell):
            periods.append(cell)
        elif is_number(cell) or (not periods and len(others) > LOOKED_AT):
            return False
        else:
            others.append(cell)
    if not periods or (len(periods) == 1 and periods == row[:1] and not others) or any(map(_STAMP.search, others[:1])):
        return False
    if not all(map(is_amount, periods)):
        return True
    return not any(map(fit_of, others)) and _are_periods(periods, previous)


def _are_periods(numbers: list[str], previous: list[str] | None) -> bool:
    """Years and day numbers look like amounts, so after the first header they need more to go on."""
    if previous and not is_text(previous):
        return len(set(numbers) & set(previous)) > (len(numbers) > 1)
    if not all(re.fullmatch(r"[0-9]{4}(?:\.0+)?", cell) for cell in numbers):
        return previous is None
    years = sorted({int(cell[:4]) for cell in numbers})
    if previous is None:
        return years[-1] - years[0] < 5 * len(years)
    mentioned = " ".join(previous)
    return years[-1] - years[0] == len(years) - 1 > 0 and any(str(year)[2:] in mentioned for year in years)


def _block(grid: Grid, titles: list[NumberedRow], rows: list[NumberedRow], body: list[NumberedRow]) -> Block:
    lead = leading_text(body)
    captions = captions_in([*titles, *rows, *lead])
    number, main = max(reversed(rows), key=lambda row: precision(row[1]))
    header = _PeriodHeader(
        number,
        _aligned(main, body[len(lead) :][:50]),
        [row for _, row in [*titles[-2:], *rows] if row is not main and any(row[1:])],
        [row for _, row in lead[:2] if any(row[1:]) and not any(map(fit_of, row))],
        next(filter(None, map(day_of_year, captions)), None),
    )
    every = [_column(header, index) for index in range(len(header.main))]
    periods = [index for index, column in enumerate(every) if column.heading]
    # Only in a filing's own table does a currency sign have a cell to itself among the amounts.
    first = min(periods, default=0)
    is_filing = any(not _SYMBOLS.isdisjoint(row[first:]) for _, row in body[:200])
    columns = {
        index: column
        for index, column in enumerate(every)
        if column.heading or ((header.main[index] or not is_filing) and _holds_amounts(index, column, periods, body))
    }
    indexes, dated = list(columns), set(periods)
    lines = []
    for number, row in body if periods else ():
        others = [cell for index, cell in enumerate(row) if cell and index not in dated]
        if is_filing:
            cells, overflows = _filing_cells(row, indexes)
        else:
            cells, overflows = [cell_at(row, index) for index in indexes], not is_text(row[len(every) :])
        lines.append(StatementLine(_label(others), cells, f"row {number}", number, overflows, tuple(others[:4])))
    return Block(grid, captions, list(columns.values()), lines)


def _aligned(main: list[str], figures: list[NumberedRow]) -> list[str]:
    """A period cannot head the labels: either a copied table has lost its empty corner, or that cell is a title."""
    if not read_heading(main[0]) or not any(re.search(r"[^\W\d]{4}", row[0]) for _, row in figures):
        return main
    width = max(index for index, cell in enumerate(main) if cell)
    widest = max(index for _, row in figures for index, cell in enumerate(row) if cell)
    return ["", *main] if widest == width + 1 else ["", *main[1:]]


def _holds_amounts(index: int, column: PeriodColumn, periods: list[int], body: list[NumberedRow]) -> bool:
    """Numbers without a heading before the first period are codes or a row index."""
    cells = [cell_at(row, index) for _, row in body[:50]]
    if index < min(periods, default=0):
        return bool(column.text) and any(map(is_number, cells))
    return any(is_number(cell) or cell in _SYMBOLS for cell in cells)


def _column(header: _PeriodHeader, index: int) -> PeriodColumn:
    text = header.main[index]
    heading = read_heading(text)
    stacked = [cell_at(row, index) for row in (*header.above, *header.below)]
    is_latest = any(words(cell_at(row, index)) == "current" and precision(row) for row in header.above)
    if heading is None or is_latest or any(map(NOT_ACTUAL.search, stacked)):
        return PeriodColumn(" ".join(filter(None, [*stacked, text])), None, header.number)
    spanning = [next(filter(None, reversed(row[1 : index + 1])), "") for row in header.above]
    day = next(filter(None, map(day_of_year, spanning)), header.day)
    if day and re.fullmatch(r"[0-9]{4}", text):
        heading = read_heading(f"{day} {text}") or heading
    named = [found.months for found in map(read_heading, stacked) if found]
    months = next(filter(None, [heading.months, *named, *map(stated_months, reversed(spanning))]), None)
    return PeriodColumn(text, heading._replace(months=months), header.number, scale_in([text, *stacked]))


def _label(cells: list[str]) -> str:
    """QuickBooks spreads labels over indent columns, and others put a code or a note beside them."""
    worded = list(islice(filter(_LETTER.search, cells), 12))
    return next(filter(fit_of, worded), worded[0]) if len(worded) > 1 else "".join(worded)


def _filing_cells(row: list[str], indexes: list[int]) -> tuple[list[str], bool]:
    """Each column's cell, and whether amounts are left over. `$` and `)` in cells of their own push them right."""
    cells = [
        "" if cell in _SYMBOLS or cell in (")", "%", ")%") else cell + (")" if following.startswith(")") else "")
        for cell, following in pairwise([*row, ""])
    ]
    in_order = list(filter(None, cells[indexes[0] :]))
    if len(in_order) == len(indexes):
        return in_order, False
    taken = set(indexes)
    placed = [cell_at(cells, index) or ("" if index + 1 in taken else cell_at(cells, index + 1)) for index in indexes]
    return placed, sum(map(is_number, in_order)) > len(indexes)
