"""Accounts for the tables that gave nothing, and for the rows that the caller named and no table has."""

from collections.abc import Sequence
from itertools import islice

from workings.core.errors import InvalidInput
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, listed, quoted
from workings.efficiency.interpret.tables.alternatives import guessed
from workings.efficiency.interpret.tables.references import PLACE, SHOWN, row_fix, rows_called
from workings.efficiency.interpret.tables.statement import SourceTable, Statement
from workings.efficiency.items import FROM_GROSS_PROFIT, NO_ROW
from workings.efficiency.readers.parts import StatementContext, row_names
from workings.efficiency.readers.tables.labels import fit_of, guessable_items
from workings.files.cells import UNCOMPUTED, CellError, Grid


def check_named_rows(
    tables: Sequence[SourceTable], statements: Sequence[Statement], context: StatementContext, remarks: Remarks
) -> None:
    """Refuse a name that is in none of the tables for which it was given."""
    given: dict[tuple[str, str], list[SourceTable]] = {}
    for table in tables:
        for item, names in (table.settings.rows or {}).items():
            for name in row_names(names):
                given.setdefault((item, name), []).append(table)
    for (item, name), where in given.items():
        own = [each for each in statements if each.table in where]
        if (
            own
            and name not in (NO_ROW, FROM_GROSS_PROFIT)
            and not any(item in each.named and rows_called(each.rows, name) for each in own)
        ):
            label = name.partition(":")[2].strip() if PLACE.fullmatch(name) else name
            labels = {row.label[:SHOWN]: each for each in own for row in each.block.rows[:2000] if any(row.cells)}
            hint = did_you_mean(label, list(labels.keys() - {name})[:5000]) if label else ""
            reason = f"No row with amounts is called {quoted(name)}.{hint}"
            nearest = [text for text in labels if hint and quoted(text) in hint][:1]
            fixes = [context.renaming(item, name, text, where[0].grid.file, where[0].grid.name) for text in nearest]
            context.refuse_name(item, reason, fixes, remarks)


def account_for_tables(
    tables: Sequence[SourceTable], statements: Sequence[Statement], is_filing: bool, remarks: Remarks
) -> None:
    """Name the tables that gave nothing. Refuse a whole file that did, if it is alone or plainly has items."""
    used = {each.table for each in statements if each.has_figures}
    unused = [table for table in tables if table not in used]
    for table in sorted(unused, key=lambda table: not table.blocks):
        grid = table.grid
        if not used or (not grid.sheet and not table.blocks and any(map(fit_of, _first_cells(grid)))):
            raise nothing_found(table, [each for each in statements if each.table is table])
    if unused:
        names = listed([table.grid.name for table in unused], at_most=4)
        sentence = f"Nothing was taken from {names}: no statement with periods and known rows is there."
        if is_filing and all(table.grid.sheet for table in unused):
            remarks.note(sentence)
        else:
            remarks.warn("file_left_out", sentence, _likely_rows([each for each in statements if each.table in unused]))
    for table in tables:
        if table.grid.note:
            remarks.note(table.grid.note)


def _first_cells(grid: Grid) -> list[str]:
    return [cell for row in islice(filter(None, grid.rows), 200) for cell in row[:20] if cell]


def nothing_found(table: SourceTable, statements: Sequence[Statement]) -> InvalidInput:
    grid, fixes = table.grid, []
    if UNCOMPUTED in _first_cells(grid):
        row = next(number for number, row in enumerate(grid.rows, 1) if UNCOMPUTED in row)
        return grid.refusal(str(CellError(UNCOMPUTED, "")), row)
    if len(list(islice(filter(any, grid.rows), 2))) == 1:
        return grid.refusal("it has only one row, so there are no figures under a header.", code="no_statements")
    if statements:
        seen = list(dict.fromkeys(row.label for each in statements for row in each.block.rows if row.label))
        wanted = "rows with amounts, such as Revenue, Cost of sales, Inventory, Accounts receivable and Total assets"
        advice = "Say which rows to use."
        fixes = [fix._replace(suggested=not at) for at, fix in enumerate(_likely_rows(statements))]
    else:
        seen = _first_cells(grid)
        wanted = (
            "a row or column of whole periods, such as 2024-12-31, Dec 2024, FY2024 or Q1 2025, beside known labels"
        )
        advice = "Head each period with its end date."
    names = listed([quoted(text) for text in seen], at_most=12) or "nothing"
    return grid.refusal(f"looked for {wanted}, and saw {names}. {advice}", code="no_statements", fixes=fixes)


def _likely_rows(statements: Sequence[Statement]) -> list[Fix]:
    """Return the fixes for the first item that some row may be, in statements that gave nothing."""
    guesses = (
        (each, item, guessed(each.rows, item))
        for each in statements[:3]
        for item in guessable_items()
        if item not in each.named
    )
    for statement, item, guess in guesses:
        if guess:
            taken = [row_fix(statement.block, item, rows) for rows in guess.options if rows]
            return taken or list(guess.warnings[0].fixes[1:])
    return []
