"""Yields one company's facts from its statements: chooses the rows, settles the units and dates the columns."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice

from workings.core import limits
from workings.core.errors import InvalidInput, keep_within
from workings.core.remarks import Fix, Remarks
from workings.core.wording import as_hint, listed, nearest, quoted
from workings.efficiency.facts import Fact
from workings.efficiency.inputs import ComparisonInputs, StatementInputs
from workings.efficiency.interpret.tables.balance_sheet import total_without_stock
from workings.efficiency.interpret.tables.choice import guessed
from workings.efficiency.interpret.tables.references import PLACE, SHOWN, rows_called
from workings.efficiency.interpret.tables.scales import settle_units
from workings.efficiency.interpret.tables.spans import spans_of
from workings.efficiency.interpret.tables.statement import Statement
from workings.efficiency.items import FROM_GROSS_PROFIT, NO_ROW
from workings.efficiency.readers.parts import CompanyPart, StatementContext, row_names
from workings.efficiency.readers.tables.blocks import Block, StatementTable
from workings.efficiency.readers.tables.labels import fit_of, guessable_items
from workings.efficiency.readers.tables.units import scale_in
from workings.efficiency.sentences import note, refusal, warn
from workings.efficiency.vocabulary import WORDING
from workings.files.cells import UNCOMPUTED, CellError

_MOST_SUMMED_ROWS, _MOST_SUMMED_CELLS = 5_000, 200_000  # of one company; beyond them only labels count
_RECENT = timedelta(800)  # a year and its opening, even if the newest year is not whole
_FEWEST_RECENT = 3  # columns, so that their spacing still shows their length


def table_facts(parts: Sequence[CompanyPart], context: StatementContext, remarks: Remarks) -> list[Fact]:
    blocks: list[Block] = [block for part in parts for block in part.content]
    if isinstance(context.inputs, ComparisonInputs) and all(block.names for block in blocks):
        blocks = _recent(blocks, context.inputs.year)
    candidates = list(_statements(blocks))
    _check_named_rows(candidates, context, remarks)
    _guess_the_rest([each for each in candidates if each.has_figures] or candidates)
    statements = [each for each in candidates if each.has_figures]
    _account_for_tables(blocks, {each.block.table for each in statements}, remarks)
    settle_units(statements, remarks)
    spans = spans_of(statements, context.inputs.fiscal_year_end_month, remarks)
    with_rest = not isinstance(context.inputs, StatementInputs)
    facts = [fact for each in statements for fact in each.facts(spans[each], with_rest, remarks)]
    if all(fact.value is None or fact.line.item == "purchases" for fact in facts):  # a card's statement has those
        hints = [fix for fact in facts[:1] for remark in fact.remarks for fix in remark.fixes]
        raise _nothing_found(statements[0].block.table, hints)
    unconfirmed = {it.block.table: None for it in statements if it.block.grid.is_printed and not it.is_confirmed}
    remarks.warnings += [table.grid.unconfirmed() for table in unconfirmed]
    for each in statements:
        if each.amounts.worked_out:
            note(remarks, "totals_worked_out", file=each.block.grid.name)
        if WORDING.says("cash_basis", *each.block.captions):
            warn(remarks, "cash_basis", file=each.block.grid.name)
    return facts


def _recent(blocks: list[Block], year: int | None) -> list[Block]:
    """Return a panel's blocks without their older periods, since a comparison needs only one of each company."""
    headings = [(block.table.days or {}, [column.heading for column in block.columns]) for block in blocks]
    dates = [[it and (days.get(it.last or "") or it.anchor) for it in own] for days, own in headings]
    newest = [max((day for day in own if day and day.year <= (year or day.year)), default=None) for own in dates]
    if None in newest or (year and any(day and day.year < year for day in newest)):
        return blocks
    first, last = min(filter(None, newest)) - _RECENT, max(filter(None, newest))
    kept = [[at for at, day in enumerate(own) if not day or first <= day <= last] for own in dates]
    return [it.with_columns(own) if len(own) >= _FEWEST_RECENT else it for it, own in zip(blocks, kept, strict=True)]


def _statements(blocks: Sequence[Block]) -> Iterator[Statement]:
    scales: dict[StatementTable, int | None] = {}  # units declared once hold for the rest of the sheet
    rows, cells, figures = _MOST_SUMMED_ROWS, _MOST_SUMMED_CELLS, 0
    keep_within(limits.PERIODS, sum(bool(block.columns) for block in blocks), "statements")
    for block in blocks:
        scales[block.table] = scale_in(block.captions) or scales.get(block.table) or scale_in([block.grid.sheet or ""])
        if block.columns and not (block.is_note and len(blocks) > 1):
            keep_within(limits.COLUMNS, len(block.columns), "periods")
            size = len(block.rows) * len(block.columns)
            if uses_amounts := len(block.rows) <= rows and size <= cells:
                rows, cells = rows - len(block.rows), cells - size
            yield (statement := Statement(block, scales[block.table], uses_amounts))
            keep_within(limits.FIGURES, figures := figures + len(statement.choices) * len(block.columns), "figures")


def _guess_the_rest(statements: Sequence[Statement]) -> None:
    """Look for rows like each item that no statement names, and that cannot be derived."""
    known = {item for each in statements for item in (*each.choices, *each.named)}
    if "gross_profit" in known or {"opening_inventory", "purchases"} <= known:
        known.add("cogs")
    missing = [item for item in guessable_items() if item not in known]
    for each in statements:
        each.choices |= {item: choice for item in missing if (choice := guessed(each.rows, item))}
    for each in statements if not any("inventory" in (*it.choices, *it.named) for it in statements) else ():
        each.stockless = total_without_stock(each.rows, each.choices)


def _check_named_rows(statements: Sequence[Statement], context: StatementContext, remarks: Remarks) -> None:
    """Refuse a name that is in none of the statements for which it was given."""
    given: dict[tuple[str, str], list[Statement]] = {}
    for each in statements:
        for item, names in (each.block.table.settings.rows or {}).items():
            for name in (name for name in row_names(names) if name not in (NO_ROW, FROM_GROSS_PROFIT)):
                given.setdefault((item, name), []).append(each)
    for (item, name), own in given.items():
        if not any(item in each.named and rows_called(each.rows, name) for each in own):
            labels = {row.label[:SHOWN] for each in own for row in each.block.rows[:2000] if any(row.cells)} - {name}
            label = name.partition(":")[2].strip() if PLACE.fullmatch(name) else name
            likely, grid = nearest(label, sorted(labels)[:5000]), own[0].block.grid
            fixes = [context.renaming(item, name, each, grid.file, grid.name) for each in likely]
            context.refuse_name(item, f"No row with amounts is called {quoted(name)}.{as_hint(likely)}", fixes, remarks)


def _account_for_tables(blocks: Sequence[Block], used: set[StatementTable], remarks: Remarks) -> None:
    """Name the tables that gave nothing. Refuse a whole file that did, if it is alone or plainly has items."""
    tables = dict.fromkeys(block.table for block in blocks)
    unused = [table for table in tables if table not in used]
    for table in sorted(unused, key=lambda table: not table.blocks):
        if not used or (not table.grid.sheet and not table.blocks and any(map(fit_of, _first_cells(table)))):
            raise _nothing_found(table, [])
    if names := listed([table.grid.name for table in unused], at_most=4):
        if any(block.is_note for block in blocks) and all(table.grid.sheet for table in unused):
            note(remarks, "notes_left_out", files=names)
        else:
            warn(remarks, "file_left_out", files=names)
    for table in tables:
        remarks.warnings += table.grid.warnings
        if table.grid.note:
            remarks.note(table.grid.note)


def _first_cells(table: StatementTable) -> list[str]:
    return [cell for row in islice(filter(None, table.grid.rows), 200) for cell in row[:20] if cell]


def _nothing_found(table: StatementTable, fixes: list[Fix]) -> InvalidInput:
    grid, labels = table.grid, {row.label: None for block in table.blocks[:20] for row in block.rows if row.label}
    if UNCOMPUTED in _first_cells(table):
        row = next(number for number, row in enumerate(grid.rows, 1) if UNCOMPUTED in row)
        return grid.refusal(str(CellError(UNCOMPUTED, "")), row)
    name = "one_row" if sum(map(any, grid.rows)) == 1 else "no_rows" if labels else "no_periods"
    seen = listed(list(map(quoted, labels or _first_cells(table))), at_most=12) or "nothing"
    return refusal(name, fixes, field=grid.file.field, file=grid.name, seen=seen)
