"""Finds a statement of one period, which only its title names."""

from itertools import pairwise

from workings.core.wording import words
from workings.efficiency.period_labels import read_label
from workings.efficiency.readers.tables.blocks import (
    LETTER,
    Block,
    NumberedRow,
    PeriodColumn,
    StatementRow,
    captions_in,
    cell_at,
    is_number,
    label_of,
    leading_text,
    trailing_text,
)
from workings.efficiency.readers.tables.headings import Heading, period_in_title
from workings.efficiency.vocabulary import HEADINGS
from workings.files.cells import UNCOMPUTED, Grid

_MOST_TITLES = 8


def one_period(grid: Grid, rows: list[NumberedRow]) -> list[Block]:
    """Return the statement. Amounts may stand in an inner and an outer column, and assets beside liabilities."""
    titles = leading_text(rows)
    if not (named := _period(titles)):
        return []
    start, text, heading = named
    rows = _without_side_columns(titles, rows)
    entries = [(side, number, entry) for number, row in rows if number > start for side, entry in _entries(row)]
    counts = [len(amounts) for _, _, (_, amounts) in entries if amounts]
    if not counts or 3 * sum(count > 1 for count in counts) > len(counts):  # such as this year's beside last year's
        return []
    right = min((later[0] for earlier, later in pairwise(entries) if earlier[1] == later[1]), default=None)
    entries.sort(key=lambda entry: right is not None and entry[0] >= right and bool(entry[2][0]))
    lines = [
        StatementRow(label_of(labels), amounts[:1] or [""], f"row {number}", number)
        for _, number, (labels, amounts) in entries
    ]
    return [Block(grid, captions_in(titles + trailing_text(rows)), [PeriodColumn(text, heading, start)], lines)]


def _without_side_columns(titles: list[NumberedRow], rows: list[NumberedRow]) -> list[NumberedRow]:
    """Blank out account codes and note numbers, and the classes before a column headed Total."""
    header = next((row for _, row in reversed(titles) if len(list(filter(None, row))) > 1), [])
    codes = {at for at, cell in enumerate(header) if HEADINGS.says("code_column", words(cell))}
    totals = [at for at, cell in enumerate(header) if at and HEADINGS.says("total", words(cell))]
    total = totals[0] if len(totals) == 1 and not any(map(read_label, header)) else 0

    def kept(row: list[str]) -> list[str]:
        before = total if is_number(cell_at(row, total)) else 0
        return ["" if (at in codes or at < before) and is_number(cell) else cell for at, cell in enumerate(row)]

    return [(number, kept(row)) for number, row in rows] if codes or total else rows


def _period(titles: list[NumberedRow]) -> tuple[int, str, Heading] | None:
    """Return the title's row, text and period. A date is preferred to a bare year, which may be part of a name."""
    found = [
        (number, *period)
        for number, row in titles[:_MOST_TITLES]
        for title in captions_in([(number, row)])[:3]
        if not HEADINGS["stamp"].search(" ".join(row)) and (period := period_in_title(title))
    ]
    return next((each for each in found if each[2].last), next(iter(found), None))


def _entries(row: list[str]) -> list[tuple[int, tuple[list[str], list[str]]]]:
    """Return each run of labels in a row with the amounts that follow it, and the column in which it starts."""
    entries: list[tuple[int, tuple[list[str], list[str]]]] = []
    for at, cell in enumerate(row):
        if not cell or cell.endswith("%"):
            continue
        is_amount = is_number(cell) or cell == UNCOMPUTED or (bool(entries) and _is_damaged_amount(cell))
        if not is_amount and not LETTER.search(cell):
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


def _is_damaged_amount(cell: str) -> bool:
    """Return true for a cell such as `9OO` or `#REF!`, which must be refused if its row is needed."""
    return cell[0] == "#" or (cell[0].isdigit() and " " not in cell)
