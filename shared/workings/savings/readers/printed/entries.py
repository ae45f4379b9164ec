"""Finds a printed statement's entries, in each way in which its columns could be meant."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf

from workings.files.printed import Cell, columns_of
from workings.savings.readers.printed.rows import MONEY, SIDES, PrintedRow, direction_in, says
from workings.savings.readers.wording import direction_of

# What the last columns of figures may be, whatever their headings.
_USUAL_COLUMNS = (("out?", "in?", "balance"), ("amount", "balance"), ("out?", "in?"), ("amount",))
_PAGE_FURNITURE = re.compile(r"\d{3}|.{60}|\t")  # a head, a foot or an unknown header, which may fall within a section
_FARTHEST_DETAIL = 1.9  # in heights of the type, from its entry's next line
_WIDER = 1.08  # a gap between entries is at least so many times that between the lines of one


@dataclass
class Entry:
    row: PrintedRow  # the one that has its amount
    day: str
    column: str
    amount: Cell
    balance: Cell | None
    section: str  # its title
    is_dated: bool  # and not only below an entry that is
    lines: list[PrintedRow]

    @property
    def text(self) -> str:
        return " ".join(cell.text for row in self.lines for cell in row.texts)


def possible_entries(rows: list[PrintedRow]) -> Iterator[list[Entry]]:
    """Yield the entries as the headings place them, and then as they would be in any of the usual columns."""
    for headings in (None, *_usual_headings(rows)):
        entries = _entries(rows, headings)
        # A row with no date may be an entry of the day above, or a remark with a figure. Total is also a shop's name.
        yield [entry for entry in entries if entry.is_dated or not entry.row.labels]
        if not all(entry.is_dated for entry in entries):
            yield from (entries, [entry for entry in entries if entry.is_dated])


def _usual_headings(rows: list[PrintedRow]) -> Iterator[list[Cell]]:
    days = [row.dates[0] for row in rows if row.dates and not row.labels]
    for day in sorted(columns_of(days)[:20], key=lambda column: sum(x.overlap(column) > 0 for x in days))[-1:]:
        dated = [at for at, row in enumerate(rows) if row.dates and not row.labels and row.dates[0].overlap(day) > 0]
        body = [row for row in rows[max(0, dated[0] - 1) : dated[-1] + 2] if not row.labels] if dated else []
        # A figure at the end of some details, such as an amount in another currency, is in no column.
        columns = columns_of(x for row in body for x in row.figures if x.left > day.right and x in row.printed.cells)
        for names in (names for names in _USUAL_COLUMNS if len(names) <= len(columns)):
            named = [x._replace(text=name) for x, name in zip(columns[-len(names) :], names, strict=True)]
            yield [day._replace(text="date"), Cell("payee", day.right, named[0].left), *named]


def _column(cell: Cell, headings: list[Cell]) -> str:
    """Return a cell's column. One under no heading is in the last that starts before it, since figures keep right."""
    before = [each for each in headings if each.left < cell.right] or headings[:1]
    above = [each for each in before if each.right > cell.left]
    return (max(above, key=cell.overlap) if above else before[-1]).text


def _entries(rows: list[PrintedRow], given: list[Cell] | None) -> list[Entry]:
    """Return an entry for each amount in a column of money. A title ends a table until its next date or header."""
    entries, details, headings = list[Entry](), list[PrintedRow](), given or []
    day, section, page, is_open, is_dated = "", "", 0, False, False
    for whole, below in zip(rows, [*rows[1:], rows[-1]], strict=True):
        row = _without_side_box(whole, headings)
        is_open = is_open or row.printed.page > page or "carried" in row.labels or bool(row.headings)
        headings, page = given or row.headings or headings, row.printed.page
        first = next((heading for heading in headings if heading.text == "date"), None)
        own = [x for x in row.dates[:1] if first and x.left < first.right and _column(x, headings) == "date"]
        under = {_column(cell, headings): cell for cell in row.figures if headings and cell not in own}
        filled = [name for name in (*MONEY, "out?", "in?") if name in under and under[name].text.strip("0.,$€£ ")]
        if row.headings or row.labels.keys() - {"total"}:
            is_open = is_open and "closing" not in row.labels
        elif not own and not row.figures and _is_title(row, below, headings):
            if not _PAGE_FURNITURE.search(row.printed.text):
                section, is_open = row.printed.text, False
        else:
            day, is_open, is_dated = (own[0].text, True, True) if own else (day, is_open, is_dated)
            for name in filled if is_open and day else ():
                column = _side(row, headings) if name == "amount" else name
                entries.append(Entry(row, day, column, under[name], under.get("balance"), section, is_dated, [row]))
                is_dated = False
            details += [] if under.keys() - {"", "payee", "memo", "date"} else [row._replace(dates=own)]
    _add_details(entries, details)
    return entries


def _without_side_box(row: PrintedRow, headings: list[Cell]) -> PrintedRow:
    """Return a row without the text, such as a summary, that stands to the right of its table."""
    edge = max((heading.right for heading in headings if heading.text), default=inf)
    start = min((cell.left for cell in row.texts if cell.left > edge and len(cell.text) > 3), default=inf)
    if start == inf:
        return row
    figures, texts = ([cell for cell in cells if cell.left < start] for cells in (row.figures, row.texts))
    return row._replace(figures=figures, texts=texts, labels={k: x for k, x in row.labels.items() if x in figures})


def _side(row: PrintedRow, headings: list[Cell]) -> str:
    """Return the column in which an amount would stand by a mark of debit or credit in a column of its own."""
    mark = sum(direction_of(cell.text) for cell in row.texts if _column(cell, headings) in ("direction", "bank_type"))
    return next((side for side, sign in SIDES.items() if sign == mark), "amount")


def _is_title(row: PrintedRow, below: PrintedRow, headings: list[Cell]) -> bool:
    """Return true for text that starts in the column of dates, or stands above a header and says what it heads."""
    if not headings or (below.headings and (direction_in(row.printed.text) or says("not_booked", row.printed.text))):
        return True
    has_details = any(heading.text not in ("date", *MONEY, "balance") for heading in headings)
    return has_details and headings[0].text == "date" and any(x.left < headings[0].right for x in row.texts[:1])


def _add_details(entries: list[Entry], details: list[PrintedRow]) -> None:
    """Give each line of details to the entry above or below it."""
    numbers = [entry.row.number for entry in entries]
    ends_in_amount = sum(bool(row.dates) for row in details) > len(entries) / 10
    for at, between in groupby(details if entries else (), lambda row: bisect(numbers, row.number)):
        above, below = entries[max(0, at - 1)], entries[min(at, len(entries) - 1)]
        run = [above.row, *between, below.row]
        gaps = [_gap(*pair) for pair in pairwise(run)]
        # The lower entry starts at its date, at a wider gap, or else as the statement's others do.
        starts = [at for at, row in enumerate(run[1:-1], 1) if row.dates]
        starts += [gaps.index(max(gaps)) + 1] if max(gaps) > _WIDER * min(gaps) else []
        breaks = [*starts, 1 if ends_in_amount else len(gaps)][:1]
        breaks += [at for at, gap in enumerate(gaps, 1) if gap > _FARTHEST_DETAIL]
        above.lines += run[1 : min(breaks)]
        below.lines[:0] = run[max(breaks) : -1]


def _gap(row: PrintedRow, below: PrintedRow) -> float:
    is_next = below.number == row.number + 1 and below.printed.page == row.printed.page
    return (below.printed.line - row.printed.line) / (row.printed.height or 1) if is_next else inf
