"""Finds statements that have a header row of labels and a row for each period, for one company or a panel of them."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.efficiency.readers.tables.blocks import (
    LOOKED_AT,
    OVERFLOW,
    Block,
    NumberedRow,
    PeriodColumn,
    StatementRow,
    are_dates,
    captions_in,
    cell_at,
    heading_clues,
    is_number,
    is_text,
    trailing_text,
)
from workings.efficiency.readers.tables.company_names import company_columns, grouped
from workings.efficiency.readers.tables.headings import Heading, is_not_actual, read_heading, stated_months
from workings.efficiency.readers.tables.labels import fit_of, spaced, tagged
from workings.efficiency.vocabulary import HEADINGS
from workings.files.cells import Grid


class PeriodCells(NamedTuple):
    """These are the cells in which a row says which period it is for."""

    place: int
    others: Sequence[tuple[str, int]]  # the names and places of cells that add to it

    def column(self, number: int, row: list[str]) -> PeriodColumn:
        text, heading = _period(cell_at(row, self.place), tuple([(name, cell_at(row, at)) for name, at in self.others]))
        return PeriodColumn(text or f"row {number}", heading, number)


def periods_down(grid: Grid, rows: list[NumberedRow], named: Collection[str]) -> list[Block]:
    """Return a block for each company. `named` holds the labels that the caller gave in `rows`."""
    known = {spaced(name.rpartition(": ")[2]) for name in named} | set(map(spaced, named))
    for at, (_, header) in enumerate(rows[:LOOKED_AT]):
        if sum(1 for cell in header if read_heading(cell)) > 1:
            break
        items = [
            index for index, cell in enumerate(header) if cell and (_may_be_an_item(cell) or spaced(cell) in known)
        ]
        if not items or not is_text(header) or len(header) < 2:
            continue
        body = [(n, row) for n, row in rows[at + 1 :] if row != header and any(cell_at(row, index) for index in items)]
        if periods := period_cells(header, body):
            return _blocks(grid, captions_in(rows[:at] + trailing_text(rows)), header, periods, body)
    return []


def _may_be_an_item(label: str) -> bool:
    return bool(fit_of(label) or (len(label) < 60 and tagged(label).part_of))


def period_cells(header: list[str], body: list[NumberedRow]) -> PeriodCells | None:
    columns = ((label, [cell_at(row, at) for _, row in body[:50]]) for at, label in enumerate(header))
    candidates = [Candidate(at, clues) for at, column in enumerate(columns) if (clues := _period_clues(*column))]
    if not candidates:
        return None
    index = Decision(candidates).choice
    names = {at: spaced(label) for at, label in enumerate(header) if at != index and not fit_of(label)}
    return PeriodCells(
        index, [(name, at) for at, name in names.items() if HEADINGS.says("qualifies_a_period", name)][:6]
    )


def _period_clues(label: str, cells: list[str]) -> list[Clue]:
    """Return the clues that a column holds the periods. Years look like amounts, so they need a name or a run."""
    name = spaced(label)
    if fit_of(label) or HEADINGS.says("not_an_end", name) or HEADINGS.says("start", name):
        return []
    clues = heading_clues(cells)
    numbers = [cell for cell in cells if is_number(cell) and len(cell.partition(".")[0]) > 4 and cell.count(".") < 2]
    if not clues or 2 * len(clues) < len(cells) or (numbers and not are_dates(numbers)):
        return []
    if HEADINGS.says("period_column", name):
        return [*clues, Clue(Evidence.DEFAULT)]
    years = {int(cell) for cell in cells if re.fullmatch("[0-9]{4}", cell)}
    return clues if is_text(cells) or (years and max(years) - min(years) == len(years) - 1 > 0) else []


def _blocks(
    grid: Grid, captions: list[str], header: list[str], periods: PeriodCells, body: list[NumberedRow]
) -> list[Block]:
    units: list[str] = []
    if body and not cell_at(body[0][1], periods.place) and is_text(body[0][1]):
        units, body = body[0][1], body[1:]
    if long := next((number for number, row in body if row[len(header) :] and not is_text(row[len(header) :])), None):
        raise grid.refusal(OVERFLOW, long)
    companies = company_columns(header) or _unnamed_company_column(header, periods, body)
    if companies and body and _is_grand_total(last := body[-1][1], companies[0], periods.place):
        moved = {companies[0]: "", periods.place: "Total"}  # so that it is left out as a column of that name is
        body = [*body[:-1], (body[-1][0], [moved.get(at, cell_at(last, at)) for at in range(len(header))])]
    about = {periods.place, *companies}
    heads = [
        (at, label, f"column {at + 1}", (cell_at(units, at),)) for at, label in enumerate(header) if at not in about
    ]
    blocks = []
    for names, own in grouped(((row, (number, row)) for number, row in body), companies):
        cells = list(zip_longest(header, *(row for _, row in own), fillvalue=""))
        lines = [StatementRow(label, cells[at][1:], place, None, False, unit) for at, label, place, unit in heads]
        blocks.append(Block(grid, captions, [periods.column(number, row) for number, row in own], lines, names))
    return blocks


def _is_grand_total(row: list[str], company: int, period: int) -> bool:
    return HEADINGS.says("total", spaced(cell_at(row, company))) and not read_heading(cell_at(row, period))


def _unnamed_company_column(header: list[str], periods: PeriodCells, body: list[NumberedRow]) -> list[int]:
    """Return the column of text that tells rows apart, where their periods repeat."""
    rows = [row for _, row in body[:5000]]
    keys = [periods.column(0, row)[:2] for row in rows]
    if len(set(keys)) == len(keys):
        return []
    for at, label in enumerate(header[:LOOKED_AT]):
        cells = [cell_at(row, at) for row in rows]
        is_free = at != periods.place and HEADINGS.says("unnamed_column", spaced(label))
        if is_free and all(cells) and 2 * len(set(cells)) <= len(cells) == len(set(zip(cells, keys, strict=True))):
            return [at]
    return []


@lru_cache(maxsize=1024)
def _period(text: str, others: tuple[tuple[str, str], ...]) -> tuple[str, Heading | None]:
    """Return a row's period. Another cell may name its quarter or month, or give its start or length."""
    heading = read_heading(text)
    if unreal := next((cell for _, cell in others if is_not_actual(cell)), None):
        return f"{unreal} {text}", None
    is_monthly = any("month" in name for name, _ in others)  # its quarter is then only the one that it lies in
    for name, cell in sorted(others, key=lambda other: "month" not in other[0]):
        if not heading or not cell:
            continue
        if heading.anchor and heading.months == 12:
            part = {"quarter": "Q", "qtr": "Q", "half": "H"}.get(name.rpartition(" ")[2], "") * cell.isdigit() + cell
            if joined := read_heading(f"{part} {text}"):
                text, heading = f"{part} {text}", joined
        elif heading.last and HEADINGS.says("start", name) and (start := read_heading(cell)):
            heading = heading._replace(first=start.last)
        elif heading.last and not heading.months and not (is_monthly and "quarter" in name):
            heading = heading._replace(months=_length(cell))
    return text, heading


def _length(cell: str) -> int | None:
    named = (months for months in (12, 6, 3) if HEADINGS.says(f"{months}_months", cell))
    return next(named, None) or stated_months(cell)
