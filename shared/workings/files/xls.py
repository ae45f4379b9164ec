"""Reads XLS with xlrd, one sheet at a time. It is handed the workbook's stream, since it can loop on a container."""

import io
from struct import unpack_from
from typing import Any, Literal

import xlrd

from workings.core.errors import WorkingsError
from workings.files.archives import Allowance, File
from workings.files.cells import Grid, cell_text
from workings.files.compound_file import CompoundFile

_BEGIN, _END, _SHEET, _PASSWORD = 0x809, 0xA, 0x85, 0x2F
_LOCKED = "the workbook is locked with a password. Save it without one."
_LAST_DAY = 2_958_000  # of the year 9999, nearly


def read_xls(file: File, allowance: Allowance) -> list[Grid]:
    try:
        stream = _workbook_stream(file)
        _check_records(file, stream)
        book = xlrd.open_workbook(file_contents=stream, logfile=io.StringIO(), on_demand=True, ragged_rows=True)
        return [_grid(file, book, index, allowance) for index in range(book.nsheets)]
    except WorkingsError:
        raise
    except Exception:  # xlrd meets damage with whatever error comes first
        raise file.refusal("the workbook is damaged. Open it in a spreadsheet and save it again.") from None


def _workbook_stream(file: File) -> bytes:
    container = CompoundFile(file.content)
    for name in ("workbook", "book"):
        if name in container.streams:
            return container.read(name)
    if "encryptedpackage" in container.streams:
        raise file.refusal(_LOCKED, code="not_a_table")
    kind = "a Word document" if "worddocument" in container.streams else "not an XLS workbook"
    raise file.refusal(f"this is {kind}. Export or save it as CSV or XLSX.", code="not_a_table")


def _check_records(file: File, stream: bytes) -> None:
    """Each sheet must have records of its own, or a small file could be read a great many times over."""
    starts, sheets = set[int](), list[int]()
    at = depth = 0
    while at + 8 <= len(stream):
        kind, length, first = unpack_from("<HHI", stream, at)
        if kind == _PASSWORD and len(starts) == 1:
            raise file.refusal(_LOCKED, code="not_a_table")
        if kind == _BEGIN and not depth:
            starts.add(at)
        elif kind == _SHEET and len(starts) == 1:
            sheets.append(first)
        depth = max(0, depth + (kind == _BEGIN) - (kind == _END))
        at += 4 + length
    if len(starts.intersection(sheets)) < len(sheets):
        raise ValueError("Sheets share their records.")


def _grid(file: File, book: Any, index: int, allowance: Allowance) -> Grid:
    sheet = book.sheet_by_index(index)
    allowance.take(file, rows=sheet.nrows, cells=sheet.nrows * sheet.ncols)
    rows = []
    for number in range(sheet.nrows):
        cells = zip(sheet.row_types(number), sheet.row_values(number), strict=True)
        row = [_text(kind, value, book.datemode) for kind, value in cells]
        allowance.take(file, bytes=sum(len(cell) for cell in row if len(cell) > 20))  # one text may be in every cell
        rows.append(row + [""] * (sheet.ncols - len(row)) if any(row) else [])
    book.unload_sheet(index)
    return Grid(file, sheet.name.strip(), rows, hidden=bool(sheet.visibility))


def _text(kind: int, value: Any, date_mode: Literal[0, 1]) -> str:
    if kind == xlrd.XL_CELL_DATE and 0 <= value < _LAST_DAY:
        moment = xlrd.xldate_as_datetime(value, date_mode)
        return cell_text(moment if value >= 1 else moment.time())
    if kind == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(value, "#N/A"))
    return cell_text(bool(value) if kind == xlrd.XL_CELL_BOOLEAN else value)
