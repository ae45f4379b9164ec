"""Reads a header whose cells may be stacked, or span several columns, as one heading for each column."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from workings.core.decision import Candidate, Decision
from workings.efficiency.readers.tables.blocks import (
    NumberedRow,
    PeriodColumn,
    captions_in,
    cell_at,
    heading_clues,
    is_number,
    leading_text,
    spanning_cell,
)
from workings.efficiency.readers.tables.headings import (
    day_of_year,
    is_not_actual,
    is_opening_date,
    read_heading,
    stated_months,
)
from workings.efficiency.readers.tables.labels import fit_of
from workings.efficiency.readers.tables.units import currencies_in, is_unit, scale_in
from workings.efficiency.vocabulary import HEADINGS

_DOLLARS = ("usd", "us$", "$")


class _PeriodHeader(NamedTuple):
    number: int
    main: list[str]  # the row that names the periods
    above: list[list[str]]  # rows whose cells may span several columns
    below: list[list[str]]
    day: str | None  # from a title, for headings that are only years
    has_group: bool  # whether some columns are the group's, so that others may be its parent's alone


def read_header(
    titles: list[NumberedRow], rows: list[NumberedRow], body: list[NumberedRow]
) -> tuple[list[str], list[PeriodColumn]]:
    """Return the row that names the periods, and a column for each of its cells."""
    lead = leading_text(body)
    number, main = Decision(Candidate(row, heading_clues(row[1])) for row in reversed(rows)).choice
    below = [row for _, row in lead[:2] if any(row[1:]) and not any(map(fit_of, row))]
    undated = [(at, [cell for cell in row if not is_opening_date(cell)]) for at, row in rows]
    header = _PeriodHeader(
        number,
        _over_reported_columns(_aligned(main, body[len(lead) :][:50]), below[0] if below else []),
        [row for _, row in [*titles[-2:], *rows] if row is not main and any(row[1:])],
        below,
        next(filter(None, map(day_of_year, captions_in([*titles, *undated, *lead]))), None),
        any(HEADINGS.says("group", *row[1:]) for _, row in [*titles[-2:], *rows, *lead[:2]]),
    )
    return header.main, _without_translations([_column(header, index) for index in range(len(header.main))])


def _aligned(main: list[str], figures: list[NumberedRow]) -> list[str]:
    """Return the header with no period over the labels: either its empty corner was lost, or that is a title."""
    if not read_heading(main[0]) or not any(re.search(r"[^\W\d]{4}", row[0]) for _, row in figures):
        return main
    first = min(index for _, row in figures for index, cell in enumerate([*row, "$"]) if index and cell)
    if first > 1 and max(sum(map(is_number, row)) for _, row in figures) == len(list(filter(None, main))):
        return [*[""] * first, *main]  # its corner was a merged cell, as wide as the labels
    width = max(index for index, cell in enumerate(main) if cell)
    widest = max(index for _, row in figures for index, cell in enumerate(row) if cell)
    return ["", *main] if widest == width + 1 else ["", *main[1:]]


def _over_reported_columns(main: list[str], below: list[str]) -> list[str]:
    """Move a period that spans Budget and Actual, or parts and their Total, over the second."""
    main = [*main, *[""] * (len(below) - len(main))]
    for start, stop in pairwise([*(index for index, cell in enumerate(main) if cell), len(main)]):
        reported = [index for index in range(start, stop) if HEADINGS.says("as_reported", cell_at(below, index))]
        if reported and cell_at(below, start) and read_heading(main[start]):
            main[start], main[reported[0]] = "", main[start]
    return main


def _column(header: _PeriodHeader, index: int) -> PeriodColumn:
    text = header.main[index]
    heading = read_heading(text)
    stacked = [cell_at(row, index) for row in (*header.above, *header.below)]
    is_latest = any(HEADINGS.says("latest", cell_at(row, index)) and heading_clues(row) for row in header.above)
    if heading is None or is_latest or any(map(is_not_actual, stacked)):
        return PeriodColumn(" ".join(filter(None, [*stacked, text])), None, header.number)
    spanning = [spanning_cell(row, index) for row in header.above]
    if planned := _planned_span(header, spanning):
        return PeriodColumn(f"{planned} {text}", None, header.number)
    if header.has_group and (parent := next(filter(HEADINGS["parent"].search, (*spanning, *stacked)), None)):
        return PeriodColumn(f"{parent} {text}", None, header.number)
    day = next(filter(None, map(day_of_year, spanning)), header.day)
    if day and re.fullmatch(r"[0-9]{4}", text):
        heading = read_heading(f"{day} {text}") or heading
    named = [found.months for found in map(read_heading, stacked) if found]
    months = next(filter(None, [heading.months, *named, *map(stated_months, reversed(spanning))]), None)
    months = months or next(filter(None, map(stated_months, stacked)), None)
    currency = max(sorted(currencies_in([text, *stacked])), key=len, default=None)
    currency = currency or ("$" if HEADINGS.says("dollars", *stacked) else None)
    owner = next((cell for cell in spanning if not read_heading(cell) and not is_unit(cell)), "")
    scale = scale_in([text, *stacked])
    return PeriodColumn(text, heading._replace(months=months), header.number, scale, currency, owner)


def _planned_span(header: _PeriodHeader, spanning: list[str]) -> str | None:
    """Return a `Forecast` that spans several periods. Alone over the first, it may be a title."""
    first = next(index for index, cell in enumerate(header.main) if read_heading(cell))
    for row, cell in zip(header.above, spanning, strict=True):
        if HEADINGS.says("planned", cell) and any(row[first + 1 :]):
            return cell
    return None


def _without_translations(columns: list[PeriodColumn]) -> list[PeriodColumn]:
    """Leave out the period that a foreign filer repeats in dollars, for convenience."""
    counts = Counter(column.currency for column in columns if column.heading)
    own = max(sorted(counts, key=_DOLLARS.__contains__), key=counts.__getitem__, default=None)
    kept = {column.heading for column in columns if column.currency == own or not column.currency}
    return [
        PeriodColumn(f"{column.text} (translated)", None, column.row)
        if column.currency not in (None, own) and column.heading in kept
        else column
        for column in columns
    ]
