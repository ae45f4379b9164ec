"""Finds the rows that a caller names in `rows`, and names rows in messages and fixes."""

import re

from workings.core.fixes import Fix
from workings.core.wording import listed, quoted, words
from workings.efficiency.facts import NAMED, Line
from workings.efficiency.figure_remarks import FigureWarning
from workings.efficiency.interpret.tables.choice import Choice, Indexes
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.readers.tables.blocks import Block, StatementRow
from workings.efficiency.readers.tables.labels import spaced, tagged

PLACE = re.compile(
    r"(?P<table>.*?)\b(?P<place>(?:row|column) [0-9]{1,20})(?:\s*:\s*(?P<label>.*))?", re.IGNORECASE | re.DOTALL
)
SHOWN = 80  # characters of a label
_MOST_CALLED = 20


def rows_called(rows: SortedRows, name: str) -> list[int]:
    """Return the rows with that label, or at a place such as `balance.csv, row 6`, which a label may follow."""
    place = PLACE.fullmatch(name)
    if place and _is_table(rows.block, place["table"]):
        found = (index for index, row in enumerate(rows.block.rows) if _is_at(row, place))
    else:
        wanted = _squeezed(name)
        found = (index for index, row in enumerate(rows.block.rows) if wanted and _squeezed(row.label) == wanted)
    return list(filter(rows.amounts.is_filled, found))[:_MOST_CALLED]


def _is_at(row: StatementRow, place: re.Match[str]) -> bool:
    kind, number = place["place"].casefold().split()
    is_there = row.place == f"{kind} {number}" or (kind == "row" and int(number) in row.numbers)
    return is_there and (place["label"] is None or _squeezed(place["label"][:SHOWN]) == _squeezed(row.label[:SHOWN]))


def _is_table(block: Block, name: str) -> bool:
    name = words(name)
    return f" {words(block.grid.name)}".endswith(f" {name}".rstrip()) or name == words(block.grid.file.name)


def _squeezed(label: str) -> str:
    return spaced(label).replace(" ", "")


def named_choice(rows: SortedRows, item: str, names: list[str], own: Choice | None) -> Choice | None:
    """Return the caller's choice, with a doubt if a row that was named only by its number has another kind of label."""
    found = {name: indexes for name in names if (indexes := rows_called(rows, name))}
    if not found:
        return None
    every = tuple(dict.fromkeys(index for indexes in found.values() for index in indexes))
    options = [every] if len(names) > 1 else [(index,) for index in every]
    numbered = [name for name in found if (place := PLACE.fullmatch(name)) and place["label"] is None]
    if not (odd := tuple(index for name in numbered for index in found[name] if not _may_be(rows, item, index))):
        return Choice(options, NAMED, True)
    fixes = [row_fix(rows.block, item, option) for option in (every, *(own.options if own else ()))]
    lead = f"In {rows.block.grid.name}, {described(rows.block, odd)} was chosen by its number, but is not labelled like"
    warning = FigureWarning("row_label_differs", lead, "The rows may have moved.", fixes, "open")
    return Choice(options, NAMED + 1, True, [warning])  # so that the same number in another statement may fit better


def _may_be(rows: SortedRows, item: str, index: int) -> bool:
    label = tagged(rows.block.rows[index].label)
    return rows.item_of(index) == item or item in label.like or label.is_deduction or not label.text


def described(block: Block, indexes: Indexes) -> str:
    return listed([_described(block, block.rows[index]) for index in indexes], at_most=4)


def _described(block: Block, row: StatementRow) -> str:
    place = block.grid.place(row.number) if row.number else row.place
    if not row.label:
        return f"the unlabelled row on {place}" if block.grid.is_printed else f"the unlabelled {place}"
    return quoted(row.label) if block.names else f"{quoted(row.label)} ({place})"


def line_of(block: Block, item: str, indexes: Indexes) -> Line:
    return Line(item, described(block, indexes), tuple(_reference(block, block.rows[index]) for index in indexes))


def row_fix(block: Block, item: str, indexes: Indexes) -> Fix:
    return line_of(block, item, indexes).fix(block.grid.name)


def _reference(block: Block, row: StatementRow) -> str:
    """Return a label alone in a panel, where it serves every company. Elsewhere its place makes it unique."""
    if block.names and 0 < len(row.label) <= SHOWN and [other.label for other in block.rows].count(row.label) == 1:
        return row.label
    return f"{row.place}: {row.label[:SHOWN]}".strip()
