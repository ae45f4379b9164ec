"""Finds statements that have a column for each period."""

import re
from collections import Counter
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
    are_dates,
    captions_in,
    cell_at,
    is_number,
    is_text,
    leading_text,
    precision,
    trailing_text,
)
from workings.efficiency.readers.tables.company_names import company_columns, grouped
from workings.efficiency.readers.tables.headings import (
    NOT_ACTUAL,
    PLANNED,
    day_of_year,
    period_in_title,
    read_heading,
    stated_months,
)
from workings.efficiency.readers.tables.row_labels import fit_of
from workings.efficiency.readers.tables.units import currencies_in, scale_in
from workings.files.amounts import is_amount
from workings.files.cells import Grid

_SYMBOLS = frozenset("$€£¥")
_LETTER = re.compile(r"[^\W\d]")
_GROUP = re.compile(r"(?:the )?group|consolidated", re.IGNORECASE)
_PARENT = re.compile(r"(?:the )?(?:parent )?company|parent|standalone|separate", re.IGNORECASE)
_AS_REPORTED = re.compile(r"(?:total|actuals?|statutory|reported)\b", re.IGNORECASE)
_DOLLARS = ("usd", "us$", "$")
STAMP = re.compile(r"\b(?:print|generat|export|creat|prepar|download|updat)ed\b|\b(?:run|report|filing) date", re.I)


class _PeriodHeader(NamedTuple):
    number: int
    main: list[str]  # the row that names the periods
    above: list[list[str]]  # rows whose cells may span several columns
    below: list[list[str]]
    day: str | None  # from a title, for headings that are only years
    has_group: bool  # whether some columns are the group's, so that others may be its parent's alone


def periods_across(grid: Grid, rows: list[NumberedRow]) -> Iterator[Block]:
    """A sheet may stack several statements, each under its own header."""
    headers = _headers(grid, rows)
    titles = rows[: headers[0].start] if headers else []
    footers = captions_in(trailing_text(rows))
    for header, following in pairwise([*headers, slice(len(rows), None)]):
        body = rows[header.stop : following.start]
        block = _block(grid, titles[-20:], rows[header], body)
        if any(map(block.period_cells, block.lines)):
            yield from _by_company(block._replace(captions=block.captions + footers), rows[header][-1][1], body)
        titles = trailing_text(body)


def _headers(grid: Grid, rows: list[NumberedRow]) -> list[slice]:
    headers: list[slice] = []
    for index, (_, row) in enumerate(rows):
        last = headers[-1] if headers else None
        if not _is_header(row, rows[last.stop - 1][1] if last else None):
            continue
        if not last and _is_an_amount_under_a_title(row, rows[: min(index, LOOKED_AT)]):
            continue
        if last and index - last.start < 8 and all(is_text(between) for _, between in rows[last.stop : index]):
            headers[-1] = slice(last.start, index + 1)
        else:
            headers.append(slice(index, index + 1))
        if len(headers) > limits.PERIODS:
            raise TooLarge.at(grid.file.field, f"{grid.name} has more than the limit of {limits.PERIODS} headers.")
    return headers


def _is_header(row: list[str], previous: list[str] | None) -> bool:
    if previous and any(map(fit_of, row[:3])) and all(is_number(cell) or not read_heading(cell) for cell in row):
        return False  # spares most rows of amounts the slow test of whether they are dates
    periods: list[str] = []
    others: list[str] = []
    for cell in filter(None, row):
        if read_heading(cell):
            periods.append(cell)
        elif is_number(cell) or (not periods and len(others) > LOOKED_AT):
            return False
        else:
            others.append(cell)
    if not periods or (
        len(periods) == 1 and (any(map(STAMP.search, others[:1])) or (periods == row[:1] and not others))
    ):
        return False
    if not all(map(is_amount, periods)):
        return True
    is_beside_a_section = previous is None and len(periods) > 1 and words(" ".join(others)) in ("assets", "revenue")
    return (is_beside_a_section or not any(map(fit_of, others))) and _are_periods(periods, previous)


def _are_periods(numbers: list[str], previous: list[str] | None) -> bool:
    """Years and day numbers look like amounts, so after the first header they need more to go on."""
    if previous and not is_text(previous):
        return len(set(numbers) & set(previous)) > (len(numbers) > 1)
    if not all(re.fullmatch(r"[0-9]{4}(?:\.0+)?", cell) for cell in numbers):
        return previous is None and are_dates([cell for cell in numbers if len(cell) > 4])
    years = sorted({int(cell[:4]) for cell in numbers})
    if previous is None:
        return years[-1] - years[0] < 5 * len(years)
    mentioned = " ".join(previous)
    return years[-1] - years[0] == len(years) - 1 > 0 and any(str(year)[2:] in mentioned for year in years)


def _is_an_amount_under_a_title(row: list[str], above: list[NumberedRow]) -> bool:
    """Where a title gives the period, `Rent, 2010` is no header."""
    numbers = list(filter(is_number, row))
    if len(numbers) != 1 or len(list(filter(None, row))) == 1:
        return False
    titles = [text for text in captions_in(leading_text(above)) if not STAMP.search(text)]
    return not any(numbers[0][:4] in title for title in titles) and any(map(period_in_title, titles[:8]))


def _block(grid: Grid, titles: list[NumberedRow], rows: list[NumberedRow], body: list[NumberedRow]) -> Block:
    lead = leading_text(body)
    captions = captions_in([*titles, *rows, *lead])
    number, main = max(reversed(rows), key=lambda row: precision(row[1]))
    below = [row for _, row in lead[:2] if any(row[1:]) and not any(map(fit_of, row))]
    header = _PeriodHeader(
        number,
        _over_reported_columns(_aligned(main, body[len(lead) :][:50]), below[0] if below else []),
        [row for _, row in [*titles[-2:], *rows] if row is not main and any(row[1:])],
        below,
        next(filter(None, map(day_of_year, captions)), None),
        any(_GROUP.fullmatch(cell) for _, row in [*titles[-2:], *rows, *lead[:2]] for cell in row[1:]),
    )
    every = _without_translations([_column(header, index) for index in range(len(header.main))])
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
    lines, not_labels = [], dated | _grouping_columns(header.main, dated, body)
    for number, row in body if periods else ():
        others = [cell for index, cell in enumerate(row) if cell and index not in dated]
        labels = (
            others
            if len(not_labels) == len(dated)
            else [cell for index, cell in enumerate(row) if cell and index not in not_labels]
        )
        if is_filing:
            cells, overflows = _filing_cells(row, indexes)
        else:
            cells, overflows = [cell_at(row, index) for index in indexes], not is_text(row[len(every) :])
        lines.append(
            StatementLine(
                label_of(labels) or label_of(others), cells, f"row {number}", number, overflows, tuple(others[:4])
            )
        )
    return Block(grid, captions, list(columns.values()), lines)


def _grouping_columns(header: list[str], dated: set[int], body: list[NumberedRow]) -> set[int]:
    """Those that say of many rows what kind they are, such as `Asset`, where another column names each row."""
    rows = [row for _, row in body[:200]]
    texts = {
        index: [cell for row in rows if _LETTER.search(cell := cell_at(row, index))]
        for index in range(min(len(header), LOOKED_AT))
        if index not in dated
    }
    full = {
        index: len(set(cells)) for index, cells in texts.items() if len(rows) > 3 and 4 * len(cells) > 3 * len(rows)
    }
    return {index for index, distinct in full.items() if 2 * distinct <= max(full.values())}


def _aligned(main: list[str], figures: list[NumberedRow]) -> list[str]:
    """A period cannot head the labels: either a copied table has lost its empty corner, or that cell is a title."""
    if not read_heading(main[0]) or not any(re.search(r"[^\W\d]{4}", row[0]) for _, row in figures):
        return main
    first = min(index for _, row in figures for index, cell in enumerate([*row, "$"]) if index and cell)
    if first > 1 and max(sum(map(is_number, row)) for _, row in figures) == len(list(filter(None, main))):
        return [*[""] * first, *main]  # its corner was a merged cell, as wide as the labels
    width = max(index for index, cell in enumerate(main) if cell)
    widest = max(index for _, row in figures for index, cell in enumerate(row) if cell)
    return ["", *main] if widest == width + 1 else ["", *main[1:]]


def _over_reported_columns(main: list[str], below: list[str]) -> list[str]:
    """A period that spans Budget and Actual, or parts and their Total, is moved over the second."""
    main = [*main, *[""] * (len(below) - len(main))]
    for start, stop in pairwise([*(index for index, cell in enumerate(main) if cell), len(main)]):
        reported = [index for index in range(start, stop) if _AS_REPORTED.match(cell_at(below, index))]
        if reported and cell_at(below, start) and read_heading(main[start]):
            main[start], main[reported[0]] = "", main[start]
    return main


def _holds_amounts(index: int, column: PeriodColumn, periods: list[int], body: list[NumberedRow]) -> bool:
    """Numbers without a heading before the first period are codes or a row index."""
    cells = [cell_at(row, index) for _, row in body[:50]]
    if index < min(periods, default=0):
        return bool(column.text) and 2 * sum(map(is_number, cells)) > len(list(filter(None, cells)))
    return any(is_number(cell) or cell in _SYMBOLS for cell in cells)


def _column(header: _PeriodHeader, index: int) -> PeriodColumn:
    text = header.main[index]
    heading = read_heading(text)
    stacked = [cell_at(row, index) for row in (*header.above, *header.below)]
    is_latest = any(words(cell_at(row, index)) == "current" and precision(row) for row in header.above)
    if heading is None or is_latest or any(map(NOT_ACTUAL.search, stacked)):
        return PeriodColumn(" ".join(filter(None, [*stacked, text])), None, header.number)
    spanning = [next(filter(None, reversed(row[1 : index + 1])), "") for row in header.above]
    if planned := _planned_span(header, spanning):
        return PeriodColumn(f"{planned} {text}", None, header.number)
    if parent := next((cell for cell in (*spanning, *stacked) if header.has_group and _PARENT.fullmatch(cell)), None):
        return PeriodColumn(f"{parent} {text}", None, header.number)
    day = next(filter(None, map(day_of_year, spanning)), header.day)
    if day and re.fullmatch(r"[0-9]{4}", text):
        heading = read_heading(f"{day} {text}") or heading
    named = [found.months for found in map(read_heading, stacked) if found]
    months = next(filter(None, [heading.months, *named, *map(stated_months, reversed(spanning))]), None)
    months = months or next(filter(None, map(stated_months, stacked)), None)
    currency = min(currencies_in([text, *stacked]), key=lambda name: (-len(name), name), default=None)
    currency = currency or next(("$" for cell in stacked if "dollars" in cell.casefold()), None)
    return PeriodColumn(text, heading._replace(months=months), header.number, scale_in([text, *stacked]), currency)


def _planned_span(header: _PeriodHeader, spanning: list[str]) -> str | None:
    """`Forecast` may stand once over several periods. Alone over the first, it may be for that one only, or a title."""
    first = next(index for index, cell in enumerate(header.main) if read_heading(cell))
    for row, cell in zip(header.above, spanning, strict=True):
        if PLANNED.search(cell) and any(row[first + 1 :]):
            return cell
    return None


def _without_translations(columns: list[PeriodColumn]) -> list[PeriodColumn]:
    """A foreign filer repeats its latest period in dollars, for convenience."""
    counts = Counter(column.currency for column in columns if column.heading)
    own = max(counts, key=lambda name: (counts[name], name not in _DOLLARS), default=None)
    kept = {column.heading for column in columns if column.currency == own or not column.currency}
    return [
        PeriodColumn(f"{column.text} (translated)", None, column.row)
        if column.currency not in (None, own) and column.heading in kept
        else column
        for column in columns
    ]


def _by_company(block: Block, header: list[str], body: list[NumberedRow]) -> list[Block]:
    """A panel has a column of companies beside its labels."""
    rows = [row for _, row in body]
    indexes = company_columns(header) or _unnamed_company_column(block, header, rows)
    if not indexes or all(cell_at(row, indexes[0]) == line.label for row, line in zip(rows, block.lines, strict=True)):
        return [block]
    labelled = [
        line
        if fit_of(line.label)
        else line._replace(label=label_of([cell for at, cell in enumerate(row) if at not in indexes]))
        for row, line in zip(rows, block.lines, strict=True)
    ]
    groups = grouped(zip(rows, labelled, strict=True), indexes)
    return [block._replace(lines=lines, names=names) for names, lines in groups]


def _unnamed_company_column(block: Block, header: list[str], rows: list[list[str]]) -> list[int]:
    """The first, if it divides the rows into runs with much the same labels, as a section's name would not."""
    if header[0] and not header[0].casefold().startswith(("unnamed", "level")):
        return []
    labels: dict[str, set[str]] = {}
    name = ""
    for row, line in zip(rows[:2000], block.lines, strict=False):
        name = row[0] or name
        if fit_of(line.label) and line.label != row[0]:
            labels.setdefault(name, set()).add(line.label)
    first, second, *_ = [*labels.values(), set[str](), set[str]()]
    is_section = any(re.search(r"current|asset|liabilit|activit|segment|budget|actual", name, re.I) for name in labels)
    return [0] if 2 * len(first & second) > len(first) and not is_section else []


def label_of(cells: list[str]) -> str:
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
