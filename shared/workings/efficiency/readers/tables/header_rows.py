"""Finds the rows that head a statement whose periods run across."""

import re

from workings.core import limits
from workings.core.errors import TooLarge
from workings.core.wording import words
from workings.efficiency.readers.tables.blocks import (
    LOOKED_AT,
    NumberedRow,
    are_dates,
    captions_in,
    is_number,
    is_text,
    leading_text,
)
from workings.efficiency.readers.tables.headings import (
    STAMP,
    period_in_title,
    read_heading,
)
from workings.efficiency.readers.tables.row_labels import fit_of
from workings.files.amounts import is_amount
from workings.files.cells import Grid


def header_rows(grid: Grid, rows: list[NumberedRow]) -> list[slice]:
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
    if previous and row[-1].isdigit() and _is_an_items_amounts(row):
        return False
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


def _is_an_items_amounts(row: list[str]) -> bool:
    """Spares a panel's amounts the slow test of whether they are dates."""
    return any(map(fit_of, row[:3])) and all(is_number(cell) or not read_heading(cell) for cell in row)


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
