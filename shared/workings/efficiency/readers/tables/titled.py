"""Finds a statement of one period, which only its title names."""

import re
from itertools import pairwise

from workings.core.wording import words
from workings.efficiency.period_labels import read_label
from workings.efficiency.readers.tables.blocks import Block, PeriodColumn, StatementRow, StatementTable
from workings.efficiency.readers.tables.cells import LETTER, Rows, captions_in, is_number, label_of, leading_text
from workings.efficiency.readers.tables.headings import period_in_title
from workings.efficiency.readers.tables.units import without_units
from workings.efficiency.vocabulary import HEADINGS
from workings.files.cells import UNCOMPUTED

_MOST_TITLES = 8


def one_period(table: StatementTable, rows: Rows) -> list[Block]:
    """Return the statement. Amounts may stand in an inner and an outer column, and assets beside liabilities."""
    titles = leading_text(rows)
    if not (period := titled_period(titles)):
        return []
    rows = _without_side_columns(titles, [row for row in rows if row[0] > period.row])
    entries = [(side, number, entry) for number, row in rows for side, entry in _entries(row)]
    counts = [len(amounts) for _, _, (_, amounts) in entries if amounts]
    if not counts or 3 * sum(count > 1 for count in counts) > len(counts):  # such as this year's beside last year's
        return []
    right = min((later[0] for earlier, later in pairwise(entries) if earlier[1] == later[1]), default=None)
    entries.sort(key=lambda entry: right is not None and entry[0] >= right and bool(entry[2][0]))
    lines = [StatementRow(label_of(labels), amounts[:1] or [""], number) for _, number, (labels, amounts) in entries]
    return [Block(table, captions_in(titles + leading_text(rows[::-1])), [period], lines)]


def titled_period(titles: Rows) -> PeriodColumn | None:
    """Return the period in a title. A date is preferred to a bare year, which may be part of a name."""
    periods = [
        PeriodColumn(*period, number)
        for number, row in titles[:_MOST_TITLES]
        for title in captions_in([(number, row)])[:3]
        if not HEADINGS.says("stamp", " ".join(row)) and (period := period_in_title(title))
    ]
    return min(periods, key=lambda each: not (each.heading and each.heading.last), default=None)


def with_titled_headings(rows: Rows) -> Rows:
    """Put the title's period in place of a heading such as `This year`, and the one before it for `Last year`."""
    titles = leading_text(rows)
    for at, (number, row) in enumerate(titles):
        names = [words(without_units(cell[:40].casefold())) for cell in row]
        if any(map(HEADINGS["this_period"].fullmatch, names[1:])) and (period := titled_period(titles[:at])):
            earlier = re.sub(r"\b[0-9]{4}\b", lambda year: str(int(year[0]) - 1), period.text)
            dated = {name: period.text for name in names if HEADINGS["this_period"].fullmatch(name)}
            dated |= {name: earlier for name in names if HEADINGS["year_before"].fullmatch(name)}
            return [*rows[:at], (number, row), (number, [dated.get(name, "") for name in names]), *rows[at + 1 :]]
    return []


def _without_side_columns(titles: Rows, rows: Rows) -> Rows:
    """Blank out account codes and note numbers, and the classes before a column headed Total."""
    header = next((row for _, row in reversed(titles) if len(list(filter(None, row))) > 1), [])
    codes = {at for at, cell in enumerate(header) if HEADINGS.says("code_column", words(cell))}
    totals = [at for at, cell in enumerate(header) if at and HEADINGS.says("total", words(cell))]
    total = totals[0] if len(totals) == 1 and not any(map(read_label, header)) else 0

    def kept(row: list[str]) -> list[str]:
        before = total if any(map(is_number, row[total : total + 1])) else 0
        return ["" if (at in codes or at < before) and is_number(cell) else cell for at, cell in enumerate(row)]

    return [(number, kept(row)) for number, row in rows] if codes or total else rows


def _entries(row: list[str]) -> list[tuple[int, tuple[list[str], list[str]]]]:
    """Return each run of labels in a row with the amounts that follow it, and the column in which it starts."""
    entries: list[tuple[int, tuple[list[str], list[str]]]] = []
    for at, cell in enumerate(row):
        # A cell such as `9OO` or `#REF!` is a damaged amount, which must be refused if its row is needed.
        is_damaged = bool(entries) and (cell[:1] == "#" or (cell[:1].isdigit() and " " not in cell))
        is_amount = is_number(cell) or cell == UNCOMPUTED or is_damaged
        if cell.endswith("%") or not (is_amount or LETTER.search(cell)):
            continue
        if not entries or (not is_amount and entries[-1][1][0] and entries[-1][1][1]):
            entries.append((at, ([], [])))
        labels, amounts = entries[-1][1]
        if is_amount:
            amounts.append(cell)
        else:
            amounts.clear()  # a number before the label is an account's code
            labels.append(cell)
    return entries
