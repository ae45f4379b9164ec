"""Periods from statements laid out as tables, in one file or sheet or in several."""

import re
from collections.abc import Iterator
from itertools import islice

from workings.core import limits
from workings.core.errors import InvalidInput, TooLarge
from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, listed, quoted
from workings.efficiency.inputs import StatementSettings
from workings.efficiency.items import HELPERS, ITEMS
from workings.efficiency.periods import Figure, Statements
from workings.efficiency.readers.options import StatementContext
from workings.efficiency.readers.tables.across import one_period, periods_across
from workings.efficiency.readers.tables.blocks import Block, StatementLine
from workings.efficiency.readers.tables.choice import Statement, choose, is_quickbooks
from workings.efficiency.readers.tables.columns import Slot, date_columns
from workings.efficiency.readers.tables.down import periods_down
from workings.efficiency.readers.tables.merge import Candidate, merged
from workings.efficiency.readers.tables.row_labels import fit_of, spaced
from workings.efficiency.readers.tables.units import scale_in
from workings.efficiency.readers.tables.values import LineAmounts
from workings.efficiency.readers.tables.warnings import remark_on
from workings.files.archives import File
from workings.files.cells import UNCOMPUTED, CellError, Grid
from workings.files.tables import read_grids

_NOTES_SHEET = re.compile(r"\((?:details?|tables?|parenthetical|policies)\b", re.IGNORECASE)


def read(file: File, others: list[File], context: StatementContext, remarks: Remarks) -> Statements:
    grids = [grid for each in (file, *others) for grid in read_grids(each, context.allowance)]
    blocks = [block for grid in grids for block in _blocks(grid, context.settings(grid.file, grid.name))]
    if len(blocks) > limits.PERIODS:
        raise TooLarge.at("files", f"The files hold more than the limit of {limits.PERIODS} statements.")
    statements = list(_statements(blocks, context))
    if sum(len(each.choices) * len(each.block.columns) for each in statements) > limits.FIGURES:
        raise TooLarge.at("files", f"The files have more than the limit of {limits.FIGURES:,} figures to use.")
    chosen = {
        item: name for grid in grids for item, name in (context.settings(grid.file, grid.name).rows or {}).items()
    }
    _check_named_rows(blocks, statements, chosen)
    _account_for_grids(grids, blocks, statements, remarks)
    remark_on(statements, remarks)
    slots = date_columns([(each.block, each.settings.date_order) for each in statements], remarks)
    entries = [
        entry
        for statement, its_slots in zip(statements, slots, strict=True)
        for entry in _entries(statement, its_slots, remarks)
    ]
    if not entries:
        raise _nothing_found(statements[0].block.grid, [])
    return merged(
        entries, [slot for its_slots in slots for slot in its_slots if slot], frozenset(chosen), context, remarks
    )


def _blocks(grid: Grid, settings: StatementSettings) -> list[Block]:
    rows = [(number, row) for number, row in enumerate(grid.rows, 1) if row]
    named = (settings.rows or {}).values()
    return periods_down(grid, rows, named) or list(periods_across(grid, rows)) or one_period(grid, rows)


def _statements(blocks: list[Block], context: StatementContext) -> Iterator[Statement]:
    scales: dict[int, int | None] = {}  # units declared once hold for the rest of the sheet
    for block in blocks:
        scale = scales[id(block.grid)] = (
            scale_in(block.captions) or scales.get(id(block.grid)) or scale_in([block.grid.sheet or ""])
        )
        # The SEC's own workbook repeats the statements' labels in dozens of notes, for segments and parts.
        is_note = len(blocks) > 1 and any(map(_NOTES_SHEET.search, block.captions[:1]))
        settings = context.settings(block.grid.file, block.grid.name)
        quickbooks = is_quickbooks(block)
        if not is_note and not (choices := choose(block, quickbooks, settings.rows or {})).keys().isdisjoint(ITEMS):
            yield Statement(block, quickbooks, choices, scale, settings)


def _entries(statement: Statement, slots: list[Slot | None], remarks: Remarks) -> Iterator[Candidate]:
    block = statement.block
    values = LineAmounts(block, statement.quickbooks, statement.scale or 1, statement.settings.decimal_mark, remarks)
    name = block.grid.name.strip() if len(block.grid.name) <= 100 else f"...{block.grid.name[-97:]}"
    for item, choices in statement.choices.items():
        for line, rank in choices:
            try:
                amounts = values.of(item, line)
            except InvalidInput:
                if item in HELPERS:
                    continue
                raise
            for amount, slot, column in zip(amounts, slots, block.columns, strict=True):
                if slot and amount is not None:
                    source = f"{name}, row {line.row or column.row}: {line.label[:80]}"
                    yield Candidate(
                        item, slot, rank, Figure(amount, source, _meaning(line)), block.grid.name, line.place
                    )


def _meaning(line: StatementLine) -> str:
    fit = fit_of(line.label)
    return f"tier {fit.rank[0]}" if fit else spaced(line.label)


def _check_named_rows(blocks: list[Block], statements: list[Statement], chosen: dict[str, str]) -> None:
    for item, name in chosen.items():
        if blocks and not any(item in statement.choices for statement in statements):
            labels = islice((line.label[:80] for block in blocks for line in block.lines), 5000)
            hint = did_you_mean(name, set(labels) - {name})
            raise InvalidInput.at(f"rows.{item}", f"No row with amounts is called {quoted(name)}.{hint}")


def _account_for_grids(grids: list[Grid], blocks: list[Block], statements: list[Statement], remarks: Remarks) -> None:
    """A whole file that gives nothing is refused if it is alone, or if it plainly holds items. A sheet is named."""
    used, dated = {id(statement.block.grid) for statement in statements}, {id(block.grid) for block in blocks}
    unused = [grid for grid in grids if id(grid) not in used]
    for grid in unused:
        if not statements or (not grid.sheet and id(grid) not in dated and any(map(fit_of, _first_cells(grid)))):
            raise _nothing_found(grid, [block for block in blocks if block.grid is grid])
    if unused:
        names = listed([grid.name for grid in unused], at_most=4)
        remarks.warn(
            "file_left_out", f"Nothing was taken from {names}: no statement with periods and known rows is there."
        )
    for grid in grids:
        if grid.note:
            remarks.note(grid.note)


def _first_cells(grid: Grid) -> list[str]:
    return [cell for row in islice(filter(None, grid.rows), 200) for cell in row[:20] if cell]


def _nothing_found(grid: Grid, blocks: list[Block]) -> InvalidInput:
    if UNCOMPUTED in _first_cells(grid):
        row = next(number for number, row in enumerate(grid.rows, 1) if UNCOMPUTED in row)
        return grid.refusal(str(CellError(UNCOMPUTED, "")), row)
    if blocks:
        seen = list(dict.fromkeys(line.label for block in blocks for line in block.lines if line.label))
        wanted = "rows with amounts, such as Revenue, Cost of sales, Inventory, Accounts receivable and Total assets"
        advice = "Name the rows to use in rows."
    else:
        seen = _first_cells(grid)
        wanted = (
            "a row or column of whole periods, such as 2024-12-31, Dec 2024, FY2024 or Q1 2025, beside known labels"
        )
        advice = "Head each period with its end date."
    names = listed([quoted(text) for text in seen], at_most=12) or "nothing"
    return grid.refusal(f"looked for {wanted}, and saw {names}. {advice}", code="no_statements")
