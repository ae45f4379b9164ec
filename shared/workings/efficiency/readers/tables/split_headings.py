"""Joins headings such as `Q1` and `Jan` with their year, which stands in the next row up or down, or in a title."""

import re
from itertools import groupby

from workings.core.calendar import MONTHS
from workings.efficiency.period_labels import read_label
from workings.efficiency.readers.tables.blocks import LOOKED_AT, NumberedRow, spanning_cell
from workings.efficiency.readers.tables.headings import STAMP
from workings.efficiency.readers.tables.row_labels import fit_of

_PARTS = {*MONTHS, *(f"q{number}" for number in "1234"), *(f"{number}q" for number in "1234"), "h1", "h2"}
_YEAR = re.compile(r"\b(?:fy ?)?(?:19|20)[0-9]{2}\b(?![-/][0-9])|\bfy ?[0-9]{2}\b", re.IGNORECASE)


def with_years(rows: list[NumberedRow]) -> list[NumberedRow]:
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
    """Each stands over its first column, or over all of them."""
    years = {index: spanning_cell(row, index).removesuffix(".0") for index in places}
    labels = [read_label(year[:30]) for year in set(years.values())]
    return years if not fit_of(row[0]) and all(label and label.months == 12 for label in labels) else {}


def _year_in_titles(titles: list[NumberedRow], row: list[str], places: list[int]) -> dict[int, str]:
    """Only for columns that start a year, since the July of a fiscal year 2025 may be in 2024."""
    texts = [" ".join(cells)[:300] for cells in (*(each for _, each in titles[-4:]), row[:1])]
    years = {year for text in texts if not STAMP.search(text) for year in _YEAR.findall(text)}
    parts = [row[index].casefold() for index in places]
    starts_it = MONTHS.get(parts[0]) == 1 or "1" in parts[0]
    return dict.fromkeys(places, *years) if len(years) == 1 and starts_it and len(set(parts)) == len(parts) else {}


def _joined(row: list[str], years: dict[int, str]) -> list[str]:
    """A year that runs from April to March is named for the one in which it ends."""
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
