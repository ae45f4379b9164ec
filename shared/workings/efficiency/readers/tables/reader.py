"""Finds the statements in a file of tables, and whose they are."""

from collections.abc import Iterator, Sequence
from itertools import chain

from workings.core import limits
from workings.core.errors import TooLarge
from workings.core.wording import quoted
from workings.efficiency.inputs import StatementSettings
from workings.efficiency.interpret.companies import name_key
from workings.efficiency.interpret.tables.statement import SourceTable
from workings.efficiency.interpret.tables.table_facts import TableBlock, is_note, table_facts
from workings.efficiency.readers.parts import CompanyPart, StatementContext, row_names
from workings.efficiency.readers.tables.across import periods_across
from workings.efficiency.readers.tables.blocks import Block, NumberedRow
from workings.efficiency.readers.tables.company_names import first_title, legal_name, stated_name
from workings.efficiency.readers.tables.down import periods_down
from workings.efficiency.readers.tables.header_rows import with_years
from workings.efficiency.readers.tables.long import long_table
from workings.efficiency.readers.tables.titled import one_period
from workings.files.archives import File
from workings.files.cells import Grid
from workings.files.tables import read_grids


def read(file: File, context: StatementContext) -> list[CompanyPart]:
    grids = read_grids(file, context.allowance)
    settings = [context.settings(file, grid.name) for grid in grids]
    tables = [SourceTable(grid, own, _blocks(grid, own)) for grid, own in zip(grids, settings, strict=True)]
    if sum(1 for table in tables for block in table.blocks if not block.names) > limits.PERIODS:
        raise TooLarge.at("files", f"The files hold more than the limit of {limits.PERIODS} statements.")
    title = _title(tables)
    parts: dict[str, CompanyPart] = {}
    for table in tables:
        for block, names, is_titled in _named_blocks(table, title):
            key = (name_key(names[0]) if is_titled else names[0]) if names else ""
            if key not in parts:
                parts[key] = CompanyPart(file._replace(content=b""), names, [], table_facts, None, is_titled, [])
            parts[key].content.append(TableBlock(table, block))
            if block and table.grid.sheet and not is_note(block):
                parts[key].sheets.append(table.grid.name)
    return list(parts.values())


def _named_blocks(table: SourceTable, title: str | None) -> Iterator[tuple[Block | None, Sequence[str], bool]]:
    """Yield each block with its company's names, and whether only a title gives them."""
    given = table.settings.company
    if not table.blocks:
        yield None, list(filter(None, [given or title])), not given
    is_panel = len({block.names[0] for block in table.blocks if block.names}) > 1
    for block in table.blocks:
        if given and (not is_panel or name_key(given) in map(name_key, block.names)):
            yield block, [given, *block.names], False
        elif block.names and not given:
            yield block, block.names, not is_panel
        elif not given:
            title = (None if is_note(block) else legal_name(block.captions[:6])) or title
            yield block, [title] if title else [], True
    if given and is_panel and not any(name_key(given) in map(name_key, block.names) for block in table.blocks):
        raise table.grid.refusal(f"it has several companies, and none is called {quoted(given)}.")


def _title(tables: list[SourceTable]) -> str | None:
    """Return the company that the file as a whole names."""
    with_blocks = [table for table in tables if table.blocks and not table.blocks[0].names]
    stated = (
        stated_name(table.grid.rows) for table in tables[:10] if not any(block.names for block in table.blocks[:1])
    )
    legal = (legal_name(table.blocks[0].captions[:6]) for table in with_blocks if not is_note(table.blocks[0]))
    first = (first_title(table.grid.rows) for table in with_blocks[:1])
    return next(filter(None, chain(stated, legal, first)), None)


def _blocks(grid: Grid, settings: StatementSettings) -> list[Block]:
    rows = _without_index([(number, row) for number, row in enumerate(map(_visible, grid.rows), 1) if row])
    named = [name for names in (settings.rows or {}).values() for name in row_names(names)]
    return (
        long_table(grid, rows, named)
        or periods_down(grid, rows, named)
        or list(periods_across(grid, with_years(rows)))
        or one_period(grid, rows)
    )


def _visible(row: list[str]) -> list[str]:
    """Return a row without the spaces of no width with which filings fill their empty cells."""
    if "\u200b" not in row:
        return row
    cells = ["" if cell == "\u200b" else cell for cell in row]
    return cells if any(cells) else []


def _without_index(rows: list[NumberedRow]) -> list[NumberedRow]:
    """Return the rows of a saved data frame without the numbers, from 0, of its rows and unnamed columns."""
    if len(rows) < 3 or rows[0][1][0] or not all(row[0] == str(at) for at, (_, row) in enumerate(rows[1:])):
        return rows
    if all(cell == str(at) for at, cell in enumerate(rows[0][1][1:])):
        rows = rows[1:]
    return [(number, ["", *row[1:]]) for number, row in rows if any(row[1:])]
