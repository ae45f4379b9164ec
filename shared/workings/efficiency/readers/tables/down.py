"""Finds statements whose periods run down a column, for one company or a panel of them.

A row has all of its period's figures, under a header of labels, or only one: `date, metric, value`.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from workings.core import limits
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.errors import keep_within
from workings.efficiency.readers.tables import headings
from workings.efficiency.readers.tables.blocks import OVERFLOW, Block, PeriodColumn, StatementRow, StatementTable
from workings.efficiency.readers.tables.cells import Rows, captions_in, cell_at, is_number, is_text, trailing_text
from workings.efficiency.readers.tables.company_names import company_columns, grouped
from workings.efficiency.readers.tables.headings import Heading, read_heading
from workings.efficiency.readers.tables.labels import fit_of, spaced, tagged
from workings.efficiency.vocabulary import HEADINGS

_MOST_TITLES, _MOST_COLUMNS = 40, 40  # above the header; of a table with one figure in a row
_SAMPLE = 2000  # rows, which show what each column holds


class _Periods(NamedTuple):
    """These are the cells in which a row says which period it is for."""

    place: int
    others: Sequence[tuple[str, int]]  # the names and places of cells that add to it

    def of(self, row: list[str]) -> tuple[str, Heading | None]:
        return _period(cell_at(row, self.place), tuple([(name, cell_at(row, at)) for name, at in self.others]))


class _Figure(NamedTuple):
    """These are the places of the cells in a row that has only one figure."""

    label: int
    value: int
    statement: list[int]
    unit: list[int]


def periods_down(table: StatementTable, rows: Rows, named: Collection[str]) -> Iterator[Block]:
    """Yield a block for each company. `named` holds the labels that the caller gave in `rows`."""
    known = {spaced(label) for name in named for label in (name, name.rpartition(": ")[2])}
    for at, (_, header) in enumerate(rows[:_MOST_TITLES]):
        if sum(1 for cell in header if read_heading(cell)) > 1:
            return
        if not any(header[1:]) or not is_text(header):
            continue
        items = [at for at, cell in enumerate(header) if _is_label(cell, known) or tagged(cell[:60]).part_of]
        sample = [row for _, row in _having(items or range(_MOST_COLUMNS), header, rows[at + 1 : at + _SAMPLE])]
        periods = _periods(header, sample[:50])
        if periods and ((figure := _figure(header, periods, sample, known)) or items):
            block = Block(table, captions_in(rows[:at] + trailing_text(rows)))
            body = _having([figure.label] if figure else items, header, rows[at + 1 :])
            if over := next((number for number, row in body if not is_text(row[len(header) :])), None):
                raise table.grid.refusal(OVERFLOW, over)
            blocks = _pivoted(block, header, periods, figure, body) if figure else _turned(block, header, periods, body)
            yield from blocks
            return


def _is_label(cell: str, known: Collection[str]) -> bool:
    return bool(fit_of(cell) or spaced(cell) in known)


def _having(places: Sequence[int], header: list[str], rows: Rows) -> Rows:
    return [(number, row) for number, row in rows if row != header and any(cell_at(row, at) for at in places)]


def _periods(header: list[str], rows: list[list[str]]) -> _Periods | None:
    names = {at: spaced(label) for at, label in enumerate(header) if not fit_of(label)}
    clues = {at: _period_clues(name, [cell_at(row, at) for row in rows]) for at, name in names.items()}
    if not any(clues.values()):
        return None
    place = Decision(Candidate(*each) for each in clues.items()).choice
    others = [(name, at) for at, name in names.items() if at != place and HEADINGS.says("qualifies_a_period", name)]
    return _Periods(place, others[:6])


def _period_clues(name: str, cells: list[str]) -> list[Clue]:
    """Return the clues that a column holds the periods. Years look like amounts, so they need a name or a run."""
    clues = [] if HEADINGS.says("not_an_end", name) or HEADINGS.says("start", name) else headings.heading_clues(cells)
    numbers = [cell for cell in cells if is_number(cell) and len(cell.partition(".")[0]) > 4 and cell.count(".") < 2]
    has_amounts = 2 * sum(is_number(cell) and not read_heading(cell) for cell in cells) >= len(cells)
    if has_amounts or 2 * len(clues) < len(cells) or (numbers and not headings.are_dates(numbers)):
        return []
    if HEADINGS.says("period_column", name):
        return [*clues, Clue(Evidence.DEFAULT)]
    years = {int(cell) for cell in cells if re.fullmatch("[0-9]{4}", cell)}
    return clues if is_text(cells) or (years and max(years) - min(years) == len(years) - 1 > 0) else []


@lru_cache(maxsize=1024)
def _period(text: str, others: tuple[tuple[str, str], ...]) -> tuple[str, Heading | None]:
    """Return a row's period. Another cell may name its quarter or month, or give its start or length."""
    if unreal := next((cell for _, cell in others if headings.is_not_actual(cell) and not fit_of(cell)), None):
        return f"{unreal} {text}", None
    heading, is_monthly = read_heading(text), any("month" in name for name, _ in others)
    for name, cell in sorted(others, key=lambda other: "month" not in other[0]):
        if heading and cell and heading.anchor and heading.months == 12:
            part = {"quarter": "Q", "qtr": "Q", "half": "H"}.get(name.rpartition(" ")[2], "") * cell.isdigit() + cell
            if joined := read_heading(f"{part} {text}"):
                text, heading = f"{part} {text}", joined
        elif heading and heading.last and HEADINGS.says("start", name) and (start := read_heading(cell)):
            heading = heading._replace(first=start.last)
        elif heading and not heading.months and not (is_monthly and "quarter" in name):  # a month lies in a quarter
            named = (months for months in (12, 6, 3) if HEADINGS.says(f"{months}_months", cell))
            heading = heading._replace(months=next(named, None) or headings.stated_months(cell))
    return text, heading


def _turned(block: Block, header: list[str], periods: _Periods, body: Rows) -> Iterator[Block]:
    """Yield each company's rows as columns. A first row without a period may give units, and a last one a total."""
    units = body.pop(0)[1] if not cell_at(body[0][1], periods.place) and is_text(body[0][1]) else []
    companies = company_columns(header, body, lambda row: periods.of(row)[1])
    if companies and body and not periods.of(body[-1][1])[1] and HEADINGS.says("total", *body[-1][1][:_MOST_COLUMNS]):
        body.pop()
    labels = {at: label for at, label in enumerate(header) if at not in (periods.place, *companies)}
    for names, own in grouped(body, companies):
        cells, rows = list(zip_longest(header, *(row for _, row in own), fillvalue="")), [at for at, _ in own]
        lines = [StatementRow(labels[at], cells[at][1:], at + 1, units[at : at + 1], rows, "column") for at in labels]
        yield block._replace(columns=[PeriodColumn(*periods.of(row), at) for at, row in own], rows=lines, names=names)


def _figure(header: list[str], periods: _Periods, rows: list[list[str]], known: set[str]) -> _Figure | None:
    is_above_the_header = is_text(rows[0]) and any(map(fit_of, rows[0])) and not periods.of(rows[0])[1]
    if is_above_the_header or any(map(fit_of, header)) or any(map(read_heading, header)):
        return None
    names = {at: spaced(cell) for at, cell in enumerate(header[:_MOST_COLUMNS]) if at != periods.place}
    cells = {at: {cell_at(row, at) for row in rows} - {""} for at in names}
    numeric = [at for at in names if 2 * sum(map(is_number, cells[at])) > len(cells[at])]
    labels = {at: count for at in names if (count := sum(_is_label(cell, known) for cell in cells[at]))}
    taken = {*company_columns(header), *(at for _, at in periods.others)}
    named = [at for at in numeric if HEADINGS.says("value_column", names[at])]
    if not labels or len(values := named[:1] or [at for at in numeric if names[at] and at not in taken]) != 1:
        return None
    label = Decision(Candidate(at, _label_clues(names[at], count)) for at, count in labels.items()).choice
    kinds = ([at for at in names if HEADINGS.says(kind, names[at])] for kind in ("statement_column", "unit_column"))
    return _Figure(label, values[0], *kinds)


def _label_clues(heading: str, known_labels: int) -> list[Clue]:
    is_group, is_named = HEADINGS.says("grouping_column", heading), HEADINGS.says("label_column", heading)
    known = [Clue(Evidence.WORDING)] * known_labels
    return [Clue(Evidence.PATTERN, supports=not is_group), *known, Clue(Evidence.DEFAULT, supports=is_named)]


def _pivoted(block: Block, header: list[str], periods: _Periods, figure: _Figure, body: Rows) -> Iterator[Block]:
    """Yield a block for each company and statement, since `Inventory` among cash flows is a change in it."""
    periods = periods._replace(others=[it for it in periods.others if it[1] not in (figure.label, *figure.statement)])
    used = 0
    for names, own in grouped(body, [at for at in company_columns(header) if at != figure.label]):
        for titles, rows in grouped(own, figure.statement):
            captions = [*block.captions, header[figure.value], *(f"{title} statement" for title in titles)]
            yield (found := _pivot(block._replace(captions=captions, names=names), periods, figure, rows, used))
            used += len(found.columns) * len(found.rows)


def _pivot(block: Block, periods: _Periods, figure: _Figure, rows: Rows, used: int) -> Block:
    """Return a column for each period and a row for each label. Two values for one period make two rows."""
    columns: dict[tuple[str, Heading | None], int] = {}
    values: dict[tuple[str, object], dict[str, int]] = {}  # by label and period, each with its row
    units: dict[str, list[str]] = {}
    for number, row in rows:
        columns.setdefault(period := periods.of(row), number)
        values.setdefault((label := row[figure.label], period), {}).setdefault(cell_at(row, figure.value), number)
        if label not in units:
            units[label] = [cell_at(row, at) for at in figure.unit]
    entries: dict[tuple[str, int], dict[object, tuple[str, int]]] = {}
    for (label, key), found in values.items():
        for repeat, entry in enumerate(found.items()):
            entries.setdefault((label, repeat), {})[key] = entry
    keep_within(limits.CELLS, used + len(columns) * len(entries), "cells, counting each label in every period")
    lines = []
    for (label, _), own in entries.items():
        cells, numbers = zip(*(own.get(period, ("", 0)) for period in columns), strict=True)
        lines.append(StatementRow(label, cells, min(filter(None, numbers)), units[label], numbers))
    return block._replace(columns=[PeriodColumn(*period, number) for period, number in columns.items()], rows=lines)
