"""Finds statements that have a column for each period."""

from collections.abc import Iterator
from itertools import pairwise

from workings.core import limits
from workings.efficiency.readers.tables.blocks import (
    LETTER,
    LOOKED_AT,
    Block,
    NumberedRow,
    PeriodColumn,
    StatementRow,
    captions_in,
    cell_at,
    is_number,
    is_text,
    label_of,
    leading_text,
    trailing_text,
)
from workings.efficiency.readers.tables.company_names import company_columns, grouped
from workings.efficiency.readers.tables.header_cells import read_header
from workings.efficiency.readers.tables.header_rows import header_rows
from workings.efficiency.readers.tables.labels import fit_of
from workings.efficiency.vocabulary import HEADINGS
from workings.files.cells import Grid

_SYMBOLS = frozenset("$€£¥")


def periods_across(grid: Grid, rows: list[NumberedRow]) -> Iterator[Block]:
    """Yield each statement of a sheet, which may stack several under headers of their own."""
    headers = header_rows(grid, rows)
    titles = rows[: headers[0].start] if headers else []
    footers = captions_in(trailing_text(rows))
    for header, following in pairwise([*headers, slice(len(rows), None)]):
        body = rows[header.stop : following.start]
        block = _block(grid, titles[-20:], rows[header], body)
        if any(map(block.period_cells, block.rows)):
            yield from _by_company(block._replace(captions=block.captions + footers), rows[header][-1][1], body)
        titles = trailing_text(body)


def _block(grid: Grid, titles: list[NumberedRow], rows: list[NumberedRow], body: list[NumberedRow]) -> Block:
    main, every = read_header(titles, rows, body)
    periods = [index for index, column in enumerate(every) if column.heading]
    # Only in a filing's own table does a currency sign have a cell to itself among the amounts.
    first = min(periods, default=0)
    is_filing = any(not _SYMBOLS.isdisjoint(row[first:]) for _, row in body[:200])
    columns = {
        index: column
        for index, column in enumerate(every)
        if column.heading or ((main[index] or not is_filing) and _contains_amounts(index, column, periods, body))
    }
    indexes, dated = list(columns), set(periods)
    grouping = _grouping_columns(main, dated, body)
    lines, not_labels = [], dated | grouping
    for number, row in body if periods else ():
        others = [cell for index, cell in enumerate(row) if cell and index not in dated]
        labels = [cell for index, cell in enumerate(row) if cell and index not in not_labels] if grouping else others
        if is_filing:
            cells, overflows = _filing_cells(row, indexes)
        else:
            cells, overflows = [cell_at(row, index) for index in indexes], not is_text(row[len(every) :])
        lines.append(
            StatementRow(
                label_of(labels) or label_of(others), cells, f"row {number}", number, overflows, tuple(others[:4])
            )
        )
    return Block(grid, captions_in([*titles, *rows, *leading_text(body)]), list(columns.values()), lines)


def _grouping_columns(header: list[str], dated: set[int], body: list[NumberedRow]) -> set[int]:
    """Return the columns that give many rows a kind, such as `Asset`, where another column names each row."""
    rows = [row for _, row in body[:200]]
    texts = {
        index: [cell for row in rows if LETTER.search(cell := cell_at(row, index))]
        for index in range(min(len(header), LOOKED_AT))
        if index not in dated
    }
    full = {
        index: len(set(cells)) for index, cells in texts.items() if len(rows) > 3 and 4 * len(cells) > 3 * len(rows)
    }
    return {index for index, distinct in full.items() if 2 * distinct <= max(full.values())}


def _contains_amounts(index: int, column: PeriodColumn, periods: list[int], body: list[NumberedRow]) -> bool:
    """Return true if a column has amounts. Numbers with no heading before the first period are codes."""
    cells = [cell_at(row, index) for _, row in body[:50]]
    if index < min(periods, default=0):
        return bool(column.text) and 2 * sum(map(is_number, cells)) > len(list(filter(None, cells)))
    return any(is_number(cell) or cell in _SYMBOLS for cell in cells)


def _by_company(block: Block, header: list[str], body: list[NumberedRow]) -> list[Block]:
    """Split a panel, which has a column of companies beside its labels or a row of them over its periods."""
    if side_by_side := _side_by_side(block):
        return side_by_side
    rows = [row for _, row in body]
    indexes = company_columns(header) or _unnamed_company_column(block, header, rows)
    if not indexes or all(cell_at(row, indexes[0]) == line.label for row, line in zip(rows, block.rows, strict=True)):
        return [block]
    labelled = [
        line
        if fit_of(line.label)
        else line._replace(label=label_of([cell for at, cell in enumerate(row) if at not in indexes]))
        for row, line in zip(rows, block.rows, strict=True)
    ]
    groups = grouped(zip(rows, labelled, strict=True), indexes)
    return [block._replace(rows=lines, names=names) for names, lines in groups]


def _side_by_side(block: Block) -> list[Block]:
    """Return a block for each company, where periods repeat and only the names over them tell them apart."""
    periods = {at: column for at, column in enumerate(block.columns) if column.heading}
    is_repeated = len({column.heading for column in periods.values()}) < len(periods)
    owned = {(column.owner, column.heading) for column in periods.values() if column.owner}
    if not is_repeated or len(owned) < len(periods):
        return []
    places: dict[str, list[int]] = {}
    for at, column in periods.items():
        places.setdefault(column.owner[: limits.NAME_CHARACTERS], []).append(at)
    return [block.with_columns(own)._replace(names=[name]) for name, own in places.items()]


def _unnamed_company_column(block: Block, header: list[str], rows: list[list[str]]) -> list[int]:
    """Return the first column if it divides the rows into runs with much the same labels."""
    if not HEADINGS.says("unnamed_column", header[0]):
        return []
    labels: dict[str, set[str]] = {}
    name = ""
    for row, line in zip(rows[:2000], block.rows, strict=False):
        name = row[0] or name
        if fit_of(line.label) and line.label != row[0]:
            labels.setdefault(name, set()).add(line.label)
    first, second, *_ = [*labels.values(), set[str](), set[str]()]
    is_section = HEADINGS.says("section_name", *labels)
    return [0] if 2 * len(first & second) > len(first) and not is_section else []


def _filing_cells(row: list[str], indexes: list[int]) -> tuple[list[str], bool]:
    """Return each column's cell, and whether amounts are left over. A `$` or `)` in its own cell shifts them."""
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
