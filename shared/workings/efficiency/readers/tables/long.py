"""Finds statements in a long table, which has one row for each figure: `date, metric, value`."""

from collections.abc import Collection
from operator import itemgetter
from typing import NamedTuple

from workings.core import limits
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.errors import TooLarge
from workings.efficiency.readers.tables.blocks import (
    LOOKED_AT,
    OVERFLOW,
    Block,
    NumberedRow,
    PeriodColumn,
    StatementRow,
    captions_in,
    cell_at,
    is_number,
    is_text,
)
from workings.efficiency.readers.tables.company_names import company_columns, grouped
from workings.efficiency.readers.tables.down import PeriodCells, period_cells
from workings.efficiency.readers.tables.headings import read_heading
from workings.efficiency.readers.tables.labels import fit_of, spaced
from workings.efficiency.vocabulary import HEADINGS
from workings.files.cells import Grid

_SAMPLE = 2000


class _LongColumns(NamedTuple):
    periods: PeriodCells
    label: int
    value: int
    companies: list[int]
    statement: int | None
    unit: int | None


def long_table(grid: Grid, rows: list[NumberedRow], named: Collection[str]) -> list[Block]:
    """Return the table's blocks. `named` holds the labels that the caller gave in `rows`."""
    known = {spaced(name.rpartition(": ")[2]) for name in named}
    for at, (_, header) in enumerate(rows[:LOOKED_AT]):
        if len(list(filter(None, header))) < 3 or any(map(read_heading, header)):
            if any(map(read_heading, header[1:])) and not is_text(header):
                break
            continue
        if is_text(header) and (columns := _columns(header, rows[at + 1 : at + 1 + _SAMPLE], known)):
            body = [(number, row) for number, row in rows[at + 1 :] if cell_at(row, columns.label) and row != header]
            captions = [*captions_in(rows[:at]), header[columns.value]]
            width = max(index for index, cell in enumerate(header) if cell) + 1
            if long := next((number for number, row in body if row[width:] and is_number(row[width])), None):
                raise grid.refusal(OVERFLOW, long)
            return _blocks(grid, captions, columns, body)
    return []


def _columns(header: list[str], body: list[NumberedRow], known: set[str]) -> _LongColumns | None:
    names = [spaced(cell) for cell in header[:LOOKED_AT]]
    companies = company_columns(header)
    if any(map(fit_of, header)) or not (periods := period_cells(header, body)):
        return None
    cells = {at: {cell_at(row, at) for _, row in body} - {""} for at in range(len(names)) if at != periods.place}
    fitting = {
        at: sum(1 for cell in found if fit_of(cell) or spaced(cell) in known)
        for at, found in cells.items()
        if not all(map(is_number, found))
    }
    labels = [at for at, count in fitting.items() if count]
    numeric = [
        at
        for at, found in cells.items()
        if found and at not in companies and 2 * sum(map(is_number, found)) > len(found)
    ]
    values = [at for at in numeric if HEADINGS.says("value_column", names[at])] or [
        at for at in numeric if names[at] and all(at != other for _, other in periods.others)
    ]
    if not labels or not values or (len(values) > 1 and not HEADINGS.says("value_column", names[values[0]])):
        return None
    label = Decision(Candidate(at, _label_clues(names[at], fitting[at])) for at in labels).choice
    statement, unit = (
        next((at for at, name in enumerate(names) if at != label and HEADINGS.says(kind, name)), None)
        for kind in ("statement_column", "unit_column")
    )
    periods = periods._replace(others=[other for other in periods.others if other[1] not in (label, statement)])
    return _LongColumns(periods, label, values[0], [at for at in companies if at != label], statement, unit)


def _label_clues(heading: str, known_labels: int) -> list[Clue]:
    return [
        Clue(Evidence.PATTERN, supports=not HEADINGS.says("grouping_column", heading)),
        *[Clue(Evidence.WORDING)] * known_labels,
        Clue(Evidence.DEFAULT, supports=HEADINGS.says("label_column", heading)),
    ]


def _blocks(grid: Grid, captions: list[str], columns: _LongColumns, body: list[NumberedRow]) -> list[Block]:
    """Return one for each company and statement, since `Inventory` among cash flows is a change in it."""
    blocks, room = [], limits.CELLS
    for names, own in grouped(((entry[1], entry) for entry in body), columns.companies):
        statements: dict[str, list[NumberedRow]] = {}
        for entry in own:
            title = "" if columns.statement is None else cell_at(entry[1], columns.statement)
            statements.setdefault(title, []).append(entry)
        for title, rows in statements.items():
            periods, lines = _pivoted(grid, columns, rows, room)
            room -= len(periods) * len(lines)
            blocks.append(Block(grid, [*captions, f"{title} statement"] if title else captions, periods, lines, names))
    return blocks


def _pivoted(
    grid: Grid, columns: _LongColumns, rows: list[NumberedRow], room: int
) -> tuple[list[PeriodColumn], list[StatementRow]]:
    """Return a column for each period and a row for each label. Two values for one period make two rows."""
    places = [columns.periods.place, *(at for _, at in columns.periods.others)]
    width = max(*places, columns.label, columns.value, columns.unit or 0) + 1
    period_of = itemgetter(*places)
    indexes: dict[object, int] = {}
    periods: list[PeriodColumn] = []
    entries: dict[tuple[str, int], dict[int, NumberedRow]] = {}
    repeats: dict[tuple[str, int], int] = {}
    for number, row in rows:
        if len(row) < width:
            row = row + [""] * (width - len(row))
        if (index := indexes.get(key := period_of(row))) is None:
            index = indexes[key] = len(periods)
            periods.append(columns.periods.column(number, row))
        label = row[columns.label]
        if (first := entries.get((label, 0), {}).get(index)) and first[1][columns.value] == row[columns.value]:
            continue
        repeat = repeats[label, index] = repeats.get((label, index), -1) + 1
        entries.setdefault((label, repeat), {})[index] = (number, row)
    if len(periods) * len(entries) > room:
        reason = f"{grid.name} has so many labels and periods that it passes the limit of {limits.CELLS:,} cells."
        raise TooLarge.at(grid.file.field, reason)
    lines = []
    for (label, _), found in entries.items():
        cells, numbers = [""] * len(periods), [0] * len(periods)
        for index, (number, row) in found.items():
            cells[index], numbers[index] = row[columns.value], number
        number, row = next(iter(found.values()))
        unit = () if columns.unit is None else (row[columns.unit],)
        lines.append(StatementRow(label, cells, f"row {number}", number, False, unit, numbers))
    return periods, lines
