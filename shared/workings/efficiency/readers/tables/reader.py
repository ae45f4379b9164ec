"""Finds the statements in a file of tables, and whose they are."""

from collections.abc import Iterator, Sequence
from itertools import chain

from workings.core import limits
from workings.core.errors import keep_within
from workings.core.wording import quoted
from workings.efficiency.interpret.companies import name_key
from workings.efficiency.interpret.tables.table_facts import table_facts
from workings.efficiency.readers.filings.main_statements import main_statements
from workings.efficiency.readers.parts import CompanyPart, StatementContext, row_names
from workings.efficiency.readers.tables.across import periods_across
from workings.efficiency.readers.tables.blocks import Block, StatementTable
from workings.efficiency.readers.tables.cells import Rows
from workings.efficiency.readers.tables.company_names import first_title, legal_name, stated_name
from workings.efficiency.readers.tables.credits import folded
from workings.efficiency.readers.tables.down import periods_down
from workings.efficiency.readers.tables.headers import with_years, without_to_date
from workings.efficiency.readers.tables.titled import one_period, with_titled_headings
from workings.files.grids import File
from workings.files.kinds import misplaced
from workings.files.tables import read_grids

_NO_WIDTH = "\u200b"  # a space with which filings fill their empty cells


def read(file: File, context: StatementContext) -> list[CompanyPart]:
    grids = [] if misplaced(file, [], "statements") else read_grids(file, context.allowance)
    if elsewhere := misplaced(file, grids, "statements", code="no_statements"):
        raise elsewhere
    tables = [StatementTable(grid, context.settings(file, grid.name)) for grid in map(main_statements, grids)]
    for table in tables:
        rows = _cleaned(table.grid.rows)
        if signed := folded(rows):
            rows, table.has_credits = signed, True
        named = [name for names in (table.settings.rows or {}).values() for name in row_names(names)]
        found = list(periods_down(table, rows, named)) or list(periods_across(table, with_years(without_to_date(rows))))
        table.blocks = found or one_period(table, rows) or list(periods_across(table, with_titled_headings(rows)))
    keep_within(limits.PERIODS, sum(not block.names for table in tables for block in table.blocks), "statements")
    title, parts = _title(tables), dict[str, CompanyPart]()
    for block, names, is_titled in chain.from_iterable(_named_blocks(table, title) for table in tables):
        key = (name_key(names[0]) if is_titled else names[0]) if names else ""
        new = CompanyPart(file._replace(content=b""), names, [], table_facts, is_titled=is_titled, sheets=[])
        part = parts.setdefault(key, new)
        part.content.append(block)
        if block.columns and block.grid.sheet and not block.is_note:
            part.sheets.append(block.grid.name)
    return list(parts.values())


def _named_blocks(table: StatementTable, title: str | None) -> Iterator[tuple[Block, Sequence[str], bool]]:
    """Yield each block with its company's names, and whether only a title gives them. No statement is an empty one."""
    given, blocks = table.settings.company, table.blocks or [Block(table)]
    is_panel = len({block.names[0] for block in blocks if block.names}) > 1
    if given and is_panel and not (blocks := [it for it in blocks if name_key(given) in map(name_key, it.names)]):
        raise table.grid.refusal(f"it has several companies, and none is called {quoted(given)}.")
    for block in blocks:
        if given or block.names:
            yield block, [given, *block.names] if given else block.names, not (given or is_panel)
        else:
            title = (None if block.is_note else legal_name(block.captions[:6])) or title
            yield block, [title] if title else [], True


def _title(tables: list[StatementTable]) -> str | None:
    """Return the company that the file as a whole names."""
    unnamed = [table.blocks[0] for table in tables if table.blocks and not table.blocks[0].names]
    stated = (stated_name(table.grid.rows) for table in tables[:10] if not any(it.names for it in table.blocks[:1]))
    legal = (legal_name(block.captions[:6]) for block in unnamed if not block.is_note)
    return next(filter(None, chain(stated, legal, (first_title(block.grid.rows) for block in unnamed[:1]))), None)


def _cleaned(grid: list[list[str]]) -> Rows:
    """Return the filled rows. A saved data frame loses the numbers, from 0, of its rows and unnamed columns."""
    visible = ([cell if cell != _NO_WIDTH else "" for cell in row] if _NO_WIDTH in row else row for row in grid)
    rows = [(number, row) for number, row in enumerate(visible, 1) if any(row)]
    if len(rows) < 3 or rows[0][1][0] or not all(row[0] == str(at) for at, (_, row) in enumerate(rows[1:])):
        return rows
    is_unnamed = all(cell == str(at) for at, cell in enumerate(rows[0][1][1:]))
    return [(number, ["", *row[1:]]) for number, row in rows[is_unnamed:] if any(row[1:])]
