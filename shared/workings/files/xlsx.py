"""Reads XLSX with openpyxl, which streams its rows, and shows both error values and formulas with no stored value."""

import io
import re
import warnings
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula

from workings.core import limits
from workings.files.cells import UNCOMPUTED, cell_text
from workings.files.grids import Allowance, File, Grid, SheetRows

warnings.filterwarnings("ignore", module="openpyxl")  # they quote cells, which must stay out of logs

_LAST_ROW = 1_048_576  # Excel's own
_CONSTANT = re.compile(r"=-?[1-9][\d.]*")

Formulas = dict[tuple[int, int], object]  # by row and column, from 0


def read_xlsx(file: File, allowance: Allowance, recalculates: bool) -> list[Grid]:
    """Return a grid for each sheet. `recalculates` is true if the workbook asks to be calculated when it is opened."""
    grids, stored = [], list[Any]()
    for index, sheet in enumerate(_sheets(file, data_only=False)):
        rows, formulas = _written_cells(file, sheet, allowance)
        if formulas:
            stored = stored or _sheets(file, data_only=True)
            for (row, column), text in _stored_values(stored[index], formulas, recalculates).items():
                allowance.take(file, bytes=len(text))
                rows[row][column] = text
        rows = [row if any(row) else [] for row in rows]
        grids.append(Grid(file, sheet.title.strip(), rows, hidden=sheet.sheet_state != "visible"))
    return grids


def _sheets(file: File, *, data_only: bool) -> list[Any]:
    book = load_workbook(io.BytesIO(file.content), read_only=True, data_only=data_only, keep_links=False)
    sheets: list[Any] = book.worksheets
    if len({sheet._worksheet_path for sheet in sheets}) < len(sheets):
        raise ValueError("One part would be read many times over.")
    for sheet in sheets:
        sheet.reset_dimensions()  # many writers state them wrongly, which would cut rows off
    return sheets


def _written_cells(file: File, sheet: Any, allowance: Allowance) -> tuple[list[list[str]], Formulas]:
    rows, formulas = SheetRows(file, allowance), Formulas()
    for number, values in enumerate(sheet.values):
        if number == _LAST_ROW:
            raise file.too_large(limits.ROWS, "rows")
        if len(values) > limits.COLUMNS:
            allowance.take(file, cells=len(values) - limits.COLUMNS)  # even empty ones take time
        row = ["" if value is None else cell_text(value) for value in values]
        for at, value in enumerate(values):
            if value and (row[at].startswith("=") or isinstance(value, ArrayFormula | DataTableFormula)):
                formulas[number, at], row[at] = value, UNCOMPUTED
        rows.add(row)
    return rows.rectangle(), formulas


def _stored_values(sheet: Any, formulas: Formulas, recalculates: bool) -> dict[tuple[int, int], str]:
    """Return the value that was saved with each formula that has one."""
    values = {
        (number, at): "" if cell.value is None else cell_text(cell.value)
        for number, cells in enumerate(islice(sheet.rows, max(formulas)[0] + 1))
        for at, cell in enumerate(cells)
        if (number, at) in formulas and (cell.value is not None or cell.data_type == "str")
    }
    # Some writers store 0 for every formula, even for `=1234.00`, and leave the arithmetic to the spreadsheet.
    has_constant = any(_CONSTANT.fullmatch(str(formula)) for formula in formulas.values())
    return {} if set(values.values()) == {"0"} and (recalculates or has_constant) else values
