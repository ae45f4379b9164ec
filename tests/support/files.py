"""Makes files in memory."""

import io
import zipfile

from openpyxl import Workbook, load_workbook

from workings.core.upload import as_upload


def upload(content, name="file.csv", **options):
    return as_upload(name, content.encode() if isinstance(content, str) else content) | options


def zipped(entries):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return out.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def with_sheet_data(xml, **parts):
    """A workbook whose one sheet holds these `<row>` elements."""
    archive = zipfile.ZipFile(io.BytesIO(workbook(Sheet=[["text"]])))
    sheet = f'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>{xml}</sheetData></worksheet>'
    replaced = {"xl/worksheets/sheet1.xml": sheet} | {f"xl/{name}.xml": content for name, content in parts.items()}
    return zipped({name: archive.read(name) for name in archive.namelist()} | replaced)


def xlsx(hidden=(), **sheets):
    book = load_workbook(io.BytesIO(workbook(**sheets)))
    for name in hidden:
        book[name].sheet_state = "hidden"
    book.save(out := io.BytesIO())
    return out.getvalue()
