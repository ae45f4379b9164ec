"""One company's periods from its statements: choose the rows, settle the units, date the columns, and merge."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import TooLarge
from workings.core.remarks import Remarks
from workings.efficiency.findings import Finding
from workings.efficiency.inputs import ComparisonInputs
from workings.efficiency.items import STATEMENT_ITEMS
from workings.efficiency.periods import Period, Statements
from workings.efficiency.readers.parts import CompanyPart, StatementContext
from workings.efficiency.readers.tables.blocks import Block
from workings.efficiency.readers.tables.columns import Slot, date_columns
from workings.efficiency.readers.tables.merge import merged
from workings.efficiency.readers.tables.recent import recent_columns
from workings.efficiency.readers.tables.rivals import near_miss
from workings.efficiency.readers.tables.statement import SourceTable, Statement
from workings.efficiency.readers.tables.units import scale_in
from workings.efficiency.readers.tables.unused import account_for_tables, check_named_rows, nothing_found
from workings.efficiency.readers.tables.warnings import remark_on, settle_units

_NOTES_SHEET = re.compile(r"\((?:details?|tables?|parentheticals?|policies)\b", re.IGNORECASE)
_MOST_SUMMED_ROWS, _MOST_SUMMED_CELLS = 5_000, 200_000  # of one company; beyond them only labels count


class TableBlock(NamedTuple):
    table: SourceTable
    block: Block | None  # None for a table that has no statement


def is_note(block: Block) -> bool:
    """The SEC's own workbook repeats the statements' labels in dozens of notes, for segments and parts."""
    return any(map(_NOTES_SHEET.search, block.captions[:1]))


def combine(parts: Sequence[CompanyPart], context: StatementContext, remarks: Remarks) -> Statements:
    found: list[TableBlock] = [each for part in parts for each in part.content]
    tables = list(dict.fromkeys(table for table, _ in found))
    if isinstance(context.inputs, ComparisonInputs) and all(block and block.names for _, block in found):
        recent = recent_columns([(block, table.days) for table, block in found if block], context.inputs.year)
        found = [TableBlock(table, block) for (table, _), block in zip(found, recent, strict=True)]
    candidates = list(_statements(found))
    statements = [each for each in candidates if each.has_figures]
    check_named_rows(tables, candidates, context, remarks)
    account_for_tables(tables, candidates, any(block and is_note(block) for _, block in found), remarks)
    settle_units(statements, remarks)
    remark_on(statements, remarks)
    slots = dict(zip(statements, date_columns(statements, remarks), strict=True))
    series = [each for statement in statements for each in statement.series(remarks)]
    if not any(
        slot and value is not None
        for each in series
        for slot, value in zip(slots[each.statement], each.values, strict=True)
    ):
        raise nothing_found(statements[0].table, [])
    result, period_of = merged(series, slots, context.inputs, remarks)
    return result._replace(findings=[*result.findings, *_near_misses(candidates, slots, period_of, result.periods)])


def _statements(found: Sequence[TableBlock]) -> Iterator[Statement]:
    blocks = [(table, block) for table, block in found if block]
    if len(blocks) > limits.PERIODS:
        raise TooLarge.at("files", f"The files hold more than the limit of {limits.PERIODS} statements.")
    scales: dict[SourceTable, int | None] = {}  # units declared once hold for the rest of the sheet
    rows, cells, figures = _MOST_SUMMED_ROWS, _MOST_SUMMED_CELLS, limits.FIGURES
    for table, block in blocks:
        scales[table] = scale_in(block.captions) or scales.get(table) or scale_in([block.grid.sheet or ""])
        if len(blocks) > 1 and is_note(block):
            continue
        if len(block.columns) > limits.COLUMNS:
            raise TooLarge.at(
                block.grid.file.field, f"{block.grid.name} has more than the limit of {limits.PERIODS} periods."
            )
        size = len(block.lines) * len(block.columns)
        if uses_amounts := len(block.lines) <= rows and size <= cells:
            rows, cells = rows - len(block.lines), cells - size
        statement = Statement(table, block, scales[table], uses_amounts)
        if (figures := figures - len(statement.choices) * len(block.columns)) < 0:
            raise TooLarge.at("files", f"The files have more than the limit of {limits.FIGURES:,} figures to use.")
        yield statement


def _near_misses(
    candidates: Sequence[Statement],
    slots: Mapping[Statement, Sequence[Slot | None]],
    period_of: Mapping[Slot, Slot],
    periods: Sequence[Period],
) -> Iterator[Finding]:
    """For each period that lacks an item, the first statement with a row that may be it."""
    for item in (name for name, item in STATEMENT_ITEMS.items() if item.like):
        lacking = {period.anchor: period for period in periods if item not in period.figures}
        for statement in sorted(candidates, key=lambda each: each not in slots) if lacking else ():
            if item in statement.choices or item in statement.named or not (miss := near_miss(statement.rows, item)):
                continue
            rows, caveat = miss
            filled = zip(slots.get(statement, ()), statement.rows.amounts.rough_sum(item, rows), strict=False)
            anchors = [period_of[slot].anchor for slot, value in filled if slot and value]
            if statement not in slots and len(lacking) == len(periods):
                anchors = list(lacking)  # it gave no figure, so its columns were never dated
            for anchor in anchors:
                if period := lacking.pop(anchor, None):
                    yield Finding(anchor, period.label, item, caveat)
