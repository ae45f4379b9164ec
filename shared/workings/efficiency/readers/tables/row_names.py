"""How a caller names rows in `rows`, and how a fix names them."""

import re
from collections.abc import Iterator

from workings.core.fixes import Fix, file_fix
from workings.core.wording import listed, quoted, words
from workings.efficiency.findings import Caveat
from workings.efficiency.readers.tables.blocks import Block, StatementLine
from workings.efficiency.readers.tables.choice import Choice, Rows
from workings.efficiency.readers.tables.row_labels import meaning_of, spaced
from workings.efficiency.readers.tables.rows import StatementRows, has_amounts

NAMED_RANK, DOUBTED_RANK = (-3, 0), (-2, 0)
_PLACE = re.compile(
    r"(?P<table>.*?)\b(?P<place>(?:row|column) [0-9]+)(?:\s*:\s*(?P<label>.*))?", re.IGNORECASE | re.DOTALL
)
_SHOWN = 80  # characters of a label


def is_place(name: str) -> bool:
    return bool(_PLACE.fullmatch(name))


def rows_called(block: Block, name: str) -> list[int]:
    """By a label, or by a place such as `balance.csv, row 6`. A label after the place must be that row's too."""
    found = [index for index in _lines_called(block, name) if has_amounts(block, block.lines[index])]
    return found[:20]


def _lines_called(block: Block, name: str) -> Iterator[int]:
    if (place := _PLACE.fullmatch(name)) and _is_table(block, place["table"]):
        wanted = place["place"].casefold()
        for index, line in enumerate(block.lines):
            is_there = line.place == wanted or (wanted[0] == "r" and int(wanted[4:24]) in line.rows)
            if is_there and (
                place["label"] is None or _squeezed(place["label"][:_SHOWN]) == _squeezed(line.label[:_SHOWN])
            ):
                yield index
    elif wanted := _squeezed(name):
        yield from (index for index, line in enumerate(block.lines) if _squeezed(line.label) == wanted)


def _is_table(block: Block, name: str) -> bool:
    return f" {words(block.grid.name)}".endswith(f" {words(name)}".rstrip()) or words(name) == words(
        block.grid.file.name
    )


def _squeezed(label: str) -> str:
    return spaced(label).replace(" ", "")


def named_choice(
    rows: StatementRows, item: str, names: list[str], own: Choice | None
) -> tuple[Choice, Caveat | None] | None:
    """The caller's choice, with a doubt if a row that was named only by its number has another kind of label."""
    found = {name: indexes for name in names if (indexes := rows_called(rows.block, name))}
    if not found:
        return None
    every = tuple(dict.fromkeys(index for indexes in found.values() for index in indexes))
    options = [every] if len(names) > 1 else [(index,) for index in every]
    numbered = [
        index
        for name, indexes in found.items()
        if (place := _PLACE.fullmatch(name)) and place["label"] is None
        for index in indexes
    ]
    if not (odd := [index for index in numbered if not _may_be(rows, item, index)]):
        return Choice(options, NAMED_RANK, True), None
    fixes = [row_fix(rows.block, item, every, "Keep")] + [
        row_fix(rows.block, item, option) for option in (own.options if own else ())
    ]
    chosen = f"In {rows.block.grid.name}, {described(rows.block, tuple(odd))} was chosen by its number"
    lead = f"{chosen}, but its label does not suggest"
    return Choice(options, DOUBTED_RANK, True), Caveat(
        code="row_label_differs", lead=lead, tail="The rows may have moved.", fixes=fixes
    )


def _may_be(rows: StatementRows, item: str, index: int) -> bool:
    meaning = meaning_of(rows.label(index))
    return rows.item_of(index) == item or item in meaning.like or meaning.is_deduction or not rows.label(index)


def described(block: Block, indexes: Rows) -> str:
    lines = [block.lines[index] for index in indexes]
    return listed([_described(block, line) for line in lines], at_most=4)


def _described(block: Block, line: StatementLine) -> str:
    if not line.label:
        return f"the unlabelled {line.place}"
    return quoted(line.label) if block.names else f"{quoted(line.label)} ({line.place})"


def row_fix(block: Block, item: str, indexes: Rows, verb: str = "Use", *, suggested: bool = False) -> Fix:
    what = ("the sum of " if indexes[1:] else "") + described(block, indexes)
    label = f"{verb} {what} as {item.replace('_', ' ')}"
    return file_fix(block.grid.name, label, suggested=suggested, rows={item: reference(block, indexes)})


def reference(block: Block, indexes: Rows) -> str | list[str]:
    """In a panel a label serves every company. Elsewhere the place with its label can mean no other row."""
    names = []
    for line in (block.lines[index] for index in indexes):
        is_enough = block.names and len(line.label) <= _SHOWN and len(rows_called(block, line.label)) == 1
        names.append(line.label if is_enough else f"{line.place}: {line.label[:_SHOWN]}".strip())
    return names if names[1:] else names[0]
