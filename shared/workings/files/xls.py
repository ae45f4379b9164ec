"""Reads XLS with xlrd. olefile opens the container, since xlrd never leaves a chain of sectors that loops."""

import io
from typing import Any, Literal

import olefile
import xlrd

from workings.files.cells import cell_text
from workings.files.formats import not_a_table
from workings.files.grids import Allowance, File, Grid, SheetRows

_LOCKED = "the workbook is locked with a password. Save it without one."
_LAST_DAY = 2_958_000  # of the year 9999, nearly


def read_xls(file: File, allowance: Allowance) -> list[Grid]:
    stream = _workbook_stream(file)
    try:
        book: Any = xlrd.open_workbook(file_contents=stream, logfile=io.StringIO(), on_demand=True, ragged_rows=True)
    except xlrd.biffh.XLRDError as error:
        raise file.refusal(_LOCKED, code="not_a_table") if "encrypted" in str(error) else error from None
    if len(set(book._sh_abs_posn)) < book.nsheets:
        raise ValueError("Sheets share their records, which would be read many times over.")
    return [_grid(file, book, index, allowance) for index in range(book.nsheets)]


def _workbook_stream(file: File) -> bytes:
    container: Any = olefile.OleFileIO(io.BytesIO(file.content))
    for name in filter(container.exists, ("Workbook", "Book")):
        if max(container.get_size(name), container.root.size) > len(file.content):
            raise ValueError("A stream is larger than its file.")  # olefile follows a chain as far as its stated size
        return bytes(container.openstream(name).read())
    if container.exists("EncryptedPackage"):
        raise file.refusal(_LOCKED, code="not_a_table")
    raise not_a_table(file, "a Word document" if container.exists("WordDocument") else "not an XLS workbook")


def _grid(file: File, book: Any, index: int, allowance: Allowance) -> Grid:
    sheet, rows = book.sheet_by_index(index), SheetRows(file, allowance)
    for cells in sheet.get_rows():
        rows.add([_text(cell.ctype, cell.value, book.datemode) for cell in cells])
    book.unload_sheet(index)
    return Grid(file, sheet.name.strip(), rows.rectangle(), hidden=bool(sheet.visibility))


def _text(kind: int, value: Any, date_mode: Literal[0, 1]) -> str:
    if kind == xlrd.XL_CELL_DATE and 0 <= value < _LAST_DAY:
        moment = xlrd.xldate_as_datetime(value, date_mode)
        return cell_text(moment if value >= 1 else moment.time())
    if kind == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(value, "#N/A"))
    return cell_text(bool(value) if kind == xlrd.XL_CELL_BOOLEAN else value)
