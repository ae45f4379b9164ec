"""Turns any unpacked file into grids of text cells."""

import re
from io import BytesIO
from itertools import islice
from zipfile import ZipFile

from workings.core.errors import WorkingsError
from workings.files.archives import is_zip, read_entry
from workings.files.delimited import SEPARATORS, read_rows
from workings.files.formats import HTML, format_of, not_a_table, package_kind
from workings.files.grids import Allowance, File, Grid
from workings.files.text import TextFile


def read_grids(file: File, allowance: Allowance) -> list[Grid]:
    """Return one grid for a text file or a document, and one for each sheet that has anything in it, hidden or not."""
    kind = format_of(file)
    if is_zip(file.content) or kind == "xls":
        try:
            grids = _read_workbook(file, allowance)
        except WorkingsError:
            raise
        except Exception:  # the libraries meet damage with whatever error comes first
            raise file.refusal("the workbook is damaged. Open it in a spreadsheet and save it again.") from None
    elif kind == "pdf":
        from workings.files.printed_tables import read_pdf

        grids = [read_pdf(file, allowance)]
    elif kind == "html" or (kind == "xbrl" and re.search(HTML, file.head)):
        from workings.files.html import read_html

        grids = [read_html(file, allowance)]
    else:
        grids = [_read_text(file, allowance)]
    filled = [grid for grid in grids if any(grid.rows)]
    if not filled:
        raise file.refusal("the file is empty.", code="not_a_table")
    return filled


def _read_workbook(file: File, allowance: Allowance) -> list[Grid]:
    if not is_zip(file.content):
        from workings.files.xls import read_xls

        return read_xls(file, allowance)
    archive = ZipFile(BytesIO(file.content))
    parts = {entry.filename.lower(): entry for entry in archive.infolist()}
    if "xl/workbook.xml" in parts:
        from workings.files.xlsx import read_xlsx

        return read_xlsx(file, allowance, b'fullCalcOnLoad="1"' in read_entry(archive, parts["xl/workbook.xml"]))
    if "content.xml" in parts and ("mimetype" not in parts or b"sheet" in read_entry(archive, parts["mimetype"])):
        from workings.files.ods import read_ods

        return read_ods(file, read_entry(archive, parts["content.xml"]), allowance)
    raise not_a_table(file, package_kind(parts))


def _read_text(file: File, allowance: Allowance) -> Grid:
    text = TextFile(file)
    separators = max(file.content.count(separator.encode()) for separator in SEPARATORS)
    allowance.take(file, cells=separators)
    rows = list(islice(read_rows(text), allowance.rows + 1))
    width = 0
    for row in rows:
        if any(row[width:]):
            width = max(index for index, cell in enumerate(row, 1) if cell)
    # Readers treat a table as a rectangle, so empty columns at its edge go, and short rows count in full.
    allowance.take(file, rows=len(rows), cells=max(0, width * sum(map(bool, rows)) - separators))
    for row in rows:
        del row[width:]
    return Grid(file, None, rows, text.note)
