"""Finds the rows that head a statement whose periods run across."""

import re
from itertools import groupby

from workings.core import limits
from workings.core.calendar import MONTHS
from workings.core.errors import TooLarge
from workings.core.wording import words
from workings.efficiency.period_labels import read_label
from workings.efficiency.readers.tables.blocks import (
    LOOKED_AT,
    NumberedRow,
    are_dates,
    captions_in,
    is_number,
    is_text,
    leading_text,
    spanning_cell,
)
from workings.efficiency.readers.tables.headings import period_in_title, read_heading
from workings.efficiency.readers.tables.labels import fit_of
from workings.efficiency.vocabulary import HEADINGS
from workings.files.amounts import is_amount
from workings.files.cells import Grid

_PARTS = {*MONTHS, *(f"q{number}" for number in "1234"), *(f"{number}q" for number in "1234"), "h1", "h2"}
_YEAR = re.compile(r"\b(?:fy ?)?(?:19|20)[0-9]{2}\b(?![-/][0-9])|\bfy ?[0-9]{2}\b", re.IGNORECASE)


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
        len(periods) == 1 and (any(map(HEADINGS["stamp"].search, others[:1])) or (periods == row[:1] and not others))
    ):
        return False
    if not all(map(is_amount, periods)):
        return True
    is_beside_a_section = (
        previous is None and len(periods) > 1 and HEADINGS.says("first_section", words(" ".join(others)))
    )
    return (is_beside_a_section or not any(map(fit_of, others))) and _are_periods(periods, previous)


def _is_an_items_amounts(row: list[str]) -> bool:
    """Return true for an item's row, which spares a panel's amounts the slow test of whether they are dates."""
    return any(map(fit_of, row[:3])) and all(is_number(cell) or not read_heading(cell) for cell in row)


def _are_periods(numbers: list[str], previous: list[str] | None) -> bool:
    """Return true if numbers are years or days. They look like amounts, so a later header needs more to go on."""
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
    """Return true for a row such as `Rent, 2010`, under a title that gives the period."""
    numbers = list(filter(is_number, row))
    if len(numbers) != 1 or len(list(filter(None, row))) == 1:
        return False
    titles = [text for text in captions_in(leading_text(above)) if not HEADINGS["stamp"].search(text)]
    return not any(numbers[0][:4] in title for title in titles) and any(map(period_in_title, titles[:8]))


def with_years(rows: list[NumberedRow]) -> list[NumberedRow]:
    """Join headings such as `Q1` and `Jan` with their year, from the next row up or down, or from a title."""
    rows = list(rows)
    for at, (number, row) in enumerate(rows):
        if len(_PARTS.intersection(map(str.casefold, row[1:6]))) < 2 or row[0].casefold() in _PARTS:
            continue
        places = [index for index, cell in enumerate(row) if cell.casefold() in _PARTS]
        for other in (at - 1, at + 1):
            if 0 <= other < len(rows) and (years := _years_in(rows[other][1], places)):
                rows[other] = rows[other][0], [rows[other][1][0]]
                break
        else:
            years = _year_in_titles(rows[max(0, at - LOOKED_AT) : at], row, places)
        if years:
            rows[at] = number, _joined(row, years)
    return [(number, row) for number, row in rows if any(row)]


def _years_in(row: list[str], places: list[int]) -> dict[int, str]:
    """Return the year of each column, where it stands over the first of its columns or over all of them."""
    years = {index: spanning_cell(row, index).removesuffix(".0") for index in places}
    labels = [read_label(year[:30]) for year in set(years.values())]
    return years if not fit_of(row[0]) and all(label and label.months == 12 for label in labels) else {}


def _year_in_titles(titles: list[NumberedRow], row: list[str], places: list[int]) -> dict[int, str]:
    """Return the title's year for columns that start a year. The July of a fiscal 2025 may be in 2024."""
    texts = [" ".join(cells)[:300] for cells in (*(each for _, each in titles[-4:]), row[:1])]
    years = {year for text in texts if not HEADINGS["stamp"].search(text) for year in _YEAR.findall(text)}
    parts = [row[index].casefold() for index in places]
    starts_it = MONTHS.get(parts[0]) == 1 or "1" in parts[0]
    return dict.fromkeys(places, *years) if len(years) == 1 and starts_it and len(set(parts)) == len(parts) else {}


def _joined(row: list[str], years: dict[int, str]) -> list[str]:
    """Return the row with its years. One that runs from April to March is named for the year in which it ends."""
    row = list(row)
    for year, group in groupby(years, years.__getitem__):
        places = list(group)
        months = [MONTHS.get(row[index].casefold(), 0) for index in places]
        turn = months.index(1) if 1 in months[1:] and months[months.index(1) - 1] == 12 else 0
        label = read_label(year)
        for count, (index, month) in enumerate(zip(places, months, strict=True)):
            named = label.anchor.year - (count < turn) if month and label and label.anchor else year
            row[index] = f"{row[index]} {named}"
    return row
