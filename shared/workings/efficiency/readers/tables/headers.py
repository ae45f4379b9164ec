"""Finds the rows that head a statement whose periods run across, and reads them as one heading for each column."""

import re
from collections import Counter
from itertools import groupby, pairwise

from workings.core import limits
from workings.core.calendar import MONTHS
from workings.core.decision import Candidate, Decision
from workings.core.errors import keep_within
from workings.core.wording import words
from workings.efficiency.period_labels import read_label
from workings.efficiency.readers.tables import headings
from workings.efficiency.readers.tables.blocks import PeriodColumn
from workings.efficiency.readers.tables.cells import Rows, captions_in, cell_at, is_number, is_text, leading_text
from workings.efficiency.readers.tables.headings import day_of_year, heading_clues, read_heading, stated_months
from workings.efficiency.readers.tables.labels import fit_of
from workings.efficiency.readers.tables.units import currencies_in, is_unit, scale_in
from workings.efficiency.vocabulary import HEADINGS
from workings.files.amounts import is_amount

_PARTS = {*MONTHS, *(f"q{number}" for number in "1234"), *(f"{number}q" for number in "1234"), "h1", "h2"}
_YEAR = re.compile(r"\b(?:fy ?)?(?:19|20)[0-9]{2}\b(?![-/][0-9])|\bfy ?[0-9]{2}\b", re.IGNORECASE)
_DOLLARS = ("usd", "us$", "$")
_TALLEST_HEADER = 8  # rows
_MOST_WORDS_BEFORE = 40  # cells, before a header's first period


def header_rows(rows: Rows) -> list[slice]:
    headers: list[slice] = []
    for index, (_, row) in enumerate(rows):
        last = headers[-1] if headers else None
        if not _is_header(row, rows[last.stop - 1][1] if last else None) or (not last and _is_titled(row, rows, index)):
            continue
        if last and index - last.start < _TALLEST_HEADER and all(is_text(at) for _, at in rows[last.stop : index]):
            headers[-1] = slice(last.start, index + 1)
        else:
            headers.append(slice(index, index + 1))
        keep_within(limits.PERIODS, len(headers), "headers")
    return headers


def _is_header(row: list[str], previous: list[str] | None) -> bool:
    may_be_amounts = previous and is_number(row[-1]) and (not read_heading(row[-1]) or any(map(fit_of, row[:3])))
    if may_be_amounts and all(is_number(cell) or not read_heading(cell) for cell in row[2:]):
        return False  # a panel's amounts may look like a spreadsheet's dates, and a ticker like a quarter
    periods, others = list[str](), list[str]()
    for cell in filter(None, row):
        (periods if (is_period := read_heading(cell)) else others).append(cell)
        if not is_period and (is_number(cell) or (not periods and len(others) > _MOST_WORDS_BEFORE)):
            return False
    if not periods or (not periods[1:] and (HEADINGS.says("stamp", *others[:1]) or periods + others == row[:1])):
        return False
    if not all(map(is_amount, periods)):
        return True
    is_beside_a_section = not previous and periods[1:] and HEADINGS.says("first_section", words(" ".join(others)))
    return bool(is_beside_a_section or not any(map(fit_of, others))) and _are_periods(periods, previous)


def _are_periods(numbers: list[str], previous: list[str] | None) -> bool:
    """Return true if numbers are years or days. They look like amounts, so a later header needs more to go on."""
    if previous and not is_text(previous):
        return len(set(numbers) & set(previous)) > (len(numbers) > 1)
    if not all(re.fullmatch(r"[0-9]{4}(?:\.0+)?", cell) for cell in numbers):
        return previous is None and headings.are_dates([cell for cell in numbers if len(cell) > 4])
    years = sorted({int(cell[:4]) for cell in numbers})
    if previous is None:
        return years[-1] - years[0] < 5 * len(years)
    return years[-1] - years[0] == len(years) - 1 > 0 and any(str(year)[2:] in " ".join(previous) for year in years)


def _is_titled(row: list[str], rows: Rows, index: int) -> bool:
    """Return true for a row such as `Rent, 2010`, under a title that gives the period."""
    if len(numbers := list(filter(is_number, row))) != 1 or len(list(filter(None, row))) == 1:
        return False
    titles = [text for text in captions_in(leading_text(rows)[:index]) if not HEADINGS.says("stamp", text)]
    return not any(numbers[0][:4] in title for title in titles) and any(map(headings.period_in_title, titles[:8]))


def without_to_date(rows: Rows) -> Rows:
    """Move `YTD` from the headings to a title, where all of them have it. Beside other periods it is left out."""
    for at, (number, row) in enumerate(rows[:_TALLEST_HEADER]):
        bare = [HEADINGS["to_date"].sub("", cell).strip(" ()") if index else cell for index, cell in enumerate(row)]
        periods = [cell for cell in bare[1:] if (heading := read_heading(cell)) and heading.months != 12]
        if periods and not any(map(read_heading, row)):
            return [*rows[:at], (number, ["Year to date"]), (number, bare), *rows[at + 1 :]]
    return rows


def with_years(rows: Rows) -> Rows:
    """Join headings such as `Q1` and `Jan` with their year, from the next row up or down, or from a title."""
    rows = list(rows)
    for at, (number, row) in enumerate(rows):
        if len(_PARTS.intersection(map(str.casefold, row[1:6]))) < 2 or row[0].casefold() in _PARTS:
            continue
        parts = {index: cell.casefold() for index, cell in enumerate(row) if cell.casefold() in _PARTS}
        for other in (at - 1, at + 1):
            if 0 <= other < len(rows) and (years := _years_in(rows[other][1], parts)):
                rows[other] = rows[other][0], rows[other][1][:1]
                break
        else:
            years = _year_in_titles([*(each for _, each in rows[max(0, at - 4) : at]), row[:1]], parts)
        rows[at] = number, _joined(row, years)
    return [(number, row) for number, row in rows if any(row)]


def _years_in(row: list[str], parts: dict[int, str]) -> dict[int, str]:
    """Return the year of each column, where it stands over the first of its columns or over all of them."""
    years = {index: _spanning(row, index).removesuffix(".0") for index in parts}
    labels = [read_label(year[:30]) for year in set(years.values())]
    return years if not fit_of(row[0]) and all(label and label.months == 12 for label in labels) else {}


def _year_in_titles(titles: list[list[str]], parts: dict[int, str]) -> dict[int, str]:
    """Return the title's year for columns that start a year. The July of a fiscal 2025 may be in 2024."""
    texts, (first, *others) = [" ".join(cells)[:300] for cells in titles], parts.values()
    years = {year for text in texts if not HEADINGS.says("stamp", text) for year in _YEAR.findall(text)}
    is_one_year = (MONTHS.get(first) == 1 or "1" in first) and first not in others
    return dict.fromkeys(parts, *years) if len(years) == 1 and is_one_year else {}


def _joined(row: list[str], years: dict[int, str]) -> list[str]:
    """Return the row with its years. One that runs from April to March is named for the year in which it ends."""
    row = list(row)
    for year, group in groupby(years, years.__getitem__):
        months, label = {index: MONTHS.get(row[index].casefold(), 0) for index in group}, read_label(year)
        january = next((later for earlier, later in pairwise(months) if months[earlier] - months[later] == 11), 0)
        for index, month in months.items():
            row[index] += f" {label.anchor.year - (index < january) if month and label and label.anchor else year}"
    return row


def read_header(titles: Rows, rows: Rows, body: Rows) -> tuple[list[str], list[PeriodColumn]]:
    """Return the row that names the periods, and a column for each of its cells, with what stands over and under it."""
    lead = leading_text(body)
    number, named = Decision(Candidate(row, heading_clues(row[1])) for row in reversed(rows)).choice
    above = [row for _, row in [*titles[-2:], *rows] if row is not named and any(row[1:])]
    below = [row for _, row in lead[:2] if any(row[1:]) and not any(map(fit_of, row))]
    main = _over_reported_columns(_aligned(named, body[len(lead) :][:50]), below[0] if below else [])
    undated = [(at, [cell for cell in row if not headings.is_opening_date(cell)]) for at, row in rows]
    titled_day = next(filter(None, map(day_of_year, captions_in([*titles, *undated, *lead]))), None)
    has_group = any(HEADINGS.says("group", *row[1:]) for row in (*above, *below))
    # One or two months beside their years to date show no spacing, from which to tell their length.
    is_beside_to_date = HEADINGS.says("to_date", *main[1:]) and len(list(filter(read_heading, main))) < 3
    first = next((index for index, cell in enumerate(main) if read_heading(cell)), 0)

    def column(index: int, text: str) -> PeriodColumn:
        stacked, spanning = [cell_at(row, index) for row in (*above, *below)], [_spanning(row, index) for row in above]
        is_latest = any(HEADINGS.says("latest", cell_at(row, index)) and heading_clues(row) for row in above)
        if not (heading := read_heading(text)) or is_latest or any(map(headings.is_not_actual, stacked)):
            return PeriodColumn(" ".join(filter(None, [*stacked, text])), None, number)
        # `Forecast` alone over the first period may be a title. Beside a group's columns are its parent's.
        runs = (_spanning(row, index) for row in above if any(row[first + 1 :]))
        parents = filter(HEADINGS["parent"].search, (*spanning, *stacked) if has_group else ())
        if unreal := [*filter(HEADINGS["planned"].search, runs), *parents]:
            return PeriodColumn(f"{unreal[0]} {text}", None, number)
        if (day := next(filter(None, map(day_of_year, spanning)), titled_day)) and re.fullmatch(r"[0-9]{4}", text):
            heading = read_heading(f"{day} {text}") or heading
        lengths = [each.months for each in (heading, *map(read_heading, stacked)) if each]
        months = next(filter(None, [*lengths, *map(stated_months, [*reversed(spanning), *stacked])]), None)
        if not months and is_beside_to_date and (label := read_label(text)):
            months = label.months  # `Dec 25` alone may also name a year by its end
        currency = max(sorted(currencies_in([text, *stacked])), key=len, default=None)
        currency = currency or ("$" if HEADINGS.says("dollars", *stacked) else None)
        owner = next((cell for cell in spanning if not read_heading(cell) and not is_unit(cell)), "")
        return PeriodColumn(text, heading._replace(months=months), number, scale_in([text, *stacked]), currency, owner)

    return main, _without_translations([column(*each) for each in enumerate(main)])


def _spanning(row: list[str], index: int) -> str:
    """Return the cell that covers a column. A merged cell is saved in the first of its columns."""
    return next(filter(None, reversed(row[1 : index + 1])), "")


def _aligned(main: list[str], figures: Rows) -> list[str]:
    """Return the header with no period over the labels: either its empty corner was lost, or that is a title."""
    if not read_heading(main[0]) or not any(re.search(r"[^\W\d]{4}", row[0]) for _, row in figures):
        return main
    filled = [index for _, row in figures for index, cell in enumerate(row) if index and cell] or [1]
    if min(filled) > 1 and max(sum(map(is_number, row)) for _, row in figures) == len(list(filter(None, main))):
        return [*[""] * min(filled), *main]  # its corner was a merged cell, as wide as the labels
    return ["", *main] if max(filled) == max(index for index, cell in enumerate(main) if cell) + 1 else ["", *main[1:]]


def _over_reported_columns(main: list[str], below: list[str]) -> list[str]:
    """Move a period that spans Budget and Actual, or parts and their Total, over the second."""
    main = [*main, *[""] * (len(below) - len(main))]
    for start, stop in pairwise([*(index for index, cell in enumerate(main) if cell), len(main)]):
        reported = [index for index in range(start, stop) if HEADINGS.says("as_reported", cell_at(below, index))]
        if reported and cell_at(below, start) and read_heading(main[start]):
            main[start], main[reported[0]] = "", main[start]
    return main


def _without_translations(columns: list[PeriodColumn]) -> list[PeriodColumn]:
    """Leave out the period that a foreign filer repeats in dollars, for convenience."""
    counts = Counter(column.currency for column in columns if column.heading)
    own = (None, max(sorted(counts, key=_DOLLARS.__contains__), key=counts.__getitem__, default=None))
    kept = {column.heading for column in columns if column.currency in own}
    repeats = {column for column in columns if column.currency not in own and column.heading in kept}
    return [PeriodColumn(f"{it.text} (translated)", None, it.row) if it in repeats else it for it in columns]
