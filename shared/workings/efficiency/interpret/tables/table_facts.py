"""Yields one company's facts from its statements: chooses the rows, settles the units and dates the columns."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import TooLarge
from workings.core.remarks import Remarks
from workings.core.wording import number
from workings.efficiency.facts import Fact
from workings.efficiency.inputs import ComparisonInputs
from workings.efficiency.interpret.tables.alignment import aligned
from workings.efficiency.interpret.tables.alternatives import guessed
from workings.efficiency.interpret.tables.columns import spans_of
from workings.efficiency.interpret.tables.scales import settle_units
from workings.efficiency.interpret.tables.statement import SourceTable, Statement
from workings.efficiency.interpret.tables.unused import account_for_tables, check_named_rows, nothing_found
from workings.efficiency.readers.parts import CompanyPart, StatementContext
from workings.efficiency.readers.tables.blocks import Block
from workings.efficiency.readers.tables.labels import guessable_items
from workings.efficiency.readers.tables.units import scale_in
from workings.efficiency.vocabulary import HEADINGS, WORDING

_MOST_SUMMED_ROWS, _MOST_SUMMED_CELLS = 5_000, 200_000  # of one company; beyond them only labels count
_RECENT = timedelta(800)  # a year and its opening, even if the newest year is not whole
_FEWEST_RECENT = 3  # columns, so that their spacing still shows their length


class TableBlock(NamedTuple):
    table: SourceTable
    block: Block | None  # None for a table that has no statement


def is_note(block: Block) -> bool:
    return HEADINGS.says("note_to_the_accounts", *block.captions[:1])


def table_facts(parts: Sequence[CompanyPart], context: StatementContext, remarks: Remarks) -> list[Fact]:
    found: list[TableBlock] = [each for part in parts for each in part.content]
    tables = list(dict.fromkeys(table for table, _ in found))
    blocks = [(table, block) for table, block in found if block]
    if isinstance(context.inputs, ComparisonInputs) and all(block and block.names for _, block in found):
        blocks = _recent(blocks, context.inputs.year)
    candidates = list(_statements(blocks))
    statements = [each for each in candidates if each.has_figures]
    check_named_rows(tables, candidates, context, remarks)
    account_for_tables(tables, candidates, any(is_note(block) for _, block in blocks), remarks)
    _guess_the_rest(statements)
    settle_units(statements, remarks)
    spans = {each: spans_of(each, statements, remarks) for each in statements}
    every = (span for own in spans.values() for span in own if span)
    placed = aligned(every, context.inputs.fiscal_year_end_month, remarks)
    facts = [fact for each, own in spans.items() for fact in each.facts([at and placed[at] for at in own], remarks)]
    if all(fact.value is None for fact in facts):
        raise nothing_found(statements[0].table, [])
    for each in statements:
        _remark_on(each, remarks)
    return facts


def _recent(blocks: list[tuple[SourceTable, Block]], year: int | None) -> list[tuple[SourceTable, Block]]:
    """Return a panel's blocks without their older periods, since a comparison needs only one of each company."""
    dates = [
        [each.heading and (table.days.get(each.heading.last or "") or each.heading.anchor) for each in block.columns]
        for table, block in blocks
    ]
    newest = [max((day for day in own if day and day.year <= (year or day.year)), default=None) for own in dates]
    if None in newest or (year and any(day and day.year < year for day in newest)):
        return blocks
    first, last = min(filter(None, newest)) - _RECENT, max(filter(None, newest))
    kept = [[at for at, day in enumerate(own) if not day or first <= day <= last] for own in dates]
    return [
        (table, block.with_columns(places) if _FEWEST_RECENT <= len(places) < len(block.columns) else block)
        for (table, block), places in zip(blocks, kept, strict=True)
    ]


def _statements(blocks: Sequence[tuple[SourceTable, Block]]) -> Iterator[Statement]:
    if len(blocks) > limits.PERIODS:
        raise TooLarge.at("files", f"The files hold more than the limit of {limits.PERIODS} statements.")
    scales: dict[SourceTable, int | None] = {}  # units declared once hold for the rest of the sheet
    rows, cells, figures = _MOST_SUMMED_ROWS, _MOST_SUMMED_CELLS, limits.FIGURES
    for table, block in blocks:
        grid = block.grid
        scales[table] = scale_in(block.captions) or scales.get(table) or scale_in([grid.sheet or ""])
        if len(blocks) > 1 and is_note(block):
            continue
        if len(block.columns) > limits.COLUMNS:
            raise TooLarge.at(grid.file.field, f"{grid.name} has more than the limit of {limits.PERIODS} periods.")
        size = len(block.rows) * len(block.columns)
        if uses_amounts := len(block.rows) <= rows and size <= cells:
            rows, cells = rows - len(block.rows), cells - size
        statement = Statement(table, block, scales[table], uses_amounts)
        if (figures := figures - len(statement.choices) * len(block.columns)) < 0:
            raise TooLarge.at("files", f"The files have more than the limit of {number(limits.FIGURES)} figures.")
        yield statement


def _guess_the_rest(statements: Sequence[Statement]) -> None:
    """Look for rows like each item that no statement names, and that cannot be derived."""
    known = {item for each in statements for item in (*each.choices, *each.named)}
    if "gross_profit" in known or {"opening_inventory", "purchases"} <= known:
        known.add("cogs")
    for item in guessable_items():
        for each in statements if item not in known else ():
            if choice := guessed(each.rows, item):
                each.choices[item] = choice


def _remark_on(statement: Statement, remarks: Remarks) -> None:
    block = statement.block
    for choice in filter(None, [statement.choices.get("payables")]):
        if any(statement.rows.labels[at].says(wide) for at in choice.options[0][:1] for wide in ("accruals", "others")):
            remarks.note(f"Payables in {block.grid.name} include more than suppliers' bills, which lengthens DPO.")
    if WORDING.says("cash_basis", *block.captions):
        message = f"{block.grid.name} is on the cash basis, which leaves out unpaid invoices and bills."
        remarks.warn("cash_basis", message)
