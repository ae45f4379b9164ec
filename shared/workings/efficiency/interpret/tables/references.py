"""Finds the rows that a caller names in `rows`, and names rows in messages and fixes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from workings.core.remarks import Fix, file_fix
from workings.core.wording import listed, quoted, words
from workings.efficiency.facts import NAMED, Line
from workings.efficiency.figure_remarks import FigureWarning
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.items import NO_ROW
from workings.efficiency.readers.tables.amounts import Indexes
from workings.efficiency.readers.tables.blocks import Block, StatementRow
from workings.efficiency.readers.tables.labels import spaced
from workings.efficiency.sentences import figure_warning

PLACE = re.compile(r"(?is)(?P<table>.*?)\b(?P<axis>row|column) (?P<number>[0-9]{1,20})(?:\s*:\s*(?P<label>.*))?")
SHOWN = 80  # characters of a label
_MOST_CALLED = 20


class Choice(NamedTuple):
    options: Sequence[Indexes]  # more than one only where they fit equally
    tier: int
    is_confirmed: bool = False  # by gross profit, or by the caller
    warnings: Sequence[FigureWarning] = ()


def rows_called(rows: SortedRows, name: str) -> list[int]:
    """Return the rows with that label, or at a place such as `balance.csv, row 6`, which a label may follow."""
    grid, place = rows.block.grid, PLACE.fullmatch(name)
    table = words(place["table"]) if place else ""
    if place and (f" {words(grid.name)}".endswith(f" {table}".rstrip()) or table == words(grid.file.name)):
        found = (index for index, row in enumerate(rows.block.rows) if _is_at(row, place))
    else:
        found = (at for at, row in enumerate(rows.block.rows) if row.label and _squeezed(row.label) == _squeezed(name))
    return list(filter(rows.amounts.is_filled, found))[:_MOST_CALLED]


def _is_at(row: StatementRow, place: re.Match[str]) -> bool:
    is_there = row.axis == place["axis"].casefold() and int(place["number"]) == row.number
    is_there |= row.axis == "row" == place["axis"].casefold() and int(place["number"]) in row.numbers
    return is_there and (place["label"] is None or _squeezed(place["label"][:SHOWN]) == _squeezed(row.label[:SHOWN]))


def _squeezed(label: str) -> str:
    return spaced(label).replace(" ", "") or label


def named_choice(rows: SortedRows, item: str, names: list[str], own: Choice | None) -> Choice | None:
    """Return the caller's choice, with a doubt if a row that was named only by its number has another kind of label."""
    block, found = rows.block, {name: rows_called(rows, name) for name in names}
    if not (every := tuple({index: None for indexes in found.values() for index in indexes})):
        return None
    options = [every] if len(names) > 1 else [(index,) for index in every]
    numbered = [at for name in found if (place := PLACE.fullmatch(name)) and not place["label"] for at in found[name]]
    unlike = (at for at in numbered if not rows.may_be(at, item) and not rows.labels[at].is_deduction)
    if not (odd := [index for index in unlike if block.rows[index].label]):
        return Choice(options, NAMED, True)
    fixes = [row_fix(block, item, option) for option in (every, *(own.options if own else ()))]
    warning = figure_warning("row_label_differs", fixes, file=block.grid.name, rows=described(block, odd))
    return Choice(options, NAMED + 1, True, [warning])  # so that the same number in another statement may fit better


def described(block: Block, indexes: Sequence[int]) -> str:
    return listed([_described(block, block.rows[index]) for index in indexes], at_most=4)


def _described(block: Block, row: StatementRow) -> str:
    place = block.grid.place(row.number) if row.axis == "row" else f"column {row.number}"
    return quoted(row.label) if block.names and row.label else f"{quoted(row.label or 'no label')} ({place})"


def line_of(block: Block, item: str, indexes: Indexes) -> Line:
    return Line(item, described(block, indexes), tuple(_reference(block, block.rows[index]) for index in indexes))


def row_fix(block: Block, item: str, indexes: Indexes) -> Fix:
    if not indexes:
        return file_fix(block.grid.name, f"Use no row as {item.replace('_', ' ')}", rows={item: NO_ROW})
    return line_of(block, item, indexes).fix(block.grid.name)


def _reference(block: Block, row: StatementRow) -> str:
    """Return a label alone in a panel, where it serves every company. Elsewhere its place makes it unique."""
    if block.names and 0 < len(row.label) <= SHOWN and [other.label for other in block.rows].count(row.label) == 1:
        return row.label
    return f"{row.axis} {row.number}: {row.label[:SHOWN]}".strip()
